#include "gc/roots.h"

#include "gc/root_groups.h"
#include "gc/store.h"
#include "runtime/lock/monitor_table.h"
#include "runtime/thread/park.h"

static VECTOR(Ref) leading;
static _Atomic Ref cleared;
static _Atomic(Thread *) cleared_handler;

Handle root_new(Ref object) { return root_new_in(NULL, object); }

void roots_add_leading(Ref object) { VECTOR_PUSH(&leading, object); }

void roots_visit(const GcClient *client, RefVisitor visit)
{
    for (size_t i = 0; i < leading.count; i++)
        visit(&leading.items[i]);
    root_groups_visit_reached(visit);
    FOR_EACH_THREAD(thread) {
        client->visit_frames(thread, visit);
        thread_visit_roots(thread, visit);
    }
    root_group_visit(NULL, visit);
    cleared_references_visit(visit);
}

void weak_roots_sweep(const GcClient *client, RefVisitor update)
{
    monitors_sweep(update);
    client->sweep_weak_roots(update);
}

void cleared_references_add(Ref holder, const Shape *shape)
{
    Ref older = atomic_exchange(&cleared, holder);
    reference_store(&OBJECT_FIELD(Ref, holder, shape->discovered_offset), older);
    if (older == 0 && cleared_handler != NULL)
        unpark(cleared_handler);
}

void cleared_references_visit(RefVisitor visit) { visit((Ref *)&cleared); }

void cleared_references_notify(Thread *handler) { cleared_handler = handler; }

bool cleared_references_exist(void) { return cleared != 0; }

Ref cleared_references_take(void) { return atomic_exchange(&cleared, 0); }

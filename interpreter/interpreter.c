#include "interpreter/interpreter.h"

#include "gc/store.h"
#include "interpreter/execute/frames.h"
#include "interpreter/execute/handlers.h"
#include "interpreter/link/strings.h"

static void visit_execution(Thread *thread, RefVisitor visit)
{
    frames_visit_references(thread, visit);
    visit(&execution_of(thread)->java_thread);
    visit(&execution_of(thread)->exception);
}

/* A new mirror does not know its class yet, and a loader gets its Loader when it is first used. */
static RootGroup *group_stood_for(Ref object)
{
    if (class_of(object) == known.mirror)
        return class_of_mirror(object) ? class_of_mirror(object)->shape.group : NULL;
    const Loader *loader = OBJECT_FIELD(Loader *, object, known.loader_record);
    return loader ? loader->group : NULL;
}

const GcClient interpreter_gc_client = {visit_execution, strings_sweep_interned, group_stood_for};

/* The only handler that returns, and so ends the chain of tail calls that `invoke` began. */
static void leave_interpreter(HANDLER_PARAMETERS) {}

void interpreter_start(Host callbacks)
{
    static const Region no_method;
    assert(runtime.thread_extra_bytes >= sizeof(Execution));
    host = callbacks;
    code_setup(handlers_for(write_barrier_is_needed()));
    return_to_c = code_allocate(1);
    return_to_c->run = leave_interpreter;
    site_of(return_to_c)->region = &no_method;
    site_of(return_to_c)->latest_slot = NO_SLOT;
}

#include "vm/jdk/sameness.h"

#include "gc/allocate.h"
#include "gc/heap.h"
#include "interpreter/execute/invoke.h"
#include "runtime/hash/boot_objects.h"
#include "runtime/hash/unmoved.h"
#include "runtime/schedule/schedule.h"
#include "runtime/thread/safepoint.h"
#include "vm/jdk/ballast.h"
#include "vm/jdk/support.h"

enum { BOOT_BYTES = 768 << 10, INITIALISER_BYTES = 128 << 10 }; /* Each with some to spare. */
/* What survives of them, likewise. The boot's objects weigh this much besides their headers. */
enum { BOOT_OBJECTS = 8 << 10, BOOT_WEIGHT = 304 << 10, INITIALISER_WEIGHT = 12 << 10 };

static _Atomic bool gives_allowances;

static Space *nursery(void) { return heap_collector()->space_for(OBJECT_ALIGNMENT, &(size_t){OBJECT_ALIGNMENT}); }

/* A small heap cannot spare it. */
static bool has_room_for_allowances(void)
{
    return heap_collection_count() == 0 && nursery()->capacity >= 4 * (size_t)BOOT_BYTES;
}

void sameness_begin_boot(void)
{
    if (!has_room_for_allowances())
        return;
    const char *start = space_start(nursery());
    boot_objects = (BootObjects){object_at(start), object_at(start + BOOT_BYTES), address_salt(object_at(start))};
}

void sameness_end_boot(Thread *self)
{
    world_stop(self);
    if (has_room_for_allowances() && nursery()->used <= BOOT_BYTES) {
        char *start = space_start(nursery());
        ballast_add((Allowance){start, space_top(nursery()), start + BOOT_BYTES},
                    BOOT_WEIGHT + (size_t)BOOT_OBJECTS * header.bytes);
        nursery()->used = BOOT_BYTES; /* What is skipped has never been touched, so it reads as free. */
        FOR_EACH_THREAD(thread)
            heap_drop_buffer(thread);
        gives_allowances = true;
    }
    world_resume();
    boot_objects_restart();
}

void sameness_run_initialiser(Thread *self, Method *initialiser)
{
    static const char *const readers[] = {"jdk/internal/module/SystemModuleFinders$SystemImage",
                                          "sun/nio/fs/DefaultFileSystemProvider", NULL};
    static atomic_flag is_on_allowance = ATOMIC_FLAG_INIT;
    if (!gives_allowances || !is_boot_class_among(initialiser->owner, readers) ||
        atomic_flag_test_and_set(&is_on_allowance)) {
        invoke(self, initialiser, NULL);
        return;
    }
    heap_start_buffer(self, INITIALISER_BYTES);
    char *start = self->buffer_top, *end = self->buffer_limit;
    uint64_t collections = heap_collection_count();
    uint64_t turn_left = schedule_pause(self);
    invoke(self, initialiser, NULL);
    world_stop(self);
    if (heap_collection_count() == collections && start != NULL && self->buffer_limit == end)
        ballast_add((Allowance){start, self->buffer_top, end}, INITIALISER_WEIGHT);
    world_resume();
    schedule_go_on(turn_left);
    heap_drop_buffer(self);
    atomic_flag_clear(&is_on_allowance);
}

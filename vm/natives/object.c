/* object.c - the natives of Object, and others that do one thing to one object. */
#include "interpreter/link/finalizers.h"
#include "interpreter/link/objects.h"
#include "interpreter/link/strings.h"
#include "interpreter/translate/code.h"
#include "runtime/hash/hash.h"
#include "runtime/lock/lock.h"
#include "runtime/schedule/schedule.h"
#include "vm/natives/backtrace.h"
#include "vm/natives/shared.h"
#include "vm/run/threads.h"

NATIVE(hash_code) { return slot_int(arguments[0].ref ? (int32_t)identity_hash(self, &arguments[0].ref) : 0); }

NATIVE(get_class) { return slot_ref(class_mirror(self, class_of(arguments[0].ref))); }

NATIVE(clone_object)
{
    const Class *class = class_of(arguments[0].ref);
    if (!class_is_subtype(class, known.cloneable) || class->shape.strength != STRENGTH_STRONG) {
        fail(self, LANG(CloneNotSupportedException), "%s", class_name(class));
        return SLOT_VOID;
    }
    HANDLE(copy, object_clone(self, &arguments[0].ref));
    if (*copy != 0)
        finalizers_note_new(self, copy);
    return slot_ref(*copy);
}

NATIVE(wait_on)
{
    int64_t millis = arguments[1].j;
    if (millis < 0) {
        fail(self, LANG(IllegalArgumentException), "timeout value is negative");
        return SLOT_VOID;
    }
    thread_refresh_interrupt(self);
    WaitOutcome outcome =
        lock_wait(self, &arguments[0].ref, millis ? clock_after(millis, NANOS_PER_MILLI) : NO_DEADLINE);
    if (outcome == WAIT_NOT_OWNER)
        fail_not_owner(self);
    else if (outcome == WAIT_INTERRUPTED)
        thread_fail_if_interrupted(self, NULL);
    return SLOT_VOID;
}

static Slot notify(Thread *self, Handle object, bool all)
{
    if (!lock_notify(self, object, all))
        fail_not_owner(self);
    return SLOT_VOID;
}

NATIVE(notify_one) { return notify(self, &arguments[0].ref, false); }

NATIVE(notify_all) { return notify(self, &arguments[0].ref, true); }

NATIVE(intern) { return slot_ref(string_intern(arguments[0].ref)); }

NATIVE(fill_in_stack_trace)
{
    backtrace_fill_in(self, &arguments[0].ref);
    return slot_ref(arguments[0].ref);
}

const NativeBinding object_natives[] = {
    {LANG(Object), "hashCode", hash_code, OP_identityhashcode},
    {LANG(Object), "getClass", get_class, OP_get_class},
    {LANG(Object), "clone", clone_object},
    {LANG(Object), "wait", wait_on},
    {LANG(Object), "wait0", wait_on}, /* Since JDK 21. */
    {LANG(Object), "notify", notify_one},
    {LANG(Object), "notifyAll", notify_all},
    {LANG(System), "identityHashCode", hash_code, OP_identityhashcode},
    {LANG(String), "intern", intern},
    {LANG(Throwable), "fillInStackTrace", fill_in_stack_trace},
    {0},
};

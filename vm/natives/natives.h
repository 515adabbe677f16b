/* natives.h - the tables that bind library methods to C. Both libraries use them, and share those in this folder.
 *
 * A native gets one slot for each parameter, the receiver first, and returns a slot. A Ref is stale after any call
 * that may collect, but `arguments[i].ref` is kept up to date. Bracket whatever may block with thread_become_safe and
 * thread_become_running, and touch no object in between. */
#pragma once

#include "interpreter/link/class.h"
#include "interpreter/link/failure.h"

#define NATIVE(name) static Slot name(Thread *self, Slot *arguments)

/* Tried before the method itself, and cheaper to call than a native. It cannot throw or collect. False declines. */
#define BYPASS(name) static bool name(const Slot *arguments, Slot *result)

static inline bool answer_double(Slot *result, double value)
{
    *result = slot_double(value);
    return true;
}

/* Defines math_NAME, which is C's function of that name from a double to a double. */
#define MATH_NATIVE(name) \
    NATIVE(math_##name) { return slot_double(name(arguments[0].d)); }

/* The same by way of a long double, for a function whose plain form is further off than Java allows. */
#define WIDE_MATH_NATIVE(name) \
    NATIVE(math_##name) { return slot_double((double)name##l(arguments[0].d)); }

typedef struct {
    const char *class_name;
    /* "name" binds every overload that is declared native. "name(I)V" binds just that method, and replaces its
     * bytecode if it has any. A JDK may change a native's descriptor and keep its name, even in an update: give the
     * descriptor wherever that happens, and a form that no row names is refused, not misread. */
    const char *method;
    Native native;      /* May be NULL if there is an intrinsic and the method has bytecode. */
    uint16_t intrinsic; /* An Op that optimised code uses in place of the call, or 0. */
    Bypass bypass;
} NativeBinding;

/* `table` ends with an empty row. A later row wins over an earlier one for the same method. */
void natives_register(const NativeBinding *table);

/* Host.bind_method. Names are looked up when a method first runs, so a row for another JDK version does no harm. */
void natives_bind(Method *method);

/* Constant answers. */
Slot native_nothing(Thread *self, Slot *arguments); /* void, 0, false or null */
Slot native_true(Thread *self, Slot *arguments);

/* Fails with NullPointerException if it is null. */
static inline bool require_object(Thread *self, Ref object) { return object != 0 || fail_null(self); }

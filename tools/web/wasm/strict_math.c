/* strict_math.c - vm/jdk/lang/strict_math.c in a browser, which cannot load JDK 17's fdlibm.
 *
 * Math hands much of its work to StrictMath, but promises only to be close. So its calls get the C library's answer.
 * Any other caller is owed fdlibm's very bits, and is refused. */
#include <math.h>

#include "interpreter/execute/frames.h"
#include "vm/jdk/support.h"

static bool is_called_by_math(Thread *self)
{
    const Method *caller = frame_older(frame_youngest(self)).method;
    if (caller != NULL && strcmp(caller->owner->name, LANG(Math)) == 0)
        return true;
    fail(self, LANG(UnsatisfiedLinkError),
         "StrictMath.%s: this JDK has it in C, which a browser cannot call; JDK 21 and later have it in Java",
         running_native(self)->name);
    return false;
}

#define FUNCTIONS(X) \
    X(sin) X(cos) X(tan) X(asin) X(acos) X(atan) X(sinh) X(cosh) X(tanh) X(expm1) X(log) X(log10) X(log1p)

#define DEFINE(name) \
    NATIVE(c_##name) { return is_called_by_math(self) ? slot_double(name(arguments[0].d)) : SLOT_VOID; }
FUNCTIONS(DEFINE)

NATIVE(c_atan2) { return is_called_by_math(self) ? slot_double(atan2(arguments[0].d, arguments[1].d)) : SLOT_VOID; }
NATIVE(c_remainder) { return slot_double(remainder(arguments[0].d, arguments[1].d)); }

#define BIND(name) {LANG(StrictMath), #name, c_##name},
const NativeBinding jdk_strict_math_natives[] = {
    {LANG(StrictMath), "IEEEremainder", c_remainder}, /* Its result is exact. */
    FUNCTIONS(BIND) BIND(atan2){0},
};

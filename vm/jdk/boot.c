#include "vm/jdk/boot.h"

#include "runtime/support/system.h"
#include "runtime/thread/clock.h"
#include "vm/jdk/io/entropy.h"
#include "vm/jdk/lang/signals.h"
#include "vm/jdk/lang/thread.h"
#include "vm/jdk/support.h"
#include "vm/watch/show/terminal.h"

/* About what the classes take that every boot loads. No more, or calloc would clear large tables that stay untouched.
 */
enum { BOOT_METADATA_BYTES = 6 << 20 };

/* The class's initialiser sets them all to zero, and Unsafe's copies them: this must come in between. */
static void describe_machine(Thread *self)
{
    const Class *constants = jdk_class(self, "jdk/internal/misc/UnsafeConstants");
    if (constants == NULL)
        return;
    jdk_set_static(constants, "ADDRESS_SIZE0", slot_int(sizeof(Slot)));
    jdk_set_static(constants, "PAGE_SIZE", slot_int((int32_t)system_page_size()));
    jdk_set_static(constants, "UNALIGNED_ACCESS", slot_int(true));
}

/* Properties, the standard streams and the Reference Handler. */
static void start_system(Thread *self)
{
    jdk_class(self, LANG(String));
    jdk_class(self, LANG(System));
    jdk_class(self, LANG(Class));
    describe_machine(self);
    jdk_create_main_thread(self);
    jdk_class(self, LANG(Module));
    jdk_class(self, "java/lang/reflect/Method"); /* It hands reflection its way in to java.lang.reflect. */
    jdk_class(self, "java/lang/ref/Reference");
    jdk_call(self, LANG(System), "initPhase1", "()V");
}

static void start_modules(Thread *self)
{
    bool prints_to_stderr = true, prints_stack_trace = false;
    if (jdk_call(self, LANG(System), "initPhase2", "(ZZ)I", prints_to_stderr, prints_stack_trace).i != 0)
        fail(self, LANG(InternalError), "the module system did not start");
}

bool jdk_boot(Thread *self)
{
    jdk.start_nanos = clock_nanos();
    jdk.start_wall_nanos = clock_wall_nanos();
    system_expect_mallocs(BOOT_METADATA_BYTES);
    terminal_outlives_readers = true;
    entropy_start();
    signals_start();
    start_system(self);
    start_modules(self);
    jdk_call(self, LANG(System), "initPhase3", "()V"); /* The application's loader. */
    signals_begin_program();
    return !has_failed(self);
}

#include "interpreter/link/loader.h"
#include "interpreter/link/verify.h"
#include "tests/support/command.h"
#include "tests/support/programs.h"
#include "vm/markvm.h"
#include "vm/natives/natives.h"
#include "vm/options/options.h"
#include "vm/run/exit.h"
#include "vm/support/embedded.h"

static Method bound(Class *owner, Method method)
{
    method.owner = owner;
    natives_bind(&method);
    return method;
}

/* The library is trusted, so a run never checks either of these. */
static void check_class(Thread *self, Class *class)
{
    Native unbound = bound(class, (Method){.name = "absent", .access = ACC_NATIVE}).native;
    for (const Method *declared = class->methods; declared < class->methods + class->method_count; declared++) {
        Method method = bound(
            class, (Method){.name = declared->name, .descriptor = declared->descriptor, .access = declared->access});
        ck_assert_msg(method.native != unbound || method.bypass != NULL, "%s.%s is not bound", class->name,
                      method.name);
    }
    ClassState state = class->state;
    class->is_library = false;
    class->state = CLASS_LOADED;
    ck_assert_msg(class_verify(self, class), "%s", execution_of(self)->failure_message);
    class->is_library = true;
    class->state = state;
}

static void check_every_class(Thread *self)
{
    int count = 0;
    for (const EmbeddedFile *file = embedded_files; file->class_name != NULL; file++, count++)
        check_class(self, class_load_library(self, file->class_name));
    vm_exit(self, count);
}

static void check_once_booted(Thread *self)
{
    if (loader_find_loaded(&boot_loader, symbol(LANG(OutOfMemoryError))) != NULL)
        check_every_class(self);
}

TEST(every_core_class_verifies_and_has_its_natives)
{
    scratch_write("Main.j", PROGRAM("Main", ""));
    char *words[] = {"--jdk=none", "Main.j"};
    ck_assert(markvm_configure(2, words));
    options.on_bytecode = check_once_booted;
    ck_assert_int_gt(markvm_run(), 10);
}

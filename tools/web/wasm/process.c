/* process.c - tools/command/support/process.h in a browser, where a VM cannot start another. */
#include "tools/command/support/process.h"

static _Noreturn void refuse(void)
{
    fatal("explore and compare need processes, which a browser lacks; run the program with --races, or with a few "
          "values of --seed");
}

bool process_pipe(int ends[2]) { refuse(); }
int process_temporary_file(void) { refuse(); }
void process_descriptor_path(Text *out, int descriptor) { refuse(); }
void process_become_child(char *const words[]) { refuse(); }
void process_take_snapshot(void) { refuse(); }
void process_restore_snapshot(void) { refuse(); }

const char *process_own_file(void) { return "markvm"; }
const char *process_command_name(void) { return "markvm"; }

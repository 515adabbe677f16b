/* process.c - what a browser needs of tools/command/support/{process,input}.h. The page gives each run its input. */
#include "tools/command/support/process.h"

#include "tools/command/support/input.h"

const char *process_own_file(void) { return "markvm"; }
const char *process_command_name(void) { return "markvm"; }

bool input_is_empty(void) { return true; }
const char *input_path(void) { return NULL; }

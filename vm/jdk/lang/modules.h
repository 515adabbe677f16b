/* modules.h - the library's side of the module system: its natives keep the linker's record up to date. */
#pragma once

#include "interpreter/link/modules.h"

/* The java.lang.Module, named or not. 0 until the library has made it. */
Ref module_object_of(const Class *class);
/* Lets the linker name the loader's unnamed module in a message. */
void module_note_unnamed(Loader *loader);
bool module_is_boot(const char *name);
bool module_is_in_image(const Module *module); /* False for NULL. */

/* Host.print_home */
void module_print_home(Text *out, const Class *class);

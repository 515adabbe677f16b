/* find_class.h - where each loader's classes come from.
 *
 * The boot loader reads the image, and any other is asked through loadClass. What the JDK's built-in loaders would
 * answer is often plain without asking: a class of the image, or a file in a folder of the class path. Those are found
 * here, which is quicker, keeps the loaders' own locks and hashes out of the program's run, and lets a class be a .j
 * file. */
#pragma once

#include "interpreter/link/class.h"

/* Host.find_class */
Class *jdk_find_class(Thread *self, Loader *loader, Symbol name);

/* That search alone, for the platform's loader or the application's. NULL without a failure if the library must look.
 */
Class *jdk_find_without_library(Thread *self, Loader *loader, Symbol name);

/* Loads as Class.forName does: it fails with the loader's own ClassNotFoundException. */
Class *jdk_class_for_name(Thread *self, Loader *loader, Symbol name);

/* The platform's loader or the application's. */
bool loader_is_built_in(const Loader *loader);

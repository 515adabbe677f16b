/* fault.h - turns a fault of the processor inside a native into an exception.
 * The C frames of the native are dropped, and the interpreter goes on from the latest call of `invoke`. */
#pragma once

#include <setjmp.h>

#include "interpreter/execute/frames.h"
#include "interpreter/execute/unwind.h"

enum { NEVER_MAPPED_BYTES = 4096 }; /* An address below this would fault on any system. */

/* One call of `invoke`. */
typedef struct {
    Entry entry; /* First, so that an Entry is a Call. */
    Root *roots;
    sigjmp_buf on_fault;
    volatile Position after_fault;
} Call;

extern _Thread_local Thread *this_thread; /* NULL in a system thread that runs no Java. */

/* For a signal handler, if the native holds no plain mutex. Throws InternalError from the native, and returns only if
 * the calling thread runs no Java. */
void native_abandon(const char *message);

/* raw_access.h - announces what Unsafe and VarHandles read and write, by working out which variable an offset means.
 * C memory and headers hold no variables, so accesses to them are not announced. */
#pragma once

#include "interpreter/link/access.h"

typedef struct {
    AccessKind kind;
    Ordering ordering;
    unsigned size; /* In bytes. */
    bool compares; /* It is an update only if the variable holds what is expected. */
} RawMode;

/* Calls `native`, which accesses `base` and `offset` (vm/jdk/address.h). `expected` lies among the arguments. */
Slot raw_access_watched(Thread *self, Slot *arguments, Native native, RawMode mode, Ref base, int64_t offset,
                        const Slot *expected);

/* Wraps the method, if it is one of Unsafe's accesses or fences. */
void raw_access_bind(Method *method);

/* For C code that has just read `size` bytes of an array. Never collects. */
void raw_access_report_read(Thread *self, Ref array, int64_t offset, int64_t size);

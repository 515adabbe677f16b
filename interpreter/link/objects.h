/* objects.h - making Java objects from C. All of these may collect, and fail with OutOfMemoryError. */
#pragma once

#include "interpreter/link/class.h"

/* The class must be initialised, or being so. No constructor runs. */
Ref object_new(Thread *self, const Class *class);
/* Fails with NegativeArraySizeException too. */
Ref object_clone(Thread *self, Handle original);
Ref array_new(Thread *self, const Class *array_class, int32_t length);
Ref array_new_of(Thread *self, Class *element, int32_t length);
/* `lengths` holds ints, outermost first. */
Ref array_new_nested(Thread *self, const Class *array_class, const Slot *lengths, int dimensions);
Ref byte_array_new(Thread *self, Bytes contents);

/* The class's java.lang.Class, made at the first request. */
Ref class_mirror(Thread *self, Class *class);

/* Where a throwable keeps one of Throwable's own references: "detailMessage" or "cause". */
Ref *throwable_part(Ref throwable, const char *name);

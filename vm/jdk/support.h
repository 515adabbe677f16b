/* support.h - reaching the library's fields and methods from C, by name, so that one text serves every JDK version. */
#pragma once

#include "interpreter/link/loader.h"
#include "interpreter/link/objects.h"
#include "interpreter/link/strings.h"
#include "vm/jdk/home.h"
#include "vm/natives/natives.h"

/* Fields. None of these collects. Only the library's own classes are searched, so a program's subclass hides nothing.
 * A name that does not exist ends the VM, except in jdk_find_field, which gives NULL. */
Field *jdk_find_field(const Class *class, const char *name);
Slot jdk_get(Ref object, const char *name);
void jdk_set(Handle object, const char *name, Slot value); /* A Handle, so that `value` may be a call that collects. */
Slot jdk_get_static(const Class *class, const char *name);
void jdk_set_static(const Class *class, const char *name, Slot value);

/* For hot fields: the offset of a field of a loaded boot class, looked up once for each place that says so. */
#define JDK_OFFSET(class_name, name)                                     \
    ({                                                                   \
        static _Atomic uint32_t cached_offset;                           \
        uint32_t known_offset = cached_offset;                           \
        if (UNLIKELY(known_offset == 0))                                 \
            cached_offset = known_offset = jdk_offset(class_name, name); \
        known_offset;                                                    \
    })
/* An lvalue. Never assign it the result of a call that may collect. */
#define JDK_FIELD(type, object, class_name, name) OBJECT_FIELD(type, object, JDK_OFFSET(class_name, name))
uint32_t jdk_offset(const char *class_name, const char *name);

/* Classes and calls. These may collect. They do nothing, and give 0, if the thread has failed already, so a run of
 * them needs just one test at its end. */

Class *jdk_class(Thread *self, const char *name); /* Loaded by the boot loader, and initialised. */
/* For a hot class: the same, looked up once for each place that says so. */
#define JDK_CLASS(self, name)                                               \
    ({                                                                      \
        static Class *_Atomic cached_class;                                 \
        Class *known_class = cached_class;                                  \
        if (known_class == NULL || known_class->state != CLASS_INITIALISED) \
            cached_class = known_class = jdk_class(self, name);             \
        has_failed(self) ? NULL : known_class;                              \
    })

/* After the descriptor come the receiver, unless the method is static, and the arguments: a Handle (or NULL) for a
 * reference, an int64_t for a long, a double for a float or a double, and otherwise an int. The call is virtual. */
Slot jdk_call(Thread *self, const char *class_name, const char *name, const char *descriptor, ...);
/* Allocates an object and runs its constructor. */
Ref jdk_new(Thread *self, const char *class_name, const char *descriptor, ...);

/* The Loader of a java.lang.ClassLoader, or the boot loader for null. Never collects. */
Loader *jdk_loader(Ref class_loader);
static inline Ref jdk_loader_object(const Loader *loader) { return loader->object ? *loader->object : 0; }

/* The platform's loader and the application's, which never die. */
#define BUILT_IN_LOADERS "jdk/internal/loader/ClassLoaders$"
bool jdk_is_built_in_loader(Ref class_loader);

/* Whether it is a boot class whose name has one of these starts. The list ends with NULL. */
bool is_boot_class_among(const Class *class, const char *const *starts);

/* Throws "markvm does not support `what`". The exception is the one with which that API fails on any JVM, so that a
 * program which can do without goes on. Where the API has none, jdk_unsupported throws UnsupportedOperationException.
 */
Slot jdk_refuse(Thread *self, const char *exception, const char *what);
Slot jdk_unsupported(Thread *self, const char *what);

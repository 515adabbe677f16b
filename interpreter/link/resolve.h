/* resolve.h - resolution (JVMS 5.4.3): from a constant to what it names, with the access checks.
 * The outcome is kept, as outcome.h describes. Resolving may load classes, and so may collect. */
#pragma once

#include "interpreter/link/class.h"

Class *resolve_class(Thread *self, Class *from, uint16_t index);
Field *resolve_field(Thread *self, Class *from, uint16_t index);
Method *resolve_method(Thread *self, Class *from, uint16_t index);
/* For a string, class, method type, method handle or dynamic constant. Returns where its value is kept. */
void *resolve_constant(Thread *self, Class *from, uint16_t index);
Method *resolve_call_site(Thread *self, Method *caller, const uint8_t *instruction, int bci, uint16_t index);

/* These two give NULL for what has not been resolved, and do nothing else. */
static inline void *resolved(const Class *from, uint16_t index) { return from->resolved[index]; }
Method *resolved_call_site(Class *from, const uint8_t *instruction);

/* Fails with IllegalAccessError unless code in `from` may name `class`. */
bool class_check_access(Thread *self, const Class *from, const Class *class);
/* The class itself if it names no valid host. These two fail only with a VirtualMachineError. */
Class *class_nest_host(Thread *self, Class *class);
bool classes_are_nestmates(Thread *self, Class *a, Class *b);
/* A final field is set only by its own class, and since version 53 only by its initialisers. */
bool field_may_be_set_by(const Field *field, const Method *method);

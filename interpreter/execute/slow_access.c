/* The slow path of `access`, which announces what the instruction after it is about to read or write. Its `a` is that
 * bytecode's opcode, and its `b` the constant that names the field. */
#include "interpreter/execute/slow_paths.h"

#include "interpreter/classfile/bytecode.h"
#include "interpreter/link/access.h"
#include "interpreter/link/resolve.h"

/* What will be left of the value once it is in a variable of that type. */
static Slot narrowed(Slot value, char type)
{
    return type == 'Z' ? slot_int(value.i & 1) : slot_load(&value, type); /* Slots are little-endian. */
}

/* Inlined, so that the Access is built where it is used: to copy one that was just built stalls the processor. */
ALWAYS_INLINE void announce(Thread *self, Access *access, const Slot *stored)
{
    access_prepare(self, access);
    if (access->kind == ACCESS_WRITE)
        access->value = narrowed(*stored, access->type);
    access_report(self, access);
}

/* The way from an instruction to its class's constants is long, so `k` keeps the answer. */
static const Field *field_of(Instruction *pc)
{
    void *_Atomic *kept = (void *_Atomic *)&pc->k.pointer;
    if (UNLIKELY(*kept == NULL))
        *kept = resolved(site_of(pc)->region->method->owner, pc->b);
    return *kept;
}

/* These two say nothing if the instruction is going to throw. */
static void announce_field(Thread *self, Instruction *pc, const Slot *frame)
{
    const Field *field = field_of(pc);
    Ref object = field->address ? 0 : frame[pc[1].b].ref;
    if (field->address == NULL && object == 0)
        return;
    Access access = access_to_field(object, field, opcode_sets_field(pc->a) ? ACCESS_WRITE : ACCESS_READ);
    announce(self, &access, &frame[pc[1].a]);
}

static void announce_element(Thread *self, const Instruction *pc, const Slot *frame)
{
    Ref array = frame[pc[1].b].ref;
    int32_t index = frame[pc[1].c].i;
    const Slot *stored = &frame[pc[1].a];
    if (array == 0 || index < 0 || index >= array_length(array) ||
        (pc->a == BC_aastore && stored->ref != 0 && !is_instance(stored->ref, class_of(array)->element)))
        return;
    Access access = access_to_element(array, index, pc->a >= BC_iastore ? ACCESS_WRITE : ACCESS_READ);
    announce(self, &access, stored);
}

SLOW_PATH(slow_access)
{
    if (pc->a < BC_getstatic) {
        announce_element(self, pc, frame);
        return ONWARD;
    }
    /* Resolving may run a class's initialiser, or wait for one. That must be over before the access is announced. */
    if (pc[1].run == handlers.single[OP_resolve] && slow_resolve(self, pc + 1) == OP_resolve)
        return FAILED;
    announce_field(self, pc, frame);
    return ONWARD;
}

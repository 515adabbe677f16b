#include "vm/races/library.h"

#include "interpreter/classfile/bytecode.h"

static inline bool may_be_misused(Ref object) { return class_notes(class_of(object))->may_be_misused; }

/* `field` may be NULL. A lambda's fields have no names that the program would know. */
static void hold(Ref object, const Field *field)
{
    static uint32_t wholes;
    Role role = role_of(object);
    if (role != ROLE_HELD && (role == ROLE_LIBRARY || !may_be_misused(object)))
        return;
    Shadow *shadow = shadow_of(object);
    if (role != ROLE_HELD) {
        shadow->role = ROLE_HELD;
        shadow->whole_number = ++wholes;
        shadow->whole_class_id = object_class_id(object);
        shadow->kept_in = NULL;
    }
    if (shadow->kept_in == NULL && field != NULL && !field->owner->is_hidden && !(field->access & ACC_SYNTHETIC))
        shadow->kept_in = field;
}

/* A part is met again and again, and so learns where its whole has since been put. */
static void adopt(Ref object, const Shadow *whole)
{
    Shadow *part = shadow_of(object);
    if (part->role != ROLE_UNKNOWN && (part->role != ROLE_PART || part->whole_number != whole->whole_number))
        return;
    part->role = ROLE_PART;
    part->whole_number = whole->whole_number;
    part->whole_class_id = whole->whole_class_id;
    part->kept_in = whole->kept_in;
}

static bool is_being_built_for_program(const Thread *thread, Ref object)
{
    Frame frame = frame_youngest(thread);
    while (frame.method != NULL && frame.method->owner->is_library) {
        if (frame.method->name != known.constructor || frame.slots[0].ref != object)
            return false;
        frame = frame_older(frame);
    }
    return frame.method != NULL;
}

void library_follow_object(const Thread *thread, const Method *actor, Ref object)
{
    if (!actor->owner->is_library || (may_be_misused(object) && is_being_built_for_program(thread, object)))
        hold(object, NULL);
}

void library_follow_value(const Method *actor, const Access *access)
{
    Ref object = access->object, value = access->value.ref;
    if (object == 0 && access->field->owner->is_library) {
        if (role_of(value) == ROLE_UNKNOWN && may_be_misused(value))
            shadow_of(value)->role = ROLE_LIBRARY;
    } else if (actor != NULL && !actor->owner->is_library) {
        hold(value, access->field);
    } else if (object != 0 && is_entrusted(object) && may_be_misused(value)) {
        adopt(value, shadow_find(object));
    }
}

/* `field++` and `field += x` compile to `dup; getfield field; ...; putfield field`. */
static bool counts_with(const Method *method, const Field *field)
{
    Bytes code = method_info_code(&method->owner->file, method->info).bytecode;
    Bytecode bytecode = {0};
    for (bool follows_dup = false; (size_t)bytecode.bci + bytecode.length < code.length;) {
        bytecode_decode(code, bytecode.bci + bytecode.length, &bytecode);
        if (follows_dup && bytecode.opcode == BC_getfield &&
            constant_member(&method->owner->file, bytecode.index).name == field->name)
            return true;
        follows_dup = bytecode.opcode == BC_dup;
    }
    return false;
}

static bool is_counting(const Thread *thread, const Field *field)
{
    enum { UNKNOWN, NO, YES };
    static Map answers; /* By instruction. */
    uintptr_t instruction = (uintptr_t)execution_of(thread)->instruction;
    const Method *method = acting_method(thread);
    if (map_get(&answers, instruction) == UNKNOWN)
        map_put(&answers, instruction, method->native == NULL && counts_with(method, field) ? YES : NO);
    return map_get(&answers, instruction) == YES;
}

/* A cache starts as 0, null or -1. Two threads may both find it so: then the second stores the same number again, or
 * from the same bytecode another object that is as good. */
bool library_is_filling(const Thread *thread, const Access *access, History history)
{
    Slot old = access->old_value;
    if (access->type == 0 || !acting_method(thread)->owner->is_library)
        return false;
    if (type_is_reference(access->type))
        return old.ref == 0 || old.ref == access->value.ref ||
               history_was_filled_at(history, (uint32_t)(execution_of(thread)->instruction - code_start));
    bool was_unset = old.bits == 0 || (type_size(access->type) == 8 ? old.j == -1 : old.i == -1);
    return (was_unset || old.bits == access->value.bits) &&
           (access->field == NULL || !is_counting(thread, access->field));
}

bool library_is_passing_part(const Access *access)
{
    return type_is_reference(access->type) && role_of(access->value.ref) == ROLE_PART;
}

bool library_is_freezing(const Access *access)
{
    Ref value = type_is_reference(access->type) ? access->value.ref : 0;
    return value != 0 && (is_entrusted(value) || !class_of(value)->is_library);
}

bool library_is_handing_over(const Method *actor, const Access *access)
{
    return type_is_reference(access->type) && access->value.ref != 0 && actor != NULL &&
           (actor->native != NULL || class_notes(actor->owner)->is_concurrent);
}

static Manner manner_of(const Method *method)
{
    static Symbol to_string, thread;
    if (to_string == NULL) {
        to_string = symbol("toString");
        thread = symbol("java/lang/Thread");
    }
    Manner manner = class_notes(method->owner)->manner;
    if (method->name == known.initialiser || (method->name == known.constructor && method->owner->name == thread))
        return MANNER_QUIET;
    /* What is being printed may be a concurrent collection. */
    return manner == MANNER_NEUTRAL && method->name == to_string ? MANNER_PROMISING : manner;
}

bool library_is_quiet(const Thread *thread)
{
    FOR_EACH_FRAME(frame, thread) {
        Manner manner = frame.method->owner->is_library ? manner_of(frame.method) : MANNER_PROMISING;
        if (manner != MANNER_NEUTRAL)
            return manner != MANNER_PROMISING;
    }
    return false;
}

/* println turns its argument into a string before it locks. */
bool library_is_guarding(const Thread *thread)
{
    const Class *callee = NULL;
    FOR_EACH_FRAME(frame, thread) {
        if (class_notes(frame.method->owner)->manner == MANNER_GUARDING && callee != known.string)
            return true;
        callee = frame.method->owner;
    }
    return false;
}

bool library_is_fencing_for_program(const Thread *thread)
{
    FOR_EACH_FRAME(frame, thread)
        if (!frame.method->owner->is_library || !ends_with(frame.method->name, "Fence"))
            return !frame.method->owner->is_library;
    return false;
}

void library_note_optimism(Timeline *timeline, const Method *actor)
{
    static Symbol stamped_lock;
    if (stamped_lock == NULL)
        stamped_lock = symbol("java/util/concurrent/locks/StampedLock");
    if (actor == NULL || actor->owner->name != stamped_lock || strcmp(actor->name, "validate") == 0)
        return;
    Frame caller = frame_older(frame_youngest(timeline->thread));
    timeline->optimistic_frame = ends_with(actor->name, "OptimisticRead") ? caller.slots : NULL;
}

/* stack_walk.c - StackWalker, and the questions about who is calling.
 *
 * A walk calls back into Java, which asks for frames a batch at a time. Its *anchor* is the address of the next Frame,
 * on the C stack of the native that began it. */
#include "interpreter/execute/frames.h"
#include "vm/jdk/invoke/member_name.h"
#include "vm/jdk/support.h"

#define WALKER LANG(StackStreamFactory$AbstractStackWalker)

enum { FINDS_CALLER = 0x4, SHOWS_HIDDEN = 0x20 }; /* A walk's mode. */

static int member_flags(const Method *method)
{
    return method->access | (method->name == known.constructor ? IS_CONSTRUCTOR : IS_METHOD);
}

static void name_method(Thread *self, Handle object, const Method *method)
{
    jdk_set(object, "name", slot_ref(string_from_symbol(self, method->name)));
    jdk_set(object, "type", slot_ref(string_from_symbol(self, method->descriptor)));
}

/* Before JDK 25, a frame keeps its method in a MemberName. */
static void fill_member_name(Thread *self, Handle info, const Method *method)
{
    HANDLE(member, jdk_get(*info, "memberName").ref);
    jdk_set(member, "clazz", slot_ref(*method->owner->mirror));
    jdk_set(member, "flags", slot_int(member_flags(method)));
    name_method(self, member, method);
}

static void fill_frame_info(Thread *self, Handle info, const Method *method, bool names_method)
{
    enum { MEMBER_FLAGS = 0xffffff };
    int own_flags = jdk_get(*info, "flags").i & ~MEMBER_FLAGS;
    jdk_set(info, "flags", slot_int(own_flags | member_flags(method) | (method->is_hidden ? IS_HIDDEN_MEMBER : 0)));
    jdk_set(info, "classOrMemberName", slot_ref(*method->owner->mirror));
    if (names_method)
        name_method(self, info, method);
}

static void fill_frame(Thread *self, Handle frames, int32_t index, Frame frame)
{
    Ref mirror = class_mirror(self, frame.method->owner);
    if (mirror == 0 || class_of(*frames)->element == known.mirror) {
        reference_store(&ARRAY_ELEMENTS(Ref, *frames)[index], mirror);
        return;
    }
    HANDLE(info, ARRAY_ELEMENTS(Ref, *frames)[index]);
    bool names_method = jdk_find_field(class_of(*info), "(method)") != NULL;
    if (names_method) {
        jdk_set(info, "(method)", slot_pointer(frame.method));
        jdk_set(info, "bci", slot_int(frame.bci));
    }
    if (jdk.version < 25)
        fill_member_name(self, info, frame.method);
    else
        fill_frame_info(self, info, frame.method, names_method);
}

/* `batch` is a size, a first index and an array. Returns the index past the last frame. */
static int32_t fill_batch(Thread *self, Frame *next, int mode, Slot *batch)
{
    bool shows_hidden = mode & SHOWS_HIDDEN && !(mode & FINDS_CALLER);
    int32_t index = batch[1].i, end = jdk.version < 25 ? index + batch[0].i : batch[0].i;
    for (; next->method != NULL && index < end && !has_failed(self); *next = frame_older(*next))
        if (shows_hidden || !next->method->is_hidden)
            fill_frame(self, &batch[2].ref, index++, *next);
    return index;
}

/* (walker, mode, frames to skip, ..., batch) */
NATIVE(begin_walk)
{
    static const char *const machinery[] = {LANG(StackStreamFactory$), LANG(StackWalker), NULL};
    Slot *batch = arguments + running_native(self)->argument_count - 3;
    Frame next = frame_youngest(self);
    while (next.method != NULL && is_boot_class_among(next.method->owner, machinery))
        next = frame_older(next);
    int32_t start = batch[1].i, end = fill_batch(self, &next, arguments[1].i, batch);
    return jdk_call(self, WALKER, "doStackWalk", "(JIIII)Ljava/lang/Object;", &arguments[0].ref,
                    (int64_t)(uintptr_t)&next, arguments[2].i, jdk.version < 25 ? batch[0].i : end - start, start, end);
}

/* (walker, mode, anchor, ..., batch) */
NATIVE(continue_walk)
{
    Slot *batch = arguments + running_native(self)->argument_count - 3;
    int32_t end = fill_batch(self, arguments[2].pointer, arguments[1].i, batch);
    return slot_int(jdk.version < 25 ? end : end - batch[1].i);
}

NATIVE(frame_class)
{
    return jdk.version < 25 ? jdk_get(jdk_get(arguments[0].ref, "memberName").ref, "clazz")
                            : jdk_get(arguments[0].ref, "classOrMemberName");
}

/* A frame of reflection or of a method handle is not the caller: it acts for the one below. */
static bool only_passes_calls_on(const Method *method)
{
    static const char *const invokers[] = {"java/lang/reflect/Method", NULL};
    static const char *const accessors[] = {"jdk/internal/reflect/MethodAccessorImpl", NULL};
    static const char *const handles[] = {"java/lang/invoke/", NULL};
    if (!method->owner->is_library) /* The usual case, and then there is no name to compare. */
        return false;
    for (const Class *class = method->owner; class != NULL; class = class->super)
        if (is_boot_class_among(class, accessors))
            return true;
    return (is_boot_class_among(method->owner, invokers) && strcmp(method->name, "invoke") == 0) ||
           (is_boot_class_among(method->owner, handles) && method->is_hidden);
}

static Frame real_frame(Frame frame)
{
    while (frame.method != NULL && only_passes_calls_on(frame.method))
        frame = frame_older(frame);
    return frame;
}

/* The youngest frame is this native's, and the next is that of the method that wants to know. */
NATIVE(caller_class)
{
    Frame caller = real_frame(frame_older(frame_older(frame_youngest(self))));
    return slot_ref(caller.method ? class_mirror(self, caller.method->owner) : 0);
}

/* Puts the classes on the stack into `array`, unless that is null, and counts them. */
static int32_t list_callers(Thread *self, Handle array)
{
    int32_t count = 0;
    for (Frame frame = frame_youngest(self); (frame = real_frame(frame_older(frame))).method != NULL; count++) {
        Ref mirror = *array ? class_mirror(self, frame.method->owner) : 0;
        if (mirror != 0)
            reference_store(&ARRAY_ELEMENTS(Ref, *array)[count], mirror);
    }
    return count;
}

NATIVE(class_context)
{
    HANDLE(array, 0);
    *array = array_new_of(self, known.mirror, list_callers(self, array));
    list_callers(self, array);
    return slot_ref(*array);
}

/* For deserialisation: the nearest loader on the stack that is neither the boot loader nor the platform's. */
NATIVE(nearest_program_loader)
{
    FOR_EACH_FRAME(frame, self)
        if (!frame.method->owner->is_library)
            return slot_ref(jdk_loader_object(frame.method->owner->loader));
    return SLOT_VOID;
}

#define FRAMES "[Ljava/lang/Object;"
#define CONTINUATION "Ljdk/internal/vm/ContinuationScope;Ljdk/internal/vm/Continuation;"

const NativeBinding jdk_stack_walk_natives[] = {
    {LANG(StackStreamFactory), "checkStackWalkModes", native_true},
    {WALKER, "callStackWalk(JIII" FRAMES ")Ljava/lang/Object;", begin_walk},
    {WALKER, "callStackWalk(JI" CONTINUATION "II" FRAMES ")Ljava/lang/Object;", begin_walk},
    {WALKER, "callStackWalk(II" CONTINUATION "II" FRAMES ")Ljava/lang/Object;", begin_walk},
    {WALKER, "fetchStackFrames(JJII" FRAMES ")I", continue_walk},
    {WALKER, "fetchStackFrames(IJIII" FRAMES ")I", continue_walk},
    {LANG(StackFrameInfo), "declaringClass()Ljava/lang/Class;", frame_class},
    {"jdk/internal/reflect/Reflection", "getCallerClass", caller_class},
    {LANG(SecurityManager), "getClassContext", class_context},
    {"jdk/internal/misc/VM", "latestUserDefinedLoader0", nearest_program_loader},
    {0},
};

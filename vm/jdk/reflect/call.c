/* call.c - Method.invoke and Constructor.newInstance, once the library has checked access. */
#include "interpreter/execute/exception.h"
#include "interpreter/execute/frames.h"
#include "interpreter/execute/initialise.h"
#include "interpreter/execute/invoke.h"
#include "interpreter/link/build.h"
#include "vm/jdk/intrinsics/bypass.h"
#include "vm/jdk/invoke/member_name.h"
#include "vm/jdk/reflect/boxes.h"
#include "vm/jdk/reflect/members.h"
#include "vm/jdk/reflect/values.h"
#include "vm/jdk/support.h"

static bool convert_argument(Ref given, Class *type, Slot *out)
{
    *out = slot_ref(given);
    if (!type->primitive)
        return given == 0 || is_instance(given, type);
    char from = unbox(given, out);
    *out = primitive_widen(*out, from, type->primitive);
    return primitive_widens(from, type->primitive);
}

/* Returns how many fit, up to the first that does not. Never collects, so the references in `out` are good until the
 * call. */
static int32_t convert_arguments(Ref types, Ref given, Slot *out)
{
    int32_t i = 0;
    while (i < array_length(types) &&
           convert_argument(ARRAY_ELEMENTS(Ref, given)[i], class_of_mirror(ARRAY_ELEMENTS(Ref, types)[i]), &out[i]))
        i++;
    return i;
}

static bool convert_or_fail(Thread *self, Ref types, Ref given, Slot *out)
{
    int32_t count = given ? array_length(given) : 0;
    if (count != array_length(types))
        return fail(self, LANG(IllegalArgumentException),
                    jdk.version == 17 ? "wrong number of arguments" : "wrong number of arguments: %d expected: %d",
                    count, array_length(types));
    int32_t fitting = convert_arguments(types, given, out);
    return fitting == count || fail(self, LANG(IllegalArgumentException),
                                    ARRAY_ELEMENTS(Ref, given)[fitting] ? "argument type mismatch" : NULL);
}

static bool check_receiver(Thread *self, const Method *method, Ref receiver)
{
    if (receiver == 0)
        return fail_null(self);
    if (is_instance(receiver, method->owner))
        return true;
    return fail(self, LANG(IllegalArgumentException),
                jdk.version < 25 ? "object is not an instance of declaring class"
                                 : "object of type %s is not an instance of %s",
                class_name(class_of(receiver)), class_name(method->owner));
}

/* Whatever the method itself throws is wrapped. */
static Slot call(Thread *self, Method *method, Ref executable, Ref receiver, Ref given)
{
    Ref types = reflected_parameter_types(executable);
    Slot arguments[1 + array_length(types)]; /* No larger, since a recursion may pass through here. */
    arguments[0] = slot_ref(receiver);
    bool has_receiver = !method_is_static(method);
    if ((has_receiver && !check_receiver(self, method, receiver)) ||
        !convert_or_fail(self, types, given, arguments + has_receiver))
        return SLOT_VOID;
    bool is_virtual = has_receiver && method->name != known.constructor;
    Slot result = is_virtual ? invoke_virtual(self, method, arguments) : invoke(self, method, arguments);
    if (has_failed(self)) {
        HANDLE(thrown, exception_take(self));
        exception_wrap(self, REFLECT(InvocationTargetException), thrown);
    }
    return result;
}

static Slot boxed_result(Thread *self, const Method *method, Slot result)
{
    return has_failed(self) ? SLOT_VOID : slot_ref(box(self, *descriptor_result(method->descriptor), result));
}

NATIVE(invoke_method)
{
    Method *method = reflected_method(arguments[0].ref);
    if (!class_initialise(self, method->owner))
        return SLOT_VOID;
    return boxed_result(self, method, call(self, method, arguments[0].ref, arguments[1].ref, arguments[2].ref));
}

NATIVE(new_instance)
{
    Method *constructor = reflected_method(arguments[0].ref);
    if (constructor->owner->access & ACC_ABSTRACT)
        return (Slot){.pointer = fail(self, LANG(InstantiationException), NULL)};
    HANDLE(object, class_initialise(self, constructor->owner) ? object_new(self, constructor->owner) : 0);
    if (*object != 0)
        call(self, constructor, arguments[0].ref, *object, arguments[1].ref);
    return slot_ref(*object);
}

/* Since JDK 21 a reflective call goes through a method handle, and its stack trace shows that. Method handles are slow
 * to start, so the library's own calls, such as that of an enum's values(), come here instead. */
NATIVE(is_call_by_library)
{
    static const char *const reflection[] = {"jdk/internal/reflect/", "java/lang/reflect/", NULL};
    FOR_EACH_FRAME(frame, self)
        if (!is_boot_class_among(frame.method->owner, reflection) && frame.method->name != symbol("newInstance"))
            return slot_int(frame.method->owner->is_library);
    return slot_int(true);
}

/* The program's calls keep the library's accessor, for its stack traces and its messages. But a Method's accessor gets
 * no handle, since making the first takes as long as the VM's whole start. It keeps the Method instead. */
#define ACCESSOR "jdk/internal/reflect/DirectMethodHandleAccessor"
#define FACTORY "jdk/internal/reflect/MethodHandleAccessorFactory"
#define METHOD "Ljava/lang/reflect/Method;"
#define METHOD_HANDLE "Ljava/lang/invoke/MethodHandle;"

/* (method, whether it asks who called it) */
BYPASS(make_no_handle)
{
    *result = slot_ref(0);
    return !arguments[1].i;
}

/* (method, handle) */
NATIVE(new_accessor)
{
    HANDLE(accessor,
           jdk_new(self, ACCESSOR, "(" METHOD METHOD_HANDLE "Z)V", &arguments[0].ref, &arguments[1].ref, false));
    if (*accessor != 0)
        jdk_set(accessor, "(method)", arguments[0]);
    return slot_ref(*accessor);
}

/* The accessor words its complaint about an argument from what a handle throws. So only then is one made. */
static Slot fail_as_handle_would(Thread *self, Ref parameter_types, Handle given)
{
    HANDLE(types, parameter_types);
    HANDLE(result, reflect_class(self, class_primitive('V')).ref);
    HANDLE(type, jdk_call(self, INVOKE(MethodType), "methodType",
                          "(Ljava/lang/Class;[Ljava/lang/Class;)Ljava/lang/invoke/MethodType;", result, types)
                     .ref);
    HANDLE(idle,
           jdk_call(self, INVOKE(MethodHandles), "empty", "(Ljava/lang/invoke/MethodType;)" METHOD_HANDLE, type).ref);
    return jdk_call(self, INVOKE(MethodHandle), "invokeWithArguments", "([Ljava/lang/Object;)Ljava/lang/Object;", idle,
                    given);
}

/* (accessor, receiver, arguments). The accessor has checked the receiver and the count, and wraps what is thrown. */
NATIVE(invoke_for_accessor)
{
    Method *method = reflected_method(JDK_FIELD(Ref, arguments[0].ref, ACCESSOR, "(method)"));
    bool has_receiver = !method_is_static(method);
    if (!has_receiver && !class_initialise(self, method->owner))
        return SLOT_VOID;
    Ref types = reflected_parameter_types(JDK_FIELD(Ref, arguments[0].ref, ACCESSOR, "(method)"));
    Slot converted[1 + array_length(types)];
    converted[0] = arguments[1];
    if (convert_arguments(types, arguments[2].ref, converted + has_receiver) < array_length(types))
        return fail_as_handle_would(self, types, &arguments[2].ref);
    return boxed_result(self, method,
                        has_receiver ? invoke_virtual(self, method, converted) : invoke(self, method, converted));
}

const NativeBinding jdk_call_natives[] = {
    {FACTORY, "getDirectMethod(" METHOD "Z)" METHOD_HANDLE, .bypass = make_no_handle},
    {ACCESSOR, "methodAccessor(" METHOD METHOD_HANDLE ")Ljdk/internal/reflect/MethodAccessorImpl;", new_accessor},
    {ACCESSOR, "invokeImpl(Ljava/lang/Object;[Ljava/lang/Object;)Ljava/lang/Object;", invoke_for_accessor},
    {"jdk/internal/reflect/ReflectionFactory", "useNativeAccessorOnly()Z", is_call_by_library},
    {"jdk/internal/reflect/NativeMethodAccessorImpl", "invoke0", invoke_method},
    {"jdk/internal/reflect/DirectMethodHandleAccessor$NativeAccessor", "invoke0", invoke_method},
    {"jdk/internal/reflect/NativeConstructorAccessorImpl", "newInstance0", new_instance},
    {"jdk/internal/reflect/DirectConstructorHandleAccessor$NativeAccessor", "newInstance0", new_instance},
    {0},
};

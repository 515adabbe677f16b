#include "vm/jdk/support.h"

#include "interpreter/execute/initialise.h"
#include "interpreter/execute/invoke.h"

enum { MOST_ARGUMENTS = 16 };

/* Comparing a few names is quicker than interning one. */
Field *jdk_find_field(const Class *class, const char *name)
{
    for (; class != NULL; class = class->super)
        for (int i = 0; class->loader == &boot_loader && i < class->field_count; i++)
            if (class->fields[i].name[0] == name[0] && strcmp(class->fields[i].name, name) == 0)
                return &class->fields[i];
    return NULL;
}

static Field *require_field(const Class *class, const char *name)
{
    Field *field = jdk_find_field(class, name);
    if (field == NULL)
        fatal("the JDK in %s has no field %s.%s, which markvm needs", jdk.home, class_name(class), name);
    return field;
}

uint32_t jdk_offset(const char *class_name, const char *name)
{
    return require_field(loader_find_loaded(&boot_loader, symbol(class_name)), name)->offset;
}

Slot jdk_get(Ref object, const char *name)
{
    const Field *field = require_field(class_of(object), name);
    return slot_load(object_bytes(object) + field->offset, field->descriptor[0]);
}

void jdk_set(Handle object, const char *name, Slot value)
{
    const Field *field = require_field(class_of(*object), name);
    void *address = object_bytes(*object) + field->offset;
    if (field->access & ACC_VOLATILE)
        slot_store(address, field->descriptor[0], value, memory_order_seq_cst);
    else
        slot_store(address, field->descriptor[0], value, memory_order_release);
}

Slot jdk_get_static(const Class *class, const char *name)
{
    const Field *field = require_field(class, name);
    return slot_load(field->address, field->descriptor[0]);
}

void jdk_set_static(const Class *class, const char *name, Slot value)
{
    const Field *field = require_field(class, name);
    slot_store(field->address, field->descriptor[0], value, memory_order_seq_cst);
}

Class *jdk_class(Thread *self, const char *name)
{
    return has_failed(self) ? NULL : class_load_initialised(self, name);
}

static Method *find_method(Thread *self, const char *class_name, const char *name, const char *descriptor)
{
    Class *class = jdk_class(self, class_name);
    if (class == NULL)
        return NULL;
    Method *method = class_find_method(class, symbol(name), symbol(descriptor));
    return method ? method : fail(self, LANG(NoSuchMethodError), "%s.%s%s", class_name, name, descriptor);
}

static Slot next_argument(char type, va_list *list)
{
    if (type_is_reference(type)) {
        Handle handle = va_arg(*list, Handle);
        return slot_ref(handle ? *handle : 0);
    }
    switch (type) {
    case 'J': return slot_long(va_arg(*list, int64_t));
    case 'F': return slot_float((float)va_arg(*list, double));
    case 'D': return slot_double(va_arg(*list, double));
    default: return slot_int(va_arg(*list, int));
    }
}

static Slot call(Thread *self, Method *method, Slot receiver, va_list *list)
{
    Slot arguments[MOST_ARGUMENTS] = {receiver};
    Slot *next = arguments + !method_is_static(method);
    FOR_EACH_PARAMETER(type, method->descriptor)
        *next++ = next_argument(*type, list);
    bool is_virtual = !method_is_static(method) && method->name != known.constructor;
    Slot result = is_virtual ? invoke_virtual(self, method, arguments) : invoke(self, method, arguments);
    return has_failed(self) ? SLOT_VOID : result;
}

Slot jdk_call(Thread *self, const char *class_name, const char *name, const char *descriptor, ...)
{
    Method *method = find_method(self, class_name, name, descriptor);
    if (method == NULL)
        return SLOT_VOID;
    va_list list;
    va_start(list, descriptor);
    Slot result = call(self, method, method_is_static(method) ? SLOT_VOID : next_argument('L', &list), &list);
    va_end(list);
    return result;
}

Ref jdk_new(Thread *self, const char *class_name, const char *descriptor, ...)
{
    Method *constructor = find_method(self, class_name, known.constructor, descriptor);
    HANDLE(object, constructor ? object_new(self, constructor->owner) : 0);
    if (*object == 0)
        return 0;
    va_list list;
    va_start(list, descriptor);
    call(self, constructor, slot_ref(*object), &list);
    va_end(list);
    return has_failed(self) ? 0 : *object;
}

bool jdk_is_built_in_loader(Ref class_loader)
{
    const Class *type = class_of(class_loader);
    return type->loader == &boot_loader && starts_with(type->name, BUILT_IN_LOADERS);
}

static Loader *new_loader(Ref class_loader)
{
    Loader *loader = NEW(Loader, 1);
    loader->group = jdk_is_built_in_loader(class_loader) ? NULL : root_group_new();
    loader->object = loader->group ? loader->group->anchor : root_new_in(NULL, 0);
    *loader->object = class_loader;
    return loader;
}

Loader *jdk_loader(Ref class_loader)
{
    static pthread_mutex_t creating = PTHREAD_MUTEX_INITIALIZER;
    if (class_loader == 0)
        return &boot_loader;
    Loader *_Atomic *field = &JDK_FIELD(Loader * _Atomic, class_loader, LANG(ClassLoader), "(loader)");
    if (*field == NULL) {
        pthread_mutex_lock(&creating);
        if (*field == NULL)
            *field = new_loader(class_loader);
        pthread_mutex_unlock(&creating);
    }
    return *field;
}

bool is_boot_class_among(const Class *class, const char *const *starts)
{
    for (; *starts != NULL && class->loader == &boot_loader; starts++)
        if (starts_with(class->name, *starts))
            return true;
    return false;
}

Slot jdk_refuse(Thread *self, const char *exception, const char *what)
{
    fail(self, exception, "markvm does not support %s", what);
    return SLOT_VOID;
}

Slot jdk_unsupported(Thread *self, const char *what)
{
    return jdk_refuse(self, LANG(UnsupportedOperationException), what);
}

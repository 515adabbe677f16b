#include "interpreter/link/resolve.h"

#include "interpreter/classfile/declaration.h"
#include "interpreter/link/failure.h"
#include "interpreter/link/homes.h"
#include "interpreter/link/host.h"
#include "interpreter/link/loader.h"
#include "interpreter/link/modules.h"
#include "interpreter/link/objects.h"
#include "interpreter/link/outcome.h"
#include "interpreter/link/strings.h"

bool class_check_access(Thread *self, const Class *from, const Class *class)
{
    while (class->element != NULL)
        class = class->element;
    if (from->is_library)
        return true;
    if (class->access & ACC_PUBLIC)
        return modules_check_access(self, from, class, "");
    return class_same_package(from, class) ||
           fail_between(self, LANG(IllegalAccessError), class, from, "failed to access class %s from class %s",
                        class_name(class), class_name(from));
}

/* One try at a constant. NULL if it fails. */
typedef void *(*Attempt)(Thread *self, Class *from, uint16_t index);

static void *resolve_once(Thread *self, Class *from, uint16_t index, Attempt attempt)
{
    void *_Atomic *place = &from->resolved[index];
    return outcome_is_known(self, place) ? *place : outcome_settle(self, from, place, attempt(self, from, index));
}

static void *attempt_class(Thread *self, Class *from, uint16_t index)
{
    Symbol name = constant_symbol(&from->file, index);
    Class *class = index == from->file.this_index ? from : class_load(self, from->loader, name);
    return class != NULL && class_check_access(self, from, class) ? class : NULL;
}

Class *resolve_class(Thread *self, Class *from, uint16_t index)
{
    return resolve_once(self, from, index, attempt_class);
}

static bool lists_as_member(const Class *nest_host, const Class *class)
{
    return classfile_lists_class(&nest_host->file, "NestMembers", class->name) && class_same_package(nest_host, class);
}

Class *class_nest_host(Thread *self, Class *class)
{
    if (class->nest_host == NULL) {
        bool may_name_one = class->file.attributes != NULL && !class->is_hidden;
        Bytes named = may_name_one ? attribute_find(&class->file, class->file.attributes, "NestHost") : (Bytes){0};
        Class *claimed = named.start ? resolve_class(self, class, read_u16(named.start)) : NULL;
        if (!failure_forgive(self))
            return NULL;
        class->nest_host = claimed != NULL && lists_as_member(claimed, class) ? claimed : class;
    }
    return class->nest_host;
}

bool classes_are_nestmates(Thread *self, Class *a, Class *b)
{
    const Class *nest_host = class_nest_host(self, a);
    return nest_host != NULL && nest_host == class_nest_host(self, b);
}

/* JVMS 5.4.4. The search for the member began in `named`, and found it in `owner`. May fail. */
static bool member_is_accessible(Thread *self, Class *from, Class *named, Class *owner, uint16_t access)
{
    if (access & ACC_PUBLIC || from == owner || from->is_library)
        return true;
    if (access & ACC_PRIVATE)
        return classes_are_nestmates(self, from, owner);
    if (class_same_package(from, owner))
        return true;
    /* A subclass may use a protected member, but not by way of a sibling. */
    return access & ACC_PROTECTED && !class_is_interface(from) && class_is_subtype(from, owner) &&
           (access & ACC_STATIC || class_is_subtype(from, named) || class_is_subtype(named, from));
}

static const char *access_name(uint16_t access)
{
    return access & ACC_PRIVATE ? "private " : access & ACC_PROTECTED ? "protected " : "";
}

static void *attempt_field(Thread *self, Class *from, uint16_t index)
{
    MemberRef wanted = constant_member(&from->file, index);
    Class *owner = resolve_class(self, from, wanted.owner_index);
    if (owner == NULL)
        return NULL;
    Field *field = class_find_field(owner, wanted.name, wanted.descriptor);
    if (field == NULL || field->info == NULL) {
        SCOPED_TEXT(message);
        text_printf(&message, "Class %s does not have member field '", class_name(owner));
        descriptor_print_type(&message, wanted.descriptor);
        text_printf(&message, " %s'", wanted.name);
        host.explain_missing(&message, owner->name);
        return fail(self, LANG(NoSuchFieldError), "%s", message.chars);
    }
    if (member_is_accessible(self, from, owner, field->owner, field->access))
        return loaders_must_agree(self, from, field->owner, field->descriptor) ? field : NULL;
    if (has_failed(self))
        return NULL;
    return fail_between(self, LANG(IllegalAccessError), from, field->owner, "class %s tried to access %sfield %s.%s",
                        class_name(from), access_name(field->access), class_name(field->owner), field->name);
}

Field *resolve_field(Thread *self, Class *from, uint16_t index)
{
    return resolve_once(self, from, index, attempt_field);
}

static Method *look_up_method(Thread *self, Class *from, Class *owner, MemberRef wanted)
{
    Method *method = host.link_polymorphic(self, from, owner, wanted.name, wanted.descriptor);
    if (method != NULL || has_failed(self))
        return method;
    method = wanted.name == known.constructor ? class_declared_method(owner, wanted.name, wanted.descriptor)
                                              : class_find_method(owner, wanted.name, wanted.descriptor);
    SCOPED_TEXT(message);
    if (method == NULL) {
        text_add_char(&message, '\'');
        descriptor_print_method(&message, owner->name, wanted.name, wanted.descriptor);
        text_add_char(&message, '\'');
        host.explain_missing(&message, owner->name);
        return fail(self, LANG(NoSuchMethodError), "%s", message.chars);
    }
    bool clones_array = owner->element != NULL && strcmp(method->name, "clone") == 0;
    if (clones_array || member_is_accessible(self, from, owner, method->owner, method->access))
        return method;
    if (has_failed(self))
        return NULL;
    method_print(&message, method);
    return fail_between(self, LANG(IllegalAccessError), from, method->owner, "class %s tried to access %smethod '%s'",
                        class_name(from), access_name(method->access), message.chars);
}

static void *attempt_method(Thread *self, Class *from, uint16_t index)
{
    MemberRef wanted = constant_member(&from->file, index);
    Class *owner = resolve_class(self, from, wanted.owner_index);
    if (owner == NULL)
        return NULL;
    if (class_is_interface(owner) != (constant_tag(&from->file, index) == CONSTANT_INTERFACE_METHOD))
        return fail(self, LANG(IncompatibleClassChangeError),
                    class_is_interface(owner) ? "Found interface %s, but class was expected"
                                              : "Found class %s, but interface was expected",
                    class_name(owner));
    Method *method = look_up_method(self, from, owner, wanted);
    if (method == NULL || (!method->is_forwarder && !loaders_must_agree(self, from, method->owner, method->descriptor)))
        return NULL;
    return method;
}

Method *resolve_method(Thread *self, Class *from, uint16_t index)
{
    return resolve_once(self, from, index, attempt_method);
}

static void *attempt_constant(Thread *self, Class *from, uint16_t index)
{
    ConstantTag tag = constant_tag(&from->file, index);
    if (tag == CONSTANT_STRING) {
        Ref string = string_from_modified_utf8(self, constant_text(&from->file, index));
        return string ? class_root_new(from, string_intern(string)) : NULL;
    }
    Slot value = native_stack_has_room(self) ? host.resolve_constant(self, from, index) : SLOT_VOID;
    if (has_failed(self))
        return NULL;
    bool is_reference = tag != CONSTANT_DYNAMIC || type_is_reference(constant_member(&from->file, index).descriptor[0]);
    return is_reference ? class_root_new(from, value.ref) : memory_copy(&value, sizeof value);
}

void *resolve_constant(Thread *self, Class *from, uint16_t index)
{
    if (constant_tag(&from->file, index) != CONSTANT_CLASS)
        return resolve_once(self, from, index, attempt_constant);
    Class *class = resolve_class(self, from, index);
    return class != NULL && class_mirror(self, class) != 0 ? class->mirror : NULL;
}

/* Each invokedynamic is linked by itself, even if it shares its constant. */
static void *_Atomic *call_site_place(Class *from, const uint8_t *instruction)
{
    static pthread_mutex_t call_sites = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&call_sites);
    void *place = map_get_pointer(&from->call_sites, instruction);
    if (place == NULL) {
        place = (void *)NEW(void *_Atomic, 1);
        map_put_pointer(&from->call_sites, instruction, place);
    }
    pthread_mutex_unlock(&call_sites);
    return (void *_Atomic *)place;
}

Method *resolved_call_site(Class *from, const uint8_t *instruction) { return *call_site_place(from, instruction); }

Method *resolve_call_site(Thread *self, Method *caller, const uint8_t *instruction, int bci, uint16_t index)
{
    void *_Atomic *place = call_site_place(caller->owner, instruction);
    return outcome_is_known(self, place)
               ? *place
               : outcome_settle(self, caller->owner, place, host.link_call_site(self, caller, bci, index));
}

bool field_may_be_set_by(const Field *field, const Method *method)
{
    if (!(field->access & ACC_FINAL))
        return true;
    return field->owner == method->owner && (field->owner->file.major_version < JAVA_9 ||
                                             method->name == (field->address ? known.initialiser : known.constructor));
}

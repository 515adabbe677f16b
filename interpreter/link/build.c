#include "interpreter/link/build.h"

#include <inttypes.h>
#include <stdlib.h>

#include "interpreter/link/failure.h"
#include "interpreter/link/field_list.h"
#include "interpreter/link/host.h"

Host host;

static const char primitive_letters[] = PRIMITIVE_LETTERS;
static Class primitives[sizeof primitive_letters - 1];

static bool numbered(Thread *self, bool has_number)
{
    if (!has_number)
        fail(self, LANG(OutOfMemoryError), "too many classes: the %s header can number %" PRIu32, header.name,
             shape_limit());
    return has_number;
}

static const char *display_name(const Class *class)
{
    Text name = {0};
    if (class->element != NULL && !class->element->primitive) {
        text_printf(&name, class->element->element ? "[%s" : "[L%s;", class_name(class->element));
        return name.chars;
    }
    descriptor_print_class_name(&name, class->name);
    if (class->is_hidden)
        *strrchr(name.chars, '.') = '/';
    return name.chars;
}

static void start_class(Class *class)
{
    class->subtypes = &empty_class_table;
    class->mirror = class_root_new(class, 0);
}

void class_list_fields(Class *class)
{
    static const HiddenField mirror_field = {LANG(Class), "(class)", "J"};
    VECTOR(const HiddenField *) hidden = {0};
    if (class->loader == &boot_loader && strcmp(class->name, mirror_field.class_name) == 0)
        VECTOR_PUSH(&hidden, &mirror_field);
    for (const HiddenField *extra = host.hidden_fields; extra && extra->name && class->loader == &boot_loader; extra++)
        if (strcmp(class->name, extra->class_name) == 0)
            VECTOR_PUSH(&hidden, extra);

    class->fields = NEW(Field, class->file.field_count + hidden.count);
    for (int i = 0; i < class->file.field_count; i++) {
        const MemberInfo *info = &class->file.fields[i];
        class->fields[class->field_count++] =
            (Field){class, info->name, info->descriptor, info, .access = info->access};
    }
    for (size_t i = 0; i < hidden.count; i++)
        class->fields[class->field_count++] =
            (Field){class, symbol(hidden.items[i]->name), symbol(hidden.items[i]->descriptor), .access = ACC_PRIVATE};
    free(hidden.items);
}

static bool place_fields(Class *class)
{
    FieldList places = class_field_list(class, &header.layout);
    for (Field *field = class->fields; field < class->fields + class->field_count; field++) {
        char type = field->descriptor[0];
        if (field->access & ACC_STATIC)
            field->address = type_is_reference(type) ? (void *)class_root_new(class, 0) : NEW(Slot, 1);
    }
    bool has_number = shape_init_instance(&class->shape, display_name(class), (Shape *)class->super, places);
    const FieldPlace *place = places.items;
    for (Field *field = class->fields; field < class->fields + class->field_count; field++)
        if (!(field->access & ACC_STATIC))
            field->offset = place++->offset;
    free(places.items);
    return has_number;
}

/* Marks what the method may override, so that calls that were bound to those look again. */
static bool note_overriding(Thread *self, const Method *method)
{
    const Class *class = method->owner;
    if (method->access & (ACC_STATIC | ACC_PRIVATE) || method->name == known.constructor)
        return true;
    for (const Class *super = class->super; super != NULL; super = super->super) {
        Method *older = class_declared_method(super, method->name, method->descriptor);
        if (older == NULL || older->access & (ACC_STATIC | ACC_PRIVATE))
            continue;
        if (older->access & ACC_FINAL &&
            (older->access & (ACC_PUBLIC | ACC_PROTECTED) || class_same_package(class, super)))
            return fail(self, LANG(IncompatibleClassChangeError), "class %s overrides final method %s.%s%s",
                        class_name(class), class_name(super), older->name, older->descriptor);
    }
    return true;
}

/* Whether the `finalize` that it declares or inherits does anything. */
static bool needs_finalizing(const Class *class)
{
    if (host.register_finalizer == NULL || class_is_interface(class))
        return false;
    const Method *declared = class_declared_method(class, known.finalizer, known.no_arguments);
    if (declared == NULL || declared->access & (ACC_STATIC | ACC_PRIVATE))
        return class->super != NULL && class->super->has_finalizer;
    bool only_returns = method_info_code(&class->file, declared->info).bytecode.length == 1;
    return !only_returns;
}

bool class_build(Thread *self, Class *class)
{
    start_class(class);
    class->resolved = NEW(void *_Atomic, class->file.constant_count);
    class_list_fields(class);
    if (!numbered(self, place_fields(class)))
        return false;
    class->methods = NEW(Method, class->file.method_count);
    class->method_count = class->file.method_count;
    for (int i = 0; i < class->method_count; i++) {
        const MemberInfo *info = &class->file.methods[i];
        class->methods[i] = (Method){NULL,
                                     &empty_class_table,
                                     class,
                                     info->name,
                                     info->descriptor,
                                     info,
                                     .access = info->name == known.initialiser ? ACC_STATIC : info->access};
        if (!note_overriding(self, &class->methods[i]))
            return false;
    }
    class->has_finalizer = needs_finalizing(class);
    if (host.prepare_class != NULL)
        host.prepare_class(class);
    return true;
}

static Class *build_array(Thread *self, Class *element)
{
    static Class *interfaces[2];
    if (interfaces[0] == NULL) {
        interfaces[0] = known.cloneable;
        interfaces[1] = known.serializable;
    }
    SCOPED_TEXT(name);
    text_add_char(&name, '[');
    class_print_descriptor(&name, element);
    if (strspn(name.chars, "[") > MOST_DIMENSIONS)
        return fail(self, LANG(IllegalArgumentException), "an array has at most %d dimensions", MOST_DIMENSIONS);

    Class *array = NEW(Class, 1);
    *array = (Class){.shape.group = element->shape.group,
                     .element = element,
                     .holds_any_reference = element == known.object,
                     .is_library = element->is_library,
                     .access = (element->access & ACC_PUBLIC) | ACC_FINAL | ACC_ABSTRACT,
                     .name = symbol(name.chars),
                     .loader = element->loader,
                     .super = known.object,
                     .interfaces = interfaces,
                     .interface_count = COUNT_OF(interfaces),
                     .state = CLASS_INITIALISED};
    start_class(array);
    unsigned size = element->primitive ? type_size(element->primitive) : REFERENCE_BYTES;
    if (numbered(self, shape_init_array(&array->shape, display_name(array), size, !element->primitive)))
        return array;
    free(array);
    return NULL;
}

Class *class_array_of(Thread *self, Class *element)
{
    static pthread_mutex_t building = PTHREAD_MUTEX_INITIALIZER;
    if (element->array_class == NULL) {
        pthread_mutex_lock(&building);
        if (element->array_class == NULL)
            element->array_class = build_array(self, element);
        pthread_mutex_unlock(&building);
    }
    return element->array_class;
}

Class *class_primitive(char letter)
{
    const char *found = letter ? strchr(primitive_letters, letter) : NULL;
    return found ? &primitives[found - primitive_letters] : NULL;
}

Class *class_primitive_array(char letter) { return class_primitive(letter)->array_class; }

void class_build_primitives(Thread *self)
{
    for (size_t i = 0; i < COUNT_OF(primitives); i++) {
        SCOPED_TEXT(name);
        descriptor_print_type(&name, (char[]){primitive_letters[i], '\0'});
        Class *class = &primitives[i];
        *class = (Class){.primitive = primitive_letters[i],
                         .is_library = true,
                         .access = ACC_PUBLIC | ACC_FINAL | ACC_ABSTRACT,
                         .name = symbol(name.chars),
                         .loader = &boot_loader,
                         .state = CLASS_INITIALISED};
        start_class(class);
        shape_init_instance(&class->shape, class->name, NULL, (FieldList){0});
        if (class->primitive != 'V')
            class_array_of(self, class);
    }
    known.boolean_array_id = class_primitive_array('Z')->shape.id;
}

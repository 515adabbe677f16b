#include "interpreter/classfile/descriptor.h"

#include <string.h>

Kind descriptor_kind(const char *type)
{
    switch (*type) {
    case 'V': return KIND_NONE;
    case 'J': return KIND_LONG;
    case 'F': return KIND_FLOAT;
    case 'D': return KIND_DOUBLE;
    case 'L':
    case '[': return KIND_REFERENCE;
    default: return KIND_INT;
    }
}

const char *descriptor_skip(const char *type)
{
    while (*type == '[')
        type++;
    return (*type == 'L' ? strchr(type, ';') : type) + 1;
}

Symbol descriptor_class_name(const char *type)
{
    size_t length = (size_t)(descriptor_skip(type) - type);
    if (*type == 'L')
        return symbol_intern(type + 1, length - 2);
    return *type == '[' ? symbol_intern(type, length) : NULL;
}

/* A class name may hold a ')', so the parameters have to be walked. */
const char *descriptor_result(const char *method_descriptor)
{
    const char *type = method_descriptor + 1;
    while (*type != ')')
        type = descriptor_skip(type);
    return type + 1;
}

int descriptor_parameter_count(const char *method_descriptor)
{
    int count = 0;
    FOR_EACH_PARAMETER(type, method_descriptor)
        count++;
    return count;
}

int descriptor_parameter_slots(const char *method_descriptor)
{
    int slots = 0;
    FOR_EACH_PARAMETER(type, method_descriptor)
        slots += kind_slots(descriptor_kind(type));
    return slots;
}

const char *descriptor_primitive_name(char letter)
{
    switch (letter) {
    case 'Z': return "boolean";
    case 'B': return "byte";
    case 'C': return "char";
    case 'S': return "short";
    case 'I': return "int";
    case 'J': return "long";
    case 'F': return "float";
    case 'D': return "double";
    case 'V': return "void";
    default: return NULL;
    }
}

char descriptor_primitive_letter(const char *name)
{
    const char *letter = PRIMITIVE_LETTERS;
    while (*letter != '\0' && strcmp(descriptor_primitive_name(*letter), name) != 0)
        letter++;
    return *letter;
}

static void print_dotted(Text *out, const char *name, size_t length)
{
    text_append(out, name, length);
    for (char *c = out->chars + out->length - length; *c != '\0'; c++)
        if (*c == '/')
            *c = '.';
}

void descriptor_print_type(Text *out, const char *type)
{
    size_t dimensions = strspn(type, "[");
    const char *element = type + dimensions;
    if (*element == 'L')
        print_dotted(out, element + 1, strcspn(element + 1, ";"));
    else
        text_add(out, descriptor_primitive_name(*element));
    while (dimensions-- > 0)
        text_add(out, "[]");
}

void descriptor_print_class_name(Text *out, const char *internal_name)
{
    print_dotted(out, internal_name, strlen(internal_name));
}

Symbol descriptor_internal_name(const char *dotted)
{
    SCOPED_TEXT(name);
    text_add(&name, dotted);
    for (size_t i = 0; i < name.length; i++)
        if (name.chars[i] == '.')
            name.chars[i] = '/';
    return symbol(text_chars(&name));
}

bool descriptor_same_package(const char *a, const char *b)
{
    size_t length = path_folder_length(a);
    return length == path_folder_length(b) && memcmp(a, b, length) == 0;
}

void descriptor_print_method(Text *out, const char *class_name, const char *name, const char *descriptor)
{
    descriptor_print_type(out, descriptor_result(descriptor));
    text_add_char(out, ' ');
    if (class_name != NULL) {
        descriptor_print_class_name(out, class_name);
        text_add_char(out, '.');
    }
    text_printf(out, "%s(", name);
    FOR_EACH_PARAMETER(type, descriptor) {
        if (type != descriptor + 1)
            text_add(out, ", ");
        descriptor_print_type(out, type);
    }
    text_add_char(out, ')');
}

/* The two scanners return where a valid item ends, or NULL. */
static const char *scan_class_name(const char *text)
{
    for (;;) {
        size_t length = strcspn(text, ".;[/");
        if (length == 0)
            return NULL;
        if (text[length] != '/')
            return text + length;
        text += length + 1;
    }
}

static const char *scan_type(const char *text)
{
    for (int dimensions = 0; *text == '['; text++)
        if (++dimensions > MOST_DIMENSIONS)
            return NULL;
    if (*text != 'L')
        return *text != 'V' && descriptor_primitive_name(*text) != NULL ? text + 1 : NULL;
    const char *end = scan_class_name(text + 1);
    return end != NULL && *end == ';' ? end + 1 : NULL;
}

static bool is_end(const char *text) { return text != NULL && *text == '\0'; }

bool descriptor_is_field(const char *text) { return is_end(scan_type(text)); }

bool descriptor_is_method(const char *text)
{
    if (*text++ != '(')
        return false;
    while (text != NULL && *text != ')')
        text = scan_type(text);
    return text != NULL && (strcmp(text, ")V") == 0 || descriptor_is_field(text + 1));
}

bool descriptor_is_class_name(const char *text)
{
    return is_end(*text == '[' ? scan_type(text) : scan_class_name(text));
}

bool descriptor_is_field_name(const char *text) { return *text != '\0' && strpbrk(text, ".;[/") == NULL; }

bool descriptor_is_method_name(const char *text)
{
    if (*text == '<')
        return strcmp(text, "<init>") == 0 || strcmp(text, "<clinit>") == 0;
    return *text != '\0' && strpbrk(text, ".;[/<>") == NULL;
}

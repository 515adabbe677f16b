/* class.h - loaded classes and their members, and the questions about them that need no loading.
 * They live as long as the VM. Unloading a class frees only what its roots hold (gc/root_groups.h). */
#pragma once

#include "gc/root_groups.h"
#include "interpreter/classfile/classfile.h"
#include "interpreter/classfile/descriptor.h"
#include "interpreter/link/class_table.h"
#include "interpreter/link/execution.h"
#include "interpreter/link/slot.h"
#include "runtime/support/map.h"
#include "runtime/thread/thread.h"

typedef struct Class Class;
typedef struct Method Method;

typedef struct Loader {
    Handle object;                 /* The java.lang.ClassLoader; NULL for the boot loader. */
    RootGroup *group;              /* Of its classes, with `object` for the anchor. NULL if the loader never dies. */
    Map classes;                   /* By name: those that it defined, and those that it was asked for and found. */
    Map agreements;                /* See namespace.h. */
    Map modules, packages;         /* See modules.h. */
    Handle _Atomic unnamed_module; /* The java.lang.Module, if the library has one. */
} Loader;

typedef struct {
    Class *owner;
    Symbol name, descriptor;
    const MemberInfo *info; /* NULL for a field that the VM added. */
    void *address;          /* Of a static field, which lives outside the heap and never moves. */
    uint32_t offset;        /* Of an instance field. */
    uint16_t access;
} Field;

/* A method written in C. `arguments` holds one slot for each parameter, the receiver first. The collector keeps
 * them up to date, so `&arguments[i].ref` is a Handle. To throw, see failure.h. */
typedef Slot (*Native)(Thread *self, Slot *arguments);

/* Does the ordinary case of a method's bytecode in C, or returns false and lets the bytecode run. It must not collect,
 * block or fail. */
typedef bool (*Bypass)(const Slot *arguments, Slot *result);

/* A method that only picks another, which then runs in its frame. It may add one argument after the last.
 * It must not collect unless it fails, and then returns NULL. */
typedef Method *(*Forwarder)(Thread *self, Method *method, Slot *arguments);

struct Method {
    struct Instruction *_Atomic entry; /* NULL until the method is first about to run. */
    ClassTable *_Atomic overrides;     /* What each receiver class selects in its place. */
    Class *owner;
    Symbol name, descriptor;
    const MemberInfo *info; /* NULL for a method that the VM made up. */
    Native native;          /* Runs in place of any bytecode. */
    Bypass bypass;
    struct Body *body; /* The translator's. */
    uint16_t access;
    uint8_t argument_count;   /* With the receiver; a long counts once. Set with `entry`. */
    uint16_t intrinsic;       /* An Op that does the method's work, or 0. */
    bool is_hidden;           /* Left out of stack traces. */
    bool is_forwarder;        /* Then this is the start of a ForwardingMethod. */
    bool is_stand_in;         /* Then this is the start of a StandIn: see select.h. */
    bool is_registering_twin; /* See finalizers.h. */
    bool announces_return;    /* As an EVENT_RETURN. Host.bind_method may set it. */
};

typedef struct {
    Method method;
    Forwarder forward;
    Method *target; /* This and the next are for the forwarder's use. */
    Handle appendix;
} ForwardingMethod;

typedef enum { CLASS_LOADED, CLASS_VERIFIED, CLASS_INITIALISING, CLASS_INITIALISED, CLASS_FAILED } ClassState;

struct Class {
    Shape shape; /* First, so that a Shape is a Class. */
    ClassTable *_Atomic subtypes;
    Class *element; /* Of an array class. */
    bool holds_any_reference;
    char primitive;     /* The descriptor letter of a primitive type or void, or 0. */
    bool is_library;    /* Trusted: neither verified nor checked for access. The others are the program's. */
    bool is_hidden;     /* No loader knows it by name. */
    bool is_generated;  /* Written by the VM. It has no source, and its static members are the VM's own. */
    bool has_finalizer; /* See finalizers.h. */
    uint16_t access;

    Symbol name;        /* In internal form. That of a hidden class is like "pkg/Foo.0x01". */
    const char *origin; /* The file that it came from, or NULL. */
    Loader *loader;
    Class *super;
    Class **interfaces;
    Field *fields;
    Method *methods;
    int interface_count, field_count, method_count;
    ClassFile file; /* Empty for an array or a primitive. */

    _Atomic ClassState state;
    Thread *initialiser;
    Handle failure, failed_thread; /* Once CLASS_FAILED: what was thrown, and in which java.lang.Thread. */
    void *_Atomic *resolved;       /* For each constant: a Class, a Field, a Method, or the address of a value. */
    Map call_sites;                /* By the address of each invokedynamic: the place that holds its Method. */
    Map stand_ins;                 /* Of an interface, by the method that each stands for. */
    Class *_Atomic array_class;
    Class *_Atomic nest_host;
    Handle mirror; /* To its java.lang.Class, or to null until one is needed. */
};

/* What the interpreter itself must know of the class library. */
extern struct KnownClasses {
    Class *object, *string, *mirror, *cloneable, *serializable;
    uint32_t string_value, string_coder; /* Offsets: a byte[], and 0 for Latin-1 or 1 for UTF-16. */
    uint32_t string_hash;                /* The offset of the field that remembers a string's hashCode, if not 0. */
    uint32_t mirror_class;               /* The offset of a hidden field that holds the Class. */
    uint32_t loader_record;              /* The same for a ClassLoader's Loader, if the library has loaders. */
    uint32_t boolean_array_id;
    Symbol constructor, initialiser, finalizer, no_arguments;
} known;

extern Loader boot_loader;

static inline Class *class_of(Ref object) { return (Class *)object_shape(object); }
static inline Class *class_with_id(uint32_t id) { return (Class *)shape_table[id]; }
static inline Class *class_of_mirror(Ref mirror) { return OBJECT_FIELD(Class *, mirror, known.mirror_class); }
static inline bool class_is_interface(const Class *class) { return class->access & ACC_INTERFACE; }
static inline bool method_is_static(const Method *method) { return method->access & ACC_STATIC; }
static inline bool method_is_called_main(const Method *method) { return strcmp(method->name, "main") == 0; }
static inline const char *class_name(const Class *class) { return class->shape.name; } /* With dots. */

/* A root that lasts as long as the class. */
static inline Handle class_root_new(const Class *class, Ref object) { return root_new_in(class->shape.group, object); }
/* Only code that finds a class by its number, or kept it across a collection with nothing to hold it, can meet one. */
static inline bool class_is_unloaded(const Class *class) { return root_group_is_dead(class->shape.group); }

/* Whether a `from` may be used as a `to`. */
bool class_is_subtype(const Class *from, Class *to);
static inline bool is_instance(Ref object, Class *class) { return object && class_is_subtype(class_of(object), class); }
bool class_same_package(const Class *a, const Class *b);
void class_print_descriptor(Text *out, const Class *class);

/* Among the members that the class itself declares. A NULL descriptor matches any. */
Field *class_declared_field(const Class *class, Symbol name, Symbol descriptor);
Method *class_declared_method(const Class *class, Symbol name, Symbol descriptor);

/* With inherited members (JVMS 5.4.3.2 to 5.4.3.4). NULL if there is none. */
Field *class_find_field(const Class *class, Symbol name, Symbol descriptor);
Method *class_find_method(const Class *class, Symbol name, Symbol descriptor);

/* The one default method that the class inherits, or else an abstract one. Sets `*rival` if two defaults conflict. */
Method *class_find_interface_method(const Class *class, Symbol name, Symbol descriptor, Method **rival);

void method_print(Text *out, const Method *method); /* "void pkg.Foo.bar(int)" */
int method_line(const Method *method, int bci);     /* -1 if unknown. */
/* A static or final method with no class file behind it. */
ForwardingMethod *method_new_forwarder(Class *owner, Symbol name, Symbol descriptor, bool is_static, Forwarder forward);

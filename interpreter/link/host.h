/* host.h - the interpreter's one way to reach the floor above, which knows where classes come from and which class
 * library is in use. A callback that takes a Thread may collect, and fails as failure.h describes. */
#pragma once

#include "interpreter/link/class.h"

typedef struct {
    const char *class_name, *name, *descriptor;
} HiddenField;

typedef struct {
    /* Finds and defines a class that the loader does not know yet. NULL without a failure means that none exists. */
    Class *(*find_class)(Thread *self, Loader *loader, Symbol name);
    /* May add a hint to the message of a NoClassDefFoundError or NoSuchMethodError about this class. */
    void (*explain_missing)(Text *message, Symbol class_name);
    /* Gives the NoClassDefFoundError about a class whose initialisation failed its cause. */
    void (*recall_failure)(Thread *self, const Class *class, Handle error);
    /* For fail_between: "unnamed module of loader 'app'". */
    void (*print_home)(Text *out, const Class *class);

    int newest_class_version; /* That the library goes with; 0 for any. */

    const HiddenField *hidden_fields;    /* To add to library classes. Ends with an empty entry. May be NULL. */
    void (*prepare_class)(Class *class); /* Before anybody else sees it. May be NULL, as may the next. */
    void (*prepare_mirror)(Thread *self, Class *class, Handle mirror);
    void (*run_initialiser)(Thread *self, Method *initialiser); /* In place of a plain call. May be NULL. */
    /* Before a method first runs. Must give a native method its `native`, and may give one to any other, or an
     * `intrinsic`. */
    void (*bind_method)(Method *method);

    /* Has the library finalize a new object once it is unreachable. NULL if objects are never finalized. */
    void (*register_finalizer)(Thread *self, Handle object);
    /* As the VM makes an OutOfMemoryError with this message. May be NULL. */
    void (*on_out_of_memory)(Thread *self, const char *message);

    /* The value of a method type, a method handle or a dynamic constant. */
    Slot (*resolve_constant)(Thread *self, Class *class, uint16_t index);
    /* A static method, with the call site's descriptor, that does what an invokedynamic means. */
    Method *(*link_call_site)(Thread *self, Method *caller, int bci, uint16_t index);
    /* The same for a call of a signature-polymorphic method. NULL without a failure if `name` is not one. */
    Method *(*link_polymorphic)(Thread *self, Class *caller, Class *owner, Symbol name, Symbol descriptor);

    /* Translate one bytecode at a time, so that each can be reported and stopped at. */
    bool one_by_one;
    void (*on_bytecode)(Thread *self); /* Before each bytecode. It may block and collect. May be NULL. */
    /* Before a method that is called main returns, and before an exception leaves any method that C called. The frame
     * is still there, with its locals. It may block. May be NULL. */
    void (*before_main_ends)(Thread *self);
} Host;

extern Host host;

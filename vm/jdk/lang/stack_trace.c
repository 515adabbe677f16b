#include "vm/jdk/lang/stack_trace.h"

#include <stdlib.h>

#include "runtime/thread/safepoint.h"
#include "vm/jdk/lang/modules.h"
#include "vm/jdk/support.h"
#include "vm/run/threads.h"

enum { LINE_UNKNOWN = -1, LINE_OF_NATIVE = -2 };

#define ELEMENT_FIELD(type, element, name) JDK_FIELD(type, element, LANG(StackTraceElement), name)

enum { CLASS_TEXT, METHOD_TEXT, FILE_TEXT, MODULE_TEXT, VERSION_TEXT, TEXT_COUNT };

typedef struct {
    const char *of[TEXT_COUNT]; /* Each may be NULL. */
} Texts;

static Texts texts_of(const Method *method)
{
    const Class *class = method->owner;
    const Module *module = module_of(class);
    return (Texts){{class_name(class), method->name, class->is_generated ? NULL : classfile_source_name(&class->file),
                    module ? module->name : NULL, module ? module->version : NULL}};
}

static Ref *text_field(Ref element, int which)
{
    switch (which) {
    case CLASS_TEXT: return &ELEMENT_FIELD(Ref, element, "declaringClass");
    case METHOD_TEXT: return &ELEMENT_FIELD(Ref, element, "methodName");
    case FILE_TEXT: return &ELEMENT_FIELD(Ref, element, "fileName");
    case MODULE_TEXT: return &ELEMENT_FIELD(Ref, element, "moduleName");
    default: return &ELEMENT_FIELD(Ref, element, "moduleVersion");
    }
}

/* The element that was described last. Its neighbour can mostly share its strings, which spares interning them. */
typedef struct {
    Handle element;
    Texts texts;
} Previous;

static void describe_frame(Thread *self, Handle element, BacktraceFrame frame, Previous *previous)
{
    Class *class = frame.method->owner;
    ELEMENT_FIELD(int32_t, *element, "lineNumber") = frame.method->access & ACC_NATIVE ? LINE_OF_NATIVE
                                                     : class->is_generated             ? LINE_UNKNOWN
                                                                           : method_line(frame.method, frame.bci);
    /* Another thread may have left the frame since it was noted. */
    Ref mirror = class_is_unloaded(class) ? 0 : class_mirror(self, class);
    reference_store(&ELEMENT_FIELD(Ref, *element, "declaringClassObject"), mirror);
    Texts texts = texts_of(frame.method);
    for (int i = 0; i < TEXT_COUNT && !has_failed(self); i++) {
        Ref string = texts.of[i] == NULL                    ? 0
                     : texts.of[i] == previous->texts.of[i] ? *text_field(*previous->element, i)
                                                            : string_from_symbol(self, texts.of[i]);
        reference_store(text_field(*element, i), string);
    }
    Ref loader = jdk_loader_object(class->loader);
    if (loader != 0)
        reference_store(&ELEMENT_FIELD(Ref, *element, "classLoaderName"),
                        JDK_FIELD(Ref, loader, LANG(ClassLoader), "name"));
    *previous->element = *element;
    previous->texts = texts;
}

/* (elements, backtrace), or on JDK 17 (elements, throwable) */
NATIVE(describe_backtrace)
{
    HANDLE(backtrace, jdk.version == 17 ? jdk_get(arguments[1].ref, "backtrace").ref : arguments[1].ref);
    HANDLE(previous_element, 0);
    Previous previous = {previous_element};
    for (int i = 0; i < backtrace_depth(*backtrace) && i < array_length(arguments[0].ref) && !has_failed(self); i++) {
        HANDLE(element, ARRAY_ELEMENTS(Ref, arguments[0].ref)[i]);
        describe_frame(self, element, backtrace_frame(*backtrace, i), &previous);
    }
    return SLOT_VOID;
}

/* (element, StackFrameInfo) */
NATIVE(describe_walked_frame)
{
    Ref info = arguments[1].ref;
    describe_frame(self, &arguments[0].ref, (BacktraceFrame){jdk_get(info, "(method)").pointer, jdk_get(info, "bci").i},
                   &(Previous){&arguments[0].ref});
    return SLOT_VOID;
}

/* Returns the count, which is 0 if the thread is not alive. */
static int collect_frames(Thread *self, Handle java_thread, BacktraceFrame *frames)
{
    const Thread *thread = thread_of(*java_thread);
    if (thread == NULL || thread == self)
        return thread ? backtrace_collect(self, NULL, frames) : 0;
    thread = handshake_begin(self, thread->id);
    int count = thread != NULL && thread == thread_of(*java_thread) ? backtrace_collect(thread, NULL, frames) : 0;
    handshake_end();
    return count;
}

Ref jdk_stack_trace(Thread *self, const BacktraceFrame *frames, int count)
{
    Class *element_class = jdk_class(self, LANG(StackTraceElement));
    HANDLE(trace, element_class ? array_new_of(self, element_class, count) : 0);
    HANDLE(previous_element, 0);
    Previous previous = {previous_element};
    for (int i = 0; i < count && !has_failed(self); i++) {
        HANDLE(element, object_new(self, element_class));
        reference_store(&ARRAY_ELEMENTS(Ref, *trace)[i], *element);
        if (*element != 0)
            describe_frame(self, element, frames[i], &previous);
    }
    return *trace;
}

static Ref trace_of_thread(Thread *self, Handle java_thread)
{
    BacktraceFrame *frames = NEW(BacktraceFrame, BACKTRACE_MOST_FRAMES);
    Ref trace = jdk_stack_trace(self, frames, collect_frames(self, java_thread, frames));
    free(frames);
    return trace;
}

NATIVE(thread_trace) { return slot_ref(trace_of_thread(self, &arguments[0].ref)); }

NATIVE(thread_traces)
{
    Class *type = class_load_library(self, "[[Ljava/lang/StackTraceElement;");
    HANDLE(traces, type ? array_new(self, type, array_length(arguments[0].ref)) : 0);
    for (int32_t i = 0; !has_failed(self) && i < array_length(*traces); i++) {
        HANDLE(java_thread, ARRAY_ELEMENTS(Ref, arguments[0].ref)[i]);
        Ref trace = trace_of_thread(self, java_thread);
        reference_store(&ARRAY_ELEMENTS(Ref, *traces)[i], trace);
    }
    return slot_ref(*traces);
}

const NativeBinding jdk_stack_trace_natives[] = {
    {LANG(StackTraceElement), "initStackTraceElements([Ljava/lang/StackTraceElement;Ljava/lang/Throwable;)V",
     describe_backtrace},
    {LANG(StackTraceElement), "initStackTraceElements([Ljava/lang/StackTraceElement;Ljava/lang/Object;I)V",
     describe_backtrace},
    {LANG(StackTraceElement), "initStackTraceElement", describe_walked_frame},
    {LANG(Thread), "getStackTrace0", thread_trace},
    {LANG(Thread), "dumpThreads", thread_traces},
    {0},
};

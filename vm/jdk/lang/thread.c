#include "vm/jdk/lang/thread.h"

#include <stdio.h>

#include "gc/roots.h"
#include "interpreter/execute/exception.h"
#include "interpreter/link/access.h"
#include "interpreter/translate/code.h"
#include "runtime/lock/lock.h"
#include "runtime/schedule/schedule.h"
#include "runtime/thread/safepoint.h"
#include "vm/jdk/lang/finalizer.h"
#include "vm/jdk/lang/hooks.h"
#include "vm/jdk/support.h"
#include "vm/run/threads.h"
#include "vm/watch/show/terminal.h"

/* The bits of threadStatus, which are those of JVMTI. The field itself only tells new from alive from terminated. */
enum { ALIVE = 0x1, TERMINATED = 0x2, RUNNABLE = 0x4, WAITING = 0x10, TIMED_WAITING = 0x20, BLOCKED = 0x400 };
enum { NORMAL_PRIORITY = 5 };

#define GROUP_AND_NAME "(Ljava/lang/ThreadGroup;Ljava/lang/String;)V"

static Handle main_group;

/* The object with the fields threadStatus, daemon and stackSize. */
static Ref settings_of(Ref java_thread)
{
    return jdk.version == 17 ? java_thread : JDK_FIELD(Ref, java_thread, LANG(Thread), "holder");
}

static void set_status(Ref java_thread, int status)
{
    Ref settings = settings_of(java_thread);
    jdk_set(&settings, "threadStatus", slot_int(status));
}

/* To see that a thread has ended is to see all that it did. */
static void report_status(Thread *self, Ref java_thread, AccessKind kind)
{
    Ref settings = settings_of(java_thread);
    if (accesses_are_announced())
        access_report_field(self, settings, jdk_find_field(class_of(settings), "threadStatus"), kind, ORDER_VOLATILE);
}

/* The constructor asks for the current thread and its priority, so the object must be in place before it runs. */
static void attach(Thread *self, const char *name)
{
    Class *class = jdk_class(self, LANG(Thread));
    HANDLE(java_thread, class ? object_new(self, class) : 0);
    if (*java_thread == 0)
        return;
    java_thread_attach(self, *java_thread);
    if (jdk.version == 17)
        jdk_set(java_thread, "priority", slot_int(NORMAL_PRIORITY));
    HANDLE(string, string_from_utf8(self, name));
    jdk_call(self, LANG(Thread), "<init>", GROUP_AND_NAME, java_thread, main_group, string);
    if (!has_failed(self))
        set_status(*java_thread, ALIVE | RUNNABLE);
}

void jdk_create_main_thread(Thread *self)
{
    HANDLE(system_group, jdk_new(self, LANG(ThreadGroup), "()V"));
    HANDLE(name, string_from_utf8(self, "main"));
    if (jdk.version == 17)
        main_group =
            root_new(jdk_new(self, LANG(ThreadGroup), "(Ljava/lang/Void;Ljava/lang/ThreadGroup;Ljava/lang/String;)V",
                             NULL, system_group, name));
    else
        main_group = root_new(jdk_new(self, LANG(ThreadGroup), "(Ljava/lang/ThreadGroup;Ljava/lang/String;IZ)V",
                                      system_group, name, 2 * NORMAL_PRIORITY, false));
    attach(self, "main");
}

Ref jdk_system_thread_group(void) { return jdk_get(*main_group, "parent").ref; }

void jdk_report_uncaught(Thread *self, Handle throwable)
{
    jdk_call(self, LANG(Thread), "dispatchUncaughtException", "(Ljava/lang/Throwable;)V",
             &execution_of(self)->java_thread, throwable);
    if (!has_failed(self))
        return;
    const char *thrown = class_name(class_of(exception_take(self)));
    SCOPED_TEXT(name);
    thread_print_name(&name, self);
    terminal_flush();
    fprintf(stderr, "\nException: %s thrown from the UncaughtExceptionHandler in thread \"%s\"\n", thrown,
            text_chars(&name));
}

void jdk_finish_thread(Thread *self)
{
    HANDLE(java_thread, execution_of(self)->java_thread);
    jdk_call(self, LANG(Thread), "exit", "()V", java_thread);
    failure_clear(self);
    lock_enter(self, java_thread, 1);
    set_status(*java_thread, TERMINATED);
    report_status(self, *java_thread, ACCESS_WRITE);
    java_thread_detach(self);
    lock_notify(self, java_thread, true);
    lock_exit(self, *java_thread, 1);
}

/* The hooks need a live thread to start them. */
void jdk_shut_down(Thread *self)
{
    if (!hooks_may_exist())
        return;
    attach(self, "DestroyJavaVM");
    jdk_call(self, LANG(Shutdown), "shutdown", "()V");
    failure_clear(self);
}

static bool is_finalizer(Ref java_thread) { return strcmp(class_of(java_thread)->name, FINALIZER_THREAD) == 0; }

/* The shared cleaner and the finalizer thread start when they are first needed, which may be after the boot. */
static ThreadKind kind_of(Ref java_thread)
{
    if (!jdk_get(settings_of(java_thread), "daemon").i)
        return THREAD_LASTING;
    bool is_shared_cleaner = strcmp(class_of(java_thread)->name, "jdk/internal/misc/InnocuousThread") == 0 &&
                             string_to_symbol(jdk_get(java_thread, "name").ref) == symbol("Common-Cleaner");
    return is_shared_cleaner || is_finalizer(java_thread) ? THREAD_LIBRARY_DAEMON : THREAD_DAEMON;
}

NATIVE(start)
{
    Handle java_thread = &arguments[0].ref;
    int64_t stack_bytes = jdk_get(settings_of(*java_thread), "stackSize").j;
    if (is_finalizer(*java_thread)) /* It must not keep alive the loader of whoever happened to need it first. */
        jdk_set(java_thread, "contextClassLoader", slot_ref(0));
    set_status(*java_thread, ALIVE | RUNNABLE);
    if (!java_thread_start(self, java_thread, kind_of(*java_thread), stack_bytes > 0 ? (size_t)stack_bytes : 0))
        set_status(*java_thread, 0);
    return SLOT_VOID;
}

int jdk_thread_status(Ref java_thread)
{
    const Thread *thread = thread_of(java_thread);
    switch (thread ? thread->blocker : BLOCKER_NONE) {
    case BLOCKER_LOCK: return BLOCKED;
    case BLOCKER_SLEEP: return TIMED_WAITING;
    case BLOCKER_WAIT:
    case BLOCKER_PARK: return thread->deadline == NO_DEADLINE ? WAITING : TIMED_WAITING;
    default:
        return JDK_FIELD(_Atomic int32_t, settings_of(java_thread),
                         jdk.version == 17 ? LANG(Thread) : LANG(Thread$FieldHolder), "threadStatus");
    }
}

static const char *state_name(int status)
{
    switch (status) {
    case 0: return "NEW";
    case BLOCKED: return "BLOCKED";
    case WAITING: return "WAITING";
    case TIMED_WAITING: return "TIMED_WAITING";
    case TERMINATED: return "TERMINATED";
    default: return "RUNNABLE";
    }
}

NATIVE(get_state)
{
    const Class *states = JDK_CLASS(self, LANG(Thread$State));
    if (states == NULL)
        return SLOT_VOID;
    report_status(self, arguments[0].ref, ACCESS_READ);
    return jdk_get_static(states, state_name(jdk_thread_status(arguments[0].ref)));
}

bool jdk_thread_is_alive(const Thread *thread)
{
    return execution_of(thread)->java_thread != 0 && thread_of(execution_of(thread)->java_thread) == thread;
}

const Thread *jdk_thread_with_id(int64_t id)
{
    FOR_EACH_THREAD(thread)
        if (jdk_thread_is_alive(thread) &&
            JDK_FIELD(int64_t, execution_of(thread)->java_thread, LANG(Thread), "tid") == id)
            return thread;
    return NULL;
}

void jdk_start_late_daemons(Thread *self) { jdk_class(self, "jdk/internal/ref/CleanerFactory"); }

/* JDK 17 lists threads in Java, group by group. A program reaches the library's daemons by asking for a parent. */
NATIVE(parent_group)
{
    if (jdk.version == 17 && threads_program_has_begun())
        jdk_start_late_daemons(self);
    return jdk_get(arguments[0].ref, "parent");
}

/* Puts as many as fit into `array`, which may be null, and counts them all. */
static int32_t list_live_threads(Thread *self, Handle array)
{
    int32_t count = 0;
    world_lock(self);
    FOR_EACH_THREAD(thread) {
        if (!jdk_thread_is_alive(thread))
            continue;
        if (*array != 0 && count < array_length(*array))
            reference_store(&ARRAY_ELEMENTS(Ref, *array)[count], execution_of(thread)->java_thread);
        count++;
    }
    world_unlock();
    return count;
}

NATIVE(all_threads)
{
    jdk_start_late_daemons(self);
    Class *class = jdk_class(self, LANG(Thread));
    if (class == NULL)
        return SLOT_VOID;
    HANDLE(array, 0);
    for (int32_t count; count = list_live_threads(self, array), *array == 0 || count != array_length(*array);)
        if ((*array = array_new_of(self, class, count)) == 0)
            break;
    return slot_ref(*array);
}

NATIVE(next_id_address)
{
    static int64_t next_id;
    next_id = jdk.version == 21 ? 2 : 4; /* Just past the id that the library gives the main thread. */
    return slot_pointer(&next_id);
}

NATIVE(current_thread) { return slot_ref(execution_of(self)->java_thread); }
NATIVE(scoped_value_cache) { return jdk_get(execution_of(self)->java_thread, "(scoped values)"); }

NATIVE(set_scoped_value_cache)
{
    jdk_set(&execution_of(self)->java_thread, "(scoped values)", arguments[0]);
    return SLOT_VOID;
}

const NativeBinding jdk_thread_natives[] = {
    {LANG(Thread), "registerNatives", native_nothing},
    {LANG(Thread), "start0", start},
    {LANG(Thread), "getState()Ljava/lang/Thread$State;", get_state},
    {LANG(Thread), "getThreads", all_threads},
    {LANG(ThreadGroup), "getParent()Ljava/lang/ThreadGroup;", parent_group},
    {"sun/management/ThreadImpl", "getThreads", all_threads},
    {LANG(Thread), "getNextThreadIdOffset", next_id_address},
    {LANG(Thread), "currentCarrierThread", current_thread, OP_current_thread},
    {LANG(Thread), "clearInterruptEvent", native_nothing},
    {LANG(Thread), "setPriority0", native_nothing},
    {LANG(Thread), "setNativeName", native_nothing},
    {LANG(Thread), "scopedValueCache", scoped_value_cache},
    {LANG(Thread), "setScopedValueCache", set_scoped_value_cache},
    {LANG(Thread), "findScopedValueBindings", native_nothing},
    {LANG(Thread), "ensureMaterializedForStackWalk", native_nothing},
    {0},
};

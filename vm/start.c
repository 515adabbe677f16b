#include "vm/start.h"

#include <stdio.h>
#include <stdlib.h>

#include "interpreter/execute/exception.h"
#include "interpreter/execute/initialise.h"
#include "interpreter/interpreter.h"
#include "interpreter/link/access.h"
#include "interpreter/link/loader.h"
#include "interpreter/link/strings.h"
#include "interpreter/link/verify.h"
#include "runtime/hash/generator.h"
#include "runtime/lock/bias.h"
#include "runtime/schedule/schedule.h"
#include "runtime/thread/idle.h"
#include "vm/core/catalogue.h"
#include "vm/core/core.h"
#include "vm/deadlock/deadlock.h"
#include "vm/deadlock/waits.h"
#include "vm/jdk/home.h"
#include "vm/jdk/io/platform.h"
#include "vm/jdk/jdk.h"
#include "vm/jdk/lang/raw_access.h"
#include "vm/jdk/sameness.h"
#include "vm/launch/class_path.h"
#include "vm/launch/program.h"
#include "vm/natives/backtrace.h"
#include "vm/natives/natives.h"
#include "vm/natives/shared.h"
#include "vm/natives/watched.h"
#include "vm/races/races.h"
#include "vm/run/exit.h"
#include "vm/run/failed_class.h"
#include "vm/run/outcome.h"
#include "vm/run/thread_part.h"
#include "vm/run/threads.h"
#include "vm/search/trial.h"
#include "vm/watch/census.h"
#include "vm/watch/log/gc_log.h"
#include "vm/watch/story/library_locks.h"
#include "vm/watch/watch.h"

static Program program;
static const Library *library;

/* Runs no Java, for the library may not be up. */
static void print_failure(Text *out, const Thread *self)
{
    const Execution *execution = execution_of(self);
    if (execution->exception == 0) {
        descriptor_print_class_name(out, execution->failure_class);
        if (execution->failure_message != NULL)
            text_printf(out, ": %s", execution->failure_message);
        return;
    }
    text_add(out, class_name(class_of(execution->exception)));
    Ref message =
        OBJECT_FIELD(Ref, execution->exception, throwable_field_offset(execution->exception, "detailMessage"));
    if (message != 0) {
        text_add(out, ": ");
        string_print(out, message);
    }
}

static _Noreturn void give_up(Thread *self, const char *what)
{
    Text cause = {0};
    print_failure(&cause, self);
    complain("%s: %s", what, cause.chars);
    vm_exit(self, EXIT_FAILURE);
}

static void boot(Thread *self)
{
    if (options.stresses_boot)
        heap_begin_stress(self, options.stress_interval);
    if (library == &jdk_library)
        sameness_begin_boot();
    if (!classes_start(self) || !library->boot(self) || !exceptions_start(self))
        give_up(self, "the class library failed to start");
}

static Class *load_main_class(Thread *self)
{
    Loader *loader = library->program_loader(self);
    if (has_failed(self))
        return NULL;
    Class *class = (program.is_misplaced ? class_path_define : class_load)(self, loader, program.main_class);
    return class != NULL && class_verify(self, class) ? class : NULL;
}

/* Of any kind. The library knows which kinds it can call. */
static bool has_main(const Class *class)
{
    return class_find_method(class, symbol("main"), symbol(MAIN_DESCRIPTOR)) != NULL ||
           class_find_method(class, symbol("main"), known.no_arguments) != NULL;
}

/* Whatever the boot did, the program finds the generators, the bias counters and the scheduler as new. */
static void begin_experiment(Thread *self)
{
    await_idle_library(self);
    if (library == &jdk_library)
        sameness_end_boot(self);
    threads_begin_program();
    hash_restart_generators(self);
    bias_restart(self);
    if (options.on_ready != NULL)
        options.on_ready();
    schedule_restart();
    if (options.has_plan)
        trial_begin(&options.plan);
    if (options.stress_interval != 0)
        heap_begin_stress(self, options.stress_interval);
    access_watch.has_begun = true;
    watch_begin();
}

static void run_main_thread(Thread *self)
{
    boot(self);
    HANDLE(arguments, platform_string_array(self, &options.arguments));
    Class *main_class = has_failed(self) ? NULL : load_main_class(self);
    if (main_class == NULL)
        give_up(self, "cannot load the program");
    if (!has_main(main_class))
        exit_without_main(self, main_class);

    begin_experiment(self);
    if (class_initialise(self, main_class))
        library->run_main(self, main_class, arguments);
    bool succeeded = thread_finish(self);
    threads_await_last(self);
    library->shut_down(self);
    vm_exit(self, succeeded ? EXIT_SUCCESS : EXIT_FAILURE);
}

const Library *vm_choose_library(const Program *located, Text *error)
{
    if (options_rule_out_jdk())
        return core_library_since("--jdk=none rules out a JDK");
    if (options.jdk != NULL)
        return jdk_locate(options.jdk, error) ? &jdk_library : NULL;
    if (located->is_assembly && core_suffices_for(located->main_class))
        return core_library_since("name a JDK with --jdk=DIR");
    SCOPED_TEXT(no_jdk);
    return jdk_locate(NULL, &no_jdk) ? &jdk_library : core_library_since(no_jdk.chars);
}

static bool start_heap(Text *error)
{
    HeapSettings settings = options.heap;
    settings.client = interpreter_gc_client;
    if (heap_start(settings))
        return true;
    text_printf(error, "the system refused the address space for a heap of %zu MB; try a smaller -Xmx",
                settings.max_bytes >> 20);
    return false;
}

static bool start_watching(Text *error)
{
    WatchSettings settings = {
        .trace = options.trace_topics,
        .shows_library = options.watches_library,
        .stats = options.stats != STATS_NONE,
        .stats_as_json = options.stats == STATS_JSON,
        .record_path = options.record_path,
        .program = options.program,
    };
    return watch_start(settings, error) && gc_log_start(&options.log, library == &jdk_library ? jdk.version : 0, error);
}

static void explain_half_heap(void)
{
    static atomic_flag has_explained = ATOMIC_FLAG_INIT;
    if (!atomic_flag_test_and_set(&has_explained))
        complain(
            "note: the heap is full. The semispace collector can use only half of -Xmx; --gc=generational uses it all");
}

static void on_out_of_memory(Thread *self, const char *message)
{
    enum { HOTSPOTS_STATUS = 3 };
    bool is_full = strcmp(message, HEAP_EXHAUSTED) == 0;
    if (is_full && heap_collector() == &semispace_collector)
        explain_half_heap();
    if (options.exits_when_out_of_memory && (is_full || strcmp(message, ARRAY_TOO_LONG) == 0)) {
        printf("Terminating due to java.lang.OutOfMemoryError: %s\n", message);
        vm_exit(self, HOTSPOTS_STATUS);
    }
}

static void bind_watched(Method *method)
{
    natives_bind(method);
    if (options.has_plan)
        trial_bind(method);
    if (method->native == NULL || !method->owner->is_library)
        return;
    watched_bind_shared(method);
    raw_access_bind(method);
}

static void bind_method(Method *method)
{
    (accesses_are_wanted() ? bind_watched : natives_bind)(method);
    if (events_wanted(TOPIC_RETURN))
        library_locks_bind(method);
}

static void start_interpreter(void)
{
    shared_natives_register();
    library->register_natives();
    Host callbacks = library->host;
    callbacks.bind_method = bind_method;
    callbacks.recall_failure = failed_class_recall;
    callbacks.newest_class_version = library == &jdk_library ? CLASSFILE_VERSION_OF_JAVA_0 + jdk.version : 0;
    if (options.ignores_finalizers)
        callbacks.register_finalizer = NULL;
    callbacks.on_out_of_memory = on_out_of_memory;
    callbacks.on_bytecode = options.on_bytecode;
    callbacks.before_main_ends = census_is_requested() ? census_if_main_ends : NULL;
    callbacks.one_by_one =
        accesses_are_wanted() || options.trace_topics & TOPIC_BYTECODE || options.on_bytecode != NULL;
    interpreter_start(callbacks);
}

bool vm_start(Text *error)
{
    if (!program_locate(&program, error))
        return false;
    library = vm_choose_library(&program, error);
    if (library == NULL)
        return false;
    if (library == &jdk_library)
        class_path_leave_jars();
    options.runtime.on_deadlock = deadlock_look;
    options.runtime.runs_program = thread_runs_program;
    options.runtime.on_lookout = deadlock_look_if_due;
    options.runtime.thread_extra_bytes = THREAD_EXTRA_BYTES;
    options.runtime.clear_thread_extra = thread_clear_extra;
    runtime_start(options.runtime);
    if (!start_heap(error) || !start_watching(error))
        return false;
    if (options.finds_races)
        races_start(options.on_ready == NULL);
    if (options.has_plan)
        trial_prepare();
    start_interpreter();
    threads_observe_uncaught(outcome_tell_uncaught);
    return threads_start(library, run_main_thread, error);
}

void vm_finish(int status)
{
    fflush(stdout);
    trial_tell_course();
    watch_finish(status);
}

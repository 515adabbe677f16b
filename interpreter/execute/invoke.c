#include "interpreter/execute/invoke.h"

#include "interpreter/execute/fault.h"
#include "interpreter/execute/frames.h"
#include "interpreter/link/failure.h"
#include "interpreter/translate/translate.h"
#include "runtime/support/system.h"

/* A call checks only where its frame starts, so the largest frame must fit past the limit and the reserve. */
static const size_t STACK_MARGIN_BYTES = STACK_RESERVE_BYTES + 2 * sizeof(Slot) * MOST_FRAME_SLOTS;

enum {
    SMALLEST_NATIVE_STACK_BYTES = 2 << 20,
    NATIVE_STACK_MARGIN_BYTES = 512 << 10, /* For the C code that runs between two checks, and for the reserve. */
};

_Thread_local Thread *this_thread;

bool stack_create(Thread *thread, size_t bytes)
{
    Execution *execution = execution_of(thread);
    execution->stack = system_reserve(bytes + STACK_MARGIN_BYTES);
    thread->poll_limit = 0; /* The first poll sets it. */
    thread->stack_limit = (uintptr_t)execution->stack + bytes;
    execution->instruction = NULL;
    return execution->stack != NULL;
}

void stack_destroy(Thread *thread)
{
    Execution *execution = execution_of(thread);
    system_release(execution->stack, thread->stack_limit - (uintptr_t)execution->stack + STACK_MARGIN_BYTES);
    execution->stack = NULL;
}

/* A call through a native takes more of the system's stack than of Java's, so the former grows twice as fast. */
size_t native_stack_bytes(const Thread *thread)
{
    size_t java_bytes = align_up(thread->stack_limit - (uintptr_t)execution_of(thread)->stack, 64 << 10);
    return java_bytes <= SMALLEST_NATIVE_STACK_BYTES ? SMALLEST_NATIVE_STACK_BYTES : 2 * java_bytes;
}

void native_stack_note_start(Thread *self)
{
    this_thread = self;
    uintptr_t start = (uintptr_t)__builtin_frame_address(0);
    size_t spare = native_stack_bytes(self) - NATIVE_STACK_MARGIN_BYTES;
    execution_of(self)->native_stack_limit = start - system_usable_stack(spare);
}

static void run_from(Thread *self, Position start)
{
    start.pc->run(start.pc, start.frame, heap_base + header.bytes, 0, self, 0, 0);
}

static void run(Thread *self, Position start)
{
    Execution *execution = execution_of(self);
    Call call; /* With no initialiser, which would clear all of on_fault. */
    call.entry = (Entry){execution->instruction, execution->frame, execution->entry};
    call.roots = self->roots;
    execution->entry = &call.entry;
    if (sigsetjmp(call.on_fault, false) == 0)
        run_from(self, start);
    else
        run_from(self, call.after_fault);
    execution->instruction = call.entry.instruction;
    execution->frame = call.entry.frame;
    execution->entry = call.entry.older;
}

Slot invoke(Thread *self, Method *method, const Slot *arguments)
{
    const Execution *execution = execution_of(self);
    Instruction *first = method_entry(method);
    Slot *in_use = execution->instruction ? execution->frame + site_of(execution->instruction)->region->stack_end
                                          : execution->stack;
    Slot *frame = in_use + FRAME_HEAD_SLOTS;
    if ((uintptr_t)frame >= self->stack_limit)
        fail(self, LANG(StackOverflowError), NULL);
    if (has_failed(self) || !native_stack_has_room(self))
        return SLOT_VOID;
    frame[RETURN_ADDRESS].pointer = return_to_c;
    frame[CALLER_FRAME].pointer = NULL;
    for (int i = 0; i < method->argument_count; i++)
        frame[i] = arguments[i];

    run(self, (Position){first, frame});
    return has_failed(self) ? SLOT_VOID : frame[RESULT_SLOT];
}

Slot invoke_virtual(Thread *self, Method *method, const Slot *arguments)
{
    Method *selected = select_for_receiver(self, arguments[0].ref, method);
    return selected ? invoke(self, selected, arguments) : SLOT_VOID;
}

#include "runtime/schedule/ready.h"

typedef VECTOR(Thread *) Threads;

/* Each ready thread is in `ready`, to be drawn by chance, and in a queue. */
static Threads ready;
static ThreadList queues[2]; /* By is_library. */
static Threads
    timers[2]; /* By keeps_time_going. Binary heaps: no thread is due before its parent, which is at (index - 1) / 2. */
static uint64_t timers_set;

/* A signal's listener unparks a thread without having the turn, so permits come in through a list with a lock. */
static pthread_mutex_t woken_lock = PTHREAD_MUTEX_INITIALIZER;
static Threads woken;
static _Atomic bool some_are_woken;

static void place(Threads *threads, size_t index, Thread *thread)
{
    threads->items[index] = thread;
    thread->turn.index = index;
}

static bool is_due_before(const Thread *a, const Thread *b)
{
    return a->deadline != b->deadline ? a->deadline < b->deadline : a->turn.timer_number < b->turn.timer_number;
}

/* Fills the gap at `index` with `thread`, which moves up or down to where it belongs. */
static void settle(Threads *heap, size_t index, Thread *thread)
{
    for (; index > 0 && is_due_before(thread, heap->items[(index - 1) / 2]); index = (index - 1) / 2)
        place(heap, index, heap->items[(index - 1) / 2]);
    for (size_t child; (child = 2 * index + 1) < heap->count; index = child) {
        child += child + 1 < heap->count && is_due_before(heap->items[child + 1], heap->items[child]);
        if (!is_due_before(heap->items[child], thread))
            break;
        place(heap, index, heap->items[child]);
    }
    place(heap, index, thread);
}

static void cancel_timer(Thread *thread)
{
    Threads *heap = &timers[thread->turn.keeps_time_going];
    Thread *last = heap->items[--heap->count];
    if (last != thread)
        settle(heap, thread->turn.index, last);
    thread->turn.has_timer = false;
}

void ready_add(Thread *thread)
{
    assert(thread->turn.state != TURN_READY);
    if (thread->turn.has_timer)
        cancel_timer(thread);
    thread->turn.state = TURN_READY;
    thread->turn.index = ready.count;
    VECTOR_PUSH(&ready, thread);

    ThreadList *queue = &queues[thread->is_library];
    thread->turn.previous = queue->last;
    thread->turn.next = NULL;
    *(queue->last ? &queue->last->turn.next : &queue->first) = thread;
    queue->last = thread;
}

void ready_add_parked(Thread *self)
{
    if (self->has_permit || self->deadline <= virtual_now()) {
        ready_add(self);
        return;
    }
    self->turn.state = TURN_ASLEEP;
    self->turn.has_timer = self->deadline < DISTANT_DEADLINE;
    if (self->turn.has_timer) {
        self->turn.keeps_time_going = !self->is_library || (runtime.runs_program != NULL && runtime.runs_program(self));
        Threads *heap = &timers[self->turn.keeps_time_going];
        self->turn.timer_number = timers_set++;
        VECTOR_PUSH(heap, self);
        settle(heap, heap->count - 1, self);
    }
}

void ready_remove(Thread *thread)
{
    Turn *turn = &thread->turn;
    if (turn->state != TURN_READY)
        return;
    turn->state = TURN_NOT_WAITING;
    place(&ready, turn->index, ready.items[--ready.count]);

    ThreadList *queue = &queues[thread->is_library];
    *(turn->previous ? &turn->previous->turn.next : &queue->first) = turn->next;
    *(turn->next ? &turn->next->turn.previous : &queue->last) = turn->previous;
}

void ready_note_permit(Thread *thread)
{
    pthread_mutex_lock(&woken_lock);
    if (!thread->turn.is_woken)
        VECTOR_PUSH(&woken, thread);
    some_are_woken = thread->turn.is_woken = true;
    pthread_mutex_unlock(&woken_lock);
}

static void admit_woken(void)
{
    pthread_mutex_lock(&woken_lock);
    for (size_t i = 0; i < woken.count; i++) {
        Thread *thread = woken.items[i];
        thread->turn.is_woken = false;
        if (thread->turn.state == TURN_ASLEEP && thread->has_permit)
            ready_add(thread);
    }
    woken.count = 0;
    some_are_woken = false;
    pthread_mutex_unlock(&woken_lock);
}

void ready_refresh(void)
{
    if (some_are_woken)
        admit_woken();
    for (Threads *heap = timers; heap < timers + COUNT_OF(timers); heap++)
        while (heap->count > 0 && heap->items[0]->deadline <= virtual_now())
            ready_add(heap->items[0]);
}

size_t ready_count(void) { return ready.count; }
Thread *ready_at(size_t index) { return ready.items[index]; }
Thread *ready_first(bool is_library) { return queues[is_library].first; }
Thread *ready_last(void) { return queues[false].last; }

size_t timer_count(void) { return timers[true].count; }
Thread *timer_at(size_t index) { return timers[true].items[index]; }

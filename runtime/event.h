/* event.h - the one stream that tells what happened, and why.
 *
 * Every write of a mark word is an event. The trace, the statistics, the record and the debugger are all listeners,
 * so none of them has to guess what the VM did. With no listener, an event costs one test of a global.
 *
 * A listener is called on the thread that acts, so it may ask for that thread's place in the source. It gets one event
 * at a time, in the order in which the words changed. It must not allocate an object, lock one, or block.
 * Invariant: listening changes no header, address, hash or seeded schedule. */
#pragma once

#include "runtime/object/object.h"
#include "runtime/runtime.h"

/* Listeners subscribe by topic. */
typedef enum {
    TOPIC_LOCK = 1, /* A word changed for a lock. */
    TOPIC_HOLD = 2, /* Who holds and who waits, whether or not a word changed. */
    TOPIC_HASH = 4,
    TOPIC_GC = 8,
    TOPIC_MOVE = 16, /* Each object that survives a collection. */
    TOPIC_THREAD = 32,
    TOPIC_ALLOCATION = 64,
    TOPIC_BYTECODE = 128,
    TOPIC_RECLAIM = 256,       /* Where the dead lie, for a listener that knows objects by address. */
    TOPIC_CONTENTION = 512,    /* Only the rare and dear lock events, so that the common ones stay inline. */
    TOPIC_REFERENCE = 1 << 12, /* What becomes of java.lang.ref's referents. No word changes. */
    TOPIC_SWITCH = 1 << 14,    /* In a seeded run, the turn has passed from one thread to another. */
    TOPIC_ACCESS = 1 << 16,    /* Reads and writes of variables (interpreter/link/access.h). */
    TOPIC_ORDER = 1 << 17,     /* What else orders threads: fences, class initialisation and the wait for the last. */
    TOPIC_RETURN = 1 << 18,    /* Returns from the few methods that are marked to announce them. */
    TOPIC_OUTPUT = 1 << 19,    /* What the program prints. */
    TOPIC_FIELD = 1 << 20,     /* Those accesses that are to a shared variable (vm/watch/story/touches.h). */
} Topic;

/* What happened. The columns: the name, the topic, and the spelling in a record. Those from EVENT_ACQUIRE on are worked
 * out from the others by vm/watch/story/, and only its watchers hear them. */
#define EVENT_ACTIONS(X)                                                                                        \
    X(EVENT_ALLOCATE, TOPIC_ALLOCATION, "allocate")                                                             \
    X(EVENT_BIAS, TOPIC_LOCK, "bias")                                                                           \
    X(EVENT_REVOKE, TOPIC_LOCK, "revoke")                                                                       \
    X(EVENT_KEEP_BIAS, TOPIC_LOCK, "keep-bias")     /* A held bias joins the new epoch. */                      \
    X(EVENT_FORGET_BIAS, TOPIC_LOCK, "forget-bias") /* A full collection gives the word back to its class. */   \
    X(EVENT_BULK_REBIAS, TOPIC_LOCK, "bulk-rebias") /* `before` and `after` are the class's prototype. */       \
    X(EVENT_BULK_REVOKE, TOPIC_LOCK, "bulk-revoke") /* The same. */                                             \
    X(EVENT_THIN_LOCK, TOPIC_LOCK, "thin-lock")                                                                 \
    X(EVENT_THIN_UNLOCK, TOPIC_LOCK, "thin-unlock")                                                             \
    X(EVENT_INFLATE, TOPIC_LOCK, "inflate")                                                                     \
    X(EVENT_CLAIM, TOPIC_LOCK, "claim") /* A monitor's anonymous owner finds that it is the one. */             \
    X(EVENT_DEFLATE, TOPIC_LOCK, "deflate")                                                                     \
    X(EVENT_ENTER, TOPIC_HOLD, "enter")                                                                         \
    X(EVENT_EXIT, TOPIC_HOLD, "exit")                                                                           \
    X(EVENT_BLOCK, TOPIC_HOLD, "block")                                                                         \
    X(EVENT_UNBLOCK, TOPIC_CONTENTION, "unblock") /* That topic also has BLOCK, REVOKE and INFLATE. */          \
    X(EVENT_WAIT, TOPIC_HOLD, "wait")                                                                           \
    X(EVENT_WAKE, TOPIC_HOLD, "wake")                 /* The waiter has the lock again. */                      \
    X(EVENT_NOTIFY, TOPIC_HOLD, "notify")             /* One for each thread that is notified. */               \
    X(EVENT_STOP_WAITING, TOPIC_HOLD, "stop-waiting") /* Unnotified, it queues for the lock. */                 \
    X(EVENT_HASH, TOPIC_HASH, "hash") /* If the word is displaced, `before` and `after` are that one. */        \
    X(EVENT_GC_BEGIN, TOPIC_GC, "gc-begin")                                                                     \
    X(EVENT_GC_END, TOPIC_GC, "gc-end")                                                                         \
    X(EVENT_MOVE, TOPIC_MOVE, "move")                                                                           \
    X(EVENT_STAY, TOPIC_MOVE, "stay")          /* It survives a compaction where it is. */                      \
    X(EVENT_RECLAIM, TOPIC_RECLAIM, "reclaim") /* Whatever still lies in the `size` bytes at `from` is dead. */ \
    X(EVENT_CLEAR, TOPIC_REFERENCE, "clear")   /* `object` is the reference, and not its referent. */           \
    X(EVENT_KEEP_TO_FINALIZE, TOPIC_REFERENCE, "keep-to-finalize")                                              \
    X(EVENT_FINALIZE, TOPIC_REFERENCE, "finalize")                                                              \
    X(EVENT_THREAD_START, TOPIC_THREAD, "thread-start")                                                         \
    X(EVENT_THREAD_END, TOPIC_THREAD, "thread-end")                                                             \
    X(EVENT_MAIN_END, TOPIC_THREAD, "main-end") /* Other threads keep the run going. */                         \
    X(EVENT_PARK, TOPIC_THREAD, "park")                                                                         \
    X(EVENT_UNPARK, TOPIC_THREAD, "unpark")                                                                     \
    X(EVENT_SWITCH, TOPIC_SWITCH, "switch") /* `thread` has the turn. `other` had it, or is NULL: it ended. */  \
    X(EVENT_ACCESS, TOPIC_ACCESS, "access")                                                                     \
    X(EVENT_FENCE, TOPIC_ORDER, "fence") /* `value` is its Ordering. */                                         \
    X(EVENT_INITIALISE, TOPIC_ORDER, "initialise")                                                              \
    X(EVENT_INITIALISED, TOPIC_ORDER, "initialised") /* Or it has failed. */                                    \
    X(EVENT_OUTLIVE, TOPIC_ORDER, "outlive")         /* The last thread that is no daemon has ended. */         \
    X(EVENT_BYTECODE, TOPIC_BYTECODE, "bytecode")                                                               \
    X(EVENT_RETURN, TOPIC_RETURN, "return") /* `value` is the result, if that is an int. */                     \
    X(EVENT_OUTPUT, TOPIC_OUTPUT, "output")                                                                     \
    X(EVENT_ACQUIRE, TOPIC_HOLD, "acquire") /* These three are of a lock of java.util.concurrent. */            \
    X(EVENT_RELEASE, TOPIC_HOLD, "release")                                                                     \
    X(EVENT_SIGNAL, TOPIC_HOLD, "signal")                                                                       \
    X(EVENT_HELD_UP, TOPIC_THREAD, "held-up") /* In `join`, or at a monitor of the library's. */                \
    X(EVENT_GO_ON, TOPIC_THREAD, "go-on")                                                                       \
    X(EVENT_READ, TOPIC_FIELD, "read")                                                                          \
    X(EVENT_WRITE, TOPIC_FIELD, "write")

/* Why it happened. */
#define EVENT_CAUSES(X)                           \
    X(CAUSE_NONE, "none")                         \
    X(CAUSE_LOCKING, "locking")                   \
    X(CAUSE_UNLOCKING, "unlocking")               \
    X(CAUSE_CONTENTION, "contention")             \
    X(CAUSE_STALE_EPOCH, "stale-epoch")           \
    X(CAUSE_UNBIASABLE_CLASS, "unbiasable-class") \
    X(CAUSE_CLASS_LINKING, "class-linking")       \
    X(CAUSE_HASHING, "hashing")                   \
    X(CAUSE_WAITING, "wait")                      \
    X(CAUSE_NOTIFYING, "notify")                  \
    X(CAUSE_HOLDS_LOCK, "holds-lock")             \
    X(CAUSE_LOCK_STACK_FULL, "lock-stack-full")   \
    X(CAUSE_BURIED_REENTRY, "buried-reentry")     \
    X(CAUSE_MONITOR_TABLE, "monitor-table")       \
    X(CAUSE_BULK_REBIAS, "bulk-rebias")           \
    X(CAUSE_BULK_REVOKE, "bulk-revoke")           \
    X(CAUSE_COLLECTION, "collection")             \
    X(CAUSE_HEAP_FULL, "heap-full")               \
    X(CAUSE_PROMOTION_FAILED, "promotion-failed") \
    X(CAUSE_UNREACHABLE, "unreachable")           \
    X(CAUSE_UNUSED, "unused")                     \
    X(CAUSE_REQUESTED, "requested")               \
    X(CAUSE_PREEMPTED, "preempted")               \
    X(CAUSE_BLOCKED, "blocked")                   \
    X(CAUSE_YIELDED, "yielded")                   \
    X(CAUSE_ENDED, "ended")                       \
    X(CAUSE_SLEEPING, "sleep")                    \
    X(CAUSE_JOINING, "join")                      \
    X(CAUSE_INITIALISING, "initialisation")       \
    X(CAUSE_TIMED_OUT, "timed-out")               \
    X(CAUSE_INTERRUPTED, "interrupted")           \
    X(CAUSE_STRESS, "stress")

#define X(name, topic, spelled) name,
typedef enum { EVENT_ACTIONS(X) EVENT_ACTION_COUNT } Action;
#undef X
#define X(name, spelled) name,
typedef enum { EVENT_CAUSES(X) EVENT_CAUSE_COUNT } Cause;
#undef X

typedef struct {
    int descriptor; /* Of stdout or stderr. */
    const uint8_t *bytes;
    size_t length;
} Printed;

typedef struct {
    Action action;
    Cause cause;
    Thread *thread; /* Who acts. */
    Thread *other;  /* The owner of the bias or lock, the thread notified or the thread started; may be NULL. */
    Ref object;     /* 0 if the event concerns none. */
    Ref from;       /* Where a moved object was. */
    Mark before, after;
    Mark displaced; /* If a lock or a move leaves `after` displacing the unlocked word: that word. */
    union {
        uint64_t size;               /* Of a new or moved object. */
        uint64_t hash;               /* EVENT_HASH */
        uint64_t monitor;            /* Its number, in EVENT_INFLATE, EVENT_CLAIM and EVENT_DEFLATE. */
        uint64_t revocations;        /* The class's count, in a bulk operation. */
        uint64_t used;               /* The bytes of the heap, as a collection begins or ends. */
        uint64_t blocker;            /* EVENT_PARK */
        const struct Access *access; /* EVENT_ACCESS */
        const Shape *initialised;    /* The class, in EVENT_INITIALISE and EVENT_INITIALISED. */
        const Printed *output;       /* EVENT_OUTPUT */
        const struct Touch *touch;   /* EVENT_READ and EVENT_WRITE */
        uint64_t is_to_read;         /* EVENT_ACQUIRE and EVENT_RELEASE */
        uint64_t giver; /* In an EVENT_SWITCH that a watcher hears: the id of the thread that had the turn. */
        uint64_t value; /* Whichever of these it is, for a listener that only passes it on. */
    };
    uint64_t old_size; /* Of a moved object. */
} Event;

typedef void (*Listener)(void *context, const Event *event);

/* Call before any code runs, for code that was translated with no listener does not report. Only the collector's
 * topics may be added later, by a running thread that holds the events. */
void events_listen(unsigned topics, Listener listener, void *context);

/* Between these two no listener runs, so the caller may touch what listeners share. It must not block meanwhile. */
void events_hold(void);
void events_release(void);

const char *event_action_name(Action action);
const char *event_cause_name(Cause cause);
Topic event_topic(Action action);

extern unsigned event_topics; /* Those that somebody listens to. */
static inline bool events_wanted(unsigned topics) { return UNLIKELY(event_topics & topics); }

void event_deliver(const Event *event);

/* Reports the event that has these fields. It is a macro so that they are not worked out unless somebody listens. */
#define EMIT(topic, ...)                          \
    do {                                          \
        if (events_wanted(topic))                 \
            event_deliver(&(Event){__VA_ARGS__}); \
    } while (0)

bool event_swap_and_deliver(const Event *event);

ALWAYS_INLINE bool event_swap_quietly(const Event *event)
{
    return object_cas_mark(event->object, event->before, event->after);
}

/* One arrow of the lock's state diagram, given as an Event: changes the object's mark from `before` to `after` with a
 * CAS, and reports it. False means that another thread changed the word first: the caller reads it again and decides
 * afresh. It is a macro so that the event is not built in memory unless somebody listens. */
#define transition(...)                                                                                 \
    (events_wanted(TOPIC_LOCK | TOPIC_HASH | TOPIC_CONTENTION) ? event_swap_and_deliver(&(__VA_ARGS__)) \
                                                               : event_swap_quietly(&(__VA_ARGS__)))

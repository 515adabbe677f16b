#include "vm/watch/story/words.h"

#include <inttypes.h>

#include "runtime/hash/generator.h"
#include "runtime/lock/bias.h"
#include "vm/watch/show/spaces.h"
#include "vm/watch/story/ages.h"
#include "vm/watch/story/story.h"
#include "vm/watch/story/thread_words.h"

static const char *other_name(const Event *event) { return story_thread_name(event->other->id); }

static unsigned epoch_of(Mark mark) { return (unsigned)mark_get(mark, header.epoch); }

static void print_state(Text *out, const Event *event, Mark mark)
{
    MarkState state = mark_state(mark);
    text_add(out, mark_state_name(state));
    if (state == MARK_BIASED || state == MARK_THIN) {
        /* An owner whose id does not fit is written as 0. */
        uint32_t owner = mark_owner(mark) == 0 && event->other != NULL ? event->other->id : mark_owner(mark);
        if (owner == 0) /* The holder of a lightweight lock, as another thread sees it. */
            return;
        text_add_char(out, '(');
        text_add(out, story_thread_name(owner));
        text_add_char(out, ')');
    }
}

static void print_arrow(Text *out, const Event *event)
{
    print_state(out, event, event->before);
    text_add(out, " -> ");
    print_state(out, event, event->after);
}

static const char *what_revokes(const Event *event)
{
    switch (event->cause) {
    case CAUSE_HASHING: return "hashing";
    case CAUSE_WAITING: return "wait";
    case CAUSE_NOTIFYING: return "notify";
    case CAUSE_HOLDS_LOCK: return "holdsLock";
    case CAUSE_BULK_REVOKE: return "the bulk revocation";
    default: return "a second thread's lock";
    }
}

static void explain_revocation(Text *out, const Event *event)
{
    if (event->cause == CAUSE_UNBIASABLE_CLASS) {
        text_add(out, "its class has given up biasing");
    } else if (event->cause == CAUSE_CLASS_LINKING) {
        text_add(out, "HotSpot hashes a Class object as it links the class, so it is never biased");
    } else if (event->cause == CAUSE_LOCKING) {
        text_printf(out, "this thread's id, %u, does not fit in the header", event->thread->id);
    } else if (mark_state(event->before) == MARK_BIASABLE) {
        text_add(out, what_revokes(event));
        text_add(out, " makes it unbiasable");
    } else {
        text_add(out, what_revokes(event));
        text_add(out, " revokes the bias");
        if (mark_state(event->after) == MARK_THIN)
            text_add(out, "; the owner keeps the lock");
        else if (event->other == NULL && !bias_is_void(event->before, object_shape(event->object)))
            text_add(out, "; its owner has ended");
    }
}

static const char *why_inflated(const Event *event)
{
    switch (event->cause) {
    case CAUSE_HASHING: return "a displaced word can be hashed only in a monitor";
    case CAUSE_WAITING: return "wait needs a wait set";
    case CAUSE_NOTIFYING: return "notify without the lock inflates, and then throws";
    case CAUSE_LOCKING: return "with --locking=inflated every lock is a monitor";
    case CAUSE_LOCK_STACK_FULL: return "the lock stack is full";
    case CAUSE_BURIED_REENTRY: return "it is re-entered while another lock is on top of the lock stack";
    case CAUSE_UNLOCKING: return "it is left while another lock is on top of the lock stack";
    default:
        return runtime.locking == LOCKING_LIGHTWEIGHT ? "contention needs a queue; the owner is anonymous"
                                                      : "contention needs a queue";
    }
}

static void tell_bulk(Words *words, const Event *event)
{
    text_printf(&words->reason, "revocation %" PRIu64 " in this class: ", event->revocations);
    if (event->action == EVENT_BULK_REBIAS) {
        text_printf(&words->change, "bulk rebias: epoch %u -> %u", epoch_of(event->before), epoch_of(event->after));
        text_add(&words->reason, "biases that are not held are now free to take");
    } else {
        text_add(&words->change, "bulk revoke");
        text_add(&words->reason, "it gives up biasing for good");
    }
}

static void tell_lock(Words *words, const Event *event)
{
    Text *reason = &words->reason;
    if (event->action == EVENT_CLAIM) {
        text_add(&words->change, "claims the monitor");
        text_printf(reason, "monitor %" PRIu64 ": this thread was its anonymous owner", event->monitor);
        return;
    }
    print_arrow(&words->change, event);
    switch (event->action) {
    case EVENT_BIAS:
        if (event->cause == CAUSE_STALE_EPOCH)
            text_printf(reason, "the bias was from epoch %u, so it is free to take", epoch_of(event->before));
        else
            text_add(reason, "first lock");
        break;
    case EVENT_REVOKE: explain_revocation(reason, event); break;
    case EVENT_KEEP_BIAS: text_printf(reason, "it is held, so it joins epoch %u", epoch_of(event->after)); break;
    case EVENT_FORGET_BIAS: text_add(reason, "a full collection forgets a bias that is not held"); break;
    case EVENT_THIN_LOCK:
        text_add(reason, "lock, with one compare-and-swap");
        if (runtime.locking == LOCKING_LIGHTWEIGHT)
            text_printf(reason, "; entry %u on the lock stack", event->thread->lock_stack.count);
        break;
    case EVENT_THIN_UNLOCK: text_add(reason, "last unlock"); break;
    case EVENT_INFLATE: text_printf(reason, "monitor %" PRIu64 ": %s", event->monitor, why_inflated(event)); break;
    default: text_printf(reason, "monitor %" PRIu64 " is idle at a collection", event->monitor); break;
    }
}

static void tell_hold(Words *words, const Event *event)
{
    Text *change = &words->change;
    Text *reason = &words->reason;
    switch (event->action) {
    case EVENT_ENTER:
    case EVENT_EXIT:
        text_add(change, event->action == EVENT_ENTER ? "enters" : "exits");
        if (mark_state(event->after) == MARK_BIASED)
            text_add(reason, "biased, so no atomic instruction");
        break;
    case EVENT_BLOCK:
        text_add(change, "blocks");
        if (event->other != NULL)
            text_printf(reason, "%s holds the lock", other_name(event));
        else if (runtime.locking == LOCKING_LIGHTWEIGHT)
            text_add(reason, "the monitor does not say who holds the lock");
        break;
    case EVENT_WAIT:
        text_add(change, "waits");
        text_add(reason, "it lets go of the lock meanwhile");
        break;
    case EVENT_STOP_WAITING: tell_end_of_wait(words, event); break;
    case EVENT_ACQUIRE:
    case EVENT_RELEASE:
    case EVENT_SIGNAL: tell_library_lock(words, event); break;
    case EVENT_WAKE:
        text_add(change, "wakes");
        text_add(reason, "it has the lock again");
        break;
    default:
        text_printf(change, "notifies %s", other_name(event));
        text_add(reason, "which now queues for the lock");
        break;
    }
}

static void tell_hash(Words *words, const Event *event)
{
    text_add(&words->change, header.hash_home == HASH_IN_MARK ? "unhashed -> hashed" : "hash 00 -> 01");
    text_add_hex(&words->reason, event->hash);
    text_add(&words->reason, " = ");
    text_add_decimal(&words->reason, event->hash);
    text_add(&words->reason, ", ");
    text_add(&words->reason, hash_mode_description(runtime.hash_mode));
    if (event->cause == CAUSE_MONITOR_TABLE)
        text_add(&words->reason, "; the monitor table needs it");
    else if (mark_is_displaced(object_mark(event->object)))
        text_add(&words->reason, "; kept in the monitor");
    else if (header.hash_home == HASH_IN_HIDDEN_FIELD && !hash_is_recomputable())
        text_add(&words->reason, "; kept aside until it moves");
}

static void tell_move(Words *words, const Event *event)
{
    text_add(&words->reason, "moved ");
    text_add_hex(&words->reason, object_address(event->from));
    text_add(&words->reason, " -> ");
    text_add_hex(&words->reason, object_address(event->object));
    if (move_expands(event)) {
        text_add(&words->change, "hash 01 -> 11");
        move_print_growth(&words->reason, event);
    } else if (event->before.bits == event->after.bits) {
        text_add(&words->change, "same word");
    } else {
        text_printf(&words->change, "age %" PRIu64 " -> %" PRIu64, mark_get(event->before, header.age),
                    mark_get(event->after, header.age));
    }
}

static void tell_collection(Words *words, const Event *event)
{
    if (event->action == EVENT_GC_END) {
        text_add(&words->change, "collection ends");
        text_printf(&words->reason, "%" PRIu64 " bytes are live", event->used);
        return;
    }
    const char *why = event->cause == CAUSE_HEAP_FULL ? "the space is full"
                      : event->cause == CAUSE_STRESS  ? "--gcStress"
                                                      : "it was asked for";
    text_add(&words->change, "collection begins");
    text_printf(&words->reason, "%s; %" PRIu64 " bytes are in use", why, event->used);
}

static const char *why_cleared(const Event *event)
{
    if (event->cause == CAUSE_UNUSED)
        return "its referent is only softly reachable, and has gone unused";
    if (event->cause == CAUSE_HEAP_FULL)
        return "its referent is only softly reachable, and room is short";
    return object_shape(event->object)->strength == STRENGTH_WEAK ? "no strong or soft path leads to its referent"
                                                                  : "its referent is gone for good";
}

static void tell_reference(Words *words, const Event *event)
{
    if (event->action == EVENT_CLEAR) {
        text_add(&words->change, "is cleared");
        text_add(&words->reason, why_cleared(event));
    } else if (event->action == EVENT_KEEP_TO_FINALIZE) {
        text_add(&words->change, "is kept");
        text_add(&words->reason, "it is unreachable, but its finalizer has yet to run");
    } else {
        text_add(&words->change, "is finalized");
        text_add(&words->reason, "finalize() runs, this once");
    }
}

static void tell_allocation(Words *words, const Event *event)
{
    text_add(&words->change, "new -> ");
    text_add(&words->change, mark_state_name(mark_state(event->after)));
    text_add_decimal(&words->reason, event->size);
    text_add(&words->reason, " bytes at ");
    text_add_hex(&words->reason, object_address(event->object));
    if (spaces_are_generations())
        tell_birthplace(words, event);
}

static void tell_bytecode(Words *words, const Event *event)
{
    const Place *place = place_of(frame_youngest(event->thread));
    text_printf(&words->change, "%s@%d: ", place->method->name, place->bci);
    place_print_bytecode(&words->change, place);
}

void words_for_event(Words *words, const Event *event)
{
    text_clear(&words->change);
    text_clear(&words->reason);
    switch (event_topic(event->action)) {
    case TOPIC_LOCK: (event_is_bulk(event) ? tell_bulk : tell_lock)(words, event); break;
    case TOPIC_HOLD: tell_hold(words, event); break;
    case TOPIC_HASH: tell_hash(words, event); break;
    case TOPIC_GC: (spaces_are_generations() ? tell_generational_collection : tell_collection)(words, event); break;
    case TOPIC_MOVE: (spaces_are_generations() ? tell_generational_move : tell_move)(words, event); break;
    case TOPIC_REFERENCE: tell_reference(words, event); break;
    case TOPIC_THREAD: tell_thread(words, event); break;
    case TOPIC_ALLOCATION: tell_allocation(words, event); break;
    case TOPIC_BYTECODE: tell_bytecode(words, event); break;
    case TOPIC_SWITCH: tell_switch(words, event); break;
    case TOPIC_FIELD: tell_touch(words, event); break;
    case TOPIC_RETURN:
    case TOPIC_OUTPUT:
    case TOPIC_CONTENTION:
    case TOPIC_ACCESS:
    case TOPIC_ORDER:
    case TOPIC_RECLAIM: break; /* Watchers are told of each death instead. */
    }
}

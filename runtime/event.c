/* event.c - delivers events to listeners, one at a time, so that all see them in the same order. */
#include "runtime/event.h"

#include <pthread.h>

typedef struct {
    Listener listener;
    void *context;
} Subscription;

unsigned event_topics;
static VECTOR(Subscription) subscriptions[EVENT_ACTION_COUNT];
static pthread_mutex_t order = PTHREAD_MUTEX_INITIALIZER;

static const struct {
    Topic topic;
    const char *name;
} actions[] = {
#define X(name, topic, spelled) {topic, spelled},
    EVENT_ACTIONS(X)
#undef X
};

static const char *const cause_names[] = {
#define X(name, spelled) spelled,
    EVENT_CAUSES(X)
#undef X
};

const char *event_action_name(Action action) { return actions[action].name; }
const char *event_cause_name(Cause cause) { return cause_names[cause]; }
Topic event_topic(Action action) { return actions[action].topic; }

void events_hold(void) { pthread_mutex_lock(&order); }
void events_release(void) { pthread_mutex_unlock(&order); }

static unsigned topics_with(Action action)
{
    bool is_contention = action == EVENT_REVOKE || action == EVENT_INFLATE || action == EVENT_BLOCK;
    return event_topic(action) | (is_contention ? TOPIC_CONTENTION : 0);
}

void events_listen(unsigned topics, Listener listener, void *context)
{
    for (Action action = 0; action < EVENT_ACTION_COUNT; action++)
        if (topics & topics_with(action))
            VECTOR_PUSH(&subscriptions[action], (Subscription){listener, context});
    event_topics |= topics;
}

ALWAYS_INLINE void tell_listeners(const Event *event)
{
    for (size_t i = 0; i < subscriptions[event->action].count; i++) {
        Subscription subscription = subscriptions[event->action].items[i];
        subscription.listener(subscription.context, event);
    }
}

/* The commonest events come only from a running thread, and a seeded run has just one. Anybody who holds the events
 * without having the turn has stopped the world first. */
static bool has_no_rival(const Event *event)
{
    return runtime.seeded && event_topic(event->action) & (TOPIC_ACCESS | TOPIC_HOLD);
}

void event_deliver(const Event *event)
{
    if (has_no_rival(event)) {
        tell_listeners(event);
        return;
    }
    pthread_mutex_lock(&order);
    tell_listeners(event);
    pthread_mutex_unlock(&order);
}

/* The swap is inside the mutex, or a later change of the word could be reported before this one. */
bool event_swap_and_deliver(const Event *event)
{
    pthread_mutex_lock(&order);
    bool swapped = object_cas_mark(event->object, event->before, event->after);
    if (swapped)
        tell_listeners(event);
    pthread_mutex_unlock(&order);
    return swapped;
}

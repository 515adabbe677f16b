#include <sys/wait.h>
#include <unistd.h>

#include "tests/support/model.h"

static Thread *self;
static Handle object;

static void set_up(RuntimeSettings settings)
{
    self = model_start_with(settings);
    object = model_new(self, model_class(""));
}

static Actor *start_waiter(int depth)
{
    Actor *waiter = actor_start(self);
    for (int i = 0; i < depth; i++)
        actor_do(waiter, deed_enter, object);
    actor_tell(waiter, deed_wait, object);
    ck_assert(actor_blocks(waiter, BLOCKER_WAIT));
    return waiter;
}

LOOP_TEST(wait_lets_go_of_every_level_and_a_notified_waiter_is_blocked_until_it_has_them_back, OWN_HEADER_COUNT)
{
    set_up(model_settings(_i));
    Actor *waiter = start_waiter(3);
    heap_collect(self);
    ASSERT_STATE(object, "inflated");
    deed_enter(self, object);
    ck_assert(deed_notify(self, object));
    ck_assert_int_eq(waiter->thread->blocker, BLOCKER_LOCK);
    heap_collect(self);
    deed_exit(self, object);
    ck_assert_int_eq(actor_await(waiter), WAIT_RETURNED);
    for (int depth = 3; depth >= 0; depth--)
        ck_assert_int_eq(actor_do(waiter, deed_exit, object), depth > 0);
}
END_TEST

static Text heard;

static void note_action(void *unused, const Event *event)
{
    text_printf(&heard, "%s ", event_action_name(event->action));
}

TEST(a_listener_to_contention_hears_only_that_and_leaves_the_quick_cases_on)
{
    set_up(model_settings(HEADER_COMPACT));
    events_listen(TOPIC_CONTENTION, note_action, NULL);
    ck_assert(lock_has_quick_cases());
    Actor *rival = actor_start(self);
    deed_enter(self, object);
    actor_tell(rival, deed_enter, object);
    ck_assert(actor_blocks(rival, BLOCKER_LOCK));
    deed_exit(self, object);
    actor_await(rival);
    actor_do(rival, deed_exit, object);
    deed_enter(self, object);
    ck_assert_str_eq(text_chars(&heard), "revoke inflate block unblock ");
}
END_TEST

TEST(notify_picks_the_longest_waiter_and_notify_all_the_rest)
{
    set_up(model_settings(HEADER_COMPACT));
    Actor *waiters[3];
    for (int i = 0; i < 3; i++)
        waiters[i] = start_waiter(1);
    deed_enter(self, object);
    lock_notify(self, object, false);
    for (int i = 0; i < 3; i++)
        ck_assert_int_eq(waiters[i]->thread->blocker, i == 0 ? BLOCKER_LOCK : BLOCKER_WAIT);
    lock_notify(self, object, true);
    for (int i = 0; i < 3; i++)
        ck_assert_int_eq(waiters[i]->thread->blocker, BLOCKER_LOCK);
}
END_TEST

LOOP_TEST(an_interrupted_waiter_has_the_lock_again_and_loses_no_notification, 2)
{
    bool is_notified = _i;
    set_up(model_settings(HEADER_COMPACT));
    Actor *waiter = start_waiter(1);
    deed_enter(self, object);
    if (is_notified)
        deed_notify(self, object);
    thread_interrupt(waiter->thread);
    ck_assert(actor_blocks(waiter, BLOCKER_LOCK));
    deed_exit(self, object);
    ck_assert_int_eq(actor_await(waiter), is_notified ? WAIT_RETURNED : WAIT_INTERRUPTED);
    ck_assert(actor_do(waiter, deed_holds_lock, object));
}
END_TEST

LOOP_TEST(a_lock_can_be_held_to_any_depth, 3)
{
    enum { DEPTH = 100000 };
    RuntimeSettings settings = model_settings(HEADER_CLASSIC);
    settings.locking = _i;
    set_up(settings);
    for (int i = 0; i < DEPTH; i++)
        deed_enter(self, object);
    heap_collect(self);
    int exits = 0;
    while (mark_state(object_mark(*object)) != MARK_UNLOCKED && deed_exit(self, object))
        exits++;
    ck_assert_int_eq(exits, DEPTH);
}
END_TEST

TEST(only_the_frame_that_took_a_lock_may_release_it_but_in_any_order)
{
    set_up(model_settings(HEADER_CLASSIC));
    Handle second = model_new_array(self, model_array_class('B'), 0);
    Handle third = model_new_array(self, model_array_class('B'), 0);
    lock_enter(self, object, 1);
    lock_enter(self, second, 1);
    lock_enter(self, third, 2);
    ck_assert(!lock_exit(self, *second, 2));
    lock_exit_all(self, 2);
    ASSERT_STATE(third, "unlocked");
    ck_assert(lock_exit(self, *object, 1));
    ASSERT_STATE(second, "thin");
    ck_assert(lock_exit(self, *second, 1));
    ASSERT_STATE(second, "unlocked");
}
END_TEST

LOOP_TEST(monitors_are_found_after_a_move_even_if_their_numbers_do_not_fit, OWN_HEADER_COUNT)
{
    enum { COUNT = 100 };
    RuntimeSettings settings = model_settings(_i);
    settings.locking = LOCKING_INFLATED;
    set_up(settings);
    Handle objects[COUNT];
    for (int i = 0; i < COUNT; i++) {
        objects[i] = model_new(self, object_shape(*object));
        (i % 2 ? deed_enter : deed_enter_and_exit)(self, objects[i]);
    }
    ck_assert_uint_eq(monitors_in_use(), COUNT);
    heap_collect(self);
    ck_assert_uint_eq(monitors_in_use(), COUNT / 2);
    for (int i = 1; i < COUNT; i += 2) {
        ck_assert_uint_eq(monitor_of(*objects[i], object_mark(*objects[i]))->object, *objects[i]);
        ck_assert(deed_exit(self, objects[i]));
    }
}
END_TEST

LOOP_TEST(an_idle_monitor_does_not_keep_its_object_alive, OWN_HEADER_COUNT)
{
    set_up(model_settings(_i));
    deed_wait_briefly(self, object);
    ASSERT_STATE(object, "inflated");
    *object = 0;
    heap_collect(self);
    ck_assert_uint_eq(heap_usage().used, 0);
    ck_assert_uint_eq(monitors_in_use(), 0);
}
END_TEST

/* The last thread to park sees it, with real threads or with a seed. */
LOOP_TEST(locks_taken_in_opposite_orders_are_reported_as_a_deadlock, 2)
{
    pid_t child = check_fork();
    if (child == 0) {
        RuntimeSettings settings = model_settings(HEADER_COMPACT);
        settings.seeded = _i;
        set_up(settings);
        Handle other = model_new(self, object_shape(*object));
        Actor *rival = actor_start(self);
        deed_enter(self, object);
        actor_do(rival, deed_enter, other);
        actor_tell(rival, deed_enter, object);
        deed_enter(self, other);
        _exit(0);
    }
    int status;
    ck_assert_int_eq(waitpid(child, &status, 0), child);
    ck_assert(WIFEXITED(status) && WEXITSTATUS(status) == DEADLOCK_STATUS);
}
END_TEST

#include "tests/support/model.h"

enum { REBIAS = 20, REVOKE = 40, DECAY_MS = 25000, MILLI = 1000000, TINY_IDS = 31 };

static Thread *self;
static Actor *owner;
static Shape *shape;

static void set_up(RuntimeSettings settings)
{
    self = model_start_with(settings);
    schedule_tick(self, 1); /* As in a real run, the virtual clock has left 0 by the first lock. */
    owner = actor_start(self);
    shape = model_class("");
}

/* On the virtual clock, so that sleeping takes no time. */
static RuntimeSettings seeded(int format)
{
    RuntimeSettings settings = model_settings(format);
    settings.seeded = true;
    return settings;
}

static void sleep_for(int64_t millis) { thread_pause(self, BLOCKER_SLEEP, clock_after(millis, MILLI), NULL); }

static Handle new_biased(Deed deed)
{
    Handle object = model_new(self, shape);
    actor_do(owner, deed, object);
    ASSERT_STATE(object, "biased");
    return object;
}

static void revoke(int count)
{
    for (int i = 0; i < count; i++)
        deed_enter_and_exit(self, new_biased(deed_enter_and_exit));
}

static unsigned class_epoch(void) { return (unsigned)mark_get(shape_prototype(shape), header.epoch); }
static unsigned epoch_of(Handle object) { return (unsigned)mark_get(object_mark(*object), header.epoch); }
static bool is_biasable(void) { return mark_has_bias_pattern(shape_prototype(shape)); }

LOOP_TEST(the_twentieth_revocation_starts_an_epoch_and_is_itself_a_revocation, OWN_HEADER_COUNT)
{
    set_up(model_settings(_i));
    Shape *other = model_subclass(shape, "", NULL);
    revoke(REBIAS - 1);
    ck_assert_uint_eq(class_epoch(), 0);
    Handle twentieth = new_biased(deed_enter_and_exit);
    deed_enter(self, twentieth);
    ASSERT_STATE(twentieth, "thin");
    ck_assert_uint_eq(class_epoch(), 1);
    ck_assert_uint_eq(epoch_of(model_new(self, shape)), 1);
    ck_assert_uint_eq(epoch_of(model_new(self, other)), 0);
}
END_TEST

LOOP_TEST(a_bias_from_an_old_epoch_is_free_to_take_and_is_not_counted, OWN_HEADER_COUNT)
{
    set_up(model_settings(_i));
    Handle taken = new_biased(deed_enter_and_exit);
    Handle retaken = new_biased(deed_enter_and_exit);
    Handle hashed = new_biased(deed_enter_and_exit);
    Mark old = object_mark(*taken);
    revoke(REBIAS);
    ck_assert_uint_eq(object_mark(*taken).bits, old.bits);

    deed_enter(self, taken);
    actor_do(owner, deed_enter, retaken);
    deed_hash(self, hashed);
    ck_assert(bias_is_mine(self, object_mark(*taken), shape));
    ck_assert_uint_eq(epoch_of(taken), 1);
    ASSERT_STATE(retaken, "biased");
    ck_assert_uint_eq(epoch_of(retaken), 1);
    ASSERT_STATE(hashed, "unlocked");
    ck_assert_int_eq(shape->revocations, REBIAS);
}
END_TEST

LOOP_TEST(a_held_bias_joins_the_new_epoch_and_still_excludes, OWN_HEADER_COUNT)
{
    set_up(model_settings(_i));
    Handle held = new_biased(deed_enter);
    revoke(REBIAS);
    ASSERT_STATE(held, "biased");
    ck_assert_uint_eq(epoch_of(held), 1);

    Actor *rival = actor_start(self);
    actor_tell(rival, deed_enter, held);
    ck_assert(actor_blocks(rival, BLOCKER_LOCK));
}
END_TEST

LOOP_TEST(the_fortieth_revocation_ends_biasing_for_the_class, OWN_HEADER_COUNT)
{
    set_up(model_settings(_i));
    revoke(REVOKE - 1);
    Handle held = new_biased(deed_enter);
    actor_do(owner, deed_enter, held);
    Handle left = new_biased(deed_enter_and_exit);
    Handle fresh = model_new(self, shape);
    ck_assert(is_biasable());
    revoke(1);

    ASSERT_STATE(model_new(self, shape), "unlocked");
    ASSERT_STATE(model_new(self, model_class("")), "biasable");
    ASSERT_STATE(left, "biased");
    actor_do(owner, deed_enter, left);
    ASSERT_STATE(left, "thin");
    deed_enter(self, fresh);
    ASSERT_STATE(fresh, "thin");
    ck_assert_int_eq(shape->revocations, REVOKE);
    for (int depth = 2; depth > 0; depth--) {
        ASSERT_STATE(held, "thin");
        ck_assert(actor_do(owner, deed_exit, held));
    }
    ASSERT_STATE(held, "unlocked");
}
END_TEST

LOOP_TEST(the_count_decays_only_after_a_quiet_spell, 2)
{
    bool is_long_enough = _i;
    set_up(seeded(HEADER_COMPACT));
    revoke(REVOKE - 1);
    sleep_for(is_long_enough ? DECAY_MS : DECAY_MS - 1);
    revoke(1);
    ck_assert_int_eq(is_biasable(), is_long_enough);
    ck_assert_int_eq(shape->revocations, is_long_enough ? 1 : REVOKE);
}
END_TEST

TEST(a_count_below_the_first_threshold_never_decays)
{
    set_up(seeded(HEADER_COMPACT));
    revoke(REBIAS - 1);
    sleep_for(DECAY_MS + 1);
    revoke(1);
    ck_assert_uint_eq(class_epoch(), 1);
}
END_TEST

LOOP_TEST(the_epoch_wraps_without_touching_its_neighbours, OWN_HEADER_COUNT)
{
    set_up(seeded(_i));
    Mark first = shape_prototype(shape);
    for (unsigned round = 1; round <= 4; round++) {
        revoke(REBIAS);
        ck_assert_uint_eq(class_epoch(), round % 4);
        sleep_for(DECAY_MS);
    }
    ck_assert_uint_eq(shape_prototype(shape).bits, first.bits);
}
END_TEST

TEST(only_objects_made_after_the_delay_are_biasable)
{
    RuntimeSettings settings = seeded(HEADER_CLASSIC);
    settings.bias_delay_ms = 4000;
    set_up(settings);
    sleep_for(3999);
    Handle early = model_new(self, shape);
    sleep_for(1);
    ASSERT_STATE(model_new(self, shape), "biasable");
    ASSERT_STATE(early, "unlocked");
}
END_TEST

LOOP_TEST(arrays_are_never_biasable, OWN_HEADER_COUNT)
{
    set_up(model_settings(_i));
    Handle array = model_new_array(self, model_array_class('I'), 3);
    ASSERT_STATE(array, "unlocked");
    deed_enter(self, array);
    ASSERT_STATE(array, "thin");
    ck_assert_int_eq(array_length(*array), 3);
}
END_TEST

LOOP_TEST(a_dearer_locking_mode_skips_the_cheaper_locks, 2 * OWN_HEADER_COUNT)
{
    RuntimeSettings settings = model_settings(_i / 2);
    settings.locking = _i % 2 ? LOCKING_INFLATED : LOCKING_THIN;
    set_up(settings);
    Handle object = model_new(self, shape);
    ASSERT_STATE(object, "unlocked");
    deed_enter(self, object);
    ASSERT_STATE(object, locking_name(settings.locking));
}
END_TEST

static Actor *start_actor_whose_id_does_not_fit(void)
{
    Actor *actor = owner;
    while (actor->thread->id <= TINY_IDS)
        actor = actor_start(self);
    return actor;
}

TEST(a_thread_whose_id_does_not_fit_takes_thin_locks_that_still_exclude)
{
    set_up(model_settings(HEADER_TINY));
    Actor *first = start_actor_whose_id_does_not_fit();
    Actor *second = actor_start(self);
    Handle object = model_new(self, shape);
    actor_do(first, deed_enter, object);
    actor_do(first, deed_enter, object);
    ASSERT_STATE(object, "thin");
    ck_assert_uint_eq(mark_owner(object_mark(*object)), 0);
    ck_assert(!actor_do(second, deed_holds_lock, object));
    int64_t hash = deed_hash(self, object);
    heap_collect(self);

    actor_tell(second, deed_enter, object);
    ck_assert(actor_blocks(second, BLOCKER_LOCK));
    ck_assert_ptr_eq(monitor_of(*object, object_mark(*object))->owner, first->thread);
    ck_assert(actor_do(first, deed_exit, object) && actor_do(first, deed_exit, object));
    actor_await(second);
    ck_assert_int_eq(deed_hash(self, object), hash);
}
END_TEST

TEST(a_thread_that_inherits_a_dead_threads_id_inherits_a_sound_bias)
{
    set_up(model_settings(HEADER_TINY));
    start_actor_whose_id_does_not_fit();
    Handle object = new_biased(deed_enter_and_exit);
    uint32_t id = owner->thread->id;
    actor_end(owner);
    Actor *heir = actor_start(self);
    ck_assert_uint_eq(heir->thread->id, id);

    actor_do(heir, deed_enter, object);
    ASSERT_STATE(object, "biased");
    Actor *rival = actor_start(self);
    actor_tell(rival, deed_enter, object);
    ck_assert(actor_blocks(rival, BLOCKER_LOCK));
}
END_TEST

static _Atomic bool may_stop;

static int64_t hold_and_spin(Thread *thread, Handle object)
{
    deed_enter(thread, object);
    while (!may_stop)
        safepoint_poll(thread);
    return deed_exit(thread, object);
}

LOOP_TEST(a_running_owner_is_stopped_and_keeps_its_lock, OWN_HEADER_COUNT)
{
    set_up(model_settings(_i));
    Handle object = model_new(self, shape);
    actor_tell(owner, hold_and_spin, object);
    while (mark_state(object_mark(*object)) != MARK_BIASED)
        schedule_yield(self);
    ck_assert(!deed_holds_lock(self, object));
    ASSERT_STATE(object, "thin");
    may_stop = true;
    ck_assert(actor_await(owner));
    ASSERT_STATE(object, "unlocked");
}
END_TEST

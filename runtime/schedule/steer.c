#include "runtime/schedule/steer.h"

#include "runtime/schedule/pace.h"
#include "runtime/schedule/ready.h"
#include "runtime/schedule/splitmix.h"

enum {
    SHORTEST_TURN = 20000,
    TURN_SPREAD = 1000,
    POLLS_IN_A_SPIN = 100,
    MOST_MOVES = 1000, /* Then the plain schedule takes over. It is fair, so no guide can starve a thread for ever. */
    WORK_OF_A_POINT = 5,
    WORK_OF_A_LOCK = 20,
    WORK_OF_A_PARK = 200,
    WORK_OF_A_WRITE = 500,
    WORK_OF_A_SWITCH = 1000,
    WORK_OF_A_THREAD = 5000,
};

bool is_steered;
static Script wanted;
static const Guide *guide;
static void (*end_at_limit)(Thread *self);
static Course course;
static unsigned polls; /* Volatile reads in this turn, since its last write. */
static bool has_written;
static uint64_t turn_length = SHORTEST_TURN; /* In bytecodes. */

const Course *steer_course(void) { return &course; }

void steer_count_write(void)
{
    if (is_steered)
        course.work += WORK_OF_A_WRITE;
}

void steer_begin(const Script *script, const Guide *chosen_guide, void (*at_limit)(Thread *self))
{
    wanted = script_copy(script);
    script_sort(&wanted);
    guide = chosen_guide;
    end_at_limit = at_limit;
    is_steered = true;
    const Move *clock = script_find(&wanted, 0, (Progress){0});
    if (clock != NULL) {
        virtual_advance(clock->value);
        VECTOR_PUSH(&course.script.moves, *clock);
    }
    virtual_start_turn((int64_t)turn_length);
}

/* Returns the length of the turn that is over. Lengths vary, or a loop might always be stopped while it holds a lock.
 */
static uint64_t account_for_turn(const Thread *self)
{
    uint64_t bytecodes = turn_length - (uint64_t)virtual_time.turn_left;
    uint64_t chance = (uint64_t)self->turn.progress.step + self->turn.progress.substep;
    course.work += bytecodes;
    turn_length = SHORTEST_TURN + splitmix_next(&chance) % TURN_SPREAD;
    virtual_start_turn((int64_t)turn_length);
    polls = 0;
    has_written = false;
    return bytecodes;
}

void steer_start_turn(const Thread *self)
{
    account_for_turn(self);
    course.switches++;
    course.work += self->turn.progress.step + self->turn.progress.substep == 0 ? WORK_OF_A_THREAD : WORK_OF_A_SWITCH;
}

bool steer_sees_spin(const Point *point)
{
    has_written |= point->writes;
    polls = point->writes ? 0 : polls + point->is_volatile;
    return polls >= POLLS_IN_A_SPIN;
}

static bool is_guided(void) { return guide != NULL && course.script.moves.count < MOST_MOVES; }

/* Counts a point, and returns the script's move for it if that is of either kind. */
static const Move *reach(Thread *self, bool is_step, MoveKind kind, MoveKind other_kind)
{
    Progress *progress = &self->turn.progress;
    *progress = is_step ? (Progress){progress->step + 1, 0} : (Progress){progress->step, progress->substep + 1};
    course.work += WORK_OF_A_POINT;
    const Move *move = guide ? NULL : script_find(&wanted, self->id, *progress);
    return move != NULL && (move->kind == kind || move->kind == other_kind) ? move : NULL;
}

static void write_down(const Thread *self, MoveKind kind, uint32_t value)
{
    VECTOR_PUSH(&course.script.moves, (Move){kind, self->id, self->turn.progress, value});
}

/* The library's daemons wait until the program has nothing to do, or a thread yields. */
static Thread *choose_plainly(Thread *self, PointKind kind)
{
    if (kind == POINT_ACCESS || kind == POINT_LOCK)
        return self;
    bool daemon_first = kind == POINT_YIELD && !self->is_library;
    Thread *first = ready_first(daemon_first);
    first = first ? first : ready_first(!daemon_first);
    return first == NULL && kind == POINT_YIELD ? self : first;
}

static Thread *follow(const Move *move, Thread *self, PointKind kind, Thread *usual)
{
    Thread *named = thread_with_id(move->value);
    if (named == NULL)
        return usual;
    if (move->kind == MOVE_LATE)
        return named == pace_sleeper_to_hurry() ? named : usual;
    return named->turn.state == TURN_READY || (named == self && kind == POINT_YIELD) ? named : usual;
}

static void end_turn(Thread *self, PointKind kind)
{
    bool is_quiet = polls >= POLLS_IN_A_SPIN || (!has_written && virtual_time.turn_left > 1);
    uint64_t bytecodes = account_for_turn(self);
    course.work += WORK_OF_A_PARK;
    if (wanted.limit != 0 && course.work > wanted.limit && kind != POINT_END)
        end_at_limit(self);
    course.has_hurried_sleep |= pace_after_turn(bytecodes, is_quiet && kind == POINT_YIELD);
}

Thread *steer_choose(Thread *self, const Point *point)
{
    const Move *move = reach(self, point->is_programs, MOVE_SWITCH, MOVE_LATE);
    if (point->kind == POINT_LOCK)
        course.work += WORK_OF_A_LOCK;
    else if (point->kind != POINT_ACCESS)
        end_turn(self, point->kind);
    ready_refresh();
    Thread *usual = choose_plainly(self, point->kind);
    if (usual == NULL)
        return NULL;
    course.had_choice |= !self->is_library && ready_first(false) != NULL && ready_first(false) != self;
    Thread *chosen = is_guided() ? guide->choose(self, point, usual)
                     : move      ? follow(move, self, point->kind, usual)
                                 : usual;
    if (chosen == usual)
        return usual;
    bool is_late = chosen->turn.state == TURN_ASLEEP;
    write_down(self, is_late ? MOVE_LATE : MOVE_SWITCH, chosen->id);
    if (is_late) {
        virtual_skip_to(chosen->deadline);
        ready_refresh();
    }
    return chosen;
}

bool steer_wakes_spuriously(Thread *self)
{
    const Move *move = reach(self, false, MOVE_SPURIOUS, MOVE_SPURIOUS);
    bool wakes = is_guided() ? guide->wakes_spuriously(self) : move != NULL;
    if (wakes)
        write_down(self, MOVE_SPURIOUS, 0);
    return wakes;
}

uint32_t steer_choose_waiter(Thread *self, uint32_t count)
{
    const Move *move = reach(self, false, MOVE_WAITER, MOVE_WAITER);
    uint32_t number = is_guided() ? guide->choose_waiter(count) : move ? move->value : 1;
    if (number <= 1 || number > count)
        return 1;
    write_down(self, MOVE_WAITER, number);
    return number;
}

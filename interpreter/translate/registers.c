#include "interpreter/translate/registers.h"

#include <ctype.h>

#include "interpreter/translate/fuse.h"

static const char *const slots_of[] = {
#define OP(op, slots, step, slow_path) slots,
#include "interpreter/translate/ops.def"
#undef OP
};

/* A result that is in a register. */
typedef struct {
    int slot;        /* NO_SLOT if the register holds nothing of use. */
    Draft *producer; /* NULL once it is clear that the result must be stored. */
} Held;

static const Held NOTHING = {NO_SLOT};

enum { REGISTERS_END = FROM_EARLIER_DOUBLE + 1 }; /* Registers are numbered as Sources. */

static bool has_result(Op op) { return slots_of[op][0] == '=' || slots_of[op][0] == '#'; }

static int slot_named(const Instruction *instruction, char letter)
{
    const uint16_t slots[] = {instruction->a, instruction->b, instruction->c, instruction->d};
    return slots[tolower(letter) - 'a'];
}

/* d has none: it always comes from its slot. */
static int digit_of(char letter)
{
    static const int digits[] = {DIGIT_OF_A, DIGIT_OF_B, DIGIT_OF_C, 0};
    return digits[tolower(letter) - 'a'];
}

static Source register_with(const Held *held, int slot)
{
    Source source = FROM_EARLIER_DOUBLE;
    while (source != FROM_SLOT && held[source].slot != slot)
        source--;
    return source;
}

static Variant best_variant(const Draft *draft, const Held *held)
{
    Variant variant = PLAIN;
    for (const char *letter = slots_of[draft->site.op]; *letter != '\0'; letter++) {
        Source source = isalpha(*letter) ? register_with(held, slot_named(&draft->instruction, *letter)) : FROM_SLOT;
        bool is_double = isupper(*letter) != 0;
        if (source != FROM_SLOT && (source != FROM_LATEST) == is_double)
            variant += (Variant)(source * digit_of(*letter));
    }
    return has_handler(draft->site.op, variant) ? variant : PLAIN;
}

typedef enum { NOT_READ, READ_FROM_REGISTER, READ_FROM_SLOT } Reading;

static Reading reading_of(const Draft *draft, int slot)
{
    Reading reading = NOT_READ;
    for (const char *letter = slots_of[draft->site.op]; *letter != '\0'; letter++) {
        if (!isalpha(*letter) || slot_named(&draft->instruction, *letter) != slot)
            continue;
        if (digit_of(*letter) == 0 || SOURCE_IN(draft->site.variant, digit_of(*letter)) == FROM_SLOT)
            return READ_FROM_SLOT;
        reading = READ_FROM_REGISTER;
    }
    return reading;
}

/* The instruction overwrites the slot, or pops it. An inlined method still has its popped arguments, and then the next
 * instruction's GC map shows the collector the slot. */
static bool is_last_use(const Draft *draft, int slot)
{
    return (has_result(draft->site.op) && draft->instruction.a == slot) ||
           (slot >= draft->top && !(draft[1].site.region && reference_map_has(draft[1].site.references, slot)));
}

/* Whether it may jump or throw to other code in this frame, which would look for a result in its slot. */
static bool may_go_elsewhere(const Draft *draft)
{
    for (const Region *region = draft->site.region; region != NULL; region = region->caller)
        if (region->catch_count > 0)
            return true;
    return draft->target != NULL || draft->site.op == OP_tableswitch || draft->site.op == OP_lookupswitch;
}

static void decide_whether_stored(const Draft *reader, Held *result)
{
    Reading reading = reading_of(reader, result->slot);
    if (reading == READ_FROM_REGISTER && is_last_use(reader, result->slot)) {
        Site *site = &result->producer->site;
        if (has_handler(site->op, site->variant | UNSTORED))
            site->variant |= UNSTORED;
        result->producer = NULL;
    } else if (reading == READ_FROM_SLOT || may_go_elsewhere(reader)) {
        result->producer = NULL;
    }
}

static void forget_all(Held *held)
{
    for (int source = FROM_LATEST; source < REGISTERS_END; source++)
        held[source] = NOTHING;
}

static void note_result(Draft *draft, Held *held)
{
    const char *slots = slots_of[draft->site.op];
    bool is_call = strchr(slots, '*') != NULL;
    if (is_call)
        forget_all(held);
    if (!has_result(draft->site.op))
        return;
    Source stale = register_with(held, draft->instruction.a);
    if (stale != FROM_SLOT)
        held[stale] = NOTHING;
    if (slots[0] == '#')
        held[FROM_EARLIER_DOUBLE] = held[FROM_LATEST_DOUBLE];
    held[slots[0] == '#' ? FROM_LATEST_DOUBLE : FROM_LATEST] = (Held){draft->instruction.a, is_call ? NULL : draft};
}

void choose_registers(Draft *drafts, size_t count)
{
    Held held[REGISTERS_END];
    forget_all(held);
    for (Draft *draft = drafts; draft < drafts + count; draft++) {
        if (draft->is_jumped_to || draft->site.op == OP_resolve)
            forget_all(held);
        draft->site.latest_slot = (uint16_t)held[FROM_LATEST].slot;
        draft->site.variant = best_variant(draft, held);
        for (int source = FROM_LATEST; source < REGISTERS_END; source++)
            if (held[source].producer != NULL)
                decide_whether_stored(draft, &held[source]);
        note_result(draft, held);
    }
}

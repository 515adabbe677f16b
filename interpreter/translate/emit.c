#include "interpreter/translate/translator.h"

enum { WORD_BITS = 64 };

void *permanent(size_t size)
{
    static Arena arena;
    return arena_new(&arena, 1, size);
}

/* Neighbours in a large frame mostly share one map. */
static ReferenceMap current_map(Translator *t)
{
    if (t->highest < WORD_BITS)
        return t->references[0] << 1 | 1;
    size_t words = ((size_t)t->highest + WORD_BITS - 1) / WORD_BITS;
    uint64_t *map = (uint64_t *)(uintptr_t)t->last_map;
    if (map == NULL || map[0] != words || memcmp(map + 1, t->references, words * sizeof *map) != 0) {
        map = permanent((words + 1) * sizeof *map);
        map[0] = words;
        memcpy(map + 1, t->references, words * sizeof *map);
    }
    return t->last_map = (uintptr_t)map;
}

/* The draft that many places from the end of the section, or NULL. Each section ends with an empty one. */
static Draft *recent(Translator *t, size_t back)
{
    size_t count = t->sections[t->section].count;
    return back < count ? &t->sections[t->section].items[count - 1 - back] : NULL;
}

static Draft *next_draft(Translator *t)
{
    if (t->sections[t->section].count == 0)
        VECTOR_PUSH(&t->sections[t->section], (Draft){.target = NULL});
    return recent(t, 0);
}

Instruction *last_instruction(Translator *t) { return &recent(t, 1)->instruction; }

Instruction *emit_jump(Translator *t, Op op, int a, int b, Label *target)
{
    Draft *draft = next_draft(t);
    draft->instruction.a = (uint16_t)a;
    draft->instruction.b = (uint16_t)b;
    draft->site = (Site){t->region, current_map(t), (uint16_t)t->bci, (uint16_t)op, PLAIN, NO_SLOT};
    draft->top = t->top;
    draft->target = target;
    if (target != NULL)
        target->is_used = true;
    t->may_retarget = false;
    VECTOR_PUSH(&t->sections[t->section], (Draft){.target = NULL});
    return last_instruction(t);
}

Instruction *emit(Translator *t, Op op, int a, int b) { return emit_jump(t, op, a, b, NULL); }

#define OPPOSITES(one, other) [one] = (other), [other] = (one)

Op opposite_branch(Op op)
{
    static const uint16_t opposites[OP_COUNT] = {
        OPPOSITES(OP_if_eq, OP_if_ne),
        OPPOSITES(OP_if_lt, OP_if_ge),
        OPPOSITES(OP_if_eq_k, OP_if_ne_k),
        OPPOSITES(OP_if_lt_k, OP_if_ge_k),
        OPPOSITES(OP_if_leq, OP_if_lne),
        OPPOSITES(OP_if_llt, OP_if_lge),
        OPPOSITES(OP_if_leq_k, OP_if_lne_k),
        OPPOSITES(OP_if_llt_k, OP_if_lge_k),
        OPPOSITES(OP_if_feq, OP_if_fne),
        OPPOSITES(OP_if_flt, OP_if_not_flt),
        OPPOSITES(OP_if_fle, OP_if_not_fle),
        OPPOSITES(OP_if_deq, OP_if_dne),
        OPPOSITES(OP_if_dlt, OP_if_not_dlt),
        OPPOSITES(OP_if_dle, OP_if_not_dle),
        OPPOSITES(OP_if_instance, OP_if_not_instance),
    };
    return opposites[op];
}

/* Code goes on to a label by a jump, so that any order of blocks will do. This takes out a jump to what comes next. */
static void fall_through_to(Translator *t, const Label *label)
{
    Draft *last = recent(t, 1);
    Draft *branch = recent(t, 2);
    if (last == NULL || last->site.op != OP_goto || recent(t, 0)->is_labelled)
        return;
    if (last->target != label) {
        if (branch == NULL || last->is_labelled || opposite_branch(branch->site.op) == 0 || branch->target != label)
            return;
        branch->site.op = opposite_branch(branch->site.op);
        branch->target = last->target;
    }
    *last = (Draft){.is_labelled = last->is_labelled};
    t->sections[t->section].count--;
}

void bind_label(Translator *t, Label *label)
{
    fall_through_to(t, label);
    next_draft(t)->is_labelled = true;
    *label = (Label){.is_bound = true, .is_used = true, t->section, t->sections[t->section].count - 1};
    t->may_retarget = false;
}

void fix_up_later(Translator *t, void *where, Label *label) { VECTOR_PUSH(&t->fixups, (Fixup){where, label}); }

#include "interpreter/translate/translator.h"

/* In the order of the opcodes, in which each even one is followed by its opposite. */
typedef enum { EQUAL, NOT_EQUAL, LESS, GREATER_OR_EQUAL, GREATER, LESS_OR_EQUAL } Relation;

/* Whether it is "not" of the one before it. */
static bool is_negation(Relation relation) { return relation % 2 == 1; }

/* "Jump if `op` holds of a and b or k". */
typedef struct {
    Op op;
    int a, b;
    Slot k;
} Test;

/* For a test whose outcome is known already. */
#define ALWAYS OP_goto
#define NEVER OP_resolve

uint32_t block_count(const Scope *scope, const Block *block)
{
    return atomic_load_explicit(&scope->method->body->blocks[block->index].count, memory_order_relaxed);
}

Label *block_label(Translator *t, Scope *scope, const Block *block)
{
    Label *label = &scope->labels[block->index];
    if (!label->is_used && t->mode == MODE_OPTIMISED && scope->caller == NULL && block_count(scope, block) == 0)
        *label = (Label){.is_bound = true, .elsewhere = scope->method->body->blocks[block->index].baseline};
    label->is_used = true;
    if (!label->is_bound && block->index < scope->lowest_pending)
        scope->lowest_pending = block->index;
    return label;
}

/* A comparison or a type test counts, if the branch that follows can do its work. */
bool starts_branch(const Translator *t, const Bytecode *bytecode)
{
    Bytecode next;
    switch (bytecode->opcode) {
    case BC_ifeq ... BC_lookupswitch:
    case BC_ifnull:
    case BC_ifnonnull: return true;
    case BC_lcmp ... BC_dcmpg:
        return decode_next(t, bytecode, &next) && next.opcode >= BC_ifeq && next.opcode <= BC_ifle;
    case BC_instanceof:
        return decode_next(t, bytecode, &next) && (next.opcode == BC_ifeq || next.opcode == BC_ifne) &&
               binding_is_lasting(binding_of(t->scope->method, bytecode, NULL));
    default: return false;
    }
}

static Relation mirrored(Relation relation)
{
    static const Relation table[] = {EQUAL, NOT_EQUAL, GREATER, LESS_OR_EQUAL, LESS, GREATER_OR_EQUAL};
    return table[relation];
}

static int64_t integer_value(const Operand *operand)
{
    return operand->kind == KIND_LONG ? operand->value.j : operand->value.i;
}

static bool holds(int64_t left, Relation relation, int64_t right)
{
    switch (relation) {
    case EQUAL: return left == right;
    case NOT_EQUAL: return left != right;
    case LESS: return left < right;
    case GREATER_OR_EQUAL: return left >= right;
    case GREATER: return left > right;
    default: return left <= right;
    }
}

static Test compare_constants(int64_t left, int64_t right, Relation relation)
{
    return (Test){holds(left, relation, right) ? ALWAYS : NEVER};
}

/* There are ops for the first four relations only: a > k is a >= k + 1, and a > b is b < a. */
static Test compare_with_constant(int slot, int64_t k, Relation relation, bool is_long)
{
    static const Op for_ints[] = {OP_if_eq_k, OP_if_ne_k, OP_if_lt_k, OP_if_ge_k};
    static const Op for_longs[] = {OP_if_leq_k, OP_if_lne_k, OP_if_llt_k, OP_if_lge_k};
    if (relation >= GREATER) {
        if (k == (is_long ? INT64_MAX : INT32_MAX))
            return (Test){relation == GREATER ? NEVER : ALWAYS};
        k++;
        relation = relation == GREATER ? GREATER_OR_EQUAL : LESS;
    }
    return (Test){(is_long ? for_longs : for_ints)[relation], slot, 0, slot_long(k)};
}

static Test compare_integers(Translator *t, Operand left, Operand right, Relation relation)
{
    static const Op for_ints[] = {OP_if_eq, OP_if_ne, OP_if_lt, OP_if_ge};
    static const Op for_longs[] = {OP_if_leq, OP_if_lne, OP_if_llt, OP_if_lge};
    bool is_long = left.kind == KIND_LONG;
    if (left.is_constant && right.is_constant)
        return compare_constants(integer_value(&left), integer_value(&right), relation);
    if (left.is_constant)
        return compare_integers(t, right, left, mirrored(relation));
    if (right.is_constant && facts_of(t, left).is_non_null) /* The only constant reference is null. */
        return compare_constants(1, 0, relation);
    if (right.is_constant)
        return compare_with_constant(left.slot, integer_value(&right), relation, is_long);
    if (relation >= GREATER)
        return compare_integers(t, right, left, mirrored(relation));
    return (Test){(is_long ? for_longs : for_ints)[relation], left.slot, right.slot};
}

/* With a NaN, cmpg says "greater" and cmpl "less"; the test that is true of a NaN is the negation of one that isn't. */
static Test compare_floats(Translator *t, Opcode opcode, Relation relation)
{
    int right = pop_slot(t);
    int left = pop_slot(t);
    bool is_double = opcode >= BC_dcmpl;
    Op if_less = is_double ? OP_if_dlt : OP_if_flt;
    Op if_not_at_most = is_double ? OP_if_not_dle : OP_if_not_fle;
    bool nan_is_greater = opcode == BC_fcmpg || opcode == BC_dcmpg;
    Test test = {is_double ? OP_if_deq : OP_if_feq, left, right};
    if (relation == LESS || relation == GREATER_OR_EQUAL)
        test = nan_is_greater ? (Test){if_less, left, right} : (Test){if_not_at_most, right, left};
    else if (relation >= GREATER)
        test = nan_is_greater ? (Test){if_not_at_most, left, right} : (Test){if_less, right, left};
    if (is_negation(relation))
        test.op = opposite_branch(test.op);
    return test;
}

static Test test_instance(Translator *t, Class *class, bool jumps_if_it_is)
{
    Facts facts = facts_of(t, *peek(t, 0));
    int slot = pop_slot(t);
    if (facts.is_non_null && (facts.is_exact || is_surely_instance(facts, class)))
        return (Test){is_surely_instance(facts, class) == jumps_if_it_is ? ALWAYS : NEVER};
    return (Test){jumps_if_it_is ? OP_if_instance : OP_if_not_instance, 0, slot, {.pointer = class}};
}

/* From ifeq on, the opcodes go through the relations for zero, for two ints, and (the first two) for references. */
static Relation relation_of(Opcode branch)
{
    if (branch >= BC_ifnull)
        return branch == BC_ifnull ? EQUAL : NOT_EQUAL;
    return (Relation)((branch - BC_ifeq) % (BC_if_icmpeq - BC_ifeq));
}

static Test make_test(Translator *t, const Bytecode *bytecode)
{
    Opcode opcode = bytecode->opcode;
    Bytecode branch = *bytecode;
    if (opcode_table[opcode].operands != OPERANDS_BRANCH)
        decode_next(t, bytecode, &branch);
    Relation relation = relation_of(branch.opcode);
    size_t operand_count = strlen(opcode_table[opcode].pops);
    settle_stack(t, (int)operand_count);

    if (opcode == BC_instanceof)
        return test_instance(t, binding_of(t->scope->method, bytecode, NULL).k.pointer, relation == NOT_EQUAL);
    if (opcode >= BC_fcmpl && opcode <= BC_dcmpg)
        return compare_floats(t, opcode, relation);
    Operand right = operand_count == 2 ? pop(t) : (Operand){KIND_INT, .is_constant = true};
    return compare_integers(t, pop(t), right, relation);
}

/* Only a block with one predecessor tells how often an edge was taken. */
static bool is_mostly_taken(const Scope *scope, const Block *from)
{
    const Block *taken = from->targets[0];
    uint64_t total = block_count(scope, from);
    if (from->next->predecessor_count == 1)
        return 2 * (uint64_t)block_count(scope, from->next) < total;
    return taken->predecessor_count == 1 && 2 * (uint64_t)block_count(scope, taken) > total;
}

static void learn_from_not_jumping(Translator *t, Test test)
{
    if (test.op == OP_if_eq_k && test.k.bits == 0 && t->values[test.a].kind == KIND_REFERENCE) {
        learn_non_null(t, test.a);
    } else if (test.op == OP_if_not_instance) {
        learn_non_null(t, test.b);
        learn_instance(t, test.b, test.k.pointer);
    }
}

static const Block *translate_conditional(Translator *t, const Bytecode *bytecode, const Block **likeliest)
{
    Scope *scope = t->scope;
    const Block *block = scope->block;
    Test test = make_test(t, bytecode);
    if (test.op == ALWAYS || test.op == NEVER)
        return test.op == ALWAYS ? block->targets[0] : block->next;

    bool inverts = t->mode == MODE_OPTIMISED && is_mostly_taken(scope, block);
    const Block *jumped_to = inverts ? block->next : block->targets[0];
    if (inverts)
        test.op = opposite_branch(test.op);
    emit_jump(t, test.op, test.a, test.b, block_label(t, scope, jumped_to))->k = test.k;
    learn_from_not_jumping(t, test);
    *likeliest = jumped_to; /* If the other way is placed already, this one can follow, and the branch turns round. */
    return inverts ? block->targets[0] : block->next;
}

static void translate_switch(Translator *t, const Bytecode *bytecode)
{
    const Block *block = t->scope->block;
    bool is_table = bytecode->opcode == BC_tableswitch;
    int32_t key_count = is_table ? 1 : bytecode->case_count;
    SwitchTable *table = permanent(sizeof *table + (size_t)block->target_count * sizeof(Instruction *));
    table->count = bytecode->case_count;
    table->keys = permanent((size_t)key_count * sizeof(int32_t));
    for (int32_t i = 0; i < key_count; i++)
        table->keys[i] = bytecode_case(bytecode, i).key;
    for (int i = 0; i < block->target_count; i++)
        fix_up_later(t, &table->targets[i], block_label(t, t->scope, block->targets[i]));

    settle_stack(t, 1);
    Instruction *dispatch = emit(t, is_table ? OP_tableswitch : OP_lookupswitch, pop_slot(t), 0);
    dispatch->k.pointer = table;
    dispatch->jump = is_table ? table->keys[0] : 0;
}

const Block *translate_branch(Translator *t, const Bytecode *bytecode, const Block **likeliest)
{
    switch (bytecode->opcode) {
    case BC_jsr:
        /* Each call site has its own copy of the subroutine, so the address is never needed. */
        push_constant(t, KIND_RETURN_ADDRESS, SLOT_VOID);
        return t->scope->block->targets[0];
    case BC_goto:
    case BC_ret: return t->scope->block->targets[0];
    case BC_tableswitch:
    case BC_lookupswitch: translate_switch(t, bytecode); return NULL;
    default: return translate_conditional(t, bytecode, likeliest);
    }
}

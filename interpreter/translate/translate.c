#include "interpreter/translate/translate.h"

#include <stdlib.h>

#include "interpreter/link/failure.h"
#include "interpreter/link/host.h"
#include "interpreter/link/select.h"
#include "interpreter/translate/scope.h"

enum {
    INLINING_SLOTS = 256,
    COPIED_BLOCK_BYTES = 16,
    /* Optimising costs about as much as running this many blocks of baseline code. */
    PATIENCE_PER_METHOD = 500,
    PATIENCE_PER_BYTE = 20,
    LONGEST_BACK_OFF = 10,
};

static pthread_mutex_t translating = PTHREAD_MUTEX_INITIALIZER;

static void translate_scope(Translator *t);

static void inline_call(Translator *t, Method *callee, Continuation *continuation)
{
    Scope *caller = t->scope;
    const Region *region = t->region;
    Section section = t->section;
    int bci = t->bci;

    Scope scope = {.method = callee, .caller = caller, .continuation = continuation};
    scope.inline_depth = caller->inline_depth + 1;
    scope_analyse(&scope);
    scope_open(t, &scope);
    t->inlined_bytes += (int)used_bytes(callee->body);
    translate_scope(t);
    flow_free(&scope.flow);

    t->scope = caller;
    t->region = region;
    t->section = section;
    t->bci = bci;
}

/* One way for a call to go: inlined, direct, or (with no target) as the bytecode has it. */
static void translate_call_arm(Translator *t, const CallPlan *plan, Method *target, Continuation *continuation)
{
    if (target != NULL && should_inline(t, target)) {
        emit_depth_check(t, target);
        inline_call(t, target, continuation);
        return;
    }
    emit_call(t, plan, target);
    arrive_at(t, continuation, plan->result != KIND_NONE);
}

/* False if control never comes back to the next bytecode. */
static bool translate_call(Translator *t, const Bytecode *bytecode)
{
    CallPlan plan = plan_call(t, bytecode);
    if (plan.target_count == 0 || (plan.is_certain && !should_inline(t, plan.targets[0].method))) {
        emit_call(t, &plan, plan.targets[0].method);
        return true;
    }

    Continuation *continuation = ARENA_NEW(&t->arena, Continuation, 1);
    plan_continuation(t, bytecode, &plan, continuation);
    Checkpoint before = checkpoint_take(t);
    Section section = t->section;
    for (int i = 0; i < plan.target_count; i++) {
        Label *otherwise = ARENA_NEW(&t->arena, Label, 1);
        if (!plan.is_certain)
            emit_guard(t, &plan, i, otherwise);
        translate_call_arm(t, &plan, plan.targets[i].method, continuation);
        checkpoint_restore(t, &before);
        t->section = SECTION_COLD;
        if (!plan.is_certain)
            bind_label(t, otherwise);
    }
    if (!plan.is_certain)
        translate_call_arm(t, &plan, NULL, continuation);
    t->section = section;
    if (!continuation->label.is_used)
        return false;

    bind_label(t, &continuation->label);
    checkpoint_restore(t, &before);
    t->top -= plan.argument_count;
    if (plan.has_receiver)
        learn_non_null(t, t->values[t->top].slot);
    if (plan.result != KIND_NONE) {
        define_slot(t, continuation->result_slot, plan.result);
        t->values[continuation->result_slot].facts = continuation->result;
        push(t, t->values[continuation->result_slot]);
    }
    return true;
}

/* Returns the block that control goes on to, or NULL if it has gone elsewhere. */
static const Block *translate_bytecodes(Translator *t, const Block *block, const Block **likeliest)
{
    scope_enter_region(t, block);
    Bytecode bytecode = {0};
    for (t->bci = block->start; t->bci < block->end; t->bci += bytecode.length) {
        bytecode_decode(t->scope->code.bytecode, t->bci, &bytecode);
        forget_popped(t);
        scope_announce_bytecode(t, &bytecode);
        if (starts_branch(t, &bytecode))
            return translate_branch(t, &bytecode, likeliest);
        switch (bytecode.opcode) {
        case BC_ireturn ... BC_return: translate_return(t, &bytecode); return NULL;
        case BC_athrow: emit(t, OP_athrow, 0, pop_slot(t)); return NULL;
        case BC_invokevirtual ... BC_invokedynamic:
            if (!translate_call(t, &bytecode))
                return NULL;
            break;
        default: translate_straight(t, &bytecode); break;
        }
    }
    t->bci -= bytecode.length;
    return block->next;
}

/* A short block that returns or decides is cheaper to copy than to jump to. That turns a loop's test round to its
 * bottom, and lets the constants of `a ? 1 : 0` reach their use. */
static bool is_worth_copying(const Translator *t, const Block *block)
{
    if (t->mode != MODE_OPTIMISED || block->predecessor_count == 1 || block->end - block->start > COPIED_BLOCK_BYTES ||
        block_count(t->scope, block) == 0)
        return false;
    Bytecode bytecode = {.bci = block->start};
    do {
        bytecode_decode(t->scope->code.bytecode, bytecode.bci + bytecode.length, &bytecode);
        if (bytecode.opcode >= BC_invokevirtual && bytecode.opcode <= BC_invokedynamic)
            return false;
    } while (bytecode.bci + bytecode.length < block->end);
    return opcode_table[bytecode.opcode].flags & OPCODE_RETURNS || (block->target_count == 1 && block->next != NULL);
}

static bool is_pending(const Scope *scope, const Block *block)
{
    return scope->labels[block->index].is_used && !scope->labels[block->index].is_bound;
}

/* A block that nothing else leads to needs no label, so what is known, and what is lazy, carries on into it. */
static bool is_only_entered_from_here(const Translator *t, const Block *block, const Block *from)
{
    return t->mode == MODE_OPTIMISED && block->predecessor_count == 1 && block_count(t->scope, block) > 0 &&
           !t->scope->labels[block->index].is_used && (from == NULL || !is_worth_copying(t, from));
}

/* Translates from where control is now into `next`, and on as far as needs no label. `from` is NULL at the method's
 * entry. Returns the block that had best come next, or NULL. */
static const Block *translate_onward(Translator *t, const Block *from, const Block *next, const Block *likeliest)
{
    for (int copies = 0; next != NULL;) {
        if (!is_only_entered_from_here(t, next, from) && (from == NULL || copies++ >= 2 || !is_worth_copying(t, next)))
            break;
        from = next;
        scope_drop_dead_locals(t, from);
        next = translate_bytecodes(t, from, &likeliest);
    }
    if (next == NULL)
        return likeliest;
    forget_popped(t);
    settle_stack(t, 0);
    emit_jump(t, OP_goto, 0, 0, block_label(t, t->scope, next));
    return is_pending(t->scope, next) ? next : likeliest;
}

static const Block *translate_block(Translator *t, const Block *block)
{
    const Block *likeliest = NULL;
    scope_start_block(t, block);
    const Block *next = translate_bytecodes(t, block, &likeliest);
    return translate_onward(t, block, next, likeliest);
}

static void translate_scope(Translator *t)
{
    Scope *scope = t->scope;
    const Block *next = translate_onward(t, NULL, scope->flow.blocks[0], NULL);
    for (;;) {
        while (next == NULL || !is_pending(scope, next)) {
            if (scope->lowest_pending >= scope->flow.block_count)
                return;
            next = scope->flow.blocks[scope->lowest_pending++];
        }
        next = translate_block(t, next);
    }
}

static void start(Translator *t, Mode mode, int slots)
{
    /* The buffers are kept from one translation to the next. */
    for (int section = 0; section < SECTION_COUNT; section++)
        t->sections[section].count = 0;
    t->fixups.count = 0;
    t->mode = mode;
    t->section = SECTION_HOT;
    t->bci = t->inlined_bytes = t->top = t->highest = 0;
    t->region = NULL;
    t->may_retarget = false;
    t->slot_limit = slots < MOST_FRAME_SLOTS ? slots : MOST_FRAME_SLOTS;
    t->values = ARENA_NEW(&t->arena, Operand, (size_t)t->slot_limit + 1);
    t->references = ARENA_NEW(&t->arena, uint64_t, (size_t)t->slot_limit / 64 + 1);
}

static Translator translator;

static Instruction *finish(Translator *t)
{
    Instruction *code = place_code(t);
    arena_free(&t->arena);
    return code;
}

/* For a method that is one op on its arguments. */
static Instruction *translate_stub(Method *method, Op op)
{
    Translator *t = &translator;
    start(t, MODE_BASELINE, method->argument_count);
    push_arguments(t, method);
    uint16_t frame_slots = method->argument_count + 1; /* With room for an appendix, or a bypass's result. */
    Region *region = permanent(sizeof *region);
    *region = (Region){method, .stack_base = frame_slots, .stack_end = frame_slots};
    t->region = region;
    emit_short_cut(t, method);
    emit(t, op, 0, 0)->k.pointer = method;
    return finish(t);
}

static int32_t patience_for(const Body *body)
{
    return PATIENCE_PER_METHOD + PATIENCE_PER_BYTE * (int32_t)body->code_length;
}

static Body *new_body(const Scope *scope)
{
    Body *body = permanent(sizeof *body);
    body->code_length = (uint32_t)scope->code.bytecode.length;
    body->patience = patience_for(body);
    body->block_count = scope->flow.block_count;
    body->blocks = permanent((size_t)body->block_count * sizeof *body->blocks);
    for (int i = 0; i < body->block_count; i++) {
        body->blocks[i].length = (uint32_t)(scope->flow.blocks[i]->end - scope->flow.blocks[i]->start);
        body->blocks[i].body = body;
    }
    return body;
}

static void record_block_entries(Translator *t, const Scope *scope)
{
    for (int i = 0; i < scope->flow.block_count; i++) {
        BlockProfile *profile = &scope->method->body->blocks[i];
        if (scope->labels[i].is_bound && scope->labels[i].elsewhere == NULL)
            fix_up_later(t, t->mode == MODE_OPTIMISED ? (void *)&profile->optimised : &profile->baseline,
                         &scope->labels[i]);
        else
            profile->optimised = NULL;
    }
}

static Instruction *translate_body(Method *method, Mode mode)
{
    Scope scope = {.method = method};
    bool is_sound = scope_analyse(&scope);
    int slots = scope.code.max_locals + scope.code.max_stack + SCRATCH_SLOTS;
    if (!is_sound || slots > MOST_FRAME_SLOTS) {
        flow_free(&scope.flow);
        return translate_stub(method, OP_reject);
    }
    if (method->body == NULL)
        method->body = new_body(&scope);
    Translator *t = &translator;
    start(t, mode, slots + (mode == MODE_OPTIMISED ? INLINING_SLOTS : 0));
    push_arguments(t, method);
    scope_open(t, &scope);
    /* Optimised code may jump to any block of the baseline, even one that the baseline's own constants rule out. */
    for (int i = 0; mode == MODE_BASELINE && i < scope.flow.block_count; i++)
        block_label(t, &scope, scope.flow.blocks[i]);
    translate_scope(t);
    record_block_entries(t, &scope);
    flow_free(&scope.flow);
    return finish(t);
}

static Instruction *translate_first(Method *method)
{
    method->argument_count = (uint8_t)(descriptor_parameter_count(method->descriptor) + !method_is_static(method));
    if (method->is_forwarder)
        return translate_stub(method, OP_forward);
    if (method->access & ACC_ABSTRACT)
        return translate_stub(method, OP_reject);
    host.bind_method(method);
    if (method->native != NULL)
        return translate_stub(method, OP_native);
    return translate_body(method, host.one_by_one ? MODE_ONE_BY_ONE : MODE_BASELINE);
}

Instruction *translate_method(Method *method)
{
    pthread_mutex_lock(&translating);
    if (method->entry == NULL)
        method->entry = translate_first(method);
    pthread_mutex_unlock(&translating);
    return method->entry;
}

Method *select_for_receiver(Thread *self, Ref receiver, Method *declared)
{
    if (receiver == 0)
        return fail_null(self);
    const Class *class = class_of(receiver);
    const ClassEntry *known_already = class_table_find(&declared->overrides, class->shape.id);
    if (known_already != NULL)
        return known_already->answer;
    Method *selected = select_virtual(self, class, declared);
    if (selected != NULL) {
        method_entry(selected);
        class_table_add(&declared->overrides, class->shape.id, selected);
    }
    return selected;
}

/* Optimising again waits for half as many misses as the first time took blocks, and twice as many each time after. */
static bool is_due(const Body *body)
{
    int back_off = body->generation < LONGEST_BACK_OFF ? body->generation : LONGEST_BACK_OFF;
    return back_off == 0 || body->misses > ((int64_t)patience_for(body) << back_off) / 4;
}

Instruction *translate_warm(Method *method, BlockProfile *block)
{
    Body *body = method->body;
    if (block->optimised != NULL)
        return block->optimised;
    atomic_store_explicit(&body->misses, body->misses + 1, memory_order_relaxed);
    if (!is_due(body))
        return NULL;
    pthread_mutex_lock(&translating);
    if (is_due(body)) {
        method->entry = translate_body(method, MODE_OPTIMISED);
        body->misses = 0;
        body->generation++;
    }
    pthread_mutex_unlock(&translating);
    return block->optimised;
}

#include "interpreter/link/select.h"
#include "interpreter/translate/translator.h"

/* Sizes are in bytes of bytecode. "Used" bytes are those of the blocks that have run. */
enum {
    TRIVIAL_USED_BYTES = 16, /* No larger than the call: always inlined. */
    MOST_USED_BYTES = 120,
    MOST_CALLEE_BYTES = 600,
    MOST_INLINED_BYTES = 1500, /* Used bytes, into one method. */
    MOST_INLINE_DEPTH = 8,
    RARE_SITE_ODDS = 20, /* A call made less often than once in so many runs of its method is rare. */
    RARE_RECEIVER_ODDS = 10,
};

uint32_t used_bytes(const Body *body)
{
    uint32_t bytes = 0;
    for (int i = 0; i < body->block_count; i++)
        bytes += atomic_load_explicit(&body->blocks[i].count, memory_order_relaxed) ? body->blocks[i].length : 0;
    return bytes;
}

static int times_open(const Scope *scope, const Method *method)
{
    return scope == NULL ? 0 : (scope->method == method) + times_open(scope->caller, method);
}

bool always_starts_with_intrinsic(const Method *method)
{
    return runtime.seeded && method->native == NULL && method->intrinsic != 0 && method->intrinsic < OP_utf16_get;
}

/* A seeded run counts bytecodes, so optimised code must skip none that other code runs. */
Op intrinsic_for(const Translator *t, const Method *method)
{
    bool counts_the_same = !runtime.seeded || method->native != NULL || always_starts_with_intrinsic(method);
    return t->mode == MODE_OPTIMISED && counts_the_same ? method->intrinsic : 0;
}

bool should_inline(const Translator *t, const Method *callee)
{
    const Scope *scope = t->scope;
    const Body *body = callee->body;
    if (t->mode != MODE_OPTIMISED || body == NULL || intrinsic_for(t, callee) != 0 || callee->bypass != NULL ||
        callee->announces_return || body->code_length > MOST_CALLEE_BYTES || scope->inline_depth >= MOST_INLINE_DEPTH ||
        times_open(scope, callee) > 1)
        return false;
    CodeInfo code = method_info_code(&callee->owner->file, callee->info);
    uint32_t size = used_bytes(body);
    uint64_t runs = block_count(scope, scope->block);
    int slots = FRAME_HEAD_SLOTS + code.max_locals + code.max_stack + SCRATCH_SLOTS;
    if (size == 0 || runs == 0 || t->top + slots > t->slot_limit)
        return false;
    if (size <= TRIVIAL_USED_BYTES)
        return t->inlined_bytes < 4 * MOST_INLINED_BYTES;
    return size <= MOST_USED_BYTES && t->section == SECTION_HOT && t->inlined_bytes < MOST_INLINED_BYTES &&
           runs * RARE_SITE_ODDS >= block_count(scope, scope->flow.blocks[0]);
}

static void add_target(CallPlan *plan, Method *method, uint32_t class_id)
{
    plan->targets[plan->target_count].method = method;
    plan->targets[plan->target_count++].class_id = class_id;
}

/* Guards for the classes that the baseline code saw, the commoner first, if they made nearly all the calls. */
static void plan_from_receivers(Translator *t, CallPlan *plan, const Method *declared)
{
    const Receivers *seen = (const Receivers *)map_get(&t->scope->method->body->receivers, (uintptr_t)t->bci + 1);
    if (seen == NULL ||
        (uint64_t)seen->counts[NOTED_RECEIVERS] * RARE_RECEIVER_ODDS > seen->counts[0] + seen->counts[1])
        return;
    bool second_is_commoner = seen->counts[1] > seen->counts[0];
    for (int i = 0; i < NOTED_RECEIVERS; i++) {
        uint32_t class_id = seen->class_ids[second_is_commoner ? 1 - i : i];
        const ClassEntry *selected = class_id ? class_table_find(&declared->overrides, class_id) : NULL;
        if (selected == NULL)
            break;
        Method *target = selected->answer;
        bool is_alone = seen->class_ids[1] == 0;
        if (is_alone || intrinsic_for(t, target) != 0 || should_inline(t, target))
            add_target(plan, target, class_id);
    }
}

/* NULL unless the receiver's class is known, and has met this method before. */
static Method *known_selection(Translator *t, const CallPlan *plan, const Method *declared)
{
    Facts receiver = facts_of(t, *peek(t, plan->argument_count - 1));
    const ClassEntry *selected = receiver.is_exact ? class_table_find(&declared->overrides, receiver.class_id) : NULL;
    return selected ? selected->answer : NULL;
}

static void plan_targets(Translator *t, CallPlan *plan)
{
    Method *method = plan->binding.k.pointer;
    if (method->entry == NULL) /* It has never been called. */
        plan->binding = (Binding){OP_resolve};
    else if (plan->binding.op == OP_call_0 || method_is_final(method))
        plan->is_certain = true;
    else if (t->mode != MODE_OPTIMISED)
        return;
    else if (known_selection(t, plan, method) != NULL) {
        method = known_selection(t, plan, method);
        plan->is_certain = true;
    } else
        plan_from_receivers(t, plan, method);
    if (plan->is_certain)
        add_target(plan, method, 0);
}

/* The verifier lets any object pass for an interface, so it cannot vouch for the `this` of an invokespecial in one. */
static bool receiver_is_unproven(const Class *caller, const Bytecode *bytecode)
{
    return bytecode->opcode == BC_invokespecial && class_is_interface(caller) && !caller->is_library &&
           constant_member(&caller->file, bytecode->index).name != known.constructor;
}

static void check_not_null(Translator *t, int slot)
{
    if (!t->values[slot].facts.is_non_null)
        emit(t, OP_null_check, 0, slot);
    learn_non_null(t, slot);
}

CallPlan plan_call(Translator *t, const Bytecode *bytecode)
{
    Symbol descriptor = constant_member(&t->scope->method->owner->file, bytecode->index).descriptor;
    CallPlan plan = {.binding = binding_of(t->scope->method, bytecode, NULL),
                     .result = descriptor_kind(descriptor_result(descriptor)),
                     .has_receiver = bytecode->opcode != BC_invokestatic && bytecode->opcode != BC_invokedynamic};
    plan.argument_count = descriptor_parameter_count(descriptor) + plan.has_receiver;
    if (binding_is_lasting(plan.binding))
        plan_targets(t, &plan);
    else
        plan.binding = (Binding){OP_resolve};

    int receiver = t->top - plan.argument_count;
    if (plan.has_receiver && t->values[receiver].is_constant)
        settle(t, receiver);
    if (receiver_is_unproven(t->scope->method->owner, bytecode))
        emit(t, OP_check_receiver, 0, t->values[receiver].slot)->k.pointer = t->scope->method->owner;
    if (plan.has_receiver && (plan.is_certain || bytecode->opcode == BC_invokespecial))
        check_not_null(t, t->values[receiver].slot);
    if (t->mode == MODE_BASELINE && plan.has_receiver && bytecode->opcode != BC_invokespecial && !plan.is_certain) {
        Receivers *notes = permanent(sizeof *notes);
        map_put(&t->scope->method->body->receivers, (uintptr_t)t->bci + 1, (uintptr_t)notes);
        emit(t, OP_note_receiver, 0, t->values[receiver].slot)->k.pointer = notes;
    }
    return plan;
}

/* Looks at what the caller does with the result, so that the inlined code can do it at once. */
void plan_continuation(Translator *t, const Bytecode *bytecode, const CallPlan *plan, Continuation *continuation)
{
    Scope *scope = t->scope;
    *continuation = (Continuation){.result_slot = t->top - plan->argument_count};
    bool is_alone_on_stack = continuation->result_slot == scope->stack_base;
    Bytecode next;
    if (plan->result == KIND_NONE || !decode_next(t, bytecode, &next))
        return;
    if (next.opcode >= BC_istore && next.opcode <= BC_astore) {
        continuation->result_slot = scope->local_slots[next.index];
        settle_readers(t, continuation->result_slot, plan->argument_count);
    } else if ((next.opcode == BC_ifeq || next.opcode == BC_ifne) && is_alone_on_stack) {
        continuation->deciding_scope = scope;
        continuation->if_zero = next.opcode == BC_ifeq ? scope->block->targets[0] : scope->block->next;
        continuation->if_not_zero = next.opcode == BC_ifeq ? scope->block->next : scope->block->targets[0];
    } else if (next.opcode >= BC_ireturn && next.opcode <= BC_areturn && scope->continuation != NULL &&
               returns_plainly(scope, plan->result)) {
        *continuation = *scope->continuation;
        continuation->label = (Label){0};
        continuation->arrivals = 0;
    }
}

void emit_guard(Translator *t, const CallPlan *plan, int target, Label *otherwise)
{
    int receiver = t->values[t->top - plan->argument_count].slot;
    const Class *class = class_with_id(plan->targets[target].class_id);
    emit_jump(t, OP_guard_class, receiver, 0, otherwise)->k.bits = class->shape.class_word;
    t->values[receiver].facts = facts_about(class);
}

/* A watched run makes every call. With the same seed, a run that spares some must overflow its stack at the same one.
 */
void emit_depth_check(Translator *t, const Method *callee)
{
    if (runtime.seeded)
        emit(t, OP_check_depth, t->top - callee->argument_count, 0);
}

void emit_call(Translator *t, const CallPlan *plan, Method *target)
{
    Op intrinsic = target ? intrinsic_for(t, target) : 0;
    if (intrinsic != 0)
        emit_depth_check(t, target);
    int count = plan->argument_count;
    LongCall *long_call =
        count > INLINE_ARGUMENTS ? permanent(sizeof(LongCall) + (size_t)count * sizeof(uint16_t)) : NULL;
    uint16_t few[INLINE_ARGUMENTS] = {0};
    uint16_t *slots = long_call ? long_call->slots : few;
    for (int i = count - 1; i >= 0; i--)
        slots[i] = (uint16_t)pop_slot(t);

    Op family = target ? OP_call_0 : plan->binding.op;
    Op op = family == OP_resolve ? OP_resolve : call_op(family, count);
    Instruction *call = emit(t, intrinsic ? intrinsic : op, t->top, slots[0]);
    call->c = slots[1];
    call->d = slots[2];
    call->k.pointer = target ? target : plan->binding.k.pointer;
    if (long_call != NULL) {
        long_call->method = call->k;
        long_call->count = (uint16_t)count;
        call->k.pointer = long_call;
    }
    if (plan->result != KIND_NONE)
        push_slot(t, plan->result);
    /* In a real call `a` is also where the callee's frame starts, so it must stay. */
    t->may_retarget = intrinsic != 0 && plan->result != KIND_NONE;
    forget_popped(t);
}

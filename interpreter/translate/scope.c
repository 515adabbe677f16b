#include "interpreter/translate/scope.h"

#include "interpreter/link/host.h"
#include "runtime/event.h"

bool scope_analyse(Scope *scope)
{
    const Method *method = scope->method;
    SCOPED_TEXT(error);
    scope->code = method_info_code(&method->owner->file, method->info);
    return flow_analyse(&scope->flow, &method->owner->file, method->info, NULL, &error) == FLOW_OK;
}

void push_arguments(Translator *t, const Method *method)
{
    if (!method_is_static(method)) {
        push_slot(t, KIND_REFERENCE);
        learn_non_null(t, t->top - 1);
    }
    FOR_EACH_PARAMETER(type, method->descriptor)
        push_slot(t, descriptor_kind(type));
}

static void find_stores(Translator *t, Scope *scope)
{
    scope->is_stored = ARENA_NEW(&t->arena, bool, scope->code.max_locals + 1U);
    if (t->mode != MODE_OPTIMISED) {
        memset(scope->is_stored, true, scope->code.max_locals);
        return;
    }
    Bytecode bytecode;
    for (int i = 0; i < scope->flow.block_count; i++) {
        for (int bci = scope->flow.blocks[i]->start; bci < scope->flow.blocks[i]->end; bci += bytecode.length) {
            bytecode_decode(scope->code.bytecode, bci, &bytecode);
            if (opcode_table[bytecode.opcode].flags & OPCODE_STORES)
                scope->is_stored[bytecode.index] = true;
        }
    }
}

/* The bytecode counts a long as two locals, but it needs only one slot. The unused numbers get the slots after the
 * arguments, since the method may store something else in them. */
static void number_locals(Translator *t, Scope *scope)
{
    int count = scope->method->argument_count;
    int base = t->top - count;
    int next_spare = t->top;
    int local = 0;
    scope->local_slots = ARENA_NEW(&t->arena, uint16_t, scope->code.max_locals);
    for (int slot = base; slot < base + count; slot++) {
        const Operand *argument = &t->values[slot];
        if (scope->is_stored[local] || (!argument->is_constant && argument->slot >= base))
            settle(t, slot);
        scope->local_slots[local++] = (uint16_t)slot;
        if (kind_slots(argument->kind) == 2)
            scope->local_slots[local++] = (uint16_t)next_spare++;
    }
    for (; local < scope->code.max_locals; local++)
        scope->local_slots[local] = (uint16_t)next_spare++;
    /* An inlined method takes as many slots as its own frame would, so the stack overflows at the same depth. */
    scope->stack_base = next_spare + (scope->caller != NULL ? FRAME_HEAD_SLOTS : 0);
    while (t->top < scope->stack_base)
        push_slot(t, KIND_NONE);
}

static void emit_method_lock(Translator *t, const Scope *scope)
{
    if (method_is_static(scope->method))
        emit_result(t, OP_get_static_4, KIND_REFERENCE, 0, 0)->k.pointer = scope->method->owner->mirror;
    else
        push(t, t->values[scope->local_slots[0]]);
    translate_monitorenter(t);
}

void emit_short_cut(Translator *t, Method *method)
{
    if (method->bypass != NULL) {
        emit(t, OP_bypass, t->top, 0)->k.pointer = method;
    } else if (always_starts_with_intrinsic(method)) {
        Instruction *intrinsic = emit(t, method->intrinsic, t->top, 0);
        intrinsic->c = 1;
        intrinsic->k.pointer = method;
        emit(t, OP_return, 0, t->top); /* slow_intrinsic skips just this one instruction. */
    }
}

void scope_open(Translator *t, Scope *scope)
{
    find_stores(t, scope);
    number_locals(t, scope);
    scope->section = t->section;
    scope->labels = ARENA_NEW(&t->arena, Label, (size_t)scope->flow.block_count);
    scope->region = permanent(sizeof(Region));
    *scope->region = (Region){.method = scope->method,
                              .caller = t->region,
                              .call_bci = (uint16_t)t->bci,
                              .stack_base = (uint16_t)scope->stack_base,
                              .stack_end = (uint16_t)(scope->stack_base + scope->code.max_stack + SCRATCH_SLOTS - 1),
                              .uses_monitors = scope->flow.uses_monitors};
    t->scope = scope;
    t->region = scope->region;
    t->bci = 0;
    emit_short_cut(t, scope->method);
    if (scope->method->access & ACC_SYNCHRONIZED)
        emit_method_lock(t, scope);
    scope->at_entry = checkpoint_take(t);
}

void scope_start_block(Translator *t, const Block *block)
{
    Scope *scope = t->scope;
    t->section = t->mode == MODE_OPTIMISED && block_count(scope, block) == 0 ? SECTION_COLD : scope->section;
    bind_label(t, &scope->labels[block->index]);
    checkpoint_restore(t, &scope->at_entry);
    /* An argument that is never stored to stays what it was, lazy or not, unless half of a long overwrites it. */
    for (int local = 0; local < scope->code.max_locals; local++)
        if (scope->is_stored[local] || block->locals[local] == KIND_NONE)
            define_slot(t, scope->local_slots[local], block->locals[local]);
    for (int i = 0; i < block->depth; i++)
        push_slot(t, block->stack[i]);

    t->region = scope->region;
    t->bci = block->start;
    if (t->mode == MODE_BASELINE)
        emit(t, OP_count, 0, 0)->k.pointer = &scope->method->body->blocks[block->index];
}

/* A label drops them too. Baseline code has one at every block, and optimised code must keep no more objects alive. */
void scope_drop_dead_locals(Translator *t, const Block *block)
{
    for (int local = 0; local < t->scope->code.max_locals; local++) {
        int slot = t->scope->local_slots[local];
        if (block->locals[local] == KIND_NONE && t->values[slot].kind == KIND_REFERENCE) {
            settle_readers(t, slot, 0);
            define_slot(t, slot, KIND_NONE);
        }
    }
}

void scope_enter_region(Translator *t, const Block *block)
{
    Scope *scope = t->scope;
    scope->block = block;
    t->region = scope->region;
    if (block->catch_count == 0)
        return;
    Region *region = permanent(sizeof *region);
    *region = *scope->region;
    region->catch_count = (uint16_t)block->catch_count;
    region->catches = permanent((size_t)block->catch_count * sizeof(Catch));
    for (int i = 0; i < block->catch_count; i++) {
        region->catches[i].class_index = block->catches[i].class_index;
        fix_up_later(t, &region->catches[i].target, block_label(t, scope, block->catches[i].target));
    }
    t->region = region;
}

/* No other thread can tell whether such a bytecode has run yet. */
static bool is_private(Opcode opcode)
{
    return opcode <= BC_sipush || (opcode >= BC_iload && opcode <= BC_aload) ||
           (opcode >= BC_istore && opcode <= BC_astore) || (opcode >= BC_pop && opcode <= BC_dcmpg) ||
           opcode == BC_arraylength;
}

/* A seeded run counts every bytecode, but in batches: a thread can lose its turn only before one that is not private,
 * or that ends a block. Every mode has the same batches, so a trace changes no schedule. */
static int bytecodes_to_count(Translator *t, const Bytecode *bytecode)
{
    int batch = t->uncounted_bytecodes + runtime.seeded;
    bool waits = is_private(bytecode->opcode) && bytecode->bci + bytecode->length < t->scope->block->end;
    t->uncounted_bytecodes = waits ? batch : 0;
    return waits ? 0 : batch;
}

static void emit_announcement(Translator *t, int bytecodes)
{
    const Scope *scope = t->scope;
    settle_stack(t, 0);
    /* Only a debugger looks at the values, and only at the program's. */
    VisibleValues *visible = NULL;
    if (host.on_bytecode != NULL && !scope->method->owner->is_library) {
        int count = scope->code.max_locals + t->top - scope->stack_base;
        visible = permanent(sizeof *visible + (size_t)count * sizeof visible->values[0]);
        visible->local_count = scope->code.max_locals;
        visible->depth = (uint16_t)(t->top - scope->stack_base);
        for (int i = 0; i < count; i++) {
            int slot = i < visible->local_count ? scope->local_slots[i] : scope->stack_base + i - visible->local_count;
            visible->values[i].kind = t->values[slot].kind;
            visible->values[i].slot = (uint16_t)slot;
        }
    }
    emit(t, OP_announce, bytecodes, 0)->k.pointer = visible;
}

void scope_announce_bytecode(Translator *t, const Bytecode *bytecode)
{
    int bytecodes = bytecodes_to_count(t, bytecode);
    if (host.on_bytecode != NULL || events_wanted(TOPIC_BYTECODE))
        emit_announcement(t, bytecodes);
    else if (bytecodes > 0)
        emit(t, OP_tick, bytecodes, 0);
}

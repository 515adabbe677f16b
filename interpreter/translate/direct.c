/* direct.c - the bytecodes that are one op on the values that their row in opcodes.def pops: arithmetic and arrays. */
#include "interpreter/translate/translator.h"

typedef struct {
    uint16_t op;
    uint16_t op_k; /* For when the right operand is a constant. 0 if there is none. */
    bool commutes; /* Then op_k also serves when the left one is. */
} Direct;

#define COMMUTES true

/* clang-format off */
static const Direct direct_ops[256] = {
    [BC_iadd] = {OP_iadd, OP_iadd_k, COMMUTES}, [BC_ladd] = {OP_ladd, OP_ladd_k, COMMUTES},
    [BC_imul] = {OP_imul, OP_imul_k, COMMUTES}, [BC_lmul] = {OP_lmul, OP_lmul_k, COMMUTES},
    [BC_iand] = {OP_iand, OP_iand_k, COMMUTES}, [BC_land] = {OP_land, OP_land_k, COMMUTES},
    [BC_ior] = {OP_ior, OP_ior_k, COMMUTES}, [BC_lor] = {OP_lor, OP_lor_k, COMMUTES},
    [BC_ixor] = {OP_ixor, OP_ixor_k, COMMUTES}, [BC_lxor] = {OP_lxor, OP_lxor_k, COMMUTES},
    [BC_idiv] = {OP_idiv, OP_idiv_k}, [BC_ldiv] = {OP_ldiv, OP_ldiv_k},
    [BC_irem] = {OP_irem, OP_irem_k}, [BC_lrem] = {OP_lrem, OP_lrem_k},
    [BC_ishl] = {OP_ishl, OP_ishl_k}, [BC_lshl] = {OP_lshl, OP_lshl_k},
    [BC_ishr] = {OP_ishr, OP_ishr_k}, [BC_lshr] = {OP_lshr, OP_lshr_k},
    [BC_iushr] = {OP_iushr, OP_iushr_k}, [BC_lushr] = {OP_lushr, OP_lushr_k},
    [BC_fadd] = {OP_fadd, OP_fadd_k, COMMUTES}, [BC_dadd] = {OP_dadd, OP_dadd_k, COMMUTES},
    [BC_fmul] = {OP_fmul, OP_fmul_k, COMMUTES}, [BC_dmul] = {OP_dmul, OP_dmul_k, COMMUTES},
    [BC_fsub] = {OP_fsub, OP_fsub_k}, [BC_dsub] = {OP_dsub, OP_dsub_k},
    [BC_fdiv] = {OP_fdiv, OP_fdiv_k}, [BC_ddiv] = {OP_ddiv, OP_ddiv_k},
    [BC_frem] = {OP_frem, OP_frem_k}, [BC_drem] = {OP_drem, OP_drem_k},
    [BC_isub] = {OP_isub}, [BC_lsub] = {OP_lsub},
    [BC_ineg] = {OP_ineg}, [BC_lneg] = {OP_lneg}, [BC_fneg] = {OP_fneg}, [BC_dneg] = {OP_dneg},
    [BC_lcmp] = {OP_lcmp}, [BC_fcmpl] = {OP_fcmpl}, [BC_fcmpg] = {OP_fcmpg},
    [BC_dcmpl] = {OP_dcmpl}, [BC_dcmpg] = {OP_dcmpg},
    [BC_i2l] = {OP_i2l}, [BC_i2f] = {OP_i2f}, [BC_i2d] = {OP_i2d}, [BC_i2b] = {OP_i2b}, [BC_i2s] = {OP_i2s},
    [BC_l2f] = {OP_l2f}, [BC_l2d] = {OP_l2d}, [BC_f2i] = {OP_f2i}, [BC_f2l] = {OP_f2l}, [BC_f2d] = {OP_f2d},
    [BC_d2i] = {OP_d2i}, [BC_d2l] = {OP_d2l}, [BC_d2f] = {OP_d2f},
    [BC_identityhashcode] = {OP_identityhashcode},
    [BC_arraylength] = {OP_arraylength},
    [BC_baload] = {OP_baload}, [BC_caload] = {OP_caload}, [BC_saload] = {OP_saload},
    [BC_iaload] = {OP_load_4}, [BC_faload] = {OP_load_4}, [BC_aaload] = {OP_load_4},
    [BC_laload] = {OP_load_8}, [BC_daload] = {OP_load_double},
    [BC_bastore] = {OP_bastore}, [BC_castore] = {OP_store_2}, [BC_sastore] = {OP_store_2},
    [BC_iastore] = {OP_store_4}, [BC_fastore] = {OP_store_4}, [BC_aastore] = {OP_aastore},
    [BC_lastore] = {OP_store_8}, [BC_dastore] = {OP_store_double},
};
/* clang-format on */

/* Looking ahead is how two bytecodes become one op. A run that counts or shows bytecodes needs each one apart. */
bool decode_next(const Translator *t, const Bytecode *bytecode, Bytecode *next)
{
    int32_t bci = bytecode->bci + bytecode->length;
    return t->mode != MODE_ONE_BY_ONE && !runtime.seeded && bci < t->scope->block->end &&
           bytecode_decode(t->scope->code.bytecode, bci, next);
}

static void translate_binary(Translator *t, Direct direct, Kind result)
{
    if (direct.op_k != 0 && peek(t, 0)->is_constant) {
        Slot k = pop(t).value;
        emit_result(t, direct.op_k, result, pop_slot(t), 0)->k = k;
    } else if (direct.commutes && peek(t, 1)->is_constant) {
        int right = pop_slot(t);
        Slot k = pop(t).value;
        emit_result(t, direct.op_k, result, right, 0)->k = k;
    } else {
        int right = pop_slot(t);
        emit_result(t, direct.op, result, pop_slot(t), right);
    }
}

/* Inlining a call with constant arguments leaves arithmetic on constants. Only a division of integers could throw. */
static bool can_fold(Translator *t, Opcode opcode)
{
    bool may_throw = opcode == BC_idiv || opcode == BC_ldiv || opcode == BC_irem || opcode == BC_lrem;
    return opcode >= BC_iadd && opcode <= BC_dcmpg && !may_throw && peek(t, 0)->is_constant &&
           (opcode_table[opcode].pops[1] == '\0' || peek(t, 1)->is_constant);
}

/* A handler goes on to the next instruction's. This one does not, so control comes back to `fold`. */
static void stop(HANDLER_PARAMETERS) {}

/* Runs the op now, with its own handler, on a frame of two slots. */
static void fold(Translator *t, Op op, const OpcodeInfo *row)
{
    Slot frame[2] = {0};
    for (size_t i = strlen(row->pops); i-- > 0;)
        frame[i] = pop(t).value;
    Instruction code[] = {{.a = 0, .b = 0, .c = 1}, {.run = stop}};
    handlers.single[op](code, frame, NULL, 0, NULL, 0, 0);
    push_constant(t, (Kind)row->pushes[0], frame[0]);
}

static void emit_direct(Translator *t, Opcode opcode)
{
    const OpcodeInfo *row = &opcode_table[opcode];
    Direct direct = direct_ops[opcode];
    if (can_fold(t, opcode)) {
        fold(t, direct.op, row);
    } else if (row->pops[1] == '\0') {
        emit_result(t, direct.op, (Kind)row->pushes[0], pop_slot(t), 0);
    } else if (row->pops[2] == '\0') {
        translate_binary(t, direct, (Kind)row->pushes[0]);
    } else {
        int value = pop_slot(t);
        int index = pop_slot(t);
        emit(t, direct.op, value, pop_slot(t))->c = (uint16_t)index;
    }
    if (opcode == BC_laload || opcode == BC_daload || opcode == BC_lastore || opcode == BC_dastore)
        last_instruction(t)->k.j = layout_array_base(&header, sizeof(int64_t)) - header.bytes;
}

/* Rewrites the bytecodes that are a special case of another, so that there are fewer ops to fuse. */
void translate_direct(Translator *t, Opcode opcode)
{
    Operand *top = peek(t, 0);
    if (opcode == BC_l2i) {
        *top = (Operand){KIND_INT, top->is_constant, .slot = top->slot, .value = slot_int(top->value.i)};
    } else if (opcode == BC_i2c) {
        emit_result(t, OP_iand_k, KIND_INT, pop_slot(t), 0)->k = slot_int(UINT16_MAX);
    } else if ((opcode == BC_isub || opcode == BC_lsub) && top->is_constant) {
        top->value.bits = -top->value.bits;
        emit_direct(t, opcode == BC_isub ? BC_iadd : BC_ladd);
    } else {
        emit_direct(t, opcode);
    }
}

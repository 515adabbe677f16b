/* code.h - the register form that the interpreter runs.
 *
 * Bytecode is for a stack machine, and spends most of its instructions moving values to and from the stack. So each
 * method is first translated for a machine whose instructions name their operands. Locals and stack positions are both
 * just *slots* of the frame, and `iload 1; iload 2; iadd; istore 3` becomes the one instruction `iadd 3, 1, 2`.
 *
 * An instruction is an *op* (ops.def), up to four slots (a, b, c, d) and a constant (k). In place of the op's number it
 * holds the address of the code that runs it, its *handler* (execute/handlers.c), so there is nothing to decode.
 *
 *   caller's slots ... | return address | caller's frame | arguments, other locals | stack, inlined frames ...
 *                      ^ the call's `a`                  ^ the callee's frame
 *
 * Beside each instruction lies its Site: the way back to the bytecode, and the GC map. Code is never freed. */
#pragma once

#include "interpreter/link/class.h"

typedef enum {
#define OP(op, slots, step, slow_path) op,
#include "interpreter/translate/ops.def"
#undef OP
    OP_COUNT
} Op;

typedef struct Instruction Instruction;

/* `heap` is the heap's base plus the size of a header: one register then serves fields, lengths and classes.
 * `latest` and the two doubles are the latest results (registers.h). */
#define HANDLER_PARAMETERS \
    Instruction *pc, Slot *frame, char *heap, uint64_t latest, Thread *self, double latest_double, double earlier_double
typedef void (*Handler)(HANDLER_PARAMETERS);

/* A frame's *head* is the two slots below it. A return leaves its result in the first. */
enum { RETURN_ADDRESS = -2, CALLER_FRAME = -1, RESULT_SLOT = RETURN_ADDRESS };
enum { FRAME_HEAD_SLOTS = 2, MOST_FRAME_SLOTS = UINT16_MAX, INLINE_ARGUMENTS = 3 };
enum { SCRATCH_SLOTS = 6 }; /* Above the stack, for shuffles. */

struct Instruction {
    _Atomic Handler run;
    uint16_t a, b;
    union {
        struct {
            uint16_t c, d;
        };
        int32_t jump; /* In bytes, from this instruction. */
    };
    Slot k;
};

/* What k points to in a call whose arguments do not fit b, c and d. In the others it points to the method. */
typedef struct {
    Slot method;
    uint16_t count;
    uint16_t slots[];
} LongCall;

typedef struct {
    int32_t count;
    int32_t *keys;          /* Ascending. A table switch has only its lowest. */
    Instruction *targets[]; /* The default last. */
} SwitchTable;

typedef struct {
    uint16_t class_index;
    Instruction *target;
} Catch;

/* A stretch of code within one method and one set of try blocks. */
typedef struct Region {
    Method *method;
    const struct Region *caller; /* Set if the method is inlined. */
    uint16_t call_bci;
    uint16_t stack_base, stack_end; /* Slots. stack_base also numbers the frame for its locks. */
    bool uses_monitors;
    uint16_t catch_count;
    Catch *catches;
} Region;

/* Which slots hold references just before the instruction. With its low bit set, the rest of the word is the bitmap;
 * otherwise it points to a count of words and then the words. */
typedef uint64_t ReferenceMap;

static inline size_t reference_map_length(ReferenceMap map) { return map & 1 ? 1 : *(const uint64_t *)(uintptr_t)map; }
static inline uint64_t reference_map_word(ReferenceMap map, size_t index)
{
    return map & 1 ? map >> 1 : ((const uint64_t *)(uintptr_t)map)[1 + index];
}

static inline bool reference_map_has(ReferenceMap map, unsigned slot)
{
    return slot / 64 < reference_map_length(map) && (reference_map_word(map, slot / 64) >> slot % 64 & 1);
}

/* A *variant* of an op says where its operands a, b and c come from, with one octal digit for each, and whether its
 * result is kept out of its slot. So 01032 is "unstored; b from earlier_double, c from latest_double". */
typedef uint16_t Variant;
typedef enum { FROM_SLOT, FROM_LATEST, FROM_LATEST_DOUBLE, FROM_EARLIER_DOUBLE } Source;
enum { PLAIN = 0, UNSTORED = 01000, DIGIT_OF_A = 0100, DIGIT_OF_B = 010, DIGIT_OF_C = 01 };
#define SOURCE_IN(variant, digit) ((variant) / (digit) % 8)

enum { NO_SLOT = MOST_FRAME_SLOTS };

typedef struct {
    const Region *region;
    ReferenceMap references;
    uint16_t bci;
    _Atomic uint16_t op; /* Whatever has been fused into its handler. */
    Variant variant;
    uint16_t latest_slot; /* The slot that `latest` stands for as the instruction starts, or NO_SLOT. */
} Site;

extern Instruction *code_start;
extern Site *code_sites;

static inline Site *site_of(const Instruction *instruction) { return &code_sites[instruction - code_start]; }
static inline Instruction *jump_target(Instruction *pc) { return (Instruction *)((char *)pc + pc->jump); }

#define OP_AND_VARIANT(op, variant) ((uint32_t)(op) << 10 | (variant))
enum { LONGEST_FUSION = 8 };
typedef struct {
    uint32_t steps[LONGEST_FUSION]; /* Each an OP_AND_VARIANT. The rest are 0. */
} Fusion;

typedef struct {
    const Handler *single; /* By Op. */
    const Handler *fused;  /* One for each of `fusions`. */
    const Fusion *fusions;
    size_t fusion_count;
} HandlerSet;

extern HandlerSet handlers;

void code_setup(HandlerSet set);
/* Only the translator calls this, under its lock. */
Instruction *code_allocate(size_t count);
size_t code_instruction_count(void);
const char *op_name(Op op);

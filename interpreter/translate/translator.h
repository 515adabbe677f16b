/* translator.h - the state of one translation, shared by the files of this folder. From the bottom up:
 *
 *   emit.c        instructions and labels
 *   place.c       their final placing, with registers.c and fuse.c
 *   facts.c       what is known about references
 *   operands.c    the operand stack, simulated so that loads and constants emit nothing
 *   direct.c      arithmetic and arrays
 *   straight.c    the other bytecodes that neither jump nor call
 *   branches.c    those that jump
 *   returns.c     those that return, from a method that may be inlined
 *   calls.c       calls, and the choice of what to inline
 *   scope.c       a method's slots and regions
 *   translate.c   methods and their blocks, and inlining itself
 *
 * Invariant: at a block's label every local and stack value is in its own slot, except for the arguments that an
 * inlined method never stores to. So every jump to the label leaves the frame alike. */
#pragma once

#include "interpreter/flow/flow.h"
#include "interpreter/translate/binding.h"
#include "interpreter/translate/body.h"

typedef enum { MODE_BASELINE, MODE_OPTIMISED, MODE_ONE_BY_ONE } Mode;

/* Code that is unlikely to run goes after the rest, so that the likely path falls through and can be fused. */
typedef enum { SECTION_HOT, SECTION_COLD, SECTION_COUNT } Section;

typedef struct {
    bool is_bound, is_used;
    Section section;
    size_t index;
    Instruction *elsewhere; /* Set if the label lies in baseline code. */
} Label;

typedef struct {
    Instruction instruction;
    Site site;
    Label *target;
    int top; /* Of the stack, once its operands are popped. */
    bool is_labelled;
    bool is_jumped_to; /* Not just fallen into. Known only at the end. */
} Draft;

/* A pointer that is filled in once the label's place is known. */
typedef struct {
    void *where;
    const Label *label;
} Fixup;

/* What is known of a reference, from the code that led here. */
typedef struct {
    uint32_t class_id : 30; /* It is null or an instance of this class. 0 if unknown. */
    uint32_t is_exact : 1;  /* Of no subclass. */
    uint32_t is_non_null : 1;
} Facts;

/* A value that the bytecode sees. If it is a constant, or names a slot other than its own, it is *lazy*: nothing has
 * been emitted for it. A lazy value names only a local or a lower slot of the stack. */
typedef struct {
    uint8_t kind;
    bool is_constant;
    uint16_t slot;
    Facts facts; /* Only in the operand of the slot that holds the value: see facts_of. */
    Slot value;
} Operand;

typedef struct {
    Operand *values;
    uint64_t *references;
    int top;
} Checkpoint;

typedef struct Scope Scope;

/* Where the caller of an inlined method goes on. */
typedef struct {
    Label label;
    int result_slot;
    int arrivals;
    Facts result; /* What holds for all of them. */
    /* If the caller only branches on the result, a constant result jumps straight to one of these blocks. */
    Scope *deciding_scope;
    const Block *if_zero, *if_not_zero;
} Continuation;

/* A method being translated: the outermost one, or one that is being inlined. */
struct Scope {
    Method *method;
    CodeInfo code;
    Flow flow;
    Scope *caller;
    Continuation *continuation;
    int inline_depth;
    Section section;       /* For its blocks that have run. */
    uint16_t *local_slots; /* Arguments come first, one slot each. */
    bool *is_stored;       /* By local. */
    int stack_base;
    Region *region; /* For code outside any try block. */
    Checkpoint at_entry;
    Label *labels;      /* By block. */
    int lowest_pending; /* No block below this one is used and not yet bound. */
    const Block *block;
};

typedef struct {
    Arena arena;
    Mode mode;
    VECTOR(Draft) sections[SECTION_COUNT];
    VECTOR(Fixup) fixups;
    Section section;
    Scope *scope;
    const Region *region;
    int bci;
    int inlined_bytes;
    int uncounted_bytecodes; /* In a seeded run: since the last `tick`. */

    Operand *values;      /* By slot. */
    uint64_t *references; /* A bit for each slot that holds one now. */
    ReferenceMap last_map;
    int slot_limit;
    int top, highest;  /* The first free slot; and no reference bit is set from `highest` on. */
    bool may_retarget; /* The last instruction computed the top value, and could put it anywhere. */
} Translator;

/* emit.c */
void *permanent(size_t size);                          /* Memory that lasts as long as the code. */
Instruction *emit(Translator *t, Op op, int a, int b); /* Good until the next emit. */
Instruction *emit_jump(Translator *t, Op op, int a, int b, Label *target);
Instruction *last_instruction(Translator *t);
void bind_label(Translator *t, Label *label);
void fix_up_later(Translator *t, void *where, Label *label);
Op opposite_branch(Op op); /* 0 if the op is no two-way branch. */

/* place.c */
Instruction *place_code(Translator *t);

/* facts.c */
Facts facts_of(const Translator *t, Operand value);
Facts facts_about(const Class *class); /* For an object of just that class. */
Facts facts_in_common(Facts one, Facts other);
void learn_non_null(Translator *t, int slot);
void learn_instance(Translator *t, int slot, const Class *class); /* Or null. */
bool is_surely_instance(Facts facts, Class *class);               /* Or null. */

/* operands.c */
void define_slot(Translator *t, int slot, Kind kind);
void push(Translator *t, Operand value);
void push_constant(Translator *t, Kind kind, Slot value);
void push_slot(Translator *t, Kind kind);   /* The value is in the top slot already. */
void push_result(Translator *t, Kind kind); /* The same, if the last instruction computed it. */
/* Emits an op whose result goes to the top of the stack. */
Instruction *emit_result(Translator *t, Op op, Kind kind, int b, int c);
static inline Operand *peek(Translator *t, int depth) { return &t->values[t->top - 1 - depth]; }
static inline Operand pop(Translator *t) { return t->values[--t->top]; }
int pop_slot(Translator *t); /* Where the value is; a constant is put in a slot first. */
void pop_into(Translator *t, int slot);
void settle(Translator *t, int slot); /* Puts a lazy value in its own slot. */
void settle_stack(Translator *t, int values_to_leave);
void settle_readers(Translator *t, int slot, int values_to_leave); /* Before `slot` is overwritten. */
void shuffle_stack(Translator *t, Opcode opcode);
void forget_popped(Translator *t); /* After each bytecode. */
Checkpoint checkpoint_take(Translator *t);
void checkpoint_restore(Translator *t, const Checkpoint *checkpoint);

/* direct.c */
bool decode_next(const Translator *t, const Bytecode *bytecode, Bytecode *next); /* False at the block's end. */
void translate_direct(Translator *t, Opcode opcode);

/* straight.c */
void translate_straight(Translator *t, const Bytecode *bytecode);
Op choose_lock_op(const Translator *t, Op quick, Op lightweight, Op watched); /* See steps/locks.h. */
void translate_monitorenter(Translator *t);

/* branches.c */
Label *block_label(Translator *t, Scope *scope, const Block *block); /* Marks the block as needed. */
uint32_t block_count(const Scope *scope, const Block *block);
bool starts_branch(const Translator *t, const Bytecode *bytecode);
/* Returns the block where control goes on if no jump is taken, or NULL. Sets the one that is likeliest next. */
const Block *translate_branch(Translator *t, const Bytecode *bytecode, const Block **likeliest);

/* returns.c */
bool returns_plainly(const Scope *scope, Kind result); /* With nothing to narrow or unlock. */
void arrive_at(Translator *t, Continuation *continuation, bool has_result);
void translate_return(Translator *t, const Bytecode *bytecode);

/* calls.c */
typedef struct {
    Binding binding;
    int argument_count;
    Kind result;
    bool has_receiver;
    /* The methods that the call is expected to run. Unless it `is_certain`, each needs a guard. */
    int target_count;
    struct {
        Method *method;
        uint32_t class_id; /* What the guard tests for. */
    } targets[NOTED_RECEIVERS];
    bool is_certain;
} CallPlan;

CallPlan plan_call(Translator *t, const Bytecode *bytecode);
bool always_starts_with_intrinsic(const Method *method);     /* In place of its bytecode, however it is called. */
Op intrinsic_for(const Translator *t, const Method *method); /* 0 if there is none to use. */
uint32_t used_bytes(const Body *body);                       /* Of the blocks that have run. */
bool should_inline(const Translator *t, const Method *callee);
void plan_continuation(Translator *t, const Bytecode *bytecode, const CallPlan *plan, Continuation *continuation);
void emit_guard(Translator *t, const CallPlan *plan, int target, Label *otherwise);
void emit_depth_check(Translator *t, const Method *callee); /* For a call that is inlined, or becomes an intrinsic. */
/* `target` is NULL for the call as the bytecode has it. */
void emit_call(Translator *t, const CallPlan *plan, Method *target);

/* Which results are kept out of their slots, given a handler for every variant that is asked for. */
#include "interpreter/translate/registers.h"
#include "tests/support/test.h"

static void any_handler(HANDLER_PARAMETERS) {}

static void supply_handlers(void)
{
    enum { VARIANTS = 2 * UNSTORED };
    static const Op ops[] = {OP_dmul, OP_dsub, OP_get_4, OP_move};
    static Fusion fusions[COUNT_OF(ops) * VARIANTS];
    static Handler fused[COUNT_OF(fusions)];
    for (size_t i = 0; i < COUNT_OF(fusions); i++) {
        fusions[i].steps[0] = OP_AND_VARIANT(ops[i / VARIANTS], i % VARIANTS);
        fused[i] = any_handler;
    }
    handlers = (HandlerSet){.fused = fused, .fusions = fusions, .fusion_count = COUNT_OF(fusions)};
}

static const Region method;
enum { STACK_BASE = 5 };

/* With the stack popped bare, and no slot in its GC map. */
#define DRAFT(name, ...)                                                                                  \
    {                                                                                                     \
        .instruction = {__VA_ARGS__}, .site = {&method, .references = 1, .op = (name)}, .top = STACK_BASE \
    }

TEST(the_products_in_a_difference_of_squares_are_never_stored)
{
    supply_handlers();
    Draft code[4] = {DRAFT(OP_dmul, .a = 5, .b = 1, .c = 1), DRAFT(OP_dmul, .a = 6, .b = 2, .c = 2),
                     DRAFT(OP_dsub, .a = 3, .b = 5, .c = 6)};
    choose_registers(code, 3);
    ck_assert_int_eq(code[0].site.variant, UNSTORED);
    ck_assert_int_eq(code[1].site.variant, UNSTORED);
    ck_assert_int_eq(code[2].site.variant, FROM_EARLIER_DOUBLE * DIGIT_OF_B + FROM_LATEST_DOUBLE * DIGIT_OF_C);
}

/* The goto may stop for a collection, which would take whatever the slot held before for a reference. */
LOOP_TEST(a_popped_reference_is_stored_only_if_the_next_gc_map_has_it, 2)
{
    supply_handlers();
    bool is_in_map = _i == 1;
    Draft code[4] = {DRAFT(OP_get_4, .a = 5, .b = 1), DRAFT(OP_move, .a = 2, .b = 5), DRAFT(OP_goto, .a = 0)};
    code[2].site.references |= (ReferenceMap)is_in_map << 5 << 1;
    choose_registers(code, 3);
    ck_assert_int_eq(code[0].site.variant, is_in_map ? PLAIN : UNSTORED);
}

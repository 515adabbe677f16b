/* place.c - turns the drafts of a translation into instructions that can run. */
#include "interpreter/translate/fuse.h"
#include "interpreter/translate/registers.h"

static size_t section_length(const Translator *t, int section)
{
    return t->sections[section].count ? t->sections[section].count - 1 : 0;
}

static void note_jump(const Translator *t, const Label *label)
{
    if (label != NULL && label->elsewhere == NULL)
        t->sections[label->section].items[label->index].is_jumped_to = true;
}

static void note_jumps(const Translator *t)
{
    for (int section = 0; section < SECTION_COUNT; section++)
        for (size_t i = 0; i < section_length(t, section); i++)
            note_jump(t, t->sections[section].items[i].target);
    for (size_t i = 0; i < t->fixups.count; i++)
        note_jump(t, t->fixups.items[i].label);
}

static Instruction *address_of(const Label *label, Instruction *const starts[SECTION_COUNT])
{
    return label->elsewhere ? label->elsewhere : starts[label->section] + label->index;
}

Instruction *place_code(Translator *t)
{
    size_t count = section_length(t, SECTION_HOT) + section_length(t, SECTION_COLD);
    Instruction *code = code_allocate(count);
    Instruction *const starts[SECTION_COUNT] = {code, code + section_length(t, SECTION_HOT)};
    note_jumps(t);
    if (t->mode == MODE_OPTIMISED)
        choose_registers(t->sections[SECTION_HOT].items, section_length(t, SECTION_HOT));
    for (int section = 0; section < SECTION_COUNT; section++) {
        for (size_t i = 0; i < section_length(t, section); i++) {
            const Draft *draft = &t->sections[section].items[i];
            Instruction *placed = memcpy(&starts[section][i], &draft->instruction, sizeof *placed);
            memcpy(site_of(placed), &draft->site, sizeof(Site));
            atomic_init(&placed->run, handlers.single[draft->site.op]);
            if (draft->target != NULL)
                placed->jump = (int32_t)((char *)address_of(draft->target, starts) - (char *)placed);
        }
    }
    if (t->mode == MODE_OPTIMISED)
        fuse(code, count);
    /* In order, so that the entries that other threads look at come last. */
    for (size_t i = 0; i < t->fixups.count; i++)
        atomic_store_explicit((Instruction * _Atomic *)t->fixups.items[i].where,
                              address_of(t->fixups.items[i].label, starts), memory_order_release);
    return code;
}

#include "interpreter/execute/frames.h"

#include <assert.h>
#include <stdlib.h>

Instruction *return_to_c;

static Frame inlining_frame(Frame frame)
{
    frame.bci = frame.region->call_bci;
    frame.region = frame.region->caller;
    frame.method = frame.region->method;
    return frame;
}

/* The innermost method at that position; no method if the frame is being taken down. */
static Frame frame_at(const Instruction *instruction, Slot *slots, const Entry *entry, const Slot *callee)
{
    if (instruction == NULL)
        return (Frame){0};
    const Site *site = site_of(instruction);
    Frame frame = {site->region->method, site->bci, slots, site->region, instruction, entry, callee};
    while (instruction != return_to_c && entry->unwinding_slots == slots && frame.region != entry->unwinding_region)
        frame = inlining_frame(frame);
    return frame;
}

/* The next frame of slots, whatever was inlined in this one. */
static Frame calling_frame(Frame frame)
{
    assert(frame.slots != NULL);
    const Instruction *return_address = frame.slots[RETURN_ADDRESS].pointer;
    if (return_address == return_to_c)
        return frame_at(frame.entry->instruction, frame.entry->frame, frame.entry->older, NULL);
    return frame_at(return_address - 1, frame.slots[CALLER_FRAME].pointer, frame.entry, frame.slots);
}

/* Passes over a frame that an exception has left already. */
static Frame skip_vacated(Frame frame)
{
    while (frame.instruction == return_to_c)
        frame = calling_frame(frame);
    return frame;
}

/* With all calls inlined the Frame stays in registers. */
__attribute__((flatten)) Frame frame_youngest(const Thread *thread)
{
    const Execution *execution = execution_of(thread);
    return skip_vacated(frame_at(execution->instruction, execution->frame, execution->entry, NULL));
}

__attribute__((flatten)) Frame frame_older(Frame frame)
{
    return frame.region->caller ? inlining_frame(frame) : skip_vacated(calling_frame(frame));
}

__attribute__((flatten)) Frame frame_youngest_of_program(const Thread *thread)
{
    Frame frame = frame_youngest(thread);
    while (frame.method != NULL && (frame.method->owner->is_library || frame.method->is_hidden))
        frame = frame_older(frame);
    return frame;
}

const VisibleValues *frame_values(Frame frame)
{
    for (const Instruction *at = frame.instruction; site_of(at)->region->method == frame.method; at--)
        if (site_of(at)->op == OP_announce)
            return at->k.pointer;
    return NULL;
}

bool frame_holds_reference(Frame frame, unsigned slot)
{
    return frame_has_slot(frame, slot) && reference_map_has(site_of(frame.instruction)->references, slot);
}

/* Each round takes the lowest bit that is set. */
static void visit_word(Frame frame, uint64_t bits, unsigned first_slot, RefVisitor visit)
{
    for (; bits != 0; bits &= bits - 1) {
        unsigned slot = first_slot + (unsigned)__builtin_ctzll(bits);
        if (frame_has_slot(frame, slot))
            visit(&frame.slots[slot].ref);
    }
}

/* Oldest first. Objects are then met in the same order, and so get the same addresses, whatever was inlined. */
void frames_visit_references(Thread *thread, RefVisitor visit)
{
    VECTOR(Frame) frames = {0};
    for (Frame frame = frame_youngest(thread); frame.method != NULL; frame = skip_vacated(calling_frame(frame)))
        VECTOR_PUSH(&frames, frame);
    while (frames.count > 0) {
        Frame frame = frames.items[--frames.count];
        for (const Region *region = site_of(frame.instruction)->region; region != NULL; region = region->caller)
            root_group_reach(region->method->owner->shape.group); /* A class stays while its code runs. */
        ReferenceMap map = site_of(frame.instruction)->references;
        for (unsigned i = 0; i < reference_map_length(map); i++)
            visit_word(frame, reference_map_word(map, i), 64 * i, visit);
    }
    free(frames.items);
}

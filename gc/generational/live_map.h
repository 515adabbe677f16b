/* live_map.h - which words of the heap are alive, and from that, where each live object will slide to.
 *
 * A copying collector writes an object's new address over the original. A sliding one has no spare original, and a
 * compact header has no room for an address. So the answer is worked out from a bitmap, with a bit for each 8-byte
 * word:
 *
 *   new address = where its block of 64 words starts to go + the live words before it in the block
 *                                                          + the objects before it in the block that grow
 *
 * Growth cannot overrun a neighbour. An object that slides at all slides by at least one word, and it grows by at most
 * one, so it never ends later than it did. An object that stays put does not grow: it keeps hash state 01. */
#pragma once

#include "gc/space.h"

/* A Ref counts words, so it is also the number of its object's first bit. */
enum { BLOCK_WORDS = 64, BLOCK_BYTES = BLOCK_WORDS * OBJECT_ALIGNMENT };

typedef struct {
    uint64_t live;
    uint64_t starts; /* The first word of each live object. */
    Ref destination; /* Of its first live word. */
    bool has_growth;
} LiveBlock;

extern struct LiveMap {
    LiveBlock *blocks;
    uint64_t *growth; /* For each block, a bit at the start of each object that grows. Seldom touched. */
} live_map;

/* False if the system refuses the address space. */
bool live_map_start(uint64_t end_address);

static inline uint64_t bit_of(Ref word) { return UINT64_C(1) << word % BLOCK_WORDS; }
static inline LiveBlock *block_of(Ref word) { return &live_map.blocks[word / BLOCK_WORDS]; }

static inline bool is_marked(Ref object) { return block_of(object)->starts & bit_of(object); }
static inline void mark_object(Ref object) { block_of(object)->starts |= bit_of(object); }

/* An object's words are marked later, when it is scanned. Until then it is work that is still to do. */
static inline uint64_t unscanned_starts(size_t block)
{
    return live_map.blocks[block].starts & ~live_map.blocks[block].live;
}

ALWAYS_INLINE void mark_words(Ref object, size_t size)
{
    Ref last = object + (Ref)(size / OBJECT_ALIGNMENT) - 1;
    uint64_t bits = ~(bit_of(object) - 1);
    for (LiveBlock *block = block_of(object); UNLIKELY(block < block_of(last)); block++, bits = UINT64_MAX)
        block->live |= bits;
    block_of(last)->live |= bits & (2 * bit_of(last) - 1);
}

/* The object is in hash state 01 and has no gap, so it will grow unless it stays put. */
static inline void mark_as_growing(Ref object)
{
    block_of(object)->has_growth = true;
    live_map.growth[object / BLOCK_WORDS] |= bit_of(object);
}

/* After marking: plans that the space's live objects go to `destination` and up. Returns where they will end. */
Ref live_map_plan(const Space *space, Ref destination);

/* Adds neighbouring bits, then pairs, then nibbles, then all eight bytes. A plain x86-64 has no instruction for it. */
static inline unsigned count_ones(uint64_t bits)
{
    bits -= bits >> 1 & UINT64_C(0x5555555555555555);
    bits = (bits & UINT64_C(0x3333333333333333)) + (bits >> 2 & UINT64_C(0x3333333333333333));
    bits = (bits + (bits >> 4)) & UINT64_C(0x0F0F0F0F0F0F0F0F);
    return (unsigned)(bits * UINT64_C(0x0101010101010101) >> 56);
}

ALWAYS_INLINE Ref new_address(Ref object)
{
    const LiveBlock *block = block_of(object);
    uint64_t before = bit_of(object) - 1;
    Ref address = block->destination + count_ones(block->live & before);
    return UNLIKELY(block->has_growth) ? address + count_ones(live_map.growth[object / BLOCK_WORDS] & before) : address;
}

static inline size_t first_block(const Space *space) { return space->address / BLOCK_BYTES; }
static inline size_t end_block(const Space *space)
{
    return align_up(space->address + space->used, BLOCK_BYTES) / BLOCK_BYTES;
}

/* The word that the lowest of these bits stands for. */
static inline Ref lowest_word(size_t block, uint64_t bits)
{
    return (Ref)(block * BLOCK_WORDS) + (Ref)__builtin_ctzll(bits);
}

/* The start of the first block of the space that holds a dead word. Nothing below it moves. */
Ref live_map_dense_end(const Space *space);

/* Leaves the space's part of the map as zeros, ready for the next collection. */
void live_map_clear(const Space *space);

/* mark.h - the mark word: the first word of every object, which a lock, a hash and the collector all want.
 *
 * Any Java object can be locked and hashed, but few ever are. A field for each would waste memory in all the others,
 * so they share one word, and its low three bits say what the rest means just now:
 *
 *   001  unlocked
 *   101  biased: reserved for the one thread that has ever locked it, its *owner*; or *biasable*, with no owner yet.
 *        The *epoch* lets a class cancel all of its instances' biases at once (lock/bias.h).
 *    00  thin: held by the thread that it names, which notes that in a *lock record* of its own (lock/thin.h)
 *    10  inflated: threads have had to wait for it, so it has a *monitor* with queues (lock/monitor.h)
 *    11  forwarded: the collector has copied the object, and this is its new address (gc/move.h)
 *
 * There are several *formats* for the rest. The default is `compact`. On a first reading, leave the two jdk25 ones
 * aside.
 *
 * The classic formats keep the hash itself in the word, where it overlaps the owner. A thin or inflated word has no
 * room for it, so locking *displaces* the unlocked word into a lock record or a monitor, and puts it back later:
 *
 *   unlocked  [ unused |  identity hash  | age | 0 | 01 ]
 *   biased    [   owner thread   | epoch | age | 1 | 01 ]
 *   thin      [   owner thread   |                 | 00 ]
 *   inflated  [   monitor        |                 | 10 ]
 *
 * The compact formats keep only two bits about the hash (hash.h), so nothing overlaps and nothing is displaced:
 *
 *   any state [ class | owner or monitor | hash control | epoch | age | biased | lock ]
 *
 * Invariant: a biasable or biased object has never been hashed. */
#pragma once

#include <assert.h>

#include "runtime/support/memory.h"

/* A copy of a mark word. The functions here only compute; object.h reads and writes the heap. */
typedef struct {
    uint64_t bits;
} Mark;

typedef struct {
    uint8_t shift, width; /* A width of 0: the format has no such field. */
} BitField;

#define BITS(lowest, highest)              \
    {                                      \
        (lowest), (highest) - (lowest) + 1 \
    }

/* Where an object keeps its identity hash. */
typedef enum {
    HASH_IN_MARK,        /* In the `hash` bits of the unlocked word. */
    HASH_IN_HIDDEN_FIELD /* Among its fields, once it has moved. The word has only the `hash_control` bits. */
} HashHome;

enum { OBJECT_ALIGNMENT = 8, REFERENCE_BYTES = 4 };
typedef enum { FIELDS_AS_JDK17, FIELDS_AS_JDK8, FIELDS_AS_JDK25 } FieldOrder;

/* How the fields are placed behind the header (layout.h). A first reading can skip this. */
typedef struct {
    FieldOrder order;
    uint8_t reference_bytes;    /* REFERENCE_BYTES in every run. Only `markvm layout` tries other values. */
    uint16_t alignment;         /* The same, for OBJECT_ALIGNMENT. */
    uint16_t contended_padding; /* The bytes around what is marked @Contended; 0 ignores the annotation. */
    bool pads_any_class;        /* Otherwise only the library's. */
} LayoutRules;

/* A header format is data: the locks, the hash, the collector and the tools all read this one description. */
typedef struct {
    const char *name;
    uint8_t bytes, mark_bytes; /* The size of the whole header, and of the mark word at its start. */
    bool locks_displace;       /* Whether a thin word replaces all of the unlocked one. */
    bool monitors_displace;    /* Whether an inflated word does. */
    LayoutRules layout;
    HashHome hash_home;
    uint8_t default_hash_mode;
    BitField lock, biased, age, epoch, hash, hash_control;
    BitField owner;    /* In a biased or thin word: a thread's id. */
    BitField monitor;  /* In an inflated word: a monitor's number. */
    BitField class_id; /* Always at the end of the header's last four bytes, which may lie past the mark. */
} HeaderFormat;

enum {
    HEADER_COMPACT,
    HEADER_CLASSIC,
    HEADER_CLASSIC32,
    HEADER_TINY,
    HEADER_JDK25,
    HEADER_JDK25_COMPACT,
    HEADER_FORMAT_COUNT,
    OWN_HEADER_COUNT = HEADER_JDK25 /* markvm's own come first. Only they have bits for a bias. */
};
extern const HeaderFormat header_formats[HEADER_FORMAT_COUNT];
const HeaderFormat *header_format_named(const char *name); /* NULL if there is none. */

/* The format in use, and masks that are worked out from it once so that the fast paths need not. */
extern HeaderFormat header;
extern struct HeaderMasks {
    uint64_t mark; /* The mark's part of the object's first eight bytes. */
    uint64_t bias; /* All that a bias is made of: the state, the epoch and the owner. */
    uint64_t owner, monitor;
    uint64_t hashed, expanded; /* The two hash control bits, or 0 if the format has none. */
    uint32_t class_shift;      /* Within the header's last four bytes. */
    uint32_t below_class;      /* The other bits of those. */
} header_masks;
void header_select(const HeaderFormat *format);

static inline uint64_t bits_max(BitField field) { return (UINT64_C(1) << field.width) - 1; }
static inline uint64_t bits_mask(BitField field) { return bits_max(field) << field.shift; }
static inline uint64_t mark_get(Mark mark, BitField field) { return mark.bits >> field.shift & bits_max(field); }
static inline Mark mark_set(Mark mark, BitField field, uint64_t value)
{
    return (Mark){(mark.bits & ~bits_mask(field)) | (value & bits_max(field)) << field.shift};
}

/* The *tag* is the low two bits. It, the bias bit and the age lie in the same place in every format. */
enum { TAG_THIN = 0, TAG_UNLOCKED = 1, TAG_INFLATED = 2, TAG_FORWARDED = 3, TAG_MASK = 3, BIAS_BIT = 4 };
enum { AGE_UNIT = 8, MARK_OLDEST_AGE = 15, AGE_MASK = MARK_OLDEST_AGE * AGE_UNIT };

typedef enum { MARK_BIASABLE, MARK_BIASED, MARK_UNLOCKED, MARK_THIN, MARK_INFLATED, MARK_FORWARDED } MarkState;

/* The values of the hash control bits: 00, 01 and 11. A hash that lives in the mark is either none or hashed. */
typedef enum { HASH_NONE = 0, HASH_HASHED = 1, HASH_EXPANDED = 3 } HashState;

const char *mark_state_name(MarkState state);
const char *hash_state_name(HashState state);

static inline unsigned mark_tag(Mark mark) { return mark.bits & TAG_MASK; }

/* 101: biasable or biased. */
static inline bool mark_has_bias_pattern(Mark mark)
{
    return (mark.bits & (BIAS_BIT | TAG_MASK)) == (BIAS_BIT | TAG_UNLOCKED);
}

static inline MarkState mark_state_in(const HeaderFormat *format, Mark mark)
{
    switch (mark_tag(mark)) {
    case TAG_THIN: return MARK_THIN;
    case TAG_INFLATED: return MARK_INFLATED;
    case TAG_FORWARDED: return MARK_FORWARDED;
    default: break;
    }
    if (!(mark.bits & BIAS_BIT))
        return MARK_UNLOCKED;
    return mark.bits & bits_mask(format->owner) ? MARK_BIASED : MARK_BIASABLE;
}

static inline MarkState mark_state(Mark mark) { return mark_state_in(&header, mark); }

/* The id of the thread that a biased or thin word names. 0 if it names none: the word is biasable, or the id did not
 * fit. */
static inline uint32_t mark_owner(Mark mark)
{
    assert(mark_has_bias_pattern(mark) || mark_tag(mark) == TAG_THIN);
    return (uint32_t)((mark.bits & header_masks.owner) >> header.owner.shift);
}

/* The number of an inflated word's monitor. 0 if it did not fit. */
static inline uint32_t mark_monitor(Mark mark)
{
    assert(mark_tag(mark) == TAG_INFLATED);
    return (uint32_t)((mark.bits & header_masks.monitor) >> header.monitor.shift);
}

static inline bool mark_is_displaced_in(const HeaderFormat *format, Mark mark)
{
    return mark_tag(mark) != TAG_UNLOCKED &&
           (mark_tag(mark) == TAG_THIN ? format->locks_displace : format->monitors_displace);
}

/* Whether the unlocked word, with the age and perhaps the hash, is now somewhere else (displaced.h). */
static inline bool mark_is_displaced(Mark mark) { return mark_is_displaced_in(&header, mark); }

/* The same word with no bias and no lock. */
static inline Mark mark_unlocked(Mark mark)
{
    assert(!mark_is_displaced(mark));
    return (Mark){(mark.bits & ~header_masks.bias) | TAG_UNLOCKED};
}

/* The thin or inflated word that takes the place of `mark`. `number` is a thread's id or a monitor's number. One that
 * does not fit is written as 0, and is then found in another way: see holds_thin and monitor_of. */
static inline Mark mark_locked(Mark mark, unsigned tag, uint32_t number)
{
    bool is_thin = tag == TAG_THIN;
    uint64_t kept = (is_thin ? header.locks_displace : header.monitors_displace) ? 0 : mark.bits & ~header_masks.bias;
    uint64_t number_bits = (uint64_t)number << (is_thin ? header.owner : header.monitor).shift;
    bool fits = (number_bits & ~(is_thin ? header_masks.owner : header_masks.monitor)) == 0;
    return (Mark){kept | (fits ? number_bits : 0) | tag};
}

static inline HashState mark_hash_state(Mark mark)
{
    if (header.hash_home == HASH_IN_HIDDEN_FIELD)
        return (HashState)mark_get(mark, header.hash_control);
    assert(!mark_is_displaced(mark));
    return !mark_has_bias_pattern(mark) && mark_get(mark, header.hash) != 0 ? HASH_HASHED : HASH_NONE;
}

/* Hash control 11: the object has its hidden hash field. */
static inline bool mark_is_expanded(Mark mark) { return mark.bits & header_masks.expanded; }
/* Hash control 01: it must get one when it next moves. */
static inline bool mark_must_expand(Mark mark) { return mark.bits & header_masks.hashed && !mark_is_expanded(mark); }

/* The *age* counts the collections that have copied the object, up to the most that four bits hold. */
static inline unsigned mark_age(Mark mark)
{
    assert(!mark_is_displaced(mark));
    return (mark.bits & AGE_MASK) / AGE_UNIT;
}

static inline Mark mark_aged(Mark mark)
{
    return (Mark){mark.bits + (mark_age(mark) < MARK_OLDEST_AGE ? AGE_UNIT : 0)};
}

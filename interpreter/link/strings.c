#include "interpreter/link/strings.h"

#include <stdlib.h>

#include "interpreter/classfile/utf.h"
#include "interpreter/link/build.h"
#include "interpreter/link/content_hash.h"
#include "interpreter/link/objects.h"

Ref string_new_blank(Thread *self, size_t length, int coder)
{
    size_t size = length << coder;
    HANDLE(bytes, array_new(self, class_primitive_array('B'), size < INT32_MAX ? (int32_t)size : INT32_MAX));
    Ref string = *bytes ? object_new(self, known.string) : 0;
    if (string != 0) {
        reference_store(&OBJECT_FIELD(Ref, string, known.string_value), *bytes);
        OBJECT_FIELD(uint8_t, string, known.string_coder) = (uint8_t)coder;
    }
    return string;
}

Ref string_from_utf16(Thread *self, const uint16_t *units, size_t count)
{
    unsigned all_bits = 0;
    for (size_t i = 0; i < count; i++)
        all_bits |= units[i];
    Ref string = string_new_blank(self, count, all_bits > UINT8_MAX);
    if (string == 0)
        return 0;
    uint8_t *bytes = ARRAY_ELEMENTS(uint8_t, string_bytes(string));
    if (all_bits > UINT8_MAX)
        memcpy(bytes, units, count * sizeof *units);
    else
        for (size_t i = 0; i < count; i++)
            bytes[i] = (uint8_t)units[i];
    return string;
}

static Ref decode(Thread *self, Bytes text, size_t (*to_utf16)(Bytes, uint16_t *))
{
    uint16_t *units = NEW(uint16_t, text.length);
    Ref string = string_from_utf16(self, units, to_utf16(text, units));
    free(units);
    return string;
}

Ref string_from_utf8(Thread *self, const char *text) { return decode(self, bytes_of(text), utf8_to_utf16); }

Ref string_from_modified_utf8(Thread *self, Bytes text) { return decode(self, text, modified_utf8_to_utf16); }

Ref string_from_symbol(Thread *self, Symbol name)
{
    Ref string = string_from_modified_utf8(self, bytes_of(name));
    return string ? string_intern(string) : 0;
}

static uint16_t *string_to_utf16(Ref string)
{
    int32_t length = string_length(string);
    uint16_t *units = NEW(uint16_t, (size_t)length);
    for (int32_t i = 0; i < length; i++)
        units[i] = string_char_at(string, i);
    return units;
}

static void encode(Text *out, Ref string, void (*from_utf16)(Text *, const uint16_t *, size_t))
{
    text_add(out, string ? "" : "null");
    if (string == 0)
        return;
    uint16_t *units = string_to_utf16(string);
    from_utf16(out, units, (size_t)string_length(string));
    free(units);
}

void string_print(Text *out, Ref string) { encode(out, string, utf8_from_utf16); }

void string_print_modified(Text *out, Ref string) { encode(out, string, modified_utf8_from_utf16); }

/* Whether its bytes are modified UTF-8 as they stand, as those of most names are. */
static bool is_plain_ascii(Ref string)
{
    if (string == 0 || string_coder(string) != CODER_LATIN1)
        return false;
    const int8_t *chars = ARRAY_ELEMENTS(int8_t, string_bytes(string));
    for (int32_t i = string_length(string); i-- > 0;)
        if (chars[i] <= 0)
            return false;
    return true;
}

Symbol string_to_symbol(Ref string)
{
    if (is_plain_ascii(string))
        return symbol_intern(ARRAY_ELEMENTS(char, string_bytes(string)), (size_t)string_length(string));
    SCOPED_TEXT(text);
    string_print_modified(&text, string);
    return symbol(text.chars);
}

bool string_equals(Ref a, Ref b)
{
    if (a == b)
        return true;
    int32_t size = array_length(string_bytes(a));
    return string_coder(a) == string_coder(b) && size == array_length(string_bytes(b)) &&
           memcmp(ARRAY_ELEMENTS(char, string_bytes(a)), ARRAY_ELEMENTS(char, string_bytes(b)), (size_t)size) == 0;
}

/* Threads may race to remember it, as they may in String.hashCode: they all store the same. */
int32_t string_hash(Ref string)
{
    _Atomic int32_t *remembered = &OBJECT_FIELD(_Atomic int32_t, string, known.string_hash);
    int32_t hash = atomic_load_explicit(remembered, memory_order_relaxed);
    if (hash != 0)
        return hash;
    Ref bytes = string_bytes(string);
    if (string_coder(string) == CODER_LATIN1)
        hash = CONTENT_HASH(0, ARRAY_ELEMENTS(uint8_t, bytes), string_length(string));
    else
        hash = CONTENT_HASH(0, ARRAY_ELEMENTS(uint16_t, bytes), string_length(string));
    atomic_store_explicit(remembered, hash, memory_order_relaxed);
    return hash;
}

/* Open addressing. A dead string leaves its entry taken until the table is next rebuilt. */
typedef struct {
    Ref string;
    uint32_t hash; /* Never 0 in a taken entry. */
} Interned;

static pthread_mutex_t interned_lock = PTHREAD_MUTEX_INITIALIZER;
static Interned *interned;
static size_t interned_taken, interned_capacity;

static Interned *find_interned(Ref string, uint32_t hash)
{
    for (size_t i = map_scatter(hash);; i++) {
        Interned *entry = &interned[i & (interned_capacity - 1)];
        if (entry->hash == 0 || (entry->hash == hash && entry->string != 0 && string_equals(entry->string, string)))
            return entry;
    }
}

static void rebuild_interned(void)
{
    Interned *old = interned;
    size_t old_capacity = interned_capacity;
    interned_taken = 0;
    for (size_t i = 0; i < old_capacity; i++)
        interned_taken += old[i].string != 0;
    for (interned_capacity = 64; interned_capacity < 4 * interned_taken;)
        interned_capacity *= 2;
    interned = NEW(Interned, interned_capacity);
    for (size_t i = 0; i < old_capacity; i++)
        if (old[i].string != 0)
            *find_interned(old[i].string, old[i].hash) = old[i];
    free(old);
}

Ref string_intern(Ref string)
{
    uint32_t hash = (uint32_t)string_hash(string) | UINT32_C(1) << 31;
    pthread_mutex_lock(&interned_lock);
    if (2 * interned_taken >= interned_capacity)
        rebuild_interned();
    Interned *entry = find_interned(string, hash);
    if (entry->hash == 0) {
        *entry = (Interned){string, hash};
        interned_taken++;
    }
    string = entry->string;
    pthread_mutex_unlock(&interned_lock);
    return string;
}

void strings_sweep_interned(RefVisitor update)
{
    for (size_t i = 0; i < interned_capacity; i++)
        if (interned[i].string != 0)
            update(&interned[i].string);
}

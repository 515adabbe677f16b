/* ops.c - the methods of the JDK's library that optimised code replaces with one op. */
#include "interpreter/translate/code.h"
#include "vm/jdk/support.h"

/* clang-format off */
#define UNALIGNED(Type, letter, get_op, put_op) \
    {"jdk/internal/misc/Unsafe", "get" Type "Unaligned(Ljava/lang/Object;J)" letter, .intrinsic = get_op}, \
    {"jdk/internal/misc/Unsafe", "put" Type "Unaligned(Ljava/lang/Object;J" letter ")V", .intrinsic = put_op}
/* clang-format on */

const NativeBinding jdk_op_natives[] = {
    {LANG(String), "length()I", .intrinsic = OP_string_length},
    {LANG(String), "charAt(I)C", .intrinsic = OP_string_char_at},
    {LANG(Integer), "numberOfLeadingZeros(I)I", .intrinsic = OP_leading_zeros},
    {LANG(Integer), "numberOfTrailingZeros(I)I", .intrinsic = OP_trailing_zeros},
    {LANG(Long), "numberOfLeadingZeros(J)I", .intrinsic = OP_lleading_zeros},
    {LANG(Long), "numberOfTrailingZeros(J)I", .intrinsic = OP_ltrailing_zeros},
    {LANG(Integer), "bitCount(I)I", .intrinsic = OP_bit_count},
    {LANG(Long), "bitCount(J)I", .intrinsic = OP_lbit_count},
    {LANG(Integer), "reverseBytes(I)I", .intrinsic = OP_reverse_bytes},
    {LANG(Long), "reverseBytes(J)J", .intrinsic = OP_lreverse_bytes},
    {LANG(StringUTF16), "getChar([BI)C", .intrinsic = OP_utf16_get},
    {LANG(StringUTF16), "putChar([BII)V", .intrinsic = OP_utf16_put},
    {"jdk/internal/util/Preconditions", "checkIndex(IILjava/util/function/BiFunction;)I", .intrinsic = OP_check_index},
    {"java/util/Objects", "checkIndex(II)I", .intrinsic = OP_check_index},
    UNALIGNED("Char", "C", OP_raw_get_char, OP_raw_put_2),
    UNALIGNED("Short", "S", OP_raw_get_short, OP_raw_put_2),
    UNALIGNED("Int", "I", OP_raw_get_4, OP_raw_put_4),
    UNALIGNED("Long", "J", OP_raw_get_8, OP_raw_put_8),
    {0},
};

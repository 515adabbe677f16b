/* ops.c - the methods of the JDK's library that optimised code replaces with one op. */
#include "interpreter/translate/code.h"
#include "vm/jdk/support.h"

const NativeBinding jdk_op_natives[] = {
    {LANG(String), "length()I", .intrinsic = OP_string_length},
    {LANG(String), "charAt(I)C", .intrinsic = OP_string_char_at},
    {LANG(Integer), "numberOfLeadingZeros(I)I", .intrinsic = OP_leading_zeros},
    {LANG(Integer), "numberOfTrailingZeros(I)I", .intrinsic = OP_trailing_zeros},
    {"jdk/internal/util/Preconditions", "checkIndex(IILjava/util/function/BiFunction;)I", .intrinsic = OP_check_index},
    {"java/util/Objects", "checkIndex(II)I", .intrinsic = OP_check_index},
    {0},
};

/* The code comes from a grammar. In a pattern:
 *
 *   ,  a line ends        {a|b}  one of these        @1 to @9  a label of this expansion
 *   #  the kind's prefix, as in #load                %         its descriptor
 *   $I to $X  a value of that kind      $=  of the pattern's kind      $k  a constant of it
 *   $s  a statement       $?  a test that jumps to @1                  $!  the top value goes into the checksum
 *   $v  one local of the kind           $t  a fresh local              $r  a return
 *   $l  a value of the kind that takes no computing                    $T  a trap
 *   $c  a call that yields the kind     $C  any call, as a statement   $u  shuffles that yield the kind
 *
 * Statements occur inside values too, so stores, branches and loops meet a stack that is not empty. */
#include "tests/support/random_code.h"

#include <stdio.h>
#include <string.h>

enum { DEEPEST = 5, MOST_SHUFFLED_SLOTS = 24 };

typedef struct {
    const char *kinds, *pattern;
} Production;

#define ANY RANDOM_KINDS
#define RELATION "{eq|ne|lt|ge|gt|le}"
/* What throws is rare, or little else would run. */
#define SELDOM(usual, rare) "{" usual "|" usual "|" usual "|{" usual "|" usual "|" rare "}}"
#define INDEX "{$I,bipush 7,iand|" SELDOM("iconst_{0|1|5}", "{$I|bipush 8}") "}"
#define NOTE "invokestatic Main/note(Ljava/lang/Throwable;)V"
#define GUARDED(statement) ".catch all from @1 to @2 using @3,@1:," statement ",@2:,goto @4,@3:," NOTE ",@4:"
#define NARROW "{Z|B|C|S}"
#define CLASS "{Main|Left|Right|Face}"
#define MIX "invokestatic Main/mix(I)V"
#define LOCATE "invokestatic Main/locate(Ljava/lang/Object;)V"
#define DIVISOR "{bipush {2|3|7|10|-3}|ldc {641|1000000007|1073741824|1073741825}}"
#define PRODUCT "$l,$l,#{mul|mul|add|sub}"
#define CATCHING(attempt, then) \
    ".catch java/lang/RuntimeException from @2 to @3 using @4,@2:," attempt ",@3:,goto @5,@4:," NOTE "," then ",@5:"
#define REWORK "#load $v,{#neg|$l,#{add|mul}},#store $v"
#define SOME_ELEMENT "getstatic Main/array [I,invokestatic Main/roll()I"
#define MAY_JUMP "invokestatic Main/roll()I,iconst_1,iand,if{eq|ne} @1"
/* What an optimiser could learn from about the local $v, and what it could then think that it knows. */
#define TEACH                                                                                          \
    "{aload $v,{instanceof " CLASS ",if{eq|ne}|if{null|nonnull}} @1|aload $v,checkcast " CLASS ",pop|" \
    "aload $v,{getfield Main/id I|invokevirtual Main/{which|id}()I}," MIX "|$k,astore $v|"             \
    "$l,checkcast {Left|Right},astore $v|"                                                             \
    "$k,$l,{swap|dup_x1,pop|nop},{swap|nop},astore $v,pop|getstatic Main/constant %,astore $v}"
#define ASK(label)                                                                                           \
    "aload $v,{instanceof " CLASS ",if{eq|ne} " label "|if{null|nonnull} " label "|checkcast " CLASS ",pop|" \
    "invokevirtual Main/{which|which|id}()I," MIX "|invokevirtual Main/nothing()V},iconst_1," MIX "," label ":"

/* clang-format off */
static const Production constants[] = {
    {"I", "{iconst_{m1|0|1|2|5}|bipush {-128|31|32|33|63|64|127}|sipush {255|256|-32768|32767}}"},
    {"I", "ldc {65535|65536|16777217|2147483647|2147483646|-2147483648|-2147483647|123456789}"},
    {"J", "{lconst_{0|1}|ldc2_w {-1|2|7|64|2147483647|2147483648|-2147483648|-2147483649|4294967295|4294967296}}"},
    {"J", "ldc2_w {9223372036854775807|-9223372036854775808|9007199254740993|-1234567890123456789}"},
    {"F", "{fconst_{0|1|2}|ldc {-0.0|0.5|-1.5|0.1|1e-45|3.4e38|2147483648.0|-9.3e18|+FloatNaN|{+|-}FloatInfinity}}"},
    {"D", "{dconst_{0|1}|ldc2_w {-0.0|0.5|-2.5|0.1|4.9e-324|1.7e308|2147483647.5|9.3e18|+DoubleNaN|{+|-}DoubleInfinity}}"},
    {"A", "new Left,dup,iconst_{1|2},invokespecial Left/<init>(I)V"},
    {"A", "new Right,dup,iconst_{3|4},invokespecial Right/<init>(I)V"},
    {"A", "new Main,dup,iconst_{0|5},invokespecial Main/<init>(I)V"},
    {"X", "bipush {8|9},newarray int"},
};

static const Production leaves[] = {
    {ANY, "#load $v"}, {ANY, "#load $v"}, {ANY, "#load $v"}, {ANY, "#load $v"}, {ANY, "#load $v"}, {ANY, "#load $v"},
    {"IJFD", "$k"}, {"IJFD", "$k"}, {ANY, "{$k|getstatic Main/{constant|shared} %}"},
    {"AX", "{getstatic Main/{constant|shared} %|" SELDOM("$k", "aconst_null") "}"},
};

static const Production values[] = {
    {"IJFD", "$=,$=,#{add|sub|mul}"}, {"IJFD", "$=,$=,#{add|sub|mul}"}, {"IJFD", "$=,#neg"},
    {"IJ", "$=,$=,#{and|or|xor}"}, {"IJ", "$=,$I,#{shl|shr|ushr}"},
    {"IJ", "$=,{$=,#const_1,#or|$=,#const_1,#or|{$k|$=}},#{div|rem}"}, {"FD", "$=,$=,#{div|div|rem}"},
    {"I", "$I,{$k|" DIVISOR "},i{div|rem}"},
    {"IJFD", PRODUCT ",{" PRODUCT "|$=|$c},#{add|sub|mul}"}, {"D", PRODUCT ",dup2,d{mul|add}"},
    {"D", PRODUCT "," PRODUCT "," PRODUCT ",d{add|sub|div},d{sub|div}"},
    {"I", "{$J,l2i|$F,f2i|$D,d2i|$I,i2{b|c|s}}"}, {"J", "{$I,i2l|$I,i2l|$F,f2l|$D,d2l}"},
    {"F", "{$I,i2f|$J,l2f|$D,d2f}"}, {"D", "{$I,i2d|$J,l2d|$F,f2d}"},
    {"I", "{$J,$J,lcmp|$F,$F,fcmp{l|g}|$D,$D,dcmp{l|g}}"},
    {"IJFD", "{$=,invokestatic java/lang/Math/abs(%)%|$=,$=,invokestatic java/lang/Math/{min|max}(%%)%}"},
    {"D", "$D,invokestatic java/lang/Math/sqrt(D)D"},

    {ANY, "$=,$s"}, {ANY, "#load $v,{$=|$c},#store $v"}, {"I", "iload $v,iinc $v {1|-1|300}"},
    {"IFAX", "$=,dup,#store $v"}, {"JD", "$=,dup2,#store $v"}, {ANY, "$=,#store $t,$s,#load $t"},
    {ANY, "$u"}, {ANY, "$c"}, {ANY, "$c"}, {ANY, "$c"},
    {ANY, "$?,$=,goto @2,@1:,$=,@2:"}, {"I", "$?,iconst_1,goto @2,@1:,iconst_0,@2:"},

    {ANY, "$A,getfield Main/{field|field|ordered} %"}, {"I", "{$A,getfield Main/field|getstatic Main/shared} " NARROW},
    {ANY, "getstatic Main/array [%," INDEX ",#aload"}, {"I", "$X,{" INDEX ",iaload|" INDEX ",iaload|arraylength}"},
    {"I", "getstatic Main/array {[Z," INDEX ",b|[B," INDEX ",b|[C," INDEX ",c|[S," INDEX ",s}aload"},
    {"I", "$A,instanceof " CLASS}, {"A", "$A,checkcast " SELDOM("Main", "Left")},
    {"I", "ldc \"{abcdefgh|\\u20acbcdefgh}\",{" INDEX ",invokevirtual java/lang/String/charAt(I)C|"
          "invokevirtual java/lang/String/length()I}"},
    {"X", "{iconst_2,$I,iconst_3,iand,bipush 8,iadd,multianewarray [[I 2,iconst_1,aaload|$I,bipush 8,irem,bipush 14,iadd,newarray int}"},
};

static const Production tests[] = {
    {"I", "$I,if" RELATION " @1"}, {"I", "$I,$I,if_icmp" RELATION " @1"}, {"I", "$c,if{eq|ne} @1"},
    {"I", "$c,if{eq|ne} @1"}, {"I", "$?,$?"}, {"J", "$J,$J,lcmp,if" RELATION " @1"},
    {"FD", "$=,$=,#cmp{l|g},if" RELATION " @1"}, {"AX", "{$=,if{null|nonnull}|$=,$=,if_acmp{eq|ne}} @1"},
    {"A", "$A,instanceof " CLASS ",if{eq|ne} @1"},
};

/* Those that need an empty stack have a .catch, and those that must not leave a lock behind have a $r. */
static const Production statements[] = {
    {ANY, "$=,#store $v"}, {ANY, "#load $v,{$=|$c|$c},#store $v,$!"}, {ANY, "$c,#store $v"}, {"I", "iinc $v {1|-1|127|-32768}"},
    {ANY, "$=,$!"}, {ANY, "$C"}, {ANY, "$s,$s"},
    {ANY, "{$=,putstatic Main/shared|$A,$=,putfield Main/{field|ordered}} %"},
    {"I", "{$I,putstatic Main/shared|$A,$I,putfield Main/field} " NARROW},
    {ANY, "getstatic Main/array [%," INDEX ",$=,#astore"}, {"X", "$X," INDEX ",$I,iastore"},
    {"I", "getstatic Main/array {[Z," INDEX ",$I,b|[B," INDEX ",$I,b|[C," INDEX ",$I,c|[S," INDEX ",$I,s}astore"},
    {ANY, "$?,$s,{@1:|goto @2,@1:,$s,@2:}"}, {ANY, "$?,$r,@1:"},
    {"IJ", "iconst_0,istore $t,@2:,iload $t,iconst_3,if_icmpge @1,$s,{nop|$?},iinc $t 1,goto @2,@1:"},
    {"FD", "iconst_2,istore $t,@2:,$?,$s,@1:,iinc $t -1,iload $t,ifgt @2"},
    {"IJ", "$I,{nop|iconst_3,iand},tableswitch {-1|0|2147483645|-2147483648},@1,@2,@3,default : @4,"
           "@1:,$s,@2:,$s,goto @4,@3:,$s,@4:"},
    {"FD", "$I,lookupswitch,-2147483648 : @1,0 : @2,1 : @1,2147483647 : @3,default : @2,@1:,$s,goto @3,@2:,$s,@3:"},
    {"AX", "jsr @1,$s,jsr @1,goto @2,@1:,astore $t,$s,ret $t,@2:"},
    {ANY, ".catch java/lang/{Runtime|Runtime|Runtime|{Arithmetic|NullPointer}}Exception from @2 to @3 using @4,"
          "@2:,$s,{$s|$?,getstatic Main/problem Ljava/lang/RuntimeException;,athrow,@1:},@3:,goto @5,"
          "@4:," NOTE ",$s,@5:"},
    /* An outer handler comes first in the table, so it skips inner exits, and the method ends out of balance. */
    {"AX", "$=,dup,astore $t,monitorenter,.catch all from @1 to @2 using @3,@1:,$s,@2:,aload $t,monitorexit,goto @4,"
           "@3:,aload $t,monitorexit,athrow,@4:"},
};

/* Statements that chance would seldom put together. Each invites a short cut that would be wrong. */
static const Production traps[] = {
    /* A result is overwritten by its last reader, but something on the way needs it in its slot. */
    {"IJD", PRODUCT ",#store $v,{" MAY_JUMP "|#load $v,putstatic Main/shared %}," REWORK ",@1:,#load $v,$!,getstatic Main/shared %,$!"},
    {"IJD", CATCHING(SOME_ELEMENT "," PRODUCT ",#store $v,{iaload|invokestatic Main/element([II)I},pop," REWORK, "#load $v,$!")},
    /* A register is out of date. */
    {"D", PRODUCT ",invokestatic Main/notInlined()V,$l,d{add|mul},$!"},
    {"D", PRODUCT ",dstore $v,getstatic Main/shared D,dstore $v," REWORK},

    {"A", CATCHING(TEACH ",{nop|" TEACH "|$s}," ASK("@6") ",@1:", ASK("@7"))},
    {"A", CATCHING(TEACH "," ASK("@6") "," ASK("@7") ",@1:", "nop")},
    {"A", "$l,invokestatic Main/roll()I,iconst_1,iand,invokestatic Main/{either|orNull|orNew}(LMain;I)LMain;,astore $v," ASK("@6")},
    {"A", "aload $v,{$l|getstatic Main/shared %,astore $t,aload $t},invokevirtual Main/idOf(LMain;)I," MIX},
    {"A", MAY_JUMP ",aload $v,invokevirtual Main/nothing()V,@1:,aload $v,getfield Main/id I," MIX},
    /* The local is dead at @2, but its value is still on the stack. */
    {"AX", "iconst_0,istore $t," MAY_JUMP ",$k,astore $t,aload $t,goto @2,@1:,$l,"
           "@2:,iconst_1,newarray int,arraylength,ifeq @3,nop,@3:,$!"},
    /* It is dead at @1, so it must keep nothing alive. */
    {"AX", "iconst_0,istore $t," MAY_JUMP ",$k,astore $t,@1:,iconst_1,newarray int,dup,ifnull @2,nop,@2:," LOCATE},
    {"AX", "$k,astore $t,$s,aload $t," LOCATE},

    {"I", "iconst_0,istore $t,@2:,iinc $t 1,iload $t," MIX ",iload $t,iconst_3,if_icmpge @3," MAY_JUMP ","
          "iload $t,iconst_1,if_icmpeq @3,@1:,goto @2,@3:"},
    {"I", "getstatic Main/dice I," DIVISOR ",i{div|rem},$!"},
    {"I", "getstatic Main/array {[Z|[B},iconst_0,dup2,{iconst_{1|2|3}|$I,i2{b|c|s}},bastore,baload,$!"},
    {"I", "getstatic Main/array {[C,iconst_0,dup2,$I,i2{b|c|s},castore,c|[S,iconst_0,dup2,$I,i2{b|c|s},sastore,s}aload,$!"},
};

static const Production digests[] = {
    {"I", "nop"}, {"J", "invokestatic Main/digest(J)I"}, {"F", "invokestatic java/lang/Float/floatToIntBits(F)I"},
    {"D", "invokestatic java/lang/Double/doubleToLongBits(D)J,invokestatic Main/digest(J)I"},
    {"AX", "invokestatic Main/digest(%)I"}, {"AX", "dup,ifnull @1,dup," LOCATE ",@1:,invokestatic Main/digest(%)I"},
};
/* clang-format on */

typedef struct {
    char kind;
    int labels, exit_label; /* @N is labels + N, but @1 is exit_label. */
    int temporary, local;   /* The local is -1 until it is chosen. */
} Expansion;

static void expand(Generator *g, char kind, const char *pattern, int exit_label);

int random_below(Generator *g, int bound)
{
    g->state = g->state * UINT64_C(6364136223846793005) + 1;
    return (int)((g->state >> 33) % (uint64_t)bound);
}

static char random_kind(Generator *g) { return "IIIJFDAX"[random_below(g, 8)]; }
static int slots_of(char kind) { return kind == 'J' || kind == 'D' ? 2 : 1; }
static char kind_of_result(char result) { return strchr("ZBCS", result) ? 'I' : result; }

const char *kind_descriptor(char kind)
{
    static const char letters[] = "I\0J\0F\0D\0V\0Z\0B\0C\0S";
    return kind == 'A' ? "LMain;" : kind == 'X' ? "[I" : memchr(letters, kind, sizeof letters);
}

void write_signature(Generator *g, int method)
{
    text_printf(g->out, "m%d(", method);
    for (const char *kind = g->methods[method].parameters; *kind != '\0'; kind++)
        text_add(g->out, kind_descriptor(*kind));
    text_printf(g->out, ")%s\n", kind_descriptor(g->methods[method].result));
}

static bool is_possible(const Generator *g, const Production *production, char kind)
{
    const char *pattern = production->pattern;
    return strchr(production->kinds, kind) && !(strstr(pattern, "$v") && !memchr(g->locals, kind, MOST_LOCALS)) &&
           !(strstr(pattern, ".catch") && g->value_depth > 0) && !(strstr(pattern, "$r") && g->lock_depth > 0);
}

#define PRODUCE(g, table, kind, exit_label) produce(g, table, COUNT_OF(table), kind, exit_label)
static void produce(Generator *g, const Production *table, int count, char kind, int exit_label)
{
    const Production *production;
    do
        production = &table[random_below(g, count)];
    while (!is_possible(g, production, kind));
    expand(g, kind, production->pattern, exit_label);
}

static bool may_branch_out(Generator *g) { return g->depth <= DEEPEST && g->fuel-- > 0; }

static void write_value(Generator *g, char kind)
{
    g->value_depth++;
    if (random_below(g, 3) > 0 && may_branch_out(g))
        PRODUCE(g, values, kind, 0);
    else
        PRODUCE(g, leaves, kind, 0);
    g->value_depth--;
}

static void write_statement(Generator *g)
{
    char kind = random_kind(g);
    if (may_branch_out(g))
        PRODUCE(g, statements, kind, 0);
    else
        write_pattern(g, kind, memchr(g->locals, kind, MOST_LOCALS) ? "$=,#store $v" : "$=,$!");
}

static void write_trap(Generator *g)
{
    char kind = "IJDDAAAX"[random_below(g, 8)];
    if (!memchr(g->locals, kind, MOST_LOCALS))
        kind = 'I'; /* Some of those need no local. */
    PRODUCE(g, traps, kind, 0);
}

static void write_test(Generator *g, int exit_label)
{
    if (may_branch_out(g))
        PRODUCE(g, tests, random_kind(g), exit_label);
    else
        expand(g, 'I', "$I,if" RELATION " @1", exit_label);
}

static void write_checksum(Generator *g, char kind)
{
    PRODUCE(g, digests, kind, 0);
    write_pattern(g, 'I', ",getstatic Main/sum I,bipush 31,imul,iadd,putstatic Main/sum I,");
}

static void write_return(Generator *g)
{
    char kind = kind_of_result(g->methods[g->method].result);
    bool decides = g->methods[g->method].result == 'Z' && random_below(g, 3) > 0;
    write_pattern(g, kind,
                  kind == 'V' ? "return,"
                  : decides   ? "$?,iconst_1,{ireturn|goto @2},@1:,iconst_0,@2:,ireturn,"
                              : "{$=|$=|$c},#return,");
}

static void write_call_of(Generator *g, int method)
{
    static const char *const calls[CALL_KINDS] = {"invokestatic Main/", "invokespecial Main/", "invokevirtual Main/",
                                                  "invokeinterface Face/"};
    const Signature *signature = &g->methods[method];
    if (signature->call != CALL_STATIC)
        write_pattern(g, 'A', "$=,");
    for (const char *kind = signature->parameters; *kind != '\0'; kind++)
        write_pattern(g, *kind, "$=,");
    text_add(g->out, calls[signature->call]);
    write_signature(g, method);
}

/* A method that can be overridden may lie in a subclass, which cannot call Main's private ones. */
static bool may_call(const Generator *g, int method)
{
    return method < g->method &&
           (g->methods[method].call != CALL_PRIVATE || g->methods[g->method].call <= CALL_PRIVATE);
}

/* With V for a kind, any result will do, and is used up. */
static void write_call(Generator *g, char kind)
{
    int first = random_below(g, g->callee_count);
    for (int i = 0; i < g->callee_count; i++) {
        int method = (first + i) % g->callee_count;
        char result = kind_of_result(g->methods[method].result);
        if (may_call(g, method) && (result == kind || kind == 'V')) {
            write_call_of(g, method);
            if (result != kind)
                write_checksum(g, result);
            return;
        }
    }
    write_pattern(g, kind, kind == 'V' ? "nop" : "$=");
}

/* `stack` has one letter for each slot, the top last, and a - for the second slot of a long or a double. */
static void write_shuffle(Generator *g, char *stack)
{
    static const struct {
        const char *name, *result; /* Slots, numbered from the lowest that it takes. */
        int taken, cut;            /* No value may straddle the slot `cut`. */
    } forms[] = {{"pop", "", 1},
                 {"pop2", "", 2},
                 {"dup", "00", 1},
                 {"dup_x1", "101", 2, 1},
                 {"dup_x2", "2012", 3, 2},
                 {"dup2", "0101", 2},
                 {"swap", "10", 2, 1},
                 {"dup2_x1", "12012", 3, 1},
                 {"dup2_x2", "230123", 4, 2}};
    int form = random_below(g, COUNT_OF(forms));
    int base = (int)strlen(stack) - forms[form].taken;
    if (base < 0 || stack[base] == '-' || stack[base + forms[form].cut] == '-')
        return;
    char taken[5];
    snprintf(taken, sizeof taken, "%.4s", stack + base);
    for (const char *digit = forms[form].result; *digit != '\0'; digit++)
        stack[base++] = taken[*digit - '0'];
    stack[base] = '\0';
    text_printf(g->out, "%s\n", forms[form].name);
}

static void write_shuffles(Generator *g, char kind)
{
    char stack[MOST_SHUFFLED_SLOTS] = "";
    for (int values_left = 1 + random_below(g, 4); values_left > 0; values_left--) {
        char pushed = random_below(g, 2) ? kind : random_kind(g);
        write_pattern(g, pushed, "$=,");
        strncat(stack, (char[]){pushed, '-'}, (size_t)slots_of(pushed));
    }
    for (int shuffles = 2 + random_below(g, 4); shuffles > 0; shuffles--)
        write_shuffle(g, stack);
    int kept = stack[0] == kind;
    for (int top = (int)strlen(stack) - 1; top >= kept; top--)
        if (stack[top] != '-')
            write_pattern(g, stack[top], memchr(g->locals, stack[top], MOST_LOCALS) ? "{$!|#store $v}," : "$!,");
    if (!kept)
        write_value(g, kind);
}

static void write_local(Generator *g, Expansion *expansion)
{
    while (expansion->local < 0 || g->locals[expansion->local] != expansion->kind)
        expansion->local = random_below(g, MOST_LOCALS);
    text_printf(g->out, "%d", expansion->local);
}

static void expand_symbol(Generator *g, Expansion *expansion, char symbol)
{
    char kind = expansion->kind;
    switch (symbol) {
    case '=': write_value(g, kind); break;
    case 'k': PRODUCE(g, constants, kind, 0); break;
    case 'l': PRODUCE(g, leaves, kind, 0); break;
    case 's': write_statement(g); break;
    case 'T': write_trap(g); break;
    case '?': write_test(g, expansion->exit_label); break;
    case '!': write_checksum(g, kind); break;
    case 'v': write_local(g, expansion); break;
    case 't': text_printf(g->out, "%d", expansion->temporary); break;
    case 'r': write_return(g); break;
    case 'c': write_call(g, kind); break;
    case 'C': write_call(g, 'V'); break;
    case 'u': write_shuffles(g, kind); break;
    default: write_value(g, symbol); break;
    }
}

/* Returns the | or } that ends this alternative. */
static const char *skip_alternative(const char *at)
{
    for (int open = 0; open > 0 || (*at != '|' && *at != '}'); at++)
        open += (*at == '{') - (*at == '}');
    return at;
}

static const char *choose_alternative(Generator *g, const char *opening)
{
    const char *chosen = opening;
    int count = 1;
    for (const char *at = opening; *(at = skip_alternative(at + 1)) == '|';)
        chosen = random_below(g, ++count) == 0 ? at : chosen;
    return chosen;
}

static void expand(Generator *g, char kind, const char *pattern, int exit_label)
{
    Expansion expansion = {kind, g->labels, exit_label ? exit_label : g->labels + 1, g->temporaries, -1};
    int reserved = strstr(pattern, "$t") ? 2 : 0, locks = strstr(pattern, "monitorenter") != NULL;
    g->labels += 10;
    g->depth++, g->temporaries += reserved, g->lock_depth += locks;
    for (const char *at = pattern; *at != '\0'; at++) {
        while (*at == '|')
            at = skip_alternative(at + 1);
        switch (*at) {
        case '{': at = choose_alternative(g, at); break;
        case '}': break;
        case ',': text_add_char(g->out, '\n'); break;
        case '#': text_add_char(g->out, "ilfdaa"[strchr(RANDOM_KINDS, kind) - RANDOM_KINDS]); break;
        case '%': text_add(g->out, kind_descriptor(kind)); break;
        case '$': expand_symbol(g, &expansion, *++at); break;
        case '@': text_printf(g->out, "L%d", *++at == '1' ? expansion.exit_label : expansion.labels + *at - '0'); break;
        default: text_add_char(g->out, *at); break;
        }
    }
    g->depth--, g->temporaries -= reserved, g->lock_depth -= locks;
}

void write_pattern(Generator *g, char kind, const char *pattern)
{
    g->depth--; /* Only productions count. */
    expand(g, kind, pattern, 0);
    g->depth++;
}

/* Gives a local a new kind, even if that overwrites an argument or half of one. */
static void write_definition(Generator *g)
{
    char kind = random_kind(g);
    int local = random_below(g, g->temporaries - 1);
    write_pattern(g, kind, "$=,#store ");
    text_printf(g->out, "%d\n", local);
    if (local > 0 && slots_of(g->locals[local - 1]) == 2)
        g->locals[local - 1] = 0;
    memset(&g->locals[local], 0, (size_t)slots_of(kind));
    g->locals[local] = kind;
}

void write_body(Generator *g, int statement_count, int fuel_for_each)
{
    const Signature *signature = &g->methods[g->method];
    memset(g->locals, 0, MOST_LOCALS);
    bool is_large = g->method >= g->callee_count;
    int used = 0;
    if (signature->call != CALL_STATIC)
        g->locals[used++] = 'A';
    for (const char *kind = signature->parameters; *kind != '\0'; used += slots_of(*kind++))
        g->locals[used] = *kind;
    g->temporaries = used + 2 + random_below(g, 6);
    for (int i = 0; i < statement_count; i++) {
        g->fuel = fuel_for_each;
        if (random_below(g, 4) == 0)
            write_definition(g);
        else
            write_pattern(g, 'I', is_large ? "{$s|" GUARDED("$s") "}," : "$s,");
        if (is_large)
            write_pattern(g, 'I', "{$T|$T|" GUARDED("$T") "},");
    }
    for (int local = 0; is_large && local < MOST_LOCALS; local++) {
        if (g->locals[local] != 0) {
            write_pattern(g, g->locals[local], "#load ");
            text_printf(g->out, "%d\n", local);
            write_checksum(g, g->locals[local]);
        }
    }
    g->fuel = fuel_for_each;
    write_return(g);
}

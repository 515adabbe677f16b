#include "tests/support/random_program.h"

#include <string.h>

#include "tests/support/random_code.h"
#include "tests/support/scratch.h"

enum { METHODS = RANDOM_SMALL_METHODS + RANDOM_LARGE_METHODS, POOL_SIZE = 16 };

static const char fixed_members[] =
    ".field static sum I,.field static dice I,.field static spread I,.field id I,"
    ".field static problem Ljava/lang/RuntimeException;,.field static latest Ljava/lang/Throwable;,"
    ".method static digest(J)I,lload_0,lload_0,bipush 29,lushr,ladd,l2i,lload_0,bipush 61,lshr,l2i,ixor,ireturn,"
    ".end method,"
    ".method static digest(LMain;)I,aload_0,ifnull @1,aload_0,getfield Main/id I,ireturn,@1:,iconst_m1,ireturn,"
    ".end method,"
    ".method static digest([I)I,aload_0,ifnull @1,aload_0,arraylength,dup,ifeq @2,aload_0,iconst_0,iaload,iadd,"
    "@2:,ireturn,@1:,iconst_m1,ireturn,.end method,"
    ".method static note(Ljava/lang/Throwable;)V,aload_0,putstatic Main/latest Ljava/lang/Throwable;,aload_0,"
    "invokevirtual java/lang/Object/getClass()Ljava/lang/Class;,invokevirtual java/lang/Class/getName()"
    "Ljava/lang/String;,invokevirtual java/lang/String/length()I,$!,return,.end method,"
    ".method static roll()I,getstatic Main/dice I,ldc 1103515245,imul,sipush 12345,iadd,dup,putstatic Main/dice I,"
    "bipush 20,iushr,getstatic Main/spread I,iand,ireturn,.end method,"
    ".method static report()V,getstatic java/lang/System/out Ljava/io/PrintStream;,getstatic Main/sum I,"
    "invokevirtual java/io/PrintStream/println(I)V,getstatic Main/latest Ljava/lang/Throwable;,"
    "invokevirtual java/lang/Throwable/printStackTrace()V,return,.end method,";

/* Small enough to be inlined. The last three return references of which more or less is known. */
static const char helpers[] =
    ".method static mix(I)V,iload_0,$!,return,.end method,"
    ".method static element([II)I,aload_0,iload_1,iaload,ireturn,.end method,"
    ".method final nothing()V,return,.end method,"
    ".method final id()I,aload_0,getfield Main/id I,ireturn,.end method,"
    ".method final idOf(LMain;)I,aload_1,getfield Main/id I,ireturn,.end method,"
    ".method which()I,iconst_0,ireturn,.end method,"
    ".method static either(LMain;I)LMain;,iload_1,ifeq @1,invokestatic Left/make()LMain;,areturn,"
    "@1:,invokestatic Right/make()LMain;,areturn,.end method,"
    ".method static orNull(LMain;I)LMain;,iload_1,if{eq|ne} @1,invokestatic Left/make()LMain;,areturn,"
    "@1:,aconst_null,areturn,.end method,"
    ".method static orNew(LMain;I)LMain;,iload_1,if{eq|ne} @1,aload_0,checkcast Main,areturn,"
    "@1:,new Main,dup,iconst_5,invokespecial Main/<init>(I)V,areturn,.end method,";

/* Main.places sums up what differs from one JVM to another: hashes, and how far Main has got when Watcher runs. */
static const char observations[] =
    ".field static places I,"
    ".method static observe(I)V,getstatic Main/places I,bipush 31,imul,iload_0,iadd,putstatic Main/places I,return,"
    ".end method,"
    ".method static locate(Ljava/lang/Object;)V,aload_0,invokevirtual java/lang/Object/hashCode()I,"
    "invokestatic Main/observe(I)V,return,.end method,";

static const char watcher[] =
    ".class public Watcher,.super java/lang/Thread,"
    ".method <init>()V,aload_0,invokespecial java/lang/Thread/<init>()V,return,.end method,"
    ".method public run()V,@1:,invokestatic java/lang/System/gc()V,"
    "new java/lang/Object,dup,invokespecial java/lang/Object/<init>()V,invokestatic Main/locate(Ljava/lang/Object;)V,"
    "getstatic Main/sum I,invokestatic Main/observe(I)V,invokestatic java/lang/Thread/yield()V,goto @1,.end method,";

static void for_each_type(Generator *g, const char *types, const char *pattern)
{
    for (; *types != '\0'; types++)
        write_pattern(g, *types, pattern);
}

/* It uses the registers for doubles, and is too long to inline. */
static void write_not_inlined(Generator *g)
{
    enum { LENGTH = 700 };
    write_pattern(g, 'I',
                  ".method static notInlined()V,getstatic Main/dice I,i2d,dneg,dup2,dmul,dconst_0,dcmpl,ifge End,");
    for (int i = 0; i < LENGTH; i++)
        text_add(g->out, "nop\n");
    write_pattern(g, 'I', "End:,return,.end method,");
}

static void write_main_members(Generator *g)
{
    for_each_type(g, RANDOM_KINDS "ZBCS",
                  ".field field %,.field volatile ordered %,.field static shared %,.field static final constant %,"
                  ".field static array [%,.field static pool [%,");
    write_pattern(g, 'I', fixed_members);
    write_pattern(g, 'I', helpers);
    write_pattern(g, 'I', observations);
    write_not_inlined(g);
    write_pattern(g, 'I',
                  ".method <init>(I)V,aload_0,invokespecial java/lang/Object/<init>()V,aload_0,iload_1,"
                  "putfield Main/id I,");
    write_pattern(g, 'A', "aload_0,aload_0,putfield Main/field %,aload_0,aload_0,putfield Main/ordered %,");
    write_pattern(g, 'X',
                  "aload_0,getstatic Main/shared %,putfield Main/field %,aload_0,getstatic Main/constant %,"
                  "putfield Main/ordered %,return,.end method,");
}

static void write_array(Generator *g, char type, const char *name, int length)
{
    static const char types[] = RANDOM_KINDS "ZBCS";
    static const char *const elements[] = {"int", "long",    "float", "double", "Main",
                                           "[I",  "boolean", "byte",  "char",   "short"};
    text_printf(g->out, "bipush %d\n%snewarray %s\n", length, strchr("AX", type) ? "a" : "",
                elements[strchr(types, type) - types]);
    for (int i = 0; i < length && strchr(RANDOM_KINDS, type); i++) {
        text_printf(g->out, "dup\nbipush %d\n", i);
        write_pattern(g, type, strchr("AX", type) && i == POOL_SIZE - 1 ? "aconst_null,#astore," : "$k,#astore,");
    }
    text_printf(g->out, "putstatic Main/%s [%s\n", name, kind_descriptor(type));
}

static void write_initialiser(Generator *g)
{
    write_pattern(g, 'I',
                  ".method static <clinit>()V,new java/lang/RuntimeException,dup,"
                  "invokespecial java/lang/RuntimeException/<init>()V,dup,"
                  "putstatic Main/problem Ljava/lang/RuntimeException;,putstatic Main/latest Ljava/lang/Throwable;,");
    for_each_type(g, "XAIJFD", "$k,putstatic Main/shared %,$k,putstatic Main/constant %,");
    for (const char *type = RANDOM_KINDS "ZBCS"; *type != '\0'; type++) {
        write_array(g, *type, "array", 8);
        write_array(g, *type, "pool", POOL_SIZE);
    }
    write_pattern(g, 'I', "return,.end method,");
}

static void write_method(Generator *g, int method)
{
    static const char *const flags[CALL_KINDS] = {"static", "private", "public", "public"};
    g->method = method;
    text_printf(g->out, ".method %s %s", flags[g->methods[method].call], random_below(g, 6) ? "" : "synchronized ");
    write_signature(g, method);
    if (method < RANDOM_SMALL_METHODS)
        write_body(g, random_below(g, 3), random_below(g, 3));
    else
        write_body(g, 3 + random_below(g, 4), 2 + random_below(g, 8));
    text_add(g->out, ".end method\n");
}

/* A null that a call has stored would make all later calls fail early, so each starts with fresh references. */
static void write_driver(Generator *g, int method)
{
    text_printf(g->out, ".method static drive%d(I)V\n", method);
    write_pattern(g, 'I', ".catch java/lang/RuntimeException from Call to Caught using Caught,Call:,");
    for_each_type(g, "AX",
                  "getstatic Main/pool [%,invokestatic Main/roll()I,bipush 7,iand,aaload,putstatic Main/shared %,");
    for (const char *kind = g->methods[method].parameters; *kind != '\0'; kind++)
        write_pattern(g, *kind, "getstatic Main/pool [%,invokestatic Main/roll()I,#aload,");
    text_add(g->out, "invokestatic Main/");
    write_signature(g, method);
    write_pattern(g, g->methods[method].result,
                  "$!,goto Next,Caught:,invokestatic Main/note(Ljava/lang/Throwable;)V,Next:,iinc 0 -1,iload_0,"
                  "ifgt Call,invokestatic Main/report()V,return,.end method,");
}

static void write_phase(Generator *g, int spread, int calls)
{
    text_printf(g->out, "bipush %d\nputstatic Main/spread I\n", spread);
    for (int method = RANDOM_SMALL_METHODS; method < METHODS; method++)
        text_printf(g->out, "sipush %d\ninvokestatic Main/drive%d(I)V\n", calls, method);
}

static void write_main(Generator *g)
{
    text_add(g->out, ".class public Main\n.implements Face\n");
    write_main_members(g);
    write_initialiser(g);
    for (int method = 0; method < METHODS; method++)
        write_method(g, method);
    for (int method = RANDOM_SMALL_METHODS; method < METHODS; method++)
        write_driver(g, method);
    text_add(g->out, ".method public static main([Ljava/lang/String;)V\n");
    write_pattern(g, 'I',
                  "aload_0,arraylength,ifeq @1,new Watcher,dup,invokespecial Watcher/<init>()V,dup,iconst_1,"
                  "invokevirtual Watcher/setDaemon(Z)V,invokevirtual Watcher/start()V,@1:,");
    write_phase(g, (1 << random_below(g, 5)) - 1, 3000);
    write_phase(g, POOL_SIZE - 1, 1500);
    write_pattern(g, 'A', "getstatic Main/pool [%,iconst_2,invokestatic Late/make()%,aastore,");
    write_phase(g, POOL_SIZE - 1, 500);
    write_pattern(g, 'I',
                  "aload_0,arraylength,ifeq @1,getstatic java/lang/System/out Ljava/io/PrintStream;,dup,"
                  "getstatic Main/places I,invokevirtual java/io/PrintStream/println(I)V,"
                  "invokestatic java/lang/System/nanoTime()J,invokevirtual java/io/PrintStream/println(J)V,"
                  "@1:,return,.end method,");
}

static void write_subclass(Generator *g, const char *flags, const char *name, int one_in)
{
    text_printf(g->out, ".class %s %s\n.super Main\n", flags, name);
    text_printf(g->out, ".method which()I\nbipush %d\nireturn\n.end method\n", name[1]);
    write_pattern(g, 'I', ".method <init>(I)V,aload_0,iload_1,invokespecial Main/<init>(I)V,return,.end method,");
    text_printf(g->out, ".method static make()LMain;\nnew %s\ndup\nbipush 9\ninvokespecial %s/<init>(I)V\n", name,
                name);
    text_add(g->out, "areturn\n.end method\n");
    for (int method = 0; method < RANDOM_SMALL_METHODS; method++)
        if (g->methods[method].call >= CALL_VIRTUAL && random_below(g, one_in) == 0)
            write_method(g, method);
}

static void write_interface(Generator *g)
{
    text_add(g->out, ".interface public Face\n");
    for (int method = 0; method < RANDOM_SMALL_METHODS; method++) {
        if (g->methods[method].call == CALL_INTERFACE) {
            text_add(g->out, ".method public abstract ");
            write_signature(g, method);
            text_add(g->out, ".end method\n");
        }
    }
}

static Signature random_signature(Generator *g, bool is_small)
{
    Signature signature = {.call = is_small ? (CallKind)(random_below(g, CALL_KINDS + 1) % CALL_KINDS) : CALL_STATIC};
    const char *results = is_small ? RANDOM_KINDS "AIVZZZBCS" : RANDOM_KINDS;
    signature.result = results[random_below(g, (int)strlen(results))];
    int count = is_small ? random_below(g, random_below(g, 3) ? 4 : MOST_PARAMETERS + 1) : 5 + random_below(g, 5);
    for (int i = 0; i < count; i++)
        signature.parameters[i] = "IIIJFDAAX"[random_below(g, 9)];
    return signature;
}

static void save(Generator *g, const char *name)
{
    scratch_write(name, g->out->chars);
    text_clear(g->out);
}

void random_program_write(uint64_t seed)
{
    SCOPED_TEXT(out);
    Signature methods[METHODS];
    Generator g = {seed * UINT64_C(0x9e3779b97f4a7c15), &out, methods, .callee_count = RANDOM_SMALL_METHODS};
    for (int method = 0; method < METHODS; method++)
        methods[method] = random_signature(&g, method < RANDOM_SMALL_METHODS);
    write_main(&g);
    save(&g, "Main.j");
    write_interface(&g);
    save(&g, "Face.j");
    write_subclass(&g, "public", "Left", 4);
    save(&g, "Left.j");
    write_subclass(&g, "public final", "Right", 4);
    save(&g, "Right.j");
    write_subclass(&g, "public", "Late", 2);
    save(&g, "Late.j");
    write_pattern(&g, 'I', watcher);
    save(&g, "Watcher.j");
}

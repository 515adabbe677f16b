#include "vm/options/table.h"

#include "runtime/hash/generator.h"

#define HASH_MODE_HELP(mode, number, name, description) "\n" #number " " name

const Option option_table[] = {
    {"--like", "=JVM", set_like,
     "jdk8, jdk17, jdk21, jdk25 or lilliput: as that JVM does it.\n"
     "No JDK ships the default mix. Other options override this",
     .heading = "Object model"},
    {"--header", "=NAME", set_header, "compact (the default), classic, classic32, tiny, jdk25 or jdk25-compact"},
    {"--hashCode", "=0..6", set_hash_mode, "how an identity hash is made:" HASH_MODES(HASH_MODE_HELP)},
    {"--locking", "=KIND", set_locking, "the cheapest lock: biased (the default), thin, lightweight or inflated"},
    {"--bulkRebias", "=20", set_bulk_rebias, "revocations in one class that start a new epoch"},
    {"--bulkRevoke", "=40", set_bulk_revoke, "revocations in one class that end its biasing"},
    {"--biasDecay", "=25000", set_bias_decay, "milliseconds after which the count starts again"},
    {"--biasDelay", "=0", set_bias_delay, "milliseconds before biasing starts"},

    {"--trace", "[=TOPICS]", set_trace, "lock,hash,gc (default) thread,hold,new,move,bytecode,field,switch",
     .heading = "Watching"},
    {"--stats", "[=json]", set_stats, "print totals at the end"},
    {"--record", "=FILE", set_record, "write the events as JSON Lines"},
    {"--report", "=FILE", set_report, "write an HTML page that replays the run"},
    {"-Xlog:", "gc*", set_log, "log collections as HotSpot does; also -verbose:gc, -XX:+PrintGCDetails"},
    {"--watchLibrary", "", set_watch_library, "show the class library's own objects too"},
    {"--seed", "=N", set_seed, "run one thread at a time, the same way every time"},
    {"--schedule", "=MOVES", set_schedule, "the same, with the switches that explore has found"},
    {"--races", "", set_races, "report data races; implies --seed=0 unless there is another"},

    {"-cp", " PATH", set_class_path, "folders and jars to find classes in, parted by colons", .heading = "Classes",
     .may_be_empty = true},
    {"-jar", "", set_jar, "PROGRAM is a jar, whatever its name"},
    {"--jdk", "=DIR|none", set_jdk, "the class library; by default JAVA_HOME, then java on the PATH"},
    {"--encoding", "=NAME", set_encoding, "how .java files were saved, such as GBK (UTF-8)"},
    {"--source", " N", set_source_version, "compile a source file as Java N"},
    {"--enable-preview", "", enable_preview, "allow the JDK's preview features"},
    {"--nativeLib", "=LIB", add_native_library, "bind static native methods to this library's C functions"},
    {"-D", "NAME=VALUE", add_property, "set a system property"},
    {"-ea", "", enable_assertions, "enable assertions"},
    {"--finalization=disabled", "", ignore_finalizers, "never run finalizers"},
    {"--add-opens", " M/P=TARGET", add_opens, "open a package of the JDK to reflection and to bytecode"},
    {"--add-exports", " M/P=TARGET", add_exports, "let the program use a package that the JDK does not export"},

    {"--gc", "=KIND", set_collector, "semispace (the default), or generational as HotSpot's Serial collector",
     .heading = "Memory"},
    {"-Xmx", "SIZE", set_max_heap, "the largest heap, all spaces together (4g, or half the memory)"},
    {"-Xms", "SIZE", set_initial_heap, "the first heap (16m)"},
    {"-Xmn", "SIZE", set_young_size, "the young generation (up to a third of the heap); implies --gc=generational"},
    {"-Xss", "SIZE", set_stack, "each thread's stack (2m)"},
    {"--gcStress", "[=N]", set_stress, "collect at every Nth allocation, from main on"},
    {"--gcStressBoot", "", set_stress_boot, "the same, while the library boots too"},
    {"--verifyHeap", "", set_verify_heap, "check the heap at each collection"},

    {"--release", " N", set_source_version},
    {"-encoding", " NAME", set_encoding},
    {"-classpath", " PATH", set_class_path, .may_be_empty = true},
    {"--class-path", " PATH", set_class_path, .may_be_empty = true},
    {"-enableassertions", "", enable_assertions},
    {"-da", "", disable_assertions},
    {"-disableassertions", "", disable_assertions},
    {"-ea:", "NAME", enable_some_assertions},
    {"-enableassertions:", "NAME", enable_some_assertions},
    {"-da:", "NAME", disable_some_assertions},
    {"-disableassertions:", "NAME", disable_some_assertions},
    {"-Xlog", "", set_log, .implied = ""},
    {"-Xloggc:", "FILE", set_print_path},
    {"-verbose:gc", "", set_verbose_gc, .implied = "on"},
    {"-Xint", "", set_nothing},
    {"--add-modules", " M,...", add_modules},
    {"-server", "", set_idle},
    {"-esa", "", set_system_assertions, .implied = "on"},
    {"-enablesystemassertions", "", set_system_assertions, .implied = "on"},
    {"-dsa", "", set_system_assertions, .implied = "off"},
    {"-disablesystemassertions", "", set_system_assertions, .implied = "off"},
    {"-javaagent:", "JAR", set_agent},
    {"-agentlib:", "NAME", refuse_native_agent},
    {"-agentpath:", "FILE", refuse_native_agent},
    {"--module-path", " PATH", refuse_modules},
    {"-p", " PATH", refuse_modules},
    {"--module", " NAME", refuse_modules},
    {"-m", " NAME", refuse_modules},
    {"-Xcomp", "", set_idle},
    {"-Xbatch", "", set_idle},
    {"-d64", "", set_idle},
    {"-noverify", "", set_idle},
    {"-Xverify:", "MODE", set_idle},
    {"-Xnoclassgc", "", set_idle},
    {"-verbose:class", "", set_idle},
    {"-client", "", set_idle},
    {"-Xmixed", "", set_idle},
    {"-Xshare:", "MODE", set_idle},
    {"--enable-native-access", " M,...", set_nothing},

#define FLAG(name, value, setter) {"-XX:" #name, "=" value, setter},
#define SWITCH(name, setter, on, off) \
    {"-XX:+" #name, "", setter, .implied = (on)}, {"-XX:-" #name, "", setter, .implied = (off)},
#define IDLE_FLAG(name) FLAG(name, "VALUE", set_idle)
#define IDLE_SWITCH(name) SWITCH(name, set_idle, "on", "off")
#include "vm/options/hotspot_flags.def"
    {0},
};

void options_print_help(Text *out)
{
    enum { HELP_COLUMN = 28 };
    FOR_EACH_OPTION(option) {
        if (option->heading != NULL)
            text_printf(out, "\n%s:\n", option->heading);
        if (option->help == NULL)
            continue;
        text_printf(out, "  %s%-*s", option->name, HELP_COLUMN - 2 - (int)strlen(option->name), option->value);
        for (const char *c = option->help; *c != '\0'; c++)
            text_printf(out, "%c%*s", *c, *c == '\n' ? HELP_COLUMN : 0, "");
        text_add_char(out, '\n');
    }
}

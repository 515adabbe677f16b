/* main.c - the markvm command. */
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "tools/command/report.h"
#include "tools/command/subcommands.h"
#include "tools/command/support/arguments.h"
#include "tools/command/support/process.h"
#include "tools/command/support/run_outcome.h"
#include "tools/command/support/table.h"
#include "vm/launch/javac.h"
#include "vm/markvm.h"
#include "vm/options/command_line.h"
#include "vm/options/options.h"
#include "vm/run/exit.h"
#include "vm/run/outcome.h"

typedef struct {
    const char *name;
    int (*run)(int count, char *const words[]);
    const char *usage, *purpose;
    const char *help; /* May be NULL. */
} Subcommand;

static const Subcommand subcommands[] = {
    {"asm", subcommand_asm, "[-d DIR] [--portable] Foo.j...",
     "write class files; with --portable, ones that java can run"},
    {"disasm", subcommand_disasm, "Foo.class|Foo.java...", "print assembly that gives the same code again"},
    {"decode", subcommand_decode, "[--header=FORMAT] [WORD]", "explain a mark word, bit by bit", decode_help},
    {"layout", subcommand_layout, "[options] CLASS|JAR|MODULE",
     "show offsets, gaps and the place of the hash, or take a census", layout_help},
    {"compare", subcommand_compare, "[options] PROGRAM [arguments]",
     "run each combination of options such as --hashCode=0..6, and print one table", compare_help},
    {"profile", subcommand_profile, "[options] PROGRAM [arguments]",
     "show which classes and lines allocate, hash and lock, and what each header would save", profile_help},
    {"explore", subcommand_explore, "[options] PROGRAM [arguments]",
     "search the schedules for races, deadlocks and failures, and print the command that replays each", explore_help},
    {"debug", subcommand_debug, "[options] PROGRAM [arguments]",
     "step through a program and its threads, and watch headers change", debug_help},
};

static bool asks_for_help(const char *word)
{
    return strcmp(word, "--help") == 0 || strcmp(word, "-help") == 0 || strcmp(word, "-h") == 0;
}

static void print_usage(const char *before, const Subcommand *subcommand)
{
    printf("%smarkvm %s %s\n      %s\n", before, subcommand->name, subcommand->usage, subcommand->purpose);
}

static void print_help(void)
{
    SCOPED_TEXT(option_help);
    options_print_help(&option_help);
    printf("Usage: markvm [options] PROGRAM [arguments]\n\n"
           "Runs a program on a small JVM whose object headers you can watch.\n"
           "PROGRAM is Foo.j, Foo.java, Foo.class, app.jar, or a class name with -cp.\n"
           "Before it, @FILE stands for the words in that file.\n"
           "%s\nHotSpot's spellings, such as -XX:hashCode=2, work too.\n\nOther commands:\n",
           option_help.chars);
    for (size_t i = 0; i < COUNT_OF(subcommands); i++)
        print_usage("  ", &subcommands[i]);
    printf("  markvm --version\n");
}

/* A result that could not be written is a failure. */
static int finish(int status) { return finish_printing(stdout) ? status : EXIT_FAILURE; }

static int run_subcommand(const Subcommand *subcommand, int count, char *const words[])
{
    if (count == 0 || !asks_for_help(words[0]))
        return subcommand->run(count, words);
    print_usage("Usage: ", subcommand);
    if (subcommand->help != NULL)
        printf("\n%s", subcommand->help);
    return EXIT_SUCCESS;
}

static int run_program(int count, char *const words[])
{
    if (!markvm_configure(count, words))
        return EXIT_USAGE;
    signal(SIGPIPE, SIG_IGN); /* The run ends in good order instead, and its record is completed. */
    for (size_t i = 0; i < options.arguments.count; i++)
        arguments_note_if_misplaced(options.program, options.arguments.items[i], NULL);
    if (options.watches_library && !options_ask_to_watch())
        complain("--watchLibrary does nothing without --trace, --stats, --record or --report");
    report_prepare();
    return markvm_run();
}

/* The index of -version among the options, or -1. After the program's name it is one of the program's arguments. */
static int find_version_word(int count, char *const words[])
{
    for (int i = 0; i < count && (words[i][0] == '-' || words[i][0] == '@'); i += 1 + option_takes_next_word(words[i]))
        if (strcmp(words[i], "--version") == 0 || strcmp(words[i], "-version") == 0)
            return i;
    return -1;
}

/* The words before -version are checked: that is how people try out a flag. */
static int print_version(int count, char *const words[])
{
    SCOPED_TEXT(error);
    SCOPED_TEXT(notes);
    if (count > 0) {
        command_line_parse(count, words, &error);
        command_line_print_notes(&notes);
        fputs(text_chars(&notes), stderr);
    }
    if (error.length > 0) {
        complain("%s", error.chars);
        return EXIT_USAGE;
    }
    command_line_print_flags();
    printf("markvm %s\n", MARKVM_VERSION);
    return EXIT_SUCCESS;
}

/* Otherwise the first file to be opened would get that number, and with it the program's output. */
static void fill_closed_streams(void)
{
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        if (fcntl(descriptor, F_GETFD) == -1)
            open("/dev/null", O_RDONLY);
}

int main(int argc, char *argv[])
{
    fill_closed_streams();
    signal(SIGXFSZ, SIG_IGN); /* A file that passes `ulimit -f` is then an error like a full disk. */
#ifndef MARKVM_SANITIZED      /* A sanitizer makes javac slower here than on the JDK's own VM. */
    javac_markvm = process_own_file();
#endif
    const char *first = argc > 1 ? argv[1] : "";
    for (size_t i = 0; i < COUNT_OF(subcommands); i++)
        if (strcmp(first, subcommands[i].name) == 0)
            return finish(run_subcommand(&subcommands[i], argc - 2, argv + 2));
    const char *channel = after_start(first, OUTCOME_CHANNEL_WORD);
    if (channel != NULL) {
        outcome_open((int)strtol(channel, NULL, 10));
        return run_program(argc - 2, argv + 2);
    }
    if (asks_for_help(first)) {
        print_help();
        return finish(EXIT_SUCCESS);
    }
    int version_at = find_version_word(argc - 1, argv + 1);
    return version_at >= 0 ? finish(print_version(version_at, argv + 1)) : run_program(argc - 1, argv + 1);
}

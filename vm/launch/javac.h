/* javac.h - one run of the JDK's compiler, which is a Java program like any other.
 *
 * A second markvm runs it, in a process of its own. So compiling leaves no trace in the VM that runs the program: its
 * addresses, hashes and schedule are the same whether or not its classes were in the cache. */
#pragma once

#include "vm/launch/copies.h"

#define JAVAC_MAIN_CLASS "com.sun.tools.javac.Main"

/* The markvm command's file. A program that embeds the VM has none, and then the JDK's bin/javac is started. */
extern const char *javac_markvm;

typedef struct {
    const char *workplace;  /* The class files go to its subfolder "classes". */
    const char *class_path; /* Of absolute entries. */
    const Strings *flags;   /* Those that the user's options call for. */
    bool skips_processors;
    bool spells_out_types; /* Its messages then say java.util.List, not List. */
} JavacSetting;

typedef struct {
    bool has_succeeded, has_run_processors;
    bool has_broken_processor; /* One could not be loaded, or threw, as a Lombok does that is too old for the JDK. */
    Strings messages;          /* By line. */
    Strings loaded;            /* The sources, class files and jars that it found for itself. */
    Strings written;
} JavacOutcome;

/* Other sources are looked for under `source_path`. False, with the cause in `error`, if javac could not be started. */
bool javac_run(const JavacSetting *setting, const Copies *copies, const char *source_path, JavacOutcome *outcome,
               Text *error);
void javac_outcome_free(JavacOutcome *outcome);

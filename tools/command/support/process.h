/* process.h - what the command needs of the operating system to run itself again as a child process. */
#pragma once

#include "runtime/support/text.h"

/* Descriptors that an exec closes. On failure errno is set. A process may have one temporary file, which goes
 * when it ends. */
bool process_pipe(int ends[2]);
int process_temporary_file(void);
/* A path that opens the descriptor's file anew, with a position of its own. */
void process_descriptor_path(Text *out, int descriptor);

const char *process_command_name(void); /* As it was typed, where the system keeps that. */
const char *process_own_file(void);     /* This executable's path, or NULL if the system does not tell. */
/* After a fork, runs this executable again; on Linux it then ends with its parent. Returns only on failure. */
void process_become_child(char *const words[]);

/* For a booted VM that forks copies of itself. The first notes its signal handlers and its open files, and lets signals
 * end it as they would any command. The second, in a copy, puts the handlers back and gives it its own position in
 * each file; on Linux the copy then ends with its parent. */
void process_take_snapshot(void);
void process_restore_snapshot(void);

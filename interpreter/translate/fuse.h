/* fuse.h - choosing a handler for each instruction of optimised code.
 *
 * A *fusion* is a handler that does a run of ops, each in one variant (code.h), with one dispatch. The instructions
 * that it covers keep their own handlers and sites, so jumps, exceptions and GC maps need not know. */
#pragma once

#include "interpreter/translate/code.h"

/* Every op has one for its plain variant. Those for the others are fusions of one op. */
bool has_handler(Op op, Variant variant);

void fuse(Instruction *code, size_t count);

/* scope.h - a method's slots and regions, and the state that each of its blocks starts from. */
#pragma once

#include "interpreter/translate/translator.h"

/* Finds the method's code and blocks. False if the code is unsound, as only unverified library code can be. */
bool scope_analyse(Scope *scope);

void push_arguments(Translator *t, const Method *method);
void emit_short_cut(Translator *t, Method *method); /* What comes before its bytecode or its native, if anything. */
/* Makes `scope` the current one. Its arguments are on top of the stack; an inlined method reads them where they are. */
void scope_open(Translator *t, Scope *scope);

/* Binds the block's label, and puts the values as every jump to it leaves them. */
void scope_start_block(Translator *t, const Block *block);
/* For a block that is entered without its label. */
void scope_drop_dead_locals(Translator *t, const Block *block);
/* Makes `block` the current one, with its try blocks, and leaves the values as they are. */
void scope_enter_region(Translator *t, const Block *block);

void scope_announce_bytecode(Translator *t, const Bytecode *bytecode);

/* table.h - every option that there is, as a row: its name, the form of its value, and the function that takes it. */
#pragma once

#include "vm/options/setters/setters.h"

/* The help shows `name` and `value` side by side, and how `value` starts gives the syntax:
 *
 *   ""  none      "=N"  required      "[=N]"  optional      " N"  the next word, or after =      "N"  joined on */
typedef struct {
    const char *name, *value;
    Setter *set;
    const char *help;    /* NULL for another spelling, which is not shown. */
    const char *implied; /* The value of an option that takes none. */
    const char *heading; /* Of the group that starts here. */
    bool may_be_empty;
} Option;

extern const Option option_table[]; /* Ends with an empty row. */
#define FOR_EACH_OPTION(option) for (const Option *option = option_table; option->name != NULL; option++)

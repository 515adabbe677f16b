/* judge.h - what went wrong in one run.
 *
 * Of its failures only the first counts, since the rest may follow from it: a thread that dies of an exception leaves
 * another waiting for ever. Races count besides. */
#pragma once

#include "tools/command/support/run.h"

typedef enum {
    FINDING_EXCEPTION,
    FINDING_DEADLOCK,
    FINDING_EXIT,
    FINDING_TIMEOUT,
    FINDING_OUTPUT,
    FINDING_RACE,
    FINDING_VARIANT, /* No fault: without --expect, an output that the plain schedule does not give. */
} FindingKind;

typedef struct {
    FindingKind kind;
    uint64_t key;     /* The same for the same bug in any run, whatever the messages and the threads are. */
    uint64_t subject; /* If not 0: findings that have the same are one bug too. */
    Text summary;     /* One line. */
    Strings details, places;
    bool loses_update; /* A race: this run shows the harm. */
} Symptom;

typedef VECTOR(Symptom) Symptoms;

/* What runs should print. Until this is called, outputs are not compared. The bytes must last. */
void judge_expect(Bytes output, const char *source, FindingKind kind_if_different);

Symptoms judge(const Run *run);
void symptom_free(Symptom *symptom);
void symptoms_free(Symptoms *symptoms);

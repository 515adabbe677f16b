/* mark.h - the first half of a full collection: finding the live objects without moving any. */
#pragma once

#include "gc/collector.h"
#include "gc/generational/generations.h"

/* Fills in the live map, and clears the references whose referents are dead. */
void mark_live_objects(const Collection *collection, const GcClient *client, const Generations *heap);

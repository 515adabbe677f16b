/* roots.h - where a collection starts: the references that lie outside the heap.
 *
 * An object is alive if a chain of references leads to it from a *root*: a local variable, a lock record, a handle, a
 * static field. The collector must know every root exactly, since it rewrites each when its object moves. A *weak* root
 * is rewritten too, but keeps nothing alive. */
#pragma once

#include "gc/collector.h"

/* A root that lasts as long as the VM: a static field, a class's mirror, a constant. Those of a class that can be
 * unloaded are in root_groups.h. */
Handle root_new(Ref object);

/* Keeps an object for good, and has it copied before all others. The world is stopped. */
void roots_add_leading(Ref object);

/* Visits each strong root once. The world is stopped. */
void roots_visit(const GcClient *client, RefVisitor visit);

/* Once it is known what lives: has the monitors and the client's tables follow their objects, and drop the dead. */
void weak_roots_sweep(const GcClient *client, RefVisitor update);

/* The reference objects whose referents have died, linked through their `discovered` fields until the class library
 * takes them. Adding one wakes the thread that is named here. */
void cleared_references_add(Ref holder, const Shape *shape);
void cleared_references_visit(RefVisitor visit); /* The first, which is a root. */
void cleared_references_notify(Thread *handler);
bool cleared_references_exist(void);
Ref cleared_references_take(void);

// An app with ghosts and no renderer, in which a Runner is at x = tick / 4, turned by tick / 100 about Y.
#ifndef TERN_TESTS_GHOST_RIG_H
#define TERN_TESTS_GHOST_RIG_H

#include "asset/builder.h"
#include "support/scratch.h"
#include "support/seeds.h"

#include <stdatomic.h>
#include <tern/save.h>
#include <tern/scene.h>

TERN_TAG(Runner);
// While it has a ghost, a system records the entities in every `every`-th tick.
TERN_RESOURCE(Recording, presentation, opaque(TernGhost *, ghost), (TernEntity, entities, 2), (uint32_t, every));

extern atomic_size_t allocations;

TernApp *open_app(int tick_rate);
TernEntity spawn_runner(TernApp *app);
// The first 200 ticks of a runner, at 60 a second.
TernGhost *record_run(uint32_t every);
void step(TernApp *app, int ticks);
// Runs ticks, then frames, until a frame has shown this point between two ticks. It must lie ahead.
void show_tick(TernApp *app, double tick);
// Null if there is none.
TernEntity figure(TernApp *app, uint32_t index);
const TernTransform *figure_place(TernApp *app, uint32_t index);

int run_file_tests(void);
int run_showing_tests(void);

#endif

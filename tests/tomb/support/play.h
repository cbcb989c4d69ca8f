// Playing a level in a test. Link tern_tomb_support, and include "tomb/support/play.h".
#ifndef TOMB_TESTS_PLAY_H
#define TOMB_TESTS_PLAY_H

#include "support/test.h"
#include "tomb/build/builder.h"
#include "tomb/game.h"

/// `tomb` is opened afresh by each call that takes a TombPlay. Call tomb_play_reopen after your own steps and loads.
typedef struct TombPlay {
    TernApp *app;
    TernWorld *world;
    Tomb tomb;
} TombPlay;

/// The path of a community level, such as "trrando-test1.phd", until the next call. It skips the test unless
/// TERN_TEST_LEVELS names a folder that holds it, so call it before you allocate.
const char *tomb_community_level(const char *name);

/// An app with the rules alone, on one thread, whose level has begun and has had one tick without keys.
TombPlay tomb_play(const TombGameDesc *desc);
TombPlay tomb_play_community(const char *name);
/// Ends the builder.
TombPlay tomb_play_built(TombBuilder *builder);
/// The same for an app of your own, to which you have added the game.
TombPlay tomb_play_app(TernApp *app);
void tomb_play_end(TombPlay *play);

void tomb_play_reopen(TombPlay *play);
/// Posts what it takes for just these keys to be held in the next tick.
void tomb_play_hold(TombPlay *play, uint32_t keys);
void tomb_play_ticks(TombPlay *play, uint32_t keys, int ticks);
/// Puts Lara there at rest, in the room that is found from `room`.
void tomb_play_place(TombPlay *play, int32_t room, TombLength3 at, TombAngle yaw);

#endif

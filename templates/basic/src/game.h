// The game's data. The engine knows every field, so it saves them, shows them in the inspector and keeps them through
// a reload.
#ifndef GAME_H
#define GAME_H

#include <tern/tern.h>

#define ISLAND_RADIUS 8.0f

TERN_COMPONENT(Ball, (TernVec3, velocity));
TERN_COMPONENT(Gem, (int, worth));
TERN_RESOURCE(Score, (int, points));

// The whole game, for main.c and the test to add to an app.
const TernFeature *game_feature(void);

#endif

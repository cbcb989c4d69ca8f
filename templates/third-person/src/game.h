// The game's data. The engine knows every field, so assets/level.yaml can set them, F12 shows them, and they last
// through a reload.
#ifndef GAME_H
#define GAME_H

#include <tern/tern.h>

#define TERN_DEFAULTS_Hero (.walk_speed = 3, .run_speed = 6)
TERN_COMPONENT(Hero, (float, walk_speed), (float, run_speed), // Metres a second.
               (TernVec3, checkpoint),                        // Where a mishap takes it back to.
               brings(TernCharacter), brings(TernAnimation));

// Goes as far as `travel` and back, once in every `period` seconds, as `angle` makes a full turn.
#define TERN_DEFAULTS_Shuttle (.period = 6)
TERN_COMPONENT(Shuttle, (TernVec3, travel), (float, period), (float, angle));

// What a sensor does to the hero who enters it.
TERN_TAG(Coin);
TERN_TAG(Hazard);
TERN_TAG(Checkpoint);
TERN_TAG(Goal);

// One attempt at the level.
TERN_RESOURCE(Round, (int, coins), (int, mishaps), (float, seconds), (bool, won));

extern const TernFeature HERO;  // hero.c: moving, animating and the camera.
extern const TernFeature LEVEL; // level.c: the scene and its rules.
extern const TernFeature MENUS; // menus.c: the HUD, the pause and the end.

// Adds the whole game to an app, for main.c and the test.
void add_game(TernApp *app);

#endif

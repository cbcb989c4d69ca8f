// A small game for the inspector to work on.
#ifndef TERN_TESTS_INSPECTOR_RIG_H
#define TERN_TESTS_INSPECTOR_RIG_H

#include "support/scratch.h"
#include "support/test.h"

#include <tern/app.h>
#include <tern/save/prefab.h>
#include <tern/scene/camera.h>
#include <tern/scene/model.h>

TERN_ENUM(Mood, MOOD_CALM, MOOD_CROSS, (MOOD_WILD, 7));
TERN_STRUCT(Stop, (TernVec3, at), (TernEntity, guard));
TERN_STRUCT(Engine, (float, thrust), (uint8_t, gear));
#define TERN_DEFAULTS_Cart (.speed = 6)
TERN_COMPONENT(Cart, brings(TernTransform), (float, speed), (Mood, mood), (bool, lit), (TernEntity, tows),
               (Engine, engine), (int16_t, cargo, 3), (char, plate, 8), (TernString, motto), list(Stop, stops));
TERN_STRUCT(Paces, (int16_t, value));
TERN_STRUCT(Spot, (Paces, x), (Paces, y));
TERN_RESOURCE(Purse, (int, coins), (TernEntity, holder), (Spot, buried));

extern TernApp *app;
extern TernWorld *world;
extern TernEntity cart, wheel, crate;

// The cart rolls along X from (-3, 0, -4) with its wheel, and the crate stands at the origin. The camera is at
// (0, 0, 10), and 10 m show from the bottom of its picture to the top.
void open_game(const char *flag, const char *value);
int open_rig(void **state);
int close_rig(void **state);
int run_panel_tests(void);

#define POSITION(entity) (tern_get(world, (entity), TernTransform)->position)
#define SAME(a, b) assert_true(tern_entity_equal((a), (b)))

#endif

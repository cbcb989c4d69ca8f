// What the tests of flight share.
#ifndef TESTS_SPACE_FLIGHT_H
#define TESTS_SPACE_FLIGHT_H

#include "space/craft/wiring.h"
#include "space/flight/regimes.h"
#include "space/game.h"
#include "space/pilot/pilot.h"
#include "support/test.h"

#include <tern/tern.h>

#define EARTH_MU 3.986004418e14
#define EARTH_RADIUS 6378137.0
#define MOON_RADIUS 1737400.0

typedef struct Game {
    TernApp *app;
    TernWorld *world;
} Game;

/// All of the pilot's: the three of the stick, the three of RCS, and the rest.
extern const char *const actions[18];

/// The scenario, after its first tick.
Game start_scenario(const char *name, int threads);
/// A universe with no craft.
Game start_empty(bool n_body);
TernEntity add_in_orbit(Game game, const char *design, uint32_t body, SpaceState state);
/// At rest over the turning ground, upright, so high above it.
TernEntity add_above_ground(Game game, const char *design, uint32_t body, TernDVec3 up, double height);
void run(Game game, int ticks);
/// For one tick.
void press(Game game, const char *action);
void hold(Game game, const char *action, float value);
void set_warp(Game game, uint32_t level);

const SpaceUniverse *universe_of(Game game);
const SpacePilot *pilot_of(Game game);
const SpaceFlight *flown(Game game);
const SpaceCraft *flown_craft(Game game);
size_t count_with(Game game, const TernType *type);
/// The first entity of the craft that has the component.
TernEntity find_on(Game game, TernEntity craft, const TernType *type);
SpaceState circle(double mu, double radius);

#define assert_vector(actual, expected, tolerance) \
    assert_near(tern_dvec3_distance((actual), (expected)), 0, (tolerance))

int run_orbit_tests(void);
int run_universe_tests(void);
int run_craft_tests(void);
int run_warp_tests(void);
int run_ground_tests(void);
int run_save_tests(void);
int run_command_tests(void);
int run_mission_tests(void);
int run_agreement_tests(void);

#endif

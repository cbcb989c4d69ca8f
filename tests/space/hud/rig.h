// The game with its HUD, on a screen of 1280 by 720 units, and a player's hands.
#ifndef TERN_TESTS_SPACE_HUD_RIG_H
#define TERN_TESTS_SPACE_HUD_RIG_H

#include "space/hud/map.h"
#include "support/scratch.h"

#include <tern/tern.h>

// From the fact sheet's sources: WGS 84 and the IAU.
#define EARTH_MU 3.986004418e14
#define EARTH_RADIUS 6378137.0
#define MOON_RADIUS 1737400.0

extern TernApp *app;

#define resource(Type) tern_edit_resource(tern_app_world(app), Type)

// With `shown` false it has none of the HUD's features.
TernApp *open_game(const char *scenario, bool shown);
// Opens `app`, with its saves in the working folder.
void play(const char *scenario);
int rig_close(void **state);
#define hud_test(name) cmocka_unit_test_setup_teardown(name, enter_scratch, rig_close)

SpaceReadings readings(void);
uint64_t tick(void);
uint64_t hash(void);

// Called after each frame, unless it is null.
extern void (*after_frame)(void);
void frames(int count);
void set_control(int control, float value);
// These run frames until it has had its effect.
void tap(int control);
void point_at(TernVec2 at);
void click_at(TernVec2 at);
// A menu's widget, or a spot of the HUD's.
void click(const char *name);
bool shows(const char *name);

int run_figure_tests(void);
int run_map_tests(void);
int run_menu_tests(void);

#endif

// The scenarios, each a list of features.
#include "game.h"

#include "builder/builder.h"
#include "hud/hud.h"
#include "parts/catalogue.h"
#include "pilot/pilot.h"
#include "planet/ground.h"
#include "planet/terrain.h"
#include "planet/tour.h"
#include "view/view.h"

#include <stdio.h>

enum {
    MOST_FEATURES = 20,
    LINGERING_TICKS = 3 * SPACE_RATE, // From a mission's result to the program's end.
};

typedef struct Scenario {
    SpaceScenarioInfo info;
    TernScenarioEntry features[MOST_FEATURES];
} Scenario;

static const SpaceUniverseDesc n_bodies = {.n_body = true}, all_planets = {.planets = true, .n_body = true};
static const bool map_open = true;

// clang-format off
#define WITH(name) {&space_##name##_feature, NULL}
#define FLYING WITH(flight), WITH(machines), WITH(propulsion), WITH(aerodynamics), WITH(staging), WITH(ground), \
    WITH(pad), WITH(view), WITH(terrain), WITH(sounds)
#define PILOTED WITH(universe), FLYING, WITH(pilot), WITH(instruments), WITH(map)

static const Scenario scenarios[] = {
    {{"menu", "", ""}, {WITH(universe), FLYING, WITH(in_orbit)}},
    {{"launch", "Launch", "Fly a rocket from the pad to orbit."}, {PILOTED, WITH(on_pad)}},
    {{"orbit", "Orbit", "Start 200 km up, with the fuel to land on the Moon."}, {PILOTED, WITH(in_orbit)}},
    {{"lander", "Lander", "Fly the last kilometre to the Moon's ground."}, {PILOTED, WITH(over_moon)}},
    {{"builder", "Hangar", "Build a rocket of your own."}, {WITH(builder)}},
    {{"vehicles", "Ten rockets", "Thrown up at 0 to 450 m/s. Fly any of them."}, {PILOTED, WITH(fleet)}},
    {{"terrain", "Tour", "Fly a camera over the Earth and the Moon."},
     {WITH(universe), WITH(tour), WITH(view), WITH(terrain), WITH(tour_view)}},
    {{"nbody", "Many bodies", "The Sun, four planets and the Moon, all pulling on each other."},
     {{&space_universe_feature, &all_planets}, FLYING, WITH(pilot), WITH(instruments), {&space_map_feature, &map_open},
      WITH(in_high_orbit)}},
    {{"auto-orbit", "Autopilot to orbit", "Watch a launch."}, {PILOTED, WITH(on_pad), WITH(auto_orbit)}},
    {{"auto-moon", "Autopilot to the Moon", "Watch a flight from orbit to a landing."},
     {PILOTED, WITH(in_orbit), WITH(auto_moon)}},
};
// clang-format on

const SpaceScenarioInfo *space_scenario_at(size_t index)
{
    return index < TERN_COUNT(scenarios) - 1 ? &scenarios[index + 1].info : NULL;
}

static void add_scenario(TernApp *app, const Scenario *scenario, const SpaceGameDesc *desc)
{
    TernScenarioEntry entries[MOST_FEATURES];
    size_t count = 0;
    for (const TernScenarioEntry *entry = scenario->features; entry->feature; entry++) {
        if (desc->shown || !entry->feature->presentation) {
            const bool perturbed = desc->n_body && entry->feature == &space_universe_feature && !entry->argument;
            entries[count++] = (TernScenarioEntry){entry->feature, perturbed ? &n_bodies : entry->argument};
        }
    }
    tern_app_add_scenario(app, scenario->info.name, entries, count);
}

TERN_SYSTEM(end_with_mission, optional_res(SpaceMission, mission), res(TernTime, time), world(world))
{
    if (mission && mission->outcome != SPACE_UNDER_WAY && time->tick - mission->end_tick >= LINGERING_TICKS) {
        printf("%.*s\n", (int)sizeof mission->status, mission->status);
        tern_quit(world, mission->outcome == SPACE_SUCCESS ? 0 : 1);
    }
}

// One that is chosen from the menu shows its result and the game goes on, as a replay of that must. Without a window,
// nobody is there to end one that comes from a save.
static bool ends_with_mission(TernApp *app, const Scenario *named)
{
    for (const TernScenarioEntry *entry = named->features; entry->feature; entry++) {
        if (entry->feature == &space_auto_orbit_feature || entry->feature == &space_auto_moon_feature) {
            return true;
        }
    }
    return tern_resource(tern_app_world(app), TernOptions)->headless && !tern_app_flag(app, "--replay", "FILE", NULL);
}

static bool is_same_name(const char *typed, const char *name)
{
    while (*name && (*typed == '_' ? '-' : *typed | 0x20) == *name && *typed) {
        typed++, name++;
    }
    return !*name && !*typed;
}

bool space_game_add(TernApp *app, const SpaceGameDesc *desc)
{
    tern_app_set_version(app, "game", "1");
    tern_app_add_feature(app, &space_catalogue_feature, NULL);
    if (desc->shown) {
        tern_app_add_feature(app, &space_part_models_feature, NULL);
        tern_app_add_feature(app, &space_menus_feature, NULL);
    }
    if (desc->ask) {
        space_tour_ask_flags(app);
        space_view_ask_flags(app);
    }
    TernText names = {0};
    for (size_t i = 0; i < TERN_COUNT(scenarios); i++) {
        add_scenario(app, &scenarios[i], desc);
        tern_text_append(&names, "%s%s", i ? ", " : "", scenarios[i].info.name);
    }
    const char *name = desc->ask ? tern_app_argument(app, "SCENARIO", false, names.items) : desc->scenario;
    name = name ? name : desc->shown ? "menu" : "launch";
    size_t index = 0;
    while (index < TERN_COUNT(scenarios) && !is_same_name(name, scenarios[index].info.name)) {
        index++;
    }
    const bool known = index < TERN_COUNT(scenarios) ||
                       tern_set_error("there is no scenario \"%s\"; choose from %s", name, names.items);
    tern_array_free(&names);
    if (known) {
        tern_enter_scenario(tern_app_world(app), scenarios[index].info.name);
        if (desc->ask && ends_with_mission(app, &scenarios[index])) {
            tern_add_system(app, end_with_mission, .stage = TERN_LAST);
        }
    }
    return known;
}

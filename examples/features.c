// Features and scenarios: the same herd is taken from a meadow to a desert, and each level cleans up after itself.
#include <stdio.h>
#include <tern/tern.h>

// The interface "terrain" is this resource, whichever feature provides it.
TERN_RESOURCE(Terrain, (int, grass));
TERN_COMPONENT(Goat, (int, eaten));
TERN_QUERY(Goats, read(Goat, goat));

static bool set_up_terrain(TernApp *app, const void *argument)
{
    tern_set_resource(tern_app_world(app), copy(Terrain, *(const Terrain *)argument));
    return true;
}

static const TernFeature TERRAIN = {.name = "flat_terrain", .setup = set_up_terrain, .provides = {"terrain"}};

TERN_SYSTEM(breed, commands(world))
{
    tern_spawn_many(world, 3, &(TernValue){TERN_TYPE(Goat), NULL}, 1, NULL);
}

TERN_SYSTEM(graze, write(Goat, goat), res(Terrain, terrain))
{
    goat->eaten += terrain->grass;
}

// A feature's teardown runs while its data is still there.
TERN_SYSTEM(tally, query(Goats, goats))
{
    int eaten = 0;
    tern_each (Goats, row, goats) {
        eaten += row.goat->eaten;
    }
    printf("%zu goats ate %d\n", tern_query_count(goats), eaten);
}

static bool set_up_herd(TernApp *app, const void *argument)
{
    (void)argument;
    return tern_add_system(app, breed, .stage = TERN_STARTUP) && tern_add_system(app, graze) &&
           tern_add_system(app, tally, .stage = TERN_TEARDOWN);
}

static const TernFeature HERD = {.name = "herd", .setup = set_up_herd, .needs = {"terrain"}};

// It belongs to no scenario, so it lives through both.
TERN_SYSTEM(travel, res(TernTime, time), commands(world))
{
    if (time->tick == 10) {
        tern_enter_scenario(world, "desert");
    } else if (time->tick == 20) {
        tern_quit(world, 0);
    }
}

int main(int argc, char **argv)
{
    static const Terrain lush = {.grass = 5}, dry = {.grass = 1};
    TernApp *app = tern_app_create(&(TernAppDesc){.argc = argc, .argv = argv, .headless = true});
    tern_add_scenario(app, "meadow", &HERD, (&TERRAIN, &lush));
    tern_add_scenario(app, "desert", &HERD, (&TERRAIN, &dry));
    tern_add_system(app, travel);
    tern_enter_scenario(tern_app_world(app), "meadow");
    return tern_app_run(app);
}

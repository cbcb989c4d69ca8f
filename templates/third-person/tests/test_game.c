// Plays the game without a window. The same input always gives the same game, so a test needs no waiting and no luck.
#include "game.h"

#include <stdio.h>

static TernApp *start(void)
{
    TernApp *app = tern_app_create(&(TernAppDesc){.headless = true});
    add_game(app);
    return app;
}

// Returns the round as it then stands.
static Round play(TernApp *app, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        TERN_ASSERT(tern_app_step(app), "%s", tern_error());
    }
    return *tern_resource(tern_app_world(app), Round);
}

static void hold(TernApp *app, const char *action, float value)
{
    tern_post(app, (TernActionChange, .action = tern_hash_text(action), .value = value));
}

static TernEntity find_hero(const TernWorld *world)
{
    const TernEntity hero = tern_find_named(world, (TernEntity){0}, "hero");
    TERN_ASSERT(!tern_entity_is_null(hero), "the level has no hero");
    return hero;
}

static void expect_hero_near(TernApp *app, TernVec3 place, float metres)
{
    const TernWorld *world = tern_app_world(app);
    const TernVec3 at = tern_get(world, find_hero(world), TernTransform)->position;
    TERN_ASSERT(tern_vec3_distance(at, place) < metres, "the hero is at %g, %g, %g", at.x, at.y, at.z);
}

static void test_walking_follows_the_camera(void)
{
    TernApp *app = start();
    hold(app, "look_right", TERN_PI / 6); // At 3 radians a second, that is a quarter turn in one second.
    play(app, 60);
    hold(app, "look_right", 0);
    hold(app, "move_forward", 1);
    play(app, 60);
    expect_hero_near(app, tern_vec3(3, 0, 0), 0.2f);
    tern_app_destroy(app);
}

static void test_hazards_send_the_hero_back(void)
{
    TernApp *app = start();
    hold(app, "move_forward", -1);
    play(app, 120); // Six metres, and the island ends after five.
    hold(app, "move_forward", 0);
    TERN_ASSERT(play(app, 90).mishaps == 1, "the sea did nothing");
    expect_hero_near(app, tern_vec3(0, 0, 0), 0.1f);

    hold(app, "move_forward", 1);
    play(app, 330); // 16.5 metres, into the way of a mine that comes by every two seconds.
    hold(app, "move_forward", 0);
    TERN_ASSERT(play(app, 120).mishaps == 2, "the mine did nothing");
    tern_app_destroy(app);
}

static void test_winning_and_starting_again(void)
{
    TernApp *app = start();
    TernWorld *world = tern_app_world(app);
    TERN_ASSERT(tern_input_load_script(app, NULL, "tests/win.input.yaml"), "%s", tern_error());
    const Round end = play(app, 1440);
    TERN_ASSERT(end.won && end.mishaps == 0, "the script no longer gets through");
    TERN_ASSERT(end.coins == 5, "it has %d of the five coins on its way", end.coins);
    TERN_ASSERT(tern_get(world, find_hero(world), Hero)->checkpoint.z < -33, "it has not passed the checkpoint");

    tern_enter_scenario(world, "level");
    const Round fresh = play(app, 1);
    TERN_ASSERT(!fresh.won && fresh.coins == 0, "the old round goes on");
    expect_hero_near(app, tern_vec3(0, 0, 0), 0.1f);
    tern_app_destroy(app);
}

int main(void)
{
    test_walking_follows_the_camera();
    test_hazards_send_the_hero_back();
    test_winning_and_starting_again();
    puts("The game passes its tests.");
    return 0;
}

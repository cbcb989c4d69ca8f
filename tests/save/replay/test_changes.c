// Replays and saves of a game that makes assets, saves itself, or has changed since.
#include "rig.h"

#include <tern/scene.h>

TERN_RESOURCE(Hill, (float, seen));

static float height_of(const TernWorld *world)
{
    const TernModelData *model = tern_asset_model(world, tern_asset(world, "hill"));
    return model ? model->meshes[0].positions[2].y : 0;
}

static int ticks_run;

// The hill is made in tick 5 and raised in tick 100, each time to the tick's number.
TERN_SYSTEM(shape_land, world(world), write_res(Hill, hill), res(TernTime, time))
{
    TernVec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, (float)time->tick, 0}};
    const TernMeshData mesh = {.vertex_count = 3, .positions = corners};
    if (time->tick == 5) {
        tern_asset_from_mesh(world, &(TernMeshAssetDesc){.name = "hill", .mesh = &mesh});
    } else if (time->tick == 100) {
        tern_asset_set_geometry(world, tern_asset(world, "hill"), &mesh);
    }
    hill->seen += time->tick >= 5 ? height_of(world) : 0;
    ticks_run++;
}

static TernApp *hill_game(void)
{
    TernApp *app = new_game("--threads 1");
    tern_app_add_feature(app, tern_scene_feature(), NULL);
    tern_set_resource(tern_app_world(app), (Hill));
    tern_add_system(app, shape_land);
    return app;
}

TEST(a_seek_runs_just_the_skipped_ticks_that_made_assets)
{
    record(hill_game(), TICKS, NULL);
    TernApp *app = hill_game();
    assert_ok(tern_app_start(app) && tern_replay_play(app, NULL, "a.replay"));
    // The goal, the height and the ticks that run, with a keyframe every 30.
    static const int goals[][3] = {{185, 100, 30 + 30 + 5}, {125, 100, 5},   {65, 5, 30 + 5},   {35, 5, 5},
                                   {105, 100, 15},          {95, 5, 30 + 5}, {155, 100, 25 + 5}};
    for (size_t i = 0; i < TERN_COUNT(goals); i++) {
        ticks_run = 0;
        assert_ok(tern_replay_seek(app, (uint64_t)goals[i][0]));
        assert_int_equal(status_of(app)->position, goals[i][0]);
        assert_near(height_of(tern_app_world(app)), goals[i][1], 0);
        assert_int_equal(ticks_run, goals[i][2]);
    }
    tern_app_destroy(app);
}

static int rent_fault;

TERN_SYSTEM(save_in_tick_5, commands(world), res(TernTime, time), write_res(Purse, purse))
{
    if (time->tick == 5) {
        purse->rent += rent_fault;
        tern_save_slot(world, "auto");
    }
}

static TernApp *saving_game(void)
{
    TernApp *app = app_with_flags("--headless");
    tern_app_add_feature(app, tern_save_feature(), NULL);
    tern_add_system(with_game(app), save_in_tick_5);
    return app;
}

TEST(a_replay_that_fails_or_ends_in_a_seek_writes_no_save)
{
    char folder[4096];
    setenv("XDG_DATA_HOME", getcwd(folder, sizeof folder), 1);
    rent_fault = 0;
    record(saving_game(), 10, NULL);
    assert_int_equal(remove("tern/auto.yaml"), 0);
    for (; rent_fault < 2; rent_fault++) {
        TernApp *app = saving_game();
        assert_ok(tern_replay_play(app, NULL, "a.replay") && tern_replay_seek(app, rent_fault ? 0 : 10));
        catch_log();
        run_ticks(app, 8);
        caught_log();
        assert_int_equal(status_of(app)->state, rent_fault ? TERN_REPLAY_FAILED : TERN_REPLAY_ENDED);
        assert_false(tern_files_find(NULL, "tern/auto.yaml", NULL));
        tern_app_destroy(app);
    }
}

TERN_ENUM(OldMood, CROSS, GLAD);
TERN_RESOURCE(Knight, (int, hp), (int, armour), (OldMood, mood), (int, slots, 2), (int, ring), (TernVec2, homes, 2),
              (TernVec2, camp));
TERN_EVENT(Wound, (int, size));
TERN_RESOURCE(Tally, (int, days));

TERN_ENUM(Mood, MOOD_CALM, MOOD_HAPPY, MOOD_ANGRY);
TERN_RESOURCE(Hero, (Mood, mood), (int, health), (int, armour), (int, slots), (int, ring, 3), (TernVec2, homes),
              (TernVec2, camp, 2));
TERN_EVENT(Harm, (int, amount));

// Its name is also a resource's, but for the letter case.
TERN_SYSTEM(tally, local(int, days), write_res(Tally, count), write_res(Knight, knight), receive(Wound, wounds, n))
{
    count->days = ++*days;
    knight->hp -= n ? wounds[0].size : 0;
}

TERN_SYSTEM(count_days, local(int, days), write_res(Tally, count), write_res(Hero, hero), receive(Harm, harms, n))
{
    count->days = ++*days;
    hero->health -= n ? 10 * harms[0].amount : 0;
}

static void scale_health(TernWorld *world)
{
    tern_edit_resource(world, Hero)->health *= 10;
}

static const TernFeature TAVERN = {.name = "tavern", .setup = set_up_inn}, OLD_FAIR = {.name = "market"},
                         FAIR = {.name = "fair"};

static TernApp *knight_game(bool changed)
{
    TernApp *app = new_game("");
    TernWorld *world = tern_app_world(app);
    tern_app_add_feature(app, tern_save_feature(), NULL);
    tern_set_resource(world, (Tally));
    tern_add_scenario(app, changed ? "city" : "hamlet", &TAVERN);
    if (!changed) {
        tern_set_resource(world, (Knight, .hp = 100, .armour = 3, .mood = GLAD, .slots = {7, 8}, .ring = 9,
                                  .homes = {{1, 2}, {3, 4}}, .camp = {5, 6}));
        tern_add_system(app, tally);
        return app;
    }
    tern_set_resource(world, (Hero));
    tern_add_system(app, count_days);
    tern_app_offer_feature(app, &FAIR, NULL);
    tern_add_migration(app, .version = 1, .from = "Knight", .to = "Hero");
    tern_add_migration(app, .version = 1, .from = "OldMood", .to = "Mood");
    tern_add_migration(app, .version = 1, .from = "Wound", .to = "Harm");
    tern_add_migration(app, .version = 1, .from = "tally", .to = "count_days");
    tern_add_migration(app, .version = 1, .from = "scenario(hamlet)", .to = "scenario(city)");
    tern_add_migration(app, .version = 1, .from = "feature(market)", .to = "feature(fair)");
    tern_add_migration(app, .version = 2, .type = "Hero", .from = "hp", .to = "health", .upgrade = scale_health);
    tern_add_migration(app, .version = 2, .type = "Hero", .from = "armour");
    tern_add_migration(app, .version = 2, .type = "Mood", .from = "GLAD", .to = "MOOD_ANGRY");
    tern_add_migration(app, .version = 2, .type = "Harm", .from = "size", .to = "amount");
    return app;
}

static void assert_hero_after_50_ticks(TernApp *app)
{
    const Hero *hero = tern_resource(tern_app_world(app), Hero);
    assert_true(hero->health == 10 * (100 - 50) && hero->armour == 0 && hero->mood == MOOD_ANGRY);
    assert_true(hero->slots == 7 && hero->ring[0] == 9 && hero->ring[1] == 0);
    assert_true(hero->homes.x == 1 && hero->homes.y == 2 && hero->camp[0].y == 6 && hero->camp[1].y == 0);
    assert_int_equal(tern_resource(tern_app_world(app), Tally)->days, 50);
    assert_string_equal(tern_app_scenario(app), "city");
    assert_non_null(tern_app_provider(app, "fair"));
}

TEST(migrations_reach_replays_as_they_do_saves)
{
    TernApp *app = knight_game(false);
    assert_ok(tern_record_start(app, &(TernRecordDesc){.path = "a.replay", .keyframe_seconds = 0.5f}));
    for (int tick = 1; tick <= 50; tick++) {
        if (tick == 3) {
            tern_enter_scenario(tern_app_world(app), "hamlet");
        }
        assert_ok(tick != 7 || tern_app_add_feature(app, &OLD_FAIR, NULL));
        assert_ok(tick != 45 || tern_save(app, "a.yaml"));
        tern_post(app, (Wound, .size = 1));
        run_ticks(app, 1);
    }
    tern_app_destroy(app);
    size_of("a.replay");

    for (uint64_t from = 0; from <= 40; from += 40) {
        app = knight_game(true);
        catch_log();
        assert_ok(tern_replay_play(app, NULL, "a.replay") && tern_replay_seek(app, from));
        assert_contains(caught_log(), "migrated from version 0 of the game: it plays unverified");
        run_ticks(app, 50 - (int)from);
        assert_hero_after_50_ticks(app);
        tern_app_destroy(app);
    }

    // What the changed game records is of its own version, and is not upgraded again.
    app = knight_game(true);
    assert_ok(tern_load(app, "a.yaml") && tern_record_start(app, &(TernRecordDesc){.path = "b.replay"}));
    for (int tick = 45; tick <= 50; tick++) {
        tern_post(app, (Harm, .amount = 1));
        run_ticks(app, 1);
    }
    assert_hero_after_50_ticks(app);
    assert_ok(tern_record_stop(app) && tern_replay_play(app, NULL, "b.replay") && tern_replay_seek(app, 6));
    assert_true(status_of(app)->verified);
    assert_hero_after_50_ticks(app);
    tern_app_destroy(app);
}

int test_changes(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_seek_runs_just_the_skipped_ticks_that_made_assets),
        scratch_test(a_replay_that_fails_or_ends_in_a_seek_writes_no_save),
        scratch_test(migrations_reach_replays_as_they_do_saves),
    };
    return cmocka_run_group_tests_name("changes", tests, NULL, NULL);
}

// From the start-up films to the end, with saves and replays on the way.
#include "rig.h"

#include "support/shell.h"
#include "tomb/world/shelf.h"

#include <tern/input/actions.h>
#include <tern/save.h>

#define GAME (&(TombGameDesc){.game = "game"})
#define GAME_AT(number) (&(TombGameDesc){.game = "game", .level = (number)})

// The sheet has her 2,651 along after 60 ticks at 47 a tick, so she passes 2,560 in the 59th.
enum {
    TICKS_TO_FIRST_EXIT = 59
};

static void expect_step(TombPhase phase, int32_t index)
{
    assert_int_equal(flow()->phase, phase);
    assert_int_equal(flow()->step, index);
}

TEST(a_game_runs_from_its_films_to_its_end_and_back_to_the_title)
{
    put_game("game");
    begin(GAME);
    expect_step(TOMB_IN_FILM, 0);
    assert_null(tomb_read(rig.play.world, &(Tomb){0}));
    tap("go_on");
    expect_step(TOMB_IN_FILM, 0);
    tap("skip");
    tap("skip");
    assert_int_equal(flow()->phase, TOMB_AT_TITLE);
    assert_ptr_equal(tomb_flow_title_level(rig.play.world), tomb()->level);
    step(3 * TITLE_FRAMES);
    assert_true(flow()->phase == TOMB_AT_TITLE && tomb()->camera->mode == TOMB_SCENE_CAMERA);

    tap("go_home");
    tern_post(rig.play.app, (TombFlowRequest, .ask = TOMB_ASK_TITLE, .turn = flow()->turn));
    tap("new_game");
    assert_string_equal(tomb_flow_step(rig.play.world)->film, "FMV/INTRO.RPL");
    tap("skip");
    tap("skip");
    expect_step(TOMB_IN_LEVEL, 1);
    const int32_t waited = tomb()->state->time.value;
    tomb()->state->kills = 3;
    run_to_exit();
    expect_step(TOMB_IN_CUTSCENE, 2);
    step(CUT_FRAMES - 3);
    expect_step(TOMB_IN_CUTSCENE, 2);
    step(1);
    expect_step(TOMB_AT_STATISTICS, 3);
    assert_string_equal(flow()->title, "First");
    assert_memory_equal(&flow()->tally, (&(TombTally){{waited + TICKS_TO_FIRST_EXIT}, 1, 2, 3, 0}), sizeof(TombTally));
    const int32_t frame = tomb_item(tomb(), 1)->frame;
    step(10);
    assert_int_equal(tomb_item(tomb(), 1)->frame, frame);

    tap("go_on");
    run_to_exit();
    expect_step(TOMB_AT_STATISTICS, 5);
    assert_true(flow()->total.secrets == 2 && flow()->total.secret_total == 3 && flow()->total.kills == 3);
    tap("restart");
    expect_step(TOMB_IN_LEVEL, 4);
    assert_true(flow()->total.secrets == 1 && flow()->tally.secrets == 0);
    tap("skip_level");
    tap("go_on");
    assert_int_equal(flow()->phase, TOMB_AT_END);
    tap("go_on");
    assert_int_equal(flow()->phase, TOMB_AT_TITLE);
    assert_string_equal(rig.log, "");
}

TEST(what_she_carries_goes_on_and_her_health_is_refilled)
{
    put_game("game");
    begin(GAME_AT(1));
    assert_true(tomb_carries(tomb(), 84) == 1 && tomb_carries(tomb(), 93) == 1 && tomb_carries(tomb(), 85) == 0);
    static const int32_t found[] = {86, 94, 129, 110, 143};
    for (size_t i = 0; i < TERN_COUNT(found); i++) {
        tomb_inventory_add(tomb_edit_inventory(tomb()), found[i]);
    }
    tomb()->lara->health.value = 100;
    run_to_exit();
    tap("skip");
    tap("go_on");
    assert_int_equal(tomb()->lara->health.value, 1000);
    // The second level gives the shotgun with 2 shells, and takes the Scion. Magnums come with 50 shots.
    const TombInventory expected = {
        .guns = {true, true, true}, .ammo = {0, 2, 50}, .small_medipacks = 1, .large_medipacks = 1};
    for (int pass = 0; pass < 2; pass++) {
        for (int32_t type = 84; type <= 144; type++) {
            assert_int_equal(tomb_carries(tomb(), type), tomb_inventory_count(&expected, type));
        }
        tomb_give(tomb(), 87);
        tap("restart");
    }
    tap("go_home");
    assert_true(tomb_carries(tomb(), 84) == 0 && tomb()->lara->extra_meshes == 0x3fff);
    run_to_exit();
    assert_int_equal(flow()->phase, TOMB_AT_TITLE);
}

TEST(the_next_level_is_read_behind_the_statistics)
{
    put_game("game");
    begin(GAME_AT(1));
    run_to_exit();
    tap("skip");
    tomb_shelf_wait(rig.play.world);
    put_text("game/data/Two.tub", "spoilt");
    tap("go_on");
    expect_step(TOMB_IN_LEVEL, 4);
    assert_int_equal(tomb()->data->rooms.items[0].columns_z, 3 + 2);
}

TEST(a_level_that_cannot_be_played_is_named_and_passed_over)
{
    put_game("game");
    put_text("game/data/one.phd", "spoilt");
    assert_int_equal(remove("game/data/cut.phd"), 0);
    begin(GAME_AT(1));
    expect_step(TOMB_IN_LEVEL, 4);
    assert_contains(rig.log, "game/DATA/ONE.PHD");
    assert_contains(rig.log, "game/DATA/CUT.PHD: no such file");
    assert_true(rig.logged == 2 && flow()->failed);
}

static const struct {
    int tick;
    const char *action;
    float value;
} moves[] = {{2, "skip", 1},   {3, "skip", 0},    {4, "skip", 1},     {5, "skip", 0},   {8, "new_game", 1},
             {10, "skip", 1},  {11, "skip", 0},   {12, "forward", 1}, {76, "skip", 1},  {79, "go_on", 1},
             {80, "go_on", 0}, {125, "go_on", 1}, {126, "go_on", 0},  {128, "go_on", 1}};

enum {
    LAST_MOVE = 130
};

static void play_moves(int from, int until, uint64_t *hashes, bool compare)
{
    for (int tick = from; tick < until; tick++) {
        for (size_t i = 0; i < TERN_COUNT(moves); i++) {
            if (moves[i].tick == tick) {
                tern_post(rig.play.app,
                          (TernActionChange, .action = tern_hash_text(moves[i].action), .value = moves[i].value));
            }
        }
        step(1);
        hashes[tick] = compare ? hashes[tick] : tern_world_hash(rig.play.world);
        assert_int_equal(tern_world_hash(rig.play.world), hashes[tick]);
    }
}

// Each is saved in the tick that begins a phase, when the scenario has yet to follow, and in the next.
TEST(a_save_from_any_step_goes_on_in_an_app_that_has_another_game)
{
    put_game("game");
    put_level("lone.phd", 5);
    uint64_t hashes[LAST_MOVE];
    struct {
        int tick;
        char *text;
        size_t size;
    } saves[40];
    size_t count = 0;
    uint32_t phases = 0;
    begin_in(
        tern_app_create(&(TernAppDesc){
            .title = TOMB_TITLE, .tick_rate = TOMB_TICK_RATE, .threads = 2, .simulation_only = true, .check = true}),
        GAME);
    for (int tick = 0; tick < LAST_MOVE - 1; tick++) {
        play_moves(tick, tick + 1, hashes, false);
        phases |= 1u << flow()->phase;
        if (flow()->time.value <= 1) {
            assert_in_range(count, 0, TERN_COUNT(saves) - 1);
            saves[count].tick = tick;
            saves[count].text = tern_save_text(rig.play.app, &saves[count].size);
            count++;
        }
    }
    assert_int_equal(phases, 077);
    for (size_t i = 0; i < count; i++) {
        if (i % 3 == 0) {
            begin(&(TombGameDesc){.path = "lone.phd"});
        }
        assert_ok(tern_load_text(rig.play.app, "save", saves[i].text, saves[i].size));
        tern_free(saves[i].text);
        play_moves(saves[i].tick + 1, TERN_MIN(saves[i].tick + 6, LAST_MOVE - 1), hashes, true);
    }
}

TEST(a_save_follows_its_game_to_the_folder_that_is_named)
{
    put_game("game");
    begin(GAME_AT(1));
    assert_ok(tern_save(rig.play.app, "save.yaml"));
    assert_int_equal(rename("game", "moved"), 0);
    begin(&(TombGameDesc){.game = "moved/game.lua"});
    assert_ok(tern_load(rig.play.app, "save.yaml"));
    run_to_exit();
    expect_step(TOMB_IN_CUTSCENE, 2);
}

TEST(each_game_has_its_own_slots_which_tell_what_they_hold)
{
    put_game("game");
    begin(GAME_AT(2));
    step(29);
    TombSlotInfo info;
    assert_false(tomb_slot_describe(rig.play.world, 3, &info));
    tern_save_slot(rig.play.world, tomb_slot_name(rig.play.world, 3).text);
    assert_ok(tern_app_frame(rig.play.app, 0));
    tap("to_title");
    assert_true(tomb_slot_describe(rig.play.world, 3, &info));
    assert_string_equal(info.title, "Second");
    assert_true(info.phase == TOMB_IN_LEVEL && info.tally.time.value == 30 && info.tally.secret_total == 1);
    begin(&(TombGameDesc){.path = "game/data/one.phd"});
    assert_false(tomb_slot_describe(rig.play.world, 3, &info));
}

TEST(a_save_may_hold_any_step)
{
    static const int32_t numbers[] = {INT32_MIN, -1, 0, 1, 2, 3, 4, 5, 6, INT32_MAX};
    put_game("game");
    begin(GAME_AT(1));
    TernRandom random = {.key = 1};
    for (int round = 0; round < 300; round++) {
        TombFlow *edited = tern_edit_resource(rig.play.world, TombFlow);
        int32_t *const fields[] = {&edited->step,       &edited->played,        &edited->heard,
                                   &edited->time.value, &edited->earlier.kills, &edited->cues[0].track};
        *fields[tern_random_below(&random, TERN_COUNT(fields))] =
            numbers[tern_random_below(&random, TERN_COUNT(numbers))];
        edited->phase = (TombPhase)tern_random_below(&random, 6);
        edited->part = (TombPart)tern_random_below(&random, 3);
        tern_post(rig.play.app, (TombFlowRequest, .ask = (TombAsk)tern_random_below(&random, 7),
                                 .level = numbers[tern_random_below(&random, TERN_COUNT(numbers))]));
        step(2);
    }
    tern_post(rig.play.app, (TombFlowRequest, .ask = TOMB_ASK_NEW_GAME, .level = 2));
    step(2);
    expect_step(TOMB_IN_LEVEL, 4);
}

static const char *run_program(const char *arguments, int status)
{
    return expect_in_shell("'" TOMB_PROGRAM "'", arguments, status);
}

TEST(the_program_plays_a_game_to_its_end_by_a_script_a_replay_or_itself)
{
    put_game("game");
    put_text("keys.yaml", "- {tick: 1, tap: new_game}\n- {tick: 3, tap: skip, hold: forward}\n");
    char first[4096];
    snprintf(first, sizeof first, "%s", run_program("game --headless --input keys.yaml --record run.replay --hash", 0));
    assert_contains(first, "Finished First in 0:01 (59 ticks), with 1 of 2 secrets.\nFinished Second in");
    assert_contains(first, "The end of Höhlen.\n");
    assert_string_equal(run_program("game/game.lua --simulation-only --input keys.yaml --hash", 0), first);
    assert_contains(run_program("--simulation-only --replay run.replay --hash", 0), first);
    run_program("game --headless --input keys.yaml --ticks 80 --save cut.yaml", 0);
    assert_contains(run_program("--headless --load cut.yaml --input keys.yaml --hash", 0),
                    strstr(first, "Finished Second"));
    assert_contains(run_program("game --headless", 0), "Left Second in 1:00");
    assert_string_equal(run_program("game/data/cut.phd --headless", 0), "");
    assert_contains(run_program("game --headless --level 3", 1), "Höhlen has no level 3; it has 2");
    assert_contains(run_program("nothing --headless", 1), "nothing");
    put_text("game.zip", "PK\3\4");
    assert_contains(run_program("game.zip --headless", 1), "use `tern tomb import`");
    assert_contains(run_program("--expansion --headless", 1), "expansion: no such game");
    put_text("game/data/one.phd", "spoilt");
    assert_contains(run_program("game --headless", 1), "ONE.PHD");
}

TEST(our_own_game_plays_to_its_end_with_no_input_and_no_warning)
{
    const char *output = run_program("--headless", 0);
    assert_contains(output, "Left The Temple of the Tern");
    assert_contains(output, "The end of The Flight of the Tern");
    assert_null(strstr(output, "warning"));
}

int test_sequence(bool slow)
{
    const struct CMUnitTest tests[] = {
        rig_test(a_game_runs_from_its_films_to_its_end_and_back_to_the_title),
        rig_test(what_she_carries_goes_on_and_her_health_is_refilled),
        rig_test(the_next_level_is_read_behind_the_statistics),
        rig_test(a_level_that_cannot_be_played_is_named_and_passed_over),
        rig_test(a_save_from_any_step_goes_on_in_an_app_that_has_another_game),
        rig_test(a_save_follows_its_game_to_the_folder_that_is_named),
        rig_test(each_game_has_its_own_slots_which_tell_what_they_hold),
        rig_test(a_save_may_hold_any_step),
    };
    const struct CMUnitTest programs[] = {
        rig_test(the_program_plays_a_game_to_its_end_by_a_script_a_replay_or_itself),
        rig_test(our_own_game_plays_to_its_end_with_no_input_and_no_warning),
    };
    return slow ? cmocka_run_group_tests(programs, NULL, NULL) : cmocka_run_group_tests(tests, NULL, NULL);
}

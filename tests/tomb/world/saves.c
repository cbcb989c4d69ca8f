// Levels in saves, snapshots and replays, and the frame rate's lack of any say.
#include "stage.h"

#include "support/scratch.h"
#include "support/shell.h"
#include "tomb/world/shelf.h"

#include <tern/save.h>

static TombGameDesc write_level(const char *path, TombBuilder *builder)
{
    size_t size;
    void *bytes = tomb_builder_encode(builder, &size);
    put_file(path, bytes, size);
    tern_free(bytes);
    return (TombGameDesc){.path = path};
}

// Going east she pushes a block onto a plate, which opens a door and flips the room. South of her it flips back.
static TombGameDesc write_puzzle(const char *path, int alternate_floor)
{
    TombBuilder *builder = plan(&(TombRoomDesc){.x = 1, .z = 1, .width = 5, .depth = 3}, 1, 2, EAST);
    put(builder, TOMB_TYPE_PUSH_BLOCK, 2, 2, 0);
    const int door = put(builder, TOMB_TYPE_DOOR, 5, 3, EAST),
              camera = tomb_build_camera(builder, 0, tomb_sector_point(5, 1, 8));
    trigger(builder, .x = 3, .z = 2, .when = TOMB_WHEN_HEAVY,
            .actions = {DO(ENTITY, door), DO(FLIP, 0), DO(EFFECT, 5), DO(CAMERA, camera, .seconds = 2, .once = true)});
    trigger(builder, .x = 2, .z = 1, .actions = {DO(FLIP_OFF, 0)});
    tomb_build_square(builder, tomb_build_alternate(builder, 0, false), 5, 1)->floor = alternate_floor;
    return write_level(path, builder);
}

static void expect_puzzle_floors(bool flipped)
{
    for (int i = 0; i < 15; i++) {
        const int x = 1 + i % 5, z = 1 + i / 5;
        expect(floor_of(x, z), x == 3 && z == 2 ? -1024 : x == 5 && z == 1 && flipped ? -512 : 0);
    }
}

static void solve_puzzle(void)
{
    move_block(EAST, FORWARD);
    hold_until(0, floor_of(4, 3) == 0);
    expect_puzzle_floors(true);
}

static void flip_back(void)
{
    face(SOUTH);
    hold_until(FORWARD, !tomb->state->flipped);
    expect_puzzle_floors(false);
}

TEST(saving_on_every_tick_changes_nothing)
{
    const TombGameDesc desc = write_puzzle("puzzle.phd", 2);
    begin(&desc);
    solve_puzzle();
    flip_back();
    expect_saves_change_nothing(&desc, true);
    expect_saves_change_nothing(&desc, false);
}

TEST(a_save_made_while_flipped_finds_its_level_from_elsewhere)
{
    const TombGameDesc desc = write_puzzle("Höhlen/puzzle.phd", 2), other = write_puzzle("other.phd", 3);
    begin(&desc);
    solve_puzzle();
    check(tern_save(stage.play.app, "saves/flipped.yaml"));
    flip_back();
    const uint64_t hash = tern_world_hash(stage.play.world), level = tomb->level->hash;

    begin(&other);
    assert_int_equal(chdir("saves"), 0);
    check(tern_load(stage.play.app, "flipped.yaml"));
    tomb_play_reopen(&stage.play);
    expect_puzzle_floors(true);
    flip_back();
    assert_int_equal(tern_world_hash(stage.play.world), hash);

    // A restart is of the level that was loaded, and reads no file.
    assert_int_equal(remove("../Höhlen/puzzle.phd"), 0);
    const TombLevel *decoded = tomb->level;
    tern_enter_scenario(stage.play.world, TOMB_LEVEL_SCENARIO);
    hold(0, 1);
    assert_ptr_equal(tomb->level, decoded);
    assert_int_equal(tomb->level->hash, level);
    expect(floor_of(2, 2), -1024);
    expect(tomb->state->time.value, 1);
}

TEST(a_save_whose_level_has_changed_or_gone_is_refused)
{
    const TombGameDesc desc = write_puzzle("puzzle.phd", 2), other = write_puzzle("other.phd", 3);
    begin(&desc);
    check(tern_save(stage.play.app, "save.yaml"));
    begin(&other);
    const uint64_t hash = tern_world_hash(stage.play.world);
    assert_int_equal(rename("puzzle.phd", "moved.phd"), 0);
    assert_false(tern_load(stage.play.app, "save.yaml"));
    assert_error_contains("save.yaml:");
    assert_error_contains("level is missing");
    assert_error_contains("puzzle.phd");
    write_puzzle("puzzle.phd", 1);
    assert_false(tern_load(stage.play.app, "save.yaml"));
    assert_error_contains("puzzle.phd has changed");
    assert_int_equal(tern_world_hash(stage.play.world), hash);
    hold(FORWARD, 1);

    begin(&(TombGameDesc){.path = "MOVED.PHD"});
    check(tern_load(stage.play.app, "save.yaml"));
}

TEST(a_replay_finds_its_level_and_is_the_same_at_any_frame_rate)
{
    const TombGameDesc desc = write_puzzle("puzzle.phd", 2), other = write_puzzle("other.phd", 3);
    begin(&desc);
    check(tern_record_start(stage.play.app, &(TernRecordDesc){.path = "run.replay"}));
    solve_puzzle();
    flip_back();
    hold(FORWARD | JUMP | LEFT, 60);
    check(tern_record_stop(stage.play.app));
    static const int rates[] = {30, 60, 144};
    for (size_t i = 0; i < TERN_COUNT(rates); i++) {
        TombPlay play = tomb_play(&other);
        check(tern_replay_play(play.app, NULL, "run.replay"));
        const TernReplay *replay = tern_resource(play.world, TernReplay);
        int frames = 0;
        for (; replay->position < (uint64_t)stage.ticks && frames < 5000; frames++) {
            check(tern_app_frame(play.app, 1.0 / rates[i]));
            assert_true(replay->verified && replay->state != TERN_REPLAY_FAILED);
        }
        assert_near(frames, stage.ticks * rates[i] / 30.0, 6);
        assert_int_equal(tern_world_hash(play.world), tern_world_hash(stage.play.world));
        tomb_play_end(&play);
    }
    TombPlay play = tomb_play(&other);
    write_puzzle("puzzle.phd", 1);
    assert_false(tern_replay_play(play.app, NULL, "run.replay") && tern_app_step(play.app));
    assert_error_contains("puzzle.phd has changed");
    tomb_play_end(&play);
}

TEST(the_shelf_keeps_levels_by_content_and_never_drops_the_one_in_play)
{
    const TombGameDesc desc = write_puzzle("puzzle.phd", 0);
    begin(&desc);
    TombLevelName names[TOMB_SHELF_LEVELS + 1];
    for (int i = 0; i <= TOMB_SHELF_LEVELS; i++) {
        check(tomb_shelf_open(tomb->world, write_puzzle("next.phd", i).path, &names[i]));
    }
    assert_ptr_equal(tomb_shelf_find(tomb->world, names[0].hash), tomb->level);
    assert_null(tomb_shelf_find(tomb->world, names[1].hash));
    assert_non_null(tomb_shelf_find(tomb->world, names[2].hash));
    put_text("bad.phd", "no level");
    assert_false(tomb_shelf_open(tomb->world, "bad.phd", &names[0]));
    assert_error_contains("bad.phd");
    hold(0, 1);
}

TEST(she_starts_where_she_is_told_if_that_is_in_the_rooms)
{
    TombGameDesc desc = write_puzzle("puzzle.phd", 2);
    desc.start = (TombPlan){.moved = true, .room = TOMB_NONE, .position = tomb_point(MID(5), 0, MID(1)), .yaw = {WEST}};
    begin(&desc);
    expect(tomb_distance(tomb->lara->position, desc.start.position).value + tomb->lara->room, 0);
    expect(tomb->lara->rotation.y.value, WEST);
    tern_edit_resource(tomb->world, TombPlan)->position.x.value += 1024;
    tern_enter_scenario(tomb->world, TOMB_LEVEL_SCENARIO);
    assert_false(tern_app_step(stage.play.app));
    assert_error_contains("puzzle.phd: Lara cannot start at 6656, 0, 1536");
}

static const char *run_program(const char *arguments, int status)
{
    return expect_in_shell("'" TOMB_PROGRAM "' --headless", arguments, status);
}

TEST(the_program_plays_to_the_exit_also_from_a_save_or_a_replay)
{
    TombBuilder *builder = plan(&(TombRoomDesc){.x = 1, .z = 1, .width = 1, .depth = 5}, 1, 1, NORTH);
    trigger(builder, .x = 1, .z = 2, .actions = {DO(SECRET, 0)});
    trigger(builder, .x = 1, .z = 4, .actions = {DO(END, 0)});
    trigger(builder, .x = 1, .z = 5, .actions = {DO(SECRET, 1)});
    write_level("run.phd", builder);
    put_text("keys/run.yaml", "- {tick: 1, hold: forward}\n");
    // The sheet has her 2,651 along after 60 ticks at 47 a tick, so she passes 2,560 in the 59th.
    const char *const result = "run.phd in 0:01 (59 ticks), with 1 of 2 secrets";
    assert_contains(run_program("run.phd --input keys/run.yaml --record run.replay", 0), result);
    run_program("run.phd --input keys/run.yaml --ticks 30 --save run.yaml", 0);
    assert_contains(run_program("run.phd --at 1536,0,4500,90", 0), "(1 ticks), with 0 of 2");
    assert_contains(run_program("run.phd --at 1536,0", 2), "X,Y,Z");
    assert_contains(run_program("run.phd --at 0,0,0", 1), "outside the rooms");
    assert_contains(run_program("keys/run.yaml", 1), "keys/run.yaml");
    assert_int_equal(chdir("keys"), 0);
    assert_contains(run_program("--load ../run.yaml --input run.yaml", 0), result);
    assert_contains(run_program("--replay ../run.replay", 0), result);
    put_text("../run.phd", "");
    assert_contains(run_program("--replay ../run.replay", 1), "run.phd has changed");
}

// Under the sanitizers this finds any index or sum that goes unchecked.
static void garble(void *value, const TernType *type, TernRandom *random)
{
    static const int32_t numbers[] = {INT32_MIN, INT32_MAX, -1, 0, 1, 2, 3, 5, 48, 52, 57, 70, 1 << 20};
    if (type->kind == TERN_KIND_LIST) {
        const TernList list = *(TernList *)value;
        for (uint32_t i = 0; i < list.count; i++) {
            garble((char *)tern_list_data(tomb->world, list) + i * type->element->size, type->element, random);
        }
    } else if (type->kind == TERN_KIND_INT && type->size == 4 && tern_random_below(random, 12) == 0) {
        *(int32_t *)value = numbers[tern_random_below(random, TERN_COUNT(numbers))];
    }
    for (size_t i = 0; i < type->field_count; i++) {
        garble((char *)value + type->fields[i].offset, type->fields[i].type, random);
    }
}

TEST(a_save_may_hold_any_number)
{
    const TombGameDesc desc = write_puzzle("puzzle.phd", 2);
    begin(&desc);
    hold_until(FORWARD | WALK, stage.ticks == 60);
    TernSnapshot *snapshot = tern_snapshot_create();
    tern_snapshot_take(snapshot, tomb->world);
    TernRandom random = {.key = 3};
    for (int round = 0; round < 1500; round++) {
        check(tern_app_restore(stage.play.app, snapshot));
        tomb_play_reopen(&stage.play);
        for (int i = 0; i < 3; i++) {
            tomb_edit_item(tomb, i)->stepped = round % 2;
            garble(tomb_edit_item(tomb, i), TERN_TYPE(TombItem), &random);
        }
        garble(tomb->state, TERN_TYPE(TombState), &random);
        garble(tomb->camera, TERN_TYPE(TombCamera), &random);
        for (int tick = 0; tick < 3; tick++) {
            tomb_play_hold(&stage.play, ACTION);
            check(tern_app_step(stage.play.app));
        }
    }
    tern_snapshot_destroy(snapshot);
}

int test_saves(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_save_made_while_flipped_finds_its_level_from_elsewhere),
        scratch_test(a_save_whose_level_has_changed_or_gone_is_refused),
        scratch_test(a_replay_finds_its_level_and_is_the_same_at_any_frame_rate),
        scratch_test(the_shelf_keeps_levels_by_content_and_never_drops_the_one_in_play),
        scratch_test(she_starts_where_she_is_told_if_that_is_in_the_rooms),
        scratch_test(a_save_may_hold_any_number),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

int test_long_saves(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(saving_on_every_tick_changes_nothing),
        scratch_test(the_program_plays_to_the_exit_also_from_a_save_or_a_replay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

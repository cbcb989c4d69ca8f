// One result on any number of threads, and after any restore.
#include "churn.h"
#include "rig.h"
#include "still_life.h"
#include "support/scratch.h"
#include "support/seeds.h"
#include "tamper.h"

#include <tern/save.h>

enum {
    TICKS = 150
};

static void begin(TernAppDesc desc, int boxes)
{
    reopen(desc);
    add_churn(rig.app, boxes);
    assert_ok(tern_app_start(rig.app));
}

static uint64_t next_hash(void)
{
    run(1);
    return tern_world_hash(rig.world);
}

static uint64_t final_hash(void)
{
    begin((TernAppDesc){0}, 4);
    run(TICKS);
    return tern_world_hash(rig.world);
}

static void need_exact_restore(void)
{
    if (!tern_physics_library().exact_restore) {
        skip();
    }
}

TEST(one_hash_on_any_number_of_threads)
{
    const int threads[] = {1, 2, 3, 8};
    uint64_t hashes[TERN_COUNT(threads)];
    for (size_t i = 0; i < TERN_COUNT(threads); i++) {
        begin((TernAppDesc){.threads = threads[i], .shuffle = i == 2}, 64);
        run(60);
        hashes[i] = next_hash();
        assert_int_equal(hashes[i], hashes[0]);
    }
    assert_true(rig.contacts.count > 100 && rig.sensings.count > 5);
}

// Fault 16.
TEST(a_rollback_repeats_every_tick)
{
    need_exact_restore();
    uint64_t hashes[TICKS];
    begin((TernAppDesc){0}, 4);
    for (int tick = 0; tick < TICKS; tick++) {
        hashes[tick] = next_hash();
    }
    begin((TernAppDesc){0}, 4);
    TernSnapshot *snapshot = tern_snapshot_create();
    for (int tick = 0; tick < TICKS - 12; tick += 3) {
        tern_snapshot_take(snapshot, rig.world);
        for (int ahead = 0; ahead < 12; ahead++) {
            assert_int_equal(next_hash(), hashes[tick + ahead]);
        }
        assert_ok(tern_app_restore(rig.app, snapshot));
        run(3);
    }
    tern_snapshot_destroy(snapshot);
}

TEST(a_body_that_gets_its_shape_back_keeps_its_contacts)
{
    need_exact_restore();
    add_floor();
    const TernEntity box = add_box(0, 0.6f, 0);
    body(box)->angular_velocity.x = 1;
    run(25);
    TernSnapshot *snapshot = tern_snapshot_create();
    tern_snapshot_take(snapshot, rig.world);
    const uint64_t expected = next_hash();
    collider(box)->size.x = 2;
    run(1);
    assert_ok(tern_app_restore(rig.app, snapshot));
    assert_int_equal(next_hash(), expected);
    tern_snapshot_destroy(snapshot);
}

TEST(a_body_that_turns_under_an_uneven_scale_repeats)
{
    need_exact_restore();
    reopen((TernAppDesc){.check = true});
    const TernEntity box = add_box(0, 0, 0);
    tern_set_parent(rig.world, box, tern_spawn(rig.world, (TernTransform, .scale = {2, 1, 1})));
    body(box)->angular_velocity.y = 3;
    run(10);
    const uint64_t checked = tern_world_hash(rig.world);
    const TernVec3 inertia = tern_body_info(rig.world, box).inertia[0];

    reopen((TernAppDesc){0});
    const TernEntity again = add_box(0, 0, 0);
    tern_set_parent(rig.world, again, tern_spawn(rig.world, (TernTransform, .scale = {2, 1, 1})));
    body(again)->angular_velocity.y = 3;
    run(10);
    assert_vec3(tern_body_info(rig.world, again).inertia[0], inertia.x, inertia.y, inertia.z, 0);
    assert_int_equal(tern_world_hash(rig.world), checked);
}

TEST(a_stored_snapshot_continues_in_a_new_app)
{
    need_exact_restore();
    const uint64_t expected = final_hash();
    begin((TernAppDesc){0}, 4);
    TernSnapshot *snapshot = tern_snapshot_create();
    for (int tick = 0; tick < TICKS; tick += 10) {
        size_t size = 0;
        tern_snapshot_take(snapshot, rig.world);
        void *bytes = tern_snapshot_encode(snapshot, &size);
        begin((TernAppDesc){.threads = 1 + tick % 3}, 0);
        assert_ok(tern_snapshot_decode(snapshot, "stored", bytes, size));
        assert_ok(tern_app_restore(rig.app, snapshot));
        tern_free(bytes);
        run(10);
    }
    assert_int_equal(tern_world_hash(rig.world), expected);
    tern_snapshot_destroy(snapshot);
}

TEST(check_finds_nothing)
{
    need_exact_restore();
    const uint64_t expected = final_hash();
    begin((TernAppDesc){.check = true, .threads = 2}, 4);
    run(TICKS);
    assert_int_equal(tern_world_hash(rig.world), expected);
}

TEST(a_save_continues_in_a_new_app)
{
    need_exact_restore();
    const uint64_t expected = final_hash();
    begin((TernAppDesc){0}, 4);
    for (int tick = 0; tick < TICKS; tick += 25) {
        size_t size = 0;
        char *text = tern_save_text(rig.app, &size);
        begin((TernAppDesc){0}, 0);
        assert_ok(tern_load_text(rig.app, "saved", text, size));
        tern_free(text);
        run(25);
    }
    assert_int_equal(tern_world_hash(rig.world), expected);
}

TEST(a_replay_plays_and_seeks)
{
    need_exact_restore();
    void *scratch = NULL;
    assert_int_equal(enter_scratch(&scratch), 0);
    begin((TernAppDesc){0}, 4);
    run(50);
    assert_ok(tern_record_start(rig.app, &(TernRecordDesc){.path = "churn.replay", .keyframe_seconds = 0.5f}));
    run(TICKS - 50);
    assert_ok(tern_record_stop(rig.app));
    const uint64_t expected = tern_world_hash(rig.world);

    begin((TernAppDesc){.threads = 2}, 0);
    assert_ok(tern_replay_play(rig.app, NULL, "churn.replay"));
    run(20);
    assert_ok(tern_replay_seek(rig.app, 80));
    run(TICKS - 50 - 80);
    assert_int_equal(tern_world_hash(rig.world), expected);
    assert_int_equal(leave_scratch(&scratch), 0);
}

static void expect_still_life(Still still)
{
    run(20);
    assert_vec3(position(still.box), 0, 0.5, 0, 0.03);
    assert_near(tern_vec3_distance(position(still.bob), tern_vec3(5, 5, 0)), 2, 0.02);
    assert_true(tern_vec3_length(velocity(still.bob)) > 1);
}

TEST(without_its_state_or_with_a_damaged_one_physics_starts_from_the_components)
{
    const Still still = add_still_life(rig.world);
    run(10);
    TernSnapshot *snapshot = tern_snapshot_create();
    Tamper tamper;
    tern_snapshot_take(snapshot, rig.world);
    tamper_open(&tamper, snapshot);
    keep_seed_for("physics", tamper.bytes.items, tamper.bytes.count);
    const size_t whole = tamper.bytes.count;
    for (size_t size = 0; size < whole; size += 97) {
        tamper.bytes.count = size;
        tern_snapshot_take(snapshot, tamper.world);
        assert_ok(tern_app_restore(rig.app, snapshot));
        expect_still_life(still);
        assert_int_equal(rig.log.count > 0, size > 0);
        assert_contains(size ? rig.log.items : "damaged", "damaged");
        tern_array_free(&rig.log);
    }
    tamper_close(&tamper);
    tern_snapshot_destroy(snapshot);
}

TEST(what_is_edited_in_a_save_wins)
{
    const Still still = add_still_life(rig.world);
    collider(still.box)->radius = 0.4375f;
    collider(still.box)->shape = TERN_SHAPE_SPHERE;
    run(60);
    size_t size = 0;
    char *text = tern_save_text(rig.app, &size), *radius = strstr(text, "0.4375\n");
    radius = radius ? radius : strstr(text, "0.4375,");
    assert_non_null(radius);
    radius[2] = '1';
    assert_ok(tern_load_text(rig.app, "edited", text, size));
    tern_free(text);
    run(60);
    assert_near(position(still.box).y, 0.1375, 0.025);
}

// Jolt wrote it, ten ticks into add_still_life. Its state spares Jolt from beginning the box's contact again.
TEST(a_save_of_version_1_opens)
{
    const Still still = add_still_life(rig.world);
    assert_ok(tern_app_start(rig.app));
    assert_ok(tern_load(rig.app, SOURCE_DIR "/tests/physics/version1.yaml"));
    expect_still_life(still);
    assert_int_equal(rig.contacts.count, strcmp(tern_physics_library().name, "Jolt 5.5.0") != 0);
}

int run_state_tests(void)
{
    const struct CMUnitTest tests[] = {
        physics_test(one_hash_on_any_number_of_threads),
        physics_test(a_rollback_repeats_every_tick),
        physics_test(a_body_that_gets_its_shape_back_keeps_its_contacts),
        physics_test(a_body_that_turns_under_an_uneven_scale_repeats),
        physics_test(a_stored_snapshot_continues_in_a_new_app),
        physics_test(check_finds_nothing),
        physics_test(a_save_continues_in_a_new_app),
        physics_test(a_replay_plays_and_seeks),
        physics_test(without_its_state_or_with_a_damaged_one_physics_starts_from_the_components),
        physics_test(what_is_edited_in_a_save_wins),
        physics_test(a_save_of_version_1_opens),
    };
    return cmocka_run_group_tests_name("state", tests, NULL, NULL);
}

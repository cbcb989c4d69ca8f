// The physics demo.
#include "run.h"
#include "yard/yard.h"

enum {
    TICKS = 330,
    SAVED_AT = 170
};

// Walks into the crates, throws, jumps and turns.
static const char script[] = "- {tick: 5, hold: {forward: 1, throw: 1}}\n"
                             "- {tick: 100, tap: [jump]}\n"
                             "- {tick: 150, hold: {turn: 0.4}}\n";

TERN_QUERY(Bodies, entity(id), with(TernBody), read(TernTransform, transform));
TERN_QUERY(Joints, entity(id), with(TernJoint));

static TernApp *open_yard(int threads, const char *without, bool check)
{
    TernApp *app =
        tern_app_create(&(TernAppDesc){.headless = true, .threads = threads, .shuffle = threads == 3, .check = check});
    assert_true(tern_app_add_feature(app, &yard_feature, without));
    return app;
}

static void step(TernApp *app, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        if (!tern_app_step(app)) {
            fail_msg("%s", tern_error());
        }
    }
}

static void play_script(TernApp *app)
{
    put_file("play.yaml", script, strlen(script));
    assert_true(tern_input_load_script(app, NULL, "play.yaml"));
}

static size_t count_dead(const TernWorld *world, const TernEntity *entities, size_t count)
{
    size_t dead = 0;
    for (size_t i = 0; i < count; i++) {
        dead += !tern_alive(world, entities[i]);
    }
    return dead;
}

// Notes what has a joint at the tick of the save, and proves that bodies and joints both came and went after it.
static uint64_t play(int threads)
{
    TernApp *app = open_yard(threads, NULL, false);
    TernWorld *world = tern_app_world(app);
    TernQuery *bodies = tern_query(world, Bodies), *joints = tern_query(world, Joints);
    play_script(app);
    step(app, SAVED_AT);
    TernEntity old_bodies[200], old_joints[200];
    size_t body_count = 0, joint_count = 0;
    tern_each (Bodies, body, bodies) {
        old_bodies[body_count++] = body.id;
    }
    tern_each (Joints, joint, joints) {
        old_joints[joint_count++] = joint.id;
    }
    step(app, TICKS - SAVED_AT);
    const size_t lost_bodies = count_dead(world, old_bodies, body_count);
    const size_t lost_joints = count_dead(world, old_joints, joint_count);
    assert_true(lost_bodies > 0 && tern_query_count(bodies) + lost_bodies > body_count);
    assert_true(lost_joints > 0 && tern_query_count(joints) + lost_joints > joint_count);
    const uint64_t hash = tern_world_hash(world);
    tern_app_destroy(app);
    return hash;
}

TEST(it_has_one_hash_at_1_2_3_and_8_threads)
{
    const uint64_t hash = play(1);
    assert_true(play(2) == hash);
    assert_true(play(3) == hash);
    assert_true(play(8) == hash);
}

#define DEMO "demo", "physics", "--headless", "--input", "play.yaml", "--hash"

TEST(it_has_one_hash_across_save_and_load)
{
    put_file("play.yaml", script, strlen(script));
    const Output saved = RUN(0, DEMO, "--ticks", "170", "--save", "middle.save", "--threads", "2");
    assert_string_equal(RUN(0, DEMO, "--ticks", "0", "--load", "middle.save").out, saved.out);
    const Output loaded = RUN(0, DEMO, "--ticks", "160", "--load", "middle.save", "--threads", "3");
    assert_string_not_equal(loaded.out, saved.out);
    assert_string_equal(loaded.err, "");
    const Output other = tern_physics_library().exact_restore
                             ? RUN(0, DEMO, "--ticks", "330", "--threads", "1")
                             : RUN(0, DEMO, "--ticks", "160", "--load", "middle.save", "--threads", "1");
    assert_string_equal(loaded.out, other.out);
}

TEST(every_tick_passes_the_check)
{
    if (!tern_physics_library().exact_restore) {
        skip();
    }
    TernApp *app = open_yard(2, NULL, true);
    play_script(app);
    step(app, 120);
    tern_app_destroy(app);
}

TEST(each_part_can_be_left_out)
{
    const char *const parts[] = {"floor", "platforms", "crates", "droppers", "thrower", "bounds", "character"};
    for (size_t i = 0; i < TERN_COUNT(parts); i++) {
        TernApp *app = open_yard(1, parts[i], false);
        play_script(app);
        step(app, 20);
        for (size_t j = 0; j < TERN_COUNT(parts); j++) {
            assert_int_equal(tern_app_provider(app, parts[j]) != NULL, i != j);
        }
        tern_app_destroy(app);
    }
    assert_contains(RUN(1, "demo", "physics", "--headless", "--without", "floor,flor").err, "no part \"flor\"");
}

// With no floor, the lowest crate needs sqrt(2 * 25.4 / 9.81) = 2.28 s to fall out.
TERN_QUERY(Attendants, entity(id), optional(TernFollow, follow), optional(TernAnimation, animation));

TEST(it_goes_on_when_the_players_camera_and_figure_are_deleted)
{
    TernApp *app = open_yard(1, NULL, false);
    step(app, 1);
    TernWorld *world = tern_app_world(app);
    TernEntity doomed[2] = {{0, 0}, {0, 0}};
    TernQuery *all = tern_query(world, Attendants);
    tern_each (Attendants, row, all) {
        if (row.follow || row.animation) {
            doomed[row.follow != NULL] = row.id;
        }
    }
    for (int i = 0; i < 2; i++) {
        assert_true(tern_despawn(world, doomed[i]));
        step(app, 2);
    }
    tern_app_destroy(app);
}

TEST(the_bounds_delete_what_falls_out)
{
    for (int bounded = 0; bounded < 2; bounded++) {
        TernApp *app = open_yard(1, bounded ? "floor,droppers" : "floor,droppers,bounds", false);
        TernQuery *bodies = tern_query(tern_app_world(app), Bodies);
        step(app, 130);
        const size_t count = tern_query_count(bodies);
        step(app, 30);
        assert_int_equal(count - tern_query_count(bodies), bounded ? 5 + 4 + 3 + 2 + 1 + 1 : 0);
        tern_app_destroy(app);
    }
}

TERN_RESOURCE(Finger, presentation, (float, value));

TERN_SYSTEM(press_r, res(Finger, finger), send(TernControlEvent), world(world))
{
    tern_send(world, (TernControlEvent, .control = TERN_KEY_R, .value = finger->value));
}

static uint64_t frames(TernApp *app, int count, bool rewinding)
{
    tern_edit_resource(tern_app_world(app), Finger)->value = rewinding;
    for (int i = 0; i < count; i++) {
        assert_true(tern_app_frame(app, 1.0 / 60));
    }
    return tern_resource(tern_app_world(app), TernTime)->tick;
}

TEST(holding_a_key_runs_time_backwards_through_the_same_states)
{
    TernApp *app = open_yard(2, NULL, false);
    TernWorld *world = tern_app_world(app);
    tern_app_add_feature(app, &yard_view_feature, NULL);
    tern_edit_resource(world, TernRewind)->max_seconds = 20;
    tern_set_resource(world, (Finger));
    tern_add_system(app, press_r, .stage = TERN_FRAME_INPUT, .before = {"controls"});
    assert_true(tern_app_start(app));
    uint64_t hashes[121] = {tern_world_hash(world)}, tick = 0;
    while (tick < 120) {
        tick = frames(app, 1, false);
        hashes[tick] = tern_world_hash(world);
    }
    for (uint64_t i = 1; i <= 40; i++) {
        tick = frames(app, 1, true);
        assert_int_equal(tick, 120 - 2 * i);
        assert_true(tern_world_hash(world) == hashes[tick]);
    }
    while (tick < 120) {
        tick = frames(app, 1, false);
    }
    assert_true(tern_world_hash(world) == hashes[120] || !tern_physics_library().exact_restore);
    assert_int_equal(frames(app, 70, true), 0);
    assert_true(tern_world_hash(world) == hashes[0]);
    tern_app_destroy(app);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(it_has_one_hash_at_1_2_3_and_8_threads),
        scratch_test(it_has_one_hash_across_save_and_load),
        scratch_test(every_tick_passes_the_check),
        scratch_test(each_part_can_be_left_out),
        scratch_test(it_goes_on_when_the_players_camera_and_figure_are_deleted),
        scratch_test(the_bounds_delete_what_falls_out),
        scratch_test(holding_a_key_runs_time_backwards_through_the_same_states),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

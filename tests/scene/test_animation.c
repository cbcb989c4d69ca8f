// Playing clips in ticks, each a tenth of a second.
#include "arm.h"

#define PLAYER(entity) tern_edit(world, (entity), TernAnimation)

APP_TEST(keys_are_stepped_linear_or_cubic)
{
    const TernEntity linear = ARM(world, (TernAnimation)), cubic = ARM(world, (TernAnimation, .clip = "Curve"));
    const TernEntity step = ARM(world, (TernAnimation, .clip = "Jump", .once = true));
    const TernEntity bent = ARM(world, (TernAnimation, .clip = "Bend"), (TernTransform, .position = {0, 0, 7}));
    run_ticks(app, 3);
    assert_at(joint_at(world, linear, "Hand"), 0.6, 2, 0);
    assert_at(joint_at(world, cubic, "#2"), 0.027, 0, 0);
    assert_at(joint_at(world, step, "Root"), 0, 0, 0);
    assert_at(joint_at(world, bent, "Hand"), -sin(0.15 * TERN_PI), 1 + cos(0.15 * TERN_PI), 7);
    run_ticks(app, 9);
    assert_at(joint_at(world, linear, "Root"), 0.4, 0, 0);
    assert_at(joint_at(world, step, "Root"), 2, 0, 0);
    assert_true(PLAYER(step)->finished && !PLAYER(linear)->finished);
}

APP_TEST(speed_pauses_reverses_and_survives_nonsense)
{
    const TernEntity paused = ARM(world, (TernAnimation, .speed = 0, .time = 0.25f));
    const TernEntity back = ARM(world, (TernAnimation, .speed = -2));
    const TernEntity undone = ARM(world, (TernAnimation, .speed = -6, .time = 99, .once = true));
    const TernEntity wild = ARM(world, (TernAnimation, .speed = NAN, .time = INFINITY, .blend = NAN), (TernRootMotion));
    const TernEntity fast = ARM(world, (TernAnimation, .speed = 1e30f), (TernRootMotion));
    run_ticks(app, 1);
    assert_at(joint_at(world, undone, "Root"), 0.8, 0, 0);
    run_ticks(app, 1);
    assert_at(joint_at(world, paused, "Root"), 0.5, 0, 0);
    assert_at(joint_at(world, back, "Root"), 1.2, 0, 0);
    assert_true(PLAYER(undone)->finished && PLAYER(undone)->time == 0);
    assert_at(joint_at(world, wild, "Root"), 0, 0, 0);
    assert_true(isfinite(joint_at(world, fast, "Root").x));
}

APP_TEST(a_cross_fade_keeps_both_clips_playing)
{
    const TernEntity arm = ARM(world, (TernAnimation, .clip = "Slide"));
    run_ticks(app, 2);
    for (int tick = 1; tick <= 6; tick++) {
        tern_animation_play(PLAYER(arm), "Lift", 0.4f);
        run_ticks(app, 1);
        const double share = fmin(tick / 4.0, 1);
        assert_at(joint_at(world, arm, "Root"), (1 - share) * 0.2 * (tick + 2), share * 0.2 * tick, 0);
    }
    assert_true(tern_animation_is_playing(PLAYER(arm), "Lift") && !tern_animation_is_playing(PLAYER(arm), "Slide"));
    assert_true(PLAYER(arm)->fades[0].weight == 0);
    tern_animation_play(PLAYER(arm), NULL, 0);
    assert_at(joint_at(world, arm, "Root"), 0, 0, 0);
}

APP_TEST(interrupting_a_fade_makes_no_jump)
{
    const TernEntity arm = ARM(world, (TernAnimation, .clip = "Slide"));
    const char *const clips[] = {"Shift", "Bend", "Lift"};
    for (size_t i = 0; i < 9; i++) {
        run_ticks(app, 1);
        const TernVec3 before = joint_at(world, arm, "Hand");
        tern_animation_play(PLAYER(arm), clips[i % 3], 0.5f);
        float sum = 0;
        for (size_t f = 0; f < 3; f++) {
            sum += PLAYER(arm)->fades[f].weight;
        }
        assert_near(sum, 1, 1e-6);
        // A fourth clip on its way out displaces the faintest.
        if (i < 3) {
            assert_at(joint_at(world, arm, "Hand"), before.x, before.y, before.z);
        }
    }
}

APP_TEST(blended_clips_stay_in_step)
{
    const TernEntity arm = ARM(world, (TernAnimation));
    tern_animation_play_blend(PLAYER(arm), "Slide", "Lift", 0.25f, 0);
    run_ticks(app, 5);
    const double phase = 0.5 / 1.25;
    assert_at(joint_at(world, arm, "Root"), 0.75 * 2 * phase, 0.25 * 4 * phase, 0);
}

APP_TEST(a_layer_moves_only_what_its_mask_and_its_clip_name)
{
    const TernEntity arm = ARM(world, (TernAnimation, .clip = "Slide"));
    const TernEntity layer = tern_spawn(world, (TernParent, .entity = arm), (TernAnimation, .clip = "Shift"),
                                        (TernAnimationLayer, .joint = "Elbow", .weight = 0.5f));
    run_ticks(app, 5);
    assert_at(joint_at(world, arm, "Leg"), 1, -1, 0);
    assert_at(joint_at(world, arm, "Elbow"), 1, 1, 1.5);
    assert_at(joint_at(world, arm, "Hand"), 1, 2, 3);

    TernAnimationLayer *settings = tern_edit(world, layer, TernAnimationLayer);
    tern_list_push(world, &settings->mask, (TernJointWeight){"Hand", 0});
    tern_list_push(world, &settings->mask, (TernJointWeight){"Leg", 0.2f});
    assert_at(joint_at(world, arm, "Hand"), 1, 2, 1.5);
    assert_at(joint_at(world, arm, "Leg"), 1, -1, 0.3);

    tern_animation_play(PLAYER(layer), NULL, 0.2f);
    run_ticks(app, 1);
    assert_at(joint_at(world, arm, "Elbow"), 1.2, 1, 0.75);
    tern_disable(world, layer, TernAnimationLayer);
    assert_at(joint_at(world, arm, "Elbow"), 1.2, 1, 0);
}

APP_TEST(an_additive_layer_adds_and_another_replaces)
{
    const TernEntity arm = ARM(world, (TernAnimation, .clip = "Bend"));
    const TernEntity layer = tern_spawn(world, (TernParent, .entity = arm), (TernAnimation, .clip = "Bend"),
                                        (TernAnimationLayer, .additive = true, .weight = 0.5f));
    tern_spawn(world, (TernParent, .entity = arm), (TernAnimation, .clip = "Lift"),
               (TernAnimationLayer, .additive = true));
    run_ticks(app, 4);
    TernPoseData *pose = tern_pose_data_create(tern_asset_model(world, arm_asset(world)));
    assert_ok(tern_sample_pose(world, arm, pose));
    assert_near(pose->weights[0], 0.6, 1e-5);
    assert_at(tern_affine_position(&pose->matrices[HAND]), -sin(0.3 * TERN_PI), 1.8 + cos(0.3 * TERN_PI), 0);

    *tern_edit(world, layer, TernAnimationLayer) = TERN_VALUE(TernAnimationLayer);
    PLAYER(layer)->time = 0.1f;
    assert_ok(tern_sample_pose(world, arm, pose));
    assert_near(pose->weights[0], 0.1, 1e-5);
    assert_at(joint_at(world, arm, "Hand"), -sin(0.05 * TERN_PI), 1.8 + cos(0.05 * TERN_PI), 0);
    assert_false(tern_sample_pose(world, tern_spawn(world, (TernModel, .asset = TERN_CUBE)), pose));
    assert_error_contains("TERN_CUBE has 1 nodes");
    tern_pose_data_destroy(pose);
}

TERN_RESOURCE(Heard, (char, initials, 2048), (uint32_t, count), (TernEntity, entity));

TERN_SYSTEM(hear_marks, write_res(Heard, heard), receive(TernClipEvent, events, count))
{
    for (size_t i = 0; i < count; i++) {
        assert_string_equal(events[i].clip, "Slide");
        heard->initials[heard->count++] = events[i].name[0];
        heard->entity = events[i].entity;
    }
}

// The initials of the marks that an arm, or its layer, passes.
static Heard listen(TernAnimation animation, int ticks, bool as_layer)
{
    TernApp *app = scene_app(1);
    TernWorld *world = tern_app_world(app);
    const TernEntity arm = ARM(world, (TernAnimation, .clip = "Lift"));
    const TernClipMark own[] = {{"#0", "own", 0.75f}, {"Jump", "never", 0.75f}};
    tern_set(world, as_layer ? tern_spawn(world, (TernParent, .entity = arm), (TernAnimationLayer)) : arm,
             copy(TernAnimation, animation), (TernClipMarks, .marks = tern_list_of(world, TernClipMark, own, 2)));
    tern_set_resource(world, (Heard));
    assert_ok(tern_add_system(app, hear_marks, .stage = TERN_LAST));
    run_ticks(app, ticks);
    const Heard heard = *tern_resource(world, Heard);
    assert_true(heard.count == 0 || tern_entity_equal(heard.entity, arm));
    tern_app_destroy(app);
    return heard;
}

#define expect_marks(ticks, as_layer, expected, ...)                                                          \
    do {                                                                                                      \
        const Heard heard = listen(TERN_VALUE(TernAnimation, .clip = "Slide", __VA_ARGS__), ticks, as_layer); \
        assert_string_equal(heard.initials, expected);                                                        \
    } while (0)

TEST(each_mark_is_sent_once_each_time_it_is_passed)
{
    expect_marks(16, false, "smoesm", .speed = 1);
    expect_marks(16, true, "smoesm", .speed = 1);
    expect_marks(30, false, "smoe", .once = true);
    expect_marks(16, false, "omseom", .speed = -1, .time = 0.95f);
    expect_marks(16, false, "", .speed = 0);
    // Several marks in one step come in the order of their times.
    expect_marks(1, false, "smoesmoes", .speed = 22);
    // Steps that land on the marks, and steps that never do: 100.25 laps.
    assert_int_equal(listen(TERN_VALUE(TernAnimation, .clip = "Slide", .speed = 2.5f), 401, false).count, 401);
    assert_int_equal(listen(TERN_VALUE(TernAnimation, .clip = "Slide", .speed = 10.025f), 100, false).count, 401);
}

APP_TEST(root_motion_moves_the_entity_and_not_the_pose)
{
    const TernQuat left = {0, HALF_ROOT_2, 0, HALF_ROOT_2};
    const TernEntity arm = ARM(world, (TernRootMotion), (TernTransform, .rotation = left, .scale = {3, 3, 3}));
    const TernEntity manual = ARM(world, (TernRootMotion, .manual = true), (TernAnimation, .speed = -26));
    const TernEntity level = ARM(world, (TernRootMotion), (TernAnimation, .clip = "Lift"));
    const TernEntity rising =
        ARM(world, (TernRootMotion, .vertical = true), (TernAnimation, .clip = "Lift", .once = true));
    run_ticks(app, 25);
    assert_at(tern_get(world, arm, TernTransform)->position, 0, 0, -15);
    assert_at(joint_at(world, arm, "Root"), 0, 0, -15);
    assert_at(tern_get(world, manual, TernRootMotion)->moved, -5.2, 0, 0);
    assert_at(joint_at(world, manual, "Root"), 0, 0, 0);
    assert_at(tern_get(world, level, TernTransform)->position, 0, 0, 0);
    assert_at(joint_at(world, level, "Root"), 0, 1, 0);
    assert_at(tern_get(world, rising, TernTransform)->position, 0, 4, 0);
    assert_at(joint_at(world, rising, "Root"), 0, 4, 0);

    // Half way through a fade to a clip that stands still.
    tern_animation_play(PLAYER(arm), "Bend", 0.2f);
    run_ticks(app, 1);
    assert_at(tern_get(world, arm, TernRootMotion)->moved, 0, 0, -0.3);
}

APP_TEST(root_motion_that_turns_walks_a_square)
{
    const TernEntity arm = ARM(world, (TernRootMotion, .turns = true), (TernAnimation, .clip = "Arc", .speed = 1.25f));
    const TernVec3 corners[] = {{0, 0, 1}, {1, 0, 1}, {1, 0, 0}, {0, 0, 0}};
    for (size_t side = 0; side < 4; side++) {
        run_ticks(app, 8);
        assert_at(tern_get(world, arm, TernTransform)->position, corners[side].x, 0, corners[side].z);
    }
    run_ticks(app, 4);
    TernAffine root = tern_affine_identity();
    assert_ok(tern_sample_joint(world, arm, "Root", &root));
    assert_at(tern_affine_point(&root, tern_vec3(0, 0, 1)), HALF_ROOT_2, 0, 0.5 + HALF_ROOT_2);
}

APP_TEST(an_unknown_name_is_one_warning_that_lists_the_known_ones)
{
    const TernEntity arm = ARM(world, (TernAnimation, .clip = "slide"));
    tern_spawn(world, (TernParent, .entity = arm), (TernAttachment, .joint = "Paw"));
    listen_for_warnings();
    run_ticks(app, 3);
    assert_string_equal(heard_warnings(),
                        "arm has no clip \"slide\"; it has Slide, Lift, Armature|Bend, Shift, Arc, Jump, Curve\n"
                        "arm has no joint \"Paw\"; it has Root, rig:Elbow, Hand, Leg\n");
    TernAffine matrix;
    assert_false(tern_sample_joint(world, arm, "Paw", &matrix));
    assert_error_contains("no joint \"Paw\"");
    assert_false(tern_sample_joint(world, (TernEntity){0}, "Hand", &matrix));
    assert_error_contains("no model");
}

APP_TEST(a_name_may_be_longer_than_its_field)
{
    Arm arm;
    arm_describe(&arm);
    arm.clips[1].name = "a clip with a name of more than thirty-one bytes: Lift";
    const TernEntity entity =
        tern_spawn(world, (TernModel, .asset = tern_asset_from_model(world, "long", &arm.model)), (TernAnimation));
    tern_animation_play(PLAYER(entity), arm.clips[1].name, 0);
    run_ticks(app, 1);
    assert_true(tern_animation_is_playing(PLAYER(entity), arm.clips[1].name));
    assert_at(joint_at(world, entity, "Root"), 0, 0.2, 0);
}

TERN_SYSTEM(change_clips, write(TernAnimation, animation), random(random))
{
    static const char *const clips[] = {"Slide", "Lift", "Bend", "Arc"};
    if (tern_random_below(random, 4) == 0) {
        tern_animation_play(animation, clips[tern_random_below(random, 4)], 0.35f);
    }
}

static TernApp *crowd(int threads)
{
    TernApp *app = scene_app(threads);
    TernWorld *world = tern_app_world(app);
    for (int i = 0; i < 400; i++) {
        const TernEntity arm = ARM(world, (TernRootMotion, .turns = true));
        tern_spawn(world, (TernParent, .entity = arm), (TernAnimationLayer, .joint = "Elbow", .additive = i % 2));
        tern_spawn(world, (TernParent, .entity = arm), (TernAttachment, .joint = "Hand"));
    }
    assert_ok(tern_add_system(app, change_clips));
    return app;
}

TEST(threads_frames_and_snapshots_change_no_hash)
{
    TernApp *serial = crowd(1), *parallel = crowd(4);
    TernSnapshot *snapshot = tern_snapshot_create();
    run_ticks(serial, 6);
    tern_snapshot_take(snapshot, tern_app_world(serial));
    const uint64_t early = tern_world_hash(tern_app_world(serial));
    run_ticks(serial, 6);
    const uint64_t late = tern_world_hash(tern_app_world(serial));
    for (int frame = 0; frame < 24; frame++) {
        assert_ok(tern_app_frame(parallel, 0.05));
    }
    assert_true(early != late && tern_world_hash(tern_app_world(parallel)) == late);
    assert_ok(tern_app_restore(parallel, snapshot));
    run_ticks(parallel, 6);
    assert_true(tern_world_hash(tern_app_world(parallel)) == late);
    tern_snapshot_destroy(snapshot);
    tern_app_destroy(serial);
    tern_app_destroy(parallel);
}

int run_animation_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_are_stepped_linear_or_cubic),
        cmocka_unit_test(speed_pauses_reverses_and_survives_nonsense),
        cmocka_unit_test(a_cross_fade_keeps_both_clips_playing),
        cmocka_unit_test(interrupting_a_fade_makes_no_jump),
        cmocka_unit_test(blended_clips_stay_in_step),
        cmocka_unit_test(a_layer_moves_only_what_its_mask_and_its_clip_name),
        cmocka_unit_test(an_additive_layer_adds_and_another_replaces),
        cmocka_unit_test(each_mark_is_sent_once_each_time_it_is_passed),
        cmocka_unit_test(root_motion_moves_the_entity_and_not_the_pose),
        cmocka_unit_test(root_motion_that_turns_walks_a_square),
        cmocka_unit_test(an_unknown_name_is_one_warning_that_lists_the_known_ones),
        cmocka_unit_test(a_name_may_be_longer_than_its_field),
        cmocka_unit_test(threads_frames_and_snapshots_change_no_hash),
    };
    return cmocka_run_group_tests_name("animation", tests, NULL, NULL);
}

// Poses that a game sets, those that frames draw, and those of skins.
#include "arm.h"
#include "support/allocations.h"
#include "support/table.h"

#define SAMPLES TERN_SHARED_DIR "/data/gltf/"

static const TernQuat quarter_z = {0, 0, HALF_ROOT_2, HALF_ROOT_2};

static const TernPoseData *drawn_pose(const TernWorld *world, TernEntity entity)
{
    return tern_drawn_pose(tern_resource(world, TernDrawn), entity);
}

static TernVec3 drawn_joint(const TernWorld *world, TernEntity entity, uint32_t node)
{
    assert_non_null(drawn_pose(world, entity));
    return tern_affine_position(&drawn_pose(world, entity)->matrices[node]);
}

static TernVec3 drawn_at(const TernWorld *world, TernEntity entity)
{
    const TernAffine matrix = tern_drawn_transform(tern_resource(world, TernDrawn), entity);
    return tern_affine_position(&matrix);
}

APP_TEST(a_game_replaces_adds_to_and_turns_joints)
{
    const TernEntity arm = ARM(world, (TernAnimation, .clip = "Arc", .time = 1, .once = true));
    TernPose *pose = tern_edit(world, arm, TernPose);
    // The clip has turned the joints' Z to the model's X.
    tern_pose_turn_joint(world, pose, "Elbow", quarter_z);
    assert_at(joint_at(world, arm, "Hand"), -1, 1, 1);
    tern_pose_clear(world, pose);
    tern_pose_set_joint(world, pose, "Elbow", TERN_POSE_ADD, TERN_VALUE(TernTransform, .position.y = 5));
    tern_pose_set_joint(world, pose, "Elbow", TERN_POSE_ADD, TERN_VALUE(TernTransform, .rotation = quarter_z));
    assert_at(joint_at(world, arm, "Hand"), 0, 1, 2);
    tern_pose_set_joint(world, pose, "Root", TERN_POSE_REPLACE, TERN_VALUE(TernTransform, .scale = {-2, 2, 2}));
    assert_at(joint_at(world, arm, "Hand"), 2, 2, 0);
    // Also under a mirror, the turn is about the model's axis.
    tern_pose_turn_joint(world, pose, "Elbow", quarter_z);
    assert_at(joint_at(world, arm, "Hand"), 0, 4, 0);
}

APP_TEST(frames_draw_clips_between_ticks_and_across_the_loop)
{
    const TernEntity arm = ARM(world, (TernAnimation, .time = 0.85f));
    const TernEntity fading = ARM(world, (TernAnimation, .clip = "Shift"));
    const TernEntity still = ARM(world, (TernTransform));
    tern_animation_play(tern_edit(world, fading, TernAnimation), NULL, 0.15f);
    assert_ok(tern_app_frame(app, 0.1));
    for (int frame = 1; frame <= 12; frame++) {
        assert_ok(tern_app_frame(app, 0.02));
        const double seconds = 0.02 * frame;
        assert_at(drawn_joint(world, arm, ROOT), 2 * fmod(0.85 + seconds, 1), 0, 0);
        assert_at(drawn_joint(world, fading, LEG), 0, -1, 3 * fmax(1 - seconds / 0.15, 0));
    }
    assert_null(drawn_pose(world, still));
    tern_set_parent(world, arm, tern_spawn(world, (TernHidden)));
    assert_ok(tern_app_frame(app, 0));
    const TernPoseData *poses[3];
    assert_int_equal(tern_drawn_poses(tern_resource(world, TernDrawn), (TernEntity[]){arm, fading, still}, 3, poses),
                     1);
    assert_true(poses[1] && poses[1]->node_count == 4 && poses[1]->weight_count == 1);
}

TERN_SYSTEM(pose_by_hand, world(world), entity(self), write(TernPose, pose), res(TernTime, time), send(TernTeleport))
{
    const float tick = (float)time->tick;
    tern_pose_set_nodes(world, pose, &TERN_VALUE(TernTransform, .position.x = tick), 1);
    tern_pose_set_joint(world, pose, "Leg", TERN_POSE_ADD, TERN_VALUE(TernTransform, .position.z = tick));
    if (self.index % 2) {
        tern_pose_set_morph(world, pose, "Open", tick / 10);
    } else {
        tern_pose_set_weights(world, pose, (float[]){tick / 10, 99}, 2);
    }
    if (time->tick == 3) {
        tern_teleport(world, self);
    }
}

APP_TEST(frames_draw_a_games_pose_between_ticks_unless_it_teleports)
{
    const TernEntity arm = ARM(world, (TernPose)), other = ARM(world, (TernPose));
    assert_true(arm.index % 2 != other.index % 2);
    assert_ok(tern_add_system(app, pose_by_hand));
    const double steps[] = {0.225, 0.1}, shown[] = {1.25, 3};
    for (size_t i = 0; i < 2; i++) {
        assert_ok(tern_app_frame(app, steps[i]));
        assert_at(drawn_joint(world, arm, HAND), shown[i], 1, 0);
        assert_at(drawn_joint(world, arm, LEG), 0, -1, shown[i]);
        assert_near(drawn_pose(world, arm)->weights[0], shown[i] / 10, 1e-5);
        assert_near(drawn_pose(world, other)->weights[0], shown[i] / 10, 1e-5);
    }
}

APP_TEST(an_attachment_follows_the_joint_in_ticks_and_the_drawn_joint_in_frames)
{
    const TernEntity arm = ARM(world, (TernAnimation, .clip = "Bend", .speed = 4), (TernTransform, .position.z = 5));
    const TernEntity held = tern_spawn(world, (TernParent, .entity = arm), (TernWorldTransform),
                                       (TernAttachment, .joint = "Hand", .offset.position.y = 1));
    const TernEntity below = tern_spawn(world, (TernParent, .entity = held), (TernTransform, .position.z = 1));
    assert_ok(tern_app_frame(app, 0.25));
    const double ticked = 0.4 * TERN_PI, drawn = 0.3 * TERN_PI;
    assert_at(tern_affine_position(&tern_get(world, held, TernWorldTransform)->matrix), -2 * sin(ticked),
              1 + 2 * cos(ticked), 5);
    // On the arc, where the entity's own two transforms would give the chord.
    assert_at(drawn_at(world, below), -2 * sin(drawn), 1 + 2 * cos(drawn), 6);
    tern_remove(world, held, TernAttachment);
    assert_ok(tern_app_frame(app, 0.2));
    assert_at(drawn_at(world, below), -2 * sin(ticked), 1 + 2 * cos(ticked), 6);
}

static TernEntity extra, extras_lamp;

TERN_SYSTEM(spawn_extra, commands(world))
{
    if (tern_entity_is_null(extra)) {
        extra = ARM(world, (TernAnimation));
        extras_lamp = tern_spawn(world, (TernParent, .entity = extra), (TernAttachment, .joint = "Hand"));
    }
}

APP_TEST(frames_animate_presentation_entities)
{
    assert_ok(tern_add_system(app, spawn_extra, .stage = TERN_FRAME_INPUT));
    assert_ok(tern_app_frame(app, 0.03) && tern_app_frame(app, 0.2));
    assert_at(drawn_joint(world, extra, ROOT), 0.46, 0, 0);
    assert_at(drawn_at(world, extras_lamp), 0.46, 2, 0);
}

TERN_SYSTEM(travel, write(TernTransform, t), without(TernParent), res(TernTime, time))
{
    t->position.x += time->tick == 2 ? 1 - 100 : 1;
}

TERN_SYSTEM(announce_shift, world(world), res(TernTime, time), send(TernOriginShift))
{
    if (time->tick == 2) {
        tern_send(world, (TernOriginShift, .offset = {100, 0, 0}));
    }
}

TERN_RESOURCE(Foreseen, presentation, (TernVec3, position));

TERN_SYSTEM(foresee, entity(id), read(TernTransform, t), without(TernParent), res(TernDrawn, drawn),
            write_res(Foreseen, foreseen))
{
    foreseen->position = tern_drawn_root(drawn, id, t).position;
}

TEST(frames_glide_through_an_origin_shift)
{
    for (int ticks = 2; ticks <= 3; ticks++) {
        TernApp *app = scene_app(1);
        TernWorld *world = tern_app_world(app);
        const TernEntity root = tern_spawn(world, (TernTransform));
        const TernEntity child = tern_spawn(world, (TernTransform, .position.x = 7), (TernParent, .entity = root));
        assert_ok(tern_add_system(app, travel) && tern_add_system(app, announce_shift));
        tern_set_resource(world, (Foreseen));
        assert_ok(tern_add_system(app, foresee, .stage = TERN_FRAME_UPDATE));
        assert_ok(tern_app_frame(app, 0.1 * ticks + 0.025));
        assert_at(tern_resource(world, Foreseen)->position, ticks - 0.75 - 100, 0, 0);
        assert_at(drawn_at(world, child), ticks - 0.75 - 100 + 7, 0, 0);
        assert_ok(tern_app_frame(app, 0.025));
        assert_at(drawn_at(world, root), ticks - 0.5 - 100, 0, 0);
        tern_app_destroy(app);
    }
}

// A chain whose leaf is node 0. Each node is 1 along its parent's X, and each but `plain` is a joint that the clip
// turns about Z. The mesh has a vertex at the leaf, and two more at 1 along its X and its Y.
static TernAsset make_chain(const TernWorld *world, uint32_t length, uint32_t plain, float angle, TernVec3 scale)
{
    TernArena arena = {0};
    TernNodeData *nodes = TERN_ARENA_NEW(&arena, TernNodeData, length + 1);
    TernChannelData *channels = TERN_ARENA_NEW(&arena, TernChannelData, length + 1);
    TernSkinData skin = {.joints = TERN_ARENA_NEW(&arena, uint32_t, length),
                         .inverse_binds = TERN_ARENA_NEW(&arena, TernAffine, length)};
    const TernQuat turn = tern_quat_from_axis_angle(tern_vec3(0, 0, 1), angle);
    const float zero = 0;
    for (uint32_t i = length; i-- > 0;) {
        nodes[i] = tern_node_data_default();
        nodes[i].parent = i + 1 < length ? (int32_t)i + 1 : -1;
        nodes[i].transform.position.x = 1;
        nodes[i].transform.rotation = i == plain ? turn : tern_quat_identity();
        if (i != plain) {
            channels[skin.joint_count] = (TernChannelData){i, TERN_CHANNEL_DATA_ROTATION, 0, 1, 0, &zero, &turn.x};
            skin.inverse_binds[skin.joint_count] = tern_affine_identity();
            skin.joints[skin.joint_count++] = i;
        }
    }
    channels[skin.joint_count] = (TernChannelData){0, TERN_CHANNEL_DATA_SCALE, 0, 1, 0, &zero, &scale.x};
    nodes[length] = tern_node_data_default();
    nodes[length].group = nodes[length].skin = 0;
    const uint16_t leaf = (uint16_t)(skin.joint_count - 1);
    TernMeshData mesh = {.vertex_count = 3,
                         .positions = (TernVec3[]){{0, 0, 0}, {1, 0, 0}, {0, 1, 0}},
                         .influence_count = 4,
                         .joints = (uint16_t[12]){[0] = leaf, [4] = leaf, [8] = leaf},
                         .joint_weights = (float[12]){[0] = 1, [4] = 2, [8] = 1}};
    const TernModelData model = {.node_count = length + 1,
                                 .nodes = nodes,
                                 .group_count = 1,
                                 .groups = &(TernMeshGroupData){.mesh_count = 1},
                                 .mesh_count = 1,
                                 .meshes = &mesh,
                                 .skin_count = 1,
                                 .skins = &skin,
                                 .clip_count = 1,
                                 .clips = &(TernClipData){.channel_count = skin.joint_count + 1, .channels = channels}};
    const TernAsset asset = tern_asset_from_model(world, "chain", &model);
    assert_ok(asset.id != 0);
    tern_arena_free(&arena);
    return asset;
}

static TernBounds drawn_bounds(TernApp *app, TernAsset asset, TernAnimation animation)
{
    TernWorld *world = tern_app_world(app);
    const TernEntity entity = tern_spawn(world, (TernModel, .asset = asset), copy(TernAnimation, animation));
    assert_ok(tern_app_frame(app, 0.15));
    const TernModelData *model = tern_asset_model(world, asset);
    const TernPoseData *pose = drawn_pose(world, entity);
    assert_non_null(pose);
    TernAffine alone;
    assert_ok(tern_sample_joint(world, entity, "#0", &alone));
    for (size_t i = 0; i < 12; i++) {
        assert_true(alone.m[i / 4][i % 4] == pose->matrices[0].m[i / 4][i % 4]);
    }
    const TernBounds bounds = tern_pose_data_bounds(pose, model, model->default_scene);
    tern_despawn(world, entity);
    return bounds;
}

APP_TEST(deep_chains_plain_nodes_and_turned_scales_land_where_they_should)
{
    const TernAnimation first = TERN_VALUE(TernAnimation);
    // Four sides of a square lead back to the origin, also if the root, or a node between two joints, is no joint.
    for (uint32_t plain = 2; plain <= 4; plain++) {
        const TernBounds square =
            drawn_bounds(app, make_chain(world, 4, plain, TERN_PI / 2, tern_vec3(1, 1, 1)), first);
        assert_at(square.min, 0, 0, 0);
        assert_at(square.max, 1, 1, 0);
    }
    const TernBounds bone = drawn_bounds(app, make_chain(world, 1, 1, TERN_PI / 2, tern_vec3(2, 1, 1)), first);
    assert_at(tern_bounds_size(bone), 1, 2, 0);
    const TernBounds line = drawn_bounds(app, make_chain(world, 20000, 7, 0, tern_vec3(1, 1, 1)), first);
    assert_at(line.min, 20000, 0, 0);
}

APP_TEST(drawn_poses_match_the_table)
{
    Table table = table_read(SAMPLES "expected_anim.tsv");
    for (size_t row = 0; row < table.rows; row++) {
        char *path = tern_text_format("%s%s", SAMPLES, table_text(&table, row, "file"));
        char *clip = tern_text_format("#%s", table_text(&table, row, "animation"));
        TernAnimation animation = TERN_VALUE(TernAnimation, .speed = 0);
        tern_animation_play(&animation, clip, 0);
        animation.time = (float)table_number(&table, row, "time");
        const TernBounds b = drawn_bounds(app, tern_asset(world, path), animation);
        static const char *const names[] = {"min_x", "min_y", "min_z", "max_x", "max_y", "max_z"};
        const float sides[] = {b.min.x, b.min.y, b.min.z, b.max.x, b.max.y, b.max.z};
        for (size_t i = 0; i < 6; i++) {
            assert_near(sides[i], table_number(&table, row, names[i]), table_bounds_tolerance(&table, row));
        }
        tern_free(path);
        tern_free(clip);
    }
    table_free(&table);
}

TEST(close_keys_turn_at_a_constant_speed)
{
    for (int degrees = 1; degrees < 180; degrees++) {
        const double half = degrees * (double)TERN_PI / 360;
        const float keys[] = {0, 0, 0, 1, 0, (float)-sin(half), 0, (float)-cos(half)};
        const TernChannelData channel = {0, TERN_CHANNEL_DATA_ROTATION, 0, 2, 4, (float[]){0, 1}, keys};
        for (int step = 1; step < 10; step++) {
            float q[4];
            tern_channel_data_sample(&channel, (float)step / 10, q);
            assert_near(q[1], sin(half * step / 10), 1e-5);
        }
    }
}

static TernAsset flag;

TERN_SYSTEM(wave_flag, world(world), res(TernFrame, frame))
{
    TernVec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, (float)frame->index, 0}};
    assert_ok(tern_asset_set_geometry(world, flag, &(TernMeshData){.vertex_count = 3, .positions = corners}));
}

APP_TEST(steady_animation_and_changing_geometry_allocate_nothing)
{
    static atomic_size_t allocations;
    count_allocations(&allocations);
    const TernMeshData *cube = tern_asset_model(world, TERN_CUBE)->meshes;
    flag = tern_asset_from_mesh(world, &(TernMeshAssetDesc){.name = "flag", .mesh = cube});
    for (int i = 0; i < 20; i++) {
        const TernEntity arm = ARM(world, (TernRootMotion));
        tern_spawn(world, (TernParent, .entity = arm), (TernAnimationLayer), (TernAnimation, .clip = "Bend"));
        tern_spawn(world, (TernParent, .entity = arm), (TernAttachment, .joint = "Hand"));
    }
    assert_ok(tern_add_system(app, pose_by_hand) && tern_add_system(app, wave_flag, .stage = TERN_FRAME_UPDATE));
    size_t before = 0;
    for (int frame = 0; frame < 100; frame++) {
        before = frame == 40 ? allocations : before;
        assert_ok(tern_app_frame(app, 0.07));
    }
    assert_true(before > 0);
    assert_int_equal(allocations - before, 0);
    assert_at(tern_asset_model(world, flag)->meshes->bounds.max, 1, 100, 0);
}

int run_pose_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_game_replaces_adds_to_and_turns_joints),
        cmocka_unit_test(frames_draw_clips_between_ticks_and_across_the_loop),
        cmocka_unit_test(frames_draw_a_games_pose_between_ticks_unless_it_teleports),
        cmocka_unit_test(an_attachment_follows_the_joint_in_ticks_and_the_drawn_joint_in_frames),
        cmocka_unit_test(frames_animate_presentation_entities),
        cmocka_unit_test(frames_glide_through_an_origin_shift),
        cmocka_unit_test(deep_chains_plain_nodes_and_turned_scales_land_where_they_should),
        cmocka_unit_test(drawn_poses_match_the_table),
        cmocka_unit_test(close_keys_turn_at_a_constant_speed),
        cmocka_unit_test(steady_animation_and_changing_geometry_allocate_nothing),
    };
    return cmocka_run_group_tests_name("poses", tests, NULL, NULL);
}

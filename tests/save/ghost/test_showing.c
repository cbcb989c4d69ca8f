#include "rig.h"

static void expect_runner_at(TernApp *app, double tick)
{
    const TernTransform *place = figure_place(app, 0);
    assert_near(place->position.x, tick / 4, 1e-4);
    assert_near(place->rotation.y, sin(tick / 200), 2e-4);
    assert_true(tern_visible(tern_app_world(app), figure(app, 0)));
}

TEST(a_ghost_glides_in_step_with_the_ticks_and_stands_at_its_ends)
{
    for (uint32_t every = 1; every <= 3; every += 2) {
        TernGhost *ghost = record_run(every);
        const double last = every == 1 ? 200 : 199;
        assert_near(tern_ghost_length(ghost), (last - 1) / 60, 1e-12);
        TernApp *app = open_app(60);
        TernWorld *world = tern_app_world(app);
        tern_ghost_show(world, ghost, &(TernGhostShowOptions){.first_tick = 11});
        static const double ticks[] = {3.5, 11.25, 12.5, 74.5, 75.75, 140.5, 400.5};
        for (size_t i = 0; i < TERN_COUNT(ticks); i++) {
            show_tick(app, ticks[i]);
            expect_runner_at(app, fmin(fmax(ticks[i] - 10, 1), last));
        }
        const TernModel *model = tern_get(world, figure(app, 0), TernModel);
        assert_int_equal(model->asset.id, TERN_CONE.id);
        assert_memory_equal(&model->tint, ((uint8_t[]){200, 128 * 228 / 255, 0, 140}), 4);
        assert_false(tern_visible(world, figure(app, 1)));

        tern_ghost_show(world, ghost,
                        &(TernGhostShowOptions){.loop = true, .model = TERN_CUBE, .tint = {255, 255, 255, 9}});
        show_tick(app, 3 * last + 5.5);
        expect_runner_at(app, 5.5);
        model = tern_get(world, figure(app, 0), TernModel);
        assert_true(model->asset.id == TERN_CUBE.id && model->tint.g == 128 && model->tint.a == 9);
        tern_app_destroy(app);
        tern_ghost_destroy(ghost);
    }
}

TEST(a_ghost_keeps_its_speed_at_another_tick_rate)
{
    TernGhost *ghost = record_run(1);
    TernApp *app = open_app(20);
    tern_ghost_show(tern_app_world(app), ghost, NULL);
    show_tick(app, 21.5);
    expect_runner_at(app, 1 + 20.5 * 3);
    tern_ghost_destroy(ghost);
    tern_app_destroy(app);
}

TERN_SYSTEM(show_from_a_tick, world(world), write_res(Recording, recording))
{
    if (recording->ghost) {
        tern_ghost_show(world, recording->ghost, &(TernGhostShowOptions){.first_tick = 5});
    }
}

TERN_SYSTEM(breed, commands(world))
{
    tern_spawn(world, (Runner), (TernTransform));
}

TEST(recording_and_showing_change_no_hash)
{
    uint64_t hashes[2][40];
    for (int haunted = 0; haunted < 2; haunted++) {
        TernApp *app = open_app(60);
        TernWorld *world = tern_app_world(app);
        tern_add_system(app, show_from_a_tick);
        tern_add_system(app, breed);
        TernGhost *ghost = haunted ? tern_ghost_create(NULL) : NULL;
        const TernEntity runner = spawn_runner(app);
        tern_set_resource(world, (Recording, .ghost = ghost, .entities = {runner}));
        for (size_t i = 0; i < 40; i++) {
            show_tick(app, (double)i + 0.5);
            hashes[haunted][i] = tern_world_hash(world);
        }
        if (haunted) {
            expect_runner_at(app, 39.5 - 4);
        }
        tern_app_destroy(app);
        tern_ghost_destroy(ghost);
    }
    assert_memory_equal(hashes[0], hashes[1], sizeof hashes[0]);
}

TEST(figures_go_when_hidden_or_destroyed_and_cost_no_allocation)
{
    TernGhost *ghost = record_run(1);
    TernApp *app = open_app(60);
    TernWorld *world = tern_app_world(app);
    tern_ghost_show(world, ghost, NULL);
    show_tick(app, 2.5);
    show_tick(app, 3.5);
    tern_despawn(world, figure(app, 0));
    for (int i = 4; i < 10; i++) {
        show_tick(app, i + 0.5);
    }
    const size_t before = allocations;
    for (int i = 10; i < 150; i++) {
        show_tick(app, i + 0.5);
    }
    assert_int_equal(allocations, before);
    expect_runner_at(app, 149.5);

    tern_edit_resource(world, TernFrame)->paused = true;
    assert_true(tern_app_frame(app, 0.05));
    expect_runner_at(app, 149.5);
    tern_edit_resource(world, TernFrame)->paused = false;

    tern_ghost_hide(world, ghost);
    show_tick(app, 150.5);
    assert_true(tern_entity_is_null(figure(app, 0)));
    tern_ghost_show(world, ghost, NULL);
    show_tick(app, 151.5);
    expect_runner_at(app, 151.5);
    tern_ghost_destroy(ghost);
    show_tick(app, 152.5);
    assert_true(tern_entity_is_null(figure(app, 0)));
    tern_app_destroy(app);
}

TEST(a_rewind_replaces_the_later_poses_and_a_cut_does_not_glide)
{
    TernApp *app = open_app(60);
    TernWorld *world = tern_app_world(app);
    TernGhost *ghost = tern_ghost_create(NULL);
    const TernEntity runner = spawn_runner(app), other = spawn_runner(app);
    tern_set_resource(world, (Recording, .ghost = ghost, .entities = {runner, other}));
    TernSnapshot *snapshot = tern_snapshot_create();
    step(app, 50);
    tern_snapshot_take(snapshot, world);
    step(app, 100);
    assert_true(tern_app_restore(app, snapshot));
    tern_snapshot_destroy(snapshot);
    tern_edit(world, runner, TernTransform)->position.y = 7;
    tern_ghost_cut(ghost);
    step(app, 10);
    tern_despawn(world, other);
    step(app, 20);
    tern_app_destroy(app);
    assert_near(tern_ghost_length(ghost), 79.0 / 60, 1e-12);

    app = open_app(60);
    tern_ghost_show(tern_app_world(app), ghost, NULL);
    static const double cases[][4] = {{49.5, 49.5, 0, 1}, {50.9, 50, 0, 1}, {51.5, 51.5, 7, 1}, {70.5, 70.5, 7, 0}};
    for (size_t i = 0; i < TERN_COUNT(cases); i++) {
        show_tick(app, cases[i][0]);
        expect_runner_at(app, cases[i][1]);
        assert_near(figure_place(app, 0)->position.y, cases[i][2], 0);
        assert_int_equal(tern_visible(tern_app_world(app), figure(app, 1)), (int)cases[i][3]);
    }
    tern_app_destroy(app);
    tern_ghost_destroy(ghost);
}

TEST(poses_are_recorded_in_one_space_and_shown_in_another)
{
    TernApp *app = open_app(60);
    TernWorld *world = tern_app_world(app);
    const TernEntity deck = tern_spawn(world, (TernTransform, .position = {0, 0, 5}, .scale = {2, 2, 2}));
    const TernEntity hat = tern_spawn(world, (TernTransform, .position = {0, 3, 0}), (TernParent, spawn_runner(app)));
    TernGhost *ghost = tern_ghost_create(&(TernGhostDesc){.relative_to = deck});
    tern_set_resource(world, (Recording, .ghost = ghost, .entities = {hat}));
    tern_ghost_show(world, ghost, &(TernGhostShowOptions){.parent = deck});
    show_tick(app, 8.5);
    assert_vec3(figure_place(app, 0)->position, 8.5 / 4 / 2, 1.5, -2.5);
    const TernAffine drawn = tern_drawn_transform(tern_resource(world, TernDrawn), figure(app, 0));
    assert_vec3(tern_affine_position(&drawn), 8.5 / 4, 3, 0);
    tern_despawn(world, deck);
    show_tick(app, 9.5);
    assert_true(tern_entity_is_null(figure(app, 0)));
    tern_app_destroy(app);
    tern_ghost_destroy(ghost);
}

// In two seconds the arm turns by 90 degrees about Z and the hand's second morph goes from 0 to 1.
static void write_waver(void)
{
    Builder b = triangle_builder();
    ADD_FLOATS(&b, "SCALAR", 0, 2);
    ADD_FLOATS(&b, "VEC4", 0, 0, 0, 1, 0, 0, 0.70710678f, 0.70710678f);
    ADD_FLOATS(&b, "SCALAR", 0.25f, 0, 0.25f, 1);
    TernText file = build_glb(
        &b,
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'targets':[{'POSITION':0},{'POSITION':0}]}]}],"
        "'nodes':[{'mesh':0,'weights':[0.5,0.75],'scale':[0.01,0.01,0.01],'children':[1]},{'children':[2]},"
        "{'mesh':0,'translation':[100,0,0]}],"
        "'animations':[{'samplers':[{'input':1,'output':2},{'input':1,'output':3}],'channels':["
        "{'sampler':0,'target':{'node':1,'path':'rotation'}},{'sampler':1,'target':{'node':2,'path':'weights'}}]}]");
    put_file("models/waver.glb", file.items, file.count);
    tern_array_free(&file);
}

TEST(parts_that_are_no_entities_show_like_those_that_are)
{
    TernApp *app = open_app(60);
    TernWorld *world = tern_app_world(app);
    TernGhost *ghost = tern_ghost_create(NULL);
    for (int tick = 1; tick <= 10; tick++) {
        step(app, 1);
        const TernGhostPart parts[] = {{.model = {0}},
                                       {TERN_CONE, TERN_VALUE(TernTransform, .position = {(float)tick, 2, 0})}};
        assert_true(tern_ghost_record_parts(ghost, world, parts, TERN_COUNT(parts)));
    }
    tern_ghost_show(world, ghost, &(TernGhostShowOptions){.first_tick = 21});
    show_tick(app, 24.5);
    assert_false(tern_visible(world, figure(app, 0)));
    assert_int_equal(tern_get(world, figure(app, 1), TernModel)->asset.id, TERN_CONE.id);
    assert_near(figure_place(app, 1)->position.x, 4.5, 1e-4);
    assert_near(figure_place(app, 1)->position.y, 2, 1e-4);
    tern_app_destroy(app);
    tern_ghost_destroy(ghost);
}

TEST(a_saved_ghost_carries_its_model_and_animation_to_another_app)
{
    write_waver();
    TernApp *app = open_app(60);
    TernWorld *world = tern_app_world(app);
    TernGhost *ghost = tern_ghost_create(NULL);
    const TernEntity waver =
        tern_spawn(world, (TernModel, .asset = tern_asset(world, "models/waver.glb")), (TernAnimation));
    tern_set_resource(world, (Recording, .ghost = ghost, .entities = {waver}));
    step(app, 110);
    assert_true(tern_ghost_save(ghost, "wave.ghost"));
    tern_app_destroy(app);
    tern_ghost_destroy(ghost);

    app = open_app(60);
    world = tern_app_world(app);
    ghost = tern_ghost_load(NULL, "wave.ghost");
    tern_ghost_show(world, ghost, NULL);
    show_tick(app, 1.5);
    assert_non_null(tern_asset_model(world, tern_get(world, figure(app, 0), TernModel)->asset));
    for (int tick = 10; tick < 110; tick += 33) {
        show_tick(app, tick + 0.25);
        const double share = (tick + 0.25) / 120, angle = share * acos(0);
        const TernPoseData *pose = tern_drawn_pose(tern_resource(world, TernDrawn), figure(app, 0));
        assert_non_null(pose);
        const TernVec3 hand = tern_affine_position(&pose->matrices[2]);
        assert_near(hand.x, cos(angle), 3e-4);
        assert_near(hand.y, sin(angle), 3e-4);
        const double weights[] = {0.5, 0.75, 0.25, share};
        for (size_t i = 0; i < TERN_COUNT(weights); i++) {
            assert_near(pose->weights[i], weights[i], 1e-4);
        }
    }
    tern_app_destroy(app);
    tern_ghost_destroy(ghost);
}

// A quarter of the packets are lost, and the rest come twice, up to three ticks late.
TEST(a_live_ghost_follows_lossy_packets_smoothly_in_bounded_memory)
{
    TernApp *sender = open_app(60), *receiver = open_app(60);
    TernGhost *mine = tern_ghost_create(&(TernGhostDesc){.keep_seconds = 1});
    TernGhost *theirs = tern_ghost_create(&(TernGhostDesc){.keep_seconds = 1});
    const TernEntity runner = spawn_runner(sender);
    tern_set_resource(tern_app_world(sender), (Recording, .ghost = mine, .entities = {runner}));
    tern_ghost_show(tern_app_world(receiver), theirs, &(TernGhostShowOptions){.live = true, .delay = 0.2f});
    uint8_t packets[4][100];
    size_t sizes[4] = {0};
    assert_int_equal(tern_ghost_pack(mine, packets[0], 100), 0);
    float before = 0;
    for (size_t tick = 1; tick <= 400; tick++) {
        step(sender, 1);
        sizes[tick % 4] = tern_ghost_pack(mine, packets[tick % 4], 100);
        const size_t arrives = tick % 2 ? (tick + 1) % 4 : (tick + tick / 2 % 2 * 3) % 4;
        for (int copy = 0; copy < 2 && sizes[arrives]; copy++) {
            assert_true(tern_ghost_feed(theirs, packets[arrives], sizes[arrives]));
        }
        assert_true(tern_app_frame(receiver, 1.0 / 60));
        const float shown = tick > 10 ? figure_place(receiver, 0)->position.x * 4 : 0;
        if (tick > 100) {
            assert_near(shown - before, 1, 0.15);
            assert_near(shown, (double)tick - 12 - 1.5, 2);
        }
        before = shown;
    }
    assert_true(tern_ghost_length(theirs) >= 1 && tern_ghost_length(theirs) < 4);
    assert_int_equal(tern_ghost_pack(mine, packets[0], 10), 0);
    assert_error_contains("but has 10");
    tern_app_destroy(sender);
    tern_app_destroy(receiver);
    tern_ghost_destroy(mine);
    tern_ghost_destroy(theirs);
}

int run_showing_tests(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_ghost_glides_in_step_with_the_ticks_and_stands_at_its_ends),
        scratch_test(a_ghost_keeps_its_speed_at_another_tick_rate),
        scratch_test(recording_and_showing_change_no_hash),
        scratch_test(figures_go_when_hidden_or_destroyed_and_cost_no_allocation),
        scratch_test(a_rewind_replaces_the_later_poses_and_a_cut_does_not_glide),
        scratch_test(poses_are_recorded_in_one_space_and_shown_in_another),
        scratch_test(parts_that_are_no_entities_show_like_those_that_are),
        scratch_test(a_saved_ghost_carries_its_model_and_animation_to_another_app),
        scratch_test(a_live_ghost_follows_lossy_packets_smoothly_in_bounded_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

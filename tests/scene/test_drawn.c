// Frames between ticks.
#include "rig.h"

#include "scene/placer.h"

// Moves 1 m along X in each tick, and 100 m in the tick `jump`.
TERN_COMPONENT(Walker, brings(TernTransform), (uint32_t, jump), (bool, announces));

TERN_SYSTEM(walk, world(world), send(TernTeleport), entity(self), read(Walker, walker), write(TernTransform, t),
            res(TernTime, time))
{
    t->position.x += time->tick == walker->jump ? 100 : 1;
    if (time->tick == walker->jump && walker->announces) {
        tern_teleport(world, self);
    }
}

static TernApp *walking_app(void)
{
    TernApp *app = scene_app(2);
    assert_ok(tern_add_system(app, walk));
    return app;
}

// Runs a frame that is `ticks` long.
static float x_after(TernApp *app, double ticks, TernEntity entity)
{
    assert_ok(tern_app_frame(app, ticks / 10));
    return tern_drawn_transform(tern_resource(tern_app_world(app), TernDrawn), entity).m[0][3];
}

TEST(a_frame_lies_between_the_last_two_ticks)
{
    TernApp *app = walking_app();
    const TernEntity walker = tern_spawn(tern_app_world(app), (Walker));
    assert_near(x_after(app, 0, walker), 0, 1e-4);
    assert_near(x_after(app, 1.25, walker), 0.25, 1e-4);
    assert_near(x_after(app, 0.5, walker), 0.75, 1e-4);
    assert_near(x_after(app, 3.5, walker), 4.25, 1e-4);
    tern_app_destroy(app);
}

TEST(a_predicting_frame_lies_on_the_way_to_the_next_tick)
{
    TernApp *app = walking_app();
    const TernEntity walker = tern_spawn(tern_app_world(app), (Walker));
    TernDrawn *drawn = tern_edit_resource(tern_app_world(app), TernDrawn);
    drawn->predict = true;
    assert_near(x_after(app, 1.25, walker), 1.25, 1e-4);
    assert_near(x_after(app, 3.5, walker), 4.75, 1e-4);
    assert_near(drawn->progress, 1.75, 1e-4);
    drawn->predict = false;
    assert_near(x_after(app, 0, walker), 3.75, 1e-4);
    assert_near(drawn->progress, 0.75, 1e-4);
    tern_app_destroy(app);
}

APP_TEST(many_are_found_at_once_in_any_order_and_across_stretches)
{
    enum {
        COUNT = 2100
    };
    static TernEntity entities[COUNT];
    static const TernAffine *found[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        entities[i] = tern_spawn(world, (TernTransform, .position.x = (float)i));
    }
    tern_set(world, entities[100], (TernHidden));
    assert_ok(tern_app_frame(app, 0));
    const TernEntity swapped = entities[200];
    entities[200] = entities[201];
    entities[201] = swapped;
    assert_int_equal(tern_drawn_transforms(tern_resource(world, TernDrawn), entities + 3, COUNT - 3, found + 3),
                     COUNT - 4);
    for (size_t i = 3; i < COUNT; i++) {
        assert_true(i == 100 ? !found[i] : found[i] && found[i]->m[0][3] == (float)(i / 2 == 100 ? i ^ 1 : i));
    }
}

TEST(what_stops_being_written_comes_to_rest)
{
    TernApp *app = walking_app();
    const TernEntity walker = tern_spawn(tern_app_world(app), (Walker));
    assert_near(x_after(app, 2.5, walker), 1.5, 1e-4);
    tern_remove(tern_app_world(app), walker, Walker);
    assert_near(x_after(app, 0.25, walker), 1.75, 1e-4);
    assert_near(x_after(app, 0.5, walker), 2, 0);
    assert_near(x_after(app, 7, walker), 2, 0);
    tern_app_destroy(app);
}

TEST(a_teleport_is_not_drawn_on_the_way)
{
    TernApp *app = walking_app();
    const TernEntity told = tern_spawn(tern_app_world(app), (Walker, .jump = 2, .announces = true));
    const TernEntity control = tern_spawn(tern_app_world(app), (Walker, .jump = 2));
    assert_near(x_after(app, 2.25, told), 101, 1e-4);
    assert_near(x_after(app, 0, control), 26, 1e-3);
    assert_near(x_after(app, 0.5, told), 101, 1e-4);
    assert_near(x_after(app, 0.5, told), 101.25, 1e-4);
    tern_app_destroy(app);
}

TEST(a_teleport_in_an_earlier_tick_of_the_frame_is_over)
{
    TernApp *app = walking_app();
    const TernEntity told = tern_spawn(tern_app_world(app), (Walker, .jump = 2, .announces = true));
    assert_near(x_after(app, 3.5, told), 101.5, 1e-4);
    tern_app_destroy(app);
}

TEST(a_newcomer_in_a_used_slot_does_not_streak)
{
    TernApp *app = walking_app();
    TernWorld *world = tern_app_world(app);
    const TernEntity old = tern_spawn(world, (Walker));
    x_after(app, 2.25, old);
    tern_despawn(world, old);
    const TernEntity fresh = tern_spawn(world, (TernTransform, .position = {50, 0, 0}));
    assert_int_equal(fresh.index, old.index);
    assert_near(x_after(app, 0.25, fresh), 50, 0);
    tern_app_destroy(app);
}

TEST(a_child_rides_its_parent_and_does_not_streak_when_it_leaves)
{
    TernApp *app = walking_app();
    TernWorld *world = tern_app_world(app);
    const TernEntity parent = tern_spawn(world, (Walker));
    const TernEntity group = tern_spawn(world, (TernParent, .entity = parent));
    const TernEntity child = tern_spawn(world, (TernTransform, .position = {10, 0, 0}), (TernParent, .entity = group));
    assert_near(x_after(app, 5.25, child), 14.25, 1e-4);
    assert_near(x_after(app, 0.25, child), 14.5, 1e-4);
    tern_set_parent(world, child, (TernEntity){0});
    tern_edit(world, child, TernTransform)->position.x = 15;
    assert_near(x_after(app, 0, child), 15, 0);
    tern_app_destroy(app);
}

TEST(a_cameras_target_glides_too)
{
    TernApp *app = walking_app();
    TernWorld *world = tern_app_world(app);
    const TernEntity camera = tern_spawn(world, (TernCamera, .look_at = {0, 0, -4}));
    x_after(app, 1.25, camera);
    tern_edit(world, camera, TernCamera)->look_at.x = 6;
    x_after(app, 0.25, camera);
    const TernCameraView view =
        tern_drawn_view(tern_resource(world, TernDrawn), camera, tern_get(world, camera, TernCamera), 1);
    assert_at(tern_camera_ray(&view, tern_vec2(0.5f, 0.5f)).direction, 0.6, 0, -0.8);
    tern_app_destroy(app);
}

TERN_RESOURCE(Spark, presentation, (TernEntity, entity), (TernEntity, host));

TERN_SYSTEM(light_spark, commands(world), write_res(Spark, spark))
{
    if (tern_entity_is_null(spark->entity)) {
        spark->entity = tern_spawn(world, (TernTransform), (TernParent, .entity = spark->host));
    }
}

TERN_SYSTEM(drift, presentation_only, write(TernTransform, t))
{
    t->position.x += 10;
}

TEST(a_presentation_entity_moves_with_frames_and_changes_no_hash)
{
    TernApp *app = walking_app(), *control = walking_app();
    TernWorld *world = tern_app_world(app);
    tern_spawn(tern_app_world(control), (Walker));
    tern_set_resource(world, (Spark, .host = tern_spawn(world, (Walker))));
    assert_ok(tern_add_system(app, light_spark, .stage = TERN_FRAME_INPUT));
    assert_ok(tern_add_system(app, drift, .stage = TERN_FRAME_UPDATE));
    assert_ok(tern_app_frame(app, 0));
    assert_near(x_after(app, 1.5, tern_resource(world, Spark)->entity), 20.5, 1e-4);
    assert_ok(tern_app_step(control));
    assert_true(tern_world_hash(world) == tern_world_hash(tern_app_world(control)));
    tern_app_destroy(app);
    tern_app_destroy(control);
}

static bool shown(TernApp *app, TernEntity entity)
{
    assert_ok(tern_app_frame(app, 0));
    const TernAffine *matrix = NULL;
    tern_drawn_transforms(tern_resource(tern_app_world(app), TernDrawn), &entity, 1, &matrix);
    return matrix != NULL;
}

TEST(frames_hide_whole_branches)
{
    TernApp *app = scene_app(1);
    TernWorld *world = tern_app_world(app);
    const TernEntity root = tern_spawn(world, (TernTransform)),
                     loner = tern_spawn(world, (TernTransform), (TernHidden));
    const TernEntity middle = tern_spawn(world, (TernHidden), (TernParent, .entity = root));
    const TernEntity leaf = tern_spawn(world, (TernTransform), (TernParent, .entity = middle));
    assert_true(shown(app, root) && !shown(app, leaf) && !shown(app, loner));
    tern_disable(world, middle, TernHidden);
    tern_remove(world, loner, TernHidden);
    assert_true(shown(app, leaf) && shown(app, loner));
    tern_app_destroy(app);
}

TEST(frames_catch_up_after_being_idle)
{
    TernApp *app = walking_app();
    TernWorld *world = tern_app_world(app);
    const TernEntity walker = tern_spawn(world, (Walker));
    x_after(app, 1.5, walker);
    tern_edit_resource(world, TernDrawn)->idle = true;
    x_after(app, 4, walker);
    tern_remove(world, walker, Walker);
    x_after(app, 2, walker);
    tern_edit_resource(world, TernDrawn)->idle = false;
    assert_near(x_after(app, 0, walker), 5, 0);
    assert_near(x_after(app, 1, walker), 5, 0);
    tern_app_destroy(app);
}

TEST(a_restored_snapshot_is_drawn_where_it_was_taken)
{
    TernApp *app = walking_app();
    TernWorld *world = tern_app_world(app);
    const TernEntity walker = tern_spawn(world, (Walker));
    x_after(app, 2.5, walker);
    TernSnapshot *snapshot = tern_snapshot_create();
    tern_snapshot_take(snapshot, world);
    x_after(app, 6, walker);
    assert_ok(tern_app_restore(app, snapshot));
    assert_near(x_after(app, 0, walker), 2, 0);
    assert_near(x_after(app, 1, walker), 2.5, 1e-4);
    tern_snapshot_destroy(snapshot);
    tern_app_destroy(app);
}

TERN_RESOURCE(Youngest, (TernEntity, entity));

TERN_SYSTEM(idle_spawner, commands(world))
{
}

TERN_SYSTEM(spawn_crowd, commands(world), write_res(Youngest, youngest))
{
    for (int i = 0; i < 20000; i++) {
        youngest->entity = tern_spawn(world, (TernTransform, .position = {(float)i, 0, 0}));
    }
}

// Each system that may spawn widens the gaps between the indices that another gets.
TEST(memory_follows_the_number_of_entities_not_their_indices)
{
    TernApp *app = scene_app(2);
    for (int i = 0; i < 500; i++) {
        assert_ok(tern_add_system(app, idle_spawner, .stage = TERN_STARTUP));
    }
    assert_ok(tern_add_system(app, spawn_crowd, .stage = TERN_STARTUP));
    TernWorld *world = tern_app_world(app);
    tern_set_resource(world, (Youngest));
    assert_ok(tern_app_start(app));
    const TernEntity youngest = tern_resource(world, Youngest)->entity;
    assert_true(youngest.index > 1000000);
    assert_near(x_after(app, 1, youngest), 19999, 1e-4);
    assert_true(tern_resource(world, TernDrawn)->placer->slots.capacity < 2 * 20000);
    tern_app_destroy(app);
}

int run_drawn_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_frame_lies_between_the_last_two_ticks),
        cmocka_unit_test(a_predicting_frame_lies_on_the_way_to_the_next_tick),
        cmocka_unit_test(many_are_found_at_once_in_any_order_and_across_stretches),
        cmocka_unit_test(what_stops_being_written_comes_to_rest),
        cmocka_unit_test(a_teleport_is_not_drawn_on_the_way),
        cmocka_unit_test(a_teleport_in_an_earlier_tick_of_the_frame_is_over),
        cmocka_unit_test(a_newcomer_in_a_used_slot_does_not_streak),
        cmocka_unit_test(a_child_rides_its_parent_and_does_not_streak_when_it_leaves),
        cmocka_unit_test(a_cameras_target_glides_too),
        cmocka_unit_test(a_presentation_entity_moves_with_frames_and_changes_no_hash),
        cmocka_unit_test(frames_hide_whole_branches),
        cmocka_unit_test(memory_follows_the_number_of_entities_not_their_indices),
        cmocka_unit_test(frames_catch_up_after_being_idle),
        cmocka_unit_test(a_restored_snapshot_is_drawn_where_it_was_taken),
    };
    return cmocka_run_group_tests_name("drawn", tests, NULL, NULL);
}

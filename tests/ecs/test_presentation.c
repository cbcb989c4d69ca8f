#include "colony.h"

TERN_COMPONENT(Trail, presentation, list(float, points));
TERN_RESOURCE(Shown, presentation, (int, count));
TERN_RESOURCE(Fresh, presentation, (int, count));
TERN_RESOURCE(Spark, presentation, (TernEntity, entity));

TERN_SYSTEM(decorate, entity(id), read(Position, at), with(Ant), without(Trail), commands(w))
{
    tern_set(w, id, (Trail, .points = tern_list_of(w, float, &at->x, 1)), (Glow, .strength = at->x));
    tern_spawn(w, (Position), (Velocity, .x = 5), (Name, .text = tern_string(w, "spark")), (TernParent, .entity = id));
}

TERN_SYSTEM(extend_trails, read(Position, at), write(Trail, trail), changed(Position), world(w))
{
    tern_list_push(w, &trail->points, at->x);
}

TERN_SYSTEM(drift, presentation_only, write(Position, at), read(Velocity, speed))
{
    at->x += speed->x;
}

TERN_SYSTEM(count_shown, with(Position), sum(Shown, shown))
{
    shown->count++;
}

static void add_decorations(TernApp *app)
{
    tern_add_system(app, decorate, .stage = TERN_FRAME_UPDATE);
    tern_add_system(app, extend_trails, .stage = TERN_FRAME_UPDATE);
    tern_add_system(app, drift, .stage = TERN_FRAME_UPDATE);
    tern_add_system(app, count_shown, .stage = TERN_FRAME_DRAW);
}

TEST(presentation_changes_no_simulation_handle_row_or_hash)
{
    TernApp *plain = create_colony(1), *shown = create_colony(3);
    TernWorld *world = tern_app_world(shown);
    add_decorations(shown);
    for (int tick = 0; tick < 20; tick++) {
        step(plain, 1);
        step(shown, 1);
        for (int i = 0; i < tick % 3; i++) {
            frame(shown);
        }
        assert_int_equal(tern_world_hash(world), tern_world_hash(tern_app_world(plain)));
    }
    frame(shown);
    assert_memory_equal(tern_resource(world, Chronicle), tern_resource(tern_app_world(plain), Chronicle),
                        sizeof(Chronicle));
    assert_int_equal(tern_resource(world, Shown)->count, 2 * COLONY_NESTS * COLONY_LIFESPAN);

    TernSnapshot *snapshot = tern_snapshot_create();
    tern_snapshot_take(snapshot, world);
    tern_snapshot_restore(snapshot, tern_app_world(plain));
    assert_int_equal(tern_world_stats(tern_app_world(plain)).entities, COLONY_NESTS * (1 + COLONY_LIFESPAN));
    tern_snapshot_destroy(snapshot);
    tern_app_destroy(plain);
    tern_app_destroy(shown);
}

TERN_SYSTEM(spawn_a_spark, commands(w), write_res(Spark, spark))
{
    if (tern_entity_is_null(spark->entity)) {
        spark->entity = tern_spawn(w, (Position), (Velocity, .x = 5), (Name, .text = tern_string(w, "spark")));
    }
}

static TernEntity start_with_a_spark(TernApp *app)
{
    tern_set_resource(tern_app_world(app), (Spark));
    tern_add_system(app, spawn_a_spark, .stage = TERN_FRAME_INPUT);
    frame(app);
    return tern_resource(tern_app_world(app), Spark)->entity;
}

TERN_SYSTEM(count_in_the_tick, with(Position), sum(Score, score))
{
    score->points++;
}

TERN_SYSTEM(peek_in_the_tick, res(Target, target), read_entities(w), write_res(Health, seen))
{
    const TernHierarchy hierarchy = tern_hierarchy(w);
    seen->points = (int)hierarchy.count;
    seen->armour = (int)tern_first_child(w, target->entity).generation + (int)component_count(w, target->entity);
}

APP_TEST(ticks_see_no_presentation_entity_or_component)
{
    const TernEntity ship = tern_spawn(world, (Position), (Velocity, .x = 1), (Glow));
    tern_set_resource(world, (Target, .entity = ship));
    tern_set_resource(world, (Health));
    tern_add_system(app, count_in_the_tick);
    tern_add_system(app, peek_in_the_tick);
    add_decorations(app);
    const TernEntity spark = start_with_a_spark(app);
    assert_false(tern_set_parent(world, ship, spark));
    assert_error_contains("presentation");
    assert_true(tern_set_parent(world, spark, ship));
    step(app, 1);
    frame(app);
    assert_int_equal(tern_resource(world, Score)->points, 1);
    assert_memory_equal(tern_resource(world, Health), (&(Health){0, 2}), sizeof(Health));
    assert_int_equal(tern_resource(world, Shown)->count, 2);
    assert_true(tern_get(world, spark, Position)->x == 10 && tern_get(world, ship, Position)->x == 0);
    tern_despawn(world, ship);
    assert_false(tern_alive(world, spark));
}

TERN_SYSTEM(count_fresh, added(Position), changed(Position), without(Name), sum(Fresh, fresh))
{
    fresh->count++;
}

APP_TEST(presentation_survives_a_restore_and_frames_see_everything_afresh)
{
    const TernEntity ship = tern_spawn(world, (Position));
    tern_add_system(app, count_fresh, .stage = TERN_FRAME_DRAW);
    const TernEntity spark = start_with_a_spark(app);
    TernSnapshot *snapshot = tern_snapshot_create();
    tern_snapshot_take(snapshot, world);
    tern_set(world, ship, (Trail, .points = tern_list_of(world, float, ((float[]){1, 2}), 2)), (Enemy));
    tern_set_parent(world, spark, ship);
    frame(app);
    assert_int_equal(tern_resource(world, Fresh)->count, 0);

    tern_snapshot_restore(snapshot, world);
    frame(app);
    assert_int_equal(tern_resource(world, Fresh)->count, 1);
    assert_true(tern_list_items(world, &tern_get(world, ship, Trail)->points)[1] == 2);
    assert_string_equal(tern_string_get(world, tern_get(world, spark, Name)->text), "spark");
    assert_entity_equal(tern_parent(world, spark), ship);
    assert_int_equal(tern_world_stats(world).lists, 2);
    frame(app);
    assert_int_equal(tern_resource(world, Fresh)->count, 0);

    // A parent that the snapshot never had takes its presentation children with it.
    tern_set_parent(world, spark, tern_spawn(world));
    tern_snapshot_restore(snapshot, world);
    assert_false(tern_alive(world, spark));
    assert_int_equal(tern_hierarchy(world).count, 0);
    tern_snapshot_destroy(snapshot);
}

TERN_SYSTEM(light_up, entity(id), read(Number, number), commands(w))
{
    tern_set(w, id, (Glow, .strength = (float)number->value));
}

TERN_SYSTEM(dim, write(Glow, glow), read(Number, number), optional(Trail, trail))
{
    glow->strength -= (float)number->value + (trail ? 1.0f : 0.0f);
}

APP_TEST(a_tick_sets_presentation_components_and_a_frame_joins_them_with_rows)
{
    TernEntity entities[500];
    spawn_numbers(world, 500, entities);
    tern_add_system(app, light_up);
    tern_add_system(app, dim, .stage = TERN_FRAME_UPDATE);
    step(app, 1);
    for (int i = 0; i < 500; i += 5) {
        tern_set(world, entities[i], (Enemy), (Trail));
        tern_disable(world, entities[i + 1], Glow);
        tern_despawn(world, entities[i + 2]);
        tern_remove(world, entities[i + 3], Glow);
    }
    frame(app);
    for (int i = 0; i < 500; i++) {
        const Glow *glow = tern_get(world, entities[i], Glow);
        const int expected[] = {-1, i, -2, -2, 0};
        assert_int_equal(glow ? (int)glow->strength : -2, expected[i % 5]);
    }
}

TERN_SYSTEM(follow_a_handle, res(Target, target), world(w), write_lookup(Position), write_res(Score, sightings))
{
    const TernEntity entity = target->entity;
    const void *found = NULL;
    tern_entity_get_many(w, &entity, 1, TERN_TYPE(Position), &found);
    sightings->points = tern_alive(w, entity) + tern_has(w, entity, Position) + tern_enabled(w, entity, Position) +
                        !!tern_get(w, entity, Position) + !!tern_edit(w, entity, Position) + !!found +
                        !!tern_entity_type_at(w, entity, 0) + !tern_entity_is_null(tern_parent(w, entity));
}

APP_TEST(a_tick_takes_the_handle_of_a_presentation_entity_for_dead)
{
    const TernEntity root = tern_spawn(world), child = tern_spawn(world, (Position), (TernParent, .entity = root));
    tern_set_resource(world, (Target, .entity = child));
    tern_set_resource(world, (Score));
    tern_add_system(app, follow_a_handle);
    const TernEntity spark = start_with_a_spark(app);
    tern_set_parent(world, spark, root);
    step(app, 1);
    assert_int_equal(tern_resource(world, Score)->points, 8);
    tern_set_resource(world, (Target, .entity = spark));
    step(app, 1);
    assert_int_equal(tern_resource(world, Score)->points, 0);
}

int test_presentation(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(presentation_changes_no_simulation_handle_row_or_hash),
        cmocka_unit_test(ticks_see_no_presentation_entity_or_component),
        cmocka_unit_test(presentation_survives_a_restore_and_frames_see_everything_afresh),
        cmocka_unit_test(a_tick_sets_presentation_components_and_a_frame_joins_them_with_rows),
        cmocka_unit_test(a_tick_takes_the_handle_of_a_presentation_entity_for_dead),
    };
    return cmocka_run_group_tests_name("presentation", tests, NULL, NULL);
}

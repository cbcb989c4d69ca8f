// Transforms, world transforms and visibility inside the simulation.
#include "rig.h"

static TernVec3 kept_position(const TernWorld *world, TernEntity entity)
{
    return tern_affine_position(&tern_get(world, entity, TernWorldTransform)->matrix);
}

TEST(a_model_brings_a_transform_that_changes_nothing)
{
    TernWorld *world = tern_world_create();
    const TernEntity entity = tern_spawn(world, (TernModel, .asset = TERN_CUBE));
    const TernAffine matrix = tern_transform_matrix(tern_get(world, entity, TernTransform));
    assert_at(tern_affine_point(&matrix, tern_vec3(1, 2, 3)), 1, 2, 3);
    assert_int_equal(sizeof(TernTransform) + sizeof(TernModel), 56);
    tern_world_destroy(world);
}

TEST(helpers_turn_by_the_right_hand)
{
    TernTransform t = TERN_VALUE(TernTransform, .position = {1, 0, 0});
    tern_rotate_y(&t, TERN_PI / 2);
    assert_at(tern_transform_forward(&t), -1, 0, 0);
    tern_rotate_z(&t, TERN_PI / 2);
    assert_at(tern_transform_forward(&t), 0, -1, 0);
    tern_rotate_x(&t, TERN_PI / 2);
    assert_at(tern_transform_forward(&t), 0, 0, -1);
    tern_look_at(&t, tern_vec3(4, 0, 4));
    assert_at(tern_transform_forward(&t), 0.6, 0, 0.8);
    assert_at(tern_transform_up(&t), 0, 1, 0);
    assert_at(tern_transform_right(&t), -0.8, 0, 0.6);
}

TEST(a_chain_spawned_leaf_first_walks_round_a_square)
{
    TernApp *app = scene_app(1);
    TernWorld *world = tern_app_world(app);
    TernEntity chain[4];
    for (int i = 3; i >= 0; i--) {
        chain[i] = tern_spawn(world, (TernWorldTransform),
                              (TernTransform, .position = {1, 0, 0},
                               .rotation = tern_quat_from_axis_angle(tern_vec3(0, 0, 1), TERN_PI / 2)));
        assert_true(i == 3 || tern_set_parent(world, chain[i + 1], chain[i]));
    }
    assert_ok(tern_app_step(app));
    assert_at(kept_position(world, chain[1]), 1, 1, 0);
    assert_at(kept_position(world, chain[2]), 0, 1, 0);
    assert_at(kept_position(world, chain[3]), 0, 0, 0);
    tern_app_destroy(app);
}

static void disturb(TernWorld *world, const TernEntity *entities, uint32_t count, TernRandom *random)
{
    const TernEntity entity = entities[tern_random_below(random, count)];
    const TernEntity other = entities[tern_random_below(random, count)];
    switch (tern_random_below(random, 6)) {
    case 0:
        tern_set_parent(world, entity, other);
        break;
    case 1:
        tern_set_parent(world, entity, (TernEntity){0});
        break;
    case 2:
        tern_remove(world, entity, TernTransform);
        break;
    case 3:
        tern_remove(world, entity, TernWorldTransform);
        tern_set(world, entity, (TernWorldTransform));
        tern_remove(world, other, TernWorldTransform);
        break;
    default:
        tern_set(world, entity, copy(TernTransform, random_transform(random)));
    }
}

static void check_forest(int threads, uint32_t count, int rounds)
{
    TernApp *app = scene_app(threads);
    TernWorld *world = tern_app_world(app);
    TernRandom random = {.key = count};
    TernEntity *entities = tern_alloc(count * sizeof *entities);
    for (uint32_t i = 0; i < count; i++) {
        entities[i] = tern_spawn(world, copy(TernTransform, random_transform(&random)), (TernWorldTransform));
        assert_true(i % 10 == 0 || tern_set_parent(world, entities[i], entities[i - i % 10 + (i % 10 - 1) / 3]));
    }
    for (int round = 0; round < rounds; round++) {
        assert_ok(tern_app_frame(app, 0.1001));
        assert_ok(tern_app_step(app));
        assert_ok(tern_app_frame(app, 0));
        for (uint32_t i = 0; i < count; i++) {
            const TernAffine expected = tern_world_transform(world, entities[i]);
            const TernAffine drawn = tern_drawn_transform(tern_resource(world, TernDrawn), entities[i]);
            const TernWorldTransform *kept = tern_get(world, entities[i], TernWorldTransform);
            for (int k = 0; k < 12; k++) {
                assert_true(!kept || kept->matrix.m[k / 4][k % 4] == expected.m[k / 4][k % 4]);
                assert_true(!tern_has(world, entities[i], TernTransform) ||
                            fabsf(drawn.m[k / 4][k % 4] - expected.m[k / 4][k % 4]) < 1e-4f);
            }
        }
        for (int i = 0; i < 3; i++) {
            disturb(world, entities, count, &random);
        }
    }
    tern_free(entities);
    tern_app_destroy(app);
}

TEST(kept_and_drawn_matrices_follow_every_kind_of_change)
{
    check_forest(1, 40, 400);
}

TEST(a_large_forest_is_right_on_several_threads)
{
    check_forest(3, 20000, 2);
}

TERN_QUERY(Rewritten, changed(TernWorldTransform));

static size_t walk(TernQuery *query)
{
    size_t count = 0;
    tern_each (Rewritten, row, query) {
        count++;
    }
    return count;
}

TEST(only_trees_that_moved_are_written)
{
    TernApp *app = scene_app(1);
    TernWorld *world = tern_app_world(app);
    TernEntity root = {0};
    for (int i = 0; i < 5; i++) {
        root = tern_spawn(world, (TernWorldTransform));
        tern_spawn(world, (TernWorldTransform), (TernParent, .entity = root));
    }
    TernQuery *query = tern_query(world, Rewritten);
    assert_ok(tern_app_step(app));
    assert_int_equal(walk(query), 10);
    assert_ok(tern_app_step(app));
    assert_int_equal(walk(query), 0);
    tern_edit(world, root, TernTransform)->position.x = 1;
    assert_ok(tern_app_step(app));
    assert_int_equal(walk(query), 2);
    tern_app_destroy(app);
}

TEST(a_very_long_chain_adds_up)
{
    TernWorld *world = tern_world_create();
    TernEntity last = tern_spawn(world, (TernTransform));
    for (int i = 0; i < 2000; i++) {
        last = tern_spawn(world, (TernTransform, .position = {0.5f, 0, 0}), (TernParent, .entity = last));
    }
    assert_true(tern_world_transform(world, last).m[0][3] == 1000);
    tern_world_destroy(world);
}

TEST(hiding_reaches_all_below_and_nothing_above)
{
    TernWorld *world = tern_world_create();
    const TernEntity root = tern_spawn(world, (TernTransform));
    const TernEntity middle = tern_spawn(world, (TernHidden), (TernParent, .entity = root));
    const TernEntity leaf = tern_spawn(world, (TernParent, .entity = middle));
    assert_true(tern_visible(world, root) && !tern_visible(world, middle) && !tern_visible(world, leaf));
    tern_disable(world, middle, TernHidden);
    assert_true(tern_visible(world, leaf));
    tern_world_destroy(world);
}

int run_transform_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_model_brings_a_transform_that_changes_nothing),
        cmocka_unit_test(helpers_turn_by_the_right_hand),
        cmocka_unit_test(a_chain_spawned_leaf_first_walks_round_a_square),
        cmocka_unit_test(kept_and_drawn_matrices_follow_every_kind_of_change),
        cmocka_unit_test(a_large_forest_is_right_on_several_threads),
        cmocka_unit_test(only_trees_that_moved_are_written),
        cmocka_unit_test(a_very_long_chain_adds_up),
        cmocka_unit_test(hiding_reaches_all_below_and_nothing_above),
    };
    return cmocka_run_group_tests_name("transforms", tests, NULL, NULL);
}

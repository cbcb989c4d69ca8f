#include "colony.h"

TEST(a_steady_tick_allocates_nothing)
{
    TernApp *app = create_colony(1);
    step(app, 40);
    const size_t before = allocation_count();
    step(app, 300);
    assert_int_equal(allocation_count(), before);
    tern_app_destroy(app);
}

TERN_RESOURCE(Families, (TernEntity, parents, 8));

TERN_SYSTEM(churn, write_res(Families, families), res(TernTime, time), commands(w), read_entities(r))
{
    TernEntity *oldest = &families->parents[time->tick % 8];
    const TernEntity parent = tern_spawn(w, (Position));
    tern_spawn(w, (Number), (TernParent, .entity = parent));
    const TernEntity orphan = tern_first_child(r, *oldest);
    if (!tern_entity_is_null(orphan)) {
        tern_set_parent(w, orphan, parent);
    }
    tern_despawn(w, *oldest);
    *oldest = parent;
}

TEST(churning_parents_and_children_levels_off)
{
    TernApp *app = create_app(1);
    TernWorld *world = tern_app_world(app);
    tern_set_resource(world, (Families));
    tern_add_system(app, churn);
    TernWorldStats early = {0};
    size_t bytes = 0;
    for (int i = 1; i <= 100000; i++) {
        step(app, 1);
        assert_int_equal(tern_hierarchy(world).tree_count, TERN_MIN(i, 8));
        if (i == 1000) {
            early = tern_world_stats(world);
            bytes = bytes_in_use();
        }
    }
    assert_int_equal(tern_world_stats(world).entities, 8 * 3);
    assert_int_equal(tern_world_stats(world).tables, early.tables);
    assert_int_equal(bytes_in_use(), bytes);
    tern_app_destroy(app);
}

int test_memory(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_steady_tick_allocates_nothing),
        cmocka_unit_test(churning_parents_and_children_levels_off),
    };
    return cmocka_run_group_tests_name("memory", tests, NULL, NULL);
}

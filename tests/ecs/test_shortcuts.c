// The inline look-ups, the hierarchy's kept addresses and the wide loops must all agree with the plain way.
#include "app_fixtures.h"

// Names that games define, and that the macros must not trip over.
#define NONE 0
#define ROW 0
#define COUNT 0
#define OPTIONAL

enum {
    CROWD = 600
};

static void assert_shortcuts_agree(TernWorld *world, const TernEntity *entities)
{
    for (int i = 0; i < CROWD; i++) {
        assert_ptr_equal(tern_get(world, entities[i], Number), tern_entity_get(world, entities[i], TERN_TYPE(Number)));
        assert_ptr_equal(tern_edit(world, entities[i], Health), tern_entity_get(world, entities[i], TERN_TYPE(Health)));
    }
    const TernHierarchy all = tern_hierarchy(world);
    const Number *const *numbers = tern_hierarchy_get(world, Number);
    Health *const *healths = tern_hierarchy_edit(world, Health);
    const Glow *const *glows = tern_hierarchy_get(world, Glow);
    for (size_t i = 0; i < all.count; i++) {
        assert_ptr_equal(numbers[i], tern_entity_get(world, all.entities[i], TERN_TYPE(Number)));
        assert_ptr_equal(healths[i], tern_entity_get(world, all.entities[i], TERN_TYPE(Health)));
        assert_ptr_equal(glows[i], tern_entity_get(world, all.entities[i], TERN_TYPE(Glow)));
    }
}

static void change_at_random(TernWorld *world, TernEntity *entities, TernRandom *random)
{
    const TernType *types[] = {TERN_TYPE(Health), TERN_TYPE(Glow),   TERN_TYPE(Enemy),   TERN_TYPE(Frozen),
                               TERN_TYPE(Target), TERN_TYPE(Number), TERN_TYPE(Position)};
    TernEntity *entity = &entities[tern_random_below(random, CROWD)];
    const TernType *type = types[tern_random_below(random, TERN_COUNT(types))];
    const uint32_t roll = tern_random_below(random, 20);
    if (!tern_alive(world, *entity)) {
        *entity = tern_spawn(world, (Number));
    } else if (roll == 0) {
        tern_despawn(world, *entity);
    } else if (roll < 3) {
        tern_set_parent(world, *entity, entities[tern_random_below(random, CROWD)]);
    } else if (roll < 13) {
        tern_entity_set(world, *entity, &(TernValue){type, NULL}, 1);
    } else {
        tern_entity_remove(world, *entity, type);
    }
}

WORLD_TEST(kept_addresses_follow_every_move_growth_and_restore)
{
    TernEntity entities[CROWD] = {0};
    TernRandom random = {.key = 7};
    TernSnapshot *snapshot = tern_snapshot_create();
    for (int i = 0; i < 4000; i++) {
        change_at_random(world, entities, &random);
        if (i % 500 == 400) {
            tern_snapshot_take(snapshot, world);
        } else if (i % 500 == 499) {
            tern_snapshot_restore(snapshot, world);
        }
        assert_shortcuts_agree(world, entities);
    }
    assert_true(tern_hierarchy(world).count > 50 && tern_world_stats(world).tables > 32);
    tern_snapshot_destroy(snapshot);
}

TERN_QUERY(Changed, entity(id), changed(Number));

static size_t count_changes(TernQuery *query)
{
    size_t count = 0;
    tern_each (Changed, row, query) {
        count++;
    }
    return count;
}

WORLD_TEST(edits_count_as_changes_once_a_watcher_arrives)
{
    TernEntity entities[4];
    spawn_numbers(world, 4, entities);
    tern_set_parent(world, entities[1], entities[0]);
    tern_edit(world, entities[3], Number)->value++;
    tern_disable(world, entities[2], Number);

    TernQuery *query = tern_query(world, Changed);
    assert_int_equal(count_changes(query), 3);
    tern_edit(world, entities[3], Number)->value++;
    assert_int_equal(count_changes(query), 1);
    tern_hierarchy_edit(world, Number)[0]->value++;
    assert_int_equal(count_changes(query), 2);
    tern_enable(world, entities[2], Number);
    assert_int_equal(count_changes(query), 1);
}

WORLD_TEST(a_toggle_during_a_walk_waits_for_its_end)
{
    TernEntity entities[200];
    spawn_numbers(world, 200, entities);
    tern_disable(world, entities[0], Number);
    size_t visited = 0;
    tern_each (Numbers, row, tern_query(world, Numbers)) {
        tern_disable(world, entities[199], Number);
        assert_true(tern_enabled(world, entities[199], Number));
        visited++;
    }
    assert_int_equal(visited, 199);
    assert_false(tern_enabled(world, entities[199], Number));
}

TERN_SYSTEM(populate, write_world(w), write_res(Target, target))
{
    spawn_numbers(w, 5000, NULL);
    target->entity = tern_spawn(w, (Health), (Enemy));
}

APP_TEST(the_apps_world_keeps_up_with_a_system_that_ran_alone)
{
    tern_set_resource(world, (Target));
    tern_add_system(app, populate);
    step(app, 1);
    const TernEntity entity = tern_resource(world, Target)->entity;
    assert_true(TERN_PP_SHORTCUTS(world)->page_count > entity.index >> TERN_PP_PAGE_BITS);
    assert_int_equal(tern_get(world, entity, Health)->points, 100);
}

static float bend(float x, float y)
{
    return x * 1.0001f + y / 3.0f - tern_sqrt(tern_abs(x * y));
}

TERN_SYSTEM(bend_all, write(Position, p), read(Velocity, v))
{
    p->x = bend(p->x, v->x);
    p->y = bend(p->y, v->y);
}

APP_TEST(a_vectorised_loop_gives_the_bits_of_a_scalar_one)
{
    TernEntity entities[CROWD];
    for (int i = 0; i < CROWD; i++) {
        entities[i] =
            tern_spawn(world, (Position, .x = (float)i / 7, .y = 1), (Velocity, .x = 0.3f, .y = (float)i / 11));
    }
    tern_add_system(app, bend_all);
    step(app, 1);
    // Through a volatile pointer, so that the compiler cannot vectorise this loop too.
    float (*volatile scalar)(float, float) = bend;
    for (int i = 0; i < CROWD; i++) {
        const Position *p = tern_get(world, entities[i], Position);
        assert_true(p->x == scalar((float)i / 7, 0.3f) && p->y == scalar(1, (float)i / 11));
    }
}

int test_shortcuts(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(kept_addresses_follow_every_move_growth_and_restore),
        cmocka_unit_test(edits_count_as_changes_once_a_watcher_arrives),
        cmocka_unit_test(a_toggle_during_a_walk_waits_for_its_end),
        cmocka_unit_test(the_apps_world_keeps_up_with_a_system_that_ran_alone),
        cmocka_unit_test(a_vectorised_loop_gives_the_bits_of_a_scalar_one),
    };
    return cmocka_run_group_tests_name("shortcuts", tests, NULL, NULL);
}

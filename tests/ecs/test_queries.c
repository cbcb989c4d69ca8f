#include "fixtures.h"

TERN_QUERY(Movers, write(Position, at), read(Velocity, speed), with(Enemy), without(Frozen));
TERN_QUERY(Maybe, read(Number, number), optional(Health, health), write_optional(Position, at));
TERN_QUERY(Unfrozen, with(Number), without(Frozen));
TERN_QUERY(Changed, changed(Number));
TERN_QUERY(Added, added(Number));
TERN_QUERY(ChangedBoth, changed(Number), changed(Position));
TERN_QUERY(WriteEnemies, write(Number, number), with(Enemy));
TERN_QUERY(WriteChanged, write(Number, number), changed(Number));

WORLD_TEST(a_query_visits_exactly_the_entities_that_match)
{
    TernQuery *early = tern_query(world, Movers);
    assert_int_equal(tern_query_count(early), 0);
    const TernType *types[] = {TERN_TYPE(Position), TERN_TYPE(Velocity), TERN_TYPE(Enemy), TERN_TYPE(Frozen),
                               TERN_TYPE(Health)};
    TernEntity entities[32];
    spawn_numbers(world, 32, entities);
    for (int i = 0; i < 32; i++) {
        for (int bit = 0; bit < 5; bit++) {
            tern_entity_set(world, entities[i], &(TernValue){types[bit], NULL}, (size_t)(i >> bit & 1));
        }
    }
    TernQuery *late = tern_query(world, Movers);
    assert_int_equal(walk_bits(world, early), 1u << 7 | 1u << 23);
    assert_int_equal(walk_order(late), walk_order(early));
    assert_int_equal(tern_query_count(late), 2);
    tern_query_destroy(early);

    tern_edit(world, entities[23], Velocity)->x = 3;
    tern_each (Movers, mover, late) {
        mover.at->x += mover.speed->x;
    }
    assert_true(tern_get(world, entities[23], Position)->x == 3);
}

WORLD_TEST(queries_take_a_disabled_component_to_be_absent)
{
    TernEntity entities[4];
    spawn_numbers(world, 4, entities);
    tern_set(world, entities[2], (Frozen));
    tern_set(world, entities[3], (Frozen));
    TernQuery *query = tern_query(world, Unfrozen);
    assert_int_equal(walk_bits(world, query), 1 | 2);
    tern_disable(world, entities[0], Number);
    tern_disable(world, entities[3], Frozen);
    assert_int_equal(walk_bits(world, query), 2 | 8);
    assert_int_equal(tern_query_count(query), 2);
    tern_enable(world, entities[0], Number);
    tern_enable(world, entities[3], Frozen);
    assert_int_equal(walk_bits(world, query), 1 | 2);
}

WORLD_TEST(an_optional_column_is_null_where_absent_or_disabled)
{
    TernEntity entities[700];
    spawn_numbers(world, 700, entities);
    for (int i = 0; i < 700; i++) {
        if (i % 7) {
            tern_set(world, entities[i], (Health, .points = i), (Position, .x = (float)i));
        }
        tern_entity_enable(world, entities[i], TERN_TYPE(Health), i % 3 != 0);
        tern_entity_enable(world, entities[i], TERN_TYPE(Position), i / 100 != 2);
        tern_entity_enable(world, entities[i], TERN_TYPE(Number), i % 64 != 63);
    }
    int visits[700] = {0};
    tern_each (Maybe, row, tern_query(world, Maybe)) {
        const int i = row.number->value;
        visits[i]++;
        assert_int_equal(row.health ? row.health->points : -1, i % 7 && i % 3 ? i : -1);
        assert_int_equal(row.at ? (int)row.at->x : -1, i % 7 && i / 100 != 2 ? i : -1);
    }
    for (int i = 0; i < 700; i++) {
        assert_int_equal(visits[i], i % 64 != 63);
    }
}

TEST(the_order_of_a_walk_does_not_depend_on_the_order_tables_were_made)
{
    const TernType *types[] = {TERN_TYPE(Position), TERN_TYPE(Velocity), TERN_TYPE(Enemy), TERN_TYPE(Health)};
    uint64_t orders[2] = {0};
    for (int backwards = 0; backwards < 2; backwards++) {
        TernWorld *world = tern_world_create();
        TernQuery *query = tern_query(world, Numbers);
        for (int n = 0; n < 16; n++) {
            const int i = backwards ? 15 - n : n;
            const TernEntity entity = tern_spawn(world, (Number, .value = i));
            for (int bit = 0; bit < 4; bit++) {
                tern_entity_set(world, entity, &(TernValue){types[bit], NULL}, (size_t)(i >> bit & 1));
            }
        }
        tern_each (Numbers, row, query) {
            orders[backwards] = orders[backwards] * 16 + (uint64_t)row.number->value;
        }
        tern_world_destroy(world);
    }
    assert_int_equal(orders[0], orders[1]);
}

WORLD_TEST(a_loop_that_despawns_and_spawns_visits_each_original_once_and_no_newcomer)
{
    enum {
        COUNT = 3000
    };
    static TernEntity entities[COUNT];
    int visits[COUNT + 1] = {0};
    spawn_numbers(world, COUNT, entities);
    TernQuery *query = tern_query(world, Numbers);
    tern_each (Numbers, row, query) {
        tern_despawn(world, row.id);
        tern_despawn(world, entities[(row.number->value + 1) % COUNT]);
        assert_false(tern_alive(world, tern_spawn(world, (Number, .value = COUNT))));
        tern_spawn(world, (Number, .value = COUNT), (Enemy));
        visits[row.number->value]++;
    }
    for (int i = 0; i < COUNT; i++) {
        assert_int_equal(visits[i], 1);
        assert_false(tern_alive(world, entities[i]));
    }
    assert_int_equal(visits[COUNT], 0);
    assert_int_equal(tern_query_count(query), 2 * COUNT);
}

static TernEntity despawn_the_first(TernWorld *world, TernQuery *query)
{
    tern_each (Numbers, row, query) {
        tern_despawn(world, row.id);
        return row.id;
    }
    return NO_ENTITY;
}

WORLD_TEST(changes_wait_for_the_outermost_walk_however_it_is_left)
{
    spawn_numbers(world, 5, NULL);
    TernQuery *query = tern_query(world, Numbers);
    assert_false(tern_alive(world, despawn_the_first(world, query)));
    int pairs = 0;
    tern_each (Numbers, outer, query) {
        assert_true(tern_alive(world, despawn_the_first(world, query)));
        tern_each (Numbers, inner, query) {
            pairs++;
        }
    }
    assert_int_equal(pairs, 16);
    assert_int_equal(tern_query_count(query), 3);
}

WORLD_TEST(a_queued_add_and_despawn_work_in_both_orders)
{
    TernEntity entities[3];
    spawn_numbers(world, 3, entities);
    tern_each (Numbers, row, tern_query(world, Numbers)) {
        const int i = row.number->value;
        if (i != 0) {
            assert_true(tern_despawn(world, row.id));
        }
        if (i != 2) {
            assert_true(tern_set(world, row.id, (Name, .text = tern_string(world, "payload"))));
        }
        if (i != 1) {
            assert_true(tern_despawn(world, row.id));
        }
    }
    const TernWorldStats stats = tern_world_stats(world);
    assert_int_equal(stats.entities, 0);
    assert_int_equal(stats.lists, 0);
    assert_int_equal(stats.dropped_commands, 2);

    // A block that was freed twice would be handed out twice.
    const TernString a = tern_string(world, "first.."), b = tern_string(world, "second."),
                     c = tern_string(world, "third..");
    assert_string_equal(tern_string_get(world, a), "first..");
    assert_string_equal(tern_string_get(world, b), "second.");
    assert_string_equal(tern_string_get(world, c), "third..");
}

static void double_the_number(TernWorld *world, const void *data)
{
    const TernEntity entity = *(const TernEntity *)data;
    tern_edit(world, entity, Number)->value *= 2;
    tern_spawn(world, (Target, .entity = entity));
}

WORLD_TEST(deferred_changes_apply_in_order_and_may_use_a_new_handle)
{
    const TernEntity old = tern_spawn(world, (Number), (Position));
    TernEntity young = NO_ENTITY;
    tern_each (Numbers, row, tern_query(world, Numbers)) {
        young = tern_spawn(world, (Number, .value = 1), (Frozen));
        tern_set(world, young, (Number, .value = 5), (Enemy));
        TernEntity argument = young;
        tern_defer(world, double_the_number, &argument, sizeof argument);
        argument = NO_ENTITY;
        tern_remove(world, young, Frozen);
        tern_disable(world, young, Enemy);
        tern_set_parent(world, young, old);
        tern_erase(world, old, Position);
        tern_erase(world, old, Position);
        assert_true(tern_has(world, old, Position));
    }
    assert_int_equal(number_of(world, young), 10);
    assert_true(tern_has(world, young, Enemy) && !tern_enabled(world, young, Enemy));
    assert_false(tern_has(world, young, Frozen) || tern_has(world, old, Position));
    assert_entity_equal(tern_parent(world, young), old);
    assert_int_equal(tern_world_stats(world).entities, 3);
    assert_int_equal(tern_world_stats(world).dropped_commands, 1);

    tern_defer(world, double_the_number, &young, sizeof young);
    assert_int_equal(number_of(world, young), 20);
}

WORLD_TEST(bulk_calls_inside_a_walk_wait_and_copy_their_arguments)
{
    TernEntity entities[3], spawned[2] = {{0, 0}};
    spawn_numbers(world, 3, entities);
    tern_set(world, entities[2], (Enemy));
    TernQuery *query = tern_query(world, Numbers);
    tern_each (Numbers, row, query) {
        Number numbers[] = {{10}, {11}};
        tern_spawn_many(world, 2, &(TernValue){TERN_TYPE(Number), numbers}, 1, spawned);
        tern_despawn_many(world, entities, 1);
        tern_despawn_all(world, Enemy);
        numbers[0].value = 0;
        entities[0] = entities[1];
        assert_int_equal(tern_query_count(query), 3);
        break;
    }
    assert_int_equal(walk_bits(world, query), 1 << 1 | 1 << 10 | 1 << 11);
    assert_int_equal(number_of(world, spawned[1]), 11);
}

WORLD_TEST(changed_and_added_name_exactly_the_rows)
{
    TernEntity entities[60];
    spawn_numbers(world, 60, entities);
    TernQuery *changed = tern_query(world, Changed), *added = tern_query(world, Added);
    const uint64_t all = (1ull << 60) - 1;
    assert_int_equal(tern_query_count(changed), 60);
    assert_int_equal(walk_bits(world, changed), all);
    assert_int_equal(walk_bits(world, added), all);
    assert_int_equal(walk_bits(world, changed) | walk_bits(world, added), 0);

    tern_edit(world, entities[3], Number);
    tern_set(world, entities[17], (Number, .value = 17));
    tern_get(world, entities[18], Number);
    tern_remove(world, entities[40], Number);
    tern_set(world, entities[40], (Number, .value = 40));
    tern_entity_edit_many(world, &entities[50], 2, TERN_TYPE(Number), (void *[2]){0});
    tern_spawn(world, (Number, .value = 63));
    assert_int_equal(tern_query_count(changed), 6);
    assert_int_equal(walk_bits(world, changed), 1ull << 3 | 1ull << 17 | 1ull << 40 | 3ull << 50 | 1ull << 63);
    assert_int_equal(walk_bits(world, added), 1ull << 40 | 1ull << 63);
}

WORLD_TEST(change_marks_follow_rows_through_moves_and_swaps)
{
    TernEntity entities[8];
    spawn_numbers(world, 8, entities);
    TernQuery *changed = tern_query(world, Changed), *added = tern_query(world, Added);
    walk_order(changed);
    walk_order(added);

    tern_edit(world, entities[7], Number);
    tern_edit(world, entities[1], Number);
    tern_edit(world, entities[2], Number);
    tern_despawn(world, entities[0]);
    tern_despawn(world, entities[1]);
    tern_set(world, entities[2], (Enemy));
    tern_set(world, entities[3], (Enemy));
    assert_int_equal(walk_bits(world, changed), 1 << 7 | 1 << 2);
    assert_int_equal(walk_bits(world, added), 0);
}

WORLD_TEST(a_walk_marks_the_rows_that_it_visits_for_writing)
{
    TernEntity entities[6];
    spawn_numbers(world, 6, entities);
    for (int i = 0; i < 4; i++) {
        tern_set(world, entities[i], (Enemy));
    }
    tern_disable(world, entities[1], Enemy);
    TernQuery *changed = tern_query(world, Changed);
    walk_order(changed);
    walk_order(tern_query(world, Numbers));
    assert_int_equal(walk_bits(world, changed), 0);
    walk_order(tern_query(world, WriteEnemies));

    // A row that moves into a written table, or out of one, keeps its own mark.
    tern_set(world, entities[4], (Enemy));
    tern_remove(world, entities[0], Enemy);
    assert_int_equal(walk_bits(world, changed), 1 | 4 | 8);
}

WORLD_TEST(a_query_does_not_see_its_own_writes_and_needs_every_change_filter)
{
    TernEntity entities[3];
    spawn_numbers(world, 3, entities);
    TernQuery *writer = tern_query(world, WriteChanged), *both = tern_query(world, ChangedBoth);
    assert_int_equal(walk_bits(world, writer), 7);
    assert_int_equal(walk_bits(world, writer), 0);
    tern_set(world, entities[0], (Position));
    tern_set(world, entities[1], (Position));
    assert_int_equal(walk_bits(world, both), 3);
    tern_edit(world, entities[0], Position);
    tern_edit(world, entities[1], Position);
    tern_edit(world, entities[1], Number);
    assert_int_equal(walk_bits(world, both), 2);
}

static void add_up_numbers(void *user, TernSlice slice)
{
    ((size_t *)user)[slice.index] = slice.end - slice.begin;
}

WORLD_TEST(a_parallel_loop_works_without_an_app)
{
    size_t sizes[3] = {0};
    tern_parallel_for(world, 25, 10, add_up_numbers, sizes);
    assert_memory_equal(sizes, ((size_t[]){10, 10, 5}), sizeof sizes);
}

static void brighten(TernWorld *world, const void *entity)
{
    tern_edit(world, *(const TernEntity *)entity, Glow)->strength =
        tern_get(world, *(const TernEntity *)entity, Glow)->strength + 1;
}

WORLD_TEST(a_call_deferred_by_a_walk_sees_what_its_caller_saw)
{
    const TernEntity entity = tern_spawn(world, (Number), (Glow));
    tern_each (Numbers, row, tern_query(world, Numbers)) {
        tern_defer(world, brighten, &row.id, sizeof row.id);
    }
    assert_true(tern_get(world, entity, Glow)->strength == 1);
}

int test_queries(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_query_visits_exactly_the_entities_that_match),
        cmocka_unit_test(queries_take_a_disabled_component_to_be_absent),
        cmocka_unit_test(an_optional_column_is_null_where_absent_or_disabled),
        cmocka_unit_test(the_order_of_a_walk_does_not_depend_on_the_order_tables_were_made),
        cmocka_unit_test(a_loop_that_despawns_and_spawns_visits_each_original_once_and_no_newcomer),
        cmocka_unit_test(changes_wait_for_the_outermost_walk_however_it_is_left),
        cmocka_unit_test(a_queued_add_and_despawn_work_in_both_orders),
        cmocka_unit_test(deferred_changes_apply_in_order_and_may_use_a_new_handle),
        cmocka_unit_test(bulk_calls_inside_a_walk_wait_and_copy_their_arguments),
        cmocka_unit_test(changed_and_added_name_exactly_the_rows),
        cmocka_unit_test(change_marks_follow_rows_through_moves_and_swaps),
        cmocka_unit_test(a_walk_marks_the_rows_that_it_visits_for_writing),
        cmocka_unit_test(a_query_does_not_see_its_own_writes_and_needs_every_change_filter),
        cmocka_unit_test(a_parallel_loop_works_without_an_app),
        cmocka_unit_test(a_call_deferred_by_a_walk_sees_what_its_caller_saw),
    };
    return cmocka_run_group_tests_name("queries", tests, NULL, NULL);
}

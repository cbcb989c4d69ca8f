#include "fixtures.h"

WORLD_TEST(a_spawn_takes_values_defaults_and_copies)
{
    const Velocity velocity = {3, 4};
    const TernEntity entity =
        tern_spawn(world, (Position, .y = 2), (Health, .armour = 0), copy(Velocity, velocity), (Enemy));
    assert_true(tern_alive(world, entity));
    assert_false(tern_entity_is_null(entity));
    assert_memory_equal(tern_get(world, entity, Position), (&(Position){0, 2}), sizeof(Position));
    assert_memory_equal(tern_get(world, entity, Health), (&(Health){100, 0}), sizeof(Health));
    assert_memory_equal(tern_get(world, entity, Velocity), &velocity, sizeof velocity);
    assert_true(tern_has(world, entity, Enemy));
    assert_false(tern_has(world, entity, Number));
    assert_null(tern_get(world, entity, Number));
    assert_null(tern_edit(world, entity, Number));

    const TernEntity plain = tern_entity_spawn(world, &(TernValue){TERN_TYPE(Health), NULL}, 1);
    assert_memory_equal(tern_get(world, plain, Health), (&(Health){100, 5}), sizeof(Health));
    assert_int_equal(tern_world_stats(world).entities, 2);
}

WORLD_TEST(an_entity_may_have_no_component)
{
    const TernEntity entity = tern_spawn(world);
    assert_true(tern_alive(world, entity));
    assert_null(tern_entity_type_at(world, entity, 0));
    assert_true(tern_set(world, entity, (Number, .value = 1)));
    assert_true(tern_remove(world, entity, Number));
    assert_true(tern_despawn(world, entity));
}

WORLD_TEST(the_last_of_two_values_of_one_type_wins)
{
    const TernEntity entity = tern_spawn(world, (Number, .value = 1), (Enemy), (Number, .value = 2));
    assert_int_equal(number_of(world, entity), 2);
    assert_int_equal(component_count(world, entity), 2);
}

WORLD_TEST(an_entity_lists_each_of_its_types_once)
{
    const TernEntity entity = tern_spawn(world, (Position), (Enemy), (Glow));
    int seen = 0;
    const TernType *type;
    for (size_t i = 0; (type = tern_entity_type_at(world, entity, i)); i++) {
        seen += type == TERN_TYPE(Position) ? 1 : type == TERN_TYPE(Enemy) ? 10 : type == TERN_TYPE(Glow) ? 100 : 1000;
    }
    assert_int_equal(seen, 111);
}

WORLD_TEST(adding_and_removing_keep_the_other_values_and_rows)
{
    TernEntity entities[100];
    spawn_numbers(world, 100, entities);
    for (int i = 0; i < 100; i += 2) {
        assert_true(tern_set(world, entities[i], (Position, .x = (float)i), (Enemy)));
    }
    for (int i = 0; i < 100; i++) {
        assert_int_equal(i % 4 == 1 ? false : tern_remove(world, entities[i], Enemy), i % 2 == 0);
    }
    for (int i = 0; i < 100; i++) {
        assert_int_equal(number_of(world, entities[i]), i);
        assert_true(i % 2 ? !tern_has(world, entities[i], Position) : tern_get(world, entities[i], Position)->x == i);
    }
}

WORLD_TEST(set_replaces_the_whole_value_and_edit_writes_in_place)
{
    const TernEntity entity = tern_spawn(world, (Health, .points = 1, .armour = 2));
    tern_edit(world, entity, Health)->armour = 9;
    assert_int_equal(tern_get(world, entity, Health)->armour, 9);
    tern_set(world, entity, (Health, .points = 7));
    assert_memory_equal(tern_get(world, entity, Health), (&(Health){7, 5}), sizeof(Health));
}

WORLD_TEST(a_value_may_be_copied_straight_from_the_table_that_it_joins)
{
    const TernEntity first = tern_spawn(world, (Number, .value = 77));
    for (int i = 0; i < 3000; i++) {
        const TernValue value = {TERN_TYPE(Number), tern_get(world, first, Number)};
        const TernEntity entity = i % 2 ? tern_entity_spawn(world, &value, 1) : tern_spawn(world);
        if (i % 2 == 0) {
            tern_entity_set(world, entity, &value, 1);
        }
        assert_int_equal(number_of(world, entity), 77);
    }
}

WORLD_TEST(a_value_may_be_copied_straight_from_the_table_that_its_entity_leaves)
{
    TernEntity entities[3];
    spawn_numbers(world, 3, entities);
    const TernValue values[] = {{TERN_TYPE(Enemy), NULL}, {TERN_TYPE(Number), tern_get(world, entities[0], Number)}};
    tern_entity_set(world, entities[0], values, 2);
    assert_int_equal(number_of(world, entities[0]), 0);
}

static void assert_dead(TernWorld *world, TernEntity entity)
{
    assert_false(tern_alive(world, entity));
    assert_false(tern_has(world, entity, Number));
    assert_null(tern_get(world, entity, Number));
    assert_null(tern_edit(world, entity, Number));
    assert_null(tern_entity_type_at(world, entity, 0));
    assert_false(tern_enabled(world, entity, Number));
    assert_false(tern_disable(world, entity, Number));
    assert_false(tern_remove(world, entity, Number));
    assert_false(tern_erase(world, entity, Number));
    assert_false(tern_despawn(world, entity));
    assert_entity_null(tern_parent(world, entity));
    assert_entity_null(tern_first_child(world, entity));
    assert_entity_null(tern_next_sibling(world, entity));
    tern_set_error("none");
    assert_false(tern_set(world, entity, (Number)));
    assert_string_not_equal(tern_error(), "none");
}

WORLD_TEST(null_stale_and_made_up_handles_are_safe_everywhere)
{
    assert_dead(world, NO_ENTITY);
    const TernEntity stale = tern_spawn(world, (Number));
    assert_true(tern_despawn(world, stale));
    for (uint32_t later = 0; later < 4; later++) {
        assert_dead(world, (TernEntity){stale.index, stale.generation + later});
    }
    const TernEntity heir = tern_spawn(world, (Number, .value = 5));
    assert_false(tern_entity_equal(heir, stale));
    assert_dead(world, stale);
    assert_dead(world, NO_ENTITY);
    for (uint32_t generation = 0; generation < 3; generation++) {
        assert_dead(world, (TernEntity){heir.index + 1, generation});
        assert_dead(world, (TernEntity){INT32_MAX, generation});
        assert_dead(world, (TernEntity){UINT32_MAX, generation});
    }
    assert_int_equal(number_of(world, heir), 5);
    tern_world_destroy(NULL);
}

WORLD_TEST(a_slot_outlasts_sixteen_bit_generations)
{
    const TernEntity first = tern_spawn(world);
    tern_despawn(world, first);
    for (int i = 0; i < 70000; i++) {
        const TernEntity entity = tern_spawn(world);
        assert_false(tern_entity_is_null(entity) || tern_alive(world, first));
        tern_despawn(world, entity);
    }
}

WORLD_TEST(a_bulk_spawn_takes_columns_or_defaults)
{
    enum {
        COUNT = 5000
    };
    static Number numbers[COUNT];
    static TernEntity entities[COUNT];
    for (int i = 0; i < COUNT; i++) {
        numbers[i].value = 3 * i;
    }
    const TernValue columns[] = {{TERN_TYPE(Number), numbers}, {TERN_TYPE(Health), NULL}, {TERN_TYPE(Enemy), NULL}};
    tern_spawn_many(world, 0, columns, 3, NULL);
    tern_spawn_many(world, 7, columns, 3, NULL);
    tern_spawn_many(world, COUNT, columns, 3, entities);
    assert_int_equal(tern_world_stats(world).entities, COUNT + 7);
    for (int i = 0; i < COUNT; i++) {
        assert_int_equal(number_of(world, entities[i]), 3 * i);
        assert_int_equal(tern_get(world, entities[i], Health)->points, 100);
        assert_true(tern_enabled(world, entities[i], Enemy));
    }
}

WORLD_TEST(a_bulk_spawn_may_copy_a_column_of_the_table_that_it_joins)
{
    static TernEntity entities[5 << 10];
    spawn_numbers(world, 5, entities);
    for (size_t count = 5; count < TERN_COUNT(entities); count *= 2) {
        tern_spawn_many(world, count, &(TernValue){TERN_TYPE(Number), tern_get(world, entities[0], Number)}, 1,
                        entities + count);
    }
    for (size_t i = 0; i < TERN_COUNT(entities); i++) {
        assert_int_equal(number_of(world, entities[i]), i % 5);
    }
}

WORLD_TEST(a_bulk_despawn_ignores_repeats_and_the_dead)
{
    TernEntity entities[10];
    spawn_numbers(world, 10, entities);
    tern_despawn(world, entities[1]);
    tern_despawn_many(world, NULL, 0);
    tern_despawn_many(world, (TernEntity[]){entities[9], entities[1], entities[4], NO_ENTITY, entities[9], entities[0]},
                      6);
    for (int i = 0; i < 10; i++) {
        assert_int_equal(number_of(world, entities[i]), i == 0 || i == 1 || i == 4 || i == 9 ? -1 : i);
    }
}

WORLD_TEST(despawning_by_component_takes_every_table_and_the_children)
{
    const TernEntity a = tern_spawn(world, (Enemy)), b = tern_spawn(world, (Enemy), (Number));
    const TernEntity child = tern_spawn(world, (TernParent, .entity = a));
    const TernEntity enemy_child = tern_spawn(world, (Enemy), (TernParent, .entity = b));
    const TernEntity bystander = tern_spawn(world, (Number, .value = 4)), glowing = tern_spawn(world, (Number), (Glow));
    tern_disable(world, b, Enemy);
    tern_despawn_all(world, Frozen);
    assert_int_equal(tern_world_stats(world).entities, 6);
    tern_despawn_all(world, Enemy);
    assert_false(tern_alive(world, a) || tern_alive(world, b) || tern_alive(world, child) ||
                 tern_alive(world, enemy_child));
    assert_true(tern_alive(world, glowing));
    assert_int_equal(number_of(world, bystander), 4);
}

WORLD_TEST(bulk_lookups_match_single_ones)
{
    TernEntity entities[100];
    spawn_numbers(world, 100, entities);
    for (int i = 0; i < 99; i += 9) {
        tern_despawn(world, entities[i]);
        tern_remove(world, entities[i + 1], Number);
        tern_set(world, entities[i + 2], (Enemy));
        entities[i + 3] = i % 2 ? NO_ENTITY : (TernEntity){UINT32_MAX - (uint32_t)i, 1};
    }
    const void *read[100];
    void *written[100];
    tern_entity_get_many(world, entities, 100, TERN_TYPE(Number), read);
    tern_entity_edit_many(world, entities, 100, TERN_TYPE(Number), written);
    for (int i = 0; i < 100; i++) {
        const bool missing = i < 99 && (i % 9 < 2 || i % 9 == 3);
        assert_int_equal(read[i] ? ((const Number *)read[i])->value : -1, missing ? -1 : i);
        assert_ptr_equal(written[i], read[i]);
    }
    tern_entity_get_many(world, entities, 100, TERN_TYPE(Velocity), read);
    assert_null(read[5]);
}

WORLD_TEST(a_disabled_component_keeps_its_value_through_moves)
{
    TernEntity entities[200];
    spawn_numbers(world, 200, entities);
    assert_false(tern_disable(world, entities[0], Enemy));
    assert_false(tern_enabled(world, entities[0], Enemy));
    for (int i = 0; i < 200; i += 3) {
        assert_true(tern_disable(world, entities[i], Number));
    }
    for (int i = 0; i < 200; i += 5) {
        tern_set(world, entities[i], (Enemy));
        tern_despawn(world, entities[i + 1]);
    }
    for (int i = 0; i < 200; i++) {
        assert_int_equal(tern_enabled(world, entities[i], Number), i % 5 != 1 && i % 3 != 0);
        assert_int_equal(tern_has(world, entities[i], Number), i % 5 != 1);
        assert_int_equal(number_of(world, entities[i]), i % 5 == 1 ? -1 : i);
    }
}

WORLD_TEST(a_row_or_component_that_comes_again_is_enabled)
{
    const TernEntity first = tern_spawn(world, (Number));
    tern_disable(world, first, Number);
    tern_despawn(world, first);
    TernEntity second = NO_ENTITY;
    tern_spawn_many(world, 1, &(TernValue){TERN_TYPE(Number), NULL}, 1, &second);
    assert_true(tern_enabled(world, second, Number));
    tern_disable(world, second, Number);
    tern_remove(world, second, Number);
    tern_set(world, second, (Number));
    assert_true(tern_enabled(world, second, Number));
}

TERN_COMPONENT(Aligned16, aligned(16, int, value));
TERN_COMPONENT(Aligned32, aligned(32, int, value));
TERN_COMPONENT(Aligned64, aligned(64, int, value));
TERN_COMPONENT(Aligned256, aligned(256, int, value));
TERN_COMPONENT(AlignedGlow, presentation, aligned(128, int, value));
TERN_COMPONENT(AlignedList, list(Aligned64, items));

static void set_aligned(TernWorld *world, TernEntity entity, int value)
{
    tern_set(world, entity, (Aligned16, .value = value), (Aligned32, .value = value), (Aligned64, .value = value),
             (Aligned256, .value = value),
             (AlignedList, .items = tern_list_of(world, Aligned64, &(Aligned64){value}, 1)));
}

static void assert_aligned(const TernWorld *world, const TernEntity *entities, int count)
{
    const TernType *types[] = {TERN_TYPE(Aligned16), TERN_TYPE(Aligned32), TERN_TYPE(Aligned64), TERN_TYPE(Aligned256)};
    for (int i = 0; i < count; i++) {
        for (size_t t = 0; t < TERN_COUNT(types); t++) {
            const int *value = tern_entity_get(world, entities[i], types[t]);
            assert_int_equal((uintptr_t)value % types[t]->alignment, 0);
            assert_int_equal(*value, i);
        }
        const Aligned64 *item = tern_list_items(world, &tern_get(world, entities[i], AlignedList)->items);
        assert_int_equal((uintptr_t)item % 64, 0);
        assert_int_equal(item->value, i);
    }
}

WORLD_TEST(alignment_holds_after_growth_moves_playback_and_restore)
{
    TernEntity entities[600];
    spawn_numbers(world, 600, entities);
    for (int i = 0; i < 300; i++) {
        set_aligned(world, entities[i], i);
        assert_aligned(world, entities, i + 1);
    }
    tern_each (Numbers, row, tern_query(world, Numbers)) {
        if (row.number->value >= 300) {
            set_aligned(world, row.id, row.number->value);
        }
    }
    assert_aligned(world, entities, 600);
    for (int i = 0; i < 600; i++) {
        char name[24];
        snprintf(name, sizeof name, "Odd%d", i % 100);
        const TernType *odd = tern_pp_type_declare(&(TernType){.name = name, .alignment = 1});
        tern_entity_set(world, entities[i], &(TernValue){odd, NULL}, 1);
        tern_set(world, entities[i], (AlignedGlow));
        assert_int_equal((uintptr_t)tern_get(world, entities[i], AlignedGlow) % 128, 0);
    }
    assert_aligned(world, entities, 600);
    tern_set_resource(world, (Aligned256));
    assert_int_equal((uintptr_t)tern_resource(world, Aligned256) % 256, 0);

    TernSnapshot *snapshot = tern_snapshot_create();
    TernWorld *copy = tern_world_create();
    tern_snapshot_take(snapshot, world);
    tern_snapshot_restore(snapshot, copy);
    assert_aligned(copy, entities, 600);
    assert_int_equal((uintptr_t)tern_resource(copy, Aligned256) % 256, 0);
    tern_world_destroy(copy);
    tern_snapshot_destroy(snapshot);
}

TERN_COMPONENT(Pointer, opaque(void *, address));

static void spawn_a_pointer(void)
{
    tern_spawn(tern_world_create(), (Pointer));
}

static void edit_a_parent(void)
{
    TernWorld *world = tern_world_create();
    const TernEntity parent = tern_spawn(world);
    tern_edit(world, tern_spawn(world, (TernParent, .entity = parent)), TernParent)->entity = NO_ENTITY;
}

TEST(pointers_in_the_simulation_and_editing_a_parent_abort)
{
    assert_panics(spawn_a_pointer, "Pointer");
    assert_panics(edit_a_parent, "tern_set_parent");
}

int test_entities(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_spawn_takes_values_defaults_and_copies),
        cmocka_unit_test(an_entity_may_have_no_component),
        cmocka_unit_test(the_last_of_two_values_of_one_type_wins),
        cmocka_unit_test(an_entity_lists_each_of_its_types_once),
        cmocka_unit_test(adding_and_removing_keep_the_other_values_and_rows),
        cmocka_unit_test(set_replaces_the_whole_value_and_edit_writes_in_place),
        cmocka_unit_test(a_value_may_be_copied_straight_from_the_table_that_it_joins),
        cmocka_unit_test(a_value_may_be_copied_straight_from_the_table_that_its_entity_leaves),
        cmocka_unit_test(null_stale_and_made_up_handles_are_safe_everywhere),
        cmocka_unit_test(a_slot_outlasts_sixteen_bit_generations),
        cmocka_unit_test(a_bulk_spawn_takes_columns_or_defaults),
        cmocka_unit_test(a_bulk_spawn_may_copy_a_column_of_the_table_that_it_joins),
        cmocka_unit_test(a_bulk_despawn_ignores_repeats_and_the_dead),
        cmocka_unit_test(despawning_by_component_takes_every_table_and_the_children),
        cmocka_unit_test(bulk_lookups_match_single_ones),
        cmocka_unit_test(a_disabled_component_keeps_its_value_through_moves),
        cmocka_unit_test(a_row_or_component_that_comes_again_is_enabled),
        cmocka_unit_test(alignment_holds_after_growth_moves_playback_and_restore),
        cmocka_unit_test(pointers_in_the_simulation_and_editing_a_parent_abort),
    };
    return cmocka_run_group_tests_name("entities", tests, NULL, NULL);
}

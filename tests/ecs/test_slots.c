// What is hard to reach from outside: the last generations of a slot, and a collision of hashes.
#include "fixtures.h"

#include "ecs/store.h"

WORLD_TEST(a_slot_is_retired_when_its_generations_run_out)
{
    const TernEntity first = tern_spawn(world);
    tern_despawn(world, first);
    EntityArray *free = &world->store->slots.pools[SIMULATION].free;
    assert_int_equal(free->items[free->count - 1].index, first.index);
    free->items[free->count - 1].generation = MAX_GENERATION - 4;

    TernMap issued = {0};
    int reuses = 0;
    for (int i = 0; i < 3000; i++) {
        const TernEntity entity = tern_spawn(world, (Number));
        assert_false(tern_entity_is_null(entity) || tern_map_get(&issued, tern_entity_bits(entity), NULL));
        assert_false(tern_alive(world, first) || tern_alive(world, NO_ENTITY));
        tern_map_set(&issued, tern_entity_bits(entity), 0);
        reuses += entity.index == first.index;
        if (i < 10) {
            tern_despawn(world, entity);
        }
        // The slot stays retired in a snapshot too.
        if (i == 10) {
            TernSnapshot *snapshot = tern_snapshot_create();
            tern_snapshot_take(snapshot, world);
            tern_snapshot_restore(snapshot, world);
            tern_snapshot_destroy(snapshot);
        }
    }
    assert_int_equal(reuses, 5);
    assert_false(tern_alive(world, (TernEntity){first.index, MAX_GENERATION}));
    tern_map_free(&issued);
}

WORLD_TEST(two_sets_of_components_with_one_key_get_two_tables)
{
    static TernType twin;
    twin = *TERN_TYPE(Velocity);
    twin.name_hash = TERN_TYPE(Position)->name_hash;
    const TernType *position = TERN_TYPE(Position), *velocity = &twin;
    const Table *first = tern_table_find(world->store, SIMULATION, &position, 1);
    const Table *second = tern_table_find(world->store, SIMULATION, &velocity, 1);
    assert_ptr_not_equal(first, second);
    assert_ptr_equal(tern_table_find(world->store, SIMULATION, &velocity, 1), second);
}

int test_slots(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_slot_is_retired_when_its_generations_run_out),
        cmocka_unit_test(two_sets_of_components_with_one_key_get_two_tables),
    };
    return cmocka_run_group_tests_name("slots", tests, NULL, NULL);
}

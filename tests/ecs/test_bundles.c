#include "fixtures.h"

TERN_COMPONENT(Hull, (Position, centre), (int, plates));
TERN_BUNDLE(Body, (Position, at), (Velocity, speed));
TERN_BUNDLE(Ship, (Body, body), (Hull, hull), (Health, health), (Enemy, enemy));
#define TERN_DEFAULTS_Wreck (.health = {.armour = 1})
TERN_BUNDLE(Wreck, (Health, health), (Number, number));
TERN_BUNDLE(Traveller, (Name, name), (Path, path), (Glow, glow));

TERN_COMPONENT(Soldier, (int, rank), brings(Health), brings(Position));
TERN_TAG(Captain, brings(Soldier), brings(Enemy));

WORLD_TEST(nested_bundles_flatten_and_other_structs_do_not)
{
    const TernEntity ship = tern_spawn(world, (Ship, .body.at.x = 1, .body.speed.y = 2, .hull.centre.x = 3));
    assert_int_equal(component_count(world, ship), 5);
    assert_true(tern_get(world, ship, Position)->x == 1 && tern_get(world, ship, Velocity)->y == 2);
    assert_true(tern_get(world, ship, Hull)->centre.x == 3 && tern_has(world, ship, Enemy));
    assert_false(tern_has(world, tern_spawn(world, (Hull)), Position));
}

WORLD_TEST(zero_fields_of_a_bundle_take_its_components_defaults_unless_it_has_its_own)
{
    const TernEntity ship = tern_spawn(world, (Ship, .health.armour = 9)), wreck = tern_spawn(world, (Wreck));
    assert_memory_equal(tern_get(world, ship, Health), (&(Health){100, 9}), sizeof(Health));
    assert_memory_equal(tern_get(world, wreck, Health), (&(Health){0, 1}), sizeof(Health));
    const TernEntity plain = tern_entity_spawn(world, &(TernValue){TERN_TYPE(Ship), NULL}, 1);
    assert_memory_equal(tern_get(world, plain, Health), (&(Health){100, 5}), sizeof(Health));
}

WORLD_TEST(having_a_bundle_means_having_every_part)
{
    const TernEntity entity = tern_spawn(world, (Position), (Hull), (Health), (Enemy));
    assert_false(tern_has(world, entity, Ship));
    tern_set(world, entity, (Body, .at.x = 4));
    assert_true(tern_has(world, entity, Ship) && tern_get(world, entity, Position)->x == 4);
}

WORLD_TEST(remove_tolerates_missing_parts_and_erase_does_not)
{
    const TernEntity entity = tern_spawn(world, (Ship), (Number, .value = 8));
    assert_true(tern_erase(world, entity, Velocity));
    assert_false(tern_erase(world, entity, Ship));
    assert_error_contains("Velocity");
    assert_int_equal(component_count(world, entity), 5);
    assert_true(tern_remove(world, entity, Ship));
    assert_false(tern_remove(world, entity, Ship));
    assert_int_equal(component_count(world, entity), 1);

    tern_set(world, entity, (Ship));
    assert_true(tern_erase(world, entity, Ship));
    assert_int_equal(component_count(world, entity), 1);
    assert_int_equal(number_of(world, entity), 8);
}

WORLD_TEST(a_bundle_may_hold_lists_and_presentation_parts)
{
    const TernEntity entity =
        tern_spawn(world, (Traveller, .name.text = tern_string(world, "Ada"), .glow.strength = 2));
    assert_string_equal(tern_string_get(world, tern_get(world, entity, Name)->text), "Ada");
    assert_true(tern_has(world, entity, Traveller) && tern_get(world, entity, Glow)->strength == 2);
    assert_true(tern_erase(world, entity, Traveller));
    assert_int_equal(component_count(world, entity), 0);
    assert_int_equal(tern_world_stats(world).lists, 0);
}

WORLD_TEST(bundles_spawn_in_bulk_and_from_deferred_commands)
{
    const Ship ships[] = {{.body.at.x = 1}, {.body.at.x = 2, .health.points = 3}};
    TernEntity entities[5];
    tern_spawn_many(world, 2, &(TernValue){TERN_TYPE(Ship), ships}, 1, entities);
    tern_each (Everything, row, tern_query(world, Everything)) {
        tern_spawn_many(world, 2, &(TernValue){TERN_TYPE(Ship), ships}, 1, entities + 2);
        entities[4] = tern_spawn(world, copy(Ship, ships[0]));
        break;
    }
    for (int i = 0; i < 5; i++) {
        assert_true(tern_has(world, entities[i], Ship) && tern_get(world, entities[i], Position)->x == 1 + i % 2);
        assert_int_equal(tern_get(world, entities[i], Health)->points, i % 2 ? 3 : 100);
    }
}

WORLD_TEST(a_component_brings_others_with_their_defaults_through_any_depth)
{
    const TernEntity captain = tern_spawn(world, (Captain));
    assert_int_equal(component_count(world, captain), 5);
    assert_int_equal(tern_get(world, captain, Health)->points, 100);

    TernEntity many[3];
    tern_spawn_many(world, 3, &(TernValue){TERN_TYPE(Captain), NULL}, 1, many);
    assert_int_equal(tern_get(world, many[2], Health)->points, 100);
}

WORLD_TEST(what_is_brought_never_replaces_what_is_given_or_there)
{
    const TernEntity before = tern_spawn(world, (Health, .points = 1), (Captain));
    const TernEntity after = tern_spawn(world, (Captain), (Health, .points = 1));
    const TernEntity there = tern_spawn(world, (Health, .points = 1));
    tern_set(world, there, (Captain));
    assert_int_equal(tern_get(world, before, Health)->points, 1);
    assert_int_equal(tern_get(world, after, Health)->points, 1);
    assert_int_equal(tern_get(world, there, Health)->points, 1);
    assert_true(tern_has(world, there, Position));
}

WORLD_TEST(what_was_brought_stays_when_its_bringer_goes)
{
    const TernEntity entity = tern_spawn(world, (Soldier));
    assert_true(tern_remove(world, entity, Soldier));
    assert_true(tern_has(world, entity, Health) && tern_has(world, entity, Position));
}

TERN_COMPONENT(Halo, presentation, (float, radius), brings(Position), brings(Glow));
TERN_TAG(Saint, brings(Halo));

WORLD_TEST(presentation_brings_no_simulation_component_to_a_simulation_entity)
{
    const TernEntity entity = tern_spawn(world, (Number));
    const uint64_t hash = tern_world_hash(world);
    tern_set(world, entity, (Halo));
    assert_true(tern_has(world, entity, Glow));
    assert_int_equal(tern_world_hash(world), hash);

    const TernEntity saint = tern_spawn(world, (Saint));
    assert_true(tern_has(world, saint, Halo) && tern_has(world, saint, Glow));
    assert_false(tern_has(world, saint, Position));
}

int test_bundles(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nested_bundles_flatten_and_other_structs_do_not),
        cmocka_unit_test(zero_fields_of_a_bundle_take_its_components_defaults_unless_it_has_its_own),
        cmocka_unit_test(having_a_bundle_means_having_every_part),
        cmocka_unit_test(remove_tolerates_missing_parts_and_erase_does_not),
        cmocka_unit_test(a_bundle_may_hold_lists_and_presentation_parts),
        cmocka_unit_test(bundles_spawn_in_bulk_and_from_deferred_commands),
        cmocka_unit_test(a_component_brings_others_with_their_defaults_through_any_depth),
        cmocka_unit_test(what_is_brought_never_replaces_what_is_given_or_there),
        cmocka_unit_test(what_was_brought_stays_when_its_bringer_goes),
        cmocka_unit_test(presentation_brings_no_simulation_component_to_a_simulation_entity),
    };
    return cmocka_run_group_tests_name("bundles", tests, NULL, NULL);
}

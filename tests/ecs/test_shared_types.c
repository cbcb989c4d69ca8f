#include "fixtures.h"
#include "shared_type.h"

TERN_COMPONENT(Fuel, (float, litres));
TERN_COMPONENT(Cargo, (int, crates));
TERN_QUERY(Tanks, read(Fuel, fuel));

WORLD_TEST(one_component_declared_in_two_files_and_a_library_has_one_column)
{
    const TernEntity first = spawn_fuel_in_a_library(world, 1), second = spawn_fuel_in_another_file(world, 2);
    const TernEntity third = tern_spawn(world, (Fuel, .litres = 4));
    assert_ptr_equal(tern_get(world, second, Fuel), tern_get(world, first, Fuel) + 1);
    assert_ptr_equal(tern_get(world, third, Fuel), tern_get(world, first, Fuel) + 2);
    float total = 0;
    tern_each (Tanks, tank, tern_query(world, Tanks)) {
        total += tank.fuel->litres;
    }
    assert_true(total == 7);
}

static void spawn_both_cargoes(void)
{
    TernWorld *world = tern_world_create();
    tern_spawn(world, (Cargo));
    spawn_other_cargo_in_a_library(world);
}

TEST(one_name_with_another_layout_in_a_library_names_both_places)
{
    assert_panics(spawn_both_cargoes, "Cargo has one layout at");
    assert_panics(spawn_both_cargoes, "test_shared_types.c:5 and another at");
    assert_panics(spawn_both_cargoes, "shared_type_library.c:4;");
}

int test_shared_types(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_component_declared_in_two_files_and_a_library_has_one_column),
        cmocka_unit_test(one_name_with_another_layout_in_a_library_names_both_places),
    };
    return cmocka_run_group_tests_name("shared_types", tests, NULL, NULL);
}

#include "fixtures.h"

TERN_STRUCT(Stop, (TernString, name), list(int, times));
TERN_COMPONENT(Route, (uint8_t, colour), list(Stop, stops), (TernString, ends, 2));

static size_t list_count(const TernWorld *world)
{
    return tern_world_stats(world).lists;
}

// It holds 2 + 2 * `stops` lists.
static Route make_route(TernWorld *world, int stops)
{
    Route route = {.ends[1] = tern_string(world, "harbour")};
    for (int i = 0; i < stops; i++) {
        const Stop stop = {tern_string(world, "stop"), tern_list_of(world, int, ((int[]){i, i + 1}), 2)};
        tern_list_push(world, &route.stops, stop);
    }
    return route;
}

static void assert_route(const TernWorld *world, const Route *route, int stops)
{
    assert_string_equal(tern_string_get(world, route->ends[0]), "");
    assert_string_equal(tern_string_get(world, route->ends[1]), "harbour");
    assert_int_equal(tern_list_count(&route->stops), stops);
    for (int i = 0; i < stops; i++) {
        const Stop *stop = &tern_list_items(world, &route->stops)[i];
        assert_string_equal(tern_string_get(world, stop->name), "stop");
        assert_memory_equal(tern_list_items(world, &stop->times), ((int[]){i, i + 1}), 2 * sizeof(int));
    }
}

WORLD_TEST(a_list_grows_closes_gaps_and_clears)
{
    Path *path = tern_edit(world, tern_spawn(world, (Path)), Path);
    assert_null(tern_list_items(world, &path->steps));
    for (int i = 0; i < 100000; i++) {
        tern_list_push(world, &path->steps, i);
    }
    tern_list_remove(world, &path->steps, int, 0);
    tern_list_splice(world, &path->steps.list, TERN_TYPE(int), 9, 990);
    assert_int_equal(tern_list_count(&path->steps), 100000 - 991);
    for (int i = 0; i < 100000 - 991; i++) {
        assert_int_equal(tern_list_items(world, &path->steps)[i], i < 9 ? i + 1 : i + 991);
    }
    assert_int_equal(list_count(world), 1);
    tern_list_clear(world, &path->steps, int);
    assert_null(tern_list_items(world, &path->steps));
    assert_int_equal(list_count(world), 0);

    tern_list_append(world, &path->steps.list, NULL, 0, sizeof(int));
    assert_int_equal(list_count(world), 0);
    tern_list_append(world, &path->steps.list, NULL, 3, sizeof(int));
    assert_memory_equal(tern_list_items(world, &path->steps), ((int[3]){0}), 3 * sizeof(int));
}

WORLD_TEST(a_list_or_string_may_be_extended_from_itself)
{
    Path path = {tern_list_of(world, int, ((int[]){1, 2, 3}), 3)};
    for (int i = 0; i < 14; i++) {
        tern_list_append(world, &path.steps.list, tern_list_items(world, &path.steps), tern_list_count(&path.steps),
                         sizeof(int));
    }
    for (int i = 0; i < 3 << 14; i++) {
        assert_int_equal(tern_list_items(world, &path.steps)[i], i % 3 + 1);
    }
    TernString text = tern_string(world, "one two three");
    tern_string_set(world, &text, tern_string_get(world, text) + 4);
    assert_string_equal(tern_string_get(world, text), "two three");
}

WORLD_TEST(strings_of_every_length_are_kept_apart)
{
    assert_string_equal(tern_string_get(world, (TernString){0}), "");
    char text[301] = "";
    TernString strings[300];
    for (int i = 0; i < 300; i++) {
        strings[i] = tern_string(world, text);
        text[i] = (char)('a' + i % 26);
    }
    for (int i = 299; i >= 0; i--) {
        text[i] = 0;
        assert_string_equal(tern_string_get(world, strings[i]), text);
        tern_string_set(world, &strings[i], "größer");
        assert_string_equal(tern_string_get(world, strings[i]), "größer");
        tern_string_set(world, &strings[i], "");
    }
    assert_int_equal(list_count(world), 0);
}

WORLD_TEST(nested_lists_go_with_whatever_holds_them)
{
    TernEntity entities[5];
    for (int i = 0; i < 5; i++) {
        entities[i] = tern_spawn(world, copy(Route, make_route(world, 4)));
    }
    tern_set(world, entities[4], (Enemy));
    assert_route(world, tern_get(world, entities[4], Route), 4);
    assert_int_equal(list_count(world), 50);

    tern_list_remove(world, &tern_edit(world, entities[0], Route)->stops, Stop, 3);
    assert_int_equal(list_count(world), 48);
    tern_despawn(world, entities[0]);
    assert_int_equal(list_count(world), 40);
    tern_remove(world, entities[1], Route);
    assert_int_equal(list_count(world), 30);
    tern_set(world, entities[2], copy(Route, make_route(world, 1)));
    assert_int_equal(list_count(world), 24);
    tern_despawn_many(world, &entities[2], 1);
    assert_route(world, tern_get(world, entities[3], Route), 4);
    tern_despawn_all(world, Route);
    assert_int_equal(list_count(world), 0);
}

WORLD_TEST(a_value_that_is_refused_or_outvoted_gives_up_its_lists)
{
    assert_false(tern_set(world, NO_ENTITY, copy(Route, make_route(world, 2))));
    assert_int_equal(list_count(world), 0);
    tern_spawn(world, copy(Route, make_route(world, 2)), (Route));
    assert_int_equal(list_count(world), 0);
    tern_spawn(world, copy(Route, make_route(world, 2)), (TernParent, .entity = {99, 99}));
    assert_int_equal(list_count(world), 0);
    tern_set_resource(world, (Route));
    assert_false(tern_add_resource(world, copy(Route, make_route(world, 2))));
    assert_int_equal(list_count(world), 0);
    tern_send(world, copy(Route, make_route(world, 2)));
    assert_int_equal(list_count(world), tern_world_stats(world).events * 6);
}

WORLD_TEST(a_value_read_changed_and_set_again_keeps_its_lists)
{
    const TernEntity entity = tern_spawn(world, copy(Route, make_route(world, 3)));
    tern_set_resource(world, copy(Route, make_route(world, 2)));
    Route route = *tern_get(world, entity, Route), shared = *tern_resource(world, Route);
    route.colour = shared.colour = 7;
    tern_set(world, entity, copy(Route, route));
    tern_set_resource(world, copy(Route, shared));
    assert_int_equal(list_count(world), 8 + 6);
    assert_route(world, tern_get(world, entity, Route), 3);
    assert_route(world, tern_resource(world, Route), 2);
}

WORLD_TEST(a_clone_has_lists_of_its_own_at_every_depth)
{
    const Route original = make_route(world, 3);
    Route clone = original, listed = {.ends[1] = tern_string(world, "harbour")};
    tern_value_clone(world, TERN_TYPE(Route), &clone);
    listed.stops.list = tern_list_copy(world, original.stops.list, TERN_TYPE(Stop));
    assert_int_equal(list_count(world), 24);
    tern_list_items(world, &tern_list_items(world, &original.stops)[1].times)[0] = -1;
    tern_value_free(world, TERN_TYPE(Route), &original);
    assert_route(world, &clone, 3);
    assert_route(world, &listed, 3);
    tern_value_free(world, TERN_TYPE(Route), &clone);
    tern_value_free(world, TERN_TYPE(Route), &listed);
    assert_int_equal(list_count(world), 0);
}

WORLD_TEST(nested_lists_survive_a_restore_and_a_merge)
{
    const TernEntity entity = tern_spawn(world, copy(Route, make_route(world, 5)));
    TernSnapshot *snapshot = tern_snapshot_create();
    tern_snapshot_take(snapshot, world);
    tern_set(world, entity, copy(Route, make_route(world, 9)));
    tern_snapshot_restore(snapshot, world);
    assert_route(world, tern_get(world, entity, Route), 5);
    assert_int_equal(list_count(world), 12);

    TernWorld *other = tern_world_create();
    tern_world_merge(other, world);
    assert_int_equal(list_count(world), 0);
    assert_int_equal(list_count(other), 12);
    tern_each (Everything, row, tern_query(other, Everything)) {
        assert_route(other, tern_get(other, row.id, Route), 5);
    }
    tern_world_destroy(other);
    tern_snapshot_destroy(snapshot);
}

TEST(a_world_frees_every_byte)
{
    size_t before = 0;
    // The first round registers the types, which stay.
    for (int round = 0; round < 2; round++) {
        before = bytes_in_use();
        TernWorld *world = tern_world_create();
        const TernEntity parent = tern_spawn(world, copy(Route, make_route(world, 3000)), (Glow));
        tern_spawn(world, (TernParent, .entity = parent));
        tern_set_resource(world, copy(Route, make_route(world, 3)));
        make_route(world, 2);
        assert_int_equal(tern_hierarchy(world).count, 2);
        walk_order(tern_query(world, Everything));
        assert_restorable(world);
        tern_world_destroy(world);
    }
    assert_int_equal(bytes_in_use(), before);
}

static void splice_past_the_end(void)
{
    TernWorld *world = tern_world_create();
    Path path = {tern_list_of(world, int, ((int[]){1, 2}), 2)};
    tern_list_remove(world, &path.steps, int, 2);
}

static void append_too_much(void)
{
    tern_list_append(tern_world_create(), &(TernList){0}, NULL, SIZE_MAX / 8 + 2, 8);
}

TEST(going_past_the_end_or_the_limit_of_a_list_aborts)
{
    assert_panics(splice_past_the_end, "list");
    assert_panics(append_too_much, "2 GiB");
}

int test_lists(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_list_grows_closes_gaps_and_clears),
        cmocka_unit_test(a_list_or_string_may_be_extended_from_itself),
        cmocka_unit_test(strings_of_every_length_are_kept_apart),
        cmocka_unit_test(nested_lists_go_with_whatever_holds_them),
        cmocka_unit_test(a_value_that_is_refused_or_outvoted_gives_up_its_lists),
        cmocka_unit_test(a_value_read_changed_and_set_again_keeps_its_lists),
        cmocka_unit_test(a_clone_has_lists_of_its_own_at_every_depth),
        cmocka_unit_test(nested_lists_survive_a_restore_and_a_merge),
        cmocka_unit_test(a_world_frees_every_byte),
        cmocka_unit_test(going_past_the_end_or_the_limit_of_a_list_aborts),
    };
    return cmocka_run_group_tests_name("lists", tests, NULL, NULL);
}

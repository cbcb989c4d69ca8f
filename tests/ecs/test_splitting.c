#include "colony.h"

TERN_QUERY(Nests, entity(id), read(Nest, nest));

static void assert_broods_are_the_children(TernWorld *world)
{
    tern_each (Nests, row, tern_query(world, Nests)) {
        assert_int_equal(tern_list_count(&row.nest->brood), COLONY_LIFESPAN);
        TernEntity child = tern_first_child(world, row.id);
        for (int i = 0; i < COLONY_LIFESPAN; i++, child = tern_next_sibling(world, child)) {
            assert_entity_equal(tern_list_items(world, &row.nest->brood)[i], child);
            assert_entity_equal(tern_get(world, child, Ant)->nest, row.id);
        }
        assert_entity_null(child);
    }
}

TEST(spawns_from_split_systems_get_the_same_handles_and_rows_on_any_number_of_threads)
{
    TernApp *apps[] = {create_colony(1), create_colony(2), create_colony(3), create_colony(8)};
    TernWorld *serial = tern_app_world(apps[0]);
    for (int tick = 0; tick < 25; tick++) {
        for (size_t i = 0; i < TERN_COUNT(apps); i++) {
            step(apps[i], 1);
            TernWorld *world = tern_app_world(apps[i]);
            assert_int_equal(walk_order(tern_query(world, Everything)), walk_order(tern_query(serial, Everything)));
            assert_int_equal(tern_world_hash(world), tern_world_hash(serial));
        }
    }
    for (size_t i = 0; i < TERN_COUNT(apps); i++) {
        TernWorld *world = tern_app_world(apps[i]);
        assert_broods_are_the_children(world);
        const TernWorldStats stats = tern_world_stats(world);
        assert_int_equal(stats.entities, COLONY_NESTS * (1 + COLONY_LIFESPAN));
        assert_int_equal(stats.dropped_commands, 0);
        // Deaths begin in tick 6, are heard a tick later, and are counted three ticks after that.
        assert_int_equal(tern_resource(world, Chronicle)->death_count, COLONY_NESTS * (25 - 9));
        // Each entity holds one list, as do the local and every unread Death.
        assert_in_range(stats.lists, stats.entities + 1 + COLONY_NESTS, stats.entities + 1 + stats.events);
        tern_app_destroy(apps[i]);
    }
}

TEST(memory_on_several_threads_levels_off_and_is_all_freed)
{
    tern_app_destroy(create_colony(1));
    const size_t before = bytes_in_use();
    TernApp *app = create_colony(3);
    step(app, 40);
    const size_t warm = bytes_in_use() - before;
    step(app, 300);
    assert_true(bytes_in_use() - before <= warm + warm / 2);
    tern_app_destroy(app);
    assert_int_equal(bytes_in_use(), before);
}

TERN_STRUCT(Page, list(TernString, lines));
TERN_COMPONENT(Diary, list(Page, pages));

TERN_SYSTEM(write_diaries, write(Diary, diary), read(Number, number), world(w))
{
    Page page = {0};
    for (int i = 0; i <= number->value % 7; i++) {
        char line[32];
        snprintf(line, sizeof line, "%d:%d", number->value, i);
        tern_list_push(w, &page.lines, tern_string(w, line));
    }
    tern_list_push(w, &diary->pages, page);
    if (tern_list_count(&diary->pages) > 3) {
        tern_list_remove(w, &diary->pages, Page, 0);
    }
}

APP_TEST(split_systems_grow_and_free_nested_lists)
{
    TernEntity entities[700];
    for (int i = 0; i < 700; i++) {
        entities[i] = tern_spawn(world, (Diary), (Number, .value = i));
    }
    tern_add_system(app, write_diaries, .grain = 8);
    step(app, 10);
    for (int i = 0; i < 700; i++) {
        const Page *page = &tern_list_items(world, &tern_get(world, entities[i], Diary)->pages)[i % 3];
        char line[32];
        snprintf(line, sizeof line, "%d:%d", i, i % 7);
        assert_string_equal(tern_string_get(world, tern_list_items(world, &page->lines)[i % 7]), line);
    }
    // A diary has three pages, of four lines on average.
    assert_int_equal(tern_world_stats(world).lists, 700 * (1 + 3 * (1 + 4)));
    tern_despawn_all(world, Diary);
    assert_int_equal(tern_world_stats(world).lists, 0);
}

TERN_SYSTEM(replace_self_and_neighbour, entity(id), read(Target, neighbour), read(Number, number), commands(w))
{
    tern_despawn(w, id);
    tern_despawn(w, neighbour->entity);
    tern_spawn(w, (Number, .value = number->value + 3000), (Target));
}

APP_TEST(a_system_that_despawns_and_spawns_visits_each_original_once_and_no_newcomer)
{
    static TernEntity entities[3000];
    spawn_numbers(world, 3000, entities);
    for (int i = 0; i < 3000; i++) {
        tern_set(world, entities[i], (Target, .entity = entities[(i + 1) % 3000]));
    }
    tern_add_system(app, replace_self_and_neighbour);
    step(app, 1);
    int heirs[3000] = {0};
    tern_each (Numbers, row, tern_query(world, Numbers)) {
        assert_in_range(row.number->value, 3000, 5999);
        heirs[row.number->value - 3000]++;
    }
    for (int i = 0; i < 3000; i++) {
        assert_int_equal(heirs[i], 1);
    }
}

TERN_SYSTEM(despawn_numbers, entity(id), with(Number), commands(w))
{
    tern_despawn(w, id);
}

TERN_SYSTEM(name_numbers, entity(id), with(Number), commands(w))
{
    tern_set(w, id, (Name, .text = tern_string(w, "payload")));
}

TEST(one_system_may_add_to_what_another_despawns)
{
    TernSystemFunction *const orders[][2] = {
        {name_numbers, despawn_numbers}, {despawn_numbers, name_numbers}, {despawn_numbers, despawn_numbers}};
    for (size_t i = 0; i < TERN_COUNT(orders); i++) {
        TernApp *app = create_app(3);
        spawn_numbers(tern_app_world(app), 500, NULL);
        tern_app_add_system(app, orders[i][0], NULL);
        tern_app_add_system(app, orders[i][1], NULL);
        step(app, 1);
        const TernWorldStats stats = tern_world_stats(tern_app_world(app));
        assert_int_equal(stats.entities, 0);
        assert_int_equal(stats.lists, 0);
        assert_int_equal(stats.dropped_commands, i ? 500 : 0);
        tern_app_destroy(app);
    }
}

TEST(a_rewind_repeats_every_hash_here_and_in_another_app)
{
    TernApp *app = create_colony(3), *other = create_colony(2);
    TernWorld *world = tern_app_world(app);
    TernSnapshot *snapshot = tern_snapshot_create();
    step(app, 12);
    step(other, 3);
    tern_snapshot_take(snapshot, world);
    uint64_t hashes[10];
    for (int i = 0; i < 10; i++, step(app, 1)) {
        hashes[i] = tern_world_hash(world);
    }
    TernApp *fresh = create_app(1);
    add_colony_systems(fresh);
    TernApp *const targets[] = {app, other, fresh};
    for (size_t t = 0; t < TERN_COUNT(targets); t++) {
        assert_true(tern_app_restore(targets[t], snapshot));
        for (int i = 0; i < 10; i++, step(targets[t], 1)) {
            assert_int_equal(tern_world_hash(tern_app_world(targets[t])), hashes[i]);
        }
        tern_app_destroy(targets[t]);
    }
    tern_snapshot_destroy(snapshot);
}

TERN_SYSTEM(remember, receive(Hit, hits, count), local(Number, total))
{
    for (size_t i = 0; i < count; i++) {
        total->value += hits[i].damage;
    }
}

TERN_SYSTEM(notice, removed(Enemy, lost, count))
{
}

typedef struct Deed {
    int damage, ticks;
    bool lose_first;
} Deed;

static uint64_t hash_after(Deed deed)
{
    TernApp *app = create_app(1);
    TernWorld *world = tern_app_world(app);
    const TernEntity c = tern_spawn(world), d = tern_spawn(world);
    tern_add_system(app, remember);
    tern_add_system(app, notice);
    step(app, 1);
    tern_send(world, (Hit, .damage = deed.damage));
    tern_set(world, c, (Enemy));
    tern_set(world, d, (Enemy));
    tern_remove(world, deed.lose_first ? c : d, Enemy);
    tern_remove(world, deed.lose_first ? d : c, Enemy);
    step(app, deed.ticks);
    const uint64_t hash = tern_world_hash(world);
    tern_app_destroy(app);
    return hash;
}

TEST(unread_events_losses_and_locals_change_the_hash)
{
    const uint64_t plain = hash_after((Deed){.damage = 1});
    assert_int_equal(hash_after((Deed){.damage = 1}), plain);
    assert_int_not_equal(hash_after((Deed){.damage = 2}), plain);
    assert_int_not_equal(hash_after((Deed){.damage = 1, .lose_first = true}), plain);
    assert_int_not_equal(hash_after((Deed){.damage = 1, .ticks = 3}), hash_after((Deed){.damage = 2, .ticks = 3}));
}

typedef struct Census {
    const TernWorld *world;
    const TernEntity *entities;
    int sums[10];
} Census;

static void count_slice(void *user, TernSlice slice)
{
    Census *census = user;
    for (size_t i = slice.begin; i < slice.end; i++) {
        census->sums[slice.index] += number_of(census->world, census->entities[i]);
        census->sums[slice.index] += (int)tern_hierarchy(census->world).tree_count;
    }
}

TERN_SYSTEM(take_census, world(w), lookup(Number), write_res(Score, score))
{
    const TernHierarchy hierarchy = tern_hierarchy(w);
    Census census = {w, hierarchy.entities, {0}};
    tern_parallel_for(w, hierarchy.count, 100, count_slice, &census);
    for (int i = 0; i < 10; i++) {
        score->points += census.sums[i];
    }
}

TERN_SYSTEM(count_trees, write(Health, health), world(w))
{
    health->points = (int)tern_hierarchy(w).tree_count;
}

APP_TEST(slices_read_the_world_and_its_hierarchy_side_by_side)
{
    TernEntity entities[1000];
    spawn_numbers(world, 1000, entities);
    for (int i = 1; i < 1000; i++) {
        tern_set(world, entities[i], (Health), (TernParent, .entity = entities[i / 2]));
    }
    tern_set_resource(world, (Score));
    tern_add_system(app, count_trees, .grain = 8);
    tern_add_system(app, take_census);
    step(app, 1);
    assert_int_equal(tern_resource(world, Score)->points, 999 * 1000 / 2 + 1000);
    assert_int_equal(tern_get(world, entities[999], Health)->points, 1);
}

TERN_QUERY(Leaders, changed(Number), without(Enemy), read(Number, number));

TERN_SYSTEM(follow_leaders, write(Number, number), with(Enemy), query(Leaders, leaders))
{
    tern_each (Leaders, leader, leaders) {
        number->value += leader.number->value;
    }
}

APP_TEST(slices_write_rows_beside_those_that_their_further_query_watches)
{
    TernEntity entities[400];
    for (int i = 0; i < 400; i++) {
        entities[i] = tern_spawn(world, (Number, .value = 1), (Enemy));
        tern_entity_enable(world, entities[i], TERN_TYPE(Enemy), i % 10 != 0);
    }
    tern_add_system(app, follow_leaders, .grain = 8);
    step(app, 5);
    for (int i = 0; i < 400; i++) {
        assert_int_equal(number_of(world, entities[i]), i % 10 ? 1 + 40 : 1);
    }
}

int test_splitting(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spawns_from_split_systems_get_the_same_handles_and_rows_on_any_number_of_threads),
        cmocka_unit_test(memory_on_several_threads_levels_off_and_is_all_freed),
        cmocka_unit_test(split_systems_grow_and_free_nested_lists),
        cmocka_unit_test(a_system_that_despawns_and_spawns_visits_each_original_once_and_no_newcomer),
        cmocka_unit_test(one_system_may_add_to_what_another_despawns),
        cmocka_unit_test(a_rewind_repeats_every_hash_here_and_in_another_app),
        cmocka_unit_test(unread_events_losses_and_locals_change_the_hash),
        cmocka_unit_test(slices_read_the_world_and_its_hierarchy_side_by_side),
        cmocka_unit_test(slices_write_rows_beside_those_that_their_further_query_watches),
    };
    return cmocka_run_group_tests_name("splitting", tests, NULL, NULL);
}

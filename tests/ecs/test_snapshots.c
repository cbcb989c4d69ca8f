#include "fixtures.h"

TERN_COMPONENT(Padded, (uint8_t, small), (double, large), (uint16_t, tail));
TERN_COMPONENT(PaddedTwice, (bool, flag), (Padded, parts, 2), list(Padded, more));
TERN_QUERY(Changed, changed(Number));

typedef struct Scene {
    TernWorld *world;
    TernEntity root, first, second, loner;
} Scene;

static Scene make_scene(void)
{
    TernWorld *world = tern_world_create();
    Scene scene = {.world = world};
    scene.root = tern_spawn(world, (Position, .x = 1), (Name, .text = tern_string(world, "root")));
    scene.first = tern_spawn(world, (Number, .value = 1), (TernParent, .entity = scene.root));
    scene.second = tern_spawn(world, (Number, .value = 2), (TernParent, .entity = scene.root));
    scene.loner = tern_spawn(world, (Enemy), (Path, .steps = tern_list_of(world, int, ((int[]){1, 2}), 2)));
    tern_set_resource(world, (Score, .points = 3));
    return scene;
}

// Makes change number `which`, or returns false past the last.
static bool change(const Scene *scene, int which)
{
    TernWorld *world = scene->world;
    switch (which) {
    case 0:
        tern_edit(world, scene->root, Position)->y = -0.0f;
        return true;
    case 1:
        return tern_set(world, scene->root, (Frozen));
    case 2:
        return tern_remove(world, scene->loner, Enemy);
    case 3:
        return tern_disable(world, scene->loner, Enemy);
    case 4:
        return tern_disable(world, scene->first, Number);
    case 5:
        return tern_alive(world, tern_spawn(world));
    case 6:
        return tern_despawn(world, tern_spawn(world));
    case 7:
        return tern_despawn(world, scene->root);
    case 8:
        return tern_set_parent(world, scene->first, scene->root);
    case 9:
        return tern_set_parent(world, scene->second, scene->first);
    case 10:
        tern_string_set(world, &tern_edit(world, scene->root, Name)->text, "roof");
        return true;
    case 11:
        tern_list_items(world, &tern_edit(world, scene->loner, Path)->steps)[1]++;
        return true;
    case 12:
        tern_list_push(world, &tern_edit(world, scene->loner, Path)->steps, 0);
        return true;
    case 13:
        return ++tern_edit_resource(world, Score)->points;
    case 14:
        return tern_remove_resource(world, Score);
    case 15:
        return tern_add_resource(world, (Frozen));
    case 16:
        return tern_set(world, scene->first, (Enemy)) && tern_remove(world, scene->first, Enemy);
    default:
        return false;
    }
}

TEST(every_kind_of_state_changes_the_hash_and_is_restored)
{
    const Scene scene = make_scene(), twin = make_scene();
    const uint64_t hash = tern_world_hash(scene.world);
    assert_int_equal(tern_world_hash(twin.world), hash);
    TernSnapshot *before = tern_snapshot_create(), *after = tern_snapshot_create();
    tern_snapshot_take(before, scene.world);

    TernMap seen = {0};
    tern_map_set(&seen, hash, 0);
    int which = 0;
    for (; change(&scene, which); which++) {
        const uint64_t changed = tern_world_hash(scene.world);
        if (tern_map_get(&seen, changed, NULL)) {
            fail_msg("change %d leaves a hash that was seen before", which);
        }
        tern_map_set(&seen, changed, 0);
        tern_snapshot_take(after, scene.world);
        tern_snapshot_restore(after, twin.world);
        assert_int_equal(tern_world_hash(twin.world), changed);
        tern_snapshot_restore(before, scene.world);
        assert_int_equal(tern_world_hash(scene.world), hash);
    }
    assert_int_equal(which, 17);
    assert_int_equal(tern_world_stats(scene.world).restores, 17);
    tern_map_free(&seen);
    tern_snapshot_destroy(before);
    tern_snapshot_destroy(after);
    tern_world_destroy(scene.world);
    tern_world_destroy(twin.world);
}

TEST(looking_and_presentation_data_leave_the_hash_alone)
{
    const Scene scene = make_scene();
    TernWorld *world = scene.world;
    const uint64_t hash = tern_world_hash(world), order = walk_order(tern_query(world, Everything));
    walk_order(tern_query(world, Changed));
    tern_hierarchy(world);
    tern_get(world, scene.root, Velocity);
    tern_resource(world, Health);
    assert_int_equal(tern_world_hash(world), hash);
    tern_set(world, scene.first, (Glow, .strength = 1));
    tern_disable(world, scene.first, Glow);
    tern_set_resource(world, (Glow));
    assert_int_equal(tern_world_hash(world), hash);
    assert_int_equal(walk_order(tern_query(world, Everything)), order);
    tern_remove(world, scene.first, Glow);
    assert_int_equal(tern_world_hash(world), hash);
    tern_world_destroy(world);
}

static uint64_t hash_with_padding(int filler, uint16_t tail)
{
    TernWorld *world = tern_world_create();
    for (int i = 0; i < filler; i++) {
        tern_string(world, "moves later lists to other blocks");
    }
    Padded part;
    memset(&part, filler, sizeof part);
    part.small = 1;
    part.large = 2;
    part.tail = tail;
    PaddedTwice whole;
    memset(&whole, filler, sizeof whole);
    whole.flag = true;
    memcpy(&whole.parts[0], &part, sizeof part);
    memcpy(&whole.parts[1], &part, sizeof part);
    whole.more.list = tern_list_make(world, &part, 1, sizeof part);
    tern_entity_spawn(world, (TernValue[]){{TERN_TYPE(PaddedTwice), &whole}, {TERN_TYPE(Padded), &part}}, 2);
    tern_resource_set(world, (TernValue){TERN_TYPE(Padded), &part});
    const uint64_t hash = tern_world_hash(world);
    tern_world_destroy(world);
    return hash;
}

TEST(the_hash_skips_padding_and_the_places_of_lists)
{
    assert_int_equal(hash_with_padding(0, 3), hash_with_padding(0xa5, 3));
    assert_int_not_equal(hash_with_padding(0, 3), hash_with_padding(0, 4));
}

WORLD_TEST(a_restore_issues_the_same_handles_again)
{
    TernEntity entities[150], first[100], second[100];
    spawn_numbers(world, 150, entities);
    for (int i = 0; i < 70; i++) {
        assert_true(tern_despawn(world, entities[i * 37 % 150]));
        if (i % 3 == 0) {
            tern_despawn(world, tern_spawn(world));
        }
    }
    TernSnapshot *snapshot = tern_snapshot_create();
    tern_snapshot_take(snapshot, world);
    spawn_numbers(world, 100, first);
    tern_snapshot_restore(snapshot, world);
    for (int i = 0; i < 100; i++) {
        assert_false(tern_alive(world, first[i]));
    }
    spawn_numbers(world, 100, second);
    assert_memory_equal(first, second, sizeof first);
    tern_snapshot_destroy(snapshot);
}

TEST(a_thousand_restores_over_new_tables_and_grown_lists_repeat_and_do_not_leak)
{
    const Scene scene = make_scene();
    TernWorld *world = scene.world;
    TernSnapshot *snapshot = tern_snapshot_create();
    const uint64_t before = tern_world_hash(world);
    uint64_t after = 0;
    size_t bytes = 0;
    for (int round = 0; round < 1000; round++) {
        tern_snapshot_take(snapshot, world);
        tern_spawn(world, (Velocity), (Health), (Name, .text = tern_string(world, "newcomer")));
        for (int i = 0; i < 500; i++) {
            tern_list_push(world, &tern_edit(world, scene.loner, Path)->steps, i);
        }
        after = round ? after : tern_world_hash(world);
        assert_int_equal(tern_world_hash(world), after);
        tern_snapshot_restore(snapshot, world);
        assert_int_equal(tern_world_hash(world), before);
        assert_int_equal(tern_world_stats(world).lists, 2);
        bytes = round <= 2 ? bytes_in_use() : bytes;
    }
    assert_int_equal(bytes_in_use(), bytes);
    tern_snapshot_destroy(snapshot);
    tern_world_destroy(world);
}

TEST(a_snapshot_outlives_its_world_and_one_of_a_new_world_empties_another)
{
    const Scene scene = make_scene(), other = make_scene();
    TernSnapshot *snapshot = tern_snapshot_create(), *empty = tern_snapshot_create();
    spawn_numbers(scene.world, 1000, NULL);
    tern_snapshot_take(snapshot, scene.world);
    tern_world_destroy(scene.world);
    assert_true(tern_snapshot_size(snapshot) >= 1000 * (sizeof(Number) + sizeof(uint32_t)));
    assert_int_equal(tern_snapshot_size(empty), 0);

    TernWorld *fresh = tern_world_create();
    tern_snapshot_take(empty, fresh);
    tern_snapshot_restore(empty, other.world);
    assert_int_equal(tern_world_hash(other.world), tern_world_hash(fresh));
    assert_int_equal(tern_world_stats(other.world).entities, 0);
    assert_entity_equal(tern_spawn(other.world), tern_spawn(fresh));
    tern_snapshot_restore(snapshot, other.world);
    assert_string_equal(tern_string_get(other.world, tern_get(other.world, scene.root, Name)->text), "root");
    assert_entity_equal(tern_next_sibling(other.world, scene.first), scene.second);
    tern_world_destroy(fresh);
    tern_world_destroy(other.world);
    tern_snapshot_destroy(snapshot);
    tern_snapshot_destroy(empty);
    tern_snapshot_destroy(NULL);
}

WORLD_TEST(a_query_from_before_a_restore_still_sees_later_changes)
{
    TernEntity entities[3];
    spawn_numbers(world, 3, entities);
    TernQuery *changed = tern_query(world, Changed);
    TernSnapshot *snapshot = tern_snapshot_create();
    tern_snapshot_take(snapshot, world);
    for (int i = 0; i < 10; i++) {
        tern_edit(world, entities[0], Number);
        walk_order(changed);
    }
    tern_snapshot_restore(snapshot, world);
    walk_order(changed);
    tern_edit(world, entities[1], Number);
    assert_int_equal(walk_bits(world, changed), 2);
    tern_snapshot_destroy(snapshot);
}

static const void *take_word(void *user, size_t *size)
{
    *size = strlen(user);
    return user;
}

static void restore_word(void *user, TernWorld *world, const void *data, size_t size)
{
    (void)world;
    *((char *)memcpy(user, data ? data : "none", data ? size : 4) + (data ? size : 4)) = '\0';
}

static uint64_t hash_word(void *user)
{
    return tern_hash_text(user);
}

WORLD_TEST(state_outside_the_world_is_hashed_stored_and_optional)
{
    char word[16] = "first", later[16] = "later";
    tern_world_add_state(world, &(TernStateHooks){"word", take_word, restore_word, hash_word, word});
    const uint64_t hash = tern_world_hash(world);
    TernSnapshot *snapshot = tern_snapshot_create();
    tern_snapshot_take(snapshot, world);
    size_t size = 0;
    void *bytes = tern_snapshot_encode(snapshot, &size);
    assert_true(tern_snapshot_decode(snapshot, "a", bytes, size));
    word[0] = 'F';
    assert_int_not_equal(tern_world_hash(world), hash);

    tern_world_add_state(world, &(TernStateHooks){"word 2", take_word, restore_word, hash_word, later});
    tern_snapshot_restore(snapshot, world);
    assert_string_equal(word, "first");
    assert_string_equal(later, "none");
    tern_world_remove_state(world, "word 2");
    assert_int_equal(tern_world_hash(world), hash);
    tern_free(bytes);
    tern_snapshot_destroy(snapshot);
}

TERN_COMPONENT(NeverSpawned, (int, number));

TEST(a_type_is_found_before_the_code_that_uses_it_has_run)
{
    const TernType *found = tern_type_find("NeverSpawned");
    assert_non_null(found);
    assert_ptr_equal(found, TERN_TYPE(NeverSpawned));
}

static void restore_inside_a_walk(void)
{
    const Scene scene = make_scene();
    tern_each (Everything, row, tern_query(scene.world, Everything)) {
        tern_snapshot_restore(tern_snapshot_create(), scene.world);
    }
}

static void restore_nothing(void)
{
    tern_snapshot_restore(tern_snapshot_create(), tern_world_create());
}

TEST(a_restore_inside_a_walk_or_of_nothing_aborts)
{
    assert_panics(restore_nothing, "tern_snapshot_take");
    assert_panics(restore_inside_a_walk, "tern_snapshot_restore");
}

int test_snapshots(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_state_changes_the_hash_and_is_restored),
        cmocka_unit_test(looking_and_presentation_data_leave_the_hash_alone),
        cmocka_unit_test(the_hash_skips_padding_and_the_places_of_lists),
        cmocka_unit_test(a_restore_issues_the_same_handles_again),
        cmocka_unit_test(a_thousand_restores_over_new_tables_and_grown_lists_repeat_and_do_not_leak),
        cmocka_unit_test(a_snapshot_outlives_its_world_and_one_of_a_new_world_empties_another),
        cmocka_unit_test(a_query_from_before_a_restore_still_sees_later_changes),
        cmocka_unit_test(state_outside_the_world_is_hashed_stored_and_optional),
        cmocka_unit_test(a_type_is_found_before_the_code_that_uses_it_has_run),
        cmocka_unit_test(a_restore_inside_a_walk_or_of_nothing_aborts),
    };
    return cmocka_run_group_tests_name("snapshots", tests, NULL, NULL);
}

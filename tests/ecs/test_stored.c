// Round trips through the stored form, and damage to it.
#include "stored_fixtures.h"

TERN_ENUM(Season, SPRING, SUMMER, (WINTER, -9));
TERN_STRUCT(Leaf, (bool, green), (TernString, name), list(double, veins));
TERN_COMPONENT(Tree, (char, initials, 3), (uint64_t, rings), (Season, season), list(Leaf, leaves), (int8_t, lean),
               (TernString, words, 2), (TernEntity, neighbour), (Enemy, nothing), (TernVec3, crown));
TERN_COMPONENT(Wide16, aligned(16, int, value));
TERN_COMPONENT(Wide32, aligned(32, int, value));
TERN_COMPONENT(Wide64, aligned(64, int, value), list(Wide32, more));
TERN_QUERY(Changed, changed(Number));

static Tree make_tree(TernWorld *world, int n, TernEntity neighbour)
{
    Tree tree = {{'o', 'a', 'k'},
                 UINT64_MAX - (uint64_t)n,
                 n % 2 ? WINTER : (Season)77,
                 .lean = (int8_t)-n,
                 .words[1] = tern_string(world, "größer"),
                 .neighbour = neighbour,
                 .crown = {NAN, -0.0f, INFINITY}};
    for (int i = 0; i < n; i++) {
        const Leaf leaf = {i % 2, tern_string(world, &"leaf"[i % 5]),
                           tern_list_of(world, double, ((double[]){0.1, i}), i % 3)};
        tern_list_push(world, &tree.leaves, leaf);
    }
    return tree;
}

static void plant(TernWorld *world, int count)
{
    TernEntity *entities = tern_alloc((size_t)count * sizeof *entities);
    tern_query(world, Changed);
    spawn_numbers(world, count, entities);
    for (int i = 1; i < count; i++) {
        if (i % 3 == 0) {
            tern_set(world, entities[i], copy(Tree, make_tree(world, i % 8, entities[i - 1])));
        }
        if (i % 4 == 0) {
            tern_set(world, entities[i], (Enemy), (TernParent, .entity = entities[i / 8 * 4]));
        }
        tern_entity_enable(world, entities[i], TERN_TYPE(Number), i % 5 != 0);
    }
    tern_despawn_many(world, (TernEntity[]){entities[7], entities[1], entities[2]}, 3);
    tern_spawn(world);
    tern_set_resource(world, copy(Tree, make_tree(world, 4, entities[1])));
    tern_set_resource(world, (Frozen));
    tern_free(entities);
}

WORLD_TEST(a_round_trip_keeps_the_hash_the_bytes_and_the_handles_to_come)
{
    for (int count = 13; count < 5000; count *= 7) {
        TernWorld *original = tern_world_create();
        plant(original, count);
        const Stored first = store_world(original);
        assert_true(load_world(world, first));
        assert_int_equal(tern_world_hash(world), tern_world_hash(original));
        assert_int_equal(tern_world_stats(world).lists, tern_world_stats(original).lists);

        // Neither the numbers of lists nor padding reach the bytes.
        TernWorld *twin = tern_world_create();
        tern_string(twin, "shifts every list");
        plant(twin, count);
        const Stored second = store_world(twin);
        assert_int_equal(second.size, first.size);
        assert_memory_equal(second.bytes, first.bytes, first.size);
        for (int i = 0; i < 2000; i++) {
            assert_entity_equal(tern_spawn(world), tern_spawn(original));
        }
        tern_free(first.bytes);
        tern_free(second.bytes);
        tern_world_destroy(original);
        tern_world_destroy(twin);
    }
}

WORLD_TEST(alignment_holds_after_a_load)
{
    TernWorld *original = tern_world_create();
    TernEntity entities[100];
    for (int i = 0; i < 100; i++) {
        entities[i] = tern_spawn(original, (Wide16, .value = i), (Wide32, .value = i),
                                 (Wide64, .value = i, .more = tern_list_of(original, Wide32, &(Wide32){i}, 1)));
    }
    const Stored stored = store_world(original);
    assert_true(load_world(world, stored));
    for (int i = 0; i < 100; i++) {
        const Wide16 *small = tern_get(world, entities[i], Wide16);
        const Wide32 *middle = tern_get(world, entities[i], Wide32);
        const Wide64 *large = tern_get(world, entities[i], Wide64);
        const Wide32 *item = tern_list_items(world, &large->more);
        assert_int_equal((uintptr_t)small % 16 + (uintptr_t)middle % 32 + (uintptr_t)large % 64 + (uintptr_t)item % 32,
                         0);
        assert_true(small->value == i && middle->value == i && large->value == i && item->value == i);
    }
    tern_free(stored.bytes);
    tern_world_destroy(original);
}

// Each try gets memory of its exact size, so that a read past the end is caught.
static bool decode_copy(TernSnapshot *snapshot, Stored stored, size_t size, size_t place, int flip, bool sealed)
{
    const Stored copy = {memcpy(tern_alloc(size), stored.bytes, size), size};
    if (place < size) {
        copy.bytes[place] ^= (unsigned char)flip;
    }
    if (sealed) {
        seal(copy);
    }
    const bool decoded = tern_snapshot_decode(snapshot, "slot.save", copy.bytes, size);
    assert_true(decoded || strncmp(tern_error(), "slot.save: at byte ", 19) == 0);
    tern_free(copy.bytes);
    return decoded;
}

WORLD_TEST(a_truncated_or_damaged_file_is_refused_and_leaves_the_snapshot_and_world_intact)
{
    plant(world, 13);
    const Stored stored = store_world(world);
    tern_spawn(world, (Name, .text = tern_string(world, "later")));
    const uint64_t hash = tern_world_hash(world);
    TernSnapshot *snapshot = tern_snapshot_create();
    tern_snapshot_take(snapshot, world);
    for (size_t i = 0; i < stored.size; i++) {
        assert_false(decode_copy(snapshot, stored, i, 0, 0, false));
        assert_error_contains("truncated");
        assert_false(decode_copy(snapshot, stored, stored.size, i, 1 << i % 8, false));
        assert_true(i < HEADER_SIZE || strstr(tern_error(), "damaged"));
        assert_false(i >= HEADER_SIZE && decode_copy(snapshot, stored, i, 0, 0, true));
    }
    assert_int_equal(tern_world_hash(world), hash);
    tern_snapshot_restore(snapshot, world);
    assert_int_equal(tern_world_hash(world), hash);
    tern_snapshot_destroy(snapshot);
    tern_free(stored.bytes);
}

WORLD_TEST(damage_under_a_good_checksum_is_refused_or_gives_a_world_that_works)
{
    plant(world, 13);
    const Stored stored = store_world(world);
    TernSnapshot *snapshot = tern_snapshot_create();
    TernQuery *everything = tern_query(world, Everything);
    size_t accepted = 0;
    for (size_t i = HEADER_SIZE; i < stored.size; i++) {
        if (decode_copy(snapshot, stored, stored.size, i, 1 << i * 5 % 8, true)) {
            accepted++;
            tern_snapshot_restore(snapshot, world);
            assert_int_equal(tern_query_count(everything), 11);
            tern_each (Everything, row, everything) {
                tern_despawn(world, row.id);
            }
            tern_resource_clear(world);
            assert_int_equal(tern_world_stats(world).entities + tern_world_stats(world).lists, 0);
        }
    }
    assert_in_range(accepted, 100, stored.size - 100);
    tern_snapshot_destroy(snapshot);
    tern_free(stored.bytes);
}

WORLD_TEST(other_files_versions_and_sizes_are_named_as_such)
{
    const Stored stored = store_world(world);
    assert_false(load_world(world, (Stored){(unsigned char *)"\x89PNG", 4}));
    assert_error_contains("slot.save: at byte 0: not a snapshot");
    assert_false(load_world(world, (Stored){NULL, 0}));
    assert_false(load_world(world, (Stored){stored.bytes, TERN_MAX_SNAPSHOT_BYTES + 1}));
    assert_error_contains("1 GiB");
    stored.bytes[8] = 2;
    assert_false(load_world(world, stored));
    assert_error_contains("version 2, and this program reads version 1");
    tern_free(stored.bytes);
}

WORLD_TEST(a_type_past_the_limits_is_refused_when_it_is_stored)
{
    const TernType *type = TERN_TYPE(int);
    for (int depth = 2; depth <= 33; depth++) {
        char name[24];
        snprintf(name, sizeof name, "Depth%d", depth);
        const TernField field = {"inner", type, 0, 1};
        type = tern_pp_type_declare(
            &(TernType){.name = name, .size = 4, .alignment = 4, .fields = &field, .field_count = 1});
        if (depth == 32) {
            tern_resource_set(world, (TernValue){type, &depth});
            const Stored stored = store_world(world);
            assert_true(load_world(world, stored));
            assert_int_equal(*(const int *)tern_resource_get(world, type), 32);
            tern_free(stored.bytes);
        }
    }
    tern_resource_set(world, (TernValue){type, NULL});
    TernSnapshot *snapshot = tern_snapshot_create();
    tern_snapshot_take(snapshot, world);
    size_t size = 1;
    assert_null(tern_snapshot_encode(snapshot, &size));
    assert_error_contains("cannot store Depth33");
    assert_int_equal(size, 0);
    tern_snapshot_destroy(snapshot);
}

int test_stored(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_round_trip_keeps_the_hash_the_bytes_and_the_handles_to_come),
        cmocka_unit_test(alignment_holds_after_a_load),
        cmocka_unit_test(a_truncated_or_damaged_file_is_refused_and_leaves_the_snapshot_and_world_intact),
        cmocka_unit_test(damage_under_a_good_checksum_is_refused_or_gives_a_world_that_works),
        cmocka_unit_test(other_files_versions_and_sizes_are_named_as_such),
        cmocka_unit_test(a_type_past_the_limits_is_refused_when_it_is_stored),
    };
    return cmocka_run_group_tests_name("stored", tests, NULL, NULL);
}

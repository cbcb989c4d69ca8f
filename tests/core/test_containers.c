#include "support/expect_panic.h"

TEST(an_array_grows_pops_and_swap_removes)
{
    TERN_ARRAY(int) squares = {0};
    for (int i = 0; i < 1000; i++) {
        tern_array_push(&squares, i * i);
    }
    for (int i = 0; i < 1000; i++) {
        assert_int_equal(squares.items[i], i * i);
    }
    const int last = tern_array_pop(&squares);
    assert_int_equal(last, 999 * 999);
    tern_array_swap_remove(&squares, 2);
    assert_int_equal(squares.items[2], 998 * 998);
    assert_int_equal(squares.count, 998);
    tern_array_resize(&squares, 5000);
    assert_true(squares.capacity >= 5000 && squares.count == 5000 && squares.items[3] == 9);
    tern_array_free(&squares);
    assert_true(!squares.items && !squares.count && !squares.capacity);
}

static void reserve_too_much(void)
{
    TERN_ARRAY(uint64_t) array = {0};
    tern_array_reserve(&array, SIZE_MAX / 8 + 2);
}

TEST(an_array_size_cannot_overflow)
{
    assert_panics(reserve_too_much, "out of memory");
}

TEST(text_appends_and_stays_terminated)
{
    TernText text = {0};
    tern_text_append(&text, "%s", "");
    assert_string_equal(text.items, "");
    for (int i = 0; i < 500; i++) {
        tern_text_append(&text, "%03d,", i);
    }
    assert_int_equal(text.count, 2000);
    assert_string_equal(text.items + 1992, "498,499,");
    tern_array_free(&text);
}

enum {
    KEYS = 300
};

// Zero, all ones, and keys that differ only in their high bits.
static uint64_t key_of(size_t index)
{
    return index % 2 ? ~(uint64_t)(index / 2) : (uint64_t)index << 50;
}

static void assert_map_is(const TernMap *map, const uint64_t *model)
{
    size_t expected = 0, visited = 0, cursor = 0;
    uint64_t key = 0, value = 0, sum = 0;
    for (size_t i = 0; i < KEYS; i++) {
        value = 0;
        assert_int_equal(tern_map_get(map, key_of(i), &value), model[i] != 0);
        assert_int_equal(value, model[i]);
        expected += model[i] != 0;
        sum += key_of(i) * model[i] + model[i];
    }
    while (tern_map_next(map, &cursor, &key, &value)) {
        visited++;
        sum -= key * value + value;
    }
    assert_true(map->count == expected && visited == expected && sum == 0);
}

TEST(a_map_matches_a_plain_array)
{
    TernMap map = {0};
    uint64_t model[KEYS] = {0};
    TernRandom random = {.key = 1};
    assert_map_is(&map, model);
    for (int step = 1; step <= 60000; step++) {
        const size_t i = tern_random_bits(&random) % KEYS;
        // The share of removals swings, so the map is by turns nearly full and nearly empty.
        if (tern_random_bits(&random) % 10 < (step / 3000 % 2 ? 8u : 2u)) {
            assert_int_equal(tern_map_remove(&map, key_of(i)), model[i] != 0);
            model[i] = 0;
        } else {
            model[i] = tern_random_bits(&random) | 1;
            tern_map_set(&map, key_of(i), model[i]);
        }
        if (step % 25000 == 0) {
            tern_map_clear(&map);
            memset(model, 0, sizeof model);
        }
        if (step % 100 == 0) {
            assert_map_is(&map, model);
        }
    }
    tern_map_free(&map);
    assert_false(tern_map_get(&map, 0, NULL));
}

TEST(a_name_map_copies_its_names_and_keeps_them_in_place)
{
    TernNameMap map = {0};
    char name[16] = "";
    const char *first = tern_name_map_set(&map, name, 7);
    for (unsigned i = 0; i < 2000; i++) {
        snprintf(name, sizeof name, "n%u", i);
        assert_false(tern_name_map_get(&map, name, NULL));
        assert_string_equal(tern_name_map_set(&map, name, i), name);
    }
    uint64_t value = 0;
    for (unsigned i = 0; i < 2000; i++) {
        snprintf(name, sizeof name, "n%u", i);
        assert_true(tern_name_map_get(&map, name, &value) && value == i);
    }
    assert_ptr_equal(tern_name_map_set(&map, "", 8), first);
    assert_true(tern_name_map_get(&map, "", &value) && value == 8);
    tern_name_map_free(&map);
}

// Signs and exponents of floats make such pairs likely in a world's columns.
TEST(a_few_flipped_bits_in_neighbouring_words_never_cancel)
{
    uint64_t words[8] = {1, 2, 3, 4, 5, 6, 7, 8};
    const uint64_t plain = tern_hash_bytes(words, sizeof words, 0);
    for (int first = 0; first < 64; first++) {
        for (int second = 0; second < 64; second++) {
            for (int third = 0; third <= second; third++) {
                uint64_t flipped[8];
                memcpy(flipped, words, sizeof words);
                flipped[0] ^= (uint64_t)1 << first;
                flipped[4] ^= (uint64_t)1 << second | (uint64_t)1 << third;
                assert_int_not_equal(tern_hash_bytes(flipped, sizeof flipped, 0), plain);
            }
        }
    }
}

TEST(a_hash_depends_on_every_bit_the_length_and_the_seed_but_not_the_address)
{
    unsigned char bytes[81] = {0};
    TernMap seen = {0};
    size_t made = 0;
    for (size_t size = 0; size < sizeof bytes; size++) {
        assert_int_equal(tern_hash_bytes(bytes, size, 0), tern_hash_bytes(bytes + 1, size, 0));
        tern_map_set(&seen, tern_hash_bytes(bytes, size, 0), made++);
        tern_map_set(&seen, tern_hash_bytes(bytes, size, 1000), made++);
        for (size_t bit = 0; bit < size * 8; bit++) {
            bytes[bit / 8] = (unsigned char)(1u << bit % 8);
            tern_map_set(&seen, tern_hash_bytes(bytes, size, 0), made++);
            bytes[bit / 8] = 0;
        }
    }
    assert_int_equal(seen.count, made);
    tern_map_free(&seen);
    assert_int_equal(tern_hash_text("tern"), tern_hash_bytes("tern", 4, 0));
    assert_int_not_equal(tern_hash_combine(tern_hash_combine(0, 1), 2), tern_hash_combine(tern_hash_combine(0, 2), 1));
}

TEST(a_bitset_matches_a_plain_array)
{
    TernBitset set = {0};
    bool model[700] = {0};
    TernRandom random = {.key = 2};
    assert_int_equal(tern_bitset_next(&set, 0), TERN_BITSET_END);
    for (size_t step = 0; step < 1500; step++) {
        const size_t bit = tern_random_bits(&random) % TERN_MIN(step + 1, TERN_COUNT(model));
        model[bit] = tern_random_bits(&random) % 4 == 0;
        (model[bit] ? tern_bitset_set : tern_bitset_unset)(&set, bit);
        size_t next = TERN_BITSET_END, count = 0;
        for (size_t i = TERN_COUNT(model); i--;) {
            next = model[i] ? i : next;
            count += model[i];
            assert_true(tern_bitset_has(&set, i) == model[i] && tern_bitset_next(&set, i) == next);
        }
        assert_int_equal(tern_bitset_count(&set), count);
    }
    assert_int_equal(tern_bitset_next(&set, SIZE_MAX), TERN_BITSET_END);
    tern_bitset_clear(&set);
    assert_int_equal(tern_bitset_count(&set), 0);
    tern_bitset_free(&set);
}

TEST(bitsets_of_different_sizes_merge_and_intersect)
{
    TernBitset small = {0}, large = {0};
    assert_false(tern_bitset_intersects(&small, &large));
    tern_bitset_set(&small, 63);
    tern_bitset_set(&large, 64);
    tern_bitset_set(&large, 5000);
    assert_false(tern_bitset_intersects(&small, &large) || tern_bitset_intersects(&large, &small));
    tern_bitset_merge(&small, &large);
    assert_true(tern_bitset_intersects(&small, &large) && tern_bitset_has(&small, 5000));
    assert_int_equal(tern_bitset_count(&small), 3);
    tern_bitset_free(&small);
    tern_bitset_free(&large);
}

TEST(ids_reuse_the_latest_index_and_never_come_back_to_life)
{
    TernIds ids = {0};
    const TernId a = tern_ids_create(&ids), b = tern_ids_create(&ids);
    assert_true(a.index == 0 && b.index == 1);
    assert_false(tern_ids_alive(&ids, (TernId){0}) || tern_ids_alive(&ids, (TernId){2, 1}));
    assert_true(tern_ids_destroy(&ids, a) && tern_ids_destroy(&ids, b));
    assert_false(tern_ids_destroy(&ids, a));
    assert_false(tern_ids_alive(&ids, (TernId){a.index, a.generation + 1}));
    for (int i = 0; i < 70000; i++) {
        const TernId id = tern_ids_create(&ids);
        assert_true(id.index == b.index && ids.alive == 1 && !tern_ids_alive(&ids, b));
        assert_true(tern_ids_destroy(&ids, id));
    }
    assert_int_equal(ids.generations.count, 2);
    tern_ids_free(&ids);
}

TEST(a_slot_is_retired_when_its_generations_run_out)
{
    TernIds ids = {0};
    const TernId first = tern_ids_create(&ids);
    tern_ids_destroy(&ids, first);
    ids.generations.items[0] = UINT32_MAX - 1;
    const TernId last = tern_ids_create(&ids);
    assert_true(last.index == 0 && last.generation == UINT32_MAX);
    assert_true(tern_ids_destroy(&ids, last));
    assert_int_equal(tern_ids_create(&ids).index, 1);
    assert_false(tern_ids_alive(&ids, first) || tern_ids_alive(&ids, last) || tern_ids_alive(&ids, (TernId){0}));
    tern_ids_free(&ids);
}

TERN_HANDLE(Ship);
TERN_REGISTRY(Ships, Ship, ships);

TEST(a_typed_registry_issues_its_own_handles)
{
    Ships ships = {0};
    const Ship ship = ships_create(&ships);
    assert_true(ships_alive(&ships, ship) && !ships_alive(&ships, (Ship){0}));
    assert_true(ships_destroy(&ships, ship) && !ships_alive(&ships, ship));
    ships_free(&ships);
}

TEST(embedded_files_are_found_by_exact_path)
{
    const TernEmbeddedFile table[] = {{"a.txt", "A", 1}, {"b/a.txt", "BA", 2}, {0}};
    assert_ptr_equal(tern_embedded_find(table, "b/a.txt"), &table[1]);
    assert_null(tern_embedded_find(table, "a"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_array_grows_pops_and_swap_removes),
        cmocka_unit_test(an_array_size_cannot_overflow),
        cmocka_unit_test(text_appends_and_stays_terminated),
        cmocka_unit_test(a_map_matches_a_plain_array),
        cmocka_unit_test(a_name_map_copies_its_names_and_keeps_them_in_place),
        cmocka_unit_test(a_few_flipped_bits_in_neighbouring_words_never_cancel),
        cmocka_unit_test(a_hash_depends_on_every_bit_the_length_and_the_seed_but_not_the_address),
        cmocka_unit_test(a_bitset_matches_a_plain_array),
        cmocka_unit_test(bitsets_of_different_sizes_merge_and_intersect),
        cmocka_unit_test(ids_reuse_the_latest_index_and_never_come_back_to_life),
        cmocka_unit_test(a_slot_is_retired_when_its_generations_run_out),
        cmocka_unit_test(a_typed_registry_issues_its_own_handles),
        cmocka_unit_test(embedded_files_are_found_by_exact_path),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

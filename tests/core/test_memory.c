#include "support/expect_panic.h"

#include <stdalign.h>
#include <stdlib.h>

typedef struct Counts {
    int calls, live;
    bool refuse;
} Counts;

// Fills new blocks, so that the engine cannot rely on fresh memory being zero.
static void *counting_reallocate(void *user, void *memory, size_t size)
{
    Counts *counts = user;
    assert_true(size > 0);
    if (counts->refuse) {
        return NULL;
    }
    counts->calls++;
    counts->live += !memory;
    return memory ? realloc(memory, size) : memset(malloc(size), 0xaa, size);
}

static void counting_release(void *user, void *memory)
{
    assert_non_null(memory);
    ((Counts *)user)->live--;
    free(memory);
}

static Counts counts;

static void start_counting(void)
{
    counts = (Counts){0};
    tern_set_allocator(&(TernAllocator){counting_reallocate, counting_release, &counts});
}

static void stop_counting(void)
{
    tern_set_allocator(NULL);
    assert_int_equal(counts.live, 0);
}

static bool is_filled(const unsigned char *bytes, size_t size, unsigned char value)
{
    for (size_t i = 0; i < size; i++) {
        if (bytes[i] != value) {
            return false;
        }
    }
    return true;
}

TEST(the_hook_sees_every_allocation_and_memory_is_zeroed)
{
    start_counting();
    unsigned char *block = tern_alloc(100);
    assert_true(is_filled(block, 100, 0));
    void *empty = tern_alloc(0);
    char *copy = tern_text_copy("tern"), *text = tern_text_format("%s %d", copy, 42);
    assert_string_equal(text, "tern 42");
    assert_int_equal(counts.live, 4);
    block = tern_realloc(block, 0);
    assert_int_equal(counts.calls, 5);
    tern_free(block);
    tern_free(empty);
    tern_free(copy);
    tern_free(text);
    tern_free(NULL);
    stop_counting();

    tern_free(tern_alloc(1));
    assert_int_equal(counts.calls, 5);
}

TEST(containers_allocate_through_the_hook_and_return_everything)
{
    start_counting();
    TernMap map = {0};
    TernNameMap names = {0};
    TernBitset bits = {0};
    TernIds ids = {0};
    TernText text = {0};
    tern_map_set(&map, 1, 2);
    assert_int_equal(counts.live, 1);
    tern_bitset_set(&bits, 1000);
    tern_text_append(&text, "x");
    assert_int_equal(counts.live, 3);
    tern_name_map_set(&names, "a", 1);
    tern_ids_create(&ids);
    assert_true(counts.live >= 5);
    tern_map_free(&map);
    tern_name_map_free(&names);
    tern_bitset_free(&bits);
    tern_ids_free(&ids);
    tern_array_free(&text);
    stop_counting();
}

TEST(try_alloc_reports_overflow_and_exhaustion)
{
    assert_null(tern_try_alloc(SIZE_MAX / 2 + 2, 2));
    assert_error_contains("out of memory");
    start_counting();
    counts.refuse = true;
    assert_null(tern_try_alloc(3, 8));
    assert_error_contains("3 items of 8 bytes");
    stop_counting();
}

static void allocate_when_refused(void)
{
    start_counting();
    counts.refuse = true;
    tern_free(tern_alloc(77));
}

static void set_half_an_allocator(void)
{
    tern_set_allocator(&(TernAllocator){.release = counting_release});
}

static void align_to_three(void)
{
    tern_arena_alloc(&(TernArena){0}, 1, 3);
}

TEST(mistakes_and_exhaustion_abort_with_a_reason)
{
    assert_panics(allocate_when_refused, "out of memory for 77 bytes");
    assert_panics(set_half_an_allocator, "both of its functions");
    assert_panics(align_to_three, "power of two, not 3");
}

TEST(aligned_blocks_keep_their_alignment_and_contents_as_they_grow)
{
    for (size_t alignment = 1; alignment <= 4096; alignment *= 4) {
        unsigned char *block = NULL;
        for (size_t old = 0, size = 3; size < 400000; old = size, size *= 3) {
            block = tern_realloc_aligned(block, old, size, alignment);
            assert_int_equal((uintptr_t)block % alignment, 0);
            assert_true(is_filled(block, old, (unsigned char)old));
            memset(block, (unsigned char)size, size);
        }
        tern_free_aligned(block);
    }
    tern_free_aligned(NULL);
}

static void fill_arena(TernArena *arena)
{
    unsigned char *blocks[200];
    for (size_t i = 0; i < TERN_COUNT(blocks); i++) {
        const size_t alignment = (size_t)1 << (i % 9);
        blocks[i] = tern_arena_alloc(arena, i * i, alignment);
        assert_int_equal((uintptr_t)blocks[i] % alignment, 0);
        assert_true(is_filled(blocks[i], i * i, 0));
        memset(blocks[i], (int)i, i * i);
    }
    for (size_t i = 0; i < TERN_COUNT(blocks); i++) {
        assert_true(is_filled(blocks[i], i * i, (unsigned char)i));
    }
}

TEST(an_arena_gives_separate_zeroed_blocks_and_repeats_without_allocating)
{
    start_counting();
    TernArena arena = {0};
    fill_arena(&arena);
    const int calls = counts.calls;
    tern_arena_reset(&arena);
    fill_arena(&arena);
    assert_int_equal(counts.calls, calls);
    tern_arena_reset(&arena);
    assert_true(is_filled(tern_arena_alloc(&arena, 3 << 20, 64), 3 << 20, 0));
    tern_arena_free(&arena);
    stop_counting();
}

TEST(an_arena_copies_data_and_strings)
{
    TernArena arena = {0};
    tern_arena_reset(&arena);
    assert_null(tern_arena_text(&arena, NULL));
    assert_string_equal(tern_arena_text(&arena, "ab"), "ab");
    const double values[] = {1.5, -2};
    const double *copy = tern_arena_copy(&arena, values, sizeof values);
    assert_int_equal((uintptr_t)copy % alignof(max_align_t), 0);
    assert_memory_equal(copy, values, sizeof values);
    assert_non_null(tern_arena_copy(&arena, NULL, 0));
    tern_arena_free(&arena);
    assert_int_equal(TERN_ARENA_NEW(&arena, int, 3)[2], 0);
    tern_arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hook_sees_every_allocation_and_memory_is_zeroed),
        cmocka_unit_test(containers_allocate_through_the_hook_and_return_everything),
        cmocka_unit_test(try_alloc_reports_overflow_and_exhaustion),
        cmocka_unit_test(mistakes_and_exhaustion_abort_with_a_reason),
        cmocka_unit_test(aligned_blocks_keep_their_alignment_and_contents_as_they_grow),
        cmocka_unit_test(an_arena_gives_separate_zeroed_blocks_and_repeats_without_allocating),
        cmocka_unit_test(an_arena_copies_data_and_strings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// The atlas cache. Offsets are those of docs/atlases.md.
#include "atlas_fixtures.h"

#include <glob.h>
#include <sys/wait.h>
#include <time.h>

static const TernAtlasSource a_png = {.path = "a.png"};
static const TernAtlasDataDesc usual = {
    .sources = &a_png, .source_count = 1, .compress = true, .cache_folder = "deep/cäche"};

static size_t count_files(const char *pattern)
{
    glob_t found;
    const size_t count = glob(pattern, 0, NULL, &found) == 0 ? found.gl_pathc : 0;
    globfree(&found);
    return count;
}

static char *only_entry(void)
{
    glob_t found;
    assert_int_equal(glob("deep/cäche/*.terncache", 0, NULL, &found), 0);
    assert_int_equal(found.gl_pathc, 1);
    char *path = tern_text_copy(found.gl_pathv[0]);
    globfree(&found);
    return path;
}

// Whether the atlas came from the cache. Either way it must be what packing afresh gives.
static bool hits(TernAtlasDataDesc desc)
{
    TernAtlasData *atlas = created(desc);
    desc.no_cache = true;
    TernAtlasData *fresh = created(desc);
    assert_false(fresh->from_cache);
    assert_int_equal(fingerprint(atlas), fingerprint(fresh));
    const bool hit = atlas->from_cache;
    tern_atlas_data_destroy(atlas);
    tern_atlas_data_destroy(fresh);
    return hit;
}

TEST(an_atlas_is_found_by_content_whatever_its_names)
{
    watch_warnings();
    put_noise("a.png", 20, 10, 1);
    assert_false(hits(usual));
    assert_true(hits(usual));
    assert_int_equal(rename("a.png", "b.png"), 0);
    TernAtlasDataDesc renamed = usual;
    renamed.sources = &(TernAtlasSource){.path = "b.png"};
    assert_true(hits(renamed));
    put_noise("b.png", 20, 10, 2);
    assert_false(hits(renamed));
    assert_string_equal(warnings, "");
}

TEST(every_change_to_the_input_misses)
{
    TernImageData image = noise(20, 10, 3, true);
    TernAtlasRect rect = {.width = 8, .height = 8};
    TernAtlasDataDesc desc = {.sources = &(TernAtlasSource){.image = &image},
                              .source_count = 1,
                              .rects = &rect,
                              .rect_count = 1,
                              .cache_folder = "cache"};
    uint32_t *const numbers[] = {&rect.x, &rect.y, &rect.width, &rect.height, &desc.levels};
    assert_false(hits(desc));
    for (size_t i = 0; i < TERN_COUNT(numbers); i++) {
        ++*numbers[i];
        assert_false(hits(desc));
    }
    rect.edge = TERN_ATLAS_EDGE_REPEAT;
    assert_false(hits(desc));
    desc.max_page_size = 64;
    assert_false(hits(desc));
    desc.compress = true;
    assert_false(hits(desc));
    image.width = 10;
    image.height = 20;
    assert_false(hits(desc));
    // Three flipped bits that leave tern_hash_bytes as it was.
    image.pixels[1].a ^= 0x80;
    image.pixels[9].a ^= 0x80;
    image.pixels[9].r ^= 0x04;
    assert_false(hits(desc));
    assert_true(hits(desc));
    tern_free(image.pixels);
}

static void *note_largest(void *user, void *memory, size_t size)
{
    *(size_t *)user = TERN_MAX(*(size_t *)user, size);
    return realloc(memory, size);
}

static void release(void *user, void *memory)
{
    (void)user;
    free(memory);
}

TEST(a_hit_decodes_no_image)
{
    const size_t decoded = 256 * 256 * sizeof(TernColor8);
    const TernImageData blank = {256, 256, tern_alloc(decoded), NULL};
    assert_true(tern_image_data_save_png(&blank, "a.png"));
    tern_free(blank.pixels);
    TernAtlasDataDesc desc = usual;
    desc.rects = &(TernAtlasRect){.width = 8, .height = 8};
    desc.rect_count = 1;
    for (int hit = 0; hit < 2; hit++) {
        size_t largest = 0;
        tern_set_allocator(&(TernAllocator){note_largest, release, &largest});
        tern_atlas_data_destroy(tern_atlas_data_create(&desc));
        tern_set_allocator(NULL);
        assert_true(hit ? largest < decoded / 10 : largest >= decoded);
    }
}

static void expect_rebuild(const char *path, const void *bytes, size_t size, const char *cause)
{
    put_file(path, bytes, size);
    watch_warnings();
    assert_false(hits(usual));
    assert_contains(warnings, cause);
    assert_true(hits(usual));
}

TEST(a_damaged_or_cut_entry_is_made_again)
{
    put_noise("a.png", 8, 8, 4);
    assert_false(hits(usual));
    char *path = only_entry();
    size_t size = 0;
    uint8_t *bytes = tern_files_read(NULL, path, 1 << 20, &size);
    for (size_t at = 0; at < size; at += at < 96 ? 4 : 97) {
        expect_rebuild(path, bytes, at, path);
        bytes[at] ^= 0x10;
        expect_rebuild(path, bytes, size, path);
        bytes[at] ^= 0x10;
    }
    expect_rebuild(path, bytes, size + 1, path);

    // A pipe under its name must not stall the reader or the writer.
    assert_int_equal(unlink(path) | mkfifo(path, 0600), 0);
    assert_false(hits(usual));
    assert_true(hits(usual));
    tern_free(bytes);
    tern_free(path);
}

static void seal(uint8_t *bytes, size_t size)
{
    const uint64_t end_of_header[] = {size - 48, tern_hash_bytes(bytes + 48, size - 48, 0)};
    memcpy(bytes + 32, end_of_header, sizeof end_of_header);
}

TEST(an_entry_is_as_documented_and_a_wrong_layout_under_a_right_checksum_is_made_again)
{
    put_noise("a.png", 8, 6, 5);
    assert_false(hits(usual));
    char *path = only_entry();
    size_t size = 0;
    uint8_t *bytes = tern_files_read(NULL, path, 1 << 20, &size);
    // BC1 in one page of 32 by 32 with four levels, and one place in the middle, rounded down to 8.
    const uint32_t layout[] = {1, 32, 32, 1, 4, 1, 0, 8, 8, 8, 6};
    assert_memory_equal(bytes, "TERNCACH\1\0\0\0\0\0\0\0", 16);
    assert_memory_equal(bytes + 48, layout, sizeof layout);
    assert_int_equal(size, 96 + (64 + 16 + 4 + 1) * 8);
    for (size_t i = 0; i < TERN_COUNT(layout); i++) {
        memcpy(bytes + 48 + 4 * i, &(uint32_t){UINT32_MAX - 3}, 4);
        seal(bytes, size);
        expect_rebuild(path, bytes, size, "its layout does not fit");
        memcpy(bytes + 48, layout, sizeof layout);
    }
    seal(bytes, 50);
    expect_rebuild(path, bytes, 50, "its layout does not fit");
    tern_free(bytes);
    tern_free(path);
}

static void age(const char *path, time_t seconds)
{
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    status.st_mtim.tv_sec -= seconds;
    assert_int_equal(utimensat(AT_FDCWD, path, (struct timespec[]){status.st_mtim, status.st_mtim}, 0), 0);
}

// Entries of 776 bytes, as the test above has it, with room for two.
static bool hits_picture(uint64_t seed)
{
    glob_t found;
    const bool any = glob("deep/cäche/*.terncache", 0, NULL, &found) == 0;
    for (size_t i = 0; any && i < found.gl_pathc; i++) {
        age(found.gl_pathv[i], 10);
    }
    globfree(&found);
    put_noise("a.png", 8, 6, seed);
    TernAtlasDataDesc desc = usual;
    desc.cache_limit = 3 * 776 - 1;
    return hits(desc);
}

TEST(the_least_recently_used_go_and_other_files_stay)
{
    const char *others[] = {"deep/cäche/notes.txt", "deep/cäche/.tern-1-0.tmp", "deep/cäche/.tern-2-0.tmp"};
    for (size_t i = 0; i < TERN_COUNT(others); i++) {
        put_file(others[i], (char[4000]){0}, 4000);
        age(others[i], i == 1 ? 60 : 7200);
    }
    assert_false(hits_picture(1));
    assert_false(hits_picture(2));
    assert_true(hits_picture(1));
    assert_false(hits_picture(3));
    assert_int_equal(count_files("deep/cäche/*.terncache"), 2);
    assert_true(hits_picture(1));
    assert_true(hits_picture(3));
    assert_false(hits_picture(2));
    assert_true(access(others[0], F_OK) == 0 && access(others[1], F_OK) == 0 && access(others[2], F_OK) != 0);
}

TEST(a_cache_that_cannot_be_written_is_only_a_warning)
{
    put_noise("a.png", 8, 6, 6);
    put_text("file", "");
    TernAtlasDataDesc desc = usual;
    desc.cache_folder = "file/cache";
    watch_warnings();
    assert_false(hits(desc));
    assert_contains(warnings, "file/cache: cannot write to the cache: Not a directory");
    desc = usual;
    desc.cache_limit = 100;
    assert_false(hits(desc));
    assert_contains(warnings, "776 bytes are more than its limit of 100");
    assert_null(strchr(warnings, '!'));
    assert_int_equal(count_files("deep/*/*"), 0);
}

TEST(the_default_folder_is_the_xdg_one)
{
    put_noise("a.png", 8, 6, 7);
    TernAtlasDataDesc desc = usual;
    desc.cache_folder = NULL;
    char here[TERN_PATH_SIZE];
    assert_non_null(getcwd(here, sizeof here));
    assert_int_equal(setenv("HOME", here, 1) | setenv("XDG_CACHE_HOME", "relative", 1), 0);
    assert_false(hits(desc));
    assert_int_equal(count_files(".cache/tern/atlases/*.terncache"), 1);
    struct stat status;
    assert_true(stat(".cache", &status) == 0 && (status.st_mode & 077) == 0);
    assert_int_equal(setenv("XDG_CACHE_HOME", here, 1), 0);
    assert_false(hits(desc));
    assert_int_equal(count_files("tern/atlases/*.terncache"), 1);

    assert_int_equal(unsetenv("HOME") | unsetenv("XDG_CACHE_HOME"), 0);
    watch_warnings();
    assert_false(hits(desc));
    assert_contains(warnings, "neither XDG_CACHE_HOME nor HOME");
}

TEST(processes_that_share_a_small_cache_never_see_a_broken_entry)
{
    enum {
        KINDS = 3,
        PROCESSES = 3,
    };
    put_noise("a.png", 60, 60, 8);
    // Entries take from 14 to 21 KiB, so each process keeps removing what another is about to read.
    TernAtlasDataDesc desc = {
        .sources = &a_png, .source_count = 1, .cache_folder = "new/cache", .cache_limit = 50000, .no_cache = true};
    uint64_t expected[KINDS];
    for (desc.levels = 1; desc.levels <= KINDS; desc.levels++) {
        TernAtlasData *atlas = created(desc);
        expected[desc.levels - 1] = fingerprint(atlas);
        tern_atlas_data_destroy(atlas);
    }
    desc.no_cache = false;
    watch_warnings();
    for (uint64_t process = 0; process < PROCESSES; process++) {
        if (fork() != 0) {
            continue;
        }
        bool right = true;
        for (uint64_t round = 0; right && round < 150; round++) {
            desc.levels = 1 + (uint32_t)(tern_hash_combine(process, round) % KINDS);
            TernAtlasData *atlas = tern_atlas_data_create(&desc);
            right = atlas && fingerprint(atlas) == expected[desc.levels - 1];
            tern_atlas_data_destroy(atlas);
        }
        fputs(warnings, stderr);
        _exit(!right || *warnings);
    }
    for (int process = 0, status = 0; process < PROCESSES; process++) {
        assert_true(wait(&status) > 0);
        assert_int_equal(status, 0);
    }
    assert_int_equal(count_files("new/cache/.tern-*"), 0);
    assert_true(count_files("new/cache/*") < KINDS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(an_atlas_is_found_by_content_whatever_its_names),
        scratch_test(every_change_to_the_input_misses),
        scratch_test(a_hit_decodes_no_image),
        scratch_test(a_damaged_or_cut_entry_is_made_again),
        scratch_test(an_entry_is_as_documented_and_a_wrong_layout_under_a_right_checksum_is_made_again),
        scratch_test(the_least_recently_used_go_and_other_files_stay),
        scratch_test(a_cache_that_cannot_be_written_is_only_a_warning),
        scratch_test(the_default_folder_is_the_xdg_one),
        scratch_test(processes_that_share_a_small_cache_never_see_a_broken_entry),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

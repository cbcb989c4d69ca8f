// The fixtures hold one small tree, packed by Info-ZIP 3.0 (plainly, into a pipe, and as Zip64), 7-Zip and genisoimage.
// No test sets a locale, so all of this runs in the C locale.
#include "mounts.h"

#include <locale.h>
#include <pthread.h>
#include <stdatomic.h>

#define TREE                                                                                                 \
    "Data/|Data/Deep/|Data/Deep/ramp.bin 70000|Data/Größe 猫.txt 7|Data/same.txt 5|empty 0|readme.txt 5|" \
    "void/|"

enum {
    RAMP_SIZE = 70000
};

static void (*const packers[])(TernText *, const Packed *) = {pack_zip, pack_rar4, pack_rar5};

static bool is_ramp(TernFileStream *stream, size_t offset, size_t size)
{
    uint8_t *bytes = tern_alloc(size + 1);
    bool same = tern_file_stream_read(stream, offset, bytes, size);
    for (size_t i = 0; i < size; i++) {
        same &= bytes[i] == (offset + i) * 7 % 251;
    }
    tern_free(bytes);
    return same;
}

static void expect_tree(const TernFiles *files)
{
    expect_listing(files, "", 9, TREE);
    expect_listing(files, "DATA", 0, "Deep/|Größe 猫.txt 7|same.txt 5|");
    for (int round = 0; round < 2; round++) {
        expect_file_text(files, "readme.txt", "hello");
        expect_file_text(files, "data\\GRÖßE 猫.TXT", "grüße");
        expect_file_text(files, "empty", "");
        expect_file_text(files, "Data/same.txt", "hello");
    }
    TernFileStream *stream = tern_files_open(files, "data/deep/ramp.bin");
    assert_non_null(stream);
    assert_int_equal(tern_file_stream_size(stream), RAMP_SIZE);
    assert_true(is_ramp(stream, 40000, 100) && is_ramp(stream, 69999, 1) && is_ramp(stream, 0, RAMP_SIZE));
    assert_false(is_ramp(stream, 69999, 2));
    assert_error_contains("data/deep/ramp.bin: cannot read: 2 bytes at 69999 reach past its end");
    tern_file_stream_close(stream);
}

static void put_archive(const char *path, void (*pack)(TernText *, const Packed *), const Packed *entries)
{
    TernText bytes = {0};
    pack(&bytes, entries);
    keep_seed_for("archive", bytes.items, bytes.count);
    put_packed(path, &bytes);
}

TEST(archives_from_other_tools_read_under_any_name)
{
    static const char *const paths[] = {FIXTURES "tree.zip", FIXTURES "piped.zip", FIXTURES "wide.zip",
                                        FIXTURES "tree.7z"};
    for (size_t i = 0; i < TERN_COUNT(paths); i++) {
        size_t size = 0;
        void *bytes = tern_files_read(NULL, paths[i], 1 << 20, &size);
        keep_seed_for("archive", bytes, size);
        put_file("Ünknown.cue", bytes, size);
        tern_free(bytes);
        TernFiles *files = mount_path("Ünknown.cue");
        expect_tree(files);
        tern_files_destroy(files);
    }
    assert_string_equal(setlocale(LC_ALL, NULL), "C");
    assert_int_equal(MB_CUR_MAX, 1);
}

TEST(discs_from_another_tool_mount_from_inside_an_archive)
{
    TernFiles *outer = mount_path(FIXTURES "discs.7z");
    static const char *const names[] = {"joliet.iso", "rock_ridge.iso"};
    for (size_t i = 0; i < TERN_COUNT(names); i++) {
        TernFiles *files = tern_files_create();
        assert_true(tern_files_mount_archive(files, &(TernArchiveDesc){.path = names[i], .from = outer}));
        expect_tree(files);
        tern_files_destroy(files);
    }
    assert_true(tern_files_mount_archive(outer, &(TernArchiveDesc){.path = names[0], .from = outer, .at = "cd/one"}));
    expect_file_text(outer, "CD/one/readme.txt", "hello");
    expect_listing(outer, "cd", 1, "one/|one/Data/|one/empty 0|one/readme.txt 5|one/void/|");
    tern_files_destroy(outer);
}

TEST(zip_and_both_kinds_of_rar_read_in_any_order)
{
    for (size_t i = 0; i < TERN_COUNT(packers); i++) {
        put_archive("a", packers[i],
                    (Packed[]){{.path = "one", "1"}, {.path = "d/Bär", "22"}, {.path = "d/e/3", "333"}, {0}});
        TernFiles *files = mount_path("a");
        expect_listing(files, "", 9, "d/|d/Bär 2|d/e/|d/e/3 3|one 1|");
        for (int round = 0; round < 2; round++) {
            expect_file_text(files, "d/e/3", "333");
            expect_file_text(files, "D/BÄR", "22");
            expect_file_text(files, "one", "1");
        }
        tern_files_destroy(files);
    }
}

TEST(a_zip_from_ms_dos_has_its_character_set_and_slashes)
{
    put_archive("a.zip", pack_zip, (Packed[]){{.path = "DATA\\B\x84R.PHD", "level"}, {0}});
    TernFiles *files = mount_path("a.zip");
    expect_file_text(files, "data/bär.phd", "level");
    tern_files_destroy(files);
}

TEST(an_entry_that_would_leave_its_folder_is_refused_by_name)
{
    static const char *const paths[] = {"../up.txt", "a/../../up.txt", "/etc/up.txt", "C:/up.txt"};
    for (size_t i = 0; i < TERN_COUNT(packers) * TERN_COUNT(paths); i++) {
        const char *path = paths[i % TERN_COUNT(paths)];
        put_archive("bad", packers[i / TERN_COUNT(paths)], (Packed[]){{.path = "fine", "x"}, {.path = path, "x"}, {0}});
        char *message = tern_text_format("bad: cannot mount: the entry \"%s\" would leave its folder", path);
        expect_refusal((TernArchiveDesc){.path = "bad"}, message);
        tern_free(message);
    }
    put_archive("bad", pack_zip, (Packed[]){{.path = "a/..\\..\\up.txt", "x"}, {0}});
    expect_refusal((TernArchiveDesc){.path = "bad"}, "up.txt\" would leave its folder");
}

TEST(links_passwords_and_clashes_are_refused_by_name)
{
    expect_refusal((TernArchiveDesc){.path = FIXTURES "link.zip"}, "the entry \"way_out\" is a link");
    expect_refusal((TernArchiveDesc){.path = FIXTURES "link.7z"}, "the entry \"way_out\" is a link");
    expect_refusal((TernArchiveDesc){.path = FIXTURES "password.zip"}, "the entry \"readme.txt\" needs a password");
    expect_refusal((TernArchiveDesc){.path = FIXTURES "password.7z"}, "it needs a password");
    put_archive("a", pack_rar4, (Packed[]){{.path = "way_out", "/etc", .mode = 0120777}, {0}});
    expect_refusal((TernArchiveDesc){.path = "a"}, "the entry \"way_out\" is a link");
    put_archive("a", pack_rar5, (Packed[]){{.path = "copy", "", .record = 5}, {0}});
    expect_refusal((TernArchiveDesc){.path = "a"}, "the entry \"copy\" is a link");
    put_archive("a", pack_rar5, (Packed[]){{.path = "secret", "1", .record = 1}, {0}});
    expect_refusal((TernArchiveDesc){.path = "a"}, "the entry \"secret\" needs a password");
    put_archive("a", pack_rar5, (Packed[]){{.path = "half", "1", .flags = 0x10}, {0}});
    expect_refusal((TernArchiveDesc){.path = "a"}, "the entry \"half\" is split over several volumes");
    put_archive("a", pack_zip, (Packed[]){{.path = "x", "1"}, {.path = "x/y", "2"}, {0}});
    expect_refusal((TernArchiveDesc){.path = "a"}, "the entry \"x/y\" makes \"x\" both a file and a folder");
}

TEST(limits_hold_exactly)
{
    put_archive("a", pack_zip, (Packed[]){{.path = "one", "123"}, {.path = "d/two", "4567"}, {0}});
    TernFiles *files = tern_files_create();
    assert_true(tern_files_mount_archive(files, &(TernArchiveDesc){.path = "a", .max_size = 7, .max_entries = 3}));
    assert_null(tern_files_read(files, "d/two", 3, NULL));
    tern_files_destroy(files);
    expect_refusal((TernArchiveDesc){.path = "a", .max_size = 6}, "\"d/two\" has 4 bytes, which takes the whole past");
    expect_refusal((TernArchiveDesc){.path = "a", .max_entries = 2}, "\"d/two\" is past the limit of 2 files");

    char path[1026] = {0};
    memset(path, 'n', 1025);
    put_archive("a", pack_zip, (Packed[]){{.path = path, ""}, {0}});
    expect_refusal((TernArchiveDesc){.path = "a"}, "past the limit of 1024 bytes");
    put_archive("a", pack_zip, (Packed[]){{.path = path + 1, "long"}, {0}});
    files = mount_path("a");
    expect_file_text(files, path + 1, "long");
    tern_files_destroy(files);
}

TEST(a_false_size_or_a_damaged_byte_spoils_only_its_file)
{
    for (size_t i = 0; i < TERN_COUNT(packers); i++) {
        TernText bytes = {0};
        packers[i](&bytes, (Packed[]){{.path = "good", "fine"},
                                      {.path = "hurt", "~~~~~~"},
                                      {.path = "liar", "0123456789", .claimed = 4},
                                      {0}});
        size_t at = 0;
        while (memcmp(bytes.items + at, "~~~~~~", 6) != 0) {
            at++;
        }
        bytes.items[at] = '!';
        put_packed("a", &bytes);
        TernFiles *files = mount_path("a");
        assert_null(tern_files_read(files, "hurt", 100, NULL));
        assert_error_contains("hurt: cannot read: ");
        assert_null(tern_files_read(files, "liar", 100, NULL));
        assert_error_contains("liar: cannot read: ");
        expect_file_text(files, "good", "fine");
        tern_files_destroy(files);
    }
}

TEST(other_files_and_cut_off_archives_are_refused)
{
    put_text("list", "#mtree\n./secret type=file contents=/etc/hostname\n");
    put_text("empty", "");
    expect_refusal((TernArchiveDesc){.path = "list"}, "it is not a zip, 7z or rar archive");
    expect_refusal((TernArchiveDesc){.path = "empty"}, "the file is empty");
    expect_refusal((TernArchiveDesc){.path = "absent"}, "no such file");
    static const char *const paths[] = {FIXTURES "tree.zip", FIXTURES "tree.7z"};
    for (size_t i = 0; i < TERN_COUNT(paths); i++) {
        size_t size = 0;
        void *bytes = tern_files_read(NULL, paths[i], 1 << 20, &size);
        for (size_t cut = 32; cut < size; cut += 61) {
            put_file("cut", bytes, cut);
            expect_refusal((TernArchiveDesc){.path = "cut"}, "cut off");
        }
        tern_free(bytes);
    }
}

TEST(written_zips_read_back_and_are_the_same_every_time)
{
    static char zeros[100000];
    const TernZipEntry entries[] = {{"Bär/猫.txt", "miau", 4}, {"a\\./b", zeros, sizeof zeros}, {"none", NULL, 0}};
    assert_true(tern_zip_save("out.zip", entries, 3));
    size_t size = 0;
    uint8_t *bytes = tern_zip_encode(entries, 3, &size);
    expect_file(NULL, "out.zip", bytes, size);
    assert_true(size < 1000);
    assert_true(bytes[7] & 8);                        // Bit 11 of the flags: the name is UTF-8.
    assert_memory_equal(bytes + 10, "\0\0\x21\0", 4); // 1 January 1980, not the time of writing.
    tern_free(bytes);

    TernFiles *files = mount_path("out.zip");
    expect_listing(files, "", 9, "Bär/|Bär/猫.txt 4|a/|a/b 100000|none 0|");
    expect_file_text(files, "Bär/猫.txt", "miau");
    expect_file(files, "a/b", zeros, sizeof zeros);
    tern_files_destroy(files);

    assert_true(tern_zip_save("none.zip", NULL, 0));
    files = mount_path("none.zip");
    expect_listing(files, "", 0, "");
    tern_files_destroy(files);
}

TEST(a_zip_with_a_bad_path_is_not_written)
{
    static const char *const cases[][2] = {{"../x", "would leave"},
                                           {"./a", "there twice"},
                                           {"", "no name"},
                                           {"\xff", "not UTF-8"},
                                           {"a/b", "and a folder"}};
    for (size_t i = 0; i < TERN_COUNT(cases); i++) {
        assert_false(tern_zip_save("out.zip", (TernZipEntry[]){{"a", "", 0}, {cases[i][0], "", 0}}, 2));
        assert_error_contains("out.zip: cannot write: ");
        assert_error_contains(cases[i][1]);
        assert_false(tern_files_find(NULL, "out.zip", NULL));
    }
}

TEST(a_listing_merges_every_kind_of_mount)
{
    static const TernEmbeddedFile table[] = {{"Data/built_in", "b", 1}, {"readme.txt", "old", 3}, {0}};
    put_text("mod/readme.txt", "the newest");
    TernFiles *files = tern_files_create();
    tern_files_mount_embedded(files, "", table);
    assert_true(tern_files_mount_archive(files, &(TernArchiveDesc){.path = FIXTURES "tree.zip"}));
    assert_true(tern_files_mount_folder(files, "", "mod"));
    expect_listing(files, "", 0, "Data/|empty 0|readme.txt 10|void/|");
    expect_listing(files, "data", 0, "Deep/|Größe 猫.txt 7|built_in 1|same.txt 5|");
    expect_listing(NULL, "MOD", 0, "readme.txt 10|");
    static const char *const absent[] = {"nothing", "empty", "..", "/"};
    for (size_t i = 0; i < TERN_COUNT(absent); i++) {
        assert_null(tern_files_list(files, absent[i], 0));
        assert_error_contains("no such folder");
    }
    tern_files_destroy(files);
}

typedef struct Readers {
    TernFiles *files;
    TernFileStream *shared;
    atomic_int mistakes;
} Readers;

static void *read_much(void *user)
{
    Readers *readers = user;
    for (size_t i = 0; i < 10; i++) {
        char *text = tern_files_read(readers->files, i % 2 ? "readme.txt" : "Data/same.txt", 5, NULL);
        readers->mistakes += !text || strcmp(text, "hello") != 0 || !is_ramp(readers->shared, i * 6000, 500);
        tern_free(text);
    }
    return NULL;
}

TEST(threads_share_an_archive_and_a_stream)
{
    for (int kind = 0; kind < 2; kind++) {
        Readers readers = {.files = mount_path(kind ? FIXTURES "tree.7z" : FIXTURES "tree.zip")};
        readers.shared = tern_files_open(readers.files, "Data/Deep/ramp.bin");
        pthread_t threads[3];
        for (size_t i = 0; i < TERN_COUNT(threads); i++) {
            assert_int_equal(pthread_create(&threads[i], NULL, read_much, &readers), 0);
        }
        for (size_t i = 0; i < TERN_COUNT(threads); i++) {
            pthread_join(threads[i], NULL);
        }
        assert_int_equal(readers.mistakes, 0);
        tern_file_stream_close(readers.shared);
        tern_files_destroy(readers.files);
    }
}

int run_archive_tests(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(archives_from_other_tools_read_under_any_name),
        scratch_test(discs_from_another_tool_mount_from_inside_an_archive),
        scratch_test(zip_and_both_kinds_of_rar_read_in_any_order),
        scratch_test(a_zip_from_ms_dos_has_its_character_set_and_slashes),
        scratch_test(an_entry_that_would_leave_its_folder_is_refused_by_name),
        scratch_test(links_passwords_and_clashes_are_refused_by_name),
        scratch_test(limits_hold_exactly),
        scratch_test(a_false_size_or_a_damaged_byte_spoils_only_its_file),
        scratch_test(other_files_and_cut_off_archives_are_refused),
        scratch_test(written_zips_read_back_and_are_the_same_every_time),
        scratch_test(a_zip_with_a_bad_path_is_not_written),
        scratch_test(a_listing_merges_every_kind_of_mount),
        scratch_test(threads_share_an_archive_and_a_stream),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

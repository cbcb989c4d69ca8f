// Checks on what a mount shows.
#ifndef TERN_TESTS_IO_MOUNTS_H
#define TERN_TESTS_IO_MOUNTS_H

#include "packers.h"
#include "support/scratch.h"
#include "support/seeds.h"

int run_archive_tests(void);
int run_disc_tests(void);
int run_import_tests(void);

static inline TernFiles *mount_path(const char *path)
{
    TernFiles *files = tern_files_create();
    if (!tern_files_mount_archive(files, &(TernArchiveDesc){.path = path})) {
        fail_msg("%s", tern_error());
    }
    return files;
}

static inline void expect_refusal(TernArchiveDesc desc, const char *message)
{
    TernFiles *files = tern_files_create();
    assert_false(tern_files_mount_archive(files, &desc));
    assert_error_contains(message);
    assert_int_equal(strncmp(tern_error(), desc.path, strlen(desc.path)), 0);
    TernFileList *list = tern_files_list(files, "", 9);
    assert_int_equal(list->count, 0);
    tern_free(list);
    tern_files_destroy(files);
}

static inline void expect_file(const TernFiles *files, const char *path, const void *expected, size_t expected_size)
{
    size_t size = 0;
    char *bytes = tern_files_read(files, path, 1 << 24, &size);
    assert_string_equal(bytes ? "" : tern_error(), "");
    assert_int_equal(size, expected_size);
    assert_memory_equal(bytes, expected, size);
    tern_free(bytes);
}

static inline void expect_file_text(const TernFiles *files, const char *path, const char *text)
{
    expect_file(files, path, text, strlen(text));
}

// Folders are spelt "path/|" and files "path size|".
static inline void expect_listing(const TernFiles *files, const char *folder, uint32_t depth, const char *expected)
{
    TernFileList *list = tern_files_list(files, folder, depth);
    assert_non_null(list);
    TernText text = {0};
    for (size_t i = 0; i < list->count; i++) {
        const TernFileEntry *entry = &list->entries[i];
        tern_text_append(&text, entry->folder ? "%s/|" : "%s %" PRIu64 "|", entry->path, entry->info.size);
    }
    assert_string_equal(text.items ? text.items : "", expected);
    tern_array_free(&text);
    tern_free(list);
}

// Writes the bytes and frees them.
static inline void put_packed(const char *path, TernText *bytes)
{
    put_file(path, bytes->items, bytes->count);
    tern_array_free(bytes);
}

#endif

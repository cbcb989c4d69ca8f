// Mounts one of a table's files. That must give an error that names it, or files that stay inside the mount and read
// the same whole as in parts.
#ifndef TERN_TESTS_FUZZ_MOUNTED_H
#define TERN_TESTS_FUZZ_MOUNTED_H

#include <string.h>
#include <tern/core.h>
#include <tern/io.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline void check_file(const TernFiles *files, const TernFileEntry *entry)
{
    size_t size = 0;
    char *bytes = tern_files_read(files, entry->path, 1 << 20, &size), part[64];
    TernFileStream *stream = tern_files_open(files, entry->path);
    TERN_ASSERT(stream, "a listed file cannot be opened: %s", tern_error());
    const size_t length = TERN_MIN(size - size / 2, sizeof part);
    if (bytes) {
        TERN_ASSERT(size == entry->info.size, "its size is not as listed");
        TERN_ASSERT(!tern_file_stream_read(stream, size / 2, part, length) ||
                        memcmp(part, bytes + size / 2, length) == 0,
                    "a part differs from the whole");
    }
    tern_file_stream_close(stream);
    tern_free(bytes);
}

static inline void check_mount(const TernEmbeddedFile *table)
{
    tern_log_set_sink((TernLogSink){.level = TERN_LOG_ERROR});
    TernFiles *outer = tern_files_create(), *files = tern_files_create();
    tern_files_mount_embedded(outer, "", table);
    const TernArchiveDesc desc = {.path = table->path, .from = outer, .max_size = 1 << 24, .max_entries = 200};
    if (tern_files_mount_archive(files, &desc)) {
        TernFileList *list = tern_files_list(files, "", UINT32_MAX);
        for (size_t i = list->count; i-- > 0;) {
            TERN_ASSERT(!tern_path_escapes(list->entries[i].path), "an entry leaves the mount");
            if (!list->entries[i].folder) {
                check_file(files, &list->entries[i]);
            }
        }
        tern_free(list);
    } else {
        TERN_ASSERT(strncmp(tern_error(), desc.path, strlen(desc.path)) == 0, "no file is named: %s", tern_error());
    }
    tern_files_destroy(files);
    tern_files_destroy(outer);
}

#endif

// Writing zip files.
#include "contents.h"
#include "text.h"
#include "utf8_locale.h"

#include <archive.h>
#include <archive_entry.h>
#include <string.h>

// A path is good if a mount would take it.
static bool check_paths(const TernZipEntry *entries, size_t count)
{
    Contents *contents = tern_contents_create(UINT64_MAX, UINT32_MAX);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        const char *path = entries[i].path;
        ok = tern_utf8_length(path, strlen(path)) == strlen(path)
                 ? tern_contents_plan(contents, path)
                 : tern_set_error("the path of entry %zu is not UTF-8", i + 1);
    }
    contents->source.destroy(&contents->source);
    return ok;
}

static la_ssize_t take_block(struct archive *library, void *user, const void *block, size_t size)
{
    (void)library;
    TernText *out = user;
    tern_array_reserve(out, out->count + size + 1);
    memcpy(out->items + out->count, block, size);
    out->count += size;
    return (la_ssize_t)size;
}

static bool write_entry(struct archive *library, const TernZipEntry *entry)
{
    struct archive_entry *header = archive_entry_new();
    TERN_ASSERT(header, "out of memory");
    char *normal = tern_path_normalize(entry->path);
    archive_entry_copy_pathname(header, normal);
    archive_entry_set_mode(header, AE_IFREG | 0644);
    archive_entry_set_size(header, (la_int64_t)entry->size);
    bool ok = archive_write_header(library, header) == ARCHIVE_OK;
    for (size_t done = 0; ok && done < entry->size;) {
        const la_ssize_t put =
            archive_write_data(library, (const char *)entry->data + done, TERN_MIN(entry->size - done, 1u << 30));
        ok = put > 0;
        done += (size_t)put;
    }
    tern_free(normal);
    archive_entry_free(header);
    return ok;
}

void *tern_zip_encode(const TernZipEntry *entries, size_t count, size_t *size)
{
    if (!check_paths(entries, count)) {
        return NULL;
    }
    locale_t utf8 = tern_utf8_locale_create(), own = uselocale(utf8);
    TernText out = {0};
    struct archive *library = archive_write_new();
    TERN_ASSERT(library, "out of memory");
    bool ok = archive_write_set_format_zip(library) == ARCHIVE_OK &&
              archive_write_set_bytes_in_last_block(library, 1) == ARCHIVE_OK &&
              archive_write_open(library, &out, NULL, take_block, NULL) == ARCHIVE_OK;
    for (size_t i = 0; ok && i < count; i++) {
        ok = write_entry(library, &entries[i]);
    }
    if (!ok || archive_write_close(library) != ARCHIVE_OK) {
        const char *cause = archive_error_string(library);
        ok = tern_set_error("%s", cause ? cause : "libarchive cannot write a zip file");
    }
    archive_write_free(library);
    uselocale(own);
    freelocale(utf8);
    if (!ok) {
        tern_array_free(&out);
    }
    *size = out.count;
    return out.items;
}

bool tern_zip_save(const char *path, const TernZipEntry *entries, size_t count)
{
    size_t size = 0;
    void *bytes = tern_zip_encode(entries, count, &size);
    const bool ok =
        bytes ? tern_file_save(path, bytes, size) : tern_set_error("%s: cannot write: %s", path, tern_error());
    tern_free(bytes);
    return ok;
}

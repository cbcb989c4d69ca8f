#include "contents.h"
#include "entries.h"
#include "letter_case.h"
#include "stream.h"

#include <inttypes.h>
#include <string.h>

const Item *tern_contents_find(const Contents *contents, const char *path)
{
    uint64_t index = 0;
    return tern_name_map_get(&contents->by_path, path, &index) ? &contents->items.items[index] : NULL;
}

static const Item *find_in_any_case(const Contents *contents, const char *path)
{
    uint64_t index = 0;
    if (!tern_name_map_get(&contents->by_path, path, &index) &&
        !tern_map_get(&contents->by_letters, tern_hash_letters(path), &index)) {
        return NULL;
    }
    const Item *item = &contents->items.items[index];
    return tern_same_letters(item->path, path, strlen(path) + 1) ? item : NULL;
}

static FileKind inspect(const Source *source, const char *path, TernFileInfo *info)
{
    const Item *item = tern_contents_find((const Contents *)source, path);
    *info = (TernFileInfo){.size = item ? item->extent.size : 0};
    return !item ? FILE_KIND_MISSING : item->folder ? FILE_KIND_FOLDER : FILE_KIND_REGULAR;
}

static bool match_case(const Source *source, char *path)
{
    const Item *item = find_in_any_case((const Contents *)source, path);
    if (item) {
        memcpy(path, item->path, strlen(path) + 1);
    }
    return item != NULL;
}

static bool list(const Source *source, const char *folder, EntryVisitor *visit, void *user)
{
    const Contents *contents = (const Contents *)source;
    const Item *parent = find_in_any_case(contents, folder);
    if (!parent || !parent->folder) {
        return false;
    }
    for (size_t i = parent->first_child; i; i = contents->items.items[i].next_sibling) {
        const Item *item = &contents->items.items[i];
        const char *slash = strrchr(item->path, '/');
        visit(user, &(TernFileEntry){slash ? slash + 1 : item->path, {.size = item->extent.size}, item->folder});
    }
    return true;
}

static TernFileStream *open_file(const Source *source, const char *path)
{
    const Contents *contents = (const Contents *)source;
    const Extent *extent = &tern_contents_find(contents, path)->extent;
    if (extent->plain) {
        return tern_stream_of_view(&(StreamView){.whole = extent->plain, .start = extent->start, .size = extent->size});
    }
    return tern_archive_open(contents->archive, extent);
}

static void destroy(Source *source)
{
    Contents *contents = (Contents *)source;
    tern_archive_destroy(contents->archive);
    while (contents->streams.count) {
        tern_file_stream_close(tern_array_pop(&contents->streams));
    }
    tern_array_free(&contents->streams);
    tern_array_free(&contents->items);
    tern_name_map_free(&contents->by_path);
    tern_map_free(&contents->by_letters);
    tern_free(contents);
}

Contents *tern_contents_create(uint64_t max_size, uint32_t max_entries)
{
    Contents *contents = TERN_NEW(Contents);
    contents->source = (Source){inspect, match_case, list, open_file, NULL, destroy};
    contents->max_size = max_size;
    contents->max_entries = max_entries;
    tern_array_push(&contents->items, (Item){.path = tern_name_map_set(&contents->by_path, "", 0), .folder = true});
    return contents;
}

TernFileStream *tern_contents_keep(Contents *contents, TernFileStream *stream)
{
    tern_array_push(&contents->streams, stream);
    return stream;
}

static size_t add_item(Contents *contents, size_t parent, const char *path, bool folder)
{
    const size_t index = contents->items.count;
    const Item item = {.path = tern_name_map_set(&contents->by_path, path, index),
                       .next_sibling = contents->items.items[parent].first_child,
                       .folder = folder};
    tern_array_push(&contents->items, item);
    contents->items.items[parent].first_child = index;

    const uint64_t letters = tern_hash_letters(path);
    uint64_t rival = 0;
    if (!tern_map_get(&contents->by_letters, letters, &rival) || strcmp(path, contents->items.items[rival].path) < 0) {
        tern_map_set(&contents->by_letters, letters, index);
    }
    return index;
}

static bool add_names(Contents *contents, char *normal, const Extent *extent)
{
    uint64_t index = 0;
    for (char *name = normal; *name;) {
        char *end = name + strcspn(name, "/");
        const char after = *end;
        const bool folder = after || !extent;
        *end = '\0';
        if (!tern_name_map_get(&contents->by_path, normal, &index)) {
            if (contents->items.count > contents->max_entries) {
                return tern_set_error("is past the limit of %" PRIu32 " files and folders", contents->max_entries);
            }
            index = add_item(contents, (size_t)index, normal, folder);
        }
        if (contents->items.items[index].folder != folder) {
            return tern_set_error("makes \"%s\" both a file and a folder", normal);
        }
        *end = after;
        name = after ? end + 1 : end;
    }
    if (extent && index) {
        contents->items.items[index].extent = *extent;
        contents->size += extent->size;
    }
    return !extent || index || tern_set_error("is a file with no name");
}

bool tern_contents_add(Contents *contents, const char *path, const Extent *extent)
{
    if (strlen(path) > MAX_ENTRY_PATH) {
        return tern_set_error("the entry \"%.60s...\" has a path past the limit of %d bytes", path, MAX_ENTRY_PATH);
    }
    if (extent && extent->size > contents->max_size - contents->size) {
        return tern_set_error("the entry \"%s\" has %" PRIu64
                              " bytes, which takes the whole past the limit of %" PRIu64,
                              path, extent->size, contents->max_size);
    }
    char *normal = tern_path_normalize(path);
    const bool ok = tern_path_escapes(path) || tern_path_escapes(normal) ? tern_set_error("would leave its folder")
                                                                         : add_names(contents, normal, extent);
    tern_free(normal);
    return ok || tern_set_error("the entry \"%s\" %s", path, tern_error());
}

bool tern_contents_plan(Contents *contents, const char *path)
{
    char *normal = tern_path_normalize(path);
    uint64_t index = 0;
    const bool repeated = tern_name_map_get(&contents->by_path, normal, &index) && !contents->items.items[index].folder;
    tern_free(normal);
    return repeated ? tern_set_error("the entry \"%s\" is there twice", path)
                    : tern_contents_add(contents, path, &(Extent){0});
}

// What the mounts together show in a folder.
#include "source.h"

#include <stdlib.h>
#include <string.h>
#include <tern/core.h>

enum {
    MAX_LISTED = 1 << 20
};

typedef struct Listing {
    TERN_ARRAY(TernFileEntry) entries;
    TernNameMap seen; // Owns the paths.
    const char *under;
    size_t path_bytes;
} Listing;

static void add_entry(void *user, const TernFileEntry *found)
{
    Listing *listing = user;
    char *path = tern_text_format("%s%s%s", listing->under, *listing->under ? "/" : "", found->path);
    if (listing->entries.count <= MAX_LISTED && !tern_name_map_get(&listing->seen, path, NULL)) {
        TernFileEntry entry = *found;
        entry.path = tern_name_map_set(&listing->seen, path, 0);
        tern_array_push(&listing->entries, entry);
        listing->path_bytes += strlen(path) + 1;
    }
    tern_free(path);
}

static bool gather(const TernFiles *files, const char *folder, uint32_t depth, Listing *listing)
{
    char *normal = tern_path_normalize(folder);
    const bool found = tern_files_visit(files, normal, add_entry, listing) || (files && !*normal);
    // Each round goes through the entries that the one before added.
    for (size_t next = 0; depth > 0 && next < listing->entries.count; depth--) {
        for (const size_t end = listing->entries.count; next < end && listing->entries.count <= MAX_LISTED; next++) {
            if (listing->entries.items[next].folder) {
                listing->under = listing->entries.items[next].path;
                char *inner = tern_text_format("%s%s%s", normal, *normal ? "/" : "", listing->under);
                tern_files_visit(files, inner, add_entry, listing);
                tern_free(inner);
            }
        }
        if (listing->entries.count > MAX_LISTED) {
            break;
        }
    }
    tern_free(normal);
    if (!found) {
        return tern_set_error("%s: no such folder", folder);
    }
    return listing->entries.count <= MAX_LISTED ||
           tern_set_error("%s: it has more than the limit of %d entries", folder, MAX_LISTED);
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(((const TernFileEntry *)a)->path, ((const TernFileEntry *)b)->path);
}

// The list, its entries and their paths are one allocation.
static TernFileList *pack(const Listing *listing)
{
    const size_t count = listing->entries.count;
    TernFileList *list = tern_alloc(sizeof *list + count * sizeof(TernFileEntry) + listing->path_bytes);
    TernFileEntry *entries = (TernFileEntry *)(list + 1);
    char *text = (char *)(entries + count);
    for (size_t i = 0; i < count; i++) {
        entries[i] = listing->entries.items[i];
        const size_t size = strlen(entries[i].path) + 1;
        entries[i].path = memcpy(text, entries[i].path, size);
        text += size;
    }
    qsort(entries, count, sizeof *entries, compare_paths);
    *list = (TernFileList){entries, count};
    return list;
}

TernFileList *tern_files_list(const TernFiles *files, const char *folder, uint32_t depth)
{
    Listing listing = {.under = ""};
    TernFileList *list = gather(files, folder, depth, &listing) ? pack(&listing) : NULL;
    tern_array_free(&listing.entries);
    tern_name_map_free(&listing.seen);
    return list;
}

// There are no locks: an entry appears whole by a rename, its bytes follow from its name, and losing one is harmless.
#include "cache.h"
#include "system.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <tern/core.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "entries are stored as they lie in memory");

#define SUFFIX ".terncache"

enum {
    VERSION = 1,
    KEY_DIGITS = 32,
};

static const int64_t ABANDONED_AFTER_NS = INT64_C(3600) * 1000000000;

typedef struct Header {
    char magic[8];
    uint64_t version;
    CacheKey key;
    uint64_t size, checksum;
} Header;
_Static_assert(sizeof(Header) == CACHE_HEADER_BYTES, "the header has no padding");

typedef struct Entry {
    char *path;
    TernFileInfo info;
} Entry;

typedef struct Listing {
    const char *folder, *newest;
    int64_t now_ns;
    uint64_t total;
    TERN_ARRAY(Entry) others;
} Listing;

CacheKey tern_cache_key(const void *bytes, size_t size, uint64_t seed)
{
    // The second half cuts the bytes into other words, so that what happens to cancel in one does not in the other.
    const size_t shift = size > 3 ? 3 : 0;
    return (CacheKey){
        {tern_hash_bytes(bytes, size, seed), tern_hash_bytes((const char *)bytes + shift, size - shift, ~seed)}};
}

static Header header_for(CacheKey key, const uint8_t *entry, size_t size)
{
    Header header = {.version = VERSION, .key = key, .size = size - sizeof header};
    memcpy(header.magic, "TERNCACH", sizeof header.magic);
    header.checksum = tern_hash_bytes(entry + sizeof header, size - sizeof header, 0);
    return header;
}

static char *folder_of(const Cache *cache)
{
    if (cache->folder) {
        return tern_text_copy(*cache->folder ? cache->folder : ".");
    }
    return tern_user_path(TERN_USER_CACHE, "tern", cache->kind);
}

static char *path_of(const char *folder, CacheKey key)
{
    return tern_text_format("%s/%016" PRIx64 "%016" PRIx64 SUFFIX, folder, key.words[0], key.words[1]);
}

static bool check_entry(CacheKey key, const uint8_t *entry, size_t size)
{
    if (size < sizeof(Header)) {
        return tern_set_error("it is cut off inside its header");
    }
    const Header expected = header_for(key, entry, size);
    Header found;
    memcpy(&found, entry, sizeof found);
    if (memcmp(&found, &expected, offsetof(Header, size)) != 0) {
        return tern_set_error("its header is damaged or of another version");
    }
    if (found.size != expected.size) {
        return tern_set_error("it has %" PRIu64 " of %" PRIu64 " bytes", expected.size, found.size);
    }
    return found.checksum == expected.checksum || tern_set_error("its checksum does not match");
}

static uint8_t *read_entry(const Cache *cache, const char *path, CacheKey key, size_t *size)
{
    TernFileInfo info;
    if (tern_system_inspect(path, &info) != FILE_KIND_REGULAR || info.size > TERN_MIN(cache->limit, SIZE_MAX)) {
        return NULL;
    }
    *size = (size_t)info.size;
    uint8_t *entry = tern_try_alloc(*size, 1);
    const bool read = entry && tern_system_read(path, entry, *size);
    if (read && check_entry(key, entry, *size)) {
        tern_system_touch(path);
        return entry;
    }
    // A failed read is a plain miss, for another process may have just removed the file.
    if (read) {
        tern_log(TERN_LOG_WARNING, "%s: cannot use the cached file: %s; making it again", path, tern_error());
    }
    tern_free(entry);
    return NULL;
}

uint8_t *tern_cache_read(const Cache *cache, CacheKey key, size_t *size)
{
    char *folder = folder_of(cache);
    char *path = folder ? path_of(folder, key) : NULL;
    uint8_t *entry = path ? read_entry(cache, path, key, size) : NULL;
    tern_free(path);
    tern_free(folder);
    return entry;
}

// The folder may hold other files, which are neither counted nor touched.
static void consider_file(void *user, const char *name)
{
    Listing *listing = user;
    const bool is_entry = strspn(name, "0123456789abcdef") == KEY_DIGITS && strcmp(name + KEY_DIGITS, SUFFIX) == 0;
    if (!is_entry && !tern_system_is_temporary(name)) {
        return;
    }
    Entry entry = {.path = tern_text_format("%s/%s", listing->folder, name)};
    const bool regular = tern_system_inspect(entry.path, &entry.info) == FILE_KIND_REGULAR;
    if (regular && is_entry && strcmp(entry.path, listing->newest) != 0) {
        listing->total += entry.info.size;
        tern_array_push(&listing->others, entry);
        return;
    }
    if (regular && !is_entry && entry.info.modified_ns < listing->now_ns - ABANDONED_AFTER_NS) {
        tern_system_remove(entry.path);
    }
    tern_free(entry.path);
}

static int compare_ages(const void *a, const void *b)
{
    const Entry *x = a, *y = b;
    const int order = (x->info.modified_ns > y->info.modified_ns) - (x->info.modified_ns < y->info.modified_ns);
    return order ? order : strcmp(x->path, y->path);
}

static void keep_limit(const Cache *cache, const char *folder, const char *newest, size_t size)
{
    // The new entry's time is the file system's own, which may not be this machine's.
    TernFileInfo info;
    tern_system_inspect(newest, &info);
    Listing listing = {.folder = folder, .newest = newest, .now_ns = info.modified_ns, .total = size};
    tern_system_list(folder, consider_file, &listing);
    if (listing.others.count) {
        qsort(listing.others.items, listing.others.count, sizeof(Entry), compare_ages);
    }
    for (size_t i = 0; i < listing.others.count; i++) {
        const Entry *entry = &listing.others.items[i];
        if (listing.total > cache->limit && tern_system_remove(entry->path)) {
            listing.total -= entry->info.size;
        }
        tern_free(entry->path);
    }
    tern_array_free(&listing.others);
}

void tern_cache_write(const Cache *cache, CacheKey key, uint8_t *entry, size_t size)
{
    char *folder = folder_of(cache);
    if (!folder) {
        tern_log(TERN_LOG_WARNING, "cannot cache %s: %s", cache->kind, tern_error());
        return;
    }
    const Header header = header_for(key, entry, size);
    memcpy(entry, &header, sizeof header);
    char *path = path_of(folder, key);
    const bool fits =
        size <= cache->limit || tern_set_error("%zu bytes are more than its limit of %" PRIu64, size, cache->limit);
    if (fits && tern_system_make_folders(folder) && tern_system_replace_unsynced(path, entry, size)) {
        keep_limit(cache, folder, path, size);
    } else {
        tern_log(TERN_LOG_WARNING, "%s: cannot write to the cache: %s", folder, tern_error());
    }
    tern_free(path);
    tern_free(folder);
}

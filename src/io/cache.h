// Files that can be made again, named by a hash of what they were made from. Any number of threads and processes may
// share a folder. Trouble is only ever a warning in the log. docs/atlases.md gives the format.
#ifndef TERN_IO_CACHE_H
#define TERN_IO_CACHE_H

#include <tern/core/base.h>

enum {
    CACHE_HEADER_BYTES = 48
};

typedef struct CacheKey {
    uint64_t words[2];
} CacheKey;

typedef struct Cache {
    const char *folder; // Null for tern/`kind` in the user's cache folder.
    const char *kind;
    uint64_t limit; // Of all entries together.
} Cache;

CacheKey tern_cache_key(const void *bytes, size_t size, uint64_t seed);

// An entry is CACHE_HEADER_BYTES that belong to the cache, then the caller's bytes. Sizes count both.

// Null unless the entry is there and whole. Free it with tern_free.
uint8_t *tern_cache_read(const Cache *cache, CacheKey key, size_t *size);
// Fills in the header, stores the entry and removes others to keep the limit.
void tern_cache_write(const Cache *cache, CacheKey key, uint8_t *entry, size_t size);

#endif

// Open addressing with linear probing. Removal shifts entries back, so there are no tombstones.
#include <string.h>
#include <tern/core.h>

typedef struct TernMapSlot {
    uint64_t key, value;
    bool used;
} Slot;

static size_t home_of(const TernMap *map, uint64_t key)
{
    return (size_t)tern_hash_u64(key) & (map->capacity - 1);
}

// The key's slot, or the empty one where it belongs.
static Slot *probe(const TernMap *map, uint64_t key)
{
    size_t at = home_of(map, key);
    while (map->slots[at].used && map->slots[at].key != key) {
        at = (at + 1) & (map->capacity - 1);
    }
    return &map->slots[at];
}

static void grow(TernMap *map)
{
    const TernMap old = *map;
    map->capacity = old.capacity ? old.capacity * 2 : 8;
    map->slots = tern_alloc(map->capacity * sizeof(Slot));
    for (size_t i = 0; i < old.capacity; i++) {
        if (old.slots[i].used) {
            *probe(map, old.slots[i].key) = old.slots[i];
        }
    }
    tern_free(old.slots);
}

void tern_map_set(TernMap *map, uint64_t key, uint64_t value)
{
    if (map->count * 4 >= map->capacity * 3) {
        grow(map);
    }
    Slot *slot = probe(map, key);
    map->count += !slot->used;
    *slot = (Slot){key, value, true};
}

bool tern_map_get(const TernMap *map, uint64_t key, uint64_t *value)
{
    const Slot *slot = map->count ? probe(map, key) : NULL;
    if (!slot || !slot->used) {
        return false;
    }
    if (value) {
        *value = slot->value;
    }
    return true;
}

bool tern_map_remove(TernMap *map, uint64_t key)
{
    const Slot *slot = map->count ? probe(map, key) : NULL;
    if (!slot || !slot->used) {
        return false;
    }
    const size_t mask = map->capacity - 1;
    size_t hole = (size_t)(slot - map->slots);
    for (size_t at = (hole + 1) & mask; map->slots[at].used; at = (at + 1) & mask) {
        const size_t displacement = (at - home_of(map, map->slots[at].key)) & mask;
        if (displacement >= ((at - hole) & mask)) {
            map->slots[hole] = map->slots[at];
            hole = at;
        }
    }
    map->slots[hole].used = false;
    map->count--;
    return true;
}

bool tern_map_next(const TernMap *map, size_t *cursor, uint64_t *key, uint64_t *value)
{
    while (*cursor < map->capacity) {
        const Slot *slot = &map->slots[(*cursor)++];
        if (slot->used) {
            *key = slot->key;
            *value = slot->value;
            return true;
        }
    }
    return false;
}

void tern_map_clear(TernMap *map)
{
    if (map->count) {
        memset(map->slots, 0, map->capacity * sizeof(Slot));
        map->count = 0;
    }
}

void tern_map_free(TernMap *map)
{
    tern_free(map->slots);
    *map = (TernMap){0};
}

typedef struct NameEntry {
    const char *name;
    uint64_t value;
} NameEntry;

// Names whose hashes collide take the following keys. Leaves `key` at the first unused one if the name is absent.
static NameEntry *find_name(const TernNameMap *map, const char *name, uint64_t *key)
{
    uint64_t address = 0;
    for (*key = tern_hash_text(name); tern_map_get(&map->by_hash, *key, &address); ++*key) {
        NameEntry *entry = (NameEntry *)(uintptr_t)address;
        if (strcmp(entry->name, name) == 0) {
            return entry;
        }
    }
    return NULL;
}

const char *tern_name_map_set(TernNameMap *map, const char *name, uint64_t value)
{
    uint64_t key = 0;
    NameEntry *entry = find_name(map, name, &key);
    if (!entry) {
        entry = TERN_ARENA_NEW(&map->entries, NameEntry, 1);
        entry->name = tern_arena_text(&map->entries, name);
        tern_map_set(&map->by_hash, key, (uintptr_t)entry);
    }
    entry->value = value;
    return entry->name;
}

bool tern_name_map_get(const TernNameMap *map, const char *name, uint64_t *value)
{
    uint64_t key = 0;
    const NameEntry *entry = find_name(map, name, &key);
    if (entry && value) {
        *value = entry->value;
    }
    return entry != NULL;
}

void tern_name_map_free(TernNameMap *map)
{
    tern_map_free(&map->by_hash);
    tern_arena_free(&map->entries);
}

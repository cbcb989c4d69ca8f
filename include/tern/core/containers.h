/// Arrays, text, maps, bitsets, id registries and hashes. Zero is an empty container, and one thread at a time may
/// change one. They own pointers, so they do not belong in components: use TernList there.
#ifndef TERN_CORE_CONTAINERS_H
#define TERN_CORE_CONTAINERS_H

#include <tern/core/base.h>
#include <tern/core/memory.h>

// Arrays. The macros evaluate `array` more than once.

/// A growing array: `TERN_ARRAY(int) numbers = {0};`. Growing moves the items.
#define TERN_ARRAY(Type)        \
    struct {                    \
        Type *items;            \
        size_t count, capacity; \
    }

// What the array macros call: returns `items` with room for at least `needed`.
TERN_API void *tern_pp_array_grow(void *items, size_t *capacity, size_t needed, size_t item_size);

/// Makes room for `needed` items in all.
#define tern_array_reserve(array, needed)                                                                 \
    ((size_t)(needed) > (array)->capacity                                                                 \
         ? (void)((array)->items = (__typeof__((array)->items))tern_pp_array_grow(                        \
                      (array)->items, &(array)->capacity, (needed), sizeof(__typeof__(*(array)->items)))) \
         : (void)0)
/// Appends a value, which must not read the array's count.
#define tern_array_push(array, ...) \
    (tern_array_reserve((array), (array)->count + 1), (void)((array)->items[(array)->count++] = (__VA_ARGS__)))
/// Sets the count. New items are not initialised.
#define tern_array_resize(array, new_count) \
    (tern_array_reserve((array), (new_count)), (void)((array)->count = (new_count)))
/// Removes the last item and gives it. There must be one.
#define tern_array_pop(array) ((array)->items[--(array)->count])
/// Removes an item by moving the last one into its place.
#define tern_array_swap_remove(array, index) \
    ((array)->items[index] = (array)->items[(array)->count - 1], (void)(array)->count--)
#define tern_array_free(array) \
    (tern_free((void *)(array)->items), (array)->items = NULL, (void)((array)->count = (array)->capacity = 0))

/// Growing text. `items` is a C string after the first append. Free it with tern_array_free.
typedef TERN_ARRAY(char) TernText;
/// As printf, onto the end.
TERN_API void tern_text_append(TernText *text, const char *format, ...) TERN_PRINTF(2, 3);

// Hashes. Fast, the same on every run and every little-endian machine, and not cryptographic.

TERN_API uint64_t tern_hash_bytes(const void *data, size_t size, uint64_t seed);
TERN_API uint64_t tern_hash_text(const char *text);

/// Scrambles a number; no two inputs give the same result.
TERN_INLINE uint64_t tern_hash_u64(uint64_t x)
{
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9u;
    x = (x ^ (x >> 27)) * 0x94d049bb133111ebu;
    return x ^ (x >> 31);
}

/// Folds `value` into `hash`. Order matters.
TERN_INLINE uint64_t tern_hash_combine(uint64_t hash, uint64_t value)
{
    return tern_hash_u64(hash * 0x9e3779b97f4a7c15u + value + 1);
}

// Maps.

/// A hash map from any 64-bit key to a 64-bit value, usually an index.
typedef struct TernMap {
    struct TernMapSlot *slots;
    size_t count, capacity;
} TernMap;

TERN_API void tern_map_set(TernMap *map, uint64_t key, uint64_t value);
/// Whether the key is there. `value` may be null.
TERN_API bool tern_map_get(const TernMap *map, uint64_t key, uint64_t *value);
/// Whether the key was there.
TERN_API bool tern_map_remove(TernMap *map, uint64_t key);
/// Visits entries in no useful order. Start with `*cursor` at 0; false is the end.
TERN_API bool tern_map_next(const TernMap *map, size_t *cursor, uint64_t *key, uint64_t *value);
/// Removes every entry and keeps the memory.
TERN_API void tern_map_clear(TernMap *map);
TERN_API void tern_map_free(TernMap *map);

/// A hash map from strings, which it copies, to 64-bit values. Entries are never removed.
typedef struct TernNameMap {
    TernMap by_hash;
    TernArena entries;
} TernNameMap;

/// Returns the map's own copy of the name, valid until the map is freed.
TERN_API const char *tern_name_map_set(TernNameMap *map, const char *name, uint64_t value);
TERN_API bool tern_name_map_get(const TernNameMap *map, const char *name, uint64_t *value);
TERN_API void tern_name_map_free(TernNameMap *map);

// Bitsets.

/// A set of small numbers, or a dirty flag per index. It grows as bits are set.
typedef struct TernBitset {
    uint64_t *words;
    size_t word_count;
} TernBitset;

#define TERN_BITSET_END SIZE_MAX

TERN_API void tern_bitset_set(TernBitset *set, size_t bit);
TERN_API void tern_bitset_unset(TernBitset *set, size_t bit);
/// The lowest member at or above `from`, or TERN_BITSET_END.
TERN_API size_t tern_bitset_next(const TernBitset *set, size_t from);
TERN_API size_t tern_bitset_count(const TernBitset *set);
TERN_API bool tern_bitset_intersects(const TernBitset *a, const TernBitset *b);
/// Adds every member of `other` to `set`.
TERN_API void tern_bitset_merge(TernBitset *set, const TernBitset *other);
/// Removes every member and keeps the memory.
TERN_API void tern_bitset_clear(TernBitset *set);
TERN_API void tern_bitset_free(TernBitset *set);

TERN_INLINE bool tern_bitset_has(const TernBitset *set, size_t bit)
{
    return bit / 64 < set->word_count && (set->words[bit / 64] >> (bit % 64) & 1u);
}

// Id registries.

/// A slot and the generation that tells its users apart. Zero is null.
typedef struct TernId {
    uint32_t index, generation;
} TernId;

/// Issues ids with small indices, for use with parallel arrays. A freed index is reused, latest first, under a new
/// generation; one whose generations have run out is retired. So no id is ever issued twice.
typedef struct TernIds {
    TERN_ARRAY(uint32_t) generations; ///< Odd while the slot is in use. Every index issued is below its count.
    TERN_ARRAY(uint32_t) free;
    size_t alive;
} TernIds;

TERN_API TernId tern_ids_create(TernIds *ids);
/// Returns false for a null or stale id.
TERN_API bool tern_ids_destroy(TernIds *ids, TernId id);
TERN_API void tern_ids_free(TernIds *ids);

TERN_INLINE bool tern_ids_alive(const TernIds *ids, TernId id)
{
    return (id.generation & 1u) && id.index < ids->generations.count &&
           ids->generations.items[id.index] == id.generation;
}

/// Declares a handle type of its own, so that one kind cannot be passed for another.
#define TERN_HANDLE(Handle)         \
    typedef struct Handle {         \
        uint32_t index, generation; \
    } Handle

/// Declares the registry type `Registry`, which issues only `Handle`, and the functions `prefix_create`, `_destroy`,
/// `_alive` and `_free`.
#define TERN_REGISTRY(Registry, Handle, prefix)                                                         \
    typedef struct Registry Registry;                                                                   \
    struct Registry {                                                                                   \
        TernIds ids;                                                                                    \
    };                                                                                                  \
    TERN_INLINE Handle prefix##_create(Registry *registry)                                              \
    {                                                                                                   \
        const TernId id = tern_ids_create(&registry->ids);                                              \
        return TERN_LITERAL(Handle){id.index, id.generation};                                           \
    }                                                                                                   \
    TERN_INLINE bool prefix##_destroy(Registry *registry, Handle handle)                                \
    {                                                                                                   \
        return tern_ids_destroy(&registry->ids, TERN_LITERAL(TernId){handle.index, handle.generation}); \
    }                                                                                                   \
    TERN_INLINE bool prefix##_alive(const Registry *registry, Handle handle)                            \
    {                                                                                                   \
        return tern_ids_alive(&registry->ids, TERN_LITERAL(TernId){handle.index, handle.generation});   \
    }                                                                                                   \
    TERN_INLINE void prefix##_free(Registry *registry)                                                  \
    {                                                                                                   \
        tern_ids_free(&registry->ids);                                                                  \
    }                                                                                                   \
    struct Registry

#endif

/// The common cases of tern_get, tern_edit and tern_enable, inline, since a call would cost more than the look-up.
/// Nothing here is for use in a game.
#ifndef TERN_ECS_SHORTCUTS_H
#define TERN_ECS_SHORTCUTS_H

#include <tern/ecs/entity.h>

enum {
    TERN_PP_PAGE_BITS = 10
};

// Where an entity is. Table 0 has no columns, and stands for a slot that is not in use.
typedef struct TernPpRecord {
    uint16_t generation, table;
    uint32_t row;
} TernPpRecord;

// By type id, then by table: a column's values or its off bits, or null where only the full function will do.
typedef struct TernPpColumns {
    void **const *types; // Never null, and with a first entry even if the count is 0.
    size_t count;
} TernPpColumns;

// Every TernWorld begins with this. It lists only what that view may do.
typedef struct TernPpShortcuts {
    TernPpRecord *const *pages;
    size_t page_count;
    TernPpColumns read, write, off;
} TernPpShortcuts;

#define TERN_PP_SHORTCUTS(world) ((const TernPpShortcuts *)(const void *)(world))

// What does not depend on the entity comes first and takes no branch, so that the compiler can lift it out of a loop.
TERN_INLINE void *tern_pp_column(const TernPpShortcuts *shortcuts, const TernPpColumns *columns, TernEntity entity,
                                 const TernType *type, size_t *row)
{
    const size_t listed = -(size_t)(type->id < columns->count);
    void *const *by_table = columns->types[type->id & listed];
    TernPpRecord *const *pages = shortcuts->pages;
    const size_t page = entity.index >> TERN_PP_PAGE_BITS;
    if (TERN_UNLIKELY(page >= (shortcuts->page_count & listed))) {
        return NULL;
    }
    const TernPpRecord *record = &pages[page][entity.index & ((1u << TERN_PP_PAGE_BITS) - 1)];
    *row = record->row;
    return TERN_LIKELY(record->generation == entity.generation) ? by_table[record->table] : NULL;
}

// Taking the handle in halves keeps gcc from holding it in a vector register all through the caller's loop.
TERN_PP_COLD __attribute__((pure)) const void *tern_pp_get_fully(const TernWorld *world, uint32_t index,
                                                                 uint32_t generation, const TernType *type)
{
    return tern_entity_get(world, TERN_LITERAL(TernEntity){index, generation}, type);
}

TERN_INLINE const void *tern_pp_get(const TernWorld *world, TernEntity entity, const TernType *type, size_t size)
{
    size_t row = 0;
    const void *values = tern_pp_column(TERN_PP_SHORTCUTS(world), &TERN_PP_SHORTCUTS(world)->read, entity, type, &row);
    return TERN_LIKELY(values) ? (const char *)values + row * size
                               : tern_pp_get_fully(world, entity.index, entity.generation, type);
}

TERN_INLINE void *tern_pp_edit(TernWorld *world, TernEntity entity, const TernType *type, size_t size)
{
    size_t row = 0;
    void *values = tern_pp_column(TERN_PP_SHORTCUTS(world), &TERN_PP_SHORTCUTS(world)->write, entity, type, &row);
    return TERN_LIKELY(values) ? (char *)values + row * size : tern_entity_edit(world, entity, type);
}

TERN_INLINE bool tern_pp_enable(TernWorld *world, TernEntity entity, const TernType *type, bool enabled)
{
    size_t row = 0;
    uint64_t *off =
        (uint64_t *)tern_pp_column(TERN_PP_SHORTCUTS(world), &TERN_PP_SHORTCUTS(world)->off, entity, type, &row);
    if (TERN_UNLIKELY(!off)) {
        return tern_entity_enable(world, entity, type, enabled);
    }
    const uint64_t bit = (uint64_t)1 << (row % 64);
    off[row / 64] = enabled ? off[row / 64] & ~bit : off[row / 64] | bit;
    return true;
}

#endif

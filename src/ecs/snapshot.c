// Taking snapshots.
#include "ecs/state.h"

TernSnapshot *tern_snapshot_create(void)
{
    return TERN_NEW(TernSnapshot);
}

void tern_snapshot_destroy(TernSnapshot *snapshot)
{
    if (snapshot) {
        tern_array_free(&snapshot->sections);
        tern_array_free(&snapshot->bytes);
        tern_free(snapshot);
    }
}

size_t tern_snapshot_size(const TernSnapshot *snapshot)
{
    return snapshot->bytes.count;
}

typedef struct Taking {
    TernSnapshot *snapshot;
    const Store *store;
} Taking;

static void store_list(void *user, const TernType *type, char *site);

static void store_items(Taking *taking, const TernType *type, const void *items, size_t count)
{
    if (count * type->size > 0) {
        memcpy(bytes_extend(&taking->snapshot->bytes, count * type->size), items, count * type->size);
    }
    for (size_t i = 0; (type->flags & TERN_TYPE_HAS_LISTS) && i < count; i++) {
        tern_value_sites(type, (char *)items + i * type->size, TERN_TYPE_HAS_LISTS, store_list, taking);
    }
}

static void store_list(void *user, const TernType *type, char *site)
{
    Taking *taking = user;
    TernList list;
    memcpy(&list, site, sizeof list);
    store_items(taking, type->element, tern_list_data(&taking->store->host, list), list.count);
}

void tern_snapshot_append(TernSnapshot *snapshot, const Store *store, const Section *section, const void *items)
{
    tern_array_push(&snapshot->sections, (StoredSection){*section, snapshot->bytes.count});
    store_items(&(Taking){snapshot, store}, section->type, items, section->count);
}

static void store_section(void *user, const Section *section, const void *items)
{
    const Taking *taking = user;
    tern_snapshot_append(taking->snapshot, taking->store, section, items);
}

void tern_snapshot_take(TernSnapshot *snapshot, const TernWorld *world)
{
    tern_access_need_direct(world, "tern_snapshot_take");
    snapshot->sections.count = snapshot->bytes.count = 0;
    tern_state_visit(world->store, true, store_section, &(Taking){snapshot, world->store});
}

const void *tern_snapshot_resource(const TernSnapshot *snapshot, const TernType *type)
{
    for (size_t i = 0; i < snapshot->sections.count; i++) {
        const StoredSection *stored = &snapshot->sections.items[i];
        if (stored->section.kind == SECTION_RESOURCE && stored->section.type == type) {
            return snapshot->bytes.items + stored->offset;
        }
    }
    return NULL;
}

// TernParent is the truth. The links between slots follow from it and add the order of siblings.
#include "ecs/store.h"

bool tern_hierarchy_allows(const Store *store, TernEntity child, TernEntity parent)
{
    const char *cause = NULL;
    if (!live_record(&store->slots, parent)) {
        cause = "the parent is not alive";
    } else if (slot_domain(child.index) < slot_domain(parent.index)) {
        cause = "a simulation entity cannot have a presentation entity as its parent";
    } else {
        // Only an entity with children can be above the parent, which keeps building a deep chain linear.
        const Links *links = slot_links(store, child.index);
        uint32_t slot = parent.index;
        while (links && links->first != NO_SLOT && slot != NO_SLOT && slot != child.index) {
            const Links *above = slot_links(store, slot);
            slot = above ? above->parent : NO_SLOT;
        }
        cause = slot == child.index ? "that would make a cycle" : NULL;
    }
    return !cause || tern_set_error("cannot make entity %u:%u a child of %u:%u: %s", child.index, child.generation,
                                    parent.index, parent.generation, cause);
}

static Links *need_links(Store *store, uint32_t slot)
{
    Page *page = slot_page(&store->slots, slot);
    if (!page->links) {
        page->links = tern_realloc(NULL, PAGE_SLOTS * sizeof *page->links);
        memset(page->links, 0xff, PAGE_SLOTS * sizeof *page->links);
    }
    return &page->links[slot % PAGE_SLOTS];
}

void tern_hierarchy_unlink(Store *store, uint32_t child)
{
    Links *links = slot_links(store, child);
    if (!links || links->parent == NO_SLOT) {
        return;
    }
    Links *parent = need_links(store, links->parent);
    *(links->previous == NO_SLOT ? &parent->first : &need_links(store, links->previous)->next) = links->next;
    *(links->next == NO_SLOT ? &parent->last : &need_links(store, links->next)->previous) = links->previous;
    links->parent = links->next = links->previous = NO_SLOT;
    store->hierarchy_version++;
}

void tern_hierarchy_link(Store *store, uint32_t child, uint32_t parent)
{
    tern_hierarchy_unlink(store, child);
    Links *links = need_links(store, child), *above = need_links(store, parent);
    links->parent = parent;
    links->previous = above->last;
    *(above->last == NO_SLOT ? &above->first : &need_links(store, above->last)->next) = child;
    above->last = child;
    store->hierarchy_version++;
}

bool tern_set_parent(TernWorld *world, TernEntity child, TernEntity parent)
{
    return tern_entity_set(world, child, &(TernValue){world->store->parent_type, &(TernParent){parent}}, 1);
}

// The first sibling from `slot` on that belongs to `widest` or a narrower domain.
static uint32_t first_within(const Store *store, uint32_t slot, Domain widest)
{
    while (slot != NO_SLOT && slot_domain(slot) > widest) {
        slot = slot_links(store, slot)->next;
    }
    return slot;
}

static Domain widest_seen(const TernWorld *world)
{
    return world->sees_presentation ? PRESENTATION : SIMULATION;
}

static Links links_of(const TernWorld *world, TernEntity entity)
{
    const Links *links = tern_alive(world, entity) ? slot_links(world->store, entity.index) : NULL;
    return links ? *links : (Links){NO_SLOT, NO_SLOT, NO_SLOT, NO_SLOT, NO_SLOT};
}

TernEntity tern_parent(const TernWorld *world, TernEntity entity)
{
    return slot_entity(world->store, links_of(world, entity).parent);
}

TernEntity tern_first_child(const TernWorld *world, TernEntity entity)
{
    return slot_entity(world->store, first_within(world->store, links_of(world, entity).first, widest_seen(world)));
}

TernEntity tern_next_sibling(const TernWorld *world, TernEntity entity)
{
    return slot_entity(world->store, first_within(world->store, links_of(world, entity).next, widest_seen(world)));
}

// Breadth first, with the output as the queue.
static void append_tree(const Store *store, HierarchyCache *cache, uint32_t root, Domain widest)
{
    size_t next = cache->entities.count;
    tern_array_push(&cache->entities, slot_entity(store, root));
    tern_array_push(&cache->parents, TERN_NO_PARENT);
    for (; next < cache->entities.count; next++) {
        uint32_t child = first_within(store, slot_links(store, cache->entities.items[next].index)->first, widest);
        for (; child != NO_SLOT; child = first_within(store, slot_links(store, child)->next, widest)) {
            tern_array_push(&cache->entities, slot_entity(store, child));
            tern_array_push(&cache->parents, (uint32_t)next);
        }
    }
    tern_array_push(&cache->trees, (uint32_t)cache->entities.count);
}

// Roots go by slot, so the order follows from the world's state and not from its history.
static void rebuild(const Store *store, HierarchyCache *cache, Domain widest)
{
    cache->entities.count = cache->parents.count = cache->trees.count = 0;
    tern_array_push(&cache->trees, 0);
    for (size_t page = 0; page < store->slots.directory.count; page++) {
        const Links *links = slot_page(&store->slots, (uint32_t)(page << PAGE_BITS))->links;
        for (uint32_t i = 0; links && page % DOMAIN_COUNT <= widest && i < PAGE_SLOTS; i++) {
            if (links[i].parent == NO_SLOT && first_within(store, links[i].first, widest) != NO_SLOT) {
                append_tree(store, cache, (uint32_t)(page << PAGE_BITS) + i, widest);
            }
        }
    }
    cache->version = store->hierarchy_version;
}

TernHierarchy tern_hierarchy_of(Store *store, Domain widest)
{
    HierarchyCache *cache = &store->hierarchies[widest];
    tern_spin_lock(&cache->lock);
    if (cache->version != store->hierarchy_version) {
        rebuild(store, cache, widest);
    }
    tern_spin_unlock(&cache->lock);
    return (TernHierarchy){
        .count = cache->entities.count,
        .entities = cache->entities.items,
        .parents = cache->parents.items,
        .tree_count = cache->trees.count - 1,
        .trees = cache->trees.items,
        .version = cache->version * DOMAIN_COUNT + widest,
    };
}

TernHierarchy tern_hierarchy(const TernWorld *world)
{
    return tern_hierarchy_of(world->store, widest_seen(world));
}

static bool is_current(const Store *store, const HierarchyCells *column)
{
    bool current = column->hierarchy_version == store->hierarchy_version &&
                   (column->side_version == store->side_version || !(column->type->flags & TERN_TYPE_PRESENTATION));
    for (size_t i = 0; current && i < column->tables.count; i++) {
        current = column->tables.items[i].table->version == column->tables.items[i].version;
    }
    return current;
}

static void find_cells(const TernWorld *world, const HierarchyCache *cache, HierarchyCells *column)
{
    const Store *store = world->store;
    uint64_t seen[(MAX_TABLES + 1) / BLOCK_ROWS];
    memset(seen, 0, block_count(store->tables.count) * sizeof *seen);
    column->tables.count = 0;
    tern_array_resize(&column->cells, cache->entities.count);
    for (size_t i = 0; i < cache->entities.count; i++) {
        const Record *record = slot_record(&store->slots, cache->entities.items[i].index);
        const Table *table = store->tables.items[record->table];
        const Column *found = row_column(table, record->row, column->type);
        column->cells.items[i] = found ? cell(found, record->row) : NULL;
        if (!bit_get(seen, record->table)) {
            bit_put(seen, record->table, true);
            tern_array_push(&column->tables, (TableVersion){table, table->version});
        }
    }
    column->hierarchy_version = store->hierarchy_version;
    column->side_version = store->side_version;
}

static void **cells_of(const TernWorld *world, const TernType *type)
{
    tern_hierarchy(world);
    HierarchyCache *cache = &world->store->hierarchies[widest_seen(world)];
    tern_spin_lock(&cache->lock);
    size_t i = 0;
    while (i < cache->columns.count && cache->columns.items[i].type != type) {
        i++;
    }
    if (i == cache->columns.count) {
        tern_array_push(&cache->columns, (HierarchyCells){.type = type});
    }
    HierarchyCells *column = &cache->columns.items[i];
    if (!is_current(world->store, column)) {
        find_cells(world, cache, column);
    }
    void **cells = column->cells.items;
    tern_spin_unlock(&cache->lock);
    return cells;
}

const void *const *tern_hierarchy_values(const TernWorld *world, const TernType *type)
{
    tern_access_check(world, type, READ_COMPONENT);
    return (const void *const *)cells_of(world, type);
}

void *const *tern_hierarchy_edit_values(TernWorld *world, const TernType *type)
{
    // Going through the entities checks the right to write each, and marks it as changed where that is watched.
    const TernHierarchy all = tern_hierarchy(world);
    const TypeState *state = known_type(world->store, type);
    const size_t count = (state && state->watched) || world->author.domain == PRESENTATION ? all.count : 0;
    void *unused[256];
    tern_entity_edit_many(world, NULL, 0, type, unused);
    for (size_t done = 0; done < count; done += TERN_COUNT(unused)) {
        tern_entity_edit_many(world, all.entities + done, TERN_MIN(count - done, TERN_COUNT(unused)), type, unused);
    }
    return cells_of(world, type);
}

void tern_hierarchy_free(HierarchyCache *cache)
{
    for (size_t i = 0; i < cache->columns.count; i++) {
        tern_array_free(&cache->columns.items[i].tables);
        tern_array_free(&cache->columns.items[i].cells);
    }
    tern_array_free(&cache->columns);
    tern_array_free(&cache->entities);
    tern_array_free(&cache->parents);
    tern_array_free(&cache->trees);
}

TernEntity tern_next_below(const TernWorld *world, TernEntity top, TernEntity entity)
{
    TernEntity next = tern_first_child(world, entity);
    for (; tern_entity_is_null(next) && !tern_entity_is_null(entity) && !tern_entity_equal(entity, top);
         entity = tern_parent(world, entity)) {
        next = tern_next_sibling(world, entity);
    }
    return next;
}

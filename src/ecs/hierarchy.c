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

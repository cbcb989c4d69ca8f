// The data of a world, and the TernWorld views through which it is reached.
#ifndef TERN_ECS_STORE_H
#define TERN_ECS_STORE_H

#include "core/pool.h"
#include "ecs/table.h"

typedef struct Channel Channel;
typedef struct Lane Lane;
typedef struct Recipe Recipe;
typedef struct Runner Runner;

typedef TERN_ARRAY(char) Bytes;
typedef TERN_ARRAY(const TernType *) TypeArray;
typedef TERN_ARRAY(Table *) TableArray;

enum {
    MAX_VALUES = 64, // In one call of spawn or set.
    OUTSIDE_SIMULATION = TERN_TYPE_PRESENTATION | TERN_TYPE_SERVICE,
};

// What a view may do with a type.
typedef enum Right {
    READ_COMPONENT = 1,
    WRITE_COMPONENT = 2,
    READ_RESOURCE = 4,
    WRITE_RESOURCE = 8,
    EVERY_RIGHT = 15,
} Right;

typedef enum ViewMode {
    VIEW_DIRECT, // Nothing else is running, so changes apply at once, unless a query is being walked.
    VIEW_DEFERRED,
    VIEW_FROZEN,
} ViewMode;

// Who asks for a change.
typedef struct Author {
    const TernType *owner; // The tag of a feature, which its entities and resources carry. May be null.
    Domain domain;
} Author;

struct TernWorld {
    TernPpShortcuts shortcuts;
    Store *store;
    ViewMode mode;
    bool restricted;        // Rights are checked.
    bool sees_presentation; // False for the simulation's systems.
    uint8_t grants;         // Rights over every type.
    Author author;
    const Runner *runner; // Null outside systems.
    Lane *lane;
};

typedef struct Commands {
    Bytes bytes;
    size_t last; // Where the latest command begins, so that a spawn of the same shape can join it.
} Commands;

// What a world knows about one type.
typedef struct TypeState {
    const TernType *type;
    void *resource; // Allocated once, so that it never moves.
    const TernType *resource_owner;
    bool has_resource, watched;
    Channel *events[DOMAIN_COUNT], *removals[DOMAIN_COUNT]; // By the domain of their readers; null if there are none.
} TypeState;

enum {
    HEAP_SEGMENTS = 26,
    HEAP_CLASSES = 32,
};

// The memory of lists. Which block a list gets depends on timing, so nothing may hash or compare a block's number.
typedef struct Heap {
    TernSpinLock lock;
    struct HeapBlock *segments[HEAP_SEGMENTS]; // Each twice as long as the last. They never move.
    uint32_t block_count, in_use;
    uint32_t free[HEAP_CLASSES]; // By the logarithm of their size.
} Heap;

typedef struct TableVersion {
    const Table *table;
    uint64_t version;
} TableVersion;

// Where one component of each entity of the hierarchy is.
typedef struct HierarchyCells {
    const TernType *type;
    uint64_t hierarchy_version, side_version;
    TERN_ARRAY(TableVersion) tables;
    TERN_ARRAY(void *) cells;
} HierarchyCells;

typedef struct HierarchyCache {
    TernSpinLock lock;
    uint64_t version;
    EntityArray entities;
    TERN_ARRAY(uint32_t) parents, trees;
    TERN_ARRAY(HierarchyCells) columns;
} HierarchyCache;

// Events on their way into a tick's input record.
typedef struct Inbox {
    TERN_ARRAY(TernValue) events;
    TernArena values;
    size_t bytes;
} Inbox;

typedef TERN_ARRAY(void **) ColumnsByType;

typedef struct Shortcuts {
    ColumnsByType read, write, off;
    void **none; // Stands for a type with no shortcut in any table.
    size_t width;
    uint64_t version; // Grows with every change to the above.
} Shortcuts;

// A component inside one of the values given to spawn or set.
typedef struct Part {
    const TernType *type;
    size_t value, offset;
    bool fill;     // It came in a bundle, so zero fields take defaults.
    bool replaces; // Used by set: there is an older value to drop.
} Part;

typedef struct OutsideState {
    const TernType *tag; // Named "state(NAME)".
    TernStateHooks hooks;
} OutsideState;

struct Store {
    TernWorld host;
    Slots slots;
    TableArray tables; // By index.
    Recipe *last_recipe;
    // Rises by two when a column moves, a table stops being plain or the host changes its author.
    uint64_t layout_version;
    atomic_int walks; // Queries being walked through direct views.
    Commands walk_commands;

    TableArray ordered; // By domain, then key.
    TernMap table_by_key;
    TernMap recipe_by_key;
    TERN_ARRAY(Recipe *) recipes;
    TERN_ARRAY(TypeState) types; // By type id. It grows only while nothing else is running.
    TypeArray named;             // Those in `types`, in the order of their name hashes.
    const TernType *parent_type;

    TERN_ARRAY(TernQuery *) queries;
    TERN_ARRAY(Runner *) runners; // In the order of their keys.
    TERN_ARRAY(Channel *) channels;
    TERN_ARRAY(OutsideState) outside; // In the order of their names.
    Shortcuts shortcuts;
    Inbox inbox;
    Heap heap;
    HierarchyCache hierarchies[DOMAIN_COUNT];
    uint64_t hierarchy_version, resource_version, side_version;
    uint64_t clocks[DOMAIN_COUNT];
    bool watching; // Some type is watched, so systems need readings of the clocks.

    bool muted;      // The tick is a rehearsal: nothing of it may reach presentation.
    bool predicting; // The tick is a guess, which frames see and nothing else outside the world may.
    bool returning;  // The restore only takes back guesses, so it counts as none.
    Bytes limbo;     // Keepsakes of the entities that such restores took away.
    // Unless it is null, frames get only the events that it passes.
    bool (*sieve)(void *user, const TernType *type, const void *event);
    void *sieve_user;
    bool unreported; // Removals reach no reader.
    bool checking;   // Systems keep fingerprints of what they wrote.
    uint64_t dropped_commands, dropped_events, restores;
    TernJobs *jobs;
    void *app;

    // Scratch space of single functions, kept so that a steady tick allocates nothing.
    TERN_ARRAY(Part) parts;
    TypeArray scratch_types;
    EntityArray scratch_entities;
    Bytes scratch_bytes;
    TERN_ARRAY(SlotLane *) dealt[DOMAIN_COUNT];
};

// world.c

// Earlier results move.
TypeState *tern_type_state(Store *store, const TernType *type);
// A direct view for applying an author's changes.
TernWorld tern_direct_view(Store *store, Author author);
// Removes the resources that a feature added or, for null, that none did.
void tern_store_release_resources(Store *store, const TernType *owner);
// Calls the destroy function of every component that has one, and empties the tables. Only for a world that is ending.
void tern_store_release_components(Store *store);
// Takes a component off every entity.
void tern_world_strip(TernWorld *world, const TernType *type);

// shortcuts.c

TernPpShortcuts tern_no_shortcuts(void);
// Call when the host's author has changed.
void tern_shortcuts_publish(Store *store);
// Gives a system's first lanes the shortcuts that it has the right to, for one run.
void tern_shortcuts_lend(Runner *runner, size_t lanes);
void tern_shortcuts_free(Shortcuts *shortcuts);

// access.c. All of these abort with a message that names the fix.

void tern_access_check(const TernWorld *world, const TernType *type, Right right);
// That the view may add, remove or write this component of this entity. A null type means the entity itself.
void tern_access_check_change(const TernWorld *world, TernEntity entity, const TernType *type);
void tern_access_need_direct(const TernWorld *world, const char *function);
// Where the view's deferred changes go.
Commands *tern_access_commands(TernWorld *world, const char *function);
const char *tern_access_name(const TernWorld *world);

// entity.c and components.c: the immediate forms, without checks of rights.

bool tern_store_despawn(Store *store, TernEntity entity);
void tern_store_despawn_all(const TernWorld *world, const TernType *type);
bool tern_store_set(Store *store, TernEntity entity, const TernValue *values, size_t count);
bool tern_store_remove(Store *store, TernEntity entity, const TernType *type, bool strict);
bool tern_store_enable(Store *store, TernEntity entity, const TernType *type, bool enabled);
// Fills `store->parts` with the components inside the values.
void tern_store_flatten(Store *store, const TernValue *values, size_t count);
void tern_fill_defaults(const TernType *type, char *value);

// spawn.c

// One value for each of several entities.
typedef struct Source {
    const char *data;
    size_t stride;
} Source;

// Spawns entities whose handles are taken already.
void tern_store_spawn(Store *store, Author author, const TernValue *shape, size_t value_count, const Source *sources,
                      Source handles, size_t count);
void tern_store_free_recipes(Store *store);

// hierarchy.c

bool tern_hierarchy_allows(const Store *store, TernEntity child, TernEntity parent);
void tern_hierarchy_link(Store *store, uint32_t child, uint32_t parent);
void tern_hierarchy_unlink(Store *store, uint32_t child);
TernHierarchy tern_hierarchy_of(Store *store, Domain widest);
void tern_hierarchy_free(HierarchyCache *cache);

// resource.c

bool tern_store_put_resource(Store *store, TernValue value, const TernType *owner, bool replace);
bool tern_store_take_resource(Store *store, const TernType *type, void *taken);
// The resource's memory, marked as present, for the caller to fill.
void *tern_store_resource_room(Store *store, const TernType *type);

// list.c

void tern_heap_release(Heap *heap, uint32_t block);
void tern_heap_free(Heap *heap);

// value.c

typedef void SiteFunction(void *user, const TernType *type, char *site);
// Visits the lists and strings in a value if `flag` is TERN_TYPE_HAS_LISTS, or else its entities and the lists that
// hold some. It does not look inside lists. A site may be unaligned.
void tern_value_sites(const TernType *type, char *value, uint32_t flag, SiteFunction *visit, void *user);
void tern_values_drop(Store *store, const TernType *type, const void *values, size_t count);
// Overwrites a value, dropping what only the old one owned.
void tern_value_replace(Store *store, const TernType *type, char *old, const void *fresh);
// Gives values whose lists are in `from` copies of them in `to`.
void tern_values_clone(Store *to, const Store *from, const TernType *type, void *values, size_t count);
// Hashes one field of `count` rows. It skips padding, and hashes lists by their items.
uint64_t tern_field_hash(const Store *store, TernField field, Source rows, size_t count, uint64_t seed);

static inline bool needs_drop(const TernType *type)
{
    return (type->flags & TERN_TYPE_HAS_LISTS) || type->destroy;
}

static inline bool is_direct(const TernWorld *world)
{
    return TERN_LIKELY(world->mode == VIEW_DIRECT &&
                       atomic_load_explicit(&world->store->walks, memory_order_relaxed) == 0);
}

static inline const TypeState *known_type(const Store *store, const TernType *type)
{
    return type->id < store->types.count && store->types.items[type->id].type ? &store->types.items[type->id] : NULL;
}

static inline const void *value_data(TernValue value)
{
    return TERN_LIKELY(value.data) ? value.data : value.type->defaults;
}

static inline Links *slot_links(const Store *store, uint32_t slot)
{
    Links *links = slot_page(&store->slots, slot)->links;
    return links ? &links[slot % PAGE_SLOTS] : NULL;
}

static inline TernEntity slot_entity(const Store *store, uint32_t slot)
{
    return slot == NO_SLOT ? (TernEntity){0, 0} : (TernEntity){slot, slot_record(&store->slots, slot)->generation};
}

static inline char *bytes_extend(Bytes *bytes, size_t size)
{
    tern_array_reserve(bytes, bytes->count + TERN_MAX(size, 1));
    char *room = bytes->items + bytes->count;
    bytes->count += size;
    return room;
}

#endif

// Spawning. Each sequence of types is worked out once, into a recipe.
#include "ecs/commands.h"
#include "ecs/runner.h"

#define BROUGHT UINT32_MAX    // As a step's value: there is none, so the defaults are used.
#define OVERRIDDEN UINT32_MAX // As a step's column: a later value replaces this one.

typedef struct Step {
    uint32_t column, value, offset, size;
    const TernType *type;
    bool fill;
    char *data; // The column's, as of the recipe's layout version.
} Step;

struct Recipe {
    Author author;
    Table *table;
    bool simple; // Each step is nothing but a copy.
    // If it is simple and has no bundles, the first steps are those of the values, one each, and this is their number.
    size_t in_step;
    uint64_t layout_version; // At which its table was plain. Odd if it never was.
    TypeArray types;
    TERN_ARRAY(Step) steps;
};

static Step *find_step(const Recipe *recipe, const TernType *type)
{
    for (size_t i = 0; i < recipe->steps.count; i++) {
        if (recipe->steps.items[i].type == type && recipe->steps.items[i].column != OVERRIDDEN) {
            return &recipe->steps.items[i];
        }
    }
    return NULL;
}

static void add_brought(Recipe *recipe, const TernType *type)
{
    if (!find_step(recipe, type)) {
        tern_array_push(&recipe->steps, (Step){.value = BROUGHT, .size = (uint32_t)type->size, .type = type});
    }
}

static void list_steps(Store *store, Recipe *recipe, const TernValue *values, size_t count)
{
    tern_store_flatten(store, values, count);
    for (size_t i = 0; i < store->parts.count; i++) {
        const Part part = store->parts.items[i];
        Step *earlier = find_step(recipe, part.type);
        if (earlier) {
            earlier->column = OVERRIDDEN;
        }
        const Step step = {
            0, (uint32_t)part.value, (uint32_t)part.offset, (uint32_t)part.type->size, part.type, part.fill, NULL};
        tern_array_push(&recipe->steps, step);
    }
    if (recipe->author.owner) {
        add_brought(recipe, recipe->author.owner);
    }
    for (size_t i = 0; i < recipe->steps.count; i++) {
        const TernType *type = recipe->steps.items[i].type;
        for (size_t k = 0; k < type->bring_count; k++) {
            if (may_bring(type, type->brings[k], recipe->author.domain)) {
                add_brought(recipe, type->brings[k]);
            }
        }
    }
}

static void place_steps(Store *store, Recipe *recipe)
{
    const Domain domain = recipe->author.domain;
    TypeArray *key = &store->scratch_types;
    key->count = 0;
    for (size_t i = 0; i < recipe->steps.count; i++) {
        const Step *step = &recipe->steps.items[i];
        if (step->column != OVERRIDDEN && !is_side_type(step->type, domain)) {
            tern_array_push(key, step->type);
        }
    }
    Table *table = recipe->table = tern_table_find(store, domain, key->items, key->count);

    recipe->simple = true;
    size_t kept = 0;
    for (size_t i = 0; i < recipe->steps.count; i++) {
        Step step = recipe->steps.items[i];
        const bool side = is_side_type(step.type, domain);
        recipe->simple &= !side && !step.fill && step.column != OVERRIDDEN && step.type != store->parent_type;
        if (step.column != OVERRIDDEN) {
            const Column *column =
                side ? tern_table_side_column(store, table, step.type) : table_column(table, step.type);
            step.column = (uint32_t)(column - table->columns);
        }
        if (step.size || side || step.value != BROUGHT) {
            recipe->steps.items[kept++] = step;
        }
    }
    recipe->steps.count = kept;
    bool in_step = recipe->simple && kept >= recipe->types.count;
    for (size_t i = 0; in_step && i < recipe->types.count; i++) {
        in_step = recipe->steps.items[i].type == recipe->types.items[i];
    }
    recipe->in_step = in_step ? recipe->types.count : SIZE_MAX;
}

static inline bool recipe_fits(const Recipe *recipe, Author author, const TernValue *values, size_t count)
{
    if (recipe->types.count != count || recipe->author.owner != author.owner ||
        recipe->author.domain != author.domain) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        if (recipe->types.items[i] != values[i].type) {
            return false;
        }
    }
    return true;
}

static Recipe *look_up_recipe(Store *store, Author author, const TernValue *values, size_t count)
{
    TERN_ASSERT(count <= MAX_VALUES, "one call takes at most %d values; gather some in a bundle", MAX_VALUES);
    uint64_t key = (author.owner ? author.owner->name_hash : 0) + author.domain;
    for (size_t i = 0; i < count; i++) {
        key = key * 0x9e3779b97f4a7c15u + values[i].type->name_hash;
    }
    for (uint64_t index = 0; tern_map_get(&store->recipe_by_key, key, &index); key++) {
        if (recipe_fits(store->recipes.items[index], author, values, count)) {
            return store->recipes.items[index];
        }
    }
    Recipe *recipe = TERN_NEW(Recipe);
    recipe->author = author;
    recipe->layout_version = 1;
    for (size_t i = 0; i < count; i++) {
        tern_array_push(&recipe->types, values[i].type);
    }
    list_steps(store, recipe, values, count);
    place_steps(store, recipe);
    tern_map_set(&store->recipe_by_key, key, store->recipes.count);
    tern_array_push(&store->recipes, recipe);
    return recipe;
}

static inline const Recipe *find_recipe(Store *store, Author author, const TernValue *values, size_t count)
{
    if (TERN_UNLIKELY(!store->last_recipe || !recipe_fits(store->last_recipe, author, values, count))) {
        store->last_recipe = look_up_recipe(store, author, values, count);
    }
    return store->last_recipe;
}

void tern_store_free_recipes(Store *store)
{
    for (size_t i = 0; i < store->recipes.count; i++) {
        tern_array_free(&store->recipes.items[i]->types);
        tern_array_free(&store->recipes.items[i]->steps);
        tern_free(store->recipes.items[i]);
    }
    tern_array_free(&store->recipes);
    tern_map_free(&store->recipe_by_key);
}

static inline void copy_rows(char *to, Source source, size_t size, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        copy_item(to + i * size, source.data + i * source.stride, size);
    }
}

static void run_step(Store *store, Table *table, const Step *step, const Source *sources, size_t first, size_t count)
{
    const Source source = step->value == BROUGHT
                              ? (Source){step->type->defaults, 0}
                              : (Source){sources[step->value].data + step->offset, sources[step->value].stride};
    if (step->column == OVERRIDDEN) {
        for (size_t i = 0; i < count; i++) {
            tern_values_drop(store, step->type, source.data + i * source.stride, 1);
        }
        return;
    }
    Column *column = &table->columns[step->column];
    const size_t size = step->size;
    char *to = cell(column, first);
    if (source.stride == size) {
        memcpy(to, source.data, count * size);
    } else if (size == 12) {
        copy_rows(to, source, 12, count);
    } else if (size > 0) {
        copy_rows(to, source, size, count);
    }
    for (size_t i = 0; step->fill && i < count; i++) {
        tern_fill_defaults(step->type, to + i * size);
    }
    for (size_t i = 0; column->side && i < count; i++) {
        tern_cell_attach(store, column, first + i);
    }
}

// The entity never had a parent, so nobody is told of a removal.
static void drop_null_parent(Store *store, TernEntity child)
{
    store->unreported = true;
    tern_store_remove(store, child, store->parent_type, false);
    store->unreported = false;
}

// Linking can move and despawn rows, so it goes by handles.
static void join_parents(Store *store, const Table *table, size_t first, size_t count)
{
    EntityArray children = store->scratch_entities;
    store->scratch_entities = (EntityArray){0};
    tern_array_resize(&children, count);
    memcpy(children.items, table->entities + first, count * sizeof(TernEntity));
    for (size_t i = 0; i < count; i++) {
        const TernEntity child = children.items[i];
        const Record *record = live_record(&store->slots, child);
        const TernEntity parent =
            ((const TernParent *)cell(table_column(table, store->parent_type), record->row))->entity;
        if (tern_entity_is_null(parent)) {
            drop_null_parent(store, child);
        } else if (tern_hierarchy_allows(store, child, parent)) {
            tern_hierarchy_link(store, child.index, parent.index);
        } else {
            store->dropped_commands++;
            tern_store_despawn(store, child);
        }
    }
    tern_array_free(&store->scratch_entities);
    store->scratch_entities = children;
}

// The rows have their entities and records already.
static void fill_rows(Store *store, const Recipe *recipe, const Source *sources, size_t first, size_t count)
{
    Table *table = recipe->table;
    if (!table->plain) {
        tern_rows_begin(store, table, first, count);
    }
    for (size_t i = 0; i < recipe->steps.count; i++) {
        run_step(store, table, &recipe->steps.items[i], sources, first, count);
    }
    if (!recipe->simple && table_column(table, store->parent_type)) {
        join_parents(store, table, first, count);
    }
}

static inline void seat(Store *store, Table *table, size_t row, TernEntity entity)
{
    table->entities[row] = entity;
    *slot_record(&store->slots, entity.index) = record_at(entity, table, row);
}

void tern_store_spawn(Store *store, Author author, const TernValue *shape, size_t value_count, const Source *sources,
                      Source handles, size_t count)
{
    // Working through the rows in pieces reads each from memory once, however many columns it feeds.
    const size_t piece = 512;
    const Recipe *recipe = find_recipe(store, author, shape, value_count);
    Table *table = recipe->table;
    if (count > table->capacity - table->count) {
        tern_table_grow(table, table->count + count);
    }
    Source moved[MAX_VALUES];
    for (size_t done = 0; done < count; done += piece) {
        const size_t rows = TERN_MIN(piece, count - done), first = table_append(table, rows);
        for (size_t i = 0; i < rows; i++) {
            TernEntity entity;
            memcpy(&entity, handles.data + (done + i) * handles.stride, sizeof entity);
            seat(store, table, first + i, entity);
        }
        for (size_t i = 0; i < value_count; i++) {
            moved[i] = (Source){sources[i].data + done * sources[i].stride, sources[i].stride};
        }
        fill_rows(store, recipe, moved, first, rows);
    }
}

static __attribute__((noinline)) TernEntity spawn_later(TernWorld *world, const TernValue *values, size_t count)
{
    Commands *commands = tern_access_commands(world, "tern_spawn");
    Slots *slots = &world->store->slots;
    const TernEntity entity = world->mode == VIEW_DEFERRED
                                  ? take_slot_in_lane(slots, world->author.domain, &world->lane->slots)
                                  : take_slot(slots, world->author.domain);
    tern_commands_record(commands, world, COMMAND_SPAWN, entity, values, count);
    return entity;
}

// Every command of a lane has the same author, so a spawn that repeats the last one's types only adds a row to it.
static __attribute__((noinline)) TernEntity spawn_in_lane(TernWorld *world, const TernValue *values, size_t count)
{
    Lane *lane = world->lane;
    Bytes *bytes = &lane->commands.bytes;
    if (bytes->count == 0 || !lane_has_slot(&lane->slots)) {
        return spawn_later(world, values, count);
    }
    Command *command = (Command *)(bytes->items + lane->commands.last);
    if (command->kind != COMMAND_SPAWN || command->type_count != count ||
        command->row_size > bytes->capacity - bytes->count) {
        return spawn_later(world, values, count);
    }
    char *to = bytes->items + bytes->count + sizeof(TernEntity);
    for (size_t i = 0; i < count; i++) {
        const TernType *type = values[i].type;
        if (TERN_UNLIKELY(type != command_types(command)[i])) {
            return spawn_later(world, values, count);
        }
        const size_t size = type->size;
        copy_fresh(to, value_data(values[i]), size);
        to += size;
    }
    const TernEntity entity = take_ready_slot(&world->store->slots, world->author.domain, &lane->slots);
    char *row = bytes->items + bytes->count;
    bytes->count += command->row_size;
    command->row_count++;
    memcpy(row, &entity, sizeof entity);
    expect_appends(row);
    return entity;
}

// The values may point into the very table that must now grow, so they are copied first.
static __attribute__((noinline)) TernEntity spawn_carefully(TernWorld *world, const TernValue *values, size_t count)
{
    Store *store = world->store;
    size_t size = 0;
    for (size_t i = 0; i < count; i++) {
        size += values[i].type->size;
    }
    store->scratch_bytes.count = 0;
    char *copy = bytes_extend(&store->scratch_bytes, size);
    Source sources[MAX_VALUES];
    for (size_t i = 0; i < count; i++) {
        copy_item(copy, value_data(values[i]), values[i].type->size);
        sources[i] = (Source){copy, 0};
        copy += values[i].type->size;
    }
    const TernEntity entity = take_slot(&store->slots, world->author.domain);
    tern_store_spawn(store, world->author, values, count, sources, (Source){(const char *)&entity, 0}, 1);
    return entity;
}

static void note_columns(const Store *store, Recipe *recipe)
{
    for (size_t i = 0; i < recipe->steps.count; i++) {
        recipe->steps.items[i].data = recipe->table->columns[recipe->steps.items[i].column].data;
    }
    recipe->layout_version = store->layout_version;
}

static __attribute__((noinline)) TernEntity spawn_by_any_recipe(TernWorld *world, const TernValue *values, size_t count)
{
    if (!is_direct(world)) {
        return spawn_later(world, values, count);
    }
    Store *store = world->store;
    const Recipe *recipe = find_recipe(store, world->author, values, count);
    Table *table = recipe->table;
    const size_t row = table->count;
    if (!recipe->simple || row == table->capacity) {
        return spawn_carefully(world, values, count);
    }
    table->count = row + 1;
    const TernEntity entity = take_slot(&store->slots, world->author.domain);
    seat(store, table, row, entity);
    for (size_t i = 0; i < recipe->steps.count; i++) {
        const Step *step = &recipe->steps.items[i];
        const char *from = step->value == BROUGHT ? step->type->defaults
                                                  : (const char *)value_data(values[step->value]) + step->offset;
        copy_fresh(cell(&table->columns[step->column], row), from, step->size);
    }
    if (!table->plain) {
        tern_rows_begin(store, table, row, 1);
    } else if (recipe->layout_version != store->layout_version) {
        note_columns(store, store->last_recipe);
    }
    return entity;
}

static __attribute__((noinline)) TernEntity bring_defaults(const Recipe *recipe, size_t row, TernEntity entity)
{
    for (size_t i = recipe->in_step; i < recipe->steps.count; i++) {
        const Step *step = &recipe->steps.items[i];
        copy_item(step->data + row * step->size, step->type->defaults, step->size);
    }
    return entity;
}

// Bets that this spawn is like the last one. It copies into the row beyond the table's end while it checks, so that
// losing the bet leaves nothing to undo.
TernEntity tern_entity_spawn(TernWorld *world, const TernValue *values, size_t count)
{
    if (world->mode != VIEW_DIRECT) {
        return world->mode == VIEW_DEFERRED ? spawn_in_lane(world, values, count) : spawn_later(world, values, count);
    }
    Store *store = world->store;
    const Recipe *recipe = store->last_recipe;
    EntityArray *free = &store->slots.pools[SIMULATION].free;
    if (TERN_UNLIKELY(!recipe || recipe->layout_version != store->layout_version || recipe->in_step != count ||
                      recipe->author.owner != world->author.owner || (recipe->author.domain | world->author.domain) ||
                      !is_direct(world) || recipe->table->count == recipe->table->capacity || free->count == 0)) {
        return spawn_by_any_recipe(world, values, count);
    }
    Table *table = recipe->table;
    const size_t row = table->count;
    const Step *step = recipe->steps.items;
    for (size_t i = 0; i < count; i++, step++) {
        const void *from = values[i].data;
        if (TERN_UNLIKELY(values[i].type != step->type)) {
            return spawn_by_any_recipe(world, values, count);
        }
        char *to = step->data + row * step->size;
        copy_fresh(to, TERN_LIKELY(from) ? from : step->type->defaults, step->size);
        expect_appends(to);
    }
    table->count = row + 1;
    const TernEntity entity = tern_array_pop(free);
    TernEntity *cell = &table->entities[row];
    Record *record = slot_record(&store->slots, entity.index);
    *cell = entity;
    record->generation = (uint16_t)entity.generation;
    record->table = table->index;
    record->row = (uint32_t)row;
    expect_appends(cell);
    return TERN_LIKELY(recipe->in_step == recipe->steps.count) ? entity : bring_defaults(recipe, row, entity);
}

// Two at a time, as halves of vectors, which the compiler does not find for these structs by itself.
static void number_page(Record *records, TernEntity *entities, Record first, uint32_t slot)
{
    typedef uint32_t Pair __attribute__((vector_size(16)));
    Pair record, entity = {slot, 1, slot + 1, 1};
    memcpy(&record, (const Record[]){first, {first.generation, first.table, first.row + 1}}, sizeof record);
    for (size_t i = 0; i < PAGE_SLOTS; i += 2, record += (Pair){0, 2, 0, 2}, entity += (Pair){2, 0, 2, 0}) {
        memcpy(&records[i], &record, sizeof record);
        memcpy(&entities[i], &entity, sizeof entity);
    }
}

// Gives handles to the rows of at most one page, and returns the row after them.
static size_t seat_some(Store *store, Table *table, size_t row, size_t end)
{
    const EntityArray *free = &store->slots.pools[table->domain].free;
    if (free->count > 0 || end - row < PAGE_SLOTS) {
        do {
            seat(store, table, row++, take_slot(&store->slots, table->domain));
        } while (row < end && row % PAGE_SLOTS != 0 && free->count > 0);
        return row;
    }
    const uint32_t slot = tern_slots_open_next_page(&store->slots, table->domain);
    number_page(slot_record(&store->slots, slot), table->entities + row, (Record){1, table->index, (uint32_t)row},
                slot);
    return row + PAGE_SLOTS;
}

// Moves the sources that lie in the table itself, which is about to grow, into the arena.
static void rescue_sources(const Table *table, Source *sources, size_t source_count, size_t rows, TernArena *arena)
{
    for (size_t i = 0; i < source_count; i++) {
        for (size_t k = 0; k < table->column_count; k++) {
            const Column *column = &table->columns[k];
            if ((uintptr_t)sources[i].data - (uintptr_t)column->data < table->count * column->size) {
                sources[i].data = tern_arena_copy(arena, sources[i].data, rows * sources[i].stride);
            }
        }
    }
}

void tern_spawn_many(TernWorld *world, size_t count, const TernValue *columns, size_t column_count, TernEntity *spawned)
{
    TERN_ASSERT(column_count <= MAX_VALUES, "one call takes at most %d values; gather some in a bundle", MAX_VALUES);
    Source sources[MAX_VALUES];
    for (size_t i = 0; i < column_count; i++) {
        sources[i] = (Source){value_data(columns[i]), columns[i].data ? columns[i].type->size : 0};
    }
    if (!is_direct(world)) {
        TernValue values[MAX_VALUES];
        for (size_t row = 0; row < count; row++) {
            for (size_t i = 0; i < column_count; i++) {
                values[i] = (TernValue){columns[i].type, sources[i].data + row * sources[i].stride};
            }
            const TernEntity entity = spawn_later(world, values, column_count);
            if (spawned) {
                spawned[row] = entity;
            }
        }
    } else if (count > 0) {
        Store *store = world->store;
        const Recipe *recipe = find_recipe(store, world->author, columns, column_count);
        TernArena rescued = {0};
        if (count > recipe->table->capacity - recipe->table->count) {
            rescue_sources(recipe->table, sources, column_count, count, &rescued);
        }
        const size_t first = table_append(recipe->table, count);
        for (size_t row = first, next = 0; row < first + count; row = next) {
            next = seat_some(store, recipe->table, row, first + count);
            if (spawned) {
                memcpy(spawned + (row - first), recipe->table->entities + row, (next - row) * sizeof *spawned);
            }
        }
        fill_rows(store, recipe, sources, first, count);
        tern_arena_free(&rescued);
    }
}

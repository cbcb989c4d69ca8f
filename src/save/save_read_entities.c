// A save's entities, with their slots, hierarchy and change marks.
#include "save_read.h"

enum {
    SPARE_ROWS = 16,    // What the smallest table has room for.
    COLUMN_COST = 1024, // About what a column takes besides its values.
};

static bool need_page(SaveReader *reader, const TernYaml *node, uint32_t page, uint64_t *place)
{
    if (tern_map_get(&reader->page_places, reader->salt + page, place)) {
        return true;
    }
    if (reader->pages.count == SAVE_MAX_PAGES) {
        return tern_fail_save_limits(node);
    }
    *place = reader->slots.count;
    tern_map_set(&reader->page_places, reader->salt + page, *place);
    tern_array_push(&reader->pages, page);
    tern_array_resize(&reader->slots, (size_t)*place + PAGE_SLOTS);
    memset(reader->slots.items + *place, 0, PAGE_SLOTS * sizeof(uint32_t));
    return true;
}

static bool read_pages(SaveReader *reader, const TernYaml *pages)
{
    bool fine = tern_yaml_expect(pages, TERN_YAML_LIST) &&
                (tern_yaml_count(pages) <= SAVE_MAX_PAGES || tern_fail_save_limits(pages));
    for (size_t i = 0; fine && i < tern_yaml_count(pages); i++) {
        const TernYaml *node = &pages->items[i];
        uint64_t page = 0;
        fine = tern_yaml_uint(node, MAX_PAGES - 1, &page) &&
               (page % DOMAIN_COUNT == SIMULATION || tern_yaml_mismatch(node, "an even number")) &&
               need_page(reader, node, (uint32_t)page, &page);
    }
    return fine;
}

// An entity that was added by hand may take a slot from the free list.
static bool read_free(SaveReader *reader, const TernYaml *node)
{
    EntityArray *free = &reader->handles;
    if (!tern_read_handles(&reader->codec, node, free)) {
        return false;
    }
    size_t kept = 0;
    for (size_t i = 0; i < free->count; i++) {
        uint64_t place = 0;
        if (!need_page(reader, node, free->items[i].index >> PAGE_BITS, &place)) {
            return false;
        }
        uint32_t *slot = &reader->slots.items[place + free->items[i].index % PAGE_SLOTS];
        if (!*slot) {
            *slot = FREE_SLOT;
            free->items[kept++] = free->items[i];
        }
    }
    emit_section(reader, (Section){SECTION_PAGES, TERN_TYPE(uint32_t), NULL, 0, reader->pages.count},
                 reader->pages.items);
    emit_section(reader, (Section){SECTION_FREE, TERN_TYPE(TernEntity), NULL, 0, kept}, free->items);
    return true;
}

// Null unless it is alive.
static ReadEntity *find_entity(const SaveReader *reader, TernEntity handle)
{
    uint64_t place = 0;
    const bool paged = tern_map_get(&reader->page_places, reader->salt + (handle.index >> PAGE_BITS), &place);
    const uint32_t slot = paged ? reader->slots.items[place + handle.index % PAGE_SLOTS] : 0;
    ReadEntity *entity = slot && slot != FREE_SLOT ? &reader->entities.items[slot - 1] : NULL;
    return entity && entity->table->rows.items[entity->row].generation == handle.generation ? entity : NULL;
}

static ReadColumn *find_column(ReadTable *table, const TernType *type)
{
    for (size_t i = 0; i < table->column_count; i++) {
        if (table->columns[i].type == type) {
            return &table->columns[i];
        }
    }
    return NULL;
}

static bool check_parts(SaveReader *reader)
{
    for (size_t i = 0; i < reader->parts.count; i++) {
        const Typed part = reader->parts.items[i];
        if (part.type->kind != TERN_KIND_STRUCT || (part.type->flags & TERN_TYPE_BUNDLE)) {
            return tern_yaml_fail_key(part.node, "%s is not a component", part.type->name);
        }
        for (size_t k = 0; k < i; k++) {
            if (reader->parts.items[k].type == part.type) {
                return tern_yaml_fail_key(part.node, "the entity has %s twice", part.type->name);
            }
        }
        if (!tern_check_simulation_type(part.node, part.type) ||
            !tern_codec_claim(&reader->codec, part.node, 1, SPARE_ROWS * part.type->size + COLUMN_COST)) {
            return false;
        }
    }
    return true;
}

// The table of `parts`, or null on failure.
static ReadTable *find_table(SaveReader *reader, const TernYaml *node)
{
    const size_t count = reader->parts.count;
    uint64_t key = 0, index = 0;
    for (size_t i = 0; i < count; i++) {
        key += tern_hash_u64(reader->salt + reader->parts.items[i].type->id);
    }
    if (tern_map_get(&reader->table_by_key, key, &index)) {
        return reader->tables.items[index];
    }
    if (count > SAVE_MAX_COMPONENTS || reader->tables.count == SAVE_MAX_TABLES) {
        tern_fail_save_limits(node);
        return NULL;
    }
    if (!check_parts(reader)) {
        return NULL;
    }
    ReadTable *table = tern_alloc(sizeof *table + count * sizeof(ReadColumn));
    for (; table->column_count < count; table->column_count++) {
        table->columns[table->column_count].type = reader->parts.items[table->column_count].type;
    }
    tern_map_set(&reader->table_by_key, key, reader->tables.count);
    tern_array_push(&reader->tables, table);
    return table;
}

static bool add_row(SaveReader *reader, ReadTable *table, const TernYaml *id)
{
    TernEntity handle = {0, 0};
    uint64_t place = 0;
    if (!tern_read_handle(id, &handle) || !tern_check_handle(id, handle) ||
        !need_page(reader, id, handle.index >> PAGE_BITS, &place)) {
        return false;
    }
    uint32_t *slot = &reader->slots.items[place + handle.index % PAGE_SLOTS];
    if (*slot) {
        return tern_yaml_fail(id, "an earlier entity has the index of %s", tern_yaml_text(id));
    }
    tern_array_push(&reader->entities, (ReadEntity){table, (uint32_t)table->rows.count, false});
    *slot = (uint32_t)reader->entities.count;
    if (table->rows.count == table->capacity) {
        table->capacity = TERN_MAX(2 * table->capacity, 1);
        for (size_t i = 0; i < table->column_count; i++) {
            ReadColumn *column = &table->columns[i];
            column->values = tern_realloc_aligned(column->values, table->rows.count * column->type->size,
                                                  table->capacity * column->type->size + 1, column->type->alignment);
        }
    }
    tern_array_push(&table->rows, handle);
    return true;
}

static bool read_disabled(SaveReader *reader, ReadTable *table, const TernYaml *names)
{
    bool fine = tern_yaml_expect(names, TERN_YAML_LIST);
    for (size_t i = 0; fine && i < tern_yaml_count(names); i++) {
        const TernType *type = NULL;
        fine = tern_codec_named_type(&reader->codec, tern_yaml_at(names, i), &type);
        ReadColumn *column = find_column(table, type);
        if (column) {
            tern_bitset_set(&column->off, table->rows.count - 1);
        } else if (type) {
            fine = tern_yaml_fail(tern_yaml_at(names, i), "the entity has no %s to disable", type->name);
        }
    }
    return fine;
}

static bool read_entity(SaveReader *reader, const TernYaml *node)
{
    const TernYaml *words[KEY_DISABLED + 1] = {NULL, NULL};
    bool fine = tern_yaml_expect(node, TERN_YAML_MAP);
    reader->parts.count = 0;
    for (size_t i = 0; fine && i < node->count; i++) {
        const TernYaml *entry = &node->items[i];
        const EntityKey key = tern_codec_entity_key(&reader->codec, entry->key->text);
        const TernType *type = NULL;
        if (key <= KEY_DISABLED) {
            words[key] = entry;
        } else if (key != KEY_COMPONENT) {
            fine = tern_yaml_fail_key(entry, "\"%s\" belongs in a scene, not in a save", entry->key->text);
        } else if ((fine = tern_codec_type(&reader->codec, entry, &type)) && type) {
            tern_array_push(&reader->parts, (Typed){type, entry});
        }
    }
    fine = fine && (words[KEY_ID] || tern_yaml_fail(node, "an entity in a save needs an id, such as e12"));
    ReadTable *table = fine ? find_table(reader, node) : NULL;
    fine = table && add_row(reader, table, words[KEY_ID]);
    for (size_t i = 0; fine && i < reader->parts.count; i++) {
        const Typed part = reader->parts.items[i];
        char *value = find_column(table, part.type)->values + (table->rows.count - 1) * part.type->size;
        copy_item(value, part.type->defaults, part.type->size);
        fine = tern_codec_claim(&reader->codec, part.node, 1, part.type->size) &&
               tern_codec_read(&reader->codec, part.node, part.type, value);
    }
    return fine && read_disabled(reader, table, words[KEY_DISABLED]);
}

static bool read_mark(SaveReader *reader, const TernYaml *node)
{
    static const char *const keys[] = {"of", "added", "changed", "entities"};
    const TernYaml *of = tern_yaml_get(node, "of");
    const TernType *type = NULL;
    RowStamps stamps = {0, 0};
    if (!tern_yaml_check_keys(node, keys, TERN_COUNT(keys)) ||
        (of && !tern_codec_named_type(&reader->codec, of, &type)) ||
        !tern_yaml_uint(tern_yaml_get(node, "added"), reader->clock, &stamps.added) ||
        !tern_yaml_uint(tern_yaml_get(node, "changed"), reader->clock, &stamps.changed) ||
        !tern_read_handles(&reader->codec, tern_yaml_get(node, "entities"), &reader->handles)) {
        return false;
    }
    for (size_t i = 0; i < reader->handles.count; i++) {
        const ReadEntity *entity = find_entity(reader, reader->handles.items[i]);
        ReadColumn *column = entity ? find_column(entity->table, type) : NULL;
        if (column && !column->stamps) {
            column->stamps = tern_alloc(entity->table->rows.count * sizeof stamps);
            for (size_t row = 0; row < entity->table->rows.count; row++) {
                column->stamps[row] = (RowStamps){reader->clock + 1, reader->clock + 1};
            }
        }
        if (column) {
            column->stamps[entity->row] = stamps;
        }
    }
    return true;
}

static void emit_table(SaveReader *reader, ReadTable *table)
{
    const size_t rows = table->rows.count;
    const TernType *number = TERN_TYPE(uint64_t);
    emit_section(reader, (Section){SECTION_TABLE, TERN_TYPE(TernEntity), NULL, 0, rows}, table->rows.items);
    for (size_t i = 0; i < table->column_count; i++) {
        ReadColumn *column = &table->columns[i];
        emit_section(reader, (Section){SECTION_COLUMN, column->type, NULL, 0, rows}, column->values);
        if (column->off.words) {
            // The set grows to hold its highest member.
            tern_bitset_set(&column->off, rows);
            tern_bitset_unset(&column->off, rows);
            emit_section(reader, (Section){SECTION_OFF, number, NULL, 0, block_count(rows)}, column->off.words);
        }
        if (column->stamps) {
            emit_section(reader, (Section){SECTION_STAMPS, number, NULL, 0, 2 * rows}, column->stamps);
        }
    }
}

// Fills in each entity's number of its parent.
static bool find_parents(const SaveReader *reader, const TernYaml *nodes, uint32_t *parents)
{
    const size_t count = reader->entities.count;
    for (size_t i = 0; i < count; i++) {
        const ReadEntity *child = &reader->entities.items[i];
        const ReadColumn *column = find_column(child->table, TERN_TYPE(TernParent));
        const TernEntity handle = column ? ((const TernParent *)column->values)[child->row].entity : (TernEntity){0, 0};
        const ReadEntity *parent = column ? find_entity(reader, handle) : NULL;
        if (!parent && !tern_entity_is_null(handle)) {
            return tern_yaml_fail(&nodes->items[i], "this entity's parent is not in the save");
        }
        parents[i] = parent ? (uint32_t)(parent - reader->entities.items) : TERN_NO_PARENT;
    }
    const size_t looped = tern_find_cycle(parents, count);
    return looped == count || tern_yaml_fail(&nodes->items[looped], "this entity is its own ancestor");
}

// TernParent is the truth. The list gives only the order of siblings, and any that it lacks come last.
static bool read_children(SaveReader *reader, const TernYaml *nodes, const TernYaml *order)
{
    EntityArray *children = &reader->handles;
    uint32_t *parents = tern_alloc(reader->entities.count * sizeof *parents);
    const bool fine = find_parents(reader, nodes, parents) && tern_read_handles(&reader->codec, order, children);
    for (size_t i = 0; fine && i < reader->entities.count; i++) {
        if (parents[i] != TERN_NO_PARENT) {
            tern_array_push(children, reader->entities.items[i].table->rows.items[reader->entities.items[i].row]);
        }
    }
    size_t kept = 0;
    for (size_t i = 0; fine && i < children->count; i++) {
        ReadEntity *child = find_entity(reader, children->items[i]);
        if (child && !child->listed && parents[child - reader->entities.items] != TERN_NO_PARENT) {
            child->listed = true;
            children->items[kept++] = children->items[i];
        }
    }
    tern_free(parents);
    emit_section(reader, (Section){SECTION_CHILDREN, TERN_TYPE(TernEntity), NULL, 0, kept}, children->items);
    return fine;
}

bool tern_save_read_entities(SaveReader *reader, const TernYaml *entities, const TernYaml *state)
{
    const TernYaml *marks = tern_yaml_get(state, "marks");
    bool fine = read_pages(reader, tern_yaml_get(state, "pages")) && tern_yaml_expect(entities, TERN_YAML_LIST) &&
                tern_yaml_expect(marks, TERN_YAML_LIST);
    for (size_t i = 0; fine && i < tern_yaml_count(entities); i++) {
        fine = read_entity(reader, &entities->items[i]);
    }
    fine = fine && read_free(reader, tern_yaml_get(state, "free"));
    for (size_t i = 0; fine && i < tern_yaml_count(marks); i++) {
        fine = read_mark(reader, &marks->items[i]);
    }
    for (size_t i = 0; fine && i < reader->tables.count; i++) {
        emit_table(reader, reader->tables.items[i]);
    }
    return fine && read_children(reader, entities, tern_yaml_get(state, "children"));
}

void tern_save_free_entities(SaveReader *reader)
{
    for (size_t t = 0; t < reader->tables.count; t++) {
        ReadTable *table = reader->tables.items[t];
        for (size_t i = 0; i < table->column_count; i++) {
            tern_free_aligned(table->columns[i].values);
            tern_bitset_free(&table->columns[i].off);
            tern_free(table->columns[i].stamps);
        }
        tern_array_free(&table->rows);
        tern_free(table);
    }
    tern_array_free(&reader->tables);
    tern_map_free(&reader->table_by_key);
    tern_array_free(&reader->entities);
    tern_array_free(&reader->slots);
    tern_map_free(&reader->page_places);
    tern_array_free(&reader->pages);
    tern_array_free(&reader->parts);
}

// Adding, replacing and removing the components of an entity that exists.
#include "ecs/commands.h"
#include "ecs/crossing.h"

static void flatten(Store *store, Part part)
{
    const TernType *type = part.type;
    if (!(type->flags & TERN_TYPE_BUNDLE)) {
        part.fill = part.fill && (type->flags & TERN_TYPE_HAS_DEFAULTS);
        tern_array_push(&store->parts, part);
        return;
    }
    for (size_t i = 0; i < type->field_count; i++) {
        flatten(store, (Part){.type = type->fields[i].type,
                              .value = part.value,
                              .offset = part.offset + type->fields[i].offset,
                              .fill = part.fill || !(type->flags & TERN_TYPE_HAS_DEFAULTS)});
    }
}

void tern_store_flatten(Store *store, const TernValue *values, size_t count)
{
    store->parts.count = 0;
    for (size_t i = 0; i < count; i++) {
        flatten(store, (Part){.type = values[i].type, .value = i});
    }
}

// Field by field, because padding may hold anything.
static bool is_zero(const TernType *type, const char *value, size_t count)
{
    for (size_t k = 0; k < count; k++, value += type->size) {
        for (size_t i = 0; i < type->field_count; i++) {
            if (!is_zero(type->fields[i].type, value + type->fields[i].offset, type->fields[i].count)) {
                return false;
            }
        }
        for (size_t i = 0; type->field_count == 0 && i < type->size; i++) {
            if (value[i]) {
                return false;
            }
        }
    }
    return true;
}

void tern_fill_defaults(const TernType *type, char *value)
{
    for (size_t i = 0; i < type->field_count; i++) {
        const TernField *field = &type->fields[i];
        if (is_zero(field->type, value + field->offset, field->count)) {
            memcpy(value + field->offset, (const char *)type->defaults + field->offset,
                   field->type->size * field->count);
        }
    }
}

static bool refuse_values(Store *store, const TernValue *values, size_t count)
{
    tern_store_flatten(store, values, count);
    for (size_t i = 0; i < store->parts.count; i++) {
        const Part *part = &store->parts.items[i];
        const char *data = values[part->value].data;
        if (data) {
            tern_values_drop(store, part->type, data + part->offset, 1);
        }
    }
    return false;
}

// The table that also has the type and whatever it brings. Side types are listed in `store->scratch_types`.
static Table *widen(Store *store, Table *table, const Record *record, const TernType *type)
{
    if (is_side_type(type, table->domain)) {
        if (row_column(store->tables.items[record->table], record->row, type)) {
            return table;
        }
        tern_array_push(&store->scratch_types, type);
    } else if (table_column(table, type)) {
        return table;
    } else {
        table = table_neighbour(store, table, type);
    }
    for (size_t i = 0; i < type->bring_count; i++) {
        if (may_bring(type, type->brings[i], table->domain)) {
            table = widen(store, table, record, type->brings[i]);
        }
    }
    return table;
}

static void make_room(Store *store, Record *record)
{
    Table *from = store->tables.items[record->table], *to = from;
    store->scratch_types.count = 0;
    for (size_t i = 0; i < store->parts.count; i++) {
        Part *part = &store->parts.items[i];
        part->replaces = row_column(from, record->row, part->type) != NULL;
        for (size_t k = 0; k < i; k++) {
            part->replaces |= store->parts.items[k].type == part->type;
        }
        to = widen(store, to, record, part->type);
    }
    if (to != from) {
        tern_row_move(store, record, to);
        tern_crossing_plan(from, to, store->parts.items[0].type);
    }
    for (size_t i = 0; i < store->scratch_types.count; i++) {
        const TernType *type = store->scratch_types.items[i];
        Column *column = tern_table_side_column(store, to, type);
        copy_item(cell(column, record->row), type->defaults, type->size);
        tern_cell_attach(store, column, record->row);
    }
}

// The values may point at rows that are about to move, so they are copied first.
static const char *copy_parts(Store *store, const TernValue *values)
{
    store->scratch_bytes.count = 0;
    bytes_extend(&store->scratch_bytes, 0);
    for (size_t i = 0; i < store->parts.count; i++) {
        Part *part = &store->parts.items[i];
        const char *from = (const char *)value_data(values[part->value]) + part->offset;
        part->offset = store->scratch_bytes.count;
        char *copy = bytes_extend(&store->scratch_bytes, part->type->size);
        copy_item(copy, from, part->type->size);
        if (part->fill) {
            tern_fill_defaults(part->type, copy);
        }
    }
    return store->scratch_bytes.items;
}

static bool set_parts(Store *store, Record *record, TernEntity entity, const TernValue *values, size_t count)
{
    tern_store_flatten(store, values, count);
    const char *copies = copy_parts(store, values);
    TernEntity parent = {0, 0};
    Part last = {0};
    size_t kept = 0;
    for (size_t i = 0; i < store->parts.count; i++) {
        if (store->parts.items[i].type == store->parent_type) {
            last = store->parts.items[i];
            memcpy(&parent, copies + last.offset, sizeof parent);
        } else {
            store->parts.items[kept++] = store->parts.items[i];
        }
    }
    // A null parent is not added only to be removed again, which would move the row and report a removal.
    store->parts.count = kept;
    if (!tern_entity_is_null(parent)) {
        tern_array_push(&store->parts, last);
    }
    if (!tern_entity_is_null(parent) && !tern_hierarchy_allows(store, entity, parent)) {
        return refuse_values(store, values, count);
    }

    make_room(store, record);
    for (size_t i = 0; i < store->parts.count; i++) {
        const Part *part = &store->parts.items[i];
        const Column *column = table_column(store->tables.items[record->table], part->type);
        if (part->replaces && needs_drop(part->type)) {
            tern_value_replace(store, part->type, cell(column, record->row), copies + part->offset);
        } else {
            copy_item(cell(column, record->row), copies + part->offset, column->size);
        }
        if (column->stamps) {
            tern_column_mark(column, record->row, (size_t)record->row + 1, ++store->clocks[column->domain]);
        }
    }

    if (last.type && tern_entity_is_null(parent)) {
        tern_store_remove(store, entity, store->parent_type, false);
    } else if (last.type) {
        tern_hierarchy_link(store, entity.index, parent.index);
    }
    return true;
}

bool tern_store_set(Store *store, TernEntity entity, const TernValue *values, size_t count)
{
    if (count == 1 && cross(store, entity, values[0].type, true, value_data(values[0]))) {
        return true;
    }
    Record *record = live_record(&store->slots, entity);
    if (!record) {
        tern_set_error("cannot set a component: entity %u:%u is not alive", entity.index, entity.generation);
        return refuse_values(store, values, count);
    }
    return set_parts(store, record, entity, values, count);
}

static __attribute__((noinline)) bool set_checked(TernWorld *world, TernEntity entity, const TernValue *values,
                                                  size_t count)
{
    for (size_t i = 0; world->author.domain == PRESENTATION && i < count; i++) {
        tern_access_check_change(world, entity, values[i].type);
    }
    if (is_direct(world)) {
        return tern_store_set(world->store, entity, values, count);
    }
    tern_commands_record(tern_access_commands(world, "tern_set"), world, COMMAND_SET, entity, values, count);
    return true;
}

bool tern_entity_set(TernWorld *world, TernEntity entity, const TernValue *values, size_t count)
{
    return (is_direct(world) && world->author.domain == SIMULATION && count == 1 &&
            cross(world->store, entity, values[0].type, true, value_data(values[0]))) ||
           set_checked(world, entity, values, count);
}

static bool has_key_part(const Store *store, const Table *table)
{
    bool any = false;
    for (size_t i = 0; i < store->parts.count; i++) {
        any |= !is_side_type(store->parts.items[i].type, table->domain);
    }
    return any;
}

static bool remove_parts(Store *store, Record *record, TernEntity entity, const TernType *type, bool strict)
{
    tern_store_flatten(store, &(TernValue){type, NULL}, 1);
    Table *from = store->tables.items[record->table], *to = from;
    for (size_t i = 0; strict && i < store->parts.count; i++) {
        // Whether a side component is there must not decide what happens to the others.
        const bool counts = !is_side_type(store->parts.items[i].type, from->domain) || !has_key_part(store, from);
        if (counts && !row_column(from, record->row, store->parts.items[i].type)) {
            return tern_set_error("cannot erase %s: entity %u:%u has no %s", type->name, entity.index,
                                  entity.generation, store->parts.items[i].type->name);
        }
    }
    bool any = false;
    for (size_t i = 0; i < store->parts.count; i++) {
        const TernType *part = store->parts.items[i].type;
        Column *column = row_column(from, record->row, part);
        any |= column != NULL;
        if (column && column->side) {
            tern_cell_release(store, from, column, record->row);
            store->side_version++;
            bit_put(column->present, record->row, false);
            bit_put(column->off, record->row, true);
        } else if (column && table_column(to, part)) {
            to = table_neighbour(store, to, part);
        }
        if (part == store->parent_type) {
            tern_hierarchy_unlink(store, entity.index);
        }
    }
    if (to != from) {
        tern_row_move(store, record, to);
        tern_crossing_plan(from, to, store->parts.items[0].type);
    }
    return any;
}

bool tern_store_remove(Store *store, TernEntity entity, const TernType *type, bool strict)
{
    if (cross(store, entity, type, false, NULL)) {
        return true;
    }
    Record *record = live_record(&store->slots, entity);
    if (!record) {
        return tern_set_error("cannot remove %s: entity %u:%u is not alive", type->name, entity.index,
                              entity.generation);
    }
    return remove_parts(store, record, entity, type, strict);
}

static __attribute__((noinline)) bool remove_checked(TernWorld *world, TernEntity entity, const TernType *type)
{
    tern_access_check_change(world, entity, type);
    return is_direct(world) ? tern_store_remove(world->store, entity, type, false)
                            : defer_simple(world, "tern_remove", COMMAND_REMOVE, entity, type);
}

bool tern_entity_remove(TernWorld *world, TernEntity entity, const TernType *type)
{
    return (is_direct(world) && world->author.domain == SIMULATION && cross(world->store, entity, type, false, NULL)) ||
           remove_checked(world, entity, type);
}

bool tern_entity_erase(TernWorld *world, TernEntity entity, const TernType *type)
{
    tern_access_check_change(world, entity, type);
    return is_direct(world) ? tern_store_remove(world->store, entity, type, true)
                            : defer_simple(world, "tern_erase", COMMAND_ERASE, entity, type);
}

// Hashes what one system has just written, field by field, so that two runs of a tick can be told apart.
#include "ecs/commands.h"
#include "ecs/runner.h"

static uint64_t *entry_for(Fingerprints *prints, const TernType *type, const char *field)
{
    for (size_t i = 0; i < prints->count; i++) {
        if (prints->items[i].type == type && prints->items[i].field == field) {
            return &prints->items[i].hash;
        }
    }
    tern_array_push(prints, (Fingerprint){type, field, 0});
    return &prints->items[prints->count - 1].hash;
}

static void fold(Runner *runner, const TernType *type, Source rows, size_t count)
{
    if (type->flags & OUTSIDE_SIMULATION) {
        return;
    }
    for (size_t i = 0; i < TERN_MAX(type->field_count, 1); i++) {
        const TernField field = type->field_count ? type->fields[i] : (TernField){NULL, type, 0, 1};
        uint64_t *hash = entry_for(&runner->fingerprints, type, field.name);
        *hash = tern_field_hash(runner->store, field, rows, count, tern_hash_combine(*hash, count));
    }
}

static void fold_entities(Runner *runner, uint64_t what, Source rows, size_t count)
{
    uint64_t *hash = entry_for(&runner->fingerprints, NULL, NULL);
    *hash = tern_field_hash(runner->store, (TernField){NULL, TERN_TYPE(TernEntity), 0, 1}, rows, count,
                            tern_hash_combine(*hash, what));
}

// A null type means every component.
static void fold_components(Runner *runner, const TernType *type)
{
    const TableArray *tables = &runner->store->ordered;
    for (size_t t = 0; t < tables->count && tables->items[t]->domain == SIMULATION; t++) {
        const Table *table = tables->items[t];
        for (size_t i = 0; table->count && i < table->key_count; i++) {
            const Column *column = &table->columns[i];
            if (!type || column->type == type) {
                fold(runner, column->type, (Source){column->data, column->size}, table->count);
            }
        }
        if (table->count && runner->exclusive && !type) {
            fold_entities(runner, table->key, (Source){(const char *)table->entities, sizeof(TernEntity)},
                          table->count);
        }
    }
}

static void fold_resource(Runner *runner, const TernType *type)
{
    const TypeState *state = known_type(runner->store, type);
    if (state && state->has_resource) {
        fold(runner, type, (Source){state->resource, 0}, 1);
    }
}

static void fold_commands(Runner *runner, const Commands *commands)
{
    size_t offset = 0;
    for (const Command *command; (command = tern_commands_next(commands, &offset));) {
        // A call's data has no type, and may hold padding or pointers.
        const size_t count = command->kind == COMMAND_CALL ? 0 : command->row_count;
        Source rows = {command_rows(command), command->row_size};
        fold_entities(runner, command->kind, rows, count);
        rows.data += sizeof(TernEntity);
        for (size_t i = 0; i < command->type_count; i++) {
            const TernType *type = command_types(command)[i];
            fold(runner, type, rows, command_has_values(command->kind) ? count : 0);
            rows.data += command_has_values(command->kind) ? type->size : 0;
        }
    }
}

void tern_runner_fingerprint(Runner *runner)
{
    const Store *store = runner->store;
    for (size_t i = 0; i < runner->accesses.count; i++) {
        const Access *access = &runner->accesses.items[i];
        if (access->write && access->kind == ACCESS_COMPONENT) {
            fold_components(runner, access->type);
        } else if (access->write && access->kind == ACCESS_RESOURCE) {
            fold_resource(runner, access->type);
        }
    }
    if (runner->view.grants & WRITE_COMPONENT) {
        fold_components(runner, NULL);
    }
    for (size_t i = 0; (runner->view.grants & WRITE_RESOURCE) && i < store->named.count; i++) {
        fold_resource(runner, store->named.items[i]);
    }
    for (size_t i = 0; i < runner->params.count; i++) {
        if (runner->params.items[i].local) {
            fold(runner, runner->params.items[i].param.type, (Source){runner->params.items[i].local, 0}, 1);
        }
    }
    for (size_t slice = 0; slice < runner->slices; slice++) {
        const Lane *lane = runner->lanes[slice];
        for (size_t i = 0; i < runner->sends.count; i++) {
            const TernType *type = runner->sends.items[i];
            fold(runner, type, (Source){lane->outboxes[i].bytes.items, type->size}, lane->outboxes[i].count);
        }
        fold_commands(runner, &lane->commands);
    }
}

#include "ecs/commands.h"

#include "ecs/events.h"

#include <stdalign.h>

_Static_assert(sizeof(Command) % alignof(max_align_t) == 0, "the data of a call must be aligned for any type");

static size_t aligned(size_t offset)
{
    return (offset + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
}

static Command *begin_command(Commands *commands, const TernWorld *world, CommandKind kind, size_t extra)
{
    commands->last = commands->bytes.count = aligned(commands->bytes.count);
    Command *command = (Command *)bytes_extend(&commands->bytes, sizeof(Command) + extra);
    *command = (Command){.kind = kind, .sees_presentation = world->sees_presentation, .author = world->author};
    return command;
}

static Command *begin_shape(Commands *commands, const TernWorld *world, CommandKind kind, const TernValue *values,
                            size_t count)
{
    TERN_ASSERT(count <= MAX_VALUES, "one call takes at most %d values; gather some in a bundle", MAX_VALUES);
    Command *command = begin_command(commands, world, kind, count * sizeof(const TernType *));
    const TernType **types = (const TernType **)(command + 1);
    command->type_count = (uint16_t)count;
    command->row_size = sizeof(TernEntity);
    for (size_t i = 0; i < count; i++) {
        types[i] = values[i].type;
        command->row_size += command_has_values(kind) ? values[i].type->size : 0;
    }
    return command;
}

static bool same_shape(const Command *command, const TernWorld *world, CommandKind kind, const TernValue *values,
                       size_t count)
{
    if (command->kind != kind || command->type_count != count || command->author.owner != world->author.owner ||
        command->author.domain != world->author.domain || command->sees_presentation != world->sees_presentation) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        if (command_types(command)[i] != values[i].type) {
            return false;
        }
    }
    return true;
}

void tern_commands_record(Commands *commands, const TernWorld *world, CommandKind kind, TernEntity entity,
                          const TernValue *values, size_t count)
{
    Command *command = commands->bytes.count ? (Command *)(commands->bytes.items + commands->last) : NULL;
    if (TERN_UNLIKELY(!command || !same_shape(command, world, kind, values, count))) {
        command = begin_shape(commands, world, kind, values, count);
    }
    command->row_count++;
    char *row = bytes_extend(&commands->bytes, command->row_size);
    memcpy(row, &entity, sizeof entity);
    row += sizeof entity;
    for (size_t i = 0; command_has_values(kind) && i < count; i++) {
        const size_t size = values[i].type->size;
        copy_fresh(row, value_data(values[i]), size);
        row += size;
    }
}

void tern_defer(TernWorld *world, void (*function)(TernWorld *world, const void *data), const void *data, size_t size)
{
    if (is_direct(world)) {
        function(world, data);
        return;
    }
    Command *command = begin_command(tern_access_commands(world, "tern_defer"), world, COMMAND_CALL, size);
    command->function = function;
    command->row_count = 1;
    command->row_size = size;
    if (size) {
        memcpy(command + 1, data, size);
    }
}

const Command *tern_commands_next(const Commands *commands, size_t *offset)
{
    if (*offset >= commands->bytes.count) {
        return NULL;
    }
    const Command *command = (const Command *)(commands->bytes.items + *offset);
    *offset = aligned((size_t)(command_rows(command) - commands->bytes.items) + command->row_count * command->row_size);
    return command;
}

// Points the values at one row, and returns its entity.
static TernEntity read_row(const Command *command, size_t index, TernValue *values)
{
    const char *row = command_rows(command) + index * command->row_size;
    TernEntity entity;
    memcpy(&entity, row, sizeof entity);
    row += sizeof entity;
    for (size_t i = 0; i < command->type_count; i++) {
        values[i] = (TernValue){command_types(command)[i], row};
        row += command_has_values(command->kind) ? values[i].type->size : 0;
    }
    return entity;
}

static void apply_spawns(Store *store, const Command *command)
{
    TernValue shape[MAX_VALUES];
    Source sources[MAX_VALUES];
    read_row(command, 0, shape);
    for (size_t i = 0; i < command->type_count; i++) {
        sources[i] = (Source){shape[i].data, command->row_size};
    }
    tern_store_spawn(store, command->author, shape, command->type_count, sources,
                     (Source){command_rows(command), command->row_size}, command->row_count);
}

// Returns false if the change was refused.
static bool apply_row(const TernWorld *view, const Command *command, TernEntity entity, const TernValue *values)
{
    Store *store = view->store;
    switch (command->kind) {
    case COMMAND_SET:
        return tern_store_set(store, entity, values, command->type_count);
    case COMMAND_SET_RESOURCE:
    case COMMAND_ADD_RESOURCE:
        tern_store_put_resource(store, values[0], command->author.owner, command->kind == COMMAND_SET_RESOURCE);
        return true;
    case COMMAND_POST:
        tern_inbox_post(store, values[0]);
        return true;
    case COMMAND_DESPAWN:
        return tern_store_despawn(store, entity);
    case COMMAND_DESPAWN_ALL:
        tern_store_despawn_all(view, values[0].type);
        return true;
    case COMMAND_REMOVE:
        return tern_store_remove(store, entity, values[0].type, false) || live_record(&store->slots, entity);
    case COMMAND_ERASE:
        return tern_store_remove(store, entity, values[0].type, true);
    case COMMAND_ENABLE:
    case COMMAND_DISABLE:
        return tern_store_enable(store, entity, values[0].type, command->kind == COMMAND_ENABLE);
    default:
        tern_store_take_resource(store, values[0].type, NULL);
        return true;
    }
}

void tern_commands_apply(Store *store, Commands *commands)
{
    TernValue values[MAX_VALUES];
    values[0] = (TernValue){store->parent_type, NULL};
    size_t offset = 0;
    for (const Command *command; (command = tern_commands_next(commands, &offset));) {
        TernWorld view = tern_direct_view(store, command->author);
        view.sees_presentation = command->sees_presentation;
        if (command->kind == COMMAND_SPAWN) {
            apply_spawns(store, command);
        } else if (command->kind == COMMAND_CALL) {
            command->function(&view, command + 1);
        } else {
            for (size_t i = 0; i < command->row_count; i++) {
                const TernEntity entity = read_row(command, i, values);
                store->dropped_commands += !apply_row(&view, command, entity, values);
            }
        }
    }
    commands->bytes.count = 0;
}

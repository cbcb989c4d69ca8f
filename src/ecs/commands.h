// Deferred changes, recorded as bytes and applied in order.
#ifndef TERN_ECS_COMMANDS_H
#define TERN_ECS_COMMANDS_H

#include "ecs/store.h"

typedef enum CommandKind {
    COMMAND_SPAWN,
    COMMAND_SET,
    COMMAND_SET_RESOURCE,
    COMMAND_ADD_RESOURCE,
    COMMAND_POST,
    COMMAND_DESPAWN,
    COMMAND_DESPAWN_ALL,
    COMMAND_REMOVE,
    COMMAND_ERASE,
    COMMAND_ENABLE,
    COMMAND_DISABLE,
    COMMAND_REMOVE_RESOURCE,
    COMMAND_CALL,
} CommandKind;

// The header is followed by `type_count` types, then by `row_count` rows: an entity and, for kinds up to COMMAND_POST,
// a value of each type, unaligned. Neighbouring commands of one shape share a header. A call is followed by its data.
typedef struct Command {
    CommandKind kind;
    uint16_t type_count;
    bool sees_presentation; // As the view that recorded it.
    size_t row_count, row_size;
    Author author;
    void (*function)(TernWorld *world, const void *data);
} Command;

void tern_commands_record(Commands *commands, const TernWorld *world, CommandKind kind, TernEntity entity,
                          const TernValue *values, size_t count);
// Applies and empties the buffer. Nothing else may be running.
void tern_commands_apply(Store *store, Commands *commands);
// The command at `*offset`, which moves on to the next; null at the end.
const Command *tern_commands_next(const Commands *commands, size_t *offset);

static inline bool command_has_values(CommandKind kind)
{
    return kind <= COMMAND_POST;
}

static inline const TernType *const *command_types(const Command *command)
{
    return (const TernType *const *)(command + 1);
}

static inline const char *command_rows(const Command *command)
{
    return (const char *)(command_types(command) + command->type_count);
}

// Records a command that names at most one type and has no value, and returns true.
static inline bool defer_simple(TernWorld *world, const char *function, CommandKind kind, TernEntity entity,
                                const TernType *type)
{
    tern_commands_record(tern_access_commands(world, function), world, kind, entity, &(TernValue){type, NULL},
                         type ? 1 : 0);
    return true;
}

#endif

#include "ecs/commands.h"

void *tern_store_resource_room(Store *store, const TernType *type)
{
    TERN_ASSERT(!(type->flags & TERN_TYPE_HAS_OPAQUE) || (type->flags & OUTSIDE_SIMULATION),
                "%s has an opaque field, so it cannot be simulation data; mark it `presentation` or `service`",
                type->name);
    TypeState *state = tern_type_state(store, type);
    if (!state->resource) {
        state->resource = tern_realloc_aligned(NULL, 0, type->size, TERN_MAX(type->alignment, COLUMN_ALIGNMENT));
    }
    store->resource_version += !state->has_resource;
    state->has_resource = true;
    return state->resource;
}

static void *find_resource(const Store *store, const TernType *type)
{
    const TypeState *state = known_type(store, type);
    return state && state->has_resource ? state->resource : NULL;
}

bool tern_store_put_resource(Store *store, TernValue value, const TernType *owner, bool replace)
{
    void *old = find_resource(store, value.type);
    if (!old) {
        memcpy(tern_store_resource_room(store, value.type), value_data(value), value.type->size);
        tern_type_state(store, value.type)->resource_owner = owner;
    } else if (replace) {
        tern_value_replace(store, value.type, old, value_data(value));
    } else if (value.data) {
        tern_values_drop(store, value.type, value.data, 1);
    }
    return !old;
}

bool tern_store_take_resource(Store *store, const TernType *type, void *taken)
{
    const void *value = find_resource(store, type);
    if (!value) {
        return false;
    }
    if (taken) {
        memcpy(taken, value, type->size);
    } else {
        tern_values_drop(store, type, value, 1);
    }
    tern_type_state(store, type)->has_resource = false;
    store->resource_version++;
    return true;
}

const void *tern_resource_get(const TernWorld *world, const TernType *type)
{
    tern_access_check(world, type, READ_RESOURCE);
    return find_resource(world->store, type);
}

void *tern_resource_edit(TernWorld *world, const TernType *type)
{
    tern_access_check(world, type, WRITE_RESOURCE);
    return find_resource(world->store, type);
}

// A deferred change needs no declaration of its own, but must still keep to its domain.
static void check_domain(const TernWorld *world, const TernType *type)
{
    TernWorld granted = *world;
    granted.grants = EVERY_RIGHT;
    tern_access_check(&granted, type, WRITE_RESOURCE);
}

static bool put(TernWorld *world, TernValue value, CommandKind kind)
{
    check_domain(world, value.type);
    if (world->mode == VIEW_DIRECT) {
        return tern_store_put_resource(world->store, value, world->author.owner, kind == COMMAND_SET_RESOURCE);
    }
    tern_commands_record(tern_access_commands(world, "tern_set_resource"), world, kind, (TernEntity){0, 0}, &value, 1);
    return true;
}

void tern_resource_set(TernWorld *world, TernValue value)
{
    put(world, value, COMMAND_SET_RESOURCE);
}

bool tern_resource_add(TernWorld *world, TernValue value)
{
    return put(world, value, COMMAND_ADD_RESOURCE);
}

bool tern_resource_remove(TernWorld *world, const TernType *type, void *taken)
{
    check_domain(world, type);
    if (world->mode == VIEW_DIRECT) {
        return tern_store_take_resource(world->store, type, taken);
    }
    TERN_ASSERT(!taken, "%s needs write_world to take the value of a resource that it removes",
                tern_access_name(world));
    return defer_simple(world, "tern_remove_resource", COMMAND_REMOVE_RESOURCE, (TernEntity){0, 0}, type);
}

void tern_resource_clear(TernWorld *world)
{
    tern_access_need_direct(world, "tern_resource_clear");
    Store *store = world->store;
    for (size_t i = 0; i < store->named.count; i++) {
        const TernType *type = store->named.items[i];
        if (!known_type(store, type)->resource_owner &&
            (world->author.domain == SIMULATION || (type->flags & OUTSIDE_SIMULATION))) {
            tern_store_take_resource(store, type, NULL);
        }
    }
}

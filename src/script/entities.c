// Entities, resources and events.
#include "vm.h"

enum {
    CHANGE_COST = 20, // In instructions.
};

static TernEntity check_entity(lua_State *lua, int index)
{
    luaL_argexpected(lua, lua_islightuserdata(lua, index), index, "entity");
    return entity_at(lua, index);
}

static int give_bool(lua_State *lua, bool value)
{
    lua_pushboolean(lua, value);
    return 1;
}

static void begin_change(lua_State *lua)
{
    tern_lua_need_commands(lua);
    tern_lua_charge(lua, CHANGE_COST);
    tern_vm_sweep(vm_of(lua));
}

static const TernType *single_component(lua_State *lua, int name)
{
    const TernType *type = tern_lua_component(lua, name);
    if (type->flags & TERN_TYPE_BUNDLE) {
        tern_lua_fail(lua, "%s is a bundle; name its parts", tern_lua_type_name(type));
    }
    tern_lua_need_visible(lua, type);
    return type;
}

// The entity has it. A tag is `true`.
static void push_component(lua_State *lua, TernEntity entity, const TernType *type)
{
    if (type->size) {
        tern_lua_push_ref(lua, (Ref){type, 1, ROOT_COMPONENT, .entity = entity});
    } else {
        lua_pushboolean(lua, true);
    }
}

// Upvalue: the methods.
static int get(lua_State *lua)
{
    lua_pushvalue(lua, 2);
    if (lua_rawget(lua, lua_upvalueindex(1)) != LUA_TNIL) {
        return 1;
    }
    const TernType *type = single_component(lua, 2);
    if (type->size) {
        tern_lua_need(lua, type, READ_COMPONENT);
    }
    if (tern_entity_has(vm_of(lua)->world, entity_at(lua, 1), type)) {
        push_component(lua, entity_at(lua, 1), type);
    }
    return 1;
}

static void *read_whole(lua_State *lua, int index, const TernType *type)
{
    tern_lua_need_plain(lua, type);
    void *value = tern_lua_temporary(lua, type, 1);
    if (!lua_isnoneornil(lua, index)) {
        tern_lua_read(lua, index, type, 1, value, &(Path){.name = tern_lua_type_name(type)});
    }
    return value;
}

static int set(lua_State *lua)
{
    Vm *vm = vm_of(lua);
    const TernEntity entity = entity_at(lua, 1);
    const TernType *type = tern_lua_component(lua, 2);
    begin_change(lua);
    tern_lua_need_change(lua, entity, type);
    if (lua_isnil(lua, 3) || (!type->size && !lua_toboolean(lua, 3))) {
        tern_entity_remove(vm->world, entity, type);
        return 0;
    }
    const TernValue value = {type, read_whole(lua, 3, type)};
    vm->pending.count = 0;
    if (!tern_entity_set(vm->world, entity, &value, 1)) {
        tern_lua_fail(lua, "%s", tern_error());
    }
    return 0;
}

static int describe(lua_State *lua)
{
    const TernEntity entity = entity_at(lua, 1);
    lua_pushfstring(lua, entity.generation == 1 ? "e%I" : "e%Iv%I", (lua_Integer)entity.index,
                    (lua_Integer)entity.generation);
    return 1;
}

static int alive(lua_State *lua)
{
    return give_bool(lua, tern_alive(tern_lua_world(lua), check_entity(lua, 1)));
}

static int has(lua_State *lua)
{
    const TernType *type = single_component(lua, 2);
    return give_bool(lua, tern_entity_has(tern_lua_world(lua), check_entity(lua, 1), type));
}

static int enabled(lua_State *lua)
{
    const TernType *type = single_component(lua, 2);
    return give_bool(lua, tern_entity_enabled(tern_lua_world(lua), check_entity(lua, 1), type));
}

static int switch_component(lua_State *lua, bool on)
{
    const TernType *type = tern_lua_component(lua, 2);
    begin_change(lua);
    tern_lua_need_change(lua, check_entity(lua, 1), type);
    tern_entity_enable(vm_of(lua)->world, entity_at(lua, 1), type, on);
    return 0;
}

static int enable(lua_State *lua)
{
    return switch_component(lua, true);
}

static int disable(lua_State *lua)
{
    return switch_component(lua, false);
}

static int despawn(lua_State *lua)
{
    begin_change(lua);
    tern_lua_need_change(lua, check_entity(lua, 1), NULL);
    tern_despawn(vm_of(lua)->world, entity_at(lua, 1));
    return 0;
}

static int parent(lua_State *lua)
{
    tern_lua_push_entity(lua, tern_parent(tern_lua_world(lua), check_entity(lua, 1)));
    return 1;
}

static int children(lua_State *lua)
{
    const TernWorld *world = tern_lua_world(lua);
    TernEntity child = tern_first_child(world, check_entity(lua, 1));
    lua_newtable(lua);
    for (lua_Integer i = 1; !tern_entity_is_null(child); i++, child = tern_next_sibling(world, child)) {
        tern_lua_charge(lua, 2);
        tern_lua_push_entity(lua, child);
        lua_rawseti(lua, -2, i);
    }
    return 1;
}

static int spawn(lua_State *lua)
{
    begin_change(lua);
    size_t count = 0;
    const TernValue *values = tern_lua_read_components(lua, 1, &count);
    vm_of(lua)->pending.count = 0;
    tern_lua_push_entity(lua, tern_entity_spawn(vm_of(lua)->world, values, count));
    return 1;
}

static int despawn_all(lua_State *lua)
{
    begin_change(lua);
    tern_entity_despawn_all(vm_of(lua)->world, single_component(lua, 1));
    return 0;
}

// A list of the entities that matched when the loop began, so the loop may change anything.
typedef struct Walk {
    const TernType *types[TERN_MAX_PARAMS];
    size_t type_count, count, next;
    TernEntity entities[];
} Walk;

static bool matches(const TernWorld *world, const Walk *walk, TernEntity entity)
{
    bool all = true;
    for (size_t i = 0; all && i < walk->type_count; i++) {
        all = tern_entity_enabled(world, entity, walk->types[i]);
    }
    return all;
}

// Counts them, and lists them too if `found` is not null. Returns how many rows it looked at.
static size_t gather(const TernWorld *world, Walk *walk, TernEntity *found)
{
    size_t rows = 0;
    walk->count = 0;
    for (size_t t = 0; t < world->store->ordered.count; t++) {
        const Table *table = world->store->ordered.items[t];
        bool suits = table->domain == SIMULATION || world->sees_presentation;
        for (size_t i = 0; suits && i < walk->type_count; i++) {
            suits = table_column(table, walk->types[i]) != NULL;
        }
        for (size_t row = 0; suits && row < table->count; row++, rows++) {
            const bool match = matches(world, walk, table->entities[row]);
            if (match && found) {
                found[walk->count] = table->entities[row];
            }
            walk->count += match;
        }
    }
    return rows;
}

static Walk survey(lua_State *lua)
{
    Walk walk = {.type_count = (size_t)lua_gettop(lua)};
    luaL_argcheck(lua, walk.type_count >= 1 && walk.type_count <= TERN_MAX_PARAMS, 1, "name 1 to 24 components");
    for (size_t i = 0; i < walk.type_count; i++) {
        walk.types[i] = single_component(lua, (int)i + 1);
    }
    tern_lua_charge(lua, CHANGE_COST + (double)gather(vm_of(lua)->world, &walk, NULL));
    return walk;
}

static int count(lua_State *lua)
{
    lua_pushinteger(lua, (lua_Integer)survey(lua).count);
    return 1;
}

static int next_match(lua_State *lua)
{
    Walk *walk = lua_touserdata(lua, lua_upvalueindex(1));
    luaL_checkstack(lua, TERN_MAX_PARAMS + 2, NULL);
    while (walk->next < walk->count) {
        const TernEntity entity = walk->entities[walk->next++];
        if (matches(vm_of(lua)->world, walk, entity)) {
            tern_lua_push_entity(lua, entity);
            for (size_t i = 0; i < walk->type_count; i++) {
                push_component(lua, entity, walk->types[i]);
            }
            return (int)walk->type_count + 1;
        }
    }
    return 0;
}

static int each(lua_State *lua)
{
    const Walk found = survey(lua);
    for (size_t i = 0; i < found.type_count; i++) {
        if (found.types[i]->size) {
            tern_lua_need(lua, found.types[i], READ_COMPONENT);
        }
    }
    Walk *walk = lua_newuserdatauv(lua, sizeof *walk + found.count * sizeof(TernEntity), 0);
    *walk = found;
    gather(vm_of(lua)->world, walk, walk->entities);
    lua_pushcclosure(lua, next_match, 1);
    return 1;
}

static int first(lua_State *lua)
{
    each(lua);
    const int base = lua_gettop(lua) - 1;
    lua_call(lua, 0, LUA_MULTRET);
    return lua_gettop(lua) - base;
}

static int send(lua_State *lua)
{
    const TernType *type = tern_lua_struct(lua, 1);
    tern_lua_need_send(lua, type);
    tern_lua_charge(lua, CHANGE_COST);
    tern_vm_sweep(vm_of(lua));
    const TernValue value = {type, read_whole(lua, 2, type)};
    vm_of(lua)->pending.count = 0;
    tern_event_send(vm_of(lua)->world, value);
    return 0;
}

static int set_resource(lua_State *lua)
{
    const TernType *type = tern_lua_struct(lua, 1);
    begin_change(lua);
    tern_lua_need_set_resource(lua, type);
    const TernValue value = {type, read_whole(lua, 2, type)};
    vm_of(lua)->pending.count = 0;
    tern_resource_set(vm_of(lua)->world, value);
    return 0;
}

void tern_lua_open_entities(lua_State *lua)
{
    static const luaL_Reg functions[] = {{"spawn", spawn},
                                         {"despawn_all", despawn_all},
                                         {"each", each},
                                         {"first", first},
                                         {"set_resource", set_resource},
                                         {"count", count},
                                         {"send", send},
                                         {NULL, NULL}};
    static const luaL_Reg methods[] = {{"alive", alive},   {"has", has},           {"enabled", enabled},
                                       {"enable", enable}, {"disable", disable},   {"despawn", despawn},
                                       {"parent", parent}, {"children", children}, {NULL, NULL}};
    static const luaL_Reg events[] = {{"__newindex", set}, {"__tostring", describe}, {NULL, NULL}};
    luaL_setfuncs(lua, functions, 0);
    tern_lua_push_ref(lua, (Ref){.type = TERN_TYPE(TernTime), .count = 1, .root = ROOT_RESOURCE});
    lua_setfield(lua, -2, "time");

    lua_pushlightuserdata(lua, NULL);
    lua_newtable(lua);
    luaL_setfuncs(lua, events, 0);
    push_kept(lua, KEPT_METHODS);
    lua_newtable(lua);
    luaL_setfuncs(lua, methods, 0);
    lua_pushvalue(lua, -1);
    lua_rawsetp(lua, -3, TERN_TYPE(TernEntity));
    lua_pushcclosure(lua, get, 1);
    lua_setfield(lua, -3, "__index");
    lua_pop(lua, 1);
    lua_setmetatable(lua, -2);
    lua_pop(lua, 1);
}

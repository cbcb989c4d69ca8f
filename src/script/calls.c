// Calling the functions that features registered.
#include "vm.h"

#include <tern/scene/assets.h>

enum {
    DEFAULT_COST = 20
};

static void check_caller(lua_State *lua, const TernFunction *function)
{
    const Vm *vm = vm_of(lua);
    const TernCallers callers = function->callers;
    if (!function->call) {
        tern_lua_fail(lua, "tern.%s has gone with its feature", function->name);
    }
    if (callers == TERN_CALLERS_SETUP && !vm->loading) {
        tern_lua_fail(lua, "call tern.%s while the script loads, outside its functions", function->name);
    }
    if (callers == TERN_CALLERS_TICKS && tern_lua_world(lua)->author.domain != SIMULATION) {
        tern_lua_fail(lua, "tern.%s changes the simulation, so a frame may not call it; tern.send an event to a tick",
                      function->name);
    }
    if (callers == TERN_CALLERS_FRAMES && tern_lua_world(lua)->author.domain != PRESENTATION) {
        tern_lua_fail(lua, "a tick may not call tern.%s; call it in tern.draw", function->name);
    }
}

static void *grant(lua_State *lua, const TernFunction *function, const TernArgument *argument)
{
    const TernParamKind kind = argument->access;
    const bool setup = function->callers == TERN_CALLERS_SETUP;
    TernWorld *world = setup ? vm_of(lua)->world : tern_lua_world(lua);
    if (!tern_world_allows(world, kind, argument->type)) {
        tern_lua_fail(lua, "this system calls tern.%s without declaring it; add tern.uses \"%s\"", function->name,
                      function->name);
    }
    if (!argument->type) {
        return NULL;
    }
    if (!setup && kind != TERN_PARAM_SEND) {
        tern_lua_need_visible(lua, argument->type);
    }
    if (!setup && (kind == TERN_PARAM_WRITE_RES || kind == TERN_PARAM_WRITE_LOOKUP) &&
        world->author.domain == PRESENTATION && !(argument->type->flags & OUTSIDE_SIMULATION)) {
        tern_lua_fail(lua, "tern.%s changes the simulation, so a frame may not call it", function->name);
    }
    if (kind != TERN_PARAM_RES && kind != TERN_PARAM_WRITE_RES) {
        return NULL;
    }
    void *resource = kind == TERN_PARAM_RES ? (void *)tern_resource_get(world, argument->type)
                                            : tern_resource_edit(world, argument->type);
    if (!resource) {
        tern_lua_fail(lua, "tern.%s needs the resource %s", function->name, tern_lua_type_name(argument->type));
    }
    return resource;
}

static void *make_room(lua_State *lua, const TernType *type, size_t count)
{
    return type ? tern_lua_temporary(lua, type, count) : TERN_ARENA_NEW(&vm_of(lua)->scratch, const char *, count + 1);
}

static void read_item(lua_State *lua, int index, const TernType *type, void *items, size_t item, const Path *path)
{
    if (type) {
        tern_lua_read(lua, index, type, 1, (char *)items + item * type->size, path);
        return;
    }
    // As elsewhere in Lua, a number serves as text.
    if (lua_type(lua, index) == LUA_TNUMBER) {
        lua_tostring(lua, index);
    }
    ((const char **)items)[item] = tern_arena_text(&vm_of(lua)->scratch, tern_lua_text(lua, index, path));
}

static TernArgumentSlot read_array(lua_State *lua, int index, const TernType *type, const Path *path)
{
    const Ref *ref = tern_lua_ref(lua, index);
    if (ref) {
        tern_lua_push_copy(lua, ref->type, ref->count, tern_lua_resolve(lua, ref, false));
        lua_replace(lua, index);
    }
    if (!lua_istable(lua, index)) {
        tern_lua_mismatch(lua, index, "a list", path);
    }
    tern_lua_push_entries(lua, index);
    TernArgumentSlot slot = {.count = lua_rawlen(lua, -1)};
    tern_lua_charge(lua, 4 * (double)slot.count);
    slot.items = make_room(lua, type, slot.count);
    for (size_t i = 0; i < slot.count; i++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, -1, (lua_Integer)i + 1);
        read_item(lua, -1, type, slot.items, i, &(Path){path, NULL, i});
    }
    lua_pop(lua, 1);
    return slot;
}

static TernArgumentSlot read_argument(lua_State *lua, int index, const TernArgument *argument, const Path *path)
{
    TernArgumentSlot slot = {NULL, 0};
    if (argument->optional && lua_isnil(lua, index)) {
        return slot;
    }
    // In a field, nil stands for no entity or asset. As an argument it is a variable that was never set.
    if (lua_isnil(lua, index) && (argument->type == TERN_TYPE(TernEntity) || argument->type == TERN_TYPE(TernAsset)) &&
        argument->kind == TERN_ARGUMENT_VALUE) {
        tern_lua_mismatch(lua, index, argument->type == TERN_TYPE(TernEntity) ? "an entity" : "an asset", path);
    }
    if (argument->kind == TERN_ARGUMENT_ARRAY) {
        return read_array(lua, index, argument->type, path);
    }
    if (argument->kind == TERN_ARGUMENT_COMPONENTS) {
        slot.items = tern_lua_read_components(lua, index, &slot.count);
    } else if (argument->kind == TERN_ARGUMENT_EDIT) {
        const Ref *ref = tern_lua_ref(lua, index);
        if (!ref || ref->type != argument->type || ref->count != 1) {
            const char *name = tern_lua_type_name(argument->type);
            tern_lua_mismatch(lua, index, lua_pushfstring(lua, "a component to change, such as e.%s", name), path);
        }
        slot = (TernArgumentSlot){tern_lua_resolve(lua, ref, true), 1};
    } else {
        slot = (TernArgumentSlot){make_room(lua, argument->type, 1), 1};
        read_item(lua, index, argument->type, slot.items, 0, path);
    }
    return slot;
}

// The function takes over the lists of these.
static void hand_over(Vm *vm, TernArgumentSlot components)
{
    for (size_t i = 0; i < components.count; i++) {
        for (size_t k = vm->pending.count; k-- > 0;) {
            if (vm->pending.items[k].data == ((const TernValue *)components.items)[i].data) {
                tern_array_swap_remove(&vm->pending, k);
            }
        }
    }
}

static void push_result(lua_State *lua, const TernArgument *argument, TernArgumentSlot slot)
{
    const TernType *type = argument->type;
    if (argument->kind == TERN_ARGUMENT_RESULTS) {
        lua_newtable(lua);
        for (size_t i = 0; i < TERN_MIN(slot.count, argument->capacity); i++) {
            tern_lua_push_copy(lua, type, 1, (const char *)slot.items + i * type->size);
            lua_rawseti(lua, -2, (lua_Integer)i + 1);
        }
    } else if (argument->kind == TERN_ARGUMENT_OPTIONAL_RESULT && !slot.count) {
        lua_pushnil(lua);
    } else if (type) {
        tern_lua_push_copy(lua, type, 1, slot.items);
    } else {
        lua_pushstring(lua, *(const char **)slot.items);
    }
}

static bool is_result(const TernArgument *argument)
{
    return argument->kind >= TERN_ARGUMENT_RESULT && argument->kind <= TERN_ARGUMENT_RESULTS;
}

static int call(lua_State *lua)
{
    Vm *vm = vm_of(lua);
    const TernFunction *function = lua_touserdata(lua, lua_upvalueindex(1));
    const TernArgument *arguments = function->arguments;
    check_caller(lua, function);
    tern_lua_charge(lua, function->cost ? function->cost : DEFAULT_COST);
    tern_vm_sweep(vm);
    const int given = lua_gettop(lua);
    luaL_checkstack(lua, 3 * TERN_MAX_ARGUMENTS, NULL);
    lua_settop(lua, TERN_MAX_ARGUMENTS);
    TernArgumentSlot slots[TERN_MAX_ARGUMENTS] = {{NULL, 0}};
    size_t count = 0;
    int taken = 0;
    for (; count < TERN_MAX_ARGUMENTS && arguments[count].kind; count++) {
        const TernArgument *argument = &arguments[count];
        if (argument->kind == TERN_ARGUMENT_ACCESS) {
            slots[count].items = grant(lua, function, argument);
        } else if (is_result(argument)) {
            slots[count].items = make_room(lua, argument->type, TERN_MAX(argument->capacity, 1));
        } else {
            const Path path = {&(Path){.name = function->name}, argument->name, 0};
            slots[count] = read_argument(lua, ++taken, argument, &path);
        }
    }
    for (int i = taken + 1; i <= TERN_MIN(given, TERN_MAX_ARGUMENTS); i++) {
        if (!lua_isnil(lua, i)) {
            tern_lua_fail(lua, "tern.%s takes %d arguments, not %d", function->name, taken, given);
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (arguments[i].kind == TERN_ARGUMENT_COMPONENTS) {
            hand_over(vm, slots[i]);
        }
    }
    if (!function->call(vm->world, slots)) {
        tern_lua_fail(lua, "tern.%s: %s", function->name, tern_error());
    }
    for (size_t i = 0; i < count; i++) {
        if (is_result(&arguments[i])) {
            push_result(lua, &arguments[i], slots[i]);
        }
    }
    return lua_gettop(lua) - TERN_MAX_ARGUMENTS;
}

// Replaces a table and a key on top with its table under that key, made if need be.
static void enter(lua_State *lua, const TernFunction *function)
{
    lua_pushvalue(lua, -1);
    if (lua_rawget(lua, -3) == LUA_TNIL) {
        lua_pop(lua, 1);
        lua_newtable(lua);
        lua_pushvalue(lua, -2);
        lua_pushvalue(lua, -2);
        lua_rawset(lua, -5);
    } else if (!lua_istable(lua, -1)) {
        tern_lua_fail(lua, "the function %s is in a group whose name is taken", function->name);
    }
    lua_replace(lua, -3);
    lua_pop(lua, 1);
}

static const TernType *first_argument(const TernFunction *function)
{
    for (size_t i = 0; i < TERN_MAX_ARGUMENTS; i++) {
        if (function->arguments[i].kind != TERN_ARGUMENT_ACCESS) {
            return function->arguments[i].type;
        }
    }
    return NULL;
}

void tern_lua_open_calls(lua_State *lua)
{
    const int tern = lua_gettop(lua);
    const TernFunction *function = NULL;
    for (size_t i = 0; (function = tern_app_function_at(vm_of(lua)->app, i)) != NULL; i++, lua_settop(lua, tern)) {
        if (!function->call) {
            continue;
        }
        lua_pushlightuserdata(lua, (void *)function);
        lua_pushcclosure(lua, call, 1);
        lua_pushvalue(lua, tern);
        const char *word = function->name;
        for (const char *dot = NULL; (dot = strchr(word, '.')) != NULL; word = dot + 1) {
            lua_pushlstring(lua, word, (size_t)(dot - word));
            enter(lua, function);
        }
        if (lua_getfield(lua, -1, word) != LUA_TNIL) {
            tern_lua_fail(lua, "the name of the function %s is taken", function->name);
        }
        lua_pushvalue(lua, tern + 1);
        lua_setfield(lua, -3, word);
        if (function->method) {
            push_kept(lua, KEPT_METHODS);
            lua_pushlightuserdata(lua, (void *)first_argument(function));
            enter(lua, function);
            lua_pushvalue(lua, tern + 1);
            lua_setfield(lua, -2, word);
        }
    }
}

// After loading, a script keeps no state of its own, so a snapshot of the world is all there is to rewind.
//
// A frozen table is empty, so that every assignment reaches its __newindex, and its entries lie in a table behind it.
// Nothing can intercept an assignment to an upvalue, so those are compared after each run instead.
#include "vm.h"

static const char entries_key;

// Fixed places on the stack while freezing.
enum {
    SEEN = 1,
    QUEUE,
    LOCALS,
    CURRENT,
};

bool tern_lua_push_entries(lua_State *lua, int table)
{
    table = lua_absindex(lua, table);
    if (lua_getmetatable(lua, table)) {
        const bool frozen = lua_rawgetp(lua, -1, &entries_key) == LUA_TTABLE;
        lua_remove(lua, -2);
        if (frozen) {
            return true;
        }
        lua_pop(lua, 1);
    }
    lua_pushvalue(lua, table);
    return false;
}

static int refuse(lua_State *lua)
{
    lua_pushglobaltable(lua);
    const bool global = lua_rawequal(lua, 1, -1);
    tern_lua_fail(lua, "cannot set %s \"%.80s\": %s after loading. %s in a resource or a component",
                  global ? "the global" : "the field", tern_lua_to_text(lua, 2),
                  global ? "globals are frozen" : "tables made while loading are frozen",
                  global ? "Make it local, or keep it" : "Keep state");
}

static int frozen_length(lua_State *lua)
{
    tern_lua_push_entries(lua, 1);
    lua_pushinteger(lua, (lua_Integer)lua_rawlen(lua, -1));
    return 1;
}

// Upvalues: the script's __index function, and the table that it expects.
static int index_as_frozen(lua_State *lua)
{
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_pushvalue(lua, lua_upvalueindex(2));
    lua_pushvalue(lua, 2);
    lua_call(lua, 2, 1);
    return 1;
}

// Pops a value, and queues it if it can hold state.
static void visit(lua_State *lua)
{
    const int type = lua_type(lua, -1);
    if (type == LUA_TTABLE || type == LUA_TFUNCTION || type == LUA_TUSERDATA) {
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, SEEN) == LUA_TNIL) {
            lua_pushvalue(lua, -2);
            lua_pushboolean(lua, true);
            lua_rawset(lua, SEEN);
            lua_pushvalue(lua, -2);
            lua_rawseti(lua, QUEUE, (lua_Integer)lua_rawlen(lua, QUEUE) + 1);
        }
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
}

static void set_default(lua_State *lua, int table, const char *name)
{
    if (lua_getfield(lua, table, name) == LUA_TNIL) {
        lua_pushvalue(lua, -2);
        lua_setfield(lua, table, name);
    }
    lua_pop(lua, 2);
}

static void freeze_table(lua_State *lua)
{
    const int entries = CURRENT + 1, meta = CURRENT + 2;
    lua_createtable(lua, (int)lua_rawlen(lua, CURRENT), 0);
    if (!lua_getmetatable(lua, CURRENT)) {
        lua_createtable(lua, 0, 5);
    }
    for (lua_pushnil(lua); lua_next(lua, meta);) {
        visit(lua);
    }
    for (lua_pushnil(lua); lua_next(lua, CURRENT);) {
        for (int i = 0; i < 4; i++) {
            lua_pushvalue(lua, -2);
        }
        visit(lua);
        visit(lua);
        lua_rawset(lua, entries);
        lua_copy(lua, -2, -1);
        lua_pushnil(lua);
        lua_rawset(lua, CURRENT);
    }
    if (lua_getfield(lua, meta, "__index") != LUA_TNIL) {
        if (lua_isfunction(lua, -1)) {
            lua_pushvalue(lua, CURRENT);
            lua_pushcclosure(lua, index_as_frozen, 2);
        }
        lua_createtable(lua, 0, 1);
        lua_insert(lua, -2);
        lua_setfield(lua, -2, "__index");
        lua_setmetatable(lua, entries);
    }
    lua_settop(lua, meta);
    lua_pushcfunction(lua, frozen_length);
    set_default(lua, meta, "__len");
    lua_pushcfunction(lua, refuse);
    lua_setfield(lua, meta, "__newindex");
    lua_pushvalue(lua, entries);
    lua_setfield(lua, meta, "__index");
    lua_pushvalue(lua, entries);
    lua_rawsetp(lua, meta, &entries_key);
    lua_setmetatable(lua, CURRENT);
}

static void freeze_function(lua_State *lua)
{
    if (lua_tocfunction(lua, CURRENT) == tern_lua_iterator) {
        tern_lua_fail(lua, "an iterator is kept after loading; call pairs or gmatch where the loop is");
    }
    for (int i = 1; !lua_iscfunction(lua, CURRENT) && lua_getupvalue(lua, CURRENT, i); i++) {
        const void *shared = lua_upvalueid(lua, CURRENT, i);
        if (lua_rawgetp(lua, SEEN, shared) == LUA_TNIL) {
            const lua_Integer count = (lua_Integer)lua_rawlen(lua, LOCALS);
            lua_pushboolean(lua, true);
            lua_rawsetp(lua, SEEN, shared);
            lua_createtable(lua, 3, 0);
            lua_pushvalue(lua, CURRENT);
            lua_rawseti(lua, -2, 1);
            lua_pushinteger(lua, i);
            lua_rawseti(lua, -2, 2);
            lua_pushvalue(lua, -3);
            lua_rawseti(lua, -2, 3);
            lua_rawseti(lua, LOCALS, count + 1);
        }
        lua_pop(lua, 1);
        visit(lua);
    }
}

static int freeze_all(lua_State *lua)
{
    lua_newtable(lua);
    lua_newtable(lua);
    push_kept(lua, KEPT_LOCALS);
    lua_pushglobaltable(lua);
    visit(lua);
    // Strings reach their library even if the global has gone.
    lua_pushliteral(lua, "");
    luaL_getmetafield(lua, -1, "__index");
    visit(lua);
    for (Kept kept = KEPT_MODULES; kept <= KEPT_SYSTEMS; kept++) {
        lua_settop(lua, LOCALS);
        push_kept(lua, kept);
        for (lua_pushnil(lua); lua_next(lua, CURRENT);) {
            // A module that failed inside a pcall has left the table of modules as its mark.
            if (lua_rawequal(lua, -1, CURRENT)) {
                lua_pop(lua, 1);
            } else {
                visit(lua);
            }
        }
    }
    for (lua_Integer i = 1; lua_settop(lua, LOCALS), lua_rawgeti(lua, QUEUE, i) != LUA_TNIL; i++) {
        Ref *ref = tern_lua_ref(lua, CURRENT);
        while (ref && ref->root >= ROOT_FIELD) {
            ref = ref->parent;
        }
        if (ref) {
            ref->read_only |= ref->root == ROOT_OWN;
        } else if (lua_istable(lua, CURRENT)) {
            freeze_table(lua);
        } else {
            freeze_function(lua);
        }
    }
    return 0;
}

void tern_lua_freeze(lua_State *lua)
{
    lua_pushcfunction(lua, freeze_all);
    lua_call(lua, 0, 0);
    lua_gc(lua, LUA_GCCOLLECT);
}

// Unlike ==, it tells 1 from 1.0 and 0.0 from -0.0, and takes a NaN for itself.
static bool same(lua_State *lua, int a, int b)
{
    if (lua_type(lua, a) != LUA_TNUMBER || lua_type(lua, b) != LUA_TNUMBER || lua_isinteger(lua, a)) {
        return lua_rawequal(lua, a, b) && lua_isinteger(lua, a) == lua_isinteger(lua, b);
    }
    uint64_t bits[2];
    memcpy(bits, (const double[]){lua_tonumber(lua, a), lua_tonumber(lua, b)}, sizeof bits);
    return !lua_isinteger(lua, b) && bits[0] == bits[1];
}

int tern_lua_check_locals(lua_State *lua)
{
    const char *changed = NULL;
    push_kept(lua, KEPT_LOCALS);
    const int locals = lua_gettop(lua);
    for (lua_Integer i = 1; lua_rawgeti(lua, locals, i) != LUA_TNIL; i++) {
        lua_rawgeti(lua, locals + 1, 1);
        lua_rawgeti(lua, locals + 1, 2);
        lua_rawgeti(lua, locals + 1, 3);
        const int number = (int)lua_tointeger(lua, locals + 3);
        const char *name = lua_getupvalue(lua, locals + 2, number);
        if (!same(lua, locals + 4, locals + 5)) {
            changed = !changed || strcmp(name, changed) < 0 ? name : changed;
            lua_pop(lua, 1);
            lua_setupvalue(lua, locals + 2, number);
        }
        lua_settop(lua, locals);
    }
    if (changed) {
        const Declared *system = lua_touserdata(lua, 1);
        tern_lua_fail(lua,
                      "%s: %s changed the local \"%s\", which is frozen after loading. Keep state in a resource or a "
                      "component",
                      system->place, system->name, changed);
    }
    return 0;
}

// The globals that a script gets: a list of those that are safe, and replacements for those that are not.
#include "vm.h"

#include <lualib.h>

void tern_lua_wrap(lua_State *lua, const char *name, lua_CFunction wrapper)
{
    lua_getfield(lua, -1, name);
    lua_pushcclosure(lua, wrapper, 1);
    lua_setfield(lua, -2, name);
}

// In the wrapper's own frame, so that its errors name the script's line.
int tern_lua_call_wrapped(lua_State *lua)
{
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

int tern_lua_iterator(lua_State *lua)
{
    lua_settop(lua, 0);
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_call(lua, 0, LUA_MULTRET);
    return lua_gettop(lua);
}

const char *tern_lua_to_text(lua_State *lua, int index)
{
    if (lua_type(lua, index) == LUA_TFUNCTION || lua_type(lua, index) == LUA_TTABLE) {
        if (luaL_getmetafield(lua, index, "__tostring") == LUA_TNIL) {
            return lua_pushstring(lua, luaL_typename(lua, index));
        }
        lua_pop(lua, 1);
    }
    return luaL_tolstring(lua, index, NULL);
}

static int to_string(lua_State *lua)
{
    luaL_checkany(lua, 1);
    tern_lua_to_text(lua, 1);
    return 1;
}

static int print(lua_State *lua)
{
    const int count = lua_gettop(lua);
    tern_lua_charge(lua, 1000);
    luaL_Buffer line;
    luaL_buffinit(lua, &line);
    for (int i = 1; i <= count; i++) {
        luaL_addstring(&line, i > 1 ? "\t" : "");
        tern_lua_to_text(lua, i);
        luaL_addvalue(&line);
    }
    luaL_pushresult(&line);
    const TernWorld *world = vm_of(lua)->world;
    if (!world || !(world->store->muted || world->store->predicting)) {
        tern_log(TERN_LOG_INFO, "%s", lua_tostring(lua, -1));
    }
    return 0;
}

// Calls what lies above `base`, and leaves true and the results, or false and the error.
static bool try_call(lua_State *lua, int base)
{
    const int status = lua_pcall(lua, lua_gettop(lua) - base - 1, LUA_MULTRET, 0);
    if (status == LUA_ERRMEM && !vm_of(lua)->halted) {
        vm_of(lua)->halted = "memory";
    }
    tern_lua_check_limits(lua, 0);
    luaL_checkstack(lua, 3, NULL);
    lua_pushboolean(lua, status == LUA_OK);
    lua_insert(lua, base + 1);
    return status == LUA_OK;
}

static int protected_call(lua_State *lua)
{
    luaL_checkany(lua, 1);
    try_call(lua, 0);
    return lua_gettop(lua);
}

// The handler runs after the stack has unwound, since Lua runs its own with the hook switched off.
static int handled_call(lua_State *lua)
{
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    lua_pushvalue(lua, 2);
    lua_insert(lua, 1);
    lua_remove(lua, 3);
    if (!try_call(lua, 1)) {
        lua_pushvalue(lua, 1);
        lua_insert(lua, -2);
        lua_call(lua, 1, 1);
    }
    return lua_gettop(lua) - 1;
}

static int get_metatable(lua_State *lua)
{
    luaL_checkany(lua, 1);
    if (!lua_istable(lua, 1) || luaL_getmetafield(lua, 1, "__metatable") == LUA_TNIL || !lua_toboolean(lua, -1)) {
        lua_pushnil(lua);
    }
    return 1;
}

// A table gets a private copy of the metamethods. So none can be made weak later, and freezing may empty the original.
static int set_metatable(lua_State *lua)
{
    static const char *const events[] = {
        "__index", "__newindex", "__call", "__tostring", "__len",  "__pairs", "__close", "__concat", "__eq",
        "__lt",    "__le",       "__add",  "__sub",      "__mul",  "__div",   "__mod",   "__pow",    "__unm",
        "__idiv",  "__band",     "__bor",  "__bxor",     "__bnot", "__shl",   "__shr",
    };
    luaL_checktype(lua, 1, LUA_TTABLE);
    luaL_argexpected(lua, lua_isnil(lua, 2) || lua_istable(lua, 2), 2, "nil or table");
    lua_settop(lua, 2);
    if (tern_lua_push_entries(lua, 1)) {
        tern_lua_fail(lua, "this table was made while the script loaded, and is frozen");
    }
    lua_pushnil(lua);
    if (lua_istable(lua, 2)) {
        tern_lua_push_entries(lua, 2);
        const int entries = lua_gettop(lua);
        lua_pushliteral(lua, "__gc");
        lua_pushliteral(lua, "__mode");
        if (lua_rawget(lua, entries) != LUA_TNIL || (lua_pop(lua, 1), lua_rawget(lua, entries)) != LUA_TNIL) {
            tern_lua_fail(lua, "__gc and __mode are not allowed: when memory is collected differs from run to run");
        }
        tern_lua_charge(lua, 50);
        lua_createtable(lua, 0, 2);
        for (size_t i = 0; i < TERN_COUNT(events); i++) {
            lua_pushstring(lua, events[i]);
            lua_rawget(lua, entries);
            lua_setfield(lua, -2, events[i]);
        }
        lua_pushvalue(lua, 2);
        lua_setfield(lua, -2, "__metatable");
    }
    lua_setmetatable(lua, 1);
    lua_settop(lua, 1);
    return 1;
}

static int to_number(lua_State *lua)
{
    tern_lua_charge(lua, lua_type(lua, 1) == LUA_TSTRING ? (double)lua_rawlen(lua, 1) / 8 : 0);
    return tern_lua_call_wrapped(lua);
}

void tern_lua_open_library(lua_State *lua)
{
    static const char *const safe[] = {"assert", "error",    "ipairs", "rawequal",
                                       "select", "tonumber", "type",   "_VERSION"};
    static const luaL_Reg own[] = {
        {"getmetatable", get_metatable},
        {"setmetatable", set_metatable},
        {"next", tern_lua_next},
        {"pairs", tern_lua_pairs},
        {"pcall", protected_call},
        {"xpcall", handled_call},
        {"print", print},
        {"require", tern_lua_require},
        {"tostring", to_string},
        {NULL, NULL},
    };
    for (Kept kept = KEPT_REF; kept < KEPT_END; kept++) {
        lua_newtable(lua);
        lua_rawseti(lua, LUA_REGISTRYINDEX, kept);
    }
    lua_pushcfunction(lua, luaopen_base);
    lua_call(lua, 0, 1);
    lua_newtable(lua);
    for (size_t i = 0; i < TERN_COUNT(safe); i++) {
        lua_getfield(lua, -2, safe[i]);
        lua_setfield(lua, -2, safe[i]);
    }
    luaL_setfuncs(lua, own, 0);
    tern_lua_wrap(lua, "tonumber", to_number);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, -2, "_G");
    lua_rawseti(lua, LUA_REGISTRYINDEX, LUA_RIDX_GLOBALS);
    lua_pop(lua, 1);

    tern_lua_open_math(lua);
    lua_setglobal(lua, "math");
    tern_lua_open_string(lua);
    lua_setglobal(lua, "string");
    tern_lua_open_table(lua);
    lua_setglobal(lua, "table");
    tern_lua_open_utf8(lua);
    lua_setglobal(lua, "utf8");
    tern_lua_open_refs(lua);
    tern_lua_open_values(lua);
    lua_setglobal(lua, "tern");
}

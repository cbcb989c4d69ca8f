// `pairs`, `next` and `table`, in orders that are the same in every run.
#include "vm.h"

#include <lualib.h>

// Whether the value at `a` goes before the one at `b`.
typedef bool Less(lua_State *lua, int a, int b);

static int rank_of(lua_State *lua, int key)
{
    switch (lua_type(lua, key)) {
    case LUA_TNUMBER:
        return 0;
    case LUA_TSTRING:
        return 1;
    case LUA_TBOOLEAN:
        return 2;
    case LUA_TLIGHTUSERDATA:
        return 3;
    default:
        tern_lua_fail(lua, "a key that is a %s has no fixed order; use numbers, strings, booleans or entities",
                      luaL_typename(lua, key));
    }
}

static bool key_is_less(lua_State *lua, int a, int b)
{
    const int rank = rank_of(lua, a), other = rank_of(lua, b);
    if (rank != other) {
        return rank < other;
    }
    if (rank == 3) {
        return tern_entity_bits(entity_at(lua, a)) < tern_entity_bits(entity_at(lua, b));
    }
    return rank == 2 ? lua_toboolean(lua, a) < lua_toboolean(lua, b) : lua_compare(lua, a, b, LUA_OPLT);
}

// Merges two neighbouring runs of the list at `from` into the one above it. The left wins a tie.
static void merge(lua_State *lua, int from, lua_Integer first, lua_Integer middle, lua_Integer end, Less *less)
{
    for (lua_Integer left = first, right = middle, to = first; to < end; to++) {
        lua_rawgeti(lua, from, left);
        lua_rawgeti(lua, from, right);
        const bool takes_right = left == middle || (right < end && less(lua, from + 3, from + 2));
        lua_pushvalue(lua, takes_right ? from + 3 : from + 2);
        lua_rawseti(lua, from + 1, to);
        lua_pop(lua, 2);
        right += takes_right;
        left += !takes_right;
    }
}

// Replaces the list on top with a sorted one. The charge does not depend on the order that it came in.
static void sort_list(lua_State *lua, lua_Integer count, Less *less)
{
    const int list = lua_gettop(lua);
    lua_createtable(lua, (int)count, 0);
    for (lua_Integer width = 1; width < count; width *= 2) {
        tern_lua_charge(lua, 4 * (double)count);
        for (lua_Integer first = 1; first <= count; first += 2 * width) {
            merge(lua, list, first, TERN_MIN(first + width, count + 1), TERN_MIN(first + 2 * width, count + 1), less);
        }
        lua_insert(lua, list);
    }
    lua_pop(lua, 1);
}

lua_Integer tern_lua_sorted_keys(lua_State *lua, int table)
{
    luaL_checkstack(lua, 8, NULL);
    tern_lua_push_entries(lua, table);
    lua_newtable(lua);
    lua_Integer count = 0;
    bool sequence = true;
    for (lua_pushnil(lua); lua_next(lua, -3);) {
        lua_pop(lua, 1);
        rank_of(lua, -1);
        sequence = sequence && lua_isinteger(lua, -1) && lua_tointeger(lua, -1) >= 1;
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, -3, ++count);
    }
    tern_lua_charge(lua, 2 * (double)count);
    for (lua_Integer i = 1; sequence && i <= count; i++) {
        sequence = lua_rawgeti(lua, -2, i) != LUA_TNIL;
        lua_pop(lua, 1);
    }
    lua_remove(lua, -2);
    for (lua_Integer i = 1; sequence && i <= count; i++) {
        lua_pushinteger(lua, i);
        lua_rawseti(lua, -2, i);
    }
    if (!sequence) {
        sort_list(lua, count, key_is_less);
    }
    return count;
}

// Upvalues: the entries, their keys, and how many of those it has passed.
static int next_pair(lua_State *lua)
{
    for (lua_Integer i = lua_tointeger(lua, lua_upvalueindex(3)) + 1;
         lua_rawgeti(lua, lua_upvalueindex(2), i) != LUA_TNIL; i++) {
        lua_pushinteger(lua, i);
        lua_replace(lua, lua_upvalueindex(3));
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, lua_upvalueindex(1)) != LUA_TNIL) {
            return 2;
        }
        lua_pop(lua, 2);
    }
    return 1;
}

int tern_lua_pairs(lua_State *lua)
{
    luaL_checkany(lua, 1);
    if (luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL) {
        lua_pushvalue(lua, 1);
        lua_call(lua, 1, 3);
        return 3;
    }
    luaL_checktype(lua, 1, LUA_TTABLE);
    tern_lua_push_entries(lua, 1);
    tern_lua_sorted_keys(lua, 1);
    lua_pushinteger(lua, 0);
    lua_pushcclosure(lua, next_pair, 3);
    lua_pushcclosure(lua, tern_lua_iterator, 1);
    return 1;
}

// It searches the whole table for the least key after the given one.
int tern_lua_next(lua_State *lua)
{
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 2);
    tern_lua_push_entries(lua, 1);
    lua_pushnil(lua);
    size_t count = 0;
    for (lua_pushnil(lua); lua_next(lua, 3); count++) {
        lua_pop(lua, 1);
        rank_of(lua, 5);
        if ((lua_isnil(lua, 2) || key_is_less(lua, 2, 5)) && (lua_isnil(lua, 4) || key_is_less(lua, 5, 4))) {
            lua_copy(lua, 5, 4);
        }
    }
    tern_lua_charge(lua, 4 * (double)count);
    lua_pushvalue(lua, 4);
    return lua_rawget(lua, 3) == LUA_TNIL ? 1 : 2;
}

static bool item_is_less(lua_State *lua, int a, int b)
{
    if (lua_isnil(lua, 2)) {
        return lua_compare(lua, a, b, LUA_OPLT);
    }
    lua_pushvalue(lua, 2);
    lua_pushvalue(lua, a);
    lua_pushvalue(lua, b);
    lua_call(lua, 2, 1);
    const bool less = lua_toboolean(lua, -1);
    lua_pop(lua, 1);
    return less;
}

// The items of a list in the world are places, so the one on top is copied before any of them move.
static void own_item(lua_State *lua)
{
    const Ref *item = lua_istable(lua, 1) ? NULL : tern_lua_ref(lua, -1);
    if (item) {
        tern_lua_push_copy(lua, item->type, item->count, tern_lua_resolve(lua, item, false));
        lua_remove(lua, -2);
    }
}

static void push_item(lua_State *lua, lua_Integer index)
{
    lua_geti(lua, 1, index);
    own_item(lua);
}

static lua_Integer length_of(lua_State *lua)
{
    luaL_argexpected(lua, lua_istable(lua, 1) || tern_lua_ref(lua, 1), 1, "table");
    return luaL_len(lua, 1);
}

static int sort(lua_State *lua)
{
    const lua_Integer length = length_of(lua), count = TERN_MAX(length, 0);
    luaL_argexpected(lua, lua_isnoneornil(lua, 2) || lua_isfunction(lua, 2), 2, "function");
    lua_settop(lua, 2);
    tern_lua_charge(lua, 4 * (double)count);
    lua_createtable(lua, (int)count, 0);
    for (lua_Integer i = 1; i <= count; i++) {
        push_item(lua, i);
        lua_rawseti(lua, 3, i);
    }
    sort_list(lua, count, item_is_less);
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(lua, 3, i);
        lua_seti(lua, 1, i);
    }
    return 0;
}

static int insert(lua_State *lua)
{
    const lua_Integer length = length_of(lua);
    luaL_argcheck(lua, lua_gettop(lua) == 2 || lua_gettop(lua) == 3, 2, "give a value, or a position and a value");
    const lua_Integer end = (lua_Integer)((lua_Unsigned)length + 1);
    const lua_Integer place = lua_gettop(lua) == 3 ? luaL_checkinteger(lua, 2) : end;
    luaL_argcheck(lua, place >= 1 && place <= end, 2, "position out of bounds");
    tern_lua_charge(lua, 2 * (double)(end - place));
    own_item(lua);
    for (lua_Integer i = end; i > place; i--) {
        lua_geti(lua, 1, i - 1);
        lua_seti(lua, 1, i);
    }
    lua_seti(lua, 1, place);
    return 0;
}

static int remove_item(lua_State *lua)
{
    const lua_Integer length = length_of(lua), place = luaL_optinteger(lua, 2, length);
    luaL_argcheck(lua, place == length || (place >= 1 && place - 1 <= length), 2, "position out of bounds");
    tern_lua_charge(lua, 2 * ((double)length - (double)place));
    push_item(lua, place);
    for (lua_Integer i = place; i < length; i++) {
        lua_geti(lua, 1, i + 1);
        lua_seti(lua, 1, i);
    }
    if (place >= 1 && place <= length) {
        lua_pushnil(lua);
        lua_seti(lua, 1, length);
    }
    return 1;
}

// For a function whose arguments from `first` on are a range that defaults to the whole list. The length is asked for
// once and passed on, so that a __len cannot give one answer here and another there.
static int call_on_range(lua_State *lua, int first)
{
    if (lua_isnoneornil(lua, first + 1)) {
        lua_settop(lua, first);
        lua_pushinteger(lua, length_of(lua));
    }
    const double low = (double)luaL_optinteger(lua, first, 1);
    tern_lua_charge(lua, 2 * ((double)luaL_checkinteger(lua, first + 1) - low));
    return tern_lua_call_wrapped(lua);
}

static int move_or_unpack(lua_State *lua)
{
    return call_on_range(lua, 2);
}

static int concatenate(lua_State *lua)
{
    return call_on_range(lua, 3);
}

void tern_lua_open_table(lua_State *lua)
{
    static const luaL_Reg own[] = {{"sort", sort}, {"insert", insert}, {"remove", remove_item}, {NULL, NULL}};
    lua_pushcfunction(lua, luaopen_table);
    lua_call(lua, 0, 1);
    luaL_setfuncs(lua, own, 0);
    tern_lua_wrap(lua, "move", move_or_unpack);
    tern_lua_wrap(lua, "unpack", move_or_unpack);
    tern_lua_wrap(lua, "concat", concatenate);
}

// `math`, with the engine's own functions and random numbers in place of the C library's.
#include "vm.h"

#include <lualib.h>

typedef struct Unary {
    const char *name;
    float (*function)(float);
} Unary;

static const Unary unaries[] = {{"sin", tern_sin},   {"cos", tern_cos},   {"tan", tern_tan},
                                {"asin", tern_asin}, {"acos", tern_acos}, {"exp", tern_exp}};

static float float_at(lua_State *lua, int index)
{
    return (float)luaL_checknumber(lua, index);
}

static int give(lua_State *lua, lua_Number number)
{
    lua_pushnumber(lua, number);
    return 1;
}

static int unary(lua_State *lua)
{
    return give(lua, unaries[lua_tointeger(lua, lua_upvalueindex(1))].function(float_at(lua, 1)));
}

static int arc_tangent(lua_State *lua)
{
    const float y = float_at(lua, 1);
    return give(lua, tern_atan2(y, (float)luaL_optnumber(lua, 2, 1)));
}

static int logarithm(lua_State *lua)
{
    const float x = float_at(lua, 1);
    return give(lua, lua_isnoneornil(lua, 2) ? tern_ln(x) : tern_log2(x) / tern_log2(float_at(lua, 2)));
}

static int power(lua_State *lua)
{
    const float base = float_at(lua, 1);
    return give(lua, tern_pow(base, float_at(lua, 2)));
}

// It returns one of its arguments, so whole numbers stay whole.
static int clamp(lua_State *lua)
{
    const lua_Number x = luaL_checknumber(lua, 1), low = luaL_checknumber(lua, 2), high = luaL_checknumber(lua, 3);
    lua_pushvalue(lua, x < low ? 2 : x > high ? 3 : 1);
    return 1;
}

static int lerp(lua_State *lua)
{
    const lua_Number from = luaL_checknumber(lua, 1), to = luaL_checknumber(lua, 2);
    return give(lua, from + (to - from) * luaL_checknumber(lua, 3));
}

static int random_number(lua_State *lua)
{
    const uint64_t bits = tern_random_bits(&vm_of(lua)->random);
    const int count = lua_gettop(lua);
    if (count == 0) {
        return give(lua, (double)(bits >> 11) * 0x1p-53);
    }
    const lua_Integer low = count > 1 ? luaL_checkinteger(lua, 1) : 1;
    const lua_Integer high = luaL_checkinteger(lua, count > 1 ? 2 : 1);
    luaL_argcheck(lua, low <= high, count > 1 ? 2 : 1, "the interval is empty");
    const uint64_t span = (uint64_t)high - (uint64_t)low + 1;
    const lua_Unsigned drawn = (uint64_t)low + (span ? bits % span : bits);
    lua_pushinteger(lua, (lua_Integer)drawn);
    return 1;
}

void tern_lua_open_math(lua_State *lua)
{
    // These are exact, or correctly rounded, on every machine.
    static const char *const exact[] = {"abs",        "ceil", "deg",  "floor", "fmod",       "huge",
                                        "max",        "min",  "modf", "pi",    "maxinteger", "rad",
                                        "mininteger", "sqrt", "ult",  "type",  "tointeger"};
    static const luaL_Reg own[] = {{"atan", arc_tangent}, {"log", logarithm},        {"pow", power}, {"clamp", clamp},
                                   {"lerp", lerp},        {"random", random_number}, {NULL, NULL}};
    lua_pushcfunction(lua, luaopen_math);
    lua_call(lua, 0, 1);
    lua_newtable(lua);
    for (size_t i = 0; i < TERN_COUNT(exact); i++) {
        lua_getfield(lua, -2, exact[i]);
        lua_setfield(lua, -2, exact[i]);
    }
    for (size_t i = 0; i < TERN_COUNT(unaries); i++) {
        lua_pushinteger(lua, (lua_Integer)i);
        lua_pushcclosure(lua, unary, 1);
        lua_setfield(lua, -2, unaries[i].name);
    }
    luaL_setfuncs(lua, own, 0);
    lua_remove(lua, -2);
}

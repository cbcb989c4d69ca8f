// Making values, and arithmetic on vectors and rotations.
#include "vm.h"

#include <math.h>

typedef struct Vector {
    const TernType *type; // Null for a number, which stands for itself in every lane.
    union {
        float lanes[4];
        TernVec3 three;
        TernQuat turn;
    };
} Vector;

static bool has_lanes(const TernType *type)
{
    return type == TERN_TYPE(TernVec3) || type == TERN_TYPE(TernVec2) || type == TERN_TYPE(TernVec4) ||
           type == TERN_TYPE(TernQuat) || type == TERN_TYPE(TernColor);
}

// The two operands. A table takes the type of the other.
static const TernType *read_operands(lua_State *lua, Vector operands[2])
{
    lua_settop(lua, 2);
    const Ref *refs[2] = {tern_lua_ref(lua, 1), tern_lua_ref(lua, 2)}, *first = refs[0] ? refs[0] : refs[1];
    luaL_argexpected(lua, first, 1, "vector");
    for (int i = 0; i < 2; i++) {
        const Ref *typed = refs[i] ? refs[i] : first;
        if (!has_lanes(typed->type) || typed->count != 1) {
            tern_lua_fail(lua, "a %s is not a vector", tern_lua_type_name(typed->type));
        }
        const float number = (float)lua_tonumber(lua, i + 1);
        operands[i] = (Vector){.lanes = {number, number, number, number}};
        if (lua_type(lua, i + 1) != LUA_TNUMBER) {
            operands[i].type = typed->type;
            tern_lua_read(lua, i + 1, typed->type, 1, operands[i].lanes, NULL);
        }
    }
    return first->type;
}

static int give(lua_State *lua, const TernType *type, const void *value)
{
    tern_lua_push_copy(lua, type, 1, value);
    return 1;
}

static void need_alike(lua_State *lua, const Vector operands[2])
{
    if (operands[0].type && operands[1].type && operands[0].type != operands[1].type) {
        tern_lua_fail(lua, "a %s does not go with a %s", tern_lua_type_name(operands[0].type),
                      tern_lua_type_name(operands[1].type));
    }
}

// Whether it is a table that cannot be meant as a rotation, such as {0, 0, -1} or {y = 1}.
static bool is_three(lua_State *lua, int index)
{
    if (!lua_istable(lua, index)) {
        return false;
    }
    const int top = lua_gettop(lua);
    tern_lua_push_entries(lua, index);
    const bool three = lua_rawgeti(lua, top + 1, 4) == LUA_TNIL &&
                       (lua_pushliteral(lua, "w"), lua_rawget(lua, top + 1)) == LUA_TNIL &&
                       (lua_pushliteral(lua, "degrees"), lua_rawget(lua, top + 1)) == LUA_TNIL;
    lua_settop(lua, top);
    return three;
}

static int arithmetic(lua_State *lua)
{
    const lua_Integer operation = lua_tointeger(lua, lua_upvalueindex(1));
    const Ref *left = tern_lua_ref(lua, 1);
    if (operation == LUA_OPMUL && left && left->type == TERN_TYPE(TernQuat) && is_three(lua, 2)) {
        TernVec3 three = {0, 0, 0};
        tern_lua_read(lua, 2, TERN_TYPE(TernVec3), 1, &three, NULL);
        give(lua, TERN_TYPE(TernVec3), &three);
        lua_replace(lua, 2);
    }
    Vector v[2];
    const TernType *type = read_operands(lua, v);
    if (operation == LUA_OPMUL && v[0].type == TERN_TYPE(TernQuat) && v[1].type == TERN_TYPE(TernVec3)) {
        return give(lua, v[1].type, (TernVec3[]){tern_quat_rotate(v[0].turn, v[1].three)});
    }
    need_alike(lua, v);
    if (operation == LUA_OPMUL && v[0].type == TERN_TYPE(TernQuat) && v[1].type) {
        return give(lua, type, (TernQuat[]){tern_quat_mul(v[0].turn, v[1].turn)});
    }
    for (size_t i = 0; i < type->field_count; i++) {
        const float a = v[0].lanes[i], b = v[1].lanes[i];
        v[0].lanes[i] = operation == LUA_OPADD   ? a + b
                        : operation == LUA_OPSUB ? a - b
                        : operation == LUA_OPMUL ? a * b
                        : operation == LUA_OPDIV ? a / b
                                                 : -a;
    }
    return give(lua, type, v[0].lanes);
}

static float dot_of(const TernType *type, const Vector *a, const Vector *b)
{
    float sum = 0;
    for (size_t i = 0; i < type->field_count; i++) {
        sum += a->lanes[i] * b->lanes[i];
    }
    return sum;
}

static int dot(lua_State *lua)
{
    Vector v[2];
    const TernType *type = read_operands(lua, v);
    need_alike(lua, v);
    lua_pushnumber(lua, dot_of(type, &v[0], &v[1]));
    return 1;
}

static int cross(lua_State *lua)
{
    TernVec3 v[2] = {{0, 0, 0}, {0, 0, 0}};
    lua_settop(lua, 2);
    for (int i = 0; i < 2; i++) {
        tern_lua_read(lua, i + 1, TERN_TYPE(TernVec3), 1, &v[i], NULL);
    }
    return give(lua, TERN_TYPE(TernVec3), (TernVec3[]){tern_vec3_cross(v[0], v[1])});
}

static int distance(lua_State *lua)
{
    Vector v[2];
    const TernType *type = read_operands(lua, v);
    need_alike(lua, v);
    for (size_t i = 0; i < type->field_count; i++) {
        v[0].lanes[i] -= v[1].lanes[i];
    }
    lua_pushnumber(lua, sqrtf(dot_of(type, &v[0], &v[0])));
    return 1;
}

static int length(lua_State *lua)
{
    lua_settop(lua, 1);
    lua_pushinteger(lua, 0);
    return distance(lua);
}

// Zero stays zero.
static int normalized(lua_State *lua)
{
    length(lua);
    lua_replace(lua, 2);
    Vector v[2];
    const TernType *type = read_operands(lua, v);
    for (size_t i = 0; v[1].lanes[0] > 0 && i < type->field_count; i++) {
        v[0].lanes[i] /= v[1].lanes[0];
    }
    return give(lua, type, v[0].lanes);
}

static int lerp(lua_State *lua)
{
    const float share = (float)luaL_checknumber(lua, 3);
    Vector v[2];
    const TernType *type = read_operands(lua, v);
    need_alike(lua, v);
    for (size_t i = 0; i < type->field_count; i++) {
        v[0].lanes[i] = tern_lerp(v[0].lanes[i], v[1].lanes[i], share);
    }
    return give(lua, type, v[0].lanes);
}

void tern_lua_open_arithmetic(lua_State *lua)
{
    static const struct {
        const char *name;
        int operation;
    } events[] = {
        {"__add", LUA_OPADD}, {"__sub", LUA_OPSUB}, {"__mul", LUA_OPMUL}, {"__div", LUA_OPDIV}, {"__unm", LUA_OPUNM}};
    static const luaL_Reg methods[] = {{"dot", dot},   {"distance", distance},     {"length", length},
                                       {"lerp", lerp}, {"normalized", normalized}, {NULL, NULL}};
    for (size_t i = 0; i < TERN_COUNT(events); i++) {
        lua_pushinteger(lua, events[i].operation);
        lua_pushcclosure(lua, arithmetic, 1);
        lua_setfield(lua, -2, events[i].name);
    }
    const TernType *const types[] = {TERN_TYPE(TernVec2), TERN_TYPE(TernVec3), TERN_TYPE(TernVec4),
                                     TERN_TYPE(TernColor)};
    push_kept(lua, KEPT_METHODS);
    for (size_t i = 0; i < TERN_COUNT(types); i++) {
        lua_newtable(lua);
        luaL_setfuncs(lua, methods, 0);
        if (types[i] == TERN_TYPE(TernVec3)) {
            lua_pushcfunction(lua, cross);
            lua_setfield(lua, -2, "cross");
        }
        lua_rawsetp(lua, -2, types[i]);
    }
    lua_pop(lua, 1);
}

static int make_vector(lua_State *lua, const TernType *type)
{
    float lanes[4] = {0};
    luaL_argcheck(lua, lua_gettop(lua) <= (int)type->field_count, (int)type->field_count + 1, "one number too many");
    if (lua_gettop(lua) == 1) {
        tern_lua_read(lua, 1, type, 1, lanes, NULL);
    }
    for (int i = 0; lua_gettop(lua) > 1 && i < (int)type->field_count; i++) {
        lanes[i] = (float)luaL_checknumber(lua, i + 1);
    }
    return give(lua, type, lanes);
}

static int vec2(lua_State *lua)
{
    return make_vector(lua, TERN_TYPE(TernVec2));
}

static int vec3(lua_State *lua)
{
    return make_vector(lua, TERN_TYPE(TernVec3));
}

static int make(lua_State *lua, const TernType *type, int given)
{
    if (!vm_of(lua)->world && (type->flags & TERN_TYPE_HAS_LISTS)) {
        tern_lua_fail(lua, "%s has a list or a String, which needs a world", tern_lua_type_name(type));
    }
    tern_vm_sweep(vm_of(lua));
    void *value = tern_lua_temporary(lua, type, 1);
    if (!lua_isnoneornil(lua, given)) {
        tern_lua_read(lua, given, type, 1, value, &(Path){.name = tern_lua_type_name(type)});
    }
    return give(lua, type, value);
}

// Several arguments are red, green, blue and alpha.
static int color(lua_State *lua)
{
    const int count = lua_gettop(lua);
    if (count > 1) {
        lua_createtable(lua, count, 0);
        lua_insert(lua, 1);
        for (int i = count; i >= 1; i--) {
            lua_rawseti(lua, 1, i);
        }
    }
    return make(lua, TERN_TYPE(TernColor8), 1);
}

static int new_value(lua_State *lua)
{
    return make(lua, tern_lua_struct(lua, 1), 2);
}

void tern_lua_open_values(lua_State *lua)
{
    static const luaL_Reg functions[] = {
        {"vec2", vec2}, {"vec3", vec3}, {"color", color}, {"new", new_value}, {NULL, NULL}};
    lua_newtable(lua);
    luaL_setfuncs(lua, functions, 0);
}

// Reads Lua values into reflected ones, in the forms that scenes use. It runs none of the script's code.
#include "vm.h"

#include "save/codec.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <tern/scene.h>

enum {
    PATH_ROOM = 256,
};

static void format_path(char *text, const Path *path)
{
    text[0] = '\0';
    if (path) {
        format_path(text, path->outer);
        const size_t used = strlen(text);
        if (path->name) {
            snprintf(text + used, PATH_ROOM - used, "%s%s", used ? "." : "", path->name);
        } else {
            snprintf(text + used, PATH_ROOM - used, "[%zu]", path->index + 1);
        }
    }
}

static TERN_NORETURN TERN_PRINTF(3, 4) void fail_at(lua_State *lua, const Path *path, const char *format, ...)
{
    char place[PATH_ROOM], cause[TERN_LOG_MESSAGE_SIZE / 8];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    format_path(place, path);
    format_path(vm_of(lua)->faulty_field, path);
    tern_lua_fail(lua, "%s%s%s", place, place[0] ? ": " : "", cause);
}

void tern_lua_mismatch(lua_State *lua, int index, const char *expected, const Path *path)
{
    const Ref *ref = tern_lua_ref(lua, index);
    if (lua_type(lua, index) == LUA_TSTRING) {
        fail_at(lua, path, "expected %s, not \"%.80s\"", expected, lua_tostring(lua, index));
    }
    fail_at(lua, path, "expected %s, not %s%s", expected, ref || lua_istable(lua, index) ? "this " : "",
            ref                               ? tern_lua_type_name(ref->type)
            : lua_isnoneornil(lua, index)     ? "nil"
            : lua_istable(lua, index)         ? "table"
            : lua_islightuserdata(lua, index) ? "an entity"
                                              : tern_lua_to_text(lua, index));
}

const char *tern_lua_text(lua_State *lua, int index, const Path *path)
{
    size_t size = 0;
    const char *text = lua_type(lua, index) == LUA_TSTRING ? lua_tolstring(lua, index, &size) : NULL;
    if (!text || strlen(text) != size) {
        tern_lua_mismatch(lua, index, text ? "a string without a zero byte" : "a string", path);
    }
    tern_lua_charge(lua, (double)size / 16);
    return text;
}

// How much all the members begin with, in whole words.
static size_t shared_prefix(const TernType *type)
{
    const char *first = type->members[0].name;
    size_t length = strlen(first);
    for (size_t i = 1; i < type->member_count; i++) {
        size_t same = 0;
        while (same < length && type->members[i].name[same] == first[same]) {
            same++;
        }
        length = same;
    }
    while (length && first[length - 1] != '_') {
        length--;
    }
    return length;
}

// Only C's capitals are shortened. A script's own members stay as it wrote them.
static const char *member_name(lua_State *lua, const TernType *type, const char *name)
{
    if (strchr(type->name, '(') || strpbrk(name, "abcdefghijklmnopqrstuvwxyz")) {
        return lua_pushstring(lua, name);
    }
    char text[128];
    snprintf(text, sizeof text, "%s", name + shared_prefix(type));
    for (char *c = text; *c; c++) {
        *c = (char)(*c >= 'A' && *c <= 'Z' ? *c - 'A' + 'a' : *c);
    }
    return lua_pushstring(lua, text);
}

void tern_lua_push_member(lua_State *lua, const TernType *type, int value)
{
    const char *name = tern_enum_name(type, value);
    if (name) {
        member_name(lua, type, name);
    } else {
        lua_pushinteger(lua, value);
    }
}

static void read_whole(lua_State *lua, int index, const TernType *type, void *value, const Path *path)
{
    int whole = false;
    const lua_Integer number = lua_type(lua, index) == LUA_TNUMBER ? lua_tointegerx(lua, index, &whole) : 0;
    if (!whole) {
        const bool own = type == TERN_TYPE(int64_t) && lua_type(lua, index) == LUA_TNUMBER;
        tern_lua_mismatch(lua, index,
                          own ? "a whole number (a field declared as 1.0 takes fractions)" : "a whole number", path);
    }
    const lua_Integer half = type->size < 8 ? (lua_Integer)1 << (8 * type->size - 1) : 0;
    const lua_Integer low = type->kind == TERN_KIND_UINT ? 0 : -half, high = low + 2 * half - 1;
    if (half && (number < low || number > high)) {
        fail_at(lua, path, "%lld is not from %lld to %lld", number, low, high);
    }
    memcpy(value, &number, type->size);
}

static void read_member(lua_State *lua, int index, const TernType *type, void *value, const Path *path)
{
    const char *text = lua_type(lua, index) == LUA_TSTRING ? tern_lua_text(lua, index, path) : "";
    char known[PATH_ROOM] = "one of";
    for (size_t i = 0; i < type->member_count; i++) {
        const char *name = member_name(lua, type, type->members[i].name);
        if (tern_names_match(name, text) || tern_names_match(type->members[i].name, text)) {
            memcpy(value, &(int64_t){type->members[i].value}, type->size);
            return;
        }
        const size_t used = strlen(known);
        snprintf(known + used, sizeof known - used, "%s \"%s\"", i ? "," : "", name);
        lua_pop(lua, 1);
    }
    tern_lua_mismatch(lua, index, known, path);
}

static lua_Integer count_entries(lua_State *lua, int entries)
{
    lua_Integer count = 0;
    for (lua_pushnil(lua); lua_next(lua, entries); count++) {
        lua_pop(lua, 1);
    }
    tern_lua_charge(lua, 2 * (double)count);
    return count;
}

// Pushes the entries of a list, and returns their number.
static size_t open_list(lua_State *lua, int index, const Path *path)
{
    if (!lua_istable(lua, index)) {
        tern_lua_mismatch(lua, index, "a list", path);
    }
    tern_lua_push_entries(lua, index);
    const lua_Integer count = count_entries(lua, lua_gettop(lua));
    for (lua_Integer i = 1; i <= count; i++, lua_pop(lua, 1)) {
        if (lua_rawgeti(lua, -1, i) == LUA_TNIL) {
            tern_lua_mismatch(lua, index, "a list with no names and no gaps", path);
        }
    }
    return (size_t)count;
}

// From the entries on top.
static void read_items(lua_State *lua, const TernType *type, size_t count, char *items, const Path *path)
{
    for (size_t i = 0; i < count; i++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, -1, (lua_Integer)i + 1);
        tern_lua_read(lua, -1, type, 1, items + i * type->size, &(Path){path, NULL, i});
    }
}

static TernWorld *need_world(lua_State *lua, const Path *path)
{
    if (!vm_of(lua)->world) {
        fail_at(lua, path, "a list, a String or an asset needs a world");
    }
    return vm_of(lua)->world;
}

static void read_list(lua_State *lua, int index, const TernType *element, TernList *list, const Path *path)
{
    TernWorld *world = need_world(lua, path);
    const size_t count = open_list(lua, index, path);
    tern_lua_charge(lua, (double)count * (double)element->size / 4);
    tern_list_splice(world, list, element, 0, list->count);
    tern_list_append(world, list, NULL, count, element->size);
    char *items = tern_list_data(world, *list);
    for (size_t i = 0; i < count; i++) {
        memcpy(items + i * element->size, element->defaults, element->size);
    }
    read_items(lua, element, count, items, path);
}

static void read_array(lua_State *lua, int index, const TernType *type, size_t count, char *value, const Path *path)
{
    const bool text = type->kind == TERN_KIND_CHAR;
    const size_t given = text ? strlen(tern_lua_text(lua, index, path)) : open_list(lua, index, path);
    const size_t room = count - (text && count > 1);
    if (given > room) {
        fail_at(lua, path, "it has room for %zu %s, and this has %zu", room, text ? "bytes" : "items", given);
    }
    if (text) {
        memcpy(memset(value, 0, count), lua_tostring(lua, index), given);
    } else {
        read_items(lua, type, given, value, path);
    }
}

static void read_fields(lua_State *lua, int entries, const TernType *type, char *value, const Path *path)
{
    lua_Integer left = count_entries(lua, entries);
    for (size_t i = 0; left && i < type->field_count; i++, lua_pop(lua, 1)) {
        const TernField *field = &type->fields[i];
        lua_pushstring(lua, field->name);
        if (lua_rawget(lua, entries) != LUA_TNIL) {
            tern_lua_read(lua, -1, field->type, field->count, value + field->offset, &(Path){path, field->name, 0});
            left--;
        }
    }
    for (lua_Integer i = 1, count = left ? tern_lua_sorted_keys(lua, entries) : 0; i <= count; i++, lua_pop(lua, 2)) {
        lua_rawgeti(lua, -1, i);
        const char *name = tern_lua_to_text(lua, -1);
        if (!tern_type_field(type, name) || strlen(name) != lua_rawlen(lua, -2)) {
            char place[PATH_ROOM];
            format_path(place, path);
            format_path(vm_of(lua)->faulty_field, &(Path){path, name, 0});
            tern_lua_fail_field(lua, type, name, place[0] ? lua_pushfstring(lua, "%s: ", place) : "");
        }
    }
}

static TernColor8 read_color(lua_State *lua, int index, const Path *path)
{
    const Ref *ref = tern_lua_ref(lua, index);
    if (ref && ref->count == 1 && ref->type == TERN_TYPE(TernColor8)) {
        return *(const TernColor8 *)tern_lua_resolve(lua, ref, false);
    }
    if (ref && ref->count == 1 && ref->type == TERN_TYPE(TernColor)) {
        return tern_color_pack(*(const TernColor *)tern_lua_resolve(lua, ref, false));
    }
    const char *text = lua_type(lua, index) == LUA_TSTRING ? lua_tostring(lua, index) : "";
    const size_t digits = text[0] == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    uint64_t bits = lua_isinteger(lua, index) ? (uint64_t)lua_tointeger(lua, index) : UINT64_MAX;
    if ((digits == 6 || digits == 8) && !text[digits + 1]) {
        bits = strtoull(text + 1, NULL, 16);
    } else if (bits > 0xffffff) {
        tern_lua_mismatch(lua, index, "a colour such as \"#ff8000\" or 0xff8000", path);
    }
    bits = digits == 8 ? bits : bits << 8 | 0xff;
    return (TernColor8){(uint8_t)(bits >> 24), (uint8_t)(bits >> 16), (uint8_t)(bits >> 8), (uint8_t)bits};
}

static void read_vector(lua_State *lua, int index, const TernType *type, void *value, const Path *path)
{
    const bool bytes = type == TERN_TYPE(TernColor8), color = bytes || type == TERN_TYPE(TernColor);
    const bool turn = type == TERN_TYPE(TernQuat);
    if (lua_istable(lua, index)) {
        tern_lua_push_entries(lua, index);
        const int entries = lua_gettop(lua);
        lua_pushliteral(lua, "degrees");
        if (lua_rawget(lua, entries) != LUA_TNIL && turn && count_entries(lua, entries) == 1) {
            TernVec3 degrees = {0, 0, 0};
            tern_lua_read(lua, -1, TERN_TYPE(TernVec3), 1, &degrees, &(Path){path, "degrees", 0});
            *(TernQuat *)value = tern_quat_from_euler(tern_vec3_scale(degrees, TERN_DEGREES(1.0f)));
        } else if (lua_rawgeti(lua, entries, 1) == LUA_TNIL) {
            read_fields(lua, entries, type, value, path);
        } else {
            const size_t count = open_list(lua, index, path), size = type->fields[0].type->size;
            if (color && count == 3) {
                memcpy((char *)value + 3 * size, bytes ? (const void *)&(uint8_t){255} : &(float){1}, size);
            } else if (count != type->field_count) {
                fail_at(lua, path, "expected %zu numbers, not %zu", type->field_count, count);
            }
            read_items(lua, type->fields[0].type, count, value, path);
        }
    } else if (bytes) {
        *(TernColor8 *)value = read_color(lua, index, path);
    } else if (color) {
        *(TernColor *)value = tern_color_unpack(read_color(lua, index, path));
    } else if (lua_type(lua, index) == LUA_TNUMBER && !turn) {
        for (size_t i = 0; i < type->field_count; i++) {
            ((float *)value)[i] = (float)lua_tonumber(lua, index);
        }
    } else {
        tern_lua_mismatch(lua, index, turn ? "a Quat, or {degrees = {x, y, z}}" : "a vector", path);
    }
}

static TernAsset read_asset(lua_State *lua, int index, const Path *path)
{
    const char *text = lua_isnil(lua, index) ? "" : tern_lua_text(lua, index, path);
    const TernWorld *world = need_world(lua, path);
    if (!text[0]) {
        return (TernAsset){0};
    }
    if (strlen(text) >= TERN_PATH_SIZE || !world->store->app || !tern_app_provider(world->store->app, "scene")) {
        fail_at(lua, path, "an asset needs a path of under %d bytes, and an app with the scene feature",
                TERN_PATH_SIZE);
    }
    static const char *const shapes[] = {"cube", "sphere", "cylinder", "capsule", "cone", "plane", "quad"};
    for (TernAsset shape = TERN_CUBE; shape.id <= TERN_QUAD.id; shape.id++) {
        if (tern_names_match(shapes[shape.id - TERN_CUBE.id], text) ||
            tern_names_match(tern_asset_name(world, shape), text)) {
            return shape;
        }
    }
    tern_lua_charge(lua, 100);
    return tern_asset(world, text);
}

static void read_struct(lua_State *lua, int index, const TernType *type, char *value, const Path *path)
{
    const TernField *only = type->field_count == 1 ? type->fields : NULL;
    if (tern_type_is_vector(type) || strcmp(type->name, "TernInterval") == 0) {
        read_vector(lua, index, type, value, path);
    } else if (type == TERN_TYPE(TernAsset) && !lua_istable(lua, index)) {
        *(TernAsset *)value = read_asset(lua, index, path);
    } else if (lua_istable(lua, index)) {
        tern_lua_push_entries(lua, index);
        const int entries = lua_gettop(lua);
        // A struct of one field may be given as that field.
        if (only && lua_rawgeti(lua, entries, 1) != LUA_TNIL) {
            tern_lua_read(lua, index, only->type, only->count, value + only->offset, path);
        } else {
            read_fields(lua, entries, type, value, path);
        }
    } else if (lua_isboolean(lua, index) && lua_toboolean(lua, index) && !(only && only->type == TERN_TYPE(bool))) {
        return;
    } else if (only) {
        tern_lua_read(lua, index, only->type, only->count, value + only->offset, path);
    } else {
        tern_lua_mismatch(lua, index, lua_pushfstring(lua, "a table for %s", tern_lua_type_name(type)), path);
    }
}

static void read_simple(lua_State *lua, int index, const TernType *type, void *value, const Path *path)
{
    const int given = lua_type(lua, index);
    if (type->kind == TERN_KIND_FLOAT && given == LUA_TNUMBER) {
        const double number = lua_tonumber(lua, index);
        memcpy(value, type->size == sizeof number ? (const void *)&number : &(float){(float)number}, type->size);
    } else if (type->kind == TERN_KIND_BOOL && given == LUA_TBOOLEAN) {
        *(bool *)value = lua_toboolean(lua, index);
    } else if (type->kind == TERN_KIND_ENTITY && (given == LUA_TLIGHTUSERDATA || given == LUA_TNIL)) {
        *(TernEntity *)value = entity_at(lua, index);
    } else if (type->kind == TERN_KIND_STRING) {
        const char *text = tern_lua_text(lua, index, path);
        tern_string_set(need_world(lua, path), value, text);
    } else if (type->kind == TERN_KIND_ENUM) {
        read_member(lua, index, type, value, path);
    } else if (type->kind == TERN_KIND_INT || type->kind == TERN_KIND_UINT) {
        read_whole(lua, index, type, value, path);
    } else {
        tern_lua_mismatch(lua, index,
                          type->kind == TERN_KIND_FLOAT  ? "a number"
                          : type->kind == TERN_KIND_BOOL ? "true or false"
                                                         : "an entity",
                          path);
    }
}

static void copy_from(lua_State *lua, const Ref *ref, char *value)
{
    TernWorld *world = vm_of(lua)->world;
    const TernType *type = ref->type;
    tern_lua_need_plain(lua, type);
    const char *from = tern_lua_resolve(lua, ref, false);
    if (type->flags & TERN_TYPE_HAS_LISTS) {
        // By way of tables, which charges for every item.
        tern_lua_push_copy(lua, type, ref->count, from);
        for (size_t i = 0; i < ref->count; i++) {
            tern_value_free(world, type, value + i * type->size);
        }
        memset(value, 0, ref->count * type->size);
        tern_lua_read(lua, -1, type, ref->count, value, NULL);
    } else {
        memcpy(value, from, ref->count * type->size);
    }
}

void tern_lua_read(lua_State *lua, int index, const TernType *type, size_t count, void *value, const Path *path)
{
    const int top = lua_gettop(lua);
    index = lua_absindex(lua, index);
    luaL_checkstack(lua, 12, NULL);
    const Ref *ref = tern_lua_ref(lua, index);
    if (type->kind == TERN_KIND_OPAQUE) {
        fail_at(lua, path, "it is C's own, so a script cannot give it");
    } else if (ref && ref->type == type && ref->count == count) {
        copy_from(lua, ref, value);
    } else if (count > 1 || type->kind == TERN_KIND_CHAR) {
        read_array(lua, index, type, count, value, path);
    } else if (type->kind == TERN_KIND_LIST) {
        read_list(lua, index, type->element, value, path);
    } else if (type->kind == TERN_KIND_STRUCT) {
        read_struct(lua, index, type, value, path);
    } else {
        read_simple(lua, index, type, value, path);
    }
    lua_settop(lua, top);
}

TernValue *tern_lua_read_components(lua_State *lua, int index, size_t *count)
{
    if (!lua_istable(lua, index)) {
        tern_lua_mismatch(lua, index, "components, such as {Transform = {}}", NULL);
    }
    tern_lua_push_entries(lua, index);
    const size_t given = (size_t)tern_lua_sorted_keys(lua, index);
    if (given >= MAX_VALUES) {
        tern_lua_fail(lua, "one call takes up to %d components", MAX_VALUES - 1);
    }
    TernValue *values = TERN_ARENA_NEW(&vm_of(lua)->scratch, TernValue, given + 1);
    *count = 0;
    for (size_t i = 0; i < given; i++, lua_pop(lua, 1)) {
        if (lua_rawgeti(lua, -1, (lua_Integer)i + 1) != LUA_TSTRING) {
            tern_lua_fail(lua, "each component needs its name, as in {Transform = {}, Enemy = true}");
        }
        const TernType *type = tern_lua_component(lua, -1);
        tern_lua_need_plain(lua, type);
        for (size_t k = 0; k < *count; k++) {
            if (values[k].type == type) {
                tern_lua_fail(lua, "%s is given twice", tern_lua_type_name(type));
            }
        }
        // As in `e.Enemy = false`.
        if (lua_rawget(lua, -3) == LUA_TBOOLEAN && !type->size && !lua_toboolean(lua, -1)) {
            continue;
        }
        void *data = tern_lua_temporary(lua, type, 1);
        tern_lua_read(lua, -1, type, 1, data, &(Path){.name = tern_lua_type_name(type)});
        values[(*count)++] = (TernValue){type, data};
    }
    lua_pop(lua, 2);
    return values;
}

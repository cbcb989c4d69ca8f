// Reflected data as a script sees it: numbers, strings and entities by value, and structs, arrays and lists by Ref.
#include "vm.h"

_Static_assert(sizeof(void *) == sizeof(uint64_t), "an entity must fit a light userdata");

Ref *tern_lua_ref(lua_State *lua, int index)
{
    // Scripts meet no other full userdata.
    return lua_type(lua, index) == LUA_TUSERDATA ? lua_touserdata(lua, index) : NULL;
}

static Ref *new_ref(lua_State *lua, Ref value, size_t extra)
{
    Ref *ref = lua_newuserdatauv(lua, sizeof *ref + extra, value.root >= ROOT_FIELD);
    *ref = value;
    push_kept(lua, KEPT_REF);
    lua_setmetatable(lua, -2);
    return ref;
}

void tern_lua_push_ref(lua_State *lua, Ref ref)
{
    new_ref(lua, ref, 0);
}

void tern_lua_push_entity(lua_State *lua, TernEntity entity)
{
    if (tern_entity_is_null(entity)) {
        lua_pushnil(lua);
    } else {
        lua_pushlightuserdata(lua, (void *)(uintptr_t)tern_entity_bits(entity));
    }
}

static char *resolve_in_world(lua_State *lua, const Ref *ref, bool write)
{
    TernWorld *world = tern_lua_world(lua);
    const void *found = NULL;
    if (ref->root == ROOT_RESOURCE) {
        tern_lua_need(lua, ref->type, write ? WRITE_RESOURCE : READ_RESOURCE);
        found = write ? tern_resource_edit(world, ref->type) : tern_resource_get(world, ref->type);
    } else if (write) {
        tern_lua_need(lua, ref->type, WRITE_COMPONENT);
        tern_lua_need_change(lua, ref->entity, ref->type);
        found = tern_entity_edit(world, ref->entity, ref->type);
    } else {
        found = tern_entity_get(world, ref->entity, ref->type);
    }
    if (!found) {
        tern_lua_fail(lua, ref->root == ROOT_RESOURCE ? "there is no resource %s" : "this %s has gone from its entity",
                      tern_lua_type_name(ref->type));
    }
    return (char *)found;
}

char *tern_lua_resolve(lua_State *lua, const Ref *ref, bool write)
{
    if (write && ref->read_only) {
        tern_lua_fail(lua,
                      ref->root == ROOT_OWN
                          ? "this %s was made while the script loaded, and is frozen; change a :copy()"
                          : "this system may only read this %s",
                      tern_lua_type_name(ref->type));
    }
    switch (ref->root) {
    case ROOT_OWN:
    case ROOT_POINTER:
        return ref->data;
    case ROOT_FIELD:
        return tern_lua_resolve(lua, ref->parent, write) + ref->place;
    case ROOT_ITEM: {
        const TernList list = *(const TernList *)tern_lua_resolve(lua, ref->parent, write);
        if (ref->place >= list.count) {
            tern_lua_fail(lua, "item %zu has gone from its list", ref->place + 1);
        }
        return (char *)tern_list_data(vm_of(lua)->world, list) + ref->place * ref->type->size;
    }
    default:
        return resolve_in_world(lua, ref, write);
    }
}

static lua_Integer whole_at(const TernType *type, const void *data)
{
    uint64_t bits = 0;
    memcpy(&bits, data, type->size);
    const uint64_t sign = type->kind == TERN_KIND_UINT ? 0 : (uint64_t)1 << (8 * type->size - 1);
    return (lua_Integer)((bits ^ sign) - sign);
}

// Pushes nothing, and returns false, for what a script holds by Ref.
static bool push_simple(lua_State *lua, const TernType *type, size_t count, const char *data)
{
    if (type->kind == TERN_KIND_OPAQUE) {
        lua_pushnil(lua);
    } else if (type->kind == TERN_KIND_CHAR) {
        lua_pushlstring(lua, data, strnlen(data, count));
    } else if (count > 1 || type->kind == TERN_KIND_STRUCT || type->kind == TERN_KIND_LIST) {
        return false;
    } else if (type->kind == TERN_KIND_FLOAT) {
        lua_pushnumber(lua, type->size == sizeof(float) ? *(const float *)data : *(const double *)data);
    } else if (type->kind == TERN_KIND_BOOL) {
        lua_pushboolean(lua, *data);
    } else if (type->kind == TERN_KIND_ENUM) {
        tern_lua_push_member(lua, type, (int)whole_at(type, data));
    } else if (type->kind == TERN_KIND_ENTITY) {
        tern_lua_push_entity(lua, *(const TernEntity *)data);
    } else if (type->kind == TERN_KIND_STRING) {
        lua_pushstring(lua, tern_string_get(vm_of(lua)->world, *(const TernString *)data));
    } else {
        lua_pushinteger(lua, whole_at(type, data));
    }
    return true;
}

static void push_items(lua_State *lua, const TernType *type, size_t count, const char *data)
{
    tern_lua_charge(lua, 4 * (double)count);
    lua_createtable(lua, (int)count, 0);
    for (size_t i = 0; i < count; i++) {
        tern_lua_push_copy(lua, type, 1, data + i * type->size);
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
}

void tern_lua_push_copy(lua_State *lua, const TernType *type, size_t count, const void *data)
{
    luaL_checkstack(lua, 4, NULL);
    if (push_simple(lua, type, count, data)) {
        return;
    }
    if (count > 1) {
        push_items(lua, type, count, data);
    } else if (type->kind == TERN_KIND_LIST) {
        const TernList list = *(const TernList *)data;
        push_items(lua, type->element, list.count, tern_list_data(vm_of(lua)->world, list));
    } else if (type->flags & (TERN_TYPE_HAS_LISTS | TERN_TYPE_HAS_OPAQUE)) {
        lua_createtable(lua, 0, (int)type->field_count);
        for (const TernField *field = type->fields; field < type->fields + type->field_count; field++) {
            tern_lua_push_copy(lua, field->type, field->count, (const char *)data + field->offset);
            lua_setfield(lua, -2, field->name);
        }
    } else {
        const size_t slack = type->alignment > _Alignof(Ref) ? type->alignment : 0;
        Ref *ref = new_ref(lua, (Ref){.type = type, .count = 1, .root = ROOT_OWN}, type->size + slack);
        ref->data = (char *)(ref + 1) + (-(uintptr_t)(ref + 1) & (type->alignment - 1));
        memcpy(ref->data, data, type->size);
    }
}

static int copy_of_ref(lua_State *lua)
{
    const Ref *ref = tern_lua_ref(lua, 1);
    luaL_argexpected(lua, ref, 1, "a struct or a list");
    tern_lua_push_copy(lua, ref->type, ref->count, tern_lua_resolve(lua, ref, false));
    return 1;
}

static bool is_sequence(const Ref *ref)
{
    return ref->count > 1 || ref->type->kind == TERN_KIND_LIST;
}

static size_t length_of(lua_State *lua, const Ref *ref)
{
    return ref->count > 1 ? ref->count : ((const TernList *)tern_lua_resolve(lua, ref, false))->count;
}

static Ref item_of(Ref *ref, size_t index)
{
    return ref->count > 1 ? (Ref){ref->type, 1, ROOT_FIELD, .parent = ref, .place = index * ref->type->size}
                          : (Ref){ref->type->element, 1, ROOT_ITEM, .parent = ref, .place = index};
}

static Ref field_of(Ref *ref, const TernField *field)
{
    return (Ref){field->type, field->count, ROOT_FIELD, .parent = ref, .place = field->offset};
}

// Its parent is the first argument.
static int push_part(lua_State *lua, Ref part)
{
    if (!push_simple(lua, part.type, part.count, tern_lua_resolve(lua, &part, false))) {
        tern_lua_push_ref(lua, part);
        lua_pushvalue(lua, 1);
        lua_setiuservalue(lua, -2, 1);
    }
    return 1;
}

static const char *key_of(lua_State *lua)
{
    return lua_type(lua, 2) == LUA_TSTRING ? lua_tostring(lua, 2) : tern_lua_to_text(lua, 2);
}

void tern_lua_fail_field(lua_State *lua, const TernType *type, const char *name, const char *place)
{
    Suggestion near = {.given = name};
    for (size_t i = 0; i < type->field_count; i++) {
        tern_suggestion_offer(&near, type->fields[i].name);
    }
    tern_lua_fail_near(lua, &near, "%s%s has no field \"%.80s\"", place, tern_lua_type_name(type), name);
}

static int get(lua_State *lua)
{
    Ref *ref = lua_touserdata(lua, 1);
    if (is_sequence(ref) && lua_type(lua, 2) == LUA_TNUMBER) {
        const lua_Unsigned index = (lua_Unsigned)lua_tointeger(lua, 2) - 1;
        return index < length_of(lua, ref) ? push_part(lua, item_of(ref, index)) : 0;
    }
    const char *name = key_of(lua);
    const TernField *field = is_sequence(ref) ? NULL : tern_type_field(ref->type, name);
    if (field) {
        return push_part(lua, field_of(ref, field));
    }
    push_kept(lua, KEPT_METHODS);
    if (!is_sequence(ref) && lua_rawgetp(lua, -1, ref->type) == LUA_TTABLE && lua_getfield(lua, -1, name) != LUA_TNIL) {
        return 1;
    }
    if (strcmp(name, "copy") != 0) {
        tern_lua_fail_field(lua, ref->type, name, "");
    }
    lua_pushcfunction(lua, copy_of_ref);
    return 1;
}

// The value is read whole before the place is touched, so it may come from that place, and a failure changes nothing.
static void assign(lua_State *lua, Ref part, const char *defaults, const Path *path, bool appends)
{
    Vm *vm = vm_of(lua);
    char *fresh = tern_lua_temporary(lua, part.type, part.count);
    if (defaults) {
        memcpy(fresh, defaults, part.count * part.type->size);
    }
    tern_lua_need_plain(lua, part.type);
    tern_lua_read(lua, 3, part.type, part.count, fresh, path);
    if (appends) {
        tern_list_append(vm->world, (TernList *)tern_lua_resolve(lua, part.parent, true), fresh, 1, part.type->size);
    } else {
        char *place = tern_lua_resolve(lua, &part, true);
        for (size_t i = 0; (part.type->flags & TERN_TYPE_HAS_LISTS) && i < part.count; i++) {
            tern_value_free(vm->world, part.type, place + i * part.type->size);
        }
        memcpy(place, fresh, part.count * part.type->size);
    }
    vm->pending.count = 0;
}

static void set_item(lua_State *lua, Ref *ref)
{
    const bool list = ref->count <= 1;
    const size_t length = length_of(lua, ref), index = (size_t)lua_tointeger(lua, 2) - 1;
    if (!lua_isinteger(lua, 2) || index >= length + list) {
        tern_lua_fail(lua, "%.80s is outside this %s of %zu items", key_of(lua), list ? "list" : "array", length);
    }
    if (list && lua_isnil(lua, 3) && index + 1 >= length) {
        tern_list_splice(vm_of(lua)->world, (TernList *)tern_lua_resolve(lua, ref, true), ref->type->element, index,
                         length - index);
    } else {
        assign(lua, item_of(ref, index), NULL, &(Path){&(Path){.name = "item"}, NULL, index}, index == length);
    }
}

static int set(lua_State *lua)
{
    Ref *ref = lua_touserdata(lua, 1);
    tern_vm_sweep(vm_of(lua));
    if (is_sequence(ref)) {
        set_item(lua, ref);
        return 0;
    }
    const char *name = key_of(lua);
    const TernField *field = tern_type_field(ref->type, name);
    if (!field) {
        tern_lua_fail_field(lua, ref->type, name, "");
    }
    const Path path = {&(Path){.name = tern_lua_type_name(ref->type)}, field->name, 0};
    // Most assignments are of one number.
    if (field->count == 1 && field->type->kind == TERN_KIND_FLOAT) {
        tern_lua_read(lua, 3, field->type, 1, tern_lua_resolve(lua, ref, true) + field->offset, &path);
    } else {
        const bool given = ref->type->flags & TERN_TYPE_HAS_DEFAULTS;
        assign(lua, field_of(ref, field), given ? (const char *)ref->type->defaults + field->offset : NULL, &path,
               false);
    }
    return 0;
}

static int length(lua_State *lua)
{
    const Ref *ref = lua_touserdata(lua, 1);
    if (!is_sequence(ref)) {
        tern_lua_fail(lua, "a %s is no list, so it has no #", tern_lua_type_name(ref->type));
    }
    lua_pushinteger(lua, (lua_Integer)length_of(lua, ref));
    return 1;
}

static int next_part(lua_State *lua)
{
    Ref *ref = tern_lua_ref(lua, 1);
    luaL_argexpected(lua, ref, 1, "a struct or a list");
    if (is_sequence(ref)) {
        const lua_Unsigned index = (lua_Unsigned)lua_tointeger(lua, 2);
        lua_pushinteger(lua, (lua_Integer)(index + 1));
        return index < length_of(lua, ref) ? 1 + push_part(lua, item_of(ref, index)) : 0;
    }
    const TernField *last = lua_isnoneornil(lua, 2) ? NULL : tern_type_field(ref->type, key_of(lua));
    const size_t index = last ? (size_t)(last - ref->type->fields) + 1 : 0;
    if (index >= ref->type->field_count) {
        return 0;
    }
    lua_pushstring(lua, ref->type->fields[index].name);
    return 1 + push_part(lua, field_of(ref, &ref->type->fields[index]));
}

static int parts(lua_State *lua)
{
    lua_pushcfunction(lua, next_part);
    lua_pushvalue(lua, 1);
    return 2;
}

static bool same(lua_State *lua, const TernType *type, size_t count, const char *a, const char *b)
{
    bool equal = true;
    tern_lua_charge(lua, (double)count);
    for (size_t i = 0; equal && i < count; i++, a += type->size, b += type->size) {
        if (type->element) {
            const TernList x = *(const TernList *)a, y = *(const TernList *)b;
            const TernWorld *world = vm_of(lua)->world;
            equal = x.count == y.count &&
                    same(lua, type->element, x.count, tern_list_data(world, x), tern_list_data(world, y));
        } else if (type->kind == TERN_KIND_FLOAT) {
            equal = type->size == sizeof(float) ? *(const float *)a == *(const float *)b
                                                : *(const double *)a == *(const double *)b;
        } else if (type->field_count == 0) {
            equal = memcmp(a, b, type->size) == 0;
        }
        for (const TernField *field = type->fields; equal && field < type->fields + type->field_count; field++) {
            equal = same(lua, field->type, field->count, a + field->offset, b + field->offset);
        }
    }
    return equal;
}

static int equal(lua_State *lua)
{
    const Ref *a = tern_lua_ref(lua, 1), *b = tern_lua_ref(lua, 2);
    lua_pushboolean(lua,
                    a->type == b->type && a->count == b->count &&
                        same(lua, a->type, a->count, tern_lua_resolve(lua, a, false), tern_lua_resolve(lua, b, false)));
    return 1;
}

// As the table that would give it: {x = 1.0, y = 2.0}.
static int describe(lua_State *lua)
{
    const bool named = !is_sequence(lua_touserdata(lua, 1));
    lua_settop(lua, 1);
    lua_pushnil(lua);
    lua_pushliteral(lua, "{");
    for (const char *gap = ""; next_part(lua); gap = ", ") {
        tern_lua_charge(lua, 20);
        lua_copy(lua, -2, 2);
        const char *value = tern_lua_to_text(lua, -1);
        lua_pushfstring(lua, "%s%s%s%s%s", lua_tostring(lua, 3), gap, named ? lua_tostring(lua, 2) : "",
                        named ? " = " : "", value);
        lua_replace(lua, 3);
        lua_settop(lua, 3);
    }
    lua_pushfstring(lua, "%s}", lua_tostring(lua, 3));
    return 1;
}

void tern_lua_open_refs(lua_State *lua)
{
    static const luaL_Reg events[] = {{"__index", get}, {"__newindex", set},      {"__len", length}, {"__pairs", parts},
                                      {"__eq", equal},  {"__tostring", describe}, {NULL, NULL}};
    push_kept(lua, KEPT_REF);
    luaL_setfuncs(lua, events, 0);
    lua_pushliteral(lua, "struct");
    lua_setfield(lua, -2, "__name");
    tern_lua_open_arithmetic(lua);
    lua_pop(lua, 1);
}

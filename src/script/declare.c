// A script's own types: components, resources and events, from a table of their defaults.
#include "vm.h"

enum {
    MAX_TYPES = 256,
    MAX_FIELDS = 64,
    MAX_MEMBERS = 256,
    MAX_TYPE_BYTES = 65536,
    TEXT_SIZE = 64, // Of a field that is declared by a string.
    LONGEST_NAME = 63,
};

// What tern.field, tern.list and tern.enum return is {kind, argument, default}.
static const char *const makers[] = {"field", "list", "enum", NULL};

void tern_lua_need_loading(lua_State *lua)
{
    if (!vm_of(lua)->loading) {
        tern_lua_fail(lua, "declare types and systems while the script loads, outside its functions");
    }
}

static const char *identifier(lua_State *lua, int index, const char *what)
{
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";
    const char *name = tern_lua_text(lua, index, &(Path){.name = what});
    const size_t length = strspn(name, letters);
    if (!length || name[length] || length > LONGEST_NAME || (name[0] >= '0' && name[0] <= '9')) {
        tern_lua_fail(lua, "%s: \"%.80s\" is not a word of up to %d letters, digits and _", what, name, LONGEST_NAME);
    }
    return tern_arena_text(&vm_of(lua)->scratch, name);
}

static const TernType *register_type(lua_State *lua, TernType type)
{
    Vm *vm = vm_of(lua);
    if (++vm->type_count > MAX_TYPES) {
        tern_lua_fail(lua, "a script declares up to %d types", MAX_TYPES);
    }
    lua_Debug caller = {.currentline = 0};
    type.file = vm->path;
    type.line = lua_getstack(lua, 1, &caller) && lua_getinfo(lua, "l", &caller) ? caller.currentline : 0;
    // A type of C's that has not been used yet must come first, or its first use would abort.
    const TernType *known = tern_type_find(type.name), *registered = tern_type_register(&type);
    if (!registered) {
        tern_lua_fail(lua, "%s differs from the one at %s:%d. Rename it or, if its fields have changed, start again",
                      type.name, known ? known->file : "?", known ? known->line : 0);
    }
    if (type.defaults && memcmp(type.defaults, registered->defaults, type.size) != 0) {
        tern_log(TERN_LOG_WARNING, "%s:%d: the new defaults of %s apply from the next start", type.file, type.line,
                 type.name);
    }
    return registered;
}

static const TernType *declare_enum(lua_State *lua, int names, const Path *path)
{
    TernEnumMember members[MAX_MEMBERS];
    size_t count = 0;
    for (; lua_istable(lua, names) && count < MAX_MEMBERS; count++, lua_pop(lua, 1)) {
        if (lua_rawgeti(lua, names, (lua_Integer)count + 1) == LUA_TNIL) {
            break;
        }
        members[count] = (TernEnumMember){identifier(lua, -1, path->name), (int)count};
    }
    if (count == 0 || count != lua_rawlen(lua, names)) {
        tern_lua_fail(lua, "%s: tern.enum takes a list of 1 to %d names", path->name, MAX_MEMBERS);
    }
    return register_type(lua, (TernType){.name = lua_pushfstring(lua, "enum(%s.%s)", path->outer->name, path->name),
                                         .size = sizeof(int),
                                         .alignment = _Alignof(int),
                                         .kind = TERN_KIND_ENUM,
                                         .members = members,
                                         .member_count = count});
}

static const TernType *made_type(lua_State *lua, int made, const Path *path)
{
    lua_rawgeti(lua, made, 1);
    lua_rawgeti(lua, made, 2);
    const char *kind = lua_type(lua, -2) == LUA_TSTRING ? lua_tostring(lua, -2) : "";
    if (strcmp(kind, "enum") == 0) {
        return declare_enum(lua, lua_gettop(lua), path);
    }
    if (strcmp(kind, "list") != 0 && strcmp(kind, "field") != 0) {
        tern_lua_fail(lua, "%s: a table is no default; use tern.vec3, tern.list, tern.field or tern.enum", path->name);
    }
    const TernType *type = tern_lua_type(lua, -1);
    tern_lua_need_plain(lua, type);
    if (!type->size || type->alignment > COLUMN_ALIGNMENT) {
        tern_lua_fail(lua, "%s: a field cannot hold a %s", path->name, tern_lua_type_name(type));
    }
    return kind[0] == 'l' ? tern_type_list(type) : type;
}

// Takes what declares the field from the top of the stack, and leaves its default there, or nil.
static TernField describe_field(lua_State *lua, const Path *path)
{
    const int given = lua_gettop(lua);
    const Ref *ref = tern_lua_ref(lua, given);
    TernField field = {.name = path->name, .count = 1};
    if (lua_istable(lua, given)) {
        field.type = made_type(lua, given, path);
        if (lua_rawgeti(lua, given, 3) != LUA_TNIL && (field.type->flags & TERN_TYPE_HAS_LISTS)) {
            tern_lua_fail(lua, "%s: a list or a String starts empty, so it takes no default", path->name);
        }
        lua_replace(lua, given);
        lua_settop(lua, given);
    } else if (lua_type(lua, given) == LUA_TNUMBER) {
        field.type = lua_isinteger(lua, given) ? TERN_TYPE(int64_t) : TERN_TYPE(double);
    } else if (lua_type(lua, given) == LUA_TSTRING) {
        field = (TernField){path->name, TERN_TYPE(char), 0, TEXT_SIZE};
    } else if (lua_isboolean(lua, given)) {
        field.type = TERN_TYPE(bool);
    } else if (ref && ref->root == ROOT_OWN && ref->type->size) {
        field.type = ref->type;
    } else {
        tern_lua_fail(lua, "%s: a field cannot hold a %s", path->name, luaL_typename(lua, given));
    }
    return field;
}

static size_t round_up(size_t size, size_t alignment)
{
    return (size + alignment - 1) / alignment * alignment;
}

// Fields lie in the order of their names, since a Lua table keeps no other.
static void lay_out(lua_State *lua, TernType *type, TernField *fields)
{
    char *defaults = tern_arena_alloc(&vm_of(lua)->scratch, MAX_TYPE_BYTES, COLUMN_ALIGNMENT);
    type->field_count = (size_t)tern_lua_sorted_keys(lua, 2);
    if (type->field_count > MAX_FIELDS) {
        tern_lua_fail(lua, "%s has more than the limit of %d fields", type->name, MAX_FIELDS);
    }
    for (size_t i = 0; i < type->field_count; i++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, -1, (lua_Integer)i + 1);
        const Path path = {&(Path){.name = type->name}, identifier(lua, -1, "the name of a field"), 0};
        lua_rawget(lua, 2);
        TernField *field = &fields[i];
        *field = describe_field(lua, &path);
        field->offset = round_up(type->size, field->type->alignment);
        type->alignment = TERN_MAX(type->alignment, field->type->alignment);
        type->size = field->offset + field->count * field->type->size;
        if (type->size > MAX_TYPE_BYTES) {
            tern_lua_fail(lua, "%s is larger than the limit of %d bytes", type->name, MAX_TYPE_BYTES);
        }
        memcpy(defaults + field->offset, field->type->defaults, field->type->size);
        if (!lua_isnil(lua, -1)) {
            tern_lua_read(lua, -1, field->type, field->count, defaults + field->offset, &path);
        }
    }
    type->size = round_up(type->size, type->alignment);
    type->fields = fields;
    type->defaults = defaults;
}

static void read_options(lua_State *lua, TernType *type, const TernType **brings)
{
    luaL_checktype(lua, 3, LUA_TTABLE);
    for (lua_Integer i = 1, count = tern_lua_sorted_keys(lua, 3); i <= count; i++, lua_pop(lua, 2)) {
        lua_rawgeti(lua, -1, i);
        const char *option = tern_lua_text(lua, -1, &(Path){.name = "an option"});
        lua_pushvalue(lua, -1);
        lua_rawget(lua, 3);
        if (strcmp(option, "presentation") == 0) {
            type->flags |= lua_toboolean(lua, -1) ? TERN_TYPE_PRESENTATION : 0;
        } else if (strcmp(option, "brings") == 0 && lua_istable(lua, -1) && lua_rawlen(lua, -1) <= TERN_MAX_NAMES) {
            for (size_t k = 0; k < lua_rawlen(lua, -1); k++, lua_pop(lua, 1)) {
                lua_rawgeti(lua, -1, (lua_Integer)k + 1);
                brings[type->bring_count] = tern_lua_component(lua, -1);
                tern_lua_need_plain(lua, brings[type->bring_count++]);
            }
        } else {
            tern_lua_fail(lua, "the options are `presentation = true` and `brings = {...}`, with up to %d components",
                          TERN_MAX_NAMES);
        }
    }
}

static const TernType *declare(lua_State *lua)
{
    tern_lua_need_loading(lua);
    tern_vm_sweep(vm_of(lua));
    lua_settop(lua, 3);
    TernField fields[MAX_FIELDS];
    const TernType *brings[TERN_MAX_NAMES];
    TernType type = {.name = identifier(lua, 1, "the name of a type"), .alignment = 1, .brings = brings};
    if (type.name[0] < 'A' || type.name[0] > 'Z' || strncmp(type.name, "Tern", 4) == 0) {
        tern_lua_fail(lua, "the name of a type begins with a capital, and not with Tern: \"%s\"", type.name);
    }
    if (!lua_isnil(lua, 2)) {
        luaL_checktype(lua, 2, LUA_TTABLE);
        lay_out(lua, &type, fields);
    }
    if (!lua_isnil(lua, 3)) {
        read_options(lua, &type, brings);
    }
    const TernType *registered = register_type(lua, type);
    push_kept(lua, KEPT_TYPES);
    lua_pushlightuserdata(lua, (void *)registered);
    lua_setfield(lua, -2, registered->name);
    return registered;
}

static int component(lua_State *lua)
{
    lua_pushstring(lua, declare(lua)->name);
    return 1;
}

static int resource(lua_State *lua)
{
    const bool declares = !lua_isnoneornil(lua, 2);
    const TernType *type = declares ? declare(lua) : tern_lua_struct(lua, 1);
    if (declares) {
        tern_array_push(&vm_of(lua)->resources, type);
    }
    tern_lua_push_ref(lua, (Ref){.type = type, .count = 1, .root = ROOT_RESOURCE});
    return 1;
}

static int make_field(lua_State *lua)
{
    lua_settop(lua, 2);
    lua_createtable(lua, 3, 0);
    for (int i = 0; i < 3; i++) {
        lua_pushvalue(lua, i ? i : lua_upvalueindex(1));
        lua_rawseti(lua, 3, i + 1);
    }
    return 1;
}

void tern_lua_open_declarations(lua_State *lua)
{
    static const luaL_Reg functions[] = {
        {"component", component}, {"event", component}, {"resource", resource}, {NULL, NULL}};
    luaL_setfuncs(lua, functions, 0);
    for (const char *const *maker = makers; *maker; maker++) {
        lua_pushstring(lua, *maker);
        lua_pushcclosure(lua, make_field, 1);
        lua_setfield(lua, -2, *maker);
    }
}

// Reading a script's files.
#include "vm.h"

enum {
    MAX_SOURCES = 256
};

// What follows a long string or comment, such as [==[ ... ]==], or null if none begins here.
static const char *skip_long(const char *text)
{
    const size_t level = *text == '[' ? strspn(text + 1, "=") : 0;
    if (*text != '[' || text[level + 1] != '[') {
        return NULL;
    }
    for (text += level + 2; *text; text++) {
        if (*text == ']' && strspn(text + 1, "=") == level && text[level + 1] == ']') {
            return text + level + 2;
        }
    }
    return text;
}

static const char *skip_quoted(const char *text)
{
    const char quote = *text++;
    while (*text && *text != quote) {
        text += text[0] == '\\' && text[1] ? 2 : 1;
    }
    return text + (*text != '\0');
}

// Lua multiplies for x^2, and for any other power calls the C library, whose last bit differs between machines.
static const char *find_power(const char *text)
{
    while (*text) {
        const bool comment = text[0] == '-' && text[1] == '-';
        const char *after = skip_long(comment ? text + 2 : text);
        if (after || comment) {
            text = after ? after : text + strcspn(text, "\r\n");
        } else if (*text == '"' || *text == '\'') {
            text = skip_quoted(text);
        } else if (*text++ == '^') {
            const char *exponent = text + strspn(text, " \t");
            if (exponent[0] != '2' || strspn(exponent + 1, "0123456789.eE") ||
                exponent[1 + strspn(exponent + 1, " \t\r\n")] == '^') {
                return text - 1;
            }
        }
    }
    return NULL;
}

static int line_at(const char *text, const char *place)
{
    int line = 1;
    for (; text < place; text++) {
        line += text[0] == '\n' || (text[0] == '\r' && text[1] != '\n');
    }
    return line;
}

static const char *read_file(lua_State *lua, const char *path, size_t *size)
{
    Vm *vm = vm_of(lua);
    SourceFile source = {.path = tern_arena_text(&vm->arena, path)};
    tern_files_find(vm->files, path, &source.info);
    tern_array_push(&vm->sources, source);
    char *bytes = tern_files_read(vm->files, path, TERN_MAX_SCRIPT_BYTES, size);
    if (!bytes) {
        tern_lua_fail(lua, "%s", tern_error());
    }
    const char *text = tern_arena_copy(&vm->scratch, bytes, *size + 1);
    tern_free(bytes);
    return text;
}

void tern_lua_load(lua_State *lua, const char *path, const char *text)
{
    Vm *vm = vm_of(lua);
    tern_vm_sweep(vm);
    size_t size = text ? strlen(text) : 0;
    text = text ? text : read_file(lua, path, &size);
    if (size > TERN_MAX_SCRIPT_BYTES) {
        tern_lua_fail(lua, "%s: it has more than the limit of %d bytes", path, TERN_MAX_SCRIPT_BYTES);
    }
    if (strlen(text) != size || text[0] == LUA_SIGNATURE[0]) {
        tern_lua_fail(lua, "%s:%d: this is not text in UTF-8", path, line_at(text, text + strlen(text)));
    }
    text += strncmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    text += text[0] == '#' ? strcspn(text, "\r\n") : 0;
    for (const char *next = text; *next; next++) {
        vm->version = *next == '\r' ? vm->version : tern_hash_combine(vm->version, (uint8_t)*next);
    }
    const char *name = lua_pushfstring(lua, "@%s", path);
    if (luaL_loadbufferx(lua, text, strlen(text), name, "t") != LUA_OK) {
        lua_error(lua);
    }
    lua_remove(lua, -2);
    const char *power = find_power(text);
    if (power) {
        tern_lua_fail(lua, "%s:%d: ^ differs between machines, except in x^2; use math.pow(x, y), or 1 << n", path,
                      line_at(text, power));
    }
}

int tern_lua_require(lua_State *lua)
{
    Vm *vm = vm_of(lua);
    const char *name = tern_lua_text(lua, 1, &(Path){.name = "require"});
    lua_settop(lua, 1);
    push_kept(lua, KEPT_MODULES);
    if (lua_getfield(lua, 2, name) == LUA_TTABLE && lua_rawequal(lua, 2, 3)) {
        tern_lua_fail(lua, "\"%s\" requires itself", name);
    }
    if (!lua_isnil(lua, 3)) {
        return 1;
    }
    if (!vm->loading) {
        tern_lua_fail(lua, "call require while the script loads, outside its functions");
    }
    if (!name[0] || strchr("./", name[0]) || strpbrk(name, "\\:") || vm->sources.count >= MAX_SOURCES) {
        tern_lua_fail(lua, "require takes up to %d files from the script's folder, such as \"enemies.bat\"",
                      MAX_SOURCES);
    }
    const char *file = vm->path + strlen(vm->path);
    while (file > vm->path && !strchr("/\\", file[-1])) {
        file--;
    }
    lua_pushlstring(lua, vm->path, (size_t)(file - vm->path));
    luaL_gsub(lua, name, ".", "/");
    lua_pushliteral(lua, ".lua");
    lua_concat(lua, 3);
    tern_lua_load(lua, lua_tostring(lua, -1), NULL);
    // The table of modules stands for one that is still loading.
    lua_pushvalue(lua, 2);
    lua_setfield(lua, 2, name);
    lua_call(lua, 0, 1);
    if (lua_isnil(lua, -1)) {
        lua_pushboolean(lua, true);
    }
    lua_pushvalue(lua, -1);
    lua_setfield(lua, 2, name);
    return 1;
}

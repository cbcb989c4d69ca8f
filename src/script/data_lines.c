// Finds the line on which a data script gave a field, by running it again and watching its tables.
#include "vm.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MOST_WATCHED = 2000000, // Registers, over all instructions.
};

// Below the running script on the stack, where a hook cannot reach, so they are kept in the registry.
#define MADE "tern.made"   // Where each table was first seen.
#define KEYED "tern.keyed" // Where each was first seen to hold the key.

typedef struct Search {
    const TernScriptDesc *desc;
    const char *field, *key;
    char before[TERN_PATH_SIZE]; // The place of the last instruction.
    char found[TERN_PATH_SIZE];
    size_t watched;
} Search;

// Of the table on top, unless it has one there.
static void note(lua_State *lua, const char *register_name, const char *place)
{
    lua_getfield(lua, LUA_REGISTRYINDEX, register_name);
    lua_pushvalue(lua, -2);
    if (lua_rawget(lua, -2) == LUA_TNIL) {
        lua_pushvalue(lua, -3);
        lua_pushstring(lua, place);
        lua_rawset(lua, -4);
    }
    lua_pop(lua, 2);
}

static void watch(lua_State *lua, lua_Debug *debug)
{
    Search *search = vm_of(lua)->search;
    char place[TERN_PATH_SIZE];
    lua_getinfo(lua, "Sl", debug);
    snprintf(place, sizeof place, "%s:%d", debug->source + 1, debug->currentline);
    const int top = lua_gettop(lua);
    for (int i = 1; lua_getlocal(lua, debug, i); i++, search->watched++, lua_settop(lua, top)) {
        if (lua_istable(lua, -1)) {
            // The instruction that makes a table has the line of whatever stands before its brace.
            note(lua, MADE, place);
            lua_pushstring(lua, search->key);
            const bool keyed = lua_rawget(lua, -2) != LUA_TNIL;
            lua_pop(lua, 1);
            if (keyed) {
                note(lua, KEYED, search->before[0] ? search->before : place);
            }
        }
    }
    memcpy(search->before, place, strlen(place) + 1);
    if ((search->watched += 4) > MOST_WATCHED) {
        tern_vm_refill(vm_of(lua));
    }
}

static void take_place(lua_State *lua, Search *search, const char *register_name, int table)
{
    lua_getfield(lua, LUA_REGISTRYINDEX, register_name);
    lua_pushvalue(lua, table);
    if (lua_rawget(lua, -2) == LUA_TSTRING) {
        snprintf(search->found, sizeof search->found, "%s", lua_tostring(lua, -1));
    }
    lua_pop(lua, 2);
}

static int trace(lua_State *lua)
{
    Vm *vm = vm_of(lua);
    Search *search = vm->search = lua_touserdata(lua, 1);
    tern_lua_open_library(lua);
    lua_newtable(lua);
    lua_setfield(lua, LUA_REGISTRYINDEX, MADE);
    lua_newtable(lua);
    lua_setfield(lua, LUA_REGISTRYINDEX, KEYED);
    tern_lua_load(lua, vm->path, search->desc->source);
    lua_sethook(lua, watch, LUA_MASKCOUNT, 1);
    lua_call(lua, 0, 1);
    tern_vm_refill(vm);
    for (const char *at = search->field; lua_istable(lua, -1); lua_remove(lua, -2)) {
        const int table = lua_gettop(lua);
        take_place(lua, search, MADE, table);
        at += strspn(at, ".]");
        const size_t length = strcspn(at + (*at == '['), ".[]") + (*at == '[');
        if (*at == '[') {
            lua_rawgeti(lua, table, strtol(at + 1, NULL, 10));
        } else {
            lua_pushlstring(lua, at, length);
            lua_rawget(lua, table);
        }
        if (at == search->key && length) {
            take_place(lua, search, KEYED, table);
        }
        at += length;
    }
    return 0;
}

void tern_script_find_field(const TernFiles *files, const TernScriptDesc *desc, const char *field, char *place,
                            size_t size)
{
    const char *dot = strrchr(field, '.');
    Search search = {.desc = desc, .field = field, .key = dot ? dot + 1 : field};
    Vm *vm = tern_vm_create(desc, files);
    tern_vm_run(vm, trace, &search);
    tern_vm_destroy(vm);
    snprintf(place, size, "%s", search.found[0] ? search.found : desc->path);
}

bool tern_script_fail_data(const TernFiles *files, const TernScriptDesc *desc, const char *field, const char *format,
                           ...)
{
    char cause[TERN_LOG_MESSAGE_SIZE / 2], place[TERN_PATH_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    tern_script_find_field(files, desc, field, place, sizeof place);
    return tern_set_error("%s: %s%s%s", place, field, field[0] ? ": " : "", cause);
}

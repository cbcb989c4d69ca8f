// Data scripts: a file that returns a table, read into a reflected value.
#include "vm.h"

typedef struct Reading {
    const TernScriptDesc *desc;
    const TernType *type;
    void *value;
    bool ran;
} Reading;

static int read_data(lua_State *lua)
{
    Vm *vm = vm_of(lua);
    Reading *reading = lua_touserdata(lua, 1);
    const TernType *type = reading->type;
    tern_lua_open_library(lua);
    tern_lua_load(lua, vm->path, reading->desc->source);
    lua_call(lua, 0, 1);
    if (lua_isnil(lua, -1)) {
        tern_lua_fail(lua, "it returns nothing; end it with `return {...}`");
    }
    tern_vm_sweep(vm);
    reading->ran = true;
    vm->faulty_field[0] = '\0';
    // On a copy, so that a failure changes nothing.
    void *copy = memcpy(tern_lua_temporary(lua, type, 1), reading->value, type->size);
    const bool lists = type->flags & TERN_TYPE_HAS_LISTS;
    if (lists) {
        tern_value_clone(vm->world, type, copy);
    }
    tern_lua_read(lua, -1, type, 1, copy, NULL);
    if (lists) {
        tern_value_free(vm->world, type, reading->value);
    }
    memcpy(reading->value, copy, type->size);
    vm->pending.count = 0;
    return 0;
}

// The script has ended by the time that its table is read, so that error has no line.
static void add_line(const Vm *vm, const TernScriptDesc *desc)
{
    char place[TERN_PATH_SIZE], *message = tern_text_copy(tern_error());
    const size_t length = strlen(desc->path);
    const bool named = strncmp(message, desc->path, length) == 0 && strncmp(message + length, ": ", 2) == 0;
    tern_script_find_field(vm->files, desc, vm->faulty_field, place, sizeof place);
    tern_set_error("%s: %s", place, named ? message + length + 2 : message);
    tern_free(message);
}

bool tern_script_read_data(TernWorld *world, const TernFiles *files, const TernScriptDesc *desc, const TernType *type,
                           void *value)
{
    TERN_ASSERT(world || !(type->flags & TERN_TYPE_HAS_LISTS), "%s has lists or strings, so reading it needs a world",
                type->name);
    Vm *vm = tern_vm_create(desc, files);
    vm->world = world;
    Reading reading = {desc, type, value, false};
    const bool read = tern_vm_run(vm, read_data, &reading);
    if (!read && reading.ran) {
        add_line(vm, desc);
    }
    tern_vm_destroy(vm);
    return read;
}

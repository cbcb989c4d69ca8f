// Running a script's systems.
#include "vm.h"

#include <tern/app.h>

typedef struct Run {
    const Declared *system;
    const TernBatch *batch;
} Run;

static void push_row(lua_State *lua, const TernType *type, const void *rows, size_t row, bool writes)
{
    if (!rows) {
        lua_pushnil(lua);
    } else if (!type->size) {
        lua_pushboolean(lua, true);
    } else {
        tern_lua_push_ref(lua, (Ref){type, 1, ROOT_POINTER, !writes, .data = (char *)rows + row * type->size});
    }
}

static void push_argument(lua_State *lua, const TernParam *param, const void *data, size_t row)
{
    const TernEvents *events = data;
    if (param->kind == TERN_PARAM_ENTITY) {
        tern_lua_push_entity(lua, ((const TernEntity *)data)[row]);
    } else if (is_resource(param->kind)) {
        tern_lua_push_ref(lua, (Ref){.type = param->type, .count = 1, .root = ROOT_RESOURCE});
    } else if (param->kind == TERN_PARAM_RECEIVE || param->kind == TERN_PARAM_REMOVED) {
        lua_createtable(lua, (int)events->count, 0);
        for (size_t i = 0; i < events->count; i++) {
            if (param->kind == TERN_PARAM_RECEIVE) {
                push_row(lua, param->type, events->items, i, false);
            } else {
                tern_lua_push_entity(lua, ((const TernEntity *)events->items)[i]);
            }
            lua_rawseti(lua, -2, (lua_Integer)i + 1);
        }
    } else {
        push_row(lua, param->type, data, row, writes_row(param->kind));
    }
}

static int run_rows(lua_State *lua)
{
    Vm *vm = vm_of(lua);
    const Run *run = lua_touserdata(lua, 1);
    const Declared *system = run->system;
    void *const *data = run->batch->data;
    const TernEvents *events = system->each_event ? data[system->passed[0]] : &(TernEvents){NULL, 1};
    luaL_checkstack(lua, TERN_MAX_PARAMS + 8, NULL);
    push_kept(lua, KEPT_SYSTEMS);
    for (size_t row = 0; row < run->batch->count; row++) {
        vm->random = tern_random_fork(data[PARAM_RANDOM], tern_entity_bits(run->batch->entities[row]));
        for (size_t event = 0; event < events->count; event++) {
            tern_vm_refill(vm);
            lua_rawgeti(lua, 2, system - vm->systems.items + 1);
            for (size_t i = 0; i < system->passed_count; i++) {
                const TernParam *param = &system->params[system->passed[i]];
                if (i == 0 && system->each_event) {
                    push_row(lua, param->type, events->items, event, false);
                } else {
                    push_argument(lua, param, data[system->passed[i]], row);
                }
            }
            if (system->takes_dt) {
                lua_pushnumber(lua, system->frame ? tern_resource(vm->world, TernFrame)->dt
                                                  : tern_resource(vm->world, TernTime)->dt);
            }
            lua_call(lua, lua_gettop(lua) - 3, 0);
        }
    }
    return 0;
}

bool tern_vm_run_system(Vm *vm, size_t index, const TernBatch *batch)
{
    Declared *system = &vm->systems.items[index];
    if (system->each_event && ((const TernEvents *)batch->data[system->passed[0]])->count == 0) {
        return true;
    }
    vm->world = batch->data[PARAM_WORLD];
    if (tern_vm_run(vm, run_rows, &(Run){system, batch})) {
        return tern_vm_run(vm, tern_lua_check_locals, system);
    }
    // Locals are put back after a failure too, since a rewind lets the script go on.
    char *error = tern_text_copy(tern_error());
    tern_vm_run(vm, tern_lua_check_locals, system);
    tern_set_error("%s", error);
    tern_free(error);
    return false;
}

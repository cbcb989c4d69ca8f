// Declaring a script's systems.
#include "vm.h"

#include "app/app.h"

#include <tern/input/actions.h>

enum {
    USES = -1, // Stands for all that a function needs.
};

typedef struct Word {
    const char *name;
    int kind;
    bool typed, passed;
} Word;

// A parameter is {its index here, a name}. A resource may be missing until it is used, which is then the script's
// error.
static const Word words[] = {
    {"read", TERN_PARAM_READ, true, true},
    {"write", TERN_PARAM_WRITE, true, true},
    {"optional", TERN_PARAM_OPTIONAL, true, true},
    {"write_optional", TERN_PARAM_WRITE_OPTIONAL, true, true},
    {"with", TERN_PARAM_WITH, true, false},
    {"without", TERN_PARAM_WITHOUT, true, false},
    {"changed", TERN_PARAM_CHANGED, true, false},
    {"added", TERN_PARAM_ADDED, true, false},
    {"entity", TERN_PARAM_ENTITY, false, true},
    {"res", TERN_PARAM_OPTIONAL_RES, true, true},
    {"write_res", TERN_PARAM_WRITE_OPTIONAL_RES, true, true},
    {"receive", TERN_PARAM_RECEIVE, true, true},
    {"removed", TERN_PARAM_REMOVED, true, true},
    {"lookup", TERN_PARAM_LOOKUP, true, false},
    {"write_lookup", TERN_PARAM_WRITE_LOOKUP, true, false},
    {"sends", TERN_PARAM_SEND, true, false},
    {"commands", TERN_PARAM_COMMANDS, false, false},
    {"world", TERN_PARAM_WRITE_WORLD, false, false},
    {"uses", USES, true, false},
};

static void add_param(lua_State *lua, Declared *system, TernParamKind kind, const TernType *type, bool passed)
{
    uint8_t i = 0;
    for (; i < system->param_count; i++) {
        TernParam *param = &system->params[i];
        const bool both = is_resource(kind) && is_resource(param->kind);
        if (param->type == type && (param->kind == kind || both)) {
            param->kind = TERN_MAX(param->kind, kind);
            break;
        }
    }
    if (i == TERN_MAX_PARAMS || system->passed_count == TERN_MAX_PARAMS) {
        tern_lua_fail(lua, "the system %s has too many parameters; tern.world covers all access", system->name);
    }
    if (i == system->param_count) {
        system->params[system->param_count++] = (TernParam){.kind = kind, .type = type};
    }
    if (passed) {
        system->passed[system->passed_count++] = i;
    }
}

static void add_uses(lua_State *lua, Declared *system, const char *name)
{
    const TernApp *app = vm_of(lua)->app;
    const size_t length = strlen(name);
    Suggestion near = {.given = name};
    bool any = false;
    const TernFunction *function = NULL;
    for (size_t i = 0; (function = tern_app_function_at(app, i)) != NULL; i++) {
        tern_suggestion_offer(&near, function->name);
        if (strncmp(function->name, name, length) != 0 || !strchr(".", function->name[length])) {
            continue;
        }
        any = true;
        // A group gives what this kind of system may call.
        const bool suits = function->callers == TERN_CALLERS_ALL ||
                           function->callers == (system->frame ? TERN_CALLERS_FRAMES : TERN_CALLERS_TICKS);
        for (size_t k = 0; suits && k < TERN_MAX_ARGUMENTS; k++) {
            const TernArgument *argument = &function->arguments[k];
            const TernParamKind kind = argument->access == TERN_PARAM_RES         ? TERN_PARAM_OPTIONAL_RES
                                       : argument->access == TERN_PARAM_WRITE_RES ? TERN_PARAM_WRITE_OPTIONAL_RES
                                                                                  : argument->access;
            if (argument->kind == TERN_ARGUMENT_ACCESS) {
                add_param(lua, system, kind, argument->type, false);
            }
        }
    }
    if (!any && !(system->frame && app->desc.simulation_only)) {
        tern_lua_fail_near(lua, &near, "there is no function or group \"%.80s\"", name);
    }
}

static void read_params(lua_State *lua, int list, Declared *system)
{
    for (lua_Integer i = 1; lua_rawgeti(lua, list, i) != LUA_TNIL; i++, lua_pop(lua, 3)) {
        const bool made = lua_istable(lua, -1) && lua_rawgeti(lua, -1, 1) == LUA_TNUMBER;
        const lua_Unsigned index = made ? (lua_Unsigned)lua_tointeger(lua, -1) : TERN_COUNT(words);
        if (index >= TERN_COUNT(words)) {
            tern_lua_fail(lua, "item %d of the system %s is no parameter, such as tern.write \"Transform\"", (int)i,
                          system->name);
        }
        lua_rawgeti(lua, -2, 2);
        const Word *word = &words[index];
        if (word->kind == USES) {
            add_uses(lua, system, tern_lua_text(lua, -1, &(Path){.name = "tern.uses"}));
        } else if (!(system->frame && vm_of(lua)->app->desc.simulation_only)) {
            add_param(lua, system, (TernParamKind)word->kind, word->typed ? tern_lua_struct(lua, -1) : NULL,
                      word->passed);
        }
    }
    lua_pop(lua, 1);
}

static const char *keep_text(lua_State *lua, int index, const char *what)
{
    return tern_arena_text(&vm_of(lua)->arena, tern_lua_text(lua, index, &(Path){.name = what}));
}

// One name, or a list of them, from the top of the stack.
static void read_names(lua_State *lua, const char *option, const char **names, size_t room)
{
    if (!lua_istable(lua, -1)) {
        names[0] = keep_text(lua, -1, option);
    } else if (lua_rawlen(lua, -1) > room) {
        tern_lua_fail(lua, "%s takes up to %zu names", option, room);
    }
    for (size_t i = 0; lua_istable(lua, -1) && i < lua_rawlen(lua, -1); i++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, -1, (lua_Integer)i + 1);
        names[i] = keep_text(lua, -1, option);
    }
}

static void read_options(lua_State *lua, int table, TernSystemOptions *options)
{
    static const char *const names[] = {"stage", "before", "after", "labels"};
    const char **places[] = {&options->stage, options->before, options->after, options->labels + 1};
    const size_t rooms[] = {1, TERN_MAX_NAMES, TERN_MAX_NAMES, TERN_MAX_NAMES - 1};
    for (lua_Integer i = 1, count = tern_lua_sorted_keys(lua, table); i <= count; i++, lua_pop(lua, 1)) {
        if (lua_rawgeti(lua, -1, i) == LUA_TNUMBER) {
            if (lua_tointeger(lua, -1) != i) {
                tern_lua_fail(lua, "parameter %d is nil; is it misspelt?", (int)i);
            }
            continue;
        }
        Suggestion near = {.given = tern_lua_text(lua, -1, &(Path){.name = "an option"})};
        size_t k = 0;
        for (; k < TERN_COUNT(names) && strcmp(names[k], near.given) != 0; k++) {
            tern_suggestion_offer(&near, names[k]);
        }
        if (k == TERN_COUNT(names)) {
            tern_lua_fail_near(lua, &near, "a system has no option \"%.80s\"", near.given);
        }
        lua_rawget(lua, table);
        read_names(lua, names[k], places[k], rooms[k]);
    }
    lua_pop(lua, 1);
}

static bool is_frame_stage(lua_State *lua, const char *name)
{
    const Schedule *schedule = &vm_of(lua)->app->schedule;
    const Stage *stage = (Stage *)tern_entry_find(&schedule->stages, name);
    if (!stage) {
        Suggestion near = {.given = name};
        for (size_t i = 0; i < schedule->stages.count; i++) {
            tern_suggestion_offer(&near, schedule->stages.items[i]->name);
        }
        tern_lua_fail_near(lua, &near, "there is no stage \"%.80s\"", name);
    }
    const Phase phase = tern_stage_phase(schedule, stage);
    return phase == PHASE_INPUT || phase == PHASE_FRAME;
}

// The function is on top, and stays. `table` holds parameters and options, or is 0.
static void declare(lua_State *lua, Declared system, int table, const TernType *event)
{
    Vm *vm = vm_of(lua);
    if (vm->systems.count == MAX_SCRIPT_SYSTEMS) {
        tern_lua_fail(lua, "a script has up to %d systems", MAX_SCRIPT_SYSTEMS);
    }
    lua_Debug debug;
    lua_pushvalue(lua, -1);
    lua_getinfo(lua, ">S", &debug);
    system.place = tern_arena_text(&vm->arena, lua_pushfstring(lua, "%s:%d", debug.short_src, debug.linedefined));
    lua_pop(lua, 1);
    if (table) {
        read_options(lua, table, &system.options);
    }
    system.options.stage = system.options.stage ? system.options.stage : TERN_UPDATE;
    system.options.labels[0] = system.name;
    system.options.serial = true;
    system.options.main_thread = system.frame = is_frame_stage(lua, system.options.stage);

    system.params[PARAM_WORLD].kind = TERN_PARAM_WORLD;
    system.params[PARAM_RANDOM].kind = TERN_PARAM_RANDOM;
    system.params[PARAM_STATE].kind = system.frame ? TERN_PARAM_RES : TERN_PARAM_WRITE_RES;
    system.params[PARAM_LOCK].kind = system.frame ? TERN_PARAM_WRITE_RES : TERN_PARAM_RES;
    system.param_count = PARAM_LOCK + 1;
    add_param(lua, &system, TERN_PARAM_OPTIONAL_RES, TERN_TYPE(TernTime), false);
    add_param(lua, &system, TERN_PARAM_OPTIONAL_RES, TERN_TYPE(TernInput), false);
    if (event) {
        add_param(lua, &system, TERN_PARAM_RECEIVE, event, true);
        system.each_event = true;
    }
    if (table && lua_rawlen(lua, table)) {
        read_params(lua, table, &system);
    } else {
        add_param(lua, &system, TERN_PARAM_WRITE_WORLD, NULL, false);
        system.takes_dt = !event;
    }
    tern_array_push(&vm->systems, system);
    push_kept(lua, KEPT_SYSTEMS);
    lua_pushvalue(lua, -2);
    lua_rawseti(lua, -2, (lua_Integer)vm->systems.count);
    lua_pop(lua, 1);
}

// Of `(name, function)` and `(name, table, function)`, leaves the function on top and returns the table's index, or 0.
static int check_arguments(lua_State *lua)
{
    tern_lua_need_loading(lua);
    const int table = lua_istable(lua, 2) ? 2 : 0;
    lua_settop(lua, table ? 3 : 2);
    luaL_checktype(lua, lua_gettop(lua), LUA_TFUNCTION);
    return table;
}

static int declare_system(lua_State *lua)
{
    const int table = check_arguments(lua);
    declare(lua, (Declared){.name = keep_text(lua, 1, "the name of a system")}, table, NULL);
    return 0;
}

static int declare_handler(lua_State *lua)
{
    const int table = check_arguments(lua);
    const TernType *event = tern_lua_struct(lua, 1);
    Declared system = {.options.stage = event->flags & TERN_TYPE_PRESENTATION ? TERN_FRAME_UPDATE : NULL};
    system.name = tern_arena_text(&vm_of(lua)->arena, lua_pushfstring(lua, "on_%s", tern_lua_type_name(event)));
    lua_pop(lua, 1);
    declare(lua, system, table, event);
    return 0;
}

static const char *const callbacks[][2] = {
    {"load", TERN_STARTUP}, {"update", TERN_UPDATE}, {"draw", TERN_FRAME_UPDATE}};

// A misspelt callback would never run, and a script's own name in `tern` could meet one that the engine adds.
static void check_names(lua_State *lua, int tern, int original)
{
    const lua_Integer count = tern_lua_sorted_keys(lua, tern);
    for (lua_Integer i = 1; i <= count; i++, lua_settop(lua, original + 1)) {
        lua_rawgeti(lua, original + 1, i);
        Suggestion near = {.given = tern_lua_to_text(lua, -1)};
        bool callback = false;
        for (size_t k = 0; k < TERN_COUNT(callbacks); k++) {
            callback = callback || strcmp(callbacks[k][0], near.given) == 0;
            tern_suggestion_offer(&near, callbacks[k][0]);
        }
        lua_pushvalue(lua, original + 2);
        lua_rawget(lua, tern);
        lua_pushvalue(lua, original + 2);
        const bool known = lua_rawget(lua, original) != LUA_TNIL;
        if (callback || lua_rawequal(lua, -1, -2)) {
            continue;
        }
        lua_Debug debug = {.linedefined = 0};
        const char *place = vm_of(lua)->path;
        lua_pop(lua, 1);
        if (lua_isfunction(lua, -1) && lua_getinfo(lua, ">S", &debug) && debug.linedefined > 0) {
            place = lua_pushfstring(lua, "%s:%d", debug.short_src, debug.linedefined);
        }
        near.best = known ? NULL : near.best;
        tern_lua_fail_near(lua, &near, "%s: tern.%.80s %s; a script sets only tern.load, tern.update and tern.draw",
                           place, near.given, known ? "is the engine's" : "is no callback");
    }
    lua_settop(lua, tern);
}

void tern_lua_declare_callbacks(lua_State *lua)
{
    check_names(lua, lua_gettop(lua) - 1, lua_gettop(lua));
    for (size_t i = 0; i < TERN_COUNT(callbacks); i++, lua_pop(lua, 1)) {
        const int type = lua_getfield(lua, -1, callbacks[i][0]);
        if (type == LUA_TFUNCTION) {
            declare(lua, (Declared){.name = callbacks[i][0], .options.stage = callbacks[i][1]}, 0, NULL);
        } else if (type != LUA_TNIL) {
            tern_lua_fail(lua, "tern.%s must be a function", callbacks[i][0]);
        }
    }
}

static int make_param(lua_State *lua)
{
    lua_settop(lua, 1);
    lua_createtable(lua, 2, 0);
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_rawseti(lua, 2, 1);
    lua_pushvalue(lua, 1);
    lua_rawseti(lua, 2, 2);
    return 1;
}

void tern_lua_open_systems(lua_State *lua)
{
    luaL_setfuncs(lua, (const luaL_Reg[]){{"system", declare_system}, {"on", declare_handler}, {NULL, NULL}}, 0);
    for (size_t i = 0; i < TERN_COUNT(words); i++) {
        lua_pushinteger(lua, (lua_Integer)i);
        lua_pushcclosure(lua, make_param, 1);
        if (!words[i].typed) {
            lua_call(lua, 0, 1);
        }
        lua_setfield(lua, -2, words[i].name);
    }
}

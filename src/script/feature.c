// The scripts of an app: adding their systems to the schedule, stopping one that fails, and reloading.
#include "vm.h"

#include "app/app.h"

#include <inttypes.h>
#include <stdio.h>
#include <tern/scene/assets.h>

enum {
    LONGEST_NAME = 100,
    POLL_NS = 250000000,
};

typedef struct Script Script;

typedef struct Scripts {
    TERN_ARRAY(Script *) all;
    uint64_t due_ns, breaks;
} Scripts;

// What a system's `user` points at.
typedef struct Seat {
    Script *script;
} Seat;

// Each script has two resources. One is simulation data: the version that has failed, so that a rewind undoes a failure
// and a mended script runs on from a save. The other owns the Script. Writing the first in ticks and the second in
// frames is also what keeps two of its systems from entering Lua at once.
struct Script {
    TernApp *app;
    Scripts *scripts; // Null once the feature has gone.
    TernArena arena;
    TernScriptDesc desc;
    const char *name;
    const TernType *owner, *state_type, *lock_type;
    Vm *vm;
    TernArena watched_arena;
    SourceFiles watched; // Those of the latest attempt to load.
    char *error;
    bool frames_failed;
    Seat seats[MAX_SCRIPT_SYSTEMS];
};

static void destroy_scripts(void *value)
{
    Scripts *scripts = *(Scripts **)value;
    for (size_t i = 0; i < scripts->all.count; i++) {
        scripts->all.items[i]->scripts = NULL;
    }
    tern_array_free(&scripts->all);
    tern_free(scripts);
}

TERN_RESOURCE(TernScripts, service, destroy(destroy_scripts), opaque(Scripts *, scripts));

static void destroy_script(void *value)
{
    Script *script = *(Script **)value;
    for (size_t i = 0; script->scripts && i < script->scripts->all.count; i++) {
        if (script->scripts->all.items[i] == script) {
            tern_array_swap_remove(&script->scripts->all, i);
        }
    }
    tern_vm_destroy(script->vm);
    tern_array_free(&script->watched);
    tern_arena_free(&script->watched_arena);
    tern_arena_free(&script->arena);
    tern_free(script->error);
    tern_free(script);
}

static Scripts *scripts_of(TernApp *app)
{
    const TernScripts *resource = tern_resource(tern_app_world(app), TernScripts);
    TERN_ASSERT(resource, "add tern_script_feature() before using scripts");
    return resource->scripts;
}

static Script *find_script(const Scripts *scripts, const char *name)
{
    for (size_t i = 0; i < scripts->all.count; i++) {
        if (strcmp(scripts->all.items[i]->name, name) == 0) {
            return scripts->all.items[i];
        }
    }
    return NULL;
}

static bool run_system(const TernBatch *batch)
{
    const Seat *seat = batch->user;
    Script *script = seat->script;
    Vm *vm = script->vm;
    const size_t index = (size_t)(seat - script->seats);
    const bool frame = vm->systems.items[index].frame;
    uint64_t *failed = batch->data[PARAM_STATE];
    if (*failed == vm->version || (frame && script->frames_failed) || tern_vm_run_system(vm, index, batch)) {
        return false;
    }
    if (frame) {
        script->frames_failed = true;
    } else {
        *failed = vm->version;
    }
    tern_free(script->error);
    script->error = tern_text_copy(tern_error());
    if (!is_rehearsing(script->app)) {
        tern_log(TERN_LOG_ERROR, "%s\nThe script %s %s until it is changed.", script->error, script->name,
                 frame ? "draws nothing" : "is stopped");
    }
    return false;
}

// Pushes a copy of the table on top.
static void push_clone(lua_State *lua)
{
    lua_newtable(lua);
    for (lua_pushnil(lua); lua_next(lua, -3);) {
        lua_pushvalue(lua, -2);
        lua_insert(lua, -2);
        lua_rawset(lua, -4);
    }
}

static int load(lua_State *lua)
{
    const Script *script = lua_touserdata(lua, 1);
    tern_lua_open_library(lua);
    lua_getglobal(lua, "tern");
    tern_lua_open_entities(lua);
    tern_lua_open_declarations(lua);
    tern_lua_open_systems(lua);
    tern_lua_open_calls(lua);
    push_clone(lua);
    tern_lua_load(lua, script->desc.path, script->desc.source);
    lua_call(lua, 0, 0);
    tern_lua_declare_callbacks(lua);
    tern_lua_freeze(lua);
    return 0;
}

// Null, with tern_error() set, if it is faulty.
static Vm *load_version(Script *script)
{
    TernApp *app = script->app;
    Vm *vm = tern_vm_create(&script->desc, tern_app_provider(app, "scene") ? tern_asset_files(app->world) : NULL);
    vm->app = app;
    vm->world = app->world;
    vm->random.key = tern_hash_text(script->name);
    const bool loaded = tern_vm_run(vm, load, script);
    vm->loading = false;
    vm->version |= 1;

    tern_arena_reset(&script->watched_arena);
    tern_array_resize(&script->watched, vm->sources.count);
    for (size_t i = 0; i < vm->sources.count; i++) {
        const SourceFile *source = &vm->sources.items[i];
        script->watched.items[i] = (SourceFile){tern_arena_text(&script->watched_arena, source->path), source->info};
    }
    if (!loaded) {
        tern_vm_destroy(vm);
    }
    return loaded ? vm : NULL;
}

static bool is_scripts_system(const TernSystem *system, const void *script)
{
    return system->run == run_system && ((const Seat *)system->user)->script == script;
}

static bool add_systems(Script *script, bool startup)
{
    TernApp *app = script->app;
    for (size_t i = 0; i < script->vm->systems.count; i++) {
        const Declared *declared = &script->vm->systems.items[i];
        if ((declared->frame && app->desc.simulation_only) ||
            (!startup && strcmp(declared->options.stage, TERN_STARTUP) == 0)) {
            continue;
        }
        char *name = tern_text_format("%s.%s", script->name, declared->name);
        TernSystem system = {.name = name, .run = run_system, .user = &script->seats[i]};
        memcpy(system.params, declared->params, sizeof system.params);
        system.params[PARAM_STATE].type = script->state_type;
        system.params[PARAM_LOCK].type = script->lock_type;
        const size_t mark = app->mistakes.count;
        const bool added = tern_app_add_system_desc(app, &system, &declared->options);
        tern_free(name);
        if (!added) {
            tern_app_take_mistakes(app, mark);
            return tern_set_error("%s: %s", declared->place, tern_error());
        }
    }
    return true;
}

// Also after a load, whose save may be from before the script had them.
static void add_resources(const Script *script)
{
    Store *store = script->app->store;
    tern_store_put_resource(store, (TernValue){script->state_type, NULL}, script->owner, false);
    for (size_t i = 0; i < script->vm->resources.count; i++) {
        tern_store_put_resource(store, (TernValue){script->vm->resources.items[i], NULL}, script->owner, false);
    }
}

static void publish(const Script *script)
{
    char version[24];
    snprintf(version, sizeof version, "%016" PRIx64, script->vm->version);
    tern_app_set_version(script->app, script->state_type->name, version);
    add_resources(script);
}

static const TernType *own_type(const char *format, const char *name, TernType type)
{
    char text[LONGEST_NAME + 16];
    snprintf(text, sizeof text, "%s(%s)", format, name);
    type.name = text;
    type.size = type.alignment = sizeof(uint64_t);
    return tern_pp_type_declare(&type);
}

static const char *name_of(TernArena *arena, const char *path)
{
    const char *file = path + strlen(path);
    while (file > path && !strchr("/\\", file[-1])) {
        file--;
    }
    char *name = tern_arena_text(arena, file), *dot = strrchr(name, '.');
    if (dot && dot > name && tern_names_match(dot, ".lua")) {
        *dot = '\0';
    }
    return name;
}

static bool start_script(Script *script)
{
    TernApp *app = script->app;
    if (strlen(script->name) > LONGEST_NAME || find_script(script->scripts, script->name)) {
        return tern_set_error("%s: each script needs a file name of its own, of up to %d bytes", script->desc.path,
                              LONGEST_NAME);
    }
    script->state_type =
        own_type("script", script->name,
                 (TernType){.fields = &(TernField){"failed", TERN_TYPE(uint64_t), 0, 1}, .field_count = 1});
    script->lock_type =
        own_type("lua", script->name, (TernType){.flags = TERN_TYPE_SERVICE, .destroy = destroy_script});
    script->vm = load_version(script);
    if (!script->vm) {
        return false;
    }
    if (!add_systems(script, true) || (app->started && !app->current && !tern_schedule_inspect(app))) {
        tern_schedule_remove_systems(app, is_scripts_system, script);
        return false;
    }
    tern_array_push(&script->scripts->all, script);
    tern_store_put_resource(app->store, (TernValue){script->lock_type, &script}, script->owner, true);
    publish(script);
    return true;
}

bool tern_app_add_script(TernApp *app, const TernScriptDesc *desc)
{
    TERN_ASSERT(desc->path, "a script needs a path");
    TERN_ASSERT(!app->running_systems && app->world->author.domain == SIMULATION,
                "add a script from main or from a simulation feature's set-up");
    Script *script = TERN_NEW(Script);
    script->app = app;
    script->scripts = scripts_of(app);
    script->owner = app->world->author.owner;
    script->desc = *desc;
    script->desc.path = tern_arena_text(&script->arena, desc->path);
    script->desc.source = tern_arena_text(&script->arena, desc->source);
    script->name = name_of(&script->arena, desc->path);
    for (size_t i = 0; i < MAX_SCRIPT_SYSTEMS; i++) {
        script->seats[i].script = script;
    }
    if (start_script(script)) {
        return true;
    }
    destroy_script(&script);
    return tern_app_mistake(app);
}

// A hash of all that the schedule knows of a version's systems.
static uint64_t outline(const Vm *vm)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < vm->systems.count; i++) {
        const Declared *system = &vm->systems.items[i];
        const TernSystemOptions *options = &system->options;
        hash = tern_hash_combine(hash, tern_hash_text(options->stage));
        for (size_t k = 0; k < TERN_MAX_NAMES; k++) {
            const char *const names[] = {options->labels[k], options->before[k], options->after[k]};
            for (size_t n = 0; n < TERN_COUNT(names); n++) {
                hash = tern_hash_combine(hash, names[n] ? tern_hash_text(names[n]) : 0);
            }
        }
        for (const TernParam *param = system->params; param < system->params + system->param_count; param++) {
            hash = tern_hash_combine(hash, (param->type ? param->type->name_hash : 0) + param->kind);
        }
    }
    return hash;
}

static bool replace_systems(Script *script, Vm *vm)
{
    TernApp *app = script->app;
    tern_schedule_remove_systems(app, is_scripts_system, script);
    script->vm = vm;
    app->acting = script->owner ? tern_feature_of_tag(app, script->owner) : NULL;
    const bool added = add_systems(script, !app->started);
    app->acting = NULL;
    return added && (tern_schedule_inspect(app) || tern_set_error("%s: %s", vm->path, tern_error()));
}

static bool reload(Script *script)
{
    Vm *old = script->vm, *fresh = load_version(script);
    if (!fresh) {
        return false;
    }
    // While the systems stay, so do the events that they have yet to receive.
    if (outline(fresh) != outline(old) && !replace_systems(script, fresh)) {
        char *error = tern_text_copy(tern_error());
        replace_systems(script, old);
        tern_vm_destroy(fresh);
        tern_set_error("%s", error);
        tern_free(error);
        return false;
    }
    if (fresh->version != old->version) {
        tern_app_break(script->app);
    }
    script->vm = fresh;
    script->frames_failed = false;
    tern_vm_destroy(old);
    publish(script);
    return true;
}

bool tern_script_reload(TernApp *app, const char *name)
{
    TERN_ASSERT(!app->running_systems && !app->current, "reload a script between ticks and frames");
    Script *script = find_script(scripts_of(app), name);
    return script ? reload(script) : tern_set_error("there is no script named \"%s\"", name);
}

const char *tern_script_error(TernApp *app, const char *name)
{
    const Scripts *scripts = scripts_of(app);
    for (size_t i = 0; i < scripts->all.count; i++) {
        const Script *script = scripts->all.items[i];
        const uint64_t *failed = tern_resource_get(app->world, script->state_type);
        if ((!name || strcmp(name, script->name) == 0) &&
            (script->frames_failed || (failed && *failed == script->vm->version))) {
            return script->error ? script->error : "the script had failed when this game was saved";
        }
    }
    return NULL;
}

static bool has_changed(const Script *script)
{
    for (size_t i = 0; i < script->watched.count; i++) {
        const SourceFile *source = &script->watched.items[i];
        TernFileInfo now = {0, 0};
        // An editor may remove a file for a moment while it saves.
        if (tern_files_find(script->vm->files, source->path, &now) &&
            (now.size != source->info.size || now.modified_ns != source->info.modified_ns)) {
            return true;
        }
    }
    return false;
}

static bool restock(TernApp *app, void *user)
{
    Scripts *scripts = user;
    for (size_t i = 0; scripts->breaks != tern_app_breaks(app) && i < scripts->all.count; i++) {
        add_resources(scripts->all.items[i]);
    }
    scripts->breaks = tern_app_breaks(app);
    return true;
}

static bool follow_files(TernApp *app, void *user)
{
    Scripts *scripts = user;
    restock(app, scripts);
    const TernAssetOptions *options = scripts->all.count ? tern_resource(app->world, TernAssetOptions) : NULL;
    if (!options || !options->reload || tern_clock_ns() < scripts->due_ns) {
        return true;
    }
    scripts->due_ns = tern_clock_ns() + POLL_NS;
    for (size_t i = 0; i < scripts->all.count; i++) {
        Script *script = scripts->all.items[i];
        if (!has_changed(script)) {
            continue;
        }
        if (reload(script)) {
            tern_log(TERN_LOG_INFO, "reloaded %s", script->desc.path);
        } else {
            tern_log(TERN_LOG_ERROR, "%s\nThe version before it runs on.", tern_error());
        }
    }
    return true;
}

static bool set_up(TernApp *app, const void *argument)
{
    (void)argument;
    Scripts *scripts = TERN_NEW(Scripts);
    tern_set_resource(tern_app_world(app), (TernScripts, .scripts = scripts));
    tern_app_hook(app, &(AppHooks){.begin = restock, .before_tick = restock, .between = follow_files}, scripts);
    tern_script_functions_setup(app);
    return true;
}

const TernFeature *tern_script_feature(void)
{
    static const TernFeature feature = {.name = "script", .setup = set_up};
    return &feature;
}

// Running an input script.
#include "app/hooks.h"
#include "input/table.h"
#include "io/yaml_node.h"

#include <string.h>

enum {
    MAX_SCRIPT_BYTES = 16 << 20
};

typedef struct Playback {
    Script script;
    const char *flag;
    size_t next_frame_step;
    bool loaded;
} Playback;

static void destroy_playback(void *value)
{
    Playback *playback = *(Playback **)value;
    tern_script_free(&playback->script);
    tern_free(playback);
}

TERN_RESOURCE(TernInputScript, service, destroy(destroy_playback), opaque(Playback *, playback));

bool tern_playback_has_script(TernApp *app)
{
    return tern_resource(tern_app_world(app), TernInputScript)->playback->loaded;
}

static Table *table_of(TernApp *app)
{
    const TernControls *controls = tern_resource(tern_app_world(app), TernControls);
    return controls ? controls->table : NULL;
}

// Actions need no binding, so only a near miss is worth a word.
static void warn_of_misspellings(const Script *script, const Table *table, const char *path)
{
    for (size_t i = 0; table && i < script->names.count; i++) {
        const char *name = script->names.items[i];
        Suggestion suggestion = {.given = name};
        bool bound = false;
        for (size_t k = 0; !bound && k < table->action_names.count; k++) {
            bound = strcmp(name, table->action_names.items[k]) == 0;
            tern_suggestion_offer(&suggestion, table->action_names.items[k]);
        }
        const char *meant = suggestion.best;
        if (meant && !bound) {
            tern_log(TERN_LOG_WARNING, "%s: nothing is bound to the action \"%s\"; did you mean \"%s\"?", path, name,
                     meant);
        }
    }
}

static bool drive_frames(TernApp *app, void *user)
{
    Playback *playback = user;
    const Script *script = &playback->script;
    for (; playback->next_frame_step < script->frames.count; playback->next_frame_step++) {
        const ScriptStep *step = &script->frames.items[playback->next_frame_step];
        if (step->when > tern_resource(tern_app_world(app), TernFrame)->index + !step->quit) {
            break;
        }
        if (step->quit) {
            tern_quit(tern_app_world(app), 0);
        } else if (table_of(app)) {
            tern_array_push(&table_of(app)->scripted, step->change);
        }
    }
    return true;
}

bool tern_input_load_script(TernApp *app, const TernFiles *files, const char *path)
{
    const TernInputScript *resource = tern_resource(tern_app_world(app), TernInputScript);
    TERN_ASSERT(resource, "add tern_input_feature() before loading a script");
    TernYaml *root = tern_yaml_load(files, path, MAX_SCRIPT_BYTES);
    Script script = {0};
    const bool sound = root && tern_script_read(&script, root);
    tern_yaml_destroy(root);
    Playback *playback = resource->playback;
    tern_script_free(sound ? &playback->script : &script);
    if (sound) {
        *playback = (Playback){.script = script, .loaded = true};
        warn_of_misspellings(&script, table_of(app), path);
    }
    if (sound && !script.ticks.count && !script.frames.count) {
        tern_log(TERN_LOG_WARNING, "%s holds nothing to do", path);
    }
    return sound && drive_frames(app, playback);
}

static bool begin(TernApp *app, void *user)
{
    const Playback *playback = user;
    return !playback->flag || tern_input_load_script(app, NULL, playback->flag);
}

// The steps are looked up by the simulation's own clock, so that they stay right after a load or a rewind.
static bool drive_tick(TernApp *app, void *user)
{
    const Script *script = &((Playback *)user)->script;
    const TernTime *time = script->ticks.count ? tern_resource(tern_app_world(app), TernTime) : NULL;
    size_t low = 0, high = time ? script->ticks.count : 0;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (script->ticks.items[middle].when <= time->tick) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    for (; time && low < script->ticks.count && script->ticks.items[low].when == time->tick + 1; low++) {
        const ScriptStep *step = &script->ticks.items[low];
        if (step->quit) {
            tern_quit(tern_app_world(app), 0);
            continue;
        }
        tern_post(app, copy(TernActionChange, step->change));
        if (table_of(app)) {
            tern_array_push(&table_of(app)->scripted, step->change);
        }
    }
    return true;
}

void tern_playback_set_up(TernApp *app)
{
    Playback *playback = TERN_NEW(Playback);
    playback->flag = tern_app_flag(app, "--input", "FILE", "drive actions from a YAML script");
    tern_set_resource(tern_app_world(app), (TernInputScript, .playback = playback));
    tern_app_hook(app, &(AppHooks){.begin = begin, .between = drive_frames, .supply = drive_tick}, playback);
}

// Reading an input script, which docs/format-input.md describes.
#include "input/table.h"

#include <stdlib.h>

enum {
    SCRIPT_VERSION = 1,
    MAX_SCRIPT_ACTIONS = 4096,
};

typedef enum Key {
    KEY_TICK,
    KEY_FRAME,
    KEY_PLAYER,
    KEY_QUIT,
    KEY_VERSION,
    KEY_RELEASE,
    KEY_HOLD,
    KEY_TAP,
    KEY_MOVE
} Key;
static const char *const KEYS[] = {"tick", "frame", "player", "quit", "version", "release", "hold", "tap", "move"};

typedef struct Reading {
    Script *script;
    TernMap seen; // The hashes of its names.
    ScriptStep step;
    bool by_frame;
} Reading;

static void add_step(Reading *reading, ScriptStep step)
{
    step.order = reading->script->ticks.count + reading->script->frames.count;
    if (reading->by_frame) {
        tern_array_push(&reading->script->frames, step);
    } else {
        tern_array_push(&reading->script->ticks, step);
    }
}

static bool add_action(Reading *reading, Key verb, const TernYaml *node, const char *name, float value)
{
    if (!name || !name[0]) {
        return tern_yaml_fail(node, "%s takes an action's name, a list of names, or a map of names to values",
                              KEYS[verb]);
    }
    ScriptStep step = reading->step;
    step.change.action = tern_hash_text(name);
    step.change.value = verb == KEY_RELEASE ? 0 : value;
    step.change.fleeting = verb == KEY_MOVE;
    add_step(reading, step);
    if (verb == KEY_TAP) {
        step.change.value = 0;
        add_step(reading, step);
    }
    if (!tern_map_get(&reading->seen, step.change.action, NULL)) {
        tern_map_set(&reading->seen, step.change.action, 0);
        tern_array_push(&reading->script->names, tern_text_copy(name));
    }
    return reading->seen.count <= MAX_SCRIPT_ACTIONS ||
           tern_yaml_fail(node, "a script may name at most %d actions", MAX_SCRIPT_ACTIONS);
}

static bool read_actions(Reading *reading, Key verb, const TernYaml *node)
{
    const TernYamlKind kind = tern_yaml_kind(node);
    if (kind == TERN_YAML_TEXT || kind == TERN_YAML_NULL) {
        return !node || add_action(reading, verb, node, tern_yaml_text(node), 1);
    }
    if (kind == TERN_YAML_MAP && verb == KEY_RELEASE) {
        return tern_yaml_fail(node, "release takes an action's name or a list of names, and no values");
    }
    for (size_t i = 0; i < tern_yaml_count(node); i++) {
        const TernYaml *item = tern_yaml_at(node, i);
        float value = 1;
        if (kind == TERN_YAML_MAP && !tern_yaml_float(item, &value)) {
            return false;
        }
        if (!__builtin_isfinite(value)) {
            return tern_yaml_fail(item, "an action's value must be finite");
        }
        if (!add_action(reading, verb, item, kind == TERN_YAML_MAP ? tern_yaml_key(item) : tern_yaml_text(item),
                        value)) {
            return false;
        }
    }
    return true;
}

static bool read_entry(Reading *reading, const TernYaml *entry)
{
    const TernYaml *tick = tern_yaml_get(entry, "tick"), *frame = tern_yaml_get(entry, "frame");
    const TernYaml *version = tern_yaml_get(entry, "version");
    int64_t when = 0, player = 0, number = SCRIPT_VERSION;
    bool quit = false;
    if (!tern_yaml_int(version, 1, INT32_MAX, &number)) {
        return false;
    }
    if (number != SCRIPT_VERSION) {
        return tern_yaml_fail(version, "version %d, and this program reads version %d", (int)number, SCRIPT_VERSION);
    }
    if (!tern_yaml_check_keys(entry, KEYS, TERN_COUNT(KEYS)) ||
        !tern_yaml_int(tick ? tick : frame, 1, INT64_MAX, &when) ||
        !tern_yaml_int(tern_yaml_get(entry, "player"), 0, UINT32_MAX, &player) ||
        !tern_yaml_bool(tern_yaml_get(entry, "quit"), &quit)) {
        return false;
    }
    if (!tick == !frame) {
        return tern_yaml_count(entry) == (version != NULL) ||
               tern_yaml_fail(entry, "an entry needs either a tick or a frame");
    }
    reading->step = (ScriptStep){.when = (uint64_t)when, .change.player = (uint32_t)player};
    reading->by_frame = frame != NULL;
    for (Key verb = KEY_RELEASE; verb <= KEY_MOVE; verb++) {
        if (!read_actions(reading, verb, tern_yaml_get(entry, KEYS[verb]))) {
            return false;
        }
    }
    if (quit) {
        add_step(reading, (ScriptStep){.when = (uint64_t)when, .quit = true});
    }
    return true;
}

static int compare_steps(const void *left, const void *right)
{
    const ScriptStep *a = left, *b = right;
    if (a->when != b->when) {
        return a->when < b->when ? -1 : 1;
    }
    return a->quit != b->quit ? a->quit - b->quit : (a->order > b->order) - (a->order < b->order);
}

bool tern_script_read(Script *script, const TernYaml *root)
{
    Reading reading = {.script = script};
    bool sound = tern_yaml_expect(root, TERN_YAML_LIST);
    for (size_t i = 0; sound && i < tern_yaml_count(root); i++) {
        sound = read_entry(&reading, tern_yaml_at(root, i));
    }
    tern_map_free(&reading.seen);
    if (sound && script->ticks.count) {
        qsort(script->ticks.items, script->ticks.count, sizeof(ScriptStep), compare_steps);
    }
    if (sound && script->frames.count) {
        qsort(script->frames.items, script->frames.count, sizeof(ScriptStep), compare_steps);
    }
    return sound;
}

void tern_script_free(Script *script)
{
    while (script->names.count) {
        tern_free(tern_array_pop(&script->names));
    }
    tern_array_free(&script->names);
    tern_array_free(&script->ticks);
    tern_array_free(&script->frames);
}

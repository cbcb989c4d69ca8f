// Bindings as a YAML file, which docs/format-input.md describes.
#include "input/table.h"
#include "io/yaml_node.h"

#include <stdio.h>
#include <string.h>

enum {
    BINDINGS_VERSION = 1,
    MAX_FILE_BYTES = 1 << 20,
    MAX_FILE_BINDINGS = 4096,
};

static bool refuse_control(const TernYaml *node, const char *name)
{
    Suggestion suggestion = {.given = name};
    for (int control = 0; control < TERN_CONTROL_COUNT; control++) {
        if (tern_control_name((TernControl)control)) {
            tern_suggestion_offer(&suggestion, tern_control_name((TernControl)control));
        }
    }
    const char *meant = suggestion.best;
    return meant ? tern_yaml_fail(node, "unknown control \"%s\"; did you mean \"%s\"?", name, meant)
                 : tern_yaml_fail(node,
                                  "unknown control \"%s\"; they have names such as Space, Left Shift, Mouse Left, "
                                  "Pad South and Pad Left X",
                                  name);
}

static bool read_chord(const TernYaml *node, TernBinding *binding)
{
    const char *text = tern_yaml_text(node);
    if (!text || (strlen(text) == 4 && strstr("none None NONE", text))) {
        return tern_yaml_kind(node) == TERN_YAML_NULL || tern_yaml_expect(node, TERN_YAML_TEXT);
    }
    for (int part = 0;; part++) {
        char name[64];
        text += strspn(text, " ");
        const size_t length = strcspn(text, "+");
        snprintf(name, sizeof name, "%.*s", (int)length, text);
        binding->control = length < sizeof name ? tern_control_find(name) : TERN_NO_CONTROL;
        if (!binding->control) {
            return refuse_control(node, name);
        }
        if (!text[length]) {
            return true;
        }
        if (part == TERN_MAX_MODIFIERS) {
            return tern_yaml_fail(node, "a chord has at most %d controls", TERN_MAX_MODIFIERS + 1);
        }
        binding->with[part] = binding->control;
        text += length + 1;
    }
}

static bool read_name(const TernYaml *node, const char **name)
{
    *name = tern_yaml_text(node);
    return tern_yaml_kind(node) == TERN_YAML_NULL || tern_yaml_expect(node, TERN_YAML_TEXT);
}

static bool read_binding(const TernYaml *node, TernBinding *binding)
{
    static const char *const keys[] = {"action",  "control", "scale",    "dead_zone", "threshold", "player",
                                       "context", "set",     "inverted", "toggle",    "frame_only"};
    int64_t player = 0;
    *binding = (TernBinding){.scale = 1};
    if (!(tern_yaml_check_keys(node, keys, TERN_COUNT(keys)) &&
          read_name(tern_yaml_get(node, "action"), &binding->action) &&
          read_chord(tern_yaml_get(node, "control"), binding) &&
          tern_yaml_float(tern_yaml_get(node, "scale"), &binding->scale) &&
          tern_yaml_float(tern_yaml_get(node, "dead_zone"), &binding->dead_zone) &&
          tern_yaml_float(tern_yaml_get(node, "threshold"), &binding->threshold) &&
          tern_yaml_int(tern_yaml_get(node, "player"), 0, TERN_MAX_LOCAL_PLAYERS - 1, &player) &&
          read_name(tern_yaml_get(node, "context"), &binding->context) &&
          read_name(tern_yaml_get(node, "set"), &binding->set) &&
          tern_yaml_bool(tern_yaml_get(node, "inverted"), &binding->inverted) &&
          tern_yaml_bool(tern_yaml_get(node, "toggle"), &binding->toggle) &&
          tern_yaml_bool(tern_yaml_get(node, "frame_only"), &binding->frame_only))) {
        return false;
    }
    binding->player = (uint32_t)player;
    if (!tern_yaml_get(node, "control")) {
        return tern_yaml_fail(node, "a binding needs a control, or \"control: none\"");
    }
    if (binding->scale == 0) {
        return tern_yaml_fail(tern_yaml_get(node, "scale"), "a scale of 0 does nothing; write \"control: none\"");
    }
    // In a file 0 means what it says, and the default is to leave the key out.
    if (binding->dead_zone == 0 && tern_yaml_get(node, "dead_zone")) {
        binding->dead_zone = -1;
    }
    return tern_binding_check(binding) || tern_yaml_fail(node, "%s", tern_error());
}

// A file may have the game's names in another letter case.
static TernBinding respelt(const Table *table, TernBinding binding)
{
    const char **const names[] = {&binding.action, &binding.context, &binding.set};
    for (size_t k = 0; k < TERN_COUNT(names); k++) {
        const char *meant = *names[k];
        for (size_t i = 0; meant && i < table->defaults.count; i++) {
            const TernBinding *known = &table->defaults.items[i];
            const char *name = (const char *const[]){known->action, known->context, known->set}[k];
            if (name && tern_names_match(name, *names[k])) {
                meant = name;
                if (strcmp(name, *names[k]) == 0) {
                    break;
                }
            }
        }
        *names[k] = meant;
    }
    return binding;
}

bool tern_bindings_read(Table *table, const TernYaml *root, Bindings *bindings)
{
    static const char *const keys[] = {"version", "bindings"};
    const TernYaml *list = tern_yaml_get(root, "bindings");
    int64_t version = BINDINGS_VERSION;
    if (!tern_yaml_int(tern_yaml_get(root, "version"), 1, INT32_MAX, &version)) {
        return false;
    }
    if (version != BINDINGS_VERSION) {
        return tern_yaml_fail(tern_yaml_get(root, "version"), "version %d, and this program reads version %d",
                              (int)version, BINDINGS_VERSION);
    }
    if (!tern_yaml_check_keys(root, keys, TERN_COUNT(keys)) || !tern_yaml_expect(list, TERN_YAML_LIST)) {
        return false;
    }
    if (tern_yaml_count(list) > MAX_FILE_BINDINGS) {
        return tern_yaml_fail(list, "%zu bindings, and the limit is %d", tern_yaml_count(list), MAX_FILE_BINDINGS);
    }
    for (size_t i = 0; i < tern_yaml_count(list); i++) {
        const TernYaml *node = tern_yaml_at(list, i);
        TernBinding binding;
        if (tern_yaml_kind(node) == TERN_YAML_NULL) {
            continue;
        }
        if (!read_binding(node, &binding)) {
            return false;
        }
        binding = respelt(table, binding);
        tern_array_push(bindings, tern_table_own(table, &binding));
    }
    return true;
}

static void write_name(TernYamlWriter *writer, const char *key, const char *name)
{
    if (name) {
        tern_yaml_write_key(writer, key);
        tern_yaml_write_text(writer, name);
    }
}

static void write_number(TernYamlWriter *writer, const char *key, float number, bool wanted)
{
    if (wanted) {
        tern_yaml_write_key(writer, key);
        tern_yaml_write_float(writer, number);
    }
}

static void write_flag(TernYamlWriter *writer, const char *key, bool flag)
{
    if (flag) {
        tern_yaml_write_key(writer, key);
        tern_yaml_write_bool(writer, true);
    }
}

char *tern_bindings_write(const Bindings *bindings, size_t *size)
{
    TernYamlWriter *writer = tern_yaml_writer_create();
    tern_yaml_begin_map(writer, TERN_YAML_BLOCK);
    tern_yaml_write_key(writer, "version");
    tern_yaml_write_int(writer, BINDINGS_VERSION);
    tern_yaml_write_key(writer, "bindings");
    tern_yaml_begin_list(writer, TERN_YAML_BLOCK);
    for (size_t i = 0; i < bindings->count; i++) {
        const TernBinding *binding = &bindings->items[i];
        const TernBindingLabel chord = tern_controls_label(NULL, binding);
        tern_yaml_begin_map(writer, TERN_YAML_FLOW);
        write_name(writer, "action", binding->action);
        write_name(writer, "control", chord.text[0] ? chord.text : "none");
        if (binding->player) {
            tern_yaml_write_key(writer, "player");
            tern_yaml_write_uint(writer, binding->player);
        }
        write_name(writer, "context", binding->context);
        write_name(writer, "set", binding->set);
        write_number(writer, "scale", binding->scale, binding->scale != 1);
        write_number(writer, "dead_zone", TERN_MAX(binding->dead_zone, 0), binding->dead_zone != 0);
        write_number(writer, "threshold", binding->threshold, binding->threshold != 0);
        write_flag(writer, "inverted", binding->inverted);
        write_flag(writer, "toggle", binding->toggle);
        tern_yaml_end(writer);
    }
    tern_yaml_end(writer);
    tern_yaml_end(writer);
    return tern_yaml_writer_finish(writer, size);
}

// Leaves `bindings` empty on failure.
static bool load(Table *table, const TernFiles *files, const char *path, Bindings *bindings)
{
    TernYaml *root = tern_yaml_load(files, path, MAX_FILE_BYTES);
    const bool sound = root && tern_bindings_read(table, root, bindings);
    tern_yaml_destroy(root);
    bindings->count = sound ? bindings->count : 0;
    return sound;
}

bool tern_controls_bind_file(TernControls *controls, const TernFiles *files, const char *path)
{
    if (!controls) {
        return true;
    }
    Bindings bindings = {0};
    const bool sound = load(controls->table, files, path, &bindings);
    if (sound && !bindings.count) {
        tern_log(TERN_LOG_WARNING, "%s holds no bindings", path);
    }
    for (size_t i = 0; i < bindings.count; i++) {
        tern_table_add_default(controls->table, &bindings.items[i]);
    }
    tern_array_free(&bindings);
    tern_table_rebuild(controls);
    return sound;
}

bool tern_changes_load(TernControls *controls)
{
    Table *table = controls->table;
    if (!tern_files_find(NULL, table->path, NULL)) {
        return true;
    }
    table->changes.count = 0;
    table->damaged = !load(table, NULL, table->path, &table->changes);
    tern_table_rebuild(controls);
    return !table->damaged;
}

// A file that could not be read may be a later version's, or hold one slip in an hour of editing.
static bool set_aside(const char *path)
{
    char *aside = tern_text_format("%s.unread", path);
    const bool moved = rename(path, aside) == 0 || !tern_files_find(NULL, path, NULL) ||
                       tern_set_error("%s could not be read, and cannot be renamed to %s", path, aside);
    tern_free(aside);
    return moved;
}

bool tern_changes_save(Table *table)
{
    if (table->damaged && !set_aside(table->path)) {
        return false;
    }
    table->damaged = false;
    size_t size = 0;
    char *text = tern_bindings_write(&table->changes, &size);
    const bool saved = tern_file_save(table->path, text, size);
    tern_free(text);
    return saved;
}

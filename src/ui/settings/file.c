#include "file.h"

#include <tern/io.h>
#include <tern/save/value.h>

enum {
    SETTINGS_VERSION = 1,
    MAX_FILE_BYTES = 65536,
    MAX_WINDOW_SIDE = 16384,
};

static const struct {
    const char *name;
    float low, high;
} ranges[] = {
    {"volume", 0, 1}, {"volumes", 0, 1}, {"text_size", 0.5f, 2}, {"field_of_view", 0.5f, 1.5f}, {"rumble", 0, 1}};

// Returns the first field that was out of range, with its range, or null.
static const char *clamp_fields(TernSettings *settings, TernInterval *range)
{
    const char *wrong = NULL;
    for (size_t i = TERN_COUNT(ranges); i-- > 0;) {
        const TernField *field = tern_type_field(TERN_TYPE(TernSettings), ranges[i].name);
        float *values = (float *)(void *)((char *)settings + field->offset);
        for (size_t k = 0; k < field->count; k++) {
            if (!(values[k] >= ranges[i].low && values[k] <= ranges[i].high)) {
                values[k] = values[k] < ranges[i].low ? ranges[i].low : values[k] > ranges[i].high ? ranges[i].high : 1;
                wrong = ranges[i].name;
                *range = (TernInterval){ranges[i].low, ranges[i].high};
            }
        }
    }
    int *const sides[] = {&settings->height, &settings->width};
    for (size_t i = 0; i < TERN_COUNT(sides); i++) {
        if (*sides[i] < 0 || *sides[i] > MAX_WINDOW_SIDE) {
            *sides[i] = 0;
            wrong = i ? "width" : "height";
            *range = (TernInterval){0, MAX_WINDOW_SIDE};
        }
    }
    settings->language[sizeof settings->language - 1] = 0;
    return wrong;
}

void tern_settings_clamp(TernSettings *settings)
{
    clamp_fields(settings, &(TernInterval){0});
}

bool tern_settings_read(const TernYaml *root, TernSettings *settings)
{
    static const char *const keys[] = {"version", "settings"};
    const TernYaml *stated = tern_yaml_get(root, "version"), *values = tern_yaml_get(root, "settings");
    int64_t version = SETTINGS_VERSION;
    if (!tern_yaml_expect(root, TERN_YAML_MAP) || !tern_yaml_int(stated, 1, INT32_MAX, &version)) {
        return false;
    }
    if (version > SETTINGS_VERSION) {
        return tern_yaml_fail(stated, "the settings are version %d, and this program reads up to version %d",
                              (int)version, SETTINGS_VERSION);
    }
    TernSettings read = TERN_VALUE(TernSettings);
    if (!tern_yaml_check_keys(root, keys, TERN_COUNT(keys)) ||
        (values && !tern_value_read(NULL, values, TERN_TYPE(TernSettings), &read))) {
        return false;
    }
    TernInterval range = {0};
    const char *wrong = clamp_fields(&read, &range);
    if (wrong) {
        const TernYaml *node = tern_yaml_get(values, wrong);
        return tern_yaml_fail(node ? node : values, "%s must be from %g to %g", wrong, (double)range.min,
                              (double)range.max);
    }
    *settings = read;
    return true;
}

bool tern_settings_load(const char *path, TernSettings *settings)
{
    TernYaml *root = tern_yaml_load(NULL, path, MAX_FILE_BYTES);
    const bool read = root && tern_settings_read(root, settings);
    tern_yaml_destroy(root);
    return read;
}

bool tern_settings_save(const char *path, const TernSettings *settings)
{
    TernYamlWriter *writer = tern_yaml_writer_create();
    tern_yaml_begin_map(writer, TERN_YAML_BLOCK);
    tern_yaml_write_key(writer, "version");
    tern_yaml_write_int(writer, SETTINGS_VERSION);
    tern_yaml_write_key(writer, "settings");
    tern_value_write(NULL, writer, TERN_TYPE(TernSettings), settings);
    tern_yaml_end(writer);
    size_t size = 0;
    char *text = tern_yaml_writer_finish(writer, &size);
    const bool saved = tern_file_save(path, text, size);
    tern_free(text);
    return saved;
}

// A file's versions and limits, and matching its names to today's types and fields.
#include "codec.h"

#include "core/type_names.h"

#include <stdio.h>

enum {
    MOST_WARNINGS = 100,
};

static const char *const entity_keys[KEY_COMPONENT] = {"id",     "disabled",  "name",  "children",
                                                       "prefab", "overrides", "remove"};

TernCodec tern_codec_begin(const TernWorld *world)
{
    const TernApp *app = world ? world->store->app : NULL;
    const Saves *saves = tern_saves_of(world);
    return (TernCodec){.lists = (TernWorld *)world,
                       .assets = app && tern_app_provider(app, "scene") ? world : NULL,
                       .saves = saves,
                       .version = tern_saves_version(saves),
                       .budget = INT32_MAX};
}

void tern_codec_end(TernCodec *codec)
{
    tern_name_map_free(&codec->written);
    tern_name_map_free(&codec->types);
    tern_name_map_free(&codec->warned);
}

TernWorld *tern_codec_world(const TernCodec *codec)
{
    return codec->lists;
}

const TernWorld *tern_codec_services(const TernCodec *codec)
{
    return codec->assets;
}

TernYamlWriter *tern_codec_writer(const TernCodec *codec)
{
    return codec->writer;
}

int tern_codec_version(const TernCodec *codec)
{
    return codec->version;
}

bool tern_codec_claim(TernCodec *codec, const TernYaml *node, size_t count, size_t size)
{
    size_t total = 0;
    if (__builtin_mul_overflow(count, size, &total) || total > codec->budget) {
        return tern_yaml_fail(node, "the file asks for more memory than its limit allows");
    }
    codec->budget -= total;
    return true;
}

bool tern_codec_read_versions(TernCodec *codec, const TernYaml *root, const char *format_key)
{
    const TernYaml *format = tern_yaml_get(root, format_key), *game = tern_yaml_get(root, "version");
    int64_t format_version = FORMAT_VERSION, game_version = 0;
    if (!tern_yaml_int(format, 1, INT32_MAX, &format_version) || !tern_yaml_int(game, 0, INT32_MAX, &game_version)) {
        return false;
    }
    if (format_version > FORMAT_VERSION) {
        return tern_yaml_fail(format, "the format is version %d, and this program reads up to version %d",
                              (int)format_version, FORMAT_VERSION);
    }
    codec->version = (int)game_version;
    return codec->skip_unknown_types || codec->version <= tern_saves_version(codec->saves) ||
           tern_yaml_fail(game, "it is from version %d of the game, and this is the older version %d", codec->version,
                          tern_saves_version(codec->saves));
}

void tern_codec_write_versions(TernCodec *codec, const char *format_key)
{
    tern_yaml_write_key(codec->writer, format_key);
    tern_yaml_write_int(codec->writer, FORMAT_VERSION);
    tern_yaml_write_key(codec->writer, "version");
    tern_yaml_write_int(codec->writer, codec->version);
}

void tern_codec_note_written(TernCodec *codec, const TernYaml *types)
{
    for (size_t i = 0; tern_yaml_kind(types) == TERN_YAML_MAP && i < types->count; i++) {
        const TernYaml *fields = &types->items[i];
        tern_name_map_set(&codec->written, tern_yaml_key(fields), 0);
        for (size_t k = 0; k < tern_yaml_count(fields); k++) {
            if (tern_yaml_text(&fields->items[k])) {
                tern_name_map_set(&codec->written, fields->items[k].text, 0);
            }
        }
    }
}

char *tern_codec_finish(TernCodec *codec, size_t *size)
{
    char *text = tern_yaml_writer_finish(codec->writer, size);
    tern_codec_end(codec);
    if (*size > TERN_MAX_SAVE_BYTES) {
        tern_set_error("it would have %zu bytes, and the limit is 256 MiB", *size);
        tern_free(text);
        return NULL;
    }
    return text;
}

bool tern_write_made_text(const char *path, char *text, size_t size)
{
    const bool written =
        text ? tern_file_save(path, text, size) : tern_set_error("%s: cannot write: %s", path, tern_error());
    tern_free(text);
    return written;
}

// Turns tern_error() into a warning, once for each name.
static bool drop(TernCodec *codec, const TernType *owner, const char *name)
{
    char key[256];
    snprintf(key, sizeof key, "%s.%s", owner ? owner->name : "", name);
    if (codec->warned.by_hash.count < MOST_WARNINGS && !tern_name_map_get(&codec->warned, key, NULL)) {
        tern_name_map_set(&codec->warned, key, 0);
        tern_log(TERN_LOG_WARNING, "%s (left out)", tern_error());
    }
    return true;
}

static bool fail_field(const TernType *type, const TernYaml *value)
{
    const char *key = tern_yaml_key(value);
    Suggestion suggestion = {.given = key};
    for (size_t i = 0; i < type->field_count; i++) {
        tern_suggestion_offer(&suggestion, type->fields[i].name);
    }
    tern_yaml_fail_key(value, "%s has no field \"%.80s\"", type->name, key);
    if (suggestion.best) {
        return tern_set_error("%s; did you mean \"%s\"?", tern_error(), suggestion.best);
    }
    for (size_t i = 0; i < type->field_count; i++) {
        tern_set_error("%s%s %s", tern_error(), i ? "," : "; it has:", type->fields[i].name);
    }
    return false;
}

bool tern_codec_field(TernCodec *codec, const TernType *type, const TernYaml *value, const TernField **field)
{
    const char *key = tern_yaml_key(value), *name = tern_codec_rename(codec, type, key);
    *field = name ? tern_type_field(type, name) : NULL;
    for (size_t i = 0; name && !*field && i < type->field_count; i++) {
        *field = tern_names_match(type->fields[i].name, name) ? &type->fields[i] : NULL;
    }
    if (*field || !name) {
        return true;
    }
    fail_field(type, value);
    return tern_name_map_get(&codec->written, key, NULL) && drop(codec, type, key);
}

static void offer_name(void *user, const char *name)
{
    tern_suggestion_offer(user, name);
}

const TernType *tern_type_lookup(const char *name, Suggestion *suggestion)
{
    const TernType *type = tern_stored_type_find(name);
    *suggestion = (Suggestion){.given = name};
    if (!type) {
        tern_type_names(offer_name, suggestion);
    }
    return suggestion->best && suggestion->distance == 0 ? tern_type_find(suggestion->best) : type;
}

static bool find_type(TernCodec *codec, const TernYaml *node, bool is_key, const TernType **type)
{
    const char *given = is_key ? node->key->text : node->text;
    uint64_t known = 0;
    if (tern_name_map_get(&codec->types, given, &known)) {
        *type = (const TernType *)(uintptr_t)known;
        return true;
    }
    const char *name = tern_codec_rename_type(codec, given);
    Suggestion suggestion = {0};
    *type = name ? tern_type_lookup(name, &suggestion) : NULL;
    if (name && !*type) {
        for (size_t i = 0; is_key && i < KEY_COMPONENT; i++) {
            tern_suggestion_offer(&suggestion, entity_keys[i]);
        }
        (is_key ? tern_yaml_fail_key : tern_yaml_fail)(node, "no code of this program uses a type \"%.80s\"", name);
        if (suggestion.best) {
            tern_set_error("%s; did you mean \"%s\"?", tern_error(), suggestion.best);
        }
        // A tool cannot know a game's types, but it does know the engine's.
        const bool foreign =
            codec->skip_unknown_types && strncmp(name, "Tern", 4) != 0 && (!suggestion.best || suggestion.distance > 1);
        if (!foreign && !tern_name_map_get(&codec->written, given, NULL)) {
            return false;
        }
        drop(codec, NULL, given);
    }
    tern_name_map_set(&codec->types, given, (uintptr_t)*type);
    return true;
}

bool tern_codec_type(TernCodec *codec, const TernYaml *value, const TernType **type)
{
    return find_type(codec, value, true, type);
}

bool tern_codec_named_type(TernCodec *codec, const TernYaml *node, const TernType **type)
{
    return tern_yaml_expect(node, TERN_YAML_TEXT) && find_type(codec, node, false, type);
}

EntityKey tern_codec_entity_key(const TernCodec *codec, const char *key)
{
    for (EntityKey i = 0; i < KEY_COMPONENT; i++) {
        if ((key[0] | 0x20) == entity_keys[i][0] && tern_names_match(key, entity_keys[i])) {
            const bool taken = strcmp(key, entity_keys[i]) != 0 &&
                               (tern_name_map_get(&codec->written, key, NULL) || tern_type_find(key));
            return taken ? KEY_COMPONENT : i;
        }
    }
    return KEY_COMPONENT;
}

size_t tern_find_cycle(const uint32_t *parents, size_t count)
{
    // Each walk marks its way, and ends at the first mark. Its own mark is a cycle.
    uint32_t *walks = tern_alloc(count * sizeof *walks);
    size_t found = count;
    for (uint32_t start = 0; start < count && found == count; start++) {
        uint32_t at = start;
        for (; at != TERN_NO_PARENT && !walks[at]; at = parents[at]) {
            walks[at] = start + 1;
        }
        found = at != TERN_NO_PARENT && walks[at] == start + 1 ? at : count;
    }
    tern_free(walks);
    return found;
}

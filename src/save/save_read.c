// Loading a save: all but its entities, and then putting it in the app's place.
#include "save_read.h"

#include "app/hooks.h"

enum {
    SECTION_COST = 512 // About what a section takes besides its items.
};

typedef bool EntryReader(SaveReader *reader, const TernType *type, const TernYaml *node, const TernYaml *state);

bool tern_check_simulation_type(const TernYaml *node, const TernType *type)
{
    return !(type->flags & (OUTSIDE_SIMULATION | TERN_TYPE_HAS_OPAQUE)) ||
           tern_yaml_fail_key(node, "%s is not simulation data in this program", type->name);
}

// Reads the section's values from as many nodes.
static bool emit_values(SaveReader *reader, Section section, const TernYaml *place, const TernYaml *nodes)
{
    const TernType *type = section.type;
    if (!tern_check_simulation_type(place, type) || !tern_codec_claim(&reader->codec, place, 1, SECTION_COST) ||
        !tern_codec_claim(&reader->codec, place, section.count, type->size)) {
        return false;
    }
    tern_arena_reset(&reader->scratch);
    char *values = tern_arena_alloc(&reader->scratch, section.count * type->size, type->alignment);
    for (size_t i = 0; i < section.count; i++) {
        copy_item(values + i * type->size, type->defaults, type->size);
        if (!tern_codec_read(&reader->codec, nodes ? &nodes[i] : NULL, type, values + i * type->size)) {
            return false;
        }
    }
    emit_section(reader, section, values);
    return true;
}

// A map from types.
static bool read_each(SaveReader *reader, const TernYaml *map, const TernYaml *state, EntryReader *read)
{
    TernBitset seen = {0};
    bool fine = tern_yaml_expect(map, TERN_YAML_MAP);
    for (size_t i = 0; fine && i < tern_yaml_count(map); i++) {
        const TernType *type = NULL;
        fine = tern_codec_type(&reader->codec, &map->items[i], &type);
        if (type) {
            fine = (!tern_bitset_has(&seen, type->id) ||
                    tern_yaml_fail_key(&map->items[i], "%s comes twice", type->name)) &&
                   read(reader, type, &map->items[i], state);
            tern_bitset_set(&seen, type->id);
        }
    }
    tern_bitset_free(&seen);
    return fine;
}

static bool read_resource(SaveReader *reader, const TernType *type, const TernYaml *node, const TernYaml *state)
{
    const TernYaml *name = tern_yaml_get(tern_yaml_get(state, "owners"), tern_yaml_key(node));
    const TernType *owner = NULL;
    tern_bitset_set(&reader->settled, type->id);
    return (!name || tern_codec_named_type(&reader->codec, name, &owner)) &&
           emit_values(reader, (Section){SECTION_RESOURCE, type, owner, 0, 1}, node, node);
}

static bool read_absent(SaveReader *reader, const TernYaml *names)
{
    for (size_t i = 0; i < tern_yaml_count(names); i++) {
        const char *name = tern_yaml_text(tern_yaml_at(names, i));
        name = name ? tern_codec_rename(&reader->codec, NULL, name) : NULL;
        const TernType *type = name ? tern_type_find(name) : NULL;
        if (type) {
            tern_bitset_set(&reader->settled, type->id);
        }
    }
    return tern_yaml_expect(names, TERN_YAML_LIST);
}

static bool read_events(SaveReader *reader, const TernType *type, const TernYaml *node, const TernYaml *state)
{
    (void)state;
    return tern_yaml_expect(node, TERN_YAML_LIST) &&
           (!node->count ||
            emit_values(reader, (Section){SECTION_EVENTS, type, type, 0, node->count}, node, node->items));
}

static bool read_removals(SaveReader *reader, const TernType *type, const TernYaml *node, const TernYaml *state)
{
    (void)state;
    const bool read = tern_read_handles(&reader->codec, node, &reader->handles);
    if (read && reader->handles.count) {
        emit_section(reader, (Section){SECTION_REMOVALS, TERN_TYPE(TernEntity), type, 0, reader->handles.count},
                     reader->handles.items);
    }
    return read;
}

static bool read_outside(SaveReader *reader, const TernType *type, const TernYaml *node, const TernYaml *state)
{
    (void)state;
    Bytes bytes = {0};
    const bool read = tern_read_hex(node, &bytes);
    emit_section(reader, (Section){SECTION_BLOB, TERN_TYPE(uint8_t), type, 0, bytes.count}, bytes.items);
    tern_array_free(&bytes);
    return read;
}

// A local or a reader's place. The system's own section is number `first`.
static bool read_kept(SaveReader *reader, const TernYaml *node, size_t first)
{
    static const char *const keys[] = {"events", "removals", "local", "value", "unread", "idle"};
    size_t kind = 0;
    while (kind < 2 && !tern_yaml_get(node, keys[kind])) {
        kind++;
    }
    const TernYaml *name = tern_yaml_get(node, keys[kind]);
    const TernType *type = NULL;
    uint64_t place[2] = {0, 0};
    if (!tern_yaml_check_keys(node, keys, TERN_COUNT(keys)) ||
        !(name ? tern_codec_named_type(&reader->codec, name, &type)
               : tern_yaml_fail(node, "expected a local, events or removals")) ||
        !tern_yaml_uint(tern_yaml_get(node, "unread"), UINT32_MAX, &place[0]) ||
        !tern_yaml_uint(tern_yaml_get(node, "idle"), INT64_MAX, &place[1])) {
        return false;
    }
    if (type && kind < 2) {
        emit_section(reader, (Section){SECTION_READER, TERN_TYPE(uint64_t), type, kind, 2}, place);
    }
    if (!type || kind < 2) {
        return true;
    }
    Section local = {SECTION_LOCAL, type, NULL, 0, 1};
    for (size_t i = first; i < reader->result.sections.count; i++) {
        const Section *earlier = &reader->result.sections.items[i].section;
        local.key += earlier->kind == SECTION_LOCAL && earlier->type == type;
    }
    return emit_values(reader, local, name, tern_yaml_get(node, "value"));
}

static bool read_system(SaveReader *reader, const TernYaml *node, TernMap *seen)
{
    static const char *const keys[] = {"ran", "spawns", "keeps"};
    const char *name = tern_codec_rename(&reader->codec, NULL, tern_yaml_key(node));
    if (!name) {
        return true;
    }
    const uint64_t key = tern_hash_text(name);
    const TernYaml *keeps = tern_yaml_get(node, "keeps");
    uint64_t numbers[2] = {0, 0};
    bool fine =
        (!tern_map_get(seen, reader->salt + key, NULL) || tern_yaml_fail_key(node, "%.80s comes twice", name)) &&
        tern_yaml_check_keys(node, keys, TERN_COUNT(keys)) && tern_yaml_expect(keeps, TERN_YAML_LIST) &&
        (tern_yaml_count(keeps) <= TERN_MAX_PARAMS || tern_yaml_fail(keeps, "no system keeps so much")) &&
        tern_yaml_uint(tern_yaml_get(node, "ran"), reader->clock, &numbers[0]) &&
        tern_yaml_uint(tern_yaml_get(node, "spawns"), UINT32_MAX, &numbers[1]);
    tern_map_set(seen, reader->salt + key, 0);
    const size_t first = reader->result.sections.count;
    emit_section(reader, (Section){SECTION_SYSTEM, TERN_TYPE(uint64_t), NULL, key, 2}, numbers);
    for (size_t i = 0; fine && i < tern_yaml_count(keeps); i++) {
        fine = read_kept(reader, &keeps->items[i], first);
    }
    return fine;
}

static bool read_systems(SaveReader *reader, const TernYaml *map)
{
    TernMap seen = {0};
    bool fine = tern_yaml_expect(map, TERN_YAML_MAP);
    for (size_t i = 0; fine && i < tern_yaml_count(map); i++) {
        fine = read_system(reader, &map->items[i], &seen);
    }
    tern_map_free(&seen);
    return fine;
}

bool tern_check_save_is_whole(const TernYaml *root)
{
    static const char *const keys[] = {"tern_save", "version", "game",  "resources",
                                       "entities",  "state",   "types", "end"};
    const TernYaml *last = root;
    while (tern_yaml_count(last)) {
        last = &last->items[last->count - 1];
    }
    bool ended = false;
    return (tern_yaml_bool(tern_yaml_get(root, "end"), &ended) && ended)
               ? tern_yaml_check_keys(root, keys, TERN_COUNT(keys))
               : tern_yaml_fail(last, "the save is cut off here, before its last line \"end: true\"");
}

static bool read_head(SaveReader *reader, const TernYaml *root, const char *own_game)
{
    if (!tern_yaml_get(root, "tern_save")) {
        return tern_yaml_fail(root, "not a save, which begins with \"tern_save\"");
    }
    const TernYaml *game = tern_yaml_get(root, "game");
    tern_codec_note_written(&reader->codec, tern_yaml_get(root, "types"));
    return tern_codec_read_versions(&reader->codec, root, "tern_save") && tern_check_save_is_whole(root) &&
           (!tern_yaml_text(game) || tern_names_match(game->text, own_game) ||
            tern_yaml_fail(game, "it is a save of \"%.80s\", and this is \"%s\"", game->text, own_game));
}

static bool read_body(SaveReader *reader, const TernYaml *root)
{
    static const char *const keys[] = {"clock",  "pages",    "free",    "marks",   "children", "owners",
                                       "events", "removals", "systems", "outside", "absent"};
    const TernYaml *state = tern_yaml_get(root, "state");
    if (!tern_yaml_check_keys(state, keys, TERN_COUNT(keys)) ||
        !tern_yaml_uint(tern_yaml_get(state, "clock"), INT64_MAX / 2, &reader->clock)) {
        return false;
    }
    // What has no mark in the file is news to every system, and gets the next reading.
    emit_section(reader, (Section){SECTION_CLOCK, TERN_TYPE(uint64_t), NULL, 0, 1}, &(uint64_t){reader->clock + 1});
    return read_each(reader, tern_yaml_get(root, "resources"), state, read_resource) &&
           tern_save_read_entities(reader, tern_yaml_get(root, "entities"), state) &&
           read_absent(reader, tern_yaml_get(state, "absent")) &&
           read_each(reader, tern_yaml_get(state, "events"), state, read_events) &&
           read_each(reader, tern_yaml_get(state, "removals"), state, read_removals) &&
           read_systems(reader, tern_yaml_get(state, "systems")) &&
           read_each(reader, tern_yaml_get(state, "outside"), state, read_outside);
}

// A resource that is newer than the save keeps the value that it has.
static void keep_new_resources(SaveReader *reader, const Store *store)
{
    TernBitset wanted = {0};
    tern_wanted_resources(store, &wanted);
    for (size_t i = 0; i < store->named.count; i++) {
        const TypeState *state = known_type(store, store->named.items[i]);
        const uint32_t id = state->type->id;
        if (state->has_resource && tern_bitset_has(&wanted, id) && !tern_bitset_has(&reader->settled, id)) {
            tern_snapshot_append(&reader->result, store,
                                 &(Section){SECTION_RESOURCE, state->type, state->resource_owner, 0, 1},
                                 state->resource);
        }
    }
    tern_bitset_free(&wanted);
}

static bool take_over(SaveReader *reader, TernApp *app, const TernYaml *root)
{
    const TernYaml *resources = tern_yaml_get(root, "resources"),
                   *place = tern_yaml_get(resources, "TernScenarioState");
    tern_migrate_arrangement(age_of(&reader->codec), &reader->result);
    if (!tern_app_arrange_for(app, &reader->result)) {
        return tern_yaml_fail(place ? place : root, "%s", tern_error());
    }
    TernWorld *world = tern_app_world(app);
    keep_new_resources(reader, world->store);
    tern_snapshot_restore(&reader->result, world);
    // These came from the game that is gone, or from startup systems that ran only to set the scenario up.
    Saves *saves = tern_saves_of(world);
    if (saves) {
        saves->requests.count = 0;
    }
    tern_migrate_world(age_of(&reader->codec), world);
    return true;
}

bool tern_load_tree(TernApp *app, const TernYaml *root)
{
    if (!root || !tern_saves_start(app)) {
        return false;
    }
    TernWorld *world = tern_app_world(app);
    SaveReader reader = {.codec = tern_codec_begin(world), .salt = tern_hash_u64(tern_clock_ns())};
    reader.codec.lists = tern_world_create();
    const bool read = read_head(&reader, root, tern_saves_game(world)) && read_body(&reader, root);
    tern_save_free_entities(&reader);
    const bool loaded = read && take_over(&reader, app, root);

    tern_world_destroy(reader.codec.lists);
    tern_codec_end(&reader.codec);
    tern_array_free(&reader.result.sections);
    tern_array_free(&reader.result.bytes);
    tern_bitset_free(&reader.settled);
    tern_array_free(&reader.handles);
    tern_arena_free(&reader.scratch);
    return loaded;
}

bool tern_load_text(TernApp *app, const char *name, const void *text, size_t size)
{
    if (size > TERN_MAX_SAVE_BYTES) {
        return tern_set_error("%s: it has %zu bytes, and the limit for a save is 256 MiB", name, size);
    }
    TernYaml *root = tern_yaml_parse(name, text, size);
    const bool loaded = tern_load_tree(app, root);
    tern_yaml_destroy(root);
    return loaded;
}

bool tern_load(TernApp *app, const char *path)
{
    size_t size = 0;
    void *text = tern_files_read(NULL, path, TERN_MAX_SAVE_BYTES, &size);
    const bool loaded = text && tern_load_text(app, path, text, size);
    tern_free(text);
    return loaded;
}

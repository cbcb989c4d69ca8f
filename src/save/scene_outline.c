#include "scene_file.h"

enum {
    MOST_ENTITIES = 1 << 20,
    MOST_NESTING = 16,
    BUDGET = 1 << 30,
    LAYER_COST = 256, // About what an entity or an override takes besides its values.
};

static bool include(SceneReader *reader, const char *path, uint32_t holder);

static bool claim_layer(SceneReader *reader, Layer layer)
{
    if (reader->budget < LAYER_COST || reader->scene->entities.count > MOST_ENTITIES) {
        return tern_yaml_fail(layer.node, "with its prefabs, the scene is past the limit of %d entities or 1 GiB",
                              MOST_ENTITIES);
    }
    reader->budget -= LAYER_COST;
    tern_array_push(&reader->layers, layer);
    return true;
}

static uint32_t add_entity(SceneReader *reader, uint32_t parent)
{
    tern_array_push(&reader->scene->entities, (SceneParts){0});
    tern_array_push(&reader->scene->parents, parent);
    tern_array_push(&reader->inner, NO_SCOPE);
    return (uint32_t)reader->inner.count - 1;
}

// Each label is entered as it is, and in small letters for a file that spells it otherwise.
static uint64_t label_key(uint32_t scope, const char *text, size_t length, bool folded)
{
    uint64_t key = folded ? tern_hash_u64(scope) : tern_hash_bytes(text, length, scope);
    for (size_t i = 0; folded && i < length; i++) {
        key = tern_hash_combine(key, (uint64_t)(text[i] >= 'A' && text[i] <= 'Z' ? text[i] | 0x20 : text[i]));
    }
    return key;
}

static Label *label_in(const SceneReader *reader, uint64_t key)
{
    uint64_t index = 0;
    return tern_map_get(&reader->by_label, key, &index) ? &reader->labels.items[index] : NULL;
}

static bool enter_label(SceneReader *reader, Label label, bool folded)
{
    const uint64_t key = label_key(label.scope, label.text, strlen(label.text), folded);
    Label *known = label_in(reader, key);
    if (known) {
        known->ambiguous |= known->entity != label.entity;
        return !known->ambiguous;
    }
    tern_map_set(&reader->by_label, key, reader->labels.count);
    tern_array_push(&reader->labels, label);
    return true;
}

// Returns false if another entity has it.
static bool add_label(SceneReader *reader, uint32_t scope, const char *text, uint32_t entity)
{
    enter_label(reader, (Label){text, scope, entity, false}, true);
    return enter_label(reader, (Label){text, scope, entity, false}, false);
}

static const Label *label_along(const SceneReader *reader, uint32_t scope, const char *text, size_t length)
{
    const Label *label = NULL;
    for (; !label && scope != NO_SCOPE; scope = reader->scopes.items[scope].base) {
        label = label_in(reader, label_key(scope, text, length, false));
        label = label ? label : label_in(reader, label_key(scope, text, length, true));
    }
    return label;
}

static bool fail_label(const SceneReader *reader, uint32_t scope, const char *text, const TernYaml *node)
{
    Suggestion suggestion = {.given = text};
    for (; scope != NO_SCOPE; scope = reader->scopes.items[scope].base) {
        for (size_t i = 0; i < reader->labels.count; i++) {
            if (reader->labels.items[i].scope == scope) {
                tern_suggestion_offer(&suggestion, reader->labels.items[i].text);
            }
        }
    }
    (tern_yaml_text(node) ? tern_yaml_fail : tern_yaml_fail_key)(node, "no entity has the id or name \"%.80s\"", text);
    return suggestion.best && tern_set_error("%s; did you mean \"%s\"?", tern_error(), suggestion.best);
}

bool tern_scene_find_label(const SceneReader *reader, uint32_t scope, const char *label, const TernYaml *node,
                           uint32_t *entity)
{
    const Label *found = label_along(reader, scope, label, strlen(label));
    const size_t first = strcspn(label, "/");
    const Label *outer = found || !label[first] ? NULL : label_along(reader, scope, label, first);
    if ((found && found->ambiguous) || (outer && outer->ambiguous)) {
        return tern_yaml_fail(node, "several entities have the name \"%.80s\"; give this one an id",
                              (found ? found : outer)->text);
    }
    // A prefab's root is known inside it too, so a path could go round for ever.
    if (outer && strlen(label) < TERN_PATH_SIZE) {
        return tern_scene_find_label(reader, reader->inner.items[outer->entity], label + first + 1, node, entity);
    }
    *entity = found ? found->entity : 0;
    return found || (node && fail_label(reader, scope, label, node));
}

static bool include_named(SceneReader *reader, const Document *document, const TernYaml *node, uint32_t holder)
{
    if (!tern_yaml_text(node) || node->count >= TERN_PATH_SIZE) {
        return tern_yaml_mismatch(node, "a file's path");
    }
    char *path = tern_codec_path(&document->codec, node->text);
    const bool included = include(reader, path, holder) || tern_yaml_fail(node, "%s", tern_error());
    tern_free(path);
    return included;
}

static bool outline_entity(SceneReader *reader, Layer layer);

static bool outline_list(SceneReader *reader, uint32_t scope, const TernYaml *list, uint32_t parent)
{
    bool fine = tern_yaml_expect(list, TERN_YAML_LIST);
    for (size_t i = 0; fine && i < tern_yaml_count(list); i++) {
        fine = outline_entity(reader, (Layer){add_entity(reader, parent), scope, tern_yaml_at(list, i), NULL});
    }
    return fine;
}

static bool outline_overrides(SceneReader *reader, Layer layer, const TernYaml *map)
{
    const uint32_t inner = reader->inner.items[layer.entity];
    bool fine = tern_yaml_expect(map, TERN_YAML_MAP) &&
                (!map || inner != NO_SCOPE || tern_yaml_fail_key(map, "only an entity with a prefab has overrides"));
    for (size_t i = 0; fine && i < tern_yaml_count(map); i++) {
        Layer override = {0, layer.scope, tern_yaml_at(map, i), NULL};
        fine = tern_scene_find_label(reader, inner, tern_yaml_key(override.node), override.node, &override.entity) &&
               outline_entity(reader, override);
    }
    return fine;
}

static bool outline_entity(SceneReader *reader, Layer layer)
{
    const Document *document = reader->scopes.items[layer.scope].document;
    const TernYaml *words[KEY_COMPONENT + 1] = {0};
    if (!tern_yaml_expect(layer.node, TERN_YAML_MAP)) {
        return false;
    }
    for (size_t i = 0; i < tern_yaml_count(layer.node); i++) {
        const TernYaml *entry = &layer.node->items[i];
        const EntityKey key = tern_codec_entity_key(&document->codec, entry->key->text);
        if (key != KEY_COMPONENT && words[key]) {
            return tern_yaml_fail_key(entry, "the key \"%s\" comes twice", entry->key->text);
        }
        words[key] = !layer.gltf || key == KEY_PREFAB ? entry : NULL;
    }
    const TernYaml *id = words[KEY_ID], *name = words[KEY_NAME];
    if (!tern_yaml_expect(id, TERN_YAML_TEXT) || !tern_yaml_expect(name, TERN_YAML_TEXT)) {
        return false;
    }
    if (id && !add_label(reader, layer.scope, id->text, layer.entity)) {
        return tern_yaml_fail(id, "an earlier entity has the id or name \"%.80s\"", id->text);
    }
    if (!id && (name || layer.gltf)) {
        add_label(reader, layer.scope, name ? name->text : layer.gltf->name, layer.entity);
    }
    return (!words[KEY_PREFAB] || include_named(reader, document, words[KEY_PREFAB], layer.entity)) &&
           claim_layer(reader, layer) && outline_overrides(reader, layer, words[KEY_OVERRIDES]) &&
           outline_list(reader, layer.scope, words[KEY_CHILDREN], layer.entity);
}

static bool outline_model(SceneReader *reader, uint32_t scope, uint32_t holder)
{
    const Document *document = reader->scopes.items[scope].document;
    const TernModelData *model = document->model;
    uint32_t *order = tern_alloc(2 * sizeof *order * model->node_count), *entities = order + model->node_count;
    const uint32_t count = tern_model_data_scene_nodes(model, model->default_scene, order);
    bool fine = true;
    for (uint32_t i = 0; fine && i < count; i++) {
        const TernNodeData *node = &model->nodes[order[i]];
        entities[order[i]] = add_entity(reader, node->parent < 0 ? holder : entities[node->parent]);
        fine = outline_entity(reader, (Layer){entities[order[i]], scope, document->extras.items[order[i]], node});
    }
    tern_free(order);
    return fine;
}

// Extras are a free-for-all, so those that are no map are passed over.
static bool read_model(SceneReader *reader, Document *document)
{
    document->model = tern_asset_model(reader->world, tern_asset(reader->world, document->path));
    for (uint32_t i = 0; document->model && i < document->model->node_count; i++) {
        const TernNodeData *node = &document->model->nodes[i];
        TernYaml *extras = NULL;
        if (node->extras && node->extras[0] == '{') {
            char *name = tern_text_format("%s: the extras of node %u \"%.80s\"", document->path, i, node->name);
            extras = tern_yaml_parse(name, node->extras, strlen(node->extras));
            tern_free(name);
            if (!extras) {
                tern_log(TERN_LOG_WARNING, "%s (left out)", tern_error());
            }
        }
        tern_array_push(&document->extras, extras);
    }
    return document->model != NULL;
}

static bool read_yaml(SceneReader *reader, Document *document)
{
    static const char *const keys[] = {"tern_scene", "version", "resources", "entities"};
    const TernYaml *root = document->root =
        tern_yaml_load(tern_asset_files(reader->world), document->path, TERN_MAX_SAVE_BYTES);
    document->is_save = tern_yaml_get(root, "tern_save") != NULL;
    if (document->is_save) {
        tern_codec_note_written(&document->codec, tern_yaml_get(root, "types"));
        return tern_codec_read_versions(&document->codec, root, "tern_save") && tern_check_save_is_whole(root);
    }
    return root && tern_codec_read_versions(&document->codec, root, keys[0]) &&
           (root->kind == TERN_YAML_MAP || tern_yaml_mismatch(root, "a scene with the key \"entities\"")) &&
           tern_yaml_check_keys(root, keys, TERN_COUNT(keys));
}

static bool has_ending(const char *path, const char *ending)
{
    return strlen(path) >= strlen(ending) && tern_names_match(path + strlen(path) - strlen(ending), ending);
}

// Null on failure.
static Document *find_document(SceneReader *reader, const char *path)
{
    uint64_t index = 0;
    if (reader->documents.count && tern_name_map_get(&reader->by_path, path, &index)) {
        return reader->documents.items[index];
    }
    Scene *scene = reader->scene;
    Document *document = TERN_NEW(Document);
    tern_name_map_set(&reader->by_path, path, reader->documents.count);
    tern_array_push(&reader->documents, document);
    char *folder = tern_path_folder(path);
    document->path = tern_arena_text(&scene->arena, path);
    document->codec = tern_codec_begin(reader->world);
    document->codec.lists = scene->lists;
    document->codec.folder = tern_arena_text(&scene->arena, folder);
    document->codec.version = 0;
    document->codec.skip_unknown_types = tern_resource(reader->world, TernSaveOptions)->skip_unknown_types;
    tern_free(folder);

    const bool is_model = has_ending(path, ".glb") || has_ending(path, ".gltf");
    SceneSource source = {.path = document->path};
    if (is_model) {
        source.model = tern_asset(reader->world, path);
        source.version = tern_asset_version(reader->world, source.model);
    }
    tern_files_find(tern_asset_files(reader->world), path, &source.info);
    tern_array_push(&scene->sources, source);
    return (is_model ? read_model : read_yaml)(reader, document) ? document : NULL;
}

// Puts a file's entities at the top of the scene or, as a prefab, in and under `holder`.
static bool include(SceneReader *reader, const char *path, uint32_t holder)
{
    Document *document = find_document(reader, path);
    if (!document) {
        return false;
    }
    if (document->open || reader->depth > MOST_NESTING) {
        return tern_set_error(document->open ? "%s contains itself" : "%s: prefabs nest more than 16 deep", path);
    }
    const uint32_t scope = (uint32_t)reader->scopes.count;
    tern_array_push(&reader->scopes, (Scope){document, NO_SCOPE});
    const TernYaml *list = tern_yaml_get(document->root, "entities");
    const bool held = holder != TERN_NO_PARENT;
    bool fine = true;
    document->open = true;
    reader->depth++;
    if (held && tern_yaml_kind(list) == TERN_YAML_LIST && list->count == 1) {
        fine = outline_entity(reader, (Layer){holder, scope, list->items, NULL});
    } else {
        fine = (!held || claim_layer(reader, (Layer){holder, scope, NULL, NULL})) &&
               (document->model ? outline_model(reader, scope, holder) : outline_list(reader, scope, list, holder));
    }
    reader->depth--;
    document->open = false;
    if (held) {
        reader->scopes.items[scope].base = reader->inner.items[holder];
        reader->inner.items[holder] = scope;
    }
    return fine;
}

static void free_reader(SceneReader *reader)
{
    for (size_t i = 0; i < reader->documents.count; i++) {
        Document *document = reader->documents.items[i];
        for (size_t k = 0; k < document->extras.count; k++) {
            tern_yaml_destroy(document->extras.items[k]);
        }
        tern_array_free(&document->extras);
        tern_yaml_destroy(document->root);
        tern_codec_end(&document->codec);
        tern_free(document);
    }
    tern_array_free(&reader->documents);
    tern_name_map_free(&reader->by_path);
    tern_array_free(&reader->scopes);
    tern_array_free(&reader->inner);
    tern_array_free(&reader->layers);
    tern_array_free(&reader->labels);
    tern_map_free(&reader->by_label);
}

static void free_entities(Scene *scene)
{
    for (size_t i = 0; i < scene->entities.count; i++) {
        tern_array_free(&scene->entities.items[i]);
    }
    tern_array_free(&scene->entities);
    tern_array_free(&scene->parents);
    tern_array_free(&scene->resources);
}

Scene *tern_scene_read(const TernWorld *world, const char *path, bool as_prefab)
{
    Scene *scene = TERN_NEW(Scene);
    scene->lists = tern_world_create();
    SceneReader reader = {.world = world, .scene = scene, .budget = BUDGET};
    if (!include(&reader, path, as_prefab ? add_entity(&reader, TERN_NO_PARENT) : TERN_NO_PARENT) ||
        !tern_scene_fill(&reader, as_prefab ? NO_SCOPE : 0)) {
        // Only an error inside a tree has a place of its own.
        const bool named = strstr(tern_error(), path) != NULL;
        tern_set_error("%s%s%s", named ? "" : path, named ? "" : ": ", tern_error());
        scene->error = tern_arena_text(&scene->arena, tern_error());
        free_entities(scene);
    }
    free_reader(&reader);
    return scene;
}

void tern_scene_destroy(Scene *scene)
{
    if (scene) {
        free_entities(scene);
        tern_array_free(&scene->sources);
        tern_world_destroy(scene->lists);
        tern_arena_free(&scene->arena);
        tern_free(scene);
    }
}

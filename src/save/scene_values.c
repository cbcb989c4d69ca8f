#include "scene_file.h"

#include "app/hooks.h"

#include <math.h>
#include <stdio.h>
#include <tern/scene.h>

enum {
    MOST_PARTS = MAX_VALUES - 1, // With its parent, an entity is one spawn.
    PART_COST = 64,
};

static bool find_entity(void *user, const TernYaml *node, TernEntity *entity)
{
    const SceneReader *reader = user;
    if (!tern_yaml_text(node)) {
        return tern_yaml_mismatch(node, "an entity's id or name");
    }
    // A save may well hold the handle of one that has gone.
    if (reader->scopes.items[reader->scope].document->is_save) {
        const bool found = tern_scene_find_label(reader, reader->scope, node->text, NULL, &entity->index);
        entity->generation = found;
        return true;
    }
    entity->generation = 1;
    return tern_scene_find_label(reader, reader->scope, node->text, node, &entity->index);
}

static ScenePart *find_part(const SceneParts *parts, const TernType *type)
{
    for (size_t i = 0; i < parts->count; i++) {
        if (parts->items[i].type == type) {
            return &parts->items[i];
        }
    }
    return NULL;
}

// The value to read over, or null on failure.
static void *need_part(SceneReader *reader, TernCodec *codec, SceneParts *parts, const TernType *type,
                       const TernYaml *node)
{
    const ScenePart *part = find_part(parts, type);
    if (!tern_codec_claim(codec, node, 1, type->size + PART_COST)) {
        return NULL;
    }
    if (part) {
        return part->value;
    }
    if (parts->count >= MOST_PARTS && parts != &reader->scene->resources) {
        tern_yaml_fail_key(node, "an entity in a scene may have up to %d components", MOST_PARTS);
        return NULL;
    }
    void *value =
        memcpy(tern_arena_alloc(&reader->scene->arena, type->size, type->alignment), type->defaults, type->size);
    tern_array_push(parts, (ScenePart){type, value, false});
    return value;
}

static bool is_plain_data(const TernType *type)
{
    return type->kind == TERN_KIND_STRUCT && !type->destroy &&
           !(type->flags & (TERN_TYPE_SERVICE | TERN_TYPE_BUNDLE | TERN_TYPE_HAS_OPAQUE));
}

static bool is_feature_tag(const TernType *type)
{
    return strchr(type->name, '(') != NULL;
}

static bool read_part(SceneReader *reader, TernCodec *codec, SceneParts *parts, const TernType *type,
                      const TernYaml *node)
{
    if (!is_plain_data(type)) {
        return tern_yaml_fail_key(node, "a scene cannot hold %s: it is %s", type->name,
                                  type->flags & TERN_TYPE_BUNDLE ? "a bundle, so name its components"
                                                                 : "not plain data");
    }
    // Blender's properties always have a value.
    bool wanted = true;
    if (type->size == 0 && tern_yaml_text(node) && node->count && !tern_yaml_bool(node, &wanted)) {
        return false;
    }
    void *value = wanted ? need_part(reader, codec, parts, type, node) : NULL;
    return !wanted ||
           (value && ((type->size == 0 && tern_yaml_text(node)) || tern_codec_read(codec, node, type, value)));
}

static bool set_name(SceneReader *reader, TernCodec *codec, SceneParts *parts, const TernYaml *node, const char *text)
{
    TernName *name = need_part(reader, codec, parts, TERN_TYPE(TernName), node);
    if (!name || !tern_codec_claim(codec, node, 2, strlen(text) + PART_COST)) {
        return false;
    }
    tern_string_set(codec->lists, &name->text, text);
    return true;
}

// `disabled` or `remove`.
static bool apply_names(TernCodec *codec, SceneParts *parts, const TernYaml *names, bool remove)
{
    const bool one = tern_yaml_text(names) != NULL;
    bool fine = one || tern_yaml_expect(names, TERN_YAML_LIST);
    for (size_t i = 0; fine && i < (one ? 1 : tern_yaml_count(names)); i++) {
        const TernYaml *name = one ? names : tern_yaml_at(names, i);
        const TernType *type = NULL;
        fine = tern_codec_claim(codec, name, 1, PART_COST) && tern_codec_named_type(codec, name, &type);
        ScenePart *part = find_part(parts, type);
        if (part && remove) {
            tern_array_swap_remove(parts, part - parts->items);
        } else if (part) {
            part->disabled = true;
        } else if (type && !is_feature_tag(type)) {
            fine = tern_yaml_fail(name, "the entity has no %s to %s", type->name, remove ? "remove" : "disable");
        }
    }
    return fine;
}

// A property that is text may itself be YAML, as "speed: 2". Null on failure.
static const TernYaml *unwrap(Document *document, const TernYaml *node)
{
    if (!tern_yaml_text(node) || (!strstr(node->text, ": ") && node->text[0] != '[' && node->text[0] != '{')) {
        return node;
    }
    char *name = tern_text_format("%s, %.80s", node->file, node->key->text);
    TernYaml *tree = tern_yaml_parse(name, node->text, node->count);
    tern_free(name);
    tern_array_push(&document->extras, tree);
    return tree;
}

// "Spin" or "Spin.speed". Other programs keep things in extras too, so an unknown name is passed over.
static bool read_extra(SceneReader *reader, Document *document, SceneParts *parts, const TernYaml *node)
{
    TernCodec *codec = &document->codec;
    const char *key = node->key->text, *dot = strchr(key, '.');
    char given[128];
    snprintf(given, sizeof given, "%.*s", (int)TERN_MIN(strcspn(key, "."), sizeof given), key);
    const char *name = tern_codec_rename_type(codec, given);
    Suggestion suggestion = {0};
    const TernType *type =
        name && !tern_name_map_get(&codec->warned, name, NULL) ? tern_type_lookup(name, &suggestion) : NULL;
    if (!type && suggestion.best && suggestion.distance <= 2) {
        tern_yaml_fail_key(node, "there is no component \"%s\"; did you mean \"%s\"?", name, suggestion.best);
        tern_log(TERN_LOG_WARNING, "%s (left out)", tern_error());
    }
    if (!type || !is_plain_data(type) || is_feature_tag(type)) {
        tern_name_map_set(&codec->warned, name ? name : "", 0);
        return true;
    }
    if (!dot) {
        const TernYaml *tree = unwrap(document, node);
        return tree && tern_codec_claim(codec, node, tree != node, 4096) && read_part(reader, codec, parts, type, tree);
    }
    YamlKey *field_key = tern_alloc(sizeof *field_key + strlen(dot));
    *field_key = *node->key;
    memcpy(field_key->text, dot + 1, strlen(dot));
    TernYaml field = *node, map = *node;
    field.key = field_key;
    map.kind = TERN_YAML_MAP;
    map.items = &field;
    map.count = 1;
    const bool read = read_part(reader, codec, parts, type, &map);
    tern_free(field_key);
    return read;
}

// As bright as the model would show it: glTF gives lux and candela, of which a white matte surface shows 1 / pi.
static bool apply_gltf_light(SceneReader *reader, TernCodec *codec, SceneParts *parts, const TernLightData *light)
{
    const TernColor8 color =
        tern_color_pack(tern_color_to_srgb((TernColor){light->color.x, light->color.y, light->color.z, 1}));
    const float intensity = light->intensity / TERN_PI, range = isfinite(light->range) ? light->range : 0;
    const bool is_sun = light->kind == TERN_LIGHT_DATA_DIRECTIONAL, is_spot = light->kind == TERN_LIGHT_DATA_SPOT;
    const TernType *type = is_sun ? TERN_TYPE(TernSun) : is_spot ? TERN_TYPE(TernSpotLight) : TERN_TYPE(TernPointLight);
    void *value = need_part(reader, codec, parts, type, NULL);
    if (value && is_sun) {
        *(TernSun *)value = TERN_VALUE(TernSun, .direction = {0, 0, -1}, .color = color, .intensity = intensity);
    } else if (value && is_spot) {
        *(TernSpotLight *)value = TERN_VALUE(TernSpotLight, .color = color, .intensity = intensity, .range = range,
                                             .inner_angle = light->inner_angle, .outer_angle = light->outer_angle);
    } else if (value) {
        *(TernPointLight *)value = TERN_VALUE(TernPointLight, .color = color, .intensity = intensity, .range = range);
    }
    return value != NULL;
}

static bool apply_gltf_node(SceneReader *reader, Document *document, SceneParts *parts, const TernNodeData *node)
{
    TernCodec *codec = &document->codec;
    TernTransform *transform = need_part(reader, codec, parts, TERN_TYPE(TernTransform), NULL);
    TernModel *model =
        transform && node->group >= 0 ? need_part(reader, codec, parts, TERN_TYPE(TernModel), NULL) : NULL;
    if (!transform || (node->group >= 0 && !model)) {
        return false;
    }
    *transform = (TernTransform){node->transform.position, node->transform.rotation, node->transform.scale};
    if (model) {
        char *path = tern_text_format("%s#/nodes/%td", document->path, node - document->model->nodes);
        model->asset = tern_asset(reader->world, path);
        tern_free(path);
    }
    return (node->light < 0 || apply_gltf_light(reader, codec, parts, &document->model->lights[node->light])) &&
           (!node->name[0] || set_name(reader, codec, parts, NULL, node->name));
}

static bool apply_layer(SceneReader *reader, Document *document, Layer layer)
{
    TernCodec *codec = &document->codec;
    SceneParts *parts = &reader->scene->entities.items[layer.entity];
    if (!layer.node && !layer.gltf) {
        return need_part(reader, codec, parts, TERN_TYPE(TernTransform), NULL) != NULL;
    }
    const TernYaml *words[KEY_COMPONENT + 1] = {0};
    bool fine = !layer.gltf || apply_gltf_node(reader, document, parts, layer.gltf);
    for (size_t i = 0; fine && i < tern_yaml_count(layer.node); i++) {
        const TernYaml *entry = &layer.node->items[i];
        const EntityKey key = tern_codec_entity_key(codec, entry->key->text);
        const TernType *type = NULL;
        words[key] = entry;
        if (key == KEY_COMPONENT && layer.gltf) {
            fine = read_extra(reader, document, parts, entry);
        } else if (key == KEY_COMPONENT) {
            fine = tern_codec_type(codec, entry, &type) &&
                   (!type || is_feature_tag(type) || read_part(reader, codec, parts, type, entry));
        }
    }
    const TernYaml *name = layer.gltf ? NULL : words[KEY_NAME];
    return fine && (!name || set_name(reader, codec, parts, name, name->text)) &&
           apply_names(codec, parts, words[KEY_DISABLED], false) && apply_names(codec, parts, words[KEY_REMOVE], true);
}

// The app's clock and features are no scene's to set.
static bool belongs_to_app(const TernType *type)
{
    return type == TERN_TYPE(TernTime) || type == TERN_TYPE(TernFrame) || type == TERN_TYPE(TernFeatureChanges) ||
           strcmp(type->name, "TernScenarioState") == 0;
}

static bool read_resources(SceneReader *reader, Document *document)
{
    const TernYaml *map = tern_yaml_get(document->root, "resources");
    bool fine = tern_yaml_expect(map, TERN_YAML_MAP);
    for (size_t i = 0; fine && i < tern_yaml_count(map); i++) {
        const TernType *type = NULL;
        fine = tern_codec_type(&document->codec, &map->items[i], &type);
        if (type && belongs_to_app(type)) {
            fine = document->is_save || tern_yaml_fail_key(&map->items[i], "a scene cannot set %s", type->name);
        } else if (type) {
            fine = read_part(reader, &document->codec, &reader->scene->resources, type, &map->items[i]);
        }
    }
    return fine;
}

// A TernParent that a file gives goes before the nesting of `children`.
static bool settle_parents(SceneReader *reader)
{
    Scene *scene = reader->scene;
    for (size_t i = 0; i < scene->entities.count; i++) {
        SceneParts *parts = &scene->entities.items[i];
        const ScenePart *part = find_part(parts, TERN_TYPE(TernParent));
        if (part) {
            const TernEntity parent = ((const TernParent *)part->value)->entity;
            scene->parents.items[i] = tern_entity_is_null(parent) ? scene->parents.items[i] : parent.index;
            tern_array_swap_remove(parts, part - parts->items);
        }
    }
    const size_t looped = tern_find_cycle(scene->parents.items, scene->parents.count);
    const TernYaml *node = NULL;
    for (size_t i = 0; looped < scene->parents.count && i < reader->layers.count; i++) {
        node = reader->layers.items[i].entity == looped && reader->layers.items[i].node ? reader->layers.items[i].node
                                                                                        : node;
    }
    return looped == scene->parents.count || tern_yaml_fail(node, "this entity is its own ancestor");
}

static Document *enter(SceneReader *reader, uint32_t scope)
{
    Document *document = reader->scopes.items[scope].document;
    reader->scope = scope;
    document->codec.find_entity = find_entity;
    document->codec.user = reader;
    document->codec.budget = reader->budget;
    return document;
}

bool tern_scene_fill(SceneReader *reader, uint32_t root)
{
    bool fine = true;
    for (size_t i = 0; fine && i < reader->layers.count; i++) {
        Document *document = enter(reader, reader->layers.items[i].scope);
        fine = apply_layer(reader, document, reader->layers.items[i]);
        reader->budget = document->codec.budget;
    }
    return fine && settle_parents(reader) && (root == NO_SCOPE || read_resources(reader, enter(reader, root)));
}

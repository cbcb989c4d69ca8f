// Writing a scene, in the forms that a person would type: only what differs from the defaults.
#include "codec.h"

#include <stdio.h>
#include <stdlib.h>
#include <tern/save/scene.h>
#include <tern/scene.h>

enum {
    MOST_NESTING = 20, // Deeper entities start again at the top and name their parent, as YAML's depth is limited.
    MOST_COMPONENTS = MAX_VALUES - 1,
};

typedef struct SceneWriter {
    TernCodec codec;
    const TernWorld *world;
    EntityArray tops;
    TernMap labels;    // From each entity of the scene to its label, or to 0 while nothing refers to it.
    TernNameMap names; // How many entities have each.
    bool too_wide;
} SceneWriter;

static const char *name_of(const TernWorld *world, TernEntity entity)
{
    const TernName *name = tern_get(world, entity, TernName);
    const char *text = name ? tern_string_get(world, name->text) : "";
    return text[0] && tern_yaml_is_text(text, strlen(text)) ? text : NULL;
}

static const char *make_label(SceneWriter *scene, TernEntity entity)
{
    const char *name = name_of(scene->world, entity);
    uint64_t uses = 0;
    if (name && tern_name_map_get(&scene->names, name, &uses) && uses == 1) {
        return name;
    }
    char label[HANDLE_ROOM];
    for (size_t number = scene->names.by_hash.count + 1;; number++) {
        snprintf(label, sizeof label, "ref%zu", number);
        if (!tern_name_map_get(&scene->names, label, NULL)) {
            return tern_name_map_set(&scene->names, label, 1);
        }
    }
}

static void write_reference(TernCodec *codec, TernEntity entity)
{
    SceneWriter *scene = codec->user;
    uint64_t label = 0;
    if (!tern_map_get(&scene->labels, tern_entity_bits(entity), &label)) {
        tern_yaml_write_null(codec->writer);
        return;
    }
    if (!label) {
        label = (uintptr_t)make_label(scene, entity);
        tern_map_set(&scene->labels, tern_entity_bits(entity), label);
    }
    tern_yaml_write_text(codec->writer, (const char *)(uintptr_t)label);
}

static bool belongs_in_scene(const TernType *type)
{
    return type->kind == TERN_KIND_STRUCT && !type->destroy && !strchr(type->name, '(') &&
           !(type->flags & (OUTSIDE_SIMULATION | TERN_TYPE_HAS_OPAQUE));
}

static void write_typed(SceneWriter *scene, const TernType *type, const void *value)
{
    tern_yaml_write_key(scene->codec.writer, type->name);
    scene->codec.fresh = (TernValue){type, value};
    tern_write_difference(&scene->codec, type, value, type->defaults);
    scene->codec.fresh.type = NULL;
}

static void write_disabled(SceneWriter *scene, TernEntity entity)
{
    TernYamlWriter *out = scene->codec.writer;
    const TernType *type = NULL;
    bool any = false;
    for (size_t i = 0; (type = tern_entity_type_at(scene->world, entity, i)) != NULL; i++) {
        if (!belongs_in_scene(type) || tern_entity_enabled(scene->world, entity, type)) {
            continue;
        }
        if (!any) {
            tern_yaml_write_key(out, "disabled");
            tern_yaml_begin_list(out, TERN_YAML_FLOW);
        }
        any = true;
        tern_yaml_write_text(out, type->name);
    }
    if (any) {
        tern_yaml_end(out);
    }
}

static void write_components(SceneWriter *scene, TernEntity entity, bool named)
{
    const TernType *type = NULL;
    size_t count = 0;
    if (tern_has(scene->world, entity, TernTransform)) {
        write_typed(scene, TERN_TYPE(TernTransform), tern_get(scene->world, entity, TernTransform));
    }
    for (size_t i = 0; (type = tern_entity_type_at(scene->world, entity, i)) != NULL; i++) {
        if (!belongs_in_scene(type) || type == TERN_TYPE(TernParent)) {
            continue;
        }
        scene->too_wide |= ++count > MOST_COMPONENTS;
        if (type == TERN_TYPE(TernWorldTransform)) {
            write_typed(scene, type, type->defaults); // The next tick works it out.
        } else if (type != TERN_TYPE(TernTransform) && (type != TERN_TYPE(TernName) || !named)) {
            write_typed(scene, type, tern_entity_get(scene->world, entity, type));
        }
    }
    write_disabled(scene, entity);
}

static void write_entity(SceneWriter *scene, TernEntity entity, int depth)
{
    TernYamlWriter *out = scene->codec.writer;
    const char *name = name_of(scene->world, entity);
    uint64_t label = 0;
    tern_map_get(&scene->labels, tern_entity_bits(entity), &label);
    tern_yaml_begin_map(out, TERN_YAML_BLOCK);
    if (name) {
        tern_yaml_write_key(out, "name");
        tern_yaml_write_text(out, name);
    }
    if (label && label != (uintptr_t)name) {
        tern_yaml_write_key(out, "id");
        tern_yaml_write_text(out, (const char *)(uintptr_t)label);
    }
    const TernEntity parent = tern_parent(scene->world, entity);
    if (depth == 0 && tern_map_get(&scene->labels, tern_entity_bits(parent), NULL)) {
        write_typed(scene, TERN_TYPE(TernParent), &(TernParent){parent});
    }
    write_components(scene, entity, name != NULL);
    bool open = false;
    for (TernEntity child = tern_first_child(scene->world, entity); !tern_entity_is_null(child);
         child = tern_next_sibling(scene->world, child)) {
        if (slot_domain(child.index) != SIMULATION) {
            continue;
        }
        if (depth == MOST_NESTING) {
            tern_array_push(&scene->tops, child);
            continue;
        }
        if (!open) {
            tern_yaml_write_key(out, "children");
            tern_yaml_begin_list(out, TERN_YAML_BLOCK);
        }
        open = true;
        write_entity(scene, child, depth + 1);
    }
    if (open) {
        tern_yaml_end(out);
    }
    tern_yaml_end(out);
}

// The engine's other resources are the state of a run, such as its clock and the players' actions.
static bool describes_level(const TernType *type)
{
    static const char *const engine[] = {"TernAmbient", "TernSky", "TernFog", "TernPhysics"};
    bool listed = strncmp(type->name, "Tern", 4) != 0;
    for (size_t i = 0; i < TERN_COUNT(engine); i++) {
        listed |= strcmp(type->name, engine[i]) == 0;
    }
    return listed && belongs_in_scene(type);
}

static void write_resources(SceneWriter *scene)
{
    const Store *store = scene->world->store;
    bool open = false;
    for (size_t i = 0; i < store->named.count; i++) {
        const TypeState *state = known_type(store, store->named.items[i]);
        if (!state->has_resource || !describes_level(state->type)) {
            continue;
        }
        if (!open) {
            tern_yaml_write_key(scene->codec.writer, "resources");
            tern_yaml_begin_map(scene->codec.writer, TERN_YAML_BLOCK);
        }
        open = true;
        write_typed(scene, state->type, state->resource);
    }
    if (open) {
        tern_yaml_end(scene->codec.writer);
    }
}

static void write_scene(SceneWriter *scene, bool whole)
{
    TernYamlWriter *out = scene->codec.writer = tern_yaml_writer_create();
    tern_yaml_begin_map(out, TERN_YAML_BLOCK);
    tern_codec_write_versions(&scene->codec, "tern_scene");
    if (whole) {
        write_resources(scene);
    }
    tern_yaml_write_key(out, "entities");
    tern_yaml_begin_list(out, TERN_YAML_BLOCK);
    const size_t roots = scene->tops.count;
    for (size_t i = 0; i < scene->tops.count; i++) {
        write_entity(scene, scene->tops.items[i], 0);
    }
    scene->tops.count = roots;
    tern_yaml_end(out);
    tern_yaml_end(out);
}

static int by_index(const void *a, const void *b)
{
    const uint32_t x = ((const TernEntity *)a)->index, y = ((const TernEntity *)b)->index;
    return (x > y) - (x < y);
}

static void gather(SceneWriter *scene, TernEntity root)
{
    const TableArray *tables = &scene->world->store->ordered;
    for (size_t t = 0; tern_entity_is_null(root) && t < tables->count && tables->items[t]->domain == SIMULATION; t++) {
        for (size_t row = 0; row < tables->items[t]->count; row++) {
            if (tern_entity_is_null(tern_parent(scene->world, tables->items[t]->entities[row]))) {
                tern_array_push(&scene->tops, tables->items[t]->entities[row]);
            }
        }
    }
    if (!tern_entity_is_null(root)) {
        tern_array_push(&scene->tops, root);
    } else if (scene->tops.count) {
        qsort(scene->tops.items, scene->tops.count, sizeof(TernEntity), by_index);
    }
    for (size_t i = 0; i < scene->tops.count; i++) {
        const TernEntity top = scene->tops.items[i];
        for (TernEntity at = top; !tern_entity_is_null(at); at = tern_next_below(scene->world, top, at)) {
            const char *name = name_of(scene->world, at);
            uint64_t uses = 0;
            if (slot_domain(at.index) != SIMULATION) {
                continue;
            }
            tern_map_set(&scene->labels, tern_entity_bits(at), 0);
            if (name) {
                tern_name_map_get(&scene->names, name, &uses);
                tern_name_map_set(&scene->names, name, uses + 1);
            }
        }
    }
}

char *tern_scene_text(const TernWorld *world, TernEntity root, size_t *size)
{
    if (!tern_entity_is_null(root) && (!tern_alive(world, root) || slot_domain(root.index) != SIMULATION)) {
        tern_set_error("a scene holds only living entities of the simulation");
        return NULL;
    }
    SceneWriter scene = {.codec = tern_codec_begin(world), .world = world};
    scene.codec.write_entity = write_reference;
    scene.codec.user = &scene;
    scene.codec.for_people = true;
    gather(&scene, root);
    // The first pass finds who is referred to, which only a type's own codec may know.
    write_scene(&scene, tern_entity_is_null(root));
    tern_free(tern_yaml_writer_finish(scene.codec.writer, NULL));
    write_scene(&scene, tern_entity_is_null(root));
    char *text = tern_codec_finish(&scene.codec, size ? size : &(size_t){0});
    if (scene.too_wide) {
        tern_set_error("an entity in a scene may have up to %d components", MOST_COMPONENTS);
        tern_free(text);
        text = NULL;
    }
    tern_array_free(&scene.tops);
    tern_map_free(&scene.labels);
    tern_name_map_free(&scene.names);
    return text;
}

bool tern_scene_save(const TernWorld *world, TernEntity root, const char *path)
{
    size_t size = 0;
    char *text = tern_scene_text(world, root, &size);
    return tern_write_made_text(path, text, size);
}

#include "gltf_parts.h"

#include <string.h>
#include <strings.h>
#include <tern/io/yaml.h>

enum {
    MAX_EXTRAS_BYTES = 64 << 10,
    KILOGRAMS_PER_CUBIC_METRE = 1000,
};

typedef struct Reader {
    TernWorld *world;
    const char *path;
    const TernModelData *model;
    SpaceKind *kind;
    TernBounds drawn, solid;
    uint32_t visited;
    float friction;
    bool along_z; ///< Its nose points along the file's +Z.
    // What OpenSpaceProgram's "machines" ask for.
    SpaceThruster rocket;
    bool rcs, has_plume;
    TernVec3 plume;
} Reader;

static bool begins_with(const char *name, const char *prefix)
{
    return strncasecmp(name, prefix, strlen(prefix)) == 0;
}

bool space_gltf_is_part(const TernModelData *model, uint32_t node)
{
    return begins_with(model->nodes[node].name, "part_");
}

// Extras are JSON, which reads as YAML. A place in that text would mean nothing to the player, so errors name the key.
static bool parse_extras(const TernNodeData *node, TernYaml **extras)
{
    const size_t size = node->extras ? strlen(node->extras) : 0;
    if (size > MAX_EXTRAS_BYTES) {
        return tern_set_error("a node's extras have at most %d bytes", MAX_EXTRAS_BYTES);
    }
    *extras = size ? tern_yaml_parse("extras", node->extras, size) : NULL;
    return !size || *extras;
}

static bool number(const TernYaml *extras, const char *key, float *value)
{
    return (tern_yaml_float(tern_yaml_get(extras, key), value) && *value >= 0) ||
           tern_set_error("\"%s\" must be a number, and not negative", key);
}

// Leaves `index` alone if the key is missing.
static bool choice(const TernYaml *extras, const char *key, const char *const *names, size_t count, size_t *index)
{
    if (tern_yaml_choice(tern_yaml_get(extras, key), key, names, count, index)) {
        return true;
    }
    const char *cause = strstr(tern_error(), ": ");
    return tern_set_error("%s", cause ? cause + 2 : tern_error());
}

static TernBounds mesh_bounds(const TernModelData *model, const TernNodeData *node)
{
    TernBounds bounds = tern_bounds_empty();
    for (uint32_t i = 0; node->group >= 0 && i < model->groups[node->group].mesh_count; i++) {
        const TernMeshData *mesh = &model->meshes[model->groups[node->group].first_mesh + i];
        bounds = mesh->vertex_count ? tern_bounds_merge(bounds, mesh->bounds) : bounds;
    }
    return bounds;
}

// A cylinder lies along the axis whose scale is not that of the other two, or else along the nose.
static void turn_cylinder(const Reader *reader, TernTransform *transform)
{
    const TernVec3 scale = transform->scale;
    const bool round_about_y = tern_abs(tern_abs(scale.x) - scale.z) <= 0.001f * scale.z;
    const bool round_about_z = tern_abs(tern_abs(scale.x) - scale.y) <= 0.001f * scale.y;
    if (round_about_y == round_about_z ? reader->along_z : round_about_z) {
        transform->rotation =
            tern_quat_mul(transform->rotation, tern_quat_from_axis_angle(tern_vec3(1, 0, 0), TERN_PI / 2));
        transform->scale = tern_vec3(scale.x, scale.z, scale.y);
    }
}

static bool read_collider(Reader *reader, const TernYaml *extras, TernBounds meshes, SpaceNode *node)
{
    static const char *const names[] = {"cube", "box", "cylinder", "sphere", "hull"};
    static const TernShape shapes[] = {TERN_SHAPE_BOX, TERN_SHAPE_BOX, TERN_SHAPE_CYLINDER, TERN_SHAPE_SPHERE,
                                       TERN_SHAPE_HULL};
    size_t index = tern_bounds_is_empty(meshes) ? 0 : TERN_COUNT(names) - 1;
    if (!choice(extras, "shape", names, TERN_COUNT(names), &index)) {
        return false;
    }
    const bool hull = shapes[index] == TERN_SHAPE_HULL;
    if (hull && tern_bounds_is_empty(meshes)) {
        return tern_set_error("a hull needs a mesh");
    }
    const TernAffine place = tern_transform_matrix(&node->transform);
    const TernBounds own = hull ? meshes : (TernBounds){{-1, -1, -1}, {1, 1, 1}};
    reader->solid = tern_bounds_merge(reader->solid, tern_bounds_transform(own, &place));
    node->shape = shapes[index];
    if (node->shape == TERN_SHAPE_CYLINDER) {
        turn_cylinder(reader, &node->transform);
    }
    node->hull = hull ? node->model : (TernAsset){0};
    node->model = (TernAsset){0};
    node->friction = reader->friction;
    return number(extras, "friction", &node->friction);
}

static bool read_thruster(const TernYaml *extras, SpaceNode *node)
{
    float engine = 0;
    float rcs = 0;
    float degrees = 0;
    node->thruster = TERN_VALUE(SpaceThruster);
    if (!number(extras, "thrust", &engine) || !number(extras, "rcs", &rcs) ||
        !number(extras, "isp", &node->thruster.isp) || !number(extras, "nozzle", &node->thruster.radius) ||
        !number(extras, "gimbal", &degrees)) {
        return false;
    }
    node->thruster.thrust = engine + rcs;
    node->rcs = rcs > 0;
    node->gimbal = TERN_DEGREES(degrees);
    return (engine == 0 || rcs == 0 || tern_set_error("a node has \"thrust\" or \"rcs\", not both")) &&
           (degrees <= 45 || tern_set_error("\"gimbal\" is at most 45 degrees"));
}

static const TernYaml *machine_of_type(const TernYaml *extras, const char *type)
{
    const TernYaml *machines = tern_yaml_get(extras, "machines");
    for (size_t i = 0; i < tern_yaml_count(machines); i++) {
        const char *own = tern_yaml_text(tern_yaml_get(tern_yaml_at(machines, i), "type"));
        if (own && strcasecmp(own, type) == 0) {
            return tern_yaml_at(machines, i);
        }
    }
    return NULL;
}

static bool read_machines(Reader *reader, const TernYaml *extras)
{
    const TernYaml *rocket = machine_of_type(extras, "Rocket");
    float volume = 0;
    const bool good = number(rocket, "thrust", &reader->rocket.thrust) && number(rocket, "Isp", &reader->rocket.isp) &&
                      number(machine_of_type(extras, "Container"), "capacity", &volume);
    reader->kind->capacity += volume * KILOGRAMS_PER_CUBIC_METRE;
    reader->kind->helm |= machine_of_type(extras, "UserControl") != NULL;
    return good;
}

static bool read_node(Reader *reader, uint32_t index, const TernAffine *place)
{
    const TernNodeData *data = &reader->model->nodes[index];
    const TernBounds meshes = mesh_bounds(reader->model, data);
    SpaceNode node = {0};
    TernYaml *extras = NULL;
    float mass = 0;
    tern_affine_to_trs(place, &node.transform.position, &node.transform.rotation, &node.transform.scale);
    if (!tern_bounds_is_empty(meshes)) {
        char *name = tern_text_format("%s#/nodes/%u", reader->path, index);
        node.model = tern_asset(reader->world, name);
        tern_free(name);
    }
    if (begins_with(data->name, "fx_plume")) {
        reader->plume = node.transform.position;
        reader->has_plume = true;
    }
    const bool good = parse_extras(data, &extras) && read_machines(reader, extras) &&
                      number(extras, "massdry", &mass) && read_thruster(extras, &node) &&
                      (!begins_with(data->name, "col_") || read_collider(reader, extras, meshes, &node));
    tern_yaml_destroy(extras);
    reader->kind->part.dry_mass += mass;
    if (node.model.id) {
        reader->drawn = tern_bounds_merge(reader->drawn, tern_bounds_transform(meshes, place));
    }
    if (node.model.id || node.shape != TERN_SHAPE_AUTO || node.thruster.thrust > 0) {
        tern_list_push(reader->world, &reader->kind->nodes, node);
    }
    return good || tern_set_error("%s: node \"%s\": %s", reader->path, data->name, tern_error());
}

// NOLINTNEXTLINE(misc-no-recursion): at most SPACE_MAX_PART_ENTITIES deep
static bool read_tree(Reader *reader, uint32_t index, const TernAffine *place)
{
    const TernNodeData *data = &reader->model->nodes[index];
    if (++reader->visited > SPACE_MAX_PART_ENTITIES - 2) {
        return tern_set_error("%s: node \"%s\": a part has at most %d nodes", reader->path, data->name,
                              SPACE_MAX_PART_ENTITIES - 2);
    }
    bool good = read_node(reader, index, place);
    for (uint32_t i = 0; good && i < data->child_count; i++) {
        const TernTransformData *own = &reader->model->nodes[data->children[i]].transform;
        const TernAffine local = tern_affine_from_trs(own->position, own->rotation, own->scale);
        const TernAffine inner = tern_affine_mul(place, &local);
        good = space_gltf_is_part(reader->model, data->children[i]) || read_tree(reader, data->children[i], &inner);
    }
    return good;
}

// Its nozzle is at its plume, or else at the middle of the end that it fires from.
static void add_rocket(const Reader *reader, TernBounds bounds)
{
    const TernVec3 center = tern_bounds_center(bounds);
    const TernVec3 end =
        reader->rcs ? tern_vec3(bounds.max.x, center.y, center.z) : tern_vec3(center.x, bounds.min.y, center.z);
    SpaceNode node = {.transform = TERN_VALUE(TernTransform, .position = reader->has_plume ? reader->plume : end),
                      .thruster = reader->rocket,
                      .rcs = reader->rcs};
    node.transform.rotation = tern_quat_from_axis_angle(tern_vec3(0, 0, 1), reader->rcs ? TERN_PI / 2 : 0);
    node.thruster.radius = tern_max(0.35f * tern_bounds_size(bounds).z, 0.01f);
    tern_list_push(reader->world, &reader->kind->nodes, node);
}

// Sizes the part by its bounds, and moves a stack part's origin to the middle of its height.
static bool fit(Reader *reader)
{
    SpaceKind *kind = reader->kind;
    const TernBounds bounds = tern_bounds_is_empty(reader->drawn) ? reader->solid : reader->drawn;
    if (tern_bounds_is_empty(bounds)) {
        return tern_set_error("a part needs a mesh, or a node whose name begins with \"col_\"");
    }
    const TernVec3 size = tern_bounds_size(bounds);
    const TernVec3 center = tern_bounds_center(bounds);
    if (tern_bounds_is_empty(reader->solid)) {
        const TernTransform box = TERN_VALUE(TernTransform, .position = center, .scale = tern_vec3_scale(size, 0.5f));
        tern_list_push(reader->world, &kind->nodes,
                       (SpaceNode){.transform = box, .shape = TERN_SHAPE_BOX, .friction = reader->friction});
    }
    const bool stack = kind->part.mounting == SPACE_MOUNT_STACK;
    const TernVec3 shift = {reader->rcs && !stack ? -bounds.min.x : 0, stack ? -center.y : 0, 0};
    if (reader->rocket.thrust > 0) {
        add_rocket(reader, bounds);
    }
    kind->part.height = size.y;
    kind->part.radius = stack ? tern_max(size.x, size.z) / 2 : tern_max(bounds.max.x + shift.x, 0.01f);
    kind->fin.center = stack ? tern_vec3(0, 0, 0) : center;
    for (size_t i = 0; i < tern_list_count(&kind->nodes); i++) {
        tern_translate(&tern_list_items(reader->world, &kind->nodes)[i].transform, shift);
    }
    return true;
}

static bool read_figures(Reader *reader, const TernYaml *extras)
{
    static const char *const mountings[] = {[SPACE_MOUNT_STACK] = "stack", [SPACE_MOUNT_SIDE] = "side"};
    static const char *const noses[] = {"y", "z"};
    SpaceKind *kind = reader->kind;
    const char *title = tern_yaml_text(tern_yaml_get(extras, "name"));
    size_t nose = tern_yaml_get(extras, "machines") != NULL;
    reader->rcs = machine_of_type(extras, "RCSController") != NULL;
    size_t mounting = reader->rcs ? SPACE_MOUNT_SIDE : SPACE_MOUNT_STACK;
    kind->part = TERN_VALUE(SpacePart, .dry_mass = 0);
    kind->helm = tern_yaml_get(extras, "torque") != NULL;
    kind->decoupler = tern_yaml_get(extras, "decoupler") != NULL;
    space_copy_name(kind->part.title, title ? title : kind->name);
    const bool good = choice(extras, "mount", mountings, TERN_COUNT(mountings), &mounting) &&
                      choice(extras, "nose", noses, TERN_COUNT(noses), &nose) &&
                      number(extras, "fuel", &kind->capacity) && number(extras, "torque", &kind->torque) &&
                      number(extras, "decoupler", &kind->impulse) && number(extras, "parachute", &kind->canopy) &&
                      number(extras, "fin", &kind->fin.area) && number(extras, "toughness", &kind->part.toughness) &&
                      number(extras, "drag_area", &kind->part.drag_area) &&
                      number(extras, "friction", &reader->friction);
    kind->part.mounting = (SpaceMounting)mounting;
    reader->along_z = nose;
    return good;
}

static bool finish(Reader *reader, const TernYaml *extras)
{
    SpacePart *part = &reader->kind->part;
    if (!fit(reader)) {
        return false;
    }
    if (!tern_yaml_get(extras, "drag_area") && part->mounting == SPACE_MOUNT_STACK) {
        part->drag_area = 0.3f * TERN_PI * part->radius * part->radius;
    }
    return part->dry_mass > 0 || tern_set_error("a part needs \"massdry\", in kg, in its extras or a collider's");
}

bool space_gltf_read_part(TernWorld *world, const char *path, const TernModelData *model, uint32_t node,
                          SpaceKind *kind)
{
    const TernNodeData *data = &model->nodes[node];
    Reader reader = {.world = world,
                     .path = path,
                     .model = model,
                     .kind = kind,
                     .drawn = tern_bounds_empty(),
                     .solid = tern_bounds_empty(),
                     .friction = 0.5f,
                     .rocket = TERN_VALUE(SpaceThruster, .thrust = 0)};
    TernYaml *extras = NULL;
    bool good = ((space_copy_name(kind->name, data->name + strlen("part_")) && kind->name[0]) ||
                 tern_set_error("a part's name has 1 to %d bytes after \"part_\"", SPACE_NAME_SIZE - 1)) &&
                parse_extras(data, &extras) && read_figures(&reader, extras);
    if (good) {
        // Where the part stands in its file is only its place on the modeller's table.
        const TernQuat upright = tern_quat_between(reader.along_z ? tern_vec3(0, 0, 1) : tern_vec3(0, 1, 0),
                                                   reader.rcs ? tern_vec3(-1, 0, 0) : tern_vec3(0, 1, 0));
        const TernAffine place = tern_affine_from_trs(tern_vec3(0, 0, 0), upright, data->transform.scale);
        if (!read_tree(&reader, node, &place)) {
            tern_yaml_destroy(extras);
            return false;
        }
        good = finish(&reader, extras);
    }
    tern_yaml_destroy(extras);
    return good || tern_set_error("%s: node \"%s\": %s", path, data->name, tern_error());
}

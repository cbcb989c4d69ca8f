// Meshes. Each primitive gets its own copy of just the vertices that it uses.
#include "gltf.h"
#include "mesh.h"

#include <stdlib.h>
#include <string.h>

typedef enum Mode {
    MODE_POINTS,
    MODE_LINES,
    MODE_LINE_LOOP,
    MODE_LINE_STRIP,
    MODE_TRIANGLES,
    MODE_TRIANGLE_STRIP,
    MODE_TRIANGLE_FAN,
} Mode;

typedef struct Primitive {
    Gltf *gltf;
    const Json *json;
    TernMeshData *mesh;
    uint32_t source_count; // Elements in each of its accessors.
    const uint32_t *rows;  // The element behind each vertex; null if they are the same.
    bool flat;
    Pool scratch;
} Primitive;

// The length of the plain list for `count` indices, or 0 if they make no whole shapes.
static uint32_t list_length(Mode mode, uint32_t count)
{
    switch (mode) {
    case MODE_POINTS:
        return count;
    case MODE_LINES:
        return count % 2 ? 0 : count;
    case MODE_LINE_LOOP:
        return count < 2 ? 0 : 2 * count;
    case MODE_LINE_STRIP:
        return 2 * (count - 1);
    case MODE_TRIANGLES:
        return count % 3 ? 0 : count;
    default:
        return count < 3 ? 0 : 3 * (count - 2);
    }
}

// Which of the file's `count` indices stands at place `at` of the plain list.
static uint32_t list_source(Mode mode, uint32_t count, uint32_t at)
{
    const uint32_t triangle = at / 3, corner = at % 3;
    switch (mode) {
    case MODE_LINE_LOOP:
    case MODE_LINE_STRIP:
        return (at + 1) / 2 % count;
    case MODE_TRIANGLE_STRIP:
        return triangle + (triangle % 2 && corner ? 3 - corner : corner);
    case MODE_TRIANGLE_FAN:
        return corner == 2 ? 0 : triangle + 1 + corner;
    default:
        return at;
    }
}

static bool read_indices(Primitive *p, Mode mode)
{
    const Json json = tern_json_member(p->json, "indices");
    const Accessor *indices = tern_gltf_accessor(p->gltf, &json, ACCEPT_SCALAR | ACCEPT_UNSIGNED);
    const uint32_t count = indices ? indices->count : p->source_count;
    TernMeshData *mesh = p->mesh;
    if (indices) {
        tern_gltf_note(p->gltf, "u%zu", 8 * indices->element_size);
    } else {
        tern_gltf_note(p->gltf, "no-indices");
    }
    mesh->index_count = list_length(mode, count);
    if (!mesh->index_count) {
        return tern_json_fail(indices ? &json : p->json, "%u %s do not make whole %s", count,
                              indices ? "indices" : "vertices", mode < MODE_TRIANGLES ? "lines" : "triangles");
    }
    mesh->indices = GLTF_NEW(p->gltf, p->gltf->kept, p->json, uint32_t, mesh->index_count);
    for (uint32_t i = 0; mesh->indices && i < mesh->index_count; i++) {
        const uint32_t source = list_source(mode, count, i);
        mesh->indices[i] = indices ? tern_accessor_uint(indices, source, 0) : source;
        if (mesh->indices[i] >= p->source_count) {
            return tern_json_fail(&json, "index %u at position %u is out of range: there are %u vertices",
                                  mesh->indices[i], source, p->source_count);
        }
    }
    return mesh->indices != NULL;
}

static int compare_rows(const void *a, const void *b)
{
    const uint32_t x = *(const uint32_t *)a, y = *(const uint32_t *)b;
    return (x > y) - (x < y);
}

static bool uses_every_vertex(const Primitive *p)
{
    if (p->mesh->index_count < p->source_count) {
        return false;
    }
    TernBitset used = {0};
    for (uint32_t i = 0; i < p->mesh->index_count; i++) {
        tern_bitset_set(&used, p->mesh->indices[i]);
    }
    const bool all = tern_bitset_count(&used) == p->source_count;
    tern_bitset_free(&used);
    return all;
}

// The cost follows the number of indices, for many small primitives may share one huge accessor.
static bool choose_vertices(Primitive *p)
{
    TernMeshData *mesh = p->mesh;
    if (!p->flat && uses_every_vertex(p)) {
        mesh->vertex_count = p->source_count;
        return true;
    }
    uint32_t *rows = GLTF_NEW(p->gltf, &p->scratch, p->json, uint32_t, mesh->index_count);
    if (!rows) {
        return false;
    }
    p->rows = memcpy(rows, mesh->indices, mesh->index_count * sizeof *rows);
    if (p->flat) {
        for (; mesh->vertex_count < mesh->index_count; mesh->vertex_count++) {
            mesh->indices[mesh->vertex_count] = mesh->vertex_count;
        }
        return true;
    }
    qsort(rows, mesh->index_count, sizeof *rows, compare_rows);
    for (uint32_t i = 0; i < mesh->index_count; i++) {
        if (i == 0 || rows[i] != rows[mesh->vertex_count - 1]) {
            rows[mesh->vertex_count++] = rows[i];
        }
    }
    for (uint32_t i = 0; i < mesh->index_count; i++) {
        const uint32_t *row = bsearch(&mesh->indices[i], rows, mesh->vertex_count, sizeof *rows, compare_rows);
        mesh->indices[i] = (uint32_t)(row - rows);
    }
    return true;
}

static const Accessor *find_attribute(const Primitive *p, const Json *json, uint32_t accepted)
{
    const Accessor *accessor = tern_gltf_accessor(p->gltf, json, accepted);
    if (accessor && accessor->count != p->source_count) {
        tern_json_fail(json, "accessor %u has %u elements, but POSITION has %u", accessor->index, accessor->count,
                       p->source_count);
        return NULL;
    }
    return accessor;
}

// `width` floats per vertex, or null if the attribute is absent.
static void *read_attribute(const Primitive *p, const Json *attributes, const char *name, uint32_t width)
{
    const Json json = tern_json_member(attributes, name);
    const Accessor *accessor = find_attribute(p, &json, (uint32_t)ACCEPT_SCALAR << (width - 1));
    const uint32_t count = p->mesh->vertex_count;
    float *out = accessor ? GLTF_NEW(p->gltf, p->gltf->kept, &json, float, (uint64_t)count *width) : NULL;
    return out && tern_accessor_floats(accessor, &json, p->rows, count, out, width) ? out : NULL;
}

static void read_colors(const Primitive *p, const Json *attributes)
{
    const Json json = tern_json_member(attributes, "COLOR_0");
    const Accessor *found = find_attribute(p, &json, ACCEPT_VEC3 | ACCEPT_VEC4);
    TernMeshData *mesh = p->mesh;
    mesh->colors = found ? GLTF_NEW(p->gltf, p->gltf->kept, &json, TernColor, mesh->vertex_count) : NULL;
    if (mesh->colors) {
        for (uint32_t i = 0; i < mesh->vertex_count; i++) {
            mesh->colors[i].a = 1;
        }
        // A whole-number colour can only be a fraction of its range, even where the exporter does not say so.
        Accessor accessor = *found;
        accessor.normalized = true;
        tern_accessor_floats(&accessor, &json, p->rows, mesh->vertex_count, (float *)mesh->colors, 4);
    }
}

// Quantised and hand-made directions are not quite of unit length.
static void normalize_directions(TernMeshData *mesh)
{
    for (uint32_t i = 0; mesh->normals && i < mesh->vertex_count; i++) {
        const TernVec3 n = mesh->normals[i];
        mesh->normals[i] = tern_unit_or(n.x, n.y, n.z, tern_vec3(0, 1, 0));
    }
    for (uint32_t i = 0; mesh->tangents && i < mesh->vertex_count; i++) {
        const TernVec4 t = mesh->tangents[i];
        const TernVec3 unit = tern_unit_or(t.x, t.y, t.z, tern_vec3(1, 0, 0));
        mesh->tangents[i] = (TernVec4){unit.x, unit.y, unit.z, t.w < 0 ? -1.0f : 1.0f};
    }
}

static const char *const joint_names[] = {"JOINTS_0", "JOINTS_1"}, *const weight_names[] = {"WEIGHTS_0", "WEIGHTS_1"};

static void read_influence_set(const Primitive *p, const Json *attributes, uint32_t set)
{
    const Json joints_json = tern_json_need(attributes, joint_names[set]);
    const Json weights_json = tern_json_need(attributes, weight_names[set]);
    const Accessor *joints = find_attribute(p, &joints_json, ACCEPT_VEC4 | ACCEPT_UNSIGNED);
    const Accessor *weights = find_attribute(p, &weights_json, ACCEPT_VEC4);
    if (!joints || !weights) {
        return;
    }
    if (joints->component == COMPONENT_U32) {
        tern_json_fail(&joints_json, "accessor %u must hold integers of 8 or 16 bits", joints->index);
        return;
    }
    const TernMeshData *mesh = p->mesh;
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        uint16_t *out = mesh->joints + (size_t)v * mesh->influence_count + 4 * set;
        for (uint32_t c = 0; c < 4; c++) {
            out[c] = (uint16_t)tern_accessor_uint(joints, p->rows ? p->rows[v] : v, c);
        }
    }
    tern_accessor_floats(weights, &weights_json, p->rows, mesh->vertex_count, mesh->joint_weights + 4 * set,
                         mesh->influence_count);
}

// Makes each vertex's weights add up to 1, and clears joints of no weight, where exporters leave any number.
// Returns how many joints a skin must have.
static uint32_t normalize_influences(const TernMeshData *mesh)
{
    uint32_t needed = 1;
    for (size_t v = 0; v < mesh->vertex_count; v++) {
        uint16_t *joints = mesh->joints + v * mesh->influence_count;
        float *weights = mesh->joint_weights + v * mesh->influence_count;
        double sum = 0;
        for (uint32_t i = 0; i < mesh->influence_count; i++) {
            weights[i] = tern_max(weights[i], 0);
            joints[i] = weights[i] > 0 ? joints[i] : 0;
            needed = TERN_MAX(needed, joints[i] + 1u);
            sum += weights[i];
        }
        for (uint32_t i = 0; i < mesh->influence_count; i++) {
            weights[i] = sum > 0 ? (float)(weights[i] / sum) : (float)(i == 0);
        }
    }
    return needed;
}

static void read_influences(const Primitive *p, const Json *attributes, GroupFacts *facts)
{
    uint32_t sets = 0;
    while (sets < TERN_COUNT(joint_names) && tern_json_member(attributes, joint_names[sets]).value) {
        sets++;
    }
    if (!sets) {
        return;
    }
    TernMeshData *mesh = p->mesh;
    mesh->influence_count = 4 * sets;
    const uint64_t count = (uint64_t)mesh->vertex_count * mesh->influence_count;
    mesh->joints = GLTF_NEW(p->gltf, p->gltf->kept, attributes, uint16_t, count);
    mesh->joint_weights = GLTF_NEW(p->gltf, p->gltf->kept, attributes, float, count);
    for (uint32_t set = 0; set < sets && gltf_ok(p->gltf); set++) {
        read_influence_set(p, attributes, set);
    }
    if (gltf_ok(p->gltf)) {
        const uint32_t needed = normalize_influences(mesh);
        facts->joints_needed = TERN_MAX(facts->joints_needed, needed);
    }
    const Json more = tern_json_member(attributes, "JOINTS_2");
    if (more.value) {
        tern_gltf_warn(p->gltf, &more, "only the first 8 joints of each vertex are used");
    }
}

static void read_morphs(const Primitive *p)
{
    TernMeshData *mesh = p->mesh;
    const Json targets = tern_json_member(p->json, "targets");
    mesh->morphs = tern_gltf_table(p->gltf, p->gltf->kept, &targets, sizeof(TernMorphData), &mesh->morph_count);
    for (uint32_t i = 0; i < mesh->morph_count && gltf_ok(p->gltf); i++) {
        const Json target = tern_json_item(&targets, i);
        TernMorphData *morph = &mesh->morphs[i];
        morph->positions = read_attribute(p, &target, "POSITION", 3);
        if (p->flat && morph->positions) {
            morph->normals = GLTF_NEW(p->gltf, p->gltf->kept, &target, TernVec3, mesh->vertex_count);
        } else if (mesh->normals) {
            morph->normals = read_attribute(p, &target, "NORMAL", 3);
        }
        morph->tangents = mesh->tangents ? read_attribute(p, &target, "TANGENT", 3) : NULL;
    }
}

static void read_vertices(const Primitive *p, const Json *attributes, GroupFacts *facts)
{
    TernMeshData *mesh = p->mesh;
    mesh->positions = read_attribute(p, attributes, "POSITION", 3);
    mesh->normals = read_attribute(p, attributes, "NORMAL", 3);
    mesh->tangents = mesh->normals ? read_attribute(p, attributes, "TANGENT", 4) : NULL;
    mesh->uvs[0] = read_attribute(p, attributes, "TEXCOORD_0", 2);
    mesh->uvs[1] = read_attribute(p, attributes, "TEXCOORD_1", 2);
    normalize_directions(mesh);
    read_colors(p, attributes);
    read_influences(p, attributes, facts);
    read_morphs(p);
    if (p->flat) {
        mesh->normals = GLTF_NEW(p->gltf, p->gltf->kept, attributes, TernVec3, mesh->vertex_count);
    }
    if (!gltf_ok(p->gltf)) {
        return;
    }
    if (p->flat) {
        tern_mesh_compute_flat_normals(mesh);
    }
    tern_mesh_compute_bounds(mesh);
}

static void generate_tangents(const Primitive *p)
{
    enum {
        WORK_PER_INDEX = 48,
        WORK_PER_INDEX_AND_MORPH = 4,
    };
    TernMeshData *mesh = p->mesh;
    const TernTextureData *map = mesh->material >= 0 ? &p->gltf->model->materials[mesh->material].normal_map : NULL;
    if (mesh->tangents || mesh->kind != TERN_MESH_DATA_TRIANGLES || !map || map->image < 0 || !mesh->uvs[map->uv_set]) {
        return;
    }
    const uint64_t work = (uint64_t)mesh->index_count * (WORK_PER_INDEX + WORK_PER_INDEX_AND_MORPH * mesh->morph_count);
    const uint64_t kept = mesh->vertex_count * (sizeof(TernVec4) + (uint64_t)mesh->morph_count * sizeof(TernVec3));
    if (tern_gltf_spend(p->gltf, p->json, work + kept)) {
        TangentPlan plan = tern_tangents_plan(mesh, map->uv_set);
        if (tern_gltf_spend(p->gltf, p->json, plan.copies.count * tern_mesh_vertex_bytes(mesh))) {
            tern_tangents_apply(&plan, mesh, p->gltf->kept);
        }
        tern_tangents_free(&plan);
    }
}

static void note_features(Gltf *gltf, const Json *attributes, const TernMeshData *mesh, Mode mode)
{
    static const char *const notable[] = {"COLOR_0", "TANGENT", "TEXCOORD_1"};
    for (size_t i = 0; i < TERN_COUNT(notable); i++) {
        if (tern_json_member(attributes, notable[i]).value) {
            tern_gltf_note(gltf, "%s", notable[i]);
        }
    }
    if (!tern_json_member(attributes, "NORMAL").value) {
        tern_gltf_note(gltf, "no-normals");
    }
    if (mesh->material < 0) {
        tern_gltf_note(gltf, "no-material");
    }
    if (mesh->morph_count) {
        tern_gltf_note(gltf, "morph%u", mesh->morph_count);
    }
    if (mode != MODE_TRIANGLES) {
        tern_gltf_note(gltf, "mode%d", mode);
    }
}

static void read_primitive(Gltf *gltf, const Json *json, TernMeshData *mesh, GroupFacts *facts)
{
    const Mode mode = (Mode)tern_json_uint(tern_json_member(json, "mode"), 0, MODE_TRIANGLE_FAN, MODE_TRIANGLES);
    mesh->kind = mode == MODE_POINTS     ? TERN_MESH_DATA_POINTS
                 : mode < MODE_TRIANGLES ? TERN_MESH_DATA_LINES
                                         : TERN_MESH_DATA_TRIANGLES;
    mesh->material = tern_json_index(tern_json_member(json, "material"), gltf->model->material_count, "material");
    mesh->bounds = tern_bounds_empty();

    const Json attributes = tern_json_need(json, "attributes");
    const Json position = tern_json_member(&attributes, "POSITION");
    const Accessor *positions = tern_gltf_accessor(gltf, &position, ACCEPT_VEC3);
    if (!positions) {
        tern_gltf_warn(gltf, &position, "is missing, so the primitive is not drawn");
        return;
    }
    Primitive p = {.gltf = gltf, .json = json, .mesh = mesh, .source_count = positions->count};
    p.flat = mesh->kind == TERN_MESH_DATA_TRIANGLES && !tern_json_member(&attributes, "NORMAL").value;
    if (read_indices(&p, mode) && choose_vertices(&p)) {
        read_vertices(&p, &attributes, facts);
        generate_tangents(&p);
    }
    tern_pool_free(&p.scratch);
    note_features(gltf, &attributes, mesh, mode);
    const uint64_t vertex_steps = (uint64_t)mesh->vertex_count * (1 + mesh->influence_count + mesh->morph_count);
    facts->pose_steps += TERN_MAX(vertex_steps, mesh->index_count / 3);
}

static void read_morph_names(Gltf *gltf, const Json *json, TernMeshGroupData *group)
{
    const json_t *names = json_object_get(json_object_get(json->value, "extras"), "targetNames");
    if (group->morph_count && json_is_array(names)) {
        group->morph_names = GLTF_NEW(gltf, gltf->kept, json, const char *, group->morph_count);
    }
    for (uint32_t i = 0; group->morph_names && i < group->morph_count; i++) {
        const char *name = json_string_value(json_array_get(names, i));
        group->morph_names[i] = name ? tern_pool_adopt(gltf->kept, tern_text_copy(name)) : "";
    }
}

static void read_group(Gltf *gltf, const Json *json, TernMeshGroupData *group, GroupFacts *facts)
{
    group->name = tern_gltf_name(gltf, json);
    group->extras = tern_gltf_extras(gltf, json);
    const Json primitives = tern_json_member(json, "primitives");
    for (uint32_t i = 0; i < group->mesh_count && gltf_ok(gltf); i++) {
        const Json primitive = tern_json_item(&primitives, i);
        const Json targets = tern_json_member(&primitive, "targets");
        const uint32_t morphs = tern_json_length(&targets, GLTF_MAX_MORPHS);
        if (morphs && group->morph_count && morphs != group->morph_count) {
            tern_json_fail(&targets, "there are %u, but an earlier primitive has %u", morphs, group->morph_count);
        }
        group->morph_count = TERN_MAX(group->morph_count, morphs);
        read_primitive(gltf, &primitive, &gltf->model->meshes[group->first_mesh + i], facts);
    }
    read_morph_names(gltf, json, group);
    const Json weights_json = tern_json_member(json, "weights");
    if (weights_json.value && group->morph_count) {
        float *weights = GLTF_NEW(gltf, &gltf->scratch, &weights_json, float, group->morph_count);
        tern_json_floats(weights_json, weights, group->morph_count);
        facts->weights = weights;
    }
}

void tern_gltf_read_meshes(Gltf *gltf)
{
    TernModelData *model = gltf->model;
    const Json list = tern_json_member(&gltf->root, "meshes");
    model->groups = tern_gltf_table(gltf, gltf->kept, &list, sizeof(TernMeshGroupData), &model->group_count);
    for (uint32_t i = 0; i < model->group_count; i++) {
        const Json json = tern_json_item(&list, i);
        const Json primitives = tern_json_need(&json, "primitives");
        model->groups[i].first_mesh = model->mesh_count;
        model->groups[i].mesh_count = tern_json_length(&primitives, GLTF_MAX_ITEMS);
        model->mesh_count += model->groups[i].mesh_count;
    }
    model->meshes = GLTF_NEW(gltf, gltf->kept, &list, TernMeshData, model->mesh_count);
    gltf->groups = GLTF_NEW(gltf, &gltf->scratch, &list, GroupFacts, model->group_count);
    for (uint32_t i = 0; i < model->group_count && gltf_ok(gltf); i++) {
        const Json json = tern_json_item(&list, i);
        read_group(gltf, &json, &model->groups[i], &gltf->groups[i]);
    }
}

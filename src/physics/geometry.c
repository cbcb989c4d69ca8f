#include "physics/geometry.h"

#include "physics/frames.h"

enum {
    SPIRAL_POINTS = 200, // With the poles and two rings, a capsule stays within the 256 that a hull of Jolt's keeps.
    CAPSULE_RING = 24,
    CYLINDER_RING = 48,
    MOST_TRIANGLES = 1 << 23,
};

static void add_rings(Geometry *geometry, float radius, float half_length, int count)
{
    for (int i = 0; i < count; i++) {
        const TernVec2 at = tern_vec2_scale(tern_vec2_from_angle(2 * TERN_PI * (float)i / (float)count), radius);
        tern_array_push(&geometry->points, tern_vec3(at.x, half_length, at.y));
        tern_array_push(&geometry->points, tern_vec3(at.x, -half_length, at.y));
    }
}

void tern_geometry_of_primitive(Geometry *geometry, const SolverShapeDesc *primitive)
{
    const float radius = primitive->radius, half_length = primitive->half_length;
    if (primitive->kind == SOLVER_BOX) {
        for (int i = 0; i < 8; i++) {
            const TernVec3 corner = {i & 1 ? 1.0f : -1.0f, i & 2 ? 1.0f : -1.0f, i & 4 ? 1.0f : -1.0f};
            tern_array_push(&geometry->points, tern_vec3_mul(corner, primitive->half_size));
        }
    } else if (primitive->kind == SOLVER_CYLINDER) {
        add_rings(geometry, radius, half_length, CYLINDER_RING);
    } else {
        add_rings(geometry, radius, half_length, CAPSULE_RING);
        add_rings(geometry, 0, half_length + radius, 1);
        const float golden_angle = 2.39996323f;
        for (int i = 0; i < SPIRAL_POINTS; i++) {
            const float y = 1 - (float)(2 * i + 1) / SPIRAL_POINTS, reach = radius * tern_sqrt(1 - y * y);
            const TernVec2 at = tern_vec2_scale(tern_vec2_from_angle(golden_angle * (float)i), reach);
            tern_array_push(&geometry->points, tern_vec3(at.x, y * radius + tern_sign(y) * half_length, at.y));
        }
    }
    tern_array_push(&geometry->ends, (uint32_t)geometry->points.count);
}

bool tern_geometry_of_points(Geometry *geometry, const TernWorld *world, const TernCollider *collider)
{
    const size_t count = tern_list_count(&collider->points);
    if (count < 4) {
        return tern_set_error("a hull needs at least 4 points or an asset, and it has %zu points", count);
    }
    tern_array_resize(&geometry->points, count);
    memcpy(geometry->points.items, tern_list_items(world, &collider->points), count * sizeof(TernVec3));
    tern_array_push(&geometry->ends, (uint32_t)count);
    return true;
}

static void add_triangle(Geometry *geometry, size_t a, size_t b, size_t c)
{
    tern_array_push(&geometry->indices, (uint32_t)a);
    tern_array_push(&geometry->indices, (uint32_t)b);
    tern_array_push(&geometry->indices, (uint32_t)c);
}

bool tern_geometry_of_indices(Geometry *geometry, const TernWorld *world, const TernCollider *collider)
{
    const size_t count = tern_list_count(&collider->indices), points = tern_list_count(&collider->points);
    if (count % 3 != 0 || count / 3 > MOST_TRIANGLES) {
        return tern_set_error("its %zu indices do not make whole triangles, at most %d", count, MOST_TRIANGLES);
    }
    const uint32_t *indices = tern_list_items(world, &collider->indices);
    for (size_t i = 0; i < count; i++) {
        if (indices[i] >= points) {
            return tern_set_error("its index %zu is %u, but it has %zu points", i, indices[i], points);
        }
    }
    tern_array_resize(&geometry->points, points);
    memcpy(geometry->points.items, tern_list_items(world, &collider->points), points * sizeof(TernVec3));
    tern_array_resize(&geometry->indices, count);
    memcpy(geometry->indices.items, indices, count * sizeof *indices);
    return true;
}

bool tern_geometry_of_heights(Geometry *geometry, const TernWorld *world, const TernCollider *collider)
{
    const size_t count = tern_list_count(&collider->heights), columns = collider->columns;
    const size_t rows = columns ? count / columns : 0;
    if (columns < 2 || rows < 2 || rows * columns != count) {
        return tern_set_error("%zu heights do not make two or more whole rows of %zu columns, at least two", count,
                              columns);
    }
    if (2 * (rows - 1) * (columns - 1) > MOST_TRIANGLES) {
        return tern_set_error("its heights make more than %d triangles; cut it into tiles", MOST_TRIANGLES);
    }
    const float *heights = tern_list_items(world, &collider->heights);
    for (size_t i = 0; i < count; i++) {
        const size_t row = i / columns, column = i % columns;
        const TernVec3 at = {(float)column / (float)(columns - 1) - 0.5f, heights[i],
                             (float)row / (float)(rows - 1) - 0.5f};
        tern_array_push(&geometry->points, tern_vec3_mul(at, collider->size));
        if (row + 1 < rows && column + 1 < columns) {
            add_triangle(geometry, i, i + columns, i + columns + 1);
            add_triangle(geometry, i, i + columns + 1, i + 1);
        }
    }
    return true;
}

static bool is_chosen(const TernModelData *model, int32_t node, const char *prefix)
{
    for (; node >= 0; node = model->nodes[node].parent) {
        if (strncmp(model->nodes[node].name, prefix, strlen(prefix)) == 0) {
            return true;
        }
    }
    return false;
}

static void add_node(Geometry *geometry, const TernModelData *model, const TernPoseData *pose, uint32_t node)
{
    const TernMeshGroupData *group = &model->groups[model->nodes[node].group];
    const size_t mirrored = model->nodes[node].skin < 0 && tern_affine_determinant(&pose->matrices[node]) < 0;
    const size_t before = geometry->points.count;
    for (uint32_t m = 0; m < group->mesh_count && geometry->indices.count / 3 <= MOST_TRIANGLES; m++) {
        const TernMeshData *mesh = &model->meshes[group->first_mesh + m];
        if (mesh->kind != TERN_MESH_DATA_TRIANGLES || mesh->index_count == 0) {
            continue;
        }
        const size_t base = geometry->points.count;
        tern_array_resize(&geometry->points, base + mesh->vertex_count);
        tern_pose_data_positions(pose, model, node, mesh, geometry->points.items + base);
        for (const uint32_t *at = mesh->indices; at < mesh->indices + mesh->index_count; at += 3) {
            add_triangle(geometry, base + at[0], base + at[1 + mirrored], base + at[2 - mirrored]);
        }
    }
    if (geometry->points.count > before) {
        tern_array_push(&geometry->ends, (uint32_t)geometry->points.count);
    }
}

bool tern_geometry_of_asset(Geometry *geometry, const TernWorld *world, TernAsset asset, const char *nodes)
{
    const TernModelData *model = tern_asset_model(world, asset);
    if (!model) {
        return false;
    }
    TernPoseData *pose = tern_pose_data_create(model);
    uint32_t *order = tern_alloc((model->node_count + (size_t)1) * sizeof *order);
    const uint32_t count = tern_model_data_scene_nodes(model, model->default_scene, order);
    for (uint32_t i = 0; i < count; i++) {
        if (model->nodes[order[i]].group >= 0 && is_chosen(model, (int32_t)order[i], nodes)) {
            add_node(geometry, model, pose, order[i]);
        }
    }
    tern_free(order);
    tern_pose_data_destroy(pose);
    const char *name = tern_asset_name(world, asset);
    if (geometry->indices.count / 3 > MOST_TRIANGLES) {
        return tern_set_error("%s has more than %d triangles", name, MOST_TRIANGLES);
    }
    if (geometry->indices.count == 0) {
        return nodes[0] ? tern_set_error("%s has no triangles under a node whose name begins with \"%s\"", name, nodes)
                        : tern_set_error("%s has no triangles", name);
    }
    return true;
}

void tern_geometry_map(Geometry *geometry, const TernAffine *map)
{
    for (size_t i = 0; i < geometry->points.count; i++) {
        geometry->points.items[i] = tern_affine_point(map, geometry->points.items[i]);
    }
    uint32_t *indices = geometry->indices.items;
    for (size_t i = 0, end = tern_affine_determinant(map) < 0 ? geometry->indices.count : 0; i < end; i += 3) {
        const uint32_t first = indices[i];
        indices[i] = indices[i + 1];
        indices[i + 1] = first;
    }
}

void tern_geometry_free(Geometry *geometry)
{
    tern_array_free(&geometry->points);
    tern_array_free(&geometry->indices);
    tern_array_free(&geometry->ends);
}

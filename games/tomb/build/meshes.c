// Shapes to meshes and static types.
#include "draft.h"

static uint16_t color_index(TombBuilder *builder, uint32_t color)
{
    for (uint32_t i = builder->colors.count; i-- > 0;) {
        if (builder->colors.items[i] == color) {
            return (uint16_t)i;
        }
    }
    DRAFT_PUSH(&builder->scratch, builder->colors, color);
    return (uint16_t)(builder->colors.count - 1);
}

static void add_face(TombBuilder *builder, TombMesh *mesh, const TombShapeFace *face)
{
    const bool textured = face->paint.picture.id != 0;
    TombFace stored = {.texture = textured ? tomb_draft_texture(builder, face->paint.picture, 0, face->uv, face->count)
                                           : color_index(builder, face->paint.color)};
    for (int i = 0; i < face->count; i++) {
        stored.vertices[i] = (uint16_t)face->vertices[i];
    }
    TombFaces *lists[2][2] = {{&mesh->colored_triangles, &mesh->colored_quads}, {&mesh->triangles, &mesh->quads}};
    DRAFT_PUSH(&builder->level->arena, *lists[textured][face->count == 4], stored);
}

/// Of any length. Free them with tern_free.
static TernVec3 *normals_of(const TombShape *shape)
{
    const TernVec3 *points = shape->vertices.items;
    TernVec3 *normals = tern_alloc((shape->vertices.count + 1) * sizeof *normals);
    for (size_t f = 0; f < shape->faces.count; f++) {
        const TombShapeFace *face = &shape->faces.items[f];
        const int *at = face->vertices;
        TERN_ASSERT(face->count == 3 || face->count == 4, "face %zu has %d corners", f, face->count);
        for (int i = 0; i < face->count; i++) {
            TERN_ASSERT((size_t)at[i] < shape->vertices.count, "face %zu names the missing vertex %d", f, at[i]);
        }
        const TernVec3 outward = tern_vec3_normalize(tern_vec3_cross(
            tern_vec3_sub(points[at[face->count - 1]], points[at[1]]), tern_vec3_sub(points[at[2]], points[at[0]])));
        for (int i = 0; i < face->count; i++) {
            normals[at[i]] = tern_vec3_add(normals[at[i]], outward);
        }
    }
    return normals;
}

static TombBounds bounds_of(const TombShape *shape)
{
    TernVec3 min = shape->vertices.count ? shape->vertices.items[0] : tern_vec3(0, 0, 0), max = min;
    for (size_t i = 1; i < shape->vertices.count; i++) {
        min = tern_vec3_min(min, shape->vertices.items[i]);
        max = tern_vec3_max(max, shape->vertices.items[i]);
    }
    return (TombBounds){tomb_draft_round(min), tomb_draft_round(max)};
}

static void fit_sphere(TombMesh *mesh, const TombShape *shape)
{
    const TombBounds box = bounds_of(shape);
    const TernVec3 center = tern_vec3_scale(
        tomb_draft_vector((TombVec32){box.min.x + box.max.x, box.min.y + box.max.y, box.min.z + box.max.z}), 0.5f);
    float radius = 0;
    for (size_t i = 0; i < shape->vertices.count; i++) {
        radius = tern_max(radius, tern_vec3_distance(center, shape->vertices.items[i]));
    }
    mesh->center = tomb_draft_round(center);
    mesh->radius = (int16_t)(shape->untouchable ? 0 : tern_ceil(radius));
}

static int add_mesh(TombBuilder *builder, TombShape *shape, bool shaded)
{
    TombLevelData *level = builder->level;
    TERN_ASSERT(shape->vertices.count <= INT16_MAX && shape->faces.count <= INT16_MAX, "the mesh is too large");
    TombMesh mesh = {0};
    fit_sphere(&mesh, shape);
    TernVec3 *normals = normals_of(shape);
    for (size_t i = 0; i < shape->vertices.count; i++) {
        const TernVec3 normal = tern_vec3_normalize(normals[i]);
        DRAFT_PUSH(&level->arena, mesh.vertices, tomb_draft_round(shape->vertices.items[i]));
        if (shaded) {
            const float lit = 0.95f + 0.3f * tern_vec3_dot(normal, tern_vec3(0.5f, -0.75f, -0.43f));
            DRAFT_PUSH(&level->arena, mesh.shades, tomb_draft_shade(shape->unshaded ? 1 : lit));
        } else {
            DRAFT_PUSH(&level->arena, mesh.normals, tomb_draft_round(tern_vec3_scale(normal, 16300)));
        }
    }
    for (size_t i = 0; i < shape->faces.count; i++) {
        add_face(builder, &mesh, &shape->faces.items[i]);
    }
    tern_free(normals);
    tern_array_free(&shape->vertices);
    tern_array_free(&shape->faces);
    *shape = (TombShape){0};
    DRAFT_PUSH(&level->arena, level->meshes, mesh);
    return (int)level->meshes.count - 1;
}

int tomb_build_mesh(TombBuilder *builder, TombShape *shape)
{
    return add_mesh(builder, shape, false);
}

int tomb_build_static_type(TombBuilder *builder, TombShape *shape, bool solid)
{
    enum {
        INTANGIBLE = 1,
        DRAWN = 2
    };
    TombLevelData *level = builder->level;
    const TombBounds bounds = bounds_of(shape);
    TombStaticType type = {0, (uint16_t)level->mesh_pointers.count, bounds, bounds, solid ? DRAWN : DRAWN | INTANGIBLE};
    for (uint32_t i = 0; i < level->static_types.count; i++) {
        type.id = TERN_MAX(type.id, level->static_types.items[i].id + 1);
    }
    if (shape->unshaded) {
        tern_bitset_set(&builder->unshaded, type.id);
    }
    const uint32_t mesh = (uint32_t)add_mesh(builder, shape, true);
    DRAFT_PUSH(&level->arena, level->mesh_pointers, mesh);
    DRAFT_PUSH(&level->arena, level->static_types, type);
    return (int)type.id;
}

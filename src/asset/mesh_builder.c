// Meshes put together from faces and simple solids.
#include <tern/asset/mesh_builder.h>
#include <tern/core/log.h>

static bool is_zero(TernVec2 uv)
{
    return uv.x == 0 && uv.y == 0;
}

// An array starts with the first vertex that needs it, and the vertices before that one get its default.
static void add_paint(TernMeshBuilder *builder)
{
    static const TernColor white = {1, 1, 1, 1};
    const size_t before = builder->positions.count;
    const TernColor color = builder->color;
    const bool colored = color.r != 0 || color.g != 0 || color.b != 0 || color.a != 0;
    while (colored && builder->colors.count < before) {
        tern_array_push(&builder->colors, white);
    }
    if (colored || builder->colors.count) {
        tern_array_push(&builder->colors, colored ? color : white);
    }
    bool mapped = false;
    for (int set = 1; set >= 0; set--) {
        mapped |= builder->uvs[set].count || !is_zero(builder->uv[set]);
        while (mapped && builder->uvs[set].count < before) {
            tern_array_push(&builder->uvs[set], tern_vec2(0, 0));
        }
        if (mapped) {
            tern_array_push(&builder->uvs[set], builder->uv[set]);
        }
    }
}

// A quaternion of all zeros leaves a vector as it is.
uint32_t tern_mesh_builder_vertex(TernMeshBuilder *builder, TernVec3 position, TernVec3 normal)
{
    add_paint(builder);
    tern_array_push(&builder->positions,
                    tern_vec3_add(builder->position, tern_quat_rotate(builder->rotation, position)));
    tern_array_push(&builder->normals, tern_quat_rotate(builder->rotation, normal));
    return (uint32_t)builder->positions.count - 1;
}

void tern_mesh_builder_triangle(TernMeshBuilder *builder, uint32_t a, uint32_t b, uint32_t c)
{
    TERN_ASSERT(TERN_MAX(a, TERN_MAX(b, c)) < builder->positions.count, "add a triangle's vertices before it");
    tern_array_push(&builder->indices, a);
    tern_array_push(&builder->indices, b);
    tern_array_push(&builder->indices, c);
}

void tern_mesh_builder_face(TernMeshBuilder *builder, const TernVec3 *corners, size_t count)
{
    TernVec3 area = {0};
    for (size_t i = 2; i < count; i++) {
        area = tern_vec3_add(
            area, tern_vec3_cross(tern_vec3_sub(corners[i - 1], corners[0]), tern_vec3_sub(corners[i], corners[0])));
    }
    if (tern_vec3_length(area) == 0) {
        return;
    }
    const TernVec3 normal = tern_vec3_normalize(area);
    const uint32_t first = (uint32_t)builder->positions.count;
    for (size_t i = 0; i < count; i++) {
        const uint32_t last = tern_mesh_builder_vertex(builder, corners[i], normal);
        if (i >= 2) {
            tern_mesh_builder_triangle(builder, first, last - 1, last);
        }
    }
}

void tern_mesh_builder_box(TernMeshBuilder *builder, TernVec3 center, TernVec3 size)
{
    // A corner's bits are its sides along X, Y and Z.
    static const uint8_t faces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                        {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    for (size_t face = 0; face < TERN_COUNT(faces); face++) {
        TernVec3 corners[4];
        for (size_t i = 0; i < TERN_COUNT(corners); i++) {
            const unsigned bits = faces[face][i];
            const TernVec3 side = {bits & 1u ? 0.5f : -0.5f, bits & 2u ? 0.5f : -0.5f, bits & 4u ? 0.5f : -0.5f};
            corners[i] = tern_vec3_add(center, tern_vec3_mul(side, size));
        }
        tern_mesh_builder_face(builder, corners, TERN_COUNT(corners));
    }
}

static TernVec2 outward(const TernVec2 *segment)
{
    return tern_vec2_normalize(tern_vec2(segment[1].y - segment[0].y, segment[0].x - segment[1].x));
}

static TernVec2 rounded(TernVec2 own, TernVec2 neighbour, float least_cosine)
{
    return tern_vec2_dot(own, neighbour) > least_cosine ? tern_vec2_normalize(tern_vec2_add(own, neighbour)) : own;
}

static TernVec3 swung(TernVec2 point, TernVec2 way)
{
    return tern_vec3(point.x * way.x, point.y, -point.x * way.y);
}

void tern_mesh_builder_lathe(TernMeshBuilder *builder, const TernLatheDesc *desc)
{
    const float sweep = desc->sweep > 0 ? tern_min(desc->sweep, TERN_TAU) : TERN_TAU;
    const float least_cosine = tern_cos(desc->crease > 0 ? desc->crease : TERN_DEGREES(35));
    const uint32_t steps =
        (uint32_t)tern_max(1, tern_round(sweep / TERN_TAU * (float)(desc->sides ? desc->sides : 32)));
    for (size_t i = 0; i + 1 < desc->count; i++) {
        const TernVec2 *ends = desc->outline + i, own = outward(ends);
        const TernVec2 normals[] = {i > 0 ? rounded(own, outward(ends - 1), least_cosine) : own,
                                    i + 2 < desc->count ? rounded(own, outward(ends + 1), least_cosine) : own};
        TernVec2 before = {0};
        for (uint32_t k = 0; k <= steps; k++) {
            // A whole turn ends on the very points where it began.
            const uint32_t step = sweep == TERN_TAU ? k % steps : k;
            const TernVec2 way = tern_vec2_from_angle(desc->from + sweep * (float)step / (float)steps);
            if (!desc->faceted) {
                const uint32_t at = tern_mesh_builder_vertex(builder, swung(ends[0], way), swung(normals[0], way));
                tern_mesh_builder_vertex(builder, swung(ends[1], way), swung(normals[1], way));
                if (k > 0) {
                    tern_mesh_builder_triangle(builder, at - 1, at - 2, at);
                    tern_mesh_builder_triangle(builder, at - 1, at, at + 1);
                }
            } else if (k > 0) {
                const TernVec3 corners[] = {swung(ends[1], before), swung(ends[0], before), swung(ends[0], way),
                                            swung(ends[1], way)};
                tern_mesh_builder_face(builder, corners, TERN_COUNT(corners));
            }
            before = way;
        }
    }
}

TernMeshData tern_mesh_builder_data(const TernMeshBuilder *builder)
{
    TernMeshData mesh = {.vertex_count = (uint32_t)builder->positions.count,
                         .index_count = (uint32_t)builder->indices.count,
                         .indices = builder->indices.items,
                         .positions = builder->positions.items,
                         .normals = builder->normals.items,
                         .colors = builder->colors.count ? builder->colors.items : NULL,
                         .bounds = tern_bounds_empty(),
                         .material = -1};
    for (size_t set = 0; set < TERN_COUNT(mesh.uvs); set++) {
        mesh.uvs[set] = builder->uvs[set].count ? builder->uvs[set].items : NULL;
    }
    for (uint32_t i = 0; i < mesh.vertex_count; i++) {
        mesh.bounds = tern_bounds_add(mesh.bounds, mesh.positions[i]);
    }
    return mesh;
}

void tern_mesh_builder_clear(TernMeshBuilder *builder)
{
    builder->positions.count = builder->normals.count = builder->colors.count = 0;
    builder->uvs[0].count = builder->uvs[1].count = builder->indices.count = 0;
}

void tern_mesh_builder_free(TernMeshBuilder *builder)
{
    tern_array_free(&builder->positions);
    tern_array_free(&builder->normals);
    tern_array_free(&builder->colors);
    tern_array_free(&builder->uvs[0]);
    tern_array_free(&builder->uvs[1]);
    tern_array_free(&builder->indices);
}

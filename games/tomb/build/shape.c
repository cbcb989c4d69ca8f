#include "shape.h"

#include <string.h>

void tomb_shape_quad(TombShape *shape, const TernVec3 corners[4], TombPaint paint)
{
    const int first = (int)shape->vertices.count;
    for (int i = 0; i < 4; i++) {
        tern_array_push(&shape->vertices, corners[i]);
    }
    const TombShapeFace face = {4, {first, first + 1, first + 2, first + 3}, {{0, 0}, {1, 0}, {1, 1}, {0, 1}}, paint};
    tern_array_push(&shape->faces, face);
}

void tomb_shape_sheet(TombShape *shape, const TernVec3 corners[4], TombPaint paint)
{
    tomb_shape_quad(shape, corners, paint);
    tomb_shape_quad(shape, (const TernVec3[]){corners[1], corners[0], corners[3], corners[2]}, paint);
    memcpy(shape->faces.items[shape->faces.count - 1].uv, (TernVec2[]){{1, 0}, {0, 0}, {0, 1}, {1, 1}},
           4 * sizeof(TernVec2));
}

void tomb_shape_box(TombShape *shape, TernVec3 min, TernVec3 max, TombPaint paint)
{
    // The bits of a corner choose the larger x, y and z.
    static const int SIDES[6][4] = {{0, 1, 3, 2}, {1, 5, 7, 3}, {5, 4, 6, 7}, {4, 0, 2, 6}, {4, 5, 1, 0}, {2, 3, 7, 6}};
    for (int side = 0; side < 6; side++) {
        TernVec3 corners[4];
        for (int i = 0; i < 4; i++) {
            const int corner = SIDES[side][i];
            corners[i] = tern_vec3(corner & 1 ? max.x : min.x, corner & 2 ? max.y : min.y, corner & 4 ? max.z : min.z);
        }
        tomb_shape_quad(shape, corners, paint);
    }
}

static bool is_point(const TombShapeRing *ring)
{
    return ring->radius_x == 0 && ring->radius_z == 0;
}

static int add_ring(TombShape *shape, const TombShapeRing *ring, int sides)
{
    const int first = (int)shape->vertices.count;
    for (int i = 0; i < (is_point(ring) ? 1 : sides); i++) {
        const float angle = TERN_TAU * (float)i / (float)sides;
        const TernVec3 out = tern_vec3(ring->radius_x * tern_sin(angle), 0, -ring->radius_z * tern_cos(angle));
        tern_array_push(&shape->vertices, tern_vec3_add(ring->center, out));
    }
    return first;
}

static void add_corner(TombShapeFace *face, int vertex, TernVec2 uv)
{
    if (!face->count || face->vertices[face->count - 1] != vertex) {
        face->vertices[face->count] = vertex;
        face->uv[face->count++] = uv;
    }
}

void tomb_shape_tube(TombShape *shape, const TombShapeRing *rings, int ring_count, int sides, TombPaint paint)
{
    int upper = add_ring(shape, rings, sides);
    for (int ring = 1; ring < ring_count; ring++) {
        const int lower = add_ring(shape, &rings[ring], sides);
        const int uppers = is_point(&rings[ring - 1]) ? 1 : sides, lowers = is_point(&rings[ring]) ? 1 : sides;
        const float top = (float)(ring - 1) / (float)(ring_count - 1), bottom = (float)ring / (float)(ring_count - 1);
        for (int i = 0; i < sides && uppers + lowers > 2; i++) {
            const float left = (float)i / (float)sides, right = (float)(i + 1) / (float)sides;
            TombShapeFace face = {.paint = paint};
            add_corner(&face, upper + i % uppers, tern_vec2(left, top));
            add_corner(&face, upper + (i + 1) % uppers, tern_vec2(right, top));
            add_corner(&face, lower + (i + 1) % lowers, tern_vec2(right, bottom));
            add_corner(&face, lower + i % lowers, tern_vec2(left, bottom));
            tern_array_push(&shape->faces, face);
        }
        upper = lower;
    }
}

void tomb_shape_transform(TombShape *shape, size_t first, TernAffine transform)
{
    for (size_t i = first; i < shape->vertices.count; i++) {
        shape->vertices.items[i] = tern_affine_point(&transform, shape->vertices.items[i]);
    }
}

void tomb_shape_place(TombShape *shape, size_t first, TernVec3 position, TernVec3 degrees)
{
    const TernQuat rotation = tern_quat_from_euler(tern_vec3_scale(degrees, TERN_PI / 180));
    tomb_shape_transform(shape, first, tern_affine_from_trs(position, rotation, tern_vec3(1, 1, 1)));
}

#include "facets.h"

#include "../view/pose.h"

#define EYE_DISTANCE 5.0f // In the model's radii.

enum {
    MOST_MESHES = 32,
    MOST_CORNERS = 1 << 18, // Of a frame's exhibits. A model that would pass it is cut short.
};

typedef struct Subject {
    TombFacets *facets;
    const TombLevelData *data;
    const TombModel *model;
    const TombTextures *textures;
} Subject;

// Null past the most that are shown.
static const TombMesh *mesh_of(const Subject *subject, uint32_t index)
{
    const TombLevelData *data = subject->data;
    return index < MOST_MESHES ? &data->meshes.items[data->mesh_pointers.items[subject->model->first_mesh + index]]
                               : NULL;
}

static void pose(const Subject *subject, float frame)
{
    const TombLevelData *data = subject->data;
    const bool animated = subject->model->animation < data->animations.count;
    const int32_t first = animated ? data->animations.items[subject->model->animation].first : 0;
    const TombStance before = {.animation = animated ? subject->model->animation : TOMB_NONE,
                               .frame = first + (int32_t)frame};
    TombStance next = before;
    next.frame++;
    tern_array_resize(&subject->facets->pose, subject->model->mesh_count);
    tomb_pose(data, subject->model, &before, &next, tern_fract(frame), subject->facets->pose.items);
}

static TernVec3 posed(const Subject *subject, uint32_t mesh, TombVec16 vertex)
{
    const TernTransform *place = &subject->facets->pose.items[mesh];
    return tern_vec3_add(place->position, tern_quat_rotate(place->rotation, tomb_metres_16(vertex)));
}

// The middle of the posed model's bounds, and in w the distance from there to its farthest vertex.
static TernVec4 measure(const Subject *subject)
{
    TernVec3 low = {1e9f, 1e9f, 1e9f}, high = {-1e9f, -1e9f, -1e9f}, middle = {0};
    float radius = 0;
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t m = 0; m < subject->model->mesh_count; m++) {
            const TombMesh *mesh = mesh_of(subject, m);
            for (uint32_t i = 0; mesh && i < mesh->vertices.count; i++) {
                const TernVec3 point = posed(subject, m, mesh->vertices.items[i]);
                low = tern_vec3_min(low, point);
                high = tern_vec3_max(high, point);
                radius = pass ? tern_max(radius, tern_vec3_distance(point, middle)) : 0;
            }
        }
        middle = tern_vec3_lerp(low, high, 0.5f);
    }
    return tern_vec4(middle.x, middle.y, middle.z, radius);
}

static void add_faces(const Subject *subject, const TombFaces *faces, uint32_t sides, bool colored)
{
    // The file's faces run clockwise.
    static const uint32_t order[] = {0, 2, 1, 0, 3, 2};
    TombFacets *facets = subject->facets;
    for (uint32_t i = 0; i < faces->count && facets->corners.count < MOST_CORNERS; i++) {
        const TombFace *face = &faces->items[i];
        const uint32_t entry = face->texture & 0x7fffu;
        const bool textured = !colored && subject->textures && entry < subject->textures->count;
        for (uint32_t k = 0; k < 3 * (sides - 2); k++) {
            TombFacetCorner corner = facets->vertices.items[face->vertices[order[k]]];
            const TernVec4 texel = textured ? subject->textures->table[4 * entry + order[k]] : tern_vec4(0, 0, -1, 0);
            corner.texel = tern_vec3(texel.x, texel.y, texel.z);
            corner.color =
                colored ? tomb_palette_color(subject->data, (uint8_t)face->texture) : (TernColor8){255, 255, 255, 255};
            tern_array_push(&facets->corners, corner);
        }
    }
}

// Each exhibit has a perspective of its own, so that one at the screen's edge is not stretched.
static TernVec4 project(const TombExhibit *exhibit, TernRect area, TernVec3 point)
{
    const float w = 1 - point.z / EYE_DISTANCE;
    const float x = (exhibit->center.x - area.x) * w + exhibit->radius * point.x,
                y = (exhibit->center.y - area.y) * w - exhibit->radius * point.y;
    const float depth = 1.4f * tern_clamp(exhibit->depth, 0, 1) - 0.7f;
    return tern_vec4(2 * x / area.width - w, w - 2 * y / area.height, depth * w - 0.02f * point.z, w);
}

void tomb_facets_add(TombFacets *facets, const TombLevelData *data, const TombModel *model,
                     const TombTextures *textures, const TombExhibit *exhibit, TernRect area)
{
    const Subject subject = {facets, data, model, textures};
    pose(&subject, tern_clamp(exhibit->frame, 0, 1000));
    const TernVec4 ball = measure(&subject);
    const float radius = ball.w;
    if (model->mesh_count > 1) {
        TernQuat *needle = &facets->pose.items[1].rotation;
        *needle = tern_quat_mul(*needle, tern_quat_from_axis_angle(tern_vec3(0, 1, 0), -exhibit->needle));
    }
    const TernVec3 across = {1, 0, 0};
    const TernQuat spun = tern_quat_mul(tern_quat_from_axis_angle(tern_vec3(0, 1, 0), exhibit->yaw + TERN_PI),
                                        tern_quat_from_axis_angle(across, -exhibit->lean));
    const TernQuat turn = tern_quat_mul(tern_quat_from_axis_angle(across, exhibit->pitch), spun);
    for (uint32_t m = 0; radius > 0 && m < model->mesh_count; m++) {
        const TombMesh *mesh = mesh_of(&subject, m);
        if (!mesh) {
            continue;
        }
        const TernQuat facing = tern_quat_mul(turn, facets->pose.items[m].rotation);
        tern_array_resize(&facets->vertices, mesh->vertices.count);
        for (uint32_t i = 0; i < mesh->vertices.count; i++) {
            const TernVec3 own =
                tern_vec3_sub(posed(&subject, m, mesh->vertices.items[i]), tern_vec3(ball.x, ball.y, ball.z));
            const TernVec3 point = tern_vec3_scale(own, 1 / radius);
            facets->vertices.items[i] = (TombFacetCorner){
                .clip = project(exhibit, area, tern_quat_rotate(turn, point)),
                .normal = i < mesh->normals.count
                              ? tern_quat_rotate(facing, tern_vec3_normalize(tomb_metres_16(mesh->normals.items[i])))
                              : tern_vec3(0, 0, 1),
                .glow = {exhibit->light, exhibit->alpha}};
        }
        add_faces(&subject, &mesh->quads, 4, false);
        add_faces(&subject, &mesh->triangles, 3, false);
        add_faces(&subject, &mesh->colored_quads, 4, true);
        add_faces(&subject, &mesh->colored_triangles, 3, true);
    }
}

void tomb_facets_free(TombFacets *facets)
{
    tern_array_free(&facets->corners);
    tern_array_free(&facets->vertices);
    tern_array_free(&facets->pose);
}

#include "poser.h"

const TombModel *model_of(const TombLevelData *level, int type)
{
    uint32_t i = 0;
    while (i < level->models.count && level->models.items[i].type != (uint32_t)type) {
        i++;
    }
    TERN_ASSERT(i < level->models.count, "there is no model of type %d", type);
    return &level->models.items[i];
}

const TombAnimation *animation_of(const TombLevelData *level, int type, int number)
{
    return &level->animations.items[model_of(level, type)->animation + number];
}

int frames_of(const TombAnimation *animation)
{
    return animation->last - animation->first + 1;
}

static TernVec3 vector_at(const uint16_t *words, size_t stride)
{
    return tern_vec3((int16_t)words[0], (int16_t)words[stride], (int16_t)words[2 * stride]);
}

static TernQuat rotation_at(const uint16_t *keyframe, int joint)
{
    const uint32_t bits = keyframe[10 + 2 * joint] | (uint32_t)keyframe[11 + 2 * joint] << 16;
    const TernVec3 steps = {(float)(bits >> 20 & 1023), (float)(bits >> 10 & 1023), (float)(bits & 1023)};
    return tern_quat_from_euler(tern_vec3_scale(steps, TERN_TAU / 1024));
}

Posed pose(const TombLevelData *level, int type, int number, int frame)
{
    const TombModel *model = model_of(level, type);
    const TombAnimation *animation = animation_of(level, type, number);
    const size_t size = 10 + 2 * (size_t)model->mesh_count;
    const uint16_t *from = &level->frames.items[animation->frame_offset / 2 + (size_t)(frame / animation->rate) * size];
    const uint16_t *to = frame % animation->rate ? from + size : from;
    const float t = (float)(frame % animation->rate) / (float)animation->rate;
    Posed posed = {.count = model->mesh_count,
                   .stored = {tern_vec3_lerp(vector_at(from, 2), vector_at(to, 2), t),
                              tern_vec3_lerp(vector_at(from + 1, 2), vector_at(to + 1, 2), t)}};
    TernAffine stack[TOMB_MOST_JOINTS + 1] = {0}, current = tern_affine_identity();
    int depth = 0;
    for (int i = 0; i < posed.count; i++) {
        TernVec3 offset = tern_vec3_lerp(vector_at(from + 6, 1), vector_at(to + 6, 1), t);
        if (i > 0) {
            const int32_t *node = &level->trees.items[model->tree + 4 * (uint32_t)(i - 1)];
            if (node[0] & 1) {
                TERN_ASSERT(depth > 0, "joint %d pops an empty stack", i);
                current = stack[--depth];
            }
            if (node[0] & 2) {
                stack[depth++] = current;
            }
            offset = tern_vec3((float)node[1], (float)node[2], (float)node[3]);
        }
        const TernAffine local = tern_affine_from_trs(
            offset, tern_quat_slerp(rotation_at(from, i), rotation_at(to, i), t), tern_vec3(1, 1, 1));
        posed.joints[i] = current = tern_affine_mul(&current, &local);
        posed.meshes[i] = &level->meshes.items[level->mesh_pointers.items[model->first_mesh + i]];
    }
    return posed;
}

TernVec3 posed_vertex(const Posed *posed, int joint, uint32_t vertex)
{
    const TombVec16 point = posed->meshes[joint]->vertices.items[vertex];
    return tern_affine_point(&posed->joints[joint], tern_vec3(point.x, point.y, point.z));
}

TernBounds posed_bounds(const Posed *posed, int first, int last)
{
    TernBounds bounds = tern_bounds_empty();
    for (int joint = first; joint <= last; joint++) {
        for (uint32_t i = 0; i < posed->meshes[joint]->vertices.count; i++) {
            bounds = tern_bounds_add(bounds, posed_vertex(posed, joint, i));
        }
    }
    return bounds;
}

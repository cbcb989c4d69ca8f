// Keyframes, and what follows from a pose.
#include "animation.h"

#include "points.h"

enum {
    OFFSET_WORD = 6,
    COUNT_WORD = 9,
    HEAD_WORDS = 10,
    POP = 1,
    PUSH = 2,
};

// Null unless it is whole.
static const uint16_t *keyframe_of(const TombLevelData *data, const TombAnimation *animation, int32_t index)
{
    const uint64_t first = animation->frame_offset / 2;
    if (first + HEAD_WORDS > data->frames.count) {
        return NULL;
    }
    const uint16_t meshes = data->frames.items[first + COUNT_WORD];
    const uint64_t words = HEAD_WORDS + 2u * meshes, at = first + (uint64_t)index * words;
    const bool whole = at + words <= data->frames.count && data->frames.items[at + COUNT_WORD] <= meshes;
    return whole ? data->frames.items + at : NULL;
}

TombBlend tomb_blend(const TombLevelData *data, int32_t animation, int32_t frame)
{
    TombBlend blend = {.whole = 1};
    if ((uint32_t)animation < data->animations.count) {
        const TombAnimation *own = &data->animations.items[animation];
        const int32_t k = tomb_within(frame, own->first, TERN_MAX(own->first, own->last)) - own->first;
        blend.whole = TERN_MAX(own->rate, 1);
        blend.part = k % blend.whole;
        blend.from = keyframe_of(data, own, k / blend.whole);
        blend.to = blend.from && blend.part ? keyframe_of(data, own, k / blend.whole + 1) : NULL;
        blend.to = blend.to ? blend.to : blend.from;
    }
    return blend;
}

static TombLength blend_word(TombBlend blend, int word)
{
    if (!blend.from) {
        return (TombLength){0};
    }
    return tomb_between((TombLength){(int16_t)blend.from[word]}, (TombLength){(int16_t)blend.to[word]}, blend.part,
                        blend.whole);
}

TombExtent tomb_blend_bounds(TombBlend blend)
{
    return (TombExtent){{blend_word(blend, 0), blend_word(blend, 2), blend_word(blend, 4)},
                        {blend_word(blend, 1), blend_word(blend, 3), blend_word(blend, 5)}};
}

TombLength3 tomb_blend_offset(TombBlend blend)
{
    return (TombLength3){blend_word(blend, OFFSET_WORD), blend_word(blend, OFFSET_WORD + 1),
                         blend_word(blend, OFFSET_WORD + 2)};
}

static TombAngle angle_of(const uint16_t *keyframe, uint32_t mesh, int shift)
{
    if (!keyframe || mesh >= keyframe[COUNT_WORD]) {
        return (TombAngle){0};
    }
    const uint16_t *words = keyframe + HEAD_WORDS + 2 * mesh;
    return (TombAngle){(int32_t)((words[0] | (uint32_t)words[1] << 16) >> shift & 1023) * 64};
}

static TombAngle blend_angle(TombBlend blend, uint32_t mesh, int shift)
{
    const TombAngle from = angle_of(blend.from, mesh, shift);
    const TombAngle turn = tomb_angle_between(from, angle_of(blend.to, mesh, shift));
    return tomb_turn(from, (TombAngle){turn.value * blend.part / blend.whole});
}

TombAngle3 tomb_blend_rotation(TombBlend blend, uint32_t mesh)
{
    return (TombAngle3){blend_angle(blend, mesh, 20), blend_angle(blend, mesh, 10), blend_angle(blend, mesh, 0)};
}

TombExtent tomb_item_bounds(const Tomb *tomb, const TombItem *item)
{
    return tomb_blend_bounds(tomb_blend(tomb->data, item->animation, item->frame));
}

static TombLength3 turned(TombLength3 point, int32_t sine, int32_t cosine)
{
    const int64_t x = point.x.value, z = point.z.value;
    return tomb_point((int32_t)((x * cosine + z * sine) >> 14), point.y.value,
                      (int32_t)((z * cosine - x * sine) >> 14));
}

TombLength3 tomb_to_world(const TombItem *item, TombLength3 point)
{
    return tomb_point_add(item->position, turned(point, tomb_sin(item->rotation.y), tomb_cos(item->rotation.y)));
}

TombLength3 tomb_to_item(const TombItem *item, TombLength3 point)
{
    return turned(tomb_point_sub(point, item->position), -tomb_sin(item->rotation.y), tomb_cos(item->rotation.y));
}

// A joint, measured from the item's position so that floats hold it well.
typedef struct Joint {
    TernVec3 position;
    TernQuat rotation;
} Joint;

static TernQuat about(float x, float y, float z, TombAngle angle)
{
    return tern_quat_from_axis_angle(tern_vec3(x, y, z), (float)tomb_wrap(angle).value * (TERN_TAU / 65536));
}

static Joint joint_from(Joint parent, TombLength3 offset, TombAngle3 turn)
{
    const TernVec3 moved = tern_vec3((float)offset.x.value, (float)offset.y.value, (float)offset.z.value);
    const TernQuat own =
        tern_quat_mul(about(0, 1, 0, turn.y), tern_quat_mul(about(1, 0, 0, turn.x), about(0, 0, 1, turn.z)));
    return (Joint){tern_vec3_add(parent.position, tern_quat_rotate(parent.rotation, moved)),
                   tern_quat_mul(parent.rotation, own)};
}

static int32_t whole_of(float value)
{
    return (int32_t)tern_round(tern_clamp(value, -1e9f, 1e9f));
}

static TombSphere sphere_of(const TombItem *item, Joint joint, const TombMesh *mesh)
{
    const TernVec3 own = tern_vec3(mesh->center.x, mesh->center.y, mesh->center.z);
    const TernVec3 at = tern_vec3_add(joint.position, tern_quat_rotate(joint.rotation, own));
    return (TombSphere){tomb_point_add(item->position, tomb_point(whole_of(at.x), whole_of(at.y), whole_of(at.z))),
                        {mesh->radius}};
}

uint32_t tomb_item_spheres(const Tomb *tomb, const TombItem *item, TombSphere spheres[TOMB_MOST_SPHERES])
{
    const TombLevelData *data = tomb->data;
    const TombModel *model = tomb_model_of(data, item->type);
    const uint32_t count = model ? TERN_MIN(model->mesh_count, (uint32_t)TOMB_MOST_SPHERES) : 0;
    const TombBlend blend = tomb_blend(data, item->animation, item->frame);
    Joint joint = joint_from((Joint){.rotation = tern_quat_identity()}, tomb_point(0, 0, 0), item->rotation);
    Joint stack[TOMB_MOST_SPHERES];
    uint32_t depth = 0;
    for (uint32_t i = 0; i < count; i++) {
        TombLength3 offset = tomb_blend_offset(blend);
        if (i > 0) {
            const int32_t *node = data->trees.items + model->tree + 4 * (i - 1);
            if (node[0] & POP && depth > 0) {
                joint = stack[--depth];
            }
            if (node[0] & PUSH) {
                stack[depth++] = joint;
            }
            offset = tomb_point(node[1], node[2], node[3]);
        }
        joint = joint_from(joint, offset, tomb_blend_rotation(blend, i));
        spheres[i] = sphere_of(item, joint, &data->meshes.items[data->mesh_pointers.items[model->first_mesh + i]]);
    }
    return count;
}

#include "pose.h"

#include "../arms/parts.h"
#include "../things/kind.h"

#define LEAP 2.0f // Metres. What goes farther in one tick has been put there.

enum {
    DEEPEST = 64
};

TombStance tomb_stance_of(const Tomb *tomb, const TombItem *item)
{
    TombStance stance = {.type = item->type,
                         .animation = item->animation,
                         .frame = item->frame,
                         .position = item->position,
                         .rotation = item->rotation,
                         .neck = item->neck,
                         .neck_meshes = item->neck_meshes};
    if (item != tomb->lara) {
        return stance;
    }
    const TombLara *her = tomb->her;
    TombItem flinching = *item;
    if (her->flinch && tomb_set_animation(tomb, &flinching, her->flinch, her->flinch_time.value)) {
        stance.animation = flinching.animation;
        stance.frame = flinching.frame;
    }
    stance.torso = her->torso;
    stance.head = her->head;
    stance.armed = tomb_is_armed(tomb) && tomb_arms_keyframe(tomb->data, her->arms.gun, 0).from;
    stance.gun = her->arms.gun;
    stance.left = her->arms.left;
    stance.right = her->arms.right;
    return stance;
}

int32_t tomb_mesh_model(const Tomb *tomb, const TombItem *item, uint32_t mesh)
{
    const uint32_t bit = mesh < 32 ? 1u << mesh : 0;
    const int32_t type = item->extra_meshes & bit   ? TOMB_TYPE_EXTRA
                         : item->armed_meshes & bit ? tomb_gun_facts(TOMB_PISTOLS)->model
                         : item == tomb->lara       ? tomb_arms_mesh_model(tomb, (int32_t)mesh)
                                                    : 0;
    const TombModel *model = type ? tomb_model_of(tomb->data, type) : NULL;
    return model && mesh < model->mesh_count ? type : item->type;
}

static float share_of(TombBlend blend)
{
    return blend.whole > 0 ? (float)blend.part / (float)blend.whole : 0;
}

static TombBlend only(const uint16_t *keyframe)
{
    return (TombBlend){keyframe, keyframe, 0, 1};
}

// As rotations, since angles taken one by one can swing a limb the long way round.
static TernQuat turn_of(const TombStance *stance, TombBlend blend, uint32_t mesh)
{
    TernQuat turn = tomb_quat_of(tomb_blend_rotation(only(blend.from), mesh));
    if (blend.part > 0) {
        turn = tern_quat_slerp(turn, tomb_quat_of(tomb_blend_rotation(only(blend.to), mesh)), share_of(blend));
    }
    if (mesh < 32 && stance->neck_meshes >> mesh & 1) {
        turn = tern_quat_mul(turn, tomb_quat_of((TombAngle3){.y = stance->neck}));
    }
    return mesh == TOMB_MESH_TORSO || mesh == TOMB_MESH_HEAD
               ? tern_quat_mul(turn, tomb_quat_of(mesh == TOMB_MESH_HEAD ? stance->head : stance->torso))
               : turn;
}

// A joint's rotation in the world. An arm with a hand gun points where it aims, whatever her torso does.
static TernQuat joint_of(const TombLevelData *data, const TombStance *stance, TombBlend blend, uint32_t mesh,
                         TernQuat parent)
{
    if (stance->armed && mesh >= TOMB_MESH_RIGHT_SHOULDER && mesh <= TOMB_MESH_LEFT_HAND) {
        const TombArm *arm = mesh < TOMB_MESH_LEFT_SHOULDER ? &stance->right : &stance->left;
        blend = tomb_arms_keyframe(data, stance->gun, arm->frame);
        if (stance->gun != TOMB_SHOTGUN && (mesh == TOMB_MESH_RIGHT_SHOULDER || mesh == TOMB_MESH_LEFT_SHOULDER)) {
            parent =
                tern_quat_mul(tomb_quat_of(stance->rotation), tomb_quat_of((TombAngle3){arm->pitch, arm->yaw, {0}}));
        }
    }
    return tern_quat_mul(parent, turn_of(stance, blend, mesh));
}

static TernTransform root_of(const TombStance *stance, TombBlend blend)
{
    const TernQuat facing = tomb_quat_of(stance->rotation);
    const TernVec3 offset = tern_quat_rotate(facing, tomb_metres_of(tomb_blend_offset(blend)));
    return (TernTransform){tern_vec3_add(tomb_metres_of(stance->position), offset),
                           tern_quat_mul(facing, turn_of(stance, blend, 0)),
                           {1, 1, 1}};
}

void tomb_pose(const TombLevelData *data, const TombModel *model, const TombStance *before, const TombStance *now,
               float progress, TernTransform *meshes)
{
    const TombBlend blends[] = {tomb_blend(data, before->animation, before->frame),
                                tomb_blend(data, now->animation, now->frame)};
    const TernTransform from = root_of(before, blends[0]), to = root_of(now, blends[1]);
    progress = before->type == now->type && tern_vec3_distance(from.position, to.position) < LEAP ? progress : 1;
    TernTransform at = {tern_vec3_lerp(from.position, to.position, progress),
                        tern_quat_nlerp(from.rotation, to.rotation, progress),
                        {1, 1, 1}};
    TernTransform stack[DEEPEST];
    size_t depth = 0;
    for (uint32_t mesh = 0; mesh < model->mesh_count; mesh++) {
        const size_t node = model->tree + (size_t)4 * mesh - 4;
        if (mesh > 0 && node + 4 <= data->trees.count) {
            const int32_t *tree = &data->trees.items[node];
            at = (tree[0] & 1) && depth > 0 ? stack[--depth] : at;
            if ((tree[0] & 2) && depth < DEEPEST) {
                stack[depth++] = at;
            }
            const TernVec3 offset = tomb_metres((float)tree[1], (float)tree[2], (float)tree[3]);
            at.position = tern_vec3_add(at.position, tern_quat_rotate(at.rotation, offset));
            const TernQuat turn = joint_of(data, now, blends[1], mesh, at.rotation);
            at.rotation = progress == 1
                              ? turn
                              : tern_quat_nlerp(joint_of(data, before, blends[0], mesh, at.rotation), turn, progress);
        }
        meshes[mesh] = at;
    }
}

TombLighting tomb_lighting_at(const TombRoom *room, TernVec3 point)
{
    const float ambient = 8191.0f - room->ambient;
    float best = ambient;
    TernVec3 to_light = {0, 1, 0};
    for (uint32_t i = 0; i < room->lights.count; i++) {
        const TombLight *light = &room->lights.items[i];
        const TernVec3 toward = tern_vec3_sub(tomb_metres_32(light->position), point);
        const float reach = (float)light->falloff / TOMB_METRE, spread = reach * reach + tern_vec3_dot(toward, toward);
        const float lit = ambient + (spread > 0 ? light->intensity * reach * reach / spread : 0);
        to_light = lit > best ? tern_vec3_normalize(toward) : to_light;
        best = tern_max(best, lit);
    }
    return (TombLighting){8191 - (ambient + best) / 2, (best - ambient) / 2, to_light};
}

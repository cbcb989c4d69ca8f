// Which meshes and poses show her guns. Nothing here changes the game.
#include "parts.h"

static bool holds(const Tomb *tomb, const TombArm *arm)
{
    const int32_t frame = arm->frame;
    const bool empty_handed = tomb->her->arms.gun == TOMB_SHOTGUN
                                  ? (frame >= TOMB_LONG_REACHING && frame < TOMB_LONG_GRIPPED) ||
                                        (frame >= TOMB_LONG_LET_GO && frame <= TOMB_LONG_STOWED)
                                  : frame >= TOMB_HAND_REACHING && frame < TOMB_HAND_GRIPPED;
    return tomb_is_armed(tomb) && !empty_handed;
}

static int32_t holster_model(const Tomb *tomb, const TombArm *arm)
{
    const TombArms *arms = &tomb->her->arms;
    if (arms->gun != TOMB_SHOTGUN && holds(tomb, arm)) {
        return 0;
    }
    const TombGun guns[] = {arms->holstered, TOMB_PISTOLS, TOMB_MAGNUMS, TOMB_UZIS};
    for (size_t i = 0; i < TERN_COUNT(guns); i++) {
        if ((uint32_t)guns[i] < TOMB_GUN_COUNT && guns[i] != TOMB_SHOTGUN && tomb_inventory(tomb)->guns[guns[i]]) {
            return tomb_gun_facts(guns[i])->model;
        }
    }
    return 0;
}

int32_t tomb_arms_mesh_model(const Tomb *tomb, int32_t mesh)
{
    const TombArms *arms = &tomb->her->arms;
    const TombArm *arm = mesh == TOMB_MESH_LEFT_THIGH || mesh == TOMB_MESH_LEFT_HAND ? &arms->left : &arms->right;
    switch (mesh) {
    case TOMB_MESH_LEFT_THIGH:
    case TOMB_MESH_RIGHT_THIGH:
        return holster_model(tomb, arm);
    case TOMB_MESH_LEFT_HAND:
    case TOMB_MESH_RIGHT_HAND:
        return holds(tomb, arm) ? tomb_gun_facts(arms->gun)->model : 0;
    case TOMB_MESH_TORSO:
        return tomb_inventory(tomb)->guns[TOMB_SHOTGUN] && !(arms->gun == TOMB_SHOTGUN && holds(tomb, arm))
                   ? tomb_gun_facts(TOMB_SHOTGUN)->model
                   : 0;
    case TOMB_MESH_HEAD:
        return tomb->her->hands == TOMB_HANDS_READY && tomb->state->keys & TOMB_KEY_ACTION
                   ? tomb_gun_facts(TOMB_UZIS)->model
                   : 0;
    default:
        return 0;
    }
}

TombBlend tomb_arms_keyframe(const TombLevelData *data, TombGun gun, int32_t frame)
{
    const TombModel *model = tomb_model_of(data, tomb_gun_facts(gun == TOMB_SHOTGUN ? gun : TOMB_PISTOLS)->model);
    frame = tomb_within(frame, 0, TOMB_LONG_LAST);
    for (uint32_t i = model ? model->animation : UINT32_MAX; i < data->animations.count; i++) {
        const TombAnimation *animation = &data->animations.items[i];
        const int32_t rate = TERN_MAX(animation->rate, 1);
        const int32_t count = (TERN_MAX(animation->last - animation->first, 0) + rate - 1) / rate + 1;
        if (frame < count) {
            return tomb_blend(data, (int32_t)i, animation->first + frame * rate);
        }
        frame -= count;
    }
    return tomb_blend(data, TOMB_NONE, 0);
}

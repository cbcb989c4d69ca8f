#include "scene.h"

bool tomb_begin_scene(Tomb *tomb, int32_t animation, TombLaraState state, bool *borrowed)
{
    TombItem *lara = tomb->lara;
    *borrowed = tomb_borrow_animation(tomb, lara, TOMB_TYPE_EXTRA, animation, 0);
    if (!*borrowed) {
        return tomb_begin_use(tomb, state);
    }
    lara->state = lara->goal = (int32_t)state;
    tomb->her->hands = TOMB_HANDS_BUSY;
    return true;
}

static bool is_her_own(const Tomb *tomb, int32_t animation)
{
    TombItem trial = *tomb->lara;
    trial.animation = animation;
    return tomb_set_animation(tomb, &trial, tomb_animation_number(tomb, &trial), 0);
}

void tomb_end_stray_scene(Tomb *tomb)
{
    TombItem *lara = tomb->lara;
    const TombAnimation *animation = tomb_animation_of(tomb->data, lara);
    if (animation && lara->health.value > 0 && lara->frame >= animation->last &&
        animation->next_animation <= lara->animation && !is_her_own(tomb, animation->next_animation) &&
        tomb_set_animation(tomb, lara, TOMB_ANIM_STAND, 0)) {
        lara->state = lara->goal = TOMB_STATE_STAND;
    }
}

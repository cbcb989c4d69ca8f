// Getting onto a ledge from the ground.
#include "rules.h"

/// The upward speed that brings her hands to a ledge so high.
static TombSpeed leap_for(TombLength height)
{
    int32_t square = 2 * TOMB_GRAVITY.value * (height.value - TOMB_LEAP_REACH.value), root = 0;
    while ((root + 1) * (root + 1) <= square) {
        root++;
    }
    return (TombSpeed){-root - TOMB_LEAP_SPARE.value};
}

bool tomb_lara_vault(Tomb *tomb, TombProbe *probe)
{
    TombItem *lara = tomb->lara;
    TombLength height = tern_unit_scale(probe->front.floor, -1);
    if (!tomb_lara_grasps(tomb) || !tomb_lara_faces_ledge(tomb, probe, TOMB_VAULT_ANGLE) ||
        height.value < TOMB_VAULT_LOW.value - TOMB_VAULT_SLACK.value || tern_unit_less(TOMB_LEAP_MOST, height)) {
        return false;
    }
    if (height.value <= TOMB_VAULT_HIGH.value + TOMB_VAULT_SLACK.value) {
        bool low = height.value <= TOMB_VAULT_LOW.value + TOMB_VAULT_SLACK.value;
        TombLaraAnimation animation = low ? TOMB_ANIM_VAULT_2 : TOMB_ANIM_VAULT_3;
        if (!tomb_lara_fits_on_ledge(probe) || !tomb_lara_has(tomb, animation)) {
            return false;
        }
        tomb_lara_force(tomb, animation, 0, TOMB_STATE_CLIMB);
        lara->goal = TOMB_STATE_STAND;
        lara->position.y.value += (low ? TOMB_VAULT_LOW : TOMB_VAULT_HIGH).value - height.value;
        tomb->her->hands = TOMB_HANDS_BUSY;
    } else {
        tomb_lara_force(tomb, TOMB_ANIM_STAND, 0, TOMB_STATE_STAND);
        lara->goal = TOMB_STATE_JUMP_UP;
        tomb->her->leap = leap_for(height);
        tomb_lara_step(tomb);
    }
    tomb_lara_square_up(tomb);
    tomb_lara_shift(tomb, probe);
    return true;
}

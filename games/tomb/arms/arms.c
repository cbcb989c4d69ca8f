#include "arms.h"

#include "../lara/lara.h"

bool tomb_is_armed(const Tomb *tomb)
{
    const TombHands hands = tomb->her->hands;
    return hands == TOMB_HANDS_DRAWING || hands == TOMB_HANDS_HOLSTERING || hands == TOMB_HANDS_READY;
}

void tomb_arms_tick(Tomb *tomb)
{
    tomb->her->arms.fired = false;
}

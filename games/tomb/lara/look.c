// Turning her head and torso to look around.
#include "rules.h"

bool tomb_lara_look(Tomb *tomb)
{
    if (!tomb_lara_holds(tomb, TOMB_KEY_LOOK)) {
        return false;
    }
    TombLara *her = tomb->her;
    bool afloat = her->medium == TOMB_AT_SURFACE;
    int32_t pitch = tomb_lara_axis(tomb, TOMB_KEY_FORWARD, TOMB_KEY_BACK);
    TombAngle rate = afloat ? TOMB_LOOK_AFLOAT_RATE : TOMB_LOOK_RATE;
    TombAngle most = afloat ? TOMB_LOOK_AFLOAT_PITCH : pitch < 0 ? TOMB_LOOK_DOWN : TOMB_LOOK_UP;
    tomb_lara_swing(&her->head.y, tomb_lara_axis(tomb, TOMB_KEY_LEFT, TOMB_KEY_RIGHT), rate, TOMB_LOOK_ASIDE);
    tomb_lara_swing(&her->head.x, pitch, rate, most);
    her->torso = her->head;
    her->looking = true;
    tomb->camera->wish = (TombCameraWish){.mode = TOMB_LOOK_CAMERA,
                                          .angle = tern_unit_add(her->head.y, her->torso.y),
                                          .elevation = tern_unit_add(her->head.x, her->torso.x)};
    return true;
}

void tomb_lara_relax(Tomb *tomb)
{
    TombLara *her = tomb->her;
    TombAngle *angles[] = {&her->head.x, &her->head.y, &her->torso.x, &her->torso.y};
    for (size_t i = 0; i < TERN_COUNT(angles) && !her->looking; i++) {
        int32_t angle = tomb_wrap(*angles[i]).value;
        angles[i]->value = abs(angle) < TOMB_LOOK_REST.value ? 0 : angle - angle / 8;
    }
}

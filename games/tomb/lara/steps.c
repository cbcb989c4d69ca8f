// The small steps that Lara's states share.
#include "rules.h"

void tomb_lara_swing(TombAngle *angle, int32_t way, TombAngle step, TombAngle most)
{
    angle->value += way * step.value;
    if (way * angle->value > most.value) {
        angle->value = way * most.value;
    }
}

void tomb_lara_ease(TombAngle *angle, TombAngle step)
{
    angle->value -= tomb_within(angle->value, -step.value, step.value);
}

void tomb_lara_steer(Tomb *tomb, TombAngle most)
{
    tomb_lara_swing(&tomb->her->turn_rate, tomb_lara_axis(tomb, TOMB_KEY_LEFT, TOMB_KEY_RIGHT), TOMB_TURN_GAIN, most);
}

void tomb_lara_force(Tomb *tomb, TombLaraAnimation animation, int32_t frame, TombLaraState state)
{
    if (!tomb_set_animation(tomb, tomb->lara, (int32_t)animation, frame)) {
        tomb_set_animation(tomb, tomb->lara, TOMB_ANIM_STAND, 0);
    }
    tomb->lara->state = tomb->lara->goal = (int32_t)state;
}

bool tomb_lara_has(const Tomb *tomb, TombLaraAnimation animation)
{
    TombItem trial = *tomb->lara;
    return tomb_set_animation(tomb, &trial, (int32_t)animation, 0);
}

bool tomb_lara_within(const Tomb *tomb, TombLaraAnimation animation, int32_t first, int32_t last)
{
    int32_t frame = tomb_lara_frame(tomb);
    return tomb_lara_animation(tomb) == (int32_t)animation && frame >= first && frame <= last;
}

TombLength3 tomb_lara_ahead(const Tomb *tomb, TombAngle heading, TombLength distance, TombLength dy)
{
    return tomb_point_add(tomb_point_along(tomb->lara->position, heading, distance), (TombLength3){.y = dy});
}

void tomb_lara_find_room(Tomb *tomb, TombLength dy)
{
    TombLength3 at = tomb->lara->position;
    at.y = tern_unit_add(at.y, dy);
    tomb->lara->room = tomb_find_cell(tomb, tomb->lara->room, at).room;
}

void tomb_lara_head(Tomb *tomb, int quarters)
{
    tomb->her->move_angle = tomb_turn(tomb->lara->rotation.y, TOMB_QUARTERS(quarters));
}

TombProbeDesc tomb_lara_body(const Tomb *tomb, TombLength drop, TombLength rise, TombLength head)
{
    return (TombProbeDesc){
        .position = tomb->lara->position,
        .old = tomb->her->old,
        .room = tomb->lara->room,
        .height = TOMB_LARA_HEIGHT,
        .radius = TOMB_LARA_RADIUS,
        .facing = tomb->her->move_angle,
        .drop = drop,
        .rise = tern_unit_scale(rise, -1),
        .head = head,
    };
}

void tomb_lara_shift(Tomb *tomb, TombProbe *probe)
{
    tomb->lara->position = tomb_point_add(tomb->lara->position, probe->shift);
    probe->shift = (TombLength3){0};
}

void tomb_lara_snap(Tomb *tomb, const TombProbe *probe)
{
    if (probe->middle.floor.value != TOMB_WALL_Y) {
        tomb->lara->position.y.value += probe->middle.floor.value;
    }
}

void tomb_lara_balk(Tomb *tomb)
{
    tomb->lara->position = tomb->her->old;
    tomb_lara_force(tomb, TOMB_ANIM_STAND, 0, TOMB_STATE_STAND);
    tomb->lara->speed = tomb->lara->fall_speed = (TombSpeed){0};
    tomb->lara->airborne = false;
}

void tomb_lara_glance(Tomb *tomb, const TombProbe *probe)
{
    int32_t way = (probe->hit == TOMB_HIT_LEFT) - (probe->hit == TOMB_HIT_RIGHT);
    tomb->lara->rotation.y = tomb_turn(tomb->lara->rotation.y, tern_unit_scale(TOMB_TURN_OFF_WALL, way));
}

void tomb_lara_drop(Tomb *tomb, bool backward)
{
    if (backward) {
        tomb_lara_force(tomb, TOMB_ANIM_FALL_BACK, 0, TOMB_STATE_FALL_BACK);
    } else {
        tomb_lara_force(tomb, TOMB_ANIM_FALL, 0, TOMB_STATE_JUMP_FORWARD);
    }
    tomb->lara->airborne = true;
    tomb->lara->fall_speed = (TombSpeed){0};
}

bool tomb_lara_faces_ledge(const Tomb *tomb, const TombProbe *probe, TombAngle tolerance)
{
    TombAngle yaw = tomb->lara->rotation.y;
    return probe->hit == TOMB_HIT_FRONT &&
           abs(probe->left.floor.value - probe->right.floor.value) < TOMB_LEDGE_UNEVEN.value &&
           abs(tomb_angle_between(yaw, tomb_nearest_axis(yaw)).value) <= tolerance.value;
}

bool tomb_lara_fits_on_ledge(const TombProbe *probe)
{
    return probe->front.floor.value >= probe->front.ceiling.value &&
           probe->left.floor.value >= probe->left.ceiling.value &&
           probe->right.floor.value >= probe->right.ceiling.value;
}

void tomb_lara_square_up(Tomb *tomb)
{
    tomb->lara->rotation.y = tomb_nearest_axis(tomb->lara->rotation.y);
}

#include "steering.h"

#define FASTEST_TURN 0.6f   // Radians a second.
#define SETTLING 0.5f       // Seconds in which the last of an error shrinks to 37%.
#define RATE_SETTLING 0.12f // The same for a lack of rate.

float space_rcs_mix(TernVec3 arm, TernVec3 direction, TernVec3 turn, TernVec3 shift)
{
    const TernVec3 axis = tern_vec3_normalize(tern_vec3_cross(arm, direction));
    const float sum = tern_vec3_dot(axis, tern_vec3_clamp_length(turn, 1)) +
                      tern_vec3_dot(direction, tern_vec3_clamp_length(shift, 1));
    return sum >= 0.01f ? tern_min(sum, 1) : 0;
}

TernVec3 space_gimbal(TernVec3 arm, TernVec3 direction, float angle, TernVec3 turn)
{
    const TernVec3 push = tern_vec3_cross(turn, tern_vec3_normalize(arm));
    const TernVec3 across = tern_vec3_add_scaled(push, direction, -tern_vec3_dot(push, direction));
    return tern_vec3_scale(tern_vec3_clamp_length(across, 1), angle);
}

static float full_rate(float agility)
{
    return tern_min(FASTEST_TURN, tern_sqrt(0.5f * agility));
}

TernVec3 space_full_rates(TernVec3 agility)
{
    return tern_vec3(full_rate(agility.x), full_rate(agility.y), full_rate(agility.z));
}

// It plans to brake with half of what it has.
static float closing_rate(float error, float agility)
{
    const float size = tern_abs(error);
    return tern_sign(error) * tern_min(full_rate(agility), tern_min(tern_sqrt(agility * size), size / SETTLING));
}

TernVec3 space_closing_rates(TernVec3 error, TernVec3 agility)
{
    // Pitch and yaw close as one, so that the nose takes the short way.
    const float off = tern_sqrt(error.x * error.x + error.z * error.z);
    const float scale = off > 0 ? closing_rate(off, tern_min(agility.x, agility.z)) / off : 0;
    return tern_vec3(error.x * scale, closing_rate(error.y, agility.y), error.z * scale);
}

TernVec3 space_pointing_error(TernVec3 direction)
{
    const TernVec3 nose = {0, 1, 0}, axis = tern_vec3_cross(nose, direction);
    if (tern_vec3_length(axis) < 1e-6f) {
        return tern_vec3(direction.y < 0 ? TERN_PI : 0, 0, 0);
    }
    return tern_vec3_scale(tern_vec3_normalize(axis), tern_vec3_angle(nose, direction));
}

static float turn_for(float lack, float agility)
{
    return agility > 0 && tern_abs(lack) > 1e-5f ? tern_clamp(lack / (RATE_SETTLING * agility), -1, 1) : 0;
}

TernVec3 space_turn_for(TernVec3 lack, TernVec3 agility)
{
    return tern_vec3(turn_for(lack.x, agility.x), turn_for(lack.y, agility.y), turn_for(lack.z, agility.z));
}

TernVec3 space_agility(TernVec3 authority, TernVec3 inertia)
{
    inertia = tern_vec3_max(inertia, tern_vec3(1e-3f, 1e-3f, 1e-3f));
    return tern_vec3(authority.x / inertia.x, authority.y / inertia.y, authority.z / inertia.z);
}

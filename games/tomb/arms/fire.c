// A shot: its ammunition, its flight and what it hits.
#include "parts.h"

#include "../things/kind.h"
#include "../world/sounds.h"

typedef struct Ray {
    TombLength3 from;
    TernVec3 way; // Of length 1.
} Ray;

static TombAngle stray(Tomb *tomb, TombAngle angle, TombAngle spread)
{
    return tomb_turn(angle, (TombAngle){(tomb_random(tomb) - 16384) * spread.value / 16384});
}

static TombLength3 along(Ray ray, float distance)
{
    const TernVec3 way = tern_vec3_scale(ray.way, distance);
    return tomb_point_add(ray.from, tomb_point((int32_t)way.x, (int32_t)way.y, (int32_t)way.z));
}

// The distance to the nearest of the item's spheres, or `limit` if that is less.
static float distance_to(const Tomb *tomb, const TombItem *item, Ray ray, float limit)
{
    TombSphere spheres[TOMB_MOST_SPHERES];
    const uint32_t count = item ? tomb_item_spheres(tomb, item, spheres) : 0;
    for (uint32_t i = 0; i < count; i++) {
        const TombLength3 gap = tomb_point_sub(spheres[i].center, ray.from);
        const TernVec3 to = tern_vec3((float)gap.x.value, (float)gap.y.value, (float)gap.z.value);
        const float radius = (float)spheres[i].radius.value, ahead = tern_vec3_dot(to, ray.way);
        const float inside = radius * radius - (tern_vec3_dot(to, to) - ahead * ahead);
        if (radius > 0 && ahead > 0 && inside >= 0) {
            limit = tern_min(limit, tern_max(ahead - tern_sqrt(inside), 0));
        }
    }
    return limit;
}

static void send_pellet(Tomb *tomb, const TombArm *arm, const TombGunFacts *facts)
{
    const TombAngle yaw = stray(tomb, tomb_turn(tomb->lara->rotation.y, arm->yaw), facts->spread);
    const TombAngle pitch = stray(tomb, arm->pitch, facts->spread);
    const float level = (float)tomb_cos(pitch) / 16384;
    Ray ray = {tomb->lara->position,
               tern_vec3_normalize(
                   tern_vec3((float)tomb_sin(yaw) * level, (float)-tomb_sin(pitch), (float)tomb_cos(yaw) * level))};
    ray.from.y = tern_unit_sub(ray.from.y, facts->muzzle);

    const TombSight sight =
        tomb_line_of_sight(tomb, tomb->lara->room, ray.from, along(ray, (float)TOMB_BULLET_RANGE.value));
    const float wall = (float)tomb_distance(ray.from, sight.end).value;
    TombItem *target = tomb_edit_item(tomb, tomb->her->arms.target);
    const TombKind *kind = target && !target->gone ? tomb_kind_of(target->type) : NULL;
    const float flown = kind ? distance_to(tomb, target, ray, wall) : wall;
    if (kind && kind->shot && flown < wall) {
        kind->shot(tomb, target, facts->damage, along(ray, flown));
    } else if (!sight.clear) {
        tomb_spray(tomb, TOMB_RICOCHET, sight.end, sight.room, 1);
        tomb_sound_at(tomb, TOMB_SFX_BULLET_ON_STONE, sight.end);
    }
}

bool tomb_arms_fire(Tomb *tomb, TombArm *arm)
{
    TombArms *arms = &tomb->her->arms;
    const TombGunFacts *facts = tomb_gun_facts(arms->gun);
    if (arms->gun != TOMB_PISTOLS && !tomb_spend(tomb, TOMB_TYPE_AMMO + (int32_t)arms->gun)) {
        tomb_sound(tomb, TOMB_SFX_EMPTY, tomb->lara);
        tomb_edit_inventory(tomb)->chosen = TOMB_PISTOLS;
        tomb->her->hands = TOMB_HANDS_HOLSTERING;
        arms->eager = tomb_carries(tomb, TOMB_TYPE_GUN);
        return false;
    }
    for (int32_t i = 0; i < facts->pellets; i++) {
        send_pellet(tomb, arm, facts);
    }
    tomb_sound(tomb, facts->sound, tomb->lara);
    arm->flash = facts->flash;
    arms->fired = true;
    return true;
}

#include "missiles.h"

#include "../lara/lara.h"
#include "../world/sounds.h"
#include "thought.h"

static const TombSpeed SHARD_SPEED = {250}, FIREBALL_SPEED = {220};
static const TombHealth SHARD_DAMAGE = {30}, FIREBALL_DAMAGE = {100};
static const TombLength HIT_RANGE = {200}, BLAST_RANGE = {1024};
static const TombSpeed PART_SPEED = {128}; // The most, outward and upward.
static const TombTicks LONGEST_FLIGHT = {600};

#define WOBBLE ((TombAngle){256})
#define STRAY TOMB_DEGREES(22)
#define TUMBLE TOMB_DEGREES(10)

enum {
    PART_DAMAGE,      // Of an item's own numbers.
    KEPT_SPARES = 16, // Flying parts leave so many items for darts, missiles and drops.
};

static TombAngle up_to(Tomb *tomb, TombAngle most)
{
    return (TombAngle){(tomb_random(tomb) - 16384) * most.value / 16384};
}

// From a point to the nearest between her feet and her head.
static TombLength gap_to_her(const Tomb *tomb, TombLength3 at)
{
    const TombExtent bounds = tomb_item_bounds(tomb, tomb->lara);
    TombLength3 her = tomb_point_in_range(tomb->lara->position);
    her.y.value = tomb_within(at.y.value, her.y.value + bounds.min.y.value, her.y.value + bounds.max.y.value);
    return tomb_distance(at, her);
}

// Moves it as far as the level allows. Returns false if it has struck that, or has flown for too long.
static bool fly(Tomb *tomb, TombItem *item, TombLength forward, TombLength down)
{
    const TombLength3 from = tomb_point_in_range(item->position);
    const TombLength3 to = tomb_point_add(tomb_point_along(from, item->rotation.y, forward), (TombLength3){.y = down});
    const TombSight sight = tomb_line_of_sight(tomb, item->room, from, to);
    item->position = sight.end;
    item->room = sight.room;
    item->timer = tern_unit_add(item->timer, (TombTicks){1});
    return sight.clear && (uint32_t)item->timer.value < (uint32_t)LONGEST_FLIGHT.value;
}

static void explode(Tomb *tomb, const TombItem *item)
{
    tomb_spray(tomb, TOMB_EXPLOSION, item->position, item->room, 1);
    tomb_sound_at(tomb, TOMB_SFX_EXPLOSION, item->position);
}

void tomb_launch(Tomb *tomb, int32_t type, int32_t count, int32_t room, TombLength3 from)
{
    const TombExtent bounds = tomb_item_bounds(tomb, tomb->lara);
    TombLength3 way = tomb_point_sub(tomb->lara->position, from);
    way.y = tern_unit_add(way.y, tomb_between(bounds.min.y, bounds.max.y, 1, 2));
    const TombAngle yaw = tomb_bearing(way.x, way.z);
    const TombAngle pitch = tomb_bearing(tern_unit_scale(way.y, -1), tomb_level_distance(from, tomb->lara->position));
    for (int32_t i = 0; i < count; i++) {
        TombItem *item = tomb_spawn_item(tomb, type, room, from, tomb_turn(yaw, up_to(tomb, i ? STRAY : WOBBLE)));
        if (item) {
            item->rotation.x = tomb_turn(pitch, up_to(tomb, WOBBLE));
            item->speed = type == TOMB_TYPE_SHARD ? SHARD_SPEED : FIREBALL_SPEED;
            item->shade = 0;
        }
    }
}

static void step_missile(Tomb *tomb, TombItem *item)
{
    const bool shard = item->type == TOMB_TYPE_SHARD;
    const TombLength step = tern_unit_mul(shard ? SHARD_SPEED : FIREBALL_SPEED, (TombTicks){1});
    const bool flying =
        fly(tomb, item, tomb_part(step, tomb_cos(item->rotation.x)), tomb_part(step, -tomb_sin(item->rotation.x)));
    const int64_t gap = gap_to_her(tomb, item->position).value, range = BLAST_RANGE.value;
    const bool hit = gap < HIT_RANGE.value;
    if (flying && !hit) {
        return;
    }
    if (shard) {
        tomb_spray(tomb, hit ? TOMB_BLOOD : TOMB_RICOCHET, item->position, item->room, 1);
    } else {
        explode(tomb, item);
    }
    if (hit) {
        tomb_lara_hurt(tomb, shard ? SHARD_DAMAGE : FIREBALL_DAMAGE);
        tomb_lara_strike(tomb, item->position);
    } else if (!shard && gap < range) {
        tomb_lara_hurt(tomb,
                       (TombHealth){(int32_t)(FIREBALL_DAMAGE.value * (range * range - gap * gap) / (range * range))});
    }
    tomb_remove_item(tomb, item);
}

void tomb_burst(Tomb *tomb, const TombItem *item, TombHealth damage)
{
    TombSphere spheres[TOMB_MOST_SPHERES];
    const uint32_t count = tomb_item_spheres(tomb, item, spheres);
    const TombLength3 root = tomb_point_sub(item->position, tomb_point(0, 1, 0));
    explode(tomb, item);
    for (uint32_t i = 0; i < count && tomb_spare_count(tomb) > KEPT_SPARES; i++) {
        if (item->hidden_meshes >> i & 1) {
            continue;
        }
        // A limb may reach into a wall.
        const TombSight start = tomb_line_of_sight(tomb, item->room, root, spheres[i].center);
        TombItem *part =
            tomb_spawn_item(tomb, TOMB_TYPE_BODY_PART, start.room, start.end, up_to(tomb, TOMB_QUARTERS(2)));
        if (!part) {
            break;
        }
        part->lone_mesh = (TombLoneMesh){true, item->type, (int32_t)i};
        part->speed.value = tomb_random(tomb) * PART_SPEED.value / 32768;
        part->fall_speed.value = -tomb_random(tomb) * PART_SPEED.value / 32768;
        part->own[PART_DAMAGE] = damage.value;
    }
}

static void step_part(Tomb *tomb, TombItem *item)
{
    const TombTicks tick = {1};
    const TombHealth damage = {item->own[PART_DAMAGE]};
    item->fall_speed = tern_unit_add(item->fall_speed, tern_unit_mul(TOMB_GRAVITY, tick));
    item->rotation.x = tomb_turn(item->rotation.x, tern_unit_scale(TUMBLE, -1));
    item->rotation.z = tomb_turn(item->rotation.z, TUMBLE);
    const bool flying = fly(tomb, item, tern_unit_mul(item->speed, tick), tern_unit_mul(item->fall_speed, tick));
    const bool hit = damage.value > 0 && tern_unit_less(gap_to_her(tomb, item->position), HIT_RANGE);
    if (hit) {
        tomb_lara_hurt(tomb, damage);
        tomb_lara_strike(tomb, item->position);
    }
    if (hit || !flying) {
        if (damage.value > 0) {
            explode(tomb, item);
        } else {
            tomb_spray(tomb, TOMB_PUFF, item->position, item->room, 1);
        }
        tomb_remove_item(tomb, item);
    }
}

const TombKind tomb_missile_kind = {.step = step_missile};
const TombKind tomb_body_part_kind = {.step = step_part};

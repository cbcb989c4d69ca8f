// Lightning. The meshes of its model after the first are rods, which take the strikes that she does not.
#include "sights.h"
#include "trap.h"

enum {
    LEFT, // Its own numbers: the ticks of this strike or pause,
    STRIKING,
    ROD, // and the mesh that is struck, or one of the two below.
    LARA = -1,
    FLOOR = 0,
    THUNDER_SOUND = 98,
};

static const TombTicks strike_time = {20}, shortest_pause = {35}, longest_pause = {80};
static const TombLength range_with_rods = {2560}, range_alone = {1024}, storey = {3072};
static const TombHealth damage = {400};

static TombLength3 floor_under(const Tomb *tomb, const TombItem *item)
{
    const TombLength floor = tomb_heights(tomb, item->room, item->position).floor;
    return (TombLength3){item->position.x, floor.value == TOMB_WALL_Y ? item->position.y : floor, item->position.z};
}

static bool reaches_lara(const Tomb *tomb, const TombItem *item, TombLength range)
{
    const TombLength3 at = tomb->lara->position;
    return tomb->lara->health.value > 0 && !tern_unit_less(range, tomb_level_distance(at, item->position)) &&
           tern_unit_less(tern_unit_sub(item->position.y, storey), at.y) &&
           tern_unit_less(at.y, tern_unit_add(floor_under(tomb, item).y, TOMB_SECTOR));
}

static void strike(Tomb *tomb, TombItem *item)
{
    TombSphere spheres[TOMB_MOST_SPHERES];
    const int32_t rods = (int32_t)tomb_item_spheres(tomb, item, spheres) - 1;
    item->own[ROD] = rods > 0 ? 1 + tomb_random(tomb) * rods / 32768 : FLOOR;
    if (reaches_lara(tomb, item, rods > 0 ? range_with_rods : range_alone)) {
        item->own[ROD] = LARA;
        tomb_lara_hurt(tomb, damage);
    }
    tomb_sound(tomb, THUNDER_SOUND, item);
}

static void set_striking(Tomb *tomb, TombItem *item, bool striking)
{
    item->own[STRIKING] = striking;
    if (tomb->state->flipped != striking) {
        tomb_flip(tomb);
    }
}

static void step(Tomb *tomb, TombItem *item)
{
    int32_t *own = item->own;
    if (!tomb_item_on(item)) {
        if (own[STRIKING]) {
            set_striking(tomb, item, false);
        }
        own[LEFT] = 0;
    } else if (own[LEFT] > 1) {
        own[LEFT]--;
    } else if (own[STRIKING]) {
        set_striking(tomb, item, false);
        own[LEFT] = shortest_pause.value + tomb_random(tomb) * (longest_pause.value - shortest_pause.value + 1) / 32768;
    } else {
        set_striking(tomb, item, true);
        own[LEFT] = strike_time.value;
        strike(tomb, item);
    }
    if (own[STRIKING] && own[ROD] == LARA && tomb->lara->health.value > 0) {
        tomb_lara_strike(tomb, item->position);
    }
}

bool tomb_bolt_of(const Tomb *tomb, const TombItem *item, TombLength3 *from, TombLength3 *to)
{
    if (item->type != TOMB_TYPE_LIGHTNING || item->gone || !item->own[STRIKING]) {
        return false;
    }
    TombSphere spheres[TOMB_MOST_SPHERES];
    const int32_t meshes = (int32_t)tomb_item_spheres(tomb, item, spheres), rod = item->own[ROD];
    *from = meshes ? spheres[0].center : item->position;
    *to = rod == LARA               ? tomb_point_add(tomb->lara->position, (TombLength3){.y = TOMB_LARA_WAIST})
          : rod > 0 && rod < meshes ? spheres[rod].center
                                    : floor_under(tomb, item);
    return true;
}

const TombKind tomb_lightning_kind = {.step = step};

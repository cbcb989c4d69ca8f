// The eggs and the statue. Each bursts, and is from then on the creature that was inside.
#include "kinds.h"

#include "../../things/contact.h"
#include "../missiles.h"

static const TombLength EGG_RANGE = {4096}, STATUE_RANGE = {3584};

static bool is_near(const Tomb *tomb, const TombItem *item, TombLength range)
{
    return tern_unit_less(tomb_distance(item->position, tomb->lara->position), range);
}

static void hatch(Tomb *tomb, TombItem *item, int32_t type)
{
    const TombAngle yaw = item->rotation.y;
    tomb_burst(tomb, item, (TombHealth){0});
    item->type = type;
    item->hidden_meshes = 0;
    tomb_reset_animation(tomb, item);
    if (item->animation == TOMB_NONE) {
        tomb_remove_item(tomb, item);
        return;
    }
    tomb_kind_of(type)->start(tomb, item);
    item->rotation.y = yaw;
}

// By the five bits that the file gives it, which its trigger has since filled.
static int32_t contents_of(const Tomb *tomb, const TombItem *item)
{
    const bool placed = (uint32_t)item->index < tomb->data->placements.count;
    switch (placed ? tomb->data->placements.items[item->index].flags >> 9 & TOMB_ALL_BITS : 0) {
    case 1:
        return TOMB_TYPE_SHOOTING_MUTANT;
    case 2:
        return TOMB_TYPE_CENTAUR;
    case 4:
        return TOMB_TYPE_GIANT_MUTANT;
    case 8:
        return TOMB_TYPE_CLAWING_MUTANT;
    default:
        return TOMB_TYPE_WINGED_MUTANT;
    }
}

static void step_egg(Tomb *tomb, TombItem *item)
{
    if (item->type == TOMB_TYPE_BIG_EGG || item->spent || is_near(tomb, item, EGG_RANGE)) {
        hatch(tomb, item, contents_of(tomb, item));
    } else {
        tomb_animate(tomb, item);
    }
}

static void step_statue(Tomb *tomb, TombItem *item)
{
    if (is_near(tomb, item, STATUE_RANGE)) {
        hatch(tomb, item, TOMB_TYPE_CENTAUR);
    }
}

const TombKind tomb_egg_kind = {.step = step_egg, .meet = tomb_stand_in_way};
const TombKind tomb_statue_kind = {.step = step_statue, .meet = tomb_stand_in_way};

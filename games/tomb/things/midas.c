// Midas' hand, which turns lead to gold, and her too.
#include "scene.h"
#include "trap.h"

enum {
    USING_ANIMATION, // Of type 5.
    GILDING_ANIMATION,
};

static const TombLength deadly_range = {512}, using_range = {700};
static const TombLength deadly_depth = {128}, using_depth = {1024}; // Of her feet, from its height.
static const TombTicks gilding_time = {225};

// From the feet up.
static const uint8_t gilding_order[] = {3, 6, 2, 5, 1, 4, 0, 10, 13, 9, 12, 8, 11, 7, 14};

static void step(Tomb *tomb, TombItem *item)
{
    TombItem *lara = tomb->lara;
    const TombAnimation *animation = tomb_animation_of(tomb->data, lara);
    if (lara->state != TOMB_STATE_TURN_TO_GOLD || !animation) {
        tomb_stop_item(item, TOMB_IDLE);
        return;
    }
    const int32_t time = tomb_within(animation->last - animation->first, 1, gilding_time.value);
    const uint32_t count = TERN_COUNT(gilding_order), frame = (uint32_t)tomb_frame_number(tomb, lara);
    const uint32_t reached = TERN_MIN(frame * count / (uint32_t)time, count);
    for (uint32_t i = 0; i < reached; i++) {
        lara->extra_meshes |= 1u << gilding_order[i];
    }
    TombSphere spheres[TOMB_MOST_SPHERES];
    if (reached < count && gilding_order[reached] < tomb_item_spheres(tomb, lara, spheres)) {
        tomb_spray(tomb, TOMB_SPARKLE, spheres[gilding_order[reached]].center, lara->room, 1);
    }
    item->stepped = reached < count;
}

static bool is_within(const Tomb *tomb, const TombItem *item, TombLength range, TombLength depth)
{
    const int32_t below = tern_unit_sub(tomb->lara->position.y, item->position.y).value;
    return tomb_within_square(tomb->lara->position, item->position, range) && below >= -deadly_depth.value &&
           below <= depth.value;
}

static void gild(Tomb *tomb, TombItem *item)
{
    bool borrowed;
    if (tomb_begin_scene(tomb, GILDING_ANIMATION, TOMB_STATE_TURN_TO_GOLD, &borrowed)) {
        const int32_t number = borrowed ? GILDING_ANIMATION : tomb_lara_animation(tomb);
        tomb_lara_die_specially(tomb, borrowed ? TOMB_TYPE_EXTRA : TOMB_TYPE_LARA, number, TOMB_STATE_TURN_TO_GOLD);
        tomb_start_item(item);
    }
    tomb_lara_hurt(tomb, tomb->lara->health);
}

static void meet(Tomb *tomb, TombItem *item)
{
    TombItem *lara = tomb->lara;
    bool borrowed;
    if (lara->state == TOMB_STATE_STAND && !lara->airborne && is_within(tomb, item, deadly_range, deadly_depth)) {
        gild(tomb, item);
    } else if (tomb_is_offered(tomb, item, is_within(tomb, item, using_range, using_depth), TOMB_TYPE_LEAD_BAR)) {
        const TombLength3 way = tomb_point_sub(item->position, lara->position);
        lara->rotation.y = tomb_nearest_axis(tomb_bearing(way.x, way.z));
        tomb_begin_scene(tomb, USING_ANIMATION, TOMB_STATE_USE_MIDAS, &borrowed);
        tomb_spend(tomb, TOMB_TYPE_LEAD_BAR);
        tomb_give(tomb, TOMB_TYPE_PUZZLE_PIECE);
        tomb_spray(tomb, TOMB_SPARKLE, tomb_point_between(lara->position, item->position, 2, 3), item->room, 8);
    }
}

const TombKind tomb_midas_kind = {.step = step, .meet = meet, .unseen = true};

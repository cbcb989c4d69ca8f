// Her double copies her from across a room. It cannot be shot down, but it can be led over a pit.
#include "kinds.h"

#include "../../lara/lara.h"
#include "../../world/sounds.h"
#include "../../world/triggers.h"
#include "../thought.h"

enum {
    MIRROR_ROOM = 10,
    BACKLASH = 10,
    FATAL_LANDING = 25, // Of her animations.
};

// Of its own numbers.
enum {
    PHASE,
    HOME, // The room that it was placed in.
};

enum {
    COPYING,
    FALLING,
    LANDED,
};

static const TombLength FATAL_DROP = {1024};

static void start(Tomb *tomb, TombItem *item)
{
    (void)tomb;
    item->health = TOMB_LARA_HEALTH;
    item->own[HOME] = item->room;
}

static void copy_her(Tomb *tomb, TombItem *item)
{
    const TombItem *lara = tomb->lara;
    const int32_t slot = tomb->data->rooms.count > MIRROR_ROOM ? MIRROR_ROOM : item->own[HOME];
    const TombRoom *room = tomb_room(tomb, slot);
    TombLength3 at = tomb_point_sub(
        tomb_point(2 * room->x + 1024 * room->columns_x, 0, 2 * room->z + 1024 * room->columns_z), lara->position);
    at.y = lara->position.y;
    const TombLength3 waist = {.y = TOMB_LARA_WAIST};
    const TombHeights own = tomb_heights(tomb, item->room, tomb_point_add(at, waist));
    const TombHeights hers = tomb_heights(tomb, lara->room, tomb_point_add(lara->position, waist));
    item->animation = lara->animation;
    item->frame = lara->frame;
    item->rotation = lara->rotation;
    item->rotation.y = tomb_turn(lara->rotation.y, TOMB_QUARTERS(2));
    if (own.floor.value == TOMB_WALL_Y) {
        return;
    }
    item->position = at;
    item->room = own.room;
    if (!lara->airborne && hers.floor.value == at.y.value && own.floor.value - hers.floor.value >= FATAL_DROP.value) {
        tomb_borrow_animation(tomb, item, TOMB_TYPE_LARA, TOMB_ANIM_BOUNCE, 0);
        item->own[PHASE] = FALLING;
        item->airborne = true;
        item->speed.value = item->fall_speed.value = item->health.value = 0;
    }
}

static void fall(Tomb *tomb, TombItem *item)
{
    const TombItem before = *item;
    tomb_animate(tomb, item);
    item->position = (TombLength3){before.position.x, item->position.y, before.position.z};
    const TombLength floor = tomb_floor_under(tomb, &before);
    const bool lands = !tern_unit_less(item->position.y, floor);
    item->position.y = !lands ? item->position.y : floor.value == TOMB_WALL_Y ? before.position.y : floor;
    item->room = tomb_ground_of(tomb, &tomb_walking, item).room;
    if (lands) {
        item->airborne = false;
        item->own[PHASE] = LANDED;
        tomb->state->kills = tomb_within(tomb->state->kills + 1LL, 0, INT32_MAX);
        tomb_borrow_animation(tomb, item, TOMB_TYPE_LARA, FATAL_LANDING, 0);
        tomb_test_heavy_triggers(tomb, item);
    }
}

static void step(Tomb *tomb, TombItem *item)
{
    const TombAnimation *animation = tomb_animation_of(tomb->data, item);
    item->position = tomb_point_in_range(item->position);
    if (item->own[PHASE] == COPYING) {
        copy_her(tomb, item);
    } else if (item->own[PHASE] == FALLING) {
        fall(tomb, item);
    } else if (animation && item->frame < animation->last) {
        item->frame++;
    } else {
        tomb_stop_item(item, TOMB_FINISHED);
    }
}

static void shot(Tomb *tomb, TombItem *item, TombHealth damage, TombLength3 at)
{
    tomb_spray(tomb, TOMB_BLOOD, at, item->room, 1);
    tomb_lara_hurt(tomb, tern_unit_scale(damage, BACKLASH));
}

const TombKind tomb_double_kind = {.start = start, .step = step, .shot = shot};

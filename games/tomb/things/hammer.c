// Thor's hammer. Its head is a second item, which plays the same frames.
#include "trap.h"

#include "../camera/camera.h"
#include "../world/patches.h"

enum {
    SET,
    WARNING,
    FALLING,
    DOWN,
};

enum {
    HEAD, // Its own numbers.
    STRUCK,
    LAST_SAFE_FRAME = 30,
};

static const TombLength handle_length = {3072}, deadly_range = {520}, head_height = {2048};

static void start(Tomb *tomb, TombItem *item)
{
    const TombItem *head = NULL;
    for (int32_t i = 0; i < tomb_item_count(tomb) && !head; i++) {
        const TombItem *other = tomb_item(tomb, i);
        const bool placed = other && other->type == TOMB_TYPE_HAMMER_HEAD && !other->gone;
        head = placed && tomb_same_sector(other->position, item->position) ? other : NULL;
    }
    if (!head) {
        head = tomb_spawn_item(tomb, TOMB_TYPE_HAMMER_HEAD, item->room, item->position, item->rotation.y);
    }
    item->own[HEAD] = head ? head->index : TOMB_NONE;
}

static void move_head(Tomb *tomb, const TombItem *item)
{
    TombItem *head = tomb_edit_item(tomb, item->own[HEAD]);
    if (head && head->type == TOMB_TYPE_HAMMER_HEAD) {
        tomb_set_animation(tomb, head, tomb_animation_number(tomb, item), tomb_frame_number(tomb, item));
        head->state = item->state;
    }
}

static void strike(Tomb *tomb, const TombItem *spot)
{
    TombItem *lara = tomb->lara;
    const int32_t above = tern_unit_sub(spot->position.y, lara->position.y).value;
    if (lara->health.value > 0 && tomb_within_square(lara->position, spot->position, deadly_range) &&
        above > -TOMB_LARA_HEIGHT.value && above < head_height.value) {
        lara->position.y = tomb_heights(tomb, lara->room, lara->position).floor;
        tomb_crush(tomb, spot);
    }
}

static void come_to_rest(Tomb *tomb, TombItem *item, const TombItem *spot)
{
    if (!item->own[STRUCK]) {
        item->own[STRUCK] = true;
        tomb->camera->shake = TOMB_BLOCK_SHAKE;
        tomb_spray(tomb, TOMB_DUST, spot->position, spot->room, 3);
        tomb_test_heavy_triggers(tomb, item);
        tomb_test_heavy_triggers(tomb, spot);
    }
    if (tomb_raise_floor(tomb, spot, head_height)) {
        tomb_stop_item(item, TOMB_FINISHED);
    }
}

static void step(Tomb *tomb, TombItem *item)
{
    const bool on = tomb_item_on(item);
    TombItem spot = *item;
    spot.position = tomb_point_along(item->position, item->rotation.y, handle_length);
    if (item->state == SET && !on) {
        tomb_stop_item(item, TOMB_IDLE);
    } else if (item->state == SET) {
        item->goal = WARNING;
    } else if (item->state == WARNING) {
        item->goal = on ? FALLING : SET;
    } else if (item->state == FALLING && tomb_frame_number(tomb, item) > LAST_SAFE_FRAME) {
        strike(tomb, &spot);
    } else if (item->state == DOWN) {
        come_to_rest(tomb, item, &spot);
    }
    tomb_animate(tomb, item);
    move_head(tomb, item);
}

// As it falls it must not push her to safety.
static void meet(Tomb *tomb, TombItem *item)
{
    if (item->state != FALLING) {
        tomb_stand_in_way(tomb, item);
    }
}

// Once down, the head is part of the floor.
static void meet_head(Tomb *tomb, TombItem *item)
{
    if (item->state != DOWN) {
        meet(tomb, item);
    }
}

const TombKind tomb_hammer_kind = {.start = start, .step = step, .meet = meet};
const TombKind tomb_hammer_head_kind = {.meet = meet_head};

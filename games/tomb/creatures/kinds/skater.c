// The skater shoots as he rolls, and stops to shoot harder from a middling range. His board is an item of its own.
#include "kinds.h"

enum {
    STOP,
    SHOOT,
    ROLL,
    PUSH_OFF,
    SHOOT_ROLLING,
    DEAD,
};

enum {
    PUSH_CHANCE = 512,
    COAST_CHANCE = 1024,
    SHOTS = 2,
};

static const TombLength TOO_CLOSE = {2560}, TOO_FAR = {4096};
static const TombHealth STANDING_DAMAGE = {50}, ROLLING_DAMAGE = {40};

static int32_t decide(TombThought *t)
{
    const int32_t state = t->item->state;
    const bool shoots = tomb_can_shoot(t);
    const bool stands =
        shoots && !tomb_feels(t, TOMB_ESCAPE) && !tomb_is_within(t, TOO_CLOSE) && tomb_is_within(t, TOO_FAR);
    switch (state) {
    case STOP:
        return stands ? SHOOT : ROLL;
    case ROLL:
        return stands ? STOP : shoots ? SHOOT_ROLLING : tomb_by_chance(t, PUSH_CHANCE) ? PUSH_OFF : t->item->goal;
    case PUSH_OFF:
        return shoots || tomb_by_chance(t, COAST_CHANCE) ? ROLL : t->item->goal;
    case SHOOT:
    case SHOOT_ROLLING:
        if (tomb_first_try(t)) {
            tomb_fire_gun(t, SHOTS, state == SHOOT ? STANDING_DAMAGE : ROLLING_DAMAGE, false);
        }
        return state == SHOOT ? STOP : ROLL;
    default:
        return t->item->goal;
    }
}

// His phase is the board's index.
static void moved(TombCreature *c)
{
    const TombItem *item = c->item;
    TombItem *board = tomb_edit_item(c->tomb, c->mind->phase);
    if (!board || board->type != TOMB_TYPE_SKATEBOARD) {
        board = tomb_model_of(c->tomb->data, TOMB_TYPE_SKATEBOARD)
                    ? tomb_spawn_item(c->tomb, TOMB_TYPE_SKATEBOARD, item->room, item->position, item->rotation.y)
                    : NULL;
    }
    if (board) {
        c->mind->phase = board->index;
        board->room = item->room;
        board->position = item->position;
        board->rotation = item->rotation;
        tomb_set_animation(c->tomb, board, tomb_animation_number(c->tomb, item), tomb_frame_number(c->tomb, item));
    }
}

const TombSpecies tomb_skater = {.gait = &tomb_walking,
                                 .run_turn = TOMB_RATE(4),
                                 .death = {DEAD, .animation = 13, .animations = 1, .drops = {TOMB_DROP_UZIS}},
                                 .decide = decide,
                                 .moved = moved};

// Keyholes and puzzle holes.
#include "contact.h"

enum {
    FITTING_FRAME = 80
};

static void use(Tomb *tomb, TombItem *item, int32_t wanted, TombLength stand, TombLaraState hers)
{
    if (item->status == TOMB_IDLE && tomb_is_offered(tomb, item, tomb_in_reach(tomb, item, &tomb_wall_reach), wanted)) {
        tomb_stand_at(tomb, item, stand);
        if (tomb_begin_use(tomb, hers)) {
            tomb_spend(tomb, wanted);
            item->status = TOMB_RUNNING;
        }
    }
}

static void meet_keyhole(Tomb *tomb, TombItem *item)
{
    use(tomb, item, item->type - TOMB_TYPE_KEYHOLE + TOMB_TYPE_KEY, TOMB_KEYHOLE_STAND, TOMB_STATE_USE_KEY);
}

static void meet_puzzle_hole(Tomb *tomb, TombItem *item)
{
    const int32_t number = item->type - TOMB_TYPE_PUZZLE_HOLE;
    if (tomb->lara->state == TOMB_STATE_USE_PUZZLE && tomb_lara_frame(tomb) == FITTING_FRAME &&
        item->status != TOMB_IDLE && tomb_in_reach(tomb, item, &tomb_wall_reach)) {
        item->type = TOMB_TYPE_FILLED_HOLE + number;
        if (!tomb_set_animation(tomb, item, 0, 0)) {
            item->animation = item->frame = TOMB_NONE;
        }
    } else {
        use(tomb, item, TOMB_TYPE_PUZZLE_PIECE + number, TOMB_PUZZLE_STAND, TOMB_STATE_USE_PUZZLE);
    }
}

const TombKind tomb_keyhole_kind = {.meet = meet_keyhole};
const TombKind tomb_puzzle_hole_kind = {.meet = meet_puzzle_hole};

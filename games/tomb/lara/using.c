// Lara using a thing. The thing puts her into the state, and her animation does the rest.
#include "rules.h"

static void hold_block(Tomb *tomb)
{
    if (!tomb_lara_holds(tomb, TOMB_KEY_ACTION)) {
        tomb->lara->goal = TOMB_STATE_STAND;
    }
}

const TombLaraRules tomb_using_rules = {
    [TOMB_STATE_PUSH] = {.name = "push", .anchored = true, .view = TOMB_VIEW_MOVE_BLOCK},
    [TOMB_STATE_PULL] = {.name = "pull", .anchored = true, .view = TOMB_VIEW_MOVE_BLOCK},
    [TOMB_STATE_HOLD_BLOCK] = {.name = "hold block", hold_block, .anchored = true, .view = TOMB_VIEW_HOLD_BLOCK},
    [TOMB_STATE_PICK_UP] = {.name = "pick up", .anchored = true, .view = TOMB_VIEW_PICK_UP},
    [TOMB_STATE_SWITCH_DOWN] = {.name = "switch down", .anchored = true, .view = TOMB_VIEW_SWITCH},
    [TOMB_STATE_SWITCH_UP] = {.name = "switch up", .anchored = true, .view = TOMB_VIEW_SWITCH},
    [TOMB_STATE_USE_KEY] = {.name = "use key", .anchored = true, .view = TOMB_VIEW_KEY},
    [TOMB_STATE_USE_PUZZLE] = {.name = "use puzzle piece", .anchored = true, .view = TOMB_VIEW_KEY},
    [TOMB_STATE_USE_MIDAS] = {.name = "use Midas' hand", .anchored = true},
};

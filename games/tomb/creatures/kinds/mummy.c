// The standing mummy does no harm, and falls over at a touch.
#include "kinds.h"

enum {
    STAND = 1,
    FALL,
};

static int32_t decide(TombThought *t)
{
    t->mind->phase |= t->item->touching != 0;
    return t->mind->phase ? FALL : STAND;
}

const TombSpecies tomb_mummy = {.gait = &tomb_walking, .death.state = FALL, .decide = decide};

#ifndef TOMB_VIEW_EYE_H
#define TOMB_VIEW_EYE_H

#include "../world/tomb.h"

typedef struct TombOutlook {
    TombLength3 eye, target;
    int32_t room;
} TombOutlook;

/// The game's camera after the last tick. It shakes only if the player's settings allow that.
TombOutlook tomb_outlook(const Tomb *tomb);

#endif

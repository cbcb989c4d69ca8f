// Which rooms can be seen, and through which part of the picture. Rooms may overlap, so nothing else may be drawn.
#ifndef TOMB_PORTALS_H
#define TOMB_PORTALS_H

#include "space.h"

/// A part of the picture, from 0, 0 at its top left to 1, 1. It is empty unless `left` is less than `right`.
typedef struct TombWindow {
    float left, top, right, bottom;
} TombWindow;

typedef struct TombOpening {
    TombWindow window;
    uint32_t widenings;
    bool waiting;
} TombOpening;

typedef struct TombSeen {
    TERN_ARRAY(TombOpening) slots;
    TERN_ARRAY(uint32_t) queue;
    uint32_t steps; ///< How many rooms the last walk went through. It is at most 10 for each.
} TombSeen;

/// Walks from the slot that holds the eye. With TOMB_NONE, every room that is not set aside for a flip shows whole.
void tomb_look_through_portals(TombSeen *seen, const Tomb *tomb, int32_t slot, const TernCameraView *view);
bool tomb_slot_is_seen(const TombSeen *seen, int32_t slot);
/// Whether a ball in that slot shows, in it or through a portal that it reaches.
bool tomb_ball_is_seen(const TombSeen *seen, const Tomb *tomb, int32_t slot, TernVec3 center, float radius);
void tomb_seen_free(TombSeen *seen);

#endif

// Triggers, and what they set off.
#ifndef TOMB_TRIGGERS_H
#define TOMB_TRIGGERS_H

#include "tomb.h"

/// Fires the trigger at the bottom of Lara's column. Pads fire, and a death floor kills her, only if she is `on_floor`.
void tomb_test_triggers(Tomb *tomb, bool on_floor);
/// Fires the heavy trigger at the bottom of an item's column.
void tomb_test_heavy_triggers(Tomb *tomb, const TombItem *item);

/// Moves swimming Lara with the current that the last tick's trigger named, if one did.
void tomb_follow_current(Tomb *tomb);

/// Whether a running item is switched on. Ask once in a tick: it counts the timer down.
bool tomb_item_on(TombItem *item);

/// Swaps every room with its alternate. If that buries Lara she moves to the nearest place with room for her, and
/// dies if there is none within eight sectors.
void tomb_flip(Tomb *tomb);

/// One call of a flip effect, as an animation's command makes it.
void tomb_run_effect(Tomb *tomb, int32_t effect, TombItem *item);
/// One tick of the flip effect that a trigger has started, if there is one.
void tomb_continue_effect(Tomb *tomb);

#endif

// What things keep up for longer than a moment, for the view to draw.
#ifndef TOMB_SIGHTS_H
#define TOMB_SIGHTS_H

#include "../world/tomb.h"

/// Whether a flame stands at the item.
bool tomb_is_aflame(const TombItem *item);
/// Whether the item is lightning that strikes now, and between which points.
bool tomb_bolt_of(const Tomb *tomb, const TombItem *item, TombLength3 *from, TombLength3 *to);

#endif

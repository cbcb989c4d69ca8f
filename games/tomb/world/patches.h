// What doors and blocks do to the grid. It is kept by slot in the saved state, so flips and saves need not know of it.
#ifndef TOMB_PATCHES_H
#define TOMB_PATCHES_H

#include "tomb.h"

void tomb_remove_patches(Tomb *tomb, const TombItem *item);

// These two do nothing more if the item has its patch already. They return false and do nothing where Lara is.

/// Makes a wall of the sector behind a door, in whichever rooms show it.
bool tomb_shut_sector(Tomb *tomb, const TombItem *door);
/// Raises the floor under the item.
bool tomb_raise_floor(Tomb *tomb, const TombItem *item, TombLength height);

/// Whether another block rests on this one.
bool tomb_is_stacked_on(const Tomb *tomb, const TombItem *item);

#endif

// What the rings hold. A thing that she carries has its pickup's type, and the rest their model's.
#ifndef TOMB_MENU_WARES_H
#define TOMB_MENU_WARES_H

#include "../arms/inventory.h"
#include "menu.h"
#include "showcase.h"

/// The options begin at the passport, and the other rings keep their front. `inventory` is read only in a pause, and
/// `home` at the title.
void tomb_fill_rings(TombRings *rings, TombOccasion occasion, const TombInventory *inventory, bool home);
/// Puts that type at the front of its ring, if it is there.
void tomb_bring_to_front(TombRing *ring, int32_t type);

/// Untranslated. Empty for an unknown type.
const char *tomb_ware_name(int32_t type);
/// Its model as it is held at rest, in full light.
TombExhibit tomb_ware_exhibit(int32_t type);
/// The yaw for a steady spin. It lingers where a flat thing shows a face, and hurries past its edge.
float tomb_linger(float spin);
/// Whether she carries it, so that it may be given to TOMB_USE_ACTION.
bool tomb_ware_is_carried(int32_t type);

#endif

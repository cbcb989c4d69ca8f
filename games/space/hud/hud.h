// What the player reads and presses.
#ifndef SPACE_HUD_H
#define SPACE_HUD_H

#include <tern/app.h>

/// "instruments" and "map" are presentation, and part of a scenario. The map's argument may point to a bool: it starts
/// open.
extern const TernFeature space_instruments_feature, space_map_feature;
/// "menus": the bindings, the menus, quick-save and rewind. It is presentation, and outlives scenarios.
extern const TernFeature space_menus_feature;

#endif

// Our own models of what the rings show.
#ifndef TOMB_MENU_MODELS_H
#define TOMB_MENU_MODELS_H

#include "../build/builder.h"

enum {
    TOMB_MODEL_PASSPORT = 71, ///< Its first animation opens it, turns two pages and closes it.
    TOMB_MODEL_COMPASS = 72,  ///< It lies flat, its mesh 1 is the needle, and its first animation lifts the lid.
    TOMB_MODEL_HOME = 73,
    TOMB_MODEL_SHUT_PASSPORT = 81,
    TOMB_MODEL_LOOKS = 95,
    TOMB_MODEL_SOUND = 96,
    TOMB_MODEL_CONTROLS = 97,
    /// No level has these.
    TOMB_MODEL_LANGUAGE = 1000,
    TOMB_MODEL_GHOSTS,
    TOMB_MODEL_CAMERA,
};

enum {
    /// The levels' guns and ammunition lie flat, so the rings lean them forward by so many degrees. Ours lean back.
    TOMB_GUN_LEAN = 35
};

/// Frames of those two animations.
enum {
    TOMB_PASSPORT_FIRST_PAGE = 14,
    TOMB_PASSPORT_PAGE_FRAMES = 5,
    TOMB_COMPASS_OPEN = 10,
};

/// Adds a model for each menu and inventory type: 71, 72, 73, 81, 95 to 97, 99 to 109, 114 to 117, 127, 133 to 136 and
/// 148 to 150.
void tomb_add_menu_models(TombBuilder *builder);
/// Those and the rest, for the rings to fall back on. None has a texture. Free it with tomb_level_destroy.
TombLevelData *tomb_menu_models_create(void);

#endif

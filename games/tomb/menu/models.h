// Our own models of what the rings show.
#ifndef TOMB_MENU_MODELS_H
#define TOMB_MENU_MODELS_H

#include "../build/builder.h"

/// Adds a model for each menu and inventory type: 71, 72, 73, 81, 95 to 97, 99 to 109, 114 to 117, 127, 133 to 136 and
/// 148 to 150. The rings also fall back on these where a level has none.
void tomb_add_menu_models(TombBuilder *builder);

#endif

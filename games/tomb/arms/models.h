// The guns of the game's own explorer.
#ifndef TOMB_ARMS_MODELS_H
#define TOMB_ARMS_MODELS_H

#include "../build/builder.h"

/// Adds the models 1 to 4, with the arms' poses. Call it after tomb_add_explorer.
void tomb_add_guns(TombBuilder *builder);

#endif

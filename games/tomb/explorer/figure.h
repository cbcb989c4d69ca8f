// What the explorer looks like.
#ifndef TOMB_EXPLORER_FIGURE_H
#define TOMB_EXPLORER_FIGURE_H

#include "../build/builder.h"

/// Adds her pictures, and fills one empty shape for each of her 15 meshes.
void tomb_shape_figure(TombBuilder *builder, TombShape *shapes);

/// Begins her model, with its pictures and meshes.
void tomb_add_figure(TombBuilder *builder);

#endif

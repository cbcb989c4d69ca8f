// What the explorer looks like.
#ifndef TOMB_EXPLORER_FIGURE_H
#define TOMB_EXPLORER_FIGURE_H

#include "../build/builder.h"

/// Begins her model, with its pictures and meshes.
void tomb_add_figure(TombBuilder *builder);

#endif

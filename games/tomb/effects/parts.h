// The parts of the effects' feature.
#ifndef TOMB_EFFECTS_PARTS_H
#define TOMB_EFFECTS_PARTS_H

#include <tern/app.h>

// Each adds its systems.
bool tomb_fires_setup(TernApp *app);
bool tomb_streaks_setup(TernApp *app);

#endif

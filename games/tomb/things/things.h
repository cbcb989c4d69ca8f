// The things of a level: doors, switches, blocks and the rest.
#ifndef TOMB_THINGS_H
#define TOMB_THINGS_H

#include "../world/tomb.h"

/// Lets each thing near Lara push her, or be used by her. Her tick calls it after her animation step.
void tomb_collide_things(Tomb *tomb);

#endif

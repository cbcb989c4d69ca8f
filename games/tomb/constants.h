// The game's constants. y grows downward, so a negative height is above her feet.
#ifndef TOMB_CONSTANTS_H
#define TOMB_CONSTANTS_H

#include "units.h"

// Lara's body.
#define TOMB_LARA_RADIUS ((TombLength){100})
#define TOMB_LARA_HEIGHT ((TombLength){762})
#define TOMB_LARA_HEALTH ((TombHealth){1000})
#define TOMB_LARA_AIR ((TombTicks){1800})

#endif

// The presentation data that hangs on simulation entities, carried across a restore by handle.
#ifndef TERN_ECS_KEEPSAKES_H
#define TERN_ECS_KEEPSAKES_H

#include "ecs/store.h"

// Call before the simulation's tables are emptied. It uses the store's scratch bytes.
void tern_keepsakes_gather(Store *store);
// Call once the tables and the simulation's links are back.
void tern_keepsakes_return(Store *store);

// With `returning`, what has lost its entity waits, since the ticks that run again may bring that back. This ends the
// wait.
void tern_keepsakes_release(Store *store);

#endif

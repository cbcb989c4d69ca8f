// What stands in for the player in a run that nobody watches.
#ifndef TOMB_USHER_H
#define TOMB_USHER_H

#include <tern/app.h>

/// Prints how each level went, and ends the program with the game, or with a lone level. Where a script or a replay
/// leaves it waiting, it goes on. It acts through the input record, as a player does.
bool tomb_usher_setup(TernApp *app);

#endif

// A guide that plays our own game by watching Lara. Link tern_tomb_guide, and include "tomb/level/guide.h".
//
//     TombPlay play = {.app = app, .world = tern_app_world(app)};
//     tomb_guide_level(&play, NULL);
#ifndef TOMB_TESTS_GUIDE_H
#define TOMB_TESTS_GUIDE_H

#include "tomb/support/play.h"

/// Plays the temple or the roost, whichever has just begun, to its exit, or fails the test. She finds the secret, kills
/// every creature, and is hurt by nothing else. She must not have been moved.
/// If `script` is not null, it appends her keys as the entries of an input script.
void tomb_guide_level(TombPlay *play, TernText *script);

/// The same from the title to the end. It skips the film, and watches the cutscene.
void tomb_guide_game(TombPlay *play, TernText *script);

#endif

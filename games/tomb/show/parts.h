// What the files of show/ share.
#ifndef TOMB_SHOW_PARTS_H
#define TOMB_SHOW_PARTS_H

#include "../flow/flow.h"
#include "show.h"

/// The label, in TERN_FRAME_UPDATE, after which TombShow is of this frame.
#define TOMB_WATCH_FLOW "tomb_watch_flow"

/// Tells the player, once in a run, that a film or a track is missing. tern_error() says which.
void tomb_show_missing(TernWorld *world);
/// The asset for a path of flow/files.h, which it frees. A file of our own game is made first. Zero for null.
TernAsset tomb_show_asset(TernWorld *world, char *path);

bool tomb_films_setup(TernApp *app);
bool tomb_music_setup(TernApp *app);
bool tomb_notices_setup(TernApp *app);

#endif

// Texture packs: which are installed, and which one the levels are drawn with.
#ifndef TOMB_PACKS_H
#define TOMB_PACKS_H

#include <tern/app.h>

/// "tomb_packs": the flag --pack, and the player's choice, which is kept for the next run.
extern const TernFeature tomb_packs_feature;

/// What a menu offers: the installed packs, and the one that --pack names. Null past the last.
const char *tomb_pack_title(const TernWorld *world, size_t index);
/// -1 is the level's own textures.
int32_t tomb_pack_chosen(const TernWorld *world);
/// The level changes once its atlas is ready, and a notice says how many textures matched, or why the pack cannot be
/// read. The system declares `write_world`.
void tomb_pack_choose(TernWorld *world, int32_t index);

/// The imported pack that runs in a window begin with, or "" for none. Free it with tern_free.
char *tomb_pack_remembered(void);
/// Returns false and sets tern_error() if it cannot be kept.
bool tomb_pack_remember(const char *name);

#endif

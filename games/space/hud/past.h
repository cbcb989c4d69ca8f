// Undoing things: quick-save and rewind. Also the pace of ticks under a gentle warp.
#ifndef SPACE_PAST_H
#define SPACE_PAST_H

#include <tern/app.h>

#define SPACE_TITLE_SCENARIO "menu"

/// Whether a flight or a tour is running, which can be saved and rewound. This and the next three are for a frame's
/// system with `write_world`.
bool space_is_under_way(TernWorld *world);
void space_quick_save(TernWorld *world);
void space_quick_load(TernWorld *world);
void space_go_back(TernWorld *world, uint64_t ticks);
bool space_has_quick_save(const TernWorld *world);

bool space_past_setup(TernApp *app);

#endif

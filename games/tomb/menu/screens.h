// What the parts of the menus share. Each is called from a system that declares `write_world`.
#ifndef TOMB_MENU_SCREENS_H
#define TOMB_MENU_SCREENS_H

#include "../view/words.h"
#include "wares.h"

// layout.c

/// A point of the shown ring, by the angles of tomb_rings_angle.
TernVec2 tomb_ring_point(const TombMenuState *menu, float angle, TernVec2 screen);
/// Where a thing of the shown ring is on a screen of that size.
TombExhibit tomb_place_ware(const TombMenuState *menu, int index, TernVec2 screen);
/// The thing under a point, or TOMB_NONE.
int tomb_ware_at(const TombMenuState *menu, TernVec2 screen, TernVec2 point);
/// What the words around the rings are scaled by. A large text size leaves a screen too few units for them.
float tomb_lettering(TernVec2 screen);
/// Where the way to the ring above or below is named.
TernRect tomb_signpost(TernVec2 screen, int way);
/// Begins a page's panel, beside the thing that was chosen.
void tomb_begin_page(TernWorld *world, const char *title);

// scenery.c

/// The rings, over the dimmed game.
void tomb_paint_rings(TernWorld *world, const TombMenuState *menu);
/// Dims the game, or where there is none stands in for it.
void tomb_paint_backdrop(TernWorld *world, float presence);

// commands.c

/// Gives the rings what the keyboard, the pads and the mouse ask for.
void tomb_read_commands(TernWorld *world, TombMenuState *menu, const TernControlEvent *events, size_t count);
/// -1 or 1 if left or right was pressed in this frame, and otherwise 0.
int tomb_sideways(const TernControls *controls);
/// Whether a control that chooses or goes back is held.
bool tomb_closer_is_held(const TernControls *controls);

// passport.c and slots.c

void tomb_open_passport(TernWorld *world, TombMenuState *menu);
void tomb_show_passport(TernWorld *world, TombMenuState *menu);
/// A row for each slot. Returns the one that was chosen, or TOMB_NONE.
int tomb_list_slots(TernWorld *world, const TombPassport *passport, bool to_save);
void tomb_read_slots(const TernWorld *world, TombPassport *passport);

// pages.c

// For the front thing: as it sets out, as it arrives, and in each frame from then on.
void tomb_prepare_page(TernWorld *world, TombMenuState *menu);
void tomb_open_page(TernWorld *world, const TombMenuState *menu);
void tomb_show_page(TernWorld *world, TombMenuState *menu);
/// Ends a page's panel with the way back.
void tomb_end_page(TernWorld *world, TombMenuState *menu);

// statistics.c

void tomb_list_tally(TernWorld *world, const TombTally *tally);
/// Between levels and at the end. Returns whether the player wants the passport.
bool tomb_show_statistics(TernWorld *world, TombMenuState *menu);

// menu.c

/// Asks the sequence for something, and shuts the rings so that it can happen. `level` is TombFlowRequest's.
void tomb_ask_flow(TernWorld *world, TombMenuState *menu, TombAsk ask, int32_t level);

#endif

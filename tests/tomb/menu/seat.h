// A player in front of the game: an app with its view, driven by control events.
#ifndef TOMB_TESTS_SEAT_H
#define TOMB_TESTS_SEAT_H

#include "support/scratch.h"
#include "tomb/menu/screens.h"
#include "tomb/support/play.h"

enum {
    KEYHOLE = 1, ///< The item in front of her, in the small level.
};

typedef struct Seat {
    TombPlay play;
    TombMenuState *menu;
} Seat;

/// What the pads were last asked for, and how often.
TERN_RESOURCE(Felt, presentation, (TernRumble, last), (int, count));

/// A lone small level, or with `script` that game, in which the level is ONE.PHD. Saves go to the working folder.
Seat sit_down(const char *script, bool drawn);
void run_for(Seat *seat, float seconds);
void set_control(Seat *seat, int control, float value);
/// Presses it for a frame, and waits for any movement to end.
void tap(Seat *seat, int control);
void click_at(Seat *seat, TernVec2 point);
/// The widget with this untranslated text, which must be there.
void click(Seat *seat, const char *text);
bool shows(const Seat *seat, const char *text);

int run_ring_tests(void);
int run_play_tests(void);
int run_word_tests(void);

#endif

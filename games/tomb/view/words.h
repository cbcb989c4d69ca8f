// The text that a player sees. Its translations are in view/po, and tests/tomb/menu/words.c checks them.
#ifndef TOMB_VIEW_WORDS_H
#define TOMB_VIEW_WORDS_H

#include <tern/input/bindings.h>
#include <tern/ui/hud.h>
#include <tern/ui/widgets.h>

/// Marks text for translation that is not written straight into a widget's call, tomb_say or tomb_notify.
#define TOMB_WORDS(text) text

#define TOMB_GOLD ((TernColor8){240, 200, 110, 255})
#define TOMB_CREAM ((TernColor8){244, 236, 218, 255})
#define TOMB_QUIET ((TernColor8){178, 166, 144, 255})

typedef struct TombLine {
    char text[640];
} TombLine;

/// Gives the widgets the game's translations and colours.
bool tomb_words_setup(TernApp *app);

/// In the player's language, with the placeholders of tern_fill:
/// `tomb_say(world, "{n} left", ("n", .number = 3)).text`. The system may read TernUi.
#define tomb_say(world, ...)                                                                    \
    tomb_say_with((world), TERN_PP_FIRST(__VA_ARGS__),                                          \
                  (const TernPlaceholder[]){TERN_PP_EACH(TERN_PP_PLACEHOLDER, __VA_ARGS__){0}}, \
                  TERN_PP_MORE(__VA_ARGS__))
TombLine tomb_say_with(const TernWorld *world, const char *text, const TernPlaceholder *placeholders, size_t count);
/// "4:05", or from an hour on "1:04:05". A negative time is 0.
TombLine tomb_clock(int32_t ticks);

/// A control, and what it does.
typedef struct TombHint {
    const char *action;   ///< Whose first binding is named. If null, these are:
    TernControl key, pad; ///< whichever the player used last.
    const char *text;
} TombHint;

/// A line of them along the bottom, or more if they do not fit.
void tomb_paint_hints(const TernWorld *world, TernHud *hud, const TombHint *hints, size_t count, float alpha);
/// Whether a control of the action was pressed in this frame, even beneath a menu.
bool tomb_pressed_anywhere(const TernControls *controls, const char *action);

#endif

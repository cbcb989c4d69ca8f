/// The keyboard, the mouse and the pads, as frames see them.
#ifndef TERN_INPUT_DEVICES_H
#define TERN_INPUT_DEVICES_H

#include <tern/input/actions.h>
#include <tern/input/controls.h>

/// What devices send, in TERN_FRAME_INPUT before the system "controls": 1 or 0 for a key or button, the distance for
/// motion and the wheel, the place for the pointer, and the raw travel for a stick or trigger.
TERN_EVENT(TernControlEvent, presentation, (int, control), (float, value),
           (uint32_t, pad)); ///< For a pad's control, which pad.

/// What is typed while TernControls.text_entry is set, in order. Either `text` or `key` is set, unless `composing`.
TERN_EVENT(TernTextEvent, presentation, //
           (char, text, 32),            ///< UTF-8, after the keyboard's layout and the input method.
           (int, key),                  ///< A TernControl that went down or repeats, such as TERN_KEY_BACKSPACE.
           (bool, composing));          ///< The input method's unfinished text, which replaces the last such.

/// Shakes a player's pads, in place of any earlier rumble. A tick may send it.
TERN_EVENT(TernRumble, presentation, (uint32_t, player), //
           (float, low),                                 ///< The heavy motor, from 0 to 1.
           (float, high),                                ///< The light one.
           (float, seconds));                            ///< At most 60.

/// What is printed on a pad's buttons.
TERN_ENUM(TernPadStyle, TERN_PAD_STYLE_XBOX, TERN_PAD_STYLE_PLAYSTATION, TERN_PAD_STYLE_NINTENDO);

TERN_STRUCT(TernPad, (char, name, 64), (TernPadStyle, style),
            (uint32_t, player), ///< Change it with tern_controls_assign_pad.
            (bool, connected));

/// The devices, and the handle to the bindings. A frame system declares `res` or `write_res` for it.
#define TERN_DEFAULTS_TernControls (.rumble = 1)
TERN_RESOURCE(TernControls, presentation, //
                                          /// By TernControl. Motion and the wheel are this frame's sums. A pad's
                                          /// control is the strongest of all pads, past the default dead zone.
              (float, value, TERN_CONTROL_COUNT), (bool, pressed, TERN_CONTROL_COUNT), ///< Since the last frame.
              (bool, released, TERN_CONTROL_COUNT),                                    //
              (TernPad, pads, TERN_MAX_PADS),
              (int, last_control),   ///< The latest that was pressed or pushed, for choosing which prompts to show.
              (uint32_t, last_pad),  ///< The latest pad on which that happened.
              (float, rumble),       ///< Write: scales every TernRumble.
              (bool, capture_mouse), ///< Write: hides the pointer and gives motion no edge.
              (bool, text_entry),    ///< Write: sends TernTextEvent, and keys that edit text drive no action.
              opaque(struct TernBindingTable *, table));

/// The app's controls, for use between frames. Null where presentation is left out, which every function that takes
/// a TernControls accepts: there are then no devices, and nothing is bound.
TERN_API TernControls *tern_controls(TernApp *app);

/// A bound action over the last frame, also in a pause: for menus and free cameras.
TERN_API TernAction tern_frame_action(const TernControls *controls, uint32_t player, const char *action);

/// A pad that is plugged in goes to whoever has the fewest pads, among the players with pad bindings. This gives one
/// to a player of your choice until it is unplugged.
TERN_API void tern_controls_assign_pad(TernControls *controls, uint32_t pad, uint32_t player);

/// "controls": TernControls, the bindings and the flag `--bindings`. A default presentation feature.
TERN_API const TernFeature *tern_controls_feature(void);

#endif

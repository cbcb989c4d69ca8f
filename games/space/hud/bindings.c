#include "bindings.h"

// A pad has too few buttons, so East works as a shift key.
#define SHIFTED .with = {TERN_PAD_EAST}
#define IN_MAP .context = SPACE_MAP_CONTEXT
#define KEY(name, ...)                           \
    {                                            \
        .action = (name), .control = __VA_ARGS__ \
    }

static const TernBinding flight[] = {
    KEY("pitch", TERN_KEY_S),
    KEY("pitch", TERN_KEY_W, .scale = -1),
    KEY("pitch", TERN_PAD_LEFT_Y, .inverted = true),
    KEY("yaw", TERN_KEY_D),
    KEY("yaw", TERN_KEY_A, .scale = -1),
    KEY("yaw", TERN_PAD_LEFT_X),
    KEY("roll", TERN_KEY_E),
    KEY("roll", TERN_KEY_Q, .scale = -1),
    KEY("roll", TERN_PAD_RIGHT_SHOULDER),
    KEY("roll", TERN_PAD_LEFT_SHOULDER, .scale = -1),
    KEY("throttle", TERN_KEY_SHIFT),
    KEY("throttle", TERN_KEY_CONTROL, .scale = -1),
    KEY("throttle", TERN_PAD_RIGHT_TRIGGER),
    KEY("throttle", TERN_PAD_LEFT_TRIGGER, .scale = -1),
    KEY("throttle_full", TERN_KEY_Z),
    KEY("throttle_full", TERN_PAD_UP),
    KEY("throttle_cut", TERN_KEY_X),
    KEY("throttle_cut", TERN_PAD_DOWN),
    KEY("throttle_lever", TERN_NO_CONTROL),
    KEY("stage", TERN_KEY_SPACE),
    KEY("stage", TERN_PAD_SOUTH),
    KEY("hold", TERN_KEY_T),
    KEY("hold", TERN_PAD_WEST),
    KEY("next_hold", TERN_KEY_Y),
    KEY("next_hold", TERN_PAD_NORTH),
    KEY("rcs", TERN_KEY_R),
    KEY("rcs", TERN_PAD_LEFT_STICK),
    KEY("shift_x", TERN_KEY_L),
    KEY("shift_x", TERN_KEY_J, .scale = -1),
    KEY("shift_x", TERN_PAD_LEFT_X, SHIFTED),
    KEY("shift_y", TERN_KEY_H),
    KEY("shift_y", TERN_KEY_N, .scale = -1),
    KEY("shift_y", TERN_PAD_RIGHT_TRIGGER, SHIFTED),
    KEY("shift_y", TERN_PAD_LEFT_TRIGGER, SHIFTED, .scale = -1),
    KEY("shift_z", TERN_KEY_I),
    KEY("shift_z", TERN_KEY_K, .scale = -1),
    KEY("shift_z", TERN_PAD_LEFT_Y, SHIFTED),
    KEY("next_craft", TERN_KEY_V),
    KEY("next_craft", TERN_PAD_RIGHT, SHIFTED),
    KEY("warp_faster", TERN_KEY_PERIOD),
    KEY("warp_faster", TERN_PAD_RIGHT),
    KEY("warp_slower", TERN_KEY_COMMA),
    KEY("warp_slower", TERN_PAD_LEFT),
    KEY("warp_stop", TERN_KEY_SLASH),
    KEY("warp_stop", TERN_PAD_WEST, SHIFTED),
    // The planner has the D-pad.
    KEY("warp_faster", TERN_PAD_RIGHT_SHOULDER, IN_MAP),
    KEY("warp_slower", TERN_PAD_LEFT_SHOULDER, IN_MAP),
};

static const TernBinding screens[] = {
    KEY("map", TERN_KEY_M),
    KEY("map", TERN_PAD_BACK),
    KEY("pause", TERN_KEY_ESCAPE),
    KEY("pause", TERN_PAD_START),
    KEY("rewind", TERN_KEY_BACKSPACE),
    KEY("rewind", TERN_PAD_LEFT, SHIFTED),
    KEY("quick_save", TERN_KEY_F5),
    KEY("quick_save", TERN_PAD_UP, SHIFTED),
    KEY("quick_load", TERN_KEY_F9),
    KEY("quick_load", TERN_PAD_DOWN, SHIFTED),
    KEY("drop_manoeuvre", TERN_KEY_DELETE),
    KEY("drop_manoeuvre", TERN_PAD_LEFT_SHOULDER, SHIFTED),
    KEY("hide_instruments", TERN_KEY_F2),
    KEY("hide_instruments", TERN_PAD_NORTH, SHIFTED),
    KEY("planner_row", TERN_KEY_K, IN_MAP),
    KEY("planner_row", TERN_KEY_I, IN_MAP, .scale = -1),
    KEY("planner_row", TERN_PAD_DOWN, IN_MAP),
    KEY("planner_row", TERN_PAD_UP, IN_MAP, .scale = -1),
    KEY("planner_change", TERN_KEY_L, IN_MAP),
    KEY("planner_change", TERN_KEY_J, IN_MAP, .scale = -1),
    KEY("planner_change", TERN_PAD_RIGHT, IN_MAP),
    KEY("planner_change", TERN_PAD_LEFT, IN_MAP, .scale = -1),
    KEY("planner_accept", TERN_KEY_ENTER, IN_MAP),
    KEY("planner_accept", TERN_PAD_SOUTH, IN_MAP),
    KEY("planner_step", TERN_KEY_H, IN_MAP),
    KEY("planner_step", TERN_KEY_N, IN_MAP, .scale = -1),
    KEY("map_focus", TERN_KEY_TAB, IN_MAP),
    KEY("map_focus", TERN_PAD_LEFT_STICK, IN_MAP),
};

void space_bind_defaults(TernControls *controls)
{
    for (size_t i = 0; i < TERN_COUNT(flight); i++) {
        tern_controls_bind(controls, &flight[i]);
    }
    for (size_t i = 0; i < TERN_COUNT(screens); i++) {
        TernBinding binding = screens[i];
        binding.frame_only = true;
        tern_controls_bind(controls, &binding);
    }
}

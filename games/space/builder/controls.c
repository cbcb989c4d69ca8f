// The mouse, the keyboard and the pad, over the craft.
#include "aim.h"
#include "screens.h"

#include <string.h>

#define CONTEXT "builder"
#define HOLDING "placing" ///< Over that, so that Escape puts a part back and opens no menu.
#define DRAG_DISTANCE 8.0f

#define BIND(name, ...)                          \
    {                                            \
        .action = (name), .control = __VA_ARGS__ \
    }
#define CONTROL .with = {TERN_KEY_CONTROL}

static const TernBinding BINDINGS[] = {
    BIND("parts_list", TERN_KEY_TAB),
    BIND("parts_list", TERN_PAD_NORTH),
    BIND("craft_panel", TERN_KEY_C),
    BIND("craft_panel", TERN_PAD_BACK),
    BIND("place_above", TERN_KEY_UP),
    BIND("place_below", TERN_KEY_DOWN),
    BIND("place_above", TERN_PAD_UP),
    BIND("place_below", TERN_PAD_DOWN),
    BIND("slide_right", TERN_KEY_RIGHT),
    BIND("slide_left", TERN_KEY_LEFT),
    BIND("slide_right", TERN_PAD_LEFT_STICK_RIGHT),
    BIND("slide_left", TERN_PAD_LEFT_STICK_LEFT),
    BIND("slide_up", TERN_KEY_PAGE_UP),
    BIND("slide_down", TERN_KEY_PAGE_DOWN),
    BIND("slide_up", TERN_PAD_LEFT_STICK_UP),
    BIND("slide_down", TERN_PAD_LEFT_STICK_DOWN),
    BIND("place_part", TERN_KEY_ENTER),
    BIND("place_part", TERN_PAD_SOUTH),
    BIND("delete_part", TERN_KEY_DELETE),
    BIND("delete_part", TERN_KEY_BACKSPACE),
    BIND("delete_part", TERN_PAD_WEST),
    BIND("copy_part", TERN_KEY_D, CONTROL),
    BIND("copy_part", TERN_PAD_LEFT_STICK),
    BIND("more_symmetry", TERN_KEY_X),
    BIND("less_symmetry", TERN_KEY_X, .with = {TERN_KEY_SHIFT}),
    BIND("more_symmetry", TERN_PAD_RIGHT),
    BIND("less_symmetry", TERN_PAD_LEFT),
    BIND("fire_later", TERN_KEY_RIGHT_BRACKET),
    BIND("fire_earlier", TERN_KEY_LEFT_BRACKET),
    BIND("fire_later", TERN_PAD_RIGHT_SHOULDER),
    BIND("fire_earlier", TERN_PAD_LEFT_SHOULDER),
    BIND("undo", TERN_KEY_Z, CONTROL),
    BIND("undo", TERN_PAD_EAST),
    BIND("redo", TERN_KEY_Y, CONTROL),
    BIND("redo", TERN_KEY_Z, .with = {TERN_KEY_CONTROL, TERN_KEY_SHIFT}),
    BIND("redo", TERN_PAD_RIGHT_STICK),
    BIND("save_craft", TERN_KEY_S, CONTROL),
    BIND("load_craft", TERN_KEY_O, CONTROL),
    BIND("launch_craft", TERN_KEY_L, CONTROL),
    BIND("hangar_turn", TERN_KEY_D),
    BIND("hangar_turn", TERN_KEY_A, .scale = -1),
    BIND("hangar_turn", TERN_PAD_RIGHT_X),
    BIND("hangar_tilt", TERN_KEY_W),
    BIND("hangar_tilt", TERN_KEY_S, .scale = -1),
    BIND("hangar_tilt", TERN_PAD_RIGHT_Y),
    BIND("hangar_zoom", TERN_KEY_E),
    BIND("hangar_zoom", TERN_KEY_Q, .scale = -1),
    BIND("hangar_zoom", TERN_PAD_RIGHT_TRIGGER),
    BIND("hangar_zoom", TERN_PAD_LEFT_TRIGGER, .scale = -1),
    BIND("hangar_raise", TERN_KEY_R),
    BIND("hangar_raise", TERN_KEY_F, .scale = -1),
    BIND("put_back", TERN_KEY_ESCAPE, .context = HOLDING),
    BIND("put_back", TERN_PAD_EAST, .context = HOLDING),
};

void space_builder_bind(TernControls *controls)
{
    for (size_t i = 0; i < TERN_COUNT(BINDINGS); i++) {
        TernBinding binding = BINDINGS[i];
        binding.frame_only = true;
        binding.context = binding.context ? binding.context : CONTEXT;
        tern_controls_bind(controls, &binding);
    }
    tern_enter_context(controls, CONTEXT);
}

void space_builder_unbind(TernControls *controls)
{
    tern_leave_context(controls, HOLDING);
    tern_leave_context(controls, CONTEXT);
}

static bool pressed(const TernControls *controls, const char *action)
{
    return tern_frame_action(controls, 0, action).pressed;
}

// -1 or 1 as one of two actions is pressed, and with a `clock` again and again while it is held.
static int pushed(const TernControls *controls, const char *less, const char *more, float *clock, float seconds)
{
    const int way = pressed(controls, less) || tern_frame_action(controls, 0, less).down ? -1 : 1;
    const TernAction action = tern_frame_action(controls, 0, way < 0 ? less : more);
    if (clock && action.down) {
        *clock = action.pressed ? 0.4f : *clock - seconds;
        if (*clock <= 0) {
            *clock = 0.07f;
            return way;
        }
    }
    return action.pressed ? way : 0;
}

static void move_camera(SpaceDesk *desk, const TernControls *controls, bool mouse, float seconds)
{
    SpaceHangar *hangar = &desk->hangar;
    const TernVec2 motion = {controls->value[TERN_MOUSE_MOTION_X], controls->value[TERN_MOUSE_MOTION_Y]};
    const float wheel = mouse ? controls->value[TERN_MOUSE_WHEEL_Y] : 0;
    const bool shift = controls->value[TERN_KEY_SHIFT] != 0;
    const float orbit = mouse && controls->value[TERN_MOUSE_RIGHT] != 0 ? 0.006f : 0;
    const float pan = mouse && controls->value[TERN_MOUSE_MIDDLE] != 0 ? 0.0012f : 0;
    const float zoom = (shift ? 0 : wheel * 0.14f) + tern_frame_action(controls, 0, "hangar_zoom").value * seconds;
    const float reach = tern_bounds_size(desk->bounds).y / 2 + 1;
    desk->orbited = controls->pressed[TERN_MOUSE_RIGHT] ? 0 : desk->orbited + tern_vec2_length(motion);
    hangar->yaw += tern_frame_action(controls, 0, "hangar_turn").value * seconds * 1.6f - motion.x * orbit;
    hangar->pitch += tern_frame_action(controls, 0, "hangar_tilt").value * seconds + motion.y * orbit;
    hangar->pitch = tern_clamp(hangar->pitch, -0.5f, 1.3f);
    hangar->zoom = tern_clamp(hangar->zoom * tern_exp(-zoom), 0.1f, 1.8f);
    hangar->raise += hangar->distance * (tern_frame_action(controls, 0, "hangar_raise").value * seconds * 0.4f +
                                         motion.y * pan + (shift ? wheel * 0.06f : 0));
    hangar->raise = tern_clamp(hangar->raise, -reach, reach);
}

static void use_mouse(SpaceDesk *desk, const TernControls *controls, bool on_panel)
{
    const bool holding = desk->hand.held.count > 0;
    desk->hovered = SPACE_NO_PIECE;
    if (desk->pulled && controls->value[TERN_MOUSE_LEFT] != 0 &&
        tern_abs(desk->pointer.x - desk->pressed_at.x) > SPACE_PANEL_WIDTH * 0.6f) {
        space_desk_take(desk, desk->pulled);
        desk->pulled = NULL;
        desk->dragging = true;
    }
    on_panel &= !desk->dragging;
    desk->hand.aimed = false;
    if (!on_panel) {
        space_aim_at_pointer(desk);
    }
    if (!on_panel && controls->pressed[TERN_MOUSE_LEFT] && holding) {
        space_desk_attach(desk);
    } else if (!on_panel && controls->pressed[TERN_MOUSE_LEFT]) {
        desk->selected = desk->hovered;
        desk->pressing = desk->hovered != SPACE_NO_PIECE;
        desk->pressed_at = desk->pointer;
    } else if (desk->pressing && tern_vec2_distance(desk->pointer, desk->pressed_at) > DRAG_DISTANCE) {
        space_desk_lift(desk, controls->value[TERN_KEY_CONTROL] != 0);
        desk->pressing = false;
        desk->dragging = true;
        space_aim_at_pointer(desk);
    }
    if (controls->value[TERN_MOUSE_LEFT] == 0) {
        if (desk->dragging) {
            space_desk_attach(desk);
        }
        desk->pressing = desk->dragging = false;
        desk->pulled = NULL;
    }
    if (controls->released[TERN_MOUSE_RIGHT] && desk->orbited < DRAG_DISTANCE) {
        space_desk_put_back(desk);
    }
}

static void use_keys_to_place(SpaceDesk *desk, const TernControls *controls, float seconds)
{
    const int step = pushed(controls, "place_below", "place_above", &desk->repeat_clock, seconds);
    const int up = pushed(controls, "slide_down", "slide_up", &desk->repeat_clock, seconds);
    const int around = pushed(controls, "slide_left", "slide_right", &desk->repeat_clock, seconds);
    const int symmetry = pushed(controls, "less_symmetry", "more_symmetry", NULL, 0);
    const bool copies = pressed(controls, "copy_part");
    const bool places = pressed(controls, "place_part");
    desk->pointing &= !(step || up || around || (places && !desk->hand.held.count));
    if (places && desk->hand.held.count) {
        space_desk_attach(desk);
    } else if (places || copies) {
        space_desk_lift(desk, copies);
    }
    if (step || (!desk->pointing && desk->hand.held.count && !desk->hand.aimed)) {
        space_aim_step(desk, step);
    }
    if (up || around) {
        space_aim_slide(desk, up, around);
    }
    if (symmetry) {
        space_desk_set_symmetry(desk,
                                (uint32_t)tern_wrap_int((int)desk->symmetry + symmetry, 1, SPACE_MAX_SYMMETRY + 1));
    }
    for (uint32_t i = 0; i < SPACE_MAX_SYMMETRY; i++) {
        if (controls->pressed[TERN_KEY_1 + i]) {
            space_desk_set_symmetry(desk, i + 1);
        }
    }
}

static void use_commands(SpaceDesk *desk, TernWorld *world, const TernControls *controls)
{
    const int stage = pushed(controls, "fire_earlier", "fire_later", NULL, 0);
    if (stage) {
        space_desk_shift_stage(desk, stage);
    } else if (pressed(controls, "put_back")) {
        space_desk_put_back(desk);
    } else if (pressed(controls, "delete_part")) {
        space_desk_delete(desk);
    } else if (pressed(controls, "undo") || pressed(controls, "redo")) {
        space_desk_step(desk, pressed(controls, "redo") ? 1 : -1);
    } else if (pressed(controls, "parts_list") || pressed(controls, "craft_panel")) {
        desk->focus = pressed(controls, "parts_list") ? SPACE_FOCUS_PARTS : SPACE_FOCUS_STAGES;
        desk->pointing = false;
        space_desk_put_back(desk);
    } else if (pressed(controls, "save_craft")) {
        space_builder_ask_save(desk);
    } else if (pressed(controls, "load_craft")) {
        space_builder_ask_load(desk, world);
    } else if (pressed(controls, "launch_craft")) {
        space_desk_launch(desk, world);
    }
}

void space_builder_read_controls(SpaceDesk *desk, TernWorld *world, float seconds)
{
    TernControls *controls = tern_edit_resource(world, TernControls);
    const TernUi *ui = tern_resource(world, TernUi);
    const float scale = tern_resource(world, TernHud)->window_scale;
    const TernVec2 pointer = {controls->value[TERN_MOUSE_POINTER_X] / scale,
                              controls->value[TERN_MOUSE_POINTER_Y] / scale};
    if (tern_vec2_distance(pointer, desk->pointer) > (desk->pointing ? 0 : 3) || controls->pressed[TERN_MOUSE_LEFT]) {
        desk->pointer = pointer;
        desk->pointing = true;
        desk->focus = desk->focus <= SPACE_FOCUS_STAGES ? SPACE_FOCUS_CRAFT : desk->focus;
    }
    if (!ui->has_keys) {
        move_camera(desk, controls, !ui->has_pointer, seconds);
        use_keys_to_place(desk, controls, seconds);
        use_commands(desk, world, controls);
    }
    if (desk->pointing) {
        use_mouse(desk, controls, ui->has_pointer || ui->has_keys);
    } else {
        desk->hovered = SPACE_NO_PIECE;
    }
    if (!desk->hand.held.count) {
        tern_leave_context(controls, HOLDING);
    } else if (!ui->has_keys) {
        tern_enter_context(controls, HOLDING);
    }
}

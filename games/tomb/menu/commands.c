// From keys, pads and the mouse to the rings' commands.
#include "screens.h"

#include <string.h>

// As in the engine's menus, these cannot be rebound. The player's own controls for an action work too.
static const struct {
    const char *action;
    TernControl controls[4];
} meanings[] = {
    [TOMB_RING_LEFT] = {"left", {TERN_KEY_LEFT, TERN_PAD_LEFT, TERN_PAD_LEFT_STICK_LEFT}},
    [TOMB_RING_RIGHT] = {"right", {TERN_KEY_RIGHT, TERN_PAD_RIGHT, TERN_PAD_LEFT_STICK_RIGHT}},
    [TOMB_RING_UP] = {"forward", {TERN_KEY_UP, TERN_PAD_UP, TERN_PAD_LEFT_STICK_UP}},
    [TOMB_RING_DOWN] = {"back", {TERN_KEY_DOWN, TERN_PAD_DOWN, TERN_PAD_LEFT_STICK_DOWN}},
    [TOMB_RING_ACCEPT] = {"action", {TERN_KEY_ENTER, TERN_KEY_NUMPAD_ENTER, TERN_KEY_SPACE, TERN_PAD_SOUTH}},
    [TOMB_RING_BACK] = {"menu", {TERN_KEY_ESCAPE, TERN_PAD_EAST, TERN_PAD_START, TERN_MOUSE_RIGHT}},
};

// A command, or TOMB_NONE.
static int meaning_of(const TernControls *controls, int control)
{
    for (size_t i = 0; control && i < TERN_COUNT(meanings); i++) {
        for (size_t k = 0; k < TERN_COUNT(meanings[i].controls); k++) {
            if ((int)meanings[i].controls[k] == control) {
                return (int)i;
            }
        }
    }
    // Bindings may name a modifier on either side.
    const int either = control >= TERN_KEY_LEFT_CONTROL && control <= TERN_KEY_RIGHT_SUPER
                           ? TERN_KEY_CONTROL + (control - TERN_KEY_LEFT_CONTROL) % 4
                           : control;
    size_t count = 0;
    const TernBinding *bindings = tern_controls_bindings(controls, &count);
    for (const TernBinding *binding = bindings; control && binding < bindings + count; binding++) {
        for (size_t i = 0;
             ((int)binding->control == control || (int)binding->control == either) && i < TERN_COUNT(meanings); i++) {
            if (strcmp(binding->action, meanings[i].action) == 0) {
                return (int)i;
            }
        }
    }
    return TOMB_NONE;
}

int tomb_sideways(const TernControls *controls)
{
    int way = 0;
    for (size_t k = 0; k < TERN_COUNT(meanings[0].controls); k++) {
        way += controls->pressed[meanings[TOMB_RING_RIGHT].controls[k]] -
               controls->pressed[meanings[TOMB_RING_LEFT].controls[k]];
    }
    return (way > 0) - (way < 0);
}

bool tomb_closer_is_held(const TernControls *controls)
{
    for (int control = 1; control < TERN_PAD_LEFT_X; control++) {
        if (controls->value[control] != 0 && meaning_of(controls, control) >= TOMB_RING_ACCEPT) {
            return true;
        }
    }
    return false;
}

static void click(TombMenuState *menu, TernVec2 screen, TernVec2 at)
{
    TombRings *rings = &menu->rings;
    const int index = tomb_ware_at(menu, screen, at);
    if (rings->phase == TOMB_RING_CHOSEN || index == rings->rings[rings->shown].front) {
        tomb_rings_command(rings, TOMB_RING_ACCEPT);
    } else if (index != TOMB_NONE) {
        tomb_rings_turn_to(rings, index);
    }
    for (int way = -1; way <= 1 && index == TOMB_NONE; way += 2) {
        const TernRect post = tomb_signpost(screen, way);
        if (tern_rect_contains(post, at)) {
            tomb_rings_command(rings, way < 0 ? TOMB_RING_UP : TOMB_RING_DOWN);
        }
    }
}

void tomb_read_commands(TernWorld *world, TombMenuState *menu, const TernControlEvent *events, size_t count)
{
    const TernControls *controls = tern_resource(world, TernControls);
    const TernHud *hud = tern_resource(world, TernHud);
    // Events keep the order of presses that fall into one slow frame.
    for (size_t i = 0; i < count; i++) {
        const int control = events[i].control;
        const bool button = control < TERN_MOUSE_MOTION_X || (control >= TERN_PAD_SOUTH && control < TERN_PAD_LEFT_X);
        const int meaning = button && events[i].value != 0 ? meaning_of(controls, control) : TOMB_NONE;
        if (control == TERN_MOUSE_LEFT && events[i].value != 0) {
            const TernVec2 pointer = {controls->value[TERN_MOUSE_POINTER_X], controls->value[TERN_MOUSE_POINTER_Y]};
            click(menu, hud->size, tern_vec2_scale(pointer, 1 / hud->window_scale));
        } else if (meaning != TOMB_NONE) {
            tomb_rings_command(&menu->rings, (TombRingCommand)meaning);
        }
    }
    for (int control = TERN_PAD_LEFT_STICK_LEFT; control <= TERN_PAD_LEFT_STICK_UP; control++) {
        if (controls->pressed[control]) {
            tomb_rings_command(&menu->rings, (TombRingCommand)meaning_of(controls, control));
        }
    }
    menu->wheel = tern_clamp(menu->wheel + controls->value[TERN_MOUSE_WHEEL_Y], -TOMB_RING_QUEUE, TOMB_RING_QUEUE);
    const int notches = (int)menu->wheel;
    menu->wheel -= (float)notches;
    for (int i = 0; i < TERN_MAX(notches, -notches); i++) {
        tomb_rings_command(&menu->rings, notches > 0 ? TOMB_RING_LEFT : TOMB_RING_RIGHT);
    }
}

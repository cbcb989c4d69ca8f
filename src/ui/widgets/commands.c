// From keys and buttons to a queue of commands, so that a slow frame neither loses a press nor reorders two.
#include "tree.h"

#include <string.h>

#define REPEAT_DELAY 0.4f
#define REPEAT_INTERVAL 0.08f

static const struct {
    Verb verb;
    int controls[4];
} meanings[] = {
    {VERB_UP, {TERN_KEY_UP, TERN_PAD_UP, TERN_PAD_LEFT_STICK_UP}},
    {VERB_DOWN, {TERN_KEY_DOWN, TERN_PAD_DOWN, TERN_PAD_LEFT_STICK_DOWN}},
    {VERB_LEFT, {TERN_KEY_LEFT, TERN_PAD_LEFT, TERN_PAD_LEFT_STICK_LEFT}},
    {VERB_RIGHT, {TERN_KEY_RIGHT, TERN_PAD_RIGHT, TERN_PAD_LEFT_STICK_RIGHT}},
    {VERB_NEXT, {TERN_KEY_TAB}},
    {VERB_ACCEPT, {TERN_KEY_ENTER, TERN_KEY_NUMPAD_ENTER, TERN_KEY_SPACE, TERN_PAD_SOUTH}},
    {VERB_BACK, {TERN_KEY_ESCAPE, TERN_PAD_EAST, TERN_PAD_START}},
    {VERB_PAGE_BACK, {TERN_KEY_PAGE_UP, TERN_PAD_LEFT_SHOULDER}},
    {VERB_PAGE_ON, {TERN_KEY_PAGE_DOWN, TERN_PAD_RIGHT_SHOULDER}},
    {VERB_PRESS, {TERN_MOUSE_LEFT}},
};

static Verb verb_of(int control)
{
    for (size_t i = 0; control && i < TERN_COUNT(meanings); i++) {
        for (size_t k = 0; k < TERN_COUNT(meanings[i].controls); k++) {
            if (meanings[i].controls[k] == control) {
                return meanings[i].verb;
            }
        }
    }
    return VERB_NONE;
}

static void push(State *state, Verb verb, int control)
{
    if (verb && state->queued < MAX_COMMANDS) {
        state->queue[state->queued++] = (Command){verb, control, state->pointer};
    }
}

static void press(State *state, int control)
{
    const Verb verb = verb_of(control);
    const bool edits = control == TERN_KEY_SPACE || control == TERN_KEY_LEFT || control == TERN_KEY_RIGHT;
    if (!verb || state->deaf || (state->typing && edits)) {
        return;
    }
    state->by_pad = tern_control_is_pad((TernControl)control);
    push(state, verb == VERB_NEXT && (state->modifiers & WITH_SHIFT) ? VERB_PREVIOUS : verb, control);
    state->repeating = verb <= VERB_RIGHT ? control : 0;
    state->repeat_in = REPEAT_DELAY;
}

static void take_event(State *state, TernControlEvent event, float window_scale)
{
    const int control = event.control;
    const unsigned modifier = control == TERN_KEY_LEFT_SHIFT || control == TERN_KEY_RIGHT_SHIFT       ? WITH_SHIFT
                              : control == TERN_KEY_LEFT_CONTROL || control == TERN_KEY_RIGHT_CONTROL ? WITH_CONTROL
                                                                                                      : 0;
    if (control == TERN_MOUSE_POINTER_X || control == TERN_MOUSE_POINTER_Y) {
        *(control == TERN_MOUSE_POINTER_X ? &state->pointer.x : &state->pointer.y) = event.value / window_scale;
        state->pointer_known = true;
    } else if (modifier) {
        state->modifiers = (uint8_t)(event.value != 0 ? state->modifiers | modifier : state->modifiers & ~modifier);
    } else if (event.value != 0) {
        if (control > 0 && control < TERN_KEY_CONTROL) {
            state->modifiers_of[control] = state->modifiers;
        }
        press(state, control);
    } else if (control == TERN_MOUSE_LEFT) {
        push(state, VERB_RELEASE, control);
    }
}

void tern_ui_gather(State *state, const TernControls *controls, const TernControlEvent *events, size_t count,
                    float window_scale, float seconds)
{
    state->repeat_in -= seconds;
    for (size_t i = 0; i < count; i++) {
        if (__builtin_isfinite(events[i].value)) {
            take_event(state, events[i], window_scale);
        }
    }
    for (int control = TERN_PAD_LEFT_STICK_LEFT; control <= TERN_PAD_LEFT_STICK_UP; control++) {
        if (controls->pressed[control]) {
            press(state, control);
        }
    }
    state->repeating = controls->value[state->repeating] != 0 && !state->deaf ? state->repeating : 0;
    if (state->repeating && state->repeat_in <= 0 && !state->queued) {
        push(state, verb_of(state->repeating), state->repeating);
        state->repeat_in = REPEAT_INTERVAL;
    }
}

bool tern_ui_take(State *state, Command *command)
{
    if (!state->queued) {
        return false;
    }
    *command = state->queue[0];
    memmove(state->queue, state->queue + 1, --state->queued * sizeof *state->queue);
    return true;
}

// A menu is still in the tree of the frame in which it closes, so the next key may have gone to one that is no more.
void tern_ui_keep_stray_key(State *state)
{
    const Node *menu = state->before->menu;
    if (state->doubtful.verb && menu && !tern_ui_find(state->now, menu->id) && state->queued < MAX_COMMANDS) {
        memmove(state->queue + 1, state->queue, state->queued++ * sizeof *state->queue);
        state->queue[0] = state->doubtful;
    }
    state->doubtful.verb = VERB_NONE;
}

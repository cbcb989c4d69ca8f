// What controls are called, in files and on the screen.
#include "input/table.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// clang-format off
static const char *const NAMES[TERN_CONTROL_COUNT] = {
    [TERN_KEY_A] = "A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M", "N", "O", "P", "Q", "R", "S", "T",
    "U", "V", "W", "X", "Y", "Z", "1", "2", "3", "4", "5", "6", "7", "8", "9", "0", "Enter", "Escape", "Backspace",
    "Tab", "Space", "Minus", "Equals", "Left Bracket", "Right Bracket", "Backslash",
    [TERN_KEY_SEMICOLON] = "Semicolon", "Apostrophe", "Grave", "Comma", "Period", "Slash", "Caps Lock", "F1", "F2",
    "F3", "F4", "F5", "F6", "F7", "F8", "F9", "F10", "F11", "F12", "Print Screen", "Scroll Lock", "Pause", "Insert",
    "Home", "Page Up", "Delete", "End", "Page Down", "Right", "Left", "Down", "Up", "Num Lock", "Numpad Divide",
    "Numpad Multiply", "Numpad Minus", "Numpad Plus", "Numpad Enter", "Numpad 1", "Numpad 2", "Numpad 3", "Numpad 4",
    "Numpad 5", "Numpad 6", "Numpad 7", "Numpad 8", "Numpad 9", "Numpad 0", "Numpad Period",
    [TERN_KEY_LEFT_CONTROL] = "Left Control", "Left Shift", "Left Alt", "Left Super", "Right Control", "Right Shift",
    "Right Alt", "Right Super",
    [TERN_KEY_CONTROL] = "Control", "Shift", "Alt", "Super",
    [TERN_MOUSE_LEFT] = "Mouse Left", "Mouse Middle", "Mouse Right", "Mouse Back", "Mouse Forward", "Mouse Wheel Up",
    "Mouse Wheel Down",
    [TERN_MOUSE_MOTION_X] = "Mouse Motion X", "Mouse Motion Y", "Mouse Wheel X", "Mouse Wheel Y", "Mouse Pointer X",
    "Mouse Pointer Y",
    [TERN_PAD_SOUTH] = "Pad South", "Pad East", "Pad West", "Pad North", "Pad Back", "Pad Guide", "Pad Start",
    "Pad Left Stick", "Pad Right Stick", "Pad Left Shoulder", "Pad Right Shoulder", "Pad Up", "Pad Down", "Pad Left",
    "Pad Right", "Pad Misc", "Pad Paddle 1", "Pad Paddle 2", "Pad Paddle 3", "Pad Paddle 4", "Pad Touchpad",
    [TERN_PAD_LEFT_X] = "Pad Left X", "Pad Left Y", "Pad Right X", "Pad Right Y", "Pad Left Trigger",
    "Pad Right Trigger", "Pad Left Stick Left", "Pad Left Stick Right", "Pad Left Stick Down", "Pad Left Stick Up",
    "Pad Right Stick Left", "Pad Right Stick Right", "Pad Right Stick Down", "Pad Right Stick Up",
};
// clang-format on

typedef struct Alias {
    const char *name;
    TernControl control;
} Alias;

static const Alias ALIASES[] = {
    {"Ctrl", TERN_KEY_CONTROL},
    {"Left Ctrl", TERN_KEY_LEFT_CONTROL},
    {"Right Ctrl", TERN_KEY_RIGHT_CONTROL},
    {"Esc", TERN_KEY_ESCAPE},
    {"Return", TERN_KEY_ENTER},
    {"Del", TERN_KEY_DELETE},
    {"Space Bar", TERN_KEY_SPACE},
    {"Up Arrow", TERN_KEY_UP},
    {"Down Arrow", TERN_KEY_DOWN},
    {"Left Arrow", TERN_KEY_LEFT},
    {"Right Arrow", TERN_KEY_RIGHT},
};

// By TernPadStyle.
static const char *const PRINTED[PAD_CONTROLS][3] = {
    {"A", "Cross", "B"},         {"B", "Circle", "A"},
    {"X", "Square", "Y"},        {"Y", "Triangle", "X"},
    {"View", "Share", "Minus"},  {"Guide", "PS", "Home"},
    {"Menu", "Options", "Plus"}, {"LS", "L3", "Left Stick"},
    {"RS", "R3", "Right Stick"}, {"LB", "L1", "L"},
    {"RB", "R1", "R"},           [TERN_PAD_LEFT_TRIGGER - TERN_PAD_SOUTH] = {"LT", "L2", "ZL"},
    {"RT", "R2", "ZR"},
};

const char *tern_control_name(TernControl control)
{
    return (unsigned)control < TERN_CONTROL_COUNT ? NAMES[control] : NULL;
}

// The next character that counts, in lower case.
static int next_letter(const char **text)
{
    *text += strspn(*text, " \t_-");
    const char letter = **text;
    *text += letter != '\0';
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

// What follows `start` in the text, or null.
static const char *after(const char *text, const char *start)
{
    for (int letter; (letter = next_letter(&start)) != '\0';) {
        if (next_letter(&text) != letter) {
            return NULL;
        }
    }
    return text + strspn(text, " \t");
}

static bool is_called(const char *text, const char *name)
{
    const char *rest = name ? after(text, name) : NULL;
    return rest && !*rest;
}

TernControl tern_control_find(const char *name)
{
    for (int control = 0; control < TERN_CONTROL_COUNT; control++) {
        if (is_called(name, NAMES[control])) {
            return (TernControl)control;
        }
    }
    for (size_t i = 0; i < TERN_COUNT(ALIASES); i++) {
        if (is_called(name, ALIASES[i].name)) {
            return ALIASES[i].control;
        }
    }
    const char *number = after(name, "Scancode");
    char *end = NULL;
    const long usage = number ? strtol(number, &end, 10) : 0;
    return usage > 0 && usage < TERN_KEY_CONTROL && is_called(end, "") ? (TernControl)usage : TERN_NO_CONTROL;
}

static const char *printed_on(const TernControls *controls, TernControl control)
{
    if (controls && (int)control < LABELLED_KEYS && controls->table->key_labels[control][0]) {
        return controls->table->key_labels[control];
    }
    const unsigned style = controls ? controls->pads[controls->last_pad % TERN_MAX_PADS].style : 3;
    const char *printed = is_pad_control((int)control) && style < 3 ? PRINTED[control - TERN_PAD_SOUTH][style] : NULL;
    return printed ? printed : tern_control_name(control);
}

// Without controls it gives the names that files use.
TernBindingLabel tern_controls_label(const TernControls *controls, const TernBinding *binding)
{
    TernBindingLabel label = {""};
    for (int i = 0; binding->control && i <= TERN_MAX_MODIFIERS; i++) {
        const TernControl control = i < TERN_MAX_MODIFIERS ? binding->with[i] : binding->control;
        const char *name = printed_on(controls, control);
        const size_t length = strlen(label.text);
        if (name) {
            snprintf(label.text + length, sizeof label.text - length, "%s%s", length ? "+" : "", name);
        } else if (control) {
            snprintf(label.text + length, sizeof label.text - length, "%sScancode %d", length ? "+" : "", (int)control);
        }
    }
    return label;
}

TernBindingLabel tern_controls_prompt(const TernControls *controls, uint32_t player, const char *action)
{
    const bool pad = controls && tern_control_is_pad((TernControl)controls->last_control);
    size_t count = 0;
    const TernBinding *bindings = tern_controls_bindings(controls, &count);
    for (size_t i = 0; i < count; i++) {
        if (bindings[i].player == player && strcmp(bindings[i].action, action) == 0 &&
            tern_control_is_pad(bindings[i].control) == pad) {
            return tern_controls_label(controls, &bindings[i]);
        }
    }
    return (TernBindingLabel){""};
}

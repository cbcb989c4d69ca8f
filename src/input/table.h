// The frame's side of input: devices, bindings, and the actions on their way to the next tick.
#ifndef TERN_INPUT_TABLE_H
#define TERN_INPUT_TABLE_H

#include <tern/input.h>

#define DEFAULT_DEAD_ZONE 0.15f

enum {
    PAD_CONTROLS = TERN_PAD_CONNECTED - TERN_PAD_SOUTH,
    LABELLED_KEYS = 101, // The keys that print something come before this.
    LEVEL_OFF = -1,
};

// Their names are the table's own, so equal names are equal pointers.
typedef TERN_ARRAY(TernBinding) Bindings;

// What a binding in force is doing.
typedef struct Wire {
    size_t action;
    int level;    // Its context's height, or LEVEL_OFF if it is switched off or hidden.
    float raw;    // What its control reads.
    bool ready;   // It would be on, but for a rival.
    bool on;      //
    bool blocked; // Until its control is let go.
} Wire;

typedef struct Action {
    TernActionSlot frame;
    float sum, limit, pointer; // While the bindings are being added up.
    float held, latched, scripted;
    bool frame_only;
    // Since the last tick's record:
    float sent, peak, fleeting;
    unsigned flips;
    bool doubted; // The simulation may hold another value than `sent`.
} Action;

typedef struct Context {
    const char *name;
    uint32_t players, exclusive; // A bit for each player.
} Context;

typedef struct Pad {
    float raw[PAD_CONTROLS];
    bool assigned; // By the game.
} Pad;

typedef struct Listener {
    TernListening state;
    TernBinding binding;
    TernControl held[TERN_MAX_MODIFIERS];
    TernVec2 travel;
} Listener;

typedef struct TernBindingTable {
    TernNameMap names;
    Bindings defaults, changes, in_force;
    TERN_ARRAY(Wire) wires; // One for each binding in force.
    TERN_ARRAY(size_t) busy;
    TERN_ARRAY(const char *) action_names, sets_off;
    TERN_ARRAY(Action) actions;
    TernMap action_by_key;
    TERN_ARRAY(Context) contexts;
    TERN_ARRAY(TernActionChange) scripted;
    uint32_t pad_players; // A bit for each player with a pad binding.

    Pad pads[TERN_MAX_PADS];
    TernControlEvent moving; // The motion that is being resolved.
    float notches;
    char key_labels[LABELLED_KEYS][8];
    Listener listener;
    bool stale; // The levels must be worked out again.
    bool paused, typing;
    uint64_t breaks;

    char *path; // Of the player's changes, or null.
    bool unsaved, damaged;
} Table;

static inline bool is_pad_control(int control)
{
    return control >= TERN_PAD_SOUTH && control < TERN_PAD_CONNECTED;
}

static inline bool is_stick(int control)
{
    return control >= TERN_PAD_LEFT_X && control <= TERN_PAD_RIGHT_Y;
}

static inline bool is_trigger(int control)
{
    return control == TERN_PAD_LEFT_TRIGGER || control == TERN_PAD_RIGHT_TRIGGER;
}

static inline bool is_fleeting(int control)
{
    return control >= TERN_MOUSE_MOTION_X && control <= TERN_MOUSE_WHEEL_Y;
}

static inline bool is_pointer(int control)
{
    return control == TERN_MOUSE_POINTER_X || control == TERN_MOUSE_POINTER_Y;
}

static inline bool is_axis(int control)
{
    return is_stick(control) || is_fleeting(control) || is_pointer(control);
}

static inline bool is_side_modifier(int control)
{
    return control >= TERN_KEY_LEFT_CONTROL && control <= TERN_KEY_RIGHT_SUPER;
}

// The axis of a direction, the two-sided name of a modifier key, or else the control itself.
static inline int wider_control(int control)
{
    if (control >= TERN_PAD_LEFT_STICK_LEFT && control <= TERN_PAD_RIGHT_STICK_UP) {
        return TERN_PAD_LEFT_X + (control - TERN_PAD_LEFT_STICK_LEFT) / 2;
    }
    if (control == TERN_MOUSE_WHEEL_UP || control == TERN_MOUSE_WHEEL_DOWN) {
        return TERN_MOUSE_WHEEL_Y;
    }
    return is_side_modifier(control) ? TERN_KEY_CONTROL + (control - TERN_KEY_LEFT_CONTROL) % 4 : control;
}

static inline bool controls_overlap(int a, int b)
{
    return a == b || wider_control(a) == b || wider_control(b) == a;
}

// Whether one press can reach both. Each player has pads of their own, and all share the keyboard.
static inline bool bindings_overlap(const TernBinding *a, const TernBinding *b)
{
    return controls_overlap((int)a->control, (int)b->control) &&
           (a->player == b->player || !is_pad_control((int)a->control));
}

// A player's change replaces such a group as a whole.
static inline bool same_group(const TernBinding *a, const TernBinding *b)
{
    return a->action == b->action && a->player == b->player && a->context == b->context;
}

static inline float binding_scale(const TernBinding *binding)
{
    return (binding->scale != 0 ? binding->scale : 1) * (binding->inverted ? -1.0f : 1.0f);
}

// actions.c

// Forgets the edges and what was fleeting.
void tern_slot_settle(TernActionSlot *slot);
void tern_slot_apply(TernActionSlot *slot, float value, bool fleeting);

// bindings.c

// Returns false and sets tern_error().
bool tern_binding_check(const TernBinding *binding);
const char *tern_table_name(Table *table, const char *name);
TernBinding tern_table_own(Table *table, const TernBinding *binding);
// Makes it if need be. Earlier results move.
Action *tern_table_action(Table *table, uint64_t action, uint32_t player);
Action *tern_table_find_action(const Table *table, uint64_t action, uint32_t player);
void tern_table_add_default(Table *table, const TernBinding *binding);
// Call when the defaults or the changes differ.
void tern_table_rebuild(TernControls *controls);

// bindings_file.c

// Adds the bindings of a document, with names from the table.
bool tern_bindings_read(Table *table, const TernYaml *root, Bindings *bindings);
// The text of a file; free it with tern_free.
char *tern_bindings_write(const Bindings *bindings, size_t *size);
// Reads the player's changes from `path`, where there may be no file.
bool tern_changes_load(TernControls *controls);
bool tern_changes_save(Table *table);

// devices.c

// A pad's control past the dead zone.
float tern_pad_value(const Pad *pad, int control, float dead_zone);
void tern_devices_take(TernControls *controls, TernControlEvent event);
// Gives out the pads that the game has not assigned.
void tern_devices_deal(TernControls *controls);

// listen.c

// `old` is what the same device's control read before.
void tern_listener_take(Listener *listener, TernControlEvent event, float old);

// resolve.c

// Brings the actions into line with the controls.
void tern_table_resolve(TernControls *controls);

// script.c

typedef struct ScriptStep {
    uint64_t when; // The tick, or the frame.
    size_t order;  // In the file.
    TernActionChange change;
    bool quit;
} ScriptStep;

typedef struct Script {
    TERN_ARRAY(ScriptStep) ticks, frames; // In order.
    TERN_ARRAY(char *) names;             // Of its actions, each once.
} Script;

// Leaves the script to be freed on failure too.
bool tern_script_read(Script *script, const TernYaml *root);
void tern_script_free(Script *script);

// playback.c

void tern_playback_set_up(TernApp *app);
bool tern_playback_has_script(TernApp *app);

// functions.c

void tern_input_functions_setup(TernApp *app);

#endif

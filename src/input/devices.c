// The state of the keyboard, the mouse and the pads, with the controls that follow from others.
#include "input/table.h"

// A stick points in a direction from the first travel, until it is back below the second.
#define DIRECTION_ON 0.5f
#define DIRECTION_OFF 0.4f

float tern_pad_value(const Pad *pad, int control, float dead_zone)
{
    const float value = pad->raw[control - TERN_PAD_SOUTH];
    if (!is_stick(control) && !is_trigger(control)) {
        return value;
    }
    const float other = is_stick(control) ? pad->raw[(control - TERN_PAD_SOUTH) ^ 1] : 0;
    const float travel = tern_sqrt(value * value + other * other);
    return travel > dead_zone ? value / travel * ((TERN_MIN(travel, 1) - dead_zone) / (1 - dead_zone)) : 0;
}

static void show(TernControls *controls, int control, float value)
{
    const float old = controls->value[control];
    controls->value[control] = value;
    controls->pressed[control] |= old == 0 && value != 0;
    controls->released[control] |= old != 0 && value == 0;
}

static void show_strongest(TernControls *controls, int control)
{
    float strongest = 0;
    for (size_t i = 0; i < TERN_MAX_PADS; i++) {
        const float value = tern_pad_value(&controls->table->pads[i], control, DEFAULT_DEAD_ZONE);
        strongest = tern_abs(value) > tern_abs(strongest) ? value : strongest;
    }
    show(controls, control, strongest);
}

static void note_use(TernControls *controls, TernControlEvent event)
{
    if (tern_abs(event.value) >= DIRECTION_ON && !is_pointer(event.control)) {
        controls->last_control = event.control;
        controls->last_pad = is_pad_control(event.control) ? event.pad : controls->last_pad;
    }
}

// The bindings learn of an event before the listener does, so that they hold back the press which ends the listening.
static void conclude(TernControls *controls, TernControlEvent event, float old)
{
    note_use(controls, event);
    tern_table_resolve(controls);
    tern_listener_take(&controls->table->listener, event, old);
}

static float set_pad_control(TernControls *controls, TernControlEvent event)
{
    float *raw = &controls->table->pads[event.pad].raw[event.control - TERN_PAD_SOUTH];
    const float old = *raw;
    *raw = event.value;
    show_strongest(controls, event.control);
    return old;
}

static void take_pad_control(TernControls *controls, TernControlEvent event)
{
    event.value = tern_clamp(event.value, is_stick(event.control) ? -1.0f : 0.0f, 1);
    const float old = set_pad_control(controls, event);
    TernControlEvent turned = {0};
    for (int side = 0; is_stick(event.control) && side < 2; side++) {
        const int control = TERN_PAD_LEFT_STICK_LEFT + (event.control - TERN_PAD_LEFT_X) * 2 + side;
        const bool was = controls->table->pads[event.pad].raw[control - TERN_PAD_SOUTH] != 0;
        const bool is = (side ? event.value : -event.value) >= (was ? DIRECTION_OFF : DIRECTION_ON);
        const TernControlEvent direction = {control, is ? 1.0f : 0.0f, event.pad};
        set_pad_control(controls, direction);
        turned = is && !was ? direction : turned;
    }
    if (is_stick(event.control)) {
        show_strongest(controls, TERN_PAD_SOUTH + ((event.control - TERN_PAD_SOUTH) ^ 1));
    }
    conclude(controls, event, old);
    if (turned.control) {
        tern_listener_take(&controls->table->listener, turned, 0);
    }
}

static uint32_t player_with_fewest_pads(const TernControls *controls, uint32_t dealt)
{
    uint32_t best = 0, fewest = UINT32_MAX;
    for (uint32_t player = 0; player < TERN_MAX_LOCAL_PLAYERS; player++) {
        uint32_t count = 0;
        for (uint32_t i = 0; i < TERN_MAX_PADS; i++) {
            count += (dealt >> i & 1) && controls->pads[i].connected && controls->pads[i].player == player;
        }
        if ((controls->table->pad_players >> player & 1) && count < fewest) {
            best = player;
            fewest = count;
        }
    }
    return best;
}

void tern_devices_deal(TernControls *controls)
{
    uint32_t dealt = 0;
    for (uint32_t i = 0; i < TERN_MAX_PADS; i++) {
        dealt |= (uint32_t)controls->table->pads[i].assigned << i;
    }
    for (uint32_t i = 0; i < TERN_MAX_PADS; i++) {
        if (controls->pads[i].connected && !(dealt >> i & 1)) {
            controls->pads[i].player = player_with_fewest_pads(controls, dealt);
            dealt |= 1u << i;
        }
    }
}

void tern_controls_assign_pad(TernControls *controls, uint32_t pad, uint32_t player)
{
    TERN_ASSERT(pad < TERN_MAX_PADS && player < TERN_MAX_LOCAL_PLAYERS, "there are %d pads and %d local players",
                TERN_MAX_PADS, TERN_MAX_LOCAL_PLAYERS);
    if (controls) {
        controls->pads[pad].player = player;
        controls->table->pads[pad].assigned = controls->table->stale = true;
    }
}

static void plug(TernControls *controls, uint32_t index, bool connected)
{
    TernPad *pad = &controls->pads[index];
    if (pad->connected == connected) {
        return;
    }
    if (!connected) {
        controls->table->pads[index] = (Pad){0};
    } else if (!controls->table->pads[index].assigned) {
        pad->player = player_with_fewest_pads(controls, UINT32_MAX);
    }
    pad->connected = connected;
    size_t count = 0;
    for (size_t i = 0; i < TERN_MAX_PADS; i++) {
        count += controls->pads[i].connected;
    }
    controls->value[TERN_PAD_CONNECTED] = (float)count;
    (connected ? controls->pressed : controls->released)[TERN_PAD_CONNECTED] = true;
    for (int control = TERN_PAD_SOUTH; is_pad_control(control); control++) {
        show_strongest(controls, control);
    }
    tern_table_resolve(controls);
}

static void take_level(TernControls *controls, TernControlEvent event)
{
    const float old = controls->value[event.control];
    if (event.value == old) {
        return;
    }
    show(controls, event.control, event.value);
    if (is_side_modifier(event.control)) {
        const int both = wider_control(event.control), left = TERN_KEY_LEFT_CONTROL + both - TERN_KEY_CONTROL;
        show(controls, both, TERN_MAX(controls->value[left], controls->value[left + 4]));
    }
    conclude(controls, event, old);
}

static void take_motion(TernControls *controls, TernControlEvent event)
{
    Table *table = controls->table;
    controls->value[event.control] += event.value;
    controls->pressed[event.control] = true;
    table->moving = event;
    conclude(controls, event, 0);
    table->moving = (TernControlEvent){0};
    if (event.control != TERN_MOUSE_WHEEL_Y) {
        return;
    }
    // A touchpad scrolls in parts of a notch.
    table->notches = table->notches * event.value > 0 ? table->notches + event.value : event.value;
    if (tern_abs(table->notches) >= 1) {
        const int control = event.value > 0 ? TERN_MOUSE_WHEEL_UP : TERN_MOUSE_WHEEL_DOWN;
        take_level(controls, (TernControlEvent){control, 1, 0});
        take_level(controls, (TernControlEvent){control, 0, 0});
        table->notches = 0;
    }
}

void tern_devices_take(TernControls *controls, TernControlEvent event)
{
    if (event.control <= 0 || event.control > TERN_PAD_CONNECTED || event.pad >= TERN_MAX_PADS ||
        !__builtin_isfinite(event.value)) {
        return;
    }
    if (event.control == TERN_PAD_CONNECTED) {
        plug(controls, event.pad, event.value != 0);
    } else if (is_pad_control(event.control)) {
        plug(controls, event.pad, true);
        take_pad_control(controls, event);
    } else if (!is_fleeting(event.control)) {
        take_level(controls, event);
    } else if (event.value != 0) {
        take_motion(controls, event);
    }
}

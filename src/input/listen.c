// "Press a key": finding the control or chord that the player means.
#include "input/table.h"

// Less than this is a resting thumb, or a nudge of the mouse.
#define PUSH 0.5f
#define MOUSE_TRAVEL 40.0f

void tern_controls_listen(TernControls *controls, const TernBinding *binding)
{
    if (controls) {
        Table *table = controls->table;
        table->listener = binding ? (Listener){.state = TERN_LISTEN_WAITING, .binding = tern_table_own(table, binding)}
                                  : (Listener){0};
        table->stale = true;
    }
}

TernListening tern_controls_heard(TernControls *controls, TernBinding *binding)
{
    if (!controls) {
        return TERN_LISTEN_IDLE;
    }
    Listener *listener = &controls->table->listener;
    const TernListening state = listener->state;
    if (state == TERN_LISTEN_HEARD) {
        *binding = listener->binding;
    }
    listener->state = state == TERN_LISTEN_WAITING ? state : TERN_LISTEN_IDLE;
    return state;
}

static bool may_begin_chord(int control)
{
    return is_side_modifier(control) || control == TERN_PAD_LEFT_SHOULDER || control == TERN_PAD_RIGHT_SHOULDER;
}

static void hear(Listener *listener, int control)
{
    TernBinding *binding = &listener->binding;
    binding->control = (TernControl)control;
    binding->with[0] = binding->with[1] = TERN_NO_CONTROL;
    for (int i = 0, count = 0; i < TERN_MAX_MODIFIERS; i++) {
        if (listener->held[i] && listener->held[i] != binding->control) {
            binding->with[count++] = (TernControl)wider_control((int)listener->held[i]);
        }
    }
    listener->state = TERN_LISTEN_HEARD;
}

static bool moved_enough(Listener *listener, TernControlEvent event)
{
    if (event.control != TERN_MOUSE_MOTION_X && event.control != TERN_MOUSE_MOTION_Y) {
        return !is_pointer(event.control);
    }
    float *travel = event.control == TERN_MOUSE_MOTION_X ? &listener->travel.x : &listener->travel.y;
    *travel += event.value;
    return tern_abs(*travel) >= MOUSE_TRAVEL;
}

void tern_listener_take(Listener *listener, TernControlEvent event, float old)
{
    if (listener->state != TERN_LISTEN_WAITING) {
        return;
    }
    const int control = event.control, wanted = (int)listener->binding.control;
    const bool pushed = tern_abs(event.value) >= PUSH && tern_abs(old) < PUSH;
    if (pushed && (control == TERN_KEY_ESCAPE || control == TERN_PAD_START)) {
        listener->state = TERN_LISTEN_CANCELLED;
        return;
    }
    if (wanted && is_pad_control(wanted) != is_pad_control(control)) {
        return;
    }
    TernControl *held = listener->held;
    const bool noted = (int)held[0] == control || (int)held[1] == control;
    if (pushed && may_begin_chord(control)) {
        held[held[0] != TERN_NO_CONTROL] = (TernControl)control;
    } else if (noted && is_axis(wanted)) {
        held[(int)held[0] != control] = TERN_NO_CONTROL;
    } else if (noted || (pushed && is_axis(control) == is_axis(wanted) && moved_enough(listener, event))) {
        hear(listener, control);
    }
}

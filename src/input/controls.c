// The frame's side of input: the state of keys and buttons, and the bindings that turn them into changes of actions.
#include "ecs/store.h"

#include <string.h>
#include <tern/input.h>

TERN_STRUCT(TernBindingSlot, (uint64_t, action), (uint32_t, player), (int, control), (float, scale),
            (bool, stale)); // Its action's value has yet to be sent.
TERN_RESOURCE(TernBindings, presentation, list(TernBindingSlot, slots), (uint64_t, restores));

enum {
    UNBOUND = 0
};

static bool is_fleeting(int control)
{
    return control >= TERN_MOUSE_MOTION_X && control <= TERN_MOUSE_WHEEL_Y;
}

static bool is_pointer(int control)
{
    return control == TERN_MOUSE_POINTER_X || control == TERN_MOUSE_POINTER_Y;
}

static void send_held(TernWorld *world, const TernBindings *bindings, const TernControls *controls,
                      const TernBindingSlot *changed)
{
    const TernBindingSlot *slots = tern_list_items(world, &bindings->slots);
    float buttons = 0, pointer = 0;
    for (size_t i = 0; i < tern_list_count(&bindings->slots); i++) {
        if (slots[i].action == changed->action && slots[i].player == changed->player &&
            !is_fleeting(slots[i].control)) {
            *(is_pointer(slots[i].control) ? &pointer : &buttons) += controls->value[slots[i].control] * slots[i].scale;
        }
    }
    tern_send(world, (TernActionChange, .action = changed->action, .player = changed->player,
                      .value = tern_clamp(buttons, -1, 1) + pointer));
}

static void send_stale(TernWorld *world, TernBindings *bindings, const TernControls *controls)
{
    for (size_t i = tern_list_count(&bindings->slots); i-- > 0;) {
        TernBindingSlot *slot = &tern_list_items(world, &bindings->slots)[i];
        if (slot->stale && !is_fleeting(slot->control)) {
            send_held(world, bindings, controls, slot);
        }
        slot->stale = false;
        if (slot->control == UNBOUND) {
            tern_list_remove(world, &bindings->slots, TernBindingSlot, i);
        }
    }
}

static void take_event(TernWorld *world, const TernBindings *bindings, TernControls *controls, TernControlEvent event,
                       bool paused)
{
    const bool fleeting = is_fleeting(event.control);
    const float old = controls->value[event.control];
    if (fleeting ? event.value == 0 : event.value == old) {
        return;
    }
    controls->value[event.control] = event.value + (fleeting ? old : 0);
    controls->pressed[event.control] |= old == 0;
    controls->released[event.control] |= event.value == 0;

    TernBindingSlot *slots = tern_list_items(world, &bindings->slots);
    for (size_t i = 0; i < tern_list_count(&bindings->slots); i++) {
        if (slots[i].control == event.control && paused) {
            slots[i].stale = true;
        } else if (slots[i].control == event.control && fleeting) {
            tern_send(world, (TernActionChange, .action = slots[i].action, .player = slots[i].player,
                              .value = event.value * slots[i].scale, .fleeting = true));
        } else if (slots[i].control == event.control) {
            send_held(world, bindings, controls, &slots[i]);
        }
    }
}

TERN_SYSTEM(update_controls, world(world), write_res(TernControls, controls), write_res(TernBindings, bindings),
            res(TernFrame, frame), receive(TernControlEvent, events, count), send(TernActionChange))
{
    memset(controls->pressed, 0, sizeof controls->pressed);
    memset(controls->released, 0, sizeof controls->released);
    for (int control = TERN_MOUSE_MOTION_X; is_fleeting(control); control++) {
        controls->value[control] = 0;
    }
    for (size_t i = 0; bindings->restores != world->store->restores && i < tern_list_count(&bindings->slots); i++) {
        tern_list_items(world, &bindings->slots)[i].stale = true;
    }
    bindings->restores = world->store->restores;
    if (!frame->paused) {
        send_stale(world, bindings, controls);
    }
    for (size_t i = 0; i < count; i++) {
        if (events[i].control > UNBOUND && events[i].control < TERN_CONTROL_COUNT &&
            __builtin_isfinite(events[i].value)) {
            take_event(world, bindings, controls, events[i], frame->paused);
        }
    }
}

TERN_SYSTEM(release_controls, world(world), res(TernBindings, bindings), send(TernActionChange))
{
    const TernBindingSlot *slots = tern_list_items(world, &bindings->slots);
    for (size_t i = 0; i < tern_list_count(&bindings->slots); i++) {
        tern_send(world, (TernActionChange, .action = slots[i].action, .player = slots[i].player));
    }
}

// Where presentation is left out there are no devices, and so nothing to bind.
void tern_input_bind(TernApp *app, const TernBinding *binding)
{
    TERN_ASSERT(binding->action && binding->control > 0 && binding->control < TERN_CONTROL_COUNT,
                "a binding needs the name of an action and a TernControl");
    TernWorld *world = tern_app_world(app);
    TernBindings *bindings = tern_edit_resource(world, TernBindings);
    TERN_ASSERT(bindings || tern_resource(world, TernOptions)->simulation_only,
                "add tern_controls_feature() before binding \"%s\"", binding->action);
    if (!bindings) {
        return;
    }
    const bool held = tern_resource(world, TernControls)->value[binding->control] != 0;
    const TernBindingSlot slot = {tern_hash_string(binding->action), binding->player, (int)binding->control,
                                  binding->scale != 0 ? binding->scale : 1, held};
    TernBindingSlot *slots = tern_list_items(world, &bindings->slots);
    for (size_t i = 0; i < tern_list_count(&bindings->slots); i++) {
        if (slots[i].action == slot.action && slots[i].player == slot.player && slots[i].control == slot.control) {
            slots[i].scale = slot.scale;
            slots[i].stale |= held;
            return;
        }
    }
    tern_list_push(world, &bindings->slots, slot);
}

void tern_input_unbind(TernApp *app, const char *action)
{
    TernWorld *world = tern_app_world(app);
    const TernBindings *bindings = tern_resource(world, TernBindings);
    for (size_t i = 0; bindings && i < tern_list_count(&bindings->slots); i++) {
        TernBindingSlot *slot = &tern_list_items(world, &bindings->slots)[i];
        if (slot->action == tern_hash_string(action)) {
            slot->control = UNBOUND;
            slot->stale = true;
        }
    }
}

static bool set_up(TernApp *app, const void *argument)
{
    (void)argument;
    tern_set_resource(tern_app_world(app), (TernControls));
    tern_set_resource(tern_app_world(app), (TernBindings));
    return tern_add_system(app, update_controls, .stage = TERN_FRAME_INPUT, .name = "controls") &&
           tern_add_system(app, release_controls, .stage = TERN_TEARDOWN);
}

const TernFeature *tern_controls_feature(void)
{
    static const TernFeature feature = {.name = "controls", .setup = set_up, .needs = {"input"}, .presentation = true};
    return &feature;
}

// From the player's actions to the controls of the craft that is flown.
#include "pilot.h"

#include "../flight/regimes.h"

#include <tern/input.h>

#define LEVER_SECONDS 1.5f // From shut to wide open.

static float axis(const TernInput *input, const char *action)
{
    return tern_clamp(tern_action(input, action).value, -1, 1);
}

static bool pressed(const TernInput *input, const char *action)
{
    return tern_action(input, action).pressed;
}

// The Control of the builder's Control+L is still down as the flight begins, and must not close the throttle.
TERN_RESOURCE(SpaceLever, (bool, let_go));

TERN_SYSTEM(watch_lever, write_res(SpaceLever, grip), res(TernInput, input))
{
    grip->let_go |= axis(input, "throttle") >= 0;
}

// A craft that is left keeps its throttle and its hold, but nobody's hand is on its stick.
TERN_SYSTEM(work_controls, entity(self), write(SpaceControls, controls), optional(SpaceManeuver, maneuver),
            res(TernInput, input), res(SpacePilot, pilot), res(SpaceLever, grip))
{
    controls->stick = controls->shift = tern_vec3(0, 0, 0);
    if (!tern_entity_equal(self, pilot->craft)) {
        return;
    }
    controls->stick = tern_vec3(axis(input, "pitch"), axis(input, "roll"), -axis(input, "yaw"));
    controls->shift = tern_vec3(axis(input, "shift_x"), axis(input, "shift_y"), axis(input, "shift_z"));
    const float lever = axis(input, "throttle_lever");
    const float push = grip->let_go ? axis(input, "throttle") : 0;
    const float moved = controls->throttle + push / (LEVER_SECONDS * SPACE_RATE);
    controls->throttle = lever > 0 || tern_action(input, "throttle_lever").released ? lever : moved;
    controls->throttle = pressed(input, "throttle_full") ? 1 : controls->throttle;
    controls->throttle = pressed(input, "throttle_cut") ? 0 : tern_clamp(controls->throttle, 0, 1);
    controls->stage |= pressed(input, "stage");
    controls->rcs ^= pressed(input, "rcs");
    if (pressed(input, "hold")) {
        controls->hold = controls->hold == SPACE_HOLD_OFF ? SPACE_HOLD_STEADY : SPACE_HOLD_OFF;
    }
    if (pressed(input, "next_hold")) {
        const SpaceHold last = maneuver ? SPACE_HOLD_MANEUVER : SPACE_HOLD_INWARD;
        controls->hold = controls->hold < last ? (SpaceHold)(controls->hold + 1) : SPACE_HOLD_STEADY;
    }
}

TERN_SYSTEM(work_warp, write_res(SpacePilot, pilot), res(TernInput, input))
{
    const bool faster = pressed(input, "warp_faster"), slower = pressed(input, "warp_slower");
    if (faster || slower || pressed(input, "warp_stop")) {
        pilot->warp = faster ? pilot->warp + 1 : slower && pilot->warp > 0 ? pilot->warp - 1 : 0;
        pilot->warp_until = 0;
    }
}

TERN_QUERY(Fleet, entity(id), read(SpaceCraft, craft), with(SpaceFlight));

// Goes round those that have a helm, in the order of their handles.
TERN_SYSTEM(switch_craft, write_res(SpacePilot, pilot), res(TernInput, input), query(Fleet, fleet))
{
    if (!pressed(input, "next_craft")) {
        return;
    }
    const uint32_t from = pilot->craft.index + 1;
    bool found = false;
    tern_each (Fleet, row, fleet) {
        if (row.craft->crewed && (!found || row.id.index - from < pilot->craft.index - from)) {
            pilot->craft = row.id;
            found = true;
        }
    }
}

static bool setup(TernApp *app, const void *argument)
{
    (void)argument;
    tern_add_set(app, "piloting", .stage = TERN_PRE_UPDATE, .before = {SPACE_ORDERS});
    tern_set_resource(tern_app_world(app), (SpaceLever));
    tern_add_system(app, watch_lever, .sets = {"piloting"}, .before = {TERN_LABEL(work_controls)});
    tern_add_system(app, switch_craft, .sets = {"piloting"});
    tern_add_system(app, work_warp, .sets = {"piloting"}, .after = {TERN_LABEL(switch_craft)});
    return tern_add_system(app, work_controls, .sets = {"piloting"}, .after = {TERN_LABEL(work_warp)});
}

const TernFeature space_pilot_feature = {.name = "pilot", .setup = setup, .needs = {"flight", "input"}};

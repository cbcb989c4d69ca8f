// The feature "inspector": its life, its systems, and who gets the input.
#include "app/hooks.h"
#include "panels/panels.h"

#include <string.h>
#include <tern/inspector.h>

#define CONTEXT "inspector"

static bool takes_button(Inspector *inspector, TernControlEvent event)
{
    const bool is_key = event.control < TERN_MOUSE_LEFT;
    const bool ours = !inspector->playing || inspector->kit.popup.owner ||
                      (is_key ? inspector->kit.line.id != 0
                              : !inspector->captured && !rect_has(inspector->viewport, inspector->latest_pointer));
    if (event.control > TERN_MOUSE_FORWARD) {
        return ours && inspector->open;
    }
    // A release goes to whoever had the press.
    const bool taken = event.value != 0 ? ours && inspector->open : inspector->taken[event.control];
    inspector->taken[event.control] = taken && event.value != 0;
    return taken;
}

static bool take(void *user, TernValue value)
{
    Inspector *inspector = user;
    if (value.type == TERN_TYPE(TernTextEvent)) {
        if (inspector->typing) {
            tern_array_push(&inspector->kit.queue, (KitEvent){.text = *(const TernTextEvent *)value.data});
        }
        return inspector->typing;
    }
    const TernControlEvent event = *(const TernControlEvent *)value.data;
    if (event.control <= 0 || event.control >= TERN_PAD_SOUTH) {
        return false;
    }
    if (event.control == TERN_KEY_F12) {
        inspector->toggled ^= event.value != 0;
        return true;
    }
    const bool points = event.control == TERN_MOUSE_POINTER_X || event.control == TERN_MOUSE_POINTER_Y;
    if (points) {
        *(event.control == TERN_MOUSE_POINTER_X ? &inspector->latest_pointer.x : &inspector->latest_pointer.y) =
            event.value;
    }
    const bool taken = points ? inspector->open && !inspector->playing : takes_button(inspector, event);
    if (inspector->open && (taken || points)) {
        tern_array_push(&inspector->kit.queue, (KitEvent){.control = event});
    }
    return taken;
}

// Again in each frame, since the game may ask for the mouse in each.
static void claim_input(Inspector *inspector, TernControls *controls)
{
    const bool wanted = inspector->open && !inspector->playing, typing = inspector->open && inspector->kit.line.id;
    if (wanted) {
        tern_enter_context(controls, CONTEXT, .exclusive = true);
        inspector->was_captured |= controls->capture_mouse;
        controls->capture_mouse = false;
    } else if (inspector->has_input) {
        tern_leave_context(controls, CONTEXT);
        controls->capture_mouse |= inspector->was_captured;
        inspector->was_captured = false;
    }
    if (typing || inspector->typing) {
        controls->text_entry = inspector->typing = typing;
    }
    inspector->has_input = wanted;
    inspector->captured = controls->capture_mouse;
}

static void close_panels(Inspector *inspector)
{
    Kit *kit = &inspector->kit;
    kit->queue.count = 0;
    kit->active = kit->line.id = kit->popup.owner = 0;
    memset(kit->held, 0, sizeof kit->held);
    inspector->open = false;
    inspector->shelf.held.label = NULL;
    inspector->camera.button = 0;
}

static bool before_frame(TernApp *app, void *user)
{
    Inspector *inspector = user;
    // The frame after it closes still tidies up.
    inspector->awake = inspector->open || inspector->toggled;
    if (inspector->toggled && inspector->open && !inspector->playing) {
        close_panels(inspector);
    } else if (inspector->toggled) {
        inspector->open = true;
        inspector->playing = false;
        inspector->kit.pointer = inspector->latest_pointer;
    }
    inspector->toggled = false;
    if (inspector->awake) {
        tern_timeline_advance(&inspector->timeline, &inspector->desk, inspector->open);
        tern_profile_advance(&inspector->profile, app, inspector->open && inspector->shows_schedule);
    }
    return true;
}

TERN_CONDITION(is_awake, res(TernInspectorState, state))
{
    return state->inspector->awake;
}

// The free camera and a held gizmo stay where they are when the game shifts its origin.
static void follow_origin(Inspector *inspector, const TernWorld *world)
{
    const TernDVec3 now = tern_desk_origin(&inspector->desk);
    const TernVec3 shift = tern_vec3_from_dvec3(tern_dvec3_sub(now, inspector->origin));
    inspector->origin = now;
    inspector->camera.eye = tern_vec3_sub(inspector->camera.eye, shift);
    if (is_none(tern_parent(world, inspector->desk.selected))) {
        inspector->gizmo.start.position = tern_vec3_sub(inspector->gizmo.start.position, shift);
    }
}

// Before the frame's ticks, so that all else meets an edit as it would a tick's change.
TERN_SYSTEM(work, write_world(world))
{
    Inspector *inspector = tern_resource(world, TernInspectorState)->inspector;
    Kit *kit = &inspector->kit;
    TernHud *hud = tern_edit_resource(world, TernHud);
    if (inspector->dragging != (kit->active != 0)) {
        inspector->dragging = !inspector->dragging;
        (inspector->dragging ? tern_desk_begin : tern_desk_end)(&inspector->desk);
    }
    if (inspector->open) {
        follow_origin(inspector, world);
        const int layer = tern_hud_set_layer(hud, LAYER_PANELS);
        tern_desk_follow(&inspector->desk);
        tern_kit_begin(kit, hud, tern_resource(world, TernDisplay)->window, tern_resource(world, TernFrame)->seconds);
        tern_inspector_layout(inspector);
        tern_kit_end(kit);
        tern_hud_set_layer(hud, layer);
    }
    tern_flier_place(inspector, world);
    tern_edit_resource(world, TernInspection)->camera = inspector->camera.entity;
}

// No system, since one that came before "follow_ticks" would put that behind the game's own.
static bool after_ticks(TernApp *app, void *user)
{
    Inspector *inspector = user;
    TernWorld *world = tern_app_world(app);
    if (!inspector->awake) {
        return true;
    }
    // A pause shows the last tick itself, which is what the panels show and edit, and not the way to it.
    TernFrame *frame = tern_edit_resource(world, TernFrame);
    frame->alpha = frame->paused ? 1 : frame->alpha;
    follow_origin(inspector, world);
    TernTransform *camera = tern_edit(world, inspector->camera.entity, TernTransform);
    if (camera) {
        camera->position = inspector->camera.eye;
    }
    return true;
}

TERN_SYSTEM(paint, write_world(world))
{
    Inspector *inspector = tern_resource(world, TernInspectorState)->inspector;
    if (inspector->open) {
        const int layer = tern_hud_set_layer(inspector->kit.hud, LAYER_SCENE);
        inspector->sight = tern_space_sight(inspector->desk.world, inspector->kit.size, (TernEntity){0, 0});
        tern_viewport_paint(inspector);
        tern_hud_set_layer(inspector->kit.hud, layer);
    }
    claim_input(inspector, tern_edit_resource(world, TernControls));
}

static bool end(TernApp *app, void *user)
{
    Inspector *inspector = user;
    TernInputTap *tool = tern_edit_resource(tern_app_world(app), TernInputTap);
    close_panels(inspector);
    claim_input(inspector, tern_controls(app));
    if (tool && inspector->earlier_tap) {
        tool->tap = inspector->earlier_tap;
    }
    return true;
}

static void destroy(void *value)
{
    Inspector *inspector = *(Inspector **)value;
    tern_desk_free(&inspector->desk);
    tern_kit_free(&inspector->kit);
    tern_profile_free(&inspector->profile);
    tern_outline_free(&inspector->browser.outline);
    tern_map_free(&inspector->details.flipped);
    tern_array_free(&inspector->shelf.wares);
    tern_arena_free(&inspector->shelf.arena);
    tern_free(inspector);
}

TERN_RESOURCE(TernInspectorOwner, presentation, destroy(destroy), opaque(Inspector *, inspector));

static bool set_up(TernApp *app, const void *argument)
{
    (void)argument;
    TernWorld *world = tern_app_world(app);
    Inspector *inspector = TERN_NEW(Inspector);
    TernInputTap *tool = tern_edit_resource(world, TernInputTap);
    tern_desk_init(&inspector->desk, app);
    inspector->tap = (InputTap){take, inspector};
    inspector->toggled = true;
    inspector->left = 250;
    inspector->right = 350;
    inspector->drawer = 290;
    inspector->gizmo.handle = NO_HANDLE;
    inspector->sight = tern_space_sight(world, tern_vec2(1, 1), (TernEntity){0, 0});
    if (tool) {
        inspector->earlier_tap = tool->tap;
        tool->tap = &inspector->tap;
    } else {
        tern_set_resource(world, (TernInputTap, .tap = &inspector->tap));
    }
    tern_set_resource(world, (TernInspectorOwner, .inspector = inspector));
    tern_set_resource(world, (TernInspectorState, .inspector = inspector));
    tern_set_resource(world, (TernInspection));
    tern_app_hook(app, &(AppHooks){.before_frame = before_frame, .after_ticks = after_ticks, .end = end}, inspector);
    return tern_add_system(app, work, .stage = TERN_FRAME_INPUT, .after = {"controls", "begin_hud"}, .when = is_awake,
                           .main_thread = true) &&
           tern_add_system(app, paint, .stage = TERN_FRAME_PREPARE, .after = {"interpolate", "end_ui"},
                           .when = is_awake, .main_thread = true);
}

const TernFeature *tern_inspector_feature(void)
{
    static const TernFeature feature = {.name = "inspector", .setup = set_up, .needs = {"ui"}, .presentation = true};
    return &feature;
}

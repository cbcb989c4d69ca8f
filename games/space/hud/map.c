// The feature "map": opening it, its camera, and the mouse.
#include "map.h"

#include "../view/view.h"
#include "bindings.h"
#include "hud.h"

#include <math.h>

#define FIT 4.0       // The eye's distance, in radii of what is to fill the screen.
#define FARTHEST 3e12 // Metres.
#define CLICK_SLACK 4 // The HUD's units that a click may move.

// From the centre of a body.
static TernDVec3 focus_place(const SpaceMapFrame *frame, uint32_t from)
{
    const SpaceFlight *flight = tern_get(frame->world, frame->map->craft, SpaceFlight);
    const uint32_t body = flight ? flight->body : frame->map->body;
    const TernDVec3 centre = space_body_from(frame->universe, body, from, frame->universe->now).position;
    return flight ? tern_dvec3_add(centre, flight->state.position) : centre;
}

// Looks at a craft, or with a null one at a body, from a distance that suits it.
static void set_focus(const SpaceMapFrame *frame, uint32_t body, TernEntity craft)
{
    SpaceMap *map = frame->map;
    const SpaceUniverse *universe = frame->universe;
    const TernDVec3 before = tern_dvec3_add(focus_place(frame, body), map->slide);
    map->body = body;
    map->craft = craft;
    map->slide = tern_dvec3_sub(before, focus_place(frame, body));
    double reach = space_body(universe, body)->shape.radius * (craft.generation ? 1 : 2);
    for (uint32_t i = 1; body == SPACE_SUN && i < space_body_count(universe); i++) {
        reach = fmax(reach, universe->bodies[i].parent == SPACE_SUN
                                ? 0.85 * tern_dvec3_length(universe->bodies[i].state.position)
                                : 0);
    }
    map->wanted = FIT * reach;
}

void space_map_next_focus(const SpaceMapFrame *frame, TernQuery *fleet, int way)
{
    const int bodies = (int)space_body_count(frame->universe);
    int count = bodies, at = (int)frame->map->body;
    tern_each (SpaceFleet, row, fleet) {
        at = tern_entity_equal(row.id, frame->map->craft) ? count : at;
        count += row.craft->crewed;
    }
    at = tern_wrap_int(at + way, 0, TERN_MAX(count, 1));
    count = bodies;
    tern_each (SpaceFleet, row, fleet) {
        if (row.craft->crewed && count++ == at) {
            set_focus(frame, row.flight->body, row.id);
        }
    }
    if (at < bodies) {
        set_focus(frame, (uint32_t)at, (TernEntity){0});
    }
}

void space_map_fit(const SpaceMapFrame *frame)
{
    const SpaceReadings *now = frame->now;
    const uint32_t body = now->craft ? now->flight->body : frame->universe->frame.body;
    set_focus(frame, body, (TernEntity){0});
    double reach = 1.15 * space_body(frame->universe, body)->shape.radius;
    const SpaceRoute *routes[] = {&frame->route, &frame->planned};
    for (size_t i = 0; i < TERN_COUNT(routes); i++) {
        const SpacePatch *patch = &routes[i]->patches[0];
        for (int k = 0; routes[i]->count && patch->body == body && k <= 8; k++) {
            const int64_t moment =
                space_moment_after(patch->from, space_seconds_between(patch->from, patch->until) * k / 8);
            const double more = patch->end == SPACE_PATCH_ENCOUNTER ? 1.1 : 1;
            reach = fmax(reach, more * tern_dvec3_length(space_conic_at(&patch->conic, moment).position));
        }
    }
    frame->map->wanted = FIT * reach;

    // A hop is too small to see from there.
    const SpacePatch *first = &frame->route.patches[0];
    if (frame->route.count && !frame->planned.count && now->orbit.semi_major_axis > 0 &&
        now->orbit.semi_major_axis < 0.7 * now->body->shape.radius) {
        const double hop = now->speed * space_seconds_between(first->from, first->until);
        set_focus(frame, body, now->pilot->craft);
        frame->map->wanted = fmin(fmax(FIT * hop, now->body->shape.radius / 2), FIT * reach);
    }
}

static float axis(const SpaceMapFrame *frame, const char *action)
{
    return tern_frame_action(frame->kit.controls, 0, action).value;
}

static void place_camera(const SpaceMapFrame *frame)
{
    SpaceMap *map = frame->map;
    const TernDVec3 craft = frame->now->craft ? frame->now->flight->state.position : tern_dvec3(1, 0, 0);
    space_map_fit(frame);
    map->turn = (float)tern_datan2(craft.y, craft.x) + 0.5f;
    map->tilt = 0.85f;
    if (map->on_planets) {
        set_focus(frame, SPACE_SUN, (TernEntity){0});
    }
    map->distance = map->wanted;
    map->slide = tern_dvec3(0, 0, 0);
    map->placed = true;
}

static void move_camera(SpaceMapFrame *frame, float dt)
{
    SpaceMap *map = frame->map;
    const TernControls *controls = frame->kit.controls;
    const SpaceUniverse *universe = frame->universe;
    TernVec2 turn = tern_vec2_scale(tern_vec2(axis(frame, "camera_turn"), axis(frame, "camera_tilt")), 1.6f * dt);
    if (map->dragging) {
        const TernVec2 motion =
            tern_vec2_scale(tern_vec2(-controls->value[TERN_MOUSE_MOTION_X], controls->value[TERN_MOUSE_MOTION_Y]),
                            1 / frame->kit.hud->window_scale);
        map->dragged += tern_vec2_length(motion);
        turn = tern_vec2_add_scaled(turn, motion, map->dragged > CLICK_SLACK ? 0.005f : 0);
    }
    map->turn = tern_angle_wrap(map->turn + turn.x);
    map->tilt = tern_clamp(map->tilt + turn.y, -1.55f, 1.55f);

    const bool on_craft = tern_has(frame->world, map->craft, SpaceFlight);
    const double nearest = space_body(universe, map->body)->shape.radius * (on_craft ? 0.02 : 1.2);
    const float notches = axis(frame, "camera_wheel") + 9 * dt * axis(frame, "camera_zoom");
    const double ease = 1 - tern_dexp(-9 * dt);
    map->wanted = tern_dclamp(map->wanted * tern_dexp(-0.25 * notches), nearest, FARTHEST);
    map->distance =
        tern_dclamp(map->distance * tern_dexp(ease * tern_dln(map->wanted / map->distance)), nearest, FARTHEST);
    // The new focus must not leave the screen while the eye closes in on it.
    const double slide = tern_dvec3_length(map->slide) * (1 - ease);
    map->slide = tern_dvec3_scale(tern_dvec3_normalize(map->slide), fmin(slide, 0.5 * map->distance));

    SpaceChart *chart = &frame->chart;
    chart->size = frame->kit.hud->size;
    space_chart_aim(chart, map->distance, map->turn, map->tilt);
    chart->body_count = space_body_count(universe);
    for (uint32_t i = 0; i < chart->body_count; i++) {
        chart->places[i] = tern_dvec3_scale(tern_dvec3_add(focus_place(frame, i), map->slide), -1);
        // A body that the eye has slipped into is not there.
        const double radius = universe->bodies[i].shape.radius;
        chart->radii[i] = tern_dvec3_distance(chart->places[i], chart->eye) > radius ? radius : 0;
    }
}

static void use_mouse(SpaceMapFrame *frame, const SpaceMapPick *pick)
{
    SpaceMap *map = frame->map;
    const TernControls *controls = frame->kit.controls;
    const TernAction drag = tern_frame_action(controls, 0, "camera_drag");
    if ((drag.pressed || controls->pressed[TERN_MOUSE_LEFT]) && !frame->kit.screen->covered) {
        map->moving_node = pick->kind == SPACE_PICK_NODE && controls->pressed[TERN_MOUSE_LEFT];
        map->dragging = !map->moving_node;
        map->dragged = 0;
    }
    const bool clicked = map->dragging && controls->released[TERN_MOUSE_LEFT] && map->dragged <= CLICK_SLACK;
    const bool moved = controls->value[TERN_MOUSE_MOTION_X] != 0 || controls->value[TERN_MOUSE_MOTION_Y] != 0;
    if ((clicked && pick->kind == SPACE_PICK_PATH) || (map->moving_node && moved && pick->moment >= 0)) {
        space_map_plan(frame, pick->moment, frame->maneuver ? frame->maneuver->plan : tern_dvec3(0, 0, 0));
    } else if (clicked && (pick->kind == SPACE_PICK_BODY || pick->kind == SPACE_PICK_CRAFT)) {
        set_focus(frame, pick->body, pick->craft);
    }
    map->dragging &= drag.down || controls->value[TERN_MOUSE_LEFT] != 0;
    map->moving_node &= controls->value[TERN_MOUSE_LEFT] != 0;
}

static void predict(SpaceMapFrame *frame, uint64_t tick)
{
    const SpaceReadings *now = frame->now;
    if (now->craft && !now->landed) {
        frame->maneuver = frame->map->draft_until == tick + 1 ? &frame->map->draft : now->maneuver;
        frame->route = space_route(now->universe, now->flight, NULL);
    }
    if (frame->maneuver) {
        frame->planned = space_route(now->universe, now->flight, frame->maneuver);
    }
}

TERN_SYSTEM(show_map, read_world(world), write_res(SpaceMap, map), write_res(TernHud, hud),
            write_res(SpaceScreen, screen), write_res(SpaceSpheres, spheres), write_res(TernNotices, notices),
            query(SpaceFleet, fleet), send(SpaceOrder))
{
    const SpaceReadings now = map->open ? space_read(world) : (SpaceReadings){0};
    if (!now.universe) {
        return;
    }
    const TernControls *controls = tern_resource(world, TernControls);
    SpaceMapFrame frame = {{hud, screen, controls}, world, map, &now, .universe = now.universe};
    predict(&frame, tern_resource(world, TernTime)->tick);
    const uint32_t home = now.universe->frame.body;
    if (!map->placed || tern_frame_action(controls, 0, "camera_reset").pressed) {
        place_camera(&frame);
    } else if (home != map->home && (map->body == map->home || map->body == home)) {
        space_map_fit(&frame);
    }
    map->home = home;
    if (tern_frame_action(controls, 0, "map_focus").pressed) {
        space_map_next_focus(&frame, fleet, 1);
    }
    if (!screen->hidden) {
        space_run_planner(&frame, fleet);
    }
    move_camera(&frame, tern_min(tern_resource(world, TernFrame)->dt, 0.25f));
    const SpaceMapPick pick = space_paint_map(&frame, fleet, spheres);
    use_mouse(&frame, &pick);
}

static void tell_the_others(bool open, TernControls *controls, SpaceScreen *screen, SpaceView *view)
{
    screen->map_open = open;
    if (view) {
        view->hidden = open;
    }
    if (open) {
        tern_enter_context(controls, SPACE_MAP_CONTEXT);
    } else {
        tern_leave_context(controls, SPACE_MAP_CONTEXT);
    }
}

TERN_SYSTEM(open_map, commands(world), write_res(SpaceMap, map), write_res(TernControls, controls),
            write_res(SpaceScreen, screen), write_optional_res(SpaceView, view))
{
    map->open ^= tern_frame_action(controls, 0, "map").pressed;
    if (map->open == (map->camera.generation != 0)) {
        return;
    }
    tell_the_others(map->open, controls, screen, view);
    // A camera that sees nothing covers the flight's, which is then not drawn.
    tern_despawn(world, map->camera);
    map->camera = (TernEntity){0};
    if (map->open) {
        map->camera =
            tern_spawn(world, (TernCamera, .background = {4, 6, 13, 255}, .order = 100, .layers = SPACE_LAYER_MAP));
    }
    map->placed = map->dragging = map->moving_node = false;
}

TERN_SYSTEM(close_map, write_res(TernControls, controls), write_res(SpaceScreen, screen),
            write_optional_res(SpaceView, view))
{
    tell_the_others(false, controls, screen, view);
}

static bool setup(TernApp *app, const void *argument)
{
    const bool open = argument && *(const bool *)argument;
    tern_set_resource(tern_app_world(app), (SpaceMap, .open = open, .on_planets = open, .step = 2));
    return tern_app_add_feature(app, &space_screen_feature, NULL) &&
           tern_add_system(app, open_map, .stage = TERN_FRAME_INPUT, .after = {"begin_ui"}) &&
           tern_add_system(app, show_map, .stage = TERN_FRAME_UPDATE) &&
           tern_add_system(app, close_map, .stage = TERN_TEARDOWN);
}

const TernFeature space_map_feature = {.name = "map", .setup = setup, .needs = {"ui"}, .presentation = true};

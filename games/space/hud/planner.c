// The map's panel: its focus, and the manoeuvre. Every row works by mouse, keys and pad alike.
#include "ball.h"
#include "map.h"
#include "panels.h"
#include "prompts.h"
#include "words.h"

#include <math.h>
#include <string.h>

#define ROW_HEIGHT 25.0f
#define WARP_SPARE 30.0 // Seconds before a burn at which warp ends.

typedef struct Step {
    const char *name;
    double speed, seconds;
} Step;

static const Step steps[] = {{"Finest", 0.1, 0.1}, {"Fine", 1, 1}, {"Medium", 10, 10}, {"Coarse", 100, 120}};

typedef struct Rows {
    SpaceMapFrame *frame;
    float x, y;
    int count;
    int way;     ///< That the keys push the chosen row.
    bool accept; ///< They press it.
    float dt;
    bool pushed; ///< Something is held on a value.
} Rows;

// Gives 1 at once, then after a wait ever more often.
static int repeat(SpaceRepeat *state, int way, bool anew, float dt)
{
    if (way != state->way || anew) {
        *state = (SpaceRepeat){way, 0, 0.35f};
        return way;
    }
    state->held += dt;
    if (state->held < state->next) {
        return 0;
    }
    state->next = state->held + (state->held < 1.5f ? 0.08f : 0.025f);
    return way;
}

// A tap within one frame has no value left, so its way comes from the controls themselves.
static int way_of(const TernControls *controls, const char *name)
{
    const TernAction action = tern_frame_action(controls, 0, name);
    size_t count = 0;
    const TernBinding *bindings = tern_controls_bindings(controls, &count);
    for (size_t i = 0; i < count && action.pressed && !action.down; i++) {
        if (controls->pressed[bindings[i].control] && strcmp(bindings[i].action, name) == 0) {
            return (bindings[i].scale < 0) != bindings[i].inverted ? -1 : 1;
        }
    }
    return (action.value > 0) - (action.value < 0);
}

// Returns the row's place, and whether it is the chosen one.
static bool begin_row(Rows *rows, const char *name, TernRect *rect, SpacePress *press)
{
    SpaceMap *map = rows->frame->map;
    const SpaceKit *kit = &rows->frame->kit;
    *rect = (TernRect){rows->x + 6, rows->y, SPACE_SIDE_WIDTH - 12, ROW_HEIGHT - 2};
    *press = space_spot(kit, name, *rect);
    map->row = press->pressed ? rows->count : map->row;
    const bool chosen = map->row == rows->count++;
    rows->y += ROW_HEIGHT;
    if (chosen || press->hot) {
        tern_hud_box(kit->hud, rect->x, rect->y, rect->width, rect->height, .radius = 5, .border = chosen ? 1.2f : 0,
                     .color = tern_color8_fade(SPACE_AMBER, chosen ? 0.16f : 0.08f), .border_color = SPACE_AMBER);
    }
    return chosen;
}

static bool command(Rows *rows, const char *name, bool usable)
{
    TernRect rect;
    SpacePress press;
    const bool chosen = begin_row(rows, name, &rect, &press);
    tern_hud_text(rows->frame->kit.hud, rect.x + 8, rect.y + rect.height / 2, name, .size = 12.5f, .anchor = {0, 0.5f},
                  .color = usable ? SPACE_WHITE : TERN_RGB(0x5d6884));
    return usable && (press.pressed || (chosen && rows->accept));
}

// Returns -1, 0 or 1.
static int value(Rows *rows, const char *name, TernColor8 color, const char *text)
{
    const SpaceKit *kit = &rows->frame->kit;
    TernRect rect;
    SpacePress press;
    const bool chosen = begin_row(rows, name, &rect, &press);
    const float middle = rect.y + rect.height / 2, side = rect.height - 4, right = rect.x + rect.width - side - 2;
    int way = chosen ? rows->way : 0;
    bool anew = chosen && tern_frame_action(kit->controls, 0, "planner_change").pressed;
    for (int end = -1; end <= 1; end += 2) {
        const TernRect button = {end < 0 ? rect.x + 82 : right, rect.y + 2, side, side};
        press = space_spot(kit, tern_hud_format(kit->hud, "%s %c", name, end < 0 ? '-' : '+'), button);
        way = press.held || press.pressed ? end : way;
        anew |= press.pressed;
        tern_hud_box(kit->hud, button.x, button.y, side, side, .color = {255, 255, 255, press.hot ? 70 : 26},
                     .radius = 4);
        tern_hud_text(kit->hud, button.x + side / 2, middle, end < 0 ? "−" : "+", .size = 12, .bold = true,
                      .color = SPACE_WHITE, .anchor = {0.5f, 0.5f});
    }
    tern_hud_text(kit->hud, rect.x + 8, middle, name, .size = 12.5f, .color = color, .anchor = {0, 0.5f});
    const TernRect room = {rect.x + 82 + side, rect.y, right - rect.x - 82 - side, rect.height};
    tern_hud_push_clip(kit->hud, room);
    tern_hud_text(kit->hud, room.x + room.width / 2, middle, text, .size = 12.5f, .color = SPACE_WHITE,
                  .anchor = {0.5f, 0.5f});
    tern_hud_pop_clip(kit->hud);
    rows->pushed |= way != 0;
    return way ? repeat(&rows->frame->map->changing, way, anew, rows->dt) : 0;
}

static void heading(Rows *rows, const char *text)
{
    space_caption(&rows->frame->kit, rows->x + 14, rows->y + 13, 0, text);
    rows->y += 23;
}

void space_map_plan(SpaceMapFrame *frame, int64_t moment, TernDVec3 plan)
{
    SpaceMap *map = frame->map;
    moment = TERN_MAX(moment, frame->universe->now);
    tern_send(frame->world, (SpaceOrder, .kind = SPACE_ORDER_PLAN, .moment = moment, .plan = plan));
    map->draft = space_plan(frame->universe, frame->now->flight, moment, plan);
    map->draft_until = tern_resource(frame->world, TernTime)->tick + 1;
    frame->maneuver = &map->draft;
    frame->planned = space_route(frame->universe, frame->now->flight, frame->maneuver);
}

static void focus_rows(Rows *rows, TernQuery *fleet)
{
    SpaceMapFrame *frame = rows->frame;
    const TernEntity entity = frame->map->craft;
    const SpaceCraft *craft = tern_get(frame->world, entity, SpaceCraft);
    const char *name =
        craft ? tern_hud_format(frame->kit.hud, "%.31s", craft->name)
              : tern_hud_format(frame->kit.hud, "%.15s", space_body(frame->universe, frame->map->body)->name);
    const int way = value(rows, "Focus", SPACE_WHITE, name);
    if (way) {
        space_map_next_focus(frame, fleet, way);
    }
    const SpacePilot *pilot = frame->now->pilot;
    if (craft && pilot && !tern_entity_equal(entity, pilot->craft) && command(rows, "Fly this craft", true)) {
        tern_send(frame->world, (SpaceOrder, .kind = SPACE_ORDER_FLY, .craft = entity));
    }
}

static void plan_trip(SpaceMapFrame *frame, uint32_t goal)
{
    SpaceManeuver found;
    if (space_plan_trip(frame->universe, frame->now->flight, goal, &found)) {
        space_map_plan(frame, found.moment, found.plan);
        space_map_fit(frame);
    } else {
        space_notify(frame->world, SPACE_AMBER, "No single burn within this orbit leads there");
    }
}

static void new_rows(Rows *rows)
{
    SpaceMapFrame *frame = rows->frame;
    const SpaceUniverse *universe = frame->universe;
    const SpacePatch *first = &frame->route.patches[0];
    const int64_t apsides[] = {space_find_apsis(universe, &frame->route, universe->now, true),
                               space_find_apsis(universe, &frame->route,
                                                first->end == SPACE_PATCH_ENCOUNTER ? first->until : universe->now,
                                                false)};
    const uint32_t goal = space_trip_goal(universe, frame->now->flight);
    const bool falls = first->end == SPACE_PATCH_CEILING && !(frame->now->orbit.apoapsis > 1e8);
    heading(rows, "Plan a burn");
    if (goal != SPACE_SUN && command(rows,
                                     tern_hud_format(frame->kit.hud, "Set course for %s",
                                                     space_say_body(space_body(universe, goal)->name).text),
                                     !falls)) {
        plan_trip(frame, goal);
    }
    const SpaceBody *own = frame->now->body;
    const char *aim = tern_hud_format(frame->kit.hud, own->air.density > 0 ? "Aim for %s's air" : "Aim 100 km over %s",
                                      space_say_body(own->name).text);
    const bool leaving = first->end == SPACE_PATCH_ESCAPE && frame->now->climb > 0;
    if (first->body != SPACE_SUN &&
        command(rows, aim, !leaving && frame->now->altitude > fmax(own->air.height, 100e3))) {
        plan_trip(frame, first->body);
    }
    for (size_t i = 0; i < 2; i++) {
        if (command(rows, i ? "Circle at the periapsis" : "Circle at the apoapsis", apsides[i] >= 0)) {
            space_map_plan(frame, apsides[i], space_plan_circle(&frame->route, apsides[i]));
        }
    }
    if (command(rows, "A burn of your own", true)) {
        const double seconds = fmin(space_seconds_between(first->from, first->until) / 2, 600);
        space_map_plan(frame, space_moment_after(universe->now, seconds), tern_dvec3(0, 0, 0));
    }
    static const char *const ends[] = {NULL, "Warp to the descent", "Warp to the encounter", "Warp to the escape"};
    if (first->end != SPACE_PATCH_OPEN && command(rows, ends[first->end], !frame->now->low)) {
        tern_send(frame->world,
                  (SpaceOrder, .kind = SPACE_ORDER_WARP_UNTIL, .moment = space_moment_after(first->until, 1)));
    }
}

// The apsis of either kind before or after a moment, or -1.
static int64_t next_apsis(const SpaceMapFrame *frame, int64_t moment, int way)
{
    const SpacePatch *patch = space_patch_at(&frame->route, moment);
    const double period = space_elements(patch->conic.state, patch->conic.mu).period;
    const int64_t from = TERN_MAX(space_moment_after(moment, way > 0 ? 1 : -period / 2 - 1), frame->universe->now);
    const int64_t high = space_find_apsis(frame->universe, &frame->route, from, true);
    const int64_t low = space_find_apsis(frame->universe, &frame->route, from, false);
    const int64_t found = high < 0 || (low >= 0 && low < high) ? low : high;
    return way > 0 || found < moment ? found : -1;
}

// Returns its new moment.
static int64_t time_rows(Rows *rows, int64_t moment, const Step *step)
{
    const SpaceMapFrame *frame = rows->frame;
    const int64_t now = frame->universe->now;
    const SpacePatch *patch = space_patch_at(&frame->route, moment);
    const double period = space_elements(patch->conic.state, patch->conic.mu).period;
    const double stride = step->seconds * tern_dclamp(period / 6000, 1, 30);
    const double laps = space_seconds_between(TERN_MAX(patch->from, now), moment) / period;
    const int nudge = value(rows, "Time", SPACE_WHITE, space_say_duration(space_seconds_between(now, moment)).text);
    const int lap =
        value(rows, "Orbit", SPACE_WHITE, laps >= 1 ? space_say_number(floor(laps), 0, "later").text : "This one");
    const double since = tern_dabs(space_since_periapsis(space_conic_at(&patch->conic, moment), patch->conic.mu));
    const int snap = value(rows, "Apsis", SPACE_WHITE,
                           since < 1                ? "Periapsis"
                           : period / 2 - since < 1 ? "Apoapsis"
                                                    : "Between");
    const bool may_lap = patch->end == SPACE_PATCH_OPEN && isfinite(period) && (lap > 0 || laps >= 1);
    const int64_t apsis = snap ? next_apsis(frame, moment, snap) : -1;
    const int64_t moved =
        apsis >= 0 ? apsis : space_moment_after(moment, nudge * stride + (may_lap ? lap * period : 0));
    const SpacePatch *last = &frame->route.patches[frame->route.count - 1];
    return nudge && last->end == SPACE_PATCH_CEILING ? TERN_MIN(moved, last->until) : moved;
}

static void maneuver_rows(Rows *rows)
{
    static const SpaceHold holds[] = {SPACE_HOLD_PROGRADE, SPACE_HOLD_NORMAL, SPACE_HOLD_OUTWARD};
    SpaceMapFrame *frame = rows->frame;
    SpaceMap *map = frame->map;
    const SpaceManeuver old = *frame->maneuver;
    const Step *step = &steps[map->step];
    double amounts[] = {old.plan.x, old.plan.y, old.plan.z};
    bool changed = false;
    heading(rows, "Manoeuvre");
    for (size_t i = 0; i < TERN_COUNT(holds); i++) {
        const int way = value(rows, space_hold_name(holds[i]), space_hold_color(holds[i]),
                              space_say_number(amounts[i], 1, "m/s").text);
        amounts[i] += way * step->speed;
        changed |= way != 0;
    }
    const int64_t moment = time_rows(rows, old.moment, step);
    const int coarser =
        value(rows, "Step", SPACE_WHITE, step->name) +
        (tern_frame_action(frame->kit.controls, 0, "planner_step").pressed ? way_of(frame->kit.controls, "planner_step")
                                                                           : 0);
    map->step = TERN_MAX(TERN_MIN(map->step + coarser, (int)TERN_COUNT(steps) - 1), 0);
    if (command(rows, "Make it a circle", true)) {
        space_map_plan(frame, moment, space_plan_circle(&frame->route, moment));
    } else if (changed || moment != old.moment) {
        space_map_plan(frame, moment, tern_dvec3(amounts[0], amounts[1], amounts[2]));
    }
    if (command(rows, "Point along it", frame->now->controls->hold != SPACE_HOLD_MANEUVER)) {
        tern_send(frame->world, (SpaceOrder, .kind = SPACE_ORDER_HOLD, .hold = SPACE_HOLD_MANEUVER));
    }
    if (command(rows, "Warp to it", frame->now->burn_in > WARP_SPARE + 5)) {
        tern_send(frame->world, (SpaceOrder, .kind = SPACE_ORDER_WARP_UNTIL,
                                 .moment = space_moment_after(frame->universe->now, frame->now->burn_in - WARP_SPARE)));
    }
    if (command(rows, "Delete it", true)) {
        tern_send(frame->world, (SpaceOrder, .kind = SPACE_ORDER_CANCEL));
    }
}

// A line for each patch, in its colour.
static void outcome_rows(Rows *rows)
{
    const SpaceMapFrame *frame = rows->frame;
    TernHud *hud = frame->kit.hud;
    const SpaceRoute *route = frame->maneuver ? &frame->planned : &frame->route;
    heading(rows, frame->maneuver ? "After the burn" : "Ahead");
    for (size_t i = 0; i < route->count && rows->y < hud->size.y - 44; i++) {
        const SpacePatch *patch = &route->patches[i];
        const SpaceBody *body = space_body(frame->universe, patch->body);
        const SpaceElements orbit = space_elements(patch->conic.state, patch->conic.mu);
        const SpaceWords low = space_say_length(orbit.periapsis - body->shape.radius);
        const SpaceWords high = space_say_length(orbit.apoapsis - body->shape.radius);
        const bool hits = patch->end == SPACE_PATCH_CEILING && orbit.periapsis < body->shape.radius;
        const bool passes = patch->end != SPACE_PATCH_OPEN && (i > 0 || !isfinite(orbit.apoapsis));
        const char *text = hits     ? "Impact"
                           : passes ? tern_hud_format(hud, "Pe %s", low.text)
                                    : tern_hud_format(hud, "%s × %s", low.text, high.text);
        tern_hud_text(hud, rows->x + 14, rows->y + 7, tern_hud_format(hud, "%.15s", body->name), .size = 12,
                      .bold = true, .color = space_patch_color(i, frame->maneuver), .anchor = {0, 0.5f});
        tern_hud_text(hud, rows->x + SPACE_SIDE_WIDTH - 14, rows->y + 7, text, .size = 12,
                      .color = hits ? SPACE_RED : SPACE_WHITE, .anchor = {1, 0.5f});
        rows->y += 19;
    }
}

static const char *next_step(const SpaceMapFrame *frame)
{
    const SpaceReadings *now = frame->now;
    const SpacePatch *first = &frame->route.patches[0];
    const uint32_t goal = space_trip_goal(frame->universe, now->flight);
    if (now->maneuver ? now->burn_in < 2 * WARP_SPARE : now->craft->thrust > 0 || now->low) {
        // The planner has the buttons that the coach would name.
        return tern_control_is_pad((TernControl)frame->kit.controls->last_control)
                   ? "Close the map to fly"
                   : tern_hud_format(frame->kit.hud, "%s", space_advise(now).text);
    }
    if (now->maneuver) {
        return "Point along it, warp to it, and burn when the countdown ends";
    }
    if (first->end == SPACE_PATCH_ENCOUNTER) {
        return "Warp to the encounter. There you can aim lower, and circle";
    }
    if (goal < first->body && goal != SPACE_SUN && now->climb < 0 && now->orbit.apoapsis > now->body->influence) {
        return "To stay, aim 100 km over it, and then circle at the periapsis";
    }
    const double far = tern_dvec3_length(space_body(frame->universe, goal)->state.position);
    if (goal > first->body && now->climb > 0 && now->orbit.apoapsis > far / 2 && now->orbit.periapsis < far / 10) {
        return "A long burn always misses a little. Set course again to correct it";
    }
    return tern_control_is_pad((TernControl)frame->kit.controls->last_control)
               ? ""
               : "Click on the path to plan a burn there";
}

static void paint_keys(const SpaceMapFrame *frame)
{
    const SpaceKit *kit = &frame->kit;
    const float left = SPACE_COCKPIT_WIDTH + 2 * SPACE_MARGIN,
                right = kit->hud->size.x - SPACE_SIDE_WIDTH - 2 * SPACE_MARGIN;

    const char *first = frame->route.count > 0 ? next_step(frame) : "";
    if (!kit->screen->no_hints && right - left > 300) {
        space_prompt_box(kit, tern_vec2((left + right) / 2, kit->hud->size.y - SPACE_MARGIN), right - left,
                         tern_hud_format(kit->hud,
                                         "%s%s{planner_row} Choose   {planner_change} Change   {planner_accept} Press\n"
                                         "{camera_zoom} Zoom   {map_focus} Focus   {map} Close",
                                         first, first[0] ? "\n" : ""));
    }
}

void space_run_planner(SpaceMapFrame *frame, TernQuery *fleet)
{
    SpaceMap *map = frame->map;
    const TernControls *controls = frame->kit.controls;
    const float top = SPACE_MARGIN + (frame->now->craft ? SPACE_ORBIT_HEIGHT + 8 : 0);
    Rows rows = {.frame = frame,
                 .x = frame->kit.hud->size.x - SPACE_MARGIN - SPACE_SIDE_WIDTH,
                 .y = top + 7,
                 .way = way_of(controls, "planner_change"),
                 .accept = tern_frame_action(controls, 0, "planner_accept").pressed,
                 .dt = tern_resource(frame->world, TernFrame)->dt};
    const int move = repeat(&map->moving, way_of(controls, "planner_row"),
                            tern_frame_action(controls, 0, "planner_row").pressed, rows.dt);
    const bool planning = frame->maneuver;
    // The rows are other ones now, and the first of them is what matters.
    map->row = planning != map->planning || map->row_count == 0 ? frame->route.count > 0
                                                                : tern_wrap_int(map->row + move, 0, map->row_count);
    map->planning = planning;
    focus_rows(&rows, fleet);
    if (frame->route.count > 0) {
        (planning ? maneuver_rows : new_rows)(&rows);
        outcome_rows(&rows);
    }
    map->row_count = rows.count;
    map->changing.way = rows.pushed ? map->changing.way : 0;
    space_panel(&frame->kit, (TernRect){rows.x, top, SPACE_SIDE_WIDTH, rows.y + 5 - top});
    paint_keys(frame);
}

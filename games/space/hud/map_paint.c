// What the map shows: stars, bodies, paths and their marks.
#include "ball.h"
#include "map.h"
#include "words.h"

#include <math.h>

#define REACH 11.0f // How near the pointer must be to a thing.

enum {
    STARS = 700,
    MOST_LABELS = 48,
};

typedef struct Painter {
    const SpaceMapFrame *frame;
    TernHud *hud;
    const SpaceChart *chart;
    TernVec2 pointer;
    SpaceMapPick pick;
    float path_gap; ///< From the pointer to the path.
    TernVec2 on_path;
    size_t label_count;
    TernRect labels[MOST_LABELS];
} Painter;

typedef struct Pen {
    Painter *painter;
    TernColor8 color;
    float width;
    float fade;     ///< How much darker it is at its end.
    double seconds; ///< Of the whole line.
    int64_t from;   ///< The moment at which a line that can be picked begins, or -1.
    bool dashed;
    float run;
} Pen;

TernColor8 space_patch_color(size_t index, bool planned)
{
    static const uint32_t colors[2][SPACE_ROUTE_PATCHES] = {{0x5cd6ff, 0xff9d4d, 0xc792ff, 0x74dd92},
                                                            {0xffd35c, 0xff7eb6, 0x9df2c4, 0xb0b8ff}};
    return TERN_RGB(colors[planned][index % SPACE_ROUTE_PATCHES]);
}

// Strokes overlap at their ends, so a faint line is a dark one and not a clear one.
static TernColor8 dimmed(TernColor8 color, float share)
{
    return tern_color_pack(tern_color_lerp(tern_color_unpack(TERN_RGB(0x101626)), tern_color_unpack(color), share));
}

static void consider_stroke(const Pen *pen, const SpaceStroke *stroke)
{
    Painter *painter = pen->painter;
    const TernVec2 along = tern_vec2_sub(stroke->to, stroke->from);
    const float share = tern_clamp(tern_vec2_dot(tern_vec2_sub(painter->pointer, stroke->from), along) /
                                       tern_max(tern_vec2_dot(along, along), 1e-6f),
                                   0, 1);
    const TernVec2 nearest = tern_vec2_add_scaled(stroke->from, along, share);
    const float gap = tern_vec2_distance(nearest, painter->pointer);
    if (gap < painter->path_gap) {
        painter->path_gap = gap;
        painter->on_path = nearest;
        painter->pick.moment = space_moment_after(pen->from, stroke->begins + share * (stroke->ends - stroke->begins));
    }
}

static void draw_stroke(void *user, const SpaceStroke *stroke)
{
    Pen *pen = user;
    const TernColor8 color = dimmed(pen->color, 1 - pen->fade * (float)(stroke->begins / pen->seconds));
    const float length = tern_vec2_distance(stroke->from, stroke->to), period = 10, dash = 5;
    if (!pen->dashed) {
        tern_hud_draw_line(pen->painter->hud, stroke->from, stroke->to, pen->width, color);
    }
    for (int i = 0; pen->dashed && i < 8 && (float)i * period - pen->run < length; i++) {
        const float start = tern_max((float)i * period - pen->run, 0),
                    end = tern_min((float)i * period - pen->run + dash, length);
        if (start < end) {
            tern_hud_draw_line(pen->painter->hud, tern_vec2_lerp(stroke->from, stroke->to, start / length),
                               tern_vec2_lerp(stroke->from, stroke->to, end / length), pen->width, color);
        }
    }
    pen->run = tern_fract((pen->run + length) / period) * period;
    if (pen->from >= 0) {
        consider_stroke(pen, stroke);
    }
}

static void draw_conic(Pen pen, SpaceState state, double mu, TernDVec3 centre)
{
    const int layer = tern_hud_set_layer(pen.painter->hud, SPACE_LAYER_LINES);
    space_chart_trace(pen.painter->chart, &(SpaceTrace){state, mu, pen.seconds, centre, draw_stroke, &pen});
    tern_hud_set_layer(pen.painter->hud, layer);
}

static bool is_free(const Painter *painter, TernRect box)
{
    for (size_t i = 0; i < painter->label_count; i++) {
        const TernRect other = painter->labels[i];
        if (box.x < other.x + other.width && other.x < box.x + box.width && box.y < other.y + other.height &&
            other.y < box.y + box.height) {
            return false;
        }
    }
    return painter->label_count < MOST_LABELS;
}

// On the side of a point that `away` gives, or else on another. One that finds no room is left out.
static void label_toward(Painter *painter, TernVec2 at, TernVec2 away, float gap, TernColor8 color, const char *text)
{
    const TernVec2 wanted =
        tern_abs(away.x) > tern_abs(away.y) ? tern_vec2(away.x < 0, 0.5f) : tern_vec2(0.5f, away.y < 0);
    const TernVec2 anchors[] = {wanted, {0.5f, 1}, {0.5f, 0}, {0, 0.5f}, {1, 0.5f}};
    const TernTextStyle style = TERN_VALUE(TernTextStyle, .size = 11.5f, .color = color, .align = TERN_ALIGN_CENTER,
                                           .outline = 2, .outline_color = {4, 6, 13, 220});
    const TernVec2 size = tern_text_measure(painter->hud, text, &style);
    for (size_t i = 0; i < TERN_COUNT(anchors) && !painter->frame->kit.screen->hidden; i++) {
        const TernRect box = {at.x - anchors[i].x * size.x + (1 - 2 * anchors[i].x) * gap,
                              at.y - anchors[i].y * size.y + (1 - 2 * anchors[i].y) * gap, size.x, size.y};
        if (is_free(painter, box)) {
            painter->labels[painter->label_count++] = box;
            tern_hud_draw_text(painter->hud, tern_vec2(box.x, box.y), text, &style);
            return;
        }
    }
}

static void label(Painter *painter, TernVec2 at, float gap, TernColor8 color, const char *text)
{
    label_toward(painter, at, tern_vec2(0, -1), gap, color, text);
}

static void offer(Painter *painter, TernVec2 at, float radius, SpaceMapPick pick)
{
    if (tern_vec2_distance(at, painter->pointer) < radius && pick.kind > painter->pick.kind) {
        pick.moment = painter->pick.moment;
        painter->pick = pick;
    }
}

static const char *in_time(const Painter *painter, int64_t moment)
{
    return tern_hud_format(painter->hud, "in %s",
                           space_say_duration(space_seconds_between(painter->frame->universe->now, moment)).text);
}

static void paint_stars(const Painter *painter)
{
    const SpaceChart *chart = painter->chart;
    for (uint64_t i = 0; i < STARS; i++) {
        const uint64_t bits = tern_hash_combine(i, 7);
        const double z = (double)(bits & 0xffff) / 0x8000 - 1, turn = (double)(bits >> 16 & 0xffff) * TERN_DPI / 0x8000;
        const double ring = tern_dsqrt(1 - z * z);
        const TernDVec3 way = {ring * tern_dcos(turn), ring * tern_dsin(turn), z};
        const float light = (float)(bits >> 32 & 0xff) / 255;
        TernVec2 at;
        if (space_chart_shows(chart, tern_dvec3_add_scaled(chart->eye, way, 1e14), &at)) {
            tern_hud_circle(painter->hud, at.x, at.y, 0.6f + 0.5f * light * light,
                            .color = {200, 214, 255, (uint8_t)(50 + 130 * light)});
        }
    }
}

static TernVec3 in_view(const SpaceChart *chart, TernDVec3 direction)
{
    return tern_vec3_from_dvec3(space_chart_turn(chart, tern_dvec3_normalize(direction)));
}

static void order_globe(const Painter *painter, uint32_t index, SpaceSphereOrders *orders)
{
    const SpaceChart *chart = painter->chart;
    const SpaceBody *body = space_body(painter->frame->universe, index);
    const TernDVec3 offset = tern_dvec3_sub(chart->places[index], chart->eye);
    const TernDQuat turn = space_body_turn(body, painter->frame->universe->now);
    const SpaceGlobe globe = {.shape = body->shape,
                              .color = body->color,
                              .direction = in_view(chart, offset),
                              .to_sun = in_view(chart, tern_dvec3_sub(chart->places[SPACE_SUN], chart->places[index])),
                              .axes = {in_view(chart, tern_dquat_rotate(turn, tern_dvec3(1, 0, 0))),
                                       in_view(chart, tern_dquat_rotate(turn, tern_dvec3(0, 1, 0))),
                                       in_view(chart, tern_dvec3(0, 0, 1))},
                              .size = (float)(body->shape.radius / tern_dvec3_length(offset)),
                              .air = (float)(body->air.height / body->shape.radius)};
    size_t at = orders->globe_count++;
    for (; at > 0 && orders->globes[at - 1].shape.radius / orders->globes[at - 1].size < tern_dvec3_length(offset);
         at--) {
        orders->globes[at] = orders->globes[at - 1];
    }
    orders->globes[at] = globe;
    orders->middle = tern_vec2(2 * chart->middle.x / chart->size.x - 1, 1 - 2 * chart->middle.y / chart->size.y);
    orders->reach = tern_vec2_scale(chart->size, (float)(0.5 / chart->focal));
}

// The outline of a sphere, which is a circle about the line of sight.
static void paint_outline(Painter *painter, TernDVec3 centre, double radius, TernColor8 color)
{
    const SpaceChart *chart = painter->chart;
    const TernDVec3 sight = tern_dvec3_sub(chart->eye, centre);
    const double sine = radius / tern_dvec3_length(sight), ring = radius * tern_dsqrt(1 - sine * sine);
    if (sine < 0.7 && space_chart_span(chart, centre, radius) > 7) {
        const TernDVec3 first = tern_dvec3_normalize(tern_dvec3_cross(chart->up, sight));
        const TernDVec3 second = tern_dvec3_cross(tern_dvec3_normalize(sight), first);
        draw_conic((Pen){painter, color, 1, .seconds = 2 * TERN_DPI, .from = -1, .dashed = true},
                   (SpaceState){tern_dvec3_scale(first, ring), tern_dvec3_scale(second, ring)}, ring * ring * ring,
                   tern_dvec3_add_scaled(centre, sight, sine * sine));
    }
}

static void paint_body(Painter *painter, uint32_t index, SpaceSphereOrders *orders)
{
    const SpaceChart *chart = painter->chart;
    const SpaceBody *body = space_body(painter->frame->universe, index);
    const TernDVec3 place = chart->places[index];
    const float radius = space_chart_span(chart, place, chart->radii[index]);
    const float orbit = space_chart_span(chart, place, tern_dvec3_length(body->state.position));
    if (radius > 3) {
        order_globe(painter, index, orders);
    }
    if (index != SPACE_SUN && orbit < 8 && index != painter->frame->map->body) {
        return;
    }
    // From close by, a body's own orbit is only a line across the screen.
    if (index != SPACE_SUN && orbit < 40 * chart->size.y && body->parent < chart->body_count) {
        const double period = space_elements(body->state, body->orbit.mu).period;
        const SpaceState backwards = {body->state.position, tern_dvec3_scale(body->state.velocity, -1)};
        draw_conic((Pen){painter, dimmed(body->color, 0.6f), 1.2f, 0.6f, period, .from = -1}, backwards, body->orbit.mu,
                   chart->places[body->parent]);
    }
    paint_outline(painter, place, body->influence, dimmed(body->color, 0.4f));
    TernVec2 at;
    const TernDVec3 toward = tern_dvec3_normalize(tern_dvec3_sub(chart->eye, place));
    if (radius < 60 &&
        space_chart_shows(chart, tern_dvec3_add_scaled(place, toward, 1.01 * chart->radii[index]), &at)) {
        if (index == SPACE_SUN) {
            tern_hud_circle(painter->hud, at.x, at.y, 11, .color = {255, 190, 90, 130}, .blur = 18);
        }
        if (radius <= 4) {
            tern_hud_circle(painter->hud, at.x, at.y, index == SPACE_SUN ? 6 : 4, .color = body->color);
        }
        label(painter, at, tern_max(radius, 6) + 4, SPACE_WHITE, tern_hud_format(painter->hud, "%.15s", body->name));
        offer(painter, at, tern_max(radius, REACH), (SpaceMapPick){SPACE_PICK_BODY, .body = index});
    }
}

static void mark(Painter *painter, TernDVec3 centre, TernDVec3 position, TernColor8 color, bool filled,
                 const char *text)
{
    const TernVec3 outward = in_view(painter->chart, position);
    TernVec2 at;
    if (space_chart_shows(painter->chart, tern_dvec3_add(centre, position), &at)) {
        tern_hud_circle(painter->hud, at.x, at.y, 4.5f, .color = filled ? color : SPACE_INK, .border = 1.6f,
                        .border_color = color);
        label_toward(painter, at, tern_vec2(outward.x, -outward.y), 9, color, text);
    }
}

static void mark_apsides(Painter *painter, const SpacePatch *patch, TernDVec3 centre, TernColor8 color)
{
    const SpaceUniverse *universe = painter->frame->universe;
    const SpaceRoute alone = {1, {*patch}};
    const SpaceElements orbit = space_elements(patch->conic.state, patch->conic.mu);
    for (int highest = 0; highest < 2 && !space_is_circle(&orbit); highest++) {
        const int64_t moment = space_find_apsis(universe, &alone, patch->from, highest);
        const TernDVec3 position = space_conic_at(&patch->conic, moment).position;
        const double height = tern_dvec3_length(position) - space_body(universe, patch->body)->shape.radius;
        const SpaceManeuver *maneuver = painter->frame->maneuver;
        // The node's own mark stands where a burn makes an apsis.
        const bool at_node = maneuver && maneuver->moment == patch->from &&
                             tern_dvec3_distance(position, patch->conic.state.position) < 1e3;
        if (moment >= 0 && moment <= patch->until && !at_node) {
            mark(painter, centre, position, color, true,
                 tern_hud_format(painter->hud, "%s %s\n%s", highest ? "Ap" : "Pe", space_say_length(height).text,
                                 in_time(painter, moment)));
        }
    }
}

// Below the ceiling it goes on to the ground, as if there were no air.
static void mark_descent(Painter *painter, const SpacePatch *patch, TernDVec3 centre)
{
    const SpaceUniverse *universe = painter->frame->universe;
    const SpaceBody *body = space_body(universe, patch->body);
    const SpaceState end = space_conic_at(&patch->conic, patch->until);
    SpacePatch last = *patch;
    if (tern_dvec3_length(end.position) > body->shape.radius + 100) {
        space_predict(universe, patch->body, &patch->conic, patch->until, &last, 1);
        const double seconds = space_seconds_between(last.from, last.until);
        if (last.end == SPACE_PATCH_CEILING) {
            draw_conic((Pen){painter, SPACE_RED, 2, .seconds = seconds, .from = -1}, end, patch->conic.mu, centre);
        }
    }
    const bool hits = last.end == SPACE_PATCH_CEILING;
    const int64_t moment = hits ? last.until : patch->until;
    mark(painter, centre, space_conic_at(&patch->conic, moment).position, SPACE_RED, false,
         tern_hud_format(painter->hud, "%s\n%s",
                         hits                    ? "Impact"
                         : body->air.density > 0 ? "Enters the air"
                                                 : "Among the peaks",
                         in_time(painter, moment)));
}

// A body that is met later is drawn where it will then be, unless the map looks at it.
static TernDVec3 centre_of(Painter *painter, const SpacePatch *patch, TernColor8 color)
{
    const SpaceMapFrame *frame = painter->frame;
    const SpaceChart *chart = painter->chart;
    const uint32_t index = patch->body < chart->body_count ? patch->body : SPACE_SUN;
    const SpaceBody *body = space_body(frame->universe, index);
    if (index <= frame->now->flight->body || index == frame->map->body || body->parent >= chart->body_count) {
        return chart->places[index];
    }
    const SpacePatch *first = &frame->route.patches[frame->route.count > 1];
    const int64_t moment =
        first->body == index && first->until > patch->from ? TERN_MIN(first->from, patch->from) : patch->from;
    const TernDVec3 place = tern_dvec3_add(chart->places[body->parent],
                                           space_body_from(frame->universe, index, body->parent, moment).position);
    TernVec2 at;
    if (space_chart_shows(chart, place, &at)) {
        tern_hud_circle(painter->hud, at.x, at.y, tern_max(space_chart_span(chart, place, body->shape.radius), 4),
                        .color = tern_color8_fade(body->color, 0.45f));
    }
    paint_outline(painter, place, body->influence, dimmed(color, 0.5f));
    return place;
}

static void paint_route(Painter *painter, const SpaceRoute *route, bool planned)
{
    const SpaceMapFrame *frame = painter->frame;
    for (size_t i = 0; i < route->count; i++) {
        const SpacePatch *patch = &route->patches[i];
        const TernColor8 color = space_patch_color(i, planned);
        const TernDVec3 centre = centre_of(painter, patch, color);
        const SpaceState start = space_conic_at(&patch->conic, patch->from),
                         end = space_conic_at(&patch->conic, patch->until);
        const double seconds = space_seconds_between(patch->from, patch->until);
        const double reach = fmax(fmax(tern_dvec3_length(start.position), tern_dvec3_length(end.position)),
                                  tern_dvec3_length(space_kepler(start, patch->conic.mu, seconds / 2, NULL).position));
        const float span = space_chart_span(painter->chart, centre, reach);
        TernVec2 at;
        if (planned && i == 0 && space_chart_shows(painter->chart, tern_dvec3_add(centre, start.position), &at)) {
            tern_hud_circle(painter->hud, at.x, at.y, 11, .color = SPACE_INK, .border = 1.5f, .border_color = color);
            space_paint_sign(&frame->kit, SPACE_HOLD_MANEUVER, at, 7, 1.6f, space_hold_color(SPACE_HOLD_MANEUVER));
            offer(painter, at, REACH, (SpaceMapPick){.kind = SPACE_PICK_NODE});
            label(painter, at, 13, color, tern_hud_format(painter->hud, "Burn\n%s", in_time(painter, patch->from)));
        }
        // From close by, a path about another body is only a line across the screen.
        if (!(span > 3) || (reach > 15 * frame->map->distance && patch->body != frame->map->body)) {
            continue;
        }
        draw_conic((Pen){painter, color, 2, patch->end == SPACE_PATCH_OPEN ? 0.55f : 0.15f, seconds,
                         planned ? -1 : patch->from, planned, 0},
                   start, patch->conic.mu, centre);
        if (span < 20 || (patch->end == SPACE_PATCH_CEILING &&
                          space_chart_span(painter->chart, tern_dvec3_add(centre, start.position),
                                           tern_dvec3_length(start.velocity) * seconds) < 30)) {
            continue;
        }
        mark_apsides(painter, patch, centre, color);
        if (patch->end == SPACE_PATCH_CEILING) {
            mark_descent(painter, patch, centre);
        } else if (patch->end != SPACE_PATCH_OPEN) {
            const bool meets = patch->end == SPACE_PATCH_ENCOUNTER;
            mark(painter, centre, end.position, color, false,
                 tern_hud_format(painter->hud, "%.15s %s\n%s",
                                 space_body(frame->universe, meets ? patch->next_body : patch->body)->name,
                                 meets ? "encounter" : "escape", in_time(painter, patch->until)));
        }
    }
}

static void paint_craft(Painter *painter, TernEntity id, const SpaceCraft *craft, const SpaceFlight *flight)
{
    const SpaceMapFrame *frame = painter->frame;
    const SpaceChart *chart = painter->chart;
    const bool flown = frame->now->pilot && tern_entity_equal(id, frame->now->pilot->craft);
    const TernDVec3 centre = chart->places[flight->body < chart->body_count ? flight->body : SPACE_SUN];
    const TernDVec3 place = tern_dvec3_add(centre, flight->state.position);
    const bool apart = space_chart_span(chart, centre, tern_dvec3_length(flight->state.position)) > 8;
    if (!flown && craft->crewed && apart && flight->regime == SPACE_REGIME_ORBITING) {
        const double period = fmin(space_elements(flight->state, flight->orbit.mu).period, 1e6);
        draw_conic((Pen){painter, TERN_RGB(0x7d8aa6), 1, 0.6f, period, .from = -1}, flight->state, flight->orbit.mu,
                   centre);
    }
    TernVec2 at;
    if (!apart || !space_chart_project(chart, place, &at) || (!flown && space_chart_hides(chart, place))) {
        return;
    }
    const TernColor8 color =
        tern_color8_fade(flown ? SPACE_WHITE : SPACE_GREY, space_chart_hides(chart, place) ? 0.4f : 1);
    tern_hud_circle(painter->hud, at.x, at.y, flown ? 4 : craft->crewed ? 3.5f : 2, .color = color);
    if (flown) {
        tern_hud_circle(painter->hud, at.x, at.y, 8, .border = 1.5f, .border_color = color);
    }
    if (craft->crewed || flown) {
        label(painter, at, 11, color, tern_hud_format(painter->hud, "%.31s", craft->name));
        offer(painter, at, REACH, (SpaceMapPick){SPACE_PICK_CRAFT, flight->body, id, 0});
    }
}

SpaceMapPick space_paint_map(const SpaceMapFrame *frame, TernQuery *fleet, SpaceSpheres *spheres)
{
    const SpaceScreen *screen = frame->kit.screen;
    const bool free = !screen->covered || frame->map->moving_node;
    Painter painter = {frame,
                       frame->kit.hud,
                       &frame->chart,
                       free ? screen->pointer : tern_vec2(-1e4f, -1e4f),
                       .pick.moment = -1,
                       .path_gap = 1e3f};
    const int layer = tern_hud_set_layer(painter.hud, SPACE_LAYER_LINES);
    paint_stars(&painter);
    tern_hud_set_layer(painter.hud, SPACE_LAYER_LABELS);
    for (uint32_t i = 0; i < frame->chart.body_count; i++) {
        paint_body(&painter, i, &spheres->orders);
    }
    paint_route(&painter, &frame->route, false);
    paint_route(&painter, &frame->planned, true);
    tern_each (SpaceFleet, row, fleet) {
        paint_craft(&painter, row.id, row.craft, row.flight);
    }
    // A path across a body's face comes before the body, unless both are only a dot.
    const bool on_disc =
        painter.pick.kind == SPACE_PICK_BODY && space_chart_span(&frame->chart, frame->chart.places[painter.pick.body],
                                                                 frame->chart.radii[painter.pick.body]) > REACH;
    if (painter.path_gap < REACH && (painter.pick.kind == SPACE_PICK_NOTHING || on_disc) && !screen->hidden) {
        painter.pick.kind = SPACE_PICK_PATH;
        painter.label_count = 0;
        tern_hud_circle(painter.hud, painter.on_path.x, painter.on_path.y, 5, .color = SPACE_WHITE);
        label(&painter, painter.on_path, 10, SPACE_WHITE,
              tern_hud_format(painter.hud, "Click to burn %s", in_time(&painter, painter.pick.moment)));
    }
    tern_hud_set_layer(painter.hud, layer);
    return painter.pick;
}

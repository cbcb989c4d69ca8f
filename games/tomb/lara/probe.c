#include "probe.h"

#include "../world/floor.h"
#include "../world/points.h"

#include <stdlib.h>

enum {
    SECTOR_MASK = 1023,
    BOX_CORNERS = 8,
};

int tomb_probe_quadrant(TombAngle heading)
{
    return (uint16_t)((uint32_t)heading.value + 8192) / 16384;
}

/// The axis of a quadrant's travel, and the one across it.
static TombLength *along(TombLength3 *point, int quadrant)
{
    return quadrant & 1 ? &point->x : &point->z;
}

static TombLength *across(TombLength3 *point, int quadrant)
{
    return along(point, quadrant + 1);
}

/// Whether a quadrant's travel, and its right-hand side, run up their axes.
static int forward_sign(int quadrant)
{
    return quadrant < 2 ? 1 : -1;
}

static int right_sign(int quadrant)
{
    return forward_sign((quadrant + 1) & 3);
}

static TombLength3 way_back(const TombProbeDesc *desc)
{
    return tomb_point_sub(desc->old, desc->position);
}

/// The shift that takes `from` just out of its sector, toward that of `to`.
static TombLength way_out(TombLength from, TombLength to)
{
    int32_t inside = from.value & SECTOR_MASK, sectors = (to.value >> 10) - (from.value >> 10);
    return (TombLength){sectors == 0 ? 0 : sectors > 0 ? SECTOR_MASK + 2 - inside : -inside - 1};
}

static TombProbeSample measure(const TombProbeDesc *desc, const TombHeights *heights)
{
    TombProbeSample sample = {heights->floor, heights->ceiling, heights->slope == TOMB_FLAT};
    if (sample.floor.value != TOMB_WALL_Y) {
        sample.floor.value -= desc->position.y.value;
    }
    if (sample.ceiling.value != TOMB_WALL_Y) {
        sample.ceiling.value -= desc->position.y.value - desc->height.value;
    }
    return sample;
}

static TombProbeSample measure_outer(const Tomb *tomb, const TombProbeDesc *desc, int32_t *room, TombLength3 at)
{
    TombHeights heights = tomb_heights(tomb, *room, at);
    TombProbeSample sample = measure(desc, &heights);
    bool steep = heights.slope == TOMB_STEEP;
    *room = heights.room;
    if (desc->slopes_are_walls && steep && sample.floor.value < 0) {
        sample.floor = TOMB_PROBE_BARRIER;
    } else if (sample.floor.value > 0 &&
               ((desc->slopes_are_pits && steep) || (desc->death_is_a_pit && heights.deadly))) {
        sample.floor = TOMB_PROBE_PIT;
    }
    return sample;
}

static bool overlap(const TombExtent *a, const TombExtent *b)
{
    return a->min.x.value < b->max.x.value && b->min.x.value < a->max.x.value && a->min.y.value < b->max.y.value &&
           b->min.y.value < a->max.y.value && a->min.z.value < b->max.z.value && b->min.z.value < a->max.z.value;
}

static TombExtent body_box(const TombProbeDesc *desc, TombLength margin)
{
    int32_t x = desc->position.x.value, y = desc->position.y.value, z = desc->position.z.value;
    int32_t reach = desc->radius.value + margin.value;
    return (TombExtent){tomb_point(x - reach, y - desc->height.value - margin.value, z - reach),
                        tomb_point(x + reach, y + margin.value, z + reach)};
}

/// The first static mesh that the body overlaps, or null.
static const TombExtent *find_static(const Tomb *tomb, const TombProbeDesc *desc)
{
    TombExtent body = body_box(desc, (TombLength){0}), grown = body_box(desc, TOMB_PROBE_MARGIN);
    int32_t room = desc->room, searched = TOMB_NONE;
    for (int corner = 0; corner <= BOX_CORNERS; corner++) {
        uint32_t count = 0;
        const TombExtent *boxes = room == searched ? NULL : tomb_static_boxes(tomb, room, &count);
        for (uint32_t i = 0; i < count; i++) {
            if (overlap(&body, &boxes[i])) {
                return &boxes[i];
            }
        }
        searched = room;
        TombLength3 at = {corner & 1 ? grown.max.x : grown.min.x, corner & 2 ? grown.max.y : grown.min.y,
                          corner & 4 ? grown.max.z : grown.min.z};
        room = corner < BOX_CORNERS ? tomb_find_cell(tomb, desc->room, at).room : room;
    }
    return NULL;
}

static TombLength shortest_way(TombLength body_min, TombLength body_max, TombLength min, TombLength max)
{
    int32_t down = body_max.value - min.value, up = max.value - body_min.value;
    return (TombLength){down < up ? -down : up};
}

static void meet_statics(const Tomb *tomb, const TombProbeDesc *desc, TombProbe *probe)
{
    const TombExtent *box = find_static(tomb, desc);
    if (!box) {
        return;
    }
    TombExtent body = body_box(desc, (TombLength){0});
    TombLength3 back = way_back(desc), out = {.x = shortest_way(body.min.x, body.max.x, box->min.x, box->max.x),
                                              .z = shortest_way(body.min.z, body.max.z, box->min.z, box->max.z)};
    int quadrant = probe->quadrant;
    int32_t sideways = across(&out, quadrant)->value;
    if (abs(sideways) > desc->radius.value) {
        probe->hit = TOMB_HIT_FRONT;
        *across(&out, quadrant) = *across(&back, quadrant);
    } else {
        probe->hit = sideways * right_sign(quadrant) > 0 ? TOMB_HIT_LEFT : TOMB_HIT_RIGHT;
        along(&out, quadrant)->value = 0;
    }
    TombLength3 end = {tern_unit_add(desc->position.x, out.x), body.min.y, tern_unit_add(desc->position.z, out.z)};
    TombHeights there = tomb_heights(tomb, desc->room, end);
    bool blocked =
        there.floor.value < desc->position.y.value - TOMB_PROBE_STATIC_RISE.value || there.ceiling.value > end.y.value;
    probe->shift = blocked ? tomb_point(-out.x.value, 0, -out.z.value) : out;
    probe->hit_static = true;
}

static bool floor_stops(const TombProbeDesc *desc, TombProbeSample sample)
{
    return sample.floor.value > desc->drop.value || sample.floor.value < desc->rise.value;
}

typedef struct Points {
    TombLength3 middle, front, left, right;
} Points;

static Points lay_out(const TombProbeDesc *desc, int quadrant)
{
    TombLength3 middle = desc->position;
    middle.y.value -= desc->height.value + TOMB_PROBE_LIFT.value;
    TombLength3 ahead = middle;
    along(&ahead, quadrant)->value += forward_sign(quadrant) * desc->radius.value;
    Points points = {middle, ahead, ahead, ahead};
    int32_t sine = quadrant & 1 ? tomb_cos(desc->facing) : tomb_sin(desc->facing);
    across(&points.front, quadrant)->value += tomb_part(desc->radius, sine).value;
    across(&points.left, quadrant)->value -= right_sign(quadrant) * desc->radius.value;
    across(&points.right, quadrant)->value += right_sign(quadrant) * desc->radius.value;
    return points;
}

static void judge(const TombProbeDesc *desc, Points *points, TombProbe *probe)
{
    TombLength3 back = way_back(desc);
    int quadrant = probe->quadrant;
    bool wall = probe->middle.floor.value == TOMB_WALL_Y;
    if (wall || probe->middle.floor.value <= probe->middle.ceiling.value) {
        probe->hit = wall ? TOMB_HIT_FRONT : TOMB_HIT_CLAMP;
        probe->shift = back;
        return;
    }
    if (probe->middle.ceiling.value >= 0) {
        probe->hit = TOMB_HIT_TOP;
        probe->shift.y = probe->middle.ceiling;
    }
    if (floor_stops(desc, probe->front) || probe->front.ceiling.value > desc->head.value) {
        probe->hit = TOMB_HIT_FRONT;
        *along(&probe->shift, quadrant) = way_out(*along(&points->front, quadrant), *along(&points->middle, quadrant));
        *across(&probe->shift, quadrant) = *across(&back, quadrant);
    } else if (probe->front.ceiling.value == desc->head.value) {
        probe->hit = TOMB_HIT_TOP_FRONT;
        probe->shift = back;
    } else if (floor_stops(desc, probe->left)) {
        probe->hit = TOMB_HIT_LEFT;
        *across(&probe->shift, quadrant) = way_out(*across(&points->left, quadrant), *across(&points->front, quadrant));
    } else if (floor_stops(desc, probe->right)) {
        probe->hit = TOMB_HIT_RIGHT;
        *across(&probe->shift, quadrant) =
            way_out(*across(&points->right, quadrant), *across(&points->front, quadrant));
    }
}

static TombProbe probe_at(const Tomb *tomb, const TombProbeDesc *desc)
{
    TombProbe probe = {.quadrant = tomb_probe_quadrant(desc->facing)};
    Points points = lay_out(desc, probe.quadrant);
    TombHeights heights = tomb_heights(tomb, desc->room, points.middle);
    probe.middle = measure(desc, &heights);
    if (desc->position.y.value + TOMB_PROBE_TILT_REACH.value >= heights.stored_floor.value) {
        probe.tilt_x = (int)heights.tilt.x;
        probe.tilt_z = (int)heights.tilt.z;
    }
    int32_t room = heights.room;
    probe.front = measure_outer(tomb, desc, &room, points.front);
    probe.left = measure_outer(tomb, desc, &room, points.left);
    probe.right = measure_outer(tomb, desc, &room, points.right);
    meet_statics(tomb, desc, &probe);
    judge(desc, &points, &probe);
    return probe;
}

/// No sample lies beside or behind the body, so its middle can slip past a corner. Left there, it would be lifted to
/// the top of whatever it had entered.
static bool has_entered_solid(const TombProbeDesc *desc, const TombProbe *probe)
{
    TombLength3 back = way_back(desc);
    int32_t fallen = back.y.value < 0 ? -back.y.value : 0, rise = -TOMB_STEP_MOST.value;
    if (desc->rise.value < rise && desc->rise.value != -TOMB_PROBE_ANY.value) {
        rise = desc->rise.value;
    }
    return (back.x.value || back.z.value) && probe->middle.floor.value + fallen < rise;
}

TombProbe tomb_probe(const Tomb *tomb, const TombProbeDesc *desc)
{
    TombProbe probe = probe_at(tomb, desc);
    if (has_entered_solid(desc, &probe)) {
        TombProbeDesc before = *desc;
        before.position.x = desc->old.x;
        before.position.z = desc->old.z;
        probe = probe_at(tomb, &before);
        TombLength3 back = way_back(desc);
        probe.shift.x.value += back.x.value;
        probe.shift.z.value += back.z.value;
        probe.hit = probe.hit == TOMB_HIT_CLAMP ? probe.hit : TOMB_HIT_FRONT;
    }
    return probe;
}

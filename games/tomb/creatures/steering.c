// From a path of boxes to a point to make for.
#include "thought.h"

static const TombLength INSET = {512}; // From the edges of the boxes on the way.
static const TombLength CRUISING_HEIGHT = {1024};
static const TombLength CLEARANCE = {128}; // Over a floor that it is to cross.

enum {
    GATE_RANGE = 32,    // In sectors: how far from itself it looks for a way between two storeys.
    RESTLESSNESS = 512, // The chance that it gives up a point that it is roaming toward.
};

static bool spans(TombRect rect, int axis, int32_t value)
{
    return value >= rect.low[axis] && value <= rect.high[axis];
}

static bool holds(TombRect rect, TombLength3 at)
{
    return spans(rect, 0, at.x.value) && spans(rect, 1, at.z.value);
}

static int32_t well_inside(TombRect rect, int axis, int32_t value)
{
    const int32_t inset = TERN_MIN(INSET.value, (rect.high[axis] - rect.low[axis]) / 2);
    return tomb_within(value, rect.low[axis] + inset, rect.high[axis] - inset);
}

// One lies over the other, so their rectangles do not tell where they join.
static bool are_stacked(const TombLevelData *data, int32_t a, int32_t b)
{
    const TombRect one = tomb_box_rect(data, a), other = tomb_box_rect(data, b);
    return data->boxes.items[a].floor != data->boxes.items[b].floor && one.low[0] <= other.high[0] &&
           other.low[0] <= one.high[0] && one.low[1] <= other.high[1] && other.low[1] <= one.high[1];
}

// Whether the first point is over its own floor, and the second, in the next sector, over the floor of the next box.
static bool is_gate(const TombThought *thought, const TombLength3 gate[2], int32_t next_floor)
{
    const Tomb *tomb = thought->tomb;
    const int32_t own_floor = tomb->data->boxes.items[thought->ground.box].floor;
    const TombLength3 level = {gate[0].x, thought->item->position.y, gate[0].z};
    const int32_t room = tomb_ground_at(tomb, thought->ground.room, tomb_point_sub(level, tomb_point(0, 1, 0))).room;
    const TombGround near = tomb_ground_at(tomb, room, gate[0]);
    if (near.box == TOMB_NONE || near.floor.value != own_floor ||
        tern_unit_less(gate[0].y, tomb_heights(tomb, near.room, gate[0]).ceiling)) {
        return false;
    }
    const TombGround far = tomb_ground_at(tomb, near.room, gate[1]);
    return far.box != TOMB_NONE && far.floor.value == next_floor;
}

static void find_gate(const TombThought *thought, TombRoute *route)
{
    static const int32_t sides[4][2] = {{1024, 0}, {-1024, 0}, {0, 1024}, {0, -1024}};
    const TombLevelData *data = thought->tomb->data;
    const TombLength3 at = thought->item->position;
    const TombRect own = tomb_box_rect(data, thought->ground.box), next = tomb_box_rect(data, route->boxes[0]);
    const int32_t next_floor = data->boxes.items[route->boxes[0]].floor;
    const int32_t y = TERN_MIN(data->boxes.items[thought->ground.box].floor, next_floor) - CLEARANCE.value;
    int32_t low[2], high[2], nearest = INT32_MAX;
    for (int axis = 0; axis < 2; axis++) {
        const int32_t sector = (axis ? at.z : at.x).value >> 10;
        low[axis] = TERN_MAX(TERN_MAX(own.low[axis] >> 10, (next.low[axis] >> 10) - 1), sector - GATE_RANGE);
        high[axis] = TERN_MIN(TERN_MIN(own.high[axis] >> 10, (next.high[axis] >> 10) + 1), sector + GATE_RANGE);
    }
    for (int32_t x = low[0]; x <= high[0]; x++) {
        for (int32_t z = low[1]; z <= high[1]; z++) {
            TombLength3 gate[2] = {tomb_point(x * 1024 + 512, y, z * 1024 + 512)};
            const int32_t distance = tomb_level_distance(at, gate[0]).value;
            for (int side = 0; side < 4 && distance < nearest; side++) {
                gate[1] = tomb_point_add(gate[0], tomb_point(sides[side][0], 0, sides[side][1]));
                if (holds(next, gate[1]) && is_gate(thought, gate, next_floor)) {
                    nearest = distance;
                    route->gated = true;
                    route->gate[0] = gate[0];
                    route->gate[1] = gate[1];
                }
            }
        }
    }
}

// How many of the route's boxes can be used, or TOMB_NO_PATH.
static int32_t update_route(const TombThought *thought)
{
    const TombLevelData *data = thought->tomb->data;
    TombRoute *route = &thought->mind->route;
    const int32_t from = thought->ground.box, to = thought->mind->target_box;
    const uint64_t ends = (uint64_t)thought->gait->element << 32 | (uint32_t)from << 16 | (uint32_t)to;
    const uint64_t question = tern_hash_combine(thought->terrain, ends);
    bool sound = route->question == question;
    for (int32_t i = 0; i < TERN_MIN(route->steps, TOMB_ROUTE_BOXES); i++) {
        sound &= tomb_box_exists(data, route->boxes[i]);
    }
    if (!sound) {
        TombSearch search;
        tomb_search_level(&search, thought->tomb, thought->gait);
        *route = (TombRoute){.question = question};
        route->steps = tomb_search_path(&search, from, to, route->boxes, TOMB_ROUTE_BOXES);
        if (route->steps > 0 && are_stacked(data, from, route->boxes[0])) {
            find_gate(thought, route);
        }
    }
    return tomb_within(route->steps, TOMB_NO_PATH, TOMB_ROUTE_BOXES);
}

// The straight run that the boxes so far allow.
typedef struct Strip {
    int32_t at[2], aim[2];
    TombRect rect; // The last box, narrowed to what all of them share.
    int axis;      // That it runs along,
    int32_t sense; // and which way; 0 until it has left the boxes that hold the creature.
} Strip;

// Returns false if the box cannot be reached by going straight on.
static bool extend(Strip *strip, TombRect next)
{
    const bool lined_up[2] = {spans(next, 0, strip->at[0]), spans(next, 1, strip->at[1])};
    if (lined_up[0] && lined_up[1] && strip->sense == 0) {
        strip->rect = next;
        return true;
    }
    const int axis = lined_up[0], across = !axis;
    const int32_t sense = next.low[axis] > strip->at[axis] ? 1 : -1;
    if (lined_up[0] == lined_up[1] || (strip->sense != 0 && (strip->axis != axis || strip->sense != sense))) {
        return false;
    }
    next.low[across] = TERN_MAX(next.low[across], strip->rect.low[across]);
    next.high[across] = TERN_MIN(next.high[across], strip->rect.high[across]);
    strip->aim[axis] = well_inside(next, axis, strip->aim[axis]);
    strip->rect = next;
    strip->axis = axis;
    strip->sense = sense;
    return true;
}

static TombLength3 follow_route(const TombThought *thought, int32_t count)
{
    const TombLevelData *data = thought->tomb->data;
    const TombMind *mind = thought->mind;
    const TombLength3 at = thought->item->position;
    const int32_t *boxes = mind->route.boxes;
    const int32_t y = data->boxes.items[boxes[0]].floor - CRUISING_HEIGHT.value;
    if (mind->route.gated) {
        const TombLength3 gate = tomb_point_in_range(mind->route.gate[tomb_same_sector(at, mind->route.gate[0])]);
        return tomb_point(gate.x.value, y, gate.z.value);
    }
    Strip strip = {
        {at.x.value, at.z.value}, {at.x.value, at.z.value}, .rect = tomb_box_rect(data, thought->ground.box)};
    int32_t passed = 0;
    while (passed < count && !(passed > 0 && are_stacked(data, boxes[passed - 1], boxes[passed])) &&
           extend(&strip, tomb_box_rect(data, boxes[passed]))) {
        passed++;
    }
    const bool arrives = passed == mind->route.steps;
    if (arrives && strip.sense == 0) {
        return mind->target;
    }
    for (int axis = 0; axis < 2; axis++) {
        if (arrives) {
            strip.aim[axis] = (axis ? mind->target.z : mind->target.x).value;
        } else if (passed < count) {
            strip.aim[axis] = well_inside(tomb_box_rect(data, boxes[passed]), axis, strip.aim[axis]);
        }
        if (!arrives || axis != strip.axis) {
            strip.aim[axis] = well_inside(strip.rect, axis, strip.aim[axis]);
        }
    }
    return tomb_point(strip.aim[0], y, strip.aim[1]);
}

static TombLength3 roam(TombThought *thought)
{
    TombMind *mind = thought->mind;
    if (!holds(tomb_box_rect(thought->tomb->data, thought->ground.box), mind->roam) ||
        tern_unit_less(tomb_level_distance(mind->roam, thought->item->position), INSET) ||
        tomb_by_chance(thought, RESTLESSNESS)) {
        mind->roam = tomb_point_in_box(thought, thought->ground.box);
    }
    return mind->roam;
}

// A height from which a flyer can go on into the next sector toward its aim: under a lintel, or over a sill.
static TombLength fit_height(const TombThought *thought, TombLength3 aim)
{
    const Tomb *tomb = thought->tomb;
    const TombGait *gait = thought->gait;
    const TombLength3 at = thought->item->position, way = tomb_point_sub(aim, at);
    const TombColumn own = tomb_column_at(tomb, gait, thought->ground.room, at);
    const TombLength y = tomb_height_within(own, gait, aim.y);
    if (!own.open || tomb_same_sector(at, aim)) {
        return y;
    }
    const bool along_x = at.z.value >> 10 == aim.z.value >> 10 ||
                         (at.x.value >> 10 != aim.x.value >> 10 &&
                          TERN_MAX(way.x.value, -way.x.value) > TERN_MAX(way.z.value, -way.z.value));
    TombLength3 next = at;
    TombLength *edge = along_x ? &next.x : &next.z;
    edge->value = (edge->value & ~1023) + ((along_x ? way.x : way.z).value > 0 ? 1024 : -1);
    // The doorway may be in any room of its column.
    const int32_t tries[] = {y.value, own.bottom.value - CLEARANCE.value, own.top.value + CLEARANCE.value};
    for (size_t i = 0; i < TERN_COUNT(tries); i++) {
        next.y.value = tries[i];
        const int32_t room = tomb_find_cell(tomb, own.room, (TombLength3){at.x, next.y, at.z}).room;
        TombColumn ahead = tomb_column_at(tomb, gait, room, next);
        ahead.top.value = TERN_MAX(ahead.top.value, own.top.value);
        ahead.bottom.value = TERN_MIN(ahead.bottom.value - CLEARANCE.value, own.bottom.value);
        if (ahead.open && ahead.top.value <= ahead.bottom.value) {
            return tomb_height_within(ahead, gait, y);
        }
    }
    return y;
}

TombLength3 tomb_steer(TombThought *thought)
{
    TombMind *mind = thought->mind;
    TombLength3 aim = thought->her;
    if (thought->ground.box != TOMB_NONE) {
        const int32_t count = mind->aimed ? update_route(thought) : TOMB_NO_PATH;
        mind->aimed = count != TOMB_NO_PATH;
        aim = count > 0 ? follow_route(thought, count) : mind->aimed ? mind->target : roam(thought);
    }
    aim.y = thought->gait->element == TOMB_EARTH ? thought->item->position.y : fit_height(thought, aim);
    return aim;
}

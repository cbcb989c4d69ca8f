#include "space.h"

enum {
    SWING_STEPS = 24, // In which it hurries round a corner.
};

bool tomb_place_is_open(const Tomb *tomb, TombPlace *place)
{
    const TombHeights heights = tomb_heights(tomb, place->room, place->at);
    place->room = heights.room;
    return tomb_is_open(&heights, place->at);
}

int32_t tomb_room_found(const Tomb *tomb, TombPlace place)
{
    const bool open = tomb_place_is_open(tomb, &place);
    const TombRoom *room = tomb_room(tomb, place.room);
    const int64_t x = (int64_t)place.at.x.value - room->x, z = (int64_t)place.at.z.value - room->z;
    const bool inside = x >= 0 && x < 1024 * (int64_t)room->columns_x && z >= 0 && z < 1024 * (int64_t)room->columns_z;
    return open && inside ? place.room : TOMB_NONE;
}

int32_t tomb_room_holding(const Tomb *tomb, TombPlace place)
{
    int32_t found = place.room == TOMB_NONE ? TOMB_NONE : tomb_room_found(tomb, place);
    if (found != TOMB_NONE) {
        return found;
    }
    const uint32_t count = (uint32_t)tern_list_count(&tomb->state->slots);
    const TombSlot *slots = tern_list_items(tomb->world, &tomb->state->slots);
    TernBitset alternates = {0};
    for (uint32_t i = 0; i < count; i++) {
        if ((uint32_t)slots[i].alternate < count && tern_bitset_next(&alternates, i) != i) {
            tern_bitset_set(&alternates, (size_t)slots[i].alternate);
        }
    }
    for (uint32_t i = 0; i < count && found == TOMB_NONE; i++) {
        if (tern_bitset_next(&alternates, i) != i) {
            found = tomb_room_found(tomb, (TombPlace){place.at, (int32_t)i});
        }
    }
    tern_bitset_free(&alternates);
    return found;
}

TombPlace tomb_place_toward(const Tomb *tomb, TombPlace from, TombLength3 to, bool *reached)
{
    const TombSight sight = tomb_line_of_sight(tomb, from.room, from.at, to);
    if (reached) {
        *reached = sight.clear;
    }
    return (TombPlace){sight.end, sight.room};
}

static TombPlace clear_vertically(const Tomb *tomb, TombPlace place, TombLength margin)
{
    const TombHeights heights = tomb_heights(tomb, place.room, place.at);
    const int32_t top = heights.ceiling.value + margin.value, bottom = heights.floor.value - margin.value;
    TombPlace moved = place;
    moved.at.y.value =
        top > bottom ? (int32_t)(((int64_t)top + bottom) / 2) : tomb_within(place.at.y.value, top, bottom);
    return moved.at.y.value != place.at.y.value && tomb_place_is_open(tomb, &moved) ? moved : place;
}

// The nearest coordinate in the sector before, the same sector, or the one after.
static TombLength nearest_in(TombLength value, int side)
{
    const TombLength start = {value.value & ~1023};
    return side == 0 ? value : tern_unit_add(start, (TombLength){side < 0 ? -1 : 1024});
}

TombPlace tomb_place_clear(const Tomb *tomb, TombPlace place, TombLength margin)
{
    // Corners come last and push from a point, so that a camera which passes one does not jump.
    static const int8_t sides[][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {-1, -1}, {-1, 1}, {1, -1}, {1, 1}};
    place = clear_vertically(tomb, place, margin);
    for (size_t i = 0; i < TERN_COUNT(sides); i++) {
        TombPlace wall = {{nearest_in(place.at.x, sides[i][0]), place.at.y, nearest_in(place.at.z, sides[i][1])},
                          place.room};
        const TombLength gap = tomb_distance(wall.at, place.at);
        if (gap.value > 0 && tern_unit_less(gap, margin) && !tomb_place_is_open(tomb, &wall)) {
            place =
                tomb_place_toward(tomb, place, tomb_point_between(wall.at, place.at, margin.value, gap.value), NULL);
        }
    }
    return clear_vertically(tomb, place, margin);
}

TombLength3 tomb_orbit_point(TombLength3 target, TombOrbit orbit)
{
    const int32_t limit = TOMB_CAMERA_PITCH_LIMIT.value;
    const TombAngle elevation = {tomb_within(orbit.elevation.value, -limit, limit)};
    target.y = tern_unit_add(target.y, tomb_part(orbit.distance, tomb_sin(elevation)));
    return tomb_point_along(target, orbit.yaw, tomb_part(orbit.distance, -tomb_cos(elevation)));
}

// How far along a line of this length it enters the box. All of it if it misses, or begins inside.
static int32_t way_into(const TombExtent *box, TombLength3 from, TombLength3 to, int32_t length)
{
    const TombLength3 way = tomb_point_sub(to, from);
    const TombLength3 min = tomb_point_sub(box->min, from), max = tomb_point_sub(box->max, from);
    const int64_t axes[][3] = {{way.x.value, min.x.value, max.x.value},
                               {way.y.value, min.y.value, max.y.value},
                               {way.z.value, min.z.value, max.z.value}};
    int64_t enters = 0, leaves = length;
    for (size_t i = 0; i < TERN_COUNT(axes); i++) {
        const int64_t span = axes[i][0], low = axes[i][1], high = axes[i][2];
        if (span != 0) {
            enters = TERN_MAX(enters, (span > 0 ? low : high) * length / span);
            leaves = TERN_MIN(leaves, (span > 0 ? high : low) * length / span);
        } else if (low > 0 || high < 0) {
            return length;
        }
    }
    return enters > 0 && enters < leaves ? (int32_t)enters : length;
}

// The eye, brought before the first solid static mesh of its room or its target's that is between them.
static TombLength3 before_furniture(const Tomb *tomb, TombPlace target, TombPlace eye)
{
    const int32_t length = tomb_distance(target.at, eye.at).value, rooms[] = {target.room, eye.room};
    int32_t open = length;
    for (int r = 0; r <= (eye.room != target.room); r++) {
        uint32_t count;
        const TombExtent *boxes = tomb_static_boxes(tomb, rooms[r], &count);
        for (uint32_t i = 0; i < count; i++) {
            const int32_t way = way_into(&boxes[i], target.at, eye.at, length);
            open = TERN_MIN(open, way);
        }
    }
    const int32_t kept = TERN_MAX(open - TOMB_CAMERA_MARGIN.value, 0);
    return open < length ? tomb_point_between(target.at, eye.at, kept, length) : eye.at;
}

TombPlace tomb_view_from(const Tomb *tomb, TombPlace target, TombOrbit orbit)
{
    const TombPlace cut = tomb_place_toward(tomb, target, tomb_orbit_point(target.at, orbit), NULL);
    const TombPlace clear = tomb_place_clear(tomb, cut, TOMB_CAMERA_MARGIN);
    return tomb_place_toward(tomb, target, before_furniture(tomb, target, clear), NULL);
}

TombPlace tomb_best_view(const Tomb *tomb, TombPlace target, TombOrbit orbit, TombLength3 eye)
{
    static const int32_t yaws[] = {0, -15, 15, -30, 30, -45, 45, -60, 60, -75, 75, -90, 90, -110, 110};
    // The last two come back toward level, as when she swims straight up from the bottom.
    const int32_t degrees = tern_unit_ratio(orbit.elevation, TOMB_DEGREES(1));
    const int32_t lifts[] = {0, -25, -50, 30, -degrees / 2, -degrees};
    const int32_t comfort = TERN_MIN(TOMB_CAMERA_COMFORT.value, orbit.distance.value * 3 / 4);
    TombPlace best = tomb_view_from(tomb, target, orbit);
    if (tomb_distance(best.at, target.at).value >= comfort) {
        return best;
    }
    int64_t least = INT64_MAX;
    for (size_t i = 0; i < TERN_COUNT(yaws) * TERN_COUNT(lifts); i++) {
        const int32_t yaw = yaws[i / TERN_COUNT(lifts)], lift = lifts[i % TERN_COUNT(lifts)];
        // A degree away from the wish costs as much as being 4 too near, and thrice that where it looks up at her.
        const int32_t below = TERN_MAX(degrees + lift - TERN_MAX(degrees, 0), 0);
        int64_t cost = 16 * (TERN_MAX(yaw, -yaw) + TERN_MAX(lift, -lift) + 2 * below);
        if (cost >= least || (lift == 0 && i % TERN_COUNT(lifts) != 0)) {
            continue;
        }
        const TombOrbit tried = {tomb_turn(orbit.yaw, TOMB_DEGREES(yaw)),
                                 tomb_turn(orbit.elevation, TOMB_DEGREES(lift)), orbit.distance};
        const TombPlace place = tomb_view_from(tomb, target, tried);
        cost += 4 * (int64_t)TERN_MAX(comfort - tomb_distance(place.at, target.at).value, 0);
        cost += tomb_distance(place.at, eye).value / 4;
        if (cost < least) {
            least = cost;
            best = place;
        }
    }
    return best;
}

static TombAngle bearing_of(TombLength3 from, TombLength3 to)
{
    return tomb_bearing(tern_unit_sub(to.x, from.x), tern_unit_sub(to.z, from.z));
}

// A straight way that would lead through Lara goes round her.
static TombLength3 go_round(TombLength3 target, TombLength3 eye, TombLength3 next, TombLength3 wanted)
{
    const int32_t reach = TERN_MIN(tomb_level_distance(target, wanted).value, tomb_level_distance(target, eye).value);
    const TombLength radius = {TERN_MIN(TOMB_CAMERA_ORBIT.value, reach)};
    if (!tern_unit_less(tomb_level_distance(target, next), radius)) {
        return next;
    }
    target.y = next.y;
    const TombAngle yaw = tomb_turn_toward(bearing_of(target, eye), bearing_of(target, wanted), TOMB_CAMERA_ORBIT_TURN);
    return tomb_point_along(target, yaw, tomb_between(radius, TOMB_CAMERA_ORBIT, 1, 4));
}

TombPlace tomb_ease_view(const Tomb *tomb, TombPlace target, TombLength3 eye, TombPlace wanted, int32_t divisor)
{
    const TombLength3 next = go_round(target.at, eye, tomb_point_between(eye, wanted.at, 1, divisor), wanted.at);
    for (int32_t step = 0; step < SWING_STEPS; step++) {
        const TombLength3 tried = tomb_point_between(next, wanted.at, step, SWING_STEPS);
        bool reached;
        const TombPlace seen = tomb_place_toward(tomb, target, tried, &reached);
        // One that has only just entered a wall slides along it.
        if (reached || tern_unit_less(tomb_distance(seen.at, tried), TOMB_CAMERA_LEAST_MARGIN)) {
            const TombPlace clear = tomb_place_clear(tomb, seen, TOMB_CAMERA_LEAST_MARGIN);
            const TombPlace placed = tomb_place_toward(tomb, target, clear.at, &reached);
            if (reached) {
                return placed;
            }
        }
    }
    return wanted;
}

// The line of sight: a walk along a segment, one sector at a time.
#include "floor.h"
#include "points.h"

enum {
    MOST_SECTORS = 1024, // A longer line counts as blocked there.
    WHOLE = 1 << 24,     // The length of the segment.
    FINEST = 1024,       // Parts of the way across a sector.
};

// One axis of the walk.
typedef struct Axis {
    int64_t from, span;
    int32_t sector, last;
} Axis;

static Axis axis_of(TombLength from, TombLength to)
{
    return (Axis){from.value, (int64_t)to.value - from.value, from.value >> 10, to.value >> 10};
}

// How far along the segment it leaves its sector, or more than all of it.
static int32_t leaves_at(const Axis *axis)
{
    if (axis->sector == axis->last) {
        return WHOLE + 1;
    }
    const int64_t edge = (int64_t)axis->sector * 1024 + (axis->span > 0 ? 1023 : 0);
    return (int32_t)((edge - axis->from) * WHOLE / axis->span);
}

static TombLength held_in_sector(TombLength value, const Axis *axis)
{
    return (TombLength){tomb_within(value.value, (int64_t)axis->sector * 1024, (int64_t)axis->sector * 1024 + 1023)};
}

static bool advance(const Tomb *tomb, TombSight *sight, TombLength3 to)
{
    const TombHeights heights = tomb_heights(tomb, sight->room, to);
    if (!tomb_is_open(&heights, to)) {
        return false;
    }
    sight->end = to;
    sight->room = heights.room;
    return true;
}

// Within one sector: goes there, or as far as the floor and the ceiling allow.
static bool cross_sector(const Tomb *tomb, TombSight *sight, TombLength3 to)
{
    if (advance(tomb, sight, to)) {
        return true;
    }
    const TombLength3 from = sight->end;
    for (int32_t open = 0, step = FINEST / 2; step > 0; step /= 2) {
        open += advance(tomb, sight, tomb_point_between(from, to, open + step, FINEST)) ? step : 0;
    }
    return false;
}

TombSight tomb_line_of_sight(const Tomb *tomb, int32_t room, TombLength3 from, TombLength3 to)
{
    TombSight sight = {.end = from, .room = room};
    Axis x = axis_of(from.x, to.x), z = axis_of(from.z, to.z);
    for (int i = 0; i < MOST_SECTORS; i++) {
        const int32_t along_x = leaves_at(&x), along_z = leaves_at(&z);
        if (along_x > WHOLE && along_z > WHOLE) {
            sight.clear = cross_sector(tomb, &sight, to);
            break;
        }
        Axis *crossing = along_x <= along_z ? &x : &z;
        TombLength3 at = tomb_point_between(from, to, TERN_MIN(along_x, along_z), WHOLE);
        TombLength *edge = crossing == &x ? &at.x : &at.z;
        edge->value = crossing->span > 0 ? INT32_MAX : INT32_MIN;
        at = (TombLength3){held_in_sector(at.x, &x), at.y, held_in_sector(at.z, &z)};
        if (!cross_sector(tomb, &sight, at)) {
            break;
        }
        const int32_t step = crossing->span > 0 ? 1 : -1;
        crossing->sector += step;
        edge->value += step;
        if (!advance(tomb, &sight, at)) {
            break;
        }
    }
    return sight;
}

#include "aim.h"

#include <float.h>
#include <stdlib.h>

#define ANGLE_STEP 15.0f
#define STEPS_PER_METRE 10.0f
#define REACH 16.0f      ///< On the screen, of a joint.
#define FREE_REACH 40.0f ///< Of a free end, beyond the part that would go there.

TernVec2 space_on_screen(const SpaceHangar *hangar, TernVec3 position)
{
    TernVec2 point = {0, 0};
    return tern_camera_project(&hangar->view, position, &point) ? tern_vec2_mul(point, hangar->screen)
                                                                : tern_vec2(-1e5f, -1e5f);
}

TernRay space_pointer_ray(const SpaceDesk *desk)
{
    const TernVec2 screen = desk->hangar.screen;
    return tern_camera_ray(&desk->hangar.view, tern_vec2(desk->pointer.x / screen.x, desk->pointer.y / screen.y));
}

static bool is_stack(const SpaceKind *kind)
{
    return kind->part.mounting == SPACE_MOUNT_STACK;
}

bool space_aim_end(const SpaceDesk *desk, const SpacePlace *place, SpaceJoint end, TernVec3 *position)
{
    const SpaceDesign *rest = &desk->hand.rest;
    *position = place->position;
    if (end == SPACE_JOINT_SIDE) {
        const TernVec3 face = tern_quat_rotate(place->rotation, tern_vec3(place->kind->part.radius, 0, 0));
        *position = tern_vec3_add(*position, face);
        return is_stack(space_desk_held(desk)) && !is_stack(place->kind) && place->kind->decoupler &&
               !space_design_joined(rest, place->piece, end);
    }
    position->y += place->kind->part.height * (end == SPACE_JOINT_ABOVE ? 0.5f : -0.5f);
    return is_stack(space_desk_held(desk)) && (space_design_joined(rest, place->piece, end) ||
                                               space_design_end_is_free(desk->kinds, rest, place->piece, end));
}

// Side parts go on any side. Stack parts go on the face of a side decoupler, and tanks also beside a stack.
static bool goes_beside(const SpaceKind *held, const SpaceKind *other)
{
    return is_stack(other) ? !is_stack(held) || (held->capacity > 0 && other->capacity > 0) : other->decoupler;
}

// `local` is where, in the part's space.
static bool hits(const SpacePlace *place, TernRay ray, float *distance, TernVec3 *local)
{
    const SpaceKind *kind = place->kind;
    const TernQuat back = tern_quat_inverse(place->rotation);
    const TernRay own = {tern_quat_rotate(back, tern_vec3_sub(ray.origin, place->position)),
                         tern_quat_rotate(back, ray.direction)};
    const TernVec3 half = {kind->part.radius, kind->part.height / 2, kind->part.radius};
    const TernBounds box =
        is_stack(kind) ? (TernBounds){tern_vec3_scale(half, -1), half} : (TernBounds){kind->lower, kind->upper};
    if (!tern_ray_hits_bounds(own, box, distance)) {
        return false;
    }
    const float stride = tern_vec3_length(half) / 128;
    for (int i = 0; i < 256; i++) {
        *distance += stride / 2;
        *local = tern_ray_at(own, *distance);
        if (!is_stack(kind) || (tern_abs(local->y) <= half.y &&
                                tern_vec2_length(tern_vec2(local->x, local->z)) <= space_kind_skin(kind, local->y))) {
            return true;
        }
        *distance += stride / 2;
    }
    return false;
}

static const SpacePlace *place_under(const SpaceLayout *layout, TernRay ray, TernVec3 *local)
{
    const SpacePlace *nearest = NULL;
    float least = FLT_MAX;
    for (uint32_t i = 0; i < layout->count; i++) {
        float distance = 0;
        TernVec3 at;
        if (hits(&layout->places[i], ray, &distance, &at) && distance < least) {
            nearest = &layout->places[i];
            least = distance;
            *local = at;
        }
    }
    return nearest;
}

static float snap_height(const SpaceKind *kind, float height)
{
    const float reach = tern_floor(kind->part.height / 2 * STEPS_PER_METRE);
    return tern_clamp(tern_round(height * STEPS_PER_METRE), -reach, reach) / STEPS_PER_METRE + 0.0f;
}

static float snap_angle(float degrees)
{
    return tern_wrap(tern_round(degrees / ANGLE_STEP) * ANGLE_STEP, 0, 360) + 0.0f;
}

static float angle_of(TernVec3 way)
{
    return snap_angle(tern_atan2(-way.z, way.x) / TERN_DEGREES(1.0f));
}

// How far the pointer is from the room that the held part would fill at a free end, as a share of the reach.
static float share_of_gap(const SpaceDesk *desk, TernVec3 end, float way)
{
    const SpacePart *part = &space_desk_held(desk)->part;
    const TernVec2 from = space_on_screen(&desk->hangar, end);
    const TernVec2 along =
        tern_vec2_sub(space_on_screen(&desk->hangar, tern_vec3(end.x, end.y + way * part->height, end.z)), from);
    const float length = tern_max(tern_vec2_length(along), 1);
    const float share = tern_vec2_dot(tern_vec2_sub(desk->pointer, from), along) / (length * length);
    const TernVec2 nearest = tern_vec2_add_scaled(from, along, tern_clamp(share, 0, 1));
    return tern_vec2_distance(nearest, desk->pointer) / (FREE_REACH + length * part->radius / part->height);
}

// The end that is nearest to the pointer, as a share of its reach. Returns that share. Free ends reach farther while
// the pointer is on no part.
static float nearest_end(const SpaceDesk *desk, bool in_the_open, SpaceSpot *spot)
{
    const SpaceHand *hand = &desk->hand;
    float least = FLT_MAX;
    for (uint32_t i = 0; i < 3 * hand->rest_layout.count; i++) {
        const SpacePlace *place = &hand->rest_layout.places[i / 3];
        const SpaceJoint end = (SpaceJoint)(i % 3);
        TernVec3 at;
        if (!space_aim_end(desk, place, end, &at)) {
            continue;
        }
        float share = tern_vec2_distance(space_on_screen(&desk->hangar, at), desk->pointer) / REACH;
        if (end == SPACE_JOINT_SIDE) {
            share *= REACH / FREE_REACH;
        } else if (in_the_open && !space_design_joined(&hand->rest, place->piece, end)) {
            share = share_of_gap(desk, at, end == SPACE_JOINT_ABOVE ? 1 : -1);
        }
        if (share < least) {
            least = share;
            *spot = (SpaceSpot){.piece = place->piece, .joint = end};
        }
    }
    return least;
}

void space_aim_at_pointer(SpaceDesk *desk)
{
    SpaceHand *hand = &desk->hand;
    const SpaceKind *held = space_desk_held(desk);
    TernVec3 local = {0, 0, 0};
    const SpacePlace *place = place_under(held ? &hand->rest_layout : &desk->layout, space_pointer_ray(desk), &local);
    if (!held) {
        desk->hovered = place ? place->piece : SPACE_NO_PIECE;
        return;
    }
    const float share = nearest_end(desk, !place, &hand->spot);
    const bool beside = place && goes_beside(held, place->kind) && (share > 1 || !is_stack(place->kind));
    hand->aimed = beside || share <= 1 || (place && share < FLT_MAX);
    if (beside) {
        const float height = is_stack(place->kind) ? local.y : 0;
        hand->spot = (SpaceSpot){place->piece, SPACE_JOINT_SIDE, snap_height(place->kind, height), angle_of(local)};
    }
}

typedef struct Stop {
    SpaceSpot spot;
    float height;
} Stop;

static int compare_stops(const void *first, const void *second)
{
    const Stop *a = first;
    const Stop *b = second;
    if (a->height != b->height) {
        return a->height < b->height ? -1 : 1;
    }
    return (int)(b->spot.piece * 3 + b->spot.joint) - (int)(a->spot.piece * 3 + a->spot.joint);
}

// The spots, or with an empty hand the pieces, from the bottom up.
static uint32_t list_stops(const SpaceDesk *desk, Stop *stops)
{
    const SpaceKind *held = space_desk_held(desk);
    const SpaceLayout *layout = held ? &desk->hand.rest_layout : &desk->layout;
    const TernVec3 eye = tern_affine_position(&desk->hangar.view.to_world);
    uint32_t count = 0;
    for (uint32_t i = 0; i < layout->count; i++) {
        const SpacePlace *place = &layout->places[i];
        if (i > 0 && place->piece == place[-1].piece) {
            continue;
        }
        // A quarter turn from the camera, it shows against the wall.
        const float toward = angle_of(tern_quat_rotate(tern_quat_inverse(place->rotation), eye)) + 90;
        if (!held || goes_beside(held, place->kind)) {
            stops[count++] = (Stop){{place->piece, SPACE_JOINT_SIDE, 0, snap_angle(tern_round(toward / 90) * 90)},
                                    place->position.y};
        }
        for (SpaceJoint end = SPACE_JOINT_BELOW; held && end <= SPACE_JOINT_ABOVE; end++) {
            TernVec3 at;
            if (space_aim_end(desk, place, end, &at)) {
                stops[count++] = (Stop){{.piece = place->piece, .joint = end}, at.y};
            }
        }
    }
    qsort(stops, count, sizeof *stops, compare_stops);
    return count;
}

// On the selection if it can be, and there at its lower end, unless the part is made for the top.
static uint32_t likeliest(const SpaceDesk *desk, const Stop *stops, uint32_t count)
{
    const SpaceKind *held = space_desk_held(desk);
    const bool cap = held && is_stack(held) && (held->canopy > 0 || held->helm || held->top_radius < 0.1f);
    uint32_t best = held && !cap ? 0 : count - 1;
    bool found = false;
    for (uint32_t i = 0; held && i < count; i++) {
        if (stops[i].spot.piece == desk->selected && (!found || cap)) {
            best = i;
            found = true;
        }
    }
    return best;
}

void space_aim_step(SpaceDesk *desk, int way)
{
    Stop stops[3 * SPACE_MAX_PIECES];
    SpaceHand *hand = &desk->hand;
    const uint32_t count = list_stops(desk, stops);
    const SpaceSpot old = hand->held.count ? hand->spot : (SpaceSpot){desk->selected, SPACE_JOINT_SIDE, 0, 0};
    if (count == 0) {
        return;
    }
    uint32_t next = likeliest(desk, stops, count);
    for (uint32_t i = 0; i < count && (hand->aimed || !hand->held.count); i++) {
        if (stops[i].spot.piece == old.piece && stops[i].spot.joint == old.joint) {
            next = way > 0 ? TERN_MIN(i + 1, count - 1) : i - (way < 0 && i > 0);
        }
    }
    if (hand->held.count) {
        hand->spot = stops[next].spot;
        hand->aimed = true;
    } else {
        desk->selected = stops[next].spot.piece;
    }
    desk->hangar.raise = (stops[next].height - tern_bounds_center(desk->bounds).y) * tern_max(1 - desk->hangar.zoom, 0);
}

void space_aim_slide(SpaceDesk *desk, int up, int around)
{
    SpaceHand *hand = &desk->hand;
    const SpacePiece *piece = space_desk_selection(desk);
    const bool lifts = !hand->held.count && piece && piece->joint == SPACE_JOINT_SIDE;
    if (lifts) {
        space_desk_lift(desk, false);
    }
    if (hand->held.count && hand->aimed && hand->spot.joint == SPACE_JOINT_SIDE) {
        const SpaceKind *kind = space_kind_named(desk->kinds, hand->rest.pieces[hand->spot.piece].part);
        const float stride = tern_max(1, tern_floor(kind->part.height / 3)) / STEPS_PER_METRE;
        hand->spot.height = up ? snap_height(kind, hand->spot.height + (float)up * stride) : hand->spot.height;
        hand->spot.angle = around ? snap_angle(hand->spot.angle + (float)around * ANGLE_STEP) : hand->spot.angle;
    }
}

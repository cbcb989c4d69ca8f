#include "portals.h"

#define IN_THE_DOORWAY 0.15f // Metres. From so near, a portal may be cut by the near plane, or seen edge on.
#define MARGIN 0.004f        // Of the picture. Portals lie up to a unit off their rooms' edges.

enum {
    MOST_WIDENINGS = 8 // Then a window becomes the whole picture, which ends any cycle.
};

static const TombWindow whole = {0, 0, 1, 1};

static bool is_open(TombWindow window)
{
    return window.left < window.right && window.top < window.bottom;
}

static TombWindow joined(TombWindow a, TombWindow b)
{
    return (TombWindow){tern_min(a.left, b.left), tern_min(a.top, b.top), tern_max(a.right, b.right),
                        tern_max(a.bottom, b.bottom)};
}

static TernBounds bounds_of(const TombRoom *room, const TombPortal *portal, float margin)
{
    TernBounds bounds = tern_bounds_empty();
    for (int i = 0; i < 4; i++) {
        bounds = tern_bounds_add(bounds, tern_vec3_add(tomb_room_corner(room), tomb_metres_16(portal->corners[i])));
    }
    const TernVec3 more = {margin, margin, margin};
    return (TernBounds){tern_vec3_sub(bounds.min, more), tern_vec3_add(bounds.max, more)};
}

typedef struct Walk {
    TernVec3 eye;
    TernAffine to_camera;
    float scale_x, scale_y;
} Walk;

static TombWindow with_point(TombWindow window, const Walk *walk, TernVec3 point)
{
    const float x = 0.5f + 0.5f * walk->scale_x * point.x / -point.z,
                y = 0.5f - 0.5f * walk->scale_y * point.y / -point.z;
    return joined(window, (TombWindow){x - MARGIN, y - MARGIN, x + MARGIN, y + MARGIN});
}

// What is left of `window` behind the portal.
static TombWindow through(const Walk *walk, const TombRoom *room, const TombPortal *portal, TombWindow window)
{
    if (tern_bounds_contains(bounds_of(room, portal, IN_THE_DOORWAY), walk->eye)) {
        return window;
    }
    TernVec3 corners[4];
    for (int i = 0; i < 4; i++) {
        corners[i] = tern_vec3_add(tomb_room_corner(room), tomb_metres_16(portal->corners[i]));
    }
    if (tern_vec3_dot(tomb_metres_16(portal->normal), tern_vec3_sub(corners[0], walk->eye)) >= 0) {
        return (TombWindow){0};
    }
    const float near = -0.01f;
    TombWindow own = {1e9f, 1e9f, -1e9f, -1e9f};
    for (int i = 0; i < 4; i++) {
        const TernVec3 from = tern_affine_point(&walk->to_camera, corners[i]);
        const TernVec3 to = tern_affine_point(&walk->to_camera, corners[(i + 1) % 4]);
        own = from.z <= near ? with_point(own, walk, from) : own;
        if ((from.z <= near) != (to.z <= near)) {
            TernVec3 cut = tern_vec3_lerp(from, to, (near - from.z) / (to.z - from.z));
            cut.z = near;
            own = with_point(own, walk, cut);
        }
    }
    return (TombWindow){tern_max(own.left, window.left), tern_max(own.top, window.top),
                        tern_min(own.right, window.right), tern_min(own.bottom, window.bottom)};
}

static void widen(TombSeen *seen, uint32_t slot, TombWindow more)
{
    if (slot >= seen->slots.count || !is_open(more)) {
        return;
    }
    TombOpening *opening = &seen->slots.items[slot];
    const TombWindow old = opening->window;
    if (is_open(old) && more.left >= old.left && more.top >= old.top && more.right <= old.right &&
        more.bottom <= old.bottom) {
        return;
    }
    opening->window = ++opening->widenings > MOST_WIDENINGS ? whole : is_open(old) ? joined(old, more) : more;
    if (!opening->waiting) {
        opening->waiting = true;
        tern_array_push(&seen->queue, slot);
    }
}

static void show_all(TombSeen *seen, const Tomb *tomb)
{
    const TombSlot *slots = tern_list_items(tomb->world, &tomb->state->slots);
    const size_t count = TERN_MIN(tern_list_count(&tomb->state->slots), seen->slots.count);
    for (size_t i = 0; i < seen->slots.count; i++) {
        seen->slots.items[i].window = whole;
    }
    for (size_t i = 0; i < count; i++) {
        const size_t other = (size_t)slots[i].alternate;
        if (other < count && other != i && is_open(seen->slots.items[i].window)) {
            seen->slots.items[other].window = (TombWindow){0};
        }
    }
}

void tomb_look_through_portals(TombSeen *seen, const Tomb *tomb, int32_t slot, const TernCameraView *view)
{
    const Walk walk = {tern_affine_position(&view->to_world), tern_affine_inverse(&view->to_world),
                       view->projection.m[0], view->projection.m[5]};
    tern_array_resize(&seen->slots, tomb->data->rooms.count);
    for (size_t i = 0; i < seen->slots.count; i++) {
        seen->slots.items[i] = (TombOpening){.waiting = false};
    }
    seen->queue.count = 0;
    if (slot == TOMB_NONE) {
        show_all(seen, tomb);
    }
    widen(seen, (uint32_t)slot, whole);
    for (seen->steps = 0; seen->steps < seen->queue.count; seen->steps++) {
        const uint32_t next = seen->queue.items[seen->steps];
        const TombRoom *room = tomb_room(tomb, (int32_t)next);
        seen->slots.items[next].waiting = false;
        for (uint32_t i = 0; i < room->portals.count; i++) {
            const TombPortal *portal = &room->portals.items[i];
            widen(seen, portal->room, through(&walk, room, portal, seen->slots.items[next].window));
        }
    }
}

bool tomb_slot_is_seen(const TombSeen *seen, int32_t slot)
{
    return (size_t)slot < seen->slots.count && is_open(seen->slots.items[slot].window);
}

bool tomb_ball_is_seen(const TombSeen *seen, const Tomb *tomb, int32_t slot, TernVec3 center, float radius)
{
    const TombRoom *room = tomb_room(tomb, slot);
    bool shows = tomb_slot_is_seen(seen, slot);
    for (uint32_t i = 0; i < room->portals.count && !shows; i++) {
        const TombPortal *portal = &room->portals.items[i];
        shows = tomb_slot_is_seen(seen, portal->room) && tern_bounds_contains(bounds_of(room, portal, radius), center);
    }
    return shows;
}

void tomb_seen_free(TombSeen *seen)
{
    tern_array_free(&seen->slots);
    tern_array_free(&seen->queue);
}

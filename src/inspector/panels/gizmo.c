// The handles that move, turn and scale the selection. They keep their size on the screen.
#include "panels.h"

#include <math.h>
#include <stdio.h>

enum {
    GIZMO_ID = 2,
    REACH = 8, // How near the pointer must be.
    SEGMENTS = 48,
};

// The gizmo's place in the world.
typedef struct Stand {
    TernVec3 origin, axes[3], toward_eye;
    TernVec2 center;
    float size;
} Stand;

static TernQuat rotation_in(const TernAffine *matrix)
{
    TernTransform parts;
    tern_affine_to_trs(matrix, &parts.position, &parts.rotation, &parts.scale);
    return parts.rotation;
}

static bool find_stand(const Inspector *inspector, Stand *stand)
{
    const TernEntity entity = inspector->desk.selected;
    if (!tern_space_transform(inspector->desk.world, entity, &(TernTransform){0}) ||
        tern_desk_refusal(&inspector->desk)) {
        return false;
    }
    const TernAffine place = tern_space_matrix(inspector->desk.world, entity);
    const bool local = inspector->gizmo.local || inspector->gizmo.tool == TOOL_SCALE;
    const TernQuat turn = local ? rotation_in(&place) : tern_quat_identity();
    stand->origin = tern_affine_position(&place);
    for (int i = 0; i < 3; i++) {
        stand->axes[i] = tern_quat_rotate(turn, tern_vec3(i == 0, i == 1, i == 2));
    }
    stand->size = GIZMO_SIZE * tern_sight_metres(&inspector->sight, stand->origin);
    const bool ahead = tern_sight_project(&inspector->sight, stand->origin, &stand->center);
    stand->toward_eye = tern_vec3_scale(tern_sight_ray(&inspector->sight, stand->center).direction, -1);
    return ahead && stand->size > 0;
}

static TernVec3 along(const Stand *stand, int axis, float share)
{
    return tern_vec3_add_scaled(stand->origin, stand->axes[axis], share * stand->size);
}

// A point of the plane across `axis`, in the gizmo's sizes.
static TernVec3 across(const Stand *stand, int axis, TernVec2 at)
{
    return tern_vec3_add_scaled(along(stand, (axis + 1) % 3, at.x), stand->axes[(axis + 2) % 3], at.y * stand->size);
}

static TernVec3 on_ring(const Stand *stand, int axis, int segment)
{
    return across(stand, axis, tern_vec2_from_angle(2 * TERN_PI * (float)segment / SEGMENTS));
}

static bool faces_eye(const Stand *stand, TernVec3 point)
{
    return tern_vec3_dot(tern_vec3_sub(point, stand->origin), stand->toward_eye) > -0.2f * stand->size;
}

// An axis that points at the eye, or a plane seen from its edge, could not be steered.
static bool is_usable(const Stand *stand, int handle)
{
    const float facing = tern_abs(tern_vec3_dot(stand->axes[handle % 3], stand->toward_eye));
    return handle < HANDLE_PLANES ? facing < 0.985f : facing > 0.2f;
}

static float distance_to(const Inspector *inspector, TernVec3 from, TernVec3 to)
{
    TernVec2 a, b;
    if (!tern_sight_project(&inspector->sight, from, &a) || !tern_sight_project(&inspector->sight, to, &b)) {
        return INFINITY;
    }
    const TernVec2 line = tern_vec2_sub(b, a), pointer = inspector->kit.pointer;
    const float share = tern_vec2_dot(tern_vec2_sub(pointer, a), line) / tern_max(tern_vec2_dot(line, line), 1e-6f);
    return tern_vec2_distance(pointer, tern_vec2_add_scaled(a, line, tern_clamp(share, 0, 1)));
}

static int find_handle(Inspector *inspector, const Stand *stand)
{
    Gizmo *gizmo = &inspector->gizmo;
    float nearest = REACH;
    int found = NO_HANDLE;
    if (gizmo->tool != TOOL_TURN && tern_vec2_distance(stand->center, inspector->kit.pointer) < REACH) {
        return HANDLE_CENTER;
    }
    for (int axis = 0; axis < 3; axis++) {
        for (int i = 0; gizmo->tool == TOOL_TURN && i < SEGMENTS; i++) {
            const TernVec3 from = on_ring(stand, axis, i), to = on_ring(stand, axis, i + 1);
            const float distance = faces_eye(stand, from) ? distance_to(inspector, from, to) : INFINITY;
            if (distance < nearest) {
                nearest = distance;
                found = axis;
                gizmo->grip = tern_vec3_lerp(from, to, 0.5f);
            }
        }
        const TernVec3 tile = across(stand, axis, tern_vec2(0.35f, 0.35f));
        const float to_axis = gizmo->tool != TOOL_TURN && is_usable(stand, axis)
                                  ? distance_to(inspector, stand->origin, along(stand, axis, 1))
                                  : INFINITY;
        const float to_tile = gizmo->tool == TOOL_MOVE && is_usable(stand, HANDLE_PLANES + axis)
                                  ? distance_to(inspector, tile, tile) - 3
                                  : INFINITY;
        if (tern_min(to_axis, to_tile) < nearest) {
            nearest = tern_min(to_axis, to_tile);
            found = to_axis < to_tile ? axis : HANDLE_PLANES + axis;
        }
    }
    return found;
}

// Where the pointer is on the held handle's plane, which for an axis is the one through it that best faces the eye.
static bool find_grip(const Inspector *inspector, TernVec3 *point)
{
    const Gizmo *gizmo = &inspector->gizmo;
    const TernVec3 axis = gizmo->axes[gizmo->handle % 3];
    TernVec3 normal = gizmo->handle == HANDLE_CENTER ? gizmo->toward_eye : axis;
    if (gizmo->handle < HANDLE_PLANES) {
        normal = tern_vec3_cross(axis, tern_vec3_cross(gizmo->toward_eye, axis));
    }
    const TernRay ray = tern_sight_ray(&gizmo->sight, inspector->kit.pointer);
    float distance = 0;
    const bool met = tern_ray_hits_plane(ray, gizmo->origin, normal, &distance);
    *point = tern_ray_at(ray, distance);
    return met;
}

static void take_hold(Inspector *inspector, const Stand *stand)
{
    Gizmo *gizmo = &inspector->gizmo;
    tern_space_transform(inspector->desk.world, inspector->desk.selected, &gizmo->start);
    gizmo->sight = inspector->sight;
    gizmo->origin = stand->origin;
    gizmo->toward_eye = stand->toward_eye;
    gizmo->size = stand->size;
    for (int i = 0; i < 3; i++) {
        gizmo->axes[i] = stand->axes[i];
    }
    if (gizmo->tool != TOOL_TURN) {
        find_grip(inspector, &gizmo->grip);
        return;
    }
    const TernVec3 onward = tern_vec3_cross(stand->axes[gizmo->handle], tern_vec3_sub(gizmo->grip, stand->origin));
    TernVec2 here, there;
    tern_sight_project(&inspector->sight, gizmo->grip, &here);
    tern_sight_project(&inspector->sight, tern_vec3_add_scaled(gizmo->grip, onward, 0.1f), &there);
    gizmo->tangent = tern_vec2_normalize(tern_vec2_sub(there, here));
}

static float snapped(const Inspector *inspector, float value, float coarse, float fine)
{
    const float step = holds_control(&inspector->kit) ? coarse : fine;
    return tern_round(value / step) * step;
}

static void show_reading(Inspector *inspector, const char *format, float value, const char *unit)
{
    snprintf(inspector->gizmo.reading, sizeof inspector->gizmo.reading, "%s%s",
             tern_kit_decimal(&inspector->kit, format, value), unit);
}

static void move(Inspector *inspector, TernTransform *transform, const TernAffine *above)
{
    const Gizmo *gizmo = &inspector->gizmo;
    TernVec3 point, step = {0, 0, 0};
    if (!find_grip(inspector, &point) || tern_affine_determinant(above) == 0) {
        return;
    }
    for (int i = 0; i < 3; i++) {
        const bool free = gizmo->handle < HANDLE_PLANES ? i == gizmo->handle : i != gizmo->handle - HANDLE_PLANES;
        const float length = tern_vec3_dot(tern_vec3_sub(point, gizmo->grip), gizmo->axes[i]);
        step = tern_vec3_add_scaled(step, gizmo->axes[i], free ? snapped(inspector, length, 0.25f, 0.001f) : 0);
    }
    const TernAffine inverse = tern_affine_inverse(above);
    transform->position = tern_vec3_add(gizmo->start.position, tern_affine_direction(&inverse, step));
    show_reading(inspector, "%.3f", tern_vec3_length(step), " m");
}

static void turn(Inspector *inspector, TernTransform *transform, const TernAffine *above)
{
    const Gizmo *gizmo = &inspector->gizmo;
    const float travel =
        tern_vec2_dot(tern_vec2_sub(inspector->kit.pointer, inspector->kit.pressed_at), gizmo->tangent);
    const float degrees = snapped(inspector, travel / GIZMO_SIZE / TERN_DEGREES(1.0f), 15, 0.1f);
    const TernVec3 axis = tern_quat_rotate(tern_quat_inverse(rotation_in(above)), gizmo->axes[gizmo->handle]);
    transform->rotation = tern_quat_normalize(
        tern_quat_mul(tern_quat_from_axis_angle(axis, TERN_DEGREES(degrees)), gizmo->start.rotation));
    show_reading(inspector, "%.1f", degrees, "°");
}

static void scale(Inspector *inspector, TernTransform *transform)
{
    const Gizmo *gizmo = &inspector->gizmo;
    const TernVec2 travel = tern_vec2_sub(inspector->kit.pointer, inspector->kit.pressed_at);
    const bool all = gizmo->handle == HANDLE_CENTER;
    TernVec3 point = gizmo->grip;
    if (!all && !find_grip(inspector, &point)) {
        return;
    }
    const float growth =
        all ? (travel.x - travel.y) / GIZMO_SIZE
            : tern_vec3_dot(tern_vec3_sub(point, gizmo->grip), gizmo->axes[gizmo->handle]) / gizmo->size;
    const float factor = tern_max(snapped(inspector, 1 + growth, 0.1f, 0.01f), 0.01f);
    transform->scale = tern_vec3_mul(gizmo->start.scale, tern_vec3(all || gizmo->handle == 0 ? factor : 1,
                                                                   all || gizmo->handle == 1 ? factor : 1,
                                                                   all || gizmo->handle == 2 ? factor : 1));
    show_reading(inspector, "%.2f", factor, " ×");
}

void tern_gizmo_work(Inspector *inspector)
{
    Kit *kit = &inspector->kit;
    Gizmo *gizmo = &inspector->gizmo;
    const TernEntity entity = inspector->desk.selected;
    TernTransform transform;
    gizmo->reading[0] = '\0';
    if (kit->active != GIZMO_ID) {
        Stand stand;
        const bool near =
            tern_kit_over(kit, inspector->viewport) && !inspector->camera.button && find_stand(inspector, &stand);
        gizmo->handle = near ? find_handle(inspector, &stand) : NO_HANDLE;
        if (near && gizmo->handle != NO_HANDLE && tern_kit_hold(kit, GIZMO_ID, inspector->viewport)) {
            take_hold(inspector, &stand);
        }
    } else if (kit->dragged && tern_space_transform(inspector->desk.world, entity, &transform)) {
        const TernAffine above = tern_space_above(inspector->desk.world, entity);
        if (gizmo->tool == TOOL_SCALE) {
            scale(inspector, &transform);
        } else {
            (gizmo->tool == TOOL_MOVE ? move : turn)(inspector, &transform, &above);
        }
        tern_desk_move(&inspector->desk, entity, &transform);
    }
}

static Ink ink_of(const Inspector *inspector, int handle)
{
    return handle == inspector->gizmo.handle ? 0xffe066ffu
           : handle == HANDLE_CENTER         ? 0xffffffe0u
                                             : axis_ink((size_t)handle % 3);
}

static void paint_axis(Inspector *inspector, const Stand *stand, int axis)
{
    Kit *kit = &inspector->kit;
    const Ink ink = ink_of(inspector, axis);
    TernVec2 tip;
    if (!is_usable(stand, axis) || !tern_sight_project(&inspector->sight, along(stand, axis, 1), &tip)) {
        return;
    }
    const TernVec2 way = tern_vec2_normalize(tern_vec2_sub(tip, stand->center)), side = {-way.y, way.x};
    const TernVec2 base = tern_vec2_add_scaled(tip, way, -13);
    tern_kit_stroke(kit, stand->center, base, 4.5f, 0x00000060u);
    tern_kit_stroke(kit, stand->center, tern_vec2_lerp(base, tip, 0.7f), 2.5f, ink);
    if (inspector->gizmo.tool == TOOL_SCALE) {
        tern_kit_fill(kit, (TernRect){tip.x - 5, tip.y - 5, 10, 10}, ink, 1);
    }
    for (int i = -4; inspector->gizmo.tool == TOOL_MOVE && i <= 4; i++) {
        tern_kit_stroke(kit, tern_vec2_add_scaled(base, side, (float)i * 1.1f), tip, 1.8f, ink);
    }
}

static void paint_tile(Inspector *inspector, const Stand *stand, int axis)
{
    static const TernVec2 corners[] = {{0.25f, 0.25f}, {0.45f, 0.25f}, {0.45f, 0.45f}, {0.25f, 0.45f}};
    for (int i = 0; is_usable(stand, HANDLE_PLANES + axis) && i < 4; i++) {
        tern_viewport_line(inspector, across(stand, axis, corners[i]), across(stand, axis, corners[(i + 1) % 4]), 2,
                           ink_of(inspector, HANDLE_PLANES + axis));
    }
}

static void paint_ring(Inspector *inspector, const Stand *stand, int axis)
{
    for (int i = 0; i < SEGMENTS; i++) {
        const TernVec3 from = on_ring(stand, axis, i);
        const bool front = faces_eye(stand, from);
        tern_viewport_line(inspector, from, on_ring(stand, axis, i + 1), front ? 3 : 1,
                           ink_of(inspector, axis) & (front ? ~0u : ~0x9fu));
    }
}

void tern_gizmo_paint(Inspector *inspector)
{
    Stand stand;
    if (!find_stand(inspector, &stand)) {
        return;
    }
    const Tool tool = inspector->gizmo.tool;
    for (int axis = 0; axis < 3; axis++) {
        if (tool == TOOL_MOVE) {
            paint_tile(inspector, &stand, axis);
        }
        (tool == TOOL_TURN ? paint_ring : paint_axis)(inspector, &stand, axis);
    }
    tern_kit_dot(&inspector->kit, stand.center, tool == TOOL_TURN ? 2 : 5, ink_of(inspector, HANDLE_CENTER));
}

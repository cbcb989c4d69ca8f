// The free camera: a presentation entity that covers the game's own and borrows its lens.
#include "panels.h"

#include <limits.h>
#include <string.h>
#include <tern/scene/light.h>
#include <tern/scene/post.h>

#define TURN_PER_UNIT 0.005f
#define STEEPEST 1.55f

static TernQuat rotation_of(const Flier *flier)
{
    return tern_quat_from_euler(tern_vec3(flier->pitch, flier->yaw, 0));
}

static TernVec3 way(const Flier *flier, float right, float up, float back)
{
    return tern_quat_rotate(tern_quat_mul(flier->level, rotation_of(flier)), tern_vec3(right, up, back));
}

void tern_flier_switch(Inspector *inspector, bool on)
{
    Flier *flier = &inspector->camera;
    if (on && !flier->on) {
        const TernAffine *place = &inspector->sight.view.to_world;
        const TernVec3 ahead = tern_affine_direction(place, tern_vec3(0, 0, -1));
        // Where the game's camera is rolled, as on the side of a planet, up stays what it shows as up.
        const bool upright = tern_abs(tern_affine_direction(place, tern_vec3(1, 0, 0)).y) < 0.05f &&
                             tern_affine_direction(place, tern_vec3(0, 1, 0)).y >= 0;
        flier->level =
            upright ? tern_quat_identity() : tern_quat_look(ahead, tern_affine_direction(place, tern_vec3(0, 1, 0)));
        flier->eye = tern_affine_position(place);
        flier->yaw = upright ? tern_atan2(-ahead.x, -ahead.z) : 0;
        flier->pitch = upright ? tern_asin(tern_clamp(ahead.y, -1, 1)) : 0;
        const Hit hit =
            tern_space_pick(inspector->desk.world, (TernRay){flier->eye, ahead}, inspector->sight.camera.layers);
        flier->distance = is_none(hit.entity) ? 10 : tern_clamp(hit.distance, 1, 1000);
    }
    flier->on = on;
}

void tern_flier_focus(Inspector *inspector)
{
    Flier *flier = &inspector->camera;
    const TernBounds bounds = tern_space_bounds(inspector->desk.world, inspector->desk.selected);
    const TernAffine place = tern_space_matrix(inspector->desk.world, inspector->desk.selected);
    const bool sized = !tern_bounds_is_empty(bounds);
    tern_flier_switch(inspector, true);
    flier->distance = sized ? tern_max(tern_vec3_length(tern_bounds_size(bounds)) * 2, 0.5f) : 4;
    flier->eye = tern_vec3_add(sized ? tern_bounds_center(bounds) : tern_affine_position(&place),
                               way(flier, 0, 0, flier->distance));
}

static void turn(Flier *flier, TernVec2 motion)
{
    flier->yaw -= motion.x * TURN_PER_UNIT;
    flier->pitch = tern_clamp(flier->pitch - motion.y * TURN_PER_UNIT, -STEEPEST, STEEPEST);
}

static float axis(const Kit *kit, int less, int more)
{
    return (float)(kit->held[more] - kit->held[less]);
}

void tern_flier_steer(Inspector *inspector)
{
    Flier *flier = &inspector->camera;
    Kit *kit = &inspector->kit;
    const bool over = tern_kit_over(kit, inspector->viewport);
    if (over && (kit->pressed == TERN_MOUSE_RIGHT || kit->pressed == TERN_MOUSE_MIDDLE ||
                 (kit->pressed == TERN_MOUSE_LEFT && holds_alt(kit)))) {
        tern_flier_switch(inspector, true);
        flier->button = kit->pressed;
        kit->pressed = 0;
    }
    if (over && kit->wheel != 0) {
        tern_flier_switch(inspector, true);
        const float distance = tern_clamp(flier->distance * tern_pow(0.85f, kit->wheel), 0.1f, 1e7f);
        flier->eye = tern_vec3_add(flier->eye, way(flier, 0, 0, distance - flier->distance));
        flier->distance = distance;
    }
    if (flier->button == TERN_MOUSE_RIGHT) {
        const float dt = tern_min(tern_resource(inspector->desk.world, TernFrame)->dt, 0.2f);
        const TernVec3 step = way(flier, axis(kit, TERN_KEY_A, TERN_KEY_D), axis(kit, TERN_KEY_Q, TERN_KEY_E),
                                  axis(kit, TERN_KEY_W, TERN_KEY_S));
        flier->eye =
            tern_vec3_add_scaled(flier->eye, step, tern_max(flier->distance, 2) * (holds_shift(kit) ? 4 : 1) * dt);
        turn(flier, kit->motion);
    } else if (flier->button == TERN_MOUSE_MIDDLE) {
        const float metres =
            tern_sight_metres(&inspector->sight, tern_vec3_add(flier->eye, way(flier, 0, 0, -flier->distance)));
        flier->eye = tern_vec3_add(flier->eye, way(flier, -kit->motion.x * metres, kit->motion.y * metres, 0));
    } else if (flier->button == TERN_MOUSE_LEFT) {
        const TernVec3 pivot = tern_vec3_add(flier->eye, way(flier, 0, 0, -flier->distance));
        turn(flier, kit->motion);
        flier->eye = tern_vec3_add(pivot, way(flier, 0, 0, flier->distance));
    }
    flier->button = kit->held[flier->button] ? flier->button : 0;
}

static void borrow(TernWorld *world, TernEntity from, TernEntity to, const TernType *type)
{
    const void *value = tern_entity_get(world, from, type);
    if (value && !tern_entity_has(world, to, type)) {
        tern_entity_set(world, to, &(TernValue){type, NULL}, 1);
    }
    if (value) {
        memcpy(tern_entity_edit(world, to, type), tern_entity_get(world, from, type), type->size);
    }
}

void tern_flier_place(Inspector *inspector, TernWorld *world)
{
    Flier *flier = &inspector->camera;
    if (!flier->on || !inspector->open) {
        if (tern_alive(world, flier->entity)) {
            tern_despawn(world, flier->entity);
        }
        flier->entity = (TernEntity){0, 0};
        return;
    }
    if (!tern_alive(world, flier->entity)) {
        flier->entity = tern_spawn(world, (TernCamera));
    }
    const Sight game = tern_space_sight(inspector->desk.world, inspector->kit.size, flier->entity);
    TernCamera lens = game.camera;
    lens.look_at = (TernVec3)TERN_NO_TARGET;
    lens.order = INT_MAX;
    lens.orthographic_height = 0;
    lens.viewport = (TernViewport){0, 0, 1, 1};
    tern_set(world, flier->entity, copy(TernCamera, lens),
             (TernTransform, .position = flier->eye, .rotation = tern_quat_mul(flier->level, rotation_of(flier))));
    borrow(world, game.entity, flier->entity, TERN_TYPE(TernCameraAmbient));
    borrow(world, game.entity, flier->entity, TERN_TYPE(TernPostEffects));
}

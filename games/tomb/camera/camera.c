#include "camera.h"

#include "../lara/lara.h"
#include "../world/animation.h"
#include "space.h"

// Of the way that is left, in a tick.
enum {
    CHASE_DIVISOR = 12,
    COMBAT_DIVISOR = 8,
    LOOK_DIVISOR = 4,
    TARGET_DIVISOR = 4,
};

void tomb_camera_cut(Tomb *tomb)
{
    tomb->camera->placed = false;
}

void tomb_camera_name_spot(Tomb *tomb, int32_t spot)
{
    tomb->camera->named |= spot == tomb->camera->last_spot;
}

static bool is_used_up(const Tomb *tomb, int32_t spot)
{
    const int32_t *used = tern_list_items(tomb->world, &tomb->camera->used_spots);
    for (size_t i = 0; i < tern_list_count(&tomb->camera->used_spots); i++) {
        if (used[i] == spot) {
            return true;
        }
    }
    return tomb->data->spots.items[spot].flags_or_box & 0x100;
}

void tomb_camera_show(Tomb *tomb, TombShot shot, bool once, bool restart)
{
    TombCamera *camera = tomb->camera;
    tomb_camera_name_spot(tomb, shot.spot);
    if ((uint32_t)shot.spot >= tomb->data->spots.count || is_used_up(tomb, shot.spot) ||
        camera->wish.mode != TOMB_CHASE_CAMERA || (shot.spot == camera->last_spot && !restart)) {
        return;
    }
    camera->shot = shot;
    camera->last_spot = shot.spot;
    camera->named = true;
    if (once) {
        tern_list_push(tomb->world, &camera->used_spots, shot.spot);
    }
}

static TombLength3 center_of(const Tomb *tomb, const TombItem *item)
{
    const TombExtent bounds = tomb_item_bounds(tomb, item);
    return tomb_to_world(item, tomb_point_between(bounds.min, bounds.max, 1, 2));
}

// A place in her column that is surely inside the rooms, if she is.
static TombPlace place_of_lara(const Tomb *tomb)
{
    const TombExtent bounds = tomb_item_bounds(tomb, tomb->lara);
    TombPlace place = {tomb->lara->position, tomb->lara->room};
    place.at.y = tern_unit_add(place.at.y, tomb_between(bounds.min.y, bounds.max.y, 1, 2));
    const TombHeights heights = tomb_heights(tomb, place.room, place.at);
    if (heights.floor.value != TOMB_WALL_Y) {
        place.at.y.value = tomb_within(place.at.y.value, heights.ceiling.value, heights.floor.value);
    }
    return place;
}

// Where the camera aims at her. It follows her rise and fall softly, and her steps at once.
static TombLength3 aim_at_lara(const Tomb *tomb, bool cut)
{
    const TombCamera *camera = tomb->camera;
    const TombExtent bounds = tomb_item_bounds(tomb, tomb->lara);
    TombLength3 aim = {.y = tomb_between(bounds.max.y, bounds.min.y, 3, 4)};
    if (camera->wish.mode == TOMB_LOOK_CAMERA || camera->wish.mode == TOMB_COMBAT_CAMERA) {
        aim.y = tern_unit_sub(aim.y, TOMB_AIM_LIFT);
    }
    if (camera->wish.centered) {
        aim.z = tomb_between(bounds.min.z, bounds.max.z, 1, 2);
    }
    aim = tomb_to_world(tomb->lara, aim);
    if (!cut) {
        aim.y = tomb_between(camera->steady_target.y, aim.y, 1, TARGET_DIVISOR);
    }
    return aim;
}

// Turns her head toward what a trigger names, once for each item.
static void gaze(Tomb *tomb)
{
    TombCamera *camera = tomb->camera;
    const TombItem *item = camera->mode == TOMB_CHASE_CAMERA ? tomb_item(tomb, camera->look_at) : NULL;
    bool turning = false;
    if (item && !item->seen && item != tomb->lara) {
        const TombLength3 to = center_of(tomb, item), from = camera->steady_target, way = tomb_point_sub(to, from);
        const TombAngle yaw = {tomb_angle_between(tomb->lara->rotation.y, tomb_bearing(way.x, way.z)).value / 2};
        const TombAngle pitch = {-tomb_bearing(way.y, tomb_level_distance(from, to)).value / 2};
        turning = yaw.value > -TOMB_GAZE_LIMIT.value && yaw.value < TOMB_GAZE_LIMIT.value;
        if (turning) {
            camera->gaze.x = tomb_turn_toward(camera->gaze.x, pitch, TOMB_GAZE_TURN);
            camera->gaze.y = tomb_turn_toward(camera->gaze.y, yaw, TOMB_GAZE_TURN);
            tomb->her->head = tomb->her->torso = camera->gaze;
        }
    }
    const int32_t now = turning ? camera->look_at : TOMB_NONE;
    TombItem *before = camera->looked_at != now ? tomb_edit_item(tomb, camera->looked_at) : NULL;
    if (before) {
        before->seen = true;
    }
    camera->gaze = turning ? camera->gaze : (TombAngle3){{0}, {0}, {0}};
    camera->looked_at = now;
}

static TombOrbit orbit_of(const Tomb *tomb)
{
    const TombCamera *camera = tomb->camera;
    const TombCameraWish *wish = &camera->wish;
    TombOrbit orbit = {tomb_turn(wish->angle, tern_unit_scale(camera->gaze.y, 2)),
                       tomb_turn(wish->elevation, tern_unit_scale(camera->gaze.x, 2)),
                       wish->mode == TOMB_COMBAT_CAMERA ? TOMB_COMBAT_DISTANCE : TOMB_CHASE_DISTANCE};
    orbit.yaw = tomb_turn(orbit.yaw, tomb->lara->rotation.y);
    orbit.elevation = tomb_turn(orbit.elevation, tomb->lara->rotation.x);
    if (wish->distance.value > 0) {
        orbit.distance.value = TERN_MIN(wish->distance.value, TOMB_EARSHOT.value);
    }
    return orbit;
}

static TombPlace follow(const Tomb *tomb, TombPlace target, bool cut)
{
    const TombCamera *camera = tomb->camera;
    // To look is to choose the side. With a wall behind her, the camera then sees over her head.
    const TombPlace wanted = camera->mode == TOMB_LOOK_CAMERA
                                 ? tomb_view_from(tomb, target, orbit_of(tomb))
                                 : tomb_best_view(tomb, target, orbit_of(tomb), cut ? target.at : camera->steady_eye);
    const int32_t divisor = camera->mode == TOMB_LOOK_CAMERA     ? LOOK_DIVISOR
                            : camera->mode == TOMB_COMBAT_CAMERA ? COMBAT_DIVISOR
                                                                 : CHASE_DIVISOR;
    return cut ? wanted : tomb_ease_view(tomb, target, camera->steady_eye, wanted, divisor);
}

// A wall can press the eye onto its target, or past it, and the view must still be the way that she faces.
TombLength3 tomb_camera_steady_aim(const Tomb *tomb)
{
    const TombCamera *camera = tomb->camera;
    TombOrbit orbit = orbit_of(tomb);
    orbit.distance = tern_unit_sub(tomb_distance(camera->steady_eye, camera->steady_target), TOMB_CAMERA_CROWDED);
    const bool crowded = orbit.distance.value < 0 && camera->mode != TOMB_FIXED_CAMERA;
    return crowded ? tomb_orbit_point(camera->steady_target, orbit) : camera->steady_target;
}

// `lara` stands in for a spot that a level has put outside its rooms.
static TombPlace stand_at_spot(const Tomb *tomb, TombPlace lara, bool cut)
{
    const TombCamera *camera = tomb->camera;
    const TombSpot *spot = &tomb->data->spots.items[camera->shot.spot];
    TombPlace place = {tomb_point_of(spot->position), spot->room_or_strength};
    if (!tomb_place_is_open(tomb, &place)) {
        place = tomb_place_toward(tomb, lara, place.at, NULL);
    }
    place = tomb_place_clear(tomb, place, TOMB_SPOT_MARGIN);
    TombPlace eye = {camera->steady_eye, camera->steady_room};
    if (cut || camera->shot.divisor <= 1 || !tomb_place_is_open(tomb, &eye)) {
        return place;
    }
    bool reached;
    eye = tomb_place_toward(tomb, eye, tomb_point_between(eye.at, place.at, 1, camera->shot.divisor), &reached);
    return reached ? eye : place;
}

static TombLength jitter(Tomb *tomb, TombLength size)
{
    return (TombLength){(tomb_random(tomb) - 16384) * size.value / 32768};
}

static TombLength3 take_shake(Tomb *tomb)
{
    TombLength *shake = &tomb->camera->shake;
    shake->value = tomb_within(shake->value, -TOMB_SECTOR.value, TOMB_SECTOR.value);
    TombLength3 offset = {.y = *shake};
    if (shake->value < 0) {
        offset.x = jitter(tomb, *shake);
        offset.y = jitter(tomb, *shake);
        offset.z = jitter(tomb, *shake);
    }
    shake->value = TERN_MIN(shake->value + TOMB_SHAKE_FADE.value, 0);
    return offset;
}

// Whether a fixed camera has this tick, of which it uses one.
static bool run_shot(Tomb *tomb)
{
    TombCamera *camera = tomb->camera;
    TombShot *shot = &camera->shot;
    const bool held = camera->named || (shot->heavy && shot->left.value > 0);
    if (!held || shot->left.value < 0 || camera->wish.mode != TOMB_CHASE_CAMERA ||
        (uint32_t)shot->spot >= tomb->data->spots.count) {
        shot->spot = TOMB_NONE;
        camera->last_spot = camera->named ? camera->last_spot : TOMB_NONE;
        return false;
    }
    if (shot->left.value > 0) {
        shot->left.value = shot->left.value == 1 ? -1 : shot->left.value - 1;
    }
    return true;
}

static void trail_lara(Tomb *tomb)
{
    TombCamera *camera = tomb->camera;
    const bool fixed = run_shot(tomb);
    const TombItem *subject = fixed ? tomb_item(tomb, camera->shot.item) : NULL;
    const bool cut = !camera->placed || (subject != NULL) != camera->on_item;
    const bool jumps = fixed && camera->shot.divisor <= 1 && camera->mode != TOMB_FIXED_CAMERA;
    camera->mode = fixed ? TOMB_FIXED_CAMERA : camera->wish.mode;
    gaze(tomb);

    TombPlace lara = place_of_lara(tomb), eye = {camera->steady_eye, camera->steady_room};
    const TombLength3 aim = aim_at_lara(tomb, cut);
    if (tomb_place_is_open(tomb, &lara)) {
        const TombPlace target = tomb_place_toward(tomb, lara, aim, NULL);
        eye = fixed ? stand_at_spot(tomb, target, cut) : follow(tomb, target, cut);
        lara = target;
    } else if (!camera->placed || !tomb_place_is_open(tomb, &eye)) {
        eye = lara;
    }
    camera->cut = cut || jumps || tern_unit_less(TOMB_CAMERA_LEAP, tomb_distance(eye.at, camera->steady_eye));
    camera->steady_eye = eye.at;
    camera->steady_room = eye.room;
    camera->steady_target = subject ? center_of(tomb, subject) : lara.at;

    const TombLength3 shake = take_shake(tomb);
    eye = tomb_place_toward(tomb, eye, tomb_point_add(eye.at, shake), NULL);
    camera->eye = eye.at;
    camera->room = eye.room;
    camera->target = tomb_point_add(tomb_camera_steady_aim(tomb), shake);
    camera->on_item = subject != NULL;
    camera->placed = true;
}

void tomb_camera_tick(Tomb *tomb)
{
    TombCamera *camera = tomb->camera;
    if (!tomb_camera_step_scene(tomb)) {
        trail_lara(tomb);
    }
    camera->named = false;
    camera->look_at = TOMB_NONE;
    camera->wish = (TombCameraWish){.mode = TOMB_CHASE_CAMERA};
}

void tomb_camera_start(Tomb *tomb)
{
    TombCamera *camera = tomb->camera;
    camera->shot.spot = camera->last_spot = camera->look_at = camera->looked_at = TOMB_NONE;
    tomb_camera_tick(tomb);
    // So that whoever draws does not glide here from an earlier level.
    tomb_camera_cut(tomb);
}

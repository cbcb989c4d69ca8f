// Where the picture is taken from: the game's camera between two ticks, or the player's own for photographs.
#include "eye.h"

#include "../camera/camera.h"
#include "../camera/space.h"
#include "stage.h"

#include <tern/inspector.h>

#define PHOTO_CONTEXT "photo"
#define PHOTO_SPEED 4.0f               // Metres a second.
#define USUAL_VIEW TERN_DEGREES(64.4f) // 80 degrees across a picture of 4 by 3.

void tomb_set_photo(TernWorld *world, bool on)
{
    TernControls *controls = tern_edit_resource(world, TernControls);
    tern_edit_resource(world, TombStage)->photo = on;
    if (on) {
        tern_enter_context(controls, PHOTO_CONTEXT, .exclusive = true);
    } else {
        tern_leave_context(controls, PHOTO_CONTEXT);
    }
}

static float action(const TernControls *controls, const char *name)
{
    return tern_frame_action(controls, 0, name).value;
}

static void fly(TombStage *stage, TernCamera *lens, const TernControls *controls, float dt)
{
    const float drag = action(controls, "photo_drag") != 0 ? 0.004f : 0, zoom = lens->fov_y / USUAL_VIEW;
    TernVec3 angles = tern_quat_to_euler(stage->rotation);
    angles.y -= zoom * (1.8f * dt * action(controls, "photo_turn") + drag * action(controls, "photo_drag_x"));
    angles.x += zoom * (1.4f * dt * action(controls, "photo_tilt") - drag * action(controls, "photo_drag_y"));
    stage->rotation = tern_quat_from_euler(tern_vec3(tern_clamp(angles.x, -1.55f, 1.55f), angles.y, 0));

    const TernVec3 own = {action(controls, "photo_right"), 0, -action(controls, "photo_forward")};
    const TernVec3 way =
        tern_vec3_add(tern_quat_rotate(stage->rotation, own), tern_vec3(0, action(controls, "photo_up"), 0));
    stage->eye =
        tern_vec3_add_scaled(stage->eye, way, PHOTO_SPEED * dt * (action(controls, "photo_fast") != 0 ? 4 : 1));
    const float closer = 0.1f * action(controls, "photo_wheel") + dt * action(controls, "photo_zoom");
    lens->fov_y = tern_clamp(lens->fov_y * tern_exp(-closer), TERN_DEGREES(12.0f), TERN_DEGREES(110.0f));
}

static int32_t open_room(const Tomb *tomb, int32_t slot, TombLength3 at)
{
    return tomb_room_found(tomb, (TombPlace){at, slot});
}

// The upright angle of a picture of 4 by 3 that is so wide.
static float upright_view(TombAngle across)
{
    const float half = tern_clamp((float)(uint16_t)across.value * (TERN_TAU / 65536), 0.02f, TERN_DEGREES(170.0f)) / 2;
    return across.value == 0 ? USUAL_VIEW : 2 * tern_atan2(3 * tern_sin(half), 4 * tern_cos(half));
}

// A free camera that has gone through a wall is in whichever room it could see from outside.
static int32_t find_room(const Tomb *tomb, const TombStage *stage)
{
    const TombLength3 at = tomb_units_of(stage->eye);
    int32_t found = stage->room == TOMB_NONE ? TOMB_NONE : open_room(tomb, stage->room, at);
    for (int32_t slot = 0; stage->room == TOMB_NONE && found == TOMB_NONE && slot < (int32_t)tomb->data->rooms.count;
         slot++) {
        found = tomb_slot_is_seen(&stage->set->seen, slot) ? open_room(tomb, slot, at) : TOMB_NONE;
    }
    return found;
}

// Field of view and roll, between the frame that is shown and the one before.
static void frame_scene(TombStage *stage, const Tomb *tomb, TernCamera *lens, float progress)
{
    const TombCamera *camera = tomb->camera;
    const uint32_t last = (uint32_t)camera->scene.frame - 2;
    TombAngle view = camera->field_of_view, roll = camera->roll;
    if (camera->scene.running && last < tomb->data->cinematic.count) {
        view.value = tomb->data->cinematic.items[last].field_of_view;
        roll.value = tomb->data->cinematic.items[last].roll;
    }
    lens->fov_y = tern_lerp(upright_view(view), upright_view(camera->field_of_view), progress);
    const float turn = (float)roll.value + progress * (float)tomb_angle_between(roll, camera->roll).value;
    stage->rotation = tern_quat_mul(stage->rotation, tern_quat_from_euler(tern_vec3(0, 0, -turn * (TERN_TAU / 65536))));
}

TombOutlook tomb_outlook(const Tomb *tomb)
{
    const TombCamera *camera = tomb->camera;
    return tern_resource(tomb->world, TernDrawn)->no_shake && camera->mode != TOMB_SCENE_CAMERA
               ? (TombOutlook){camera->steady_eye, tomb_camera_steady_aim(tomb), camera->steady_room}
               : (TombOutlook){camera->eye, camera->target, camera->room};
}

static TernVec3 follow(TombStage *stage, const Tomb *tomb, TernCamera *lens)
{
    const TombOutlook outlook = tomb_outlook(tomb);
    const TombSet *set = stage->set;
    const float progress = tomb->camera->cut ? 1 : stage->progress;
    stage->eye = tern_vec3_lerp(tomb_metres_of(set->before_eye), tomb_metres_of(outlook.eye), progress);
    stage->room = open_room(tomb, outlook.room, tomb_units_of(stage->eye));
    // The way between two open places, or on beyond them, may cut a corner.
    if (stage->room == TOMB_NONE || progress == 1) {
        stage->eye = tomb_metres_of(outlook.eye);
        stage->room = outlook.room;
    }
    const TernVec3 target =
        tern_vec3_lerp(tomb_metres_of(set->before_target), tomb_metres_of(outlook.target), progress);
    stage->rotation = tern_quat_look(tern_vec3_sub(target, stage->eye), tern_vec3(0, 1, 0));
    frame_scene(stage, tomb, lens, progress);
    return target;
}

TERN_SYSTEM(aim_eye, write_world(world))
{
    TombStage *stage = tern_edit_resource(world, TombStage);
    const TombSet *set = stage->set;
    Tomb storage;
    const Tomb *tomb = tomb_read(world, &storage);
    if (!tomb) {
        return;
    }
    // After a load or a restart, what was remembered is of another time.
    const bool follows = set->level == tomb->level->hash && set->before_tick == tern_resource(world, TernTime)->tick &&
                         (int64_t)tomb->state->time.value - set->before_time.value <= 1 &&
                         tomb->state->time.value >= set->before_time.value;
    stage->progress = follows ? tern_resource(world, TernDrawn)->progress : 1;
    TernCamera *lens = tern_edit(world, stage->camera, TernCamera);
    const TernInspection *inspection = tern_resource(world, TernInspection);
    const TernTransform *free = inspection ? tern_get(world, inspection->camera, TernTransform) : NULL;
    TernVec3 ear;
    if (free) {
        ear = stage->eye = free->position;
        stage->rotation = free->rotation;
        stage->room = tomb_room_holding(tomb, (TombPlace){tomb_units_of(stage->eye), stage->room});
    } else if (stage->photo) {
        fly(stage, lens, tern_resource(world, TernControls), tern_min(tern_resource(world, TernFrame)->dt, 0.2f));
        stage->room = find_room(tomb, stage);
        ear = stage->eye;
    } else {
        ear = follow(stage, tomb, lens);
    }
    stage->under_water = stage->room != TOMB_NONE && tomb_is_water(tomb, stage->room);
    *tern_edit(world, stage->camera, TernTransform) = (TernTransform){stage->eye, stage->rotation, {1, 1, 1}};
    *tern_edit(world, stage->listener, TernTransform) = (TernTransform){ear, stage->rotation, {1, 1, 1}};
    tern_edit(world, stage->listener, TernListener)->underwater = stage->under_water;
}

bool tomb_eye_setup(TernApp *app)
{
    return tern_add_system(app, aim_eye, .stage = TERN_FRAME_UPDATE, .labels = {TOMB_AIM_EYE},
                           .after = {TOMB_SET_STAGE});
}

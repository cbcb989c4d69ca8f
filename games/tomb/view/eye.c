// Where the picture is taken from: the game's camera between two ticks, or the player's own for photographs.
#include "../camera/camera.h"
#include "../world/floor.h"
#include "stage.h"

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

// The slot that holds the point in the open, looking from that one. TOMB_NONE if there is none.
static int32_t open_room(const Tomb *tomb, int32_t slot, TombLength3 at)
{
    const TombHeights heights = tomb_heights(tomb, slot, at);
    const TombRoom *room = tomb_room(tomb, heights.room);
    const int64_t x = (int64_t)at.x.value - room->x, z = (int64_t)at.z.value - room->z;
    const bool inside = x >= 0 && x < 1024 * (int64_t)room->columns_x && z >= 0 && z < 1024 * (int64_t)room->columns_z;
    const bool open =
        heights.floor.value != TOMB_WALL_Y && at.y.value <= heights.floor.value && at.y.value >= heights.ceiling.value;
    return inside && open ? heights.room : TOMB_NONE;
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

static TernVec3 follow(TombStage *stage, const Tomb *tomb)
{
    const TombCamera *camera = tomb->camera;
    const TombSet *set = stage->set;
    const float progress = camera->cut ? 1 : stage->progress;
    stage->eye = tern_vec3_lerp(tomb_metres_of(set->before_eye), tomb_metres_of(camera->eye), progress);
    stage->room = open_room(tomb, camera->room, tomb_units_of(stage->eye));
    // The way between two open places, or on beyond them, may cut a corner.
    if (stage->room == TOMB_NONE || progress == 1) {
        stage->eye = tomb_metres_of(camera->eye);
        stage->room = camera->room;
    }
    const TernVec3 target =
        tern_vec3_lerp(tomb_metres_of(set->before_target), tomb_metres_of(camera->target), progress);
    stage->rotation = tern_quat_look(tern_vec3_sub(target, stage->eye), tern_vec3(0, 1, 0));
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
    TernVec3 ear;
    if (stage->photo) {
        fly(stage, lens, tern_resource(world, TernControls), tern_min(tern_resource(world, TernFrame)->dt, 0.2f));
        stage->room = find_room(tomb, stage);
        ear = stage->eye;
    } else {
        lens->fov_y = USUAL_VIEW;
        ear = follow(stage, tomb);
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

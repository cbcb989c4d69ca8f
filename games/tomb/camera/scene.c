// The cinematic camera: the level's own frames, one in each tick.
#include "camera.h"

#include "../constants.h"
#include "../world/animation.h"
#include "space.h"

// A change of direction in one tick that can only be another shot.
#define NEW_SHOT_TURN ((TombAngle){3640})

void tomb_camera_play_scene(Tomb *tomb, TombLength3 origin, TombAngle yaw, int32_t room)
{
    if (tomb->data->cinematic.count > 0) {
        tomb->camera->scene = (TombScene){.running = true, .origin = origin, .yaw = yaw};
        tomb->camera->room = room;
    }
}

static TombLength3 point_of(const TombScene *scene, TombVec16 point)
{
    return tomb_to_world(&(TombItem){.position = scene->origin, .rotation.y = scene->yaw},
                         tomb_point(point.x, point.y, point.z));
}

static TombAngle heading(TombLength3 eye, TombLength3 target)
{
    const TombLength3 way = tomb_point_sub(target, eye);
    return tomb_bearing(way.x, way.z);
}

static bool is_new_shot(const TombCamera *camera, TombLength3 eye, TombLength3 target)
{
    const int32_t turn = tomb_angle_between(heading(camera->eye, camera->target), heading(eye, target)).value;
    return camera->scene.frame == 0 || turn > NEW_SHOT_TURN.value || turn < -NEW_SHOT_TURN.value ||
           tern_unit_less(TOMB_CLICK, tomb_distance(eye, camera->eye));
}

bool tomb_camera_step_scene(Tomb *tomb)
{
    TombCamera *camera = tomb->camera;
    TombScene *scene = &camera->scene;
    if (!scene->running) {
        return false;
    }
    if ((uint32_t)scene->frame >= tomb->data->cinematic.count) {
        scene->running = false;
        camera->field_of_view = camera->roll = (TombAngle){0};
        tomb_camera_cut(tomb);
        return false;
    }
    const TombCinematicFrame *frame = &tomb->data->cinematic.items[scene->frame];
    const TombLength3 eye = point_of(scene, frame->eye), target = point_of(scene, frame->target);
    // An eye that is outside the rooms goes on looking into the last one.
    const int32_t room = tomb_room_holding(tomb, (TombPlace){eye, camera->room});
    camera->cut = is_new_shot(camera, eye, target);
    camera->mode = TOMB_SCENE_CAMERA;
    camera->eye = camera->steady_eye = eye;
    camera->target = camera->steady_target = target;
    camera->room = camera->steady_room = room == TOMB_NONE ? camera->room : room;
    camera->field_of_view = (TombAngle){frame->field_of_view};
    camera->roll = (TombAngle){frame->roll};
    scene->frame++;
    return true;
}

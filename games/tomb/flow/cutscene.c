#include "cutscene.h"

#include "../camera/camera.h"
#include "../camera/space.h"
#include "../world/animation.h"
#include "../world/triggers.h"

enum {
    FIRST_ACTOR = 77,
    FREE_ACTOR = 80, // The last, who stays where the level has put it.
    THIGHS = 1 << 1 | 1 << 4,
};

static bool is_actor(const TombItem *item)
{
    return item && item->type >= FIRST_ACTOR && item->type <= FREE_ACTOR && !item->gone;
}

// An actor's animation carries it far from its position, and it is lit and seen by its room.
static void hold(Tomb *tomb, TombItem *actor)
{
    if (actor->type != FREE_ACTOR) {
        actor->position = tomb->camera->scene.origin;
        actor->rotation.y = tomb->camera->scene.yaw;
    }
    const TombExtent bounds = tomb_item_bounds(tomb, actor);
    const TombLength3 middle = tomb_to_world(actor, tomb_point_between(bounds.min, bounds.max, 1, 2));
    const int32_t room = tomb_room_holding(tomb, (TombPlace){middle, actor->room});
    actor->room = room == TOMB_NONE ? actor->room : room;
}

static TombPlace find_origin(const Tomb *tomb, const TombStep *step)
{
    TombPlace origin = {.room = 0};
    for (int32_t i = tomb_item_count(tomb) - 1; i >= 0; i--) {
        const TombItem *item = tomb_item(tomb, i);
        origin = is_actor(item) && item->type == FIRST_ACTOR ? (TombPlace){item->position, item->room} : origin;
    }
    origin.at.x = step->x.value == TOMB_UNPLACED ? origin.at.x : step->x;
    origin.at.z = step->z.value == TOMB_UNPLACED ? origin.at.z : step->z;
    return origin;
}

void tomb_cutscene_begin(Tomb *tomb, const TombStep *step)
{
    if (step->flipped) {
        tomb_flip(tomb);
    }
    const TombPlace origin = find_origin(tomb, step);
    tomb_camera_play_scene(tomb, origin.at, tomb_wrap(step->yaw), origin.room);
    tomb_camera_step_scene(tomb);
    for (int32_t i = 0; i < tomb_item_count(tomb); i++) {
        if (is_actor(tomb_item(tomb, i))) {
            TombItem *actor = tomb_edit_item(tomb, i);
            // Running, but stepped from here and not as a thing.
            tomb_stop_item(actor, TOMB_RUNNING);
            actor->armed_meshes = step->holsters && actor->type == FIRST_ACTOR ? THIGHS : 0;
            hold(tomb, actor);
        }
    }
}

void tomb_cutscene_step(Tomb *tomb)
{
    for (int32_t i = 0; i < tomb_item_count(tomb); i++) {
        if (is_actor(tomb_item(tomb, i))) {
            TombItem *actor = tomb_edit_item(tomb, i);
            tomb_animate(tomb, actor);
            hold(tomb, actor);
        }
    }
}

bool tomb_cutscene_is_over(const Tomb *tomb)
{
    const TombScene *scene = &tomb->camera->scene;
    return tomb->state->finished || !scene->running || (uint32_t)scene->frame >= tomb->data->cinematic.count;
}

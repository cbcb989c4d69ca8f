// From a level's data to the world.
#include "play.h"

#include "../camera/camera.h"
#include "../camera/space.h"
#include "../lara/lara.h"
#include "../things/kind.h"
#include "animation.h"
#include "points.h"
#include "shelf.h"

#define FIRST_SEED 0xD371F947u

enum {
    FLAG_HIDDEN = 0x100,
    FLAG_REVERSED = 0x4000,
};

static TombItem item_of(const Tomb *tomb, const TombPlacement *placed, int32_t index)
{
    TombItem item = {.index = index,
                     .type = placed->type,
                     .room = placed->room,
                     .position = tomb_point_of(placed->position),
                     .rotation.y = {placed->yaw},
                     .animation = TOMB_NONE,
                     .frame = TOMB_NONE,
                     .bits = placed->flags >> 9 & TOMB_ALL_BITS,
                     .reversed = placed->flags & FLAG_REVERSED,
                     .shade = placed->shade,
                     .gone = placed->type < 0 || (placed->type == TOMB_TYPE_LARA && index != tomb->state->lara)};
    if (tomb_set_animation(tomb, &item, 0, 0)) {
        item.state = item.goal = tomb_animation_of(tomb->data, &item)->state;
    }
    if (index == tomb->state->lara) {
        return item;
    }
    item.status = placed->flags & FLAG_HIDDEN ? TOMB_HIDDEN : TOMB_IDLE;
    if (item.bits == TOMB_ALL_BITS) {
        item.bits = 0;
        item.reversed = true;
        tomb_start_item(&item);
    }
    return item;
}

static int32_t find_room(const Tomb *tomb, const TombPlan *plan)
{
    const TombPlace above = {tomb_point_sub(plan->position, tomb_point(0, 1, 0)), plan->room};
    if (plan->room == TOMB_NONE) {
        return tomb_room_holding(tomb, above);
    }
    return (uint32_t)plan->room < tomb->data->rooms.count ? tomb_room_found(tomb, above) : TOMB_NONE;
}

static bool move_lara(Tomb *tomb, const TombPlan *plan)
{
    const TombLength3 at = plan->position;
    const int32_t room = find_room(tomb, plan);
    if (room == TOMB_NONE) {
        return tern_set_error("%s: Lara cannot start at %d, %d, %d, which is outside %s", tomb->level->name, at.x.value,
                              at.y.value, at.z.value, plan->room == TOMB_NONE ? "the rooms" : "that room");
    }
    tomb->lara->room = room;
    tomb->lara->position = at;
    tomb->lara->rotation.y = tomb_wrap(plan->yaw);
    return true;
}

bool tomb_convert(TernWorld *world, const TombPlan *plan)
{
    const TombLevel *level = tomb_shelf_fetch(world, plan->level);
    if (!level || !tomb_level_can_run(level, plan->watched)) {
        return false;
    }
    const TombLevelData *data = level->data;
    const int32_t lara = plan->watched ? (int32_t)data->placements.count : tomb_find_lara(data);
    tern_set_resource(world, copy(TombInventory, plan->kit));
    tern_set_resource(world, (TombLara));
    tern_set_resource(world, (TombCamera));
    tern_set_resource(world, (TombState, .level = plan->level, .lara = lara, .random = FIRST_SEED, .effect = TOMB_NONE,
                              .sink = TOMB_NONE));
    Tomb tomb = {.world = world, .level = level, .data = data, .state = tern_edit_resource(world, TombState)};
    for (uint32_t i = 0; i < data->rooms.count; i++) {
        tern_list_push(world, &tomb.state->slots, (TombSlot){(int32_t)i, data->rooms.items[i].alternate});
    }
    for (uint32_t i = 0; i < data->placements.count; i++) {
        const TernEntity entity =
            tern_spawn(world, copy(TombItem, item_of(&tomb, &data->placements.items[i], (int32_t)i)));
        tern_list_push(world, &tomb.state->items, entity);
    }
    if (plan->watched) {
        const TernEntity nobody = tern_spawn(world, (TombItem, .index = lara, .animation = TOMB_NONE,
                                                     .frame = TOMB_NONE, .health = TOMB_LARA_HEALTH, .gone = true));
        tern_list_push(world, &tomb.state->items, nobody);
    }
    if (!tomb_open(world, &tomb) || (plan->moved && !move_lara(&tomb, plan))) {
        return false;
    }
    tomb_start_things(&tomb);
    if (plan->watched) {
        tomb.her->air = TOMB_LARA_AIR;
    } else {
        tomb_lara_start(&tomb);
        tomb_camera_start(&tomb);
    }
    return true;
}

#include "tomb.h"

#include "../camera/camera.h"
#include "../lara/lara.h"
#include "../things/kind.h"
#include "animation.h"
#include "shelf.h"

const Tomb *tomb_read(const TernWorld *world, Tomb *storage)
{
    TombState *state = (TombState *)tern_resource(world, TombState);
    const TombLevel *level = state ? tomb_shelf_find(world, state->level.hash) : NULL;
    if (!level) {
        return NULL;
    }
    *storage = (Tomb){.world = (TernWorld *)world,
                      .level = level,
                      .data = level->data,
                      .state = state,
                      .her = (TombLara *)tern_resource(world, TombLara),
                      .camera = (TombCamera *)tern_resource(world, TombCamera)};
    storage->lara = (TombItem *)tomb_item(storage, state->lara);
    return storage->lara && storage->her && storage->camera ? storage : NULL;
}

bool tomb_open(TernWorld *world, Tomb *tomb)
{
    if (!tomb_read(world, tomb)) {
        return false;
    }
    tomb->state = tern_edit_resource(world, TombState);
    tomb->her = tern_edit_resource(world, TombLara);
    tomb->camera = tern_edit_resource(world, TombCamera);
    tomb->lara = tomb_edit_item(tomb, tomb->state->lara);
    return true;
}

int32_t tomb_item_count(const Tomb *tomb)
{
    return (int32_t)tern_list_count(&tomb->state->items);
}

static TernEntity entity_of(const Tomb *tomb, int32_t index)
{
    const bool known = index >= 0 && index < tomb_item_count(tomb);
    return known ? tern_list_items(tomb->world, &tomb->state->items)[index] : (TernEntity){0};
}

const TombItem *tomb_item(const Tomb *tomb, int32_t index)
{
    return tern_get(tomb->world, entity_of(tomb, index), TombItem);
}

TombItem *tomb_edit_item(Tomb *tomb, int32_t index)
{
    return tern_edit(tomb->world, entity_of(tomb, index), TombItem);
}

bool tomb_item_shown(const TombItem *item)
{
    return item->status != TOMB_HIDDEN && !item->gone && !tomb_type_is_unseen(item->type);
}

void tomb_start_item(TombItem *item)
{
    item->status = TOMB_RUNNING;
    item->stepped = true;
    item->touching = 0;
}

void tomb_stop_item(TombItem *item, TombStatus status)
{
    item->status = status;
    item->stepped = false;
}

static bool is_spare(const Tomb *tomb, int32_t index)
{
    const TombItem *item = tomb_item(tomb, index);
    return item && item->gone && item != tomb->lara;
}

int32_t tomb_spare_count(const Tomb *tomb)
{
    int32_t count = 0;
    for (uint32_t i = 0; i < TOMB_SPARE_ITEMS; i++) {
        count += is_spare(tomb, (int32_t)(tomb->data->placements.count + i));
    }
    return count;
}

TombItem *tomb_spawn_item(Tomb *tomb, int32_t type, int32_t room, TombLength3 position, TombAngle yaw)
{
    // They take turns, so that the view never draws one on its way from where the last was.
    for (uint32_t i = 0; i < TOMB_SPARE_ITEMS; i++) {
        const uint32_t spare = ((uint32_t)tomb->state->next_spare + i) % TOMB_SPARE_ITEMS;
        const int32_t index = (int32_t)(tomb->data->placements.count + spare);
        if (!is_spare(tomb, index)) {
            continue;
        }
        tomb->state->next_spare = (int32_t)spare + 1;
        TombItem *item = tomb_edit_item(tomb, index);
        *item = (TombItem){.index = index,
                           .type = type,
                           .room = room,
                           .position = position,
                           .rotation.y = tomb_wrap(yaw),
                           .shade = -1};
        tomb_reset_animation(tomb, item);
        tomb_start_item(item);
        const TombKind *kind = tomb_kind_of(type);
        if (kind && kind->start) {
            kind->start(tomb, item);
        }
        return item;
    }
    return NULL;
}

void tomb_remove_item(Tomb *tomb, TombItem *item)
{
    tomb_stop_item(item, TOMB_HIDDEN);
    item->gone = true;
    if ((uint32_t)item->index >= tomb->data->placements.count) {
        item->type = TOMB_NONE;
    }
}

uint32_t tomb_room_index(const Tomb *tomb, int32_t slot)
{
    const size_t count = tern_list_count(&tomb->state->slots);
    const TombSlot *slots = tern_list_items(tomb->world, &tomb->state->slots);
    const uint32_t room = count == 0 ? 0 : (uint32_t)slots[(uint32_t)slot < count ? slot : 0].room;
    return room < tomb->data->rooms.count ? room : 0;
}

const TombRoom *tomb_room(const Tomb *tomb, int32_t slot)
{
    return &tomb->data->rooms.items[tomb_room_index(tomb, slot)];
}

bool tomb_is_water(const Tomb *tomb, int32_t slot)
{
    return tomb_room(tomb, slot)->flags & 1;
}

int32_t tomb_random(Tomb *tomb)
{
    tomb->state->random = tomb->state->random * 0x41C64E6Du + 0x3039u;
    return (int32_t)(tomb->state->random >> 10 & 0x7fff);
}

#include "patches.h"

#include "floor.h"
#include "points.h"

static bool has_patch(const Tomb *tomb, const TombItem *item)
{
    const TombPatch *patches = tern_list_items(tomb->world, &tomb->state->patches);
    for (size_t i = 0; i < tern_list_count(&tomb->state->patches); i++) {
        if (patches[i].item == item->index) {
            return true;
        }
    }
    return false;
}

void tomb_remove_patches(Tomb *tomb, const TombItem *item)
{
    for (size_t i = tern_list_count(&tomb->state->patches); i-- > 0;) {
        if (tern_list_items(tomb->world, &tomb->state->patches)[i].item == item->index) {
            tern_list_remove(tomb->world, &tomb->state->patches, TombPatch, i);
        }
    }
}

static TombPatch patch_at(const TombItem *item, int32_t room, TombLength3 at)
{
    return (TombPatch){.item = item->index, .room = room, .x = at.x.value >> 10, .z = at.z.value >> 10};
}

// A level may lead Lara straight into a room's alternate, so that gets the wall too.
static void add_wall(Tomb *tomb, const TombItem *door, int32_t room, TombLength3 at)
{
    TombPatch patch = patch_at(door, room, at);
    patch.wall = true;
    tern_list_push(tomb->world, &tomb->state->patches, patch);
    if ((size_t)room < tern_list_count(&tomb->state->slots)) {
        patch.room = tern_list_items(tomb->world, &tomb->state->slots)[room].alternate;
        if (patch.room != TOMB_NONE) {
            tern_list_push(tomb->world, &tomb->state->patches, patch);
        }
    }
}

static TombLength floor_of_lara(const Tomb *tomb)
{
    return tomb_bottom_cell(tomb, tomb->lara->room, tomb->lara->position).floor;
}

// Takes the item's new patches back if they have brought her floor above her feet.
static bool spare_lara(Tomb *tomb, const TombItem *item, TombLength floor_before)
{
    const TombLength floor = floor_of_lara(tomb);
    const bool buried = floor.value != floor_before.value && floor.value < tomb->lara->position.y.value;
    if (buried) {
        tomb_remove_patches(tomb, item);
    }
    return !buried;
}

bool tomb_shut_sector(Tomb *tomb, const TombItem *door)
{
    if (has_patch(tomb, door)) {
        return true;
    }
    const TombLength before = floor_of_lara(tomb);
    const TombLength3 behind =
        tomb_point_along(door->position, tomb_nearest_axis(door->rotation.y), tern_unit_scale(TOMB_SECTOR, -1));
    const int32_t beyond = tomb_bare_cell(tomb, door->room, behind).doorway;
    add_wall(tomb, door, door->room, behind);
    if (beyond != TOMB_NONE) {
        add_wall(tomb, door, beyond, door->position);
    }
    return spare_lara(tomb, door, before);
}

bool tomb_raise_floor(Tomb *tomb, const TombItem *item, TombLength height)
{
    if (has_patch(tomb, item)) {
        return true;
    }
    const TombLength before = floor_of_lara(tomb);
    TombPatch patch = patch_at(item, tomb_bottom_cell(tomb, item->room, item->position).room, item->position);
    patch.rise = height;
    tern_list_push(tomb->world, &tomb->state->patches, patch);
    return spare_lara(tomb, item, before);
}

bool tomb_is_stacked_on(const Tomb *tomb, const TombItem *item)
{
    const TombPatch own = patch_at(item, tomb_bottom_cell(tomb, item->room, item->position).room, item->position);
    const TombPatch *patches = tern_list_items(tomb->world, &tomb->state->patches);
    for (size_t i = 0; i < tern_list_count(&tomb->state->patches); i++) {
        const TombPatch *patch = &patches[i];
        const bool shared = patch->room == own.room && patch->x == own.x && patch->z == own.z;
        const TombItem *other = shared ? tomb_item(tomb, patch->item) : NULL;
        if (other && other->position.y.value < item->position.y.value) {
            return true;
        }
    }
    return false;
}

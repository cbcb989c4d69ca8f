// The inspector's gizmo for an item, its name, and the figure by which a click finds it.
#include "../camera/space.h"
#include "../things/kind.h"
#include "stage.h"

#include <stdio.h>
#include <string.h>
#include <tern/inspector.h>

static TernTransform get_place(const TernWorld *world, const void *value)
{
    (void)world;
    const TombItem *item = value;
    return (TernTransform){tomb_metres_of(item->position), tomb_quat_of(item->rotation), {1, 1, 1}};
}

static TombAngle angle_of(float radians)
{
    return tomb_wrap((TombAngle){(int32_t)tern_round(radians * (65536 / TERN_TAU))});
}

static void set_place(const TernWorld *world, void *value, const TernTransform *place)
{
    TombItem *item = value;
    const TernQuat was = tomb_quat_of(item->rotation), is = place->rotation;
    if (was.x != is.x || was.y != is.y || was.z != is.z || was.w != is.w) {
        const TernVec3 angles = tern_quat_to_euler(is);
        item->rotation = (TombAngle3){angle_of(angles.x), angle_of(-angles.y), angle_of(-angles.z)};
    }
    const TombLength3 at = tomb_units_of(place->position);
    Tomb storage;
    const Tomb *tomb = tomb_read(world, &storage);
    const int32_t room = tomb ? tomb_room_holding(tomb, (TombPlace){at, item->room}) : TOMB_NONE;
    item->position = at;
    item->room = room == TOMB_NONE ? item->room : room;
}

static void offer_gizmo(TernWorld *world, TernEntity entity, TernEntity figure)
{
    static const TernInspectorPlacing placing = {"TombItem", get_place, set_place};
    const TombItem *item = tern_get(world, entity, TombItem);
    const TernInspectable *old = tern_get(world, entity, TernInspectable);
    TernInspectable stand_in = {.figure = figure, .name = "spare", .placing = &placing};
    if (item && item->type != TOMB_NONE) {
        snprintf(stand_in.name, sizeof stand_in.name, "%s, type %d", tomb_kind_name(item->type), item->type);
    }
    if (item && !(old && tern_entity_equal(old->figure, figure) && strcmp(old->name, stand_in.name) == 0)) {
        tern_set(world, entity, copy(TernInspectable, stand_in));
    }
}

TERN_SYSTEM(offer_gizmos, write_world(world))
{
    const TombSet *set = tern_resource(world, TombStage)->set;
    Tomb storage;
    const Tomb *tomb = tern_resource(world, TernInspection) ? tomb_read(world, &storage) : NULL;
    for (size_t i = 0; tomb && i < TERN_MIN(set->figures.count, tern_list_count(&tomb->state->items)); i++) {
        offer_gizmo(world, tern_list_items(world, &tomb->state->items)[i], set->figures.items[i].root);
    }
}

bool tomb_stand_ins_setup(TernApp *app)
{
    return tern_add_system(app, offer_gizmos, .stage = TERN_FRAME_UPDATE, .after = {TOMB_PLACE_FIGURES});
}

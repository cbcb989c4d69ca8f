// The items: an entity for each, with one below it for each mesh.
#include "../camera/camera.h"
#include "../world/animation.h"
#include "meshes.h"
#include "stage.h"

#define SPRITE_KEY ((uint64_t)1 << 32)

TERN_SYSTEM(remember_stances, TOMB_READS(world), write_res(TombStage, stage))
{
    TombSet *set = stage->set;
    Tomb storage;
    const Tomb *tomb = tomb_read(world, &storage);
    if (!tomb || tomb->level->hash != set->level) {
        return;
    }
    set->before_tick = tern_resource(world, TernTime)->tick;
    set->before_time = tomb->state->time;
    set->before_eye = tomb->camera->eye;
    set->before_target = tomb->camera->target;
    for (size_t i = 0; i < set->figures.count; i++) {
        const TombItem *item = tomb_item(tomb, (int32_t)i);
        set->figures.items[i].before = item ? tomb_stance_of(tomb, item) : (TombStance){.type = TOMB_NONE};
    }
}

static TernAsset asset_of(const Tomb *tomb, TombSet *set, uint64_t key)
{
    TernAsset asset = {0};
    if (!tern_map_get(&set->meshes, key, &asset.id)) {
        asset = (key & SPRITE_KEY ? tomb_sprite_asset : tomb_mesh_asset)(tomb->world, tomb->data, (uint32_t)key);
        tern_map_set(&set->meshes, key, asset.id);
        tern_array_push(&set->assets, asset);
    }
    return asset;
}

static void dress(TernWorld *world, const Tomb *tomb, TombFigure *figure, int32_t type)
{
    const TombStage *stage = tern_resource(world, TombStage);
    const TombLevelData *data = tomb->data;
    const TombModel *model = tomb_model_of(data, type);
    tern_despawn(world, figure->root);
    figure->type = type;
    figure->root =
        tern_spawn(world, (TernTransform), (TernParent, .entity = stage->root), (TombCoat), (TernHidden),
                   (TernRenderState, .receive_shadows = TERN_OFF, .cast_shadows = model ? TERN_ON : TERN_OFF));
    for (uint32_t i = 0; model && i < model->mesh_count; i++) {
        const TernAsset asset = asset_of(tomb, stage->set, data->mesh_pointers.items[model->first_mesh + i]);
        tern_spawn(world, (TernModel, .asset = asset), (TernParent, .entity = figure->root), (TernHidden));
    }
    for (uint32_t i = 0; !model && i < data->sequences.count; i++) {
        const TombSequence *sequence = &data->sequences.items[i];
        if (sequence->type == type && (uint16_t)sequence->first < data->sprites.count) {
            const TernAsset asset = asset_of(tomb, stage->set, SPRITE_KEY | (uint16_t)sequence->first);
            tern_spawn(world, (TernModel, .asset = asset), (TernParent, .entity = figure->root));
            break;
        }
    }
}

static void pose(TernWorld *world, const Tomb *tomb, const TombFigure *figure, const TombItem *item, TernVec3 *center)
{
    const TombStage *stage = tern_resource(world, TombStage);
    const TombModel *model = tomb_model_of(tomb->data, item->type);
    const TombStance now = tomb_stance_of(tomb, item);
    const TernVec3 origin = tomb_metres_of(item->position);
    tern_edit(world, figure->root, TernTransform)->position = origin;
    if (!model || model->mesh_count == 0) {
        return;
    }
    tern_array_resize(&stage->set->pose, model->mesh_count);
    TernTransform *meshes = stage->set->pose.items;
    tomb_pose(tomb->data, model, stage->progress != 1 ? &figure->before : &now, &now, stage->progress, meshes);
    *center = item == tomb->lara ? meshes[0].position : *center;
    // From inside her, the camera would show her seams.
    const bool in_the_way = item == tomb->lara && !stage->photo &&
                            tern_vec3_distance(meshes[model->mesh_count - 1].position, stage->eye) < 0.3f;
    TernEntity child = tern_first_child(world, figure->root);
    for (uint32_t i = 0; i < model->mesh_count && !tern_entity_is_null(child);
         i++, child = tern_next_sibling(world, child)) {
        meshes[i].position = tern_vec3_sub(meshes[i].position, origin);
        *tern_edit(world, child, TernTransform) = meshes[i];
        tern_entity_enable(world, child, TERN_TYPE(TernHidden),
                           in_the_way || (i < 32 && (item->hidden_meshes >> i & 1)));
    }
}

static bool place(TernWorld *world, const Tomb *tomb, TombFigure *figure, const TombItem *item)
{
    const TombExtent bounds = tomb_item_bounds(tomb, item);
    const TernBounds own = {tomb_metres_of(bounds.min), tomb_metres_of(bounds.max)};
    TernVec3 center = tern_vec3_add(tomb_metres_of(item->position),
                                    tern_quat_rotate(tomb_quat_of(item->rotation), tern_bounds_center(own)));
    const float radius = tern_vec3_distance(own.min, own.max) / 2 + 0.5f;
    if (item != tomb->lara &&
        !tomb_ball_is_seen(&tern_resource(world, TombStage)->set->seen, tomb, item->room, center, radius)) {
        return false;
    }
    if (tern_entity_is_null(figure->root) || figure->type != item->type) {
        dress(world, tomb, figure, item->type);
    }
    pose(world, tomb, figure, item, &center);
    const TombLighting light =
        item->shade < 0 ? tomb_lighting_at(tomb_room(tomb, item->room), center) : (TombLighting){.shade = item->shade};
    const TernVec3 toward = tern_vec3_scale(light.to_light, light.contrast);
    *tern_edit(world, figure->root, TombCoat) =
        (TombCoat){.window = {-1e9f, -1e9f, 1e9f, 1e9f}, // Shadow maps are larger than the picture.

                   .lighting = {toward.x, toward.y, toward.z, light.shade - 4096},
                   .water = tomb_is_water(tomb, item->room)};
    return true;
}

TERN_SYSTEM(place_figures, write_world(world))
{
    TombSet *set = tern_resource(world, TombStage)->set;
    Tomb storage;
    const Tomb *tomb = tomb_read(world, &storage);
    if (!tomb || tomb->level->hash != set->level) {
        return;
    }
    while (set->figures.count < (size_t)tomb_item_count(tomb)) {
        tern_array_push(&set->figures, (TombFigure){.before.type = TOMB_NONE});
    }
    for (size_t i = 0; i < set->figures.count; i++) {
        TombFigure *figure = &set->figures.items[i];
        const TombItem *item = tomb_item(tomb, (int32_t)i);
        const bool shows = item && tomb_item_shown(item) && place(world, tomb, figure, item);
        if (!tern_entity_is_null(figure->root)) {
            tern_entity_enable(world, figure->root, TERN_TYPE(TernHidden), !shows);
        }
    }
}

bool tomb_figures_setup(TernApp *app)
{
    return tern_add_system(app, remember_stances, .stage = TERN_PRE_UPDATE) &&
           tern_add_system(app, place_figures, .stage = TERN_FRAME_UPDATE, .labels = {TOMB_PLACE_FIGURES});
}

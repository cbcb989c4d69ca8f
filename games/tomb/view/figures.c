// The items: an entity for each, with one below it for each mesh.
#include "../arms/parts.h"
#include "../camera/camera.h"
#include "eye.h"
#include "meshes.h"
#include "stage.h"

#define SPRITE_KEY ((uint64_t)1 << 32)
#define FLASH_SHADE (-2048.0f)
// Shadow maps are larger than the picture.
#define EVERYWHERE               \
    {                            \
        -1e9f, -1e9f, 1e9f, 1e9f \
    }

enum {
    LONE_MESH = -2
};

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
    const TombOutlook outlook = tomb_outlook(tomb);
    set->before_eye = outlook.eye;
    set->before_target = outlook.target;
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

static TernAsset mesh_of(const Tomb *tomb, TombSet *set, int32_t type, uint32_t mesh)
{
    const TombModel *model = tomb_model_of(tomb->data, type);
    return model && mesh < model->mesh_count
               ? asset_of(tomb, set, tomb->data->mesh_pointers.items[model->first_mesh + mesh])
               : (TernAsset){0};
}

// What decides the entities that a figure needs.
static int32_t outfit_of(const TombItem *item)
{
    return item->lone_mesh.on ? LONE_MESH : item->type;
}

static void dress(TernWorld *world, const Tomb *tomb, TombFigure *figure, const TombItem *item)
{
    const TombStage *stage = tern_resource(world, TombStage);
    const TombLevelData *data = tomb->data;
    const TombModel *model = tomb_model_of(data, item->type);
    const uint32_t meshes = item->lone_mesh.on ? 1 : model ? model->mesh_count : 0;
    tern_despawn(world, figure->root);
    figure->type = outfit_of(item);
    figure->root =
        tern_spawn(world, (TernTransform), (TernParent, .entity = stage->root), (TombCoat), (TernHidden),
                   (TernRenderState, .receive_shadows = TERN_OFF, .cast_shadows = meshes ? TERN_ON : TERN_OFF));
    for (uint32_t i = 0; i < meshes; i++) {
        tern_spawn(world, (TernModel), (TernParent, .entity = figure->root), (TernHidden));
    }
    for (int hand = 0; hand < 2 && item == tomb->lara; hand++) {
        tern_spawn(world, (TernModel), (TernParent, .entity = figure->root), (TernHidden),
                   (TernRenderState, .cast_shadows = TERN_OFF),
                   (TombCoat, .window = EVERYWHERE, .lighting = {0, 0, 0, FLASH_SHADE}));
    }
    for (uint32_t i = 0; !meshes && i < data->sequences.count; i++) {
        const TombSequence *sequence = &data->sequences.items[i];
        if (sequence->type == item->type && (uint16_t)sequence->first < data->sprites.count) {
            const TernAsset asset = asset_of(tomb, stage->set, SPRITE_KEY | (uint16_t)sequence->first);
            tern_spawn(world, (TernModel, .asset = asset), (TernParent, .entity = figure->root));
            break;
        }
    }
}

// The zero asset hides it. Returns the next part.
static TernEntity show_part(TernWorld *world, TernEntity part, TernAsset asset, TernTransform place)
{
    if (tern_entity_is_null(part)) {
        return part;
    }
    if (asset.id && tern_get(world, part, TernModel)->asset.id != asset.id) {
        tern_edit(world, part, TernModel)->asset = asset;
    }
    *tern_edit(world, part, TernTransform) = place;
    tern_entity_enable(world, part, TERN_TYPE(TernHidden), !asset.id);
    return tern_next_sibling(world, part);
}

static TernEntity show_flash(TernWorld *world, const Tomb *tomb, TernEntity part, const TombArm *arm,
                             TernTransform hand)
{
    // Each tick turns it another way.
    const TombAngle roll = {(int32_t)((uint32_t)tomb->state->time.value * 25033u & 0xffff)};
    const float reach = tomb->her->arms.gun == TOMB_UZIS ? 180 : 155;
    hand.position = tern_vec3_add(hand.position, tern_quat_rotate(hand.rotation, tomb_metres(0, reach, 55)));
    hand.rotation = tern_quat_mul(hand.rotation, tomb_quat_of((TombAngle3){TOMB_QUARTERS(-1), {0}, roll}));
    TombSet *set = tern_resource(world, TombStage)->set;
    return show_part(world, part, arm->flash.value > 0 ? mesh_of(tomb, set, TOMB_TYPE_MUZZLE_FLASH, 0) : (TernAsset){0},
                     hand);
}

static void pose_lone_mesh(TernWorld *world, const Tomb *tomb, const TombFigure *figure, const TombItem *item)
{
    const TombStage *stage = tern_resource(world, TombStage);
    const TombStance *before = &figure->before;
    const float behind = before->type == item->type ? 1 - stage->progress : 0;
    const TernVec3 back = tomb_metres_of(tomb_point_sub(before->position, item->position));
    const TernTransform place = {tern_vec3_scale(back, behind),
                                 tern_quat_nlerp(tomb_quat_of(item->rotation), tomb_quat_of(before->rotation), behind),
                                 {1, 1, 1}};
    show_part(world, tern_first_child(world, figure->root),
              mesh_of(tomb, stage->set, item->lone_mesh.type, (uint32_t)item->lone_mesh.mesh), place);
}

static void pose(TernWorld *world, const Tomb *tomb, const TombFigure *figure, const TombItem *item, TernVec3 *center)
{
    const TombStage *stage = tern_resource(world, TombStage);
    const TombModel *model = tomb_model_of(tomb->data, item->type);
    const TombStance now = tomb_stance_of(tomb, item);
    const TernVec3 origin = tomb_metres_of(item->position);
    tern_edit(world, figure->root, TernTransform)->position = origin;
    if (item->lone_mesh.on) {
        pose_lone_mesh(world, tomb, figure, item);
    }
    if (item->lone_mesh.on || !model || model->mesh_count == 0) {
        return;
    }
    tern_array_resize(&stage->set->pose, model->mesh_count);
    TernTransform *meshes = stage->set->pose.items;
    tomb_pose(tomb->data, model, stage->progress != 1 ? &figure->before : &now, &now, stage->progress, meshes);
    *center = item == tomb->lara ? meshes[0].position : *center;
    // From inside her, the camera would show her seams.
    const bool in_the_way = item == tomb->lara && !stage->photo &&
                            tern_vec3_distance(meshes[model->mesh_count - 1].position, stage->eye) < 0.3f;
    TernEntity part = tern_first_child(world, figure->root);
    for (uint32_t i = 0; i < model->mesh_count; i++) {
        const bool hidden = in_the_way || (i < 32 && (item->hidden_meshes >> i & 1));
        meshes[i].position = tern_vec3_sub(meshes[i].position, origin);
        part = show_part(world, part,
                         hidden ? (TernAsset){0} : mesh_of(tomb, stage->set, tomb_mesh_model(tomb, item, i), i),
                         meshes[i]);
    }
    if (item == tomb->lara && model->mesh_count >= TOMB_LARA_MESHES) {
        part = show_flash(world, tomb, part, &now.right, meshes[TOMB_MESH_RIGHT_HAND]);
        show_flash(world, tomb, part, &now.left, meshes[TOMB_MESH_LEFT_HAND]);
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
    if (tern_entity_is_null(figure->root) || figure->type != outfit_of(item)) {
        dress(world, tomb, figure, item);
    }
    pose(world, tomb, figure, item, &center);
    const TombLighting light =
        item->shade < 0 ? tomb_lighting_at(tomb_room(tomb, item->room), center) : (TombLighting){.shade = item->shade};
    const TernVec3 toward = tern_vec3_scale(light.to_light, light.contrast);
    *tern_edit(world, figure->root, TombCoat) =
        (TombCoat){.window = EVERYWHERE,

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

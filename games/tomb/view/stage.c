// The feature, and the rooms.
#include "stage.h"

#include "../effects/effects.h"
#include "../menu/menu.h"
#include "../packs/packs.h"
#include "../race/race.h"
#include "../show/show.h"
#include "meshes.h"
#include "words.h"

static void free_set(TombSet *set)
{
    tomb_textures_free(&set->textures);
    tern_array_free(&set->assets);
    tern_map_free(&set->meshes);
    tern_array_free(&set->rooms);
    tern_array_free(&set->figures);
    tern_array_free(&set->pose);
    tomb_seen_free(&set->seen);
    set->level = set->before_tick = 0;
}

static void destroy_set(void *value)
{
    free_set(*(TombSet **)value);
    tern_free(*(TombSet **)value);
}

TERN_RESOURCE(TombSetOwner, presentation, destroy(destroy_set), opaque(TombSet *, set));

bool tomb_is_watched(const TernWorld *world)
{
    const TernOptions *options = tern_resource(world, TernOptions);
    const TernRenderSettings *settings = tern_resource(world, TernRenderSettings);
    return !options->headless || (settings && settings->offscreen) ||
           (options->screenshot && tern_resource(world, TernFrame)->last);
}

static void strike(TernWorld *world, TombSet *set)
{
    tern_despawn_many(world, set->rooms.items, set->rooms.count);
    for (size_t i = 0; i < set->figures.count; i++) {
        tern_despawn(world, set->figures.items[i].root);
    }
    for (size_t i = 0; i < set->assets.count; i++) {
        tern_asset_free(world, set->assets.items[i]);
    }
    free_set(set);
}

static void build(TernWorld *world, const TombStage *stage, const TombLevel *level)
{
    TombSet *set = stage->set;
    set->level = level->hash;
    if (!tomb_textures_pack(&set->textures, level->data)) {
        tern_log(TERN_LOG_ERROR, "%s is drawn without its textures: %s", level->name, tern_error());
    }
    for (uint32_t i = 0; i < level->data->rooms.count; i++) {
        const TernAsset asset = tomb_room_asset(world, level->data, i);
        tern_array_push(&set->assets, asset);
        tern_array_push(&set->rooms,
                        tern_spawn(world, (TernModel, .asset = asset), (TernParent, .entity = stage->root),
                                   (TernTransform, .position = tomb_room_corner(&level->data->rooms.items[i])),
                                   (TernRenderState, .cast_shadows = TERN_OFF), (TombCoat), (TernHidden)));
    }
}

TERN_SYSTEM(set_stage, write_world(world))
{
    const TombStage *stage = tern_resource(world, TombStage);
    Tomb storage;
    const Tomb *tomb = tomb_is_watched(world) ? tomb_read(world, &storage) : NULL;
    tern_entity_enable(world, stage->root, TERN_TYPE(TernHidden), !tomb);
    if (tomb && tomb->level->hash != stage->set->level) {
        strike(world, stage->set);
        build(world, stage, tomb->level);
    }
}

TernCameraView tomb_stage_view(const TernWorld *world)
{
    const TombStage *stage = tern_resource(world, TombStage);
    const TernHud *hud = tern_resource(world, TernHud);
    const TernAffine place = tern_affine_from_trs(stage->eye, stage->rotation, tern_vec3(1, 1, 1));
    TernCamera lens = *tern_get(world, stage->camera, TernCamera);
    lens.fov_y *= tern_resource(world, TernDrawn)->field_of_view;
    return tern_camera_view(&lens, &place, hud->size.y > 0 ? hud->size.x / hud->size.y : 1);
}

TERN_SYSTEM(show_rooms, write_world(world))
{
    const TombStage *stage = tern_resource(world, TombStage);
    TombSet *set = stage->set;
    Tomb storage;
    const Tomb *tomb = tomb_read(world, &storage);
    if (!tomb || tomb->level->hash != set->level) {
        return;
    }
    const TernCameraView view = tomb_stage_view(world);
    tomb_look_through_portals(&set->seen, tomb, stage->room, &view);
    for (uint32_t slot = 0; slot < set->rooms.count; slot++) {
        const TernEntity room = set->rooms.items[tomb_room_index(tomb, (int32_t)slot)];
        const TombWindow window = set->seen.slots.items[slot].window;
        tern_entity_enable(world, room, TERN_TYPE(TernHidden), !tomb_slot_is_seen(&set->seen, (int32_t)slot));
        *tern_edit(world, room, TombCoat) = (TombCoat){.window = {window.left, window.top, window.right, window.bottom},
                                                       .water = tomb_is_water(tomb, (int32_t)slot),
                                                       .shadowed = true};
    }
    const uint32_t step = (uint32_t)tomb->state->time.value / TOMB_TEXTURE_TICKS;
    if (set->textures.animated && step != set->textures.step) {
        tomb_textures_animate(&set->textures, tomb->data, step);
    }
}

TERN_SYSTEM(raise_curtain, write_world(world))
{
    TombStage *stage = tern_edit_resource(world, TombStage);
    stage->root = tern_spawn(world, (TernTransform), (TernHidden), (TernRenderState, .shader = stage->shader));
    stage->listener = tern_spawn(world, (TernListener, .doppler = 0));
    // It only says which way shadows fall.
    stage->sun = tern_spawn(world, (TernSun, .direction = {0.12f, -1, 0.08f}, .shadow_distance = 24));
    stage->camera =
        tern_spawn(world, (TernCamera, .z_near = 0.04f, .z_far = 400, .background = {0, 0, 0, 255}),
                   (TernCameraAmbient, .sky = {255, 255, 255, 255}), (TernPostEffects, .bloom_strength = 0.35f));
}

static bool setup(TernApp *app, const void *argument)
{
    (void)argument;
    TernWorld *world = tern_app_world(app);
    TombStage stage = {.set = TERN_NEW(TombSet), .rotation = {0, 0, 0, 1}};
    tern_set_resource(world, (TombSetOwner, .set = stage.set));
    const bool painted = tomb_paint_setup(app, &stage.shader);
    tern_set_resource(world, copy(TombStage, stage));
    tomb_bind_defaults(app);
    tern_add_system(app, raise_curtain, .stage = TERN_STARTUP);
    tern_add_system(app, set_stage, .stage = TERN_FRAME_UPDATE, .labels = {TOMB_SET_STAGE}, .after = {"follow_ticks"});
    tern_add_system(app, show_rooms, .stage = TERN_FRAME_UPDATE, .after = {TOMB_AIM_EYE},
                    .before = {TOMB_PLACE_FIGURES});
    return painted && tomb_words_setup(app) && tomb_look_setup(app) && tomb_eye_setup(app) && tomb_figures_setup(app) &&
           tomb_sounds_setup(app) && tomb_sprays_setup(app) && tomb_hud_setup(app) && tomb_photos_setup(app) &&
           tomb_rumble_setup(app) && tomb_stand_ins_setup(app) &&
           tern_app_add_feature(app, &tomb_effects_feature, NULL) &&
           tern_app_add_feature(app, &tomb_packs_feature, NULL) &&
           tern_app_add_feature(app, &tomb_show_feature, NULL) && tern_app_add_feature(app, &tomb_menu_feature, NULL) &&
           tern_app_add_feature(app, &tomb_race_feature, NULL);
}

const TernFeature tomb_view_feature = {
    .name = "tomb_view", .setup = setup, .needs = {"interpolation", "controls", "hud", "ui"}, .presentation = true};

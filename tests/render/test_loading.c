// Assets on their way to the GPU and off it.
#include "rig.h"

RIG_TEST(a_missing_texture_is_named_once_and_a_chequerboard_stands_in)
{
    tern_set(rig->world, rig_place(rig, UNLIT(.asset = TERN_QUAD), 0, 0, 0),
             (TernMaterial, .color_map = tern_asset(rig->world, "walls/gone.png")));
    TernText log = rig_log(rig);
    assert_string_equal(log.items, "1 walls/gone.png: no such file; a magenta chequerboard stands in for it\n");
    assert_pixel(rig, -0.44f, 0.44f, 255, 0, 255);
    assert_pixel(rig, -0.31f, 0.44f, 32, 32, 32);
    tern_array_free(&log);
}

TERN_RESOURCE(Picture, presentation, (TernAsset, image));

TERN_SYSTEM(show_picture, world(world), write_res(TernCanvas, canvas), res(Picture, picture))
{
    tern_sprites_begin(canvas->sprites, NULL);
    tern_sprites_draw_with(canvas->sprites, .texture = tern_canvas_texture(canvas, world, picture->image),
                           .size = {8, 8});
    tern_sprites_end(canvas->sprites);
}

RIG_TEST(a_replaced_image_shows_in_materials_and_sprites)
{
    const TernAsset image = tern_asset(rig->world, "film");
    tern_set(rig->world, rig_place(rig, UNLIT(.asset = TERN_QUAD), 0, 0, 0), (TernMaterial, .color_map = image));
    tern_set_resource(rig->world, (Picture, .image = image));
    assert_true(tern_add_system(rig->app, show_picture, .sets = {TERN_OVERLAY}));
    for (uint8_t i = 1; i < 4; i++) {
        const TernColor8 color = {(uint8_t)(60 * i), 100, 0, 128};
        rig_image(rig, "film", (TernColor8[]){color, color}, i < 3 ? 1 : 2);
        rig_frame(rig, 0);
        assert_pixel(rig, 0, 0, 60 * i, 100, 0);
        assert_pixel(rig, -0.9f, 0.9f, 30 * i, 50, 0);
    }
}

// A strip of squares, each 4 pixels wide, from the left edge.
static void lay_strip(Rig *rig, TernAsset asset, uint32_t squares)
{
    TernVec3 positions[6 * 16], normals[6 * 16];
    for (uint32_t v = 0; v < 6 * squares; v++) {
        static const TernVec2 corners[] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
        const uint32_t square = v / 6;
        positions[v] = tern_vec3(((float)square + corners[v % 6].x) / 8 - 1, corners[v % 6].y / 8, 0);
        normals[v] = tern_vec3(0, 0, 1);
    }
    assert_true(tern_asset_set_geometry(
        rig->world, asset, &(TernMeshData){.vertex_count = 6 * squares, .positions = positions, .normals = normals}));
}

RIG_TEST(a_mesh_can_change_in_every_frame_without_allocating)
{
    const TernAsset strip = rig_quad(rig, (TernMeshAssetDesc){0});
    rig_place(rig, UNLIT(.asset = strip), 0, 0, 0);
    const uint32_t lengths[] = {1, 16, 3, 0, 16, 16, 9, 16, 2, 7};
    size_t before = 0;
    for (size_t i = 0; i < TERN_COUNT(lengths); i++) {
        before = i == 6 ? allocations : before;
        lay_strip(rig, strip, lengths[i]);
        rig_frame(rig, 0);
        assert_int_equal(lit_pixels(rig), lengths[i] * 16);
    }
    assert_int_equal(allocations - before, 0);
    tern_gfx_simulate_loss(tern_resource(rig->world, TernCanvas)->gfx);
    assert_true(tern_app_frame(rig->app, 0));
    rig_frame(rig, 0);
    assert_int_equal(lit_pixels(rig), 7 * 16);
}

RIG_TEST(a_frame_that_does_not_wait_draws_the_rest_until_a_model_is_there)
{
    Builder b = triangle_builder();
    rig_place(rig, UNLIT(.asset = rig_model(rig, &b, TRIANGLE ",'nodes':[{'mesh':0}]")), 0, 0, 0);
    rig_place(rig, UNLIT(.asset = TERN_QUAD), -0.5f, -0.5f, 0);
    rig_settings(rig)->wait_for_assets = TERN_OFF;
    do {
        rig_frame(rig, 0);
        assert_white(rig, -0.5f, -0.5f);
        assert_int_equal(rig->stats.drawn + rig->stats.loading, 2);
    } while (rig->stats.loading);
    assert_white(rig, 0.25f, 0.25f);
}

RIG_TEST(shaders_are_compiled_for_what_is_hidden_out_of_view_or_a_later_level_of_detail)
{
    TernColor8 texel = {255, 255, 255, 255};
    TernMaterialData masked = matte(1, 1, 1);
    masked.alpha = TERN_ALPHA_DATA_MASK;
    const TernEntity near = rig_place(rig, UNLIT(.asset = TERN_CUBE), 0, 0, 3);
    rig_frame(rig, 0);
    const uint32_t at_first = rig->stats.shaders;
    const TernEntity away = rig_place(rig, TERN_VALUE(TernModel, .asset = TERN_CUBE), 9, 0, 0);
    const TernEntity hidden = rig_place(rig, UNLIT(.asset = TERN_CUBE), 0, 0, 0);
    tern_set(rig->world, hidden, (TernHidden), (TernMaterial, .color_map = rig_image(rig, "white", &texel, 1)));
    tern_set(rig->world, near, (TernDetail, .levels = {{rig_quad(rig, (TernMeshAssetDesc){.material = &masked}), 4}}));
    rig_frame(rig, 0);
    assert_int_equal(rig->stats.drawn, 1);
    assert_true(rig->stats.shaders >= at_first + 3);
    const uint32_t loaded = rig->stats.shaders;
    tern_edit(rig->world, away, TernTransform)->position.x = 0;
    tern_edit(rig->world, near, TernTransform)->position.z = 0;
    tern_remove(rig->world, hidden, TernHidden);
    rig_frame(rig, 0);
    assert_int_equal(rig->stats.triangles, 12 + 12 + 2);
    assert_int_equal(rig->stats.shaders, loaded);
}

RIG_TEST(a_hidden_level_has_the_shaders_for_its_poses_and_the_suns_shadows)
{
    rig_settings(rig)->shadows = TERN_ON;
    tern_spawn(rig->world, (TernSun));
    const TernEntity figure = tern_spawn(rig->world, (TernModel, .asset = TERN_CUBE), (TernPose), (TernHidden));
    rig_frame(rig, 0);
    const uint32_t loaded = rig->stats.shaders;
    tern_remove(rig->world, figure, TernHidden);
    rig_frame(rig, 0);
    assert_true(rig->stats.drawn == 1 && rig->stats.depth_draw_calls > 0);
    assert_int_equal(rig->stats.shaders, loaded);
}

TERN_SYSTEM(ask_for_icon, world(world), write_res(TernCanvas, canvas))
{
    tern_canvas_texture(canvas, world, tern_asset(world, "icon.png"));
}

RIG_TEST(an_image_that_only_an_overlay_names_is_read_once)
{
    assert_true(tern_image_data_save_png(&(TernImageData){1, 1, &(TernColor8){1, 2, 3, 255}, NULL}, "icon.png"));
    assert_true(tern_add_system(rig->app, ask_for_icon, .sets = {TERN_OVERLAY}));
    tern_edit_resource(rig->world, TernAssetOptions)->keep_seconds = 0.5f;
    const TernAsset icon = tern_asset(rig->world, "icon.png");
    const uint64_t version = tern_asset_version(rig->world, icon);
    for (int frame = 0; frame < 10; frame++) {
        rig_frame(rig, 0.2);
    }
    assert_int_equal(tern_asset_state(rig->world, icon, TERN_ASSET_IMAGE), TERN_ASSET_READY);
    assert_int_equal(tern_asset_version(rig->world, icon), version);
}

static uint32_t texture_count(const Rig *rig)
{
    return tern_gfx_last_frame_stats(tern_resource(rig->world, TernCanvas)->gfx).textures;
}

RIG_TEST(shadow_maps_outlast_a_glance_at_the_sky)
{
    rig_settings(rig)->shadows = TERN_ON;
    const TernEntity sun = tern_spawn(rig->world, (TernSun));
    tern_spawn(rig->world, (TernModel, .asset = TERN_CUBE));
    rig_frame(rig, 0);
    const uint32_t with_maps = texture_count(rig);
    tern_edit(rig->world, rig->camera, TernTransform)->position.y = 9;
    for (int frame = 0; frame < 4; frame++) {
        rig_frame(rig, 0.1);
        assert_int_equal(texture_count(rig), with_maps);
    }
    tern_despawn(rig->world, sun);
    for (int frame = 0; frame < 30; frame++) {
        rig_frame(rig, 0.2);
    }
    assert_int_equal(texture_count(rig), with_maps - 1);
}

RIG_TEST(what_no_entity_uses_leaves_the_gpu_and_can_come_back)
{
    TernColor8 texel = {255, 255, 255, 255};
    TernMaterialData material = matte(1, 1, 1);
    material.base_color_map.image = 0;
    const TernModel model =
        UNLIT(.asset =
                  rig_quad(rig, (TernMeshAssetDesc){"sign", NULL, &material, &(TernImageData){1, 1, &texel, NULL}, 1}));
    rig_frame(rig, 0);
    const uint32_t empty = texture_count(rig);
    for (int round = 0; round < 2; round++) {
        const TernEntity signs[] = {rig_place(rig, model, -0.5f, 0, 0), rig_place(rig, model, 0.5f, 0, 0)};
        tern_set(rig->world, signs[1], (TernMaterial, .color_map = rig_image(rig, "white", &texel, 1)));
        rig_frame(rig, 0);
        assert_int_equal(lit_pixels(rig), 2 * 32 * 32);
        assert_int_equal(texture_count(rig), empty + 2);
        tern_despawn_many(rig->world, signs, 2);
        for (int frame = 0; frame < 30; frame++) {
            rig_frame(rig, 0.2);
        }
        assert_int_equal(texture_count(rig), empty);
    }
}

RIG_TEST(the_nodes_of_one_file_draw_as_entities_of_their_own)
{
    Builder b = triangle_builder();
    rig_model(rig, &b, TRIANGLE ",'nodes':[{'name':'A','mesh':0,'translation':[9,0,0]},{'name':'B','mesh':0}]");
    rig_place(rig, UNLIT(.asset = tern_asset(rig->world, "model.glb#A")), 0, 0, 0);
    rig_place(rig, UNLIT(.asset = tern_asset(rig->world, "model.glb#B")), -1, -1, 0);
    rig_frame(rig, 0);
    assert_white(rig, 0.25f, 0.25f);
    assert_white(rig, -0.75f, -0.75f);
    assert_near((double)lit_pixels(rig), 32 * 32, 32);
}

int run_loading_tests(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(a_missing_texture_is_named_once_and_a_chequerboard_stands_in),
        rig_test(a_replaced_image_shows_in_materials_and_sprites),
        rig_test(a_mesh_can_change_in_every_frame_without_allocating),
        rig_test(a_frame_that_does_not_wait_draws_the_rest_until_a_model_is_there),
        rig_test(shaders_are_compiled_for_what_is_hidden_out_of_view_or_a_later_level_of_detail),
        rig_test(a_hidden_level_has_the_shaders_for_its_poses_and_the_suns_shadows),
        rig_test(an_image_that_only_an_overlay_names_is_read_once),
        rig_test(shadow_maps_outlast_a_glance_at_the_sky),
        rig_test(what_no_entity_uses_leaves_the_gpu_and_can_come_back),
        rig_test(the_nodes_of_one_file_draw_as_entities_of_their_own),
    };
    return cmocka_run_group_tests_name("loading", tests, NULL, NULL);
}

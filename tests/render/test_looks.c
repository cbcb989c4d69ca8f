// TernMaterial, TernRenderState, TernBillboard and TernDetail.
#include "rig.h"

#define QUAD(...) UNLIT(.asset = TERN_QUAD, __VA_ARGS__)

RIG_TEST(a_material_replaces_the_models_and_entities_that_share_it_share_a_draw)
{
    TernColor8 texels[] = {{200, 100, 0, 255}, {0, 0, 200, 255}};
    const TernMaterial material = TERN_VALUE(TernMaterial, .color = TERN_RGB(0xff80ff), .uv_scale = {2, 1},
                                             .color_map = rig_image(rig, "halves", texels, 2), .pixelated = true);
    for (int i = 0; i < 2; i++) {
        tern_set(rig->world, rig_place(rig, UNLIT(.asset = TERN_QUAD), (float)i - 0.5f, 0, 0),
                 copy(TernMaterial, material));
    }
    rig_frame(rig, 0);
    for (int stripe = 0; stripe < 8; stripe += 2) {
        assert_pixel(rig, -0.875f + 0.25f * (float)stripe, 0, 200, encode(decode(100) * decode(128)), 0);
        assert_pixel(rig, -0.625f + 0.25f * (float)stripe, 0, 0, 0, 200);
    }
    assert_int_equal(rig->stats.draw_calls, 1);
}

RIG_TEST(a_material_that_changes_in_every_frame_shows_at_once_and_settles_in_memory)
{
    const TernEntity entity =
        tern_spawn(rig->world, (TernModel, .asset = TERN_QUAD), (TernMaterial, .emissive = TERN_RGB(0xffffff)));
    size_t before = 0;
    for (int frame = 0; frame < 600; frame++) {
        before = frame == 300 ? allocations : before;
        tern_edit(rig->world, entity, TernMaterial)->emissive_strength = (float)frame / 1200;
        assert_true(tern_app_frame(rig->app, 0));
    }
    assert_int_equal(allocations - before, 0);
    rig_frame(rig, 0);
    assert_pixel(rig, 0, 0, encode(0.5), encode(0.5), encode(0.5));
}

RIG_TEST(a_materials_alpha_cuts_or_blends_when_it_says_so)
{
    TernColor8 texels[] = {{200, 0, 0, 51}, {200, 0, 0, 204}};
    const TernEntity entity = rig_place(rig, UNLIT(.asset = TERN_QUAD), 0, 0, 0);
    const TernAsset map = rig_image(rig, "veil", texels, 2);
    const double shares[][2] = {{1, 1}, {0, 1}, {0.2, 0.8}};
    for (int i = 0; i < 3; i++) {
        tern_set(rig->world, entity,
                 (TernMaterial, .color_map = map, .pixelated = true, .alpha_cutoff = i == 1 ? 0.5f : 0,
                  .transparent = i == 2));
        rig_frame(rig, 0);
        assert_pixel(rig, -0.25f, 0, encode(decode(200) * shares[i][0]), 0, 0);
        assert_pixel(rig, 0.25f, 0, encode(decode(200) * shares[i][1]), 0, 0);
    }
}

RIG_TEST(a_map_follows_its_uv_set_and_transform)
{
    TernColor8 texels[] = {{255, 0, 0, 255}, {0, 255, 0, 255}};
    TernVec2 second[] = {{0, 0}, {0, 0}, {1, 0}, {1, 0}};
    TernMaterialData material = matte(1, 1, 1);
    material.base_color_map = (TernTextureData){0, 1, {.magnify = TERN_FILTER_DATA_NEAREST}, {{-1, 0, 1}, {0, 1, 0}}};
    const TernMeshAssetDesc desc = {"quad", &(TernMeshData){.uvs[1] = second}, &material,
                                    &(TernImageData){2, 1, texels, NULL}, 1};
    rig_place(rig, UNLIT(.asset = rig_quad(rig, desc)), 0, 0, 0);
    rig_frame(rig, 0);
    assert_pixel(rig, 0.25f, 0.25f, 255, 0, 0);
    assert_pixel(rig, 0.25f, -0.25f, 0, 255, 0);
}

RIG_TEST(vertex_lighting_is_matte_and_blends_between_the_corners)
{
    TernVec3 normals[] = {{0, 0, 1}, {1, 0, 0}, {1, 0, 0}, {0, 0, 1}};
    const TernAsset quad = rig_quad(rig, (TernMeshAssetDesc){.mesh = &(TernMeshData){.normals = normals}});
    tern_spawn(rig->world, (TernModel, .asset = quad), (TernRenderState, .shading = TERN_SHADING_VERTEX_LIT));
    tern_spawn(rig->world, (TernSun, .direction = {0, 0, -1}, .intensity = 0.5f));
    rig_frame(rig, 0);
    // Light for each pixel would give 0.7 of the sun in the middle.
    const double grey = encode(0.5 * (0.5 - 1.0 / SIDE));
    assert_pixel(rig, 0, 0, grey, grey, grey);
}

RIG_TEST(a_render_state_overrides_what_it_names_and_passes_down)
{
    TernWorld *world = rig->world;
    tern_edit(world, rig->camera, TernCamera)->background = TERN_RGB(0x000080);
    const TernEntity root =
        tern_spawn(world, (TernRenderState, .shading = TERN_SHADING_UNLIT, .blending = TERN_BLENDING_ADDITIVE));
    const TernEntity plain = tern_spawn(world, (TernTransform), (TernParent, .entity = root));
    TernEntity quads[2];
    for (int i = 0; i < 2; i++) {
        quads[i] = rig_place(rig, TERN_VALUE(TernModel, .asset = TERN_QUAD, .tint = TERN_RGB(0x800000)),
                             (float)i - 0.5f, 0, 0);
        tern_set_parent(world, quads[i], plain);
    }
    tern_set(world, quads[1], (TernRenderState, .blending = TERN_BLENDING_OPAQUE));
    rig_frame(rig, 0);
    assert_pixel(rig, -0.5f, 0, 128, 0, 128);
    assert_pixel(rig, 0.5f, 0, 128, 0, 0);
    tern_disable(world, root, TernRenderState);
    rig_frame(rig, 0);
    assert_black(rig, -0.5f, 0);
    assert_black(rig, 0.5f, 0);
    tern_enable(world, root, TernRenderState);
    tern_set_parent(world, quads[0], (TernEntity){0});
    rig_frame(rig, 0);
    assert_black(rig, -0.5f, 0);
    assert_pixel(rig, 0.5f, 0, 128, 0, 0);
}

RIG_TEST(multiplying_darkens_what_is_behind)
{
    tern_edit(rig->world, rig->camera, TernCamera)->background = TERN_RGB(0xc0c0c0);
    tern_set(rig->world, rig_place(rig, QUAD(.tint = TERN_RGB(0xff8000)), 0, 0, 0),
             (TernRenderState, .blending = TERN_BLENDING_MULTIPLY));
    rig_frame(rig, 0);
    assert_pixel(rig, 0, 0, 0xc0, encode(decode(0xc0) * decode(0x80)), 0);
}

RIG_TEST(a_state_shows_back_faces_or_only_edges)
{
    const TernEntity quad = rig_place(rig, UNLIT(.asset = TERN_QUAD), 0.01f, 0.01f, 0);
    tern_rotate_y(tern_edit(rig->world, quad, TernTransform), TERN_PI);
    rig_frame(rig, 0);
    assert_int_equal(lit_pixels(rig), 0);
    tern_set(rig->world, quad, (TernRenderState, .two_sided = TERN_ON));
    rig_frame(rig, 0);
    assert_int_equal(lit_pixels(rig), 32 * 32);
    tern_edit(rig->world, quad, TernRenderState)->wireframe = TERN_ON;
    rig_frame(rig, 0);
    assert_near((double)lit_pixels(rig), 5 * 32, 8);
}

RIG_TEST(a_billboard_faces_the_camera_and_an_upright_one_only_turns)
{
    // From 60 degrees above, an upright square shows half its height.
    tern_set(rig->world, rig->camera, (TernTransform, .position = {2, 2 * sqrtf(3), 0}));
    tern_edit(rig->world, rig->camera, TernCamera)->look_at = tern_vec3(0, 0, 0);
    const TernEntity quad = rig_place(rig, UNLIT(.asset = TERN_QUAD), 0, 0, 0);
    tern_edit(rig->world, quad, TernTransform)->scale = tern_vec3(-0.5f, 1, 1);
    const size_t expected[] = {0, (size_t)16 * 32, (size_t)16 * 16};
    for (int i = 0; i < 3; i++) {
        rig_frame(rig, 0);
        assert_int_equal(lit_pixels(rig), expected[i]);
        tern_set(rig->world, quad, (TernBillboard, .upright = i == 1));
    }
}

RIG_TEST(a_billboard_shows_while_its_unturned_box_is_out_of_view)
{
    const TernEntity quad = rig_place(rig, UNLIT(.asset = TERN_QUAD), 1.25f, 0, 0);
    tern_rotate_y(tern_edit(rig->world, quad, TernTransform), TERN_PI / 2);
    tern_set(rig->world, quad, (TernBillboard));
    rig_frame(rig, 0);
    assert_int_equal(lit_pixels(rig), 8 * 32);
}

RIG_TEST(detail_follows_the_distance_and_the_setting)
{
    const TernEntity entity = rig_place(rig, UNLIT(.asset = TERN_CUBE), 0, 0, 0);
    tern_set(rig->world, entity, (TernDetail, .levels = {{{0}, 8}, {TERN_QUAD, 4}}));
    const struct {
        float z, detail;
        uint64_t triangles;
    } cases[] = {{1.1f, 1, 12}, {0.9f, 1, 2}, {-2.9f, 0, 2}, {-3.1f, 1, 0}, {-2.9f, 2, 12}, {-3.1f, 2, 2}};
    for (size_t i = 0; i < TERN_COUNT(cases); i++) {
        tern_edit(rig->world, entity, TernTransform)->position.z = cases[i].z;
        rig_settings(rig)->detail = cases[i].detail;
        rig_frame(rig, 0);
        assert_int_equal(rig->stats.triangles, cases[i].triangles);
    }
}

int run_look_tests(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(a_material_replaces_the_models_and_entities_that_share_it_share_a_draw),
        rig_test(a_material_that_changes_in_every_frame_shows_at_once_and_settles_in_memory),
        rig_test(a_materials_alpha_cuts_or_blends_when_it_says_so),
        rig_test(a_map_follows_its_uv_set_and_transform),
        rig_test(vertex_lighting_is_matte_and_blends_between_the_corners),
        rig_test(a_render_state_overrides_what_it_names_and_passes_down),
        rig_test(multiplying_darkens_what_is_behind),
        rig_test(a_state_shows_back_faces_or_only_edges),
        rig_test(a_billboard_faces_the_camera_and_an_upright_one_only_turns),
        rig_test(a_billboard_shows_while_its_unturned_box_is_out_of_view),
        rig_test(detail_follows_the_distance_and_the_setting),
        low_quality_test(vertex_lighting_is_matte_and_blends_between_the_corners),
    };
    return cmocka_run_group_tests_name("looks", tests, NULL, NULL);
}

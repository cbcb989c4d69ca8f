// Colours, against the formulas of docs/light.md.
#include "rig.h"

#define PI 3.14159265358979323846
#define MODEL(...) TERN_VALUE(TernModel, __VA_ARGS__)

// One channel of a surface that faces the camera, under a sun of 1 at `angle` from its normal.
static double sunlit(double base, double metallic, double roughness, double angle)
{
    const double nl = cos(angle), nh = cos(angle / 2), a2 = pow(roughness, 4), k = pow(roughness + 1, 2) / 8;
    const double d = a2 / (PI * pow(nh * nh * (a2 - 1) + 1, 2)), g = nl / (nl * (1 - k) + k);
    const double f0 = 0.04 + (base - 0.04) * metallic, f = f0 + (1 - f0) * pow(1 - nh, 5);
    return ((1 - f) * (1 - metallic) * base / PI + d * g * f / (4 * nl)) * PI * nl;
}

static TernEntity add_sun(Rig *rig, float angle, float intensity)
{
    return tern_spawn(rig->world, (TernSun, .direction = {-sinf(angle), 0, -cosf(angle)}, .intensity = intensity));
}

static void add_even_ambient(Rig *rig, float intensity)
{
    const TernColor8 white = {255, 255, 255, 255};
    tern_set_resource(rig->world, (TernAmbient, .sky = white, .ground = white, .intensity = intensity));
}

RIG_TEST(unlit_tints_and_the_background_come_out_as_given)
{
    const TernAsset quad = rig_quad(rig, (TernMeshAssetDesc){0});
    const TernEntity entity = rig_place(rig, MODEL(.asset = quad, .unlit = true), 0, 0, 0);
    for (int value = 0; value < 256; value++) {
        const TernColor8 color = {(uint8_t)value, (uint8_t)(255 - value), 128, 255};
        tern_edit(rig->world, entity, TernModel)->tint = color;
        tern_edit(rig->world, rig->camera, TernCamera)->background = (TernColor8){color.b, color.r, color.g, 255};
        rig_frame(rig, 0);
        const TernColor8 inside = rig_pixel(rig, 0, 0), outside = rig_pixel(rig, 0.9f, 0.9f);
        assert_memory_equal(&inside, &color, 4);
        assert_true(outside.r == color.b && outside.g == color.r && outside.b == color.g);
    }
}

RIG_TEST(sunlight_follows_the_metallic_roughness_model)
{
    const TernEntity sun = add_sun(rig, 0, 0.5f);
    rig_place(rig, MODEL(.asset = tern_asset(rig->world, "quad")), 0, 0, 0);
    const float cases[][3] = {{0, 1, 0}, {0, 0.5f, 0}, {1, 1, 0}, {0, 0.7f, 1}, {0.6f, 0.4f, 0.7f}};
    for (size_t i = 0; i < TERN_COUNT(cases); i++) {
        const float metallic = cases[i][0], roughness = cases[i][1], angle = cases[i][2];
        TernMaterialData material = matte(0.9f, 0.3f, 0);
        material.metallic = metallic;
        material.roughness = roughness;
        rig_quad(rig, (TernMeshAssetDesc){.material = &material});
        tern_edit(rig->world, sun, TernSun)->direction = tern_vec3(-3 * sinf(angle), 0, -3 * cosf(angle));
        rig_frame(rig, 0);
        assert_pixel(rig, 0, 0, encode(0.5 * sunlit(0.9, metallic, roughness, angle)),
                     encode(0.5 * sunlit(0.3, metallic, roughness, angle)),
                     encode(0.5 * sunlit(0, metallic, roughness, angle)));
    }
}

RIG_TEST(the_brightest_visible_sun_shines_and_turns_with_its_entity)
{
    const TernMaterialData material = matte(1, 1, 1);
    rig_place(rig, MODEL(.asset = rig_quad(rig, (TernMeshAssetDesc){.material = &material})), 0, 0, 0);
    add_sun(rig, 0, 0.1f);
    tern_rotate_y(tern_edit(rig->world, add_sun(rig, 0, 0.6f), TernTransform), 1);
    tern_set(rig->world, add_sun(rig, 0, 9), (TernHidden));
    rig_frame(rig, 0);
    const double grey = encode(0.6 * sunlit(1, 0, 1, 1));
    assert_pixel(rig, 0, 0, grey, grey, grey);
}

RIG_TEST(bright_light_rolls_off_and_exposure_scales_it)
{
    rig_place(rig, MODEL(.asset = rig_quad(rig, (TernMeshAssetDesc){0})), 0, 0, 0);
    add_even_ambient(rig, 0.5f);
    tern_edit(rig->world, rig->camera, TernCamera)->exposure = 2;
    rig_frame(rig, 0);
    assert_pixel(rig, 0, 0, encode(0.9), encode(0.9), encode(0.9));
}

RIG_TEST(flat_ambient_light_shows_in_metal)
{
    tern_set_resource(rig->world,
                      (TernAmbient, .sky = {222, 233, 255, 255}, .ground = {140, 130, 120, 255}, .intensity = 0.4f));
    const TernMaterialData metal = tern_material_data_default();
    rig_place(rig, MODEL(.asset = rig_quad(rig, (TernMeshAssetDesc){.material = &metal})), 0, 0, 0);
    rig_frame(rig, 0);
    // Level with the horizon, a white mirror shows half sky and half ground.
    assert_pixel(rig, 0, 0, encode(0.2 * (decode(222) + decode(140))), encode(0.2 * (decode(233) + decode(130))),
                 encode(0.2 * (decode(255) + decode(120))));
}

RIG_TEST(a_camera_can_have_its_own_ambient_light_with_any_way_up)
{
    add_even_ambient(rig, 1);
    const TernMaterialData white = matte(1, 1, 1);
    rig_place(rig, MODEL(.asset = rig_quad(rig, (TernMeshAssetDesc){.material = &white})), 0, 0, 0);
    const TernVec3 ups[] = {{0, 0, 7}, {0, 0, -1}, {1, 0, 0}, {0, 0, 0}};
    const double skies[] = {1, 0, 0.5, 0.5};
    for (size_t i = 0; i < TERN_COUNT(ups); i++) {
        tern_set(
            rig->world, rig->camera,
            (TernCameraAmbient, .sky = {255, 0, 0, 255}, .ground = {0, 0, 255, 255}, .intensity = 0.5f, .up = ups[i]));
        rig_frame(rig, 0);
        assert_pixel(rig, 0, 0, encode(0.5 * skies[i]), 0, encode(0.5 * (1 - skies[i])));
    }
}

RIG_TEST(texture_factor_vertex_colour_and_tint_multiply_in_linear_light)
{
    TernColor8 texels[] = {{200, 128, 64, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {255, 255, 255, 255}};
    TernColor colors[] = {{1, 0.5f, 1, 1}, {1, 0.5f, 1, 1}, {1, 0.5f, 1, 1}, {1, 0.5f, 1, 1}};
    TernMaterialData material = matte(0.5f, 1, 1);
    material.unlit = true;
    material.base_color_map.image = 0;
    material.base_color_map.sampler.magnify = TERN_FILTER_DATA_NEAREST;
    const TernAsset quad = rig_quad(rig, (TernMeshAssetDesc){.mesh = &(TernMeshData){.colors = colors},
                                                             .material = &material,
                                                             .images = &(TernImageData){2, 2, texels, NULL},
                                                             .image_count = 1});
    rig_place(rig, MODEL(.asset = quad, .tint = TERN_RGB(0xffff80)), 0, 0, 0);
    rig_frame(rig, 0);
    assert_pixel(rig, -0.25f, 0.25f, encode(decode(200) / 2), encode(decode(128) / 2),
                 encode(decode(64) * decode(128)));
    assert_pixel(rig, 0.25f, 0.25f, 0, encode(0.5), 0);
    assert_pixel(rig, -0.25f, -0.25f, 0, 0, 128);
}

RIG_TEST(the_other_maps_feed_their_terms)
{
    TernColor8 texels[] = {{0, 153, 77, 255}, {128, 0, 0, 255}, {0, 0, 128, 255}};
    const TernImageData images[] = {{1, 1, texels, NULL}, {1, 1, texels + 1, NULL}, {1, 1, texels + 2, NULL}};
    TernMaterialData material = matte(0.5f, 0.5f, 0.5f);
    material.metallic = 1;
    material.emissive = tern_vec3(1, 1, 0.5f);
    material.metallic_roughness_map.image = 0;
    material.occlusion_map.image = 1;
    material.emissive_map.image = 2;
    const TernAsset quad =
        rig_quad(rig, (TernMeshAssetDesc){.material = &material, .images = images, .image_count = 3});
    rig_place(rig, MODEL(.asset = quad), 0, 0, 0);
    add_sun(rig, 1, 1);
    add_even_ambient(rig, 0.4f);
    rig_frame(rig, 0);
    const double metallic = 77 / 255.0, f0 = 0.04 + 0.46 * metallic;
    const double light = sunlit(0.5, metallic, 0.6, 1) + 0.4 * (0.5 * (1 - metallic) * (1 - f0) + f0) * 128 / 255;
    assert_pixel(rig, 0, 0, encode(light), encode(light), encode(light + decode(128) / 2));
}

RIG_TEST(a_normal_map_tilts_right_and_up_with_or_without_tangents)
{
    TernColor8 texel = {204, 204, 195, 255}; // 0.6, 0.6, 0.53.
    TernVec4 tangents[] = {{1, 0, 0, 1}, {1, 0, 0, 1}, {1, 0, 0, 1}, {1, 0, 0, 1}};
    TernMaterialData material = matte(1, 1, 1);
    material.normal_map.image = 0;
    TernMeshAssetDesc desc = {.material = &material, .images = &(TernImageData){1, 1, &texel, NULL}, .image_count = 1};
    rig_place(rig, MODEL(.asset = rig_quad(rig, desc)), -0.5f, 0, 0);
    desc.name = "with tangents";
    desc.mesh = &(TernMeshData){.tangents = tangents};
    rig_place(rig, MODEL(.asset = rig_quad(rig, desc)), 0.5f, 0, 0);
    const TernEntity sun = add_sun(rig, 0, 0.5f);
    const TernVec3 directions[] = {{-1, 0, 0}, {0, -1, 0}, {1, 0, 0}, {0, 1, 0}};
    for (size_t i = 0; i < 4; i++) {
        tern_edit(rig->world, sun, TernSun)->direction = directions[i];
        rig_frame(rig, 0);
        // The diffuse term, and a rough surface's shine of about 0.013.
        const double grey = i < 2 ? encode(0.5 * 0.6 * (0.958 + 0.017)) : 0;
        assert_pixel(rig, -0.5f, 0, grey, grey, grey);
        assert_pixel(rig, 0.5f, 0, grey, grey, grey);
    }
}

RIG_TEST(alpha_is_ignored_cut_or_blended_as_the_material_says)
{
    tern_edit(rig->world, rig->camera, TernCamera)->background = TERN_RGB(0x0000c0);
    rig_place(rig, MODEL(.asset = tern_asset(rig->world, "quad"), .unlit = true), 0, 0, 0);
    const struct {
        TernAlphaData mode;
        float alpha, covers;
    } cases[] = {{TERN_ALPHA_DATA_OPAQUE, 0.1f, 1},
                 {TERN_ALPHA_DATA_MASK, 0.49f, 0},
                 {TERN_ALPHA_DATA_MASK, 0.51f, 1},
                 {TERN_ALPHA_DATA_BLEND, 0.25f, 0.25f}};
    for (size_t i = 0; i < TERN_COUNT(cases); i++) {
        TernMaterialData material = matte(0.6f, 0, 0);
        material.alpha = cases[i].mode;
        material.base_color.a = cases[i].alpha;
        rig_quad(rig, (TernMeshAssetDesc){.material = &material});
        rig_frame(rig, 0);
        assert_pixel(rig, 0, 0, encode(0.6 * cases[i].covers), 0, encode(decode(0xc0) * (1 - cases[i].covers)));
    }
}

RIG_TEST(see_through_entities_blend_from_back_to_front_behind_solid_ones)
{
    const TernAsset a = rig_quad(rig, (TernMeshAssetDesc){0}), b = rig_quad(rig, (TernMeshAssetDesc){.name = "b"});
    rig_place(rig, MODEL(.asset = a, .tint = {200, 0, 0, 102}, .unlit = true), 0, 0, 2);
    rig_place(rig, MODEL(.asset = a, .tint = {0, 0, 200, 102}, .unlit = true), 0, 0, 0);
    rig_place(rig, MODEL(.asset = b, .tint = {0, 200, 0, 102}, .unlit = true), 0, 0, 1);
    rig_place(rig, MODEL(.asset = b, .tint = {9, 9, 9, 255}, .unlit = true), 0.7f, 0, 3);
    rig_frame(rig, 0);
    const double layer = 0.4 * decode(200);
    assert_pixel(rig, 0, 0, encode(layer), encode(layer * 0.6), encode(layer * 0.36));
    assert_pixel(rig, 0.4f, 0, 9, 9, 9);
}

RIG_TEST(mirrored_meshes_are_lit_as_their_originals)
{
    add_sun(rig, 0, 0.5f);
    const TernAsset quad = tern_asset(rig->world, "quad");
    TernEntity quads[4];
    for (int i = 0; i < 4; i++) {
        quads[i] = rig_place(rig, MODEL(.asset = quad), i % 2 ? 0.5f : -0.5f, i / 2 ? -0.5f : 0.5f, 0);
        TernTransform *t = tern_edit(rig->world, quads[i], TernTransform);
        t->scale.x = i % 2 ? -1 : 1;
        tern_rotate_y(t, i / 2 ? TERN_PI : 0);
    }
    const double lit = encode(0.5 * sunlit(1, 0, 1, 0));
    for (int two_sided = 0; two_sided < 2; two_sided++) {
        TernMaterialData material = matte(1, 1, 1);
        material.two_sided = two_sided;
        rig_quad(rig, (TernMeshAssetDesc){.material = &material});
        rig_frame(rig, 0);
        const double back = two_sided ? lit : 0;
        assert_pixel(rig, -0.5f, 0.5f, lit, lit, lit);
        assert_pixel(rig, 0.5f, 0.5f, lit, lit, lit);
        assert_pixel(rig, -0.5f, -0.5f, back, back, back);
        assert_pixel(rig, 0.5f, -0.5f, back, back, back);
    }
}

RIG_TEST(normals_stay_upright_on_a_stretched_mesh)
{
    // Halving z turns a normal of (2, 0, 1) into (1, 0, 1).
    TernVec3 normals[] = {{2, 0, 1}, {2, 0, 1}, {2, 0, 1}, {2, 0, 1}};
    const TernMaterialData material = matte(1, 1, 1);
    const TernAsset quad =
        rig_quad(rig, (TernMeshAssetDesc){.mesh = &(TernMeshData){.normals = normals}, .material = &material});
    tern_edit(rig->world, rig_place(rig, MODEL(.asset = quad), 0, 0, 0), TernTransform)->scale.z = 0.5f;
    add_sun(rig, 0, 0.5f);
    rig_frame(rig, 0);
    const double n = sqrt(0.5), grey = encode(0.5 * n * (0.96 + 0.04 / pow(n + 1, 2)));
    assert_pixel(rig, 0, 0, grey, grey, grey);
}

int run_shading_tests(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(unlit_tints_and_the_background_come_out_as_given),
        rig_test(sunlight_follows_the_metallic_roughness_model),
        rig_test(the_brightest_visible_sun_shines_and_turns_with_its_entity),
        rig_test(bright_light_rolls_off_and_exposure_scales_it),
        rig_test(flat_ambient_light_shows_in_metal),
        rig_test(a_camera_can_have_its_own_ambient_light_with_any_way_up),
        rig_test(texture_factor_vertex_colour_and_tint_multiply_in_linear_light),
        rig_test(the_other_maps_feed_their_terms),
        rig_test(a_normal_map_tilts_right_and_up_with_or_without_tangents),
        rig_test(alpha_is_ignored_cut_or_blended_as_the_material_says),
        rig_test(see_through_entities_blend_from_back_to_front_behind_solid_ones),
        rig_test(mirrored_meshes_are_lit_as_their_originals),
        rig_test(normals_stay_upright_on_a_stretched_mesh),
        low_quality_test(unlit_tints_and_the_background_come_out_as_given),
        low_quality_test(sunlight_follows_the_metallic_roughness_model),
        low_quality_test(texture_factor_vertex_colour_and_tint_multiply_in_linear_light),
        low_quality_test(mirrored_meshes_are_lit_as_their_originals),
    };
    return cmocka_run_group_tests_name("shading", tests, NULL, NULL);
}

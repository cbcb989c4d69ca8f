// Materials, images, cameras and lights.
#include "builder.h"
#include "support/scratch.h"

#define ONE_TEXTURE                                                                                                    \
    "'textures':[{'source':0}],'materials':[{'pbrMetallicRoughness':{'baseColorTexture':{'index':0}},'normalTexture':" \
    "{'index':0}}]"

static TernText green_png(void)
{
    TernColor8 green = {0, 255, 0, 255};
    TernText file = {0};
    file.items = tern_image_data_encode_png(&(TernImageData){1, 1, &green, NULL}, &file.count);
    return file;
}

static Builder png_builder(void)
{
    Builder b = {0};
    TernText png = green_png();
    add_view(&b, png.items, png.count, 0);
    tern_array_free(&png);
    return b;
}

static void count_warning(void *user, TernLogLevel level, const char *message)
{
    *(int *)user += level == TERN_LOG_WARNING && strstr(message, "test.gltf");
}

TEST(an_empty_material_has_the_defaults_of_the_specification)
{
    TernModelData *model = load_model(&(Builder){0}, "'materials':[{}]");
    const TernMaterialData both[] = {model->materials[0], tern_material_data_default()};
    for (size_t i = 0; i < 2; i++) {
        const TernMaterialData *m = &both[i];
        assert_true(m->base_color.r == 1 && m->base_color.a == 1 && m->metallic == 1 && m->roughness == 1);
        assert_true(m->alpha == TERN_ALPHA_DATA_OPAQUE && m->alpha_cutoff == 0.5f && !m->two_sided && !m->unlit);
        assert_true(m->normal_scale == 1 && m->occlusion_strength == 1 && m->emissive.x == 0 && !*m->name &&
                    !m->extras);
        assert_true(m->base_color_map.image == -1 && m->emissive_map.image == -1);
    }
    tern_model_data_destroy(model);
}

TEST(a_full_material_is_read)
{
    Builder b = png_builder();
    TernModelData *model = load_model(
        &b,
        "'images':[{'bufferView':0},{'bufferView':0},{'bufferView':0},{'bufferView':0},{'bufferView':0}],"
        "'textures':[{'source':4},{'source':3},{'source':2},{'source':1},{'source':0}],"
        "'materials':[{'name':'brass','alphaMode':'MASK','alphaCutoff':0.25,'doubleSided':true,"
        "'pbrMetallicRoughness':{'baseColorFactor':[0.5,0.25,0,0.75],'metallicFactor':0.5,'roughnessFactor':0.125,"
        "'baseColorTexture':{'index':0},'metallicRoughnessTexture':{'index':1}},'normalTexture':{'index':2,'scale':2},"
        "'occlusionTexture':{'index':3,'texCoord':1,'strength':0.5},'emissiveTexture':{'index':4},"
        "'emissiveFactor':[1,0.5,0],'extensions':{'KHR_materials_unlit':{},'VENDOR_other':7,"
        "'KHR_materials_emissive_strength':{'emissiveStrength':8}}}]");
    const TernMaterialData *m = &model->materials[0];
    assert_string_equal(m->name, "brass");
    assert_true(m->alpha == TERN_ALPHA_DATA_MASK && m->alpha_cutoff == 0.25f && m->two_sided && m->unlit);
    assert_true(m->base_color.g == 0.25f && m->base_color.a == 0.75f && m->metallic == 0.5f && m->roughness == 0.125f);
    assert_true(m->base_color_map.image == 4 && m->metallic_roughness_map.image == 3 && m->normal_map.image == 2);
    assert_true(m->occlusion_map.image == 1 && m->occlusion_map.uv_set == 1 && m->emissive_map.image == 0);
    assert_true(m->normal_scale == 2 && m->occlusion_strength == 0.5f);
    assert_vec3(m->emissive, 8, 4, 0);
    assert_true(!model->images[4].stand_in && model->images[4].image.pixels[0].g == 255 && !model->images[4].path);
    assert_ptr_equal(model->images[4].image.pixels, model->images[0].image.pixels);
    tern_model_data_destroy(model);
}

TEST(samplers_follow_the_names_of_their_numbers)
{
    const TernFilterData linear = TERN_FILTER_DATA_LINEAR, nearest = TERN_FILTER_DATA_NEAREST;
    const int cases[][3] = {{9728, nearest, TERN_FILTER_DATA_NONE},
                            {9729, linear, TERN_FILTER_DATA_NONE},
                            {9984, nearest, nearest},
                            {9985, linear, nearest},
                            {9986, nearest, linear},
                            {9987, linear, linear}};
    for (size_t i = 0; i < TERN_COUNT(cases); i++) {
        Builder b = png_builder();
        char *body = tern_text_format("'images':[{'bufferView':0}],'textures':[{'source':0,'sampler':0}],"
                                      "'samplers':[{'magFilter':9728,'minFilter':%d,'wrapS':33071,'wrapT':33648}],"
                                      "'materials':[{'emissiveTexture':{'index':0}}]",
                                      cases[i][0]);
        TernModelData *model = load_model(&b, body);
        const TernSamplerData s = model->materials[0].emissive_map.sampler;
        assert_true(s.wrap_u == TERN_WRAP_DATA_CLAMP && s.wrap_v == TERN_WRAP_DATA_MIRROR && s.magnify == nearest);
        assert_int_equal(s.minify, cases[i][1]);
        assert_int_equal(s.mip, cases[i][2]);
        tern_model_data_destroy(model);
        tern_free(body);
    }
}

TEST(a_texture_transform_scales_then_turns_then_moves)
{
    Builder b = png_builder();
    TernModelData *model = load_model(&b, "'images':[{'bufferView':0}],'textures':[{'source':0}],'materials':[{"
                                          "'emissiveTexture':{'index':0,'extensions':{'KHR_texture_transform':"
                                          "{'offset':[5,7],'rotation':0.5,'scale':[2,3],'texCoord':1}}}}]");
    const TernTextureData *map = &model->materials[0].emissive_map;
    const double expected[2][3] = {{2 * cos(0.5), 3 * sin(0.5), 5}, {-2 * sin(0.5), 3 * cos(0.5), 7}};
    for (int i = 0; i < 6; i++) {
        assert_near(map->uv_transform[i / 3][i % 3], expected[i / 3][i % 3], 1e-6);
    }
    assert_int_equal(map->uv_set, 1);
    tern_model_data_destroy(model);
}

TEST(an_image_file_is_found_beside_the_model)
{
    TernText png = green_png(),
             text = build_gltf(&(Builder){0}, "'images':[{'uri':'My%20Maps/a.png'}]," ONE_TEXTURE, NULL);
    put_file("dir/my maps/A.PNG", png.items, png.count);
    TernModelData *model = checked(tern_model_data_parse(NULL, "dir/m.gltf", text.items, text.count, NULL));
    assert_true(!model->images[0].stand_in && model->images[0].image.pixels[0].g == 255 && !model->warning_count);
    assert_string_equal(model->images[0].path, "dir/My Maps/a.png");
    tern_model_data_destroy(model);

    model = checked(
        tern_model_data_parse(NULL, "m.gltf", text.items, text.count, &(TernModelDataOptions){.skip_images = true}));
    assert_true(model->images[0].stand_in && !model->warning_count);
    tern_model_data_destroy(model);
    tern_array_free(&png);
    tern_array_free(&text);
}

TEST(a_missing_or_damaged_texture_is_a_warning_and_a_stand_in)
{
    static const char *const cases[][2] = {
        {"'uri':'gone.png'", "test.gltf: images[0].uri: gone.png: no such file; using a stand-in"},
        {"'uri':'C:\\\\Users\\\\a.png'", "not a path relative to the model"},
        {"'uri':'data:image/png;base64,AAAA'", "images[0]: not a PNG"},
        {"'bufferView':1", "images[0]: the PNG is cut off"},
    };
    for (size_t i = 0; i < TERN_COUNT(cases); i++) {
        Builder b = png_builder();
        TernText png = green_png();
        add_view(&b, png.items, 50, 0);
        char *body = tern_text_format("'images':[{%s},{'uri':'unused.ktx2'}]," ONE_TEXTURE, cases[i][0]);
        int logged = 0;
        const TernLogSink usual = tern_log_set_sink((TernLogSink){.write = count_warning, .user = &logged});
        TernModelData *model = load_model(&b, body);
        tern_log_set_sink(usual);
        assert_true(logged == 1 && model->warning_count == 1);
        assert_contains(model->warnings[0], cases[i][1]);
        assert_true(model->images[0].stand_in);
        assert_memory_equal(model->images[0].image.pixels, "\xff\0\xff\xff", 4);
        assert_true(model->materials[0].base_color_map.image == 0 && model->materials[0].normal_map.image == -1);
        tern_model_data_destroy(model);
        tern_free(body);
        tern_array_free(&png);
    }
}

TEST(images_past_a_limit_refuse_the_model)
{
    static const char *const messages[] = {"images[0]: 32768 x 32768 pixels are past the limit",
                                           "images: they unpack to 512 MiB, more than the limit of 256 MiB"};
    for (int i = 0; i < 2; i++) {
        Builder b = {0};
        TernText png = green_png();
        const uint8_t high = i ? 0x20 : 0x80;
        memcpy(png.items + 16, (const uint8_t[]){0, 0, high, 0, 0, 0, high, 0}, 8);
        seal_chunk(&png, 8, 13);
        add_view(&b, png.items, 33, 0);
        add_view(&b, png.items, 33, 0);
        assert_null(try_model(&b, "'images':[{'bufferView':0},{'bufferView':1}],'textures':[{'source':0},{'source':1}],"
                                  "'materials':[{'normalTexture':{'index':0},'emissiveTexture':{'index':1}}]"));
        assert_error_contains(messages[i]);
        tern_array_free(&png);
    }
}

TEST(cameras_and_lights_are_read)
{
    TernModelData *model =
        load_model(&(Builder){0},
                   "'cameras':[{'type':'perspective','perspective':{'yfov':0.75,'znear':0.25}},"
                   "{'type':'orthographic','orthographic':{'xmag':2,'ymag':3,'znear':0,'zfar':9}}],"
                   "'extensions':{'KHR_lights_punctual':{'lights':[{'type':'directional'},{'type':'point','range':4},"
                   "{'type':'spot','color':[1,0.5,0],'intensity':20,'spot':{'innerConeAngle':0.25}}]}},"
                   "'nodes':[{'camera':1},{'extensions':{'KHR_lights_punctual':{'light':2}}}]");
    const TernCameraData *c = model->cameras;
    assert_true(!c[0].orthographic && c[0].fov_y == 0.75f && c[0].z_near == 0.25f && isinf(c[0].z_far) &&
                c[0].aspect == 0);
    assert_true(c[1].orthographic && c[1].half_width == 2 && c[1].half_height == 3 && c[1].z_far == 9);
    const TernLightData *l = model->lights;
    assert_true(l[0].kind == TERN_LIGHT_DATA_DIRECTIONAL && l[0].intensity == 1 && l[0].color.z == 1 &&
                isinf(l[0].range));
    assert_true(l[1].kind == TERN_LIGHT_DATA_POINT && l[1].range == 4);
    assert_true(l[2].kind == TERN_LIGHT_DATA_SPOT && l[2].intensity == 20 && l[2].color.y == 0.5f &&
                l[2].inner_angle == 0.25f);
    assert_near(l[2].outer_angle, atan(1), 1e-6);
    assert_true(model->nodes[0].camera == 1 && model->nodes[0].light == -1 && model->nodes[1].light == 2);
    tern_model_data_destroy(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_empty_material_has_the_defaults_of_the_specification),
        cmocka_unit_test(a_full_material_is_read),
        cmocka_unit_test(samplers_follow_the_names_of_their_numbers),
        cmocka_unit_test(a_texture_transform_scales_then_turns_then_moves),
        scratch_test(an_image_file_is_found_beside_the_model),
        cmocka_unit_test(a_missing_or_damaged_texture_is_a_warning_and_a_stand_in),
        cmocka_unit_test(images_past_a_limit_refuse_the_model),
        cmocka_unit_test(cameras_and_lights_are_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// Twenty-nine pixels that XNA's formulas fix. docs/gfx-effects.md gives the formulas.
#include "rig.h"

static const TernSpritesDesc point_sprites = {.sampler.filter = TERN_TEXTURE_FILTER_NEAREST};

static void draw_stretched(TernTexture texture, uint32_t flip)
{
    tern_sprites_begin(rig.sprites, &point_sprites);
    tern_sprites_draw_with(rig.sprites, .texture = texture, .size = {SIZE, SIZE}, .flip = flip);
    assert_true(tern_sprites_end(rig.sprites));
}

TEST(a_clear_ignores_the_colour_mask)
{
    TernDrawState masked = no_cull;
    masked.blend.locked_channels[0] = TERN_CHANNEL_ALL;
    draw_flat(whole_quad(RED), &masked);
    clear_to(BLUE);
    assert_middle(BLUE);
    draw_flat(whole_quad(RED), &masked);
    assert_middle(BLUE);
}

TEST(a_sprite_is_upright)
{
    draw_stretched(four_colors(), 0);
    assert_pixel(16, 16, RED);
    assert_pixel(48, 16, GREEN);
    assert_pixel(16, 48, BLUE);
}

TEST(a_sprite_flips_and_turns_clockwise)
{
    draw_stretched(four_colors(), TERN_FLIP_X);
    assert_pixel(16, 16, GREEN);
    tern_sprites_begin(rig.sprites, &point_sprites);
    tern_sprites_draw_with(rig.sprites, .texture = four_colors(), .origin = {1, 1}, .position = {32, 32},
                           .scale = {32, 32}, .rotation = TERN_PI / 2);
    assert_true(tern_sprites_end(rig.sprites));
    assert_pixel(16, 16, BLUE);
}

TEST(a_target_reads_back_and_samples_upright)
{
    const TernTexture target = make_target((TernTextureDesc){0});
    assert_true(tern_gfx_set_target(gfx, target));
    draw_stretched(four_colors(), 0);
    assert_texel(target, 16, 16, RED);
    assert_true(tern_gfx_set_target(gfx, rig.target));
    draw_stretched(target, 0);
    assert_pixel(16, 16, RED);
}

TEST(unlit_basic_premultiplies_its_colour)
{
    TernStockEffect effect = staged(TERN_STOCK_BASIC);
    effect.vertex_color = true;
    effect.diffuse = tern_vec3(0.6f, 1, 1);
    effect.alpha = 0.8f;
    draw_stock(&effect, whole_quad(RGBA(200, 100, 50, 255)), NULL);
    assert_middle(RGBA(96, 80, 40, 204));
}

TEST(the_blend_modes_weigh_source_and_destination)
{
    const TernBlendMode modes[] = {TERN_BLEND_PREMULTIPLIED, TERN_BLEND_STRAIGHT, TERN_BLEND_ADDITIVE};
    const TernColor8 expected[] = {{100, 100, 100, 255}, {50, 75, 100, 191}, {50, 125, 200, 255}};
    for (int i = 0; i < 3; i++) {
        clear_to(RGBA(0, 100, 200, 255));
        draw_flat(whole_quad(RGBA(100, 50, 0, 128)), &(TernDrawState){.blend.mode = modes[i]});
        assert_middle(expected[i]);
    }
}

static void draw_dual(TernColor8 first, TernColor8 second, float blue)
{
    TernStockEffect effect = staged(TERN_STOCK_DUAL_TEXTURE);
    effect.map.texture = solid_texture(first);
    effect.second_map.texture = solid_texture(second);
    effect.diffuse.z = blue;
    clear_to(BLACK);
    draw_stock(&effect, whole_quad(WHITE), NULL);
}

TEST(dual_texture_doubles_the_colour)
{
    draw_dual(RGBA(100, 100, 100, 255), WHITE, 1);
    assert_middle(RGBA(200, 200, 200, 255));
    draw_dual(WHITE, RGBA(100, 100, 100, 255), 1);
    assert_middle(RGBA(200, 200, 200, 255));
}

TEST(dual_texture_leaves_alpha_undoubled)
{
    draw_dual(RGBA(100, 150, 200, 255), RGBA(128, 64, 192, 128), 0.5f);
    assert_middle(RGBA(100, 75, 151, 128));
}

static void draw_environment(TernColor8 c, float amount, float fresnel, float tint)
{
    const TernColor8 faces[] = {c, c, c, c, c, c};
    TernStockEffect effect = staged(TERN_STOCK_ENVIRONMENT_MAP);
    effect.map.texture = solid_texture(RGBA(200, 100, 50, 255));
    effect.lights[0].enabled = false;
    effect.emissive = tern_vec3(0.5f, 0.5f, 0.5f);
    effect.environment.cube = tern_texture_create(
        gfx, &(TernTextureDesc){.kind = TERN_TEXTURE_CUBE, .width = 1, .height = 1, .pixels = faces});
    effect.environment.amount = amount;
    effect.environment.fresnel = fresnel;
    effect.environment.specular = tern_vec3(tint, tint, tint);
    draw_stock(&effect, whole_quad(WHITE), NULL);
}

TEST(an_environment_amount_of_zero_shows_the_texture)
{
    draw_environment(GREEN, 0, 0, 0);
    assert_middle(RGBA(100, 50, 25, 255));
}

TEST(an_environment_amount_of_one_shows_the_cube)
{
    draw_environment(RGBA(128, 128, 128, 255), 1, 0, 0);
    assert_middle(RGBA(128, 128, 128, 255));
}

TEST(environment_specular_adds_the_cubes_alpha)
{
    draw_environment(GREEN, 0, 0, 0.25f);
    assert_middle(RGBA(164, 114, 89, 255));
}

TEST(fresnel_weakens_a_reflection_seen_head_on)
{
    draw_environment(GREEN, 1, 1, 0);
    assert_middle(RGBA(90, 70, 23, 255));
}

// `moved` is the bone that moves by +1; the quad should land on x = 16 + 16 * `place`.
static void check_skinned(int moved, TernVec4 weights, int weights_per_vertex, int place)
{
    TernAffine bones[TERN_MAX_STOCK_BONES];
    for (int i = 0; i < TERN_MAX_STOCK_BONES; i++) {
        bones[i] = tern_affine_identity();
    }
    bones[moved].m[0][3] = 1;
    TernStockEffect effect = staged(TERN_STOCK_SKINNED);
    effect.lights[0].enabled = false;
    effect.emissive = tern_vec3(1, 0, 0);
    effect.map.texture = solid_texture(WHITE);
    effect.skin.bones = bones;
    effect.skin.bone_count = TERN_MAX_STOCK_BONES;
    effect.skin.weights_per_vertex = weights_per_vertex;
    Quad quad = quad_between(-0.75f, -0.5f, -0.25f, 0.5f, 0, WHITE);
    for (int i = 0; i < 4; i++) {
        quad.corners[i].weights = weights;
        quad.corners[i].joints[1] = (uint8_t)moved;
    }
    clear_to(BLACK);
    draw_stock(&effect, quad, NULL);
    for (int i = 0; i < 3; i++) {
        assert_pixel(16 + 16 * i, 32, i == place ? RED : BLACK);
    }
}

TEST(a_skin_rests_on_an_identity_bone)
{
    check_skinned(1, (TernVec4){1, 0, 0, 0}, 4, 0);
}

TEST(a_skin_follows_a_bone_in_any_slot)
{
    check_skinned(1, (TernVec4){0, 1, 0, 0}, 4, 2);
    check_skinned(71, (TernVec4){0, 1, 0, 0}, 4, 2);
}

TEST(weights_past_the_count_are_ignored)
{
    check_skinned(1, (TernVec4){0.5f, 0.5f, 9, 9}, 2, 1);
}

// The PBR oracles hold for both kinds.
static void check_pbr(TernStockEffect effect, TernColor8 expected)
{
    const TernAffine bone = tern_affine_identity();
    effect.skin.bones = &bone;
    effect.skin.bone_count = 1;
    for (effect.kind = TERN_STOCK_PBR; effect.kind <= TERN_STOCK_SKINNED_PBR; effect.kind++) {
        clear_to(BLACK);
        draw_stock(&effect, whole_quad(WHITE), NULL);
        assert_middle(expected);
    }
}

TEST(smoother_pbr_has_a_brighter_highlight)
{
    TernStockEffect effect = staged(TERN_STOCK_PBR);
    effect.pbr.metallic = 0;
    check_pbr(effect, RGBA(151, 151, 151, 255));
    effect.pbr.roughness = 0.5f;
    check_pbr(effect, RGBA(161, 161, 161, 255));
}

TEST(pbr_metal_tints_its_reflection_and_scatters_nothing)
{
    TernStockEffect effect = staged(TERN_STOCK_PBR);
    effect.diffuse = tern_vec3(1, 0, 0);
    check_pbr(effect, RGBA(80, 0, 0, 255));
    effect.pbr.metallic = 0;
    check_pbr(effect, RGBA(151, 10, 10, 255));
}

TEST(a_normal_map_turns_the_surface_from_the_light)
{
    TernStockEffect effect = staged(TERN_STOCK_PBR);
    effect.pbr.metallic = 0;
    effect.pbr.normal_map.texture = solid_texture(RGBA(255, 128, 128, 255));
    effect.ambient = tern_vec3(0.2f, 0.3f, 0.4f);
    check_pbr(effect, RGBA(124, 149, 170, 255));
}

TEST(pbr_decodes_and_combines_its_maps)
{
    TernStockEffect effect = staged(TERN_STOCK_PBR);
    effect.lights[0].direction = tern_vec3(-sqrtf(0.75f), 0, -0.5f);
    effect.map.texture = solid_texture(RGBA(200, 128, 64, 255));
    effect.pbr.metallic_roughness_map.texture = solid_texture(RGBA(0, 153, 77, 255));
    effect.pbr.occlusion_map.texture = solid_texture(RGBA(128, 128, 128, 255));
    effect.pbr.emissive_map.texture = solid_texture(WHITE);
    effect.ambient = tern_vec3(0.2f, 0.2f, 0.2f);
    effect.emissive = tern_vec3(0, 0, 0.1f);
    check_pbr(effect, RGBA(98, 63, 95, 255));

    // The same bytes in an sRGB texture are decoded once, not twice.
    effect.map.texture = tern_texture_create(
        gfx, &(TernTextureDesc){
                 .width = 1, .height = 1, .format = TERN_FORMAT_RGBA8_SRGB, .pixels = &RGBA(200, 128, 64, 255)});
    check_pbr(effect, RGBA(98, 63, 95, 255));
}

TEST(first_index_and_base_vertex_choose_the_mesh)
{
    const Quad halves[] = {quad_between(-1, -1, 0, 1, 0, RED), quad_between(0, -1, 1, 1, 0, GREEN)};
    Vertex vertices[8];
    for (int i = 0; i < 8; i++) {
        vertices[i] = halves[i / 4].corners[(int[]){0, 1, 3, 2}[i % 4]];
    }
    const uint16_t indices[] = {0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7};
    TernStockEffect effect = staged(TERN_STOCK_BASIC);
    effect.vertex_color = true;
    TernDraw draw = {
        .stock = &effect,
        .streams = {{.buffer = vertex_buffer(vertices, sizeof vertices), .layout = &vertex_layout}},
        .indices = tern_buffer_create(gfx, &(TernBufferDesc){indices, sizeof indices, .kind = TERN_BUFFER_INDEX16}),
        .count = 6,
    };
    for (int i = 0; i < 4; i++) {
        draw.first = i == 1 ? 6 : 0;
        draw.base_vertex = i == 2 ? 4 : 0;
        clear_to(BLACK);
        assert_true(tern_gfx_draw(gfx, &draw));
        assert_pixel(16, 32, i == 1 || i == 2 ? BLACK : RED);
        assert_pixel(48, 32, i == 1 || i == 2 ? GREEN : BLACK);
    }
}

static void draw_highlight(TernStockKind kind, bool per_pixel)
{
    const TernAffine bone = tern_affine_identity();
    TernStockEffect effect = staged(kind);
    effect.view = tern_mat4_look_at(tern_vec3(0, 0, 2), tern_vec3(0, 0, 0), tern_vec3(0, 1, 0));
    effect.lighting = true;
    effect.per_pixel = per_pixel;
    effect.diffuse = tern_vec3(0, 0, 0);
    effect.specular_power = 64;
    effect.lights[0].specular = tern_vec3(1, 1, 1);
    effect.skin.bones = &bone;
    effect.skin.bone_count = 1;
    clear_to(BLACK);
    draw_stock(&effect, whole_quad(WHITE), NULL);
}

TEST(per_pixel_light_peaks_inside_the_quad_on_basic_and_skinned)
{
    for (int skinned = 0; skinned < 2; skinned++) {
        draw_highlight(skinned ? TERN_STOCK_SKINNED : TERN_STOCK_BASIC, true);
        assert_middle(WHITE);
        assert_pixel(3, 3, RGBA(20, 20, 20, 255));
    }
}

TEST(per_vertex_light_misses_the_highlight_on_basic_and_skinned)
{
    for (int skinned = 0; skinned < 2; skinned++) {
        draw_highlight(skinned ? TERN_STOCK_SKINNED : TERN_STOCK_BASIC, false);
        assert_middle(RGBA(12, 12, 12, 255));
        assert_pixel(3, 3, RGBA(12, 12, 12, 255));
    }
}

TEST(default_lighting_has_a_key_a_fill_and_a_back_light)
{
    const TernVec3 normals[] = {{0, 0, 1}, {0, 1, 0}, {-1, 0, 0}};
    const TernColor8 expected[] = {{136, 137, 127, 255}, {112, 119, 121, 255}, {114, 103, 83, 255}};
    TernStockEffect effect = staged(TERN_STOCK_BASIC);
    tern_stock_effect_default_lighting(&effect);
    effect.per_pixel = true;
    effect.diffuse = tern_vec3(0.5f, 0.5f, 0.5f);
    for (int n = 0; n < 3; n++) {
        Quad quad = whole_quad(WHITE);
        for (int i = 0; i < 4; i++) {
            quad.corners[i].normal = normals[n];
        }
        draw_stock(&effect, quad, NULL);
        assert_middle(expected[n]);
    }
}

TEST(emissive_is_textured)
{
    TernStockEffect effect = staged(TERN_STOCK_BASIC);
    effect.lighting = true;
    effect.lights[0].enabled = false;
    effect.emissive = tern_vec3(0.5f, 0.5f, 0.5f);
    effect.map.texture = solid_texture(RGBA(200, 100, 50, 255));
    draw_stock(&effect, whole_quad(WHITE), NULL);
    assert_middle(RGBA(100, 50, 25, 255));
}

TEST(fog_mixes_toward_its_colour_times_alpha)
{
    TernStockEffect effect = staged(TERN_STOCK_BASIC);
    effect.diffuse = tern_vec3(1, 0, 0);
    effect.fog.enabled = true;
    effect.fog.color = tern_vec3(0, 0, 1);
    effect.fog.start = 2;
    effect.fog.end = 6;
    draw_stock(&effect, whole_quad(WHITE), NULL);
    assert_middle(RGBA(191, 0, 64, 255));
    effect.alpha = 0.6f;
    draw_stock(&effect, whole_quad(WHITE), NULL);
    assert_middle(RGBA(115, 0, 38, 153));
}

TEST(the_alpha_test_compares_whole_bytes)
{
    const TernCompare compares[] = {TERN_COMPARE_GREATER,       TERN_COMPARE_LESS,      TERN_COMPARE_NOT_EQUAL,
                                    TERN_COMPARE_NEVER,         TERN_COMPARE_EQUAL,     TERN_COMPARE_ALWAYS,
                                    TERN_COMPARE_GREATER_EQUAL, TERN_COMPARE_LESS_EQUAL};
    TernStockEffect effect = staged(TERN_STOCK_ALPHA_TEST);
    effect.map.texture = solid_texture(RGBA(255, 0, 0, 128));
    effect.alpha_test.reference = 128;
    for (int i = 0; i < 8; i++) {
        effect.alpha_test.compare = compares[i];
        clear_to(BLACK);
        draw_stock(&effect, whole_quad(WHITE), NULL);
        assert_middle(i < 4 ? BLACK : RGBA(255, 0, 0, 128));
    }
}

static void check_two_targets(int samples, int level)
{
    // A 3.3 driver offers gl_SampleMask as an extension.
    const char *version = tern_gfx_capability(gfx, TERN_CAP_GLSL_VERSION) >= 400
                              ? "#version 400\n"
                              : "#version 330\n#extension GL_ARB_sample_shading : require\n";
    char *fragment = tern_text_format("%slayout(location = 0) out vec4 a; layout(location = 1) out vec4 b;\n"
                                      "void main() { a = vec4(1, 0, 0, 1); b = vec4(0, 1, 0, 1);\n"
                                      "gl_SampleMask[0] = 1; }",
                                      version);
    const TernEffect effect = make_effect(screen_vertex, fragment);
    tern_free(fragment);
    const TernTexture a = make_target((TernTextureDesc){.samples = samples});
    const TernTexture b = make_target((TernTextureDesc){.samples = samples});
    assert_true(tern_gfx_set_targets(gfx, &(TernTargets){.colors = {{.texture = a}, {.texture = b}}}));
    clear_to(NOTHING);
    draw_screen(effect, NULL);
    assert_true(tern_gfx_set_targets(gfx, NULL));
    assert_texel(a, 32, 32, RGBA(level, 0, 0, level));
    assert_texel(b, 32, 32, RGBA(0, level, 0, level));
}

TEST(multisampled_targets_keep_their_own_samples)
{
    check_two_targets(4, 64);
}

TEST(a_shaders_sample_mask_does_nothing_with_one_sample)
{
    check_two_targets(1, 255);
}

TEST(the_sample_mask_chooses_the_samples_written)
{
    const TernTexture target = make_target((TernTextureDesc){.samples = 4});
    const uint32_t masks[] = {0, 1, 3, 7, 15};
    const int expected[] = {0, 64, 128, 191, 255};
    assert_true(tern_gfx_set_target(gfx, target));
    for (int i = 0; i < 5; i++) {
        clear_to(NOTHING);
        draw_flat(whole_quad(RED), &(TernDrawState){.blend.locked_samples = ~masks[i]});
        assert_texel(target, 32, 32, RGBA(expected[i], 0, 0, expected[i]));
    }
}

int run_oracles(void)
{
    const struct CMUnitTest tests[] = {
        gfx_test(a_clear_ignores_the_colour_mask),
        gfx_test(a_sprite_is_upright),
        gfx_test(a_sprite_flips_and_turns_clockwise),
        gfx_test(a_target_reads_back_and_samples_upright),
        gfx_test(unlit_basic_premultiplies_its_colour),
        gfx_test(the_blend_modes_weigh_source_and_destination),
        gfx_test(dual_texture_doubles_the_colour),
        gfx_test(dual_texture_leaves_alpha_undoubled),
        gfx_test(an_environment_amount_of_zero_shows_the_texture),
        gfx_test(an_environment_amount_of_one_shows_the_cube),
        gfx_test(environment_specular_adds_the_cubes_alpha),
        gfx_test(fresnel_weakens_a_reflection_seen_head_on),
        gfx_test(a_skin_rests_on_an_identity_bone),
        gfx_test(a_skin_follows_a_bone_in_any_slot),
        gfx_test(weights_past_the_count_are_ignored),
        gfx_test(smoother_pbr_has_a_brighter_highlight),
        gfx_test(pbr_metal_tints_its_reflection_and_scatters_nothing),
        gfx_test(a_normal_map_turns_the_surface_from_the_light),
        gfx_test(pbr_decodes_and_combines_its_maps),
        gfx_test(first_index_and_base_vertex_choose_the_mesh),
        gfx_test(per_pixel_light_peaks_inside_the_quad_on_basic_and_skinned),
        gfx_test(per_vertex_light_misses_the_highlight_on_basic_and_skinned),
        gfx_test(default_lighting_has_a_key_a_fill_and_a_back_light),
        gfx_test(emissive_is_textured),
        gfx_test(fog_mixes_toward_its_colour_times_alpha),
        gfx_test(the_alpha_test_compares_whole_bytes),
        gfx_test(multisampled_targets_keep_their_own_samples),
        gfx_test(a_shaders_sample_mask_does_nothing_with_one_sample),
        gfx_test(the_sample_mask_chooses_the_samples_written),
    };
    return RUN_SUITE("oracles", tests);
}

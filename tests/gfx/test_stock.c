// What the oracles leave out of the stock effects: layouts, fog and alpha test everywhere, and transforms.
#include "rig.h"

static const TernAffine no_bone = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};

// An effect of any kind that shows its texture as it is.
static TernStockEffect showing(TernStockKind kind, TernTexture texture)
{
    TernStockEffect effect = staged(kind);
    effect.map.texture = texture;
    effect.map.sampler.filter = TERN_TEXTURE_FILTER_NEAREST;
    effect.lights[0].enabled = false;
    effect.ambient = tern_vec3(1, 1, 1);
    effect.second_map.texture = solid_texture(RGBA(128, 128, 128, 255));
    effect.environment.cube = tern_texture_create(gfx, &(TernTextureDesc){1, 1, .kind = TERN_TEXTURE_CUBE});
    effect.environment.amount = 0;
    effect.skin.bones = &no_bone;
    effect.skin.bone_count = 1;
    return effect;
}

// Offsets in the order of vertex_layout: position, normal, tangent, UV, weights, joints, UV 1, colour; -1 is absent.
static void check_layout(TernStockKind kind, uint32_t stride, const int offsets[8])
{
    static const size_t sizes[] = {12, 12, 16, 8, 16, 4, 8, 4};
    const Quad quad = whole_quad(RGBA(255, 0, 255, 255));
    uint8_t bytes[4 * 128] = {0};
    TernVertexLayout layout = {.stride = stride};
    for (int a = 0, count = 0; a < 8; a++) {
        if (offsets[a] >= 0) {
            layout.attributes[count] = vertex_layout.attributes[a];
            layout.attributes[count++].offset = (uint32_t)offsets[a];
            for (uint32_t v = 0; v < 4; v++) {
                memcpy(bytes + v * stride + offsets[a],
                       (const char *)&quad.corners[v] + vertex_layout.attributes[a].offset, sizes[a]);
            }
        }
    }
    const bool textured = offsets[3] >= 0, colored = offsets[7] >= 0;
    TernStockEffect effect = showing(kind, textured ? four_colors() : (TernTexture){0});
    effect.vertex_color = colored;
    effect.lighting = offsets[1] >= 0;
    effect.pbr.normal_map.texture = solid_texture(RGBA(128, 128, 255, 255));
    clear_to(BLACK);
    assert_true(tern_gfx_draw(gfx, &(TernDraw){.stock = &effect,
                                               .topology = TERN_TOPOLOGY_TRIANGLE_STRIP,
                                               .streams = {{vertex_buffer(bytes, 4 * stride), &layout, 0, 0}},
                                               .count = 4}));
    assert_pixel(48, 48, RGBA(255, colored ? 0 : 255, 255, 255));
    assert_pixel(16, 16, textured ? RED : RGBA(255, 0, 255, 255));
}

TEST(every_listed_stride_works_and_so_does_another_layout)
{
    check_layout(TERN_STOCK_BASIC, 16, (int[]){0, -1, -1, -1, -1, -1, -1, 12});
    for (int dual = 0; dual < 2; dual++) {
        const TernStockKind kind = dual ? TERN_STOCK_DUAL_TEXTURE : TERN_STOCK_BASIC;
        check_layout(kind, 20, (int[]){0, -1, -1, 12, -1, -1, -1, -1});
        check_layout(kind, 24, (int[]){0, -1, -1, 16, -1, -1, -1, 12});
        check_layout(dual ? TERN_STOCK_ENVIRONMENT_MAP : kind, 32, (int[]){0, 12, -1, 24, -1, -1, -1, -1});
    }
    check_layout(TERN_STOCK_PBR, 48, (int[]){0, 12, 24, 40, -1, -1, -1, -1});
    check_layout(TERN_STOCK_SKINNED, 52, (int[]){0, 12, -1, 24, 32, 48, -1, -1});
    check_layout(TERN_STOCK_SKINNED, 56, (int[]){0, 12, -1, 24, 32, 48, -1, 52});
    check_layout(TERN_STOCK_PBR, 60, (int[]){0, 12, 24, 40, -1, -1, 48, 56});
    check_layout(TERN_STOCK_SKINNED_PBR, 68, (int[]){0, 12, 24, 40, 48, 64, -1, -1});
    check_layout(TERN_STOCK_SKINNED_PBR, 80, (int[]){0, 12, 24, 40, 48, 64, 68, 76});
    check_layout(TERN_STOCK_SKINNED_PBR, 100, (int[]){88, 72, 52, 40, 20, 16, 8, 0});
}

static double encode(double linear)
{
    return linear < 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055;
}

TEST(every_kind_has_fog_and_an_alpha_test)
{
    for (TernStockKind kind = TERN_STOCK_BASIC; kind <= TERN_STOCK_SKINNED_PBR; kind++) {
        TernStockEffect effect = showing(kind, solid_texture(RED));
        effect.fog.enabled = true;
        effect.fog.color = tern_vec3(0, 0, 1);
        effect.fog.start = 2;
        effect.fog.end = 6;
        effect.alpha_test.compare = TERN_COMPARE_GREATER;
        effect.alpha_test.reference = 200;
        draw_stock(&effect, whole_quad(WHITE), NULL);
        assert_middle(kind >= TERN_STOCK_PBR ? color_of(encode(0.75), 0, encode(0.25), 1) : color_of(0.75, 0, 0.25, 1));
        effect.fog.end = 2;
        draw_stock(&effect, whole_quad(WHITE), NULL);
        assert_middle(BLUE);
        effect.alpha = 0.75f;
        clear_to(GREEN);
        draw_stock(&effect, whole_quad(WHITE), NULL);
        assert_middle(GREEN);
    }
}

TEST(maps_have_their_own_uv_set_and_transform)
{
    Quad quad = whole_quad(WHITE);
    for (int i = 0; i < 4; i++) {
        quad.corners[i].uv1.x = 1 - quad.corners[i].uv.x;
    }
    TernStockEffect effect = showing(TERN_STOCK_DUAL_TEXTURE, (TernTexture){0});
    effect.second_map.texture = four_colors();
    draw_stock(&effect, quad, NULL);
    assert_pixel(4, 4, GREEN);

    effect = showing(TERN_STOCK_PBR, four_colors());
    memcpy(effect.map.uv_transform, (float[2][3]){{0, 1, 0}, {-1, 0, 1}}, sizeof effect.map.uv_transform);
    draw_stock(&effect, quad, NULL);
    assert_pixel(16, 16, BLUE); // (u, v) becomes (v, 1 - u).
}

TEST(normals_take_the_inverse_transpose_of_the_world_matrix)
{
    // Stretching z by 2 turns the normal (1, 0, 1) into (1, 0, 0.5); a mirror must not turn it inward.
    Quad quad = whole_quad(WHITE);
    for (int i = 0; i < 4; i++) {
        quad.corners[i].normal = tern_vec3(1, 0, 1);
    }
    TernStockEffect effect = staged(TERN_STOCK_BASIC);
    effect.lighting = true;
    effect.world.m[0] = -1;
    effect.world.m[10] = 2;
    draw_stock(&effect, quad, NULL);
    const double facing = 0.5 / sqrt(1.25);
    assert_middle(color_of(facing, facing, facing, 1));
}

TEST(the_environment_is_seen_in_the_reflected_direction)
{
    const TernColor8 faces[] = {RED, BLACK, GREEN, BLACK, BLUE, BLACK};
    const TernVec3 normals[] = {{1, 0, 1}, {0, 1, 1}, {0, 0, 1}};
    TernStockEffect effect = staged(TERN_STOCK_ENVIRONMENT_MAP);
    effect.environment.cube = tern_texture_create(gfx, &(TernTextureDesc){1, 1, faces, .kind = TERN_TEXTURE_CUBE});
    effect.environment.sampler.filter = TERN_TEXTURE_FILTER_NEAREST;
    effect.environment.fresnel = 0;
    for (int n = 0; n < 3; n++) {
        Quad quad = whole_quad(WHITE);
        for (int i = 0; i < 4; i++) {
            quad.corners[i].normal = normals[n];
        }
        draw_stock(&effect, quad, NULL);
        assert_middle(faces[2 * n]);
    }
}

TEST(pbr_takes_an_ior_and_a_specular_weight_and_writes_for_its_target)
{
    // Black and head on at roughness 1, only the highlight is left: F0 / (4 pi), times the light.
    TernStockEffect effect = staged(TERN_STOCK_PBR);
    effect.diffuse = tern_vec3(0, 0, 0);
    effect.lights[0].diffuse = tern_vec3(20, 20, 20);
    effect.pbr.metallic = 0;
    effect.pbr.ior = 3;
    effect.pbr.specular_weight = 0.5f;
    effect.specular = tern_vec3(1, 0.5f, 8);
    const double unit = 20 * 0.5 / (4 * 3.14159265), r = 0.25 * unit, g = 0.125 * unit, b = unit;
    draw_stock(&effect, whole_quad(WHITE), NULL);
    assert_middle(color_of(encode(r), encode(g), encode(b), 1));

    const TernTexture srgb = make_target((TernTextureDesc){.format = TERN_FORMAT_RGBA8_SRGB});
    assert_true(tern_gfx_set_target(gfx, srgb));
    draw_stock(&effect, whole_quad(WHITE), NULL);
    assert_texel(srgb, 32, 32, color_of(encode(r), encode(g), encode(b), 1));
    assert_true(tern_gfx_set_target(gfx, rig.target));
    effect.pbr.linear_output = true;
    draw_stock(&effect, whole_quad(WHITE), NULL);
    assert_middle(color_of(r, g, b, 1));
}

TEST(a_mirrored_tangent_turns_the_normal_maps_green_around)
{
    // The map tilts the normal fully toward the bitangent. The light comes from +Y.
    TernStockEffect effect = staged(TERN_STOCK_PBR);
    effect.pbr.metallic = 0;
    effect.pbr.specular_weight = 0;
    effect.pbr.normal_map.texture = solid_texture(RGBA(128, 255, 128, 255));
    effect.lights[0].direction = tern_vec3(0, -1, 0);
    for (int i = 0; i < 4; i++) {
        Quad quad = whole_quad(WHITE);
        for (int v = 0; v < 4; v++) {
            quad.corners[v].tangent.w = i & 1 ? -1 : 1;
        }
        effect.world.m[0] = i & 2 ? -1 : 1; // Mirroring x flips both the tangent and the sign, which cancel.
        draw_stock(&effect, quad, NULL);
        const double lit = i & 1 ? 0 : encode(1 / 3.14159265);
        assert_middle(color_of(lit, lit, lit, 1));
    }
}

int run_stock(void)
{
    const struct CMUnitTest tests[] = {
        gfx_test(every_listed_stride_works_and_so_does_another_layout),
        gfx_test(every_kind_has_fog_and_an_alpha_test),
        gfx_test(maps_have_their_own_uv_set_and_transform),
        gfx_test(normals_take_the_inverse_transpose_of_the_world_matrix),
        gfx_test(the_environment_is_seen_in_the_reflected_direction),
        gfx_test(pbr_takes_an_ior_and_a_specular_weight_and_writes_for_its_target),
        gfx_test(a_mirrored_tangent_turns_the_normal_maps_green_around),
    };
    return RUN_SUITE("stock", tests);
}

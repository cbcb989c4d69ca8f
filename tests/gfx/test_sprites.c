// The sprite batch.
#include "rig.h"

static const TernSpritesDesc point_sprites = {.sampler.filter = TERN_TEXTURE_FILTER_NEAREST};

static uint32_t end_and_count_draws(uint32_t before)
{
    assert_true(tern_sprites_end(rig.sprites));
    return tern_gfx_stats(gfx).draw_calls - before;
}

TEST(the_plain_call_draws_texel_for_pixel_with_a_tint)
{
    const TernTexture texture = four_colors();
    tern_sprites_begin(rig.sprites, NULL);
    for (int i = 0; i < 31 * 31; i++) {
        tern_sprites_draw(rig.sprites, texture, (float)(1 + i % 31 * 2), (float)(1 + (i - i % 31) * 2 / 31.0),
                          RGBA(i % 256, 100, 50, 255));
    }
    assert_int_equal(end_and_count_draws(0), 1);
    for (int i = 0; i < 31 * 31; i += 40) {
        assert_pixel(1 + i % 31 * 2, 1 + i / 31 * 2, RGBA(i % 256, 0, 0, 255));
        assert_pixel(2 + i % 31 * 2, 2 + i / 31 * 2, RGBA(i % 256, 100, 50, 255));
    }
    assert_pixel(0, 0, BLACK);
    assert_pixel(63, 63, BLACK);
}

TEST(source_origin_scale_rotation_flips_and_transform_follow_the_formula)
{
    const TernColor8 k = BLACK, atlas[] = {k, k, k, k, RED, GREEN, k, BLUE, WHITE};
    TernSprite sprite = tern_sprite(tern_texture_create(gfx, &(TernTextureDesc){3, 3, .pixels = atlas}));
    sprite.source = (TernRect){1, 1, 2, 2};
    sprite.origin = (TernVec2){0.5f, 1.5f};
    sprite.scale = (TernVec2){7, 5};
    sprite.position = (TernVec2){12, 15};
    sprite.rotation = 0.5f;
    const TernMat4 camera = {{2, 0, 0, 0, 0, 1.5f, 0, 0, 0, 0, 1, 0, -4, 10, 0, 1}};
    for (sprite.flip = 0; sprite.flip < 4; sprite.flip++) {
        clear_to(BLACK);
        tern_sprites_begin(rig.sprites, &(TernSpritesDesc){.sampler = point_sprites.sampler, .transform = &camera});
        tern_sprites_push(rig.sprites, &sprite);
        assert_true(tern_sprites_end(rig.sprites));
        for (uint32_t texel = 0; texel < 4; texel++) {
            const double qx = ((texel & 1) + 0.5 - 0.5) * 7, qy = ((texel >> 1) + 0.5 - 1.5) * 5;
            const double x = 12 + qx * cos(0.5) - qy * sin(0.5), y = 15 + qx * sin(0.5) + qy * cos(0.5);
            const TernColor8 colors[] = {RED, GREEN, BLUE, WHITE};
            assert_pixel((int)(2 * x - 4), (int)(1.5 * y + 10), colors[texel ^ sprite.flip]);
        }
    }
}

TEST(a_size_is_a_destination_rectangle_and_zero_stays_zero)
{
    const TernTexture white = tern_gfx_white_texture(gfx);
    tern_sprites_begin(rig.sprites, NULL);
    tern_sprites_draw_with(rig.sprites, .texture = white, .position = {15, 10}, .size = {10, 4}, .origin = {0.5f, 0},
                           .tint = RED);
    tern_sprites_draw_with(rig.sprites, .texture = white, .position = {10, 10}, .scale = {0, 0});
    tern_sprites_draw_with(rig.sprites, .texture = white, .position = {10, 10}, .size = {0, 0});
    tern_sprites_draw_with(rig.sprites, .texture = white, .position = {10, 10}, .tint = NOTHING);
    tern_sprites_fill(rig.sprites, (TernRect){40, 40, 5, 6}, RGBA(0, 128, 0, 128));
    assert_true(tern_sprites_end(rig.sprites));
    check_rectangle(rig.target, 10, 10, 10, 4, RED, BLACK);
    check_rectangle(rig.target, 40, 40, 5, 6, RGBA(0, 128, 0, 255), BLACK);
}

TEST(the_five_sort_modes_order_and_merge)
{
    const TernTexture a = solid_texture(WHITE), b = solid_texture(WHITE);
    const TernTexture first = a.index < b.index ? a : b, second = a.index < b.index ? b : a;
    const TernColor8 yellow = RGBA(255, 255, 0, 255);
    const TernColor8 on_top[] = {yellow, yellow, GREEN, RED, BLUE};
    const uint32_t draws[] = {3, 5, 2, 3, 3};
    for (TernSpriteSort sort = TERN_SPRITE_SORT_DEFERRED; sort <= TERN_SPRITE_SORT_FRONT_TO_BACK; sort++) {
        const uint32_t before = tern_gfx_stats(gfx).draw_calls;
        tern_sprites_begin(rig.sprites, &(TernSpritesDesc){.sort = sort});
        tern_sprites_draw(rig.sprites, first, 0, 0, RED);
        assert_int_equal(tern_gfx_stats(gfx).draw_calls - before, sort == TERN_SPRITE_SORT_IMMEDIATE);
        tern_sprites_draw_with(rig.sprites, .texture = first, .depth = 0.25f);
        tern_sprites_draw_with(rig.sprites, .texture = second, .depth = 0.5f, .tint = GREEN);
        tern_sprites_draw_with(rig.sprites, .texture = first, .depth = 1, .tint = BLUE);
        tern_sprites_draw_with(rig.sprites, .texture = first, .depth = 0.75f, .tint = yellow);
        assert_int_equal(end_and_count_draws(before), draws[sort]);
        assert_pixel(0, 0, on_top[sort]);
    }
}

TEST(plain_and_full_sprites_keep_their_order_in_one_draw)
{
    const TernTexture a = solid_texture(WHITE), b = solid_texture(WHITE);
    tern_sprites_begin(rig.sprites, NULL);
    tern_sprites_draw(rig.sprites, b, 4, 0, WHITE);
    tern_sprites_draw(rig.sprites, a, 0, 0, RED);
    tern_sprites_draw(rig.sprites, a, 1, 0, RED);
    tern_sprites_draw_with(rig.sprites, .texture = a, .position = {1, 0}, .size = {3, 1}, .tint = GREEN);
    tern_sprites_draw(rig.sprites, a, 2, 0, BLUE);
    tern_sprites_draw(rig.sprites, b, 3, 0, RED);
    assert_int_equal(end_and_count_draws(0), 3);
    const TernColor8 expected[] = {RED, GREEN, BLUE, RED, WHITE};
    for (int x = 0; x < 5; x++) {
        assert_pixel(x, 0, expected[x]);
    }
}

TEST(equal_depths_keep_their_call_order)
{
    static TernColor8 pixels[SIZE * SIZE];
    const TernTexture white = tern_gfx_white_texture(gfx);
    for (TernSpriteSort sort = TERN_SPRITE_SORT_DEFERRED; sort <= TERN_SPRITE_SORT_FRONT_TO_BACK; sort++) {
        clear_to(BLACK);
        tern_sprites_begin(rig.sprites, &(TernSpritesDesc){.sort = sort});
        for (int i = 0; i < 500; i++) {
            const int row = i / 32;
            const TernVec2 at = {(float)(i % 32 * 2), (float)(row * 2)};
            const float depth = (float)(i % 3) * 0.3f;
            tern_sprites_draw_with(rig.sprites, .texture = white, .position = at, .size = {2, 2}, .tint = RED,
                                   .depth = depth);
            tern_sprites_draw_with(rig.sprites, .texture = white, .position = at, .tint = GREEN,
                                   .depth = i % 6 ? depth : -0.0f);
        }
        assert_true(tern_sprites_end(rig.sprites) && tern_texture_read(gfx, rig.target, NULL, pixels, sizeof pixels));
        for (int i = 0; i < 500; i++) {
            assert_color(pixels[i / 32 * 2 * SIZE + i % 32 * 2], GREEN);
            assert_color(pixels[i / 32 * 2 * SIZE + i % 32 * 2 + 1], RED);
        }
    }
}

TEST(zooming_leaves_depth_alone)
{
    const TernMat4 zoom = {{4, 0, 0, 0, 0, 4, 0, 0, 0, 0, 4, 0, 0, 0, 0, 1}};
    const TernDrawState tested = {.raster.cull = TERN_CULL_NONE};
    const TernTexture white = tern_gfx_white_texture(gfx);
    tern_sprites_begin(rig.sprites, &(TernSpritesDesc){.transform = &zoom, .state = &tested});
    for (int i = 0; i < 3; i++) {
        tern_sprites_draw_with(rig.sprites, .texture = white, .position = {(float)i, 0}, .depth = (float)i / 2);
    }
    tern_sprites_draw_with(rig.sprites, .texture = white, .position = {0, 0}, .size = {3, 0.5f}, .depth = 0.75f,
                           .tint = RED);
    assert_true(tern_sprites_end(rig.sprites));
    for (int i = 0; i < 3; i++) {
        assert_pixel(4 * i + 2, 3, WHITE);
        assert_pixel(4 * i + 2, 0, i == 2 ? RED : WHITE);
    }
}

TEST(tiles_neither_bleed_nor_gap)
{
    static TernColor8 atlas[24 * 24], pixels[SIZE * SIZE];
    for (int i = 0; i < 24 * 24; i++) {
        atlas[i] = i % 24 / 8 == 1 && i / 24 / 8 == 1 ? GREEN : RED;
    }
    const TernTexture texture = tern_texture_create(gfx, &(TernTextureDesc){24, 24, .pixels = atlas});
    for (int i = 0; i < 18; i++) {
        const float zoom = (float[]){0.37f, 1.075f, 2.2f}[i % 3], shift = (float[]){0.1f, 0.5f, 0.77f}[i / 3 % 3];
        const TernMat4 camera = {{zoom, 0, 0, 0, 0, zoom, 0, 0, 0, 0, 1, 0, -shift, -shift, 0, 1}};
        clear_to(BLUE);
        tern_sprites_begin(rig.sprites, &(TernSpritesDesc){.transform = &camera, .sampler.filter = 1 + i / 9});
        for (int y = 0; y < 24 * 8; y += 8) {
            for (int x = 0; x < 24 * 8; x += 8) {
                tern_sprites_draw_with(rig.sprites, .texture = texture, .source = {8, 8, 8, 8},
                                       .position = {(float)x, (float)y});
            }
        }
        assert_true(tern_sprites_end(rig.sprites) && tern_texture_read(gfx, rig.target, NULL, pixels, sizeof pixels));
        for (int p = 0; p < SIZE * SIZE; p++) {
            assert_color(pixels[p], GREEN);
        }
    }
}

TEST(each_batch_has_its_own_sampler)
{
    const TernTexture texture = four_colors();
    tern_sprites_begin(rig.sprites, NULL);
    tern_sprites_draw_with(rig.sprites, .texture = texture, .size = {64, 32});
    assert_true(tern_sprites_end(rig.sprites));
    tern_sprites_begin(rig.sprites,
                       &(TernSpritesDesc){.sampler = {TERN_TEXTURE_FILTER_NEAREST, .address = TERN_ADDRESS_REPEAT}});
    tern_sprites_draw_with(rig.sprites, .texture = texture, .position = {0, 32}, .source = {0, 0, 64, 32});
    assert_true(tern_sprites_end(rig.sprites));
    assert_pixel(24, 2, color_of(1 - 8.5 / 32, 8.5 / 32, 0, 1));
    assert_pixel(40, 40, RED);
    assert_pixel(63, 62, GREEN);
}

TEST(a_custom_effect_shades_the_batch_and_can_change_between_immediate_sprites)
{
    const TernEffect effect = tern_sprite_effect_create(
        gfx, &(TernEffectDesc){.fragment = "uniform sampler2D sprite_texture; uniform float blue; in vec2 v_uv;\n"
                                           "in vec4 v_color; out vec4 c; void main() {\n"
                                           "c = texture(sprite_texture, v_uv).grba * v_color; c.b = blue; }"});
    const TernTexture red = solid_texture(RED);
    tern_sprites_begin(rig.sprites, &(TernSpritesDesc){.effect = effect, .sort = TERN_SPRITE_SORT_IMMEDIATE});
    for (int i = 0; i < 2; i++) {
        assert_true(tern_effect_set_float(gfx, effect, "blue", (float)i));
        tern_sprites_draw(rig.sprites, red, (float)i, 0, RGBA(255, 100, 255, 255));
    }
    assert_true(tern_sprites_end(rig.sprites));
    assert_pixel(0, 0, RGBA(0, 100, 0, 255));
    assert_pixel(1, 0, RGBA(0, 100, 255, 255));
}

TEST(sprites_count_from_the_viewports_corner)
{
    assert_true(tern_gfx_set_viewport(gfx, &(TernRect){10, 20, 30, 12}));
    tern_sprites_begin(rig.sprites, NULL);
    tern_sprites_fill(rig.sprites, (TernRect){2, 3, 4, 5}, RED);
    assert_true(tern_sprites_end(rig.sprites));
    check_rectangle(rig.target, 12, 23, 4, 5, RED, BLACK);
}

TEST(a_refused_sprite_spares_the_others)
{
    const TernTexture dies = solid_texture(GREEN), lives = solid_texture(RED);
    tern_sprites_begin(rig.sprites, NULL);
    tern_sprites_draw(rig.sprites, (TernTexture){0}, 0, 0, WHITE);
    assert_error_contains("the texture is null");
    tern_sprites_draw(rig.sprites, dies, 1, 0, WHITE);
    tern_sprites_draw(rig.sprites, lives, 2, 0, WHITE);
    tern_texture_destroy(gfx, dies);
    assert_refused(tern_sprites_end(rig.sprites), "the texture is null"); // The first reason, though others came since.
    assert_contains(rig.last_message, "stale");
    assert_pixel(1, 0, BLACK);
    assert_pixel(2, 0, RED);
}

int run_sprites(void)
{
    const struct CMUnitTest tests[] = {
        gfx_test(the_plain_call_draws_texel_for_pixel_with_a_tint),
        gfx_test(source_origin_scale_rotation_flips_and_transform_follow_the_formula),
        gfx_test(a_size_is_a_destination_rectangle_and_zero_stays_zero),
        gfx_test(the_five_sort_modes_order_and_merge),
        gfx_test(plain_and_full_sprites_keep_their_order_in_one_draw),
        gfx_test(equal_depths_keep_their_call_order),
        gfx_test(zooming_leaves_depth_alone),
        gfx_test(tiles_neither_bleed_nor_gap),
        gfx_test(each_batch_has_its_own_sampler),
        gfx_test(a_custom_effect_shades_the_batch_and_can_change_between_immediate_sprites),
        gfx_test(sprites_count_from_the_viewports_corner),
        gfx_test(a_refused_sprite_spares_the_others),
    };
    return RUN_SUITE("sprites", tests);
}

// Atlases as the GPU samples them.
#include "rig.h"

#include <stdlib.h>
#include <tern/asset.h>

enum {
    TILE = 16,
    SHEET = 3 * TILE,
    GREEN_TILE = 4,
};

// A grid of quads that all show one place. `grid` is its top left and a quad's size, as shares of the target.
static const char TILES_VERTEX[] =
    "uniform vec4 grid, place;\n"
    "out vec2 uv;\n"
    "void main() {\n"
    "    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);\n"
    "    vec2 at = grid.xy + (vec2(gl_InstanceID % 40, gl_InstanceID / 40) + corner) * grid.zw;\n"
    "    uv = mix(place.xy, place.zw, corner);\n"
    "    gl_Position = vec4(at.x * 2.0 - 1.0, 1.0 - at.y * 2.0, 0.0, 1.0);\n"
    "}\n";
static const char TILES_FRAGMENT[] = "uniform sampler2DArray pages;\n"
                                     "uniform float page;\n"
                                     "in vec2 uv;\n"
                                     "out vec4 color;\n"
                                     "void main() { color = texture(pages, vec3(uv, page)); }\n";

typedef struct Shown {
    TernAtlasData *atlas;
    TernTexture texture;
    TernEffect effect;
} Shown;

static Shown upload(const TernImageData *image, TernAtlasDataDesc desc)
{
    if (desc.compress && !tern_gfx_supports_format(gfx, TERN_FORMAT_BC3_SRGB)) {
        skip();
    }
    desc.sources = &(TernAtlasSource){.image = image};
    desc.source_count = 1;
    desc.no_cache = true;
    Shown shown = {.atlas = tern_atlas_data_create(&desc), .effect = make_effect(TILES_VERTEX, TILES_FRAGMENT)};
    assert_non_null(shown.atlas);
    shown.texture = tern_texture_from_atlas(gfx, shown.atlas, NULL);
    assert_true(tern_texture_is_valid(gfx, shown.texture));
    return shown;
}

// Draws over blue in an sRGB target, so that a texel comes back as it is stored. Free the result.
static TernColor8 *draw_tiles(const Shown *shown, uint32_t index, int side, float offset, float tile_side)
{
    const TernTexture target = make_target((TernTextureDesc){side, side, .format = TERN_FORMAT_RGBA8_SRGB});
    const TernAtlasPlace *p = &shown->atlas->places[index];
    const float start = -offset / (float)side, step = tile_side / (float)side;
    assert_true(tern_gfx_set_target(gfx, target) && tern_gfx_clear(gfx, (TernColor){0, 0, 1, 1}));
    tern_effect_set_vec4(gfx, shown->effect, "grid", (TernVec4){start, start * 0.7f, step, step});
    tern_effect_set_vec4(gfx, shown->effect, "place", (TernVec4){p->uv_min.x, p->uv_min.y, p->uv_max.x, p->uv_max.y});
    tern_effect_set_float(gfx, shown->effect, "page", (float)p->page);
    tern_effect_set_texture(gfx, shown->effect, "pages", shown->texture, NULL);
    assert_true(tern_gfx_draw(gfx, &(TernDraw){.effect = shown->effect,
                                               .state = &no_cull,
                                               .topology = TERN_TOPOLOGY_TRIANGLE_STRIP,
                                               .count = 4,
                                               .instances = tile_side < (float)side ? 40 * 40 : 1}));
    const size_t size = (size_t)side * (size_t)side * sizeof(TernColor8);
    TernColor8 *pixels = tern_alloc(size);
    assert_true(tern_texture_read(gfx, target, NULL, pixels, size));
    tern_texture_destroy(gfx, target);
    return pixels;
}

// Nine tiles of a sheet, the middle one green and the others red. With the whole sheet packed too, a tile with shared
// edges lies in it with no border.
static void check_green_tile(bool compress, bool with_sheet, TernAtlasEdge edge, bool clean)
{
    TernColor8 sheet[SHEET * SHEET];
    for (int i = 0; i < SHEET * SHEET; i++) {
        sheet[i] = i % SHEET / TILE == 1 && i / SHEET / TILE == 1 ? GREEN : RED;
    }
    TernAtlasRect rects[10] = {0};
    for (uint32_t i = 0; i < 9; i++) {
        rects[i] = (TernAtlasRect){0, i % 3 * TILE, i / 3 * TILE, TILE, TILE, edge};
    }
    const Shown shown =
        upload(&(TernImageData){SHEET, SHEET, sheet, NULL},
               (TernAtlasDataDesc){.rects = rects, .rect_count = with_sheet ? 10 : 9, .compress = compress});
    // The first zoom is in the last level.
    static const float zooms[] = {0.11f, 0.37f, 1.075f, 2.2f}, offsets[] = {0, 0.25f, 0.5f, 0.81f};
    for (size_t zoom = 0; zoom < TERN_COUNT(zooms); zoom++) {
        int not_green = 0, red = 0;
        for (size_t offset = 0; offset < TERN_COUNT(offsets); offset++) {
            TernColor8 *pixels = draw_tiles(&shown, GREEN_TILE, SIZE, offsets[offset], TILE * zooms[zoom]);
            for (int i = 0; i < SIZE * SIZE; i++) {
                not_green += memcmp(&pixels[i], &GREEN, sizeof *pixels) != 0;
                red += pixels[i].r > 64;
            }
            tern_free(pixels);
        }
        assert_true(clean ? not_green == 0 : red > 0);
    }
    tern_atlas_data_destroy(shown.atlas);
}

TEST(a_green_tile_among_red_ones_shows_no_red_and_no_gap_at_any_zoom)
{
    check_green_tile(false, false, TERN_ATLAS_EDGE_SHARED, true);
    check_green_tile(false, true, TERN_ATLAS_EDGE_CLAMP, true);
    check_green_tile(false, true, TERN_ATLAS_EDGE_REPEAT, true);
}

TEST(so_does_a_compressed_one)
{
    check_green_tile(true, false, TERN_ATLAS_EDGE_SHARED, true);
}

TEST(without_its_border_it_shows_red_at_every_zoom)
{
    check_green_tile(false, true, TERN_ATLAS_EDGE_SHARED, false);
}

TEST(every_page_and_level_is_uploaded_as_it_is_and_survives_a_lost_context)
{
    TernColor8 pixels[32 * 32];
    for (size_t i = 0; i < TERN_COUNT(pixels); i++) {
        memcpy(&pixels[i], &(uint64_t){tern_hash_u64(i)}, sizeof *pixels);
    }
    const TernAtlasRect rects[] = {{.width = 20}, {.x = 15}, {.y = 9}};
    for (int compress = 0; compress < 2; compress++) {
        const Shown shown =
            upload(&(TernImageData){32, 32, pixels, NULL},
                   (TernAtlasDataDesc){.rects = rects, .rect_count = 3, .max_page_size = 64, .compress = compress});
        tern_gfx_simulate_loss(gfx);
        assert_true(tern_gfx_restore(gfx));
        assert_int_equal(tern_texture_desc(gfx, shown.texture).layers, 3);
        for (int level = 0; level < 4; level++) {
            const TernAtlasLevel *stored = &shown.atlas->levels[level];
            void *read = tern_alloc(stored->size);
            assert_true(
                tern_texture_read(gfx, shown.texture, &(TernTextureRegion){.level = level}, read, stored->size));
            assert_memory_equal(read, stored->pixels, stored->size);
            tern_free(read);
        }
        tern_atlas_data_destroy(shown.atlas);
    }
}

typedef struct Difference {
    int color, alpha; // The largest.
    double decibels;  // Peak signal to noise, of colour.
} Difference;

// One level of a square image, compressed, against `expected`.
static Difference compare(const TernImageData *image, int level, const TernColor8 *expected, TernAtlasDataFormat format)
{
    const Shown shown = upload(image, (TernAtlasDataDesc){.compress = true});
    assert_int_equal(shown.atlas->format, format);
    const int side = (int)image->width >> level;
    TernColor8 *pixels = draw_tiles(&shown, 0, side, 0, (float)side);
    Difference difference = {0};
    double squares = 0;
    for (int i = 0; i < side * side; i++) {
        const int r = pixels[i].r - expected[i].r, g = pixels[i].g - expected[i].g, b = pixels[i].b - expected[i].b;
        difference.color = TERN_MAX(TERN_MAX(difference.color, abs(r)), TERN_MAX(abs(g), abs(b)));
        difference.alpha = TERN_MAX(difference.alpha, abs(pixels[i].a - expected[i].a));
        squares += r * r + g * g + b * b;
    }
    difference.decibels = 10 * log10(255.0 * 255 * 3 * side * side / squares);
    print_message("level %d: colour within %d, alpha within %d, %.1f dB\n", level, difference.color, difference.alpha,
                  difference.decibels);
    tern_free(pixels);
    tern_atlas_data_destroy(shown.atlas);
    return difference;
}

// A block has four colours on one line. Where channels span s, a texel is up to s / 2 from the line, s / 6 along it
// from a colour, and 4 more for five-bit ends. Alpha has eight values, so is off by s / 14. A driver may add 2 to each.
TEST(compressed_ramps_stay_within_what_a_block_can_hold)
{
    for (int translucent = 0; translucent < 2; translucent++) {
        TernColor8 ramp[SIZE * SIZE];
        for (int i = 0; i < SIZE * SIZE; i++) {
            ramp[i] = RGBA(4 * (i % SIZE), 4 * (i / SIZE), 200, translucent ? 255 - 2 * (i % SIZE) : 255);
        }
        const TernImageData image = {SIZE, SIZE, ramp, NULL};
        const Shown plain = upload(&image, (TernAtlasDataDesc){0});
        for (int level = 0; level < 4; level++) {
            TernColor8 *expected = draw_tiles(&plain, 0, SIZE >> level, 0, (float)(SIZE >> level));
            const Difference off = compare(&image, level, level || translucent ? expected : ramp,
                                           translucent ? TERN_ATLAS_DATA_BC3 : TERN_ATLAS_DATA_BC1);
            assert_in_range(off.color, 0, (12 << level) / 2 + (12 << level) / 6 + 4 + 2);
            assert_in_range(off.alpha, 0, translucent ? (6 << level) / 14 + 2 : 0);
            tern_free(expected);
        }
        tern_atlas_data_destroy(plain.atlas);
    }
}

TEST(a_compressed_texture_of_a_real_model_keeps_35_decibels)
{
    const char *path = TERN_SHARED_DIR "/data/gltf/WaterBottle/WaterBottle.gltf";
    if (!tern_files_find(NULL, path, NULL)) {
        skip();
    }
    TernModelData *model = tern_model_data_load(NULL, path, NULL);
    assert_non_null(model);
    const TernImageData *image = &model->images[model->materials[0].base_color_map.image].image;
    assert_true(compare(image, 0, image->pixels, TERN_ATLAS_DATA_BC1).decibels >= 35);
    tern_model_data_destroy(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        gfx_test(a_green_tile_among_red_ones_shows_no_red_and_no_gap_at_any_zoom),
        gfx_test(so_does_a_compressed_one),
        gfx_test(without_its_border_it_shows_red_at_every_zoom),
        gfx_test(every_page_and_level_is_uploaded_as_it_is_and_survives_a_lost_context),
        gfx_test(compressed_ramps_stay_within_what_a_block_can_hold),
        gfx_test(a_compressed_texture_of_a_real_model_keeps_35_decibels),
    };
    return RUN_SUITE("atlas", tests);
}

// Layouts and texels of atlases. tests/gfx decodes the compressed ones.
#include "atlas_fixtures.h"

#define ONE(picture) .sources = &(TernAtlasSource){.image = &(picture)}, .source_count = 1, .no_cache = true
#define RECTS(array) .rects = (array), .rect_count = TERN_COUNT(array)

// `x` and `y` are texels of the level, from the corner of the place.
static TernColor8 texel(const TernAtlasData *atlas, uint32_t place, uint32_t level, int x, int y)
{
    const TernAtlasPlace *p = &atlas->places[place];
    const uint32_t column = (p->x >> level) + (uint32_t)x, row = (p->y >> level) + (uint32_t)y;
    const size_t width = atlas->width >> level, height = atlas->height >> level;
    assert_true(column < width && row < height && p->page < atlas->page_count);
    return ((const TernColor8 *)atlas->levels[level].pixels)[(p->page * height + row) * width + column];
}

static void expect_color(TernColor8 actual, TernColor8 expected)
{
    assert_memory_equal(&actual, &expected, sizeof actual);
}

static void expect_copy(const TernAtlasData *atlas, uint32_t place, const TernImageData *image, TernAtlasRect rect)
{
    const TernAtlasPlace *p = &atlas->places[place];
    assert_true(p->width == rect.width && p->height == rect.height);
    assert_near(p->uv_min.x * (double)atlas->width, p->x, 1e-3);
    assert_near(p->uv_min.y * (double)atlas->height, p->y, 1e-3);
    assert_near(p->uv_max.x * (double)atlas->width, p->x + p->width, 1e-3);
    assert_near(p->uv_max.y * (double)atlas->height, p->y + p->height, 1e-3);
    for (uint32_t y = 0; y < rect.height; y++) {
        for (uint32_t x = 0; x < rect.width; x++) {
            expect_color(texel(atlas, place, 0, (int)x, (int)y),
                         image->pixels[(rect.y + y) * image->width + rect.x + x]);
        }
    }
}

static bool overlap(const TernAtlasPlace *a, const TernAtlasPlace *b)
{
    return a->page == b->page && a->x < b->x + b->width && b->x < a->x + a->width && a->y < b->y + b->height &&
           b->y < a->y + a->height;
}

static bool contains(const TernAtlasRect *a, const TernAtlasRect *b)
{
    return a->x <= b->x && a->y <= b->y && a->x + a->width >= b->x + b->width && a->y + a->height >= b->y + b->height;
}

TEST(random_rectangles_arrive_exactly_and_just_the_contained_ones_take_no_room)
{
    const TernImageData image = noise(100, 100, 1, true);
    TernAtlasRect rects[300];
    TernRandom random = {.key = 2};
    for (size_t i = 0; i < TERN_COUNT(rects); i++) {
        rects[i] = (TernAtlasRect){.x = tern_random_below(&random, 70), .y = tern_random_below(&random, 70)};
        rects[i].width = 1 + tern_random_below(&random, 30);
        rects[i].height = 1 + tern_random_below(&random, 30);
    }
    TernAtlasData *atlas = created((TernAtlasDataDesc){ONE(image), RECTS(rects), .max_page_size = 150, .levels = 2});
    assert_true(atlas->page_count > 1 && atlas->width <= 150 && atlas->height <= 150);
    bool inner[TERN_COUNT(rects)] = {0};
    for (uint32_t i = 0; i < TERN_COUNT(rects); i++) {
        expect_copy(atlas, i, &image, rects[i]);
        bool shares = false;
        for (uint32_t k = 0; k < TERN_COUNT(rects); k++) {
            const bool holds = contains(&rects[k], &rects[i]) && (k < i || !contains(&rects[i], &rects[k]));
            inner[i] |= holds;
            shares |= holds && overlap(&atlas->places[i], &atlas->places[k]);
        }
        assert_int_equal(shares, inner[i]);
        for (uint32_t k = 0; k < i; k++) {
            assert_true(inner[i] || inner[k] || !overlap(&atlas->places[i], &atlas->places[k]));
        }
    }
    tern_atlas_data_destroy(atlas);
    tern_free(image.pixels);
}

TEST(each_kind_of_edge_has_its_own_surroundings)
{
    const TernImageData image = noise(20, 20, 3, true);
    const TernAtlasRect rects[] = {{0, 4, 6, 5, 3, TERN_ATLAS_EDGE_SHARED},
                                   {0, 4, 6, 5, 3, TERN_ATLAS_EDGE_CLAMP},
                                   {0, 4, 6, 5, 3, TERN_ATLAS_EDGE_REPEAT},
                                   {0, 4, 6, 5, 3, TERN_ATLAS_EDGE_REPEAT},
                                   {0}};
    TernAtlasData *atlas = created((TernAtlasDataDesc){ONE(image), RECTS(rects)});
    for (int y = -8; y < 3 + 8; y++) {
        for (int x = -8; x < 5 + 8; x++) {
            const TernColor8 *corner = image.pixels + 6 * 20 + 4;
            expect_color(texel(atlas, 0, 0, x, y), corner[TERN_MAX(y, -6) * 20 + TERN_MAX(x, -4)]);
            expect_color(texel(atlas, 1, 0, x, y),
                         corner[TERN_MIN(TERN_MAX(y, 0), 2) * 20 + TERN_MIN(TERN_MAX(x, 0), 4)]);
            expect_color(texel(atlas, 2, 0, x, y), corner[(y + 9) % 3 * 20 + (x + 10) % 5]);
        }
    }
    assert_true(overlap(&atlas->places[2], &atlas->places[3]));
    tern_atlas_data_destroy(atlas);
    tern_free(image.pixels);
}

TEST(no_level_mixes_two_rectangles)
{
    enum {
        COUNT = 12
    };
    TernImageData images[COUNT];
    TernAtlasSource sources[COUNT];
    for (uint32_t i = 0; i < COUNT; i++) {
        images[i] = noise(1 + i * 7, 1 + i * 29 % 40, 0, true);
        for (uint32_t k = 0; k < images[i].width * images[i].height; k++) {
            images[i].pixels[k] = (TernColor8){(uint8_t)(i * 20), (uint8_t)(255 - i * 9), (uint8_t)i, 255};
        }
        sources[i] = (TernAtlasSource){.image = &images[i]};
    }
    for (uint32_t levels = 1; levels <= TERN_MAX_ATLAS_LEVELS; levels++) {
        TernAtlasData *atlas =
            created((TernAtlasDataDesc){.sources = sources, .source_count = COUNT, .levels = levels, .no_cache = true});
        assert_int_equal(atlas->level_count, levels);
        for (uint32_t n = 0; n < COUNT * levels; n++) {
            const uint32_t i = n % COUNT, level = n / COUNT;
            // A bilinear filter reaches half a texel past the edge.
            const int right = (int)ceil(ldexp(images[i].width, -(int)level) + 0.5);
            const int bottom = (int)ceil(ldexp(images[i].height, -(int)level) + 0.5);
            for (int y = -1; y < bottom; y++) {
                for (int x = -1; x < right; x++) {
                    expect_color(texel(atlas, i, level, x, y), images[i].pixels[0]);
                }
            }
        }
        tern_atlas_data_destroy(atlas);
    }
    for (uint32_t i = 0; i < COUNT; i++) {
        tern_free(images[i].pixels);
    }
}

static double decoded(double code)
{
    return code / 255 < 0.04045 ? code / 255 / 12.92 : pow((code / 255 + 0.055) / 1.055, 2.4);
}

static double encoded(double light)
{
    return 255 * (light < 0.0031308 ? 12.92 * light : 1.055 * pow(light, 1 / 2.4) - 0.055);
}

TEST(levels_are_means_of_premultiplied_linear_light)
{
    const TernImageData image = noise(160, 96, 4, false);
    TernAtlasData *atlas = created((TernAtlasDataDesc){ONE(image), .levels = 5});
    for (uint32_t level = 0; level < 5; level++) {
        const int side = 1 << level, across = 160 / side;
        for (int at = 0; at < across * (96 / side); at++) {
            double sum[4] = {0};
            for (int k = 0; k < side * side; k++) {
                const TernColor8 c =
                    image.pixels[(at / across * side + k / side) * 160 + at % across * side + k % side];
                const double weight = c.a / 255.0 / (side * side);
                sum[0] += decoded(c.r) * weight;
                sum[1] += decoded(c.g) * weight;
                sum[2] += decoded(c.b) * weight;
                sum[3] += 255 * weight;
            }
            // Half a step from rounding, and 16-bit light is off by up to 1.5 * 12.92 / 257 steps.
            const TernColor8 c = texel(atlas, 0, level, at % across, at / across);
            assert_near(c.r, encoded(sum[0]), 0.58);
            assert_near(c.g, encoded(sum[1]), 0.58);
            assert_near(c.b, encoded(sum[2]), 0.58);
            assert_near(c.a, sum[3], 0.5001);
        }
    }
    tern_atlas_data_destroy(atlas);
    tern_free(image.pixels);
}

TEST(files_memory_and_copies_of_one_picture_all_serve)
{
    put_noise("Bild ä.png", 30, 20, 5);
    put_noise("copy.png", 30, 20, 5);
    put_noise("other.png", 30, 20, 6);
    const TernImageData image = noise(30, 20, 5, true), other = noise(30, 20, 6, true);
    TernAtlasSource sources[] = {{.path = "bild Ä.PNG"}, {.path = "copy.png"}, {.image = &image}, {0}};
    sources[3].bytes = tern_files_read(NULL, "other.png", 1 << 20, &sources[3].size);
    TernAtlasData *atlas = created((TernAtlasDataDesc){.sources = sources, .source_count = 4, .no_cache = true});
    for (uint32_t i = 0; i < 4; i++) {
        expect_copy(atlas, i, i < 3 ? &image : &other, (TernAtlasRect){.width = 30, .height = 20});
    }
    assert_true(overlap(&atlas->places[0], &atlas->places[1]));
    tern_atlas_data_destroy(atlas);
    tern_free((void *)sources[3].bytes);
    tern_free(image.pixels);
    tern_free(other.pixels);
}

TEST(compression_is_bc1_unless_a_packed_texel_is_translucent)
{
    const TernImageData image = noise(40, 40, 7, true);
    image.pixels[39].a = 254;
    for (uint32_t width = 39; width <= 40; width++) {
        const TernAtlasRect rects[] = {{.width = width}};
        TernAtlasData *atlas = created((TernAtlasDataDesc){ONE(image), RECTS(rects), .compress = true});
        assert_int_equal(atlas->format, width == 39 ? TERN_ATLAS_DATA_BC1 : TERN_ATLAS_DATA_BC3);
        // With 8 texels on each side it fits 64 by 64, which is 16 by 16 blocks.
        for (uint32_t level = 0; level < 4; level++) {
            assert_int_equal(atlas->levels[level].size, (256u >> 2 * level) * (width == 39 ? 8 : 16));
        }
        tern_atlas_data_destroy(atlas);
    }
    tern_free(image.pixels);
}

TEST(any_number_of_threads_gives_the_same_bytes)
{
    put_noise("a.png", 200, 150, 8);
    put_noise("b.png", 90, 70, 9);
    const TernImageData image = noise(130, 130, 10, false);
    const TernAtlasSource sources[] = {{.path = "a.png"}, {.path = "b.png"}, {.image = &image}};
    const TernAtlasRect rects[] = {{0}, {1, .width = 50}, {1, .x = 40}, {2, .edge = TERN_ATLAS_EDGE_REPEAT}};
    for (int compress = 0; compress < 2; compress++) {
        TernAtlasDataDesc desc = {
            .sources = sources, .source_count = 3, RECTS(rects), .compress = compress, .no_cache = true};
        TernAtlasData *alone = created(desc);
        for (int threads = 1; threads <= 8; threads += threads < 3 ? 1 : 5) {
            desc.jobs = tern_jobs_create(threads);
            TernAtlasData *atlas = created(desc);
            assert_int_equal(fingerprint(atlas), fingerprint(alone));
            tern_atlas_data_destroy(atlas);
            tern_jobs_destroy(desc.jobs);
        }
        tern_atlas_data_destroy(alone);
    }
    tern_free(image.pixels);
}

TEST(pages_shrink_rather_than_leave_the_last_one_empty)
{
    // 100 cells of 16 fill a page of 160. For 101, two pages of 8 by 7 are enough.
    const TernImageData image = noise(114, 14, 11, true);
    TernAtlasRect rects[101];
    for (uint32_t i = 0; i < TERN_COUNT(rects); i++) {
        rects[i] = (TernAtlasRect){.x = i, .width = 14};
    }
    TernAtlasDataDesc desc = {ONE(image), RECTS(rects), .levels = 1, .max_page_size = 160};
    TernAtlasData *two = created(desc);
    desc.rect_count = 100;
    TernAtlasData *one = created(desc);
    assert_true(one->page_count == 1 && one->width == 160 && one->height == 160);
    assert_true(two->page_count == 2 && two->width == 128 && two->height <= 128);
    tern_atlas_data_destroy(one);
    tern_atlas_data_destroy(two);
    tern_free(image.pixels);
}

TEST(a_page_grows_for_a_large_image_and_an_empty_atlas_has_one)
{
    const TernImageData image = noise(3000, 2, 12, true);
    TernAtlasData *atlas = created((TernAtlasDataDesc){ONE(image)});
    expect_copy(atlas, 0, &image, (TernAtlasRect){.width = 3000, .height = 2});
    assert_true(atlas->width == 3016 && atlas->height == 24);
    tern_atlas_data_destroy(atlas);
    tern_free(image.pixels);

    atlas = created((TernAtlasDataDesc){.no_cache = true, .compress = true});
    assert_true(atlas->page_count == 1 && atlas->place_count == 0 && atlas->levels[3].size == 8);
    tern_atlas_data_destroy(atlas);
}

TEST(a_missing_or_damaged_source_is_a_named_warning_and_a_stand_in)
{
    put_noise("good.png", 9, 9, 13);
    put_text("text.png", "hello");
    size_t size = 0;
    char *bytes = tern_files_read(NULL, "good.png", 1 << 20, &size);
    put_file("cut.png", bytes, size / 2);
    tern_free(bytes);
    const TernAtlasSource sources[] = {
        {.path = "good.png"}, {.path = "gone.png"}, {.path = "text.png"}, {.path = "cut.png"}, {.path = "unused.png"}};
    const TernAtlasRect rects[] = {{0}, {.source = 1, .width = 100}, {.source = 2}, {.source = 3}};
    watch_warnings();
    TernAtlasData *atlas =
        created((TernAtlasDataDesc){.sources = sources, .source_count = 5, RECTS(rects), .cache_folder = "cache"});
    assert_contains(warnings, "gone.png: no such file; using a stand-in");
    assert_contains(warnings, "text.png: not a PNG");
    assert_contains(warnings, "cut.png: the PNG is cut off");
    assert_null(strstr(warnings, "unused"));
    assert_false(atlas->places[0].stand_in);
    for (uint32_t i = 1; i < 4; i++) {
        assert_true(atlas->places[i].stand_in);
        expect_color(texel(atlas, i, 0, 0, 0), (TernColor8){255, 0, 255, 255});
    }
    assert_true(atlas->places[1].width == 100 && atlas->places[1].height == 64 && atlas->places[3].width == 9);
    assert_int_equal(access("cache", F_OK), -1);
    tern_atlas_data_destroy(atlas);
}

static void expect_refusal(TernAtlasDataDesc desc, const char *cause)
{
    assert_null(tern_atlas_data_create(&desc));
    assert_error_contains(cause);
}

TEST(a_bad_rectangle_is_named)
{
    put_noise("a.png", 30, 20, 14);
    TernAtlasRect rects[2] = {{0}, {0, 25, 0, 6, 4, 0}};
    const TernAtlasDataDesc desc = {
        .sources = &(TernAtlasSource){.path = "a.png"}, .source_count = 1, RECTS(rects), .no_cache = true};
    expect_refusal(desc, "a.png: rectangle 1, of 6 x 4 at (25, 0), lies outside its 30 x 20 texels");
    rects[1] = (TernAtlasRect){.y = 20};
    expect_refusal(desc, "lies outside");
    rects[1] = (TernAtlasRect){.x = UINT32_MAX, .width = 2};
    expect_refusal(desc, "lies outside");
    rects[1] = (TernAtlasRect){.source = 1};
    expect_refusal(desc, "rectangle 1: source 1 is out of range");
}

TEST(limits_are_named_before_any_texel_is_touched)
{
    const TernImageData image = noise(300, 20, 15, true);
    TernAtlasRect rects[257];
    for (uint32_t i = 0; i < TERN_COUNT(rects); i++) {
        rects[i] = (TernAtlasRect){.x = i, .width = 20};
    }
    expect_refusal((TernAtlasDataDesc){ONE(image), .max_page_size = 256},
                   "source 0: 300 x 20 texels need a page of 320");
    expect_refusal((TernAtlasDataDesc){ONE(image), RECTS(rects), .max_page_size = 40}, "limit of 256 pages");
    expect_refusal((TernAtlasDataDesc){ONE(image), .rects = rects, .rect_count = 65537}, "limit of 65536");
    tern_free(image.pixels);

    // Headers alone, of 16385 x 1 and of 16000 x 8000 pixels.
    static const char wide[] = "\x89PNG\r\n\x1a\n\0\0\0\15IHDR\0\0\x40\1\0\0\0\1\10\6\0\0\0\xc9\x5d\xdd\x66";
    static const char large[] = "\x89PNG\r\n\x1a\n\0\0\0\15IHDR\0\0\x3e\x80\0\0\x1f\x40\10\6\0\0\0\x39\x5c\xf3\x42";
    TernAtlasSource source = {"big.png", wide, sizeof wide, NULL};
    TernAtlasDataDesc desc = {.sources = &source, .source_count = 1, .no_cache = true};
    expect_refusal(desc, "big.png: 16385 x 1 pixels are past the limit");
    source.bytes = large;
    for (uint32_t i = 0; i < 5; i++) {
        rects[i] = (TernAtlasRect){.x = i, .edge = TERN_ATLAS_EDGE_CLAMP};
    }
    desc.rects = rects;
    desc.rect_count = 5;
    expect_refusal(desc, "pages need more than the limit of 2048 MiB");

    put_text("huge.png", "");
    assert_int_equal(truncate("huge.png", (off_t)2049 << 20), 0);
    source = (TernAtlasSource){.path = "huge.png"};
    expect_refusal(desc, "huge.png takes the files past the limit");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(random_rectangles_arrive_exactly_and_just_the_contained_ones_take_no_room),
        scratch_test(each_kind_of_edge_has_its_own_surroundings),
        scratch_test(no_level_mixes_two_rectangles),
        scratch_test(levels_are_means_of_premultiplied_linear_light),
        scratch_test(files_memory_and_copies_of_one_picture_all_serve),
        scratch_test(compression_is_bc1_unless_a_packed_texel_is_translucent),
        scratch_test(any_number_of_threads_gives_the_same_bytes),
        scratch_test(pages_shrink_rather_than_leave_the_last_one_empty),
        scratch_test(a_page_grows_for_a_large_image_and_an_empty_atlas_has_one),
        scratch_test(a_missing_or_damaged_source_is_a_named_warning_and_a_stand_in),
        scratch_test(a_bad_rectangle_is_named),
        scratch_test(limits_are_named_before_any_texel_is_touched),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// Texture packs.
#include "bench.h"

#include "tomb/explorer/explorer.h"
#include "tomb/packs/match.h"
#include "tomb/packs/packs.h"
#include "tomb/support/play.h"
#include "tomb/view/stage.h"

// From md5sum, for 65,536 bytes of 0 and of 1.
#define ZEROS "FCD6BCB56C1689FCEF28B57C22475BAD"
#define ONES "AE5C932AB2E19291DD20C2C4AC382428"

static const TernColor8 red = {200, 40, 40, 255}, green = {40, 200, 40, 255}, blue = {40, 40, 200, 255};

// 64 texels a side: the left half, and the right.
static void add_png(const char *path, TernColor8 left, TernColor8 right)
{
    static TernColor8 texels[64 * 64];
    for (size_t i = 0; i < TERN_COUNT(texels); i++) {
        texels[i] = i % 64 < 32 ? left : right;
    }
    size_t size = 0;
    void *png = tern_image_data_encode_png(&(TernImageData){64, 64, texels, NULL}, &size);
    add_file(path, png, size);
    tern_free(png);
}

static TombTexture texture_at(uint16_t page, uint16_t mode, int x0, int x1, int y0, int y1)
{
    // Files keep corners a 256th of a texel inside.
    const uint16_t left = (uint16_t)(x0 * 256 + 1), right = (uint16_t)(x1 * 256 - 1);
    const uint16_t top = (uint16_t)(y0 * 256 + 1), bottom = (uint16_t)(y1 * 256 - 1);
    return (TombTexture){mode, page, {{left, top}, {right, top}, {right, bottom}, {left, bottom}}};
}

static const TombLevelData *two_pages(void)
{
    static TombPage pages[2];
    static TombTexture textures[6];
    static TombSprite sprite = {.page = 1, .x = 200, .y = 100, .width = 55 * 256 + 255, .height = 9 * 256 + 255};
    static TombLevelData data = {.pages = {pages, 2}, .textures = {textures, 6}, .sprites = {&sprite, 1}};
    memset(&pages[1], 1, sizeof pages[1]);
    textures[0] = texture_at(0, 0, 0, 64, 64, 128);
    textures[1] = texture_at(0, 0, 48, 64, 64, 96);  // Inside the first.
    textures[2] = texture_at(0, 1, 0, 32, 64, 96);   // Inside it too, but with holes.
    textures[3] = texture_at(0, 0, 32, 96, 64, 128); // Over its edge.
    textures[4] = texture_at(1, 0, 0, 64, 64, 128);  // On another page.
    textures[5] = texture_at(1, 0, 128, 256, 0, 8);
    return &data;
}

// For each entry the letter before its image's extension, or a dash; then the faults.
static void expect_matches(const char *path, const char *letters, size_t fault_count, const char *const *faults)
{
    TombSource source;
    TombPack pack;
    if (!tomb_pack_open(&pack, &source, path)) {
        fail_msg("%s", tern_error());
    }
    TombTiles tiles = tomb_tiles_of(two_pages());
    uint32_t matched = tomb_tiles_match(&tiles, two_pages(), &pack);
    char found[8] = "-------";
    for (size_t i = 0; i < tiles.count; i++) {
        if (tiles.items[i].picture) {
            found[i] = (char)(strrchr(tiles.items[i].picture, '.')[-1] | 32);
            assert_true(tern_files_find(pack.files, tiles.items[i].picture, NULL));
            matched--;
        }
    }
    assert_string_equal(found, letters);
    assert_int_equal(matched, 0);
    for (size_t i = 0; i < pack.faults.count; i++) {
        assert_contains(pack.faults.lines[i], i < fault_count ? faults[i] : "no fault");
    }
    assert_int_equal(pack.faults.count, fault_count);
    tern_array_free(&tiles);
    tomb_pack_free(&pack);
    tomb_source_close(&source);
}

TEST(page_ids_are_those_that_other_programs_give)
{
    static const char *const KNOWN[][2] = {{"trrando-test1.phd", "8F9427E6A4D7491B78814E8886766FC5"},
                                           {"opentomb-heavy1.phd", "119C30FD5651A637FC520D309640A4EF"}};
    for (size_t i = 0; i < TERN_COUNT(KNOWN); i++) {
        size_t size = 0;
        void *bytes = tern_files_read(NULL, tomb_community_level(KNOWN[i][0]), 1 << 24, &size);
        TombLevelData *level = tomb_level_parse("level", bytes, size);
        assert_string_equal(tomb_page_id(level->pages.items[0].texels).text, KNOWN[i][1]);
        tomb_level_destroy(level);
        tern_free(bytes);
    }
}

static void add_simple_pack(void)
{
    add_text(ZEROS "/(0--64)(64--128) a.png", "a");
    add_text(ZEROS "/(32--95)(64--128) x.png", "one short");
    add_text(ZEROS "/(32--96)(64--128) x.psd", "no image");
    add_text(ZEROS "/Thumbs.db", "litter");
    add_text("ae5c932ab2e19291dd20c2c4ac382428/(200--256)(100--110)s.BMP", "s");
    add_text("readme.txt", "\xff\xfe\1");
}

TEST(the_simple_layout_is_found_also_too_deep_zipped_and_imported)
{
    add_simple_pack();
    write_folder("download/Pack/Pack");
    expect_matches("download/Pack/Pack", "aa----s", 0, NULL);
    expect_matches("download", "aa----s", 0, NULL);
    expect_matches("download/Pack/Pack/" ZEROS, "aa-----", 0, NULL);
    expect_matches(import_one("download/Pack/Pack/" ZEROS)->folder, "aa-----", 0, NULL);
    add_simple_pack();
    write_zip("HD pack.zip");
    expect_matches("HD pack.zip", "aa----s", 0, NULL);
    put_text("wrapped/readme.txt", "hello");
    assert_int_equal(link("HD pack.zip", "wrapped/inner.zip"), 0);
    expect_matches("wrapped", "aa----s", 0, NULL);
    expect_matches(import_one("wrapped")->folder, "aa----s", 0, NULL);
    const TombImported *pack = import_one("HD pack.zip");
    assert_true(pack->kind == TOMB_IMPORT_PACK && pack->textures == 3 && strcmp(pack->name, "hd-pack") == 0);
    expect_matches(pack->folder, "aa----s", 0, NULL);
    assert_int_equal(link("HD pack.zip", "None.zip"), 0);
    assert_string_equal(import_one("None.zip")->name, "none-2");

    TombSource source;
    TombPack none;
    mkdir("empty", 0777);
    assert_false(tomb_pack_open(&none, &source, "empty"));
    assert_error_contains("empty: no texture pack is there");
    tomb_pack_free(&none);
    tomb_source_close(&source);
}

static void add_full_pack(void)
{
    add_text("Lists/caves.TXT", "\xef\xbb\xbfGLIDOS TEXTURE MAPPING\r\n\r\n// Caves\r\n  ROOT: ..\\Textures\\\r\n"
                                "BASE: caves\r\n" ZEROS "\tpage one \r\nBASE: \\Other\r\n" ONES " 2");
    add_text("Lists/Equiv.txt", "GLIDOS TEXTURE EQUIV\nBeginEquiv\n" ZEROS "/(32--96)(64--128)\n" ONES
                                "\\(0--8)(0--8)\nEndEquiv\n\nBeginEquiv\n" ONES "/(200--256)(100--110)\n" ZEROS
                                "/(1--2)(3--4)\nEndEquiv\n");
    add_text("Textures/Caves/Page One/(0--64)(64--128)a.png", "a");
    add_text("Textures/other/2/(0--8)(0--8)e.png", "e");
    add_text("Textures/other/2/(128--256)(0--8).txt", "TLNK: shared\\first.txt\r\n");
    add_text("Textures/Shared/first.txt", "\xef\xbb\xbfTLNK: shared\\l.png");
    add_text("Textures/other/2/(0--64)(64--128).txt", "TLNK: SHARED\\l.png");
    add_text("Textures/other/2/(9--10)(9--10).txt", "TLNK: shared\\m.png");
    add_text("Textures/Shared/l.png", "l");
    add_text("Textures/Shared/m.png", "m");
    add_text("Textures/Shared/unused.png", "u");
}

TEST(the_full_layout_follows_mappings_links_and_equivalents)
{
    add_full_pack();
    write_folder("a/b/pack");
    expect_matches("a/b/pack/Lists", "aa-ell-", 0, NULL);
    expect_matches("a", "aa-ell-", 0, NULL);
    const TombImported *pack = import_one("a/b/pack/Lists");
    remove_tree("a");
    expect_matches(pack->folder, "aa-ell-", 0, NULL);
    assert_null(strstr(listing_of(pack->folder), "UNUSED"));
    add_full_pack();
    write_zip("pack.zip");
    expect_matches("pack.zip", "aa-ell-", 0, NULL);
    expect_matches(import_one("pack.zip")->folder, "aa-ell-", 0, NULL);
}

TEST(each_faulty_line_of_a_pack_is_named_and_spoils_no_other)
{
    add_text("map.txt",
             "GLIDOS TEXTURE MAPPING\n0123 short\n" ONES " gone\nBASE: ..\\..\n" ONES " x\nBASE:\n" ZEROS " p\n");
    add_text("p/(0--64)(64--128)a.png", "a");
    add_text("p/(1--2)(1--2).txt", "TLNK: p/(1--2)(1--2).txt");
    add_text("p/(2--3)(1--2).txt", "\nTLNK: none.png");
    add_text("p/(3--4)(1--2).txt", "TLNK: C:\\pictures\\a.png");
    add_text("p/(4--5)(1--2).txt", "link");
    add_text("equiv.txt", "GLIDOS TEXTURE EQUIV\nstray\nBeginEquiv\n" ZEROS "/(0--64)(64--128)\n" ZEROS "/(0-1)\n" ONES
                          "/(0--64)(64--128)");
    write_zip("pack.zip");
    static const char *const FAULTS[] = {"map.txt:2: expected ROOT:",
                                         "map.txt:3: there is no such folder",
                                         "map.txt:4: this path leads out of the pack",
                                         "(1--2)(1--2).txt:1: too many links",
                                         "(2--3)(1--2).txt:2: there is no such file",
                                         "(3--4)(1--2).txt:1: this path leads out of the pack",
                                         "(4--5)(1--2).txt:1: expected \"TLNK: path\"",
                                         "equiv.txt:2: expected BeginEquiv",
                                         "equiv.txt:5: expected EndEquiv or"};
    expect_matches("pack.zip", "aa--a--", TERN_COUNT(FAULTS), FAULTS);

    TernText endless = {0};
    tern_text_append(&endless, "GLIDOS TEXTURE MAPPING\n");
    for (size_t i = 0; i <= TOMB_PACK_MAX_PICTURES / 8; i++) {
        tern_text_append(&endless, "BASE:\n");
    }
    put_text("big/map.txt", endless.items);
    tern_array_free(&endless);
    assert_contains(run_import(1, "big", NULL), "more than the limit of 524288 pictures");
}

static void keep_last(void *user, TernLogLevel level, const char *message)
{
    (void)level;
    snprintf(user, TERN_LOG_MESSAGE_SIZE, "%s", message);
}

// What an entry shows at a share of its width, half way down.
static void expect_texel(const TombTextures *textures, uint32_t entry, float across, TernColor8 color)
{
    const TernAtlasData *atlas = textures->atlas;
    const TernVec4 low = textures->table[4 * entry], high = textures->table[4 * entry + 2];
    const size_t x = (size_t)(tern_lerp(low.x, high.x, across) * (float)atlas->width);
    const size_t y = (size_t)(tern_lerp(low.y, high.y, 0.5f) * (float)atlas->height);
    const TernColor8 *texels = atlas->levels[0].pixels;
    assert_memory_equal(&texels[((size_t)low.z * atlas->height + y) * atlas->width + x], &color, sizeof color);
}

TEST(inner_textures_are_mapped_in_proportion_and_a_damaged_image_changes_nothing)
{
    add_png(ZEROS "/(0--64)(64--128).png", red, green);
    add_text(ONES "/(0--64)(64--128).png", "damaged");
    write_folder("pack");
    TombSource source;
    TombPack pack;
    assert_true(tomb_pack_open(&pack, &source, "pack"));
    TombTexturePlan *plan = tomb_texture_plan_create(two_pages(), &pack);
    TombTextures textures;
    char said[TERN_LOG_MESSAGE_SIZE] = "";
    const TernLogSink sink = tern_log_set_sink((TernLogSink){.write = keep_last, .user = said});
    assert_true(tomb_textures_make(&textures, plan, false, NULL));
    tern_log_set_sink(sink);
    assert_contains(said, ONES "/(0--64)(64--128).png: not a PNG");
    assert_int_equal(textures.replaced, 2);
    expect_texel(&textures, 0, 0.45f, red);
    expect_texel(&textures, 0, 0.55f, green);
    expect_texel(&textures, 1, 0.05f, green);
    expect_texel(&textures, 4, 0.5f, (TernColor8){0, 0, 0, 255});
    tomb_textures_free(&textures);
    tomb_texture_plan_destroy(plan);
    tomb_pack_free(&pack);
    tomb_source_close(&source);
}

enum {
    SIDE = 32
};

// A blue room, and a pack that paints it red.
static void *make_blue_level(size_t *size)
{
    TombBuilder *builder = tomb_builder_create();
    tomb_add_explorer(builder);
    TernColor8 texels[16 * 16];
    for (size_t i = 0; i < TERN_COUNT(texels); i++) {
        texels[i] = blue;
    }
    const TombPicture picture = tomb_build_picture(builder, &(TombPictureDesc){16, 16, .texels = texels});
    tomb_build_room(builder, &(TombRoomDesc){.width = 3, .depth = 3, .look = {picture, picture, picture}});
    tomb_build_entity(builder, 0, 0, tomb_floor_point(builder, 0, 1, 2), 0, 0);
    TombLevelData *level = tomb_builder_finish(builder);
    const TombTexture *wall = &level->textures.items[level->rooms.items[0].quads.items[0].texture];
    int x = 256, y = 256;
    for (int i = 0; i < 4; i++) {
        x = TERN_MIN(x, wall->uv[i][0] / 256);
        y = TERN_MIN(y, wall->uv[i][1] / 256);
    }
    char path[128];
    snprintf(path, sizeof path, "%s/(%d--%d)(%d--%d).png", tomb_page_id(level->pages.items[wall->page].texels).text, x,
             x + 16, y, y + 16);
    add_png(path, red, red);
    void *file = tomb_level_encode(level, size);
    tomb_level_destroy(level);
    return file;
}

// Within the 8 levels of a 5-bit channel, which is what compression keeps.
static const TombTextures *expect_walls(const TombPlay *play, TernColor8 color)
{
    TernColor8 pixels[SIDE][SIDE];
    assert_true(tern_app_frame(play->app, 0));
    TernGfx *gfx = tern_resource(play->world, TernCanvas)->gfx;
    assert_true(tern_texture_read(gfx, tern_gfx_back_buffer(gfx), NULL, pixels, sizeof pixels));
    const TernColor8 wall = pixels[SIDE / 2][2];
    assert_near(wall.r, color.r, 8);
    assert_near(wall.b, color.b, 8);
    return &tern_resource(play->world, TombStage)->set->textures;
}

TEST(a_chosen_pack_is_drawn_says_what_matched_and_comes_from_the_cache_again)
{
    size_t size = 0;
    void *file = make_blue_level(&size);
    write_zip("Red.zip");
    import_one("Red.zip");
    add_png(ZEROS "/(0--64)(64--128).png", green, green);
    write_folder("Other");
    char *argv[] = {"tomb", "--pack", "Other", "--look", "original"}, said[TERN_LOG_MESSAGE_SIZE] = "";
    TernApp *app = tern_app_create(&(TernAppDesc){.argc = 5,
                                                  .argv = argv,
                                                  .width = SIDE,
                                                  .height = SIDE,
                                                  .tick_rate = TOMB_TICK_RATE,
                                                  .threads = 1,
                                                  .headless = true});
    assert_true(tern_app_add_feature(app, &tomb_view_feature, NULL));
    assert_true(tomb_game_add(app, &(TombGameDesc){.bytes = file, .size = size}));
    tern_free(file);
    TernRenderSettings *settings = tern_edit_resource(tern_app_world(app), TernRenderSettings);
    settings->offscreen = true;
    settings->quality = TERN_QUALITY_LOW;
    TombPlay play = tomb_play_app(app);
    assert_string_equal(tomb_pack_title(play.world, 0), "Red");
    assert_string_equal(tomb_pack_title(play.world, 1), "Other");
    assert_true(!tomb_pack_title(play.world, 2) && tomb_pack_chosen(play.world) == 1);

    const TernLogSink sink = tern_log_set_sink((TernLogSink){.write = keep_last, .user = said});
    expect_walls(&play, blue);
    assert_contains(said, "Texture pack Other: 0 of ");
    for (int round = 0; round < 2; round++) {
        tomb_pack_choose(play.world, 0);
        const TombTextures *textures = expect_walls(&play, red);
        assert_true(textures->atlas->format != TERN_ATLAS_DATA_RGBA8 && textures->atlas->from_cache == (round == 1));
        assert_true(strstr(said, "Texture pack Red: ") && !strstr(said, ": 0 of"));
        tomb_pack_choose(play.world, -1);
        assert_int_equal(expect_walls(&play, blue)->atlas->format, TERN_ATLAS_DATA_RGBA8);
    }
    remove_tree("Other");
    tomb_pack_choose(play.world, 1);
    expect_walls(&play, blue);
    tern_log_set_sink(sink);
    assert_contains(said, "The texture pack Other is not used: Other: no such file or folder");
    assert_int_equal(tomb_pack_chosen(play.world), -1);
    tomb_play_end(&play);
}

int run_pack_tests(void)
{
    const struct CMUnitTest tests[] = {
        home_test(page_ids_are_those_that_other_programs_give),
        home_test(the_simple_layout_is_found_also_too_deep_zipped_and_imported),
        home_test(the_full_layout_follows_mappings_links_and_equivalents),
        home_test(each_faulty_line_of_a_pack_is_named_and_spoils_no_other),
        home_test(inner_textures_are_mapped_in_proportion_and_a_damaged_image_changes_nothing),
        home_test(a_chosen_pack_is_drawn_says_what_matched_and_comes_from_the_cache_again),
    };
    return cmocka_run_group_tests_name("packs", tests, NULL, NULL);
}

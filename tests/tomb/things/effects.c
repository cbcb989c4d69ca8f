// What effects put on the screen, in a black hall, and what they leave alone.
#include "arena.h"

#include "support/scratch.h"
#include "tomb/effects/effects.h"
#include "tomb/effects/sheets.h"
#include "tomb/flow/flow.h"
#include "tomb/view/stage.h"

#include <stdlib.h>

enum {
    WIDTH = 96,
    HEIGHT = 72,
};

static const TombLength3 middle = {{MID(3)}, {-600}, {MID(4)}};

static TombBuilder *black_hall(bool water)
{
    return arena_of(&(TombRoomDesc){.x = 1, .z = 1, .width = 5, .depth = 5, .darkness = 1, .water = water}, NULL);
}

// The stage's game, with a view.
static void watch(TombBuilder *builder, bool drawn)
{
    const TombGameDesc *desc = open_arena(builder);
    end_stage();
    TernApp *app = tern_app_create(
        &(TernAppDesc){.width = WIDTH, .height = HEIGHT, .tick_rate = TOMB_TICK_RATE, .threads = 1, .headless = true});
    check(tern_app_add_feature(app, &tomb_view_feature, NULL) && tomb_game_add(app, desc));
    check(drawn || tern_app_remove_feature(app, "render"));
    TernRenderSettings *settings = tern_edit_resource(tern_app_world(app), TernRenderSettings);
    settings->offscreen = true;
    settings->quality = TERN_QUALITY_LOW;
    stage.play = tomb_play_app(app);
}

static void run_frames(int count, double ticks)
{
    for (int i = 0; i < count; i++) {
        check(tern_app_frame(stage.play.app, ticks / TOMB_TICK_RATE));
    }
    tomb_play_reopen(&stage.play);
}

// The sum of each channel over the middle of the picture, seen from the south after so many ticks.
static TernVec3 look(int ticks)
{
    static TernColor8 pixels[HEIGHT][WIDTH];
    TernWorld *world = stage.play.world;
    tomb_set_photo(world, false);
    run_frames(1, 0);
    run_frames(ticks, 1);
    tomb_set_photo(world, true);
    TombStage *view = tern_edit_resource(world, TombStage);
    view->eye = tomb_metres_of(tomb_point_sub(middle, tomb_point(0, 0, 1200)));
    view->rotation = tern_quat_identity();
    view->room = 0;
    run_frames(2, 0);
    TernGfx *gfx = tern_resource(world, TernCanvas)->gfx;
    expect(tern_gfx_last_frame_stats(gfx).refusals + tern_gfx_last_frame_stats(gfx).driver_errors, 0);
    assert_true(tern_texture_read(gfx, tern_gfx_back_buffer(gfx), NULL, pixels, sizeof pixels));
    TernVec3 sum = {0};
    for (int i = 0; i < WIDTH * HEIGHT / 4; i++) {
        const TernColor8 pixel = pixels[HEIGHT / 4 + i / (WIDTH / 2)][WIDTH / 4 + i % (WIDTH / 2)];
        sum = tern_vec3_add(sum, tern_vec3(pixel.r, pixel.g, pixel.b));
    }
    return sum;
}

static void expect_fire(TernVec3 sum)
{
    assert_true(sum.x > 2000 && sum.x > sum.y && sum.y > sum.z);
}

// Whose emitters have this picture.
static int emitters_of(TernAsset picture)
{
    int count = 0;
    const TernWorld *world = stage.play.world;
    for (TernEntity child = tern_first_child(world, tern_resource(world, TombStage)->root); !tern_entity_is_null(child);
         child = tern_next_sibling(world, child)) {
        const TernEmitter *emitter = tern_get(world, child, TernEmitter);
        count += emitter && (!picture.id || emitter->texture.id == picture.id);
    }
    return count;
}

TEST(blood_is_red_fire_is_orange_and_lightning_is_blue)
{
    TombBuilder *builder = black_hall(false);
    const int flame = put(builder, TOMB_TYPE_FLAME_EMITTER, 3, 4, NORTH);
    const int embers = put(builder, TOMB_TYPE_EMBER_EMITTER, 3, 4, NORTH);
    const int bolt = set(builder, TOMB_TYPE_LIGHTNING, 3, 4, 8, NORTH, 0);
    watch(builder, true);
    assert_true(tern_vec3_length(look(1)) < 50);
    tomb_spray(tomb, TOMB_BLOOD, middle, 0, 4);
    const TernVec3 blood = look(3);
    assert_true(blood.x > 2000 && blood.x > 4 * (blood.y + blood.z));
    const int things[] = {bolt, flame, embers};
    for (size_t i = 0; i < TERN_COUNT(things); i++) {
        switch_item(things[i], true);
        const TernVec3 sum = look(things[i] == embers ? 10 : 18);
        if (things[i] == bolt) {
            assert_true(sum.z > 2000 && sum.z > sum.y && sum.y > sum.x);
        } else {
            expect_fire(sum);
        }
        switch_item(things[i], false);
        tomb_set_photo(stage.play.world, false);
        run_frames(2, 0);
        tomb_play_ticks(&stage.play, 0, 70);
        assert_true(tern_vec3_length(look(1)) < 50);
    }
    tomb_spray(tomb, TOMB_EXPLOSION, middle, 0, 1);
    expect_fire(look(4));
}

TEST(every_spray_is_shown_and_cleared_away_and_changes_no_hash)
{
    watch(black_hall(true), false);
    TombPlay blind = tomb_play_built(black_hall(true));
    for (TombSprayKind kind = TOMB_SPLASH; kind <= TOMB_DUST; kind++) {
        const int before = emitters_of((TernAsset){0});
        tomb_spray(tomb, kind, middle, 0, 2);
        run_frames(1, 0);
        assert_true(emitters_of((TernAsset){0}) > before);
    }
    run_frames(7 * TOMB_TICK_RATE, 1);
    // She goes on breathing out.
    expect(emitters_of((TernAsset){0}), emitters_of(tomb_own_sheet(stage.play.world, TOMB_ART_BUBBLE).image));
    tomb_play_ticks(&blind, 0, tomb->state->time.value - blind.tomb.state->time.value);
    assert_int_equal(tern_world_hash(blind.world), tern_world_hash(stage.play.world));
    tomb_play_end(&blind);
}

TEST(a_levels_own_sprites_take_the_place_of_ours)
{
    TombBuilder *builder = black_hall(false);
    const TernColor8 texels[] = {{200, 40, 40, 255}, {40, 200, 40, 255}};
    const TombPicture frames =
        tomb_build_picture(builder, &(TombPictureDesc){.width = 1, .height = 1, .texels = texels, .count = 2});
    const int first = tomb_build_sprite(builder, frames, 256, 512);
    tomb_build_sequence(builder, TOMB_SPRITE_PUFF, first, 2);
    tomb_build_sequence(builder, TOMB_SPRITE_BLOOD, first, 1);
    watch(builder, false);
    TernWorld *world = stage.play.world;

    // Each stands on the middle of its frame.
    TernImageData image;
    const TombSheet sheet = tomb_paint_sequence(tomb->data, TOMB_SPRITE_PUFF, &image);
    expect(sheet.frames, 2);
    const uint32_t side = image.height, up = (uint32_t)(0.5f / sheet.metres * (float)side);
    for (uint32_t frame = 0; frame < 2; frame++) {
        const TernColor8 *center = &image.pixels[side / 2 * image.width + frame * side + side / 2],
                         above = *(center - up * image.width);
        const TombSprite *sprite = &tomb->data->sprites.items[(uint32_t)first + frame];
        const TernColor8 stored =
            tomb_palette_color(tomb->data, tomb->data->pages.items[sprite->page].texels[sprite->y][sprite->x]);
        assert_near(above.r, stored.r, 1);
        assert_near(above.g, stored.g, 1);
        expect(above.g > above.r, frame);
        assert_near(above.a, 255, 12);
        expect(center[up * image.width].a, 0);
    }
    tern_free(image.pixels);

    tomb_spray(tomb, TOMB_PUFF, middle, 0, 1);
    tomb_spray(tomb, TOMB_BLOOD, middle, 0, 1);
    run_frames(1, 0);
    expect(emitters_of(tomb_level_sheet(world, tomb->level, TOMB_SPRITE_PUFF).image), 1);
    expect(emitters_of(tomb_own_sheet(world, TOMB_ART_SMOKE).image), 0);
    expect(emitters_of(tomb_own_sheet(world, TOMB_ART_DROPS).image), 1);
}

TEST(comic_bubbles_are_off_until_asked_for)
{
    int most[2] = {0};
    for (int on = 0; on < 2; on++) {
        watch(black_hall(true), false);
        TombEffectStyle *style = tern_edit_resource(stage.play.world, TombEffectStyle);
        assert_false(style->comic_bubbles);
        style->comic_bubbles = on;
        place(MID(1), -2000, MID(1), NORTH);
        tomb_play_ticks(&stage.play, JUMP, 60);
        run_frames(1, 0);
        expect(tomb->lara->state, TOMB_STATE_SWIM);
        most[on] = emitters_of((TernAsset){0});
    }
    assert_true(most[1] > most[0]);
}

TEST(a_crystal_makes_a_quick_save_without_itself)
{
    char folder[TERN_PATH_SIZE];
    assert_non_null(getcwd(folder, sizeof folder));
    setenv("XDG_DATA_HOME", folder, 1);
    TombBuilder *builder = black_hall(false);
    const int crystal = put(builder, TOMB_TYPE_CRYSTAL, 1, 2, NORTH);
    watch(builder, false);
    const TombSlotName slot = tomb_slot_name(stage.play.world, 0);
    place(MID(1), 0, MID(2) - 300, NORTH);
    hold(0, 2);
    assert_false(tern_slot_exists(stage.play.world, slot.text));
    hold(ACTION, 1);
    run_frames(1, 0);
    const int saved_at = tomb->state->time.value;
    hold(0, 20);
    tern_load_slot(stage.play.world, slot.text);
    hold(0, 1);
    assert_in_range(tomb->state->time.value, saved_at, saved_at + 1);
    assert_true(item(crystal)->gone);
}

int test_effects(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_spray_is_shown_and_cleared_away_and_changes_no_hash),
        cmocka_unit_test(a_levels_own_sprites_take_the_place_of_ours),
        cmocka_unit_test(comic_bubbles_are_off_until_asked_for),
        scratch_test(a_crystal_makes_a_quick_save_without_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

int test_pictures(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(blood_is_red_fire_is_orange_and_lightning_is_blue)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

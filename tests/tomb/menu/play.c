// The menus and the HUD, as a player works them.
#include "seat.h"

#include "tomb/camera/camera.h"
#include "tomb/effects/effects.h"
#include "tomb/lara/lara.h"
#include "tomb/menu/models.h"
#include "tomb/view/hud.h"
#include "tomb/view/stage.h"

#define resource(Type) tern_edit_resource(seat.play.world, Type)
#define GAME                                                                                                 \
    "return { title = 'Trial', authors = { 'A. Tester' }, story = { { level = 'ONE.PHD', title = 'First' }," \
    "{ statistics = true }, { level = 'ONE.PHD', title = 'Second' }, { statistics = true } } }"

static int32_t front(const Seat *seat)
{
    return tomb_rings_front(&seat->menu->rings)->type;
}

static void open_passport(Seat *seat)
{
    tap(seat, TERN_KEY_ESCAPE);
    tap(seat, TERN_KEY_DOWN);
    tap(seat, TERN_KEY_ENTER);
    assert_true(front(seat) == TOMB_MODEL_PASSPORT && seat->menu->rings.phase == TOMB_RING_CHOSEN);
}

static TombLine slot_path(const Seat *seat, int number)
{
    TombLine path;
    snprintf(path.text, sizeof path.text, "tern-tomb/%s.yaml", tomb_slot_name(seat->play.world, number).text);
    return path;
}

TEST(a_medipack_is_used_once_by_keyboard_pad_mouse_and_shortcut)
{
    static const int ways[][3] = {{TERN_KEY_ESCAPE, TERN_KEY_RIGHT, TERN_KEY_ENTER},
                                  {TERN_PAD_START, TERN_PAD_LEFT, TERN_PAD_SOUTH},
                                  {TERN_KEY_ESCAPE, TERN_KEY_D, TERN_KEY_LEFT_CONTROL},
                                  {TERN_KEY_ESCAPE, TERN_MOUSE_WHEEL_Y, TERN_MOUSE_LEFT},
                                  {TERN_KEY_X, TERN_KEY_X, TERN_KEY_9}};
    Seat seat = sit_down(NULL, false);
    *resource(TombInventory) = (TombInventory){.small_medipacks = 9};
    for (int i = 0; i < (int)TERN_COUNT(ways); i++) {
        seat.play.tomb.lara->health.value = 100;
        tomb_bring_to_front(&seat.menu->rings.rings[TOMB_RING_ITEMS], TOMB_MODEL_COMPASS);
        tap(&seat, ways[i][0]);
        const uint64_t tick = resource(TernTime)->tick;
        tap(&seat, ways[i][1]);
        assert_true((resource(TernTime)->tick == tick) == (ways[i][0] != TERN_KEY_X));
        if (ways[i][2] == TERN_MOUSE_LEFT) {
            click_at(&seat, tomb_place_ware(seat.menu, 1, resource(TernHud)->size).center);
        } else {
            tap(&seat, ways[i][2]);
        }
        assert_false(resource(TernFrame)->paused);
        assert_int_equal(seat.play.tomb.lara->health.value, 100 + 500);
        assert_int_equal(resource(TombInventory)->small_medipacks, 8 - i);
        assert_int_equal(seat.play.tomb.lara->rotation.y.value, 0);
    }
    tomb_play_end(&seat.play);
}

TEST(a_keyhole_opens_the_keys_for_a_player_and_not_for_a_script)
{
    Seat seat = sit_down(NULL, false);
    *resource(TombInventory) = (TombInventory){.keys = {1, 1}};
    tomb_play_hold(&seat.play, TOMB_KEY_ACTION);
    run_for(&seat, 0.3f);
    assert_int_equal(seat.menu->rings.phase, TOMB_RING_CLOSED);
    tomb_play_hold(&seat.play, 0);
    run_for(&seat, 0.3f);

    tap(&seat, TERN_PAD_SOUTH);
    assert_true(seat.menu->rings.shown == TOMB_RING_KEYS && seat.menu->rings.phase == TOMB_RING_RESTING);
    tap(&seat, TERN_PAD_RIGHT);
    // The wrong key, with the button held on: the ring must not open again by itself.
    set_control(&seat, TERN_PAD_SOUTH, 1);
    run_for(&seat, 1.5f);
    assert_true(seat.menu->rings.phase == TOMB_RING_CLOSED && resource(TombInventory)->keys[1] == 1);
    set_control(&seat, TERN_PAD_SOUTH, 0);
    run_for(&seat, 0.2f);

    tap(&seat, TERN_PAD_SOUTH);
    tap(&seat, TERN_PAD_LEFT);
    tap(&seat, TERN_PAD_SOUTH);
    assert_int_equal(resource(TombInventory)->keys[0], 0);
    assert_int_equal(seat.play.tomb.lara->state, TOMB_STATE_USE_KEY);
    tomb_play_end(&seat.play);
}

TEST(the_passport_saves_asks_before_overwriting_and_loads)
{
    Seat seat = sit_down(NULL, false);
    resource(TombInventory)->scions = 1;
    open_passport(&seat);
    const int32_t ticks = seat.play.tomb.state->time.value;
    tap(&seat, TERN_KEY_ENTER);
    assert_string_equal(resource(TernNotices)->lines[0].text, "Saved");
    assert_false(resource(TernFrame)->paused);

    // A billion seconds from 1970 is 2001-09-09 01:46:40 UTC, and the zone is two hours ahead.
    assert_int_equal(utimensat(AT_FDCWD, slot_path(&seat, 1).text, (struct timespec[2]){{0}, {1000000000, 0}}, 0), 0);
    resource(TombInventory)->scions = 2;
    open_passport(&seat);
    assert_true(shows(&seat, "2001-09-09 03:46") && shows(&seat, tomb_clock(ticks).text));
    click(&seat, "Small");
    assert_true(shows(&seat, "The game in slot 1 will be lost."));
    tap(&seat, TERN_KEY_ESCAPE);
    tap(&seat, TERN_KEY_LEFT);
    assert_int_equal(seat.menu->passport.page, TOMB_PAGE_LOAD);
    tap(&seat, TERN_KEY_ENTER);
    assert_int_equal(resource(TombInventory)->scions, 1);

    resource(TombInventory)->scions = 3;
    open_passport(&seat);
    click(&seat, "Small");
    click(&seat, "Overwrite");
    resource(TombInventory)->scions = 0;
    open_passport(&seat);
    click(&seat, "Load");
    click(&seat, "Small");
    assert_int_equal(resource(TombInventory)->scions, 3);
    tomb_play_end(&seat.play);
}

TEST(a_bad_save_says_why_and_changes_nothing)
{
    Seat seat = sit_down(NULL, false);
    put_text(slot_path(&seat, 2).text, "tern_save: 1\nresources: [\n");
    open_passport(&seat);
    const uint64_t hash = tern_world_hash(seat.play.world);
    // The list is read once.
    assert_int_equal(rename(slot_path(&seat, 2).text, "aside"), 0);
    tap(&seat, TERN_KEY_LEFT);
    assert_int_equal(rename("aside", slot_path(&seat, 2).text), 0);
    click(&seat, "Cannot be read");
    const char *error = resource(TernSlotStatus)->error;
    assert_contains(error, "-2.yaml:3");
    assert_true(shows(&seat, tern_hud_format(resource(TernHud), "%s\n\nNothing has changed.", error)));
    tap(&seat, TERN_KEY_ENTER);
    assert_true(seat.menu->passport.question == TOMB_NO_QUESTION && shows(&seat, "Cannot be read"));
    assert_true(tern_world_hash(seat.play.world) == hash);
    tomb_play_end(&seat.play);
}

static void kill_her(Seat *seat)
{
    tomb_lara_hurt(&seat->play.tomb, TOMB_LARA_HEALTH);
    run_for(seat, 1.5f);
    assert_int_equal(seat->menu->rings.phase, TOMB_RING_CLOSED);
    run_for(seat, 2);
    tap(seat, TERN_KEY_ESCAPE);
    assert_true(seat->menu->occasion == TOMB_DEATH && seat->menu->rings.phase == TOMB_RING_CHOSEN);
}

TEST(after_a_death_it_offers_to_load_or_to_try_again)
{
    Seat seat = sit_down(NULL, false);
    kill_her(&seat);
    tap(&seat, TERN_KEY_F5);
    tap(&seat, TERN_KEY_F9);
    assert_string_equal(resource(TernNotices)->lines[0].text, "There is no quick-save yet");
    tap(&seat, TERN_KEY_ENTER);
    assert_int_equal(seat.play.tomb.lara->health.value, 1000);
    seat.play.tomb.lara->health.value = 700;
    tap(&seat, TERN_KEY_F5);
    for (int quick = 0; quick < 2; quick++) {
        kill_her(&seat);
        assert_int_equal(seat.menu->passport.page, TOMB_PAGE_LOAD);
        tap(&seat, quick ? TERN_KEY_F9 : TERN_KEY_ENTER);
        assert_true(seat.play.tomb.lara->health.value == 700 && seat.menu->rings.phase == TOMB_RING_CLOSED);
    }
    tomb_play_end(&seat.play);
}

static void finish_level(Seat *seat, int32_t kills)
{
    seat->play.tomb.state->kills = kills;
    seat->play.tomb.state->finished = true;
    run_for(seat, 0.5f);
}

TEST(a_pad_alone_goes_from_the_title_to_the_end_and_back)
{
    Seat seat = sit_down(GAME, false);
    tap(&seat, TERN_PAD_EAST);
    assert_true(seat.menu->occasion == TOMB_TITLE_SCREEN && seat.menu->rings.phase == TOMB_RING_RESTING);
    tap(&seat, TERN_PAD_SOUTH);
    tap(&seat, TERN_PAD_SOUTH);
    assert_true(resource(TombFlow)->phase == TOMB_IN_LEVEL && seat.menu->rings.phase == TOMB_RING_CLOSED);
    finish_level(&seat, 41);
    assert_true(shows(&seat, "Level complete") && shows(&seat, "41"));
    tap(&seat, TERN_PAD_START);
    tap(&seat, TERN_PAD_SOUTH);
    assert_true(tern_files_find(NULL, slot_path(&seat, 1).text, NULL));
    tap(&seat, TERN_PAD_SOUTH);
    assert_string_equal(resource(TombFlow)->title, "Second");
    finish_level(&seat, 17);
    tap(&seat, TERN_PAD_SOUTH);
    assert_true(shows(&seat, "The end") && shows(&seat, "58"));
    tap(&seat, TERN_PAD_SOUTH);
    tap(&seat, TERN_PAD_SOUTH);
    assert_true(seat.menu->occasion == TOMB_TITLE_SCREEN && shows(&seat, "First"));
    tap(&seat, TERN_PAD_SOUTH);
    assert_int_equal(resource(TombFlow)->phase, TOMB_AT_STATISTICS);
    tap(&seat, TERN_PAD_SOUTH);
    tap(&seat, TERN_PAD_CONNECTED);
    assert_true(resource(TernFrame)->paused);
    tap(&seat, TERN_PAD_DOWN);
    tap(&seat, TERN_PAD_SOUTH);
    tap(&seat, TERN_PAD_RIGHT);
    click(&seat, "Quit the game");
    assert_true(tern_app_running(seat.play.app));
    tap(&seat, TERN_PAD_SOUTH);
    assert_false(tern_app_running(seat.play.app));
    tomb_play_end(&seat.play);
}

TEST(a_lone_level_is_played_again_from_its_statistics)
{
    Seat seat = sit_down(NULL, false);
    finish_level(&seat, 41);
    click(&seat, "Play again");
    assert_true(resource(TombFlow)->phase == TOMB_IN_LEVEL && seat.play.tomb.state->kills == 0);
    tomb_play_end(&seat.play);
}

TEST(the_compass_settles_on_her_heading_and_the_options_open_their_pages)
{
    Seat seat = sit_down(NULL, false);
    seat.play.tomb.lara->rotation.y.value = -16384;
    tap(&seat, TERN_KEY_ESCAPE);
    tap(&seat, TERN_KEY_ENTER);
    run_for(&seat, 4);
    assert_true(shows(&seat, "Facing west") && shows(&seat, "Secrets"));
    assert_near(tomb_place_ware(seat.menu, 0, resource(TernHud)->size).needle, -TERN_PI / 2, 0.01);
    tap(&seat, TERN_KEY_ESCAPE);
    const TernRect post = tomb_signpost(resource(TernHud)->size, 1);
    click_at(&seat, tern_vec2(post.x + post.width / 2, post.y + post.height / 2));
    static const char *const widgets[] = {"Comic bubbles", "Master volume", "Keyboard and mouse", "Deutsch", "Back"};
    for (size_t i = 0; i < TERN_COUNT(widgets); i++) {
        tap(&seat, TERN_KEY_RIGHT);
        tap(&seat, TERN_KEY_ENTER);
        click(&seat, widgets[i]);
        if (seat.menu->rings.phase == TOMB_RING_CHOSEN) {
            tap(&seat, TERN_KEY_ESCAPE);
        }
        assert_int_equal(seat.menu->rings.phase, TOMB_RING_RESTING);
    }
    assert_true(resource(TombEffectStyle)->comic_bubbles);
    assert_string_equal(tomb_say(seat.play.world, "Air").text, "Luft");
    tap(&seat, TERN_KEY_RIGHT);
    tap(&seat, TERN_KEY_ENTER);
    assert_true(resource(TombStage)->photo && resource(TernFrame)->paused);
    tap(&seat, TERN_KEY_ESCAPE);
    assert_false(resource(TombStage)->photo || resource(TernFrame)->paused);
    tomb_play_end(&seat.play);
}

TEST(the_gauges_follow_her_and_the_pad_feels_it)
{
    Seat seat = sit_down(NULL, false);
    const TombGauges *gauges = resource(TombGauges);
    assert_true(gauges->health_alpha == 0 && gauges->air_alpha == 0 && resource(Felt)->count == 0);
    tomb_lara_hurt(&seat.play.tomb, (TombHealth){400});
    tomb_give(&seat.play.tomb, 94);
    run_for(&seat, 0.5f);
    assert_true(gauges->health == 0.6f && gauges->health_alpha == 1 && gauges->trail > 0.6f);
    assert_true(resource(Felt)->count == 1 && resource(Felt)->last.low == 1);
    size_t count = 0;
    const TombExhibit *shown = tomb_exhibits(resource(TombShowcase), &count);
    assert_true(count == 1 && shown->model == 109 && shown->yaw != 0);
    run_for(&seat, TOMB_PICKUP_SECONDS);
    assert_true(gauges->pickup_count == 0 && gauges->health_alpha == 0);

    *resource(TombInventory) = (TombInventory){.guns = {true, true, true, true}, .ammo = {0, 2, 50, 100}};
    tap(&seat, TERN_KEY_3);
    assert_int_equal(gauges->ammo, 50);
    set_control(&seat, TERN_KEY_F, 1);
    run_for(&seat, 1);
    tap(&seat, TERN_KEY_F);
    assert_true(gauges->ammo == resource(TombInventory)->ammo[TOMB_MAGNUMS] && gauges->ammo < 50);
    assert_true(resource(Felt)->count > 1 && resource(Felt)->last.high > resource(Felt)->last.low);
    seat.play.tomb.camera->shake.value = -100;
    run_for(&seat, 0.2f);
    assert_true(resource(Felt)->last.low > 0 && resource(Felt)->last.high == 0);

    seat.play.tomb.her->air.value = 1800 / 4;
    resource(TernFrame)->paused = true;
    run_for(&seat, 0.5f);
    assert_true(gauges->air == 0.25f && gauges->air_alpha == 1);

    resource(TombFlow)->phase = TOMB_IN_CUTSCENE;
    assert_true(tern_app_frame(seat.play.app, 0));
    assert_true(gauges->health_alpha == 0 && gauges->air_alpha == 0 && gauges->ammo < 0);
    tomb_play_end(&seat.play);
}

TEST(the_front_model_is_drawn_in_its_place_over_the_dimmed_game)
{
    Seat seat = sit_down(NULL, true);
    TernColor8 plain, dimmed, model;
    TernRenderSettings *settings = resource(TernRenderSettings);
    settings->quality = TERN_QUALITY_LOW;
    resource(TombStyle)->original = true;
    for (int open = 0; open < 2; open++) {
        settings->offscreen = true;
        run_for(&seat, 0.1f);
        settings->offscreen = false;
        TernGfx *gfx = resource(TernCanvas)->gfx;
        const TernVec2 at = tomb_place_ware(seat.menu, 0, tern_vec2(320, 180)).center;
        assert_true(tern_texture_read(gfx, tern_gfx_back_buffer(gfx), &(TernTextureRegion){0, 10, 100, 0, 1, 1, 1},
                                      open ? &dimmed : &plain, sizeof plain));
        assert_true(tern_texture_read(gfx, tern_gfx_back_buffer(gfx),
                                      &(TernTextureRegion){0, (int)at.x, (int)at.y, 0, 1, 1, 1}, &model, sizeof model));
        tap(&seat, TERN_KEY_ESCAPE);
    }
    assert_true(plain.g > 60 && dimmed.g < plain.g / 2);
    // The compass's lid is brass.
    assert_true(model.r > 150 && model.r > model.g && model.g > model.b + 30);
    tomb_play_end(&seat.play);
}

int run_play_tests(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_medipack_is_used_once_by_keyboard_pad_mouse_and_shortcut),
        scratch_test(a_keyhole_opens_the_keys_for_a_player_and_not_for_a_script),
        scratch_test(the_passport_saves_asks_before_overwriting_and_loads),
        scratch_test(a_bad_save_says_why_and_changes_nothing),
        scratch_test(after_a_death_it_offers_to_load_or_to_try_again),
        scratch_test(a_pad_alone_goes_from_the_title_to_the_end_and_back),
        scratch_test(a_lone_level_is_played_again_from_its_statistics),
        scratch_test(the_compass_settles_on_her_heading_and_the_options_open_their_pages),
        scratch_test(the_gauges_follow_her_and_the_pad_feels_it),
        scratch_test(the_front_model_is_drawn_in_its_place_over_the_dimmed_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

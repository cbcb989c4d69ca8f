// Where effects and loops are heard, how loud, and which of them.
#include "rig.h"

static void move(TernEntity entity, float x, float y, float z)
{
    tern_edit(rig.world, entity, TernTransform)->position = tern_vec3(x, y, z);
}

// What a tone at full volume gives from no side.
static double full(void)
{
    const TernEntity hum = tern_spawn(rig.world, HUM(600, .sound.volume = 1));
    settle(3);
    const double result = loudness(600);
    tern_despawn(rig.world, hum);
    assert_near(result, 0.5, 0.1);
    return result;
}

TEST(a_sound_comes_from_its_side_of_the_camera)
{
    const TernEntity camera = tern_spawn(rig.world, (TernCamera));
    const TernEntity hum = tern_spawn(rig.world, (TernTransform, .position = {2, 0, 0}), HUM(600, .sound.volume = 1));
    settle(3);
    assert_true(level(RIGHT, 600) > 10 * level(LEFT, 600));
    tern_edit(rig.world, camera, TernCamera)->look_at = tern_vec3(0, 0, 5);
    settle(3);
    assert_true(level(LEFT, 600) > 10 * level(RIGHT, 600));
    // A listener takes the camera's place.
    tern_spawn(rig.world, (TernListener), (TernTransform, .position = {2, 0, 2}));
    settle(3);
    assert_near(level(LEFT, 600) / level(RIGHT, 600), 1, 0.01);
    move(hum, 0, 0, 2);
    tern_edit(rig.world, hum, TernSoundLoop)->sound.centered = true;
    settle(3);
    assert_near(level(LEFT, 600) / level(RIGHT, 600), 1, 0.01);
}

TEST(stereo_keeps_its_sides_unless_it_has_a_place)
{
    put_sines("two.wav", RATE, 600, 900);
    tern_play_sound(rig.world, "two.wav");
    hear(3);
    assert_near(level(LEFT, 600), 0.5, 0.005);
    assert_near(level(RIGHT, 900), 0.5, 0.005);
    assert_near(level(RIGHT, 600), 0, 0.005);
    tern_sound_stop(rig.world, (TernEntity){0}, (TernAsset){0});
    tern_play_sound_at(rig.world, tern_vec3(-1, 0, 0), "TWO.wav");
    settle(3);
    assert_near(level(LEFT, 900) / level(LEFT, 600), 1, 0.01);
    assert_true(level(LEFT, 900) > 10 * level(RIGHT, 900));
}

TEST(volume_falls_with_distance)
{
    const TernEntity hum = tern_spawn(rig.world, (TernTransform), HUM(600, .sound.radius = 2, .sound.range = 40));
    tern_spawn(rig.world, (TernListener, .doppler = 0));
    static const float cases[][3] = {{1, 0, 1},     {4, 0, 0.5f}, {20, 0, 0.1f}, {30, 0, 0.5f * 2 / 30},
                                     {21, 1, 0.5f}, {41, 0, 0},   {41, 1, 0}};
    double nearest = 0;
    for (size_t i = 0; i < TERN_COUNT(cases); i++) {
        move(hum, 0, 0, -cases[i][0]);
        tern_edit(rig.world, hum, TernSoundLoop)->sound.linear = cases[i][1] > 0;
        settle(3);
        nearest = i ? nearest : loudness(600);
        assert_near(loudness(600) / nearest, cases[i][2], 0.002);
    }
}

TEST(a_sound_follows_its_entity_and_outlives_it)
{
    put_sines("long.wav", RATE, 600, 600);
    const TernEntity cart = tern_spawn(rig.world, (TernListener, .doppler = 0));
    const TernEntity arm = tern_spawn(rig.world, (TernTransform, .position = {-1, 0, 0}));
    const TernEntity bell = tern_spawn(rig.world, (TernTransform, .position = {2, 0, 0}));
    tern_set_parent(rig.world, bell, arm);
    tern_play_sound_on(rig.world, bell, "long.wav");
    settle(3);
    assert_true(level(RIGHT, 600) > 10 * level(LEFT, 600));
    move(arm, -3, 0, 0);
    hear(1);
    tern_despawn(rig.world, bell);
    settle(3);
    assert_true(level(LEFT, 600) > 10 * level(RIGHT, 600));
    tern_sound_stop(rig.world, bell, (TernAsset){0});
    settle(1);
    assert_true(peak() < 1e-6);

    move(cart, -4, 0, 0);
    tern_play_sound_on(rig.world, arm, "long.wav");
    tern_despawn(rig.world, arm);
    settle(3);
    assert_true(level(RIGHT, 600) > 10 * level(LEFT, 600));
}

TEST(with_no_name_a_tone_plays_from_the_place)
{
    tern_spawn(rig.world, (TernListener));
    tern_play_sound_at(rig.world, tern_vec3(2, 0, 0), NULL, .tone = {.frequency = 600, .seconds = 2});
    settle(3);
    assert_true(level(RIGHT, 600) > 10 * level(LEFT, 600));
}

TEST(water_muffles_high_notes_of_the_world)
{
    const TernEntity ears = tern_spawn(rig.world, (TernListener));
    tern_spawn(rig.world, HUM(240, .sound.volume = 0.3f));
    tern_spawn(rig.world, HUM(6000, .sound.volume = 0.3f));
    tern_spawn(rig.world, HUM(7200, .sound.volume = 0.3f, .sound.group = TERN_GROUP_MUSIC));
    settle(3);
    const double low = loudness(240), high = loudness(6000), music = loudness(7200);
    tern_edit(rig.world, ears, TernListener)->underwater = 1;
    settle(3);
    assert_true(loudness(6000) < high / 30);
    assert_near(loudness(240) / low, 1, 0.1);
    assert_near(loudness(7200) / music, 1, 0.01);
    tern_edit(rig.world, ears, TernListener)->underwater = 0;
    settle(3);
    assert_near(loudness(6000) / high, 1, 0.01);
}

TEST(reverb_leaves_a_tail_as_long_as_its_room)
{
    static const TernReverb rooms[] = {TERN_REVERB_NONE, TERN_REVERB_CAVE, TERN_REVERB_ROOM, TERN_REVERB_CAVE};
    double tails[4];
    for (size_t i = 0; i < 4; i++) {
        rig_begin(NULL);
        tern_spawn(rig.world, (TernListener, .reverb = rooms[i]));
        hear(1);
        tern_sound_play(rig.world, &TERN_VALUE(TernSound, .tone = {.seconds = 0.1f, .noise = 1}, .dry = i == 1));
        hear(24);
        hear(6);
        tails[i] = peak();
    }
    assert_true(tails[0] < 1e-6 && tails[1] < 1e-6);
    assert_true(tails[3] > 0.005 && tails[3] > 10 * tails[2]);
}

TEST(the_nearest_and_most_important_win_and_a_loop_comes_back)
{
    mixer()->voices = 2;
    tern_spawn(rig.world, (TernListener, .doppler = 0));
    tern_spawn(rig.world, (TernTransform, .position = {0, 0, -4}), HUM(300, .sound.volume = 1));
    const TernEntity mid = tern_spawn(rig.world, (TernTransform, .position = {0, 0, -8}), HUM(600, .sound.volume = 1));
    tern_spawn(rig.world, (TernTransform, .position = {0, 0, -16}), HUM(900, .sound.volume = 1));
    settle(3);
    assert_true(loudness(300) > 0.1 && loudness(600) > 0.05 && loudness(900) < 1e-3);
    assert_true(status()->heard == 2 && status()->unheard == 1);

    tern_sound_play_at(rig.world, tern_vec3(0, 0, -25),
                       &TERN_VALUE(TernSound, .tone = {1200, 0.15f, .hold = 1}, .priority = 1));
    settle(3);
    assert_true(loudness(300) > 0.1 && loudness(1200) > 0.02 && loudness(600) < 1e-3);
    hear(6);
    settle(3);
    assert_true(loudness(600) > 0.05 && loudness(1200) < 1e-3);

    move(mid, 0, 0, -100);
    settle(3);
    assert_true(loudness(600) < 1e-3 && loudness(900) > 0.02);
    move(mid, 0, 0, -8);
    settle(3);
    assert_true(loudness(600) > 0.05 && loudness(900) < 1e-3);
}

TEST(a_flood_of_sounds_is_bounded_and_a_steady_frame_allocates_nothing)
{
    size_t before = 0;
    for (int frame = 0; frame < 40; frame++) {
        before = frame == 20 ? rig.allocations : before;
        for (int i = 0; i < 500; i++) {
            tern_sound_play_at(rig.world, tern_vec3((float)i / 10, 0, 0), &TERN_VALUE(TernSound, .volume = 0.01f));
        }
        hear(1);
    }
    assert_true(status()->heard == 32 && status()->unheard == 256);
    assert_int_equal(rig.allocations, before);
}

TEST(a_loop_has_no_gap_and_leaves_no_click)
{
    // 7 cycles in 441 frames.
    put_sines("loop.wav", 441, 700, 700);
    const TernEntity hum = tern_spawn(rig.world, (TernSoundLoop, .sound.asset = tern_asset(rig.world, "loop.wav")));
    settle(10);
    assert_near(level(LEFT, 700), 0.5, 0.005);
    assert_near(worst_break(rig.samples, 2, rig.frames, 700.0 / RATE), 0, 2e-4);
    // At 100 Hz the cut falls on a slope, and a click would be a jump of over 0.1.
    tern_set(rig.world, hum, HUM(100, .sound.tone.seconds = 0.033f));
    settle(11);
    assert_near(worst_break(rig.samples, 2, rig.frames, 100.0 / RATE), 0, 2e-4);
    const float last = rig.samples[2 * rig.frames - 2];
    assert_true(fabsf(last) > 0.1f);
    tern_despawn(rig.world, hum);
    hear(6);
    assert_near(rig.samples[0], last, 0.01);
    assert_near(worst_break(rig.samples, 2, rig.frames, 100.0 / RATE), 0, 0.005);
    assert_near(rig.samples[2 * rig.frames - 2], 0, 1e-6);
}

TEST(groups_have_their_own_volumes)
{
    const double one = full();
    tern_spawn(rig.world, HUM(300, .sound.volume = 0.5f));
    tern_spawn(rig.world, HUM(900, .sound.group = TERN_GROUP_SPEECH));
    mixer()->volume = 0.8f;
    mixer()->groups[TERN_GROUP_SPEECH] = 0.25f;
    settle(3);
    assert_near(loudness(300) / one, 0.4, 0.002);
    assert_near(loudness(900) / one, 0.2, 0.002);
}

TEST(an_effect_picks_among_its_samples_and_within_its_spreads)
{
    const double one = full();
    const TernSound effect =
        TERN_VALUE(TernSound, .asset = tern_asset_from_tone(rig.world, "low", &(TernTone){1000, .hold = 1}),
                   .variants = {tern_asset_from_tone(rig.world, "high", &(TernTone){2000, .hold = 1})}, .chance = 0.6f,
                   .pitch_spread = 0.1f, .volume = 0.5f, .volume_spread = 0.5f);
    int counts[2] = {0, 0};
    double lowest = 9, highest = 0, softest = 9, loudest = 0;
    for (int i = 0; i < 200; i++) {
        tern_sound_stop(rig.world, (TernEntity){0}, (TernAsset){0});
        tern_sound_play(rig.world, &effect);
        hear(1);
        hear(1);
        if (peak() > 1e-3) {
            const double hertz = pitch(), share = hertz / (hertz > 1500 ? 2000 : 1000), volume = loudness(hertz) / one;
            counts[hertz > 1500]++;
            lowest = fmin(lowest, share), highest = fmax(highest, share);
            softest = fmin(softest, volume), loudest = fmax(loudest, volume);
        }
    }
    // 200 draws at 0.3 have a deviation of 6.5.
    assert_near(counts[0], 60, 20);
    assert_near(counts[1], 60, 20);
    assert_near(lowest, 0.905, 0.007);
    assert_near(highest, 1.095, 0.007);
    assert_near(softest, 0.265, 0.02);
    assert_near(loudest, 0.735, 0.02);
}

TEST(a_repeat_overlaps_restarts_or_is_skipped)
{
    put_sines("ten.wav", 10 * (size_t)TICK_FRAMES, 600, 600);
    // Each case: voices just after the second play, and 7 ticks later.
    static const uint32_t expected[][2] = {{2, 1}, {1, 1}, {1, 0}};
    for (int repeat = 0; repeat < 3; repeat++) {
        tern_play_sound(rig.world, "ten.wav");
        hear(5);
        tern_play_sound(rig.world, "ten.wav", .repeat = (TernSoundRepeat)repeat);
        hear(1);
        assert_int_equal(status()->heard, expected[repeat][0]);
        hear(7);
        assert_int_equal(status()->heard, expected[repeat][1]);
        hear(5);
    }
}

TEST(bad_sounds_are_named_once_and_the_rest_plays)
{
    put_text("text.wav", "not a sound at all");
    for (int i = 0; i < 3; i++) {
        tern_play_sound(rig.world, "text.wav");
        hear(1);
    }
    assert_string_equal(rig.log, "text.wav: it is neither WAV nor Ogg Vorbis; other formats need tern::video; the "
                                 "sound is left out\n");
    assert_false(tern_asset_from_sound(rig.world, "own", &(TernSoundData){{8000, 3}, 1, (int16_t[3]){0}}).id);
    assert_error_contains("sound \"own\": it has 3 channels");
    tern_spawn(rig.world, (TernListener, .underwater = NAN, .reverb = (TernReverb)77, .speed_of_sound = 0));
    tern_spawn(rig.world, (TernTransform, .position = {NAN, 0, 0}), HUM(300, .sound.pitch = NAN));
    tern_spawn(rig.world, HUM(300, .sound.volume = NAN, .sound.group = (TernSoundGroup)-5));
    tern_spawn(rig.world, (TernTrack, .asset = {123}, .channel = 99));
    full();
}

TEST(a_loop_follows_its_asset_when_that_is_replaced)
{
    int16_t samples[441];
    for (int cycles = 3; cycles < 5; cycles++) {
        for (int i = 0; i < 441; i++) {
            samples[i] = (int16_t)(16384 * sin(TWO_PI * cycles * i / 441));
        }
        const TernAsset own = tern_asset_from_sound(rig.world, "own", &(TernSoundData){{22050, 1}, 441, samples});
        if (cycles == 3) {
            tern_spawn(rig.world, (TernSoundLoop, .sound.asset = own, .sound.pitch = 2));
        }
        settle(6);
        assert_near(pitch(), cycles * 100, 0.5);
    }
}

TEST(no_card_means_silence)
{
    rig_begin(&(TernAppDesc){.threads = 1});
    hear(1);
    assert_string_equal(rig.log, "");
    tern_play_tone(rig.world, .frequency = 300);
    tern_play_track(rig.world, "theme.ogg");
    tern_spawn(rig.world, HUM(300, .sound.volume = 1));
    hear(5);
    assert_false(status()->open);
    assert_null(tern_sound_feed_open(rig.world, (TernSoundFormat){RATE, 2}, TERN_GROUP_MUSIC));
    assert_string_equal(rig.log, "there is no sound card; going on in silence\n");
}

int run_effect_tests(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(a_sound_comes_from_its_side_of_the_camera),
        rig_test(stereo_keeps_its_sides_unless_it_has_a_place),
        rig_test(volume_falls_with_distance),
        rig_test(a_sound_follows_its_entity_and_outlives_it),
        rig_test(with_no_name_a_tone_plays_from_the_place),
        rig_test(water_muffles_high_notes_of_the_world),
        rig_test(reverb_leaves_a_tail_as_long_as_its_room),
        rig_test(the_nearest_and_most_important_win_and_a_loop_comes_back),
        rig_test(a_flood_of_sounds_is_bounded_and_a_steady_frame_allocates_nothing),
        rig_test(a_loop_has_no_gap_and_leaves_no_click),
        rig_test(groups_have_their_own_volumes),
        rig_test(an_effect_picks_among_its_samples_and_within_its_spreads),
        rig_test(a_repeat_overlaps_restarts_or_is_skipped),
        rig_test(bad_sounds_are_named_once_and_the_rest_plays),
        rig_test(a_loop_follows_its_asset_when_that_is_replaced),
        rig_test(no_card_means_silence),
    };
    return cmocka_run_group_tests_name("effects", tests, NULL, NULL);
}

// Our own game's files, and that its creatures and traps are as dangerous as they look.
#include "guide.h"
#include "suites.h"
#include "support/scratch.h"
#include "tomb/build/film.h"
#include "tomb/temple/temple.h"
#include "tomb/temple/works.h"

#include <tern/io.h>

#ifdef HAS_FFMPEG
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#endif

static const char *record_path;

// Puts her in the middle of a square of the roost, facing north, and returns the first harm that comes to her.
static int harm_at(TombPlay *play, int x, int z, int height, int ticks)
{
    const TombVec32 at = tomb_sector_point(x, z, height);
    for (uint32_t i = 0; i < play->tomb.data->rooms.count; i++) {
        const TombRoom *room = &play->tomb.data->rooms.items[i];
        const int column = x - room->x / 1024, row = z - room->z / 1024;
        if (column > 0 && column < room->columns_x - 1 && row > 0 && row < room->columns_z - 1) {
            tomb_play_place(play, (int32_t)i, tomb_point(at.x, at.y, at.z), (TombAngle){0});
            break;
        }
    }
    tomb_play_ticks(play, 0, 2); // A touch is felt a tick late.
    play->tomb.lara->health.value = 1000;
    for (; ticks > 0 && play->tomb.lara->health.value == 1000; ticks--) {
        tomb_play_ticks(play, 0, 1);
    }
    return 1000 - play->tomb.lara->health.value;
}

TEST(the_roosts_traps_and_creatures_reach_her_and_spare_the_squares_between)
{
    TombPlay play = tomb_play(&(TombGameDesc){.game = "", .level = 2});
    // A square, its height, the ticks that she stands there, and the harm. Those of one tick start the traps.
    static const int STANDS[][5] = {
        {29, 18, 0, 60, 0},      {29, 19, 0, 60, 50}, {29, 20, 0, 60, 0},   // Darts.
        {24, 30, 0, 1, 0},       {21, 30, 0, 80, 0},  {20, 30, 0, 80, 100}, // A blade.
        {29, 35, 0, 1, 0},       {29, 37, 0, 70, 0},  {29, 38, 0, 70, 400}, // Jaws.
        {29, 26, 0, 400, 2},                                                // Bats.
        {12, 34, 16, 200, 1000},                                            // The boulder.
    };
    for (size_t i = 0; i < TERN_COUNT(STANDS); i++) {
        const int harm = harm_at(&play, STANDS[i][0], STANDS[i][1], STANDS[i][2], STANDS[i][3]);
        if (TERN_MIN(harm, 1000) != STANDS[i][4]) {
            fail_msg("at %d, %d she took %d", STANDS[i][0], STANDS[i][1], harm);
        }
    }
    tomb_play_end(&play);
}

TEST(the_hound_both_leaps_and_bites)
{
    TombPlay play = tomb_play(&(TombGameDesc){.game = "", .level = 2});
    bool leapt = false, bit = false;
    for (int attack = 0; attack < 12 && !(leapt && bit); attack++) {
        const int harm = harm_at(&play, 29, 7, 0, 600);
        assert_true(harm == 50 || harm == 100);
        leapt |= harm == 50;
        bit |= harm == 100;
    }
    assert_true(leapt && bit);
    tomb_play_end(&play);
}

static float strength_of(const float *samples, int length, float hertz)
{
    TernVec2 sum = {0, 0};
    for (int i = 0; i < length; i++) {
        sum = tern_vec2_add_scaled(sum, tern_vec2_from_angle(TERN_TAU * tern_fract(hertz * (float)i / TOMB_MUSIC_RATE)),
                                   samples[i]);
    }
    return tern_vec2_length(sum);
}

// It begins on a D and an A, which are 73.42 and 110 Hz.
TEST(an_ambience_is_in_tune_and_loops_without_a_click)
{
    int length = 0;
    float *samples = tomb_compose(TOMB_TRACK_CAVE, &length), steepest = 0;
    const float *second = samples + TOMB_MUSIC_RATE / 2;
    for (int i = 0; i < 2; i++) {
        const float hertz = i ? 110 : 73.42f, strength = strength_of(second, TOMB_MUSIC_RATE / 2, hertz);
        assert_true(strength > 3 * strength_of(second, TOMB_MUSIC_RATE / 2, hertz * 1.0595f));
        assert_true(strength > 3 * strength_of(second, TOMB_MUSIC_RATE / 2, hertz / 1.0595f));
    }
    for (int i = 1; i < 1000; i++) {
        steepest = tern_max(steepest, tern_abs(samples[i] - samples[i - 1]));
    }
    assert_true(steepest > 0 && tern_abs(samples[0] - samples[length - 1]) <= steepest);
    tern_free(samples);
}

// A gradient that stays, with a white line one pixel wide that moves.
static TernColor8 test_pixel(int frame, int x, int y)
{
    return x == 5 + 7 * frame ? (TernColor8){255, 255, 255, 255}
                              : (TernColor8){(uint8_t)(3 * x), (uint8_t)(4 * y), 90, 255};
}

static void draw_test(void *user, int frame, TernColor8 *pixels)
{
    (void)user;
    for (int i = 0; i < 32 * 16; i++) {
        pixels[i] = test_pixel(frame, i % 32, i / 32);
    }
}

#ifdef HAS_FFMPEG
static void expect_picture(const AVFrame *picture, int frame)
{
    for (int i = 0; i < 32 * 16; i++) {
        const TernColor8 wanted = test_pixel(frame, i % 32, i / 32);
        const int got = ((const uint16_t *)picture->data[0])[i / 32 * picture->linesize[0] / 2 + i % 32];
        assert_true(abs((got >> 10 & 31) * 8 - wanted.r) < 12 && abs((got >> 5 & 31) * 8 - wanted.g) < 12 &&
                    abs((got & 31) * 8 - wanted.b) < 12);
    }
}
#endif

TEST(ffmpeg_decodes_a_built_film_to_its_pictures_and_sound)
{
    const float samples[4 * 100] = {[0] = 0.5f, [100] = 0.5f, [200] = 0.5f, [300] = 0.5f};
    size_t size = 0;
    void *file = tomb_encode_film(&(TombFilmDesc){"Test", 32, 16, 4, 10, 1000, samples, draw_test, NULL}, &size);
    assert_true(tern_file_write("test.rpl", file, size));
    tern_free(file);
#ifdef HAS_FFMPEG
    AVFormatContext *film = NULL;
    assert_int_equal(avformat_open_input(&film, "test.rpl", NULL, NULL), 0);
    AVCodecContext *decoder = avcodec_alloc_context3(avcodec_find_decoder(film->streams[0]->codecpar->codec_id));
    assert_true(avcodec_parameters_to_context(decoder, film->streams[0]->codecpar) >= 0 &&
                avcodec_open2(decoder, NULL, NULL) == 0);
    AVPacket *packet = av_packet_alloc();
    AVFrame *picture = av_frame_alloc();
    int frames = 0, sound_bytes = 0;
    for (; av_read_frame(film, packet) == 0; av_packet_unref(packet)) {
        if (packet->stream_index == 0) {
            assert_true(avcodec_send_packet(decoder, packet) == 0 && avcodec_receive_frame(decoder, picture) == 0);
            expect_picture(picture, frames++);
        } else {
            assert_int_equal(packet->data[0] | packet->data[1] << 8, INT16_MAX / 2);
            sound_bytes += packet->size;
        }
    }
    assert_true(frames == 4 && sound_bytes == 800 && film->streams[1]->codecpar->codec_id == AV_CODEC_ID_PCM_S16LE);
    av_frame_free(&picture);
    av_packet_free(&packet);
    avcodec_free_context(&decoder);
    avformat_close_input(&film);
#else
    skip();
#endif
}

TEST(build_writes_one_file_by_its_name_and_refuses_others)
{
    assert_int_equal(tomb_build_command(3, (char *[]){"build", "cue", "music/03.wav"}), 0);
    char *file = tern_files_read(NULL, "cue", 1 << 24, &(size_t){0});
    assert_memory_equal(file, "RIFF", 4);
    tern_free(file);
    assert_int_equal(tomb_build_command(3, (char *[]){"build", "other", "LEVEL9.PHD"}), 2);
    assert_int_equal(tomb_build_command(2, (char *[]){"build", "cue/game"}), 1);
    assert_null(tomb_own_file("DATA", &(size_t){0}));
    assert_error_contains("DATA: our own game has no such file");
}

static void expect_sound_level(const char *name, const void *file, size_t size)
{
    TombLevelData *level = tomb_level_parse(name, file, size);
    TombFindings findings = {0};
    assert_true(level && tomb_level_check_scene(name, level, &findings));
    assert_int_equal(findings.count, 0);
    for (uint32_t i = 0; i < level->animations.count; i++) {
        const int16_t *word = &level->commands.items[level->animations.items[i].first_command];
        for (int left = level->animations.items[i].command_count; left > 0; left--) {
            assert_true(word[0] != TOMB_CODE_SOUND || level->sound_map[word[2]] >= 0);
            word += word[0] == TOMB_CODE_MOVE                                        ? 4
                    : word[0] == TOMB_CODE_FREE_HANDS || word[0] == TOMB_CODE_FINISH ? 1
                                                                                     : 3;
        }
    }
    static const int PLAYED[] = {2,  6,  7,  8,  9,  10, 20, 27,  30,  31,  33,  36,
                                 37, 43, 44, 45, 48, 60, 70, 108, 116, 150, 151, 173};
    for (size_t i = 0; !level->cinematic.count && i < TERN_COUNT(PLAYED); i++) {
        assert_true(level->sound_map[PLAYED[i]] >= 0);
    }
    tomb_level_destroy(level);
}

TEST(the_games_folder_holds_sound_files_that_are_always_the_same)
{
    assert_int_equal(tomb_build_command(2, (char *[]){"build", "."}), 0);
    for (size_t i = 0; tomb_own_file_name(i); i++) {
        const char *name = tomb_own_file_name(i);
        size_t size = 0, size_again = 0;
        void *file = tern_files_read(NULL, name, 1 << 24, &size), *again = tomb_own_file(name, &size_again);
        assert_int_equal(size, size_again);
        assert_memory_equal(file, again, size);
        if (strstr(name, ".PHD")) {
            expect_sound_level(name, file, size);
        }
        tern_free(file);
        tern_free(again);
    }
}

TEST(a_guide_plays_from_the_title_to_the_end_with_both_secrets)
{
    TombPlay play = {.app = tern_app_create(&(TernAppDesc){
                         .title = TOMB_TITLE, .tick_rate = TOMB_TICK_RATE, .threads = 1, .simulation_only = true})};
    play.world = tern_app_world(play.app);
    assert_true(tomb_game_add(play.app, &(TombGameDesc){.game = ""}) && tern_app_step(play.app));
    TernText script = {0};
    tern_text_append(
        &script,
        "# Plays our own game with its secrets. `test_tomb_level --record FILE` writes it anew.\n- {version: 1}\n");
    tomb_guide_game(&play, &script);
    assert_true(!record_path || tern_file_write(record_path, script.items, script.count));
    tern_array_free(&script);
    tomb_play_end(&play);
}

int run_own_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_roosts_traps_and_creatures_reach_her_and_spare_the_squares_between),
        cmocka_unit_test(an_ambience_is_in_tune_and_loops_without_a_click),
        scratch_test(ffmpeg_decodes_a_built_film_to_its_pictures_and_sound),
        scratch_test(build_writes_one_file_by_its_name_and_refuses_others),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

int run_long_tests(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_hound_both_leaps_and_bites),
                                       scratch_test(the_games_folder_holds_sound_files_that_are_always_the_same)};
    return cmocka_run_group_tests(tests, NULL, NULL) + run_guide(NULL);
}

int run_guide(const char *path)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_guide_plays_from_the_title_to_the_end_with_both_secrets)};
    record_path = path;
    return cmocka_run_group_tests(tests, NULL, NULL);
}

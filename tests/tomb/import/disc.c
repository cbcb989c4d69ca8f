// Our own game, from a disc image to its end. After the import, nothing but the imported copy is read.
#include "bench.h"

#include "tomb/camera/camera.h"
#include "tomb/flow/flow.h"
#include "tomb/level/guide.h"
#include "tomb/show/show.h"
#include "tomb/support/play.h"
#include "tomb/temple/temple.h"

#include <sys/wait.h>
#include <tern/audio.h>
#include <tern/save/game.h>
#include <tern/video.h>

enum {
    CD_RATE = 44100,
    TRACKS = 7,
    FIRST_ACTOR = 77,
    TICK_FRAMES = 12000 / TOMB_TICK_RATE, // Of the captured sound.
    LONGEST_PHASE = 120 * TOMB_TICK_RATE,
};

// By their place on the disc, from track 2. The others are a sector of silence.
static const char *const DISC_TRACKS[TRACKS] = {"MUSIC/02.WAV",
                                                "MUSIC/57.WAV", [3] = "MUSIC/59.WAV", [6] = "MUSIC/23.WAV"};

static TernZipEntry as_cd_audio(const char *name, const void *file, size_t size)
{
    TernSoundData *sound = tern_sound_data_parse(name, file, size);
    assert_true(sound && sound->format.channels == 1);
    const size_t frames = sound->frames * CD_RATE / sound->format.rate;
    int16_t *samples = tern_alloc(4 * frames);
    for (size_t i = 0; i < frames; i++) {
        samples[2 * i] = samples[2 * i + 1] = sound->samples[i * sound->format.rate / CD_RATE];
    }
    tern_sound_data_destroy(sound);
    return (TernZipEntry){name, samples, 4 * frames};
}

static void press_and_import(void)
{
    TernZipEntry tracks[TRACKS] = {{0}};
    for (size_t i = 0; tomb_own_file_name(i); i++) {
        const char *name = tomb_own_file_name(i);
        size_t size = 0, track = 0;
        void *file = tomb_own_file(name, &size);
        while (track < TRACKS && !(DISC_TRACKS[track] && strcmp(DISC_TRACKS[track], name) == 0)) {
            track++;
        }
        if (track < TRACKS) {
            tracks[track] = as_cd_audio(name, file, size);
        } else {
            add_file(name, file, size);
        }
        tern_free(file);
    }
    for (size_t i = 0; i < TRACKS; i++) {
        tracks[i] = tracks[i].data ? tracks[i] : (TernZipEntry){NULL, tern_alloc(4), 4};
    }
    write_disc("disc", tracks, TRACKS);

    const int status = system("'" TOMB_PROGRAM "' import disc/GAME.DAT >report 2>progress"); // NOLINT(cert-env33-c)
    assert_true(WIFEXITED(status) && WEXITSTATUS(status) == 0);
    assert_contains(text_of("report"), "(our own game)");
    assert_contains(text_of("report"), "2 levels, 1 cutscene, 1 film");
    assert_null(strstr(text_of("report"), "missing"));
    assert_contains(text_of("progress"), "Extracting track");
    remove_tree("disc");

    for (size_t i = 0; i < TRACKS; i++) {
        char path[128];
        snprintf(path, sizeof path, GAMES "/tern/%s", tracks[i].path ? tracks[i].path : "MUSIC/58.wav");
        TernSoundData *sound = tern_sound_data_load(NULL, path);
        assert_true(sound && 4 * sound->frames >= tracks[i].size && 4 * sound->frames < tracks[i].size + 2352);
        assert_memory_equal(sound->samples, tracks[i].data, tracks[i].size);
        tern_sound_data_destroy(sound);
        tern_free((void *)tracks[i].data);
    }
}

static void count_complaint(void *user, TernLogLevel level, const char *message)
{
    (void)level;
    ++*(int *)user;
    print_error("%s\n", message);
}

// With films and music, but nothing is drawn.
static TombPlay start(void)
{
    TernApp *app = tern_app_create(
        &(TernAppDesc){.title = TOMB_TITLE, .tick_rate = TOMB_TICK_RATE, .threads = 1, .headless = true});
#ifdef TOMB_HAS_VIDEO
    assert_true(tern_app_add_feature(app, tern_video_feature(), NULL));
#endif
    assert_true(tern_app_add_feature(app, &tomb_show_feature, NULL));
    assert_true(tomb_game_add(app, &(TombGameDesc){.game = "tern"}));
    assert_true(tern_audio_capture(tern_app_world(app), TICK_FRAMES * TOMB_TICK_RATE));
    return (TombPlay){.app = app, .world = tern_app_world(app)};
}

static const TombFlow *flow_of(const TombPlay *play)
{
    return tern_resource(play->world, TombFlow);
}

// A frame with one tick. Returns its loudest sample.
static float watch(const TombPlay *play)
{
    float samples[2 * TICK_FRAMES], peak = 0;
    assert_true(tern_app_frame(play->app, 1.0 / TOMB_TICK_RATE));
    tern_audio_render(play->world, samples, TICK_FRAMES);
    for (size_t i = 0; i < TERN_COUNT(samples); i++) {
        peak = fmaxf(peak, fabsf(samples[i]));
    }
    return peak;
}

static void ask(const TombPlay *play, TombAsk what, TombPhase next)
{
    tern_post(play->app, (TombFlowRequest, .ask = what));
    watch(play);
    assert_int_equal(flow_of(play)->phase, next);
}

static bool is_imported(const TombPlay *play, TernAsset asset, const char *name)
{
    const char *path = asset.id ? tern_asset_name(play->world, asset) : NULL;
    const char *library = path ? strstr(path, GAMES "/tern/") : NULL;
    return library && strcmp(library + strlen(GAMES "/tern/"), name) == 0;
}

static void expect_track(const TombPlay *play, const char *name)
{
    const TernAudioStatus *status = tern_resource(play->world, TernAudioStatus);
    bool playing = false;
    for (size_t i = 0; i < TERN_COUNT(status->tracks); i++) {
        playing |= is_imported(play, status->tracks[i], name);
    }
    if (!playing) {
        fail_msg("the imported %s is not playing", name);
    }
}

static void watch_film(const TombPlay *play)
{
    double shown = 0;
    for (int ticks = 0; flow_of(play)->phase == TOMB_IN_FILM; ticks++) {
        assert_true(ticks < LONGEST_PHASE);
        watch(play);
#ifdef TOMB_HAS_VIDEO
        const TernFilms *films = tern_resource(play->world, TernFilms);
        shown = is_imported(play, films->showing, "FMV/DAWN.RPL") ? films->seconds : shown;
#endif
    }
#ifdef TOMB_HAS_VIDEO
    // Lines 9, 14 and 15 of its header: frames a second, frames a chunk, and the last chunk.
    double header[16] = {0};
    const char *line = text_of(GAMES "/tern/FMV/DAWN.RPL");
    for (size_t i = 1; i < TERN_COUNT(header); i++, line = strchr(line, '\n') + 1) {
        header[i] = strtod(line, NULL);
    }
    assert_true(header[15] > 0);
    assert_near(shown, header[14] * (header[15] + 1) / header[9], 0.2);
#endif
    (void)shown;
}

static void expect_point(TombLength3 point, TombVec32 origin, TombVec16 offset)
{
    assert_int_equal(point.x.value, origin.x + offset.x);
    assert_int_equal(point.y.value, origin.y + offset.y);
    assert_int_equal(point.z.value, origin.z + offset.z);
}

// Its yaw is 0, so the camera is at the first actor's place plus each cinematic frame in turn.
static void watch_cutscene(TombPlay *play)
{
    size_t size = 0;
    void *bytes = tern_files_read(NULL, GAMES "/tern/DATA/CUT1.PHD", 1 << 26, &size);
    TombLevelData *file = tomb_level_parse("CUT1.PHD", bytes, size);
    tern_free(bytes);
    int32_t actors[2] = {-1, -1};
    for (uint32_t i = 0; i < file->placements.count; i++) {
        const int32_t number = file->placements.items[i].type - FIRST_ACTOR;
        if (number == 0 || number == 1) {
            actors[number] = (int32_t)i;
        }
    }
    assert_true(actors[0] >= 0 && actors[1] >= 0 && file->cinematic.count > TOMB_TICK_RATE);
    const TombVec32 origin = file->placements.items[actors[0]].position;
    float peak = 0;
    int32_t first_frames[2] = {0};
    watch(play);
    tomb_play_reopen(play);
    const uint32_t first = (uint32_t)play->tomb.camera->scene.frame - 1;
    assert_in_range(first, 0, 1);
    uint32_t frame = first;
    for (; flow_of(play)->phase == TOMB_IN_CUTSCENE; frame++) {
        tomb_play_reopen(play);
        assert_true(frame < file->cinematic.count);
        const TombCinematicFrame *expected = &file->cinematic.items[frame];
        expect_point(play->tomb.camera->eye, origin, expected->eye);
        expect_point(play->tomb.camera->target, origin, expected->target);
        assert_int_equal(play->tomb.camera->field_of_view.value, expected->field_of_view);
        for (size_t i = 0; i < TERN_COUNT(actors); i++) {
            const TombItem *actor = tomb_item(&play->tomb, actors[i]);
            first_frames[i] = frame == first ? actor->frame - (int32_t)first : first_frames[i];
            assert_int_equal(actor->frame, first_frames[i] + (int32_t)frame);
            expect_point(actor->position, origin, (TombVec16){0});
        }
        if (frame == file->cinematic.count / 2) {
            expect_track(play, "MUSIC/23.wav");
        }
        const float loudest = watch(play);
        // By then the level's ambience has faded.
        peak = frame > file->cinematic.count / 2 ? fmaxf(peak, loudest) : 0;
    }
    assert_in_range(frame, file->cinematic.count - 1, file->cinematic.count);
    assert_true(peak > 0.02f);
    tomb_level_destroy(file);
}

// The guide finds the secret and kills every creature.
static void finish_level(TombPlay *play)
{
    tomb_guide_level(play, NULL);
    for (int ticks = 0; flow_of(play)->phase == TOMB_IN_LEVEL; ticks++) {
        assert_true(ticks < LONGEST_PHASE && tern_app_step(play->app));
    }
    assert_int_equal(flow_of(play)->phase, TOMB_AT_STATISTICS);
}

static void expect_level(TombPlay *play, const char *title, const char *ambience)
{
    assert_int_equal(flow_of(play)->phase, TOMB_IN_LEVEL);
    watch(play);
    assert_string_equal(flow_of(play)->title, title);
    tomb_play_reopen(play);
    assert_contains(play->tomb.level->name, GAMES "/tern/DATA/");
    expect_track(play, ambience);
}

TEST(our_game_plays_from_a_disc_image_to_its_end)
{
    press_and_import();
    int complaints = 0;
    const TernLogSink sink = tern_log_set_sink((TernLogSink){count_complaint, &complaints, TERN_LOG_WARNING});
    TombPlay play = start();
    watch(&play);
    watch(&play);
    assert_int_equal(flow_of(&play)->phase, TOMB_AT_TITLE);
    expect_track(&play, "MUSIC/02.wav");
    ask(&play, TOMB_ASK_NEW_GAME, TOMB_IN_FILM);
    watch_film(&play);

    expect_level(&play, "The Temple of the Tern", "MUSIC/57.wav");
    finish_level(&play);
    const TombTally first = flow_of(&play)->tally;
    ask(&play, TOMB_ASK_GO_ON, TOMB_IN_CUTSCENE);
    watch_cutscene(&play);

    expect_level(&play, "The Winter Roost", "MUSIC/59.wav");
    tomb_play_ticks(&play, 0, TOMB_TICK_RATE);
    assert_true(tern_save(play.app, "roost.yaml"));
    const uint64_t hash = tern_world_hash(play.world);
    tomb_play_end(&play);
    play = start();
    watch(&play);
    assert_true(tern_load(play.app, "roost.yaml"));
    assert_int_equal(tern_world_hash(play.world), hash);
    expect_level(&play, "The Winter Roost", "MUSIC/59.wav");
    finish_level(&play);

    ask(&play, TOMB_ASK_GO_ON, TOMB_AT_END);
    assert_true(first.secrets == 1 && first.kills > 0 && flow_of(&play)->total.secrets == 2);
    assert_int_equal(flow_of(&play)->total.kills, first.kills + flow_of(&play)->tally.kills);
    ask(&play, TOMB_ASK_GO_ON, TOMB_AT_TITLE);
    tomb_play_end(&play);
    tern_log_set_sink(sink);
#ifdef TOMB_HAS_VIDEO
    assert_int_equal(complaints, 0);
#else
    assert_int_equal(complaints, 1); // That the film is skipped.
#endif
}

int run_disc_test(void)
{
    const struct CMUnitTest tests[] = {home_test(our_game_plays_from_a_disc_image_to_its_end)};
    return cmocka_run_group_tests_name("disc", tests, NULL, NULL);
}

#include "rig.h"

TERN_SYSTEM(note_endings, receive(TernFilmEndEvent, ended, count), write_res(Endings, endings), res(TernTime, time))
{
    for (size_t i = 0; i < count; i++) {
        endings->files[endings->count] = ended[i].file;
        endings->ticks[endings->count] = time->tick;
        endings->ends[endings->count++] = ended[i].end;
    }
}

static void keep_warning(void *user, TernLogLevel level, const char *message)
{
    (void)level;
    Rig *rig = user;
    snprintf(rig->log, sizeof rig->log, "%s", message);
    rig->skips += strstr(message, "the film is skipped") != NULL;
}

Rig *rig_open(TernAppDesc desc)
{
    Rig *rig = TERN_NEW(Rig);
    tern_log_set_sink((TernLogSink){keep_warning, rig, TERN_LOG_WARNING});
    desc.headless = true;
    desc.tick_rate = RATE;
    desc.threads = 2;
    rig->app = tern_app_create(&desc);
    rig->world = tern_app_world(rig->app);
    assert_true(tern_app_add_feature(rig->app, tern_video_feature(), NULL));
    tern_set_resource(rig->world, (Endings));
    tern_add_system(rig->app, note_endings);
    if (desc.width) {
        tern_set_resource(rig->world, (TernRenderSettings, .quality = TERN_QUALITY_LOW, .offscreen = true));
        tern_spawn(rig->world, (TernTransform, .position = {0, 0, 5}),
                   (TernCamera, .orthographic_height = 1, .background = {0, 0, 255, 255}));
    }
    rig->endings = tern_resource(rig->world, Endings);
    rig->films = tern_resource(rig->world, TernFilms);
    return rig;
}

void rig_close(Rig *rig)
{
    tern_app_destroy(rig->app);
    tern_log_set_sink((TernLogSink){0});
    tern_free(rig);
}

void rig_frames(Rig *rig, int count)
{
    for (int i = 0; i < count; i++) {
        if (!tern_app_frame(rig->app, 1.0 / RATE)) {
            fail_msg("%s", tern_error());
        }
    }
}

TernFilmEnd rig_finish(Rig *rig, double *seconds)
{
    const int before = rig->endings->count;
    int frames = 0;
    for (; rig->endings->count == before; frames++) {
        assert_true(frames < 10 * RATE);
        rig_frames(rig, 1);
    }
    // The first frame shows second 0, and the news comes with the tick of the frame after the last.
    if (seconds) {
        *seconds = (double)(frames - 2) / RATE;
    }
    return rig->endings->ends[before];
}

// What games and scripts call. A server has this part too.
#include "player.h"
#include "samples.h"

static const TernFilmOptions DEFAULTS;

void tern_film_play(TernWorld *world, const char *path, const TernFilmOptions *options)
{
    tern_send(world, (TernFilmRequest, .file = tern_asset(world, path), .options = options ? *options : DEFAULTS));
}

void tern_film_stop(TernWorld *world, TernAsset texture)
{
    tern_send(world, (TernFilmRequest, .options.texture = texture));
}

TERN_FUNCTION(play, world(world), (TernAsset, file), (TernFilmOptions, options, DEFAULTS), send(TernFilmRequest))
{
    if (!file.id) {
        return tern_set_error("it needs a file");
    }
    tern_send(world, (TernFilmRequest, .file = file, .options = options));
    return true;
}

TERN_FUNCTION(stop, world(world), (TernAsset, texture, (TernAsset){0}), send(TernFilmRequest))
{
    tern_film_stop(world, texture);
    return true;
}

// With no player, a game that waits for a film would wait for ever.
TERN_SYSTEM(skip_films, world(world), receive(TernFilmRequest, requests, count), send(TernFilmEndEvent))
{
    for (size_t i = 0; i < count; i++) {
        const TernFilmRequest *request = &requests[i];
        if (request->file.id) {
            tern_send(world, (TernFilmEndEvent, .file = request->file, .texture = request->options.texture,
                              .end = TERN_FILM_SKIPPED));
        }
    }
}

static bool setup(TernApp *app, const void *argument)
{
    (void)argument;
    const TernWorld *world = tern_app_world(app);
    // Its lines would go past the engine's log, and name no file.
    av_log_set_level(AV_LOG_QUIET);
    return tern_add_function(app, "film.play", play, .help = "Plays a film on the screen, or on options.texture.") &&
           tern_add_function(app, "film.stop", stop, .help = "Stops a texture's film, or else the screen's.") &&
           tern_add_sound_decoder(world, tern_ffmpeg_sound_decoder()) &&
           (tern_resource(world, TernOptions)->simulation_only
                ? tern_add_system(app, skip_films, .stage = TERN_FRAME_UPDATE)
                : tern_app_add_feature(app, tern_film_player_feature(), NULL));
}

const TernFeature *tern_video_feature(void)
{
    static const TernFeature feature = {.name = "video", .setup = setup, .needs = {"scene"}};
    return &feature;
}

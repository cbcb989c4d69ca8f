/// Films, on the screen or on a texture. This is the optional library tern::video, the only one that links FFmpeg.
///
///     tern_app_add_feature(app, tern_video_feature(), NULL);
///     tern_play_film(world, "intro.mp4"); // From a system with send(TernFilmRequest).
#ifndef TERN_VIDEO_H
#define TERN_VIDEO_H

#include <tern/scene.h>

enum {
    TERN_MAX_FILMS = 32 ///< That play or wait at one time. A further one fails.
};

/// RESTORE takes out scan lines and block edges and enlarges with a cubic filter. PLAIN is bilinear. AUTO restores
/// films of up to 480 rows.
TERN_ENUM(TernFilmFilter, TERN_FILM_FILTER_AUTO, TERN_FILM_FILTER_PLAIN, TERN_FILM_FILTER_RESTORE);

TERN_STRUCT(TernFilmOptions,          //
            (TernAsset, texture),     ///< It plays here, not on the screen. Materials use it as they would an image.
            (TernFilmFilter, filter), //
            (bool, loop),             //
            (bool, muted),            //
            (bool, unskippable));     ///< On the screen, the action "skip_film" does not end it.

/// What the two calls below send. A zero `file` stops what plays or waits at `options.texture`.
TERN_EVENT(TernFilmRequest, presentation, (TernAsset, file), (TernFilmOptions, options));

/// Films for the screen play one after another, and one for a texture replaces what played there. Asking for a film
/// that already plays or waits in that place does nothing. Null `options` are the defaults. A system of a tick or of a
/// frame declares `send(TernFilmRequest)`.
TERN_API void tern_film_play(TernWorld *world, const char *path, const TernFilmOptions *options);
/// A zero `texture` is the screen.
TERN_API void tern_film_stop(TernWorld *world, TernAsset texture);

#ifndef __cplusplus
/// `tern_play_film(world, "advert.webm", .texture = billboard, .loop = true)`
#define tern_play_film(world, ...) \
    tern_film_play((world), TERN_PP_FIRST(__VA_ARGS__), __extension__ &(TernFilmOptions){TERN_PP_REST(__VA_ARGS__)})
#endif

/// SKIPPED is also for a film that was stopped or replaced. FAILED comes with a warning in the log.
TERN_ENUM(TernFilmEnd, TERN_FILM_FINISHED, TERN_FILM_SKIPPED, TERN_FILM_FAILED);

/// Sent once for each film. It travels in the input record, and is all that a tick learns of a film.
TERN_EVENT(TernFilmEndEvent, (TernAsset, file), (TernAsset, texture), (TernFilmEnd, end));

/// The screen's film, for frames.
TERN_RESOURCE(TernFilms, presentation, //
              (TernAsset, showing),    ///< Its file. Zero when no film covers the scene.
              (double, seconds),       ///< How far it has played, for subtitles.
              (bool, paused));         ///< Write: holds every film and its sound. TernFrame.paused does not.

/// "video": films, and sounds in every format that FFmpeg reads. It silences FFmpeg's own log for the whole process.
TERN_API const TernFeature *tern_video_feature(void);

#endif

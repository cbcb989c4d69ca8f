/// Replays: a run's start, each tick's input record and its hashes in one file, as `--record` and `--replay` use them.
///
/// Call these between frames, or from a frame system with `write_world`. From a system, or before the app has started,
/// playing and seeking wait until no system is running, and a later failure is logged.
#ifndef TERN_SAVE_REPLAY_H
#define TERN_SAVE_REPLAY_H

#include <tern/app.h>
#include <tern/io.h>

TERN_ENUM(TernReplayState, TERN_REPLAY_NONE,
          TERN_REPLAY_PLAYING, ///< Ticks get the file's records in place of the player's.
          TERN_REPLAY_ENDED,   ///< The player has the controls, as also in the next state.
          TERN_REPLAY_FAILED); ///< A tick differed, or the file is damaged.

/// For frames to read.
TERN_RESOURCE(TernReplay, presentation, //
              (uint64_t, position),     ///< How many of its ticks have been played.
              (uint64_t, length),       ///< In ticks.
              (TernReplayState, state), //
              (bool, verified),         ///< Its hashes are compared: no tern_app_version differs from the file's.
              (bool, recording));

typedef struct TernRecordDesc {
    const char *path; ///< Required. Its folder is made if need be, and a file that is there is replaced.
    /// Simulated seconds between keyframes, or negative for none. Default 30, and longer where they would take more
    /// than 64 KiB for each second.
    float keyframe_seconds;
} TernRecordDesc;

/// Records from the next tick on, after stopping any earlier recording. Returns false and sets tern_error() if the file
/// cannot be made. A later failure, such as a full disk, is logged and ends only the recording.
TERN_API bool tern_record_start(TernApp *app, const TernRecordDesc *desc);
/// Finishes the file, as the app's end does. Returns false and sets tern_error() if the recording had failed.
TERN_API bool tern_record_stop(TernApp *app);

/// Brings back a replay's start and plays it. Null `files` is the disk. Returns false, sets tern_error() and leaves the
/// world alone if the file is bad.
TERN_API bool tern_replay_play(TernApp *app, const TernFiles *files, const char *path);
/// Goes to a position, or to the end if it is past that, by running the ticks from the keyframe before it. Playing goes
/// on from there. Returns false and sets tern_error() if there is no replay, or if it fails on the way.
TERN_API bool tern_replay_seek(TernApp *app, uint64_t position);
/// Frees the replay, and gives the player the controls where it stands.
TERN_API void tern_replay_stop(TernApp *app);

/// "replay": TernReplay and the flags `--record`, `--replay` and `--seek`. A default feature.
TERN_API const TernFeature *tern_replay_feature(void);

#endif

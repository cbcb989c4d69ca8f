/// Playing what tern/scene/sound.h describes. All of it is presentation. The calls are for the app's own thread or a
/// frame's systems, which need declare nothing for them but a TernWorld.
#ifndef TERN_AUDIO_H
#define TERN_AUDIO_H

#include <tern/scene.h>

/// "audio": a default presentation feature of tern::tern. It opens the sound card when there is first something to
/// hear. Without one, and in a headless app, there is silence.
TERN_API const TernFeature *tern_audio_feature(void);

/// Volumes multiply the samples, and run from 0 to 1. Set the game's before the first frame: TernSettings scales them.
#define TERN_DEFAULTS_TernMixer (.volume = 1, .groups = {1, 1, 1, 1, 1}, .voices = 32)
TERN_RESOURCE(TernMixer, presentation,                 //
              (float, volume),                         ///< Of everything.
              (float, groups, TERN_SOUND_GROUP_COUNT), ///< By TernSoundGroup.
              (int, voices),                           ///< How many effects and loops are heard at once, up to 128.
              (bool, paused));                         ///< Everything waits.

/// As of the last frame.
TERN_RESOURCE(TernAudioStatus, presentation,                 //
              (bool, open),                                  ///< There is a device.
              (uint32_t, heard),                             ///< Effects and loops that have a voice,
              (uint32_t, unheard),                           ///< and those that are too far, too weak or still loading.
              (TernAsset, tracks, TERN_MAX_TRACK_CHANNELS)); ///< What each channel plays or is about to.

/// A stream of the caller's own samples, such as a film's. It holds 256 writes. One thread at a time may use it, any
/// thread.
typedef struct TernSoundFeed TernSoundFeed;

/// Returns null and sets tern_error() if the format is out of range or there is no device: keep time yourself then.
TERN_API TernSoundFeed *tern_sound_feed_open(const TernWorld *world, TernSoundFormat format, TernSoundGroup group);
/// Stops it at once. Accepts null.
TERN_API void tern_sound_feed_close(TernSoundFeed *feed);
/// Copies the frames, to be played after those before. Returns false, and takes none, while it is full.
TERN_API bool tern_sound_feed_write(TernSoundFeed *feed, const int16_t *samples, size_t frames);
/// Seconds of what was written that have left the speakers. It stands still when the feed runs dry, and never falls.
TERN_API double tern_sound_feed_heard(TernSoundFeed *feed);
/// TernMixer.paused also pauses it, but the game's pause does not.
TERN_API void tern_sound_feed_pause(TernSoundFeed *feed, bool paused);

/// For tests and recordings: from this call on the sound goes to tern_audio_render and not to a card, also in a
/// headless app, and frames wait for files. Returns false and sets tern_error() if a device is open or cannot be made.
TERN_API bool tern_audio_capture(const TernWorld *world, uint32_t rate);
/// Mixes the next frames, each a left and a right sample. Call it between the app's frames. Zeros without a capture.
TERN_API void tern_audio_render(const TernWorld *world, float *samples, size_t frames);

#endif

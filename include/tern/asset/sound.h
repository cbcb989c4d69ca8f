/// Sounds as plain samples: reading WAV and Ogg Vorbis, and a small synthesiser.
#ifndef TERN_ASSET_SOUND_H
#define TERN_ASSET_SOUND_H

#include <tern/core.h>
#include <tern/io.h>

/// A frame is one sample for each channel, the left one first.
typedef struct TernSoundFormat {
    uint32_t rate;     ///< Frames a second, from 1,000 to 384,000.
    uint32_t channels; ///< 1 or 2.
} TernSoundFormat;

typedef struct TernSoundData {
    TernSoundFormat format;
    size_t frames;
    const int16_t *samples;
} TernSoundData;

/// Reads a whole sound, whose format is told by its content. Returns null and sets tern_error() if it is missing,
/// damaged, or has over 2^26 samples.
TERN_API TernSoundData *tern_sound_data_load(const TernFiles *files, const char *path);
/// The same from memory. `name` is for messages.
TERN_API TernSoundData *tern_sound_data_parse(const char *name, const void *bytes, size_t size);
/// Frees the result of a function of this header. Accepts null.
TERN_API void tern_sound_data_destroy(TernSoundData *sound);

/// Reads a format of its own; see tern_add_sound_decoder. Any thread may call it, but only one at a time for each file.
/// The engine puts the file's name before its errors.
typedef struct TernSoundDecoder {
    /// Fills in the format and returns what the other three get, or returns null and sets tern_error().
    void *(*open)(const TernFiles *files, const char *path, TernSoundFormat *format);
    /// Gives up to `frames` more and sets `*got`, which is 0 only at the end. Or returns false and sets tern_error().
    bool (*read)(void *file, int16_t *samples, size_t frames, size_t *got);
    /// Goes back to the start. If this is null, the file is opened again.
    bool (*rewind)(void *file);
    void (*close)(void *file);
} TernSoundDecoder;

/// Noise takes a new level 8 times in each cycle, so a low frequency rumbles and a high one hisses.
TERN_ENUM(TernWave, TERN_WAVE_SINE, TERN_WAVE_TRIANGLE, TERN_WAVE_SQUARE, TERN_WAVE_SAW, TERN_WAVE_NOISE);

/// A synthesised sound, whose peak is half of full scale. Its level rises in a line over `attack`, stays for `hold`,
/// and falls in a line until the end. In a loop it has no envelope.
TERN_STRUCT(TernTone,           //
            (float, frequency), ///< In hertz. Default 440.
            (float, seconds),   ///< Up to 10. Default 0.2.
            (TernWave, wave),   //
            (float, slide),     ///< Octaves by which the pitch has risen at the end. May be negative.
            (float, noise),     ///< The share of noise in it, from 0 to 1.
            (float, attack),    ///< Seconds, at least 0.002 so that it does not click.
            (float, hold));     ///< Seconds.

/// Mono at 44,100 Hz. Never null: values are brought into range. With `loop`, the end meets the start.
TERN_API TernSoundData *tern_sound_data_from_tone(const TernTone *tone, bool loop);

#endif

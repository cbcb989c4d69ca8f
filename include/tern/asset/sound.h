/// Sounds as plain samples: reading WAV and Ogg Vorbis, and a small synthesiser.
#ifndef TERN_ASSET_SOUND_H
#define TERN_ASSET_SOUND_H

#include <tern/core.h>
#include <tern/io.h>

enum {
    TERN_MAX_SOUND_SAMPLES = 1 << 26 ///< Of a sound that is held whole: 12 minutes of stereo at 44,100 Hz.
};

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
/// damaged, empty or too long.
TERN_API TernSoundData *tern_sound_data_load(const TernFiles *files, const char *path);
/// The same from memory. `name` is for messages.
TERN_API TernSoundData *tern_sound_data_parse(const char *name, const void *bytes, size_t size);
/// Returns null and sets tern_error() if the format or the length is out of range.
TERN_API TernSoundData *tern_sound_data_copy(const TernSoundData *sound);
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

typedef struct TernSoundDecoders {
    const TernSoundDecoder *items;
    size_t count;
} TernSoundDecoders;

/// A sound of any length, read in parts by one thread at a time. Its calls set tern_error() when they fail.
typedef struct TernSoundReader TernSoundReader;

/// Tries the built-in formats and then the decoders, and fills in `format`. Close it before destroying `files`.
TERN_API TernSoundReader *tern_sound_reader_open(const TernFiles *files, const char *path, TernSoundDecoders decoders,
                                                 TernSoundFormat *format);
/// Accepts null.
TERN_API void tern_sound_reader_close(TernSoundReader *reader);
/// `*got` is below `frames` only at the end or at a failure.
TERN_API bool tern_sound_reader_read(TernSoundReader *reader, int16_t *samples, size_t frames, size_t *got);
/// All that is left, within the limits of tern_sound_data_load.
TERN_API TernSoundData *tern_sound_reader_rest(TernSoundReader *reader);
TERN_API bool tern_sound_reader_rewind(TernSoundReader *reader);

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

// For a synthesiser of your own, which works in floats.

/// Makes the first `count` samples a loop: the `overlap` that follow them fade into its start, at the even power that
/// suits noise.
TERN_API void tern_samples_loop(float *samples, size_t count, size_t overlap);
/// The largest magnitude. It is at least a millionth, so that silence can be divided by it.
TERN_API float tern_samples_peak(const float *samples, size_t count);

#endif

// What the built-in sound formats share.
#ifndef TERN_ASSET_SOUND_INTERNAL_H
#define TERN_ASSET_SOUND_INTERNAL_H

#include <tern/asset/sound.h>

// A file's bytes: in memory, or else in the stream.
typedef struct SoundBytes {
    const uint8_t *memory;
    TernFileStream *stream;
    uint64_t size;
} SoundBytes;

// The range must lie within the size.
bool tern_sound_bytes_read(const SoundBytes *bytes, uint64_t offset, void *into, size_t size);

// An open file. Its decoder's `open` is not used.
typedef struct SoundFile {
    TernSoundDecoder decoder;
    void *state;
    TernSoundFormat format;
    uint64_t frames; // 0 if only reading will tell.
} SoundFile;

// `bytes` must outlive the file. Their errors leave the file's name out.
bool tern_wav_open(const SoundBytes *bytes, SoundFile *file);
bool tern_vorbis_open(const SoundBytes *bytes, SoundFile *file);

bool tern_sound_format_check(TernSoundFormat format);
// The samples are the caller's to fill.
TernSoundData *tern_sound_data_create(TernSoundFormat format, size_t frames, int16_t **samples);

#endif

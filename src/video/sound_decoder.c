#include "samples.h"

#include <string.h>

typedef struct SoundFile {
    Samples samples;
    char *path;
    size_t used; // Of the block's samples.
} SoundFile;

// The engine names the file itself.
static bool fail(const SoundFile *file)
{
    const size_t length = strlen(file->path);
    const bool named = strncmp(tern_error(), file->path, length) == 0 && strncmp(tern_error() + length, ": ", 2) == 0;
    return tern_set_error("%s", tern_error() + (named ? length + 2 : 0));
}

static void close_sound(void *user)
{
    SoundFile *file = user;
    tern_samples_close(&file->samples);
    tern_array_free(&file->samples.block);
    tern_free(file->path);
    tern_free(file);
}

// Only the first frame tells the format for certain.
static void *open_sound(const TernFiles *files, const char *path, TernSoundFormat *format)
{
    SoundFile *file = TERN_NEW(SoundFile);
    file->path = tern_text_copy(path);
    TrackResult result = tern_track_open(&file->samples.track, files, file->path, AVMEDIA_TYPE_AUDIO, NULL);
    result = result == TRACK_READY ? tern_samples_next(&file->samples) : result;
    if (result != TRACK_READY) {
        (void)(result == TRACK_END ? tern_set_error("it has no sound") : fail(file));
        close_sound(file);
        return NULL;
    }
    *format = (TernSoundFormat){(uint32_t)file->samples.rate, (uint32_t)file->samples.channels};
    return file;
}

static bool read_sound(void *user, int16_t *samples, size_t frames, size_t *got)
{
    SoundFile *file = user;
    *got = 0;
    while (file->used == file->samples.block.count) {
        file->used = 0;
        const TrackResult result = tern_samples_next(&file->samples);
        if (result != TRACK_READY) {
            return result == TRACK_END || fail(file);
        }
    }
    const size_t channels = (size_t)file->samples.channels;
    *got = TERN_MIN(frames, (file->samples.block.count - file->used) / channels);
    memcpy(samples, file->samples.block.items + file->used, *got * channels * sizeof *samples);
    file->used += *got * channels;
    return true;
}

const TernSoundDecoder *tern_ffmpeg_sound_decoder(void)
{
    static const TernSoundDecoder decoder = {.open = open_sound, .read = read_sound, .close = close_sound};
    return &decoder;
}

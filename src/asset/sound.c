// Choosing a sound's decoder, and reading through it in parts or whole.
#include "sound.h"

#include <string.h>

enum {
    LOWEST_RATE = 1000,
    HIGHEST_RATE = 384000,
};

struct TernSoundReader {
    char *name;
    const TernFiles *files;
    SoundBytes bytes;
    SoundFile file;
};

bool tern_sound_format_check(TernSoundFormat format)
{
    if (format.channels < 1 || format.channels > 2) {
        return tern_set_error("it has %u channels, and must have 1 or 2", format.channels);
    }
    return (format.rate >= LOWEST_RATE && format.rate <= HIGHEST_RATE) ||
           tern_set_error("its rate is %u Hz, and must be from %d to %d", format.rate, LOWEST_RATE, HIGHEST_RATE);
}

bool tern_sound_bytes_read(const SoundBytes *bytes, uint64_t offset, void *into, size_t size)
{
    if (bytes->stream) {
        return tern_file_stream_read(bytes->stream, offset, into, size);
    }
    memcpy(into, bytes->memory + offset, size);
    return true;
}

static bool name_error(const TernSoundReader *reader)
{
    const size_t length = strlen(reader->name);
    const bool named = strncmp(tern_error(), reader->name, length) == 0 && tern_error()[length] == ':';
    return named ? false : tern_set_error("%s: %s", reader->name, tern_error());
}

static bool open_built_in(TernSoundReader *reader)
{
    char magic[12] = {0};
    if (reader->bytes.size >= sizeof magic && !tern_sound_bytes_read(&reader->bytes, 0, magic, sizeof magic)) {
        return false;
    }
    if (memcmp(magic, "RIFF", 4) == 0 && memcmp(magic + 8, "WAVE", 4) == 0) {
        return tern_wav_open(&reader->bytes, &reader->file);
    }
    if (memcmp(magic, "OggS", 4) == 0) {
        return tern_vorbis_open(&reader->bytes, &reader->file);
    }
    return tern_set_error("it is neither WAV nor Ogg Vorbis; other formats need tern::video");
}

static void close_file(SoundFile *file)
{
    if (file->state) {
        file->decoder.close(file->state);
    }
    file->state = NULL;
}

static bool open_with(TernSoundReader *reader, TernSoundDecoder decoder)
{
    SoundFile *file = &reader->file;
    *file = (SoundFile){.decoder = decoder};
    file->state = decoder.open(reader->files, reader->name, &file->format);
    if (file->state && !tern_sound_format_check(file->format)) {
        close_file(file);
    }
    return file->state != NULL;
}

TernSoundReader *tern_sound_reader_open(const TernFiles *files, const char *path, TernSoundDecoders decoders,
                                        TernSoundFormat *format)
{
    TernFileStream *stream = tern_files_open(files, path);
    if (!stream) {
        return NULL;
    }
    TernSoundReader *reader = TERN_NEW(TernSoundReader);
    *reader = (TernSoundReader){.name = tern_text_copy(path),
                                .files = files,
                                .bytes = {.stream = stream, .size = tern_file_stream_size(stream)}};
    bool open = open_built_in(reader);
    for (size_t i = 0; !open && i < decoders.count; i++) {
        open = open_with(reader, decoders.items[i]);
    }
    if (!open) {
        name_error(reader);
        tern_sound_reader_close(reader);
        return NULL;
    }
    *format = reader->file.format;
    return reader;
}

void tern_sound_reader_close(TernSoundReader *reader)
{
    if (reader) {
        close_file(&reader->file);
        tern_file_stream_close(reader->bytes.stream);
        tern_free(reader->name);
        tern_free(reader);
    }
}

bool tern_sound_reader_read(TernSoundReader *reader, int16_t *samples, size_t frames, size_t *got)
{
    const SoundFile *file = &reader->file;
    *got = 0;
    for (size_t more = 1; file->state && more && *got < frames; *got += more) {
        if (!file->decoder.read(file->state, samples + *got * file->format.channels, frames - *got, &more)) {
            return name_error(reader);
        }
    }
    return true;
}

bool tern_sound_reader_rewind(TernSoundReader *reader)
{
    SoundFile *file = &reader->file;
    if (file->state && file->decoder.rewind) {
        return file->decoder.rewind(file->state) || name_error(reader);
    }
    const TernSoundFormat format = file->format;
    close_file(file);
    bool open = file->decoder.open ? open_with(reader, file->decoder) : open_built_in(reader);
    if (open && (file->format.rate != format.rate || file->format.channels != format.channels)) {
        close_file(file);
        open = tern_set_error("it changed while it was being read");
    }
    file->format = format;
    return open || name_error(reader);
}

// A sound is one block: its description and then its samples.
static TernSoundData *resize(TernSoundData *sound, TernSoundFormat format, size_t frames, int16_t **samples)
{
    sound = tern_realloc(sound, sizeof *sound + frames * format.channels * sizeof **samples);
    *samples = (int16_t *)(void *)(sound + 1);
    *sound = (TernSoundData){format, frames, *samples};
    return sound;
}

TernSoundData *tern_sound_data_create(TernSoundFormat format, size_t frames, int16_t **samples)
{
    return resize(NULL, format, frames, samples);
}

void tern_sound_data_destroy(TernSoundData *sound)
{
    tern_free(sound);
}

TernSoundData *tern_sound_reader_rest(TernSoundReader *reader)
{
    const TernSoundFormat format = reader->file.format;
    const size_t most = format.channels == 2 ? TERN_MAX_SOUND_SAMPLES / 2 : TERN_MAX_SOUND_SAMPLES;
    TernSoundData *sound = NULL;
    int16_t *samples = NULL;
    size_t frames = 0, room = 0;
    bool good = true, too_long = reader->file.frames > most;
    while (good && !too_long && frames == room) {
        size_t got = 0;
        // The one frame more is how the end is seen.
        room = TERN_MIN(TERN_MAX(TERN_MAX(room * 2, (size_t)16384), (size_t)reader->file.frames), most) + 1;
        sound = resize(sound, format, room, &samples);
        good = tern_sound_reader_read(reader, samples + frames * format.channels, room - frames, &got);
        frames += got;
        too_long = frames > most;
    }
    if (good && (too_long || frames == 0)) {
        good = too_long ? tern_set_error("%s: it has over %d samples; play it as a track", reader->name,
                                         TERN_MAX_SOUND_SAMPLES)
                        : tern_set_error("%s: it has no samples", reader->name);
    }
    if (!good) {
        tern_free(sound);
        return NULL;
    }
    return resize(sound, format, frames, &samples);
}

TernSoundData *tern_sound_data_load(const TernFiles *files, const char *path)
{
    TernSoundFormat format;
    TernSoundReader *reader = tern_sound_reader_open(files, path, (TernSoundDecoders){0}, &format);
    TernSoundData *sound = reader ? tern_sound_reader_rest(reader) : NULL;
    tern_sound_reader_close(reader);
    return sound;
}

TernSoundData *tern_sound_data_parse(const char *name, const void *bytes, size_t size)
{
    TernSoundReader *reader = TERN_NEW(TernSoundReader);
    *reader = (TernSoundReader){.name = tern_text_copy(name), .bytes = {.memory = bytes, .size = size}};
    TernSoundData *sound = NULL;
    if (open_built_in(reader)) {
        sound = tern_sound_reader_rest(reader);
    } else {
        name_error(reader);
    }
    tern_sound_reader_close(reader);
    return sound;
}

TernSoundData *tern_sound_data_copy(const TernSoundData *sound)
{
    if (!tern_sound_format_check(sound->format)) {
        return NULL;
    }
    if (!sound->samples || sound->frames == 0 || sound->frames > TERN_MAX_SOUND_SAMPLES / sound->format.channels) {
        tern_set_error("it must have from 1 to %d samples", TERN_MAX_SOUND_SAMPLES);
        return NULL;
    }
    int16_t *samples = NULL;
    TernSoundData *copy = tern_sound_data_create(sound->format, sound->frames, &samples);
    memcpy(samples, sound->samples, sound->frames * sound->format.channels * sizeof *samples);
    return copy;
}

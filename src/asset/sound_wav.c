// RIFF WAVE files of integer or floating-point samples.
#include "sound.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum {
    ENCODING_INTEGER = 1,
    ENCODING_FLOAT = 3,
    ENCODING_EXTENSIBLE = 0xfffe,
    MOST_CHUNKS = 1024,
    UNKNOWN_SIZE = 0x7fff0000, // A program that writes to a pipe gives this or more.
};

typedef struct Wav {
    const SoundBytes *bytes;
    uint64_t start, frames, next;
    size_t width, channels; // The width of a sample, in bytes.
    bool floating;
} Wav;

static uint64_t little(const uint8_t *bytes, size_t size)
{
    uint64_t value = 0;
    while (size-- > 0) {
        value = value << 8 | bytes[size];
    }
    return value;
}

static int16_t float_sample(const uint8_t *bytes, size_t width)
{
    const uint64_t bits = little(bytes, width);
    const uint32_t narrow_bits = (uint32_t)bits;
    double wide = 0;
    float narrow = 0;
    memcpy(&wide, &bits, sizeof wide);
    memcpy(&narrow, &narrow_bits, sizeof narrow);
    const double value = (width == sizeof wide ? wide : (double)narrow) * 32768;
    return (int16_t)(isnan(value) ? 0 : lrint(fmin(fmax(value, INT16_MIN), INT16_MAX)));
}

static void convert(const Wav *wav, const uint8_t *raw, int16_t *samples, size_t count)
{
    const size_t width = wav->width;
    for (size_t i = 0; i < count; i++, raw += width) {
        if (wav->floating) {
            samples[i] = float_sample(raw, width);
        } else if (width == 1) {
            samples[i] = (int16_t)((raw[0] - 128) * 256);
        } else {
            samples[i] = (int16_t)(raw[width - 1] << 8 | raw[width - 2]);
        }
    }
}

static bool read_wav(void *file, int16_t *samples, size_t frames, size_t *got)
{
    Wav *wav = file;
    uint8_t raw[16384];
    const size_t stride = wav->width * wav->channels;
    const size_t count = (size_t)TERN_MIN(TERN_MIN(frames, sizeof raw / stride), wav->frames - wav->next);
    if (count && !tern_sound_bytes_read(wav->bytes, wav->start + wav->next * stride, raw, count * stride)) {
        return false;
    }
    convert(wav, raw, samples, count * wav->channels);
    wav->next += count;
    *got = count;
    return true;
}

static bool rewind_wav(void *file)
{
    ((Wav *)file)->next = 0;
    return true;
}

static bool read_format(Wav *wav, uint64_t at, uint64_t size, TernSoundFormat *format)
{
    uint8_t fields[26] = {0};
    if (size < 16) {
        return tern_set_error("byte %" PRIu64 ": the \"fmt \" chunk has %" PRIu64 " bytes, and needs 16", at, size);
    }
    if (!tern_sound_bytes_read(wav->bytes, at + 8, fields, (size_t)TERN_MIN(size, sizeof fields))) {
        return false;
    }
    const unsigned encoding = (unsigned)little(little(fields, 2) == ENCODING_EXTENSIBLE ? fields + 24 : fields, 2);
    const unsigned bits = (unsigned)little(fields + 14, 2);
    *format = (TernSoundFormat){(uint32_t)little(fields + 4, 4), (uint32_t)little(fields + 2, 2)};
    wav->channels = format->channels;
    wav->floating = encoding == ENCODING_FLOAT;
    wav->width = (bits + 7) / 8;
    if (encoding != ENCODING_INTEGER && !wav->floating) {
        return tern_set_error("byte %" PRIu64 ": encoding %u is compressed; save it as PCM, or use tern::video", at + 8,
                              encoding);
    }
    if (wav->floating ? bits != 32 && bits != 64 : bits == 0 || bits > 32) {
        return tern_set_error("byte %" PRIu64 ": a sample cannot have %u bits", at + 22, bits);
    }
    return tern_sound_format_check(*format);
}

static bool read_chunks(Wav *wav, TernSoundFormat *format, uint64_t *data_size)
{
    const uint64_t end = wav->bytes->size;
    uint64_t at = 12;
    for (int chunks = 0; !wav->start || !wav->width; chunks++) {
        uint8_t header[8];
        if (chunks == MOST_CHUNKS) {
            return tern_set_error("byte %" PRIu64 ": over %d chunks come before the samples", at, MOST_CHUNKS);
        }
        if (at + sizeof header > end) {
            return tern_set_error("it ends at byte %" PRIu64 " with no \"%s\" chunk", end,
                                  wav->width ? "data" : "fmt ");
        }
        if (!tern_sound_bytes_read(wav->bytes, at, header, sizeof header)) {
            return false;
        }
        const bool is_data = memcmp(header, "data", 4) == 0;
        const uint64_t left = end - at - sizeof header, stated = little(header + 4, 4);
        const uint64_t size = is_data && stated >= UNKNOWN_SIZE ? TERN_MIN(stated, left) : stated;
        if (size > left) {
            return tern_set_error("byte %" PRIu64 ": it is cut short, with %" PRIu64 " of a chunk's %" PRIu64 " bytes",
                                  at, left, size);
        }
        if (is_data) {
            wav->start = at + sizeof header;
            *data_size = size;
        } else if (memcmp(header, "fmt ", 4) == 0 && !read_format(wav, at, size, format)) {
            return false;
        }
        at += sizeof header + size + size % 2;
    }
    return true;
}

bool tern_wav_open(const SoundBytes *bytes, SoundFile *file)
{
    Wav wav = {.bytes = bytes};
    uint64_t size = 0;
    if (!read_chunks(&wav, &file->format, &size)) {
        return false;
    }
    // NOLINTNEXTLINE(clang-analyzer-core.DivideZero): the format was checked.
    file->frames = wav.frames = size / (wav.width * wav.channels);
    file->decoder = (TernSoundDecoder){.read = read_wav, .rewind = rewind_wav, .close = tern_free};
    file->state = memcpy(TERN_NEW(Wav), &wav, sizeof wav);
    return true;
}

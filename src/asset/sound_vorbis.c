// Ogg Vorbis through libvorbisfile. It is given no way to seek, so it neither searches a file for its links nor makes
// an archive unpack it twice.
#include "sound.h"

#include <errno.h>
#include <inttypes.h>
#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>

typedef struct Vorbis {
    OggVorbis_File file;
    const SoundBytes *bytes;
    uint64_t offset;
    TernSoundFormat format;
    bool unreadable; // And tern_error() says why.
} Vorbis;

static size_t pull(void *into, size_t size, size_t count, void *user)
{
    Vorbis *vorbis = user;
    const size_t length = (size_t)TERN_MIN(size * count, vorbis->bytes->size - vorbis->offset);
    vorbis->unreadable |= length && !tern_sound_bytes_read(vorbis->bytes, vorbis->offset, into, length);
    vorbis->offset += length;
    errno = 0;
    return vorbis->unreadable ? 0 : length / size;
}

static TernSoundFormat format_of(Vorbis *vorbis)
{
    const vorbis_info *info = ov_info(&vorbis->file, -1);
    return (TernSoundFormat){(uint32_t)info->rate, (uint32_t)info->channels};
}

static bool read_vorbis(void *file, int16_t *samples, size_t frames, size_t *got)
{
    Vorbis *vorbis = file;
    const bool link_ends = vorbis->file.os.e_o_s != 0;
    const int most = (int)TERN_MIN(frames, (size_t)4096);
    float **planes = NULL;
    long count = ov_read_float(&vorbis->file, &planes, most, NULL);
    // The start of a chained file's next link is reported as a hole.
    if (count == OV_HOLE && link_ends) {
        count = ov_read_float(&vorbis->file, &planes, most, NULL);
    }
    if (vorbis->unreadable) {
        return false;
    }
    if (count < 0) {
        return tern_set_error("the Vorbis data is damaged before byte %" PRIu64, vorbis->offset);
    }
    if (count == 0 && !vorbis->file.os.e_o_s) {
        return tern_set_error("it is cut short or damaged: no last page comes before byte %" PRIu64, vorbis->offset);
    }
    const TernSoundFormat format = count ? format_of(vorbis) : vorbis->format;
    if (format.rate != vorbis->format.rate || format.channels != vorbis->format.channels) {
        return tern_set_error("the rate or the channels change before byte %" PRIu64, vorbis->offset);
    }
    for (size_t channel = 0; channel < format.channels; channel++) {
        for (size_t i = 0; i < (size_t)count; i++) {
            const float value = planes[channel][i] * 32768;
            const float bounded = value > INT16_MIN ? (value < INT16_MAX ? value : INT16_MAX) : INT16_MIN;
            samples[i * format.channels + channel] = (int16_t)tern_round(bounded);
        }
    }
    *got = (size_t)count;
    return true;
}

static void close_vorbis(void *file)
{
    ov_clear(&((Vorbis *)file)->file);
    tern_free(file);
}

bool tern_vorbis_open(const SoundBytes *bytes, SoundFile *file)
{
    Vorbis *vorbis = TERN_NEW(Vorbis);
    vorbis->bytes = bytes;
    const int status = ov_open_callbacks(vorbis, &vorbis->file, NULL, 0, (ov_callbacks){.read_func = pull});
    if (status != 0) {
        if (!vorbis->unreadable) {
            tern_set_error("%s before byte %" PRIu64,
                           status == OV_ENOTVORBIS
                               ? "this Ogg file has no Vorbis sound (Opus and FLAC need tern::video)"
                               : "the Vorbis headers are damaged",
                           vorbis->offset);
        }
        tern_free(vorbis);
        return false;
    }
    file->format = vorbis->format = format_of(vorbis);
    if (!tern_sound_format_check(file->format)) {
        close_vorbis(vorbis);
        return false;
    }
    file->decoder = (TernSoundDecoder){.read = read_vorbis, .close = close_vorbis};
    file->state = vorbis;
    return true;
}

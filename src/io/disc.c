#include "disc.h"
#include "cue.h"
#include "entries.h"
#include "stream.h"

#include <inttypes.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "a WAV file's numbers are copied as they lie in memory");

// 16-bit PCM in two channels at 44,100 Hz, as the body of a WAV file's "fmt " chunk.
#define CD_FORMAT "\1\0\2\0\x44\xac\0\0\x10\xb1\2\0\4\0\x10\0"

TernFileStream *tern_disc_volume(TernFileStream *image, uint64_t start, uint64_t end)
{
    // Sheets often name the wrong mode, so the volume's descriptor in sector 16 decides.
    static const struct {
        size_t stride, data;
    } layouts[] = {{DATA_SECTOR, 0}, {RAW_SECTOR, 16}, {RAW_SECTOR, 24}, {2336, 8}};
    for (size_t i = 0; i < TERN_COUNT(layouts); i++) {
        const size_t stride = layouts[i].stride;
        if (end - start >= 17 * stride &&
            tern_stream_has(image, start + 16 * stride + layouts[i].data + 1, "CD001", 5)) {
            return tern_stream_of_view(&(StreamView){.whole = image,
                                                     .start = start + layouts[i].data,
                                                     .size = (end - start) / stride * DATA_SECTOR,
                                                     .stride = stride == DATA_SECTOR ? 0 : stride});
        }
    }
    return NULL;
}

// A file that the sheet names.
typedef struct TrackFile {
    const char *name;
    TernFileStream *stream; // Null if it is missing.
    const char *extension;  // Of a sound file that cannot be cut into tracks; null for sectors.
    uint64_t start, size;   // Of the sectors.
} TrackFile;

static bool find_cd_samples(TrackFile *file)
{
    bool cd_format = false;
    uint32_t size = 0;
    for (uint64_t at = 12, chunks = 0; chunks < 64 && tern_stream_get(file->stream, at + 4, &size, 4); chunks++) {
        cd_format |=
            tern_stream_has(file->stream, at, "fmt ", 4) && tern_stream_has(file->stream, at + 8, CD_FORMAT, 16);
        if (cd_format && tern_stream_has(file->stream, at, "data", 4)) {
            file->start = at + 8;
            file->size = TERN_MIN(size, file->stream->size - file->start);
            return true;
        }
        at += 8 + (uint64_t)size + size % 2;
    }
    return false;
}

// Sheets call Ogg files WAVE or MP3, so the content decides.
static void recognise_sound(TrackFile *file)
{
    static const char *const kinds[][2] = {{"RIFF", "wav"}, {"OggS", "ogg"}, {"fLaC", "flac"}, {"FORM", "aiff"}};
    if (tern_stream_has(file->stream, 0, "RIFF", 4) && find_cd_samples(file)) {
        return;
    }
    file->extension = "mp3";
    for (size_t i = 0; i < TERN_COUNT(kinds); i++) {
        file->extension = tern_stream_has(file->stream, 0, kinds[i][0], 4) ? kinds[i][1] : file->extension;
    }
}

static bool open_file(Contents *contents, const TernFiles *from, const char *sheet, const CueTrack *track,
                      TrackFile *file)
{
    *file = (TrackFile){.name = track->file};
    char *name = tern_path_normalize(track->file);
    // An absolute path is where the file lay on the machine that made the sheet.
    const char *relative = tern_path_is_absolute(name) ? strrchr(name, '/') + 1 : name;
    bool ok =
        !tern_path_escapes(relative) || tern_set_error("the file \"%s\" would leave the sheet's folder", track->file);
    if (ok) {
        char *folder = tern_path_folder(sheet), *path = tern_path_join(folder, relative);
        file->stream = tern_contents_keep(contents, tern_files_open(from, path));
        tern_free(path);
        tern_free(folder);
        ok = file->stream || track->audio;
    }
    tern_free(name);
    if (file->stream) {
        file->size = file->stream->size;
        if (!track->raw && track->audio) {
            recognise_sound(file);
        }
    } else if (ok) {
        tern_log(TERN_LOG_WARNING, "%s:%u: leaving out track %u: %s", sheet, track->file_line, track->number,
                 tern_error());
    }
    return ok;
}

static TernFileStream *wav_of_sectors(TernFileStream *stream, uint64_t start, uint64_t bytes)
{
    const uint32_t size = (uint32_t)TERN_MIN(bytes, UINT32_MAX - MAX_VIEW_HEADER) / 4 * 4, riff_size = size + 36;
    StreamView view = {.whole = stream, .start = start, .size = size, .header_size = MAX_VIEW_HEADER};
    memcpy(view.header, "RIFF....WAVEfmt \x10\0\0\0" CD_FORMAT "data....", MAX_VIEW_HEADER);
    memcpy(view.header + 4, &riff_size, 4);
    memcpy(view.header + 40, &size, 4);
    return tern_stream_of_view(&view);
}

static bool add_sound(Contents *contents, const CueTrack *track, TernFileStream *sound, const char *extension)
{
    char *path = tern_text_format("cdda/track%02u.%s", track->number, extension);
    const bool ok = tern_contents_add(contents, path, &(Extent){.plain = sound, .size = sound->size});
    tern_free(path);
    return ok;
}

static bool add_track(Contents *contents, const CueTrack *track, const TrackFile *file, bool first_in_file)
{
    if (!file->stream) {
        return track->audio || tern_set_error("the file \"%s\" of track %u is missing", file->name, track->number);
    }
    if (file->extension) {
        return first_in_file ? add_sound(contents, track, file->stream, file->extension)
                             : tern_set_error("\"%s\" holds several tracks, so it must be BINARY or a WAV file of CD "
                                              "quality",
                                              file->name);
    }
    if (track->start > file->size) {
        return tern_set_error("track %u starts at byte %" PRIu64 " of \"%s\", which has only %" PRIu64, track->number,
                              track->start, file->name, file->size);
    }
    const uint64_t start = file->start + track->start, end = file->start + TERN_MIN(track->end, file->size);
    if (track->audio) {
        return add_sound(contents, track,
                         tern_contents_keep(contents, wav_of_sectors(file->stream, start, end - start)), "wav");
    }
    // Only the first data track has the disc's files.
    if (contents->archive) {
        return true;
    }
    TernFileStream *volume = tern_contents_keep(contents, tern_disc_volume(file->stream, start, end));
    if (!volume) {
        return tern_set_error("track %u of \"%s\" holds no ISO 9660 volume", track->number, file->name);
    }
    return tern_archive_read(contents, volume, PACKING_ISO) || tern_set_error("%s: %s", file->name, tern_error());
}

bool tern_disc_read_sheet(Contents *contents, const TernFiles *from, const char *path, char *text)
{
    CueSheet sheet;
    if (!tern_cue_parse(path, text, &sheet)) {
        return false;
    }
    TrackFile file = {0};
    for (size_t i = 0; i < sheet.count; i++) {
        const CueTrack *track = &sheet.tracks[i];
        const bool first_in_file = track->file != file.name;
        if (first_in_file && !open_file(contents, from, path, track, &file)) {
            return tern_set_error("%s:%u: %s", path, track->file_line, tern_error());
        }
        if (!add_track(contents, track, &file, first_in_file)) {
            return tern_set_error("%s:%u: %s", path, track->line, tern_error());
        }
    }
    return true;
}

// Tells archives, disc images and CUE sheets apart by their content.
#include "cue.h"
#include "disc.h"
#include "entries.h"
#include "text.h"

#include <string.h>

enum {
    DEFAULT_MAX_ENTRIES = 100000,
    MAX_LOADED_BYTES = 64 << 20,
    SNIFFED_BYTES = 4096,
};

#define DEFAULT_MAX_SIZE (UINT64_C(16) << 30)

// The text of the first `size` bytes if they look like a CUE sheet, or else null.
static char *read_sheet(TernFileStream *stream, size_t size)
{
    char *bytes = tern_alloc(size + 1);
    char *text = tern_stream_get(stream, 0, bytes, size) ? tern_text_decode("", bytes, size, "CP1252") : NULL;
    tern_free(bytes);
    if (text && !tern_cue_recognise(text)) {
        tern_free(text);
        return NULL;
    }
    return text;
}

static bool read_contents(Contents *contents, const TernArchiveDesc *desc)
{
    TernFileStream *stream = tern_contents_keep(contents, tern_files_open(desc->from, desc->path));
    if (!stream) {
        return false;
    }
    if (stream->size == 0) {
        return tern_set_error("%s: cannot mount: the file is empty", desc->path);
    }
    // Reading an archive jumps about, which is slow inside another archive.
    if (stream->sequential && stream->size <= MAX_LOADED_BYTES) {
        stream = tern_contents_keep(contents, tern_stream_load(stream));
        if (!stream) {
            return tern_set_error("%s: cannot read: %s", desc->path, tern_error());
        }
    }
    const bool small = stream->size <= MAX_CUE_BYTES;
    char *sheet = read_sheet(stream, small ? (size_t)stream->size : SNIFFED_BYTES);
    if (sheet) {
        const bool ok = small ? tern_disc_read_sheet(contents, desc->from, desc->path, sheet)
                              : tern_set_error("%s: a CUE sheet may have at most %d bytes", desc->path, MAX_CUE_BYTES);
        tern_free(sheet);
        return ok;
    }
    TernFileStream *volume = tern_contents_keep(contents, tern_disc_volume(stream, 0, stream->size));
    return tern_archive_read(contents, volume ? volume : stream, volume ? PACKING_ISO : PACKING_ARCHIVE) ||
           tern_set_error("%s: cannot mount: %s", desc->path, tern_error());
}

bool tern_files_mount_archive(TernFiles *files, const TernArchiveDesc *desc)
{
    TERN_ASSERT(desc->path, "TernArchiveDesc.path is required");
    Contents *contents = tern_contents_create(desc->max_size ? desc->max_size : DEFAULT_MAX_SIZE,
                                              desc->max_entries ? desc->max_entries : DEFAULT_MAX_ENTRIES);
    if (!read_contents(contents, desc)) {
        contents->source.destroy(&contents->source);
        return false;
    }
    tern_files_mount_source(files, desc->at ? desc->at : "", &contents->source);
    return true;
}

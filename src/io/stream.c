#include "stream.h"

#include <inttypes.h>
#include <string.h>
#include <tern/core.h>

bool tern_stream_get(TernFileStream *stream, uint64_t offset, void *bytes, size_t size)
{
    if (offset > stream->size || size > stream->size - offset) {
        return tern_set_error("%zu bytes at %" PRIu64 " reach past its end at %" PRIu64, size, offset, stream->size);
    }
    return size == 0 || stream->read(stream, offset, bytes, size);
}

bool tern_file_stream_read(TernFileStream *stream, uint64_t offset, void *bytes, size_t size)
{
    return tern_stream_get(stream, offset, bytes, size) ||
           tern_set_error("%s: cannot read: %s", stream->name, tern_error());
}

bool tern_stream_has(TernFileStream *stream, uint64_t offset, const char *bytes, size_t size)
{
    char found[16];
    return size <= sizeof found && tern_stream_get(stream, offset, found, size) && memcmp(found, bytes, size) == 0;
}

uint64_t tern_file_stream_size(const TernFileStream *stream)
{
    return stream->size;
}

void tern_file_stream_close(TernFileStream *stream)
{
    if (stream) {
        if (stream->close) {
            stream->close(stream);
        }
        tern_free(stream->name);
        tern_free(stream);
    }
}

typedef struct MemoryStream {
    TernFileStream stream;
    const char *bytes;
} MemoryStream;

static bool read_memory(TernFileStream *stream, uint64_t offset, char *bytes, size_t size)
{
    memcpy(bytes, ((MemoryStream *)stream)->bytes + offset, size);
    return true;
}

static void free_memory(TernFileStream *stream)
{
    tern_free((void *)((MemoryStream *)stream)->bytes);
}

TernFileStream *tern_stream_of_memory(const void *bytes, size_t size, bool owned)
{
    MemoryStream *memory = TERN_NEW(MemoryStream);
    *memory = (MemoryStream){{.read = read_memory, .close = owned ? free_memory : NULL, .size = size}, bytes};
    return &memory->stream;
}

TernFileStream *tern_stream_load(TernFileStream *stream)
{
    const size_t size = (size_t)stream->size;
    void *bytes = tern_try_alloc(size + 1, 1);
    if (!bytes || !tern_stream_get(stream, 0, bytes, size)) {
        tern_free(bytes);
        return NULL;
    }
    return tern_stream_of_memory(bytes, size, true);
}

typedef struct ViewStream {
    TernFileStream stream;
    StreamView view;
} ViewStream;

static bool read_sectors(const StreamView *view, uint64_t offset, char *bytes, size_t size)
{
    enum {
        BATCH = 16
    };
    char raw[BATCH * RAW_SECTOR];
    while (size) {
        const size_t first = (size_t)(offset % DATA_SECTOR), gap = view->stride - DATA_SECTOR;
        const size_t wanted = TERN_MIN(size, BATCH * DATA_SECTOR - first), gaps = (first + wanted - 1) / DATA_SECTOR;
        if (!tern_stream_get(view->whole, view->start + offset / DATA_SECTOR * view->stride + first, raw,
                             wanted + gaps * gap)) {
            return false;
        }
        for (size_t i = 0, done = 0; i <= gaps; i++) {
            const size_t part = TERN_MIN(wanted - done, DATA_SECTOR - (i ? 0 : first));
            memcpy(bytes + done, raw + done + i * gap, part);
            done += part;
        }
        offset += wanted;
        bytes += wanted;
        size -= wanted;
    }
    return true;
}

static bool read_view(TernFileStream *stream, uint64_t offset, char *bytes, size_t size)
{
    const StreamView *view = &((ViewStream *)stream)->view;
    for (; size && offset < view->header_size; size--) {
        *bytes++ = (char)view->header[offset++];
    }
    if (size == 0) {
        return true;
    }
    offset -= view->header_size;
    return view->stride ? read_sectors(view, offset, bytes, size)
                        : tern_stream_get(view->whole, view->start + offset, bytes, size);
}

TernFileStream *tern_stream_of_view(const StreamView *view)
{
    ViewStream *part = TERN_NEW(ViewStream);
    *part = (ViewStream){
        {.read = read_view, .size = view->header_size + view->size, .sequential = view->whole->sequential}, *view};
    return &part->stream;
}

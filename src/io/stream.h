// Open files. Every kind can be read from many threads at once. Errors here give only the cause.
#ifndef TERN_IO_STREAM_H
#define TERN_IO_STREAM_H

#include <tern/io.h>

// The first member of each kind, which tern_file_stream_close frees.
struct TernFileStream {
    // Gets only ranges that are inside the file and not empty.
    bool (*read)(TernFileStream *stream, uint64_t offset, char *bytes, size_t size);
    void (*close)(TernFileStream *stream); // May be null.
    uint64_t size;
    char *name;      // Set by tern_files_open.
    bool sequential; // Going back is slow.
};

enum {
    DATA_SECTOR = 2048,
    RAW_SECTOR = 2352,
    MAX_VIEW_HEADER = 44,
};

// A part of another stream, which must outlive it.
typedef struct StreamView {
    TernFileStream *whole;
    uint64_t start, size; // The size counts only the bytes that are taken.
    size_t stride;        // If not 0, DATA_SECTOR bytes are taken at each multiple of it from the start.
    size_t header_size;   // Bytes of its own, which come first.
    uint8_t header[MAX_VIEW_HEADER];
} StreamView;

bool tern_stream_get(TernFileStream *stream, uint64_t offset, void *bytes, size_t size);
// Whether these bytes, up to 16, are at `offset`.
bool tern_stream_has(TernFileStream *stream, uint64_t offset, const char *bytes, size_t size);
TernFileStream *tern_stream_of_memory(const void *bytes, size_t size, bool owned);
TernFileStream *tern_stream_of_view(const StreamView *view);
// The whole stream as a new one in memory, or null.
TernFileStream *tern_stream_load(TernFileStream *stream);

#endif

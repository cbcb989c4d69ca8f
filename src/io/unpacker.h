// One pass of libarchive over a stream. One thread at a time. Errors give only the cause.
#ifndef TERN_IO_UNPACKER_H
#define TERN_IO_UNPACKER_H

#include "stream.h"

#include <locale.h>

typedef enum Packing {
    PACKING_ARCHIVE,   // Zip, 7z or rar.
    PACKING_ZIP_ENTRY, // The one entry whose header is at the start.
    PACKING_ISO,
} Packing;

typedef struct Unpacker Unpacker;

typedef struct PackedEntry {
    const char *path;    // Null at the end. In no known encoding; this and `same_as` last until the next entry.
    const char *same_as; // The earlier entry that a hard link leads to, or null.
    uint64_t size;
    uint64_t start; // Of its stored bytes in the stream, unless that is a 7z archive.
    bool file, folder, link, encrypted, split, in_zip;
} PackedEntry;

// `utf8` and `stream` must outlive it.
Unpacker *tern_unpacker_create(TernFileStream *stream, uint64_t start, Packing packing, locale_t utf8);
// Accepts null.
void tern_unpacker_destroy(Unpacker *unpacker);
bool tern_unpacker_next(Unpacker *unpacker, PackedEntry *entry);
// Reads exactly `size` more bytes of the entry. With `last`, also checks that it ends there and is whole.
bool tern_unpacker_read(Unpacker *unpacker, char *bytes, size_t size, bool last);

#endif

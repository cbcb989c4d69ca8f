// The files of a mounted archive or disc. One thread fills it, and after that it never changes.
#ifndef TERN_IO_CONTENTS_H
#define TERN_IO_CONTENTS_H

#include "source.h"

#include <tern/core.h>

enum {
    MAX_ENTRY_PATH = 1024
};

typedef struct Archive Archive;

// Where a file's bytes are.
typedef struct Extent {
    TernFileStream *plain; // They lie in this as they are, from `start`. Null if the archive must unpack them.
    uint64_t start, size;
    uint32_t number; // Among the archive's entries.
} Extent;

typedef struct Item {
    const char *path;
    Extent extent;
    size_t first_child, next_sibling; // 0, the top folder, stands for none.
    bool folder;
} Item;

typedef struct Contents {
    Source source;
    TERN_ARRAY(Item) items;
    TernNameMap by_path;
    TernMap by_letters;
    uint64_t size, max_size;
    uint32_t max_entries;
    TERN_ARRAY(TernFileStream *) streams;
    Archive *archive;
} Contents;

Contents *tern_contents_create(uint64_t max_size, uint32_t max_entries);
// Takes over a stream, which may be null, and returns it. Streams are closed latest first.
TernFileStream *tern_contents_keep(Contents *contents, TernFileStream *stream);
// Adds a file, or a folder if `extent` is null, and the folders above it. A file replaces one of the same path. A
// refusal sets an error that names the entry.
bool tern_contents_add(Contents *contents, const char *path, const Extent *extent);
// Checks the path of a file that is to be written, as tern_contents_add does, and also refuses one that is repeated.
bool tern_contents_plan(Contents *contents, const char *path);
// Of a normalised path, or null.
const Item *tern_contents_find(const Contents *contents, const char *path);

#endif

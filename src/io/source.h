// What a mount reads from. An archive or a disc image is one more kind of source.
#ifndef TERN_IO_SOURCE_H
#define TERN_IO_SOURCE_H

#include <tern/io.h>

typedef enum FileKind {
    FILE_KIND_MISSING,
    FILE_KIND_REGULAR,
    FILE_KIND_FOLDER,
    FILE_KIND_SPECIAL,   // A device or a pipe, which may never end.
    FILE_KIND_FORBIDDEN, // Behind a folder that the user may not enter.
    FILE_KIND_BROKEN_LINK,
} FileKind;

// Paths are normalised and relative to the source. Many threads call these at once.
typedef struct Source Source;
struct Source {
    FileKind (*inspect)(const Source *source, const char *path, TernFileInfo *info);
    // Rewrites `path` in the letter case of the file it matches, if one does. Of several, the first in byte order.
    bool (*match_case)(const Source *source, char *path);
    // Reads exactly `size` bytes. A failure sets an error that gives only the cause.
    bool (*read)(const Source *source, const char *path, void *bytes, size_t size);
    void (*destroy)(Source *source);
};

extern const Source tern_disk_source;

// Null, with an error, if `folder` is not a folder.
Source *tern_folder_source_create(const char *folder);
Source *tern_embedded_source_create(const TernEmbeddedFile *table);

#endif

// What a mount reads from.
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

// `entry->path` is one name, which lasts only for the call.
typedef void EntryVisitor(void *user, const TernFileEntry *entry);

// Paths are normalised and relative to the source. Many threads call these at once.
typedef struct Source Source;
struct Source {
    FileKind (*inspect)(const Source *source, const char *path, TernFileInfo *info);
    // Rewrites `path` in the letter case of the file it matches, if one does. Of several, the first in byte order.
    bool (*match_case)(const Source *source, char *path);
    // Returns whether the folder is there, in any letter case. A name may be visited more than once.
    bool (*list)(const Source *source, const char *folder, EntryVisitor *visit, void *user);
    // Opens a file that `inspect` found. A failure here or in `read` sets an error that gives only the cause.
    TernFileStream *(*open)(const Source *source, const char *path);
    // Reads a whole file of exactly `size` bytes. Null if `open` does as well.
    bool (*read)(const Source *source, const char *path, void *bytes, size_t size);
    void (*destroy)(Source *source);
};

extern const Source tern_disk_source;

// Null, with an error, if `folder` is not a folder.
Source *tern_folder_source_create(const char *folder);
Source *tern_embedded_source_create(const TernEmbeddedFile *table);

// Takes over the source.
void tern_files_mount_source(TernFiles *files, const char *at, const Source *source);
// Visits what each mount has in a normalised folder, the latest mount first. Returns whether any has the folder.
bool tern_files_visit(const TernFiles *files, const char *folder, EntryVisitor *visit, void *user);
// If `path` is under `folder`, visits its first name there and returns true. `file` is null if `path` is a folder.
bool tern_visit_first_name(const char *path, const char *folder, const TernFileInfo *file, EntryVisitor *visit,
                           void *user);

#endif

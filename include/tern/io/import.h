/// Copying mounted files, such as a disc's, into a new folder on the disk. Any thread.
#ifndef TERN_IO_IMPORT_H
#define TERN_IO_IMPORT_H

#include <tern/io/files.h>

typedef struct TernImportFile {
    const char *path; ///< Among the mounts.
    const char *as;   ///< Its path in the new folder. Default `path`.
} TernImportFile;

typedef struct TernImportDesc {
    const char *folder; ///< Required. It must not exist, or be empty, unless `replace` is set. Those above it are made.
    const TernImportFile *files;
    size_t count;
    /// Called on the importing thread after each megabyte and each file, with the bytes of all files together. False
    /// cancels. May be null.
    bool (*progress)(void *user, const char *path, uint64_t done, uint64_t total);
    void *user;
    bool replace; ///< A folder of that name stays whole until the new one takes its place, and is then removed.
} TernImportDesc;

/// The folder appears whole or not at all, even if the process is killed. Returns false and sets tern_error() if a
/// file cannot be read or written, if a path is repeated or would leave the folder, or if it was cancelled.
TERN_API bool tern_files_import(const TernFiles *files, const TernImportDesc *desc);

#endif

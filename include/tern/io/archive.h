/// Archives and disc images: mounting them, and writing zips. Any thread.
#ifndef TERN_IO_ARCHIVE_H
#define TERN_IO_ARCHIVE_H

#include <tern/io/files.h>

typedef struct TernArchiveDesc {
    const char *path; ///< Required: a zip, 7z or rar file, a disc image or a CUE sheet, under any name.
    /// Where `path` is. Default the disk. It may be the one mounted on, and must not end before it.
    const TernFiles *from;
    const char *at;       ///< The relative path to show its files under. Default the top.
    uint64_t max_size;    ///< Of all its files together, unpacked, in bytes. Default 16 GiB.
    uint32_t max_entries; ///< Files and folders. Default 100,000.
} TernArchiveDesc;

/// Shows the files of an archive or a disc, which stays open. A disc's audio tracks are `cdda/track02.wav` and so on.
///
/// Returns false, mounts nothing and sets tern_error() if it cannot be read, or has an entry that would leave its
/// folder, is a link, needs a password or is past a limit. The error names the archive and the entry.
TERN_API bool tern_files_mount_archive(TernFiles *files, const TernArchiveDesc *desc);

typedef struct TernZipEntry {
    const char *path; ///< Relative, and not leaving the archive's top.
    const void *data;
    size_t size;
} TernZipEntry;

/// A compressed zip file in memory; free it with tern_free. The same entries give the same bytes. Returns null and sets
/// tern_error() for a path that is empty, repeated, not UTF-8, longer than 1,024 bytes or leaves the top.
TERN_API void *tern_zip_encode(const TernZipEntry *entries, size_t count, size_t *size);
/// tern_zip_encode, then tern_file_save.
TERN_API bool tern_zip_save(const char *path, const TernZipEntry *entries, size_t count);

#endif

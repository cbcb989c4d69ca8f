/// The virtual file system. Any thread may mount and read at any time.
#ifndef TERN_IO_FILES_H
#define TERN_IO_FILES_H

#include <tern/core/base.h>

/// A stack of mounts, searched from the latest to the first: for the exact path, then for it in another letter case.
/// Wherever a `const TernFiles *` is taken, null stands for one with only the disk mounted.
typedef struct TernFiles TernFiles;

/// Nothing is mounted at first.
TERN_API TernFiles *tern_files_create(void);
/// Accepts null. No other thread may still be using it.
TERN_API void tern_files_destroy(TernFiles *files);

/// Makes every file of the machine visible, by its absolute path or from the working folder. Only this mount lets a
/// path be absolute or start with `..`, so a program that opens files named by its user needs it.
TERN_API void tern_files_mount_disk(TernFiles *files);
/// Shows a folder's files under the relative path `at`, which is "" for the top. Returns false and sets tern_error()
/// if `folder` is not a folder.
TERN_API bool tern_files_mount_folder(TernFiles *files, const char *at, const char *folder);
/// Shows a table from CMake's `tern_embed` under `at`. The table is not copied and must outlive `files`.
TERN_API void tern_files_mount_embedded(TernFiles *files, const char *at, const TernEmbeddedFile *table);
/// Shows a copy of the bytes as the file at the relative `path`.
TERN_API void tern_files_mount_bytes(TernFiles *files, const char *path, const void *bytes, size_t size);

typedef struct TernFileInfo {
    uint64_t size;
    int64_t modified_ns; ///< Since 1970; 0 for a file that cannot change.
} TernFileInfo;

/// Whether the file exists; sets tern_error() if not. `info` may be null.
TERN_API bool tern_files_find(const TernFiles *files, const char *path, TernFileInfo *info);

/// Reads a whole file and puts a zero byte after it, which `*size` does not count. `size` may be null. Free the result
/// with tern_free. Returns null and sets tern_error(), which names the file, if it is missing, unreadable or larger
/// than `max_size` bytes.
TERN_API void *tern_files_read(const TernFiles *files, const char *path, size_t max_size, size_t *size);

/// The same for text that people edit, as a C string in UTF-8 whose lines end in `\n`. The file is UTF-8, UTF-16 with a
/// byte order mark, or else Windows-1252. One with a zero in it is refused.
TERN_API char *tern_files_read_text(const TernFiles *files, const char *path, size_t max_size);

typedef struct TernFileEntry {
    const char *path;  ///< From the listed folder.
    TernFileInfo info; ///< Zero for a folder.
    bool folder;
} TernFileEntry;

typedef struct TernFileList {
    const TernFileEntry *entries; ///< In the byte order of their paths.
    size_t count;
} TernFileList;

/// The files and folders that all mounts together show in `folder`, and in its folders down to `depth` more levels.
/// Free the result with tern_free. Returns null and sets tern_error() if no mount has the folder, or past 1,048,576
/// entries.
TERN_API TernFileList *tern_files_list(const TernFiles *files, const char *folder, uint32_t depth);

/// An open file, for reading in parts. It has no position, and any thread may read it.
typedef struct TernFileStream TernFileStream;

/// Close the stream before destroying `files`. Returns null and sets tern_error(), which names the file.
TERN_API TernFileStream *tern_files_open(const TernFiles *files, const char *path);
/// Accepts null.
TERN_API void tern_file_stream_close(TernFileStream *stream);
/// In bytes.
TERN_API uint64_t tern_file_stream_size(const TernFileStream *stream);
/// Reads exactly `size` bytes from `offset`. Returns false and sets tern_error(), which names the file, if they reach
/// past its end or cannot be read. In a compressed file, going back unpacks it again from its start, and its checksum
/// is tested when its last byte is read.
TERN_API bool tern_file_stream_read(TernFileStream *stream, uint64_t offset, void *bytes, size_t size);

#endif

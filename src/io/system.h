// The operating system's files. A port replaces system.c and staging.c. Errors give only the cause.
#ifndef TERN_IO_SYSTEM_H
#define TERN_IO_SYSTEM_H

#include "source.h"

// Sets the error from errno and returns false.
bool tern_system_fail(void);
// To an open descriptor.
bool tern_system_write(int file, const char *bytes, size_t size);
FileKind tern_system_inspect(const char *path, TernFileInfo *info);
// Fails unless the file has exactly `size` bytes.
bool tern_system_read(const char *path, void *bytes, size_t size);
TernFileStream *tern_system_open(const char *path);
// Visits nothing if the folder cannot be read.
void tern_system_list(const char *folder, void (*visit)(void *user, const char *name), void *user);
// The absolute path of an existing file with its links followed, as a new string, or null.
char *tern_system_real_path(const char *path);
// Makes a folder and those above it, for the user alone. It may be there already.
bool tern_system_make_folders(const char *path);
// Puts a new file in the place of whatever has the name, at once. A power cut may leave it damaged.
bool tern_system_replace_unsynced(const char *path, const void *data, size_t size);
// Whether this is the name of a file that is being written, or was when its process died.
bool tern_system_is_temporary(const char *name);
// Whether the file is gone afterwards.
bool tern_system_remove(const char *path);
// Sets a file's time to the present, if it may.
void tern_system_touch(const char *path);
// Where the user's programs keep such files, as a new string, or null.
char *tern_system_user_folder(TernUserFolder folder);
// The languages that the user prefers, best first and parted by colons, as a new string.
char *tern_system_user_languages(void);

#endif

// The operating system's files. A port replaces system.c alone. Errors give only the cause.
#ifndef TERN_IO_SYSTEM_H
#define TERN_IO_SYSTEM_H

#include "source.h"

FileKind tern_system_inspect(const char *path, TernFileInfo *info);
// Fails unless the file has exactly `size` bytes.
bool tern_system_read(const char *path, void *bytes, size_t size);
// Visits nothing if the folder cannot be read.
void tern_system_list(const char *folder, void (*visit)(void *user, const char *name), void *user);
// The absolute path of an existing file with its links followed, as a new string, or null.
char *tern_system_real_path(const char *path);

#endif

// A folder that is filled under another name and then renamed. Errors give only the cause.
#ifndef TERN_IO_STAGING_H
#define TERN_IO_STAGING_H

#include <tern/core/base.h>

typedef struct Staging {
    char *folder, *temporary;
    int lock, file; // Descriptors, or -1.
    bool replace;
    size_t closed; // Files.
} Staging;

// Call tern_staging_end after it, whatever it returns.
bool tern_staging_begin(Staging *staging, const char *folder, bool replace);
// One file is open at a time. Its path is normalised and stays inside the folder.
bool tern_staging_open(Staging *staging, const char *path);
bool tern_staging_write(Staging *staging, const char *bytes, size_t size);
bool tern_staging_close(Staging *staging);
// Gives the folder its name if `keep`, and otherwise removes it. Returns whether it was kept.
bool tern_staging_end(Staging *staging, bool keep);

#endif

// A game's first file of any kind finds the user's folder missing.
#ifndef TERN_SAVE_FOLDER_H
#define TERN_SAVE_FOLDER_H

#include <tern/core.h>
#include <tern/io.h>

// Makes the folder that a file is to be written in. The error names the file.
static inline bool tern_make_folder_for(const char *path)
{
    char *folder = tern_path_folder(path);
    const bool made = tern_folder_create(folder) || tern_set_error("%s: cannot write: %s", path, tern_error());
    tern_free(folder);
    return made;
}

#endif

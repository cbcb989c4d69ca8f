/// The disk itself, and the user's folders on it. Any thread.
#ifndef TERN_IO_DISK_H
#define TERN_IO_DISK_H

#include <tern/core/base.h>

/// Replaces a file at once: after a failure or a crash the old one is whole. `path` goes to the system as it is, and
/// its folder must exist. Returns false and sets tern_error(), which names the file.
TERN_API bool tern_file_write(const char *path, const void *data, size_t size);
/// The same, after making its folder if need be, as every function named `_save` does.
TERN_API bool tern_file_save(const char *path, const void *data, size_t size);

/// The absolute folder of the running program; free it with tern_free. Returns null and sets tern_error() if the
/// system does not tell.
TERN_API char *tern_program_folder(void);

/// Makes a folder and those above it, for the user alone. It may be there already. Returns false and sets
/// tern_error(), which names the folder.
TERN_API bool tern_folder_create(const char *path);

typedef enum TernUserFolder {
    TERN_USER_SETTINGS, ///< Under XDG_CONFIG_HOME, or ~/.config.
    TERN_USER_SAVES,    ///< Under XDG_DATA_HOME, or ~/.local/share.
    TERN_USER_CACHE,    ///< Under XDG_CACHE_HOME, or ~/.cache.
} TernUserFolder;

/// The absolute path of the file `name` in a game's own folder, or of that folder if `name` is ""; free it with
/// tern_free. `game` may be any title: "Fox: The Game" gives the folder "fox-the-game". Nothing is created. Returns
/// null and sets tern_error() if the user has no home folder, or if `name` would leave the game's folder.
TERN_API char *tern_user_path(TernUserFolder folder, const char *game, const char *name);
/// tern_file_save to that path.
TERN_API bool tern_user_write(TernUserFolder folder, const char *game, const char *name, const void *data, size_t size);

#endif

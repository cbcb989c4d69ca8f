/// Paths, which are UTF-8 and in which `\` counts as `/`. These look only at the text.
#ifndef TERN_IO_PATH_H
#define TERN_IO_PATH_H

#include <tern/core/base.h>

enum {
    TERN_PATH_SIZE = 4096 ///< A path to read must have fewer bytes than this.
};

// Free the results of these three with tern_free.

/// Removes `.`, doubled and final slashes, and each `..` that has a folder before it. Keeps letter case.
/// The current folder is "".
TERN_API char *tern_path_normalize(const char *path);
/// The normalised `path` as seen from `folder`, which an absolute `path` ignores.
TERN_API char *tern_path_join(const char *folder, const char *path);
/// The normalised path without its last name.
TERN_API char *tern_path_folder(const char *path);

/// What follows the last slash, within `path`.
TERN_API const char *tern_path_name(const char *path);
/// That name from its last dot on, within `path`: ".glb". It is the final "" if the name has no dot.
TERN_API const char *tern_path_extension(const char *path);
/// Whether that is one of `extensions`, written as ".yaml|.yml", in any letter case.
TERN_API bool tern_path_has_extension(const char *path, const char *extensions);
/// Whether it starts with a slash, or with a drive such as `C:/`.
TERN_API bool tern_path_is_absolute(const char *path);
/// Whether it is absolute, or its `..` lead out of the folder that it starts in.
TERN_API bool tern_path_escapes(const char *path);
/// An asset's id: a hash of the normalised path that ignores letter case, the same on every machine.
TERN_API uint64_t tern_path_hash(const char *path);

#endif

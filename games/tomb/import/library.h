// The library's folders, and the file that describes each.
#ifndef TOMB_LIBRARY_H
#define TOMB_LIBRARY_H

#include "import.h"

#define TOMB_MANIFEST "import.yaml"

/// The absolute folder of a game or a pack of that name, or with "" the one above them. Null if the user has no home.
const char *tomb_library_folder(TernArena *arena, bool pack, const char *name);
/// A title as a folder's name, such as "the-lost-city".
const char *tomb_library_name(TernArena *arena, const char *title);

/// Returns false and sets tern_error(), which names the file.
bool tomb_manifest_read(TombImported *about, TernArena *arena, const char *folder);
/// Free it with tern_free.
char *tomb_manifest_text(const TombImported *about);
/// Adds what the folder's manifest says.
bool tomb_library_add(TombLibrary *library, const char *folder);

#endif

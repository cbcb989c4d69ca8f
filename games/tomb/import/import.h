// Importing a player's copy of a game, and the library that keeps what was imported. Any thread.
//
// A game's folder holds, with every name in upper case but for the sounds' extensions and the two small files:
//   DATA/NAME.PHD   levels, also those that came as .TUB, and the pictures beside them
//   FMV/NAME.RPL    films; or .AVI, .MP4, .MKV, .WEBM or .OGV
//   MUSIC/02.wav    tracks by their id, in two digits or more; or .ogg, .flac, .mp3 or .aiff
//   game.lua        if it brought one, or is a custom game. It is a stranger's code: run it as a data script only
//   import.yaml     what the library knows of it
// A game that brought its own script keeps its files under the names that they had.
#ifndef TOMB_IMPORT_H
#define TOMB_IMPORT_H

#include <tern/core/memory.h>

typedef enum TombImportKind {
    TOMB_IMPORT_CUSTOM,
    TOMB_IMPORT_ORIGINAL,
    TOMB_IMPORT_EXPANSION,
    TOMB_IMPORT_OWN,
    TOMB_IMPORT_PACK, ///< Not a game, but a texture pack.
} TombImportKind;

/// "custom", "original", "expansion", "own" or "pack".
const char *tomb_import_kind_name(TombImportKind kind);

typedef struct TombTexts {
    const char *const *items;
    size_t count;
} TombTexts;

typedef struct TombImported {
    const char *name;   ///< Its folder's, such as "original". `tern tomb NAME` plays it.
    const char *title;  ///< For people.
    const char *folder; ///< Absolute.
    const char *source; ///< Where it came from.
    TombImportKind kind;
    uint32_t levels, cutscenes, films, tracks, textures;
    TombTexts missing; ///< A line for each sort of thing that it lacks.
    TombTexts notes;   ///< A line for each file that was left out, and why.
} TombImported;

typedef struct TombLibrary {
    TernArena arena;
    TombImported *items;
    size_t count;
} TombLibrary;

/// The imported games, by name. Never null.
TombLibrary *tomb_library_games(void);
/// The same for texture packs.
TombLibrary *tomb_library_packs(void);
/// Accepts null.
void tomb_library_destroy(TombLibrary *library);

/// The folder of the imported game of that name, or else `name` itself if it is a folder with DATA in it. Free it with
/// tern_free. `kind` may be null. Returns null and sets tern_error(), which lists the games, if it is neither.
char *tomb_library_find(const char *name, TombImportKind *kind);

typedef struct TombImportDesc {
    const char *path; ///< Required: a folder, CUE sheet, disc image, archive or level.
    /// In the library, where it replaces whatever has that name. By default it is named for what it is, and replaces
    /// only an earlier import of the same path.
    const char *name;
    bool told; ///< Take it for `kind`, and do not go by the names of its files.
    TombImportKind kind;
    /// Called on the importing thread, with a line for the player and the bytes so far. `total` is 0 until the
    /// copying begins. False cancels. May be null.
    bool (*progress)(void *user, const char *what, uint64_t done, uint64_t total);
    void *user;
} TombImportDesc;

/// What it added to the library: a source may hold the original and its expansion. Each appears whole or not at all.
/// Returns null and sets tern_error() if there is nothing to import, or after a failure or a cancel.
TombLibrary *tomb_import(const TombImportDesc *desc);

/// `tern tomb import`. `argv[0]` is the command's name. Returns the exit status.
int tomb_import_command(int argc, char **argv);

#endif

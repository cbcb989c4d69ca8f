// What a player points at, as one list of files: a folder, an archive or a disc, with those that lie in it.
#ifndef TOMB_SOURCE_H
#define TOMB_SOURCE_H

#include "words.h"

#include <tern/core/containers.h>
#include <tern/io/files.h>

enum {
    TOMB_SOURCE_MAX_ENTRIES = 200000,
    TOMB_SOURCE_MAX_DEPTH = 16,
    TOMB_MAX_TRACK = 255,
};

/// With those of the later games, so that the player hears why they do not play.
#define TOMB_LEVEL_EXTENSIONS "PHD TUB TR2 TR4 TRC"
/// The better first, where a film or a track comes in several.
#define TOMB_FILM_EXTENSIONS "MKV WEBM MP4 OGV AVI RPL"
#define TOMB_SOUND_EXTENSIONS "WAV OGG FLAC AIFF MP3"

typedef struct TombSourceFile {
    const char *path, *name;
    const char *folder, *stem, *extension; ///< The last folder's name and the two parts of its own, in upper case.
    uint64_t size;
} TombSourceFile;

typedef struct TombSource {
    TernArena arena;
    TernFiles *files;
    const char *path;                ///< On the disk, absolute and with its links followed.
    const char *title;               ///< Its last name, without a file's extension.
    const char *top;                 ///< The folder among `files` that stands for it.
    bool folder;                     ///< `top` is on the disk, all of which `files` shows.
    TERN_ARRAY(TombSourceFile) list; ///< Shallow ones first.
    size_t entries;
} TombSource;

/// A lone level is a list of one. Returns false and sets tern_error(). Close it either way.
bool tomb_source_open(TombSource *source, const char *path);
/// Adds the files of an archive or a disc that is in the list.
bool tomb_source_enter(TombSource *source, const char *path);
void tomb_source_close(TombSource *source);

bool tomb_starts_as_level(const TernFiles *files, const char *path);
TombSourceFile tomb_source_file(TernArena *arena, const char *path, uint64_t size);
/// The absolute path with its links followed, or null if there is nothing there.
char *tomb_real_path(TernArena *arena, const char *path);
/// Whether the normalised `path` is `folder` or lies in it.
bool tomb_lies_in(const char *path, const char *folder);

#endif

#include "files.h"

#include "../temple/temple.h"
#include "../world/shelf.h"

#include <tern/io.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const endings[][8] = {
    [TOMB_LEVEL_FILE] = {".phd", ".tub"},
    [TOMB_FILM_FILE] = {".rpl", ".avi", ".mp4", ".mkv", ".webm", ".ogv"},
    [TOMB_SOUND_FILE] = {".wav", ".ogg", ".flac", ".mp3", ".aiff", ".opus"},
};

static char *find_own(const char *name)
{
    for (size_t i = 0; tomb_own_file_name(i); i++) {
        if (tern_path_hash(tomb_own_file_name(i)) == tern_path_hash(name)) {
            return tern_text_format(TOMB_OWN_FOLDER "%s", tomb_own_file_name(i));
        }
    }
    tern_set_error("our own game has no file %s", name);
    return NULL;
}

static size_t stem_length(const char *path)
{
    return (size_t)(tern_path_extension(path) - path);
}

char *tomb_find_file(const char *folder, const char *name, TombFileKind kind)
{
    if (!folder) {
        return find_own(name);
    }
    char *asked = tern_path_join(folder, name);
    if (tern_files_find(NULL, asked, NULL)) {
        return asked;
    }
    char *found = NULL;
    for (const char *const *ending = endings[kind]; *ending && !found; ending++) {
        found = tern_text_format("%.*s%s", (int)stem_length(asked), asked, *ending);
        if (!tern_files_find(NULL, found, NULL)) {
            tern_free(found);
            found = NULL;
        }
    }
    if (!found) {
        tern_set_error("%s: no such file", asked);
    }
    tern_free(asked);
    return found;
}

// Null for our own game.
static const char *folder_of(const TernWorld *world)
{
    const TernAsset folder = tern_resource(world, TombGame)->folder;
    const char *name = folder.id ? tern_asset_name(world, folder) : NULL;
    return name ? tomb_shelf_locate(world, name) : NULL;
}

char *tomb_game_file(const TernWorld *world, const char *name, TombFileKind kind)
{
    // A save holds its game's script, and may have been edited since that was checked.
    if (tern_path_escapes(name)) {
        tern_set_error("%s is outside the game's folder", name);
        return NULL;
    }
    return tomb_find_file(folder_of(world), name, kind);
}

static bool is_track(const char *name, int32_t id)
{
    const size_t stem = stem_length(name);
    size_t first = stem;
    while (first > 0 && name[first - 1] >= '0' && name[first - 1] <= '9') {
        first--;
    }
    bool sound = false;
    for (const char *const *ending = endings[TOMB_SOUND_FILE]; *ending; ending++) {
        sound |= tern_path_has_extension(name, *ending);
    }
    return sound && first < stem && strtol(name + first, NULL, 10) == id;
}

static char *find_numbered(const char *folder, const char *below, int32_t id)
{
    char *music = tern_path_join(folder, below), *found = NULL;
    TernFileList *list = tern_files_list(NULL, music, 0);
    for (size_t i = 0; list && i < list->count && !found; i++) {
        if (!list->entries[i].folder && is_track(list->entries[i].path, id)) {
            found = tern_path_join(music, list->entries[i].path);
        }
    }
    tern_free(list);
    tern_free(music);
    return found;
}

char *tomb_track_file(const TernWorld *world, const TombTrack *track)
{
    if (track->file[0]) {
        return tomb_game_file(world, track->file, TOMB_SOUND_FILE);
    }
    const char *folder = folder_of(world);
    if (!folder) {
        char name[32];
        snprintf(name, sizeof name, "MUSIC/%02d.WAV", track->id);
        return find_own(name);
    }
    char *found = find_numbered(folder, "MUSIC", track->id);
    found = found ? found : find_numbered(folder, "AUDIO", track->id);
    if (!found) {
        tern_set_error("%s/MUSIC has no track %d", folder, track->id);
    }
    return found;
}

#include "gameflow.h"

#include "json5.h"

#include <stdlib.h>
#include <string.h>
#include <tern/core/log.h>
#include <tern/io/path.h>

static const char *text_of(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

// In a Windows path with single backslashes, \t and the like were not meant as escapes.
static TombSourceFile file_named(TernArena *arena, const char *name)
{
    static const char CONTROLS[] = "\b\f\n\r\t", LETTERS[] = "bfnrt";
    TernText path = {0};
    for (const char *at = name + strspn(name, " "); at[strspn(at, " ")]; at++) {
        const char *control = strchr(CONTROLS, *at);
        if (control) {
            tern_array_push(&path, '/');
        }
        tern_array_push(&path, control ? LETTERS[control - CONTROLS] : *at);
    }
    tern_array_push(&path, '\0');
    const TombSourceFile file = tomb_source_file(arena, tomb_keep(arena, tern_path_normalize(path.items)), 0);
    tern_array_free(&path);
    return file;
}

// A film is any text of a step that has a film's extension. The level is the first step with "game" in its type.
static void read_films(TombGameflowLevel *level, TernArena *arena, const json_t *sequence)
{
    size_t counts[2] = {0}, side = 0;
    for (size_t i = 0; i < json_array_size(sequence); i++) {
        json_t *step = json_array_get(sequence, i);
        side |= strstr(text_of(step, "type"), "game") != NULL;
        for (void *at = json_object_iter(step); at; at = json_object_iter_next(step, at)) {
            const TombSourceFile film = file_named(arena, text_of(step, json_object_iter_key(at)));
            if (tomb_is_among(film.extension, TOMB_FILM_EXTENSIONS) && counts[side] < TOMB_GAMEFLOW_MAX_FILMS) {
                level->films[side][counts[side]++] = film.stem;
            }
        }
    }
}

static bool read_level(TombGameflowLevel *level, TernArena *arena, const json_t *entry)
{
    const char *type = tomb_upper(arena, text_of(entry, "type"));
    const json_t *music = json_object_get(entry, "music");
    const char *digits = text_of(entry, "music");
    const bool spelt = *digits && !digits[strspn(digits, "0123456789")];
    const double track = json_is_number(music) ? json_number_value(music)
                         : spelt               ? (double)strtoul(digits, NULL, 10)
                                               : -1;
    *level = (TombGameflowLevel){.file = file_named(arena, text_of(entry, "file")),
                                 .title = tern_arena_text(arena, text_of(entry, "title")),
                                 .track = track >= 0 && track <= TOMB_MAX_TRACK ? (int32_t)track : -1,
                                 .home = strcmp(type, "GYM") == 0,
                                 .aside = tomb_is_among(type, "TITLE CUTSCENE CURRENT DUMMY")};
    read_films(level, arena, json_object_get(entry, "sequence"));
    return *level->file.name || level->aside;
}

bool tomb_gameflow_read(TombGameflow *gameflow, TernArena *arena, const TernFiles *files, const char *path)
{
    *gameflow = (TombGameflow){0};
    json_t *root = tomb_json5_load(files, path);
    const json_t *levels = json_object_get(root, "levels");
    const size_t count = json_array_size(levels);
    bool ok = root && (count > 0 || tern_set_error("%s: levels: expected a list of levels", path)) &&
              (count <= TOMB_GAMEFLOW_MAX_LEVELS ||
               tern_set_error("%s: levels: %zu are more than the limit of %d", path, count, TOMB_GAMEFLOW_MAX_LEVELS));
    gameflow->levels = ok ? TERN_ARENA_NEW(arena, TombGameflowLevel, count) : NULL;
    for (size_t i = 0; ok && i < count; i++) {
        ok = read_level(&gameflow->levels[i], arena, json_array_get(levels, i)) ||
             tern_set_error("%s: levels[%zu]: expected \"file\" with the level's name", path, i);
    }
    gameflow->count = ok ? count : 0;
    json_decref(root);
    return ok;
}

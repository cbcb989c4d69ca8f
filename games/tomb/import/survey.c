#include "survey.h"

#include "../level/level.h"
#include "../world/shelf.h"

#include <string.h>
#include <tern/io/path.h>

// Not opened to see whether they are levels, which in a solid archive takes long.
#define NEVER_LEVELS \
    TOMB_FILM_EXTENSIONS " " TOMB_SOUND_EXTENSIONS " EXE DLL PNG BMP JPG JPEG PCX TGA TXT JSON JSON5 LUA GLSL PDF"

enum {
    LARA = 0,
    FIRST_ACTOR = 77,
    LEAST_LEVEL_BYTES = 8192, // Its light map alone.
    LEAST_IMAGE_BYTES = 17 * 2048,
};

static void note_error(TombSurvey *survey)
{
    tomb_note(&survey->notes, &survey->source.arena, tern_error());
}

static bool is_sheet(const TombSourceFile *file)
{
    return strcmp(file->extension, "CUE") == 0 ||
           (strcmp(file->stem, "GAME") == 0 && tomb_is_among(file->extension, "DAT INS"));
}

// An engine's patches end in .bin too, and are small.
static bool is_image(const TombSourceFile *file)
{
    return (tomb_is_among(file->extension, "GOG ISO IMG MDF") && file->size >= LEAST_IMAGE_BYTES) ||
           (strcmp(file->extension, "BIN") == 0 && file->size % 2352 == 0 && file->size >= LEAST_IMAGE_BYTES);
}

static bool is_named_as_level(const TombSourceFile *file)
{
    return tomb_is_among(file->extension, TOMB_LEVEL_EXTENSIONS);
}

// Returns how many could be read.
static size_t enter_each(TombSurvey *survey, bool (*fits)(const TombSourceFile *))
{
    TombSource *source = &survey->source;
    size_t entered = 0;
    for (size_t i = 0, tried = 0, count = source->list.count; i < count; i++) {
        const TombSourceFile file = source->list.items[i];
        if (!fits(&file)) {
            continue;
        }
        if (tried++ < TOMB_SURVEY_MAX_DISCS
                ? tomb_source_enter(source, file.path)
                : tern_set_error("%s: left out: only %d discs are read", file.path, TOMB_SURVEY_MAX_DISCS)) {
            entered++;
        } else {
            note_error(survey);
        }
    }
    return entered;
}

// Only the sheet tells of an image's music.
static const char *sheet_beside(TernArena *arena, const char *path)
{
    const TombSourceFile file = tomb_source_file(arena, path, 0);
    const int length = (int)(strlen(path) - strlen(file.extension));
    const char *names[] = {tomb_format(arena, "%.*scue", length, path), tomb_format(arena, "%.*sDAT", length, path)};
    for (size_t i = 0; tomb_is_among(file.extension, "GOG ISO IMG BIN") && i < TERN_COUNT(names); i++) {
        const char *folder = tomb_keep(arena, tern_path_folder(path));
        TernFileList *list = tern_files_list(NULL, folder, 0);
        const char *found = NULL;
        for (size_t k = 0; list && k < list->count; k++) {
            const char *other = tomb_keep(arena, tern_path_join(folder, list->entries[k].path));
            found = tern_path_hash(other) == tern_path_hash(names[i]) ? other : found;
        }
        tern_free(list);
        if (found) {
            return found;
        }
    }
    return NULL;
}

static bool open_source(TombSurvey *survey, const char *path)
{
    TernArena arena = {0};
    const char *sheet = tern_files_find(NULL, path, NULL) ? sheet_beside(&arena, path) : NULL;
    bool ok = sheet && tomb_source_open(&survey->source, sheet);
    if (!ok) {
        const char *fault = sheet ? tern_arena_text(&arena, tern_error()) : NULL;
        tomb_source_close(&survey->source);
        ok = tomb_source_open(&survey->source, path);
        if (fault) {
            tomb_note(&survey->notes, &survey->source.arena, fault);
        }
    }
    tern_arena_free(&arena);
    return ok;
}

static TombRole role_of(const TombSourceFile *file, const TombLevelData *data)
{
    bool lara = false, actor = false;
    for (uint32_t i = 0; i < data->placements.count; i++) {
        lara |= data->placements.items[i].type == LARA;
        actor |= data->placements.items[i].type == FIRST_ACTOR;
    }
    if (actor && data->cinematic.count && (!lara || strncmp(file->stem, "CUT", 3) == 0)) {
        return TOMB_ROLE_CUTSCENE;
    }
    return strcmp(file->stem, "TITLE") == 0 || (!lara && strstr(file->stem, "TITLE")) ? TOMB_ROLE_TITLE
                                                                                      : TOMB_ROLE_LEVEL;
}

static void read_level(TombSurvey *survey, const TombSourceFile *file, bool on_disc)
{
    size_t size = 0;
    void *bytes = tern_files_read(survey->source.files, file->path, TOMB_LEVEL_MAX_BYTES, &size);
    TombLevelData *data = bytes ? tomb_level_parse(file->path, bytes, size) : NULL;
    const TombRole role = data ? role_of(file, data) : TOMB_ROLE_LEVEL;
    TombFindings findings;
    if (data && (role != TOMB_ROLE_LEVEL || tomb_level_check(file->path, data, &findings))) {
        tern_array_push(&survey->levels, (TombFoundLevel){*file, role, tern_hash_bytes(bytes, size, 0), on_disc});
    } else if (data || is_named_as_level(file) || survey->source.list.count == 1) {
        note_error(survey);
    }
    tomb_level_destroy(data);
    tern_free(bytes);
}

static bool may_be_level(const TombSource *source, const TombSourceFile *file)
{
    return is_named_as_level(file) ||
           (file->size >= LEAST_LEVEL_BYTES && !tomb_is_among(file->extension, NEVER_LEVELS) &&
            tomb_starts_as_level(source->files, file->path));
}

static bool read_levels(TombSurvey *survey, const TombImportDesc *desc, size_t first_on_disc)
{
    TombSource *source = &survey->source;
    for (size_t i = 0, count = 0; i < source->list.count; i++) {
        const TombSourceFile *file = &source->list.items[i];
        if (!may_be_level(source, file)) {
            continue;
        }
        if (++count > TOMB_SURVEY_MAX_LEVELS) {
            return tern_set_error("%s: it holds more than the limit of %d levels; name a folder inside it", desc->path,
                                  TOMB_SURVEY_MAX_LEVELS);
        }
        const char *what = tomb_format(&source->arena, "Checking %s", tomb_clean(&source->arena, file->name, 100));
        if (desc->progress && !desc->progress(desc->user, what, 0, 0)) {
            return tern_set_error("%s: cannot import: cancelled", desc->path);
        }
        read_level(survey, file, i >= first_on_disc);
    }
    return true;
}

static bool ends_with(const char *text, const char *end)
{
    return strlen(text) >= strlen(end) && strcmp(text + strlen(text) - strlen(end), end) == 0;
}

static void read_descriptions(TombSurvey *survey)
{
    TombSource *source = &survey->source;
    bool gameflow = false;
    for (size_t i = 0; i < source->list.count; i++) {
        const TombSourceFile *file = &source->list.items[i];
        if (!survey->script && strcmp(file->stem, "GAME") == 0 && strcmp(file->extension, "LUA") == 0) {
            survey->script = file->path;
        } else if (!gameflow && ends_with(file->stem, "GAMEFLOW") && tomb_is_among(file->extension, "JSON5 JSON")) {
            gameflow = true;
            if (!tomb_gameflow_read(&survey->gameflow, &source->arena, source->files, file->path)) {
                tern_set_error("%s; the levels go by their names instead", tern_error());
                note_error(survey);
            }
        }
    }
}

bool tomb_survey_open(TombSurvey *survey, const TombImportDesc *desc)
{
    *survey = (TombSurvey){0};
    TombSource *source = &survey->source;
    if (!open_source(survey, desc->path)) {
        return false;
    }
    const size_t first_on_disc = source->list.count;
    if (enter_each(survey, is_sheet) == 0) {
        enter_each(survey, is_image);
    }
    read_descriptions(survey);
    return read_levels(survey, desc, first_on_disc);
}

void tomb_survey_close(TombSurvey *survey)
{
    tern_array_free(&survey->levels);
    tomb_source_close(&survey->source);
}

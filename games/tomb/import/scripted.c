// A custom game that brings its own script. That is a stranger's code, and runs only as a data script.
#include "parcel.h"

#include "../flow/script.h"

#include <string.h>
#include <tern/io/path.h>
#include <tern/script.h>

typedef struct Reading {
    TombParcel *parcel;
    TernArena *arena;
    TernWorld *world;
    TernMap stems; // The hashes of the parcel's paths, without their extensions.
    TernText lacking;
} Reading;

// The game takes a file of the same kind under another extension.
static uint64_t stem_hash(TernArena *arena, const char *path, bool level)
{
    const char *normal = tomb_keep(arena, tern_path_normalize(path));
    const TombSourceFile file = tomb_source_file(arena, normal, 0);
    const int length = (int)((size_t)(file.name - file.path) + strlen(file.stem));
    return tern_path_hash(tomb_format(arena, "%.*s", length, normal)) + level;
}

static bool add_file(Reading *reading, const char *top, const TombSourceFile *file, bool level)
{
    const char *as = tomb_lies_in(file->path, top) ? file->path + strlen(top) + (strcmp(top, "/") != 0) : NULL;
    if (as) {
        tern_map_set(&reading->stems, stem_hash(reading->arena, as, level), 0);
    }
    return as && tomb_parcel_add(reading->parcel, file->path, as);
}

// The script may name any of them, so each keeps its name.
static void add_files(Reading *reading, const TombSurvey *survey)
{
    TombImported *about = &reading->parcel->about;
    const char *top = tomb_keep(reading->arena, tern_path_folder(survey->script));
    tomb_parcel_add(reading->parcel, survey->script, "game.lua");
    for (size_t i = 0; i < survey->levels.count; i++) {
        const TombFoundLevel *level = &survey->levels.items[i];
        const bool added = add_file(reading, top, &level->file, true);
        about->levels += added && level->role == TOMB_ROLE_LEVEL;
        about->cutscenes += added && level->role == TOMB_ROLE_CUTSCENE;
    }
    for (size_t i = 0; i < survey->source.list.count; i++) {
        const TombSourceFile *file = &survey->source.list.items[i];
        about->films += tomb_is_among(file->extension, TOMB_FILM_EXTENSIONS) && add_file(reading, top, file, false);
        about->tracks += tomb_is_among(file->extension, TOMB_SOUND_EXTENSIONS) && add_file(reading, top, file, false);
    }
}

// The game does not start without each of its levels.
static bool check_steps(Reading *reading, TernList list, const char *script)
{
    const TombStep *steps = tern_list_data(reading->world, list);
    for (size_t i = 0; i < list.count; i++) {
        const TombStep *step = &steps[i];
        const char *name = step->level[0] ? step->level : step->film[0] ? step->film : step->cutscene;
        if (step->optional || !*name ||
            tern_map_get(&reading->stems, stem_hash(reading->arena, name, !step->film[0]), NULL)) {
            continue;
        }
        if (step->level[0]) {
            return tern_set_error("%s: its level %s is missing or damaged", script, name);
        }
        tern_text_append(&reading->lacking, ", %s", name);
    }
    return true;
}

bool tomb_plan_scripted_game(TombParcel *parcel, TombSurvey *survey)
{
    Reading reading = {.parcel = parcel, .arena = &survey->source.arena, .world = tern_world_create()};
    size_t size = 0;
    char *source = tern_files_read(survey->source.files, survey->script, TERN_MAX_SCRIPT_BYTES, &size);
    TombScript script;
    const bool read = source &&
                      (strlen(source) == size || tern_set_error("%s: it is not UTF-8 text", survey->script)) &&
                      tomb_script_read(reading.world, survey->script, source, &script);
    bool ok = read;
    if (read) {
        const TombGame *game = &script.game;
        add_files(&reading, survey);
        ok = check_steps(&reading, game->opening.list, survey->script) &&
             check_steps(&reading, game->home.list, survey->script) &&
             check_steps(&reading, game->story.list, survey->script);
        parcel->about.title =
            game->title[0] ? tomb_clean(reading.arena, game->title, TOMB_MAX_TITLE) : parcel->about.title;
        tomb_parcel_lacks(parcel, reading.arena, "films and cutscenes", &reading.lacking);
        tomb_script_free(reading.world, &script);
    }
    tern_free(source);
    tern_map_free(&reading.stems);
    tern_world_destroy(reading.world);
    return ok;
}

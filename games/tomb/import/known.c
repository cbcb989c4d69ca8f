// Recognising the games whose scripts we ship.
#include "parcel.h"

#include <string.h>
#include <tern/io/path.h>

static uint64_t folder_of(TernArena *arena, const TombFoundLevel *level)
{
    return tern_path_hash(tomb_keep(arena, tern_path_folder(level->file.path)));
}

// A disc's copy comes first, since custom levels are installed over the loose ones.
static const TombFoundLevel *find(TombSurvey *survey, const char *stem, const TombFoundLevel *beside)
{
    TernArena *arena = &survey->source.arena;
    const TombFoundLevel *best = NULL;
    for (size_t i = 0, best_merit = 0; i < survey->levels.count; i++) {
        const TombFoundLevel *level = &survey->levels.items[i];
        if (strcmp(level->file.stem, stem) != 0) {
            continue;
        }
        const size_t merit = 1u + (strcmp(level->file.folder, "DATA") == 0) + 2u * level->on_disc +
                             4u * (beside && folder_of(arena, beside) == folder_of(arena, level));
        best = merit > best_merit ? level : best;
        best_merit = TERN_MAX(merit, best_merit);
    }
    return best;
}

bool tomb_is_known_game(TombSurvey *survey, const TombKnownGame *game, bool told)
{
    size_t count = 0, found = 0;
    bool retitled = false;
    for (const char *words = game->levels, *stem; (stem = tomb_next_word(&survey->source.arena, &words)); count++) {
        found += find(survey, stem, NULL) != NULL;
        for (size_t i = 0; count == 0 && i < survey->gameflow.count; i++) {
            const TombGameflowLevel *level = &survey->gameflow.levels[i];
            retitled |=
                strcmp(level->file.stem, stem) == 0 && *level->title && strcmp(level->title, game->first_title) != 0;
        }
    }
    return told ? found > 0 : 2 * found > count && !retitled && !survey->script;
}

static void add_levels(TombParcel *parcel, TombSurvey *survey, const TombKnownGame *game)
{
    TernArena *arena = &survey->source.arena;
    TernText lacking = {0};
    const TombFoundLevel *first = NULL;
    const char *words = tomb_format(arena, "%s %s", game->levels, game->other_levels);
    for (const char *stem; (stem = tomb_next_word(arena, &words));) {
        const TombFoundLevel *level = find(survey, stem, first);
        first = first ? first : level;
        if (level) {
            tomb_parcel_add(parcel, level->file.path, tomb_format(arena, "DATA/%s.PHD", stem));
            parcel->about.levels += level->role == TOMB_ROLE_LEVEL;
            parcel->about.cutscenes += level->role == TOMB_ROLE_CUTSCENE;
        } else {
            tern_text_append(&lacking, ", %s", stem);
        }
    }
    tomb_parcel_lacks(parcel, arena, "levels", &lacking);
}

void tomb_plan_known_game(TombParcel *parcel, TombSurvey *survey, const TombKnownGame *game)
{
    TombSource *source = &survey->source;
    *parcel = (TombParcel){.about = {.name = game->name, .title = game->title, .kind = game->kind}};
    add_levels(parcel, survey, game);
    tomb_parcel_add_pictures(parcel, source);

    TernText lacking = {0};
    const char *words = tomb_format(&source->arena, "%s %s", game->films, game->optional_films);
    words += strspn(words, " ");
    for (const char *stem; (stem = tomb_next_word(&source->arena, &words));) {
        if (!tomb_parcel_add_film(parcel, source, stem) && tomb_is_among(stem, game->films)) {
            tern_text_append(&lacking, ", %s", stem);
        }
    }
    tomb_parcel_lacks(parcel, &source->arena, "films", &lacking);

    uint64_t tracks = game->tracks;
    tomb_parcel_add_music(parcel, source, &(TernBitset){&tracks, 1});
}

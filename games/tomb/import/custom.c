// A custom game: the order of its levels, and its script.
#include "parcel.h"

#include "../flow/script.h"

#include <stdlib.h>
#include <string.h>
#include <tern/io/path.h>

enum {
    TITLE_TRACK = 2
};

typedef struct Entry {
    const TombFoundLevel *level;
    const TombGameflowLevel *listed; // Or null.
    int32_t place;                   // Among the retail levels, or -1.
} Entry;

typedef struct Writer {
    TombParcel *parcel;
    TombSource *source;
    TernArena *arena;
    TernBitset tracks;
    TernText lacking_films;
    size_t spare_steps; // For films and cutscenes.
    const TombSurvey *survey;
    TernBitset placed;      // Cutscenes, by their place in the survey.
    const TombStep *retail; // The original's story.
    size_t retail_count;
} Writer;

// LEVEL2 comes before LEVEL10.
static int compare_names(const char *a, const char *b)
{
    for (; *a && *b; a++, b++) {
        const size_t digits_a = strspn(a, "0123456789"), digits_b = strspn(b, "0123456789");
        if (digits_a && digits_b && digits_a != digits_b) {
            return digits_a < digits_b ? -1 : 1;
        }
        if (*a != *b) {
            break;
        }
    }
    return (uint8_t)*a - (uint8_t)*b;
}

static int compare_entries(const void *first, const void *second)
{
    const Entry *a = first, *b = second;
    if (a->listed != b->listed) {
        return !b->listed || (a->listed && a->listed < b->listed) ? -1 : 1;
    }
    if (a->place != b->place) {
        return (uint32_t)a->place < (uint32_t)b->place ? -1 : 1;
    }
    const int by_name = compare_names(a->level->file.stem, b->level->file.stem);
    return by_name ? by_name : compare_names(a->level->file.path, b->level->file.path);
}

// Of two files with the name, the one in the folder that the list gives.
static const TombFoundLevel *find_listed(const TombSurvey *survey, const TombGameflowLevel *listed)
{
    const TombFoundLevel *found = NULL;
    for (size_t i = 0; i < survey->levels.count; i++) {
        const TombFoundLevel *level = &survey->levels.items[i];
        if (strcmp(level->file.stem, listed->file.stem) == 0 &&
            (!found || (strcmp(found->file.folder, listed->file.folder) != 0 &&
                        strcmp(level->file.folder, listed->file.folder) == 0))) {
            found = level;
        }
    }
    return found;
}

// In the order of play. Of equal files one is kept.
static size_t order_levels(TombParcel *parcel, TombSurvey *survey, Entry *entries)
{
    TernArena *arena = &survey->source.arena;
    for (size_t i = 0; i < survey->levels.count; i++) {
        entries[i] = (Entry){&survey->levels.items[i], NULL, tomb_retail_place(survey->levels.items[i].file.stem)};
    }
    TernText lacking = {0};
    for (size_t i = 0; i < survey->gameflow.count; i++) {
        const TombGameflowLevel *listed = &survey->gameflow.levels[i];
        const TombFoundLevel *level = find_listed(survey, listed);
        if (level && !entries[level - survey->levels.items].listed) {
            entries[level - survey->levels.items].listed = listed;
        } else if (!level && !listed->aside) {
            tern_text_append(&lacking, ", %s", listed->file.name);
        }
    }
    tomb_parcel_lacks(parcel, arena, "levels", &lacking);
    qsort(entries, survey->levels.count, sizeof *entries, compare_entries);
    size_t count = 0;
    for (size_t i = 0; i < survey->levels.count; i++) {
        const Entry entry = entries[i];
        bool wanted = entry.level->role == TOMB_ROLE_LEVEL && !(entry.listed && entry.listed->aside);
        for (size_t k = 0; !entry.listed && k < count; k++) {
            wanted = wanted && entries[k].level->hash != entry.level->hash;
        }
        if (wanted && count < TOMB_CUSTOM_MAX_LEVELS) {
            entries[count++] = entry;
        } else if (wanted) {
            tomb_note(&parcel->notes, arena,
                      tomb_format(arena, "%s: left out: a game has at most 100 levels", entry.level->file.path));
        }
    }
    return count;
}

// As a Lua string. Clean text has no line ends, so these two are all that could end it.
static const char *quoted(TernArena *arena, const char *text)
{
    const char *clean = tomb_clean(arena, text, TOMB_TEXT_ROOM - 1);
    char *out = tern_arena_alloc(arena, 2 * strlen(clean) + 3, 1), *end = out;
    for (*end++ = '"'; *clean; clean++) {
        *end = '\\';
        end += *clean == '"' || *clean == '\\';
        *end++ = *clean;
    }
    *end = '"';
    return out;
}

static const char *add_level(Writer *writer, const TombFoundLevel *level)
{
    const char *stem = tomb_clean(writer->arena, level->file.stem, TOMB_MAX_TITLE);
    const char *as = tomb_format(writer->arena, "DATA/%s.PHD", stem);
    for (int number = 2; !tomb_parcel_add(writer->parcel, level->file.path, as); number++) {
        as = tomb_format(writer->arena, "DATA/%s-%d.PHD", stem, number);
    }
    return quoted(writer->arena, as);
}

static void write_films(Writer *writer, const Entry *entry, size_t side)
{
    for (size_t i = 0; entry->listed && entry->listed->films[side][i] && writer->spare_steps > 0; i++) {
        const char *as = tomb_parcel_add_film(writer->parcel, writer->source, entry->listed->films[side][i]);
        if (as) {
            tern_text_append(&writer->parcel->script, "        { film = %s },\n", quoted(writer->arena, as));
            writer->spare_steps--;
        } else {
            tern_text_append(&writer->lacking_films, ", %s", entry->listed->films[side][i]);
        }
    }
}

static bool has_stem(TernArena *arena, const char *path, const char *stem)
{
    return *path && strcmp(tomb_source_file(arena, path, 0).stem, stem) == 0;
}

// The cutscene that the original plays after its level of that name, or null.
static const TombStep *retail_scene_after(const Writer *writer, const char *stem)
{
    bool after = false;
    for (const TombStep *step = writer->retail; step < writer->retail + writer->retail_count; step++) {
        if (after && step->cutscene[0]) {
            return step;
        }
        after = step->level[0] ? has_stem(writer->arena, step->level, stem) : after;
    }
    return NULL;
}

// A game made for the original's program has no other place for one, and no other origin.
static void write_cutscene(Writer *writer, const Entry *entry)
{
    const TombStep *step = retail_scene_after(writer, entry->level->file.stem);
    TernText *script = &writer->parcel->script;
    for (size_t i = 0; step && writer->spare_steps > 0 && i < writer->survey->levels.count; i++) {
        const TombFoundLevel *scene = &writer->survey->levels.items[i];
        if (scene->role != TOMB_ROLE_CUTSCENE || tern_bitset_has(&writer->placed, i) ||
            !has_stem(writer->arena, step->cutscene, scene->file.stem)) {
            continue;
        }
        tern_text_append(script, "        { cutscene = %s, track = %d", add_level(writer, scene), step->track);
        if (step->x.value != TOMB_UNPLACED) {
            tern_text_append(script, ", x = %d, z = %d", step->x.value, step->z.value);
        }
        tern_text_append(script, ", yaw = %d%s%s },\n", step->yaw.value, step->flipped ? ", flipped = true" : "",
                         step->holsters ? ", holsters = true" : "");
        tern_bitset_set(&writer->placed, i);
        tern_bitset_set(&writer->tracks, (size_t)step->track);
        writer->parcel->about.cutscenes++;
        writer->spare_steps--;
        return;
    }
}

static void write_other_cutscenes(Writer *writer)
{
    TombParcel *parcel = writer->parcel;
    for (size_t i = 0; i < writer->survey->levels.count; i++) {
        const TombFoundLevel *scene = &writer->survey->levels.items[i];
        if (scene->role == TOMB_ROLE_CUTSCENE && !tern_bitset_has(&writer->placed, i)) {
            tern_text_append(&parcel->script, "        -- { cutscene = %s },\n", add_level(writer, scene));
            tomb_note(&parcel->notes, writer->arena,
                      tomb_format(writer->arena, "%s: not played until you give its line a place in game.lua",
                                  scene->file.path));
            parcel->about.cutscenes++;
        }
    }
}

static void write_level(Writer *writer, const Entry *entry, const char *title, bool home)
{
    const TombGameflowLevel *listed = entry->listed;
    const TombSourceFile *file = &entry->level->file;
    const int32_t track = listed && listed->track >= 0 ? listed->track : tomb_retail_ambience(entry->place);
    title = title ? title : tomb_format(writer->arena, "%.*s", (int)strlen(file->stem), file->name);
    write_films(writer, entry, 0);
    tern_text_append(&writer->parcel->script, "        { level = %s, title = %s, track = %d%s },\n",
                     add_level(writer, entry->level),
                     quoted(writer->arena, listed && *listed->title ? listed->title : title), track,
                     home ? ", takes_guns = true, outfit = true" : "");
    if (!home) {
        write_cutscene(writer, entry);
        tern_text_append(&writer->parcel->script, "        { statistics = true },\n");
    }
    write_films(writer, entry, 1);
    tern_bitset_set(&writer->tracks, (size_t)track);
    writer->parcel->about.levels++;
}

static void write_script(Writer *writer, const Entry *entries, size_t count)
{
    const TombSurvey *survey = writer->survey;
    TombParcel *parcel = writer->parcel;
    // The title of a single level is better than its archive's name.
    if (count == 1 && entries[0].listed && *entries[0].listed->title) {
        parcel->about.title = tomb_clean(writer->arena, entries[0].listed->title, TOMB_MAX_TITLE);
    }
    tern_text_append(
        &parcel->script,
        "-- Written by `tern tomb import`, and yours to change.\nreturn {\n    version = 1,\n    title = %s,\n",
        quoted(writer->arena, parcel->about.title));
    for (size_t i = 0; i < survey->levels.count; i++) {
        if (survey->levels.items[i].role == TOMB_ROLE_TITLE) {
            tern_text_append(&parcel->script, "    menu = { file = %s, track = %d },\n",
                             add_level(writer, &survey->levels.items[i]), TITLE_TRACK);
            tern_bitset_set(&writer->tracks, TITLE_TRACK);
            break;
        }
    }
    const Entry *home = NULL;
    for (size_t i = 0; count > 1 && !home && i < count; i++) {
        const bool is_home =
            entries[i].listed ? entries[i].listed->home : strcmp(entries[i].level->file.stem, "GYM") == 0;
        home = is_home ? &entries[i] : NULL;
    }
    if (home) {
        tern_text_append(&parcel->script, "    home = {\n");
        write_level(writer, home, NULL, true);
        tern_text_append(&parcel->script, "    },\n");
    }
    tern_text_append(&parcel->script, "    story = {\n");
    for (size_t i = 0; i < count; i++) {
        if (&entries[i] != home) {
            write_level(writer, &entries[i], count == 1 ? parcel->about.title : NULL, false);
        }
    }
    write_other_cutscenes(writer);
    tern_text_append(&parcel->script, "    },\n}\n");
}

bool tomb_plan_custom_game(TombParcel *parcel, TombSurvey *survey)
{
    TombSource *source = &survey->source;
    const char *title = tomb_clean(&source->arena, source->title, TOMB_MAX_TITLE);
    const TombImported about = {.name = title, .title = title, .kind = TOMB_IMPORT_CUSTOM};
    *parcel = (TombParcel){.about = about};
    if (survey->script) {
        if (tomb_plan_scripted_game(parcel, survey)) {
            return true;
        }
        tomb_note(&survey->notes, &source->arena,
                  tomb_format(&source->arena, "%s; the script is left out", tern_error()));
        tomb_parcel_free(parcel);
        *parcel = (TombParcel){.about = about};
    }
    Entry *entries = TERN_ARENA_NEW(&source->arena, Entry, survey->levels.count + 1);
    const size_t count = order_levels(parcel, survey, entries);
    if (count == 0) {
        return false;
    }
    TernWorld *world = tern_world_create();
    const TombScript original = tomb_script_shipped(world, TOMB_ORIGINAL_SCRIPT);
    Writer writer = {parcel,
                     source,
                     &source->arena,
                     .spare_steps = TOMB_MOST_ROWS - 2 * count,
                     .survey = survey,
                     .retail = tern_list_items(world, &original.game.story),
                     .retail_count = tern_list_count(&original.game.story)};
    write_script(&writer, entries, count);
    tomb_script_free(world, &original);
    tern_world_destroy(world);
    tern_bitset_free(&writer.placed);
    tomb_parcel_add_pictures(parcel, source);
    tomb_parcel_lacks(parcel, &source->arena, "films", &writer.lacking_films);
    tomb_parcel_add_music(parcel, source, &writer.tracks);
    tern_bitset_free(&writer.tracks);
    return true;
}

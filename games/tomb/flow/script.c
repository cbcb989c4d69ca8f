#include "script.h"

#include "files.h"

#include <tern/io/path.h>
#include <tern/script.h>

#include <stdio.h>
#include <string.h>

extern const TernEmbeddedFile tomb_scripts[];

enum {
    SCRIPT_VERSION = 1,
    MOST_SECRETS = 99,
    MOST_CHANCE = 32768,
    MOST_HEALTH = 32767,
    LONGEST_FADE = 60, // Seconds.
    LOUDEST = 16,
};

// In the order of their types, which leave gaps.
TERN_STRUCT(TombBestiary, (TombBreed, wolf), (TombBreed, bear), (TombBreed, bat), (TombBreed, crocodile),
            (TombBreed, swimming_crocodile), (TombBreed, lion), (TombBreed, lioness), (TombBreed, panther),
            (TombBreed, gorilla), (TombBreed, rat), (TombBreed, swimming_rat), (TombBreed, t_rex), (TombBreed, raptor),
            (TombBreed, winged_mutant), (TombBreed, shooting_mutant), (TombBreed, clawing_mutant), (TombBreed, centaur),
            (TombBreed, mummy), (TombBreed, larson), (TombBreed, pierre), (TombBreed, skater), (TombBreed, cowboy),
            (TombBreed, shotgun_man), (TombBreed, natla), (TombBreed, giant));

static const int32_t creature_types[] = {7,  8,  9,  10, 11, 12, 13, 14, 15, 16, 17, 18, 19,
                                         20, 21, 22, 23, 24, 27, 28, 30, 31, 32, 33, 34};
_Static_assert(TERN_COUNT(creature_types) * sizeof(TombBreed) == sizeof(TombBestiary), "one type for each name");

/// The table that a script returns.
TERN_STRUCT(TombGameScript, (int32_t, version), (char, title, TOMB_TEXT_ROOM), list(TombAuthor, authors),
            (TombTitlePage, menu), list(int32_t, starts_with), list(TombStep, opening), list(TombStep, home),
            list(TombStep, story), list(TombTrack, tracks), (TombBestiary, creatures));

typedef struct Reading {
    TernWorld *world;
    TernScriptDesc desc;
    const char *folder; // Where its levels must be, or null.
    char place[64];     // Of the table that is being checked, with a final dot.
} Reading;

static bool refuse(const Reading *reading, const char *field, const char *cause)
{
    char *whole = tern_text_format("%s%s", reading->place, field);
    const size_t length = strlen(whole);
    if (length && whole[length - 1] == '.') {
        whole[length - 1] = '\0';
    }
    tern_script_fail_data(NULL, &reading->desc, whole, "%s", cause);
    tern_free(whole);
    return false;
}

static bool check_range(const Reading *reading, const char *field, double value, int32_t low, int32_t high)
{
    char cause[64];
    snprintf(cause, sizeof cause, "it must be from %d to %d", low, high);
    return (value >= low && value <= high) || refuse(reading, field, cause);
}

static bool check_name(const Reading *reading, const char *field, const char *name)
{
    return !tern_path_escapes(name) || refuse(reading, field, "a file must be inside the game's folder");
}

static bool check_pickups(const Reading *reading, const char *field, const int32_t *types, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (types[i] != 0 && tomb_inventory_add(&(TombInventory){0}, types[i]) == TOMB_NONE) {
            char cause[96];
            snprintf(cause, sizeof cause, "%d is not the type of a pickup, as 84 is for the pistols", types[i]);
            return refuse(reading, field, cause);
        }
    }
    return true;
}

static bool check_level_is_there(const Reading *reading, const TombStep *step)
{
    if (!reading->folder || !step->level[0] || step->optional) {
        return true;
    }
    char *found = tomb_find_file(reading->folder, step->level, TOMB_LEVEL_FILE);
    const bool there = found || refuse(reading, "level", tern_error());
    tern_free(found);
    return there;
}

static bool check_place(const Reading *reading, const char *field, TombLength value)
{
    return value.value == TOMB_UNPLACED || check_range(reading, field, value.value, -TOMB_FARTHEST, TOMB_FARTHEST);
}

static bool check_step(const Reading *reading, const TombStep *step, bool opening)
{
    if (!!step->film[0] + !!step->level[0] + !!step->cutscene[0] + step->statistics != 1) {
        return refuse(reading, "", "a step has just one of film, level, cutscene and statistics");
    }
    if (opening && (step->level[0] || step->statistics)) {
        return refuse(reading, "", "the opening has only films and cutscenes");
    }
    return check_name(reading, "film", step->film) && check_name(reading, "level", step->level) &&
           check_name(reading, "cutscene", step->cutscene) &&
           check_range(reading, "track", step->track, 0, TOMB_LAST_TRACK) &&
           (step->secrets == TOMB_NONE || check_range(reading, "secrets", step->secrets, 0, MOST_SECRETS)) &&
           check_pickups(reading, "gives", step->gives, TOMB_MOST_GIFTS) && check_place(reading, "x", step->x) &&
           check_place(reading, "z", step->z) && check_range(reading, "yaw", step->yaw.value, -65536, 65536) &&
           check_level_is_there(reading, step);
}

static bool check_length(Reading *reading, const char *field, size_t count)
{
    char cause[64];
    snprintf(cause, sizeof cause, "it has more than the limit of %d rows", TOMB_MOST_ROWS);
    reading->place[0] = '\0';
    return count <= TOMB_MOST_ROWS || refuse(reading, field, cause);
}

static bool check_part(Reading *reading, const char *name, TernList list)
{
    const TombStep *steps = tern_list_data(reading->world, list);
    const bool opening = strcmp(name, "opening") == 0;
    bool good = check_length(reading, name, list.count), playable = false;
    for (size_t i = 0; good && i < list.count; i++) {
        snprintf(reading->place, sizeof reading->place, "%s[%zu].", name, i + 1);
        good = check_step(reading, &steps[i], opening);
        playable |= steps[i].level[0] != '\0';
    }
    reading->place[0] = '\0';
    const bool needed = !opening && (list.count > 0 || strcmp(name, "story") == 0);
    return good &&
           (playable || !needed || refuse(reading, name, "it needs a step such as { level = \"DATA/ONE.PHD\" }"));
}

static bool check_tracks(Reading *reading, TernList list)
{
    const TombTrack *tracks = tern_list_data(reading->world, list);
    bool good = check_length(reading, "tracks", list.count);
    for (size_t i = 0; good && i < list.count; i++) {
        const TombTrack *track = &tracks[i];
        snprintf(reading->place, sizeof reading->place, "tracks[%zu].", i + 1);
        good = check_range(reading, "id", track->id, 1, TOMB_LAST_TRACK) &&
               (track->last == 0 || check_range(reading, "last", track->last, track->id, TOMB_LAST_TRACK)) &&
               check_range(reading, "volume", (double)track->volume, 0, LOUDEST) &&
               check_range(reading, "fade_in", (double)track->fade_in, 0, LONGEST_FADE) &&
               check_range(reading, "fade_out", (double)track->fade_out, 0, LONGEST_FADE) &&
               check_range(reading, "sound", track->sound, TOMB_NONE, TOMB_SOUND_IDS - 1) &&
               check_name(reading, "file", track->file);
    }
    return good;
}

static TombBreed *breed_at(TombBestiary *bestiary, size_t index)
{
    return (TombBreed *)((char *)bestiary + TERN_TYPE(TombBestiary)->fields[index].offset);
}

static bool check_creatures(Reading *reading, TombBestiary *bestiary)
{
    bool good = true;
    for (size_t i = 0; good && i < TERN_COUNT(creature_types); i++) {
        const TombBreed *breed = breed_at(bestiary, i);
        snprintf(reading->place, sizeof reading->place, "creatures.%s.", TERN_TYPE(TombBestiary)->fields[i].name);
        good = (breed->type == creature_types[i] || refuse(reading, "type", "a creature's name gives its type")) &&
               check_range(reading, "health", breed->health.value, 1, MOST_HEALTH) &&
               check_range(reading, "wit", breed->wit, 0, MOST_CHANCE) &&
               check_range(reading, "nose", breed->nose.value, 0, 8192) &&
               check_range(reading, "radius", breed->radius.value, 0, 511);
    }
    return good;
}

static bool check(Reading *reading, TombGameScript *table)
{
    if (table->version != SCRIPT_VERSION) {
        return refuse(reading, "version", "this program reads only version 1");
    }
    return check_name(reading, "menu.file", table->menu.file) &&
           check_range(reading, "menu.track", table->menu.track, 0, TOMB_LAST_TRACK) &&
           check_length(reading, "authors", tern_list_count(&table->authors)) &&
           check_length(reading, "starts_with", tern_list_count(&table->starts_with)) &&
           check_pickups(reading, "starts_with", tern_list_items(reading->world, &table->starts_with),
                         tern_list_count(&table->starts_with)) &&
           check_part(reading, "opening", table->opening.list) && check_part(reading, "home", table->home.list) &&
           check_part(reading, "story", table->story.list) && check_tracks(reading, table->tracks.list) &&
           check_creatures(reading, &table->creatures);
}

static void read_shipped(TernWorld *world, const char *name, TombGameScript *table)
{
    const TernScriptDesc desc = {.path = name, .source = tern_embedded_find(tomb_scripts, name)->data};
    const bool read = tern_script_read_data(world, NULL, &desc, TERN_TYPE(TombGameScript), table);
    TERN_ASSERT(read, "%s", tern_error());
}

// The common tracks go to the game at once, so that a script's own are added to them.
static TombGameScript begin(TernWorld *world, TombScript *script)
{
    TombGameScript table = {.version = SCRIPT_VERSION};
    for (size_t i = 0; i < TERN_COUNT(creature_types); i++) {
        breed_at(&table.creatures, i)->type = creature_types[i];
    }
    read_shipped(world, "common.lua", &table);
    *script = (TombScript){.game.tracks.list = table.tracks.list};
    table.tracks.list = (TernList){0};
    return table;
}

static void take(TernWorld *world, TombGameScript *table, TombScript *script)
{
    TombGame *game = &script->game;
    memcpy(game->title, table->title, sizeof game->title);
    game->menu = table->menu;
    game->authors.list = table->authors.list;
    game->starts_with.list = table->starts_with.list;
    game->opening.list = table->opening.list;
    game->home.list = table->home.list;
    game->story.list = table->story.list;
    for (size_t i = 0; i < tern_list_count(&table->tracks); i++) {
        const TombTrack track = tern_list_items(world, &table->tracks)[i];
        tern_list_push(world, &game->tracks, track);
    }
    tern_list_clear(world, &table->tracks, TombTrack);
    for (size_t i = 0; i < TERN_COUNT(creature_types); i++) {
        tern_list_push(world, &script->breeds.breeds, *breed_at(&table->creatures, i));
    }
}

TombScript tomb_script_shipped(TernWorld *world, const char *name)
{
    TombScript script;
    TombGameScript table = begin(world, &script);
    if (name) {
        read_shipped(world, name, &table);
    }
    take(world, &table, &script);
    return script;
}

bool tomb_script_read(TernWorld *world, const char *path, const char *source, TombScript *script)
{
    char *folder = source ? NULL : tern_path_folder(path);
    Reading reading = {.world = world, .desc = {.path = path, .source = source}, .folder = folder};
    TombGameScript table = begin(world, script);
    const bool read =
        tern_script_read_data(world, NULL, &reading.desc, TERN_TYPE(TombGameScript), &table) && check(&reading, &table);
    take(world, &table, script);
    if (!read) {
        tomb_script_free(world, script);
    }
    tern_free(folder);
    return read;
}

void tomb_script_free(TernWorld *world, const TombScript *script)
{
    tern_value_free(world, TERN_TYPE(TombGame), &script->game);
    tern_value_free(world, TERN_TYPE(TombBreeds), &script->breeds);
}

// A parcel's files, and the films, music and pictures among them.
#include "parcel.h"

#include <stdlib.h>
#include <string.h>
#include <tern/io/path.h>

bool tomb_parcel_add(TombParcel *parcel, const char *path, const char *as)
{
    if (tern_map_get(&parcel->taken, tern_path_hash(as), NULL)) {
        return false;
    }
    tern_map_set(&parcel->taken, tern_path_hash(as), 0);
    tern_array_push(&parcel->files, (TernImportFile){path, as});
    return true;
}

void tomb_parcel_free(TombParcel *parcel)
{
    tern_array_free(&parcel->files);
    tern_array_free(&parcel->script);
    tern_map_free(&parcel->taken);
    tern_bitset_free(&parcel->tracks);
}

void tomb_parcel_lacks(TombParcel *parcel, TernArena *arena, const char *what, TernText *names)
{
    if (names->count) {
        tomb_note(&parcel->missing, arena, tomb_format(arena, "%s: %s", what, names->items + 2));
    }
    tern_array_free(names);
}

// The earlier in the list, the higher; 0 if it is not there.
static size_t merit_of(const char *extension, const char *list)
{
    return tomb_is_among(extension, list) ? strlen(strstr(list, extension)) : 0;
}

const char *tomb_parcel_add_film(TombParcel *parcel, TombSource *source, const char *stem)
{
    const TombSourceFile *best = NULL;
    for (size_t i = 0, merit = 0; i < source->list.count; i++) {
        const TombSourceFile *file = &source->list.items[i];
        if (strcmp(file->stem, stem) == 0 && file->size && merit_of(file->extension, TOMB_FILM_EXTENSIONS) > merit) {
            merit = merit_of(file->extension, TOMB_FILM_EXTENSIONS);
            best = file;
        }
    }
    if (!best) {
        return NULL;
    }
    TernArena *arena = &source->arena;
    const char *as = tomb_format(arena, "FMV/%s.%s", tomb_clean(arena, stem, TOMB_MAX_TITLE), best->extension);
    parcel->about.films += tomb_parcel_add(parcel, best->path, as);
    return as;
}

// Of "02", "track2" or "02 - Title"; or 0.
static uint32_t number_in(const char *stem)
{
    const char *digits = stem + strcspn(stem, "0123456789");
    const unsigned long number = strtoul(digits, NULL, 10);
    return number <= TOMB_MAX_TRACK ? (uint32_t)number : 0;
}

static void add_track(TombParcel *parcel, TombSource *source, const TombSourceFile *file, uint32_t id)
{
    if (id == 0 || tern_bitset_has(&parcel->tracks, id)) {
        return;
    }
    char *as = tomb_format(&source->arena, "MUSIC/%02u.%s", id, file->extension);
    for (char *at = strchr(as, '.'); *at; at++) {
        *at = (char)(*at >= 'A' ? *at - 'A' + 'a' : *at);
    }
    tern_bitset_set(&parcel->tracks, id);
    parcel->about.tracks += tomb_parcel_add(parcel, file->path, as);
}

static void add_disc_track(TombParcel *parcel, TombSource *source, const TombSourceFile *file, uint32_t number)
{
    const uint8_t *ids = tomb_disc_track_ids(number);
    // Our own game has no use for the second id.
    for (size_t i = 0; ids[i] && (i == 0 || parcel->about.kind != TOMB_IMPORT_OWN); i++) {
        add_track(parcel, source, file, ids[i]);
    }
}

static bool is_sound_in(const TombSourceFile *file, const char *folders)
{
    return file->size && tomb_is_among(file->folder, folders) && tomb_is_among(file->extension, TOMB_SOUND_EXTENSIONS);
}

static void add_tracks(TombParcel *parcel, TombSource *source)
{
    // A file that a CUE sheet names is numbered as on the disc, and shows among the disc's tracks too.
    TernMap on_disc = {0};
    for (size_t i = 0; i < source->list.count; i++) {
        const TombSourceFile *file = &source->list.items[i];
        if (is_sound_in(file, "CDDA")) {
            tern_map_set(&on_disc, tern_hash_combine(file->size, number_in(file->stem)), 0);
        }
    }
    for (size_t i = 0; i < source->list.count; i++) {
        const TombSourceFile *file = &source->list.items[i];
        const uint32_t number = number_in(file->stem);
        if (!is_sound_in(file, "MUSIC AUDIO") || tern_map_get(&on_disc, tern_hash_combine(file->size, number), NULL)) {
            continue;
        }
        if (parcel->about.kind != TOMB_IMPORT_CUSTOM && strcmp(file->folder, "AUDIO") == 0 &&
            strcmp(file->extension, "OGG") == 0 && strlen(file->stem) == 3) {
            add_disc_track(parcel, source, file, number);
            add_track(parcel, source, file, tomb_croft_track_id(number));
        } else {
            add_track(parcel, source, file, number);
        }
    }
    for (size_t i = 0; i < source->list.count; i++) {
        if (is_sound_in(&source->list.items[i], "CDDA")) {
            add_disc_track(parcel, source, &source->list.items[i], number_in(source->list.items[i].stem));
        }
    }
    tern_map_free(&on_disc);
}

void tomb_parcel_add_music(TombParcel *parcel, TombSource *source, const TernBitset *wanted)
{
    add_tracks(parcel, source);
    TernText names = {0};
    for (size_t id = 1; id <= TOMB_MAX_TRACK; id++) {
        const size_t first = id;
        while (tern_bitset_has(wanted, id) && !tern_bitset_has(&parcel->tracks, id)) {
            id++;
        }
        if (id == first + 1) {
            tern_text_append(&names, ", %zu", first);
        } else if (id > first) {
            tern_text_append(&names, ", %zu-%zu", first, id - 1);
        }
    }
    tomb_parcel_lacks(parcel, &source->arena, "music tracks", &names);
}

void tomb_parcel_add_pictures(TombParcel *parcel, TombSource *source)
{
    for (size_t i = 0; i < source->list.count; i++) {
        const TombSourceFile *file = &source->list.items[i];
        if (strcmp(file->folder, "DATA") == 0 && strcmp(file->extension, "PCX") == 0) {
            const char *stem = tomb_clean(&source->arena, file->stem, TOMB_MAX_TITLE);
            tomb_parcel_add(parcel, file->path, tomb_format(&source->arena, "DATA/%s.PCX", stem));
        }
    }
}

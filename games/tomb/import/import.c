// An import from its survey to its folders.
#include "../packs/glidos.h"
#include "library.h"
#include "parcel.h"

#include <string.h>
#include <tern/core/log.h>
#include <tern/io/path.h>

#define MADE "(import)" // Where the files that are written here show among the source's.
#define OLD_SCRIPT "game.old.lua"
#define RESERVED "original expansion tern import info build"

enum {
    MAX_PARCELS = 5,
    MAX_MADE = 3,
    MAX_SCRIPT_BYTES = 4 << 20,
};

typedef struct Import {
    const TombImportDesc *desc;
    TombSurvey survey;
    TernArena *arena;
    TombPack pack;
    TombParcel parcels[MAX_PARCELS];
    TernEmbeddedFile made[MAX_PARCELS][MAX_MADE + 1];
    size_t count;
    uint64_t done, total;
} Import;

// Planning.

static void note_strangers(Import *import)
{
    for (size_t i = 0; i < import->survey.levels.count; i++) {
        const TombSourceFile *file = &import->survey.levels.items[i].file;
        const uint64_t as = tern_path_hash(tomb_format(import->arena, "DATA/%s.PHD", file->stem));
        bool taken = false;
        for (size_t k = 0; k < import->count; k++) {
            taken |= tern_map_get(&import->parcels[k].taken, as, NULL);
        }
        if (!taken) {
            tomb_note(&import->survey.notes, import->arena,
                      tomb_format(import->arena, "%s: left out: it is no part of this game", file->path));
        }
    }
}

static void plan_games(Import *import)
{
    const TombImportDesc *desc = import->desc;
    const TombKnownGame *game = NULL;
    for (size_t i = 0; (game = tomb_known_game(i)) != NULL; i++) {
        if ((!desc->told || desc->kind == game->kind) && tomb_is_known_game(&import->survey, game, desc->told)) {
            tomb_plan_known_game(&import->parcels[import->count++], &import->survey, game);
        }
    }
    if (import->count > 0) {
        note_strangers(import);
    } else if (!desc->told || desc->kind == TOMB_IMPORT_CUSTOM) {
        import->count = tomb_plan_custom_game(&import->parcels[0], &import->survey);
        if (import->count == 0) {
            tomb_parcel_free(&import->parcels[0]);
        }
    }
}

// Its files keep their places below the one folder that holds them all, since mapping files name them so.
static bool plan_pack(Import *import)
{
    const TombPack *pack = &import->pack;
    const TombSource *source = &import->survey.source;
    const bool read = tomb_pack_read(&import->pack, source);
    if (!read || pack->pictures.count == 0) {
        return read;
    }
    const char *top = source->top;
    for (size_t i = 0; i < pack->parts.count; i++) {
        while (*top && !tomb_lies_in(pack->parts.items[i], top)) {
            top = tomb_keep(import->arena, tern_path_folder(top));
        }
    }
    TombParcel *parcel = &import->parcels[import->count++];
    const char *title =
        tomb_clean(import->arena, import->desc->name ? import->desc->name : source->title, TOMB_MAX_TITLE);
    *parcel = (TombParcel){
        .about = {.name = title, .title = title, .kind = TOMB_IMPORT_PACK, .textures = (uint32_t)pack->pictures.count},
        .notes = pack->faults};
    // The top keeps its name, which may be a page's. Upper case makes one folder of all the ways in which it is spelt.
    const size_t skipped = strlen(tomb_keep(import->arena, tern_path_folder(top)));
    for (size_t i = 0; i < pack->parts.count; i++) {
        const char *path = pack->parts.items[i];
        tomb_parcel_add(parcel, path, tomb_upper(import->arena, path + skipped + (path[skipped] == '/')));
    }
    return true;
}

static bool find_nothing(const Import *import)
{
    const TombImportDesc *desc = import->desc;
    const TombNotes *notes = import->survey.notes.count ? &import->survey.notes : &import->pack.faults;
    if (desc->told) {
        return tern_set_error("%s: cannot import: nothing there is of the kind \"%s\"", desc->path,
                              tomb_import_kind_name(desc->kind));
    }
    return tern_set_error("%s: cannot import: %s", desc->path,
                          notes->count                  ? notes->lines[0]
                          : import->survey.levels.count ? "it has only titles or cutscenes, and no level to play"
                                                        : "there is no level, disc or texture pack in it");
}

static bool exists(const char *folder)
{
    TernFileList *list = tern_files_list(NULL, folder, 0);
    tern_free(list);
    return list || tern_files_find(NULL, folder, NULL);
}

// Unless the player names it, it takes the place of nothing but an import of the same source.
static bool choose_folder(Import *import, size_t index)
{
    TombImported *about = &import->parcels[index].about;
    const bool pack = about->kind == TOMB_IMPORT_PACK, named = import->desc->name && (index == 0 || pack);
    const char *wished = tomb_library_name(import->arena, named ? import->desc->name : about->name);
    if (named && !pack && tomb_is_among(wished, "import info build")) {
        return tern_set_error("\"%s\" is a command of `tern tomb`; choose another name", wished);
    }
    // `--choose none` and `--pack none` mean the levels' own textures.
    const bool reserved = pack ? strcmp(wished, "none") == 0
                               : !named && about->kind == TOMB_IMPORT_CUSTOM && tomb_is_among(wished, RESERVED);
    for (int number = 1 + reserved;; number++) {
        about->name = number > 1 ? tomb_format(import->arena, "%s-%d", wished, number) : wished;
        about->folder = tomb_library_folder(import->arena, pack, about->name);
        TombImported old;
        if (!about->folder) {
            return false;
        }
        if (named || !exists(about->folder) ||
            (tomb_manifest_read(&old, import->arena, about->folder) && strcmp(old.source, about->source) == 0)) {
            break;
        }
    }
    const char *real = tomb_real_path(import->arena, about->folder);
    return !real || !tomb_lies_in(import->survey.source.path, real) ||
           tern_set_error("%s: cannot import: it would replace itself; choose another name", import->desc->path);
}

static void add_made(Import *import, size_t index, const char *name, const char *text)
{
    TernEmbeddedFile *file = import->made[index];
    while (file->path) {
        file++;
    }
    *file = (TernEmbeddedFile){name, text, strlen(text)};
    tomb_parcel_add(&import->parcels[index], tomb_format(import->arena, MADE "%zu/%s", index, name), name);
}

static const char *read_script(Import *import, const TernFiles *files, const char *path)
{
    return tomb_keep(import->arena, tern_files_read(files, path, MAX_SCRIPT_BYTES, NULL));
}

// The player may have changed the script of the game that is being replaced.
static void keep_old_script(Import *import, size_t index)
{
    TombParcel *parcel = &import->parcels[index];
    const char *path = tomb_format(import->arena, "%s/game.lua", parcel->about.folder);
    const char *old = read_script(import, NULL, path), *fresh = parcel->script.items;
    if (!fresh && import->survey.script && parcel->about.kind == TOMB_IMPORT_CUSTOM) {
        fresh = read_script(import, import->survey.source.files, import->survey.script);
    }
    if (old && (!fresh || strcmp(old, fresh) != 0)) {
        tomb_note(&parcel->notes, import->arena, "game.lua was different before, and that one is now " OLD_SCRIPT);
    } else {
        old = read_script(import, NULL, tomb_format(import->arena, "%s/" OLD_SCRIPT, parcel->about.folder));
    }
    if (old) {
        add_made(import, index, OLD_SCRIPT, old);
    }
}

static bool seal(Import *import, size_t index)
{
    TombParcel *parcel = &import->parcels[index];
    TombSource *source = &import->survey.source;
    parcel->about.source = tomb_clean(import->arena, source->path, TERN_PATH_SIZE);
    if (!choose_folder(import, index)) {
        return false;
    }
    for (size_t i = 0; index == 0 && i < import->survey.notes.count; i++) {
        tomb_note(&parcel->notes, import->arena, import->survey.notes.lines[i]);
    }
    if (parcel->script.count) {
        add_made(import, index, "game.lua", parcel->script.items);
    }
    keep_old_script(import, index);
    parcel->about.missing = (TombTexts){parcel->missing.lines, parcel->missing.count};
    parcel->about.notes = (TombTexts){parcel->notes.lines, parcel->notes.count};
    add_made(import, index, TOMB_MANIFEST, tomb_keep(import->arena, tomb_manifest_text(&parcel->about)));
    tern_files_mount_embedded(source->files, tomb_format(import->arena, MADE "%zu", index), import->made[index]);
    return true;
}

// Copying.

static uint64_t size_of(const Import *import, const TombParcel *parcel)
{
    uint64_t size = 0;
    for (size_t i = 0; i < parcel->files.count; i++) {
        TernFileInfo info = {0};
        size += tern_files_find(import->survey.source.files, parcel->files.items[i].path, &info) ? info.size : 0;
    }
    return size;
}

static bool report(void *user, const char *path, uint64_t done, uint64_t total)
{
    (void)total;
    const Import *import = user;
    const TombImportDesc *desc = import->desc;
    TernArena arena = {0};
    const TombSourceFile file = tomb_source_file(&arena, path, 0);
    const char *verb = strcmp(file.folder, "CDDA") == 0 ? "Extracting" : "Copying";
    const char *what = tomb_format(&arena, "%s %s", verb, tomb_clean(&arena, file.name, 100));
    const bool goes_on = !desc->progress || desc->progress(desc->user, what, import->done + done, import->total);
    tern_arena_free(&arena);
    return goes_on;
}

static bool deliver(Import *import, const TombParcel *parcel, TombLibrary *added)
{
    const TernImportDesc desc = {.folder = parcel->about.folder,
                                 .files = parcel->files.items,
                                 .count = parcel->files.count,
                                 .progress = report,
                                 .user = import,
                                 .replace = true};
    const bool ok = (report(import, parcel->files.items[0].path, 0, 0) ||
                     tern_set_error("%s: cannot import: cancelled", desc.folder)) &&
                    tern_files_import(import->survey.source.files, &desc) && tomb_library_add(added, desc.folder);
    import->done += size_of(import, parcel);
    return ok ||
           (added->count && tern_set_error("%s; %s was imported before that", tern_error(), added->items[0].name));
}

TombLibrary *tomb_import(const TombImportDesc *desc)
{
    TERN_ASSERT(desc->path, "TombImportDesc.path is required");
    Import *import = TERN_NEW(Import);
    import->desc = desc;
    import->arena = &import->survey.source.arena;
    bool ok = tomb_survey_open(&import->survey, desc);
    if (ok) {
        plan_games(import);
        ok = ((desc->told && desc->kind != TOMB_IMPORT_PACK) || plan_pack(import)) &&
             (import->count > 0 || find_nothing(import));
    }
    for (size_t i = 0; ok && i < import->count; i++) {
        ok = seal(import, i);
        import->total += size_of(import, &import->parcels[i]);
    }
    TombLibrary *added = TERN_NEW(TombLibrary);
    for (size_t i = 0; i < import->count; i++) {
        ok = ok && deliver(import, &import->parcels[i], added);
        tomb_parcel_free(&import->parcels[i]);
    }
    tomb_pack_free(&import->pack);
    tomb_survey_close(&import->survey);
    tern_free(import);
    if (!ok) {
        tomb_library_destroy(added);
    }
    return ok ? added : NULL;
}

#include "shelf.h"

#include "../temple/temple.h"
#include "../things/kind.h"
#include "supply.h"

#include <tern/io.h>
#include <tern/save/value.h>

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

typedef struct Shelf {
    TombLevel *levels[TOMB_SHELF_LEVELS]; // The latest used first. Each lives in its data's arena.
    TombErrand errand;
    char *home;
} Shelf;

static void destroy_shelf(void *value);
TERN_RESOURCE(TombShelf, service, opaque(Shelf *, shelf), destroy(destroy_shelf));

static void destroy_shelf(void *value)
{
    Shelf *shelf = ((TombShelf *)value)->shelf;
    for (int i = 0; shelf && i < TOMB_SHELF_LEVELS; i++) {
        tomb_supply_drop(shelf->levels[i]);
    }
    if (shelf) {
        tomb_errand_end(&shelf->errand);
        tern_free(shelf->home);
    }
    tern_free(shelf);
}

static Shelf *shelf_of(const TernWorld *world)
{
    const TombShelf *held = tern_resource(world, TombShelf);
    return held ? held->shelf : NULL;
}

static int place_of(const Shelf *shelf, uint64_t hash)
{
    for (int i = 0; shelf && i < TOMB_SHELF_LEVELS && shelf->levels[i]; i++) {
        if (shelf->levels[i]->hash == hash) {
            return i;
        }
    }
    return TOMB_NONE;
}

const TombLevel *tomb_shelf_find(const TernWorld *world, uint64_t hash)
{
    const Shelf *shelf = shelf_of(world);
    const int place = place_of(shelf, hash);
    return place == TOMB_NONE ? NULL : shelf->levels[place];
}

static const TombLevel *bring_to_front(Shelf *shelf, int place)
{
    TombLevel *level = shelf->levels[place];
    memmove(shelf->levels + 1, shelf->levels, (size_t)place * sizeof *shelf->levels);
    return shelf->levels[0] = level;
}

bool tomb_level_can_run(const TombLevel *level, bool watched)
{
    if (level->data->rooms.count == 0) {
        return tern_set_error("%s: it has no rooms", level->name);
    }
    return watched || tomb_find_lara(level->data) != TOMB_NONE || tomb_check_placements(level->name, level->data);
}

// Takes a level that is not on the shelf.
static const TombLevel *put(const TernWorld *world, TombLevel *level, TombFindings findings)
{
    for (uint32_t i = 0; i < findings.count; i++) {
        tern_log(TERN_LOG_WARNING, "%s: %s", level->name, findings.items[i].text);
    }
    if (tomb_find_lara(level->data) != TOMB_NONE) {
        tomb_check_placements(level->name, level->data);
    }
    Shelf *shelf = shelf_of(world);
    const TombState *playing = tern_resource(world, TombState);
    int place = TOMB_SHELF_LEVELS - 1;
    place -= playing && place_of(shelf, playing->level.hash) == place;
    tomb_supply_drop(shelf->levels[place]);
    shelf->levels[place] = level;
    return bring_to_front(shelf, place);
}

static const TombLevel *shelve(const TernWorld *world, const char *title, const void *bytes, size_t size, uint64_t hash)
{
    const int place = place_of(shelf_of(world), hash);
    if (place != TOMB_NONE) {
        return bring_to_front(shelf_of(world), place);
    }
    TombFindings findings = {0};
    TombLevel *level = tomb_supply_decode(title, bytes, size, hash, &findings);
    return level ? put(world, level, findings) : NULL;
}

bool tomb_shelf_take(const TernWorld *world, const char *title, const void *bytes, size_t size, TombLevelName *name)
{
    *name = (TombLevelName){tern_asset(world, title), tern_hash_bytes(bytes, size, 0)};
    return shelve(world, title, bytes, size, name->hash) != NULL;
}

void tomb_shelf_read_ahead(const TernWorld *world, const char *path)
{
    TombErrand *errand = &shelf_of(world)->errand;
    const bool needless = tomb_path_is_own(path) && tomb_shelf_find(world, tomb_own_hash(path));
    if (!needless && !(errand->path && strcmp(errand->path, path) == 0)) {
        tomb_errand_end(errand);
        tomb_errand_begin(errand, path);
    }
}

void tomb_shelf_wait(const TernWorld *world)
{
    TombErrand *errand = &shelf_of(world)->errand;
    tern_task_finish(errand->task);
    errand->task = NULL;
}

// Null unless it has been read ahead without a fault.
static const TombLevel *collect(const TernWorld *world, const char *path)
{
    TombErrand *errand = &shelf_of(world)->errand;
    if (!errand->path || strcmp(errand->path, path) != 0) {
        return NULL;
    }
    tomb_shelf_wait(world);
    const TombLevel *level = NULL;
    const int place = errand->level ? place_of(shelf_of(world), errand->level->hash) : TOMB_NONE;
    if (place != TOMB_NONE) {
        level = bring_to_front(shelf_of(world), place);
    } else if (errand->level) {
        level = put(world, errand->level, errand->findings);
        errand->level = NULL;
    }
    tomb_errand_end(errand);
    return level;
}

char *tomb_whole_path(const char *path)
{
    char folder[TERN_PATH_SIZE];
    return tern_path_join(getcwd(folder, sizeof folder) ? folder : "", path);
}

bool tomb_shelf_open(const TernWorld *world, const char *path, TombLevelName *name)
{
    path = path ? path : TOMB_TEMPLE_PATH;
    const TombLevel *level = collect(world, path);
    const int place = !level && tomb_path_is_own(path) ? place_of(shelf_of(world), tomb_own_hash(path)) : TOMB_NONE;
    level = place == TOMB_NONE ? level : bring_to_front(shelf_of(world), place);
    if (!level) {
        size_t size;
        uint64_t hash;
        void *bytes = tomb_supply_read(path, &size, &hash);
        level = bytes ? shelve(world, tomb_path_title(path), bytes, size, hash) : NULL;
        tern_free(bytes);
    }
    if (level) {
        char *whole = tomb_path_is_own(path) ? NULL : tomb_whole_path(path);
        *name = (TombLevelName){tern_asset(world, whole ? whole : tomb_path_title(path)), level->hash};
        tern_free(whole);
    }
    return level != NULL;
}

void tomb_shelf_set_home(const TernWorld *world, const char *folder)
{
    Shelf *shelf = shelf_of(world);
    tern_free(shelf->home);
    shelf->home = folder ? tern_text_copy(folder) : NULL;
}

const char *tomb_shelf_locate(const TernWorld *world, const char *folder)
{
    const char *home = shelf_of(world)->home;
    TernFileList *list = home && strcmp(home, folder) != 0 ? tern_files_list(NULL, folder, 0) : NULL;
    const bool stays = list || !home;
    tern_free(list);
    return stays ? folder : home;
}

// The file of that content below the home folder, whose path there is how `path` ends.
static const TombLevel *fetch_moved(const TernWorld *world, const char *path, uint64_t wanted)
{
    const char *home = shelf_of(world)->home;
    const TombLevel *level = NULL;
    for (const char *slash = strchr(path, '/'); home && slash && !level; slash = strchr(slash + 1, '/')) {
        char *moved = tern_path_join(home, slash + 1);
        size_t size;
        uint64_t hash;
        void *bytes = tomb_supply_read(moved, &size, &hash);
        level = bytes && hash == wanted ? shelve(world, moved, bytes, size, hash) : NULL;
        tern_free(bytes);
        tern_free(moved);
    }
    return level;
}

const TombLevel *tomb_shelf_fetch(const TernWorld *world, TombLevelName name)
{
    Shelf *shelf = shelf_of(world);
    const int place = place_of(shelf, name.hash);
    if (place != TOMB_NONE) {
        return bring_to_front(shelf, place);
    }
    const char *title = tern_asset_name(world, name.file);
    if (!title) {
        tern_set_error("this game's level is not known here; name its file on the command line");
        return NULL;
    }
    const char *path = strcmp(title, TOMB_TEMPLE_NAME) == 0 ? TOMB_TEMPLE_PATH : title;
    if (tomb_path_is_own(path) && name.hash != tomb_own_hash(path)) {
        tern_set_error("this game was played in edition %" PRIu32 " of the temple, and this program has edition %d",
                       (uint32_t)name.hash, TOMB_TEMPLE_EDITION);
        return NULL;
    }
    const TombLevel *level = tomb_path_is_own(path) ? NULL : fetch_moved(world, path, name.hash);
    if (level) {
        return level;
    }
    size_t size;
    uint64_t hash;
    void *bytes = tomb_supply_read(path, &size, &hash);
    if (!bytes) {
        tern_set_error("this game's level is missing: %s; if it has moved, name it on the command line", tern_error());
    } else if (hash != name.hash) {
        tern_set_error(
            "%s has changed since this game was played in it; name a copy of the old file on the command line", title);
    } else {
        level = shelve(world, title, bytes, size, hash);
    }
    tern_free(bytes);
    return level;
}

bool tomb_level_name_read(TernCodec *codec, const TernYaml *node, void *value)
{
    if (!tern_codec_read_fields(codec, node, TERN_TYPE(TombLevelName), value)) {
        return false;
    }
    const TernWorld *world = tern_codec_services(codec);
    const TombLevelName name = *(const TombLevelName *)value;
    if (!world || !shelf_of(world) || !name.file.id) {
        return true;
    }
    const TombLevel *level = tomb_shelf_fetch(world, name);
    return (level && tomb_level_can_run(level, true)) || tern_yaml_fail(node, "%s", tern_error());
}

static const void *take_nothing(void *user, size_t *size)
{
    (void)user;
    *size = 0;
    return "";
}

static void bring_back_level(void *user, TernWorld *world, const void *data, size_t size)
{
    (void)user, (void)data, (void)size;
    const TombState *state = tern_resource(world, TombState);
    const TombLevel *level = state ? tomb_shelf_fetch(world, state->level) : NULL;
    if (state && !(level && tomb_level_can_run(level, true))) {
        tern_fail(world, "%s", tern_error());
    }
}

void tomb_shelf_add(TernApp *app)
{
    TernWorld *world = tern_app_world(app);
    tern_set_resource(world, (TombShelf, .shelf = TERN_NEW(Shelf)));
    tern_world_add_state(world,
                         &(TernStateHooks){.name = "tomb level", .take = take_nothing, .restore = bring_back_level});
}

#include "shelf.h"

#include "../temple/temple.h"
#include "../things/kind.h"
#include "grid.h"

#include <tern/io.h>
#include <tern/save/value.h>

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#define OWN_LEVEL "the temple"

typedef struct Shelf {
    TombLevel *levels[TOMB_SHELF_LEVELS]; // The latest used first. Each lives in its data's arena.
} Shelf;

static void drop(const TombLevel *level)
{
    tomb_level_destroy(level ? (TombLevelData *)level->data : NULL);
}

static void destroy_shelf(void *value);
TERN_RESOURCE(TombShelf, service, opaque(Shelf *, shelf), destroy(destroy_shelf));

static void destroy_shelf(void *value)
{
    Shelf *shelf = ((TombShelf *)value)->shelf;
    for (int i = 0; shelf && i < TOMB_SHELF_LEVELS; i++) {
        drop(shelf->levels[i]);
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

static TombLevel *decode(const char *title, const void *bytes, size_t size, uint64_t hash)
{
    TombLevelData *data = tomb_level_parse(title, bytes, size);
    TombFindings findings = {0};
    if (!data || !tomb_level_check(title, data, &findings) || !tomb_check_placements(title, data)) {
        tomb_level_destroy(data);
        return NULL;
    }
    for (uint32_t i = 0; i < findings.count; i++) {
        tern_log(TERN_LOG_WARNING, "%s: %s", title, findings.items[i].text);
    }
    const TombGrid *grid = tomb_grid_decode(data);
    const TombLevel level = {tern_arena_string(&data->arena, title), hash, data,
                             (uint32_t)__builtin_popcount(grid->secrets), grid};
    return tern_arena_copy(&data->arena, &level, sizeof level);
}

static const TombLevel *shelve(const TernWorld *world, const char *title, const void *bytes, size_t size, uint64_t hash)
{
    Shelf *shelf = shelf_of(world);
    int place = place_of(shelf, hash);
    if (place == TOMB_NONE) {
        TombLevel *level = decode(title, bytes, size, hash);
        if (!level) {
            return NULL;
        }
        const TombState *playing = tern_resource(world, TombState);
        place = TOMB_SHELF_LEVELS - 1;
        place -= playing && place_of(shelf, playing->level.hash) == place;
        drop(shelf->levels[place]);
        shelf->levels[place] = level;
    }
    return bring_to_front(shelf, place);
}

bool tomb_shelf_take(const TernWorld *world, const char *title, const void *bytes, size_t size, TombLevelName *name)
{
    *name = (TombLevelName){tern_asset(world, title), tern_hash_bytes(bytes, size, 0)};
    return shelve(world, title, bytes, size, name->hash) != NULL;
}

static void *read_level(const char *path, size_t *size)
{
    return path ? tern_files_read(NULL, path, TOMB_LEVEL_MAX_BYTES, size) : tomb_temple(size);
}

static uint64_t hash_of(bool own, const void *bytes, size_t size)
{
    return own ? TOMB_TEMPLE_EDITION : tern_hash_bytes(bytes, size, 0);
}

bool tomb_shelf_open(const TernWorld *world, const char *path, TombLevelName *name)
{
    size_t size = 0;
    void *bytes = read_level(path, &size);
    if (!bytes) {
        return false;
    }
    char folder[TERN_PATH_MAX];
    char *whole = path ? tern_path_join(getcwd(folder, sizeof folder) ? folder : "", path) : NULL;
    *name = (TombLevelName){tern_asset(world, whole ? whole : OWN_LEVEL), hash_of(!path, bytes, size)};
    const bool opened = shelve(world, path ? path : OWN_LEVEL, bytes, size, name->hash) != NULL;
    tern_free(whole);
    tern_free(bytes);
    return opened;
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
    const bool own = strcmp(title, OWN_LEVEL) == 0;
    if (own && name.hash != TOMB_TEMPLE_EDITION) {
        tern_set_error("this game was played in edition %" PRIu64 " of the temple, and this program has edition %d",
                       name.hash, TOMB_TEMPLE_EDITION);
        return NULL;
    }
    size_t size = 0;
    void *bytes = read_level(own ? NULL : title, &size);
    const TombLevel *level = NULL;
    if (!bytes) {
        tern_set_error("this game's level is missing: %s; if it has moved, name it on the command line", tern_error());
    } else if (hash_of(own, bytes, size) != name.hash) {
        tern_set_error(
            "%s has changed since this game was played in it; name a copy of the old file on the command line", title);
    } else {
        level = shelve(world, title, bytes, size, name.hash);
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
    return !world || !shelf_of(world) || tomb_shelf_fetch(world, *(const TombLevelName *)value) ||
           tern_yaml_fail(node, "%s", tern_error());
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
    if (state && !tomb_shelf_fetch(world, state->level)) {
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

#include "supply.h"

#include "../temple/temple.h"
#include "grid.h"

#include <tern/io/files.h>
#include <tern/io/path.h>

#include <string.h>

TombLevel *tomb_supply_decode(const char *title, const void *bytes, size_t size, uint64_t hash, TombFindings *findings)
{
    TombLevelData *data = tomb_level_parse(title, bytes, size);
    if (!data || !tomb_level_check_scene(title, data, findings)) {
        tomb_level_destroy(data);
        return NULL;
    }
    const TombGrid *grid = tomb_grid_decode(data);
    const TombLevel level = {tern_arena_text(&data->arena, title), hash, data,
                             (uint32_t)__builtin_popcount(grid->secrets), grid};
    return tern_arena_copy(&data->arena, &level, sizeof level);
}

void tomb_supply_drop(const TombLevel *level)
{
    tomb_level_destroy(level ? (TombLevelData *)level->data : NULL);
}

bool tomb_path_is_own(const char *path)
{
    return strncmp(path, TOMB_OWN_FOLDER, strlen(TOMB_OWN_FOLDER)) == 0;
}

const char *tomb_path_title(const char *path)
{
    return strcmp(path, TOMB_TEMPLE_PATH) == 0 ? TOMB_TEMPLE_NAME : path;
}

// The edition is in the low half, and which of our levels it is in the high one.
uint64_t tomb_own_hash(const char *path)
{
    return (strcmp(path, TOMB_TEMPLE_PATH) == 0 ? 0 : tern_path_hash(path) << 32) | TOMB_TEMPLE_EDITION;
}

void *tomb_supply_read(const char *path, size_t *size, uint64_t *hash)
{
    void *bytes = tomb_path_is_own(path) ? tomb_own_file(path + strlen(TOMB_OWN_FOLDER), size)
                                         : tern_files_read(NULL, path, TOMB_LEVEL_MAX_BYTES, size);
    *hash = !bytes ? 0 : tomb_path_is_own(path) ? tomb_own_hash(path) : tern_hash_bytes(bytes, *size, 0);
    return bytes;
}

static void run_errand(void *user)
{
    TombErrand *errand = user;
    size_t size;
    uint64_t hash;
    void *bytes = tomb_supply_read(errand->path, &size, &hash);
    errand->level =
        bytes ? tomb_supply_decode(tomb_path_title(errand->path), bytes, size, hash, &errand->findings) : NULL;
    tern_free(bytes);
}

void tomb_errand_begin(TombErrand *errand, const char *path)
{
    *errand = (TombErrand){.path = tern_text_copy(path)};
    errand->task = tern_task_start(run_errand, errand);
}

void tomb_errand_end(TombErrand *errand)
{
    tern_task_finish(errand->task);
    tern_free(errand->path);
    tomb_supply_drop(errand->level);
    *errand = (TombErrand){0};
}

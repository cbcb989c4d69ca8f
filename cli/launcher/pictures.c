// Pictures of imported levels: Tomb draws them, one at a time and in the background, into the user's cache.
#include "parts.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <tern/io.h>

enum {
    MOST_SECONDS = 120,
};

typedef enum State {
    UNKNOWN,
    MISSING,
    MAKING,
    CACHED, // By an earlier run. If it is damaged, it is made again.
    MADE,
    FAILED, // Not tried again in this run.
} State;

static char *cache_path(const char *name)
{
    char *inside = tern_text_format("pictures/%s", name);
    char *path = tern_user_path(TERN_USER_CACHE, LAUNCHER_TITLE, inside);
    tern_free(inside);
    return path;
}

static State begin_making(Launcher *launcher, const Imported *game, int level, const char *path)
{
    Pictures *pictures = &launcher->pictures;
    char *folder = tern_path_folder(path), number[16];
    snprintf(number, sizeof number, "%d", level);
    // Under another name until Tomb has ended well, since one that is interrupted saves whatever it has.
    char *draft = tern_text_format("%s.draft.png", path);
    const ProcessDesc desc = {launcher->programs,
                              {TOMB_PROGRAM, game->place, "--level", number, "--headless", "--ticks", "30", "--size",
                               "480x270", "--threads", "1", "--screenshot", draft},
                              .background = true};
    const bool begun = tern_folder_create(folder) && process_start(&pictures->maker, &desc);
    tern_free(folder);
    if (!begun) {
        tern_log(TERN_LOG_WARNING, "no picture of %s: %s", game->title, tern_error());
        tern_free(draft);
        return FAILED;
    }
    pictures->making = tern_text_copy(path);
    pictures->draft = draft;
    return MAKING;
}

TernAsset picture_of(Launcher *launcher, const Imported *game, int level)
{
    Pictures *pictures = &launcher->pictures;
    char *path = cache_path(tern_hud_format(launcher->hud, "%016" PRIx64 "-%d.png", game->stamp, level));
    const uint64_t key = path ? tern_hash_text(path) : 0;
    uint64_t state = path ? UNKNOWN : FAILED;
    tern_map_get(&pictures->states, key, &state);
    if (state == UNKNOWN) {
        state = tern_files_find(NULL, path, NULL) ? CACHED : MISSING;
    }
    TernAsset ready = {0};
    if (state == CACHED || state == MADE) {
        const TernAsset asset = tern_asset(launcher->world, path);
        const TernAssetState loaded = tern_asset_request(launcher->world, asset, TERN_ASSET_IMAGE);
        ready = loaded == TERN_ASSET_READY ? asset : ready;
        if (loaded == TERN_ASSET_FAILED) {
            tern_asset_free(launcher->world, asset);
            state = state == CACHED ? MISSING : FAILED;
        }
    }
    if (state == MISSING && !pictures->making && !launcher->session.process.id) {
        state = begin_making(launcher, game, level, path);
    }
    tern_map_set(&pictures->states, key, state);
    tern_free(path);
    return ready.id ? ready : art_doorway(launcher->world, tern_hash_text(game->name) + (uint64_t)level);
}

static void forget_draft(Pictures *pictures)
{
    if (pictures->draft) {
        remove(pictures->draft);
    }
    tern_free(pictures->draft);
    tern_free(pictures->making);
    pictures->draft = pictures->making = NULL;
}

void pictures_update(Launcher *launcher)
{
    Pictures *pictures = &launcher->pictures;
    if (process_seconds(&pictures->maker) > MOST_SECONDS) {
        process_kill(&pictures->maker);
    }
    if (!process_ended(&pictures->maker)) {
        return;
    }
    const bool made = process_succeeded(&pictures->maker) && rename(pictures->draft, pictures->making) == 0;
    if (!made) {
        char *complaint = process_complaint(&pictures->maker);
        tern_log(TERN_LOG_WARNING, "a level's picture was not made: %s", complaint);
        tern_free(complaint);
    }
    tern_map_set(&pictures->states, tern_hash_text(pictures->making), made ? MADE : FAILED);
    forget_draft(pictures);
    launcher_stir(launcher);
}

void pictures_prune(const Library *library)
{
    char *folder = cache_path("");
    TernFileList *list = folder ? tern_files_list(NULL, folder, 0) : NULL;
    for (size_t i = 0; list && i < list->count; i++) {
        const char *name = list->entries[i].path;
        char *end = NULL;
        const uint64_t stamp = strtoull(name, &end, 16);
        bool kept = end != name + 16 || *end != '-';
        for (size_t k = 0; k < library->games.count; k++) {
            kept |= library->games.items[k].stamp == stamp;
        }
        if (!kept) {
            char *path = tern_text_format("%s/%s", folder, name);
            remove(path);
            tern_free(path);
        }
    }
    tern_free(list);
    tern_free(folder);
}

void pictures_free(Pictures *pictures)
{
    process_kill(&pictures->maker);
    process_free(&pictures->maker);
    forget_draft(pictures);
    tern_map_free(&pictures->states);
}

// Following files that change. A worker looks at them and reads them again, and the results take over between ticks
// and frames, so no system sees two versions.
#include "store.h"

enum {
    PERIOD_NS = 250000000
};

// Brings the stamps up to date.
static bool has_changed(const TernFiles *files, Content *content)
{
    bool changed = false;
    for (size_t i = 0; i < content->stamps.count; i++) {
        Stamp *stamp = &content->stamps.items[i];
        Stamp now = {.path = stamp->path};
        now.found = tern_files_find(files, stamp->path, &now.info);
        changed |=
            now.found != stamp->found ||
            (now.found && (now.info.size != stamp->info.size || now.info.modified_ns != stamp->info.modified_ns));
        *stamp = now;
    }
    return changed;
}

void tern_watcher_run(Assets *assets)
{
    Watcher *watcher = &assets->watcher;
    watcher->stage = LOAD_RUNNING;
    tern_mutex_unlock(&assets->lock);
    for (size_t i = 0; i < watcher->watched.count; i++) {
        Reload *reload = &watcher->watched.items[i];
        if (has_changed(assets->files, reload->old)) {
            reload->fresh = tern_loader_read(assets, (Load){reload->old->owner, reload->kind});
        }
    }
    tern_mutex_lock(&assets->lock);
    watcher->stage = LOAD_NONE;
}

// The old data stays, but the files that the failed load looked for are those to follow.
static void keep_old(Content *old, const Content *failed)
{
    tern_log(TERN_LOG_WARNING, "%s; keeping what was read before", failed->error);
    for (size_t i = 0; i < failed->stamps.count; i++) {
        Stamp stamp = failed->stamps.items[i];
        size_t known = 0;
        while (known < old->stamps.count && strcmp(old->stamps.items[known].path, stamp.path) != 0) {
            known++;
        }
        if (known == old->stamps.count) {
            stamp.path = tern_arena_text(&old->arena, stamp.path);
            tern_array_push(&old->stamps, stamp);
        }
    }
}

static bool take_over(Assets *assets, Reload reload)
{
    Asset *asset = reload.old->owner;
    reload.old->pins--;
    if (!reload.fresh || asset->readings[reload.kind].content != reload.old) {
        tern_content_free(reload.fresh);
        return false;
    }
    if (!reload.fresh->data && reload.old->data) {
        keep_old(reload.old, reload.fresh);
        tern_content_free(reload.fresh);
        return false;
    }
    if (reload.fresh->data) {
        tern_log(TERN_LOG_INFO, "reloaded %s", asset->name);
    }
    tern_assets_drop(assets, asset, reload.kind);
    asset->readings[reload.kind].content = reload.fresh;
    return true;
}

static bool can_change(const Content *content)
{
    for (size_t i = 0; content && i < content->stamps.count; i++) {
        if (!content->stamps.items[i].found || content->stamps.items[i].info.modified_ns != 0) {
            return true;
        }
    }
    return false;
}

static void list_watched(Assets *assets)
{
    for (size_t i = 0; i < assets->list.count; i++) {
        for (int kind = 0; kind < KIND_COUNT; kind++) {
            Content *content = assets->list.items[i]->readings[kind].content;
            if (can_change(content)) {
                content->pins++;
                tern_array_push(&assets->watcher.watched, (Reload){content, NULL, (TernAssetKind)kind});
            }
        }
    }
}

bool tern_watcher_update(Assets *assets, bool following)
{
    Watcher *watcher = &assets->watcher;
    if (watcher->stage != LOAD_NONE) {
        return false;
    }
    bool replaced = false;
    for (size_t i = 0; i < watcher->watched.count; i++) {
        replaced |= take_over(assets, watcher->watched.items[i]);
    }
    watcher->watched.count = 0;
    if (following && tern_clock_ns() >= watcher->due_ns) {
        watcher->due_ns = tern_clock_ns() + PERIOD_NS;
        list_watched(assets);
    }
    if (watcher->watched.count) {
        watcher->stage = LOAD_QUEUED;
        tern_loader_wake(assets);
    }
    return replaced;
}

void tern_watcher_free(Watcher *watcher)
{
    for (size_t i = 0; i < watcher->watched.count; i++) {
        tern_content_free(watcher->watched.items[i].fresh);
    }
    tern_array_free(&watcher->watched);
}

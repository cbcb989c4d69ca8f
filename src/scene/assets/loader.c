// Reading assets' files, on workers of their own so that no frame waits behind a load.
#include "store.h"

enum {
    MAX_BYTES = 1 << 30,
    WEIGHT_OF_A_FILE = 4096, // On top of its size.
};

typedef struct Stamping {
    const TernFiles *files;
    Content *content;
} Stamping;

static void stamp_file(void *user, const char *path)
{
    const Stamping *stamping = user;
    Content *content = stamping->content;
    if (content->stamps.count && strcmp(content->stamps.items[content->stamps.count - 1].path, path) == 0) {
        return;
    }
    Stamp stamp = {.path = tern_arena_text(&content->arena, path)};
    stamp.found = tern_files_find(stamping->files, path, &stamp.info);
    tern_array_push(&content->stamps, stamp);
}

Content *tern_loader_read(const Assets *assets, Load load)
{
    const char *path = load.asset->name;
    Content *content = TERN_NEW(Content);
    content->owner = load.asset;
    Stamping stamping = {assets->files, content};
    stamp_file(&stamping, path);
    if (load.kind == TERN_ASSET_MODEL) {
        const TernModelDataOptions options = {assets->skip_images, stamp_file, &stamping};
        content->data = content->model = tern_model_data_load(assets->files, path, &options);
    } else if (load.kind == TERN_ASSET_IMAGE) {
        content->data = content->image = tern_image_data_load(assets->files, path);
    } else if (load.kind == TERN_ASSET_SOUND) {
        content->data = content->sound = tern_assets_read_sound(assets, path);
    } else {
        content->data = content->bytes = tern_files_read(assets->files, path, MAX_BYTES, &content->size);
    }
    content->error = content->data ? NULL : tern_arena_text(&content->arena, tern_error());
    return content;
}

static Reading *reading_of(Load load)
{
    return &load.asset->readings[load.kind];
}

static void count_in(Assets *assets, Load load)
{
    Loader *loader = &assets->loader;
    if (loader->rested) {
        loader->progress = (TernAssetProgress){0};
        loader->weight = loader->weight_done = 0;
        loader->rested = false;
        loader->run++;
    }
    load.asset->run = loader->run;
    TernFileInfo info = {0};
    tern_files_find(assets->files, load.asset->name, &info);
    reading_of(load)->stage = LOAD_QUEUED;
    reading_of(load)->weight = info.size + WEIGHT_OF_A_FILE;
    loader->weight += reading_of(load)->weight;
    loader->progress.loading++;
}

static void run(Assets *assets, Load load)
{
    Loader *loader = &assets->loader;
    Reading *reading = reading_of(load);
    reading->stage = LOAD_RUNNING;
    tern_mutex_unlock(&assets->lock);
    Content *content = tern_loader_read(assets, load);
    tern_mutex_lock(&assets->lock);

    reading->stage = LOAD_NONE;
    loader->weight_done += reading->weight;
    loader->progress.loading--;
    ++*(content->data ? &loader->progress.ready : &loader->progress.failed);
    // Meanwhile the game may have given the name to an asset of its own.
    if (load.asset->origin == FROM_FILE) {
        reading->content = content;
        tern_assets_use(assets, load.asset);
    } else {
        tern_content_free(content);
    }
    tern_condition_wake_all(&loader->work_ended);
}

static void work(void *user)
{
    Assets *assets = user;
    Loader *loader = &assets->loader;
    tern_mutex_lock(&assets->lock);
    while (!loader->stopping) {
        if (loader->next < loader->queue.count) {
            const Load load = loader->queue.items[loader->next++];
            if (loader->next == loader->queue.count) {
                loader->next = loader->queue.count = 0;
            }
            // Whoever could not wait has taken it already.
            if (reading_of(load)->stage == LOAD_QUEUED) {
                run(assets, load);
            }
        } else if (assets->watcher.stage == LOAD_QUEUED) {
            tern_watcher_run(assets);
        } else {
            loader->idle_workers++;
            tern_condition_wait(&loader->work_arrived, &assets->lock);
            loader->idle_workers--;
        }
    }
    tern_mutex_unlock(&assets->lock);
}

void tern_loader_wake(Assets *assets)
{
    Loader *loader = &assets->loader;
    const size_t waiting = TERN_MAX(loader->queue.count - loader->next, (size_t)1);
    if (waiting > loader->idle_workers && loader->workers.count < loader->most_workers) {
        TernTask *worker = tern_task_try_start(work, assets);
        if (worker) {
            tern_array_push(&loader->workers, worker);
        }
    }
    tern_condition_wake_all(&loader->work_arrived);
}

void tern_loader_request(Assets *assets, Load load)
{
    if (reading_of(load)->stage != LOAD_NONE) {
        return;
    }
    count_in(assets, load);
    tern_array_push(&assets->loader.queue, load);
    tern_loader_wake(assets);
    if (assets->loader.workers.count == 0) {
        assets->loader.queue.count--;
        run(assets, load);
    }
}

void tern_loader_wait(Assets *assets, Load load)
{
    const Reading *reading = reading_of(load);
    while (!reading->content && load.asset->origin == FROM_FILE) {
        if (reading->stage == LOAD_NONE) {
            count_in(assets, load);
        }
        if (reading->stage == LOAD_QUEUED) {
            run(assets, load);
        } else {
            tern_condition_wait(&assets->loader.work_ended, &assets->lock);
        }
    }
}

void tern_loader_stop(Assets *assets)
{
    Loader *loader = &assets->loader;
    tern_mutex_lock(&assets->lock);
    loader->stopping = true;
    tern_condition_wake_all(&loader->work_arrived);
    tern_mutex_unlock(&assets->lock);
    for (size_t i = 0; i < loader->workers.count; i++) {
        tern_task_finish(loader->workers.items[i]);
    }
    tern_array_free(&loader->workers);
    tern_array_free(&loader->queue);
    tern_condition_free(&loader->work_arrived);
    tern_condition_free(&loader->work_ended);
}

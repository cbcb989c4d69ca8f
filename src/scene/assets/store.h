// The store of assets. One lock guards all of it, and nobody reads a file while holding that.
#ifndef TERN_SCENE_ASSETS_STORE_H
#define TERN_SCENE_ASSETS_STORE_H

#include "core/mutex.h"

#include <stdatomic.h>
#include <string.h>
#include <tern/scene.h>

enum {
    KIND_COUNT = TERN_ASSET_SOUND + 1,
    MOST_DECODERS = 8,
    SHAPE_COUNT = 7, // Their ids run from 1.
};

typedef struct Asset Asset;

// A file that a load looked for, as it was just before.
typedef struct Stamp {
    const char *path;
    TernFileInfo info;
    bool found;
} Stamp;

// The outcome of one load. Only `pins` and `rig` change once an asset has it, and `stamps` while files are being
// followed.
typedef struct Content {
    Asset *owner;
    const void *data; // Null if the load failed.
    size_t size;
    const char *error;
    TERN_ARRAY(Stamp) stamps;
    struct Content *base; // Pinned: what this one points into.
    uint32_t pins;
    const struct Rig *rig; // In the arena, from when a model is first animated.

    // What it owns.
    TernArena arena;
    TernModelData *model;
    TernImageData *image;
    TernSoundData *sound;
    void *bytes;
} Content;
typedef TERN_ARRAY(Content *) Contents;

typedef enum LoadStage {
    LOAD_NONE,
    LOAD_QUEUED,
    LOAD_RUNNING,
} LoadStage;

// An asset as one kind.
typedef struct Reading {
    Content *content;
    LoadStage stage;
    uint64_t weight; // Its share of the progress.
} Reading;

typedef enum Origin {
    FROM_FILE,
    FROM_MODEL, // A part of one.
    FROM_GAME,
    FROM_MESH, // The game's too, and its geometry can be replaced.
    FROM_SHAPE,
} Origin;

struct Asset {
    uint64_t id;
    const char *name;
    Origin origin;
    Asset *whole;     // Null unless the name is that of a part.
    const char *part; // What follows the '#'.
    TERN_ARRAY(Asset *) parts;
    Reading readings[KIND_COUNT];
    Contents spares; // For tern_asset_set_geometry.
    uint64_t version, material_version;
    uint32_t holds;
    double last_use; // By the store's clock.
    uint64_t run;    // In which it was last loaded.
};

typedef struct Load {
    Asset *asset;
    TernAssetKind kind;
} Load;

// A changed file, read again, which waits for the end of the tick or frame.
typedef struct Reload {
    Content *old, *fresh;
    TernAssetKind kind;
} Reload;

typedef struct Loader {
    TernCondition work_arrived, work_ended;
    TERN_ARRAY(Load) queue;
    size_t next; // In the queue.
    TERN_ARRAY(TernTask *) workers;
    size_t idle_workers, most_workers;
    bool stopping;

    TernAssetProgress progress;
    uint64_t weight, weight_done;
    uint64_t run;
    bool rested; // The next load starts a new run.
} Loader;

typedef struct Watcher {
    LoadStage stage;
    uint64_t due_ns;
    TERN_ARRAY(Reload) watched; // Belongs to the worker while the stage is LOAD_RUNNING.
} Watcher;

typedef struct Assets {
    TernMutex lock;
    TernArena names;
    TernMap by_id;
    TernNameMap by_spelling; // Spares a system that names a file in every tick from normalising it again.
    TERN_ARRAY(Asset *) list;
    Contents retired; // Pointers to these may still be about.
    atomic_uint_least64_t version, made;
    TernFiles *files;
    TernSoundDecoder decoders[MOST_DECODERS]; // Those that are counted never change.
    atomic_size_t decoder_count;
    bool skip_images;
    double clock, app_clock, next_sweep; // Seconds. A stall counts for little on the first.
    Loader loader;
    Watcher watcher;
} Assets;

// Unless it says otherwise, each function here needs the lock.

// store.c

// Needs no lock.
Assets *tern_assets_of(const TernWorld *world);
Asset *tern_assets_find(const Assets *assets, uint64_t id);
Asset *tern_assets_name(Assets *assets, const char *path);
// Takes the content, if there is any, from the asset and from its parts, and raises their versions.
void tern_assets_drop(Assets *assets, Asset *asset, TernAssetKind kind);
void tern_assets_drop_all(Assets *assets, Asset *asset);
void tern_assets_use(const Assets *assets, Asset *asset);
// Needs the lock only if the content has a base.
void tern_content_free(Content *content);

// loader.c

void tern_loader_request(Assets *assets, Load load);
// Returns with the reading's content set, or with the asset no longer a file's. Gives up the lock meanwhile.
void tern_loader_wait(Assets *assets, Load load);
// Has a worker take whatever is queued.
void tern_loader_wake(Assets *assets);
// These two take the lock when they need it.
Content *tern_loader_read(const Assets *assets, Load load);
void tern_loader_stop(Assets *assets);

// reload.c

// Between ticks and frames. Returns whether anything that a tick can read was replaced.
bool tern_watcher_update(Assets *assets, bool following);
// On a worker. Gives up the lock meanwhile.
void tern_watcher_run(Assets *assets);
void tern_watcher_free(Watcher *watcher);

// sweep.c. Both are for the time between ticks and frames.

void tern_assets_sweep(Assets *assets, const TernWorld *world, double keep_seconds);
void tern_assets_free_retired(Assets *assets);

// sounds.c. It needs no lock.

TernSoundData *tern_assets_read_sound(const Assets *assets, const char *path);

// parts.c and shapes.c

Content *tern_part_create(Asset *part, Content *whole);
Content *tern_shape_create(Asset *shape);
const char *tern_shape_name(uint64_t id);

#endif

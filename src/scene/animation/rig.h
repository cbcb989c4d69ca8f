// What animating needs of a model, worked out once and kept with its asset. Any thread may read it.
#ifndef TERN_SCENE_ANIMATION_RIG_H
#define TERN_SCENE_ANIMATION_RIG_H

#include <stdatomic.h>
#include <tern/scene.h>

enum {
    PATH_COUNT = TERN_CHANNEL_DATA_WEIGHTS + 1,
    MAX_COMPLAINTS = 32,
    NO_INDEX = INT32_MAX,
};

// A node. They are ranked depth first, so those below one follow it without a gap.
typedef struct Joint {
    TernTransformData rest;
    uint32_t node;
    int32_t parent; // A node.
    uint32_t end;   // The rank after the last joint below it.
    uint32_t first_weight, weight_count;
    const TernAffine *matrix;
} Joint;

// What one clip does to one joint.
typedef struct Track {
    uint32_t rank;
    const TernChannelData *channels[PATH_COUNT]; // Null where it does nothing.
} Track;

typedef struct Clip {
    const TernClipData *data;
    const Track *tracks; // By rank. One of rank NO_INDEX ends them.
} Clip;

typedef enum NameKind {
    CLIP_NAMES,  // Their indices are those of the clips.
    JOINT_NAMES, // Ranks.
    MORPH_NAMES, // Indices of weights. Several may have one name.
    NAME_KINDS,
} NameKind;

typedef struct Name {
    uint64_t hash;
    uint32_t index, precedence;
} Name;

typedef struct NameRun {
    const Name *items; // In the order of hash, precedence and index.
    size_t count;
} NameRun;

typedef struct Rig {
    const TernModelData *model;
    const char *label;
    const Joint *joints;
    const Clip *clips;
    const TernAffine *rest_matrices; // By node.
    uint32_t travelling;             // The rank of the first joint whose position a clip changes, or NO_INDEX.
    NameRun names[NAME_KINDS];
    atomic_uint_least64_t *complaints; // Hashes of what has been warned of.
} Rig;

// Spares a run of entities with one model from taking the store's lock for each.
typedef struct RigCache {
    bool wait; // For the model to load.
    TernAsset asset;
    const Rig *rig;
} RigCache;

// All of it is in the arena.
Rig *tern_rig_create(TernArena *arena, const TernModelData *model, const char *label);
// Null while the model loads, and with tern_error() set if it cannot. It lasts as the asset's data does.
const Rig *tern_asset_rig(const TernWorld *world, TernAsset handle, bool wait);

static inline const Rig *cached_rig(const TernWorld *world, RigCache *cache, const TernModel *model)
{
    if (model && model->asset.id != cache->asset.id) {
        cache->asset = model->asset;
        cache->rig = model->asset.id ? tern_asset_rig(world, model->asset, cache->wait) : NULL;
    }
    return model ? cache->rig : NULL;
}

// Of a C string's last 31 bytes. Zero just for null and "".
uint64_t tern_name_hash(const char *name);
// The same for a field, which may lack its final zero.
uint64_t tern_field_name_hash(const char field[TERN_NAME_SIZE]);
// Fills the whole field. `name` may be null, or point into it.
void tern_name_set(char field[TERN_NAME_SIZE], const char *name);
void tern_name_set_from(char field[TERN_NAME_SIZE], const char *name, size_t length);

// All that have the hash and the best precedence.
NameRun tern_rig_find(const Rig *rig, NameKind kind, uint64_t hash);
// The same for a field. A name that is not empty and not found is a warning, once.
NameRun tern_rig_named(const Rig *rig, NameKind kind, const char field[TERN_NAME_SIZE]);
// Sets tern_error() to what that warning says.
void tern_rig_explain(const Rig *rig, NameKind kind, const char *name);
// True only the first time for each key.
bool tern_rig_may_complain(const Rig *rig, uint64_t key);

static inline uint32_t first_index(NameRun names)
{
    return names.count ? names.items[0].index : NO_INDEX;
}

#endif

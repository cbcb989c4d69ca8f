/// Assets: files, and a game's own models and images, which simulation data names by an id. Any system with a TernWorld
/// may call these, from any thread, with nothing further to declare.
///
/// A pointer to an asset's data lasts until a tick or a frame next ends. To keep it longer, as a TernTask must, hold
/// the asset.
#ifndef TERN_SCENE_ASSETS_H
#define TERN_SCENE_ASSETS_H

#include <tern/app.h>
#include <tern/asset.h>

/// A hash of the name, so the same in every run. Zero is none, and the shapes have ids of their own.
TERN_STRUCT(TernAsset, (uint64_t, id));

/// White, matte shapes that fit a one-metre cube around the origin. The plane faces +Y, and the quad stands upright and
/// faces +Z. The capsule is 2 m tall.
#define TERN_CUBE (TERN_LITERAL(TernAsset){1})
#define TERN_SPHERE (TERN_LITERAL(TernAsset){2})
#define TERN_CYLINDER (TERN_LITERAL(TernAsset){3})
#define TERN_CAPSULE (TERN_LITERAL(TernAsset){4})
#define TERN_CONE (TERN_LITERAL(TernAsset){5})
#define TERN_PLANE (TERN_LITERAL(TernAsset){6})
#define TERN_QUAD (TERN_LITERAL(TernAsset){7})

/// The scene adds this resource.
#define TERN_DEFAULTS_TernAssetOptions (.keep_seconds = 10)
TERN_RESOURCE(TernAssetOptions, service, //
              (float, keep_seconds), ///< A file's data is freed when it has been unused for so long. 0 keeps it all.
              /// Follow files that change. On unless the run is headless, hashed, checked or a replay.
              (bool, reload));

// Naming. None of these reads a file.

/// Names a file, which is read when it is first asked for: from what the game mounted on tern_asset_files, or else from
/// the working folder, or else from beside the program. Paths that differ only in letter case name one asset.
///
/// After ".glb" or ".gltf" may come a part of the model: "#Door" for the node, or else the scene, of that name, or
/// "#/nodes/3" or "#/scenes/1". A node gives its own meshes in its own space, without its children. A
/// skinned one keeps the joints and clips, and is in the model's space.
TERN_API TernAsset tern_asset(const TernWorld *world, const char *path);
/// The path or name as it was first spelt, valid as long as the app. Null if nothing in this run has named the asset.
TERN_API const char *tern_asset_name(const TernWorld *world, TernAsset asset);
/// Every asset in the order of naming, which depends on timing. Zero past the last.
TERN_API TernAsset tern_asset_at(const TernWorld *world, size_t index);
/// For a part of a model, the whole, whose meshes, materials and images it shares index by index. Otherwise `asset`.
TERN_API TernAsset tern_asset_whole(const TernWorld *world, TernAsset asset);
/// Where assets are read from. Mount folders and embedded data on it before they are needed.
TERN_API TernFiles *tern_asset_files(const TernWorld *world);

// Loading in the background. When a load ends depends on the machine, so let it decide nothing in a tick.

/// What to read a file as. One file may be read as several.
typedef enum TernAssetKind {
    TERN_ASSET_MODEL,
    TERN_ASSET_IMAGE, ///< PNG, JPEG, BMP or Radiance .hdr.
    TERN_ASSET_BYTES, ///< Also text. Up to 1 GiB.
    TERN_ASSET_SOUND, ///< See tern/scene/sound.h.
} TernAssetKind;

typedef enum TernAssetState {
    TERN_ASSET_UNLOADED,
    TERN_ASSET_LOADING,
    TERN_ASSET_READY,
    TERN_ASSET_FAILED,
} TernAssetState;

/// Starts to load the asset on a worker, if need be, and never waits. After READY or FAILED, the calls that give its
/// data do not wait either. FAILED sets tern_error().
TERN_API TernAssetState tern_asset_request(const TernWorld *world, TernAsset asset, TernAssetKind kind);
/// Only looks: it starts nothing and does not count as a use.
TERN_API TernAssetState tern_asset_state(const TernWorld *world, TernAsset asset, TernAssetKind kind);

/// The latest run of loads. A run is over when a tick or frame ends with none under way.
typedef struct TernAssetProgress {
    uint32_t loading, ready, failed;
    float fraction; ///< From 0 to 1, by the sizes of the files. It is 1 just if `loading` is 0.
} TernAssetProgress;

TERN_API TernAssetProgress tern_asset_progress(const TernWorld *world);

// The data. Each waits for the load, so a tick gets the same whatever the timing. Each returns null and sets
// tern_error() if the file cannot be read; it is not tried again until it changes or the asset is freed.

/// In a `simulation_only` app its images are not read.
TERN_API const TernModelData *tern_asset_model(const TernWorld *world, TernAsset asset);
TERN_API const TernImageData *tern_asset_image(const TernWorld *world, TernAsset asset);
/// A zero byte follows them, which `*size` does not count. `size` may be null.
TERN_API const void *tern_asset_bytes(const TernWorld *world, TernAsset asset, size_t *size);
/// The same bytes, after any UTF-8 byte order mark.
TERN_API const char *tern_asset_text(const TernWorld *world, TernAsset asset);

/// For caches: a number that grows when the asset is named, reloaded, replaced or freed. For the zero asset, when any
/// is. Read it before the data.
TERN_API uint64_t tern_asset_version(const TernWorld *world, TernAsset asset);

// Lifetime. An asset is in use while a TernAsset in a component or resource names it, or its data is asked for.

/// Until it is released as often, the asset is not freed for lack of use, and pointers to its data outlast reloads.
TERN_API void tern_asset_hold(const TernWorld *world, TernAsset asset);
TERN_API void tern_asset_release(const TernWorld *world, TernAsset asset);
/// Frees the data, even if it is held. A file is read again when it is next asked for.
TERN_API void tern_asset_free(const TernWorld *world, TernAsset asset);

// A game's own assets. Each call copies everything. The name gives the id and hides any file of that path, and using it
// again replaces the data, which otherwise stays until tern_asset_free. Each returns the zero asset and sets
// tern_error() if the data is faulty, as when an index is out of range or a position is not finite.

typedef struct TernMeshAssetDesc {
    const char *name; ///< Required.
    /// Required. Without `indices` the vertices are taken in order, and triangles without normals get flat ones.
    /// Joints, morphs, `bounds` and `material` are ignored.
    const TernMeshData *mesh;
    const TernMaterialData *material; ///< Start from tern_material_data_default. Default: that of the shapes.
    const TernImageData *images;      ///< 8-bit images for the material's maps.
    uint32_t image_count;
} TernMeshAssetDesc;

TERN_API TernAsset tern_asset_from_mesh(const TernWorld *world, const TernMeshAssetDesc *desc);
/// A model with nodes, skins and clips. Start its nodes from tern_node_data_default. These are worked out, so leave
/// them zero: children, `node_order`, bounds, durations, widths, the groups' `morph_count` and the nodes' ranges of
/// weights. So are `weights`, `scenes`, indices, normals and tangents if they are null.
TERN_API TernAsset tern_asset_from_model(const TernWorld *world, const char *name, const TernModelData *model);
TERN_API TernAsset tern_asset_from_image(const TernWorld *world, const char *name, const TernImageData *image);

/// Replaces only the mesh of an asset from tern_asset_from_mesh. Calling it in every frame allocates nothing once the
/// sizes have settled, unless a normal map needs tangents made. Returns false, sets tern_error() and keeps the
/// old mesh if the new one is faulty.
TERN_API bool tern_asset_set_geometry(const TernWorld *world, TernAsset asset, const TernMeshData *mesh);

#endif

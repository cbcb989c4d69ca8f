/// Assets: files and meshes that simulation data names by an id. Any system with a TernWorld may call these, from any
/// thread, with nothing further to declare.
#ifndef TERN_SCENE_ASSETS_H
#define TERN_SCENE_ASSETS_H

#include <tern/app.h>
#include <tern/asset.h>

/// tern_path_hash of a path or name, so the same in every run. Zero is none, and the shapes have ids of their own.
TERN_STRUCT(TernAsset, (uint64_t, id));

/// White, matte shapes that fit a one-metre cube around the origin. The plane faces +Y; the capsule is 2 m tall.
#define TERN_CUBE (TERN_LITERAL(TernAsset){1})
#define TERN_SPHERE (TERN_LITERAL(TernAsset){2})
#define TERN_CYLINDER (TERN_LITERAL(TernAsset){3})
#define TERN_CAPSULE (TERN_LITERAL(TernAsset){4})
#define TERN_CONE (TERN_LITERAL(TernAsset){5})
#define TERN_PLANE (TERN_LITERAL(TernAsset){6})

/// Names a file, which is read when it is first needed: from what the game mounted on tern_asset_files, or else from
/// the working folder, or else from beside the program.
TERN_API TernAsset tern_asset(const TernWorld *world, const char *path);
/// The path or name, valid as long as the app. Null if nothing in this run has named the asset.
TERN_API const char *tern_asset_name(const TernWorld *world, TernAsset asset);
/// Where assets are read from. Mount folders and embedded data on it before they are needed.
TERN_API TernFiles *tern_asset_files(const TernWorld *world);

typedef struct TernMeshAssetDesc {
    const char *name; ///< Required. It gives the id, and hides any file of that path.
    /// Required. Without `indices` the vertices are taken in order, and triangles without normals get flat ones.
    /// Joints, morphs, `bounds` and `material` are ignored.
    const TernMeshData *mesh;
    const TernMaterialData *material; ///< Start from tern_material_data_default. Default: that of the shapes.
    const TernImageData *images;      ///< 8-bit images for the material's maps.
    uint32_t image_count;
} TernMeshAssetDesc;

/// Makes a model of a game's own mesh, copying everything. Using a name again replaces its model. Returns the zero
/// asset and sets tern_error() if an index is out of range or a position is not finite.
TERN_API TernAsset tern_asset_from_mesh(const TernWorld *world, const TernMeshAssetDesc *desc);

/// The asset's model, waiting for it to be read. It stays valid until it is replaced or the app ends. Returns null and
/// sets tern_error() if it cannot be read; the file is tried only once.
TERN_API const TernModelData *tern_asset_model(const TernWorld *world, TernAsset asset);

/// For caches: a number that grows when the asset is first named or is replaced. For the zero asset, when any is.
TERN_API uint64_t tern_asset_version(const TernWorld *world, TernAsset asset);

#endif

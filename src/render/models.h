// Assets as the GPU has them.
#ifndef TERN_RENDER_MODELS_H
#define TERN_RENDER_MODELS_H

#include <tern/render.h>

enum {
    MAP_BASE,
    MAP_METALLIC,
    MAP_NORMAL,
    MAP_OCCLUSION,
    MAP_EMISSIVE,
    MAP_COUNT,
};

// What a shader variant is compiled for. The lowest bits are the maps.
enum {
    USES_MAPS = (1 << MAP_COUNT) - 1,
    USES_MASK = 1 << 5,
    USES_LIGHT = 1 << 6,
    USES_COLORS = 1 << 7,
    USES_UV0 = 1 << 8,
    USES_UV1 = 1 << 9,
    USES_TANGENTS = 1 << 10,
    USES_SURFACE = 1 << 11,
    USES_DIRECT = 1 << 12, // Gives the screen's colours instead of linear light.
    USES_COUNT = 13,
};

typedef struct Mesh {
    TernBuffer vertices, indices;
    TernVertexLayout layout;
    TernTopology topology;
    uint32_t index_count;
    uint32_t uses; // What it has the attributes for.
    TernBounds bounds;
} Mesh;

typedef struct Material {
    size_t block_offset; // In the model's `material_blocks`.
    TernTexture textures[MAP_COUNT];
    TernSamplerState samplers[MAP_COUNT];
    uint32_t uses; // What it wants.
    bool blends, two_sided;
} Material;

// A box, padded so that each half loads as one vector.
typedef struct Box {
    float center[4], half[4];
} Box;

// One mesh at one node.
typedef struct Part {
    uint32_t mesh, material;
    TernMat4 node;
    Box box; // In the model's space.
    bool mirrored;
} Part;

typedef struct Model {
    Box box;
    TernAsset asset;
    uint64_t version;
    TERN_ARRAY(Part) parts;
    TERN_ARRAY(Mesh) meshes;
    TERN_ARRAY(Material) materials; // The file's, then the default.
    TERN_ARRAY(TernTexture) textures;
    TernBuffer material_blocks;
    bool blends; // Some part does.
} Model;

typedef struct Models {
    TERN_ARRAY(Model) list;
    TernMap by_id;
    uint64_t version;
} Models;

// Uploads the asset, or a stand-in for it, unless it is there.
void tern_models_require(Models *models, TernGfx *gfx, const TernWorld *world, TernAsset asset);
// Uploads again those that were replaced.
void tern_models_refresh(Models *models, TernGfx *gfx, const TernWorld *world);
void tern_models_free(Models *models, TernGfx *gfx);

// Fills in the model's materials, textures and blocks.
void tern_materials_upload(Model *model, TernGfx *gfx, const TernModelData *data, const char *name);

// `node` is null for the mesh as it is stored; otherwise it gets that node's morph weights and skin, at rest.
Mesh tern_mesh_upload(TernGfx *gfx, const TernModelData *data, const TernPoseData *pose, const TernNodeData *node,
                      const TernMeshData *mesh, const char *name);

#endif

// Models as the GPU has them.
#ifndef TERN_RENDER_MODELS_H
#define TERN_RENDER_MODELS_H

#include "cull.h"
#include "render/core.h"

enum {
    MAP_BASE,
    MAP_METALLIC,
    MAP_NORMAL,
    MAP_OCCLUSION,
    MAP_EMISSIVE,
    MAP_COUNT,
};

// What a surface's shaders are compiled for, in the order of SURFACE_DEFINES. The lowest bits are the maps.
enum {
    USES_MASK = 1 << 5,
    USES_LIGHT = 1 << 6,
    USES_VERTEX_LIGHT = 1 << 7,
    USES_NORMALS = 1 << 8,
    USES_COLORS = 1 << 9,
    USES_UV0 = 1 << 10,
    USES_UV1 = 1 << 11,
    USES_TANGENTS = 1 << 12,
    USES_DEPTH_ONLY = 1 << 13,
    USES_POSE = 1 << 14,
    USES_SKIN = 1 << 15,
    USES_EIGHT_JOINTS = 1 << 16,
    USES_MORPHS = 1 << 17,
    USES_BILLBOARD = 1 << 18,
    USES_UPRIGHT_BILLBOARD = 1 << 19,
    USES_TWO_SIDES = 1 << 20,
    USES_ENCODED_MAPS = 1 << 21,
    USES_FOG = 1 << 22,
    USES_ADDING = 1 << 23,
    USES_MULTIPLYING = 1 << 24,
    USES_OWN_VERTEX = 1 << 25,
    USES_OWN_SURFACE = 1 << 26,
    USES_BROKEN = 1 << 27,

    USES_ATTRIBUTES = USES_NORMALS | USES_COLORS | USES_UV0 | USES_UV1 | USES_TANGENTS,
};
#define SURFACE_DEFINES                                                                                                \
    "BASE_MAP", "METALLIC_MAP", "NORMAL_MAP", "OCCLUSION_MAP", "EMISSIVE_MAP", "MASK", "LIT", "VERTEX_LIT", "NORMALS", \
        "COLORS", "UV0", "UV1", "TANGENTS", "DEPTH_ONLY", "POSED", "SKINNED", "EIGHT_JOINTS", "MORPHED", "BILLBOARD",  \
        "UPRIGHT_BILLBOARD", "TWO_SIDED", "ENCODED_MAPS", "FOGGED", "ADDS", "MULTIPLIES", "OWN_VERTEX", "OWN_SURFACE", \
        "BROKEN"

enum {
    TABLE_WIDTH = 2048, // Of the textures that hold poses and morph targets.
    MATRIX_TEXELS = 3,
};

typedef struct Mesh {
    TernBuffer vertices, indices;
    TernBufferKind index_kind;
    TernVertexLayout layout;
    TernTopology topology;
    uint32_t index_count; // Zero if there is nothing to draw.
    uint32_t uses;        // Of USES_ATTRIBUTES.
    TernTexture morphs;
    int32_t morph_shape[3]; // As in surface_vertex.glsl.
    bool current;           // It has been uploaded since its asset last changed.
} Mesh;

// `Material` in surface_fragment.glsl.
typedef struct MaterialBlock {
    TernColor base_color;
    TernVec4 emissive;
    float metallic, roughness, normal_scale, occlusion_strength;
    float alpha_cutoff, base_encoded, emissive_encoded, padding;
    TernVec4 uv_rows[MAP_COUNT][2];
} MaterialBlock;

typedef struct Material {
    TernBuffer blocks;
    size_t block_offset;
    TernTexture textures[MAP_COUNT];
    TernSamplerState samplers[MAP_COUNT];
    uint32_t uses; // Its maps, their UV sets, and whether it is masked.
    bool unlit, blends, two_sided;
} Material;

// The meshes and materials of a file, which the models that are parts of it share.
typedef struct Kit {
    TernAsset asset;
    uint64_t version, material_version;
    uint32_t users;
    TERN_ARRAY(Mesh) meshes;
    TERN_ARRAY(Material) materials; // The file's, then the default.
    TERN_ARRAY(TernTexture) textures;
} Kit;

// One mesh at one node.
typedef struct Part {
    uint32_t mesh, material;
    uint32_t uses; // Of USES_SKIN, USES_EIGHT_JOINTS and USES_MORPHS.
    uint32_t first_bone, bone_count, first_weight;
    TernMat4 node;
    Box box; // In the model's space, at rest.
    bool mirrored, morphed_at_rest;
} Part;

// One matrix of a pose: that of a joint, or of a node whose meshes have no skin.
typedef struct Bone {
    uint32_t node;
    TernAffine inverse_bind;
    TernBounds bounds; // Of the vertices that it moves, before it does.
} Bone;

// A light at a node, without its name.
typedef struct NodeLight {
    TernLightData light;
    uint32_t node;
    TernAffine rest;
} NodeLight;

typedef struct Model {
    TernAsset asset;
    Kit *kit; // Null until it has loaded.
    uint64_t version, kit_version, material_version;
    uint64_t store_version; // That of all assets, when `version` was last found to be current.
    uint64_t frame;         // The last that wanted it, and that frame's time.
    double seconds;

    Box box; // At rest.
    TERN_ARRAY(Part) parts;
    TERN_ARRAY(Bone) bones;
    TERN_ARRAY(NodeLight) lights;
    uint32_t node_count, weight_count;
    TERN_ARRAY(TernVec4) rest; // A pose as the GPU takes it: the bones' matrices, then the weights.
    TernTexture rest_texture;  // Only if a part has a skin or morphs.
} Model;

typedef struct Models {
    TERN_ARRAY(Model *) list;
    TernMap by_id, kits;
    TernArena scratch;
} Models;

// Starts to load the asset if it is new. The pointer lasts until the model is evicted.
Model *tern_models_find(Models *models, const TernWorld *world, TernAsset asset);
// Uploads the model, or a stand-in, when it has loaded or changed, and keeps it from being evicted.
void tern_models_refresh(Models *models, Renderer *renderer, Model *model);
// Frees those that no frame has refreshed in a while, and says whether there were any.
bool tern_models_evict(Models *models, const Renderer *renderer);
void tern_models_free(Models *models, TernGfx *gfx);

// Another part of its file may have been reloaded first.
static inline bool model_is_ready(const Model *model)
{
    return model->kit && model->kit->version == model->kit_version;
}

// Finds the parts, bones and lights of the default scene.
void tern_parts_build(Model *model, TernGfx *gfx, const TernModelData *data);
// Finds their boxes.
void tern_parts_measure(Model *model, const TernModelData *data);
// Writes as many texels as the model's `rest` has, and returns a box around the posed model. Morphs stay at rest
// unless the pose has as many weights as the model.
Box tern_parts_pose(const Model *model, const TernPoseData *pose, TernVec4 *texels);

// Fills in the kit's materials and textures.
void tern_materials_upload(Kit *kit, TernGfx *gfx, const TernModelData *data, const char *name);
// All but the place of its block. Returns false while one of its maps is loading.
bool tern_material_convert(Renderer *renderer, const TernMaterial *from, Material *material, MaterialBlock *block);
// Bytes from one block of a buffer to the next.
size_t tern_material_stride(const TernGfx *gfx);

// Reuses the buffers that `mesh` has, if they are large enough.
void tern_mesh_upload(Mesh *mesh, TernGfx *gfx, TernArena *scratch, const TernMeshData *data, const char *name);
void tern_mesh_free(Mesh *mesh, TernGfx *gfx);
// A texture from which shaders fetch texels by their number.
TernTexture tern_table_create(TernGfx *gfx, const TernVec4 *texels, size_t count, const char *name);

#endif

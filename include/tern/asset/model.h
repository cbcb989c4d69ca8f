/// A glTF 2.0 model as plain arrays, in the file's order. Every index is in range, or -1 for none where it is signed.
/// Every `name` is UTF-8, "" if the file gives none. Every `extras` is JSON text, or null.
#ifndef TERN_ASSET_MODEL_H
#define TERN_ASSET_MODEL_H

#include <tern/asset/image.h>
#include <tern/asset/material.h>
#include <tern/asset/mesh.h>

/// The meshes that a node draws together; glTF calls this a mesh.
typedef struct TernMeshGroupData {
    const char *name, *extras;
    uint32_t first_mesh, mesh_count; ///< A range of the model's meshes.
    uint32_t morph_count;            ///< Each of its meshes has this many morph targets, or none.
    const char **morph_names;        ///< One for each, from `targetNames` in the extras. Null if the file gives none.
} TernMeshGroupData;

/// Relative to the parent: scale, then rotation, then position.
typedef struct TernTransformData {
    TernVec3 position;
    TernQuat rotation;
    TernVec3 scale;
} TernTransformData;

typedef struct TernNodeData {
    const char *name, *extras;
    int32_t parent;
    uint32_t child_count;
    uint32_t *children;
    TernTransformData transform;
    /// Null unless the file gives a matrix and no clip moves the node. It is `transform` with any shear kept,
    /// and a pose uses it while that is unchanged.
    TernAffine *matrix;
    int32_t group, skin, camera, light;
    uint32_t first_weight, weight_count; ///< Its group's morph weights, as a range of the model's or a pose's.
} TernNodeData;

/// A root with the identity as its transform, and nothing on it.
TERN_API TernNodeData tern_node_data_default(void);

typedef struct TernSceneData {
    const char *name, *extras;
    uint32_t root_count;
    uint32_t *roots;
} TernSceneData;

typedef struct TernSkinData {
    const char *name;
    uint32_t joint_count;
    uint32_t *joints;          ///< Nodes.
    TernAffine *inverse_binds; ///< One per joint.
} TernSkinData;

typedef enum TernChannelDataPath {
    TERN_CHANNEL_DATA_POSITION,
    TERN_CHANNEL_DATA_ROTATION,
    TERN_CHANNEL_DATA_SCALE,
    TERN_CHANNEL_DATA_WEIGHTS,
} TernChannelDataPath;

typedef enum TernCurveData {
    TERN_CURVE_DATA_LINEAR,
    TERN_CURVE_DATA_STEP,
    TERN_CURVE_DATA_CUBIC,
} TernCurveData;

/// The keys of one property of one node.
typedef struct TernChannelData {
    uint32_t node;
    TernChannelDataPath path;
    TernCurveData curve;
    uint32_t key_count;  ///< At least 1.
    uint32_t width;      ///< Floats per value: 3, 4 for a rotation, or the node's `weight_count`.
    const float *times;  ///< Seconds, never falling.
    const float *values; ///< One value per key; for a cubic curve an in-tangent, a value and an out-tangent.
} TernChannelData;

/// A named moment of a clip, such as a footfall.
typedef struct TernMarkData {
    const char *name;
    float time; ///< Seconds.
} TernMarkData;

/// An animation.
typedef struct TernClipData {
    const char *name, *extras;
    float duration; ///< The time of its last key, in seconds.
    uint32_t channel_count;
    TernChannelData *channels;
    uint32_t mark_count;
    TernMarkData *marks; ///< From `"extras": {"marks": [{"name": "step", "time": 0.4}]}`.
} TernClipData;

/// Looks down its node's -Z.
typedef struct TernCameraData {
    const char *name;
    bool orthographic;
    float fov_y;                   ///< Perspective only; radians.
    float aspect;                  ///< Perspective only; 0 means that of the viewport.
    float half_width, half_height; ///< Orthographic only.
    float z_near, z_far;           ///< `z_far` may be infinite.
} TernCameraData;

typedef enum TernLightDataKind {
    TERN_LIGHT_DATA_DIRECTIONAL,
    TERN_LIGHT_DATA_POINT,
    TERN_LIGHT_DATA_SPOT,
} TernLightDataKind;

/// Shines down its node's -Z.
typedef struct TernLightData {
    const char *name;
    TernLightDataKind kind;
    TernVec3 color;                 ///< Linear.
    float intensity;                ///< Lux if directional, else candela.
    float range;                    ///< Metres; may be infinite.
    float inner_angle, outer_angle; ///< Of a spot light, in radians from its axis.
} TernLightData;

typedef struct TernModelImageData {
    const char *name;
    const char *path;    ///< Its file, or null if it is inside the model.
    TernImageData image; ///< Always 8-bit. Images with one source share their pixels.
    bool stand_in;       ///< A magenta chequerboard: the image is missing, damaged, skipped or used by no material.
} TernModelImageData;

/// Owns all that it points to.
typedef struct TernModelData {
    uint32_t node_count, group_count, mesh_count, material_count, image_count, skin_count, clip_count, camera_count,
        light_count, scene_count, weight_count, warning_count, feature_count;
    TernNodeData *nodes;
    uint32_t *node_order; ///< Every node, parents before their children.
    TernMeshGroupData *groups;
    TernMeshData *meshes;
    TernMaterialData *materials;
    TernModelImageData *images;
    TernSkinData *skins;
    TernClipData *clips;
    TernCameraData *cameras;
    TernLightData *lights;
    TernSceneData *scenes; ///< At least one: a file without any gets one that holds all its roots.
    uint32_t default_scene;
    float *weights;        ///< The morph weights of every node at rest.
    const char **warnings; ///< What was passed over, such as a missing texture. Each has also gone to the log.
    const char **features; ///< Sorted words for what the file uses, such as "sparse" or an extension's name.
} TernModelData;

typedef struct TernModelDataOptions {
    bool skip_images; ///< Read no image, as suits a server.
    /// Told of each other file that the model names, before it is read and even if it is missing. May be null.
    void (*on_file)(void *user, const char *path);
    void *user;
} TernModelDataOptions;

/// Reads a .gltf or .glb file, told apart by content, and the files that it names. `options` may be null.
/// Returns null and sets tern_error(), with the file, the place and the cause, if it is bad or past a limit.
TERN_API TernModelData *tern_model_data_load(const TernFiles *files, const char *path,
                                             const TernModelDataOptions *options);
/// The same from memory, which is not kept. `path` is for messages and for finding the files that the model names.
TERN_API TernModelData *tern_model_data_parse(const TernFiles *files, const char *path, const void *bytes, size_t size,
                                              const TernModelDataOptions *options);
/// Accepts null.
TERN_API void tern_model_data_destroy(TernModelData *model);

/// Lists a scene's nodes, parents first, and returns how many. `nodes` needs room for the model's `node_count`.
TERN_API uint32_t tern_model_data_scene_nodes(const TernModelData *model, uint32_t scene, uint32_t *nodes);

#endif

// A scene or prefab, read and ready to spawn.
#ifndef TERN_SAVE_SCENE_FILE_H
#define TERN_SAVE_SCENE_FILE_H

#include "codec.h"

// A TernEntity in a value holds the number of one of the scene's entities, in generation 1.
typedef struct ScenePart {
    const TernType *type;
    void *value;
    bool disabled;
} ScenePart;
typedef TERN_ARRAY(ScenePart) SceneParts;

typedef struct SceneSource {
    const char *path;
    TernFileInfo info; // Zeros if it was missing.
    TernAsset model;   // Zero for YAML. Its data follows the file only later, or is the game's own.
    uint64_t version;
} SceneSource;

typedef struct Scene {
    TERN_ARRAY(SceneParts) entities; // A prefab's root is the first.
    TERN_ARRAY(uint32_t) parents;    // Or TERN_NO_PARENT. No entity has TernParent among its parts.
    SceneParts resources;
    TERN_ARRAY(SceneSource) sources;
    TernWorld *lists;
    TernArena arena;
    const char *error;   // Unless this is null, there is nothing to spawn.
    uint64_t checked_ns; // When its sources were last looked at.
    bool logged;
} Scene;

// One file, which is read once however often it is included.
typedef struct Document {
    const char *path;
    TernYaml *root;
    const TernModelData *model;
    TERN_ARRAY(TernYaml *) extras; // Of each node of the model, and then other trees that layers point into.
    TernCodec codec;
    bool is_save;
    bool open; // It is being included.
} Document;

// The labels of one inclusion of a file.
typedef struct Scope {
    Document *document;
    uint32_t base; // The scope of the prefab that its root is made from, or NO_SCOPE.
} Scope;
#define NO_SCOPE UINT32_MAX

// What one place in a file says of an entity. Later layers lie over earlier ones.
typedef struct Layer {
    uint32_t entity, scope;
    const TernYaml *node;     // May be null.
    const TernNodeData *gltf; // Its `node` is then the extras.
} Layer;

typedef struct Label {
    const char *text;
    uint32_t scope, entity;
    bool ambiguous;
} Label;

// Reading takes two passes, since a value may name an entity further down.
typedef struct SceneReader {
    const TernWorld *world;
    Scene *scene;
    size_t budget, depth;
    TERN_ARRAY(Document *) documents;
    TernNameMap by_path;
    TERN_ARRAY(Scope) scopes;
    TERN_ARRAY(uint32_t) inner; // For each entity, the scope of its prefab or NO_SCOPE.
    TERN_ARRAY(Layer) layers;
    TERN_ARRAY(Label) labels;
    TernMap by_label;
    uint32_t scope; // Of the layer being applied.
} SceneReader;

// scene_outline.c: the first pass, which finds the entities, their labels and their layers.

// Never null: a failure is in its `error`.
Scene *tern_scene_read(const TernWorld *world, const char *path, bool as_prefab);
void tern_scene_destroy(Scene *scene);
// A label, or a path of them into prefabs, as "turret/barrel". The error is at `node`, unless that is null.
bool tern_scene_find_label(const SceneReader *reader, uint32_t scope, const char *label, const TernYaml *node,
                           uint32_t *entity);

// scene_values.c: the second pass.

// `root` is the outermost file's scope, whose resources count. It may be NO_SCOPE.
bool tern_scene_fill(SceneReader *reader, uint32_t root);

#endif

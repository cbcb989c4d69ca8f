// What saves, scenes and the files of single values share.
#ifndef TERN_SAVE_CODEC_H
#define TERN_SAVE_CODEC_H

#include "ecs/state.h"
#include "io/yaml_node.h"
#include "save/migrations.h"

#include <tern/io.h>
#include <tern/save.h>

enum {
    FORMAT_VERSION = 1,
    HANDLE_ROOM = 48, // For the text of a handle, or of a run of them.
    SAVE_MAX_PAGES = 32768,
    SAVE_MAX_TABLES = 16384,
    SAVE_MAX_COMPONENTS = 256, // Of one entity.
};

typedef TERN_ARRAY(TernMigration) Migrations;

// The save feature's own data.
struct Saves {
    TernArena arena;
    Migrations migrations; // By version.
    const char *save_flag, *load_flag;
    Bytes requests; // For slots: 's' or 'l', then a name with its final zero.
    struct SceneCache *scenes;
};

struct TernCodec {
    TernWorld *lists;        // May be null.
    const TernWorld *assets; // Null unless it has a store of them.
    const Saves *saves;      // May be null.
    TernYamlWriter *writer;
    TernValue fresh; // The value being written, if it will be read over its defaults.

    int version;        // The game's, of the file.
    const char *folder; // Where a file's paths are tried first. May be null.
    size_t budget;      // The memory that the file may still claim.
    bool skip_unknown_types;
    // The names that the writer of a save had. One that is unknown here is gone, and any other is a slip of the pen.
    TernNameMap written;
    TernNameMap types;  // From a name in the file to its type, or to 0 if it is dropped.
    TernNameMap warned; // What has been dropped.
    // Null where entities are handles.
    bool (*find_entity)(void *user, const TernYaml *node, TernEntity *entity);
    void (*write_entity)(TernCodec *codec, TernEntity entity);
    void *user;
    bool for_people; // Colours are written in hexadecimal, and rotations in degrees.
};

// save_feature.c

// Aborts where tern_saves_of gives null.
Saves *tern_saves_needed(const TernWorld *world);
const char *tern_saves_game(const TernWorld *world);
// tern_app_start, after checking that nothing is running.
bool tern_saves_start(TernApp *app);

// migrations.c

static inline Age age_of(const TernCodec *codec)
{
    return (Age){codec->saves, codec->version};
}

// Today's name for one in the file, or null if a migration drops it. `owner` is null for a type or a system.
const char *tern_codec_rename(const TernCodec *codec, const TernType *owner, const char *name);
// The same for a type's name that a person may have typed.
const char *tern_codec_rename_type(const TernCodec *codec, const char *name);

// codec.c

// `world` may be null.
TernCodec tern_codec_begin(const TernWorld *world);
void tern_codec_end(TernCodec *codec);
bool tern_codec_claim(TernCodec *codec, const TernYaml *node, size_t count, size_t size);
// Reads and checks the format's version, under `format_key`, and the game's.
bool tern_codec_read_versions(TernCodec *codec, const TernYaml *root, const char *format_key);
void tern_codec_write_versions(TernCodec *codec, const char *format_key);
void tern_codec_note_written(TernCodec *codec, const TernYaml *types);
// Finishes the writer. Returns null and sets tern_error() past TERN_MAX_SAVE_BYTES.
char *tern_codec_finish(TernCodec *codec, size_t *size);
// Writes and frees what that gave, null too, after making the file's folder.
bool tern_write_made_text(const char *path, char *text, size_t size);

// Each looks up a value's key, and gives null for what is to be dropped.
bool tern_codec_field(TernCodec *codec, const TernType *type, const TernYaml *value, const TernField **field);
bool tern_codec_type(TernCodec *codec, const TernYaml *value, const TernType **type);
// The same for a name that is a node's text.
bool tern_codec_named_type(TernCodec *codec, const TernYaml *node, const TernType **type);
// In any letter case. Otherwise null, with the nearest name in `*suggestion`.
const TernType *tern_type_lookup(const char *name, Suggestion *suggestion);

typedef enum EntityKey {
    KEY_ID,
    KEY_DISABLED,
    KEY_NAME,
    KEY_CHILDREN,
    KEY_PREFAB,
    KEY_OVERRIDES,
    KEY_REMOVE,
    KEY_COMPONENT,
} EntityKey;
// A component such as `Name` goes before a key in another letter case.
EntityKey tern_codec_entity_key(const TernCodec *codec, const char *key);

// Returns the index of one that is its own ancestor, or `count`. A root's parent is TERN_NO_PARENT.
size_t tern_find_cycle(const uint32_t *parents, size_t count);

// value_write.c

// Whether it is written as a list of numbers.
bool tern_type_is_vector(const TernType *type);
// Writes only what must be read over `base` to give `value`.
void tern_write_difference(TernCodec *codec, const TernType *type, const void *value, const void *base);
void tern_write_hex(TernYamlWriter *writer, const void *bytes, size_t size);
// The entry `types`: the names that tern_codec_note_written reads.
void tern_write_types(TernYamlWriter *writer, const TernType *const *types, size_t count);

// value_read.c

// The bytes of an even number of digits, appended.
bool tern_read_hex(const TernYaml *node, Bytes *bytes);
// The path from `folder` if that names a file, or else as it is. Free it with tern_free.
char *tern_codec_path(const TernCodec *codec, const char *path);

// handles.c

// "e12" is index 12 in its first generation, and "e12v3" in its third.
void tern_write_handle(TernYamlWriter *writer, TernEntity entity);
bool tern_read_handle(const TernYaml *node, TernEntity *entity);
// A list in which neighbours of one generation make a run, as "e9-e4".
void tern_write_handles(TernYamlWriter *writer, const TernEntity *entities, size_t count);
// Replaces `entities`. Each is a handle that the simulation could issue.
bool tern_read_handles(TernCodec *codec, const TernYaml *node, EntityArray *entities);
bool tern_check_handle(const TernYaml *node, TernEntity entity);

// save_write.c

// Sets the ids of the simulation resources that some system has as a parameter.
void tern_wanted_resources(const Store *store, TernBitset *wanted);
// Sets the error that states the three SAVE_MAX_ limits, and returns false. `node` may be null.
bool tern_fail_save_limits(const TernYaml *node);

// save_read.c

// `root` may be null, after a failure.
bool tern_load_tree(TernApp *app, const TernYaml *root);
bool tern_check_save_is_whole(const TernYaml *root);

// scene_spawn.c

struct SceneCache *tern_scene_cache_create(void);
void tern_scene_cache_destroy(struct SceneCache *cache);

// functions.c

void tern_save_functions_setup(TernApp *app);

#endif

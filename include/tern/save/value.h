/// Reflected values as YAML: settings, a game's own files, and types with a form of their own. See docs/saves.md.
///
/// `world` holds the value's lists and strings and names its assets. It may be null for a value that has none. With an
/// app's world, the app's migrations apply. Any thread that may use that world.
#ifndef TERN_SAVE_VALUE_H
#define TERN_SAVE_VALUE_H

#include <tern/ecs.h>
#include <tern/io/yaml.h>

/// The most that a save, a scene or a value's file may take.
#define TERN_MAX_SAVE_BYTES ((size_t)256 << 20)

/// Replaces a file on the disk at once, making its folder if need be. Returns false and sets tern_error().
TERN_API bool tern_value_save(const TernWorld *world, const char *path, const TernType *type, const void *value);
/// Reads such a file from the disk, as tern_value_read does.
TERN_API bool tern_value_load(TernWorld *world, const char *path, const TernType *type, void *value);

/// Overwrites the fields that the node gives, so start from defaults. Returns false, leaves the value as it was, and
/// sets tern_error(), with the line and column.
TERN_API bool tern_value_read(TernWorld *world, const TernYaml *node, const TernType *type, void *value);
TERN_API void tern_value_write(const TernWorld *world, TernYamlWriter *writer, const TernType *type, const void *value);

// For the two functions of `codec(read, write)`. The reader returns false after tern_yaml_fail, and gets a value that
// holds its defaults or what a prefab gave it. The writer writes exactly one node.

/// The world of the value's lists and strings, or null. Use it for nothing else.
TERN_API TernWorld *tern_codec_world(const TernCodec *codec);
/// The app's world, for its assets and its service resources, or null. It does not hold what is being read yet.
TERN_API const TernWorld *tern_codec_services(const TernCodec *codec);
TERN_API TernYamlWriter *tern_codec_writer(const TernCodec *codec);
/// The game's version that the file states, or 0.
TERN_API int tern_codec_version(const TernCodec *codec);
/// For a part of the value. Entities and assets must go through these.
TERN_API bool tern_codec_read(TernCodec *codec, const TernYaml *node, const TernType *type, void *value);
TERN_API void tern_codec_write(TernCodec *codec, const TernType *type, const void *value);
/// The form that the type would have without its codec.
TERN_API bool tern_codec_read_fields(TernCodec *codec, const TernYaml *node, const TernType *type, void *value);
TERN_API void tern_codec_write_fields(TernCodec *codec, const TernType *type, const void *value);

#endif

/// YAML: a document as a tree whose errors name file, line and column, and a writer. Neither depends on the locale.
/// A tree never changes, so any thread may read it. For whole structs see tern/save/value.h.
#ifndef TERN_IO_YAML_H
#define TERN_IO_YAML_H

#include <tern/core/base.h>

typedef struct TernFiles TernFiles;

/// A node. Every function accepts null, which stands for a node that is missing.
typedef struct TernYaml TernYaml;

typedef enum TernYamlKind {
    TERN_YAML_NULL, ///< Missing, empty, `~` or `null`.
    TERN_YAML_TEXT, ///< Any other scalar: a number or a bool too.
    TERN_YAML_LIST,
    TERN_YAML_MAP,
} TernYamlKind;

enum {
    TERN_MAX_YAML_DEPTH = 64
};

/// Reads one document in UTF-8, or in UTF-16 with a byte order mark, and returns its root. `name` begins each error.
/// Returns null and sets tern_error() on bad syntax, an alias, a tag, a repeated key, a second document, or nesting
/// deeper than TERN_MAX_YAML_DEPTH.
TERN_API TernYaml *tern_yaml_parse(const char *name, const void *text, size_t size);
/// The same for a file, which is refused past `max_size` bytes. Null `files` is the disk.
TERN_API TernYaml *tern_yaml_load(const TernFiles *files, const char *path, size_t max_size);
/// Frees a root with all its nodes and their text.
TERN_API void tern_yaml_destroy(TernYaml *root);

TERN_API TernYamlKind tern_yaml_kind(const TernYaml *node);
/// The items of a list or the entries of a map; otherwise 0.
TERN_API size_t tern_yaml_count(const TernYaml *node);
/// An item, or an entry's value, in the file's order. Null past the last.
TERN_API const TernYaml *tern_yaml_at(const TernYaml *node, size_t index);
/// The value under a key in any letter case, or null. It searches the whole map: walk a large one with tern_yaml_at.
TERN_API const TernYaml *tern_yaml_get(const TernYaml *map, const char *key);
/// The key that a value has in its map, or null.
TERN_API const char *tern_yaml_key(const TernYaml *value);
/// The text of a TERN_YAML_TEXT, or null.
TERN_API const char *tern_yaml_text(const TernYaml *node);

// These return false and set tern_error(), with the node's place, if it is not what was asked for. A missing node
// succeeds and leaves the result alone, so that it keeps its default.

/// Sets the error "file:line:column: cause" and returns false.
TERN_API bool tern_yaml_fail(const TernYaml *node, const char *format, ...) TERN_PRINTF(2, 3);
/// The same, at the node's key.
TERN_API bool tern_yaml_fail_key(const TernYaml *value, const char *format, ...) TERN_PRINTF(2, 3);
/// An empty node passes for a list or a map.
TERN_API bool tern_yaml_expect(const TernYaml *node, TernYamlKind kind);
/// true, yes or on, and false, no or off, in any letter case.
TERN_API bool tern_yaml_bool(const TernYaml *node, bool *value);
/// Decimal, or hexadecimal after 0x.
TERN_API bool tern_yaml_int(const TernYaml *node, int64_t low, int64_t high, int64_t *value);
TERN_API bool tern_yaml_uint(const TernYaml *node, uint64_t high, uint64_t *value);
/// Correctly rounded. Also `.inf`, `-.inf` and `.nan`; a number too large for the type is an error.
TERN_API bool tern_yaml_float(const TernYaml *node, float *value);
TERN_API bool tern_yaml_double(const TernYaml *node, double *value);
/// Which of `names` the text is, in any letter case. The error suggests the nearest, or lists them. `what` is a noun
/// for it, such as "key".
TERN_API bool tern_yaml_choice(const TernYaml *node, const char *what, const char *const *names, size_t count,
                               size_t *index);
/// As tern_yaml_choice, for the node's key.
TERN_API bool tern_yaml_key_choice(const TernYaml *value, const char *what, const char *const *names, size_t count,
                                   size_t *index);
/// That the node is a map with no key but these, and none of them twice.
TERN_API bool tern_yaml_check_keys(const TernYaml *map, const char *const *names, size_t count);

// Writing. In a map, call tern_yaml_write_key before each value. One thread at a time.

typedef struct TernYamlWriter TernYamlWriter;

typedef enum TernYamlStyle {
    TERN_YAML_BLOCK, ///< A line for each item, unless it is inside a TERN_YAML_FLOW.
    TERN_YAML_FLOW,  ///< On one line, in brackets.
} TernYamlStyle;

TERN_API TernYamlWriter *tern_yaml_writer_create(void);
/// Destroys the writer and returns its text; free that with tern_free. `size` may be null.
TERN_API char *tern_yaml_writer_finish(TernYamlWriter *writer, size_t *size);

TERN_API void tern_yaml_begin_map(TernYamlWriter *writer, TernYamlStyle style);
TERN_API void tern_yaml_begin_list(TernYamlWriter *writer, TernYamlStyle style);
/// Ends the innermost map or list.
TERN_API void tern_yaml_end(TernYamlWriter *writer);
TERN_API void tern_yaml_write_key(TernYamlWriter *writer, const char *key);
/// Quoted where another reader might take it for something else. Bytes that are not UTF-8 become U+FFFD.
TERN_API void tern_yaml_write_text(TernYamlWriter *writer, const char *text);
TERN_API void tern_yaml_write_null(TernYamlWriter *writer);
TERN_API void tern_yaml_write_bool(TernYamlWriter *writer, bool value);
TERN_API void tern_yaml_write_int(TernYamlWriter *writer, int64_t value);
TERN_API void tern_yaml_write_uint(TernYamlWriter *writer, uint64_t value);
/// With few digits, which read back to the same bits, those of a NaN too.
TERN_API void tern_yaml_write_float(TernYamlWriter *writer, float value);
TERN_API void tern_yaml_write_double(TernYamlWriter *writer, double value);

#endif

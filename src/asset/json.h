// Typed reading of a JSON document, with messages that name the place. The first error sticks; after it, or for an
// absent value, a getter gives its fallback. So a run of getters needs one check, before their results are relied on.
#ifndef TERN_ASSET_JSON_H
#define TERN_ASSET_JSON_H

#include <jansson.h>
#include <tern/core.h>

enum {
    JSON_MAX_BYTES = 1 << 28,
    JSON_MAX_VALUES = 1 << 22,
};

typedef struct JsonDocument {
    const char *name; // Starts every message.
    json_t *root;
    bool failed;
} JsonDocument;

// A value and the way to it. It points to its parent, which must outlive it.
typedef struct Json {
    JsonDocument *document;
    json_t *value; // Null if absent.
    const struct Json *parent;
    const char *key; // Null for an item of an array.
    size_t index;
} Json;

// Returns the root, which must be an object. Release `document->root` with json_decref.
Json tern_json_parse(JsonDocument *document, const char *text, size_t size);
// The value as compact text, which the caller frees, or null if it is absent.
char *tern_json_dump(const Json *json);

// "file: place: cause", which the caller frees.
char *tern_json_message(const Json *json, const char *cause);
// Sets tern_error() unless the document has failed already, and returns false.
bool tern_json_fail(const Json *json, const char *format, ...) TERN_PRINTF(2, 3);

// A member whose value is `null` counts as absent.
Json tern_json_member(const Json *object, const char *key);
// The same, but absence is an error.
Json tern_json_need(const Json *object, const char *key);
Json tern_json_item(const Json *array, size_t index);
// The length of an array; 0 if it is absent.
uint32_t tern_json_length(const Json *array, uint32_t limit);

// These take the value itself, so that they can be given the result of the three above.
const char *tern_json_string(Json json, const char *fallback);
bool tern_json_bool(Json json);
float tern_json_float(Json json, float fallback);
uint32_t tern_json_uint(Json json, uint32_t low, uint32_t high, uint32_t fallback);
// An index into `count` things called `what`, or -1.
int32_t tern_json_index(Json json, uint32_t count, const char *what);
// The position of a string in `names`, which ends with null; 0 if it is absent.
uint32_t tern_json_choice(Json json, const char *const *names);
// Reads exactly `count` numbers. Leaves `out` alone if the array is absent.
void tern_json_floats(Json json, float *out, uint32_t count);

#endif

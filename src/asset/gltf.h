// The state that the parts of the glTF reader share. A function that returns false or null has failed the document.
#ifndef TERN_ASSET_GLTF_H
#define TERN_ASSET_GLTF_H

#include "image.h"
#include "json.h"
#include "pool.h"

#include <tern/asset/model.h>

// docs/models.md states these.
enum {
    GLTF_MAX_INPUT_BYTES = 1 << 30, // Of the model and every file that it names, together.
    GLTF_MAX_ITEMS = 1 << 20,       // Of any array.
    GLTF_MAX_FILES = 1 << 14,       // Of buffers, and of images.
    GLTF_MAX_ELEMENTS = 1 << 27,    // Of an accessor.
    GLTF_MAX_JOINTS = 1 << 16,
    GLTF_MAX_MORPHS = 1 << 12,
    GLTF_MAX_MARKS = 1 << 10, // Of a clip.
    GLTF_MAX_DRAWS = 1 << 20,
    GLTF_MAX_EXTENSIONS = 1 << 10,
    GLTF_MAX_WARNINGS = 100,
};

typedef enum ComponentType {
    COMPONENT_I8 = 5120,
    COMPONENT_U8,
    COMPONENT_I16,
    COMPONENT_U16,
    COMPONENT_U32 = 5125,
    COMPONENT_FLOAT,
} ComponentType;

// What a use of an accessor accepts: some shapes and one kind of number.
enum {
    ACCEPT_SCALAR = 1 << 0,
    ACCEPT_VEC2 = 1 << 1,
    ACCEPT_VEC3 = 1 << 2,
    ACCEPT_VEC4 = 1 << 3,
    ACCEPT_MAT4 = 1 << 6,
    ACCEPT_REALS = 0,
    ACCEPT_UNSIGNED = 1 << 7,
};

typedef struct BufferView {
    Bytes bytes;
    uint32_t stride; // 0 if tightly packed.
} BufferView;

typedef struct Accessor {
    uint32_t index, count, shape, width;
    ComponentType component;
    bool normalized;
    bool ready;          // False until zeros have stood in for a missing view, and sparse elements are in place.
    const uint8_t *data; // `count` elements, all inside their view.
    size_t element_size, stride;
    const float *keys; // Every element, once a clip has read it.
    bool rises;        // The keys are known to be fit for times.
} Accessor;

// What each node that draws a mesh group must check and count.
typedef struct GroupFacts {
    const float *weights; // Null for zeros.
    uint32_t joints_needed;
    uint64_t pose_steps;
} GroupFacts;

typedef struct Gltf {
    const TernFiles *files;
    const char *folder;
    TernModelDataOptions options;
    JsonDocument document;
    Json root;
    TernModelData *model;
    Pool *kept;   // Lives as long as the model.
    Pool scratch; // Lives until it is read.
    uint64_t input_bytes, spent_bytes;

    Bytes binary_chunk;
    TernNameMap file_by_path; // Indices into `files_read`.
    TERN_ARRAY(Bytes) files_read;
    uint32_t buffer_count, view_count, accessor_count;
    Bytes *buffers;
    BufferView *views;
    Accessor *accessors;
    GroupFacts *groups;
    bool *image_used;
    TernNameMap features_seen;
    TERN_ARRAY(const char *) features;
} Gltf;

TERN_INLINE bool gltf_ok(const Gltf *gltf)
{
    return !gltf->document.failed;
}

// gltf.c

// Counts memory or work against what a file of this size may ask for.
bool tern_gltf_spend(Gltf *gltf, const Json *place, uint64_t bytes);
// Zeroed and counted. Null after any failure.
void *tern_gltf_alloc(Gltf *gltf, Pool *pool, const Json *place, uint64_t count, size_t size);
#define GLTF_NEW(gltf, pool, place, Type, count) \
    ((Type *)tern_gltf_alloc((gltf), (pool), (place), (count), sizeof(Type)))
// Room for one struct per item of `array`. `*count` is 0 after any failure.
void *tern_gltf_table(Gltf *gltf, Pool *pool, const Json *array, size_t size, uint32_t *count);
const char *tern_gltf_name(Gltf *gltf, const Json *object);
const char *tern_gltf_extras(Gltf *gltf, const Json *object);
void tern_gltf_warn(Gltf *gltf, const Json *place, const char *format, ...) TERN_PRINTF(3, 4);
// Adds a word to the model's features.
void tern_gltf_note(Gltf *gltf, const char *format, ...) TERN_PRINTF(2, 3);

// gltf_uri.c

typedef enum UriResult {
    URI_READ,
    URI_UNREADABLE, // tern_error() gives the cause, and the document has not failed.
    URI_FAILED,
} UriResult;

// Gives a file the same bytes every time. `*path` lives with the scratch pool, and is null for a data URI.
UriResult tern_gltf_read_uri(Gltf *gltf, const Json *uri, Bytes *bytes, const char **path);

// gltf_buffers.c

// Returns the JSON of a .glb or a .gltf file, and notes the former's binary chunk.
Bytes tern_gltf_open_container(Gltf *gltf, Bytes file);
void tern_gltf_read_buffers(Gltf *gltf);
// Null if `reference` is absent.
const BufferView *tern_gltf_view(const Gltf *gltf, Json reference);

// gltf_accessors.c. Where `rows` is taken it lists the elements to read, and null means the first `count`.

void tern_gltf_read_accessors(Gltf *gltf);
// Ready to read. Null if `reference` is absent.
Accessor *tern_gltf_accessor(Gltf *gltf, const Json *reference, uint32_t accepted);
uint32_t tern_accessor_uint(const Accessor *accessor, uint32_t row, uint32_t component);
// Writes each element at the start of `out_width` floats. Fails at `place` on a number that is not finite.
bool tern_accessor_floats(const Accessor *accessor, const Json *place, const uint32_t *rows, uint32_t count, float *out,
                          uint32_t out_width);

// The other steps, in their order.

void tern_gltf_list_images(Gltf *gltf);
void tern_gltf_read_materials(Gltf *gltf);
void tern_gltf_read_meshes(Gltf *gltf);
void tern_gltf_read_skins(Gltf *gltf);
void tern_gltf_read_cameras(Gltf *gltf);
void tern_gltf_read_lights(Gltf *gltf);
void tern_gltf_read_nodes(Gltf *gltf);
void tern_gltf_read_scenes(Gltf *gltf);
void tern_gltf_read_clips(Gltf *gltf);
void tern_gltf_read_images(Gltf *gltf);

#endif

// Writes small glTF files for tests. JSON is given with ' for ", and without the parts that the builder adds:
// `asset`, and `buffers`, `bufferViews` and `accessors` if there are any.
#ifndef TERN_TESTS_BUILDER_H
#define TERN_TESTS_BUILDER_H

#include "support/test.h"

#include <tern/asset.h>

enum {
    I8 = 5120,
    U8,
    I16,
    U16,
    U32 = 5125,
    F32,
};

// Zero is empty. The functions that take a `body` use it up.
typedef struct Builder {
    TernText bin, views, accessors;
    int view_count, accessor_count;
} Builder;

// These return the new item's index.
int add_view(Builder *b, const void *data, size_t size, int stride);
int add_accessor(Builder *b, const char *members);
// `type` may go on with more members, as in "VEC3','normalized':true,'name':'".
int add_array(Builder *b, const char *type, int component, const void *data, size_t size);
#define ADD(b, type, component, Type, ...) \
    add_array((b), (type), (component), (const Type[]){__VA_ARGS__}, sizeof((const Type[]){__VA_ARGS__}))
#define ADD_FLOATS(b, type, ...) ADD(b, type, F32, float, __VA_ARGS__)
#define NORMALIZED(type) type "','normalized':true,'name':'"

// Accessor 0 holds the corners (0, 0, 0), (1, 0, 0) and (0, 1, 0), which TRIANGLE makes into mesh 0.
Builder triangle_builder(void);
#define TRIANGLE "'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}]"

// The buffer's URI is `uri`, followed by its bytes in base64 if that ends with a comma.
TernText build_gltf(Builder *b, const char *body, const char *uri);
TernText build_glb(Builder *b, const char *body);

// Reads "test.gltf" from memory, with its buffer in "test.bin". Null if it is refused.
TernModelData *try_model(Builder *b, const char *body);
// The same, but it must be read.
TernModelData *load_model(Builder *b, const char *body);
// Fails the test with tern_error() unless there is a sound model.
TernModelData *checked(TernModelData *model);

// Gives the PNG chunk at `start` the checksum that the specification defines, a bit at a time.
void seal_chunk(TernText *file, size_t start, size_t length);

// Keeps a small file for the fuzzers, if the variable TERN_FUZZ_SEEDS names a folder.
void keep_seed(const void *bytes, size_t size);

#define assert_vec3(v, ex, ey, ez) \
    (assert_near((v).x, (ex), 1e-5), assert_near((v).y, (ey), 1e-5), assert_near((v).z, (ez), 1e-5))

#endif

// Matches a shader's inputs with the attributes of a draw's streams, by meaning. Needs no context.
#ifndef TERN_GFX_LAYOUT_H
#define TERN_GFX_LAYOUT_H

#include <epoxy/gl.h>
#include <tern/gfx.h>

enum {
    /// GL leaves unaligned attributes undefined, and hardware that fetches whole words reads them wrongly.
    VERTEX_ALIGNMENT = 4
};

/// One attribute location; a matrix takes several.
typedef struct VertexInput {
    uint8_t location, meaning, index;
    bool integer;
} VertexInput;

typedef struct VertexInputs {
    VertexInput items[TERN_MAX_VERTEX_ATTRIBUTES];
    int count;
} VertexInputs;

typedef struct VertexBinding {
    GLuint location;
    int stream;
    uint32_t offset;
    GLint components;
    GLenum type;
    bool normalized, integer;
} VertexBinding;

typedef struct VertexPlan {
    VertexBinding bindings[TERN_MAX_VERTEX_ATTRIBUTES];
    int count;
    /// Bytes that are read of each stream's last vertex; 0 for a stream that the shader ignores.
    uint32_t extents[TERN_MAX_VERTEX_STREAMS];
} VertexPlan;

/// Reads a name such as `a_uv1`. These return false and set tern_error() on failure.
bool tern_gl_parse_input_name(const char *name, TernVertexMeaning *meaning, uint32_t *index);
bool tern_gl_plan_vertices(const VertexInputs *inputs, const TernVertexStream *streams, VertexPlan *plan);

int tern_gl_stream_count(const TernVertexStream *streams);
/// Null if no stream has it. `stream` may be null.
const TernVertexAttribute *tern_gl_find_attribute(const TernVertexStream *streams, TernVertexMeaning meaning,
                                                  uint32_t index, int *stream);
uint64_t tern_gl_layout_hash(const TernVertexLayout *layout);

#endif

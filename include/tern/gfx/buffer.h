/// Buffers, and the layout of the vertices in them.
#ifndef TERN_GFX_BUFFER_H
#define TERN_GFX_BUFFER_H

#include <tern/gfx/device.h>

/// Zero is null.
TERN_HANDLE(TernBuffer);

typedef enum TernBufferKind {
    TERN_BUFFER_VERTEX, ///< Vertices or instances.
    TERN_BUFFER_INDEX16,
    TERN_BUFFER_INDEX32,
    TERN_BUFFER_UNIFORM,
} TernBufferKind;

typedef struct TernBufferDesc {
    const void *data; ///< Null leaves the buffer zero.
    size_t size;      ///< Bytes, below 2 GiB. A dynamic buffer may start empty.
    TernBufferKind kind;
    /// It changes often. The device keeps no copy of its vertices or uniforms; after a lost context a restore callback
    /// refills it.
    bool dynamic;
    const char *label; ///< Names it in messages.
} TernBufferDesc;

typedef enum TernMapMode {
    /// Forgets the contents, while draws already made keep theirs. The buffer grows if the range needs it.
    TERN_MAP_DISCARD,
    /// Keeps the rest. The caller promises that no draw since the last discard read this range.
    TERN_MAP_NO_OVERWRITE,
} TernMapMode;

TERN_API TernBuffer tern_buffer_create(TernGfx *gfx, const TernBufferDesc *desc);
/// Accepts null and stale handles.
TERN_API void tern_buffer_destroy(TernGfx *gfx, TernBuffer buffer);
TERN_API bool tern_buffer_is_valid(const TernGfx *gfx, TernBuffer buffer);
/// Bytes; 0 for a stale handle.
TERN_API size_t tern_buffer_size(const TernGfx *gfx, TernBuffer buffer);

/// Replaces a range of bytes. Draws already made see the old ones.
TERN_API bool tern_buffer_write(TernGfx *gfx, TernBuffer buffer, size_t offset, const void *data, size_t size);
/// Waits for the GPU.
TERN_API bool tern_buffer_read(TernGfx *gfx, TernBuffer buffer, size_t offset, void *data, size_t size);

/// Memory to fill for a range of a dynamic buffer, with no copy and no wait for the GPU; null if refused. Any thread
/// may write it, none may read it, and the buffer cannot be drawn until it is unmapped.
TERN_API void *tern_buffer_map(TernGfx *gfx, TernBuffer buffer, size_t offset, size_t size, TernMapMode mode);
TERN_API bool tern_buffer_unmap(TernGfx *gfx, TernBuffer buffer);

// Vertex layouts.

/// What an attribute holds. A vertex shader asks for one by naming its input `a_` and the meaning in lower case, then
/// the index, which may be left out if 0: `a_position`, `a_uv1`, `a_custom3`. A matrix or array input takes one index
/// for each column or element, counting up from its own.
typedef enum TernVertexMeaning {
    TERN_VERTEX_POSITION,
    TERN_VERTEX_NORMAL,
    TERN_VERTEX_TANGENT,
    TERN_VERTEX_BINORMAL,
    TERN_VERTEX_UV,
    TERN_VERTEX_COLOR,
    TERN_VERTEX_JOINTS,
    TERN_VERTEX_WEIGHTS,
    TERN_VERTEX_TRANSFORM, ///< An instance's matrix. Stock effects read four columns, indices 0 to 3.
    TERN_VERTEX_DEPTH,
    TERN_VERTEX_FOG,
    TERN_VERTEX_POINT_SIZE,
    TERN_VERTEX_SAMPLE,
    TERN_VERTEX_TESSELLATE_FACTOR,
    TERN_VERTEX_CUSTOM,
    TERN_VERTEX_MEANING_COUNT,
} TernVertexMeaning;

/// Any format feeds a float input; only those marked as integers feed an integer input.
typedef enum TernVertexFormat {
    TERN_VERTEX_FLOAT = 1,
    TERN_VERTEX_FLOAT2,
    TERN_VERTEX_FLOAT3,
    TERN_VERTEX_FLOAT4,
    TERN_VERTEX_HALF2,
    TERN_VERTEX_HALF4,
    TERN_VERTEX_UBYTE4_NORM, ///< TernColor8.
    TERN_VERTEX_BYTE4_NORM,
    TERN_VERTEX_SHORT2_NORM,
    TERN_VERTEX_SHORT4_NORM,
    TERN_VERTEX_USHORT2_NORM,
    TERN_VERTEX_USHORT4_NORM,
    TERN_VERTEX_UBYTE4, ///< This and those below are integers.
    TERN_VERTEX_SHORT2,
    TERN_VERTEX_SHORT4,
    TERN_VERTEX_USHORT4,
    TERN_VERTEX_UINT,
    TERN_VERTEX_UINT4,
    TERN_VERTEX_FORMAT_COUNT,
} TernVertexFormat;

enum {
    TERN_MAX_VERTEX_ATTRIBUTES = 16
};

typedef struct TernVertexAttribute {
    TernVertexMeaning meaning;
    TernVertexFormat format; ///< Zero ends the layout's list.
    uint32_t offset;         ///< Bytes from the start of the vertex; a multiple of 4.
    uint32_t index;          ///< Tells attributes of one meaning apart; below 16.
} TernVertexAttribute;

typedef struct TernVertexLayout {
    uint32_t stride; ///< Bytes from one vertex to the next: a multiple of 4, up to 2,048. Required.
    TernVertexAttribute attributes[TERN_MAX_VERTEX_ATTRIBUTES];
} TernVertexLayout;

#endif

/// Clears, draws and queries.
#ifndef TERN_GFX_DRAW_H
#define TERN_GFX_DRAW_H

#include <tern/gfx/effect.h>
#include <tern/gfx/stock.h>

// Rectangles here are in logical units on the back buffer and in pixels on any other target.

/// The size of the current target in those units.
TERN_API TernVec2 tern_gfx_target_size(TernGfx *gfx);
/// The rectangle that clip space covers; null is the whole target. Refuses one past the driver's size limit.
TERN_API bool tern_gfx_set_viewport(TernGfx *gfx, const TernRect *viewport);
/// The depths, from 0 to 1, that the near and far planes are stored as.
TERN_API bool tern_gfx_set_depth_range(TernGfx *gfx, float z_near, float z_far);
/// Draws stay inside this rectangle; null ends that.
TERN_API bool tern_gfx_set_scissor(TernGfx *gfx, const TernRect *scissor);

enum {
    TERN_CLEAR_COLOR = 1,
    TERN_CLEAR_DEPTH = 2,
    TERN_CLEAR_STENCIL = 4,
};

typedef struct TernClear {
    uint32_t parts;  ///< TERN_CLEAR_ bits. Buffers that the target lacks are skipped.
    TernColor color; ///< For every colour target; linear on an sRGB one.
    float depth;     ///< From 0 to 1. The far plane is 1.
    uint8_t stencil;
    const TernRect *area; ///< Default: the whole target.
} TernClear;

// A clear ignores write masks, viewport and scissor. Letterbox bars become black.

/// Sets the colour, the depth to the far end of the depth range, and the stencil to 0.
TERN_API bool tern_gfx_clear(TernGfx *gfx, TernColor color);
TERN_API bool tern_gfx_clear_parts(TernGfx *gfx, const TernClear *clear);

typedef enum TernTopology {
    TERN_TOPOLOGY_TRIANGLES,
    TERN_TOPOLOGY_TRIANGLE_STRIP,
    TERN_TOPOLOGY_LINES,
    TERN_TOPOLOGY_LINE_STRIP,
    TERN_TOPOLOGY_POINTS, ///< One pixel wide, or as wide as a vertex shader's gl_PointSize.
} TernTopology;

enum {
    TERN_MAX_VERTEX_STREAMS = 8
};

typedef struct TernVertexStream {
    TernBuffer buffer;
    const TernVertexLayout *layout; ///< Null ends the draw's list of streams.
    size_t offset;                  ///< Bytes before the first vertex or instance; a multiple of 4.
    uint32_t instance_step;         ///< 0 advances per vertex; n advances once every n instances.
} TernVertexStream;

/// Everything that a draw needs: nothing carries over from the one before, except the effect's uniforms.
typedef struct TernDraw {
    TernEffect effect;            ///< Give this or `stock`.
    const TernStockEffect *stock; ///< Read during the call.
    const TernDrawState *state;   ///< Null is a zeroed state.
    TernTopology topology;
    /// May be empty if the vertex shader needs only gl_VertexID.
    TernVertexStream streams[TERN_MAX_VERTEX_STREAMS];
    TernBuffer indices;    ///< Null draws the vertices in order.
    uint32_t first, count; ///< Of indices, or without them of vertices. A count of 0 draws nothing.
    int32_t base_vertex;   ///< Added to each index.
    /// Zero draws once, or not at all if a stream has an `instance_step`.
    uint32_t instances;
} TernDraw;

/// Checks the whole draw, then makes it. Refuses a stale handle, a layout that lacks what the effect reads, a range or
/// index outside a buffer, a sampler or block with nothing to read, and sampling a texture that is being drawn to.
TERN_API bool tern_gfx_draw(TernGfx *gfx, const TernDraw *draw);

// Queries.

/// Zero is null.
TERN_HANDLE(TernGpuQuery);

typedef enum TernGpuQueryKind {
    TERN_GPU_QUERY_SAMPLES, ///< Counts samples that pass the depth and stencil tests. One may run at a time.
    TERN_GPU_QUERY_TIME,    ///< Nanoseconds on the GPU. These may nest and overlap.
} TernGpuQueryKind;

TERN_API TernGpuQuery tern_gpu_query_create(TernGfx *gfx, TernGpuQueryKind kind);
/// Accepts null and stale handles.
TERN_API void tern_gpu_query_destroy(TernGfx *gfx, TernGpuQuery query);
TERN_API bool tern_gpu_query_begin(TernGfx *gfx, TernGpuQuery query);
TERN_API bool tern_gpu_query_end(TernGfx *gfx, TernGpuQuery query);
/// Whether the query has ended and its result would come without waiting.
TERN_API bool tern_gpu_query_ready(TernGfx *gfx, TernGpuQuery query);
/// Waits for the result. Refuses a query that has not ended, or whose context was lost since.
TERN_API bool tern_gpu_query_result(TernGfx *gfx, TernGpuQuery query, uint64_t *result);

#endif

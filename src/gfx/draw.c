// A draw: checked as a whole, then made.
#include "internal.h"

static uint32_t instance_count(const TernDraw *draw, const VertexSource *source)
{
    for (int i = 0; i < source->stream_count; i++) {
        if (draw->streams[i].instance_step) {
            return draw->instances;
        }
    }
    return TERN_MAX(draw->instances, 1);
}

static size_t index_size(const Buffer *indices)
{
    return indices->kind == TERN_BUFFER_INDEX16 ? 2 : 4;
}

/// Finds the last vertex that the draw reads.
static bool check_vertex_range(const TernDraw *draw, Buffer *indices, int64_t *last)
{
    const uint64_t end = (uint64_t)draw->first + draw->count;
    if (end > INT32_MAX || draw->instances > INT32_MAX) {
        return tern_set_error("first + count and instances must stay below 2^31");
    }
    if (!indices) {
        *last = (int64_t)end - 1;
        return draw->base_vertex == 0 || tern_set_error("base_vertex needs indices; without them use first");
    }
    if (end > indices->size / index_size(indices)) {
        return tern_set_error("%u indices from %u are outside the %zu of \"%s\"", draw->count, draw->first,
                              indices->size / index_size(indices), indices->label);
    }
    uint32_t range[2];
    tern_gl_index_range(indices, draw->first, draw->count, range);
    *last = (int64_t)range[1] + draw->base_vertex;
    return (int64_t)range[0] + draw->base_vertex >= 0 ||
           tern_set_error("index %u with a base vertex of %d is before the first vertex", range[0], draw->base_vertex);
}

static bool check_ranges(const TernDraw *draw, const VertexSource *source, uint32_t instances)
{
    int64_t last_vertex = 0;
    if (!check_vertex_range(draw, source->indices, &last_vertex)) {
        return false;
    }
    for (int i = 0; i < source->stream_count; i++) {
        const TernVertexStream *stream = &draw->streams[i];
        const Buffer *buffer = source->buffers[i];
        const uint64_t last = stream->instance_step ? (instances - 1) / stream->instance_step : (uint64_t)last_vertex;
        const uint64_t needed = last * stream->layout->stride + source->plan->extents[i];
        if (source->plan->extents[i] && (stream->offset > buffer->size || needed > buffer->size - stream->offset)) {
            return tern_set_error("%s %llu of stream %d, from offset %zu, is outside the %zu bytes of \"%s\"",
                                  stream->instance_step ? "instance" : "vertex", (unsigned long long)last, i,
                                  stream->offset, buffer->size, buffer->label);
        }
    }
    return true;
}

static void submit(const TernDraw *draw, GLenum mode, const Buffer *indices, GLsizei instances)
{
    if (indices) {
        const GLenum type = indices->kind == TERN_BUFFER_INDEX16 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT;
        glDrawElementsInstancedBaseVertex(mode, (GLsizei)draw->count, type,
                                          offset_pointer(draw->first * index_size(indices)), instances,
                                          draw->base_vertex);
    } else {
        glDrawArraysInstanced(mode, (GLint)draw->first, (GLsizei)draw->count, instances);
    }
}

static Effect *find_effect(TernGfx *gfx, const TernDraw *draw)
{
    if (!draw->stock) {
        return pool_require(&gfx->effects, HANDLE_ID(draw->effect), "effect");
    }
    if (draw->effect.generation) {
        tern_set_error("it has both an effect and a stock effect; give one");
        return NULL;
    }
    return tern_gl_stock_effect(gfx, draw);
}

bool tern_gfx_draw(TernGfx *gfx, const TernDraw *draw)
{
    open_frame(gfx);
    Effect *effect = require_context(gfx) ? find_effect(gfx, draw) : NULL;
    if (!effect) {
        return tern_gl_refuse(gfx, "draw");
    }
    VertexSource source;
    GLenum mode = 0;
    if (!tern_gl_map_topology(draw->topology, &mode) || !tern_gl_choose_state(gfx, draw->state) ||
        !tern_gl_find_vertices(gfx, draw, effect, &source) || !tern_gl_check_uniforms(gfx, effect)) {
        return tern_gl_refuse(gfx, "draw with \"%s\"", effect->label);
    }
    const uint32_t instances = instance_count(draw, &source);
    if (draw->count == 0 || instances == 0) {
        return true;
    }
    if (!check_ranges(draw, &source, instances) || !tern_gl_check_viewport(gfx, gfx->destination.viewport)) {
        return tern_gl_refuse(gfx, "draw with \"%s\"", effect->label);
    }

    tern_gl_apply_state(gfx, effect);
    tern_gl_apply_uniforms(gfx, effect);
    tern_gl_bind_vertices(gfx, draw, &source);
    if (mode == GL_POINTS) {
        tern_gl_enable(gfx, GL_PROGRAM_POINT_SIZE, &gfx->gl.point_size, effect->sets_point_size);
    }
    submit(draw, mode, source.indices, (GLsizei)instances);
    gfx->destination.changed = true;
    gfx->stats.draw_calls++;
    gfx->stats.primitives += (uint64_t)tern_gl_primitive_count(draw->topology, draw->count) * instances;
    return true;
}

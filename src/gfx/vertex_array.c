// One GL vertex array for each binding of shader inputs to buffers. Offsets are not part of a binding, so that
// streaming through a buffer moves pointers instead of making arrays.
#include "internal.h"

static VertexArray *find(const TernGfx *gfx, uint64_t key)
{
    uint64_t address = 0;
    VertexArray *array = NULL;
    if (tern_map_get(&gfx->vertex_arrays, key, &address)) {
        const uintptr_t bits = (uintptr_t)address;
        memcpy((void *)&array, &bits, sizeof bits);
    }
    return array;
}

static bool find_indices(const TernGfx *gfx, const TernDraw *draw, VertexSource *source)
{
    source->indices = NULL;
    if (!draw->indices.generation) {
        return true;
    }
    source->indices = tern_gl_usable_buffer(gfx, draw->indices, "index buffer");
    return source->indices &&
           (source->indices->kind == TERN_BUFFER_INDEX16 || source->indices->kind == TERN_BUFFER_INDEX32 ||
            tern_set_error("\"%s\" is not an index buffer", source->indices->label));
}

bool tern_gl_find_vertices(const TernGfx *gfx, const TernDraw *draw, const Effect *effect, VertexSource *source)
{
    if (!find_indices(gfx, draw, source)) {
        return false;
    }
    uint64_t key = tern_hash_combine(effect->inputs_hash, HANDLE_KEY(draw->indices));
    const int count = source->stream_count = tern_gl_stream_count(draw->streams);
    for (int i = 0; i < count; i++) {
        const TernVertexStream *stream = &draw->streams[i];
        Buffer *buffer = source->buffers[i] = tern_gl_usable_buffer(gfx, stream->buffer, "vertex buffer");
        if (!buffer) {
            return tern_set_error("in stream %d %s", i, tern_error());
        }
        if (buffer->kind != TERN_BUFFER_VERTEX) {
            return tern_set_error("\"%s\" in stream %d is not a vertex buffer", buffer->label, i);
        }
        if (stream->offset % VERTEX_ALIGNMENT != 0) {
            return tern_set_error("stream %d starts at offset %zu, which is no multiple of 4", i, stream->offset);
        }
        key = tern_hash_combine(key, HANDLE_KEY(stream->buffer));
        key = tern_hash_combine(key + stream->instance_step, tern_gl_layout_hash(stream->layout));
    }
    if (count < TERN_MAX_VERTEX_STREAMS && draw->streams[count].buffer.generation) {
        return tern_set_error("stream %d has a buffer and no layout", count);
    }
    for (int i = count + 1; i < TERN_MAX_VERTEX_STREAMS; i++) {
        if (draw->streams[i].layout || draw->streams[i].buffer.generation) {
            return tern_set_error("stream %d is empty and stream %d is not; fill them from 0", count, i);
        }
    }
    source->key = key;
    source->array = find(gfx, key);
    source->plan = source->array ? &source->array->plan : &source->new_plan;
    return source->array || tern_gl_plan_vertices(&effect->inputs, draw->streams, &source->new_plan);
}

static void remember(const TernGfx *gfx, Buffer *buffer, uint64_t key)
{
    // A long-lived buffer drawn with many short-lived ones would otherwise gather their keys for ever.
    if (buffer->vertex_arrays.count == buffer->vertex_arrays.capacity) {
        for (size_t i = buffer->vertex_arrays.count; i-- > 0;) {
            if (!find(gfx, buffer->vertex_arrays.items[i])) {
                tern_array_swap_remove(&buffer->vertex_arrays, i);
            }
        }
        tern_array_reserve(&buffer->vertex_arrays, 2 * buffer->vertex_arrays.count);
    }
    tern_array_push(&buffer->vertex_arrays, key);
}

static void bind(TernGfx *gfx, const VertexArray *array)
{
    if (cache_set(gfx, &gfx->gl.vertex_array, array->name)) {
        glBindVertexArray(array->name);
    }
}

static VertexArray *create(TernGfx *gfx, const TernDraw *draw, const VertexSource *source)
{
    VertexArray *array = TERN_NEW(VertexArray);
    array->plan = *source->plan;
    memset(array->offsets, 0xFF, sizeof array->offsets);
    glGenVertexArrays(1, &array->name);
    bind(gfx, array);
    tern_map_set(&gfx->vertex_arrays, source->key, (uintptr_t)array);
    for (int i = 0; i < array->plan.count; i++) {
        const VertexBinding *binding = &array->plan.bindings[i];
        glEnableVertexAttribArray(binding->location);
        glVertexAttribDivisor(binding->location, draw->streams[binding->stream].instance_step);
    }
    for (int i = 0; i < source->stream_count; i++) {
        remember(gfx, source->buffers[i], source->key);
    }
    if (source->indices) {
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, source->indices->name);
        remember(gfx, source->indices, source->key);
    }
    return array;
}

static void point_at(TernGfx *gfx, const VertexPlan *plan, int index, const TernVertexStream *stream, GLuint buffer)
{
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    gfx->stats.state_calls++;
    for (int i = 0; i < plan->count; i++) {
        const VertexBinding *b = &plan->bindings[i];
        if (b->stream != index) {
            continue;
        }
        const void *start = offset_pointer(stream->offset + b->offset);
        const GLsizei stride = (GLsizei)stream->layout->stride;
        if (b->integer) {
            glVertexAttribIPointer(b->location, b->components, b->type, stride, start);
        } else {
            glVertexAttribPointer(b->location, b->components, b->type, b->normalized, stride, start);
        }
        gfx->stats.state_calls++;
    }
}

void tern_gl_bind_vertices(TernGfx *gfx, const TernDraw *draw, const VertexSource *source)
{
    VertexArray *array = source->array ? source->array : create(gfx, draw, source);
    bind(gfx, array);
    for (int i = 0; i < source->stream_count; i++) {
        if (array->plan.extents[i] && array->offsets[i] != draw->streams[i].offset) {
            array->offsets[i] = draw->streams[i].offset;
            point_at(gfx, &array->plan, i, &draw->streams[i], source->buffers[i]->name);
        }
    }
}

static void destroy(TernGfx *gfx, VertexArray *array)
{
    if (!gfx->lost) {
        glDeleteVertexArrays(1, &array->name);
    }
    if (gfx->gl.vertex_array == array->name) {
        gfx->gl.vertex_array = 0;
    }
    tern_free(array);
}

void tern_gl_release_vertex_array(TernGfx *gfx, uint64_t key)
{
    VertexArray *array = find(gfx, key);
    if (array) {
        destroy(gfx, array);
        tern_map_remove(&gfx->vertex_arrays, key);
    }
}

void tern_gl_release_vertex_arrays(TernGfx *gfx)
{
    uint64_t key = 0, address = 0;
    for (size_t cursor = 0; tern_map_next(&gfx->vertex_arrays, &cursor, &key, &address);) {
        destroy(gfx, find(gfx, key));
    }
    tern_map_clear(&gfx->vertex_arrays);
}

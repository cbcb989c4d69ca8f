// Vertex, index and uniform buffers. They are edited through GL_COPY_WRITE_BUFFER, which no draw depends on.
#include "internal.h"
#include "prefetch.h"

enum {
    MAX_BUFFER_BYTES = INT32_MAX,
    MAX_CACHED_RANGES = 4096,
};

static bool holds_indices(const Buffer *buffer)
{
    return buffer->kind == TERN_BUFFER_INDEX16 || buffer->kind == TERN_BUFFER_INDEX32;
}

static void define_storage(const Buffer *buffer, size_t size, const void *data)
{
    glBindBuffer(GL_COPY_WRITE_BUFFER, buffer->name);
    glBufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)size, data, buffer->dynamic ? GL_STREAM_DRAW : GL_STATIC_DRAW);
}

bool tern_gl_build_buffer(TernGfx *gfx, Buffer *buffer, const void *data)
{
    void *zeros = data || !buffer->size ? NULL : tern_try_alloc(buffer->size, 1);
    if (!data && buffer->size && !zeros) {
        return false;
    }
    tern_gl_drain_errors(gfx);
    glGenBuffers(1, &buffer->name);
    define_storage(buffer, buffer->size, data ? data : zeros);
    tern_free(zeros);
    gfx->stats.uploaded_bytes += buffer->size;
    return tern_gl_driver_agreed(gfx);
}

static void forget_index_ranges(Buffer *buffer)
{
    buffer->first_span = 0;
    tern_map_clear(&buffer->index_ranges);
}

void tern_gl_release_buffer(TernGfx *gfx, Buffer *buffer)
{
    if (!buffer || !buffer->name) {
        return;
    }
    for (size_t i = 0; i < buffer->vertex_arrays.count; i++) {
        tern_gl_release_vertex_array(gfx, buffer->vertex_arrays.items[i]);
    }
    if (!gfx->lost) {
        glDeleteBuffers(1, &buffer->name);
    }
    if (buffer->kind == TERN_BUFFER_UNIFORM) {
        memset(gfx->gl.blocks, 0xFF, sizeof gfx->gl.blocks);
    }
    forget_index_ranges(buffer);
    buffer->vertex_arrays.count = 0;
    buffer->name = 0;
    buffer->mapped = false;
}

void tern_gl_free_buffer(TernGfx *gfx, Buffer *buffer)
{
    if (!buffer) {
        return;
    }
    tern_gl_release_buffer(gfx, buffer);
    tern_map_free(&buffer->index_ranges);
    tern_array_free(&buffer->vertex_arrays);
    tern_free(buffer->copy);
    tern_free(buffer->label);
    tern_free(buffer);
}

static bool check_desc(const TernBufferDesc *desc)
{
    if ((unsigned)desc->kind > TERN_BUFFER_UNIFORM) {
        return tern_set_error("%d is not a TernBufferKind", (int)desc->kind);
    }
    return (desc->size <= MAX_BUFFER_BYTES && (desc->size > 0 || desc->dynamic)) ||
           tern_set_error("its size is %zu bytes, and must be from 1 to %d", desc->size, MAX_BUFFER_BYTES);
}

static bool fill(TernGfx *gfx, Buffer *buffer, const void *data)
{
    if (!buffer->dynamic || holds_indices(buffer)) {
        buffer->copy = tern_try_alloc(TERN_MAX(buffer->size, 1), 1);
        if (!buffer->copy) {
            return false;
        }
        if (data) {
            memcpy(buffer->copy, data, buffer->size);
        }
    }
    return tern_gl_build_buffer(gfx, buffer, buffer->copy ? buffer->copy : data);
}

TernBuffer tern_buffer_create(TernGfx *gfx, const TernBufferDesc *desc)
{
    const char *label = desc->label ? desc->label : "unnamed";
    if (require_context(gfx) && check_desc(desc)) {
        Buffer *buffer = TERN_NEW(Buffer);
        *buffer =
            (Buffer){.kind = desc->kind, .dynamic = desc->dynamic, .size = desc->size, .label = tern_text_copy(label)};
        if (fill(gfx, buffer, desc->data)) {
            const TernId id = tern_gl_pool_add(&gfx->buffers, buffer);
            return (TernBuffer){id.index, id.generation};
        }
        tern_gl_free_buffer(gfx, buffer);
    }
    tern_gl_refuse(gfx, "create the buffer \"%s\"", label);
    return (TernBuffer){0};
}

void tern_buffer_destroy(TernGfx *gfx, TernBuffer buffer)
{
    tern_gl_enter(gfx);
    tern_gl_free_buffer(gfx, pool_get(&gfx->buffers, HANDLE_ID(buffer)));
    tern_gl_pool_remove(&gfx->buffers, HANDLE_ID(buffer));
}

bool tern_buffer_is_valid(const TernGfx *gfx, TernBuffer buffer)
{
    return pool_get(&gfx->buffers, HANDLE_ID(buffer)) != NULL;
}

size_t tern_buffer_size(const TernGfx *gfx, TernBuffer buffer)
{
    const Buffer *record = pool_get(&gfx->buffers, HANDLE_ID(buffer));
    return record ? record->size : 0;
}

Buffer *tern_gl_usable_buffer(const TernGfx *gfx, TernBuffer handle, const char *noun)
{
    Buffer *buffer = pool_require(&gfx->buffers, HANDLE_ID(handle), noun);
    if (buffer && buffer->mapped) {
        tern_set_error("the %s \"%s\" is mapped; unmap it first", noun, buffer->label);
        return NULL;
    }
    return buffer;
}

void tern_gl_prefetch_buffer(const TernGfx *gfx, TernBuffer handle)
{
    const Buffer *buffer = pool_get(&gfx->buffers, HANDLE_ID(handle));
    if (buffer) {
        __builtin_prefetch(buffer);
        __builtin_prefetch(&buffer->first_range);
    }
}

static Buffer *open_buffer(TernGfx *gfx, TernBuffer handle)
{
    return require_context(gfx) ? tern_gl_usable_buffer(gfx, handle, "buffer") : NULL;
}

static bool check_range(const Buffer *buffer, size_t offset, size_t size, size_t limit)
{
    return (offset <= limit && size <= limit - offset) ||
           tern_set_error("%zu bytes at offset %zu are outside the %zu that \"%s\" can hold", size, offset, limit,
                          buffer->label);
}

static void upload(TernGfx *gfx, Buffer *buffer, size_t offset, const void *data, size_t size)
{
    if (offset == 0 && size == buffer->size) {
        // New storage lets draws in flight keep the old, with no wait.
        define_storage(buffer, size, data);
    } else {
        glBindBuffer(GL_COPY_WRITE_BUFFER, buffer->name);
        glBufferSubData(GL_COPY_WRITE_BUFFER, (GLintptr)offset, (GLsizeiptr)size, data);
    }
    forget_index_ranges(buffer);
    gfx->stats.uploaded_bytes += size;
}

bool tern_buffer_write(TernGfx *gfx, TernBuffer buffer, size_t offset, const void *data, size_t size)
{
    TERN_ASSERT(data || !size, "a buffer's bytes cannot come from null");
    Buffer *record = open_buffer(gfx, buffer);
    if (!record || !check_range(record, offset, size, record->size)) {
        return tern_gl_refuse(gfx, "write to a buffer");
    }
    if (size && record->copy) {
        memcpy(record->copy + offset, data, size);
    }
    if (size) {
        upload(gfx, record, offset, data, size);
    }
    return true;
}

bool tern_buffer_read(TernGfx *gfx, TernBuffer buffer, size_t offset, void *data, size_t size)
{
    TERN_ASSERT(data || !size, "a buffer's bytes cannot go to null");
    const Buffer *record = open_buffer(gfx, buffer);
    if (!record || !check_range(record, offset, size, record->size)) {
        return tern_gl_refuse(gfx, "read a buffer");
    }
    glBindBuffer(GL_COPY_WRITE_BUFFER, record->name);
    glGetBufferSubData(GL_COPY_WRITE_BUFFER, (GLintptr)offset, (GLsizeiptr)size, data);
    return true;
}

static bool grow(TernGfx *gfx, Buffer *buffer, size_t needed)
{
    const size_t size = TERN_MIN(TERN_MAX(needed, buffer->size + buffer->size / 2), (size_t)MAX_BUFFER_BYTES);
    if (buffer->copy) {
        uint8_t *copy = tern_try_alloc(size, 1);
        if (!copy) {
            return false;
        }
        tern_free(buffer->copy);
        buffer->copy = copy;
    }
    tern_gl_drain_errors(gfx);
    define_storage(buffer, size, buffer->copy);
    buffer->size = tern_gl_drain_errors(gfx) == GL_NO_ERROR ? size : 0;
    return buffer->size || tern_set_error("the driver has no memory for %zu bytes of \"%s\"", size, buffer->label);
}

static void *map(TernGfx *gfx, Buffer *buffer, size_t offset, size_t size, TernMapMode mode)
{
    const bool discard = mode == TERN_MAP_DISCARD;
    if (!buffer->dynamic || size == 0 || (unsigned)mode > TERN_MAP_NO_OVERWRITE) {
        tern_set_error("\"%s\" must be dynamic, the size above 0 and the mode a TernMapMode", buffer->label);
        return NULL;
    }
    if (!check_range(buffer, offset, size, discard ? MAX_BUFFER_BYTES : buffer->size) ||
        (offset + size > buffer->size && !grow(gfx, buffer, offset + size))) {
        return NULL;
    }
    if (buffer->copy) {
        return buffer->copy + offset;
    }
    const GLbitfield access =
        discard ? GL_MAP_INVALIDATE_BUFFER_BIT : GL_MAP_INVALIDATE_RANGE_BIT | GL_MAP_UNSYNCHRONIZED_BIT;
    glBindBuffer(GL_COPY_WRITE_BUFFER, buffer->name);
    void *memory =
        glMapBufferRange(GL_COPY_WRITE_BUFFER, (GLintptr)offset, (GLsizeiptr)size, GL_MAP_WRITE_BIT | access);
    if (!memory) {
        tern_set_error("the driver gave no memory for \"%s\"", buffer->label);
    }
    return memory;
}

void *tern_buffer_map(TernGfx *gfx, TernBuffer buffer, size_t offset, size_t size, TernMapMode mode)
{
    Buffer *record = open_buffer(gfx, buffer);
    void *memory = record ? map(gfx, record, offset, size, mode) : NULL;
    if (!memory) {
        tern_gl_refuse(gfx, "map a buffer");
        return NULL;
    }
    record->mapped = true;
    record->map_offset = offset;
    record->map_size = size;
    record->map_mode = mode;
    return memory;
}

bool tern_buffer_unmap(TernGfx *gfx, TernBuffer buffer)
{
    Buffer *record = pool_require(&gfx->buffers, HANDLE_ID(buffer), "buffer");
    if (!record || !require_context(gfx) ||
        (!record->mapped && !tern_set_error("\"%s\" is not mapped", record->label))) {
        return tern_gl_refuse(gfx, "unmap a buffer");
    }
    record->mapped = false;
    if (record->copy) {
        // All of a discarded buffer goes up, so that GL holds exactly the indices that were checked.
        const bool all = record->map_mode == TERN_MAP_DISCARD;
        const size_t offset = all ? 0 : record->map_offset;
        upload(gfx, record, offset, record->copy + offset, all ? record->size : record->map_size);
        return true;
    }
    gfx->stats.uploaded_bytes += record->map_size;
    glBindBuffer(GL_COPY_WRITE_BUFFER, record->name);
    if (!glUnmapBuffer(GL_COPY_WRITE_BUFFER)) {
        tern_set_error("the driver lost the contents of \"%s\"; fill it again", record->label);
        return tern_gl_refuse(gfx, "unmap a buffer");
    }
    return true;
}

void tern_gl_index_range(Buffer *buffer, uint32_t first, uint32_t count, uint32_t range[2])
{
    const uint64_t key = (uint64_t)first << 32 | count;
    uint64_t packed = buffer->first_range;
    if (key != buffer->first_span && !tern_map_get(&buffer->index_ranges, key, &packed)) {
        uint32_t low = UINT32_MAX, high = 0;
        const uint16_t *shorts = (const uint16_t *)buffer->copy;
        const uint32_t *longs = (const uint32_t *)buffer->copy;
        for (size_t i = first; i < (size_t)first + count; i++) {
            const uint32_t index = buffer->kind == TERN_BUFFER_INDEX16 ? shorts[i] : longs[i];
            low = TERN_MIN(low, index);
            high = TERN_MAX(high, index);
        }
        if (buffer->index_ranges.count >= MAX_CACHED_RANGES + buffer->size / 256) {
            tern_map_clear(&buffer->index_ranges);
        }
        packed = (uint64_t)high << 32 | low;
        if (buffer->first_span) {
            tern_map_set(&buffer->index_ranges, key, packed);
        } else {
            buffer->first_span = key;
            buffer->first_range = packed;
        }
    }
    range[0] = (uint32_t)packed;
    range[1] = (uint32_t)(packed >> 32);
}

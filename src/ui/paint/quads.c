#include "quads.h"

#include <string.h>

static void make_indices(Quads *quads, TernGfx *gfx, size_t capacity)
{
    static const uint32_t corners[6] = {0, 2, 1, 1, 2, 3};
    const size_t size = capacity * sizeof corners;
    uint32_t *indices = tern_alloc(size);
    for (size_t i = 0; i < capacity * 6; i++) {
        indices[i] = (uint32_t)(i / 6 * 4) + corners[i % 6];
    }
    tern_buffer_destroy(gfx, quads->indices);
    quads->indices = tern_buffer_create(gfx, &(TernBufferDesc){indices, size, TERN_BUFFER_INDEX32, false, "quads"});
    quads->capacity = capacity;
    tern_free(indices);
}

bool tern_quads_draw(Quads *quads, TernGfx *gfx, TernDraw draw, const void *vertices, size_t count)
{
    if (!quads->vertices.generation) {
        quads->vertices = tern_buffer_create(gfx, &(TernBufferDesc){.dynamic = true, .label = "quads"});
    }
    if (count / 4 > quads->capacity) {
        make_indices(quads, gfx, TERN_MAX(count / 2, 1024));
    }
    const size_t size = count * draw.streams[0].layout->stride;
    void *memory = tern_buffer_map(gfx, quads->vertices, 0, size, TERN_MAP_DISCARD);
    if (!memory) {
        return false;
    }
    memcpy(memory, vertices, size);
    tern_buffer_unmap(gfx, quads->vertices);
    draw.streams[0].buffer = quads->vertices;
    draw.indices = quads->indices;
    draw.count = (uint32_t)(count / 4 * 6);
    return tern_gfx_draw(gfx, &draw);
}

void tern_quads_free(Quads *quads, TernGfx *gfx)
{
    if (gfx) {
        tern_buffer_destroy(gfx, quads->vertices);
        tern_buffer_destroy(gfx, quads->indices);
    }
    *quads = (Quads){0};
}

#include "planet.h"

#include "space/planet/patches.h"

void surface_add(Surface *surface, const void *vertices, size_t size, size_t count, const uint32_t *indices,
                 size_t index_count)
{
    uint64_t ids[SPACE_PATCH_VERTICES] = {0};
    assert_true(count <= SPACE_PATCH_VERTICES);
    for (size_t i = 0; i < count; i++) {
        const uint64_t key = tern_hash_bytes((const char *)vertices + i * size, size, 0);
        ids[i] = surface->vertices.count;
        if (!tern_map_get(&surface->vertices, key, &ids[i])) {
            tern_map_set(&surface->vertices, key, ids[i]);
        }
    }
    // An edge that no other face of this piece has is kept until another piece brings its twin.
    static bool has[SPACE_PATCH_VERTICES][SPACE_PATCH_VERTICES];
    for (size_t i = 0; i < count; i++) {
        memset(has[i], 0, count);
    }
    for (size_t i = 0; i < index_count; i++) {
        bool *edge = &has[indices[i]][indices[i % 3 == 2 ? i - 2 : i + 1]];
        if (*edge) {
            fail_msg("two faces run the same way along an edge");
        }
        *edge = true;
    }
    for (size_t i = 0; i < index_count; i++) {
        const uint32_t a = indices[i], b = indices[i % 3 == 2 ? i - 2 : i + 1];
        if (!has[b][a]) {
            assert_false(tern_map_get(&surface->edges, ids[a] << 32 | ids[b], NULL));
            tern_map_set(&surface->edges, ids[a] << 32 | ids[b], 0);
        }
    }
    surface->faces += index_count / 3;
}

void expect_closed(Surface *surface)
{
    uint64_t edge = 0, unused = 0;
    for (size_t cursor = 0; tern_map_next(&surface->edges, &cursor, &edge, &unused);) {
        assert_true(tern_map_get(&surface->edges, edge << 32 | edge >> 32, NULL));
    }
    const size_t edges = 3 * surface->faces / 2;
    assert_int_equal(surface->vertices.count + surface->faces - edges, 2);
    tern_map_free(&surface->vertices);
    tern_map_free(&surface->edges);
    surface->faces = 0;
}

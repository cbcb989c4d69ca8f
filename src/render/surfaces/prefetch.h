// A scene of many different meshes, such as terrain, does not fit the cache, and from a batch to its mesh is a chain of
// pointers. So a loop asks for each link some turns before it follows it: link 0 of the farthest batch, and so on.
#ifndef TERN_RENDER_SURFACES_PREFETCH_H
#define TERN_RENDER_SURFACES_PREFETCH_H

#include "surfaces.h"

typedef enum Link {
    LINK_BATCH,
    LINK_MODEL,
    LINK_PART,
    LINK_MESH,
    LINK_COUNT,
} Link;

__attribute__((always_inline)) static inline void prefetch_bytes(const void *bytes, size_t size)
{
#pragma GCC unroll 16
    for (size_t offset = 0; offset < size; offset += 64) {
        __builtin_prefetch((const char *)bytes + offset);
    }
    __builtin_prefetch((const char *)bytes + size - 1);
}

// Past its first link, the batch must be live.
__attribute__((always_inline)) static inline void prefetch_link(const Batch *batch, uint32_t part, Link link)
{
    if (link == LINK_BATCH) {
        prefetch_bytes(batch, sizeof *batch);
        return;
    }
    const Model *model = batch->model;
    if (link == LINK_MODEL) {
        prefetch_bytes(model, sizeof *model);
    } else if (model->kit && part < model->parts.count && link == LINK_PART) {
        prefetch_bytes(model->kit, sizeof *model->kit);
        prefetch_bytes(&model->parts.items[part], sizeof(Part));
    } else if (part < model->parts.count && model_is_ready(model)) {
        prefetch_bytes(&model->kit->meshes.items[model->parts.items[part].mesh], sizeof(Mesh));
        prefetch_bytes(&model->kit->materials.items[model->parts.items[part].material], sizeof(Material));
    }
}

#endif

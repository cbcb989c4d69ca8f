// GPU memory that frames borrow: uniform blocks and render targets.
#include "core.h"

#include <string.h>

enum {
    PAGE_BYTES = 1 << 16,
    MAX_BLOCK_BYTES = 1 << 14,
};

typedef struct Target {
    TernTextureDesc asked;
    TernTexture texture;
    bool wanted;
    double seconds; // Of the last frame that wanted it.
} Target;

typedef struct Scratch {
    TERN_ARRAY(TernBuffer) pages;
    size_t page, used;
    TERN_ARRAY(Target) targets;
} Scratch;

Scratch *tern_scratch_create(void)
{
    return TERN_NEW(Scratch);
}

static void remove_target(Renderer *renderer, size_t index)
{
    tern_texture_destroy(renderer->gfx, renderer->scratch->targets.items[index].texture);
    tern_array_swap_remove(&renderer->scratch->targets, index);
}

// Shadow maps are large, and go unused for a moment whenever a camera looks at the sky.
static bool lingers(const TernTextureDesc *desc)
{
    return desc->kind == TERN_TEXTURE_ARRAY;
}

void tern_scratch_begin(Renderer *renderer)
{
    Scratch *scratch = renderer->scratch;
    scratch->page = scratch->used = 0;
    for (size_t i = scratch->targets.count; i-- > 0;) {
        Target *target = &scratch->targets.items[i];
        if (target->wanted) {
            target->wanted = false;
            target->seconds = renderer->seconds;
        } else if (!lingers(&target->asked) || renderer->seconds - target->seconds > UNUSED_SECONDS) {
            remove_target(renderer, i);
        }
    }
}

// The device frees its own objects.
void tern_scratch_free(Renderer *renderer)
{
    tern_array_free(&renderer->scratch->pages);
    tern_array_free(&renderer->scratch->targets);
    tern_free(renderer->scratch);
}

Input tern_scratch_block(Renderer *renderer, const void *data, size_t size)
{
    TERN_ASSERT(size <= MAX_BLOCK_BYTES, "a uniform block of %zu bytes is more than every driver takes", size);
    Scratch *scratch = renderer->scratch;
    TernGfx *gfx = renderer->gfx;
    if (scratch->used + size > PAGE_BYTES) {
        scratch->page++;
        scratch->used = 0;
    }
    if (scratch->page == scratch->pages.count) {
        const TernBufferDesc desc = {NULL, PAGE_BYTES, TERN_BUFFER_UNIFORM, true, "blocks"};
        tern_array_push(&scratch->pages, tern_buffer_create(gfx, &desc));
    }
    const Input input = {.buffer = scratch->pages.items[scratch->page], .offset = scratch->used};
    void *to =
        tern_buffer_map(gfx, input.buffer, input.offset, size, input.offset ? TERN_MAP_NO_OVERWRITE : TERN_MAP_DISCARD);
    if (to) {
        memcpy(to, data, size);
        tern_buffer_unmap(gfx, input.buffer);
    }
    const size_t alignment = (size_t)TERN_MAX(tern_gfx_capability(gfx, TERN_CAP_UNIFORM_BLOCK_ALIGNMENT), 16);
    scratch->used += (size + alignment - 1) / alignment * alignment;
    return input;
}

static bool same_target(const TernTextureDesc *a, const TernTextureDesc *b)
{
    return a->width == b->width && a->height == b->height && a->format == b->format && a->kind == b->kind &&
           a->layers == b->layers && a->levels == b->levels && a->samples == b->samples &&
           strcmp(a->label, b->label) == 0;
}

TernTexture tern_scratch_target(Renderer *renderer, const TernTextureDesc *desc)
{
    Scratch *scratch = renderer->scratch;
    for (size_t i = 0; i < scratch->targets.count; i++) {
        if (same_target(&scratch->targets.items[i].asked, desc)) {
            scratch->targets.items[i].wanted = true;
            return scratch->targets.items[i].texture;
        }
    }
    for (size_t i = scratch->targets.count; lingers(desc) && i-- > 0;) {
        if (!scratch->targets.items[i].wanted && strcmp(scratch->targets.items[i].asked.label, desc->label) == 0) {
            remove_target(renderer, i);
        }
    }
    Target target = {.asked = *desc, .wanted = true};
    target.asked.render_target = true;
    target.texture = tern_texture_create(renderer->gfx, &target.asked);
    tern_array_push(&scratch->targets, target);
    return target.texture;
}

// The sprite batch. A run is neighbouring sprites with one texture, and becomes one instanced draw. A run of
// tern_sprites_draw calls stays at 12 bytes a sprite until another kind of sprite joins it.
#include "core/sort.h"
#include "internal.h"

typedef struct Quad {
    TernVec3 corner; ///< z is the depth.
    TernVec2 across, down;
    TernVec2 first_texel, last_texel;
    TernColor8 tint;
} Quad;

typedef struct Run {
    TernTexture texture;
    TernVec2 texture_size;
    bool plain;
    size_t first, count;
} Run;

typedef struct Program {
    TernEffect effect;
    TernUniform transform, texture_size, texture;
} Program;

typedef TERN_ARRAY(Quad) Quads;
typedef TERN_ARRAY(Run) Runs;

typedef struct Batch {
    TernSprites head; ///< While a plain run is open, `next` is the true end of `plain`.
    TernGfx *gfx;
    Program plain_program, quad_program;
    TernBuffer plain_buffer, quad_buffer;

    bool open;
    char *failure; ///< Why the first refused sprite was refused.
    TernSpritesDesc desc;
    TernDrawState state;
    TernMat4 transform;

    TERN_ARRAY(TernPpSprite) plain;
    Quads quads, spare_quads;
    Runs runs, spare_runs;
    TERN_ARRAY(SortItem) order;
} Batch;

static const TernVertexLayout plain_layout = {
    sizeof(TernPpSprite),
    {{TERN_VERTEX_POSITION, TERN_VERTEX_FLOAT2, 0, 0},
     {TERN_VERTEX_COLOR, TERN_VERTEX_UBYTE4_NORM, offsetof(TernPpSprite, tint), 0}},
};

static const TernVertexLayout quad_layout = {
    sizeof(Quad),
    {{TERN_VERTEX_POSITION, TERN_VERTEX_FLOAT3, 0, 0},
     {TERN_VERTEX_CUSTOM, TERN_VERTEX_FLOAT4, offsetof(Quad, across), 0},
     {TERN_VERTEX_UV, TERN_VERTEX_FLOAT4, offsetof(Quad, first_texel), 0},
     {TERN_VERTEX_COLOR, TERN_VERTEX_UBYTE4_NORM, offsetof(Quad, tint), 0}},
};

static Program program_of(TernGfx *gfx, TernEffect effect)
{
    return (Program){effect, tern_effect_uniform(gfx, effect, "sprite_transform"),
                     tern_effect_uniform(gfx, effect, "sprite_texture_size"),
                     tern_effect_uniform(gfx, effect, "sprite_texture")};
}

TernEffect tern_sprite_effect_create(TernGfx *gfx, const TernEffectDesc *desc)
{
    TernEffectDesc whole = *desc;
    whole.vertex = desc->vertex ? desc->vertex : tern_gl_shader_file("sprite_vertex.glsl");
    return tern_effect_create(gfx, &whole);
}

TernSprites *tern_sprites_create(TernGfx *gfx)
{
    TERN_ASSERT(gfx, "tern_sprites_create needs a device; check what tern_gfx_create returned (%s)", tern_error());
    Batch *batch = TERN_NEW(Batch);
    batch->gfx = gfx;
    TernEffectDesc desc = {.fragment = tern_gl_shader_file("sprite_fragment.glsl"), .label = "sprites"};
    const TernEffect quads = tern_sprite_effect_create(gfx, &desc);
    desc.prelude = "#define TERN_PLAIN_SPRITES";
    const TernEffect plain = tern_sprite_effect_create(gfx, &desc);
    batch->quad_program.effect = quads;
    batch->plain_program.effect = plain;
    batch->plain_buffer = tern_buffer_create(gfx, &(TernBufferDesc){.dynamic = true, .label = "sprites"});
    batch->quad_buffer = tern_buffer_create(gfx, &(TernBufferDesc){.dynamic = true, .label = "sprites"});
    if (!quads.generation || !plain.generation || !batch->plain_buffer.generation || !batch->quad_buffer.generation) {
        tern_sprites_destroy(&batch->head);
        return NULL;
    }
    batch->quad_program = program_of(gfx, quads);
    batch->plain_program = program_of(gfx, plain);
    return &batch->head;
}

void tern_sprites_destroy(TernSprites *sprites)
{
    Batch *batch = (Batch *)sprites;
    if (!batch) {
        return;
    }
    tern_effect_destroy(batch->gfx, batch->plain_program.effect);
    tern_effect_destroy(batch->gfx, batch->quad_program.effect);
    tern_buffer_destroy(batch->gfx, batch->plain_buffer);
    tern_buffer_destroy(batch->gfx, batch->quad_buffer);
    tern_array_free(&batch->plain);
    tern_array_free(&batch->quads);
    tern_array_free(&batch->spare_quads);
    tern_array_free(&batch->runs);
    tern_array_free(&batch->spare_runs);
    tern_array_free(&batch->order);
    tern_free(batch->failure);
    tern_free(batch);
}

void tern_sprites_begin(TernSprites *sprites, const TernSpritesDesc *desc)
{
    static const TernDrawState defaults = {
        .blend.mode = TERN_BLEND_PREMULTIPLIED, .depth.mode = TERN_DEPTH_OFF, .raster.cull = TERN_CULL_NONE};
    Batch *batch = (Batch *)sprites;
    TERN_ASSERT(!batch->open, "this batch has begun already; call tern_sprites_end first");
    batch->desc = desc ? *desc : (TernSpritesDesc){0};
    TERN_ASSERT((unsigned)batch->desc.sort <= TERN_SPRITE_SORT_FRONT_TO_BACK,
                "a batch's sort must be a TernSpriteSort");
    batch->state = batch->desc.state ? *batch->desc.state : defaults;
    batch->transform = batch->desc.transform ? *batch->desc.transform : tern_mat4_identity();
    batch->open = true;
}

static void note_failure(Batch *batch)
{
    if (!batch->failure) {
        batch->failure = tern_text_copy(tern_error());
    }
}

// Drawing.

/// Counts what the inline call wrote, and sends the next one here.
static void close_plain_run(Batch *batch)
{
    if (batch->head.next) {
        Run *run = &batch->runs.items[batch->runs.count - 1];
        batch->plain.count = (size_t)(batch->head.next - batch->plain.items);
        run->count = batch->plain.count - run->first;
        batch->head.next = batch->head.end = NULL;
    }
}

static bool upload(TernGfx *gfx, TernBuffer buffer, const void *data, size_t size)
{
    if (size == 0) {
        return true;
    }
    void *memory = tern_buffer_map(gfx, buffer, 0, size, TERN_MAP_DISCARD);
    if (!memory) {
        return false;
    }
    memcpy(memory, data, size);
    return tern_buffer_unmap(gfx, buffer);
}

/// From the viewport's units to clip space.
static TernMat4 projection(const Batch *batch)
{
    const Destination *to = &batch->gfx->destination;
    const float x = 2.0f * to->scale.x / (float)TERN_MAX(to->viewport[2], 1);
    const float y = 2.0f * to->scale.y / (float)TERN_MAX(to->viewport[3], 1);
    const TernMat4 to_clip = {{x, 0, 0, 0, 0, -y, 0, 0, 0, 0, 1, 0, -1, 1, 0, 1}};
    return tern_mat4_mul(&to_clip, &batch->transform);
}

static bool draw_run(const Batch *batch, const Run *run, const Program *program, const TernMat4 *transform)
{
    TernGfx *gfx = batch->gfx;
    const TernVertexLayout *layout = run->plain ? &plain_layout : &quad_layout;
    const TernDraw draw = {
        .effect = program->effect,
        .state = &batch->state,
        .topology = TERN_TOPOLOGY_TRIANGLE_STRIP,
        .streams = {{run->plain ? batch->plain_buffer : batch->quad_buffer, layout, run->first * layout->stride, 1}},
        .count = 4,
        .instances = (uint32_t)run->count,
    };
    tern_uniform_set(gfx, program->transform, transform, sizeof *transform);
    tern_uniform_set(gfx, program->texture_size, &run->texture_size, sizeof run->texture_size);
    const bool samples = program->texture.effect.generation;
    return (!samples || tern_uniform_set_texture(gfx, program->texture, run->texture, &batch->desc.sampler)) &&
           tern_gfx_draw(gfx, &draw);
}

static void flush(Batch *batch)
{
    TernGfx *gfx = batch->gfx;
    if (batch->runs.count == 0) {
        return;
    }
    open_frame(gfx);
    const TernMat4 transform = projection(batch);
    const Program quad_program =
        batch->desc.effect.generation ? program_of(gfx, batch->desc.effect) : batch->quad_program;
    const bool uploaded =
        upload(gfx, batch->plain_buffer, batch->plain.items, batch->plain.count * sizeof(TernPpSprite)) &&
        upload(gfx, batch->quad_buffer, batch->quads.items, batch->quads.count * sizeof(Quad));
    if (!uploaded) {
        note_failure(batch);
    }
    for (size_t i = 0; uploaded && i < batch->runs.count; i++) {
        const Run *run = &batch->runs.items[i];
        if (!draw_run(batch, run, run->plain ? &batch->plain_program : &quad_program, &transform)) {
            note_failure(batch);
        }
    }
    batch->plain.count = batch->quads.count = batch->runs.count = 0;
}

static uint32_t sort_key(const Batch *batch, const Run *run, size_t sprite)
{
    if (batch->desc.sort == TERN_SPRITE_SORT_TEXTURE) {
        return run->texture.index;
    }
    const uint32_t key = sort_key_of(batch->quads.items[sprite].corner.z);
    return batch->desc.sort == TERN_SPRITE_SORT_BACK_TO_FRONT ? ~key : key;
}

static void sort(Batch *batch)
{
    const Quads quads = batch->quads;
    const Runs runs = batch->runs;
    tern_array_resize(&batch->order, 2 * quads.count);
    for (size_t r = 0; r < runs.count; r++) {
        for (size_t i = runs.items[r].first; i < runs.items[r].first + runs.items[r].count; i++) {
            batch->order.items[i] = (SortItem){sort_key(batch, &runs.items[r], i), (uint32_t)i, (uint32_t)r};
        }
    }
    const SortItem *order = sort_by_key(batch->order.items, batch->order.items + quads.count, quads.count);

    batch->quads = batch->spare_quads;
    batch->runs = batch->spare_runs;
    batch->spare_quads = quads;
    batch->spare_runs = runs;
    batch->runs.count = 0;
    tern_array_resize(&batch->quads, quads.count);
    for (size_t i = 0; i < quads.count; i++) {
        const Run *from = &runs.items[order[i].group];
        if (i == 0 || HANDLE_KEY(batch->runs.items[batch->runs.count - 1].texture) != HANDLE_KEY(from->texture)) {
            tern_array_push(&batch->runs, (Run){from->texture, from->texture_size, false, i, 0});
        }
        batch->runs.items[batch->runs.count - 1].count++;
        batch->quads.items[i] = quads.items[order[i].item];
    }
}

bool tern_sprites_end(TernSprites *sprites)
{
    Batch *batch = (Batch *)sprites;
    TERN_ASSERT(batch->open, "this batch has not begun; call tern_sprites_begin first");
    close_plain_run(batch);
    if (batch->desc.sort >= TERN_SPRITE_SORT_TEXTURE && batch->quads.count > 1) {
        sort(batch);
    }
    flush(batch);
    batch->open = false;
    const bool drawn = !batch->failure || tern_set_error("%s", batch->failure);
    tern_free(batch->failure);
    batch->failure = NULL;
    return drawn;
}

// Gathering.

/// The run that takes the next sprite of this texture: the last one, or a new one. Null if the texture is refused.
static Run *find_run(Batch *batch, TernTexture handle, bool plain)
{
    TERN_ASSERT(batch->open, "sprites are drawn between tern_sprites_begin and tern_sprites_end");
    close_plain_run(batch);
    if (batch->runs.count && HANDLE_KEY(batch->runs.items[batch->runs.count - 1].texture) == HANDLE_KEY(handle)) {
        return &batch->runs.items[batch->runs.count - 1];
    }
    const Texture *texture = require_texture(batch->gfx, handle);
    if (!texture ||
        (texture->desc.kind != TERN_TEXTURE_2D && !tern_set_error("\"%s\" is not a 2D texture", texture->desc.label))) {
        tern_gl_refuse(batch->gfx, "draw a sprite");
        note_failure(batch);
        return NULL;
    }
    const TernVec2 size = {(float)texture->desc.width, (float)texture->desc.height};
    tern_array_push(&batch->runs, (Run){handle, size, plain, plain ? batch->plain.count : batch->quads.count, 0});
    return &batch->runs.items[batch->runs.count - 1];
}

static Quad plain_quad(TernPpSprite sprite, TernVec2 size)
{
    return (Quad){{sprite.x, sprite.y, 0}, {size.x, 0}, {0, size.y}, {0, 0}, size, sprite.tint};
}

static void add_quad(Batch *batch, Run *run, const Quad *quad)
{
    if (run->plain) {
        const size_t first = batch->quads.count;
        for (size_t i = 0; i < run->count; i++) {
            tern_array_push(&batch->quads, plain_quad(batch->plain.items[run->first + i], run->texture_size));
        }
        batch->plain.count = run->first;
        run->first = first;
        run->plain = false;
    }
    tern_array_push(&batch->quads, *quad);
    run->count++;
    if (batch->desc.sort == TERN_SPRITE_SORT_IMMEDIATE) {
        flush(batch);
    }
}

void tern_pp_push_sprite(TernSprites *sprites, TernTexture texture, float x, float y, TernColor8 tint)
{
    Batch *batch = (Batch *)sprites;
    const TernPpSprite sprite = {x, y, tint};
    Run *run =
        find_run(batch, texture, batch->desc.sort == TERN_SPRITE_SORT_DEFERRED && !batch->desc.effect.generation);
    if (run && run->plain) {
        tern_array_push(&batch->plain, sprite);
        batch->head = (TernSprites){batch->plain.items + batch->plain.count, batch->plain.items + batch->plain.capacity,
                                    HANDLE_KEY(texture)};
    } else if (run) {
        const Quad quad = plain_quad(sprite, run->texture_size);
        add_quad(batch, run, &quad);
    }
}

void tern_sprites_push(TernSprites *sprites, const TernSprite *sprite)
{
    Batch *batch = (Batch *)sprites;
    Run *run = find_run(batch, sprite->texture, false);
    if (!run) {
        return;
    }
    TernRect source = sprite->source;
    if (source.width == 0 && source.height == 0) {
        source.width = run->texture_size.x - source.x;
        source.height = run->texture_size.y - source.y;
    }
    const float width = (sprite->size.x < 0 ? source.width : sprite->size.x) * sprite->scale.x;
    const float height = (sprite->size.y < 0 ? source.height : sprite->size.y) * sprite->scale.y;
    const bool turned = sprite->rotation != 0;
    const float cosine = turned ? tern_cos(sprite->rotation) : 1.0f, sine = turned ? tern_sin(sprite->rotation) : 0.0f;
    const TernVec2 across = {width * cosine, width * sine}, down = {-height * sine, height * cosine};
    const float u = sprite->origin.x != 0 && source.width != 0 ? sprite->origin.x / source.width : 0.0f;
    const float v = sprite->origin.y != 0 && source.height != 0 ? sprite->origin.y / source.height : 0.0f;
    const float xs[] = {source.x, source.x + source.width}, ys[] = {source.y, source.y + source.height};
    const bool flip_x = sprite->flip & TERN_FLIP_X, flip_y = sprite->flip & TERN_FLIP_Y;
    const Quad quad = {
        .corner = {sprite->position.x - u * across.x - v * down.x, sprite->position.y - u * across.y - v * down.y,
                   sprite->depth},
        .across = across,
        .down = down,
        .first_texel = {xs[flip_x], ys[flip_y]},
        .last_texel = {xs[!flip_x], ys[!flip_y]},
        .tint = sprite->tint,
    };
    add_quad(batch, run, &quad);
}

TernSprite tern_sprite(TernTexture texture)
{
    return (TernSprite){.texture = texture, .size = {-1, -1}, .scale = {1, 1}, .tint = TERN_NO_TINT};
}

void tern_sprites_fill(TernSprites *sprites, TernRect rect, TernColor8 color)
{
    tern_sprites_draw_with(sprites, .texture = ((Batch *)sprites)->gfx->white, .position = {rect.x, rect.y},
                           .scale = {rect.width, rect.height}, .tint = color);
}

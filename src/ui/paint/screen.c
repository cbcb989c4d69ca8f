// The frame's marks as one draw. Every quad carries its own clip, and chooses among the images that are bound.
#include "core/sort.h"
#include "painter.h"

#include <stdio.h>

extern const TernEmbeddedFile tern_hud_shaders[];

enum {
    MAX_IMAGES = 15, // With the glyphs, the 16 textures that every driver gives a shader.
    VARIANTS = 4,
    LARGE_AREA = 16384,   // Pixels.
    LARGEST_EM = 512,     // Pixels. Larger text is stretched from this size.
    LARGEST_SHIFTED = 40, // Up to this size a glyph is kept for each quarter of a pixel that it may start at.
};

#define BOX (-1.0f)
#define GLYPH (-2.0f)

typedef struct Vertex {
    TernVec2 position, from_middle;
    TernVec2 uv;
    float blur, kind; // BOX, GLYPH or an image's place in the draw.
    TernVec2 half;
    float radius, border;
    Clip clip, uv_bounds;
    TernColor8 color, border_color;
} Vertex;

static const TernVertexLayout vertex_layout = {
    .stride = sizeof(Vertex),
    .attributes = {{TERN_VERTEX_POSITION, TERN_VERTEX_FLOAT4, offsetof(Vertex, position), 0},
                   {TERN_VERTEX_UV, TERN_VERTEX_FLOAT4, offsetof(Vertex, uv), 0},
                   {TERN_VERTEX_CUSTOM, TERN_VERTEX_FLOAT4, offsetof(Vertex, half), 0},
                   {TERN_VERTEX_CUSTOM, TERN_VERTEX_FLOAT4, offsetof(Vertex, clip), 1},
                   {TERN_VERTEX_CUSTOM, TERN_VERTEX_FLOAT4, offsetof(Vertex, uv_bounds), 2},
                   {TERN_VERTEX_COLOR, TERN_VERTEX_UBYTE4_NORM, offsetof(Vertex, color), 0},
                   {TERN_VERTEX_COLOR, TERN_VERTEX_UBYTE4_NORM, offsetof(Vertex, border_color), 1}},
};

// Software drivers pay for every sampler of a shader, so a draw takes the smallest that will do.
static const size_t images_of_variant[VARIANTS] = {0, 1, 3, MAX_IMAGES};

typedef struct Variant {
    TernEffect effect;
    TernUniform screen_size, glyphs, images[MAX_IMAGES];
} Variant;

typedef struct Screen {
    Atlas atlas;
    Quads quads;
    Variant variants[VARIANTS];
    TERN_ARRAY(SortItem) order;
    TERN_ARRAY(Vertex) vertices;
    TernTexture images[MAX_IMAGES];
    size_t image_count;
    bool by_software;
    bool sealed; // The draw holds a large box, and takes no second image.
    uint32_t draw_calls;
} Screen;

static void compile(Variant *variant, TernGfx *gfx, size_t images)
{
    char text[32];
    (void)snprintf(text, sizeof text, "#define IMAGES %zu\n", images);
    variant->effect = tern_effect_create(
        gfx,
        &(TernEffectDesc){(const char *)tern_embedded_find(tern_hud_shaders, "hud_vertex.glsl")->data,
                          (const char *)tern_embedded_find(tern_hud_shaders, "hud_fragment.glsl")->data, text, "hud"});
    variant->screen_size = tern_effect_uniform(gfx, variant->effect, "screen_size");
    variant->glyphs = tern_effect_uniform(gfx, variant->effect, "glyphs");
    for (size_t i = 0; i < images; i++) {
        (void)snprintf(text, sizeof text, "images[%zu]", i);
        variant->images[i] = tern_effect_uniform(gfx, variant->effect, text);
    }
}

static void flush(Painter *painter)
{
    static const TernDrawState state = {
        .blend.mode = TERN_BLEND_PREMULTIPLIED, .depth.mode = TERN_DEPTH_OFF, .raster.cull = TERN_CULL_NONE};
    Screen *screen = painter->screen;
    TernGfx *gfx = painter->gfx;
    if (screen->vertices.count > 0) {
        size_t index = 0;
        while (index + 1 < VARIANTS && images_of_variant[index] < screen->image_count) {
            index++;
        }
        Variant *variant = &screen->variants[index];
        if (!variant->effect.generation) {
            compile(variant, gfx, images_of_variant[index]);
        }
        const TernTexture white = tern_gfx_white_texture(gfx), glyphs = screen->atlas.texture;
        tern_uniform_set(gfx, variant->screen_size, &painter->pixels, sizeof painter->pixels);
        tern_uniform_set_texture(gfx, variant->glyphs, glyphs.generation ? glyphs : white, NULL);
        for (size_t i = 0; i < images_of_variant[index]; i++) {
            tern_uniform_set_texture(gfx, variant->images[i], i < screen->image_count ? screen->images[i] : white,
                                     NULL);
        }
        const TernDraw draw = {.effect = variant->effect, .state = &state, .streams = {{.layout = &vertex_layout}}};
        screen->draw_calls +=
            tern_quads_draw(&screen->quads, gfx, draw, screen->vertices.items, screen->vertices.count);
    }
    screen->vertices.count = screen->image_count = 0;
    screen->sealed = false;
}

static bool touches(Clip clip, TernVec2 middle, TernVec2 reach)
{
    return middle.x + reach.x > clip.left && middle.x - reach.x < clip.right && middle.y + reach.y > clip.top &&
           middle.y - reach.y < clip.bottom;
}

// Adds the corners around `v.position`, where `v.half` spans the `source` texels of a texture of `size`.
static void add_quad(Screen *screen, Vertex v, TernVec2 axis, float margin, TernRect source, TernVec2 size)
{
    // Staying half a texel inside keeps the neighbours in an atlas from bleeding in.
    const TernVec2 middle = {(source.x + source.width / 2) / size.x, (source.y + source.height / 2) / size.y};
    const TernVec2 inset = {tern_max(source.width - 1, 0) / (2 * size.x),
                            tern_max(source.height - 1, 0) / (2 * size.y)};
    const TernVec2 per_pixel = {source.width / (2 * v.half.x * size.x), source.height / (2 * v.half.y * size.y)};
    v.uv_bounds = (Clip){middle.x - inset.x, middle.y - inset.y, middle.x + inset.x, middle.y + inset.y};
    const TernVec2 at = v.position, reach = {v.half.x + margin, v.half.y + margin};
    tern_array_reserve(&screen->vertices, screen->vertices.count + 4);
    for (unsigned i = 0; i < 4; i++) {
        const TernVec2 p = {i & 1 ? reach.x : -reach.x, i & 2 ? reach.y : -reach.y};
        v.from_middle = p;
        v.position = (TernVec2){at.x + p.x * axis.x - p.y * axis.y, at.y + p.x * axis.y + p.y * axis.x};
        v.uv = (TernVec2){middle.x + p.x * per_pixel.x, middle.y + p.y * per_pixel.y};
        screen->vertices.items[screen->vertices.count++] = v;
    }
}

static float place_of_image(Painter *painter, TernTexture texture)
{
    Screen *screen = painter->screen;
    for (size_t i = 0; i < screen->image_count; i++) {
        if (screen->images[i].index == texture.index) {
            return (float)i;
        }
    }
    if (screen->image_count == MAX_IMAGES || (screen->sealed && screen->image_count > 0)) {
        flush(painter);
    }
    screen->images[screen->image_count] = texture;
    return (float)screen->image_count++;
}

static void add_box(Painter *painter, const Mark *mark, TernCanvas *canvas, const TernWorld *world)
{
    const float margin = 1 + mark->blur / 2, c = tern_abs(mark->axis.x), s = tern_abs(mark->axis.y);
    const TernVec2 half = mark->half;
    if (!touches(mark->clip, mark->at, tern_vec2(half.x * c + half.y * s + margin, half.x * s + half.y * c + margin))) {
        return;
    }
    Vertex vertex = {.position = mark->at,
                     .blur = mark->blur,
                     .kind = BOX,
                     .half = half,
                     .radius = mark->radius,
                     .border = mark->border,
                     .clip = mark->clip,
                     .color = mark->color,
                     .border_color = mark->border_color};
    TernVec2 size = {1, 1};
    // A software driver would sample each of the draw's images for every pixel of it.
    const bool large = painter->screen->by_software && 4 * half.x * half.y > LARGE_AREA;
    if (large && painter->screen->image_count > 1) {
        flush(painter);
    }
    painter->screen->sealed |= large;
    if (mark->image.id != 0 || mark->texture.generation != 0) {
        const TernTexture texture = mark->image.id ? tern_canvas_texture(canvas, world, mark->image) : mark->texture;
        const TernTextureDesc desc = tern_texture_desc(painter->gfx, texture);
        if (desc.width == 0 || desc.kind != TERN_TEXTURE_2D) {
            return;
        }
        size = (TernVec2){(float)desc.width, (float)desc.height};
        vertex.kind = place_of_image(painter, texture);
    }
    painter->screen->sealed |= large;
    const bool part = mark->source.width > 0 && mark->source.height > 0;
    add_quad(painter->screen, vertex, mark->axis, margin, part ? mark->source : (TernRect){0, 0, size.x, size.y}, size);
}

// Baselines lie on whole pixels, and each glyph is made for the size that it shows at.
static void add_glyphs(Painter *painter, const Mark *mark, float rim, TernColor8 color)
{
    const Layout *layout = mark->layout;
    const float scale = painter->scale, em = layout->em * scale;
    const float size = tern_round(tern_min(em, LARGEST_EM) * 4) / 4, stretch = tern_max(em / LARGEST_EM, 1);
    const float steps = size <= LARGEST_SHIFTED ? 4 : 1;
    GlyphDesc desc = {.size = size, .rim = tern_ceil(rim / stretch * 4) / 4};
    for (size_t i = 0; size >= 1 && color.a > 0 && i < layout->glyph_count; i++) {
        const Glyph *glyph = &layout->glyphs[i];
        const TernVec2 pen = {tern_round((mark->at.x + glyph->x * scale) * steps) / steps,
                              tern_round(mark->at.y + baseline_of(layout, glyph) * scale) +
                                  tern_round(glyph->y * scale)};
        if (!touches(mark->clip, pen, tern_vec2(3 * em, 2 * em))) {
            continue;
        }
        desc.font = glyph->font;
        desc.id = glyph->id;
        desc.shift = tern_fract(pen.x);
        Slot slot;
        while (!tern_glyph_atlas_get(&painter->screen->atlas, painter->gfx, &painter->typesetter.fonts, &desc, &slot)) {
            flush(painter);
            tern_glyph_atlas_clear(&painter->screen->atlas);
        }
        if (slot.width > 0) {
            const TernRect source = {(float)slot.x, (float)slot.y, (float)slot.width, (float)slot.height};
            const TernVec2 half = {source.width * stretch / 2, source.height * stretch / 2};
            const TernVec2 middle = {tern_floor(pen.x) + (float)slot.left * stretch + half.x,
                                     pen.y + (float)slot.top * stretch + half.y};
            add_quad(painter->screen,
                     (Vertex){.position = middle, .kind = GLYPH, .half = half, .clip = mark->clip, .color = color},
                     tern_vec2(1, 0), 0, source, tern_vec2(ATLAS_SIDE, ATLAS_SIDE));
        }
    }
}

static void add_marks(Painter *painter, TernCanvas *canvas, const TernWorld *world)
{
    Screen *screen = painter->screen;
    const size_t count = painter->marks.count;
    tern_array_resize(&screen->order, 2 * count);
    for (size_t i = 0; i < count; i++) {
        screen->order.items[i] = (SortItem){(uint32_t)painter->marks.items[i].layer ^ 0x80000000u, (uint32_t)i, 0};
    }
    const SortItem *order = sort_by_key(screen->order.items, screen->order.items + count, count);
    for (size_t i = 0; i < count; i++) {
        const Mark *mark = &painter->marks.items[order[i].item];
        if (mark->layout) {
            add_glyphs(painter, mark, mark->border, mark->border > 0 ? mark->border_color : (TernColor8){0});
            add_glyphs(painter, mark, 0, mark->color);
        } else {
            add_box(painter, mark, canvas, world);
        }
    }
}

uint32_t tern_screen_draw(Painter *painter, TernCanvas *canvas, const TernWorld *world)
{
    if (painter->marks.count == 0) {
        return 0;
    }
    TernGfx *gfx = painter->gfx = canvas->gfx;
    painter->screen = painter->screen ? painter->screen : TERN_NEW(Screen);
    painter->screen->draw_calls = 0;
    painter->screen->by_software = tern_gfx_capability(gfx, TERN_CAP_SOFTWARE_RENDERER);
    // The whole window, also where the game has given the device a virtual size.
    const TernPresentation fit = tern_gfx_presentation(gfx);
    tern_gfx_set_target(gfx, (TernTexture){0});
    tern_gfx_set_viewport(gfx, &(TernRect){-fit.area.x / fit.scale.x, -fit.area.y / fit.scale.y,
                                           painter->pixels.x / fit.scale.x, painter->pixels.y / fit.scale.y});
    add_marks(painter, canvas, world);
    flush(painter);
    tern_gfx_set_viewport(gfx, NULL);
    return painter->screen->draw_calls;
}

void tern_screen_free(Painter *painter, TernGfx *gfx)
{
    Screen *screen = painter->screen;
    if (!screen) {
        return;
    }
    for (size_t i = 0; gfx && i < VARIANTS; i++) {
        tern_effect_destroy(gfx, screen->variants[i].effect);
    }
    tern_glyph_atlas_free(&screen->atlas, gfx);
    tern_quads_free(&screen->quads, gfx);
    tern_array_free(&screen->order);
    tern_array_free(&screen->vertices);
    tern_free(screen);
    painter->screen = NULL;
}

// Text in the scene. Its glyphs are distance fields, so one picture of each serves every size and angle.
#include "core/sort.h"
#include "painter.h"
#include "render/renderer.h"

enum {
    FIELD_EM = 64 // Pixels.
};

typedef struct Sign {
    const Layout *layout;
    TernAffine to_world;
    TernWorldText text;
} Sign;

typedef struct Vertex {
    TernVec3 position;
    TernVec2 uv;
    float edge; // The field's value at the outline.
    TernColor8 color;
} Vertex;

static const TernVertexLayout vertex_layout = {
    .stride = sizeof(Vertex),
    .attributes = {{TERN_VERTEX_POSITION, TERN_VERTEX_FLOAT3, offsetof(Vertex, position), 0},
                   {TERN_VERTEX_UV, TERN_VERTEX_FLOAT3, offsetof(Vertex, uv), 0},
                   {TERN_VERTEX_COLOR, TERN_VERTEX_UBYTE4_NORM, offsetof(Vertex, color), 0}},
};

typedef struct WorldText {
    Atlas atlas;
    Quads quads;
    TERN_ARRAY(Sign) signs;
    TERN_ARRAY(SortItem) order, spare;
    TERN_ARRAY(Vertex) vertices;
} WorldText;

typedef struct Pass {
    Painter *painter;
    Renderer *renderer;
    const View *view;
    bool on_top;
} Pass;

// A layout's space in the view's.
typedef struct Plane {
    TernVec3 origin, right, down;
} Plane;

TERN_QUERY(Signs, entity(entity), read(TernWorldText, text), with(TernTransform));

TERN_SYSTEM(gather_world_text, world(world), write_res(TernHud, hud), res(TernDrawn, drawn),
            optional_res(TernCanvas, canvas), query(Signs, signs))
{
    Painter *painter = hud->painter;
    if (painter && painter->world_text) {
        painter->world_text->signs.count = 0;
    }
    if (!painter || !can_draw(canvas)) {
        return;
    }
    tern_each (Signs, row, signs) {
        const TernAffine *to_world = NULL;
        if (tern_drawn_transforms(drawn, &row.entity, 1, &to_world) == 1) {
            painter->world_text = painter->world_text ? painter->world_text : TERN_NEW(WorldText);
            const char *text = tern_string_get(world, row.text->text);
            const Layout *layout = tern_typesetter_layout(&painter->typesetter, text, &row.text->style);
            tern_array_push(&painter->world_text->signs, (Sign){layout, *to_world, *row.text});
        }
    }
}

static void flush(const Pass *pass)
{
    static const ProgramDesc desc = {
        .label = "text", .vertex = "text_vertex.glsl", .fragment = "text_fragment.glsl", .uniforms = {"fields"}};
    WorldText *texts = pass->painter->world_text;
    Renderer *renderer = pass->renderer;
    const Variant variant = {.view_uses = pass->view->uses & VIEW_FOR_COLOR};
    const Program *program =
        texts->vertices.count > 0 ? tern_program(&renderer->programs, renderer->gfx, &desc, &variant) : NULL;
    if (program) {
        const TernDrawState state = {
            .blend.mode = TERN_BLEND_PREMULTIPLIED,
            .depth = {pass->on_top ? TERN_DEPTH_OFF : TERN_DEPTH_TEST_ONLY, pass->view->in_front},
            .raster.cull = TERN_CULL_NONE};
        tern_program_bind(program, renderer->gfx, pass->view);
        tern_uniform_set_texture(renderer->gfx, program->uniforms[0], texts->atlas.texture, NULL);
        const TernDraw draw = {.effect = program->effect, .state = &state, .streams = {{.layout = &vertex_layout}}};
        tern_quads_draw(&texts->quads, renderer->gfx, draw, texts->vertices.items, texts->vertices.count);
    }
    texts->vertices.count = 0;
}

static Plane plane_of(const Sign *sign, const View *view)
{
    TernVec3 right = tern_affine_direction(&sign->to_world, tern_vec3(1, 0, 0));
    TernVec3 down = tern_affine_direction(&sign->to_world, tern_vec3(0, -1, 0));
    if (sign->text.billboard) {
        const ViewBlock *block = &view->block;
        right = tern_vec3_scale(tern_vec3(block->right.x, block->right.y, block->right.z), tern_vec3_length(right));
        down = tern_vec3_scale(tern_vec3(block->up.x, block->up.y, block->up.z), -tern_vec3_length(down));
    }
    const TernVec2 anchor = sign->text.style.anchor;
    TernVec3 origin = tern_vec3_sub(tern_affine_position(&sign->to_world), view->cull.eye);
    origin = tern_vec3_add_scaled(origin, right, -anchor.x * sign->layout->box_width);
    origin = tern_vec3_add_scaled(origin, down, -anchor.y * sign->layout->shown.size.y);
    return (Plane){origin, right, down};
}

static TernVec3 point_on(const Plane *plane, float x, float y)
{
    return tern_vec3_add_scaled(tern_vec3_add_scaled(plane->origin, plane->right, x), plane->down, y);
}

static bool is_in_view(const Layout *layout, const Plane *plane, const View *view)
{
    const float x = layout->box_width / 2, y = layout->shown.size.y / 2;
    const float radius = (tern_max(x, layout->shown.size.x) + layout->em) * tern_vec3_length(plane->right) +
                         (y + layout->em) * tern_vec3_length(plane->down);
    return tern_frustum_touches_sphere(&view->cull.frustum, point_on(plane, x, y), radius);
}

static void add_glyphs(const Pass *pass, const Layout *layout, const Plane *plane, float rim, TernColor8 color)
{
    WorldText *texts = pass->painter->world_text;
    const float texel = layout->em / FIELD_EM;
    const float edge = (128 - tern_min(rim / texel, FIELD_SPREAD - 2) * 128 / FIELD_SPREAD) / 255;
    for (size_t i = 0; color.a > 0 && i < layout->glyph_count; i++) {
        const Glyph *glyph = &layout->glyphs[i];
        const GlyphDesc desc = {.font = glyph->font, .id = glyph->id, .size = FIELD_EM, .field = true};
        Slot slot;
        while (
            !tern_glyph_atlas_get(&texts->atlas, pass->renderer->gfx, &pass->painter->typesetter.fonts, &desc, &slot)) {
            flush(pass);
            tern_glyph_atlas_clear(&texts->atlas);
        }
        for (unsigned corner = 0; slot.width > 0 && corner < 4; corner++) {
            // From the middle of the outer texels, so that no neighbour is read.
            const float x = corner & 1 ? (float)slot.width - 0.5f : 0.5f;
            const float y = corner & 2 ? (float)slot.height - 0.5f : 0.5f;
            const TernVec3 position = point_on(plane, glyph->x + ((float)slot.left + x) * texel,
                                               baseline_of(layout, glyph) + glyph->y + ((float)slot.top + y) * texel);
            const TernVec2 uv = {((float)slot.x + x) / ATLAS_SIDE, ((float)slot.y + y) / ATLAS_SIDE};
            tern_array_push(&texts->vertices, (Vertex){position, uv, edge, color});
        }
    }
}

static void add_sign(const Pass *pass, const Sign *sign)
{
    const TernWorldText *text = &sign->text;
    if (text->on_top != pass->on_top || !((text->layers ? text->layers : 1) & pass->view->camera.layers)) {
        return;
    }
    const Plane plane = plane_of(sign, pass->view);
    if (is_in_view(sign->layout, &plane, pass->view)) {
        const float rim = rim_of(sign->layout, &text->style);
        add_glyphs(pass, sign->layout, &plane, rim, rim > 0 ? text->style.outline_color : (TernColor8){0});
        add_glyphs(pass, sign->layout, &plane, 0, text->style.color);
    }
}

static void draw(void *user, Renderer *renderer, const View *view)
{
    Painter *painter = user;
    WorldText *texts = painter->world_text;
    if (!texts || texts->signs.count == 0) {
        return;
    }
    painter->gfx = renderer->gfx;
    const size_t count = texts->signs.count;
    tern_array_resize(&texts->order, count);
    tern_array_resize(&texts->spare, count);
    for (size_t i = 0; i < count; i++) {
        const float depth = view_depth_of(view, tern_affine_position(&texts->signs.items[i].to_world));
        texts->order.items[i] = (SortItem){.key = sort_key_of(-depth), .item = (uint32_t)i};
    }
    const SortItem *order = sort_by_key(texts->order.items, texts->spare.items, count);
    for (int on_top = 0; on_top < 2; on_top++) {
        const Pass pass = {painter, renderer, view, on_top == 1};
        for (size_t i = 0; i < count; i++) {
            add_sign(&pass, &texts->signs.items[order[i].item]);
        }
        flush(&pass);
    }
}

bool tern_world_text_setup(TernApp *app, Painter *painter)
{
    tern_set_resource(tern_app_world(app), (TernTextPass, .draw = draw, .user = painter));
    return tern_add_system(app, gather_world_text, .stage = TERN_FRAME_DRAW, .before = {"draw_scene"});
}

void tern_world_text_free(Painter *painter, TernGfx *gfx)
{
    WorldText *texts = painter->world_text;
    if (!texts) {
        return;
    }
    tern_glyph_atlas_free(&texts->atlas, gfx);
    tern_quads_free(&texts->quads, gfx);
    tern_array_free(&texts->signs);
    tern_array_free(&texts->order);
    tern_array_free(&texts->spare);
    tern_array_free(&texts->vertices);
    tern_free(texts);
    painter->world_text = NULL;
}

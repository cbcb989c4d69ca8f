// One draw of a surface: its shaders, uniforms and state.
#include "surfaces.h"

enum {
    UNIFORM_MATERIAL = MAP_COUNT,
    UNIFORM_NODE,
    UNIFORM_PALETTE,
    UNIFORM_MORPHS,
    UNIFORM_POSE_PLACES,
    UNIFORM_MORPH_SHAPE,
    UNIFORM_TREATMENT,
};

#define SURFACE_PROGRAM(...)                                                                                          \
    {                                                                                                                 \
        "surface", "surface_vertex.glsl", "surface_fragment.glsl", {__VA_ARGS__}, {SURFACE_DEFINES},                  \
        {                                                                                                             \
            "base_map", "metallic_map", "normal_map", "occlusion_map", "emissive_map", "Material", "node", "palette", \
                "morphs", "pose_places", "morph_shape", "treatment"                                                   \
        }                                                                                                             \
    }
static const ProgramDesc plain_program = SURFACE_PROGRAM("surface.glsl");
static const ProgramDesc lit_program = SURFACE_PROGRAM(LIGHTING_INCLUDES, "surface.glsl");

// For each 1 of TernRenderState.depth_bias: steps of the depth buffer, or a share of the distance where it is infinite.
#define BIAS_STEPS 4.0f
#define BIAS_SHARE 3e-5f

static const TernVertexLayout instance_layout = {
    .stride = sizeof(Instance),
    .attributes = {{TERN_VERTEX_TRANSFORM, TERN_VERTEX_FLOAT4, 0, 0},
                   {TERN_VERTEX_TRANSFORM, TERN_VERTEX_FLOAT4, 16, 1},
                   {TERN_VERTEX_TRANSFORM, TERN_VERTEX_FLOAT4, 32, 2},
                   {TERN_VERTEX_COLOR, TERN_VERTEX_UBYTE4_NORM, offsetof(Instance, tint), 1}},
};
static const TernVertexLayout pose_layout = {sizeof(uint32_t), {{TERN_VERTEX_CUSTOM, TERN_VERTEX_UINT, 0, 0}}};

static uint32_t shape_uses(const Batch *batch, const Part *part)
{
    const bool posed = batch->kind & KIND_POSED;
    const uint32_t uses = posed || part->morphed_at_rest ? part->uses : part->uses & ~(uint32_t)USES_MORPHS;
    return uses | batch->look.billboard | (posed ? USES_POSE : 0u);
}

// What the colour and alpha of a surface need, whatever the light.
static uint32_t paint_uses(const Style *style)
{
    const uint32_t wanted = 1u << MAP_BASE | USES_MASK | USES_ENCODED_MAPS | USES_UV0 | USES_UV1;
    return (style->material->uses & wanted) | USES_COLORS;
}

static Variant color_variant(const View *view, const Batch *batch, const Style *style)
{
    const uint32_t maps = style->material->uses;
    Variant variant = {.uses = paint_uses(style), .view_uses = VIEW_FOR_COLOR};
    if (style->blending == TERN_BLENDING_MULTIPLY) {
        variant.uses |= USES_MULTIPLYING;
        return variant;
    }
    if (style->shading == TERN_SHADING_LIT) {
        variant.uses |= maps | USES_LIGHT | USES_NORMALS | (maps & 1u << MAP_NORMAL ? USES_TANGENTS : 0u);
        variant.view_uses |= VIEW_FOR_LIGHT | (batch->look.state.receive_shadows != TERN_OFF ? VIEW_FOR_SHADOWS : 0u);
    } else if (style->shading == TERN_SHADING_VERTEX_LIT) {
        variant.uses |= (maps & 1u << MAP_EMISSIVE) | USES_VERTEX_LIGHT | USES_NORMALS;
        variant.uses |= style->two_sided ? USES_TWO_SIDES : 0u;
        variant.view_uses |= VIEW_FOR_LIGHT;
    }
    if (view->uses & VIEW_FOR_FOG && batch->look.state.fog != TERN_OFF) {
        variant.uses |= USES_FOG;
        variant.view_uses |= VIEW_FOR_FOG;
    }
    // The screen's occlusion is that of the prefilled surfaces.
    variant.view_uses &= style->prefills ? ~0u : ~(uint32_t)VIEW_OCCLUSION;
    variant.uses |= style->blending == TERN_BLENDING_ADDITIVE ? USES_ADDING : 0u;
    return variant;
}

static Variant depth_variant(const Style *style, SurfacePass pass)
{
    const uint32_t maps = style->material->uses;
    const bool cut_out = maps & USES_MASK || (pass == PASS_SHADOW && style->material->blends && maps & 1u << MAP_BASE);
    return (Variant){.uses = USES_DEPTH_ONLY | (cut_out ? paint_uses(style) | USES_MASK : 0u),
                     .view_uses = pass == PASS_PREFILL ? VIEW_FOR_DEPTH : 0u};
}

static void add_own_shader(Variant *variant, const OwnShader *shader, const Style *style)
{
    const bool paints =
        shader->has_surface && (!(variant->uses & USES_DEPTH_ONLY) || variant->uses & USES_MASK || shader->discards);
    if (!paints && !shader->has_vertex) {
        return;
    }
    variant->uses |= USES_NORMALS | USES_COLORS | USES_UV0 | USES_UV1 | (shader->has_vertex ? USES_OWN_VERTEX : 0u) |
                     (paints ? USES_OWN_SURFACE | paint_uses(style) : 0u);
    variant->view_uses |= VIEW_LOW_QUALITY;
    tern_own_shader_use(shader, variant);
}

static const Program *find_program(Renderer *renderer, const View *view, const Batch *batch, const Part *part,
                                   const Style *style, SurfacePass pass)
{
    Variant variant = pass == PASS_COLOR ? color_variant(view, batch, style) : depth_variant(style, pass);
    if (batch->shader && !batch->shader->broken) {
        add_own_shader(&variant, batch->shader, style);
    } else if (batch->shader && pass == PASS_COLOR) {
        variant = (Variant){.uses = USES_BROKEN, .view_uses = VIEW_FOR_COLOR};
    }
    variant.uses = (variant.uses & (style->mesh->uses | ~(uint32_t)USES_ATTRIBUTES)) | shape_uses(batch, part);
    variant.view_uses &= view->uses;
    const bool lit = variant.source || variant.uses & (USES_LIGHT | USES_VERTEX_LIGHT | USES_FOG);
    return tern_program(&renderer->programs, renderer->gfx, lit ? &lit_program : &plain_program, &variant);
}

const Program *tern_surface_program(Renderer *renderer, const View *view, const Batch *batch, const Part *part,
                                    SurfacePass pass)
{
    const Style style = style_of(batch, part);
    const Program *program = find_program(renderer, view, batch, part, &style, pass);
    if (!program && batch->shader && !batch->shader->broken) {
        batch->shader->broken = true;
        program = find_program(renderer, view, batch, part, &style, pass);
    }
    return program;
}

static void set_uniforms(const Renderer *renderer, const Program *program, const Batch *batch, const Part *part,
                         const Style *style)
{
    static const TernSamplerState exact = {.filter = TERN_TEXTURE_FILTER_NEAREST};
    TernGfx *gfx = renderer->gfx;
    const TernUniform *uniforms = program->uniforms;
    const Material *material = style->material;
    for (size_t m = 0; m < MAP_COUNT; m++) {
        tern_uniform_set_texture(gfx, uniforms[m], material->textures[m], &material->samplers[m]);
    }
    tern_uniform_set_buffer(gfx, uniforms[UNIFORM_MATERIAL], material->blocks, material->block_offset);
    tern_uniform_set(gfx, uniforms[UNIFORM_NODE], &part->node, sizeof part->node);
    if (uniforms[UNIFORM_PALETTE].effect.generation) {
        const Model *model = batch->model;
        const uint32_t places[2] = {part->first_bone * MATRIX_TEXELS,
                                    (uint32_t)model->bones.count * MATRIX_TEXELS * 4 + part->first_weight};
        const TernTexture palette =
            batch->kind & KIND_POSED ? renderer->surfaces->roster.palette_texture : model->rest_texture;
        tern_uniform_set_texture(gfx, uniforms[UNIFORM_PALETTE], palette, &exact);
        tern_uniform_set_texture(gfx, uniforms[UNIFORM_MORPHS], style->mesh->morphs, &exact);
        tern_uniform_set(gfx, uniforms[UNIFORM_POSE_PLACES], places, sizeof places);
        tern_uniform_set(gfx, uniforms[UNIFORM_MORPH_SHAPE], style->mesh->morph_shape, sizeof style->mesh->morph_shape);
    }
    const bool own_alpha = material->blends || batch->look.state.blending != TERN_BLENDING_UNSET;
    const TernVec3 treatment = {own_alpha ? 1 : 0, style->blending == TERN_BLENDING_OPAQUE ? 1 : 0,
                                1 + batch->look.state.depth_bias * BIAS_SHARE};
    tern_uniform_set(gfx, uniforms[UNIFORM_TREATMENT], &treatment, sizeof treatment);
}

static TernDrawState state_for(const View *view, const Run *run, const Batch *batch, const Style *style,
                               SurfacePass pass)
{
    if (pass == PASS_SHADOW) {
        return (TernDrawState){.raster = {.cull = TERN_CULL_NONE,
                                          .depth_clamp = run->casters->clamp_depth,
                                          .depth_bias = run->casters->depth_bias,
                                          .slope_depth_bias = run->casters->slope_depth_bias}};
    }
    const bool mirrored = run->bucket & CULL_MIRRORED && !batch->look.billboard;
    TernDrawState state = {
        .blend.mode = style->blending == TERN_BLENDING_OPAQUE ? TERN_BLEND_OPAQUE : TERN_BLEND_PREMULTIPLIED,
        .depth = {style->writes_depth ? TERN_DEPTH_TEST_AND_WRITE : TERN_DEPTH_TEST_ONLY,
                  style->tests_depth ? view->in_front : TERN_COMPARE_ALWAYS},
        .raster = {.cull = style->two_sided ? TERN_CULL_NONE : TERN_CULL_BACK,
                   .clockwise = batch->model->parts.items[run->part].mirrored != mirrored,
                   .wireframe = batch->look.state.wireframe == TERN_ON,
                   .depth_bias = -batch->look.state.depth_bias * BIAS_STEPS,
                   .slope_depth_bias = -batch->look.state.depth_bias},
    };
    if (style->blending == TERN_BLENDING_MULTIPLY) {
        state.blend.color.source = TERN_FACTOR_DESTINATION_COLOR;
        state.blend.alpha = (TernBlendRule){.source = TERN_FACTOR_ZERO, .destination = TERN_FACTOR_ONE};
    }
    state.blend.locked_channels[0] = pass == PASS_PREFILL ? TERN_CHANNEL_ALL : 0;
    return state;
}

void tern_surface_draw(Renderer *renderer, const View *view, const Run *run, SurfacePass pass)
{
    const Batch *batch = &renderer->surfaces->roster.batches.items[run->bucket / 2];
    const Part *part = &batch->model->parts.items[run->part];
    const Style style = style_of(batch, part);
    const Program *program = tern_surface_program(renderer, view, batch, part, pass);
    if (!program) {
        return;
    }
    tern_program_bind(program, renderer->gfx, view);
    set_uniforms(renderer, program, batch, part, &style);
    if (program->source_key && batch->shader) {
        tern_own_shader_feed(batch->shader, renderer, view, program, batch->look.entity);
    }
    const TernDrawState state = state_for(view, run, batch, &style, pass);
    const TernVertexStream poses = {run->buffers->poses, &pose_layout, run->first * sizeof(uint32_t), 1};
    const TernDraw draw = {
        .effect = program->effect,
        .state = &state,
        .topology = style.mesh->topology,
        .streams = {{style.mesh->vertices, &style.mesh->layout, 0, 0},
                    {run->buffers->instances, &instance_layout, run->first * sizeof(Instance), 1},
                    batch->kind & KIND_POSED ? poses : (TernVertexStream){.layout = NULL}},
        .indices = style.mesh->indices,
        .count = style.mesh->index_count,
        .instances = run->count,
    };
    if (!tern_gfx_draw(renderer->gfx, &draw)) {
        return;
    }
    *(pass == PASS_COLOR ? &renderer->stats.draw_calls : &renderer->stats.depth_draw_calls) += 1;
    if (pass == PASS_COLOR && draw.topology == TERN_TOPOLOGY_TRIANGLES) {
        renderer->stats.triangles += (uint64_t)draw.count / 3 * run->count;
    }
}

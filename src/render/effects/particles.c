// Draws clouds: one instanced draw each, among the see-through surfaces.
#include "effects.h"

#include <math.h>
#include <string.h>

enum {
    USES_TEXTURE = 1 << 0,
    USES_LIGHT = 1 << 1,
    USES_SOFTNESS = 1 << 2,
    USES_FOG = 1 << 3,
};

enum {
    UNIFORM_PLACEMENT,
    UNIFORM_CURVES,
    UNIFORM_STYLE,
    UNIFORM_TEXTURE,
    UNIFORM_DEPTH,
};

static const ProgramDesc particles = {.label = "particles",
                                      .vertex = "particle_vertex.glsl",
                                      .fragment = "particle_fragment.glsl",
                                      .includes = {LIGHTING_INCLUDES},
                                      .defines = {"TEXTURED", "LIT", "SOFT", "FOGGED"},
                                      .uniforms = {"placement", "curves", "style", "sprite", "scene_depth"}};

static const TernVertexLayout particle_layout = {
    .stride = sizeof(Particle),
    .attributes = {{TERN_VERTEX_POSITION, TERN_VERTEX_FLOAT4, offsetof(Particle, place), 0},
                   {TERN_VERTEX_CUSTOM, TERN_VERTEX_FLOAT4, offsetof(Particle, motion), 0},
                   {TERN_VERTEX_CUSTOM, TERN_VERTEX_FLOAT, offsetof(Particle, look.size), 1},
                   {TERN_VERTEX_CUSTOM, TERN_VERTEX_SHORT2_NORM, offsetof(Particle, look.angle), 2}},
};

// An element of `curves` in particle_vertex.glsl is two of these.
typedef struct Key {
    TernColor color;
    float color_at, size_at, size, unused;
} Key;

// Both curves, with their last keys repeated to the end. Returns how many keys matter.
static size_t fill_keys(const TernEmitter *emitter, Key keys[TERN_MAX_CURVE_KEYS])
{
    static const TernColorKey fading[TERN_MAX_CURVE_KEYS] = {{0, {255, 255, 255, 255}}, {1, {255, 255, 255, 0}}};
    static const TernSizeKey steady[TERN_MAX_CURVE_KEYS] = {{0, 1}};
    const TernColor8 first = emitter->colors[0].color;
    const bool has_colors = (first.r | first.g | first.b | first.a) || emitter->colors[1].at > emitter->colors[0].at;
    const bool has_sizes = emitter->sizes[0].size != 0 || emitter->sizes[1].at > emitter->sizes[0].at;
    const TernColorKey *colors = has_colors ? emitter->colors : fading;
    const TernSizeKey *sizes = has_sizes ? emitter->sizes : steady;
    size_t color = 0, size = 0;
    for (size_t i = 0; i < TERN_MAX_CURVE_KEYS; i++) {
        color += color + 1 == i && colors[i].at > colors[color].at;
        size += size + 1 == i && sizes[i].at > sizes[size].at;
        keys[i] = (Key){tern_color_unpack(colors[color].color), colors[color].at, sizes[size].at, sizes[size].size, 0};
    }
    return TERN_MAX(color, size) + 1;
}

// How far a particle's square may reach from its place, in its own space.
static float reach_of(const Cloud *cloud)
{
    const TernEmitter *emitter = &cloud->emitter;
    float growth = 1;
    for (size_t i = 0; i < TERN_MAX_CURVE_KEYS; i++) {
        growth = tern_max(growth, tern_abs(emitter->sizes[i].size));
    }
    const float fastest = cloud->fastest + tern_vec3_length(emitter->gravity) * emitter->lifetime.max;
    return 0.71f * cloud->largest * growth + (emitter->stretch > 0 ? emitter->stretch * fastest : 0);
}

static bool is_soft(const View *view, const TernEmitter *emitter)
{
    return emitter->softness > 0 && !(view->uses & VIEW_DIRECT);
}

static const Program *program_for(Renderer *renderer, const View *view, const Cloud *cloud)
{
    const TernEmitter *emitter = &cloud->emitter;
    const uint32_t fog = cloud->unfogged ? 0 : view->uses & VIEW_FOR_FOG;
    const uint32_t light = emitter->lit ? view->uses & VIEW_FOR_LIGHT & ~(uint32_t)VIEW_OCCLUSION : 0;
    const uint32_t uses = (emitter->texture.id ? USES_TEXTURE : 0) | (emitter->lit ? USES_LIGHT : 0) |
                          (is_soft(view, emitter) ? USES_SOFTNESS : 0) | (fog ? USES_FOG : 0);
    return tern_program(&renderer->programs, renderer->gfx, &particles,
                        &(Variant){.uses = uses, .view_uses = (view->uses & VIEW_FOR_COLOR) | fog | light});
}

static void add_if_shown(Renderer *renderer, const View *view, Cloud *cloud)
{
    if (cloud->emits) {
        const TernRenderState state = tern_surfaces_state_of(renderer, cloud->entity);
        cloud->layers = state.layers;
        cloud->unfogged = state.fog == TERN_OFF;
    }
    if (!((cloud->layers ? cloud->layers : 1) & view->camera.layers)) {
        return;
    }
    // An idle emitter gets these too, so that its first particle neither stalls a frame nor waits for a file.
    Shown shown = {cloud, program_for(renderer, view, cloud),
                   .texture = tern_textures_get(renderer, cloud->emitter.texture, TEXTURE_PREMULTIPLIED)};
    if (cloud->hidden || cloud->particles.count == 0 || !shown.program) {
        return;
    }
    shown.placement = cloud->emitter.local ? cloud->transform : tern_affine_identity();
    const TernVec3 origin = tern_vec3_sub(cloud->origin, view->cull.eye);
    shown.placement.m[0][3] = origin.x;
    shown.placement.m[1][3] = origin.y;
    shown.placement.m[2][3] = origin.z;
    const TernVec3 center = tern_affine_point(&shown.placement, tern_bounds_center(cloud->bounds));
    const float radius = tern_vec3_length(tern_bounds_size(cloud->bounds)) / 2 + reach_of(cloud);
    const TernVec4 back = view->block.back;
    shown.depth = -tern_vec3_dot(center, tern_vec3(back.x, back.y, back.z));
    if (isfinite(shown.depth) && (shown.texture.generation || !cloud->emitter.texture.id) &&
        tern_frustum_touches_sphere(&view->cull.frustum, center,
                                    radius * (cloud->emitter.local ? tern_cloud_scale(cloud) : 1))) {
        tern_array_push(&renderer->effects->shown, shown);
    }
}

// Deepest first, to 16 bits of the cloud's own range.
static void write_sorted(Effects *effects, const View *view, const Shown *shown, Particle *to)
{
    const Cloud *cloud = shown->cloud;
    const size_t count = cloud->particles.count;
    const float(*m)[4] = shown->placement.m;
    const TernVec4 b = view->block.back;
    const TernVec3 back = {m[0][0] * b.x + m[1][0] * b.y + m[2][0] * b.z, m[0][1] * b.x + m[1][1] * b.y + m[2][1] * b.z,
                           m[0][2] * b.x + m[1][2] * b.y + m[2][2] * b.z};
    const float range =
        tern_vec3_dot(tern_bounds_size(cloud->bounds), tern_vec3(tern_abs(back.x), tern_abs(back.y), tern_abs(back.z)));
    const TernVec3 axis = tern_vec3_scale(back, range > 0 ? UINT16_MAX / range : 0);
    const TernVec3 center = tern_bounds_center(cloud->bounds);
    tern_array_reserve(&effects->particle_order, 2 * cloud->particles.capacity);
    SortItem *items = effects->particle_order.items;
    for (size_t i = 0; i < count; i++) {
        const float *place = cloud->particles.items[i].place;
        const float key =
            tern_vec3_dot(tern_vec3_sub(tern_vec3(place[0], place[1], place[2]), center), axis) + 32767.5f;
        items[i] = (SortItem){key > 0 ? (uint32_t)tern_min(key, UINT16_MAX) : 0, (uint32_t)i, 0};
    }
    const SortItem *order = sort_by_key(items, items + count, count);
    for (size_t i = 0; i < count; i++) {
        to[i] = cloud->particles.items[order[i].item];
    }
}

static bool write_instances(Renderer *renderer, const View *view)
{
    Effects *effects = renderer->effects;
    size_t count = 0;
    for (size_t i = 0; i < effects->shown.count; i++) {
        effects->shown.items[i].first = count;
        count += effects->shown.items[i].cloud->particles.count;
    }
    Particle *to = tern_effects_map(renderer, &effects->instances, count * sizeof *to, "particles");
    for (size_t i = 0; to && i < effects->shown.count; i++) {
        const Shown *shown = &effects->shown.items[i];
        if (shown->cloud->emitter.additive) {
            memcpy(to + shown->first, shown->cloud->particles.items, shown->cloud->particles.count * sizeof *to);
        } else {
            write_sorted(effects, view, shown, to + shown->first);
        }
    }
    renderer->stats.particles += (uint32_t)count;
    return to && tern_buffer_unmap(renderer->gfx, effects->instances);
}

// A bound depth buffer cannot be sampled.
static TernTexture copy_depth(Renderer *renderer, const View *view)
{
    const TernTextureDesc desc = {.width = view->width,
                                  .height = view->height,
                                  .format = tern_texture_desc(renderer->gfx, view->depth).format,
                                  .label = "depth for particles"};
    const TernTexture copy = tern_scratch_target(renderer, &desc);
    const bool copied = copy.generation && tern_gfx_copy_target(renderer->gfx, (TernTarget){.texture = view->depth},
                                                                (TernTarget){.texture = copy});
    return copied ? copy : (TernTexture){0};
}

bool tern_effects_any_lit(const Renderer *renderer)
{
    bool lit = false;
    for (size_t i = 0; i < renderer->effects->cloud_count; i++) {
        lit |= renderer->effects->clouds.items[i].emitter.lit;
    }
    return lit;
}

void tern_effects_prepare(Renderer *renderer, const View *view)
{
    Effects *effects = renderer->effects;
    effects->shown.count = 0;
    effects->next_shown = effects->end_shown = NULL;
    for (size_t i = 0; i < effects->cloud_count; i++) {
        add_if_shown(renderer, view, &effects->clouds.items[i]);
    }
    const size_t count = effects->shown.count;
    if (count == 0 || !write_instances(renderer, view)) {
        return;
    }
    bool soft = false;
    tern_array_reserve(&effects->shown_order, 2 * count);
    for (size_t i = 0; i < count; i++) {
        effects->shown_order.items[i] = (SortItem){sort_key_of(-effects->shown.items[i].depth), (uint32_t)i, 0};
        soft |= is_soft(view, &effects->shown.items[i].cloud->emitter);
    }
    effects->next_shown = sort_by_key(effects->shown_order.items, effects->shown_order.items + count, count);
    effects->end_shown = effects->next_shown + count;
    effects->depth_copy = soft ? copy_depth(renderer, view) : (TernTexture){0};
}

static void draw_cloud(Renderer *renderer, const View *view, const Shown *shown)
{
    TernGfx *gfx = renderer->gfx;
    const Effects *effects = renderer->effects;
    const Cloud *cloud = shown->cloud;
    const TernEmitter *emitter = &cloud->emitter;
    const Program *program = shown->program;
    Key keys[TERN_MAX_CURVE_KEYS];
    const TernVec4 style[] = {
        {(float)fill_keys(emitter, keys), emitter->local ? tern_cloud_scale(cloud) : 1, emitter->stretch,
         emitter->brightness > 0 ? tern_min(emitter->brightness, 1e4f) : 0},
        {(float)emitter->columns, (float)emitter->rows, emitter->additive ? 0 : 1, emitter->softness},
    };
    tern_program_bind(program, gfx, view);
    tern_uniform_set(gfx, program->uniforms[UNIFORM_PLACEMENT], &shown->placement, sizeof shown->placement);
    tern_uniform_set(gfx, program->uniforms[UNIFORM_CURVES], keys, sizeof keys);
    tern_uniform_set(gfx, program->uniforms[UNIFORM_STYLE], style, sizeof style);
    tern_uniform_set_texture(gfx, program->uniforms[UNIFORM_TEXTURE], shown->texture, NULL);
    tern_uniform_set_texture(gfx, program->uniforms[UNIFORM_DEPTH], effects->depth_copy,
                             &(TernSamplerState){.filter = TERN_TEXTURE_FILTER_NEAREST});
    const TernDrawState state = {.blend.mode = TERN_BLEND_PREMULTIPLIED,
                                 .depth = {TERN_DEPTH_TEST_ONLY, view->in_front},
                                 .raster.cull = TERN_CULL_NONE};
    tern_gfx_draw(gfx,
                  &(TernDraw){.effect = program->effect,
                              .state = &state,
                              .topology = TERN_TOPOLOGY_TRIANGLE_STRIP,
                              .streams = {{effects->instances, &particle_layout, shown->first * sizeof(Particle), 1}},
                              .count = 4,
                              .instances = (uint32_t)cloud->particles.count});
}

float tern_effects_draw_beyond(Renderer *renderer, const View *view, float depth)
{
    Effects *effects = renderer->effects;
    for (; effects->next_shown != effects->end_shown; effects->next_shown++) {
        const Shown *shown = &effects->shown.items[effects->next_shown->item];
        if (shown->depth < depth) {
            return shown->depth;
        }
        draw_cloud(renderer, view, shown);
    }
    return -INFINITY;
}

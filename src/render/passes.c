#include "renderer.h"

#include <string.h>

static const TernVertexLayout instance_layout = {
    .stride = sizeof(Instance),
    .attributes = {{TERN_VERTEX_TRANSFORM, TERN_VERTEX_FLOAT4, 0, 0},
                   {TERN_VERTEX_TRANSFORM, TERN_VERTEX_FLOAT4, 16, 1},
                   {TERN_VERTEX_TRANSFORM, TERN_VERTEX_FLOAT4, 32, 2},
                   {TERN_VERTEX_COLOR, TERN_VERTEX_UBYTE4_NORM, offsetof(Instance, tint), 1}},
};

// One part of a bucket's model, for a range of a buffer of instances.
typedef struct Run {
    uint32_t bucket, part;
    TernBuffer instances;
    uint32_t first, count;
} Run;

static const Model *model_of(const Renderer *renderer, uint32_t bucket)
{
    return &renderer->models.list.items[bucket / BUCKET_KINDS];
}

static bool is_transparent(const Model *model, uint32_t bucket, uint32_t part)
{
    return bucket & BUCKET_FADED || model->materials.items[model->parts.items[part].material].blends;
}

static void draw_run(Renderer *renderer, Run run, TernRenderStats *stats)
{
    TernGfx *gfx = renderer->gfx;
    const Model *model = model_of(renderer, run.bucket);
    const Part *part = &model->parts.items[run.part];
    const Mesh *mesh = &model->meshes.items[part->mesh];
    const Material *material = &model->materials.items[part->material];
    const Program *program =
        tern_surface_program(&renderer->programs, gfx, material, mesh, run.bucket & BUCKET_UNLIT, renderer->direct);
    if (!tern_effect_is_valid(gfx, program->effect)) {
        return;
    }
    tern_uniform_set_buffer(gfx, program->view, renderer->view_block, 0);
    tern_uniform_set_buffer(gfx, program->material, model->material_blocks, material->block_offset);
    tern_uniform_set(gfx, program->node, &part->node, sizeof part->node);
    for (size_t m = 0; m < MAP_COUNT; m++) {
        tern_uniform_set_texture(gfx, program->maps[m], material->textures[m], &material->samplers[m]);
    }
    const bool transparent = is_transparent(model, run.bucket, run.part);
    const TernDrawState state = {
        .blend.mode = transparent ? TERN_BLEND_PREMULTIPLIED : TERN_BLEND_OPAQUE,
        .depth.mode = transparent ? TERN_DEPTH_TEST_ONLY : TERN_DEPTH_TEST_AND_WRITE,
        .raster.cull = material->two_sided ? TERN_CULL_NONE : TERN_CULL_BACK,
        .raster.clockwise = part->mirrored != ((run.bucket & BUCKET_MIRRORED) != 0),
    };
    const TernDraw draw = {
        .effect = program->effect,
        .state = &state,
        .topology = mesh->topology,
        .streams = {{mesh->vertices, &mesh->layout, 0, 0},
                    {run.instances, &instance_layout, run.first * sizeof(Instance), 1}},
        .indices = mesh->indices,
        .count = mesh->index_count,
        .instances = run.count,
    };
    if (tern_gfx_draw(gfx, &draw)) {
        stats->draw_calls++;
        stats->triangles += mesh->topology == TERN_TOPOLOGY_TRIANGLES ? (uint64_t)mesh->index_count / 3 * run.count : 0;
    }
}

static bool part_in_view(const Renderer *renderer, const View *view, const Part *part, uint32_t instance)
{
    return tern_cull_one(&view->cull, renderer->collection.sources.items[instance].matrix, &part->box) & CULL_VISIBLE;
}

// A level is often one entity of many parts, most of them out of view.
static bool part_may_show(const Renderer *renderer, const View *view, const Part *part, Bucket bucket)
{
    bool shows = !bucket.has_sources || bucket.count > FEW_INSTANCES;
    for (uint32_t i = 0; !shows && i < bucket.count; i++) {
        shows = part_in_view(renderer, view, part, bucket.first + i);
    }
    return shows;
}

void tern_draw_opaque(Renderer *renderer, const View *view, TernRenderStats *stats)
{
    for (uint32_t b = 0; b < renderer->collection.buckets.count; b++) {
        const Bucket bucket = renderer->collection.buckets.items[b];
        const Model *model = model_of(renderer, b);
        for (uint32_t p = 0; bucket.count > 0 && p < model->parts.count; p++) {
            if (!is_transparent(model, b, p) && part_may_show(renderer, view, &model->parts.items[p], bucket)) {
                draw_run(renderer, (Run){b, p, renderer->instances, bucket.first, bucket.count}, stats);
            }
        }
    }
}

// A number that falls as the part's centre lies deeper in the view.
static uint32_t depth_order(const View *view, const TernAffine *matrix, const Box *box)
{
    const TernVec3 center = tern_affine_point(matrix, tern_vec3(box->center[0], box->center[1], box->center[2]));
    const float depth = tern_vec3_dot(tern_vec3_sub(center, view->cull.eye), view->forward);
    uint32_t bits = 0;
    memcpy(&bits, &depth, sizeof bits);
    return bits >> 31 ? bits : INT32_MAX - bits;
}

static void add_layers(Renderer *renderer, const View *view, uint32_t b, uint32_t p)
{
    const Bucket bucket = renderer->collection.buckets.items[b];
    const Model *model = model_of(renderer, b);
    const Part *part = &model->parts.items[p];
    for (uint32_t i = bucket.first; i < bucket.first + bucket.count; i++) {
        if (model->parts.count == 1 || part_in_view(renderer, view, part, i)) {
            const uint32_t order = depth_order(view, renderer->collection.sources.items[i].matrix, &part->box);
            tern_array_push(&renderer->layers, (Layer){order, b, p, i});
        }
    }
}

static bool write_layers(Renderer *renderer, const View *view)
{
    const size_t count = renderer->layers.count;
    tern_array_resize(&renderer->spare_layers, count);
    tern_sort_layers(renderer->layers.items, renderer->spare_layers.items, count);
    Instance *instances =
        tern_buffer_map(renderer->gfx, renderer->layer_instances, 0, count * sizeof(Instance), TERN_MAP_DISCARD);
    for (size_t i = 0; instances && i < count; i++) {
        const Source source = renderer->collection.sources.items[renderer->layers.items[i].instance];
        instance_write(&instances[i], source, view->cull.eye);
    }
    return instances && tern_buffer_unmap(renderer->gfx, renderer->layer_instances);
}

void tern_draw_transparent(Renderer *renderer, const View *view, TernRenderStats *stats)
{
    renderer->layers.count = 0;
    for (uint32_t b = 0; b < renderer->collection.buckets.count; b++) {
        const Model *model = model_of(renderer, b);
        for (uint32_t p = 0; renderer->collection.buckets.items[b].count > 0 && p < model->parts.count; p++) {
            if (is_transparent(model, b, p)) {
                add_layers(renderer, view, b, p);
            }
        }
    }
    if (renderer->layers.count == 0 || !write_layers(renderer, view)) {
        return;
    }
    const Layer *layers = renderer->layers.items;
    for (uint32_t first = 0, end = 0; first < renderer->layers.count; first = end) {
        const Layer layer = layers[first];
        while (end < renderer->layers.count && layers[end].bucket == layer.bucket && layers[end].part == layer.part) {
            end++;
        }
        draw_run(renderer, (Run){layer.bucket, layer.part, renderer->layer_instances, first, end - first}, stats);
    }
}

void tern_draw_resolve(Renderer *renderer)
{
    const Programs *programs = &renderer->programs;
    const TernDrawState state = {.depth.mode = TERN_DEPTH_OFF, .raster.cull = TERN_CULL_NONE};
    tern_uniform_set_texture(renderer->gfx, programs->resolve_scene, renderer->target,
                             &(TernSamplerState){.filter = TERN_TEXTURE_FILTER_POINT});
    tern_gfx_draw(renderer->gfx, &(TernDraw){.effect = programs->resolve, .state = &state, .count = 3});
}

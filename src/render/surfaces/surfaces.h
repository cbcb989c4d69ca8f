// How the files that draw models call each other.
#ifndef TERN_RENDER_SURFACES_H
#define TERN_RENDER_SURFACES_H

#include "collect.h"

// One part of a bucket's model: for all its instances, or in the late pass for one.
typedef struct Item {
    uint32_t bucket, part, source;
    float depth;
} Item;

// The items of one pass, and their order.
typedef struct Queue {
    TERN_ARRAY(Item) items;
    TERN_ARRAY(SortItem) order, spare;
} Queue;

typedef struct Surfaces {
    Models models;
    Roster roster;
    Collection seen, casters;
    Queue opaque, late, shadow;
    InstanceBuffers late_buffers;
    TERN_ARRAY(char) blocks; // Of the materials that entities wear.
    TernBuffer block_buffer;
    bool any_lit, warned_of_clear_tint;
} Surfaces;

// How a part of a batch is drawn, from its material and the render state.
typedef struct Style {
    const Mesh *mesh;
    const Material *material;
    TernShading shading;
    TernBlending blending;
    bool late; // After the opaque surfaces and the sky, from far to near.
    bool tests_depth, writes_depth, prefills, casts, two_sided;
} Style;

static inline Style style_of(const Batch *batch, const Part *part)
{
    const TernRenderState *state = &batch->look.state;
    const Kit *kit = batch->model->kit;
    Style style = {&kit->meshes.items[part->mesh],
                   batch->look.has_material ? &batch->material : &kit->materials.items[part->material], state->shading,
                   state->blending, .tests_depth = switched(state->depth_test, true)};
    if (batch->kind & KIND_UNLIT || !(style.mesh->uses & USES_NORMALS)) {
        style.shading = TERN_SHADING_UNLIT;
    } else if (style.shading == TERN_SHADING_UNSET) {
        style.shading = style.material->unlit ? TERN_SHADING_UNLIT : TERN_SHADING_LIT;
    }
    if (style.blending == TERN_BLENDING_UNSET) {
        style.blending =
            style.material->blends || batch->kind & KIND_FADED ? TERN_BLENDING_ALPHA : TERN_BLENDING_OPAQUE;
    }
    const bool opaque = style.blending == TERN_BLENDING_OPAQUE;
    const bool solid = style.mesh->topology == TERN_TOPOLOGY_TRIANGLES && state->wireframe != TERN_ON;
    style.writes_depth = switched(state->depth_write, opaque);
    style.late = !opaque || !style.tests_depth || !style.writes_depth;
    style.prefills = !style.late && solid;
    style.casts = switched(state->cast_shadows, opaque && solid);
    style.two_sided = switched(state->two_sided, style.material->two_sided);
    return style;
}

typedef enum SurfacePass {
    PASS_COLOR,
    PASS_PREFILL,
    PASS_SHADOW,
} SurfacePass;

// A part for a range of instances.
typedef struct Run {
    uint32_t bucket, part;
    const InstanceBuffers *buffers;
    uint32_t first, count;
    const Casters *casters; // In PASS_SHADOW.
} Run;

// Compiles it when first asked. May return null.
const Program *tern_surface_program(Renderer *renderer, const View *view, const Batch *batch, const Part *part,
                                    SurfacePass pass);
void tern_surface_draw(Renderer *renderer, const View *view, const Run *run, SurfacePass pass);

// Once the batches are ready.
void tern_surfaces_offer_lights(Renderer *renderer);

#endif

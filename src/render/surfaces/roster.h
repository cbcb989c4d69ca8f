// Everything that a frame may draw, in batches of entities that share their draws. All views cull this one list.
#ifndef TERN_RENDER_ROSTER_H
#define TERN_RENDER_ROSTER_H

#include "models.h"
#include "render/own_shaders.h"
#include "scene/spans.h"
#include "states.h"

#include <stdatomic.h>

#define NO_BATCH UINT32_MAX

enum {
    MAX_SLICES = 32,

    KIND_UNLIT = 1,
    KIND_FADED = 2, // The tint is see-through.
    KIND_POSED = 4,
};

// What an entity's other components make of its model.
typedef struct Look {
    TernRenderState state;
    TernMaterial material;
    bool has_material;
    uint32_t billboard; // One of the USES_ bits, or 0.
    TernEntity entity;  // Null unless its shader is fed for each.
} Look;

typedef struct Batch {
    Model *model;
    Look look;
    uint32_t kind;
    atomic_bool live; // Some entity has it in this frame, if only as a level of detail.

    // Of this frame, if it is live.
    bool ready;
    bool any_late, any_lit, any_casts; // Of its parts.
    Box box;
    Material material;
    OwnShader *shader;
    uint64_t compiled_for[4]; // By the view's number, since cameras need unlike shaders.
} Batch;

// Neighbouring rows of the query. A column that they lack is null.
typedef struct Stretch {
    const TernModel *models;
    const TernMaterial *materials;
    const TernRenderState *states;
    const TernBillboard *billboards;
    const TernDetail *details;
    const TernParent *parents;
    bool may_pose;
    bool unmirrored; // None of them can be mirrored.
    const TernEntity *entities;
    size_t first_row, count;

    bool uniform; // They all have `batch`, and no entry in the roster's `row_batches`.
    bool missed;  // One needs a batch that was not there.
    uint32_t batch;
    uint32_t clear_row; // 1 more than the first that is not hidden and whose tint looks mistaken.
} Stretch;

// A row that has a pose, and where that goes in the palette.
typedef struct Posed {
    uint32_t row, first_texel;
    const TernPoseData *pose;
} Posed;

typedef struct Roster {
    TERN_ARRAY(Batch) batches;
    TernMap by_key;
    size_t live_count;
    bool stale; // The batches name a model that is gone.
    States states;

    TERN_ARRAY(Stretch) stretches;
    size_t rows, grain, slices;
    // For each row. One that is not drawn has NO_BATCH, and still a matrix.
    TERN_ARRAY(const TernAffine *) matrices;
    TERN_ARRAY(uint32_t) row_batches;
    TERN_ARRAY(Box) boxes;            // Only in stretches that may pose or are billboards.
    TERN_ARRAY(uint32_t) pose_texels; // Only for rows of posed batches.

    TERN_ARRAY(Posed) posed;
    TERN_ARRAY(TernVec4) palette;
    TernTexture palette_texture;
} Roster;

static inline bool stretch_has_boxes(const Stretch *stretch)
{
    return stretch->may_pose || stretch->billboards;
}

static inline const Box *roster_box(const Roster *roster, const Stretch *stretch, size_t row, uint32_t batch)
{
    return stretch_has_boxes(stretch) ? &roster->boxes.items[row] : &roster->batches.items[batch].box;
}

// Gives each row its matrix and its batch, and marks the batches that are live.
void tern_roster_fill(Roster *roster, Models *models, const Renderer *renderer, TernQuery *drawables);
// Once the batches are ready: uploads the poses, and gives posed rows and billboards their boxes.
void tern_roster_pose(Roster *roster, const Renderer *renderer);
void tern_roster_free(Roster *roster);

#endif

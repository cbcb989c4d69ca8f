// The frame's poses in one texture, and boxes for the entities whose model's box does not hold them.
#include "roster.h"

#include <string.h>

enum {
    SLICE_TEXELS = 8192
};

static bool is_ready(const Roster *roster, uint32_t batch)
{
    return batch != NO_BATCH && roster->batches.items[batch].ready;
}

// Returns the number of texels so far.
static size_t list_poses(Roster *roster, const TernDrawn *drawn, const Stretch *stretch, size_t texels)
{
    const TernPoseData *poses[SPAN_ROWS];
    if (stretch->may_pose) {
        tern_drawn_poses(drawn, stretch->entities, stretch->count, poses);
    }
    for (size_t i = 0, row = stretch->first_row; i < stretch->count; i++, row++) {
        const uint32_t index = roster->row_batches.items[row];
        const Batch *batch = is_ready(roster, index) ? &roster->batches.items[index] : NULL;
        roster->boxes.items[row] = batch ? batch->box : (Box){0};
        if (batch && stretch->may_pose && batch->kind & KIND_POSED) {
            roster->pose_texels.items[row] = (uint32_t)texels;
            tern_array_push(&roster->posed, (Posed){(uint32_t)row, (uint32_t)texels, poses[i]});
            texels += batch->model->rest.count;
        }
    }
    return texels;
}

static void pose_slice(void *user, TernSlice slice)
{
    const Roster *roster = user;
    for (const Posed *posed = roster->posed.items + slice.begin; posed < roster->posed.items + slice.end; posed++) {
        const Batch *batch = &roster->batches.items[roster->row_batches.items[posed->row]];
        const Model *model = batch->model;
        TernVec4 *texels = roster->palette.items + posed->first_texel;
        // A level of detail may have nodes of its own, and a file may just have been reloaded.
        if (posed->pose->node_count == model->node_count) {
            roster->boxes.items[posed->row] =
                box_grown(tern_parts_pose(model, posed->pose, texels), batch->shader ? batch->shader->desc.reach : 0);
        } else {
            memcpy(texels, model->rest.items, model->rest.count * sizeof *texels);
        }
    }
}

static void upload_poses(Roster *roster, const Renderer *renderer, size_t texels)
{
    const int rows = (int)((texels + TABLE_WIDTH - 1) / TABLE_WIDTH);
    const size_t room = (size_t)rows * TABLE_WIDTH;
    tern_array_resize(&roster->palette, room);
    memset(roster->palette.items + texels, 0, (room - texels) * sizeof(TernVec4));
    const size_t grain = TERN_MAX(roster->posed.count * SLICE_TEXELS / texels, (size_t)1);
    tern_parallel_for(renderer->world, roster->posed.count, grain, pose_slice, roster);
    if (tern_texture_desc(renderer->gfx, roster->palette_texture).height < rows) {
        tern_texture_destroy(renderer->gfx, roster->palette_texture);
        roster->palette_texture = tern_texture_create(
            renderer->gfx, &(TernTextureDesc){TABLE_WIDTH, rows + rows / 2, NULL, TERN_FORMAT_RGBA32F, .dynamic = true,
                                              .label = "poses"});
    }
    tern_texture_write(renderer->gfx, roster->palette_texture, &(TernTextureRegion){.height = rows},
                       roster->palette.items, room * sizeof(TernVec4));
}

// The box that, once scaled, holds the sphere within which a billboard turns.
static Box box_around_turns(const TernAffine *matrix, const Box *box)
{
    float scales[3], squares = 0;
    for (size_t c = 0; c < 3; c++) {
        scales[c] = tern_vec3_length(tern_vec3(matrix->m[0][c], matrix->m[1][c], matrix->m[2][c]));
        const float reach = (tern_abs(box->center[c]) + box->half[c]) * scales[c];
        squares += reach * reach;
    }
    Box around = {0};
    for (size_t c = 0; c < 3; c++) {
        around.half[c] = tern_sqrt(squares) / tern_max(scales[c], 1e-12f);
    }
    return around;
}

void tern_roster_pose(Roster *roster, const Renderer *renderer)
{
    const TernDrawn *drawn = tern_resource(renderer->world, TernDrawn);
    size_t texels = 0;
    roster->posed.count = 0;
    for (size_t s = 0; s < roster->stretches.count; s++) {
        if (stretch_has_boxes(&roster->stretches.items[s])) {
            tern_array_resize(&roster->boxes, roster->rows);
            tern_array_resize(&roster->pose_texels, roster->rows);
            texels = list_poses(roster, drawn, &roster->stretches.items[s], texels);
        }
    }
    if (texels > 0) {
        upload_poses(roster, renderer, texels);
    }
    for (size_t s = 0; s < roster->stretches.count; s++) {
        const Stretch *stretch = &roster->stretches.items[s];
        for (size_t row = stretch->first_row; stretch->billboards && row < stretch->first_row + stretch->count; row++) {
            roster->boxes.items[row] = box_around_turns(roster->matrices.items[row], &roster->boxes.items[row]);
        }
    }
}

// How the files at the top of src/render and the surfaces call each other.
#ifndef TERN_RENDER_CORE_H
#define TERN_RENDER_CORE_H

#include "renderer.h"

struct Scratch *tern_scratch_create(void);
// Frees the targets that are not asked for any more, and starts the blocks afresh.
void tern_scratch_begin(Renderer *renderer);
void tern_scratch_free(Renderer *renderer);

struct Textures *tern_textures_create(void);
// Frees those that have not been asked for in a while.
void tern_textures_begin(Renderer *renderer);
// What a camera draws to. It holds sRGB bytes, which sampling does not decode.
TernTexture tern_textures_for_camera(Renderer *renderer, const TernCamera *camera);
bool tern_textures_is_camera(const Renderer *renderer, TernAsset asset);
void tern_textures_free(Renderer *renderer);

Quality tern_quality_from(const TernRenderSettings *settings, bool software_window);

TERN_QUERY(Cameras, entity(id), read(TernCamera, camera), with(TernTransform));
// Fills the renderer's views, in the order that they are drawn. Returns false, and makes one up, if no camera shows.
bool tern_views_choose(Renderer *renderer, TernQuery *cameras, const TernDrawn *drawn, float seconds);
// Draws them all, and leaves the back buffer bound. Returns false and sets tern_error() if a target was refused.
bool tern_views_draw(Renderer *renderer);

bool tern_surfaces_setup(TernApp *app, Renderer *renderer);
void tern_surfaces_free(Renderer *renderer);

// Its parameters are in the order of a Stretch's columns.
TERN_QUERY(Drawables, read(TernModel, model), optional(TernMaterial, material), optional(TernRenderState, state),
           optional(TernBillboard, billboard), optional(TernDetail, detail), optional(TernParent, parent),
           optional(TernPose, pose), with(TernTransform));
// Once in a frame, after its views are chosen: finds what there is to draw, and brings it to the GPU.
void tern_surfaces_gather(Renderer *renderer, TernQuery *drawables);
// Finds what is in the view.
void tern_surfaces_collect(Renderer *renderer, const View *view);
// Compiles what anything in the scene would need in this view, so that turning to it does not stall a frame.
void tern_surfaces_compile(Renderer *renderer, const View *view);
// These draw into the bound scene.
void tern_surfaces_draw_prefill(Renderer *renderer, const View *view);
void tern_surfaces_draw_opaque(Renderer *renderer, const View *view);
void tern_surfaces_draw_transparent(Renderer *renderer, const View *view);

// Adds the registry of a game's shaders to the world.
void tern_shaders_setup(TernWorld *world);

// What is freed by use goes once no frame has wanted it for so long.
#define UNUSED_SECONDS 5.0

#endif

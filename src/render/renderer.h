// What the renderer keeps from frame to frame, and its passes.
#ifndef TERN_RENDER_RENDERER_H
#define TERN_RENDER_RENDERER_H

#include "collect.h"
#include "programs.h"

// One see-through part of one entity.
typedef struct Layer {
    uint32_t order; // The farthest has the lowest.
    uint32_t bucket, part, instance;
} Layer;

typedef struct Renderer {
    TernWindow *hidden_window; // Holds the context when the app has no window.
    TernGfx *gfx;
    TernSprites *sprites;
    bool failed, warned_of_no_camera, warned_of_clear_tint, warned_of_degrees;
    bool direct; // The scene goes straight to the back buffer, and there is no `target`.

    Models models;
    Programs programs;
    Collection collection;
    TERN_ARRAY(Layer) layers, spare_layers;
    TernBuffer view_block, instances, layer_instances;
    TernTexture target; // The scene in linear light.
    int target_samples; // As asked for; the device may have granted fewer.
} Renderer;

// `View` in common.glsl.
typedef struct ViewBlock {
    TernMat4 to_clip;
    TernVec4 to_eye, to_sun, sun_light, sky_light, ground_light, exposure;
} ViewBlock;

typedef struct View {
    ViewBlock block;
    CullView cull;
    TernVec3 forward;
    float fov_y;          // As the camera gave it; 0 without perspective.
    TernColor background; // In linear light.
    TernColor8 background_srgb;
} View;

TERN_QUERY(Cameras, entity(id), read(TernCamera, camera), with(TernTransform));
TERN_QUERY(Suns, entity(id), read(TernSun, sun), with(TernTransform));

// The view of the camera that shows. Returns false, and gives a default one's, if there is no such camera.
bool tern_view_from_camera(View *view, TernQuery *cameras, const TernDrawn *drawn, float aspect);
// Adds light to a view. `ambient` may be null.
void tern_view_add_light(View *view, TernQuery *suns, const TernAmbient *ambient, const TernDrawn *drawn);

// These draw the renderer's collection to the current target, and count what they draw.
void tern_draw_opaque(Renderer *renderer, const View *view, TernRenderStats *stats);
void tern_draw_transparent(Renderer *renderer, const View *view, TernRenderStats *stats);
// Tone-maps the renderer's target onto the current one.
void tern_draw_resolve(Renderer *renderer);

// By `order`, keeping equals as they are. `spare` has room for as many.
void tern_sort_layers(Layer *layers, Layer *spare, size_t count);

#endif

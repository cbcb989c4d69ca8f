// What the renderer keeps from frame to frame, and how its parts call each other. docs/render.md tells the order.
#ifndef TERN_RENDER_RENDERER_H
#define TERN_RENDER_RENDERER_H

#include "programs.h"

#define GATHERING "render_gathering"

// TernRenderSettings with its preset filled in.
typedef struct Quality {
    TernQuality preset; // Never TERN_QUALITY_AUTO.
    int samples, max_pixels;
    bool hdr, prefill, sort, shadows, occlusion, bloom, outlines, fxaa;
} Quality;

// The parts that are pointers belong to the files that define them. Other systems of the feature may gather into them:
// with `.sets = {GATHERING}` they run in frames that are drawn, before "draw_scene".
typedef struct Renderer {
    TernGfx *gfx;
    const TernWorld *world; // While "draw_scene" runs, which may read all of it.
    Quality quality;        // Of this frame, from "begin_frame" on.
    bool waits_for_assets;  // This frame must show everything, as a screenshot must.
    double seconds;         // TernFrame.seconds.
    TernRenderStats stats;  // Of this frame so far.
    Programs programs;

    struct Scratch *scratch;
    struct Textures *textures;
    struct OwnShaders *shaders;
    struct Surfaces *surfaces;
    struct Lights *lights;
    struct Post *post;
    struct Effects *effects;

    TERN_ARRAY(View) views;
    TERN_ARRAY(TernCamera) texture_cameras;
    TernWindow *hidden_window; // Holds the context when the app has no window.
    TernSprites *sprites;
    bool failed, warned_of_no_camera, warned_of_degrees;
} Renderer;

void tern_renderer_destroy(void *owner);
TERN_RESOURCE(TernRendererOwner, presentation, destroy(tern_renderer_destroy), opaque(Renderer *, renderer));

// Set by the HUD, which is a later module. It draws into the bound scene, after all see-through surfaces.
typedef void TextPassFunction(void *user, Renderer *renderer, const View *view);
TERN_RESOURCE(TernTextPass, presentation, opaque(TextPassFunction *, draw), opaque(void *, user));

// What every part may use.

static inline bool switched(TernSwitch value, bool otherwise)
{
    return value == TERN_UNSET ? otherwise : value == TERN_ON;
}

// Starts to load an asset, and says whether to ask for its data in this frame: it is there, or the frame must wait.
static inline bool tern_renderer_has(Renderer *renderer, const TernWorld *world, TernAsset asset, TernAssetKind kind)
{
    const bool has = tern_asset_request(world, asset, kind) != TERN_ASSET_LOADING || renderer->waits_for_assets;
    renderer->stats.loading += !has;
    return has;
}

// Copies a uniform block to the GPU, for this frame. At most 16 KiB.
Input tern_scratch_block(Renderer *renderer, const void *data, size_t size);
// A render target that is kept as long as every frame asks for it, or a few seconds more if it is an array. It is known
// by its label, size, format, layers, levels and samples, so views share it. Its pixels are not to be trusted. Null if
// the device refused it.
TernTexture tern_scratch_target(Renderer *renderer, const TernTextureDesc *desc);

typedef enum TextureUse {
    TEXTURE_DATA,          // As it is stored.
    TEXTURE_COLOR,         // Decoded from sRGB.
    TEXTURE_PREMULTIPLIED, // The same, times its alpha.
} TextureUse;

// An image asset with mips, or a stand-in if it cannot be read. Null for the zero asset and while it loads.
TernTexture tern_textures_get(Renderer *renderer, TernAsset asset, TextureUse use);

// These bind a target and its viewport: the one that the view's scene is drawn to, and the one that it ends up on.
bool tern_view_bind_scene(Renderer *renderer, const View *view);
bool tern_view_bind_output(Renderer *renderer, const View *view);

// The layers that an entity is on, and whether fog touches it, by its own and its ancestors' TernRenderState.
TernRenderState tern_surfaces_state_of(const Renderer *renderer, TernEntity entity);

// How deep the boxes of the lit things in the view reach. Returns false if there are none. It visits them all.
bool tern_surfaces_lit_range(const Renderer *renderer, const View *view, float *nearest, float *farthest);
// Boxes in the game's world that between them hold the lit things in the view.
typedef struct LitBoxes {
    TernBounds boxes[64];
    size_t count;
} LitBoxes;

// Returns false if there are too many things to visit.
bool tern_surfaces_lit_boxes(const Renderer *renderer, LitBoxes *lit);
// Whether the camera could see anything lit, wherever it turned. Shaders that are chosen by this are ready by then.
bool tern_surfaces_any_lit(const Renderer *renderer);

typedef struct Casters {
    TernMat4 to_clip; // From the view's space, which is centred on its eye.
    bool clamp_depth; // Those before the near plane count too, as for a sun.
    float depth_bias, slope_depth_bias;
    TernEntity except; // This entity casts none, as a lamp's own model should not.
} Casters;

// Draws the depth of what casts shadows into the bound target and viewport. Returns the number of entities.
uint32_t tern_surfaces_draw_casters(Renderer *renderer, const View *view, const Casters *casters);

// Light. Each part's set-up adds its systems and allocates its state; the device comes later.

bool tern_lights_setup(TernApp *app, Renderer *renderer);
void tern_lights_free(Renderer *renderer);
// Adds one of the lights in an entity's model to this frame's. `to_world` is its node's.
void tern_lights_add_from_model(Renderer *renderer, TernEntity entity, const TernLightData *light,
                                const TernAffine *to_world);
// Sets the view's bits and inputs, and draws shadow maps. What is in view is known by now. Leaves any target bound.
void tern_lights_prepare(Renderer *renderer, View *view);
// Fills what opaque surfaces left of the bound scene, for a camera that has no plain background.
void tern_lights_draw_sky(Renderer *renderer, const View *view);

// Post effects and a game's passes. Those that get a view leave any target bound.

bool tern_post_setup(TernApp *app, Renderer *renderer);
void tern_post_free(Renderer *renderer);
// Whether a game's pass needs the float target, whatever the quality.
bool tern_post_needs_target(const Renderer *renderer, const View *view);
// Puts the tone curve into the view's block, before anything of it is drawn.
void tern_post_prepare(Renderer *renderer, View *view);
// The light that shows as this sRGB colour in the view that is being drawn.
TernColor tern_post_light_for(const Renderer *renderer, TernColor8 color);
// If the quality has occlusion: makes it from the prefilled `view->depth`, and sets the view's bit and input.
void tern_post_occlusion(Renderer *renderer, View *view);
// After the opaque surfaces and the sky. The scene must be bound again when it returns.
void tern_post_after_opaque(Renderer *renderer, const View *view);
// After all that is drawn into the scene: from `view->color` to the output, blended if `camera.overlay`. It is also
// called for a direct view.
void tern_post_finish(Renderer *renderer, const View *view);

// Particles and debug lines, which are drawn into the bound scene.

bool tern_effects_setup(TernApp *app, Renderer *renderer);
void tern_effects_free(Renderer *renderer);
// Whether an emitter takes the scene's light.
bool tern_effects_any_lit(const Renderer *renderer);
// Finds the emitters in view, before the see-through surfaces are drawn.
void tern_effects_prepare(Renderer *renderer, const View *view);
// Draws those not drawn yet that lie at least so deep. Returns the depth of the next, or -INFINITY if none is left.
float tern_effects_draw_beyond(Renderer *renderer, const View *view, float depth);
// After all see-through surfaces.
void tern_effects_draw_lines(Renderer *renderer, const View *view);

#endif

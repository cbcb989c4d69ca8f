// How the post effects call each other.
#ifndef TERN_RENDER_POST_POST_H
#define TERN_RENDER_POST_POST_H

#include "render/renderer.h"

typedef struct Post {
    TernPostEffects effects; // Of the view that is being drawn, brought into range.
} Post;

// The least light that shows as white.
static inline float white_of(const View *view)
{
    return 2 - view->block.exposure.y;
}

// A scratch target of the view's size, halved so many times.
TernTexture tern_post_target(Renderer *renderer, const View *view, const char *label, TernTextureFormat format,
                             int halvings);

// One pass over a target. Its program's uniforms are those of `image`, `values`, `other_image` and `color`, in order.
typedef struct Filter {
    const ProgramDesc *desc;
    uint32_t uses, view_uses;
    TernTexture image, other_image;
    bool exact; // Texels are not blended, as those of a depth or 32-bit image must not be.
    TernVec4 values;
    TernColor color;
    TernBlendState blend;
} Filter;

// Runs it over the bound target. Returns false if the driver refused its program.
bool tern_post_filter_bound(Renderer *renderer, const View *view, const Filter *filter);
// Binds `target` first. Returns it, or null if it or the program is missing.
TernTexture tern_post_filter(Renderer *renderer, const View *view, TernTexture target, const Filter *filter);

// The light of `scene` that is above the threshold, spread out, at half its size. Null if there is to be none.
TernTexture tern_post_bloom(Renderer *renderer, const View *view, TernTexture scene);
// Draws them over the scene's colour.
void tern_post_outlines(Renderer *renderer, const View *view);

// Those of a game's passes that are ready to run.
typedef struct OwnPasses {
    size_t count;
    const Program *programs[TERN_MAX_POST_PASSES];
    const TernPostPass *passes[TERN_MAX_POST_PASSES];
} OwnPasses;

OwnPasses tern_post_own_passes(Renderer *renderer, const View *view, bool on_light);
// Runs one from `image` over the bound target.
void tern_post_run_own(Renderer *renderer, const View *view, const OwnPasses *own, size_t index, TernTexture image,
                       TernBlendState blend);
// Calls the game's TernScenePass, with the scene bound.
void tern_post_run_scene_pass(Renderer *renderer, const View *view);

#endif

/// A game's own draws in the scene. For a pass over the picture, see TernPostPass.
#ifndef TERN_RENDER_PASS_H
#define TERN_RENDER_PASS_H

#include <tern/gfx.h>
#include <tern/scene.h>

/// The picture that a TernScenePass draws into. Its target and viewport are bound.
typedef struct TernScenePassView {
    const TernWorld *world; ///< All of it may be read.
    TernGfx *gfx;
    TernEntity camera;
    TernVec3 eye;
    TernMat4 to_clip;     ///< From places in the world less `eye`.
    TernCompare in_front; ///< The depth test to draw with.
    /// Above 0 the camera has infinite depth: write this times `gl_FragCoord.w` to `gl_FragDepth`.
    float depth_scale;
} TernScenePassView;

/// Draws into one camera's picture.
typedef void TernScenePassFunction(void *user, const TernScenePassView *view);

/// Set this resource to draw with gfx for each camera, after the opaque surfaces and the sky. The target holds
/// premultiplied linear light at every quality. `draw` runs on the main thread and may leave any target bound.
TERN_RESOURCE(TernScenePass, presentation, opaque(TernScenePassFunction *, draw), opaque(void *, user));

#endif

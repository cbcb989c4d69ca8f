/// Drawing over the scene.
#ifndef TERN_RENDER_CANVAS_H
#define TERN_RENDER_CANVAS_H

#include <tern/gfx.h>
#include <tern/platform/feature.h>
#include <tern/scene.h>

/// A set for systems that draw over the scene: `tern_add_system(app, hud, .sets = {TERN_OVERLAY})`. They run on the
/// main thread, only in frames that are drawn, with the back buffer as the target. It takes sRGB colours as they are.
#define TERN_OVERLAY "overlay"

/// What an overlay draws with; declare `write_res`. The renderer owns these, which are null until a frame is drawn.
TERN_RESOURCE(TernCanvas, presentation,       //
              opaque(TernGfx *, gfx),         //
              opaque(TernSprites *, sprites), //
              opaque(void *, renderer),       ///< Private.
              (bool, drawing));               ///< This frame is drawn. Set by "begin_frame" in TERN_FRAME_PREPARE.

/// An image asset or a camera's texture, ready for sprites. Ask in each frame that uses it. Null while it loads.
TERN_API TernTexture tern_canvas_texture(TernCanvas *canvas, const TernWorld *world, TernAsset asset);
/// A render target that stands for `asset` as a camera's texture does: RGBA8 with mips, for sRGB colours. It keeps its
/// pixels until its size changes. Draw to it before "draw_scene". Null if the frame is not drawn or the size is
/// refused.
TERN_API TernTexture tern_canvas_target(TernCanvas *canvas, TernAsset asset, int width, int height);

#endif

/// Draws the scene through gfx: in every frame when there is a window, and otherwise only for `--screenshot`.
#ifndef TERN_RENDER_H
#define TERN_RENDER_H

#include <tern/gfx.h>
#include <tern/platform/feature.h>
#include <tern/scene.h>

/// A set for systems that draw over the scene: `tern_add_system(app, hud, .sets = {TERN_OVERLAY})`. They run on the
/// main thread, only in frames that are drawn, with the back buffer as the target. It takes sRGB colours as they are.
#define TERN_OVERLAY "overlay"

/// What an overlay draws with; declare `write_res`. The renderer owns both, which are null until a frame is drawn.
TERN_RESOURCE(TernCanvas, presentation,       //
              opaque(TernGfx *, gfx),         //
              opaque(TernSprites *, sprites), //
              (bool, drawing));               ///< This frame is drawn. Set by "begin_frame" in TERN_FRAME_PREPARE.

/// A game's own visibility test. It sets `shown[i]` to false for each entity to leave out, and runs on several threads
/// at once.
typedef void TernDrawFilter(void *user, const TernEntity *entities, size_t count, bool *shown);

/// HIGH draws to a float target with MSAA and tone-maps that. LOW draws straight to the back buffer, where see-through
/// parts blend as sRGB. AUTO is LOW in a window that the processor draws, unless `samples` is above 1; otherwise HIGH.
TERN_ENUM(TernQuality, TERN_QUALITY_AUTO, TERN_QUALITY_LOW, TERN_QUALITY_HIGH);

/// Change these between frames, or from a frame's system.
TERN_RESOURCE(TernRenderSettings, presentation, (TernQuality, quality), //
              (int, samples),                                           ///< MSAA at high quality. 0 is 4.
              (bool, offscreen),                ///< Draws every frame even when headless, as tests want.
              opaque(TernDrawFilter *, filter), ///< May be null.
              opaque(void *, filter_user));

/// The last frame that was drawn, without its overlays.
TERN_RESOURCE(TernRenderStats, presentation, //
              (uint64_t, frames),            ///< How many have been drawn.
              (uint64_t, triangles),         //
              (uint32_t, models),            ///< Entities with a TernModel.
              (uint32_t, drawn),             ///< Those that were in view, and neither hidden nor filtered out.
              (uint32_t, draw_calls));       ///< For those.

/// "render": a default presentation feature of tern::tern. Its system "draw_scene" runs in TERN_FRAME_DRAW and
/// "present" in TERN_FRAME_PRESENT. It fails the app if there is no OpenGL 3.3 or the screenshot cannot be saved.
TERN_API const TernFeature *tern_render_feature(void);
/// "overlay": only the set TERN_OVERLAY, which stays when the renderer is left out. A default feature of tern::tern.
TERN_API const TernFeature *tern_overlay_feature(void);

#endif

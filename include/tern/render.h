/// Draws the scene through gfx: in every frame when there is a window, and otherwise only for `--screenshot`.
#ifndef TERN_RENDER_H
#define TERN_RENDER_H

#include <tern/render/canvas.h>
#include <tern/render/pass.h>
#include <tern/render/settings.h>
#include <tern/render/shader.h>

/// "render": a default presentation feature of tern::tern. Its system "draw_scene" runs in TERN_FRAME_DRAW and
/// "present" in TERN_FRAME_PRESENT. It fails the app if there is no OpenGL 3.3 or the screenshot cannot be saved.
TERN_API const TernFeature *tern_render_feature(void);
/// "overlay": the set TERN_OVERLAY, the settings and a game's shaders and passes, which all stay when the renderer is
/// left out or removed. A default feature of tern::tern.
TERN_API const TernFeature *tern_overlay_feature(void);

#endif

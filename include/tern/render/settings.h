/// Which passes run, and what they cost.
#ifndef TERN_RENDER_SETTINGS_H
#define TERN_RENDER_SETTINGS_H

#include <tern/scene.h>

/// Whom a visibility test is for.
typedef struct TernDrawFilterView {
    TernEntity camera;
    bool shadows; ///< The question is what casts shadows into that camera's picture.
} TernDrawFilterView;

/// A game's own visibility test, such as through portals. It sets `shown[i]` to false for each entity to leave out,
/// and runs on several threads at once.
typedef void TernDrawFilterFunction(void *user, const TernDrawFilterView *view, const TernEntity *entities,
                                    size_t count, bool *shown);

/// Presets; docs/render.md lists what each switches on. AUTO is LOW in a window that the processor draws, and otherwise
/// HIGH.
TERN_ENUM(TernQuality, TERN_QUALITY_AUTO, TERN_QUALITY_LOW, TERN_QUALITY_MEDIUM, TERN_QUALITY_HIGH);

/// What is left at zero is the preset's. Change these between frames, or from a frame's system.
TERN_RESOURCE(TernRenderSettings, presentation, (TernQuality, quality), //
              (int, samples),                                           ///< MSAA; 1 is none.
              (int, max_pixels), ///< Above 0, a camera with more on the screen draws so many, which are stretched.
              (TernSwitch, hdr), ///< A float target. MSAA and the last four passes switch it on.
              (TernSwitch, depth_prefill),              ///< Ambient occlusion switches it on.
              (TernSwitch, sort_opaque),                ///< Near ones first.
              (TernSwitch, shadows),                    //
              (TernSwitch, ambient_occlusion),          //
              (TernSwitch, bloom),                      //
              (TernSwitch, outlines),                   //
              (TernSwitch, fxaa),                       //
              (float, detail),                          ///< Multiplies the distances of every TernDetail. Default 1.
              (TernSwitch, wait_for_assets),            ///< Off draws on while they load, as a window does by default.
              (bool, offscreen),                        ///< Draws every frame even when headless, as tests want.
              opaque(TernDrawFilterFunction *, filter), ///< May be null.
              opaque(void *, filter_user));

/// What the settings come to, with their preset filled in.
TERN_STRUCT(TernRenderPasses, (TernQuality, quality), (int, samples), (bool, hdr), (bool, depth_prefill),
            (bool, sort_opaque), (bool, shadows), (bool, ambient_occlusion), (bool, bloom), (bool, outlines),
            (bool, fxaa));

/// The last frame that was drawn, over all cameras and without its overlays.
TERN_RESOURCE(TernRenderStats, presentation, //
              (uint64_t, frames),            ///< How many have been drawn.
              (TernRenderPasses, passes),    //
              (uint64_t, triangles),         ///< Of models, without the depth prefill and shadows.
              (uint32_t, draw_calls),        ///< For those.
              (uint32_t, depth_draw_calls),  ///< For the prefill and shadows.
              (uint32_t, cameras),           ///< That drew.
              (uint32_t, models),            ///< Entities with a TernModel.
              (uint32_t, drawn),             ///< Those that were in view, and neither hidden nor filtered out.
              (uint32_t, shaders),           ///< Programs compiled so far, less those of replaced sources.
              (uint32_t, particles),         ///< Of the emitters in view.
              (uint32_t, loading));          ///< Assets that it wanted and did not wait for.

#endif

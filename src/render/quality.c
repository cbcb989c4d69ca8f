// The presets, and what a game's switches make of them.
#include "core.h"

static const Quality presets[] = {
    {.preset = TERN_QUALITY_LOW, .samples = 1, .sort = true, .shadows = true},
    {.preset = TERN_QUALITY_MEDIUM,
     .samples = 1,
     .hdr = true,
     .sort = true,
     .shadows = true,
     .bloom = true,
     .fxaa = true},
    {.preset = TERN_QUALITY_HIGH,
     .samples = 4,
     .hdr = true,
     .prefill = true,
     .sort = true,
     .shadows = true,
     .occlusion = true,
     .bloom = true},
};

Quality tern_quality_from(const TernRenderSettings *settings, bool software_window)
{
    Quality quality = presets[software_window ? 0 : 2];
    for (size_t i = 0; i < TERN_COUNT(presets); i++) {
        quality = presets[i].preset == settings->quality ? presets[i] : quality;
    }
    // Without the float target, a preset's passes that need it go too.
    if (settings->hdr == TERN_OFF) {
        quality.samples = 1;
        quality.occlusion = quality.bloom = quality.fxaa = false;
    }
    quality.samples = settings->samples > 0 ? settings->samples : quality.samples;
    quality.max_pixels = settings->max_pixels;
    quality.sort = switched(settings->sort_opaque, quality.sort);
    quality.shadows = switched(settings->shadows, quality.shadows);
    quality.occlusion = switched(settings->ambient_occlusion, quality.occlusion && settings->depth_prefill != TERN_OFF);
    quality.bloom = switched(settings->bloom, quality.bloom);
    quality.outlines = switched(settings->outlines, quality.outlines);
    quality.fxaa = switched(settings->fxaa, quality.fxaa);
    quality.prefill = switched(settings->depth_prefill, quality.prefill) || quality.occlusion;
    quality.hdr = switched(settings->hdr, quality.hdr) || quality.samples > 1 || quality.occlusion || quality.bloom ||
                  quality.outlines || quality.fxaa;
    return quality;
}

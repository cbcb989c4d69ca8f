#include "projector.h"

extern const TernEmbeddedFile tern_film_shaders[];

static const TernColor BLACK = {0, 0, 0, 1};

static bool load_slide(TernGfx *gfx, Slide *slide, const Picture *picture)
{
    const TernTextureDesc old = tern_texture_desc(gfx, slide->texture);
    if (old.width != picture->width || old.height != picture->height) {
        tern_texture_destroy(gfx, slide->texture);
        *slide = (Slide){.texture = tern_texture_create(gfx, &(TernTextureDesc){.width = picture->width,
                                                                                .height = picture->height,
                                                                                .levels = TERN_ALL_LEVELS,
                                                                                .dynamic = true,
                                                                                .label = "a film"})};
    }
    if (slide->number == picture->number) {
        return true;
    }
    slide->number = picture->number;
    slide->has_mips = false;
    return tern_texture_write(gfx, slide->texture, NULL, picture->pixels,
                              tern_texture_format_size(TERN_FORMAT_RGBA8, picture->width, picture->height));
}

// Fills the viewport, which is `height` pixels high.
static bool draw(Projector *projector, TernGfx *gfx, Slide *slide, const Picture *picture, float height)
{
    const bool cubic = picture->restored && height > (float)picture->height;
    const bool shrunk = height * 1.5f < (float)picture->height;
    TernEffect *effect = cubic ? &projector->cubic : &projector->plain;
    if (!effect->generation) {
        *effect = tern_effect_create(gfx, &(TernEffectDesc){.vertex = (const char *)tern_film_shaders[0].data,
                                                            .fragment = (const char *)tern_film_shaders[1].data,
                                                            .prelude = cubic ? "#define CUBIC\n" : NULL,
                                                            .label = "film"});
    }
    if (!effect->generation || !load_slide(gfx, slide, picture)) {
        return false;
    }
    if (shrunk && !slide->has_mips) {
        slide->has_mips = tern_texture_generate_mips(gfx, slide->texture);
    }
    const TernSamplerState sampler = {.level_count = shrunk ? 0 : 1};
    const TernDrawState state = {.depth.mode = TERN_DEPTH_OFF, .raster.cull = TERN_CULL_NONE};
    return tern_effect_set_texture(gfx, *effect, "picture", slide->texture, &sampler) &&
           tern_gfx_draw(gfx, &(TernDraw){.effect = *effect, .state = &state, .count = 3});
}

bool tern_project_on_screen(Projector *projector, TernGfx *gfx, Slide *slide, const Picture *picture)
{
    const bool cleared = tern_gfx_set_target(gfx, (TernTexture){0}) && tern_gfx_clear(gfx, BLACK);
    if (!cleared || !picture) {
        return cleared;
    }
    // In whole pixels, and then in the units that a viewport takes.
    const TernPresentation screen = tern_gfx_presentation(gfx);
    const float width = tern_max(tern_round(tern_min(screen.area.width, screen.area.height * picture->aspect)), 1);
    const float height = tern_max(tern_round(tern_min(screen.area.height, screen.area.width / picture->aspect)), 1);
    const TernRect area = {tern_round((screen.area.width - width) / 2) / screen.scale.x,
                           tern_round((screen.area.height - height) / 2) / screen.scale.y, width / screen.scale.x,
                           height / screen.scale.y};
    const bool drawn = tern_gfx_set_viewport(gfx, &area) && draw(projector, gfx, slide, picture, height);
    return tern_gfx_set_viewport(gfx, NULL) && drawn;
}

bool tern_project_on_texture(Projector *projector, TernCanvas *canvas, Slide *slide, const Picture *picture,
                             TernAsset texture)
{
    // Materials enlarge bilinearly, so a restored film gets the first doubling here.
    const int scale = picture && picture->restored && picture->width <= 1024 && picture->height <= 1024 ? 2 : 1;
    const int width = picture ? picture->width * scale : 1, height = picture ? picture->height * scale : 1;
    const TernTexture target = tern_canvas_target(canvas, texture, width, height);
    if (!target.generation || (picture && slide->number == picture->number)) {
        return target.generation != 0;
    }
    TernGfx *gfx = canvas->gfx;
    const bool drawn = tern_gfx_set_target(gfx, target) &&
                       (picture ? draw(projector, gfx, slide, picture, (float)height) : tern_gfx_clear(gfx, BLACK));
    return tern_gfx_set_target(gfx, (TernTexture){0}) && drawn;
}

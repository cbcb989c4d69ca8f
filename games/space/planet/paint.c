#include "paint.h"

#include "grain.h"
#include "patches.h"

extern const TernEmbeddedFile space_planet_shaders[];

static void feed(void *user, const TernShaderDraw *draw)
{
    SpacePaint *paint = user;
    // A software renderer takes a minute over a frame with such a filter.
    const bool anisotropic = !tern_gfx_capability(draw->gfx, TERN_CAP_SOFTWARE_RENDERER);
    paint->block[4].w = anisotropic ? 1 : 0;
    tern_shader_set(draw, "terrain", paint->block, sizeof paint->block);
    TernSamplerState sampler = {.address = TERN_ADDRESS_REPEAT, .anisotropy = anisotropic ? 8 : 1};
    if (!anisotropic && tern_resource(draw->world, TernRenderStats)->passes.quality == TERN_QUALITY_LOW) {
        sampler.mip_filter = TERN_TEXTURE_FILTER_NEAREST;
    }
    tern_shader_set_image(draw, "grain", paint->grain, false, &sampler);
    space_air_feed(draw, paint->body, &paint->air);
}

static const char *text_of(const char *file)
{
    return tern_embedded_find(space_planet_shaders, file)->data;
}

void space_paint_init(SpacePaint *paint, TernWorld *world, uint32_t body, SpaceLandscape landscape)
{
    char *name = tern_text_format("terrain %u", body);
    char *source = tern_text_format("%s%s%s", space_air_glsl(), text_of("terrain.glsl"),
                                    text_of(landscape == SPACE_LANDSCAPE_CRATERS ? "craters.glsl" : "continents.glsl"));
    // Boxes are culled in floats, which are metres off at a planet's radius.
    const TernShaderDesc desc = {.name = name, .source = source, .feed = feed, .user = paint, .reach = 4};
    *paint = (SpacePaint){
        .body = body, .shader = tern_shader_register(world, &desc), .grain = space_grain(world, landscape)};
    tern_free(source);
    tern_free(name);
}

static TernVec4 padded(TernVec3 v, float w)
{
    return tern_vec4(v.x, v.y, v.z, w);
}

void space_paint_aim(SpacePaint *paint, const SpaceBody *body, const SpacePose *pose, TernVec3 eye)
{
    const TernDVec3 from_centre = tern_dvec3_sub(tern_dvec3_from_vec3(eye), pose->position);
    const SpaceSplitPoint split = space_split_point(tern_dquat_rotate(tern_dquat_inverse(pose->rotation), from_centre));
    for (int i = 0; i < 3; i++) {
        const TernDVec3 axis = tern_dquat_rotate(pose->rotation, tern_dvec3(i == 0, i == 1, i == 2));
        paint->block[i] = padded(tern_vec3_from_dvec3(axis), 0);
    }
    paint->block[3] = padded(split.coarse, 0);
    paint->block[4] = padded(split.rest, 0);
    paint->block[5] = padded(eye, 0);
    paint->block[6] =
        tern_vec4(tern_srgb_to_linear((float)body->color.r / 255), tern_srgb_to_linear((float)body->color.g / 255),
                  tern_srgb_to_linear((float)body->color.b / 255), 0);
}

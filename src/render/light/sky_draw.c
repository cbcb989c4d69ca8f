// Draws the sky: behind a view, and into the cube that surfaces reflect.
#include "sky.h"

enum {
    CUBE_LEVELS = 6, // SKY_CUBE_LAST_LEVEL in lighting.glsl.
    // Shaders' time starts over each hour, when the clouds must be back where they began.
    CLOUD_TILES_AN_HOUR = 4,
};

enum {
    FOR_CUBE = 1 << 0,
    PANORAMA = 1 << 1,
    CLOUDS = 1 << 2,
    FINE = 1 << 3,
    NIGHT = 1 << 4,
};

static const ProgramDesc sky_program = {
    .label = "sky",
    .vertex = "sky_vertex.glsl",
    .fragment = "sky_fragment.glsl",
    .includes = {"lighting.glsl"},
    .defines = {"FOR_CUBE", "PANORAMA", "CLOUDS", "FINE", "NIGHT"},
    .uniforms = {"axes", "paints", "sky_image"},
};

static const ProgramDesc filter_program = {
    .label = "sky filter",
    .vertex = "sky_vertex.glsl",
    .fragment = "sky_filter.glsl",
    .uniforms = {"axes", "source", "blur", "grade"},
};

// `axes` in sky_vertex.glsl, for the faces in OpenGL's order.
static const TernVec4 faces[6][3] = {
    {{1, 0, 0, 0}, {0, 0, -1, 0}, {0, -1, 0, 0}}, {{-1, 0, 0, 0}, {0, 0, 1, 0}, {0, -1, 0, 0}},
    {{0, 1, 0, 0}, {1, 0, 0, 0}, {0, 0, 1, 0}},   {{0, -1, 0, 0}, {1, 0, 0, 0}, {0, 0, -1, 0}},
    {{0, 0, 1, 0}, {1, 0, 0, 0}, {0, -1, 0, 0}},  {{0, 0, -1, 0}, {-1, 0, 0, 0}, {0, -1, 0, 0}},
};

static TernTexture cloud_noise(Sky *sky, TernGfx *gfx)
{
    if (!sky->noise.generation) {
        void *noise = tern_alloc((size_t)CLOUD_NOISE_SIDE * CLOUD_NOISE_SIDE);
        tern_cloud_noise(noise);
        sky->noise =
            tern_texture_create(gfx, &(TernTextureDesc){CLOUD_NOISE_SIDE, CLOUD_NOISE_SIDE, noise, TERN_FORMAT_R8,
                                                        .levels = TERN_ALL_LEVELS, .label = "clouds"});
        tern_free(noise);
    }
    return sky->noise;
}

// Gives it all but its axes. `pixel` is the angle that one spans.
static const Program *prepare(Renderer *renderer, const View *view, bool for_cube, float pixel)
{
    TernGfx *gfx = renderer->gfx;
    Sky *sky = renderer->lights->sky;
    const Daylight *daylight = &sky->daylight;
    const bool low = renderer->quality.preset == TERN_QUALITY_LOW;
    uint32_t uses = (sky->clouds > 0 ? CLOUDS : 0) | (low ? 0 : FINE) | (daylight->night > 0 && !for_cube ? NIGHT : 0);
    uses = (sky->panorama.generation ? PANORAMA : uses) | (for_cube ? FOR_CUBE : 0);
    const uint32_t view_uses = for_cube ? 0 : view->uses & (VIEW_FOR_COLOR | VIEW_FOR_FOG);
    const Program *program =
        tern_program(&renderer->programs, gfx, &sky_program, &(Variant){.uses = uses, .view_uses = view_uses});
    if (!program) {
        return NULL;
    }
    const float level = tern_sqrt(1 - daylight->sun_height * daylight->sun_height);
    const TernVec2 turn = for_cube ? tern_vec2(1, 0) : sky->turn;
    const TernVec3 to_sun = {-turn.y * level, daylight->sun_height, -turn.x * level};
    const TernVec4 paints[] = {
        padded(sky->follows_sun && !for_cube ? renderer->lights->sun.toward : to_sun, pixel),
        padded(daylight->cloud_lit, tern_lerp(0.76f, 0.12f, sky->clouds)),
        padded(daylight->cloud_shade, daylight->night),
        padded(tern_vec3_scale(daylight->disc, sky->follows_sun ? 1 : 0),
               for_cube ? 0 : view->block.eye.w * CLOUD_TILES_AN_HOUR / 3600),
        padded(daylight->glow, 0),
        padded(daylight->sea, !for_cube && is_unset(renderer->lights->sky_settings.ground) ? 1 : 0),
    };
    tern_uniform_set(gfx, program->uniforms[1], paints, sizeof paints);
    if (uses & PANORAMA) {
        tern_uniform_set_texture(gfx, program->uniforms[2], sky->panorama,
                                 &(TernSamplerState){.address_u = TERN_ADDRESS_REPEAT});
    } else if (uses & (CLOUDS | FINE | NIGHT)) {
        const TernSamplerState sampler = {.address = TERN_ADDRESS_REPEAT, .level_count = low && !for_cube ? 1 : 0};
        tern_uniform_set_texture(gfx, program->uniforms[2], cloud_noise(sky, gfx), &sampler);
    }
    tern_program_bind(program, gfx, view);
    return program;
}

void tern_lights_draw_sky(Renderer *renderer, const View *view)
{
    const ViewBlock *block = &view->block;
    // Parallel rays would all meet one point of it, so a camera without perspective gets an ordinary lens.
    const float zoom = block->back.w > 0 ? 0.47f / block->lens.y : 1;
    const Program *program = prepare(renderer, view, false, 2 * block->lens.y * zoom / (float)view->height);
    if (!program) {
        return;
    }
    const TernVec4 axes[3] = {padded(tern_vec3_scale(unpadded(block->back), -1), 2 * view->far_depth - 1),
                              tern_vec4_scale(block->right, block->lens.x * zoom),
                              tern_vec4_scale(block->up, -block->lens.y * zoom)};
    const TernDrawState state = {.depth = {TERN_DEPTH_TEST_ONLY, view->in_front},
                                 .raster = {TERN_CULL_NONE, .depth_clamp = true}};
    tern_uniform_set(renderer->gfx, program->uniforms[0], axes, sizeof axes);
    tern_gfx_draw(renderer->gfx, &(TernDraw){.effect = program->effect, .state = &state, .count = 3});
}

static void draw_faces(TernGfx *gfx, const Program *program, TernTexture cube, int level)
{
    for (int face = 0; face < 6; face++) {
        if (tern_gfx_set_targets(gfx, &(TernTargets){.colors[0] = {cube, face, level}})) {
            tern_uniform_set(gfx, program->uniforms[0], faces[face], sizeof faces[face]);
            tern_program_cover(program, gfx, NULL, (TernBlendState){0});
        }
    }
}

static void make_cubes(Sky *sky, TernGfx *gfx, int side)
{
    TernTextureDesc desc = {side,
                            side,
                            .format = TERN_FORMAT_RGBA16F,
                            .kind = TERN_TEXTURE_CUBE,
                            .levels = TERN_ALL_LEVELS,
                            .render_target = true,
                            .manual_mips = true,
                            .label = "sharp sky"};
    tern_texture_destroy(gfx, sky->sharp_cube);
    sky->sharp_cube = tern_texture_create(gfx, &desc);
    desc.levels = CUBE_LEVELS;
    desc.label = "sky";
    tern_texture_destroy(gfx, sky->cube);
    sky->cube = tern_texture_create(gfx, &desc);
}

void tern_sky_draw_cube(Renderer *renderer, const View *view, int side)
{
    TernGfx *gfx = renderer->gfx;
    Sky *sky = renderer->lights->sky;
    if (tern_texture_desc(gfx, sky->cube).width != side) {
        make_cubes(sky, gfx, side);
    }
    const Program *filter = tern_program(&renderer->programs, gfx, &filter_program, &(Variant){0});
    const Program *program = prepare(renderer, view, true, 2 / (float)side);
    if (!filter || !program) {
        return;
    }
    draw_faces(gfx, program, sky->sharp_cube, 0);
    tern_gfx_set_target(gfx, (TernTexture){0});
    tern_texture_generate_mips(gfx, sky->sharp_cube);
    tern_program_bind(filter, gfx, view);
    tern_uniform_set_texture(gfx, filter->uniforms[1], sky->sharp_cube, NULL);
    for (int level = 0; level < CUBE_LEVELS; level++) {
        // A photograph may hold a sun, which few samples would smear into blotches. The small levels are cheap.
        const int samples = level == 0 ? 1 : (sky->panorama.generation ? 24 : 4) << level;
        const float roughness = (float)level / (CUBE_LEVELS - 1);
        const TernVec4 blur = {roughness, (float)samples, 4 * TERN_PI / (6 * (float)side * (float)side), 0};
        TernVec2 grade = {tern_lerp(0.75f, DAYLIGHT_SATURATION, tern_min(2 * roughness, 1)),
                          tern_lerp(1, DAYLIGHT_STRENGTH, roughness)};
        grade = sky->panorama.generation ? tern_vec2(1, 1) : grade;
        tern_uniform_set(gfx, filter->uniforms[2], &blur, sizeof blur);
        tern_uniform_set(gfx, filter->uniforms[3], &grade, sizeof grade);
        draw_faces(gfx, filter, sky->cube, level);
    }
}

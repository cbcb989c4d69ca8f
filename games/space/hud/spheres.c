#include "spheres.h"

#include <stdatomic.h>
#include <string.h>
#include <tern/render.h>

extern const TernEmbeddedFile space_hud_shaders[];

enum {
    SURVEY_WIDTH = 1024,
    SURVEY_HEIGHT = 512,
};

// A planet's heights by longitude and latitude, which a thread works out the first time that it is seen.
typedef struct Survey {
    SpaceShape shape;
    float *heights;
    TernTask *task;
    atomic_bool cancelled;
    TernTexture texture;
} Survey;

typedef struct Studio {
    TernGfx *gfx;
    TernEffect ball, globe;
    Survey surveys[SPACE_MAX_BODIES];
    size_t next_survey;
} Studio;

TERN_RESOURCE(SpaceStudio, presentation, opaque(Studio, studio));

static void measure(void *user)
{
    Survey *survey = user;
    for (int row = 0; row < SURVEY_HEIGHT && !atomic_load(&survey->cancelled); row++) {
        const double down = (row + 0.5) / SURVEY_HEIGHT * TERN_DPI, ring = tern_dsin(down), z = tern_dcos(down);
        for (int column = 0; column < SURVEY_WIDTH; column++) {
            const double along = ((column + 0.5) / SURVEY_WIDTH * 2 - 1) * TERN_DPI;
            const TernDVec3 up = {ring * tern_dcos(along), ring * tern_dsin(along), z};
            survey->heights[row * SURVEY_WIDTH + column] =
                (float)(space_ground_height(&survey->shape, up) / survey->shape.relief);
        }
    }
}

static void drop_survey(Survey *survey, TernGfx *gfx)
{
    atomic_store(&survey->cancelled, true);
    tern_task_finish(survey->task);
    tern_free(survey->heights);
    if (gfx) {
        tern_texture_destroy(gfx, survey->texture);
    }
    *survey = (Survey){0};
}

// Null `gfx` means that the device is gone.
static void close_studio(Studio *studio, TernGfx *gfx)
{
    for (size_t i = 0; i < SPACE_MAX_BODIES; i++) {
        drop_survey(&studio->surveys[i], gfx);
    }
    if (gfx) {
        tern_effect_destroy(gfx, studio->ball);
        tern_effect_destroy(gfx, studio->globe);
    }
    *studio = (Studio){0};
}

// Null until it is ready.
static TernTexture heights_of(Studio *studio, const SpaceShape *shape, bool wait)
{
    Survey *survey = NULL;
    for (size_t i = 0; i < SPACE_MAX_BODIES; i++) {
        const SpaceShape *known = &studio->surveys[i].shape;
        survey = known->seed == shape->seed && known->landscape == shape->landscape ? &studio->surveys[i] : survey;
    }
    if (!survey) {
        survey = &studio->surveys[studio->next_survey++ % SPACE_MAX_BODIES];
        drop_survey(survey, studio->gfx);
        survey->shape = *shape;
        survey->heights = tern_alloc(sizeof(float) * SURVEY_WIDTH * SURVEY_HEIGHT);
        survey->task = tern_task_start(measure, survey);
    }
    if (survey->task && (wait || tern_task_done(survey->task))) {
        tern_task_finish(survey->task);
        survey->texture =
            tern_texture_create(studio->gfx, &(TernTextureDesc){SURVEY_WIDTH, SURVEY_HEIGHT, survey->heights,
                                                                TERN_FORMAT_R32F, .levels = TERN_ALL_LEVELS});
        tern_free(survey->heights);
        survey->heights = NULL;
        survey->task = NULL;
    }
    return survey->texture;
}

static TernEffect effect_of(TernGfx *gfx, TernEffect *effect, const char *name)
{
    if (!effect->generation) {
        *effect = tern_effect_create(
            gfx, &(TernEffectDesc){.vertex = (const char *)tern_embedded_find(space_hud_shaders, "quad.glsl")->data,
                                   .fragment = (const char *)tern_embedded_find(space_hud_shaders, name)->data,
                                   .label = name});
    }
    return *effect;
}

// `box` is the lower and upper corner in clip space.
static void draw_quad(TernGfx *gfx, TernEffect effect, TernVec4 box, TernBlendMode blend)
{
    const TernDrawState state = {.blend.mode = blend, .depth.mode = TERN_DEPTH_OFF, .raster.cull = TERN_CULL_NONE};
    tern_effect_set_vec4(gfx, effect, "box", box);
    tern_gfx_draw(gfx,
                  &(TernDraw){.effect = effect, .state = &state, .topology = TERN_TOPOLOGY_TRIANGLE_STRIP, .count = 4});
}

static void draw_ball(Studio *studio, TernCanvas *canvas, const SpaceSpheres *spheres)
{
    TernGfx *gfx = studio->gfx;
    const SpaceSphereOrders *orders = &spheres->orders;
    const TernEffect effect = effect_of(gfx, &studio->ball, "ball.glsl");
    const TernTexture target = tern_canvas_target(canvas, spheres->ball, orders->ball_pixels, orders->ball_pixels);
    if (target.generation && tern_gfx_set_target(gfx, target)) {
        tern_effect_set_vec3(gfx, effect, "east", orders->east);
        tern_effect_set_vec3(gfx, effect, "north", orders->north);
        tern_effect_set_vec3(gfx, effect, "up", orders->up);
        tern_effect_set_float(gfx, effect, "pixel", 2 / (float)orders->ball_pixels);
        draw_quad(gfx, effect, tern_vec4(-1, -1, 1, 1), TERN_BLEND_OPAQUE);
        tern_gfx_set_target(gfx, (TernTexture){0});
    }
}

// The part of one axis of clip space that a sphere may cover.
static TernVec2 span_of(float across, float ahead, float size, float middle, float reach)
{
    const float length = tern_sqrt(across * across + ahead * ahead), most = 1.5f;
    const float angle = tern_atan2(across, ahead), half = size < length ? tern_asin(size / length) : 4;
    return tern_vec2(tern_max(middle + tern_tan(tern_clamp(angle - half, -most, most)) / reach, -1),
                     tern_min(middle + tern_tan(tern_clamp(angle + half, -most, most)) / reach, 1));
}

static void draw_globe(Studio *studio, const SpaceSphereOrders *orders, const SpaceGlobe *globe, bool wait)
{
    TernGfx *gfx = studio->gfx;
    const bool star = globe->shape.landscape == SPACE_LANDSCAPE_NONE;
    const float size = globe->size * (star ? 3 : 1.1f);
    const TernVec2 x = span_of(globe->direction.x, -globe->direction.z, size, orders->middle.x, orders->reach.x);
    const TernVec2 y = span_of(globe->direction.y, -globe->direction.z, size, orders->middle.y, orders->reach.y);
    if (!(x.x < x.y && y.x < y.y)) {
        return;
    }
    const TernEffect effect = effect_of(gfx, &studio->globe, "globe.glsl");
    const TernTexture heights = star ? (TernTexture){0} : heights_of(studio, &globe->shape, wait);
    const TernSamplerState sampler = {.address_u = TERN_ADDRESS_REPEAT};
    const TernColor color = tern_color_unpack(globe->color);
    tern_effect_set_texture(gfx, effect, "heights", heights.generation ? heights : tern_gfx_white_texture(gfx),
                            &sampler);
    tern_effect_set_int(gfx, effect, "kind", star ? 0 : !heights.generation ? 3 : (int32_t)globe->shape.landscape);
    tern_effect_set_vec4(gfx, effect, "lens",
                         tern_vec4(orders->middle.x, orders->middle.y, orders->reach.x, orders->reach.y));
    tern_effect_set_vec4(gfx, effect, "sphere",
                         tern_vec4(globe->direction.x, globe->direction.y, globe->direction.z, globe->size));
    tern_effect_set_vec4(gfx, effect, "paint", tern_vec4(color.r, color.g, color.b, globe->air));
    tern_effect_set_vec3(gfx, effect, "to_sun", globe->to_sun);
    tern_uniform_set(gfx, tern_effect_uniform(gfx, effect, "axes"), globe->axes, sizeof globe->axes);
    draw_quad(gfx, effect, tern_vec4(x.x, y.x, x.y, y.y), TERN_BLEND_PREMULTIPLIED);
}

TERN_SYSTEM(draw_spheres, res(SpaceSpheres, spheres), write_res(SpaceStudio, owner), write_res(TernCanvas, canvas),
            res(TernOptions, options))
{
    Studio *studio = &owner->studio;
    if (studio->gfx != canvas->gfx) {
        close_studio(studio, NULL);
        studio->gfx = canvas->gfx;
    }
    for (size_t i = 0; i < spheres->orders.globe_count; i++) {
        draw_globe(studio, &spheres->orders, &spheres->orders.globes[i], options->headless);
    }
    if (spheres->orders.ball_pixels > 0) {
        draw_ball(studio, canvas, spheres);
    }
}

TERN_SYSTEM(clear_spheres, write_res(SpaceSpheres, spheres))
{
    spheres->orders.ball_pixels = 0;
    spheres->orders.globe_count = 0;
}

TERN_SYSTEM(end_spheres, write_res(SpaceStudio, owner), res(TernCanvas, canvas))
{
    close_studio(&owner->studio, owner->studio.gfx == canvas->gfx ? canvas->gfx : NULL);
}

bool space_spheres_setup(TernApp *app)
{
    TernWorld *world = tern_app_world(app);
    tern_set_resource(world, (SpaceSpheres, .ball = tern_asset(world, "space attitude ball")));
    tern_set_resource(world, (SpaceStudio));
    return tern_add_system(app, clear_spheres, .stage = TERN_FRAME_INPUT) &&
           tern_add_system(app, draw_spheres, .sets = {TERN_OVERLAY}) &&
           tern_add_system(app, end_spheres, .stage = TERN_TEARDOWN, .main_thread = true);
}

#include "painter.h"

#include "air.h"
#include "exhaust.h"
#include "noise.h"

enum {
    TABLE_WIDTH = 48, // AIR_TABLE_SIZE in air.glsl.
    TABLE_HEIGHT = 128,
};

static TernSamplerState noise_sampler(const SpacePaints *paints)
{
    const bool fine = paints && paints->fine;
    return (TernSamplerState){.address = TERN_ADDRESS_REPEAT,
                              .mip_filter = fine ? TERN_TEXTURE_FILTER_LINEAR : TERN_TEXTURE_FILTER_NEAREST};
}

const char *space_air_glsl(void)
{
    return space_view_shader("air.glsl");
}

static const SpacePaints *paints_for(const TernWorld *world, const TernGfx *gfx)
{
    const SpacePainter *painter = tern_resource(world, SpacePainter);
    return painter && painter->paints.gfx == gfx ? &painter->paints : NULL;
}

static SpaceAirDesc describe_air(const TernWorld *world, TernGfx *gfx, TernEntity camera, uint32_t body)
{
    const TernAffine seat = tern_drawn_transform(tern_resource(world, TernDrawn), camera);
    const TernCamera *lens = tern_get(world, camera, TernCamera);
    const SpaceView *view = tern_resource(world, SpaceView);
    const float height = tern_max(tern_gfx_presentation(gfx).area.height, 1);
    return (SpaceAirDesc){.universe = tern_resource(world, SpaceUniverse),
                          .alpha = tern_resource(world, TernFrame)->alpha,
                          .eye = tern_affine_position(&seat),
                          .body = body,
                          .pixel_angle = (lens ? lens->fov_y : 1) / height,

                          .airless = !view || !tern_entity_equal(view->camera, camera) || !paints_for(world, gfx)};
}

// For a surface of `body` in the picture of the flight's camera.
static SpaceAirBlock air_around(const TernWorld *world, TernGfx *gfx, uint32_t body)
{
    const SpaceAirDesc desc = describe_air(world, gfx, tern_resource(world, SpaceView)->camera, body);
    return space_air_block(&desc);
}

void space_air_feed(const TernShaderDraw *draw, uint32_t body, SpaceAirMemo *memo)
{
    const uint64_t frame = tern_resource(draw->world, TernFrame)->index;
    SpaceAirMemo own = {0};
    memo = memo ? memo : &own;
    if (memo->frame != frame || !tern_entity_equal(memo->camera, draw->camera)) {
        const SpaceAirDesc desc = describe_air(draw->world, draw->gfx, draw->camera, body);
        *memo = (SpaceAirMemo){frame, draw->camera, space_air_block(&desc)};
    }
    const SpacePaints *paints = paints_for(draw->world, draw->gfx);
    const TernTexture white = tern_gfx_white_texture(draw->gfx);
    const TernSamplerState repeating = noise_sampler(paints);
    tern_shader_set(draw, "air", &memo->block, sizeof memo->block);
    tern_shader_set_texture(draw, "air_table", paints ? paints->table : white, NULL);
    tern_shader_set_texture(draw, "air_noise", paints ? paints->noise : white, &repeating);
}

void space_brush_set(const SpacePaints *paints, SpaceBrush brush, const char *name, const void *data, size_t size)
{
    tern_uniform_set(paints->gfx, tern_effect_uniform(paints->gfx, paints->brushes[brush], name), data, size);
}

TernEffect space_brush_dip(const SpacePaints *paints, SpaceBrush brush, const SpaceAirBlock *air)
{
    TernGfx *gfx = paints->gfx;
    const TernEffect effect = paints->brushes[brush];
    const TernSamplerState repeating = noise_sampler(paints);
    space_brush_set(paints, brush, "air", air, sizeof *air);
    tern_uniform_set_texture(gfx, tern_effect_uniform(gfx, effect, "air_table"), paints->table, NULL);
    tern_uniform_set_texture(gfx, tern_effect_uniform(gfx, effect, "air_noise"), paints->noise, &repeating);
    return effect;
}

static void drop_brushes(SpacePaints *paints)
{
    for (size_t i = 0; i < SPACE_BRUSHES; i++) {
        tern_effect_destroy(paints->gfx, paints->brushes[i]);
        paints->brushes[i] = (TernEffect){0};
    }
}

static bool make_brushes(SpacePaints *paints, bool fine)
{
    static const struct {
        const char *vertex, *fragment;
        bool clouds;
    } all[SPACE_BRUSHES] = {
        [SPACE_BRUSH_TABLE] = {"cover.vert.glsl", "table.frag.glsl", false},
        [SPACE_BRUSH_SKY] = {"cover.vert.glsl", "sky.frag.glsl", true},
        [SPACE_BRUSH_STARS] = {"stars.vert.glsl", "stars.frag.glsl", true},
        [SPACE_BRUSH_HIGH_SKY] = {"cover.vert.glsl", "sky.frag.glsl", false},
        [SPACE_BRUSH_HIGH_STARS] = {"stars.vert.glsl", "stars.frag.glsl", false},
        [SPACE_BRUSH_PUFF] = {"puff.vert.glsl", "puff.frag.glsl", false},
        [SPACE_BRUSH_FLAME] = {"flame.vert.glsl", "flame.frag.glsl", false},
    };
    drop_brushes(paints);
    paints->fine = fine;
    paints->tabled = tern_vec2(0, 0);
    bool made = true;
    for (size_t i = 0; made && i < SPACE_BRUSHES; i++) {
        char *prelude = tern_text_format(
            "#define AIR_WITHOUT_SURFACE\n%s%s%s%s", fine ? "" : "#define TERN_LOW_QUALITY\n",
            all[i].clouds ? "" : "#define AIR_WITHOUT_CLOUDS\n", space_air_glsl(), space_view_shader("exhaust.glsl"));
        paints->brushes[i] = tern_effect_create(paints->gfx, &(TernEffectDesc){space_view_shader(all[i].vertex),
                                                                               space_view_shader(all[i].fragment),
                                                                               prelude, all[i].fragment});
        made = paints->brushes[i].generation != 0;
        tern_free(prelude);
    }
    return made;
}

static bool mix_paints(SpacePaints *paints, TernGfx *gfx, bool fine)
{
    if (paints->gfx == gfx) {
        return paints->fine == fine || make_brushes(paints, fine);
    }
    TernColor8 *pixels = space_noise_image();
    *paints = (SpacePaints){
        .gfx = gfx,
        .instances = tern_buffer_create(gfx, &(TernBufferDesc){.dynamic = true, .label = "flames and smoke"}),
        .table = tern_texture_create(gfx, &(TernTextureDesc){TABLE_WIDTH, TABLE_HEIGHT, .format = TERN_FORMAT_RGBA16F,
                                                             .render_target = true, .label = "the air's light"}),
        .noise = tern_texture_create(gfx, &(TernTextureDesc){SPACE_NOISE_SIZE, SPACE_NOISE_SIZE, pixels,
                                                             .levels = TERN_ALL_LEVELS, .label = "noise"})};
    tern_free(pixels);
    return paints->table.generation && paints->noise.generation && make_brushes(paints, fine);
}

TERN_SYSTEM(fill_air_table, read_world(world), write_res(SpacePainter, painter), write_res(TernCanvas, canvas),
            res(SpaceUniverse, universe), res(SpaceView, view), res(TernFrame, frame), res(SpaceBudget, budget))
{
    SpacePaints *paints = &painter->paints;
    if (!canvas->drawing || view->hidden || tern_gfx_is_lost(canvas->gfx)) {
        paints->tabled = tern_vec2(0, 0);
        return;
    }
    if (!mix_paints(paints, canvas->gfx, budget->fine)) {
        tern_fail(world, "cannot draw the sky: %s", tern_error());
        return;
    }
    const SpaceSight sight = space_sight(universe, space_veiling_body(universe, view->eye), frame->alpha, view->eye);
    const TernVec2 wanted = {tern_max((float)sight.altitude, 0) + 500, tern_vec3_dot(sight.up, sight.to_sun)};
    // Now and then in any case, since a lost context empties it.
    const bool holds = tern_abs(wanted.x - paints->tabled.x) < 0.01f * wanted.x &&
                       tern_abs(wanted.y - paints->tabled.y) < 4e-4f && frame->index % 32 != 0;
    if (!holds && tern_gfx_set_target(paints->gfx, paints->table)) {
        const SpaceAirBlock air = air_around(world, paints->gfx, universe->frame.body);
        const TernDrawState state = {.depth.mode = TERN_DEPTH_OFF, .raster.cull = TERN_CULL_NONE};
        const TernEffect effect = space_brush_dip(paints, SPACE_BRUSH_TABLE, &air);
        tern_gfx_draw(paints->gfx, &(TernDraw){.effect = effect, .state = &state, .count = 3});
        tern_gfx_set_target(paints->gfx, (TernTexture){0});
        paints->tabled = wanted;
    }
}

TERN_SYSTEM(put_paints_away, write_res(SpacePainter, painter), optional_res(TernCanvas, canvas))
{
    SpacePaints *paints = &painter->paints;
    if (canvas && paints->gfx && paints->gfx == canvas->gfx) {
        drop_brushes(paints);
        tern_texture_destroy(paints->gfx, paints->table);
        tern_texture_destroy(paints->gfx, paints->noise);
        tern_buffer_destroy(paints->gfx, paints->instances);
    }
    *paints = (SpacePaints){0};
}

static void paint(void *user, const TernScenePassView *pass)
{
    (void)user;
    const SpaceView *view = tern_resource(pass->world, SpaceView);
    const SpacePaints *paints = paints_for(pass->world, pass->gfx);
    const TernInspection *inspection = tern_resource(pass->world, TernInspection);
    const bool free = view && !view->hidden && inspection && tern_entity_equal(pass->camera, inspection->camera);
    if (view && paints && (free || tern_entity_equal(pass->camera, view->camera))) {
        const SpaceAirBlock air =
            air_around(pass->world, pass->gfx, tern_resource(pass->world, SpaceUniverse)->frame.body);
        space_paint_sky(paints, pass, &air);
        space_paint_exhaust(paints, pass, &air);
    }
}

bool space_painter_setup(TernApp *app)
{
    tern_set_resource(tern_app_world(app), (SpacePainter));
    tern_set_resource(tern_app_world(app), (TernScenePass, .draw = paint));
    return tern_add_system(app, fill_air_table, .stage = TERN_FRAME_DRAW, .before = {"draw_scene"},
                           .main_thread = true) &&
           tern_add_system(app, put_paints_away, .stage = TERN_TEARDOWN, .main_thread = true);
}

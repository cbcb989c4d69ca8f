// Keeps the sky's textures and light up to date with its image or its sun.
#include "sky.h"

#include <math.h>

enum {
    MAX_PANORAMA_SIDE = 8192,
    // In the sine of the sun's height. Reflections are costlier to make than the rest, and hide their steps better.
    TABLE_STEPS = 4096,
    CUBE_STEPS = 128,
    HARMONICS_COLUMNS = 32,
    HARMONICS_ROWS = 16,
};

Sky *tern_sky_create(void)
{
    return TERN_NEW(Sky);
}

static void forget_drawn(TernGfx *gfx, void *user)
{
    (void)gfx;
    Sky *sky = user;
    sky->table_key = sky->cube_key = 0;
}

// The device frees its own objects.
void tern_sky_free(Renderer *renderer)
{
    Sky *sky = renderer->lights->sky;
    if (sky->watches_for_loss) {
        tern_gfx_remove_restore_callback(renderer->gfx, forget_drawn, sky);
    }
    tern_free(sky);
}

static void upload_panorama(Sky *sky, TernGfx *gfx, const TernImageData *image)
{
    const uint32_t most = (uint32_t)TERN_MIN(tern_gfx_capability(gfx, TERN_CAP_MAX_TEXTURE_SIZE), MAX_PANORAMA_SIDE);
    TernTextureDesc desc = {.format = TERN_FORMAT_RGBA16F, .levels = TERN_ALL_LEVELS, .label = "sky image"};
    uint16_t *halves = tern_panorama_halves(image, (TERN_MAX(image->width, image->height) + most - 1) / most,
                                            &desc.width, &desc.height);
    desc.pixels = halves;
    sky->panorama = tern_texture_create(gfx, &desc);
    tern_free(halves);
    sky->harmonics = tern_panorama_harmonics(image);
    sky->table_key = 0;
}

// The sky stays as it is while a new image loads. The built-in one stands in for an image that cannot be read.
static void update_panorama(Renderer *renderer, Sky *sky, TernAsset asset)
{
    const uint64_t version = asset.id ? tern_asset_version(renderer->world, asset) : 0;
    if (sky->image_settled && asset.id == sky->image.id && version == sky->image_version) {
        return;
    }
    if (asset.id && !tern_renderer_has(renderer, renderer->world, asset, TERN_ASSET_IMAGE)) {
        return;
    }
    tern_texture_destroy(renderer->gfx, sky->panorama);
    sky->panorama = (TernTexture){0};
    sky->image = asset;
    sky->image_version = version;
    sky->image_settled = true;
    const TernImageData *image = asset.id ? tern_asset_image(renderer->world, asset) : NULL;
    if (image) {
        upload_panorama(sky, renderer->gfx, image);
    } else if (asset.id) {
        tern_log(TERN_LOG_WARNING, "the built-in sky stands in for TernSky.image: %s", tern_error());
    }
}

static Harmonics daylight_harmonics(const Daylight *daylight)
{
    TernColor pixels[HARMONICS_ROWS][HARMONICS_COLUMNS];
    for (int row = 0; row < HARMONICS_ROWS; row++) {
        for (int column = 0; column < HARMONICS_COLUMNS; column++) {
            const TernVec3 direction = tern_panorama_direction(((float)column + 0.5f) / HARMONICS_COLUMNS,
                                                               ((float)row + 0.5f) / HARMONICS_ROWS);
            TernVec3 light = tern_vec3_scale(tern_daylight_toward(daylight, direction), DAYLIGHT_STRENGTH);
            const float grey = tern_vec3_dot(light, tern_vec3(0.2126f, 0.7152f, 0.0722f));
            light = tern_vec3_lerp(tern_vec3(grey, grey, grey), light, DAYLIGHT_SATURATION);
            pixels[row][column] = (TernColor){light.x, light.y, light.z, 1};
        }
    }
    return tern_panorama_harmonics(&(TernImageData){HARMONICS_COLUMNS, HARMONICS_ROWS, NULL, pixels[0]});
}

static void upload_daylight(Sky *sky, TernGfx *gfx)
{
    if (!sky->table.generation) {
        sky->table =
            tern_texture_create(gfx, &(TernTextureDesc){DAYLIGHT_COLUMNS, DAYLIGHT_ROWS, .format = TERN_FORMAT_RGBA32F,
                                                        .dynamic = true, .label = "daylight"});
    }
    TernColor table[DAYLIGHT_ROWS][DAYLIGHT_COLUMNS];
    tern_daylight_tabulate(&sky->daylight, table);
    tern_texture_write(gfx, sky->table, NULL, table, sizeof table);
    sky->harmonics = daylight_harmonics(&sky->daylight);
}

static bool shown_by_a_camera(const Renderer *renderer)
{
    for (size_t i = 0; i < renderer->views.count; i++) {
        if (view_shows_sky(&renderer->views.items[i])) {
            return true;
        }
    }
    return false;
}

static void update_daylight(Renderer *renderer, Sky *sky)
{
    const Lights *lights = renderer->lights;
    const TernVec3 to_sun = sky->follows_sun ? lights->sun.toward : tern_vec3(0.408f, 0.816f, 0.408f);
    const float level = tern_vec2_length(tern_vec2(to_sun.x, to_sun.z));
    sky->turn = level > 1e-6f ? tern_vec2(-to_sun.z / level, -to_sun.x / level) : tern_vec2(1, 0);
    sky->clouds = lights->sky_settings.clouds > 0 ? tern_min(lights->sky_settings.clouds, 1) : 0;
    // The sea only shows. Most things stand on something, so what lights them from below is plain earth.
    const TernColor8 ground = is_unset(lights->sky_settings.ground) ? TERN_RGB(0x847e74) : lights->sky_settings.ground;
    const uint64_t base = tern_hash_bytes(&ground, sizeof ground, 0);
    const float fine[2] = {tern_round(to_sun.y * TABLE_STEPS), tern_round(sky->clouds * TABLE_STEPS)};
    const float coarse[2] = {tern_round(to_sun.y * CUBE_STEPS), tern_round(sky->clouds * CUBE_STEPS)};
    const uint64_t key = tern_hash_bytes(fine, sizeof fine, base);
    sky->wanted_cube_key = tern_hash_bytes(coarse, sizeof coarse, base);
    if (key != sky->table_key) {
        sky->table_key = key;
        sky->daylight = tern_daylight(fine[0] / TABLE_STEPS, sky->clouds, linear_light(ground, 1));
        upload_daylight(sky, renderer->gfx);
    }
}

static Sky *updated_sky(Renderer *renderer)
{
    const Lights *lights = renderer->lights;
    Sky *sky = lights->sky;
    if (sky->frame == renderer->stats.frames) {
        return sky;
    }
    sky->frame = renderer->stats.frames;
    if (!sky->watches_for_loss) {
        sky->watches_for_loss = true;
        tern_gfx_add_restore_callback(renderer->gfx, forget_drawn, sky);
    }
    update_panorama(renderer, sky, lights->sky_settings.image);
    sky->follows_sun = !sky->panorama.generation && lights->sun.intensity > 0 && shown_by_a_camera(renderer);
    if (sky->panorama.generation) {
        sky->turn = tern_vec2_from_angle(isfinite(lights->sky_settings.rotation) ? lights->sky_settings.rotation : 0);
        sky->wanted_cube_key = tern_hash_combine(sky->image.id, sky->image_version);
    } else {
        update_daylight(renderer, sky);
    }
    return sky;
}

Sun tern_sky_sun(Renderer *renderer)
{
    Sun sun = renderer->lights->sun;
    if (shown_by_a_camera(renderer) && updated_sky(renderer)->follows_sun) {
        const Daylight *daylight = &renderer->lights->sky->daylight;
        sun.light = tern_vec3_mul(sun.light, tern_vec3_add(daylight->sunlight, daylight->moonlight));
        sun.toward = tern_vec3_scale(sun.toward, daylight->night > 0 ? -1 : 1);
    }
    return sun;
}

void tern_sky_prepare(Renderer *renderer, View *view, LightBlock *block, float ambient)
{
    const bool colors_fog = view->uses & VIEW_FOG_OF_DAYLIGHT;
    if (!(ambient > 0) && !colors_fog && !view_shows_sky(view)) {
        return;
    }
    const Lights *lights = renderer->lights;
    Sky *sky = updated_sky(renderer);
    const float shown = brightness(lights->sky_settings.intensity * view->block.exposure.x);
    block->sky_turn = tern_vec4(sky->turn.x, sky->turn.y, shown, brightness(shown * ambient));
    view->inputs[INPUT_DAYLIGHT] = (Input){.texture = sky->table};
    if (colors_fog && sky->panorama.generation) {
        view->uses ^= VIEW_FOG_OF_DAYLIGHT | VIEW_FOG_OF_PANORAMA;
    } else if (!(ambient > 0)) {
        return;
    }
    const int side = (sky->panorama.generation ? 256 : 128) / (renderer->quality.preset == TERN_QUALITY_LOW ? 2 : 1);
    const uint64_t key = tern_hash_combine(sky->wanted_cube_key, (uint64_t)side);
    if (key != sky->cube_key) {
        sky->cube_key = key;
        tern_sky_draw_cube(renderer, view, side);
    }
    view->inputs[INPUT_SKY_CUBE] = (Input){.texture = sky->cube};
    view->uses |= ambient > 0 ? VIEW_SKY_LIGHT : 0;
    for (size_t i = 0; i < TERN_COUNT(block->harmonics); i++) {
        block->harmonics[i] = padded(tern_vec3_scale(sky->harmonics.terms[i], block->sky_turn.w), 0);
    }
}

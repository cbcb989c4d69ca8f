// The sky as a background and as light, against integrals over the sphere.
#include "stage.h"

enum {
    COLUMNS = 128,
    ROWS = 64,
};

static TernVec3 pixel_direction(int column, int row)
{
    const float down = TERN_PI * ((float)row + 0.5f) / ROWS,
                right = TERN_TAU * (((float)column + 0.5f) / COLUMNS - 0.5f);
    return tern_vec3(sinf(down) * sinf(right), cosf(down), -sinf(down) * cosf(right));
}

// A panorama whose red, green and blue are 0.4 + 0.3 times the x, y and z of a direction.
static void write_ramp(const char *path)
{
    static uint8_t bytes[64 + COLUMNS * ROWS * 4];
    uint8_t *to =
        bytes + snprintf((char *)bytes, 64, "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y %d +X %d\n", ROWS, COLUMNS);
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            const TernVec3 d = pixel_direction(column, row);
            const double direction[] = {d.x, d.y, d.z};
            for (int i = 0; i < 3; i++) {
                *to++ = (uint8_t)lround(256 * (0.4 + 0.3 * direction[i]));
            }
            *to++ = 128;
        }
    }
    put_file(path, bytes, (size_t)(to - bytes));
}

typedef struct Ball {
    float metallic, roughness, rotation;
    float kept; // The share of the ramp's slope that its reflection keeps.
} Ball;

static TernVec3 ramp(const Ball *ball, TernVec3 direction, float kept)
{
    const TernVec3 d = tern_quat_rotate(tern_quat_from_axis_angle(tern_vec3(0, 1, 0), -ball->rotation), direction);
    return tern_vec3_add_scaled(tern_vec3(0.4f, 0.4f, 0.4f), d, 0.3f * kept);
}

// The mean cosine of the rays that GGX's facets reflect when seen head-on, each weighted by its cosine.
static float mean_cosine(double roughness)
{
    const double a2 = pow(roughness, 4);
    double sum = 0, total = 0;
    for (int i = 0; i < 20000; i++) {
        const double angle = (i + 0.5) / 20000 * PI / 2, nh2 = pow(cos(angle / 2), 2);
        const double weight = a2 / pow(nh2 * (a2 - 1) + 1, 2) * cos(angle) * sin(angle);
        sum += weight * cos(angle);
        total += weight;
    }
    return (float)(sum / total);
}

static bool ramp_behind(const void *user, TernRay ray, TernVec3 *light)
{
    *light = ramp(user, ray.direction, 1);
    return true;
}

// A cosine-weighted hemisphere keeps two thirds of a slope.
static bool ball_under_ramp(const void *user, TernRay ray, TernVec3 *light)
{
    const Ball *ball = user;
    TernVec3 normal;
    if (!meet_ball(ray, tern_vec3(0, 0, 0), 1, &normal)) {
        return false;
    }
    const float facing = -tern_vec3_dot(normal, ray.direction), head_on = 0.04f + 0.96f * ball->metallic;
    const float fresnel = head_on + fmaxf(1 - ball->roughness - head_on, 0) * powf(1 - facing, 5);
    const TernVec3 mirrored = tern_vec3_add_scaled(ray.direction, normal, 2 * facing);
    const TernVec3 lobe = tern_vec3_normalize(tern_vec3_lerp(mirrored, normal, powf(ball->roughness, 3)));
    *light = tern_vec3_lerp(tern_vec3_scale(ramp(ball, normal, 2 / 3.0f), 1 - ball->metallic),
                            ramp(ball, lobe, ball->kept), fresnel);
    return true;
}

static void show_sky(Rig *rig)
{
    tern_set_resource(rig->world, (TernAmbient));
    tern_edit(rig->world, rig->camera, TernCamera)->background = (TernColor8){0};
}

RIG_TEST(an_hdr_file_shows_behind_the_scene_and_turns)
{
    write_ramp("ramp.hdr");
    show_sky(rig);
    const TernVec3 targets[] = {{0, 0, -1}, {1, 0.5f, 0}, {0, -0.2f, 1}, {0.1f, -1, 0}};
    for (size_t i = 0; i < TERN_COUNT(targets); i++) {
        const Ball turned = {.rotation = i % 2 ? 1 : 0};
        tern_set_resource(rig->world,
                          (TernSky, .image = tern_asset(rig->world, "ramp.hdr"), .rotation = turned.rotation));
        stage_look(rig, tern_vec3(0, 0, 0), targets[i], 1.5f);
        tern_edit(rig->world, rig->camera, TernCamera)->infinite_depth = i == 3;
        assert_picture(rig, ramp_behind, &turned, 3);
    }
    tern_edit_resource(rig->world, TernSky)->intensity = 0;
    assert_picture(rig, all_of, &(TernVec3){0}, 0);
}

RIG_TEST(an_hdr_file_lights_matte_surfaces_and_shows_in_metal)
{
    write_ramp("ramp.hdr");
    tern_set_resource(rig->world, (TernAmbient));
    const TernEntity entity = stage_shape(rig, TERN_SPHERE, tern_vec3(0, 0, 0), tern_vec3(2, 2, 2));
    Ball balls[] = {{0, 1, 0, 0},     {0, 0.2f, 2, 0}, {1, 0.045f, 0, 0},
                    {1, 0.4f, -1, 0}, {1, 0.7f, 0, 0}, {1, 1, 0.5f, 0}};
    for (size_t i = 0; i < TERN_COUNT(balls); i++) {
        balls[i].kept = mean_cosine(balls[i].roughness);
        tern_set_resource(rig->world,
                          (TernSky, .image = tern_asset(rig->world, "ramp.hdr"), .rotation = balls[i].rotation));
        tern_set(rig->world, entity, (TernMaterial, .metallic = balls[i].metallic, .roughness = balls[i].roughness));
        stage_look(rig, i % 2 ? tern_vec3(-3, 3, -1) : tern_vec3(2, -1, 4), tern_vec3(0, 0, 0), 0);
        assert_picture(rig, ball_under_ramp, &balls[i], 4);
    }
    tern_set_resource(rig->world, (TernAmbient, .intensity = 0));
    assert_picture(rig, all_of, &(TernVec3){0}, 0);
}

// Light of 0.05 + 0.9 (d.axis)², of which a matte surface keeps the mean and a quarter of the rest.
static bool ball_between_two_glows(const void *user, TernRay ray, TernVec3 *light)
{
    TernVec3 normal;
    const bool meets = meet_ball(ray, tern_vec3(0, 0, 0), 1, &normal);
    const float along = tern_vec3_dot(normal, *(const TernVec3 *)user);
    *light = light_of(WHITE, 0.05f + 0.9f * (1 / 3.0f + (along * along - 1 / 3.0f) / 4));
    return meets;
}

RIG_TEST(light_from_two_opposite_sides_leaves_a_darker_belt_between_them)
{
    static TernColor pixels[ROWS][COLUMNS];
    const TernVec3 axis = tern_vec3_normalize(tern_vec3(3, 2, -1.5f));
    for (int i = 0; i < ROWS * COLUMNS; i++) {
        const float along = tern_vec3_dot(pixel_direction(i % COLUMNS, i / COLUMNS), axis),
                    grey = 0.05f + 0.9f * along * along;
        pixels[i / COLUMNS][i % COLUMNS] = (TernColor){grey, grey, grey, 1};
    }
    const TernImageData image = {COLUMNS, ROWS, NULL, (TernColor *)pixels};
    tern_set_resource(rig->world, (TernSky, .image = tern_asset_from_image(rig->world, "glows", &image)));
    tern_set_resource(rig->world, (TernAmbient));
    const TernEntity ball = stage_shape(rig, TERN_SPHERE, tern_vec3(0, 0, 0), tern_vec3(2, 2, 2));
    tern_set(rig->world, ball, (TernRenderState, .shading = TERN_SHADING_VERTEX_LIT));
    assert_picture(rig, ball_between_two_glows, &axis, 2);
}

// A white body in even light neither gains nor loses any, so it cannot be told from its background.
RIG_TEST(a_white_ball_vanishes_under_an_even_sky)
{
    TernColor8 grey = {150, 170, 190, 255};
    show_sky(rig);
    tern_set_resource(
        rig->world, (TernSky, .image = tern_asset_from_image(rig->world, "even", &(TernImageData){1, 1, &grey, NULL})));
    const TernEntity ball = stage_shape(rig, TERN_SPHERE, tern_vec3(0, 0, 0), tern_vec3(2, 2, 2));
    const TernVec3 light = light_of(grey, 1);
    for (int i = 0; i < 6; i++) {
        tern_set(rig->world, ball, (TernMaterial, .metallic = (float)(i % 2), .roughness = (float)i / 5));
        assert_picture(rig, all_of, &light, 1);
        assert_int_equal(rig->stats.drawn, 1);
    }
    tern_set(rig->world, ball, (TernRenderState, .shading = TERN_SHADING_VERTEX_LIT));
    assert_picture(rig, all_of, &light, 1);

    // Its light and its reflections follow a change of the image.
    grey = (TernColor8){200, 90, 40, 255};
    tern_asset_from_image(rig->world, "even", &(TernImageData){1, 1, &grey, NULL});
    tern_set(rig->world, ball, (TernRenderState));
    const TernVec3 changed = light_of(grey, 1);
    tern_edit(rig->world, ball, TernMaterial)->metallic = 1;
    assert_picture(rig, all_of, &changed, 1);
    tern_edit(rig->world, ball, TernMaterial)->metallic = 0;
    assert_picture(rig, all_of, &changed, 1);
}

static TernColor8 look_toward(Rig *rig, TernVec3 direction)
{
    stage_look(rig, tern_vec3(0, 1, 0), tern_vec3_add(tern_vec3(0, 1, 0), direction), 0.2f);
    rig_frame(rig, 0);
    return rig_pixel(rig, 0, 0);
}

RIG_TEST(the_built_in_sky_follows_the_sun_from_noon_to_night)
{
    show_sky(rig);
    tern_set_resource(rig->world, (TernSky, .clouds = 0));
    stage_wall(rig, tern_vec3(0, 0, -50), 4);
    const TernVec3 noon = {1, 3, 2}, dusk = {1, 0.06f, 1}, wall = {0, -1, -50};
    const TernEntity sun = tern_spawn(rig->world, (TernSun, .direction = tern_vec3_scale(noon, -1), .shadows = false));
    const TernColor8 day = look_toward(rig, tern_vec3(-1, 1, 0)), day_wall = look_toward(rig, wall);
    assert_true(day.b > day.g + 30 && day.g > day.r + 30);
    assert_in_range(day_wall.r, day_wall.b - 15, day_wall.b + 15);
    look_toward(rig, noon);
    assert_pixel(rig, 0, 0, 255, 255, 255);
    assert_true(rig_pixel(rig, 0.9f, 0.9f).r < 230);

    // The sea mirrors the sun, and land does not.
    const TernColor8 glint = look_toward(rig, tern_vec3(noon.x, -noon.y, noon.z));
    assert_true(glint.r > rig_pixel(rig, 0.9f, 0.9f).r + 100);
    tern_edit_resource(rig->world, TernSky)->ground = TERN_RGB(0x208020);
    const TernColor8 land = look_toward(rig, tern_vec3(noon.x, -noon.y, noon.z));
    assert_true(land.g > land.r + 60 && land.g > land.b + 60);
    tern_edit_resource(rig->world, TernSky)->ground = (TernColor8){0};

    tern_edit(rig->world, sun, TernSun)->direction = tern_vec3_scale(dusk, -1);
    const TernColor8 glow = look_toward(rig, tern_vec3(1, 0.03f, 0.6f)), dusk_wall = look_toward(rig, wall);
    assert_true(glow.r > glow.b + 80 && dusk_wall.r > dusk_wall.b + 40);

    tern_edit(rig->world, sun, TernSun)->direction = noon;
    const TernColor8 night = look_toward(rig, tern_vec3(-1, 1, 0)), night_wall = look_toward(rig, wall);
    assert_true(night.b < day.b / 3 && night_wall.b > night_wall.r && night_wall.r > 20 &&
                night_wall.r < day_wall.r / 2);

    const size_t before = allocations;
    tern_edit(rig->world, sun, TernSun)->direction.y = 2;
    rig_frame(rig, 0);
    assert_int_equal(allocations, before);
}

RIG_TEST(the_built_in_sky_stands_in_for_a_bad_file_and_survives_a_lost_context)
{
    show_sky(rig);
    tern_set(rig->world, stage_shape(rig, TERN_SPHERE, tern_vec3(0, 0, 0), tern_vec3(1, 1, 1)),
             (TernMaterial, .metallic = 1, .roughness = 0.2f));
    rig_frame(rig, 0);
    TernColor8 built_in[SIDE][SIDE];
    memcpy(built_in, rig->pixels, sizeof built_in);
    assert_true(rig_pixel(rig, 0, 0.3f).b > rig_pixel(rig, 0, -0.3f).b + 40);

    put_text("cut.hdr", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 4 +X 8\n");
    tern_set_resource(rig->world, (TernSky, .image = tern_asset(rig->world, "cut.hdr")));
    char *warnings = stage_warnings(rig);
    assert_contains(warnings, "TernSky.image");
    assert_contains(warnings, "cut.hdr");
    assert_string_equal(strchr(warnings, '\n'), "\n");
    tern_free(warnings);
    assert_memory_equal(rig->pixels, built_in, sizeof built_in);

    TernGfx *gfx = tern_resource(rig->world, TernCanvas)->gfx;
    tern_gfx_simulate_loss(gfx);
    assert_true(tern_gfx_restore(gfx));
    rig_frame(rig, 0);
    assert_memory_equal(rig->pixels, built_in, sizeof built_in);
}

int run_sky_tests(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(an_hdr_file_shows_behind_the_scene_and_turns),
        low_stage_test(an_hdr_file_lights_matte_surfaces_and_shows_in_metal),
        low_stage_test(light_from_two_opposite_sides_leaves_a_darker_belt_between_them),
        low_stage_test(a_white_ball_vanishes_under_an_even_sky),
        low_stage_test(the_built_in_sky_follows_the_sun_from_noon_to_night),
        low_stage_test(the_built_in_sky_stands_in_for_a_bad_file_and_survives_a_lost_context),
    };
    return cmocka_run_group_tests_name("sky", tests, NULL, NULL);
}

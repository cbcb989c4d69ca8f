#include "daylight.h"

enum {
    ZENITH,
    MIDDLE,
    HORIZON,
    SUNWARD,
    GLOW,
    CLOUD_LIT,
    CLOUD_SHADE,
    SUNLIGHT,
    PAINTS,
};

static const struct {
    float sun_height;
    uint32_t srgb[PAINTS];
} palettes[] = {
    {-0.30f, {0x080e22, 0x111c38, 0x22304e, 0x22304e, 0x000000, 0x2c3652, 0x171e33, 0x000000}},
    {-0.14f, {0x0e1838, 0x1d2c58, 0x343c62, 0x63496a, 0x1c0e12, 0x3f3c5e, 0x1e2340, 0x000000}},
    {-0.05f, {0x1a2c5e, 0x41508c, 0x74628a, 0xe67c4c, 0x80301c, 0xc46a70, 0x40385e, 0x000000}},
    {-0.01f, {0x223c78, 0x5a6aa4, 0xa4829a, 0xff9448, 0xc85420, 0xf88c6c, 0x5c4c74, 0x000000}},
    {0.04f, {0x294a8e, 0x7082b6, 0xc6a0a4, 0xffae5a, 0xff8434, 0xffb07c, 0x7c6888, 0xff9c54}},
    {0.14f, {0x2e5aa8, 0x7c9ed0, 0xdac8bc, 0xffd59a, 0xffb468, 0xffdcb4, 0x9c96ac, 0xffcf9c}},
    {0.32f, {0x2f66be, 0x78aae6, 0xcfdce8, 0xeee8dc, 0xe8d0a8, 0xfff6ea, 0xaeb8d0, 0xffedd6}},
    {0.65f, {0x2e68c6, 0x74acee, 0xcadff2, 0xd8e6f2, 0xd0c8b8, 0xffffff, 0xb4c2dc, 0xfff8ee}},
};

static TernVec3 paint(size_t palette, int which)
{
    const TernColor color = tern_color_to_linear(tern_color_from_hex(palettes[palette].srgb[which]));
    return tern_vec3(color.r, color.g, color.b);
}

Daylight tern_daylight(float sun_height, float clouds, TernVec3 ground_color)
{
    size_t at = 0;
    while (at + 2 < TERN_COUNT(palettes) && sun_height > palettes[at + 1].sun_height) {
        at++;
    }
    const float t =
        tern_clamp(tern_inverse_lerp(palettes[at].sun_height, palettes[at + 1].sun_height, sun_height), 0, 1);
    TernVec3 mixed[PAINTS];
    for (int i = 0; i < PAINTS; i++) {
        mixed[i] = tern_vec3_lerp(paint(at, i), paint(at + 1, i), t);
    }
    const float overcast = tern_smoothstep(0.55f, 1, clouds), clear = 1 - 0.8f * overcast;
    const TernVec3 grey = tern_vec3_lerp(mixed[CLOUD_SHADE], mixed[CLOUD_LIT], 0.15f);
    const float night = tern_smoothstep(0.03f, 0.25f, -sun_height);
    // An eye opens as the day dims, so the low sun's light stays strong to it.
    const float adapted = tern_lerp(1.8f, 1.05f, tern_smoothstep(0.1f, 0.7f, sun_height));
    Daylight daylight = {
        .sun_height = sun_height,
        .zenith = tern_vec3_lerp(mixed[ZENITH], grey, overcast),
        .middle = tern_vec3_lerp(mixed[MIDDLE], grey, overcast),
        .horizon = tern_vec3_lerp(mixed[HORIZON], grey, 0.7f * overcast),
        .sunward = tern_vec3_lerp(mixed[SUNWARD], grey, 0.7f * overcast),
        .glow = tern_vec3_scale(mixed[GLOW], clear),
        .cloud_lit = tern_vec3_lerp(mixed[CLOUD_LIT], grey, 0.6f * overcast),
        .cloud_shade = tern_vec3_scale(mixed[CLOUD_SHADE], 1 - 0.3f * overcast),
        .disc = tern_vec3_scale(tern_vec3_lerp(mixed[SUNLIGHT], mixed[GLOW], 0.5f), 1 - overcast),
        .sunlight = tern_vec3_scale(mixed[SUNLIGHT], clear * adapted),
        .moonlight = tern_vec3_scale(tern_vec3(0.05f, 0.07f, 0.12f), night * clear),
        .night = night,
    };
    const TernVec3 direct = tern_vec3_add(daylight.sunlight, daylight.moonlight);
    const TernVec3 around = tern_vec3_scale(tern_vec3_add(daylight.middle, daylight.horizon), 0.25f);
    daylight.sea = tern_vec3_mul(tern_vec3(0.08f, 0.25f, 0.33f),
                                 tern_vec3_add_scaled(daylight.middle, direct, 0.2f * tern_abs(sun_height)));
    daylight.land = tern_vec3_mul(ground_color, tern_vec3_add_scaled(around, direct, tern_abs(sun_height)));
    return daylight;
}

TernVec3 tern_daylight_toward(const Daylight *daylight, TernVec3 direction)
{
    const float level = tern_sqrt(direction.x * direction.x + direction.z * direction.z);
    const float facing = level > 1e-6f ? 0.5f - 0.5f * direction.z / level : 0.5f;
    const float side = facing * facing * facing * level, up = tern_max(direction.y, 0);
    const float sun_level = tern_sqrt(tern_max(1 - daylight->sun_height * daylight->sun_height, 0));
    const float off_sun = 1 - up * daylight->sun_height + direction.z * sun_level;

    TernVec3 sky = tern_vec3_lerp(daylight->zenith, daylight->middle, tern_exp(-3.2f * up));
    const TernVec3 rim = tern_vec3_lerp(daylight->horizon, daylight->sunward, side);
    sky = tern_vec3_lerp(sky, rim, tern_exp(-(11 - 4 * side) * up));
    sky = tern_vec3_add_scaled(sky, daylight->glow, 0.4f * tern_exp(-45 * off_sun) + 0.1f * tern_exp(-5 * off_sun));
    // The land is seen through more haze toward the horizon.
    const float down = tern_max(-direction.y, 0);
    return tern_vec3_lerp(daylight->land, sky, 0.55f * tern_exp(-45 * down) + 0.45f * tern_exp(-7 * down));
}

void tern_daylight_tabulate(const Daylight *daylight, TernColor table[DAYLIGHT_ROWS][DAYLIGHT_COLUMNS])
{
    for (int row = 0; row < DAYLIGHT_ROWS; row++) {
        const float root = 1 - 2 * (float)row / (DAYLIGHT_ROWS - 1), y = root * tern_abs(root);
        const float level = tern_sqrt(1 - y * y);
        for (int column = 0; column < DAYLIGHT_COLUMNS; column++) {
            const float chord = (float)column / (DAYLIGHT_COLUMNS - 1), cosine = 1 - 2 * chord * chord;
            const TernVec3 direction = {tern_sqrt(tern_max(1 - cosine * cosine, 0)) * level, y, -cosine * level};
            const TernVec3 light = tern_daylight_toward(daylight, direction);
            table[row][column] = (TernColor){light.x, light.y, light.z, 1};
        }
    }
}

enum {
    OCTAVES = 5,
    COARSEST_CELLS = 4,
    FINEST_CELLS = COARSEST_CELLS << (OCTAVES - 1),
};

static float eased(float t)
{
    return t * t * (3 - 2 * t);
}

// Gradient noise on a lattice of `cells` each way.
static void add_octave(float *sums, int cells, float weight)
{
    TernVec2 slopes[FINEST_CELLS * FINEST_CELLS];
    for (int i = 0; i < cells * cells; i++) {
        const uint64_t hash = tern_hash_combine((uint64_t)cells, (uint64_t)i);
        slopes[i] = tern_vec2_from_angle((float)(hash & 1023) * (TERN_TAU / 1024));
    }
    const int side = CLOUD_NOISE_SIDE / cells;
    for (int y = 0; y < CLOUD_NOISE_SIDE; y++) {
        const TernVec2 *top = &slopes[(size_t)(y / side * cells)],
                       *bottom = &slopes[(size_t)((y / side + 1) % cells * cells)];
        const float v = (float)(y % side) / (float)side;
        for (int left = 0; left < cells; left++) {
            const int right = (left + 1) % cells;
            for (int x = 0; x < side; x++) {
                const float u = (float)x / (float)side;
                const float upper =
                    tern_lerp(top[left].x * u + top[left].y * v, top[right].x * (u - 1) + top[right].y * v, eased(u));
                const float lower = tern_lerp(bottom[left].x * u + bottom[left].y * (v - 1),
                                              bottom[right].x * (u - 1) + bottom[right].y * (v - 1), eased(u));
                *sums++ += weight * tern_lerp(upper, lower, eased(v));
            }
        }
    }
}

void tern_cloud_noise(uint8_t noise[CLOUD_NOISE_SIDE][CLOUD_NOISE_SIDE])
{
    float *sums = tern_alloc(sizeof *sums * CLOUD_NOISE_SIDE * CLOUD_NOISE_SIDE);
    float weight = 150;
    for (int octave = 0; octave < OCTAVES; octave++) {
        add_octave(sums, COARSEST_CELLS << octave, weight);
        weight *= 0.55f;
    }
    for (int i = 0; i < CLOUD_NOISE_SIDE * CLOUD_NOISE_SIDE; i++) {
        noise[i / CLOUD_NOISE_SIDE][i % CLOUD_NOISE_SIDE] = (uint8_t)tern_clamp(128 + sums[i], 0, 255);
    }
    tern_free(sums);
}

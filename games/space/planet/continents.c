// Oceans, plains, hills and ranges. Near the launch site the noise gives way to a coast that every seed shares.
#include "landscapes.h"
#include "noise.h"

#define WIDEST 5.6e6 // Metres between the hills of the first octave.
#define SHORE 2800.0 // Metres east of the site.

// Where each kind of noise begins in the run of seeds.
enum {
    WARP = 0,
    LAND = 10,
    BELTS = 30,
    RIDGES = 40,
    HILLS = 60,
    RAIN = 80
};

typedef struct Place {
    uint64_t seed;
    TernDVec3 point; // In metres.
    double from_site;
} Place;

static double fractal(const Place *at, uint64_t kind, double metres, int octaves, double gain)
{
    return space_fractal(at->seed + kind, tern_dvec3_scale(at->point, 0.5 / metres), octaves, gain);
}

// Above 0 on land, and up to about 1 in the heart of a continent. Within its own width of the site, each octave is a
// ramp down to the east.
static double inland(const Place *at)
{
    TernDVec3 point = tern_dvec3_scale(at->point, 1 / WIDEST);
    const TernDVec3 coarse = space_next_octave(point);
    const TernDVec3 warp = {space_noise(at->seed + WARP, coarse), space_noise(at->seed + WARP + 1, coarse),
                            space_noise(at->seed + WARP + 2, coarse)};
    double sum = -0.17 * space_ease(0.05 * WIDEST, 0.7 * WIDEST, at->from_site), height = 1, width = WIDEST;
    for (uint64_t i = 0; i < 14; i++) {
        const double wild = space_ease(0, 0.9 * width, at->from_site);
        const TernDVec3 warped = i < 3 ? tern_dvec3_add_scaled(point, warp, 0.3) : point;
        const double noise = space_noise(at->seed + LAND + i, warped);
        sum += height * (wild < 1 ? space_mix(0.8 * (SHORE - at->point.y) / width, noise, wild) : noise);
        point = space_next_octave(point);
        height *= 0.56;
        width /= 2;
    }
    return sum;
}

// From 0 to 1: how high the mountains here may grow. They run in belts, and one stands behind the site.
static double ruggedness(const Place *at, double land)
{
    const double belt = space_ease(0.3, 0.02, tern_dabs(fractal(at, BELTS, 2.2e6, 4, 0.5)));
    const double wild = belt * space_ease(0.01, 0.2, land) * space_ease(-0.3, 0.3, fractal(at, BELTS + 5, 3e6, 1, 1));
    const double behind = 0.8 * space_ease(3e3, 34e3, -at->point.y) * space_ease(0.004, 0.05, land) *
                          space_ease(260e3, 70e3, -at->point.y);
    return space_mix(behind, wild, space_ease(150e3, 700e3, at->from_site));
}

// From 0 to about 1. Each octave grows on the crests of the one before, which leaves valleys smooth.
static double ridges(const Place *at)
{
    TernDVec3 point = tern_dvec3_scale(at->point, 1 / 44e3);
    double sum = 0, height = 0.55, growth = 1;
    for (uint64_t i = 0; i < 10; i++) {
        point = space_next_octave(point);
        const double crest = 1 - tern_dabs(space_noise(at->seed + RIDGES + i, point)) * 1.5;
        const double ridge = crest > 0 ? crest * crest * growth : 0;
        sum += height * ridge;
        growth = tern_dclamp(0.15 + 1.5 * ridge, 0, 1);
        height *= 0.47;
    }
    return sum;
}

// Deserts lie in two belts about the tropics, and far from the sea.
static double aridity(const Place *at, double land, double sine_of_latitude)
{
    const double tropics = space_ease(0.28, 0.02, tern_dabs(tern_dabs(sine_of_latitude) - 0.42));
    const double wild = 0.2 + 0.45 * tropics + 0.35 * land + 0.5 * fractal(at, RAIN, 2.4e6, 3, 0.6);
    return space_mix(0.3, wild, space_ease(100e3, 1200e3, at->from_site)) +
           0.15 * fractal(at, RAIN + 4, 300e3, 8, 0.75) * space_ease(0, 20e3, at->from_site);
}

SpaceGround space_continents(const SpaceShape *shape, TernDVec3 direction, bool toned)
{
    const Place at = {shape->seed, tern_dvec3_scale(direction, shape->radius),
                      tern_dvec3_distance(direction, tern_dvec3(1, 0, 0)) * shape->radius};
    const double land = inland(&at);
    SpaceGround ground = {.tone = toned ? aridity(&at, land, direction.z) : 0};
    if (land < 0) {
        // A shelf, and then the deep.
        ground.height = 3200 * land / (1 - 8 * land) - 3800 * space_ease(-0.04, -0.3, land);
        return ground;
    }
    const double rugged = ruggedness(&at, land);
    const double hilly = space_ease(0, 0.045, land) * (0.3 + 0.7 * space_ease(0, 0.3, rugged));
    ground.height = 3200 * land / (1 + 4 * land) + 330 * hilly * (0.6 + fractal(&at, HILLS, 4200, 6, 0.46)) +
                    (0.9 + 4 * rugged) * space_ease(0, 0.003, land) * fractal(&at, HILLS + 8, 64, 5, 0.45);
    if (rugged > 0) {
        ground.height += rugged * (900 + 4600 * ridges(&at));
    }
    return ground;
}

// Highlands, maria, and craters from hundreds of kilometres down to a few metres.
#include "landscapes.h"
#include "noise.h"

#define REACH 1.9        // How far a crater's blanket spreads, in its radii.
#define SMALLEST_CELL 14 // Metres.

// Where each kind of noise begins in the run of seeds.
enum {
    MARIA = 0,
    UPLANDS = 20,
    ROLLING = 40,
    STAINS = 60,
    RAYS = 80,
    CRATERS = 100
};

typedef struct Crater {
    double radius;  // Of its rim, in metres.
    double x;       // How far away its middle is, in radii.
    double youth;   // From 0 to 1. Old ones are shallow and soft.
    TernDVec3 away; // From its middle, in radii.
} Crater;

static double share(uint64_t bits, int byte)
{
    return (double)(int)((bits >> (8 * byte)) & 255) * (1.0 / 255);
}

// Each cell of a lattice holds one ball, and where that cuts the sphere there is a crater. No ball leaves its cell, so
// one look is enough. Lengths are in cells of `metres`.
static bool find_crater(uint64_t seed, TernDVec3 direction, double radius, double metres, Crater *crater)
{
    const uint64_t of_lattice = space_cell_bits(seed, 1, 2, 3);
    const TernDVec3 shift = {share(of_lattice, 7), share(of_lattice, 6), share(of_lattice, 5)};
    const double sphere = radius / metres;
    const TernDVec3 point = tern_dvec3_add_scaled(shift, direction, sphere);
    const int64_t i = space_floor(point.x), j = space_floor(point.y), k = space_floor(point.z);
    const uint64_t bits = space_cell_bits(of_lattice, i, j, k);
    const double ball = 0.25 + 0.22 * share(bits, 7), play = 1 - 2 * ball;
    const TernDVec3 centre = {(double)i + ball + play * share(bits, 6), (double)j + ball + play * share(bits, 5),
                              (double)k + ball + play * share(bits, 4)};
    const TernDVec3 offset = tern_dvec3_sub(point, centre);
    if (tern_dvec3_dot(offset, offset) >= ball * ball) {
        return false;
    }
    const TernDVec3 outward = tern_dvec3_sub(centre, shift);
    const double distance = tern_dvec3_length(outward), above = distance - sphere;
    const double spread = tern_dsqrt((ball * ball - above * above) * sphere / distance);
    if (!(spread > 0.1)) {
        return false;
    }
    const TernDVec3 across = tern_dvec3_add_scaled(direction, outward, -1 / distance);
    const TernDVec3 away = tern_dvec3_scale(across, sphere * REACH / spread);
    *crater = (Crater){spread * metres / REACH, tern_dvec3_length(away), share(bits, 3), away};
    return crater->x < REACH;
}

// A bowl inside a rim. Large ones are shallower for their width, with a flat floor and a peak in the middle.
static double profile(const Crater *crater)
{
    const double x = crater->x, fresh = crater->youth * crater->youth * crater->youth * crater->youth;
    const double large = space_ease(5e3, 25e3, crater->radius);
    const double depth = crater->radius *
                         (0.018 + 0.26 * fresh * fresh + 0.16 * space_ease(1e3, 10e3, crater->radius)) /
                         (1 + crater->radius / 13e3);
    const double wall = space_mix(x * x, space_ease(0.55, 1.25, x) * 1.41, large);
    const double bowl = wall - 0.76 + 0.4 * large * space_ease(0.22, 0, x);
    const double left = (REACH - x) / (REACH - 1), blanket = 0.24 * left * left * left;
    // The lower of the two, with the crest rounded off.
    const double soft = 0.6 - 0.45 * crater->youth, near = TERN_MAX(soft - tern_dabs(bowl - blanket), 0);
    return depth * (TERN_MIN(bowl, blanket) - near * near / (4 * soft));
}

// The youngest are bright, with rays.
static double splash(uint64_t seed, const Crater *crater)
{
    const double young = space_ease(0.8, 1, crater->youth);
    if (young <= 0) {
        return 0;
    }
    const double ray = space_noise(seed + RAYS, tern_dvec3_scale(tern_dvec3_normalize(crater->away), 5));
    return young * 0.26 * space_ease(REACH, 0.8, crater->x) * (1 + ray * space_ease(0.8, 1.3, crater->x));
}

SpaceGround space_craters(const SpaceShape *shape, TernDVec3 direction, bool toned)
{
    const uint64_t seed = shape->seed;
    const TernDVec3 point = tern_dvec3_scale(direction, shape->radius);
    // Most maria lie toward +X, which faces the parent.
    const double basin = space_fractal(seed + MARIA, tern_dvec3_scale(direction, 1.05), 7, 0.5) + 0.3 * direction.x;
    const double mare = space_ease(0.16, 0.3, basin), upland = 1 - mare;
    SpaceGround ground = {.height = 900 - 2300 * space_ease(-0.1, 0.3, basin), .tone = 0.62 - 0.44 * mare};
    if (upland > 0) {
        ground.height += upland * 1900 * space_fractal(seed + UPLANDS, tern_dvec3_scale(point, 0.5 / 160e3), 6, 0.56);
    }
    ground.height += (30 + 60 * upland) * space_fractal(seed + ROLLING, tern_dvec3_scale(point, 0.5 / 3e3), 11, 0.47);
    if (toned) {
        ground.tone += 0.1 * space_fractal(seed + STAINS, tern_dvec3_scale(direction, 3), 8, 0.75);
    }
    // Lattices overlap, three to each halving of the size.
    double metres = 0.7 * shape->radius;
    for (uint64_t i = 0; metres > SMALLEST_CELL; i++) {
        Crater crater;
        if (find_crater(seed + CRATERS + i, direction, shape->radius, metres, &crater)) {
            // Lava has drowned all but the young among the large ones.
            const double kept = 1 - mare * space_ease(1e3, 6e3, crater.radius) * space_ease(0.9, 0.8, crater.youth);
            ground.height += kept * profile(&crater);
            ground.tone += toned ? splash(seed + i, &crater) * (crater.radius > 2e3 ? 1 : 0.4) : 0;
        }
        metres *= 0.7937;
    }
    return ground;
}

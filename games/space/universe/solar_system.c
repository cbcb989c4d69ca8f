// The bodies at moment 0: a morning at the launch site, under a gibbous Moon.
#include "universe.h"

#include <stdio.h>
#include <tern/scene.h>

#define AU 149597870700.0
#define DEGREE (TERN_DPI / 180)
#define ECLIPTIC (23.44 * DEGREE)

typedef struct Facts {
    const char *name;
    uint32_t parent, color;
    double mu, radius, relief;
    SpaceLandscape landscape;
    double spin; // Zero keeps one face to its parent.
    double distance, eccentricity, inclination, degrees;
} Facts;

// The Moon circles over the equator, so that a launch due east can reach it.
static const Facts facts[] = {
    {"Sun", SPACE_SUN, 0xfff4e0, 1.32712440018e20, 6.957e8, 0, SPACE_LANDSCAPE_NONE, 2.865e-6, 0, 0, 0, 0},
    {"Earth", SPACE_SUN, 0x4f86d6, 3.986004418e14, 6378137, 9000, SPACE_LANDSCAPE_CONTINENTS, 7.292115e-5, AU, 0,
     ECLIPTIC, 230},
    {"Moon", SPACE_EARTH, 0xaaa8a4, 4.9028e12, 1737400, 9000, SPACE_LANDSCAPE_CRATERS, 0, 3.844e8, 0, 0, 150},
    {"Mercury", SPACE_SUN, 0x9c9188, 2.2032e13, 2439700, 9000, SPACE_LANDSCAPE_CRATERS, 1.24e-6, 0.3871 * AU, 0.2056,
     ECLIPTIC, 20},
    {"Venus", SPACE_SUN, 0xe3c78f, 3.24859e14, 6051800, 9000, SPACE_LANDSCAPE_CRATERS, -2.99e-7, 0.7233 * AU, 0.0068,
     ECLIPTIC, 130},
    {"Mars", SPACE_SUN, 0xc1693c, 4.282837e13, 3389500, 9000, SPACE_LANDSCAPE_CRATERS, 7.088e-5, 1.5237 * AU, 0.0934,
     ECLIPTIC, 290},
};

static SpaceBody make_body(uint32_t index, uint64_t seed)
{
    const Facts *of = &facts[index];
    SpaceBody body = {.parent = of->parent,
                      .mu = of->mu,
                      .shape = {of->landscape, of->radius, of->relief, tern_hash_combine(seed, index)},
                      .color = TERN_RGB(of->color),
                      .spin = of->spin};
    snprintf(body.name, sizeof body.name, "%s", of->name);
    if (index == SPACE_EARTH) {
        body.air = (SpaceAir){.density = 1.225, .scale_height = 8500, .height = 140000};
    }
    if (index != SPACE_SUN) {
        const double mu = facts[of->parent].mu + of->mu, e = of->eccentricity;
        const SpaceElements elements = {.semi_latus = of->distance * (1 - e * e),
                                        .eccentricity = e,
                                        .inclination = of->inclination,
                                        .anomaly = of->degrees * DEGREE};
        body.state = space_state_of(&elements, mu);
        body.orbit = (SpaceConic){body.state, 0, mu};
        body.influence = space_influence(of->distance, of->mu, facts[of->parent].mu);
        if (of->spin == 0) {
            body.spin = 2 * TERN_DPI / space_period(mu, of->distance);
            body.turn = elements.anomaly - TERN_DPI;
        }
    }
    return body;
}

void space_universe_init(SpaceUniverse *universe, uint64_t seed, bool planets)
{
    *universe = (SpaceUniverse){.body_count = planets ? (uint32_t)TERN_COUNT(facts) : SPACE_MOON + 1};
    for (uint32_t i = 0; i < universe->body_count; i++) {
        universe->bodies[i] = make_body(i, seed);
    }
    space_universe_advance(universe, 0);
    space_frame_place(universe, SPACE_EARTH, tern_dvec3(facts[SPACE_EARTH].radius + SPACE_SITE_HEIGHT, 0, 0));
}

static bool setup(TernApp *app, const void *argument)
{
    const SpaceUniverseDesc *desc = argument ? argument : &(SpaceUniverseDesc){0};
    TernWorld *world = tern_app_world(app);
    SpaceUniverse universe;
    space_universe_init(&universe, tern_resource(world, TernTime)->seed, desc->planets);
    universe.n_body = desc->n_body;
    tern_set_resource(world, copy(SpaceUniverse, universe));
    return true;
}

const TernFeature space_universe_feature = {.name = "universe", .setup = setup};

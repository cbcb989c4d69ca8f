#include "optics.h"

#define SUN_STRENGTH 2.1f
#define EARTH_DENSITY 1.225
#define DUST_EXTINCTION 1.1e-5f // Per metre, at the sea's level.
#define DUST_HEIGHT 0.17f       // As a share of the gas's scale height.
#define VISIBLE_HEIGHTS 12      // Above so many scale heights there is nothing to see.
#define CLOUD_HEIGHT 2600.0

static const TernVec3 sun_color = {1, 0.975f, 0.94f};
// Per metre, for the Earth's air at sea level, at 680, 550 and 440 nm. Ozone absorbs, and is taken as evenly mixed.
static const TernVec3 scattering = {5.8e-6f, 13.5e-6f, 33.1e-6f}, ozone = {0.9e-6f, 2.0e-6f, 0.1e-6f};

typedef struct Gas {
    TernVec3 scattering, extinction;
    float dust;
    TernVec2 heights; // Of the gas and the dust.
    float radius;
} Gas;

static Gas gas_of(const SpaceBody *body)
{
    const float amount = tern_clamp((float)(body->air.density / EARTH_DENSITY), 0, 100);
    const float height = amount > 0 ? tern_clamp((float)body->air.scale_height, 100, 1e6f) : 1000;
    return (Gas){tern_vec3_scale(scattering, amount),
                 tern_vec3_scale(tern_vec3_add(scattering, ozone), amount),
                 DUST_EXTINCTION * amount,
                 {height, height * DUST_HEIGHT},
                 (float)body->shape.radius};
}

// As air_column in air.glsl.
static float column(float radius, float height, float altitude, float rise)
{
    const float level = tern_sqrt(TERN_PI / 2 * radius / height), y = level * rise;
    return height * tern_exp(-tern_max(altitude, 0) / height) * level * 2.7889f /
           (1.7889f * y + tern_sqrt(y * y + 2.7889f * 2.7889f));
}

static float column_to_space(float radius, float height, float altitude, float rise)
{
    const float lowest = (radius + altitude) * tern_sqrt(tern_max(1 - rise * rise, 0)) - radius;
    const float along = column(radius, height, altitude, tern_abs(rise));
    return rise >= 0 ? along : 2 * column(radius, height, lowest, 0) - along;
}

static TernVec3 survivors(TernVec3 depth)
{
    return tern_vec3(tern_exp(-depth.x), tern_exp(-depth.y), tern_exp(-depth.z));
}

// As air_sunlight and air_skylight in air.glsl.
SpaceDaylight space_daylight(const SpaceSight *sight)
{
    const Gas gas = gas_of(sight->body);
    const float altitude = tern_max((float)sight->altitude, 0), rise = tern_vec3_dot(sight->up, sight->to_sun);
    const float size = gas.radius / (gas.radius + altitude), dip = tern_sqrt(tern_max(1 - size * size, 0));
    const TernVec3 sun = tern_vec3_scale(sun_color, SUN_STRENGTH);
    if (sight->body->shape.landscape == SPACE_LANDSCAPE_NONE) {
        return (SpaceDaylight){.sun = sun};
    }
    const float dust = gas.dust * column_to_space(gas.radius, gas.heights.y, altitude, rise);
    const TernVec3 depth = tern_vec3_add_scaled(tern_vec3(dust, dust, dust), gas.extinction,
                                                column_to_space(gas.radius, gas.heights.x, altitude, rise));
    const float risen = tern_smoothstep(-0.008f * size, 0.008f * size, rise + dip);
    const float day = 0.3f * tern_smoothstep(-0.16f, 0.12f, rise) + 0.7f * tern_sqrt(tern_max(rise, 0));
    const TernVec3 overhead =
        survivors(tern_vec3_scale(gas.scattering, gas.heights.x * tern_exp(-altitude / gas.heights.x)));
    const float paling = 0.5f * (1 - overhead.y);
    const TernVec3 sky = tern_vec3_sub(tern_vec3(1 + paling, 1 + paling, 1 + paling), overhead);

    // Near the ground it is soil that throws light back, and from high up the whole planet with its air.
    const TernColor far = tern_color_to_linear(tern_color_unpack(sight->body->color));
    const float high = gas.dust > 0 ? tern_smoothstep(0, 12000, altitude) : 1, clouds = gas.dust > 0 ? 0.2f : 0.08f;
    const TernVec3 albedo = tern_vec3_lerp(
        tern_vec3(0.15f, 0.15f, 0.11f),
        tern_vec3_add_scaled(tern_vec3(clouds, clouds, clouds), tern_vec3(far.r, far.g, far.b), 0.35f), high);
    const float lit = tern_clamp((rise + 0.6f * dip) / (1 + 0.6f * dip), 0, 1);
    return (SpaceDaylight){tern_vec3_scale(tern_vec3_mul(sun, survivors(depth)), risen),
                           tern_vec3_scale(tern_vec3_mul(sun, sky), 0.8f * day),
                           tern_vec3_scale(tern_vec3_mul(sun, albedo), lit * size * size)};
}

uint32_t space_veiling_body(const SpaceUniverse *universe, TernVec3 from)
{
    uint32_t best = SPACE_SUN;
    double largest = 0;
    for (uint32_t i = 1; i < space_body_count(universe); i++) {
        const SpaceBody *body = space_body(universe, i);
        const double size = body->shape.radius / tern_dvec3_distance(body->pose.position, tern_dvec3_from_vec3(from));
        if (body->air.density > 0 && size > largest) {
            best = i;
            largest = size;
        }
    }
    return best;
}

static TernVec4 surface_axis(const SpaceSight *sight, TernDVec3 axis, float w)
{
    return space_padded(tern_vec3_from_dvec3(tern_dquat_rotate(sight->pose.rotation, axis)), w);
}

SpaceAirBlock space_air_block(const SpaceAirDesc *desc)
{
    const uint32_t veiling = desc->airless ? SPACE_SUN : space_veiling_body(desc->universe, desc->eye);
    const SpaceSight veil = space_sight(desc->universe, veiling, desc->alpha, desc->eye);
    const SpaceSight lit = space_sight(desc->universe, desc->body, desc->alpha, desc->eye);
    const Gas gas = gas_of(veil.body);
    const double radius = veil.body->shape.radius, altitude = TERN_MAX(veil.altitude, 2), eye = radius + altitude;
    const double top = radius + VISIBLE_HEIGHTS * (double)gas.heights.x, clouds = radius + CLOUD_HEIGHT;
    const double horizon = tern_dsqrt(altitude * (eye + radius));
    const double widest = eye < top ? horizon + eye : horizon - tern_dsqrt((eye - top) * (eye + top));
    const TernVec3 level_sun = tern_vec3_normalize(tern_vec3_cross(tern_vec3_cross(veil.up, veil.to_sun), veil.up));
    const bool cloudy = gas.dust > 0 && veil.body->shape.landscape == SPACE_LANDSCAPE_CONTINENTS;
    const double seconds = (double)(desc->universe->now % ((int64_t)SPACE_RATE * 1000000)) / SPACE_RATE;
    // An eye in the air is used to its light, and sees the sky brighter. So does one that is far out in the dark.
    const float gain = tern_lerp(1.75f, 0.85f, tern_smoothstep(0, 60000, (float)altitude)) +
                       1.3f * tern_smoothstep(1, 30, (float)(altitude / radius));
    return (SpaceAirBlock){{
        space_padded(tern_vec3_from_dvec3(veil.centre), (float)radius),
        space_padded(veil.up, (float)eye),
        space_padded(level_sun, (float)horizon),
        space_padded(gas.extinction, gas.dust),
        space_padded(gas.scattering, (float)altitude),
        {gas.heights.x, gas.heights.y, tern_sqrt(TERN_PI / 2 * gas.radius / gas.heights.x),
         tern_sqrt(TERN_PI / 2 * gas.radius / gas.heights.y)},
        space_padded(tern_vec3_from_dvec3(lit.centre), (float)lit.body->shape.radius),
        space_padded(lit.to_sun, lit.body == veil.body ? 1 : 0),
        space_padded(tern_vec3_scale(sun_color, SUN_STRENGTH), gain),
        surface_axis(&veil, tern_dvec3(1, 0, 0), (float)((eye - clouds) * (eye + clouds))),
        surface_axis(&veil, tern_dvec3(0, 1, 0), cloudy ? (float)CLOUD_HEIGHT : 0),
        surface_axis(&veil, tern_dvec3(0, 0, 1), (float)(seconds / 1e6)),
        {(float)widest, (float)top, desc->pixel_angle, 0},
        space_padded(veil.to_sun, 0),
    }};
}

bool space_is_over_clouds(const SpaceAirBlock *air)
{
    return air->rows[9].w > 0;
}

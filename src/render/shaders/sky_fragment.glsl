// The sky, behind a view or, if FOR_CUBE, in its own space on a face of the cube that surfaces reflect.

// Filled in by light/sky_draw.c.
uniform vec4 paints[6];
#define TO_SUN paints[0].xyz
#define PIXEL_ANGLE paints[0].w
#define CLOUD_LIT paints[1].rgb
#define CLOUD_THRESHOLD paints[1].w
#define CLOUD_SHADE paints[2].rgb
#define NIGHT_SHARE paints[2].w
#define SUN_DISC paints[3].rgb
#define DRIFT paints[3].w
#define GLOW paints[4].rgb
#define SEA paints[5].rgb
#define HAS_SEA (paints[5].w > 0.5)

uniform sampler2D sky_image; // The panorama, or else the clouds' noise.

in vec3 v_ray;
layout(location = 0) out vec4 color;

const float PI = 3.14159265;

vec3 panorama(vec3 d)
{
    vec2 uv = vec2(0.5 + atan(d.x, -d.z) / (2.0 * PI), acos(clamp(d.y, -1.0, 1.0)) / PI);
    // Derivatives would jump where the image's edges meet.
    return textureLod(sky_image, uv, log2(PIXEL_ANGLE * float(textureSize(sky_image, 0).y) / PI)).rgb;
}

float disc(vec3 ray, vec3 toward, float radius)
{
    return clamp((radius - length(ray - toward)) / PIXEL_ANGLE + 0.5, 0.0, 1.0);
}

// At most one star in each cell of a grid that the unit sphere cuts through.
vec3 stars(vec3 ray)
{
    const float CELLS = 70.0;
    vec3 cell = floor(ray * CELLS);
    uvec3 bits = uvec3(cell + 128.0);
    uint hash = (bits.x | bits.y << 8 | bits.z << 16) * 0x9e3779b1u;
    hash = (hash ^ hash >> 15) * 0x85ebca6bu;
    hash ^= hash >> 13;
    vec4 chance = vec4(uvec4(hash, hash >> 8, hash >> 16, hash >> 24) & 255u) / 255.0;
    vec3 star = unit(cell + 0.25 + 0.5 * chance.xyz);
    float inside = step(length(star * CELLS - cell - 0.5), 0.38);
    float width = clamp(0.7 * PIXEL_ANGLE, 0.0005, 0.0012), off = length(ray - star) / width;
    float brightness = fifth_power(chance.w * chance.w) * 1.2 + 0.02;
    return mix(vec3(1.0, 0.85, 0.7), vec3(0.7, 0.82, 1.0), chance.x) * (inside * brightness * exp(-off * off));
}

vec3 heavenly_bodies(vec3 ray)
{
    float off_sun = length(ray - TO_SUN);
    vec3 light = SUN_DISC * (disc(ray, TO_SUN, 0.013) * 12.0 + 0.0006 / (0.0004 + off_sun * off_sun));
#ifdef NIGHT
    float off_moon = length(ray + TO_SUN), moon = disc(ray, -TO_SUN, 0.02);
    float seas = textureLod(sky_image, (ray + TO_SUN).xy * 9.0 + (ray + TO_SUN).z * 6.0, 1.0).r;
    vec3 halo = vec3(0.5, 0.65, 1.0) * (0.0003 / (0.003 + off_moon * off_moon));
    vec3 around = stars(ray) * (NIGHT_SHARE * min(ray.y * 5.0, 1.0)) + halo;
    light += mix(around, vec3(1.0, 0.98, 0.9) * (0.45 + 0.8 * smoothstep(0.35, 0.6, seas)), moon) * NIGHT_SHARE;
#endif
    return light * clamp(ray.y / PIXEL_ANGLE + 0.5, 0.0, 1.0);
}

// One layer, which curves down to the horizon. It is brighter where it thins toward the sun.
vec4 clouds(vec3 ray, vec3 behind)
{
    vec2 uv = ray.xz * (0.13 / (max(ray.y, 0.0) + 0.14)) + vec2(DRIFT, 0.37);
    float bulk = texture(sky_image, uv).r, sunward = texture(sky_image, uv + TO_SUN.xz * 0.012 - ray.xz * 0.008).r;
    float depth = bulk - CLOUD_THRESHOLD;
#ifdef FINE
    depth += (texture(sky_image, uv.yx * 5.0 + DRIFT).r - 0.5) * 0.16;
#endif
    float lit = clamp(0.95 - 2.0 * depth + 4.0 * (bulk - sunward), 0.0, 1.0);
    float toward = max(dot(ray, TO_SUN), 0.0);
    vec3 light = mix(CLOUD_SHADE, CLOUD_LIT, lit) + GLOW * (fifth_power(toward * toward * toward) * lit * 0.6);
    float haze = exp(-7.0 * max(ray.y, 0.0));
    return vec4(mix(light, behind, 0.8 * haze), smoothstep(0.0, 0.15, depth) * smoothstep(0.0, 0.07, ray.y));
}

vec3 built_in(vec3 ray, vec3 in_sky)
{
    vec3 air = daylight_at(in_sky), light = air;
#ifdef CLOUDS
    vec4 cloud = clouds(ray, air);
#else
    vec4 cloud = vec4(0.0);
#endif
#ifndef FOR_CUBE
    // Surfaces have the sun's own highlight.
    light += heavenly_bodies(ray) * (1.0 - cloud.a);
#endif
    return mix(light, cloud.rgb, cloud.a);
}

// Calm water, far below, mirrors the sky: wholly at the horizon, and less the more steeply it is seen.
vec3 built_in_over_sea(vec3 ray)
{
    float down = HAS_SEA ? max(-ray.y, 0.0) : 0.0;
    ray.y += 2.0 * down;
#ifdef FINE
    vec2 place = ray.xz * (0.6 / (down + 0.03));
    float ripple = texture(sky_image, place + DRIFT * 40.0).r - texture(sky_image, place.yx * 1.3 - DRIFT * 30.0).r;
    ray = unit(ray + vec3(0.0, ripple * 0.3 * down / (1.0 + 3.0 * down), 0.0));
#endif
    float mirrored = 0.06 + 0.72 * exp(-5.0 * down) + 0.22 * exp(-150.0 * down);
    return mix(SEA, built_in(ray, to_sky(ray)), mirrored);
}

// Fog that has no top is taken to be so many metres deep.
const float FOG_DEPTH = 40.0;

void main()
{
    vec3 ray = unit(v_ray);
#if defined(PANORAMA) && defined(FOR_CUBE)
    vec3 light = panorama(ray);
#elif defined(PANORAMA)
    vec3 light = panorama(to_sky(ray));
#elif defined(FOR_CUBE)
    vec3 light = built_in(ray, ray);
#else
    vec3 light = built_in_over_sea(ray);
#endif
#ifndef FOR_CUBE
    light = min(light * lights.sky_turn.z, 6e4);
#ifdef FOG
    float rise = max(FOG_DEPTH, lights.fog_layer.z), distance = rise / max(ray.y, 1e-5);
    light = mix(fog_color(ray), light, fog_clearness(ray, distance, ray.y * distance));
#endif
#ifdef DIRECT
    light = linear_to_srgb(tone_map(light));
#endif
#endif
    color = vec4(light, 1.0);
}

// Sunlight, haze and clouds. Positions are relative to the eye, and rays have unit length.
//
// The air is gas (Rayleigh) and dust (Mie), which thin exponentially with height. How much light gets through it has a
// closed form. What it scatters toward the eye is the part that it takes away, times a mean source from `air_table`.

uniform vec4 air[14]; // space_air_block in optics.c fills it in.
uniform sampler2D air_table, air_noise;

// The body whose air stands before the eye.
#define AIR_CENTRE air[0].xyz
#define AIR_RADIUS air[0].w
#define AIR_UP air[1].xyz
#define AIR_EYE air[1].w // From the centre.
#define AIR_LEVEL_SUN air[2].xyz
#define AIR_HORIZON air[2].w // How far away it is.
#define AIR_EXTINCTION air[3].xyz
#define AIR_DUST air[3].w
#define AIR_SCATTERING air[4].xyz
#define AIR_ALTITUDE air[4].w
#define AIR_HEIGHTS air[5].xy
#define AIR_LEVEL air[5].zw // A level column over an upright one.
#define AIR_GAIN air[8].w
#define AIR_AXES mat3(air[9].xyz, air[10].xyz, air[11].xyz)
#define AIR_OVER_CLOUDS air[9].w // The difference of the squares of the eye's radius and theirs.
#define AIR_CLOUD_HEIGHT air[10].w
#define AIR_DRIFT air[11].w
#define AIR_WIDEST air[12].x
#define AIR_TOP air[12].y
#define AIR_PIXEL air[12].z
#define AIR_TO_SUN air[13].xyz
// The body that is lit.
#define AIR_BODY_CENTRE air[6].xyz
#define AIR_BODY_RADIUS air[6].w
#define AIR_BODY_TO_SUN air[7].xyz
#define AIR_BODY_HAS_IT air[7].w
#define AIR_SUN air[8].xyz

const vec2 AIR_TABLE_SIZE = vec2(48.0, 128.0);
const vec3 AIR_NIGHT = vec3(0.030, 0.042, 0.075);

// Gas and dust from a point out to space, in metres at sea level, along a ray whose cosine to the vertical is `rise`,
// at least 0. It is Chapman's function, with Ren and MacKenzie's form of the scaled error function.
vec2 air_column(float altitude, float rise)
{
    vec2 y = AIR_LEVEL * rise;
    return AIR_HEIGHTS * exp(-max(altitude, 0.0) / AIR_HEIGHTS) * AIR_LEVEL * 2.7889 /
           (1.7889 * y + sqrt(y * y + 7.778));
}

vec2 air_level_column(float altitude)
{
    return AIR_HEIGHTS * exp(-max(altitude, 0.0) / AIR_HEIGHTS) * AIR_LEVEL;
}

vec3 air_survivors(vec2 column)
{
    return exp(-AIR_EXTINCTION * column.x - AIR_DUST * column.y);
}

// At a height over a body of that radius, where the sun's cosine to the vertical is `rise`.
vec3 air_sunlight(float radius, float altitude, float rise, float has_air)
{
    altitude = max(altitude, 0.0);
    vec2 column = air_column(altitude, abs(rise));
    vec2 past_lowest = 2.0 * air_level_column((radius + altitude) * sqrt(max(1.0 - rise * rise, 0.0)) - radius);
    float dip = sqrt(altitude * (2.0 * radius + altitude)) / (radius + altitude);
    return AIR_SUN * air_survivors((rise < 0.0 ? past_lowest - column : column) * has_air) *
           smoothstep(-0.008, 0.008, rise + dip);
}

// How bright the sky is: 1 at noon, and 0 when twilight has ended.
float air_day(float rise)
{
    return 0.3 * smoothstep(-0.16, 0.12, rise) + 0.7 * sqrt(max(rise, 0.0));
}

vec3 air_skylight(float altitude, float rise)
{
    vec3 taken = 1.0 - exp(-AIR_SCATTERING * (AIR_HEIGHTS.x * exp(-max(altitude, 0.0) / AIR_HEIGHTS.x)));
    return AIR_SUN * (taken + 0.5 * taken.g) * (0.8 * air_day(rise));
}

// The share of light that gets from so far along a ray to the eye.
vec3 air_clearness(vec3 ray, float distance)
{
    vec3 point = ray * distance - AIR_CENTRE;
    float radius = length(point), start = dot(ray, AIR_UP), end = dot(ray, point) / radius;
    vec2 signs = vec2(start < 0.0 ? -1.0 : 1.0, end < 0.0 ? -1.0 : 1.0);
    vec2 column = signs.x * air_column(AIR_ALTITUDE, abs(start)) - signs.y * air_column(radius - AIR_RADIUS, abs(end)) +
                  (signs.y - signs.x) * air_level_column(length(cross(AIR_CENTRE, ray)) - AIR_RADIUS);
    return air_survivors(max(column, 0.0));
}

// The light of air so thick that nothing gets through. The table's rows crowd at the horizon, which halves it.
vec3 air_source(vec3 ray)
{
    float rise = dot(ray, AIR_UP), above = AIR_EYE * rise + AIR_HORIZON;
    float sunward = dot(ray, AIR_LEVEL_SUN) * inversesqrt(max(dot(cross(ray, AIR_UP), cross(ray, AIR_UP)), 1e-12));
    float steep = sqrt(max(above * (above - 2.0 * AIR_HORIZON), 0.0)) / AIR_RADIUS;
    float row = sqrt(min(above < 0.0 ? steep : above / AIR_WIDEST, 1.0)) * (0.5 * AIR_TABLE_SIZE.y - 1.0) + 0.5;
    float column = sqrt(clamp(0.5 - 0.5 * sunward, 0.0, 1.0)) * (AIR_TABLE_SIZE.x - 1.0) + 0.5;
    vec2 texel = vec2(column, 0.5 * AIR_TABLE_SIZE.y + (above < 0.0 ? -row : row));
    return textureLod(air_table, texel / AIR_TABLE_SIZE, 0.0).rgb;
}

// Clouds: one thin layer. Their noise is laid on by Mercator's projection, which keeps shapes.

vec2 air_cloud_place(vec3 on_surface)
{
    float z = clamp(on_surface.z, -0.9999, 0.9999);
    return vec2(atan(on_surface.y, on_surface.x), 0.5 * log((1.0 + z) / (1.0 - z))) / 6.2831853;
}

// `blur` is the log2 of a pixel's size in texels of noise that goes once around the planet.
vec4 air_cloud_noise(vec2 place, float repeats, float blur)
{
    return textureLod(air_noise, place * repeats, blur + log2(repeats)) - 0.5;
}

// Above 0 there are clouds. Around the launch site the weather is fair.
float air_weather(vec2 place, float blur)
{
    float systems = air_cloud_noise(place, 2.0, min(blur, 1.5)).r;
    float fields = air_cloud_noise(place + vec2(AIR_DRIFT / 17.0, 0.0), 17.0, blur).r;
    // Blurred, the small ones would vanish, so the large ones stand in for them.
    float cover = 1.05 * systems + 0.8 * fields - 0.115 + 0.1 * smoothstep(-2.5, 0.5, blur);
    return mix(-0.04 + 0.15 * fields, cover, smoothstep(0.001, 0.007, length(place)));
}

// Waves bend the noise, or its repeats would show as a grid.
vec2 air_heap_place(vec2 place)
{
    vec2 waves = sin(place.yx * (6.2831853 * vec2(131.0, 173.0)));
    return place + vec2(AIR_DRIFT / 5.0, 0.0002) + vec2(0.00032, -0.00026) * waves;
}

float air_cumulus(vec2 heap_place, float blur)
{
    return air_cloud_noise(heap_place, 700.0, blur).b;
}

float air_blur(float metres)
{
    return log2(metres * 512.0 / (6.2831853 * AIR_RADIUS));
}

// Where a ray meets the clouds, or 0 if it does not.
float air_cloud_distance(vec3 ray)
{
    float start = AIR_EYE * dot(ray, AIR_UP), square = start * start - AIR_OVER_CLOUDS, root = sqrt(max(square, 0.0));
    float from_below = start > 0.0 ? -AIR_OVER_CLOUDS / (start + root) : root - start;
    float from_above = start < 0.0 && square > 0.0 ? AIR_OVER_CLOUDS / (root - start) : 0.0;
    return AIR_CLOUD_HEIGHT > 0.0 ? (AIR_OVER_CLOUDS < 0.0 ? from_below : from_above) : 0.0;
}

// They are thin, so the sun is taken to shine on them a little from above.
vec3 air_cloud_sunlight(float rise)
{
    return AIR_SUN * air_survivors(air_column(AIR_CLOUD_HEIGHT, max(rise + 0.008, 0.0))) * smoothstep(-0.04, 0.0, rise);
}

// Their light as it reaches the eye, and their opacity. `behind` is the clearness of the air up to what they cover.
vec4 air_cloud(vec3 ray, float distance, vec3 source, vec3 behind)
{
    vec3 up = normalize(ray * distance - AIR_CENTRE), on_surface = up * AIR_AXES;
    float slant = abs(dot(ray, up)), rise = dot(up, AIR_TO_SUN);
    float metres = distance * AIR_PIXEL * inversesqrt(max(slant, 0.004)), blur = air_blur(metres);
    vec2 place = air_cloud_place(on_surface), heaps = air_heap_place(place);
    float far = smoothstep(60.0, 900.0, metres), heap = air_cumulus(heaps, blur);
    float depth = air_weather(place, blur) + mix(0.62, 0.36, far) * heap;
    bool below = AIR_OVER_CLOUDS < 0.0;
    float facing = 0.5 * heap;
#ifndef TERN_LOW_QUALITY
    if (metres < 5000.0) {
        // The side toward the sun is brighter, and from below so is that toward the eye, which is the top.
        vec3 toward = (AIR_TO_SUN - (below ? 1.3 : 0.0) * ray) * AIR_AXES;
        vec2 east = normalize(vec2(-on_surface.y, on_surface.x));
        vec2 shift = vec2(dot(toward.xy, east), dot(toward, cross(on_surface, vec3(east, 0.0))));
        facing = heap - air_cumulus(heaps + shift * mix(4e-6, 1.6e-5, far), blur);
        // From near by these are tufts, and from orbit banks.
        float tufts = air_cloud_noise(heaps, below ? 5200.0 : 110.0, blur).g;
        depth += (below ? 0.17 : 0.42 * smoothstep(1500.0, 20000.0, AIR_ALTITUDE - AIR_CLOUD_HEIGHT)) * tufts;
        facing += below ? 0.03 * tufts : 0.0;
    }
#endif
    float edge = mix(0.04, 0.15, far) + 0.06 * smoothstep(900.0, 8000.0, metres);
    float opacity = smoothstep(-0.45 * edge, edge, depth - 0.015) * smoothstep(0.0, 900.0, distance);
    float thick = smoothstep(0.0, 0.3, depth), lining = (1.0 - thick) * smoothstep(0.8, 1.0, dot(ray, AIR_TO_SUN));
    float top = (0.11 + 0.5 * sqrt(max(rise, 0.0))) * clamp(0.78 + 0.3 * thick + 2.0 * facing, 0.4, 1.25);
    float underside = clamp(0.47 - 0.36 * thick + 1.9 * facing, 0.13, 0.6) + 0.5 * lining;
    vec3 light = air_cloud_sunlight(rise) * (below ? underside : top) +
                 air_skylight(AIR_CLOUD_HEIGHT, rise) * 0.65 + AIR_NIGHT * 0.3;
    // Their own light comes back from the air over them, which keeps them white.
#ifdef TERN_LOW_QUALITY
    vec3 clearness = below ? air_survivors(distance * vec2(0.85, 0.4)) : sqrt(behind * sqrt(behind));
#else
    vec3 clearness = air_clearness(ray, distance);
#endif
    return vec4(source * (1.0 - clearness) + light * mix(clearness, clearness.ggg, 0.6) * vec3(0.97, 1.02, 1.0),
                opacity * (below ? smoothstep(0.028, 0.075, slant) : 1.0));
}

// The share of sunlight that clouds let through to a point under them. What is near the eye is spared, as craft are.
float air_cloud_shade(vec3 position, vec3 up, float altitude, float rise)
{
    float way = max(AIR_CLOUD_HEIGHT - altitude, 0.0) / max(rise, 0.15), distance = length(position);
    vec2 place = air_cloud_place(normalize(up * AIR_RADIUS + AIR_TO_SUN * way) * AIR_AXES);
    float blur = air_blur(distance * AIR_PIXEL * 2.0);
    float depth = air_weather(place, blur) + 0.55 * air_cumulus(air_heap_place(place), blur);
    return 1.0 - 0.7 * smoothstep(0.0, 0.1, depth) * smoothstep(400.0, 1500.0, distance) * smoothstep(0.0, 500.0, way);
}

// What lies between a point and the eye: its light is multiplied by `clearness`, and `haze` is added.
void air_veil(vec3 ray, float distance, out vec3 clearness, out vec3 haze)
{
    vec3 source = air_source(ray);
    clearness = air_clearness(ray, distance);
    haze = source * (1.0 - clearness);
#ifndef AIR_WITHOUT_CLOUDS
    float to_clouds = air_cloud_distance(ray);
    if (to_clouds > 0.0 && to_clouds < distance) {
        vec4 cloud = air_cloud(ray, to_clouds, source, clearness);
        // They thin out against a mountain.
        cloud.a *= smoothstep(0.0, 500.0, distance - to_clouds + 1e-5 * distance);
        clearness *= 1.0 - cloud.a;
        haze = mix(haze, cloud.rgb, cloud.a);
    }
#endif
}

#ifndef AIR_WITHOUT_SURFACE
void air_light(inout Surface s)
{
    vec3 point = s.position - AIR_BODY_CENTRE;
    float radius = length(point), altitude = radius - AIR_BODY_RADIUS, distance = length(s.position);
    s.up = point / radius;
    s.to_sun = AIR_BODY_TO_SUN;
    float rise = dot(s.up, s.to_sun);
    s.sunlight = air_sunlight(AIR_BODY_RADIUS, altitude, rise, AIR_BODY_HAS_IT);
    // Near the eye the night is never quite black.
    vec3 night = mix(AIR_NIGHT, vec3(0.025), smoothstep(0.0, 0.1, rise)) * (0.2 + 1.6 / (1.0 + distance * 1e-5));
    // Bare dust stays bright under a low sun, as the full Moon does at its rim.
    s.sunlight *= mix(1.0 / (0.38 + 1.2 * max(rise, 0.0)), 1.0, AIR_BODY_HAS_IT);
    s.sky_light = air_skylight(altitude, rise) * AIR_BODY_HAS_IT + night;
    // Waves mirror it too, so under air it is bluish.
    s.ground_light = s.sunlight * mix(vec3(0.15), vec3(0.06, 0.1, 0.17), AIR_BODY_HAS_IT) * max(rise, 0.0) + night;
#ifndef TERN_LOW_QUALITY
    if (AIR_BODY_HAS_IT * AIR_CLOUD_HEIGHT > 0.0 && distance > 400.0) {
        s.sunlight *= air_cloud_shade(s.position, s.up, altitude, rise);
    }
#endif
    air_veil(s.position / distance, distance, s.clearness, s.haze);
}
#endif

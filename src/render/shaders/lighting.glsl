// The light that falls on a surface, and the fog before it. All light includes the exposure.

// LightBlock in light/lights.h.
layout(std140) uniform Light {
    vec4 to_sun, sun;
    vec4 sky, ground, up;
    vec4 harmonics[9];
    vec4 sky_turn;
    vec4 fog_color, fog, fog_layer;
    vec4 grid, slicing;
    vec4 shadow_axes[3], cascades[4], cascade_fades, cascade_ends;
} lights;

uniform sampler2D daylight_table, lamp_table, lamp_lists;
uniform samplerCube sky_cube;

// These are in shadows.glsl.
#ifdef SUN_SHADOWS
float sun_shadow(vec3 position, vec3 normal);
#endif
#ifdef LAMP_SHADOWS
float lamp_shadow(int lamp, vec3 position, vec3 normal);
#endif

float fifth_power(float x)
{
    return x * x * x * x * x;
}

// The sky.

#define SKY_CUBE_LAST_LEVEL 5.0

// From the world to the sky's own space.
vec3 to_sky(vec3 d)
{
    vec2 turn = lights.sky_turn.xy;
    return vec3(turn.x * d.x - turn.y * d.z, d.y, turn.y * d.x + turn.x * d.z);
}

// The built-in sky without its clouds, from the table that light/daylight.h describes.
vec3 daylight_at(vec3 d)
{
    const vec2 SIZE = vec2(48.0, 65.0);
    float cosine = -d.z * inversesqrt(max(1.0 - d.y * d.y, 1e-6));
    vec2 place = vec2(sqrt(clamp(0.5 - 0.5 * cosine, 0.0, 1.0)), 0.5 - 0.5 * sign(d.y) * sqrt(abs(d.y)));
    return textureLod(daylight_table, (place * (SIZE - 1.0) + 0.5) / SIZE, 0.0).rgb;
}

struct FlatLight {
    vec3 up, sky, ground;
};

// What comes from a direction, with the horizon blurred over `blur` of its height.
vec3 surroundings(FlatLight around, vec3 direction, float blur)
{
    return mix(around.ground, around.sky, clamp(0.5 + 0.5 * dot(direction, around.up) / blur, 0.0, 1.0));
}

// What a white matte surface shows of the light from all around.
vec3 ambient_on(FlatLight around, vec3 normal)
{
#ifdef SKY_LIGHT
    vec3 d = to_sky(normal);
    vec4 sum = lights.harmonics[0] + lights.harmonics[8] * (3.0 * d.y * d.y - 1.0) +
               (lights.harmonics[1] + lights.harmonics[4] * d.y + lights.harmonics[7] * d.x) * d.x +
               (lights.harmonics[2] + lights.harmonics[5] * d.z) * d.y +
               (lights.harmonics[3] + lights.harmonics[6] * d.x - lights.harmonics[7] * d.z) * d.z;
    return max(sum.rgb, 0.0);
#else
    return surroundings(around, normal, 1.0);
#endif
}

// A surface's response.

struct Response {
    vec3 normal, to_eye;
    vec3 diffuse, mirror; // `mirror` is the share reflected head-on.
    float roughness, facing;
};

// GGX with Schlick's terms, times pi: light of 1 shows a white matte surface as 1.
vec3 direct_light(Response s, vec3 to_light, vec3 light)
{
    vec3 halfway = unit(s.to_eye + to_light);
    float lit = max(dot(s.normal, to_light), 0.0), aligned = clamp(dot(s.normal, halfway), 0.0, 1.0);
    float r4 = s.roughness * s.roughness * s.roughness * s.roughness;
    float spread = aligned * aligned * (r4 - 1.0) + 1.0;
    float k = (s.roughness + 1.0) * (s.roughness + 1.0) / 8.0;
    float shine = r4 / (spread * spread * 4.0 * (s.facing * (1.0 - k) + k) * (lit * (1.0 - k) + k));
    vec3 fresnel = mix(s.mirror, vec3(1.0), fifth_power(1.0 - clamp(dot(s.to_eye, halfway), 0.0, 1.0)));
    return mix(s.diffuse, vec3(shine), fresnel) * light * lit;
}

vec3 ambient_light(Response s, FlatLight around)
{
    vec3 fresnel = mix(s.mirror, max(s.mirror, 1.0 - s.roughness), fifth_power(1.0 - s.facing));
    vec3 ray = reflect(-s.to_eye, s.normal);
#ifdef SKY_LIGHT
    // A rough surface reflects more of what lies before it than of what a mirror would show.
    ray = mix(ray, s.normal, s.roughness * s.roughness * s.roughness);
    vec3 reflected = textureLod(sky_cube, to_sky(ray), s.roughness * SKY_CUBE_LAST_LEVEL).rgb * lights.sky_turn.w;
#else
    vec3 reflected = surroundings(around, ray, s.roughness);
#endif
    return mix(s.diffuse * ambient_on(around, s.normal), reflected, fresnel);
}

// Point and spot lights. A software renderer runs a loop's body once more than a test at its top asks for, so these
// loops test at the bottom.

// LampTexels in light/lights.h.
vec4 lamp_texel(int lamp, int column)
{
    return texelFetch(lamp_table, ivec2(column, lamp), 0);
}

// BinNode in light/bins.h.
ivec2 lamp_node(int index)
{
    return ivec2(texelFetch(lamp_lists, ivec2(index & 511, index >> 9), 0).xy);
}

// The head of the list of the lamps that may reach a point.
ivec2 first_lamp(vec3 position)
{
    float depth = -dot(position, view.back.xyz), stretched = (depth - lights.slicing.x) * lights.slicing.y + 1.0;
    vec2 across = vec2(dot(position, view.right.xyz), -dot(position, view.up.xyz));
    across /= view.lens.xy * (view.back.w > 0.5 ? 1.0 : max(depth, 1e-20));
    vec3 at = vec3((0.5 + 0.5 * across) * lights.grid.xy, log2(max(stretched, 0.5)) * lights.slicing.z);
    vec3 cell = clamp(floor(at), vec3(0.0), lights.grid.xyz - 1.0);
    int index = 2 + int((cell.z * lights.grid.y + cell.y) * lights.grid.x + cell.x);
#ifdef TERN_VERTEX_SHADER
    return lamp_node(cell == floor(at) ? index : 1);
#else
    return lamp_node(cell.z == floor(at.z) ? index : 0);
#endif
}

// What arrives at a point, as glTF's punctual lights have it.
vec3 lamp_light(int lamp, vec3 position, out vec3 to_light)
{
    vec4 place = lamp_texel(lamp, 0), cone = lamp_texel(lamp, 2);
    vec3 offset = place.xyz - position;
    float square = max(dot(offset, offset), 1e-10), inverse = inversesqrt(square), reach = square * place.w;
    to_light = offset * inverse;
    float inside = clamp(cone.w - dot(cone.xyz, to_light), 0.0, 1.0);
    return lamp_texel(lamp, 1).rgb * (max(1.0 - reach * reach, 0.0) * inverse * inverse * inside * inside);
}

vec3 light_of_lamps(Response s, vec3 position, vec3 smooth_normal)
{
    vec3 sum = vec3(0.0), to_light;
    ivec2 node = first_lamp(position);
#ifdef LAMP_SHADOWS
    // Those with shadows come first in every list.
    uint shadowed = uint(lights.grid.w);
    if (uint(node.x) < shadowed) {
        do {
            vec3 light = lamp_light(node.x, position, to_light) * lamp_shadow(node.x, position, smooth_normal);
            sum += direct_light(s, to_light, light);
            node = lamp_node(node.y);
        } while (uint(node.x) < shadowed);
    }
#endif
    if (node.x >= 0) {
        do {
            vec3 light = lamp_light(node.x, position, to_light);
            sum += direct_light(s, to_light, light);
            node = lamp_node(node.y);
        } while (node.x >= 0);
    }
    return sum;
}

vec3 light_surface(Surface surface, vec3 smooth_normal)
{
    Response s;
    s.normal = surface.normal;
    s.to_eye = toward_eye(surface.position);
    s.diffuse = surface.color * (1.0 - surface.metallic);
    s.mirror = mix(vec3(0.04), surface.color, surface.metallic);
    s.roughness = clamp(surface.roughness, 0.045, 1.0);
#ifdef TERN_FRAGMENT_SHADER
    // A pixel that spans a curve holds many normals, as a rough surface does. Without this, reflections sparkle.
    s.roughness = max(s.roughness, sqrt(min(0.2 * length(fwidth(smooth_normal)), 0.1)));
#endif
    s.facing = clamp(dot(s.normal, s.to_eye), 1e-4, 1.0);
    vec3 sun = surface.sunlight;
#ifdef SUN_SHADOWS
    sun *= sun_shadow(surface.position, smooth_normal);
#endif
    FlatLight around = FlatLight(surface.up, surface.sky_light, surface.ground_light);
    vec3 light = direct_light(s, surface.to_sun, sun) + ambient_light(s, around) * surface.occlusion;
#ifdef LAMPS
    light += light_of_lamps(s, surface.position, smooth_normal);
#endif
    // A glint far past white would survive the averaging of samples as a sparkle.
    return min(light, 16.0);
}

// What a white matte surface would show.
vec3 light_vertex(vec3 position, vec3 normal)
{
    FlatLight around = FlatLight(lights.up.xyz, lights.sky.rgb, lights.ground.rgb);
    vec3 sum = lights.sun.rgb * max(dot(normal, lights.to_sun.xyz), 0.0) + ambient_on(around, normal);
#ifdef LAMPS
    ivec2 node = first_lamp(position);
    if (node.x >= 0) {
        do {
            vec3 to_light, light = lamp_light(node.x, position, to_light);
            sum += light * max(dot(normal, to_light), 0.0);
            node = lamp_node(node.y);
        } while (node.x >= 0);
    }
#endif
    return min(sum, 16.0);
}

// Fog.

vec3 fog_color(vec3 ray)
{
#if defined(FOG_OF_DAYLIGHT)
    return min(daylight_at(to_sky(vec3(ray.x, max(ray.y, 0.0), ray.z))) * lights.sky_turn.z, 6e4);
#elif defined(FOG_OF_PANORAMA)
    return min(textureLod(sky_cube, to_sky(ray), 0.5 * SKY_CUBE_LAST_LEVEL).rgb * lights.sky_turn.z, 6e4);
#else
    return lights.fog_color.rgb;
#endif
}

// The share of light that gets through from a point so far along a ray, and so high above the eye.
float fog_clearness(vec3 ray, float distance, float height)
{
    float way = max(distance - lights.fog.y, 0.0);
    // The mean of an exponential along the way, from its denser end. All is in thicknesses.
    float climb = ray.y * way * lights.fog_layer.x, span = abs(climb);
    float lowest = (lights.fog_layer.y + height) * lights.fog_layer.x - max(climb, 0.0);
    float mean = exp(min(-lowest, 30.0)) * (span > 0.02 ? (1.0 - exp(-span)) / span : 1.0 - 0.5 * span);
    return exp(-lights.fog.x * way * mean) * max(1.0 - way * lights.fog.z, 0.0);
}

vec3 apply_fog(vec3 light, vec3 position)
{
#ifdef FOG
    vec3 ray = -toward_eye(position);
    light = mix(fog_color(ray), light, fog_clearness(ray, dot(position, ray), position.y));
#endif
    return light;
}

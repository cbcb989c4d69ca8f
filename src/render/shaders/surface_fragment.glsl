// glTF's metallic-roughness surface. The result is linear light, or sRGB if DIRECT, with premultiplied alpha.

// MaterialBlock in materials.c.
layout(std140) uniform Material {
    vec4 base_color;
    vec4 emissive;
    float metallic, roughness, normal_scale, occlusion_strength;
    float alpha_cutoff, blends;
    vec4 uv_rows[10]; // Two for each map. The first has the map's UV set in w.
} material;

uniform sampler2D base_map, metallic_map, normal_map, occlusion_map, emissive_map;

in vec4 v_color;
flat in float v_opacity;
layout(location = 0) out vec4 color;

#ifdef UV0
in vec2 v_uv0;
#else
const vec2 v_uv0 = vec2(0.0);
#endif
#ifdef UV1
in vec2 v_uv1;
#else
const vec2 v_uv1 = vec2(0.0);
#endif

vec2 map_uv(int map)
{
    vec4 u = material.uv_rows[2 * map], v = material.uv_rows[2 * map + 1];
    vec3 uv = vec3(u.w > 0.5 ? v_uv1 : v_uv0, 1.0);
    return vec2(dot(u.xyz, uv), dot(v.xyz, uv));
}

#ifdef LIT
in vec3 v_position, v_normal;
#ifdef TANGENTS
in vec4 v_tangent;
#endif

vec3 unit(vec3 v)
{
    return v * inversesqrt(max(dot(v, v), 1e-36));
}

vec3 surface_normal()
{
    vec3 normal = unit(v_normal);
#ifdef NORMAL_MAP
    vec2 uv = map_uv(2);
#ifdef TANGENTS
    vec3 across = v_tangent.xyz;
    vec3 up = cross(normal, across) * v_tangent.w;
#else
    // The directions in which the image runs, from how it and the surface change between pixels.
    vec2 uv_x = dFdx(uv), uv_y = dFdy(uv);
    vec3 step_x = dFdx(v_position), step_y = dFdy(v_position);
    float turn = uv_x.x * uv_y.y - uv_y.x * uv_x.y < 0.0 ? -1.0 : 1.0;
    vec3 across = (step_x * uv_y.y - step_y * uv_x.y) * turn;
    vec3 up = (step_x * uv_y.x - step_y * uv_x.x) * turn;
#endif
    across = unit(across - normal * dot(normal, across));
    vec3 bitangent = cross(normal, across);
    vec3 bump = texture(normal_map, uv).xyz * 2.0 - 1.0;
    bump.xy *= material.normal_scale * vec2(1.0, dot(bitangent, up) < 0.0 ? -1.0 : 1.0);
    normal = unit(across * bump.x + bitangent * bump.y + normal * bump.z);
#endif
    return gl_FrontFacing ? normal : -normal;
}

float fifth_power(float x)
{
    return x * x * x * x * x;
}

struct Surface {
    vec3 normal, to_eye;
    vec3 diffuse, mirror; // `mirror` is the share reflected head-on.
    float roughness, facing;
};

// GGX with Schlick's terms, times pi: light of 1 shows a white matte surface as 1.
vec3 direct_light(Surface s, vec3 to_light, vec3 light)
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

// The surroundings toward `up`, the height of a direction, with the horizon blurred over `blur` of it.
vec3 surroundings(float up, float blur)
{
    return mix(view.ground_light.rgb, view.sky_light.rgb, clamp(0.5 + 0.5 * up / blur, 0.0, 1.0));
}

vec3 ambient_light(Surface s)
{
    vec3 fresnel = mix(s.mirror, max(s.mirror, 1.0 - s.roughness), fifth_power(1.0 - s.facing));
    vec3 reflected = surroundings(reflect(-s.to_eye, s.normal).y, s.roughness);
    return mix(s.diffuse * surroundings(s.normal.y, 1.0), reflected, fresnel);
}

vec3 shade(vec3 base)
{
    float metallic = material.metallic, roughness = material.roughness, open = 1.0;
    vec3 emissive = material.emissive.rgb;
#ifdef METALLIC_MAP
    vec4 texel = texture(metallic_map, map_uv(1));
    roughness *= texel.g;
    metallic *= texel.b;
#endif
#ifdef OCCLUSION_MAP
    open = mix(1.0, texture(occlusion_map, map_uv(3)).r, material.occlusion_strength);
#endif
#ifdef EMISSIVE_MAP
    emissive *= texture(emissive_map, map_uv(4)).rgb;
#endif
    Surface s;
    s.normal = surface_normal();
    s.to_eye = view.to_eye.w > 0.5 ? view.to_eye.xyz : unit(-v_position);
    s.diffuse = base * (1.0 - metallic);
    s.mirror = mix(vec3(0.04), base, metallic);
    s.roughness = clamp(roughness, 0.045, 1.0);
    s.facing = clamp(dot(s.normal, s.to_eye), 1e-4, 1.0);
    vec3 light = direct_light(s, view.to_sun.xyz, view.sun_light.rgb) + ambient_light(s) * open;
    // A glint far past white would survive the averaging of samples as a sparkle.
    return min(light, 16.0) + min(emissive * view.exposure.x, 6e4);
}
#else
vec3 shade(vec3 base)
{
    return undo_tone_map(base);
}
#endif

void main()
{
    vec4 base = material.base_color * v_color;
#ifdef BASE_MAP
    base *= texture(base_map, map_uv(0));
#endif
    float alpha = mix(1.0, clamp(base.a, 0.0, 1.0), material.blends) * v_opacity;
#if !defined(DIRECT)
    vec3 shown = shade(max(base.rgb, 0.0));
#elif defined(LIT)
    vec3 shown = linear_to_srgb(tone_map(shade(max(base.rgb, 0.0))));
#else
    vec3 shown = linear_to_srgb(clamp(base.rgb, 0.0, 1.0));
#endif
    color = vec4(shown * alpha, alpha);
#ifdef MASK
    if (base.a < material.alpha_cutoff) {
        discard;
    }
#endif
}

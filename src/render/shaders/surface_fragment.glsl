// glTF's metallic-roughness surface. The result is linear light, or sRGB if DIRECT, with premultiplied alpha.

uniform vec3 treatment; // Whether the material's alpha counts, whether none does, and a factor on an infinite depth.

#ifdef PAINTED
// MaterialBlock in materials.c.
layout(std140) uniform Material {
    vec4 base_color;
    vec4 emissive;
    float metallic, roughness, normal_scale, occlusion_strength;
    float alpha_cutoff, base_encoded, emissive_encoded;
    vec4 uv_rows[10]; // Two for each map. The first has the map's UV set in w.
} material;

uniform sampler2D base_map, metallic_map, normal_map, occlusion_map, emissive_map;

#ifndef UV0
const vec2 v_uv0 = vec2(0.0);
#endif
#ifndef UV1
const vec2 v_uv1 = vec2(0.0);
#endif

vec2 map_uv(int map)
{
    vec4 u = material.uv_rows[2 * map], v = material.uv_rows[2 * map + 1];
    vec3 uv = vec3(u.w > 0.5 ? v_uv1 : v_uv0, 1.0);
    return vec2(dot(u.xyz, uv), dot(v.xyz, uv));
}

vec4 decoded(vec4 texel, float encoded)
{
#ifdef ENCODED_MAPS
    texel.rgb = encoded > 0.5 ? srgb_to_linear(texel.rgb) : texel.rgb;
#endif
    return texel;
}

#ifdef NORMAL_MAP
vec3 bumped(vec3 normal)
{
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
    return unit(across * bump.x + bitangent * bump.y + normal * bump.z);
}
#endif

void scale_light(inout Surface s, float factor)
{
    s.sunlight *= factor;
    s.sky_light *= factor;
    s.ground_light *= factor;
    s.haze *= factor;
}

// `normal` is that of the front.
Surface find_surface(vec3 normal, float side)
{
    vec4 base = material.base_color * v_color;
#ifdef BASE_MAP
    base *= decoded(texture(base_map, map_uv(0)), material.base_encoded);
#endif
    Surface s = Surface(v_position, normal * side, base.rgb, base.a, material.metallic, material.roughness, 1.0,
                        material.emissive.rgb, v_uv0, v_uv1, vec4(0.0), vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0),
                        vec3(0.0), vec3(1.0), vec3(0.0));
#ifdef LIT
    s.to_sun = lights.to_sun.xyz;
    s.sunlight = lights.sun.rgb;
    s.up = lights.up.xyz;
    s.sky_light = lights.sky.rgb;
    s.ground_light = lights.ground.rgb;
#endif
#ifdef METALLIC_MAP
    vec4 texel = texture(metallic_map, map_uv(1));
    s.roughness *= texel.g;
    s.metallic *= texel.b;
#endif
#ifdef NORMAL_MAP
    s.normal = bumped(normal) * side;
#endif
#ifdef OCCLUSION_MAP
    s.occlusion = mix(1.0, texture(occlusion_map, map_uv(3)).r, material.occlusion_strength);
#endif
#ifdef EMISSIVE_MAP
    s.emissive *= decoded(texture(emissive_map, map_uv(4)), material.emissive_encoded).rgb;
#endif
#if !defined(LIT) && !defined(VERTEX_LIT)
    s.emissive = vec3(0.0);
#endif
#ifdef OWN_VERTEX
    s.custom = v_custom;
#endif
#ifdef OWN_SURFACE
    // A game's light is as it was before the exposure.
    scale_light(s, 1.0 / max(view.exposure.x, 1e-20));
    surface(s);
    scale_light(s, view.exposure.x);
    s.normal = unit(s.normal);
#endif
#ifdef BROKEN
    s.color = vec3(1.0, 0.0, 1.0);
#endif
    s.color = max(s.color, 0.0);
    return s;
}
#endif

#ifndef DEPTH_ONLY
layout(location = 0) out vec4 color;

vec3 shade(Surface s, vec3 smooth_normal)
{
#if defined(LIT)
    s.occlusion *= screen_occlusion();
    vec3 light = light_surface(s, smooth_normal);
#elif defined(VERTEX_LIT)
    vec3 light = s.color * (gl_FrontFacing ? v_light : v_light_behind) * (s.occlusion * screen_occlusion());
#else
    vec3 light = undo_tone_map(min(s.color, 1.0));
#endif
    light += min(s.emissive * view.exposure.x, 6e4);
#ifdef OWN_SURFACE
    light = light * s.clearness + clamp(s.haze, 0.0, 6e4);
#endif
#ifdef FOGGED
    light = apply_fog(light, s.position);
#endif
    return light;
}

void paint(Surface s, vec3 smooth_normal)
{
    float alpha = mix(1.0, clamp(s.alpha, 0.0, 1.0), treatment.x) * v_opacity;
#if defined(MULTIPLIES)
    vec3 shown = min(s.color, 1.0);
#ifdef DIRECT
    shown = linear_to_srgb(shown);
#endif
#elif !defined(DIRECT)
    vec3 shown = shade(s, smooth_normal);
#elif defined(LIT) || defined(VERTEX_LIT) || defined(FOGGED) || defined(OWN_SURFACE)
    vec3 shown = linear_to_srgb(tone_map(shade(s, smooth_normal)));
#else
    vec3 shown = linear_to_srgb(min(s.color, 1.0));
#endif
    alpha = mix(alpha, 1.0, treatment.y);
    color = vec4(shown * alpha, alpha);
#ifdef ADDS
#ifdef FOGGED
    // Light that is added fades in fog, and does not add the fog's own.
    vec3 fog = apply_fog(vec3(0.0), s.position);
#ifdef DIRECT
    fog = linear_to_srgb(tone_map(fog));
#endif
    color.rgb = max(color.rgb - fog * alpha, 0.0);
#endif
    color.a = 0.0;
#endif
}
#endif

void main()
{
#ifdef PAINTED
    float side = gl_FrontFacing ? 1.0 : -1.0;
#ifdef NORMALS
    vec3 normal = unit(v_normal);
#else
    vec3 normal = view.back.xyz * side;
#endif
    Surface s = find_surface(normal, side);
#ifndef DEPTH_ONLY
    paint(s, normal * side);
#endif
#ifdef MASK
    if (s.alpha < material.alpha_cutoff) {
        discard;
    }
#endif
#endif
#ifdef INFINITE_DEPTH
    write_depth();
    gl_FragDepth *= treatment.z;
#endif
}

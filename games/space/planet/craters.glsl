// Regolith: dark maria, bright highlands, and craters down to pebbles.

vec2 layer_drift(float layer, float height)
{
    return vec2(0.0);
}

// Turned inside out, the smallest craters are stones.
vec4 layer_texel(float layer, vec4 texel)
{
    return layer < -0.5 ? texel * vec4(-2.2, -2.2, 2.5, 1.0) : layer < 0.5 ? texel * vec4(0.8, 0.8, 1.8, 1.0) : texel;
}

void surface(inout Surface s)
{
    vec3 up = normalize(TERRAIN_EYE + s.custom.xyz), normal = s.normal * TERRAIN_AXES;
    float distance = length(s.position), tone = s.uv.y, steep = 1.0 - dot(normal, up);
    Detail detail = detail_at(s.custom.xyz, up, s.uv.x);
    // Large craters are shallow, and few in the maria.
    float relief = mix(0.75, 0.45 + 0.6 * smoothstep(0.2, 0.5, tone), smoothstep(2e4, 3e5, distance));
    s.normal = TERRAIN_AXES * normalize(normal - detail.slope * relief);
    vec3 tint = mix(vec3(0.95, 0.98, 1.06), vec3(1.03, 1.0, 0.95), smoothstep(0.15, 0.6, tone));
    s.color = TERRAIN_COLOR * tint * (0.13 + 0.62 * tone * sqrt(tone) + 0.5 * min(steep, 0.2)) *
              (1.0 + 0.26 * detail.fine + 0.1 * detail.coarse);
    s.metallic = 0.0;
    s.roughness = 1.0;
    air_light(s);
    // No blue sky fills these shadows.
    s.sky_light = vec3(0.7 * s.sky_light.g);
    s.ground_light = vec3(s.ground_light.g);
    // Dust throws light back the way it came, so a full moon is as bright at its edge as in its middle.
    float lit = max(dot(s.normal, s.to_sun), 0.0), seen = max(dot(s.up, toward_eye(s.position)), 0.0);
    s.color *= 0.55 + 0.9 / (lit + seen + 0.45);
}

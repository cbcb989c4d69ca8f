// Land by its height, slope, rain and latitude, and the sea by its depth.

// Waves run in a different direction in each layer, and go round a whole number of times in an hour.
vec2 layer_drift(float layer, float height)
{
    float laps = floor(220.0 * exp2(-layer)), way = mod(layer, 2.0) * 2.0 - 1.0;
    return height < 0.0 && layer < 3.5 ? vec2(1.0, way) * (laps * scene_time() / 3600.0) : vec2(0.0);
}

vec4 layer_texel(float layer, vec4 texel)
{
    return texel;
}

struct Look {
    vec3 color, normal;
    float roughness;
};

// `cold` is 0 on a tropical shore and 1 where snow stays.
Look land(vec3 up, vec3 normal, Detail detail, float height, float tone, float cold, float distance)
{
    float far = smoothstep(3e4, 2e5, distance), steep = length(cross(normal, up));
    float patches = mix(detail.patches, detail.coarse, far), mountain = smoothstep(700.0, 2600.0, height);
    float dry = tone + 0.09 * patches + 0.05 * detail.coarse;

    vec3 color = mix(vec3(0.062, 0.125, 0.028), vec3(0.135, 0.165, 0.045), smoothstep(0.15, 0.46, dry));
    color = mix(color, vec3(0.25, 0.2, 0.09), smoothstep(0.42, 0.62, dry));
    color = mix(color, vec3(0.47, 0.32, 0.16) * (1.0 + 0.25 * patches), smoothstep(0.58, 0.76, dry));
    color = mix(color, vec3(0.14, 0.125, 0.075), smoothstep(0.55, 0.8, cold));

    // Woods keep off the coastal plain.
    float woods = 2.2 * (0.36 - tone) + mix(1.0, 0.55, far) * patches + 0.16 * detail.fine + 0.5 * min(steep, 0.4) -
                  0.9 * smoothstep(110.0, 20.0, height) * (1.0 - far) - 2.0 * smoothstep(0.5, 0.8, cold);
    woods = smoothstep(0.0, mix(0.1, 0.5, far), woods);
    color = mix(color, vec3(0.024, 0.058, 0.02) * (1.0 + 0.7 * detail.fine), woods);

    float rock = smoothstep(0.5, 0.68, steep + 0.13 * detail.fine + 0.1 * detail.coarse + 0.5 * mountain * smoothstep(0.4, 0.95, cold));
    color = mix(color, mix(vec3(0.125, 0.12, 0.105), vec3(0.27, 0.18, 0.11), smoothstep(0.4, 0.7, tone)), rock);
    float beach = smoothstep(1.6, 1.2, height + 0.8 * patches + 0.25 * detail.fine);
    color = mix(color, vec3(0.5, 0.42, 0.27) * mix(0.6, 1.0, smoothstep(0.05, 0.35, height)), beach);
    color *= 1.0 + (0.32 - 0.2 * beach) * mix(1.0, 0.5, far) * detail.fine + 0.1 * detail.coarse;

    float rough = mix(0.3 * (1.0 - 0.6 * beach), 0.06, smoothstep(30.0, 600.0, distance)) + 0.25 * woods * (1.0 - far) +
                  max(0.75 * rock, mountain * mix(0.3, 0.7, far));
    vec3 bumped = normalize(normal - detail.slope * rough);
    float snow = smoothstep(0.98, 1.04, cold + 0.07 * detail.coarse + 0.04 * detail.fine - 0.7 * max(length(cross(bumped, up)) - 0.45, 0.0));
    return Look(mix(color, vec3(0.76, 0.83, 0.91), snow), normalize(mix(bumped, normal, 0.5 * snow)), 1.0 - 0.3 * snow);
}

Look sea(vec3 up, Detail detail, float depth, float cold, float distance)
{
    vec3 color = mix(vec3(0.004, 0.016, 0.05), vec3(0.006, 0.05, 0.095), exp(-depth / 260.0));
    color = mix(color, vec3(0.02, 0.17, 0.18), exp(-depth / 14.0));
    color = mix(color, vec3(0.26, 0.27, 0.17), exp(-depth / 0.9));
    // What is too far to show as waves spreads the sun's glint instead.
    float far = smoothstep(3.0, 10.5, log(distance));
    float surf = 0.5 + 0.5 * sin(depth * 17.0 + scene_time() * 0.87266 + 9.0 * detail.patches);
    float foam = smoothstep(0.75, 1.05, surf * exp(-depth * depth * 0.5) + 0.5 * detail.fine + exp(-depth * 14.0)) * (1.0 - far * far);
    float ice = smoothstep(1.08, 1.1, cold + 0.09 * detail.coarse + 0.03 * detail.fine), white = max(0.8 * foam, ice);
    return Look(mix(color, vec3(0.66, 0.77, 0.88) * (1.0 + 0.22 * detail.coarse), white), normalize(up - detail.slope * mix(0.3, 0.012, far)),
                mix(mix(0.12, 0.36, far), 0.8, white));
}

void surface(inout Surface s)
{
    vec3 up = normalize(TERRAIN_EYE + s.custom.xyz);
    float distance = length(s.position), tone = s.uv.y;
    Detail detail = detail_at(s.custom.xyz, up, s.uv.x);
    // Far coasts get back the bays that their triangles are too large for.
    float height = s.uv.x + (detail.coarse + 0.3 * detail.fine) * min(max(distance - 8e3, 0.0) * 5e-5, 70.0);
    float pole = up.z * up.z, cold = 1.22 * pole * pole * pole + 0.1 * pole + max(height, 0.0) / 3700.0 * (1.0 - 0.5 * pole) - 0.25 * (tone - 0.3);
    Look look;
    if (height < 0.0) {
        look = sea(up, detail, -height, cold, distance);
    } else {
        look = land(up, s.normal * TERRAIN_AXES, detail, height, tone, cold, distance);
    }
    s.color = look.color;
    s.normal = TERRAIN_AXES * look.normal;
    s.roughness = look.roughness;
    s.metallic = 0.0;
    air_light(s);
}

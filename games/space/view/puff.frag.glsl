in vec2 v_place, v_uv;
in float v_height;
flat in vec4 v_look;
flat in vec3 v_to_sun, v_up, v_sun, v_sky, v_ground, v_haze;
layout(location = 0) out vec4 color;

void main()
{
    float heap = textureLod(air_noise, v_uv, 0.0).b - 0.5;
    float sunward = textureLod(air_noise, v_uv + v_to_sun.xy * 0.005, 0.0).b - 0.5;
    float inside = max(1.0 - dot(v_place, v_place), 0.0), depth = inside * (1.0 + 2.0 * heap) + 0.7 * heap - 0.22;
    vec3 normal = vec3(v_place, sqrt(inside));
    float lit = clamp(0.55 + 0.55 * dot(normal, v_to_sun) + 2.6 * (heap - sunward), 0.08, 1.15);
    float opacity = v_look.x * smoothstep(0.0, 0.55, depth) * smoothstep(-0.05, 0.25, v_height);
    vec3 light = v_sun * lit + mix(v_ground, v_sky, 0.5 + 0.5 * dot(normal, v_up)) * (0.9 + heap) + v_haze;
    light += fire(v_look.y * (0.25 + depth * (0.4 + 0.5 * v_look.y)) - 0.12) * v_look.w;
    color = v_look.x > 0.0 ? vec4(light, 1.0) * opacity : vec4(v_haze * (inside * inside * inside * inside), 0.0);
    // It bulges toward the eye, so that what stands in it is not cut by a straight line.
    float bulge = v_look.x > 0.0 ? 0.6 * v_look.z * depth : 0.0;
    gl_FragDepth = DEPTH_SCALE * gl_FragCoord.w / (1.0 - min(bulge * gl_FragCoord.w, 0.5));
}

// Clear over the shallows, with surf at the shore. It mirrors what a camera under it sees.
uniform sampler2D mirror_image;

float wave(vec2 at, vec2 heading, float rate, inout vec2 slope)
{
    float phase = dot(at, heading) + rate * scene_time();
    slope += normalize(heading) * cos(phase);
    return sin(phase);
}

void surface(inout Surface s)
{
    vec2 at = (s.position + eye_position()).xz, slope = vec2(0.0);
    float swell = wave(at, vec2(0.31, 0.83), 0.9, slope) + wave(at, vec2(-0.74, 1.21), 1.2, slope);
    at += 0.35 * slope;
    swell += wave(at, vec2(1.3, 2.9), 1.7, slope) + wave(at, vec2(-2.2, 4.7), 2.3, slope);
    slope *= 0.03 / (1.0 + length(s.position) / 60.0);
    s.normal = vec3(-slope.x, 1.0, -slope.y);

    float depth = s.uv.x;
    float surf = smoothstep(0.13, 0.08, depth + 0.025 * swell);
    surf += smoothstep(0.93, 0.98, sin(11.0 * depth + 1.3 * scene_time() + 0.4 * swell)) * smoothstep(0.8, 0.1, depth) * 0.7;
    surf = min(surf, 1.0);
    float glancing = 1.0 - clamp(dot(normalize(s.normal), toward_eye(s.position)), 0.0, 1.0);
    float mirrored = (0.05 + 0.8 * pow(glancing, 3.5)) * (1.0 - surf);
    vec2 point = picture_point() + slope * vec2(0.14, 0.3);
    vec3 image = texture(mirror_image, vec2(point.x, 1.0 - point.y)).rgb;

    vec3 water = mix(vec3(0.05, 0.5, 0.45), vec3(0.004, 0.06, 0.13), smoothstep(0.0, 2.9, depth));
    s.color = mix(water * (1.0 - mirrored), vec3(0.9), surf);
    s.emissive = mirrored * srgb_to_linear(image);
    s.alpha = max(mix(0.3, 1.0, smoothstep(0.0, 2.2, depth)), surf);
    s.roughness = mix(0.22, 1.0, surf);
    s.occlusion = mix(0.45, 1.0, surf);
}

// A particle's square. Its light and fog are worked out here, since particles overdraw each other many times.
in vec4 a_position; // Then the age.
in vec4 a_custom0;  // The velocity and the lifetime.
in float a_custom1; // The size.
in vec2 a_custom2;  // The angle and spin, as Particle in cloud.h has them.

uniform mat3x4 placement;
uniform vec4 curves[16]; // For each key a colour; then its time, the size's time and the size.
// The number of keys, a factor on sizes, the stretch and the brightness; the texture's columns and rows, whether it
// covers what is behind, and the softness.
uniform vec4 style[2];

out vec2 v_uv;
out vec4 v_color; // Not premultiplied.
#ifdef TEXTURED
out vec3 v_haze;
#endif
#ifdef SOFT
out float v_depth;
#endif

void main()
{
    float progress = a_position.w / a_custom0.w;
    vec4 tint = curves[0];
    float size = curves[1].z;
    for (int key = 2; key < 2 * int(style[0].x); key += 2) {
        vec2 from = curves[key - 1].xy, to = curves[key + 1].xy;
        vec2 share = clamp((progress - from) / max(to - from, 1e-9), 0.0, 1.0);
        tint = mix(tint, curves[key], share.x);
        size = mix(size, curves[key + 1].z, share.y);
    }
    size *= 0.5 * a_custom1 * style[0].y;

    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    vec3 center = vec4(a_position.xyz, 1.0) * placement, facing = toward_eye(center);
    float angle = 3.14159265 * a_custom2.x + 100.0 * a_custom2.y * a_position.w;
    vec3 right = view.right.xyz * cos(angle) + view.up.xyz * sin(angle), up = cross(view.back.xyz, right);
    vec3 trail = vec4(a_custom0.xyz, 0.0) * placement * max(style[0].z, 0.0);
    vec3 side = cross(trail, facing);
    if (dot(side, side) > 1e-12) {
        right = unit(side);
        up = cross(facing, right);
    }
    // One that would slip between pixels, and so twinkle, is made wider and fainter.
    float pixel = 2.0 * view.lens.y / view.size.y * (view.back.w > 0.5 ? 1.0 : -dot(center, view.back.xyz));
    float given = abs(size), half_trail = 0.5 * length(side);
    size = max(given, max(pixel, 1e-12));
    tint.a *= given / size * (given + half_trail) / (size + half_trail);
    vec3 outward = right * corner.x + up * corner.y;
    vec3 position = center + outward * size - trail * step(corner.y, 0.0);
    gl_Position = view.to_clip * vec4(position, 1.0);

#ifdef TEXTURED
    float frames = style[1].x * style[1].y, frame = min(floor(progress * frames), frames - 1.0);
    float row = floor((frame + 0.5) / style[1].x);
    v_uv = (vec2(frame - row * style[1].x, row) + vec2(0.5, -0.5) * corner + 0.5) / style[1].xy;
#else
    v_uv = corner;
#endif
#ifdef SOFT
    v_depth = -dot(position, view.back.xyz);
#endif

    vec3 light = srgb_to_linear(tint.rgb) * style[0].w;
#ifdef LIT
    // As a ball that lets some light through.
    vec3 normal = unit(outward + facing);
    light *= 0.65 * light_vertex(position, normal) + 0.35 * light_vertex(position, -normal);
#endif
    vec3 haze = vec3(0.0);
#ifdef FOGGED
    haze = apply_fog(haze, center);
    light = max(apply_fog(light, center) - haze, 0.0);
    // Light that is added fades in fog, and does not add the fog's own.
    haze *= style[1].z;
#endif
#if defined(TEXTURED)
    v_haze = haze;
#elif defined(DIRECT)
    light = linear_to_srgb(style[1].z > 0.5 ? tone_map(light + haze) : light);
#else
    light += haze;
#endif
    v_color = vec4(light, tint.a);
}

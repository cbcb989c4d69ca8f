// Reading the shadow maps. Each function gives the share of light that arrives. It follows lighting.glsl.

uniform sampler2DArrayShadow sun_shadow_maps, lamp_shadow_maps;

// `at` is on the map, with its depth, and `slope` is how the receiver's depth changes across the map. Following that
// slope keeps a wide filter from shadowing the receiver itself.
float shadow_tap(sampler2DArrayShadow maps, vec3 at, float layer, vec2 slope, vec2 offset)
{
    return texture(maps, vec4(at.xy + offset, layer, at.z + min(dot(offset, slope), 0.0)));
}

// A bell-shaped kernel that slides with the point. Each linear tap reads two of its texels each way.
float shadow_filter(sampler2DArrayShadow maps, vec3 at, float layer, vec2 slope, float texel)
{
    vec2 f = fract(at.xy / texel - 0.5);
#ifdef WIDE_SHADOWS
    // The kernel is 2 4 5 4 2.
    vec2 weights[3] = vec2[](6.0 - 4.0 * f, vec2(9.0), 2.0 + 4.0 * f);
    vec2 offsets[3] = vec2[]((4.0 - 2.0 * f) / weights[0] - 2.0, (4.0 + f) / weights[1], 2.0 * f / weights[2] + 2.0);
    const int TAPS = 3;
    const float TOTAL = 17.0;
#else
    // The kernel is 3 4 3.
    vec2 weights[2] = vec2[](7.0 - 4.0 * f, 3.0 + 4.0 * f);
    vec2 offsets[2] = vec2[]((4.0 - f) / weights[0] - 1.0, 3.0 * f / weights[1] + 1.0);
    const int TAPS = 2;
    const float TOTAL = 10.0;
#endif
    float sum = 0.0;
    for (int y = 0; y < TAPS; y++) {
        for (int x = 0; x < TAPS; x++) {
            vec2 offset = (vec2(offsets[x].x, offsets[y].y) - f) * texel;
            sum += weights[x].x * weights[y].y * shadow_tap(maps, at, layer, slope, offset);
        }
    }
    return sum / (TOTAL * TOTAL);
}

// A texel holds one depth for its whole area, so the point is lifted off its surface by about so many texels.
float shadow_lift(float facing)
{
    return 0.25 + 1.25 * sqrt(max(1.0 - facing * facing, 0.0));
}

// The point and its normal are along the sun's axes.
float cascade_shadow(vec3 point, vec3 normal, float layer)
{
    vec4 cascade = layer < 1.5 ? (layer < 0.5 ? lights.cascades[0] : lights.cascades[1])
                               : (layer < 2.5 ? lights.cascades[2] : lights.cascades[3]);
    float texel = lights.shadow_axes[0].w;
    vec3 at = (point - cascade.xyz) * cascade.w + 0.5 + normal * (texel * shadow_lift(normal.z));
    return shadow_filter(sun_shadow_maps, at, layer, normal.xy / max(-normal.z, 0.05), texel);
}

float sun_shadow(vec3 position, vec3 normal)
{
    mat3 axes = mat3(lights.shadow_axes[0].xyz, lights.shadow_axes[1].xyz, lights.shadow_axes[2].xyz);
    float depth = -dot(position, view.back.xyz), last = lights.shadow_axes[1].w;
    vec4 passed = clamp((depth - lights.cascade_fades) / (lights.cascade_ends - lights.cascade_fades), 0.0, 1.0);
    float progress = dot(passed, vec4(1.0)), layer = min(floor(progress), last);
    vec3 point = position * axes;
    normal = normal * axes;
    float lit = cascade_shadow(point, normal, layer);
#ifdef BLENDED_CASCADES
    if (progress > layer && layer < last) {
        lit = mix(lit, cascade_shadow(point, normal, layer + 1.0), progress - layer);
    }
#endif
    return mix(lit, 1.0, clamp(progress - last, 0.0, 1.0));
}

float lamp_shadow(int lamp, vec3 position, vec3 normal)
{
    vec3 offset = position - lamp_texel(lamp, 0).xyz;
    vec4 right = lamp_texel(lamp, 3), forward = lamp_texel(lamp, 4);
    float layer = lamp_texel(lamp, 1).w, focal = right.w, near = forward.w, texel = lights.slicing.w;
    if (right.xyz == vec3(0.0)) {
        // Six maps, as face_axes() in light/lamp_shadows.c lays them out.
        vec3 size = abs(offset);
        vec3 axis = size.x >= max(size.y, size.z) ? vec3(1.0, 0.0, 0.0)
                                                  : (size.y >= size.z ? vec3(0.0, 1.0, 0.0) : vec3(0.0, 0.0, 1.0));
        float backward = step(dot(axis, offset), 0.0);
        layer += dot(axis, vec3(0.0, 2.0, 4.0)) + backward;
        forward.xyz = axis * (1.0 - 2.0 * backward);
        right.xyz = axis.zxy;
    }
    mat3 axes = mat3(right.xyz, cross(forward.xyz, right.xyz), forward.xyz);
    vec3 point = offset * axes;
    normal = normal * axes;
    float facing = -dot(normal, unit(point));
    point += normal * (2.0 * texel * point.z / focal * shadow_lift(facing));
    // The stored depth is linear in 1 / z, and on a plane so is that across the map.
    const float DEPTH_SCALE = 512.0 / 511.0;
    float inverse = 1.0 / max(point.z, near);
    vec3 at = vec3(0.5 + 0.5 * focal * inverse * point.xy, DEPTH_SCALE * (1.0 - near * inverse));
    vec2 slope = normal.xy * (2.0 * DEPTH_SCALE * near / (focal * max(facing, 0.05) * length(point)));
    return shadow_filter(lamp_shadow_maps, at, layer, slope, texel);
}

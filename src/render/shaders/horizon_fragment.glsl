// Ambient occlusion at every second pixel of every second row: how high the surroundings rise above the surface.
// It gives the share of light that is left, and the depth.
uniform vec4 values; // The radius, the strength and the number of taps.
layout(location = 0) out vec4 color;

#define STEPS 4
// Lower horizons are taken for facets of one smooth surface.
#define LOWEST_SINE 0.12

void main()
{
    ivec2 cell = ivec2(gl_FragCoord.xy), pixel = cell * 2;
    float stored = stored_depth(pixel), depth = linear_depth(stored);
    vec3 point = point_at(pixel, depth), normal = normal_at(pixel, stored, point);
    float reach = min(values.x / footprint(depth), 0.25 * view.size.y), radius = reach * footprint(depth);
    float noise = 2.0 * depth_step(depth);

    // Each of 4 by 4 cells turns and spaces its taps differently, and the blur takes in exactly such a block.
    int order = (cell.x & 3) + 4 * (cell.y & 3);
    float turn = (float(order * 5 & 15) + 0.5) * (1.5707963 / 16.0), shift = (float(order * 7 + 3 & 15) + 0.5) / 16.0;
    vec2 direction = vec2(cos(turn), sin(turn));
    float hidden = 0.0, horizon = 0.0;
    for (int tap = 0; tap < int(values.z); tap++) {
        float along = (float(tap % STEPS) + shift) / float(STEPS);
        ivec2 there = pixel + ivec2(round(direction * (1.0 + reach * along * (0.3 + 0.7 * along))));
        there = clamp(there, ivec2(0), ivec2(view.size.xy) - 1);
        vec3 to = point_at(there, min(linear_depth(stored_depth(there)), depth + 2.0 * radius)) - point;
        float squared = max(dot(to, to), 1e-20);
        float sine = (dot(normal, to) - noise) * inversesqrt(squared);
        float out_by = squared / (radius * radius);
        horizon = max(horizon, (sine - LOWEST_SINE) * max(1.0 - out_by * out_by, 0.0));
        bool last = tap % STEPS == STEPS - 1;
        hidden += last ? horizon : 0.0;
        horizon = last ? 0.0 : horizon;
        direction = last ? vec2(-direction.y, direction.x) : direction;
    }
    hidden *= float(STEPS) / (values.z * (1.0 - LOWEST_SINE)) * smoothstep(1.0, 3.0, reach);
    float open = pow(clamp(1.0 - hidden, 1e-3, 1.0), 2.4 * values.y);
    color = vec4(is_empty(stored) || reach < 1.0 ? 1.0 : open, clamp(depth, -6e4, 6e4), 0.0, 0.0);
}

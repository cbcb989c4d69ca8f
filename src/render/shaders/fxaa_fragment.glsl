// Smooths stair steps in finished colours. A pixel on an edge follows it both ways to the next steps, and takes as much
// of its neighbour across the edge as a straight line between those would cover.
uniform sampler2D image;
uniform vec4 values; // The number of steps to search.
in vec2 v_uv;
layout(location = 0) out vec4 color;

float brightness(vec2 uv)
{
    return dot(textureLod(image, uv, 0.0).rgb, vec3(0.3, 0.55, 0.15));
}

void main()
{
    vec2 texel = 1.0 / view.size.xy, right = vec2(texel.x, 0.0), down = vec2(0.0, texel.y);
    float here = brightness(v_uv);
    vec4 around = vec4(brightness(v_uv - right), brightness(v_uv + right), brightness(v_uv - down),
                       brightness(v_uv + down)) - here;
    float most = max(max(abs(around.x), abs(around.y)), max(abs(around.z), abs(around.w)));
    if (most < max(0.04, 0.12 * here)) {
        color = textureLod(image, v_uv, 0.0);
        return;
    }
    // The edge runs the way that brightness bends least, over the three rows and the three columns.
    vec4 corners = vec4(brightness(v_uv - texel), brightness(v_uv + right - down), brightness(v_uv - right + down),
                        brightness(v_uv + texel)) - here;
    vec4 bends = abs(corners.xyxz + corners.zwyw - 2.0 * around);
    vec2 bend = bends.xz + bends.yw + 2.0 * abs(around.zx + around.wy);
    bool level = bend.x >= bend.y;
    vec2 pair = level ? around.zw : around.xy;
    bool second = abs(pair.y) > abs(pair.x);
    float jump = second ? pair.y : pair.x;
    vec2 across = (level ? down : right) * (second ? 1.0 : -1.0), along = level ? right : down;

    // Taps lie on the border between the two rows. Where one departs from their mean, the edge has stepped: toward the
    // neighbour's brightness if it cut into this pixel's row.
    bool on_edge = abs(jump) > 0.02;
    vec2 border = v_uv + 0.5 * across, run = vec2(0.0), departure = vec2(0.0);
    bvec2 going = bvec2(on_edge);
    for (float tap = 0.0; tap < values.x && any(going); tap++) {
        run += vec2(going) * max(1.0, tap - 3.0);
        vec2 found = vec2(brightness(border - along * run.x), brightness(border + along * run.y));
        departure = (found - here) / jump - 0.5;
        going = lessThan(abs(departure), vec2(0.25));
    }
    bool nearer = run.y < run.x;
    bool cut = (nearer ? departure.y : departure.x) >= 0.25;
    float share = 0.5 - (min(run.x, run.y) - 0.5) / max(run.x + run.y - 1.0, 1.0);
    // A step one pixel long is a diagonal, of which a straight line cuts a corner.
    share = cut ? max(share, run.x + run.y < 2.5 ? 0.2 : 0.0) : 0.0;
    color = textureLod(image, v_uv + across * share, 0.0);
}

// Ink between pixels of different surfaces. `image` holds normals and depths.
uniform vec4 values; // The width, and the cosine of the flattest crease.
uniform vec4 ink;
layout(location = 0) out vec4 color;

// How surely an edge lies between two pixels, and the depth of the nearer.
vec2 edge(ivec2 a, ivec2 b)
{
    a = max(a, 0);
    b = min(b, ivec2(view.size.xy) - 1);
    vec4 first = texelFetch(image, a, 0), second = texelFetch(image, b, 0);
    float depth = min(first.w, second.w), span = values.x * footprint(depth), noise = depth_step(depth);
    bool first_shows = first.xyz != vec3(0.0), second_shows = second.xyz != vec3(0.0);
    if (!first_shows || !second_shows) {
        return vec2(first_shows != second_shows, depth);
    }
    // At a step each point lies off the other's plane. At a crease one of them lies close to it.
    vec3 between = point_at(b, second.w) - point_at(a, first.w);
    float apart = min(abs(dot(first.xyz, between)), abs(dot(second.xyz, between)));
    float stepped = smoothstep(1.5, 3.0, apart / (span + 4.0 * values.x * noise));
    float creased = 1.0 - smoothstep(values.y - 0.04, values.y + 0.04, dot(first.xyz, second.xyz));
    creased *= 1.0 - smoothstep(0.05, 0.15, noise / footprint(depth));
    return vec2(max(stepped, creased), depth);
}

void main()
{
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    int before = int(values.x) / 2, after = int(values.x) - before;
    vec2 across = edge(pixel - ivec2(before, 0), pixel + ivec2(after, 0));
    vec2 down = edge(pixel - ivec2(0, before), pixel + ivec2(0, after));
    vec2 found = across.x > down.x ? across : down;
    vec3 point = point_at(pixel, min(found.y, 1e12));
    vec3 position = mat3(view.right.xyz, view.up.xyz, view.back.xyz) * point;
    color = vec4(apply_fog(ink.rgb, position), 1.0) * (ink.a * found.x);
}

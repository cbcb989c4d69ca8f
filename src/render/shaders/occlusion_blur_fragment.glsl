// Smooths occlusion among cells of about one depth. With ENLARGE it does so for each of the view's pixels.
uniform sampler2D other_image; // The cells.
uniform vec4 values;           // The occlusion's radius, and the width of the block of cells.
layout(location = 0) out vec4 color;

void main()
{
    ivec2 at = ivec2(gl_FragCoord.xy), last = textureSize(other_image, 0) - 1;
#ifdef ENLARGE
    float depth = clamp(linear_depth(stored_depth(at)), -6e4, 6e4);
    ivec2 first = at / 2;
    const int side = 2;
#else
    float depth = texelFetch(other_image, at, 0).g;
    int side = int(values.y);
    ivec2 first = at - side / 2;
#endif
    float tolerance = min(0.15 * values.x, 12.0 * footprint(depth)) + 8.0 * footprint(depth) + 0.002 * abs(depth);
    vec2 sum = vec2(1e-6);
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
            vec2 cell = texelFetch(other_image, clamp(first + ivec2(x, y), ivec2(0), last), 0).rg;
            sum += vec2(cell.r, 1.0) * clamp(2.0 - 2.0 * abs(cell.g - depth) / tolerance, 0.0, 1.0);
        }
    }
    color = vec4(sum.x / sum.y, depth, 0.0, 0.0);
}

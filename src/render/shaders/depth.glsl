// Surfaces, as the depth buffer in `image` shows them. Points and normals are in the camera's own space.
#ifdef TERN_FRAGMENT_SHADER
uniform sampler2D image;

float stored_depth(ivec2 pixel)
{
    return texelFetch(image, clamp(pixel, ivec2(0), ivec2(view.size.xy) - 1), 0).r;
}

bool is_empty(float stored)
{
#ifdef INFINITE_DEPTH
    return stored <= 0.0;
#else
    return stored >= 1.0;
#endif
}

vec3 point_at(ivec2 pixel, float depth)
{
    return camera_point((vec2(pixel) + 0.5) / view.size.xy, depth);
}

// The width of a pixel at that depth, in metres.
float footprint(float depth)
{
    return 2.0 * view.lens.y / view.size.y * (view.back.w > 0.5 ? 1.0 : depth);
}

// The smallest change of depth that the buffer tells.
float depth_step(float depth)
{
#ifdef INFINITE_DEPTH
    return depth * 3e-7;
#else
    return 1.2e-7 * (view.back.w > 0.5 ? view.lens.w - view.lens.z : depth * depth / view.lens.z);
#endif
}

// A pixel's step along its surface. Stored depth is linear across a plane, so the side whose next two pixels line up
// with this one is the side with no edge.
vec3 tangent_at(ivec2 pixel, float stored, vec3 point, ivec2 along)
{
    float before = stored_depth(pixel - along), after = stored_depth(pixel + along);
    float bend_before = abs(2.0 * before - stored_depth(pixel - 2 * along) - stored);
    float bend_after = abs(2.0 * after - stored_depth(pixel + 2 * along) - stored);
    int at = pixel.x * along.x + pixel.y * along.y, end = int(dot(view.size.xy, vec2(along)));
    bool forward = at < 2 || (at < end - 2 && bend_after < bend_before);
    vec3 next = point_at(forward ? pixel + along : pixel - along, linear_depth(forward ? after : before));
    return (forward ? next - point : point - next) / footprint(-point.z);
}

vec3 normal_at(ivec2 pixel, float stored, vec3 point)
{
    return unit(cross(tangent_at(pixel, stored, point, ivec2(0, 1)), tangent_at(pixel, stored, point, ivec2(1, 0))));
}
#endif

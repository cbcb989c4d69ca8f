// Each pixel's normal and depth. The normal is zero where nothing was drawn.
layout(location = 0) out vec4 color;

void main()
{
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float stored = stored_depth(pixel), depth = linear_depth(stored);
    color = vec4(is_empty(stored) ? vec3(0.0) : normal_at(pixel, stored, point_at(pixel, depth)), depth);
}

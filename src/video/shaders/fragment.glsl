uniform sampler2D picture;
in vec2 uv;
layout(location = 0) out vec4 color;

#ifdef CUBIC
vec3 at(float x, float y)
{
    return textureLod(picture, vec2(x, y), 0.0).rgb;
}

// Catmull-Rom. The two inner texels of each axis have weights of one sign, so one linear sample reads both. The four
// corners weigh under 2% together and are left out.
vec3 enlarged()
{
    vec2 size = vec2(textureSize(picture, 0));
    vec2 first = floor(uv * size - 0.5) + 0.5, t = uv * size - first;
    vec2 before = -0.5 * t * (1.0 - t) * (1.0 - t), after = -0.5 * t * t * (1.0 - t);
    vec2 inner = 1.0 - before - after, second = t * (0.5 + t * (2.0 - 1.5 * t));
    vec2 low = (first - 1.0) / size, middle = (first + second / inner) / size, high = (first + 2.0) / size;
    vec3 sum = inner.y * (before.x * at(low.x, middle.y) + after.x * at(high.x, middle.y)) +
               inner.x * (before.y * at(middle.x, low.y) + after.y * at(middle.x, high.y)) +
               inner.x * inner.y * at(middle.x, middle.y);
    return sum / (1.0 - (1.0 - inner.x) * (1.0 - inner.y));
}
#else
vec3 enlarged()
{
    return texture(picture, uv).rgb;
}
#endif

void main()
{
    color = vec4(enlarged(), 1.0);
}

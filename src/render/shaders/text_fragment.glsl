in vec2 v_uv;
flat in float v_edge;
flat in vec4 v_color;
layout(location = 0) out vec4 color;
uniform sampler2D fields;

const float STEP = 1.0 / 16.0; // How much a field changes from one texel to the next.

void main()
{
    // Four taps on a turned grid keep far text from sparkling. Each edge fades over half a pixel.
    vec2 size = vec2(textureSize(fields, 0)), dx = dFdx(v_uv), dy = dFdy(v_uv);
    float texels = sqrt(max(length(dx * size) * length(dy * size), 1e-8));
    // Further out, a tap would leave the glyph's margin.
    float reach = min(1.0, 12.0 / max(length(dx * size), length(dy * size)));
    vec2 a = (0.125 * dx + 0.375 * dy) * reach, b = (0.375 * dx - 0.125 * dy) * reach;
    vec4 field = vec4(texture(fields, v_uv + a).r, texture(fields, v_uv - a).r, texture(fields, v_uv + b).r,
                      texture(fields, v_uv - b).r);
    float fade = min(0.5 * texels * STEP, 2.0 * v_edge);
    color = v_color * dot(clamp(0.5 + (field - v_edge) / fade, 0.0, 1.0), vec4(0.25));
    write_depth();
}

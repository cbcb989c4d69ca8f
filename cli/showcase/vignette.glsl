// Dims the corners by `pass_values.x`.
vec4 pass(vec2 uv)
{
    vec4 color = picture_color(uv);
    return vec4(color.rgb * (1.0 - pass_values.x * smoothstep(0.35, 0.8, length(uv - 0.5))), color.a);
}

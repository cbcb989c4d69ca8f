// A corner of a glyph that stands in the world. `a_uv.z` is the distance field's value at the glyph's edge.
in vec3 a_position, a_uv;
in vec4 a_color;
out vec2 v_uv;
flat out float v_edge;
flat out vec4 v_color;

void main()
{
    // A pixel's width nearer along its ray, so that text on a wall shows whole.
    float pull = 2.0 * view.lens.y / view.size.y;
    vec3 position = view.back.w > 0.5 ? a_position + view.back.xyz * pull : a_position / (1.0 + pull);
    gl_Position = view.to_clip * vec4(position, 1.0);
    v_uv = a_uv.xy;
    v_edge = a_uv.z;
#ifdef DIRECT
    v_color = vec4(a_color.rgb, 1.0) * a_color.a;
#else
    v_color = vec4(undo_tone_map(srgb_to_linear(a_color.rgb)), 1.0) * a_color.a;
#endif
}

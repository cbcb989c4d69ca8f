// A debug line's end.
in vec3 a_position;
in vec4 a_color;
flat out vec4 v_color;

void main()
{
    // Four pixels' width nearer along its ray, so that a line on a surface shows whole.
    float pull = 8.0 * view.lens.y / view.size.y;
    vec3 position = view.back.w > 0.5 ? a_position + view.back.xyz * pull : a_position / (1.0 + pull);
    gl_Position = view.to_clip * vec4(position, 1.0);
#ifdef DIRECT
    v_color = vec4(a_color.rgb, 1.0) * a_color.a;
#else
    v_color = vec4(undo_tone_map(srgb_to_linear(a_color.rgb)), 1.0) * a_color.a;
#endif
}

// A corner of a mark, in pixels from the screen's top left. Vertex in screen.c describes the inputs.
uniform vec2 screen_size;
in vec4 a_position, a_uv, a_custom0, a_custom1, a_custom2, a_color0, a_color1;
out vec4 v_place;
out vec2 v_uv;
flat out vec4 v_shape, v_clip, v_bounds, v_color, v_border_color;
flat out vec2 v_style;

void main()
{
    gl_Position = vec4((a_position.xy / screen_size * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
    v_place = a_position;
    v_uv = a_uv.xy;
    v_style = a_uv.zw;
    v_shape = a_custom0;
    v_clip = a_custom1;
    v_bounds = a_custom2;
    v_color = vec4(a_color0.rgb, 1.0) * a_color0.a;
    v_border_color = vec4(a_color1.rgb, 1.0) * a_color1.a;
}

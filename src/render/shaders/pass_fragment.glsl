in vec2 v_uv;
layout(location = 0) out vec4 tern_color;

void main()
{
    tern_color = pass(v_uv);
}

in vec3 v_light;
layout(location = 0) out vec4 color;

void main()
{
    vec2 off = gl_PointCoord * 4.0 - 2.0;
    color = vec4(v_light * exp(-1.5 * dot(off, off)), 0.0);
}

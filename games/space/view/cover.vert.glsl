// One triangle over the whole target, as far away as can be.
out vec2 v_clip;

void main()
{
    v_clip = vec2(gl_VertexID & 2, (gl_VertexID & 1) * 2) * 2.0 - 1.0;
    gl_Position = vec4(v_clip, -1.0, 1.0);
}

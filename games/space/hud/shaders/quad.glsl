// A strip of four vertices that covers a box of clip space.
uniform vec4 box;
out vec2 place;

void main()
{
    place = mix(box.xy, box.zw, vec2(gl_VertexID & 1, gl_VertexID >> 1));
    gl_Position = vec4(place, 0.0, 1.0);
}

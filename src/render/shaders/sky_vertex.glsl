// One triangle that covers the target, and the directions behind it.

uniform vec4 axes[3]; // To the target's middle, and from there to its right and bottom edges. The first w is a clip z.
out vec3 v_ray;

void main()
{
    vec2 corner = vec2(gl_VertexID & 2, (gl_VertexID & 1) * 2) * 2.0 - 1.0;
    v_ray = axes[0].xyz + axes[1].xyz * corner.x + axes[2].xyz * corner.y;
    gl_Position = vec4(corner.x, -corner.y, axes[0].w, 1.0);
}

// A sheet through a flame's axis, turned toward the eye.
in vec4 a_custom0, a_custom1, a_custom2; // SpaceFlame.

out vec2 v_place;     // Across and along, in radii.
flat out vec4 v_form; // Power, vacuum, seed and length.
flat out vec3 v_kind; // Its kind, how fast it widens, and how much of it shows from here.

void main()
{
    vec3 start = a_custom0.xyz - EYE, way = a_custom1.xyz;
    float kind = a_custom2.y, vacuum = a_custom2.x, length_ = a_custom2.w;
    float widening = kind > 1.5 ? 0.06 : kind > 0.5 ? 0.12 + 0.1 * vacuum : 0.075 + 0.32 * vacuum * vacuum * vacuum;
    float along = gl_VertexID < 2 ? (kind > 1.5 ? -0.5 : -0.4) : length_;
    float reach = (1.0 + widening * max(along, 0.0)) * (kind > 1.5 ? 2.1 : 1.7);
    v_place = vec2((gl_VertexID & 1) == 1 ? reach : -reach, along);
    vec3 across = cross(way, normalize(start));
    v_form = vec4(a_custom1.w, vacuum, a_custom2.z, length_);
    v_kind = vec3(kind, widening, smoothstep(0.02, 0.25, length(across)));
    gl_Position = TO_CLIP * vec4(start + (normalize(across + 1e-9) * v_place.x + way * along) * a_custom0.w, 1.0);
}

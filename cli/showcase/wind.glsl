// Bends grass more the higher it stands.
void vertex(inout Vertex v)
{
    vec3 root = v.to_world[3] + eye_position();
    v.offset.x = 0.3 * v.position.y * sin(2.0 * scene_time() + 0.7 * root.x + 0.4 * root.z);
    v.normal = mix(v.normal, vec3(0.0, 1.0, 0.0), 0.5);
}

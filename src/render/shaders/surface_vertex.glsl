uniform mat4 node; // From the mesh to its model.

in vec3 a_position;
in vec4 a_transform0, a_transform1, a_transform2; // The rows of the entity's matrix.
in vec4 a_color1;                                 // Its tint.
out vec4 v_color;
flat out float v_opacity;

#ifdef COLORS
in vec4 a_color;
#endif
#ifdef UV0
in vec2 a_uv;
out vec2 v_uv0;
#endif
#ifdef UV1
in vec2 a_uv1;
out vec2 v_uv1;
#endif
#ifdef LIT
in vec3 a_normal;
out vec3 v_position, v_normal;
#endif
#ifdef TANGENTS
in vec4 a_tangent;
out vec4 v_tangent;
#endif

void main()
{
    mat4x3 to_world = transpose(mat3x4(a_transform0, a_transform1, a_transform2)) * node;
    vec3 position = to_world * vec4(a_position, 1.0);
    gl_Position = view.to_clip * vec4(position, 1.0);
    gl_PointSize = 3.0;

    v_color = vec4(srgb_to_linear(a_color1.rgb), 1.0);
    v_opacity = a_color1.a;
#ifdef COLORS
    v_color *= a_color;
#endif
#ifdef UV0
    v_uv0 = a_uv;
#endif
#ifdef UV1
    v_uv1 = a_uv1;
#endif
#ifdef LIT
    // The cofactors are the inverse transpose times the determinant, of which only the sign matters. Taking the size
    // out first keeps their squares within a float for a model in nanometres or in light years.
    vec3 size = abs(to_world[0]) + abs(to_world[1]) + abs(to_world[2]);
    mat3 m = mat3(to_world) * (1.0 / (size.x + size.y + size.z));
    mat3 cofactors = mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
    float handedness = dot(m[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;
    vec3 normal = cofactors * a_normal;
    v_position = position;
    v_normal = normal * (handedness * inversesqrt(max(dot(normal, normal), 1e-30)));
#endif
#ifdef TANGENTS
    v_tangent = vec4(m * a_tangent.xyz, a_tangent.w * handedness);
#endif
}

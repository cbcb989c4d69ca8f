// The prefill and the colour pass must agree on every depth.
invariant gl_Position;

in vec3 a_position;
in vec4 a_transform0, a_transform1, a_transform2; // The rows of the entity's matrix.
in vec4 a_color1;                                 // Its tint.
#ifdef COLORS
in vec4 a_color;
#endif
#ifdef UV0
in vec2 a_uv;
#endif
#ifdef UV1
in vec2 a_uv1;
#endif
#ifdef NORMALS
in vec3 a_normal;
#endif
#ifdef TANGENTS
in vec4 a_tangent;
#endif

uniform mat4 node;         // From the mesh to its model, at rest.
uniform sampler2D palette; // Poses: three texels for each matrix, then the morph weights.
uniform sampler2D morphs;  // For each target and vertex, the shifts of its position, normal and tangent.
uniform ivec2 pose_places; // Of the part's first matrix and first weight within a pose, in texels and in floats.
uniform ivec3 morph_shape; // Targets, vertices, and texels for each.

#ifdef POSED
in uint a_custom; // The pose's first texel.
#else
const uint a_custom = 0u;
#endif

// TABLE_WIDTH in models.h.
vec4 texel_at(sampler2D table, int index)
{
    return texelFetch(table, ivec2(index & 2047, index >> 11), 0);
}

mat3x4 pose_rows(uint matrix)
{
    int first = int(a_custom + 3u * matrix) + pose_places.x;
    return mat3x4(texel_at(palette, first), texel_at(palette, first + 1), texel_at(palette, first + 2));
}

#ifdef SKINNED
in uvec4 a_joints;
in vec4 a_weights;
#ifdef EIGHT_JOINTS
in uvec4 a_joints1;
in vec4 a_weights1;
#endif

mat3x4 blend_joints(uvec4 joints, vec4 weights)
{
    return pose_rows(joints.x) * weights.x + pose_rows(joints.y) * weights.y + pose_rows(joints.z) * weights.z +
           pose_rows(joints.w) * weights.w;
}
#endif

mat4 mesh_to_model()
{
#if defined(EIGHT_JOINTS)
    return mat4(transpose(blend_joints(a_joints, a_weights) + blend_joints(a_joints1, a_weights1)));
#elif defined(SKINNED)
    return mat4(transpose(blend_joints(a_joints, a_weights)));
#elif defined(POSED)
    return mat4(transpose(pose_rows(0u)));
#else
    return node;
#endif
}

mat4x3 model_to_world()
{
    mat4x3 m = transpose(mat3x4(a_transform0, a_transform1, a_transform2));
#if defined(BILLBOARD)
    m = mat4x3(view.right.xyz * length(m[0]), view.up.xyz * length(m[1]), view.back.xyz * length(m[2]), m[3]);
#elif defined(UPRIGHT_BILLBOARD)
    vec3 across = unit(cross(m[1], toward_eye(m[3])));
    m = mat4x3(across * length(m[0]), m[1], unit(cross(across, m[1])) * length(m[2]), m[3]);
#endif
    return m;
}

void morph(inout Vertex v, inout vec3 tangent)
{
    for (int target = 0; target < morph_shape.x; target++) {
        int place = pose_places.y + target;
        float weight = texel_at(palette, int(a_custom) + (place >> 2))[place & 3];
        if (weight != 0.0) {
            int first = (target * morph_shape.y + gl_VertexID) * morph_shape.z;
            v.position += weight * texel_at(morphs, first).xyz;
#ifdef NORMALS
            v.normal += morph_shape.z > 1 ? weight * texel_at(morphs, first + 1).xyz : vec3(0.0);
#endif
#ifdef TANGENTS
            tangent += morph_shape.z > 2 ? weight * texel_at(morphs, first + 2).xyz : vec3(0.0);
#endif
        }
    }
}

#ifdef PAINTED
void pass_on(Vertex v, vec4 tangent, vec3 position)
{
    v_position = position;
    v_color = v.color;
    v_opacity = a_color1.a;
#ifdef UV0
    v_uv0 = v.uv;
#endif
#ifdef UV1
    v_uv1 = v.uv1;
#endif
#ifdef OWN_VERTEX
    v_custom = v.custom;
#endif
#ifdef NORMALS
    // The cofactors are the inverse transpose times the determinant, of which only the sign matters. Taking the size
    // out first keeps their squares within a float for a model in nanometres or in light years.
    vec3 size = abs(v.to_world[0]) + abs(v.to_world[1]) + abs(v.to_world[2]);
    mat3 m = mat3(v.to_world) * (1.0 / (size.x + size.y + size.z));
    mat3 cofactors = mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
    float handedness = dot(m[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;
    vec3 normal = cofactors * v.normal;
    v_normal = normal * (handedness * inversesqrt(max(dot(normal, normal), 1e-30)));
#endif
#ifdef TANGENTS
    v_tangent = vec4(m * tangent.xyz, tangent.w * handedness);
#endif
#ifdef VERTEX_LIT
    v_light = v_light_behind = light_vertex(position, v_normal);
#ifdef TWO_SIDED
    v_light_behind = light_vertex(position, -v_normal);
#endif
#endif
}
#endif

void main()
{
    Vertex v = Vertex(a_position, vec3(0.0, 0.0, 1.0), vec4(srgb_to_linear(a_color1.rgb), 1.0), vec2(0.0), vec2(0.0),
                      model_to_world() * mesh_to_model(), vec3(0.0), vec4(0.0));
    vec4 tangent = vec4(0.0);
#ifdef COLORS
    v.color *= a_color;
#endif
#ifdef UV0
    v.uv = a_uv;
#endif
#ifdef UV1
    v.uv1 = a_uv1;
#endif
#ifdef NORMALS
    v.normal = a_normal;
#endif
#ifdef TANGENTS
    tangent = a_tangent;
#endif
#ifdef MORPHED
    morph(v, tangent.xyz);
#endif
#ifdef OWN_VERTEX
    vertex(v);
#endif
    vec3 position = v.to_world * vec4(v.position, 1.0) + v.offset;
    gl_Position = view.to_clip * vec4(position, 1.0);
    gl_PointSize = 3.0;
#ifdef PAINTED
    pass_on(v, tangent, position);
#endif
}

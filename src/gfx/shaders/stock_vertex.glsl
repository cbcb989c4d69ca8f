#version 330 core

// A driver may count an input that is declared and never read as active, and the layout would then have to feed it.
in vec3 a_position;
#if LIT_PER_VERTEX || LIT_PER_PIXEL
in vec3 a_normal;
#endif
#if NORMAL_MAP
in vec4 a_tangent;
#endif
#if UV0
in vec2 a_uv0;
#endif
#if UV1
in vec2 a_uv1;
#endif
#if VERTEX_COLOR
in vec4 a_color;
#endif
#if INSTANCED
in mat4 a_transform;
#endif

#if WEIGHTS
in vec4 a_joints;
in vec4 a_weights;

layout(std140) uniform Skin {
    mat3x4 bones[BONES]; // Each column is a row of the bone's matrix.
};

mat4x3 blend_bones()
{
    mat3x4 sum = mat3x4(0.0);
    for (int i = 0; i < WEIGHTS; i++) {
        sum += a_weights[i] * bones[clamp(int(a_joints[i]), 0, BONES - 1)];
    }
    return transpose(sum);
}
#endif

float handedness(mat3 m)
{
    return dot(m[0], cross(m[1], m[2])) < 0.0 ? -1.0 : 1.0;
}

// The inverse transpose up to a positive factor, which exists even for a flattening matrix.
mat3 normal_matrix(mat3 m)
{
    return mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1])) * handedness(m);
}

void main()
{
    vec3 local = a_position;
    mat3 skin = mat3(1.0);
#if WEIGHTS
    mat4x3 blended = blend_bones();
    local = blended * vec4(local, 1.0);
    skin = mat3(blended);
#endif
#if INSTANCED
    mat4 model = world * a_transform;
#else
    mat4 model = world;
#endif
    vec4 position = model * vec4(local, 1.0);
    gl_Position = view_projection * position;
    v_fog = clamp(dot(fog_plane, position), 0.0, 1.0);

#if UV0
    v_uv0 = a_uv0;
#endif
#if UV1
    v_uv1 = a_uv1;
#endif
#if VERTEX_COLOR
    v_color = a_color;
#endif

#if LIT_PER_VERTEX || LIT_PER_PIXEL
    vec3 normal = a_normal;
#if WEIGHTS && PBR
    vec3 bent = normal_matrix(skin) * normal;
    normal = dot(bent, bent) < 1e-24 ? normal : unit(bent);
#elif WEIGHTS
    vec3 bent = skin * normal;
    normal = dot(bent, bent) < 1e-12 ? normal : bent;
#endif
    normal = unit(normal_matrix(mat3(model)) * normal);
#endif

#if LIT_PER_VERTEX
    shade(position.xyz, normal, v_lit, v_shine);
#elif LIT_PER_PIXEL
    v_position = position.xyz;
    v_normal = normal;
#endif
#if NORMAL_MAP
    mat3 whole = mat3(model) * skin;
    v_tangent = vec4(unit(whole * a_tangent.xyz), a_tangent.w * handedness(whole));
#endif
#if ENVIRONMENT
    vec3 to_eye = unit(eye.xyz - position.xyz);
    float grazing = eye.w == 0.0 ? 1.0 : pow(max(1.0 - abs(dot(normal, to_eye)), 1e-20), eye.w);
    v_reflection = vec4(reflect(-to_eye, normal), environment.w * grazing);
#endif
}

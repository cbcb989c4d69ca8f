// What both stages of every stock effect share. The variant's defines come before it.

layout(std140) uniform Stock {
    mat4 world;
    mat4 view_projection;
    vec4 eye;      // w: the Fresnel exponent
    vec4 diffuse;  // a: opacity
    vec4 emissive;
    vec4 specular; // w: power
    vec4 ambient;
    vec4 to_light[3];
    vec4 light_diffuse[3];
    vec4 light_specular[3];
    vec4 fog_plane;
    vec4 fog_color;
    vec4 alpha_test;  // whether to keep an alpha below, at and above the reference; the reference
    vec4 environment; // specular tint; amount
    vec4 surface;     // metallic, roughness, normal scale, occlusion strength
    vec4 dielectric;  // reflectance head on; at a grazing angle
    vec4 conversions; // whether to decode the base map, decode the emissive map and encode the result
    vec4 uv_rows[10];
};

#ifdef TERN_VERTEX_SHADER
#define VARYING out
#else
#define VARYING in
#endif

VARYING float v_fog;
#if UV0
VARYING vec2 v_uv0;
#endif
#if UV1
VARYING vec2 v_uv1;
#endif
#if VERTEX_COLOR
VARYING vec4 v_color;
#else
const vec4 v_color = vec4(1.0);
#endif
#if LIT_PER_VERTEX
VARYING vec3 v_lit;
VARYING vec3 v_shine;
#elif LIT_PER_PIXEL
VARYING vec3 v_position;
VARYING vec3 v_normal;
#endif
#if NORMAL_MAP
VARYING vec4 v_tangent;
#endif
#if ENVIRONMENT
VARYING vec4 v_reflection; // direction; weight
#endif

vec3 unit(vec3 v)
{
    return v * inversesqrt(max(dot(v, v), 1e-30));
}

// Blinn-Phong under three lights, for vertices and pixels alike.
void shade(vec3 position, vec3 normal, out vec3 lit, out vec3 shine)
{
    vec3 to_eye = unit(eye.xyz - position);
    vec3 gathered = ambient.rgb;
    shine = vec3(0.0);
    for (int i = 0; i < 3; i++) {
        float facing = dot(normal, to_light[i].xyz);
        float aligned = max(dot(normal, unit(to_eye + to_light[i].xyz)), 1e-20);
        gathered += light_diffuse[i].rgb * max(facing, 0.0);
        shine += light_specular[i].rgb * (step(0.0, facing) * pow(aligned, specular.w));
    }
    lit = diffuse.a * (diffuse.rgb * gathered + emissive.rgb);
    shine *= specular.rgb;
}

vec2 map_uv(int map, vec2 uv)
{
    return vec2(dot(uv_rows[2 * map].xyz, vec3(uv, 1.0)), dot(uv_rows[2 * map + 1].xyz, vec3(uv, 1.0)));
}

bool fails_alpha_test(float alpha)
{
    float excess = floor(alpha * 255.0 + 0.5) - alpha_test.w;
    return (excess < 0.0 ? alpha_test.x : excess > 0.0 ? alpha_test.z : alpha_test.y) == 0.0;
}

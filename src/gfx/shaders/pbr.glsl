#version 330 core
// The fragment stage of the PBR stock effects: glTF's metallic-roughness model in linear light, with straight alpha.

const float PI = 3.14159265;

layout(location = 0) out vec4 result;

vec3 decode(vec3 c)
{
    return mix(c / 12.92, pow((max(c, 0.0) + 0.055) / 1.055, vec3(2.4)), step(0.04045, c));
}

vec3 encode(vec3 c)
{
    return mix(c * 12.92, 1.055 * pow(max(c, 1e-10), vec3(1.0 / 2.4)) - 0.055, step(0.0031308, c));
}

vec3 surface_normal()
{
    vec3 normal = unit(v_normal);
#if NORMAL_MAP
    vec3 bump = (MAP2.xyz * 2.0 - 1.0) * vec3(surface.zz, 1.0);
    vec3 tangent = unit(v_tangent.xyz - normal * dot(normal, v_tangent.xyz));
    normal = unit(mat3(tangent, cross(normal, tangent) * sign(v_tangent.w), normal) * bump);
#endif
    return normal;
}

// The share of light from `incoming` that leaves toward the eye.
vec3 reflected(vec3 incoming, vec3 to_eye, vec3 normal, vec3 base, float metallic, float roughness)
{
    vec3 halfway = unit(to_eye + incoming);
    float nl = max(dot(normal, incoming), 0.0);
    float nv = max(dot(normal, to_eye), 1e-4);
    float nh = max(dot(normal, halfway), 0.0);
    float vh = clamp(dot(to_eye, halfway), 0.0, 1.0);

    float r4 = roughness * roughness * roughness * roughness;
    float spread = nh * nh * (r4 - 1.0) + 1.0;
    float distribution = r4 / (PI * spread * spread + 1e-7);
    float k = (roughness + 1.0) * (roughness + 1.0) / 8.0;
    float visible = nv / (nv * (1.0 - k) + k) * nl / (nl * (1.0 - k) + k);
    vec3 head_on = mix(dielectric.rgb, base, metallic);
    float slant = (1.0 - vh) * (1.0 - vh);
    vec3 fresnel = head_on + (mix(dielectric.w, 1.0, metallic) - head_on) * (slant * slant * (1.0 - vh));

    vec3 scattered = (1.0 - fresnel) * (1.0 - metallic) * base / PI;
    return (scattered + fresnel * (distribution * visible / max(4.0 * nv * nl, 1e-4))) * nl;
}

void main()
{
    vec4 texel = MAP0;
    vec4 base = vec4(mix(texel.rgb, decode(texel.rgb), conversions.x), texel.a) * diffuse * v_color;
    vec4 material = MAP1;
    float metallic = clamp(material.b * surface.x, 0.0, 1.0);
    float roughness = clamp(material.g * surface.y, 0.045, 1.0);
    float occlusion = 1.0 + surface.w * (MAP3.r - 1.0);
    vec3 glow = MAP4.rgb;
    vec3 normal = surface_normal();
#if ALPHA_TEST
    if (fails_alpha_test(base.a)) {
        discard;
    }
#endif

    vec3 to_eye = unit(eye.xyz - v_position);
    vec3 color = ambient.rgb * base.rgb * occlusion + mix(glow, decode(glow), conversions.y) * emissive.rgb;
    for (int i = 0; i < 3; i++) {
        color += light_diffuse[i].rgb * reflected(to_light[i].xyz, to_eye, normal, base.rgb, metallic, roughness);
    }
    color = mix(color, decode(fog_color.rgb), v_fog);
    result = vec4(conversions.z != 0.0 ? encode(color) : color, base.a);
}

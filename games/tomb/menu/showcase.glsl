// A model in the showcase, under a warm key light and a cool rim. It writes premultiplied sRGB for the HUD.
#ifdef TERN_VERTEX_SHADER
in vec4 a_position, a_color;
in vec3 a_normal, a_uv;
in vec2 a_custom;
out vec3 normal, texel, color;
out vec2 glow;

void main()
{
    gl_Position = a_position;
    normal = a_normal;
    texel = a_uv;
    color = pow(a_color.rgb, vec3(2.2));
    glow = a_custom;
}
#else
uniform sampler2DArray atlas;
in vec3 normal, texel, color;
in vec2 glow;
layout(location = 0) out vec4 result;

void main()
{
    vec4 picture = texture(atlas, texel);
    picture = texel.z < -0.5 ? vec4(1.0) : picture;
    if (picture.a < 0.5) {
        discard;
    }
    vec3 n = normal * inversesqrt(dot(normal, normal) + 1e-6), key = normalize(vec3(-0.45, 0.65, 0.62));
    vec3 light = vec3(0.34, 0.33, 0.36) + vec3(1.25, 1.16, 1.0) * max(dot(n, key), 0.0);
    float rim = max(dot(n, normalize(vec3(0.85, 0.15, 0.1))), 0.0);
    float shine = pow(max(dot(n, normalize(key + vec3(0.0, 0.0, 1.0))), 0.0), 28.0);
    vec3 lit = color * picture.rgb / picture.a * (light + vec3(0.3, 0.4, 0.55) * rim);
    lit += vec3(0.012, 0.018, 0.03) * rim * rim + 0.035 * shine;
    // The levels' colours are dark, since the game may double them. This lifts those and holds back white.
    lit *= 2.3 / (1.0 + 1.5 * max(lit.r, max(lit.g, lit.b)));
    result = vec4(min(pow(lit, vec3(1.0 / 2.2)), 1.0) * glow.x, 1.0) * glow.y;
}
#endif

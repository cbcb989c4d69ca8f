uniform vec4 style[2]; // As in particle_vertex.glsl.
uniform sampler2D sprite, scene_depth;

in vec2 v_uv;
in vec4 v_color;
#ifdef TEXTURED
in vec3 v_haze;
#endif
#ifdef SOFT
in float v_depth;
#endif
layout(location = 0) out vec4 color;

void main()
{
#ifdef TEXTURED
    vec4 texel = texture(sprite, v_uv);
    vec3 light = v_color.rgb * texel.rgb / max(texel.a, 1e-4) + v_haze;
#ifdef DIRECT
    light = linear_to_srgb(style[1].z > 0.5 ? tone_map(light) : light);
#endif
    float alpha = v_color.a * texel.a;
#else
    float inside = max(1.0 - dot(v_uv, v_uv), 0.0);
    vec3 light = v_color.rgb;
    float alpha = v_color.a * inside * inside;
#endif
#ifdef SOFT
    float behind = linear_depth(texelFetch(scene_depth, ivec2(gl_FragCoord.xy), 0).r);
    alpha *= clamp((behind - v_depth) / style[1].w, 0.0, 1.0);
#endif
    color = vec4(light, style[1].z) * alpha;
    write_depth();
}

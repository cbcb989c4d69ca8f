#version 330 core
// Every stock effect but PBR. The result is premultiplied.

#if ENVIRONMENT
uniform samplerCube environment_cube;
#endif

layout(location = 0) out vec4 result;

void main()
{
    vec4 texel = MAP0;
#if DUAL
    texel *= MAP1 * vec4(2.0, 2.0, 2.0, 1.0);
#endif
#if !WEIGHTS
    texel *= v_color;
#endif
    float alpha = diffuse.a * texel.a;

    vec3 lit = diffuse.a * (diffuse.rgb + emissive.rgb);
    vec3 shine = vec3(0.0);
#if LIT_PER_VERTEX
    lit = v_lit;
    shine = v_shine;
#elif LIT_PER_PIXEL
    shade(v_position, unit(v_normal), lit, shine);
#endif

#if ENVIRONMENT
    vec4 seen = texture(environment_cube, v_reflection.xyz);
    result = vec4(mix(texel.rgb * lit, seen.rgb * alpha, v_reflection.w) + environment.rgb * seen.a * alpha, alpha);
#else
    result = vec4(texel.rgb * lit + shine * alpha, alpha);
#endif
#if WEIGHTS
    // A skinned mesh's vertex colour tints its highlights too.
    result *= v_color;
#endif

#if ALPHA_TEST
    if (fails_alpha_test(result.a)) {
        discard;
    }
#endif
    result.rgb = mix(result.rgb, fog_color.rgb * result.a, v_fog);
}

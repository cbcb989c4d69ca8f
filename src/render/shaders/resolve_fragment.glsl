// From linear light to the screen's colours.
uniform sampler2D image, other_image; // The scene and its bloom.
uniform vec4 values;                  // The bloom's strength.
in vec2 v_uv;
layout(location = 0) out vec4 color;

void main()
{
    vec4 light = textureLod(image, v_uv, 0.0);
#ifdef BLOOM
    light.rgb += textureLod(other_image, v_uv, 0.0).rgb * values.x;
#endif
#ifdef SEE_THROUGH
    // What covers the background is mapped at its full strength. The rest is light that is added to it.
    vec3 covering = min(light.rgb, light.a * (2.0 - view.exposure.y));
    vec3 shown = linear_to_srgb(tone_map(covering / max(light.a, 1e-4))) * light.a;
    color = vec4(mix(shown + linear_to_srgb(tone_map(light.rgb - covering)), linear_to_srgb(tone_map(light.rgb)),
                     bvec3(light.a > 0.998)),
                 light.a);
#else
    color = vec4(linear_to_srgb(tone_map(light.rgb)), light.a);
#endif
    // Breaks up the bands of slow gradients, yet rounds back to any colour that was a whole byte.
    ivec2 cell = ivec2(gl_FragCoord.xy) & 1;
    color.rgb += (float(2 * (cell.x ^ cell.y) + cell.y) - 1.5) * (0.23 / 255.0) * light.a;
}

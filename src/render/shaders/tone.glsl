// Between linear light and the colours that show. `view.exposure` holds the curve: its knee in y, the parabola's factor
// in z, and in w the share of the light past white that goes to every channel.

// Light shows as it is up to the knee, then follows a parabola that levels off at white.
vec3 tone_map(vec3 light)
{
    float white = 2.0 - view.exposure.y;
    light += view.exposure.w * clamp(max(light.r, max(light.g, light.b)) - white, 0.0, 6e4);
    light = clamp(light, 0.0, white);
    vec3 over = max(light - view.exposure.y, 0.0);
    return light - over * over * view.exposure.z;
}

// The light that shows as `color`.
vec3 undo_tone_map(vec3 color)
{
    float knee = view.exposure.y;
    vec3 shoulder = 2.0 - knee - 2.0 * sqrt((1.0 - knee) * max(1.0 - color, 0.0));
    return mix(color, shoulder, greaterThan(color, vec3(knee)));
}

#ifdef TERN_FRAGMENT_SHADER
#ifdef OCCLUSION
uniform sampler2D occlusion_image;
#endif

// The share of ambient light that reaches this pixel.
float screen_occlusion()
{
#ifdef OCCLUSION
    return texelFetch(occlusion_image, ivec2(gl_FragCoord.xy), 0).r;
#else
    return 1.0;
#endif
}
#endif

// Between linear light and the colours that show.

#define TONE_KNEE 0.8

// Light shows as it is up to TONE_KNEE, then follows a parabola that levels off at white.
vec3 tone_map(vec3 light)
{
    light = clamp(light, 0.0, 2.0 - TONE_KNEE);
    vec3 over = max(light - TONE_KNEE, 0.0);
    return light - over * over / (4.0 * (1.0 - TONE_KNEE));
}

// The light that shows as `color`.
vec3 undo_tone_map(vec3 color)
{
    vec3 shoulder = 2.0 - TONE_KNEE - 2.0 * sqrt((1.0 - TONE_KNEE) * max(1.0 - color, 0.0));
    return mix(color, shoulder, greaterThan(color, vec3(TONE_KNEE)));
}

#ifdef TERN_FRAGMENT_SHADER
// The share of ambient light that reaches this pixel.
float screen_occlusion()
{
    return 1.0;
}
#endif

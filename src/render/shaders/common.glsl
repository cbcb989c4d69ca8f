// Put before every shader of the renderer. World space is centred on the camera.

#ifdef SURFACE
// ViewBlock in renderer.h. The lights include the exposure.
layout(std140) uniform View {
    mat4 to_clip;
    vec4 to_eye; // For an orthographic camera its direction, and w = 1.
    vec4 to_sun;
    vec4 sun_light;
    vec4 sky_light;
    vec4 ground_light;
    vec4 exposure; // In x.
} view;
#endif

vec3 srgb_to_linear(vec3 c)
{
    return mix(pow((c + 0.055) / 1.055, vec3(2.4)), c / 12.92, lessThanEqual(c, vec3(0.04045)));
}

vec3 linear_to_srgb(vec3 c)
{
    return mix(1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, c * 12.92, lessThanEqual(c, vec3(0.0031308)));
}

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

// One step of bloom, to a smaller or a larger image: the mean of four blended taps.
uniform sampler2D image;
uniform vec4 values; // How far out the taps lie, in texels; the threshold; the alpha to give.
in vec2 v_uv;
layout(location = 0) out vec4 color;

// One glint far past this would flash across the picture.
#define BRIGHTEST 64.0

vec3 excess(vec2 uv)
{
    vec3 light = textureLod(image, uv, 0.0).rgb;
    // Chosen by a comparison, which a NaN fails: one would spread to every pixel.
    light = mix(vec3(0.0), min(light, 6e4), greaterThan(light, vec3(0.0)));
    float peak = max(max(light.r, light.g), max(light.b, 1e-6));
    return light * (clamp(peak - values.y, 0.0, BRIGHTEST) / peak);
}

void main()
{
    vec2 out_by = values.x / vec2(textureSize(image, 0)), across = vec2(out_by.x, -out_by.y);
    vec3 sum = excess(v_uv - out_by) + excess(v_uv + out_by) + excess(v_uv - across) + excess(v_uv + across);
    color = vec4(sum * 0.25, values.z);
}

in vec2 v_place;
flat in vec4 v_form;
flat in vec3 v_kind;
layout(location = 0) out vec4 color;

#define POWER v_form.x
#define VACUUM v_form.y

// `across` is 1 at its edge, and `share` 1 at its end. `noise` is about 0.
vec4 engine(float across, float along, float share, float width, vec4 noise)
{
    float thick = 1.0 - VACUUM * VACUUM, rough = smoothstep(0.0, 0.6, share);
    across = abs(across + (noise.a * 0.55 + noise.g * 0.5) * rough * thick);
    float taper = 1.0 - 0.8 * share * share * thick;
    float body = smoothstep(taper * (1.1 + 0.35 * rough), taper * (0.7 - 0.7 * rough), across);
    body *= smoothstep(1.0, 0.35, share - noise.g * 1.1 * rough) * smoothstep(1.0, 0.9, share);
    float heat = body * (1.15 - 0.85 * share - 0.3 * across + noise.g * (0.4 + 1.1 * rough));

    // Shock diamonds, which draw apart and fade as the air thins.
    float cell = along / (2.5 + 5.0 * VACUUM) + 0.25, pinch = abs(2.0 * fract(cell) - 1.0);
    float diamond = smoothstep(0.0, 0.35, 1.0 - pinch - abs(v_place.x) * 1.5) * exp(-0.3 * cell) * thick;
    heat *= mix(0.4, 1.0, smoothstep(2.0, 12.0, along));
    vec4 in_air = vec4(fire(heat + 0.95 * diamond * POWER), body * 0.85);

    // Without air it fans out, thin and streaked, around a short bright core.
    float fan = smoothstep(1.25, 0.1, across) * (1.0 - share) * (1.0 - share) / width * (1.0 + 1.1 * noise.r);
    float core = exp(-3.0 * v_place.x * v_place.x / (1.0 + 0.1 * along) - 0.42 * along);
    vec3 tint = mix(vec3(1.0, 0.5, 0.26), vec3(0.36, 0.4, 1.0), smoothstep(0.0, 0.3, share + 0.22 * across));
    vec4 in_vacuum = vec4(tint * fan * 1.5 + vec3(3.2, 2.3, 1.7) * core, 0.25 * fan);
    return mix(in_air, in_vacuum, smoothstep(0.5, 1.0, VACUUM)) * (0.35 + 0.65 * POWER);
}

vec4 gas(float across, float share, float width, vec4 noise)
{
    float body = smoothstep(1.4, 0.0, abs(across)) * (1.0 - share) * (1.0 - share) * inversesqrt(width);
    return vec4(SUN * 0.6 + SKY + 0.35, 0.8) * min(body * max(1.0 + 3.0 * noise.a, 0.0) * (0.3 + POWER), 1.0);
}

// A bow shock, and the wake that streams from its rim.
vec4 plasma(float along, float share, float width, vec4 noise)
{
    float across = abs(v_place.x), behind = along - 0.3 * pow(across, 3.0) + 0.1;
    float shock = smoothstep(-0.25, 0.05, behind) * exp(-1.5 * max(behind, 0.0));
    float rim = across / (1.3 * width), wake = smoothstep(1.35, 0.8, rim) * (0.3 + 0.7 * rim * rim);
    wake *= smoothstep(0.0, 0.8, behind) * pow(1.0 - share, 2.5) * max(0.8 + 4.5 * noise.r, 0.0);
    shock *= smoothstep(2.0, 1.0, across);
    vec3 tint = mix(vec3(1.5, 0.42, 0.1), vec3(0.9, 0.16, 0.6), smoothstep(0.05, 0.6, share));
    vec3 light = fire(shock * (0.3 + 0.4 * POWER) * (1.0 + noise.r)) + tint * wake * 0.8;
    return vec4(light, min(0.5 * (wake + shock), 0.9)) * POWER;
}

void main()
{
    float along = max(v_place.y, 0.0), share = min(along / v_form.w, 1.0), width = 1.0 + v_kind.y * along;
    float across = v_place.x / width;
    vec2 uv = vec2(across * 0.04 + v_form.z, along * mix(0.007, 0.0012, VACUUM * VACUUM) - SECONDS * 1.4);
    vec4 noise = textureLod(air_noise, uv, 0.0) - 0.5;
    if (v_kind.x < 0.5) {
        color = engine(across, along, share, width, noise);
    } else {
        color = v_kind.x < 1.5 ? gas(across, share, width, noise) : plasma(v_place.y, share, width, noise);
    }
    color *= v_kind.z * smoothstep(-0.4, 0.0, v_place.y);
    gl_FragDepth = DEPTH_SCALE * gl_FragCoord.w;
}

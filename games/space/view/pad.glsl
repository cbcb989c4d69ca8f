// The launch complex. It follows air.glsl. The first UV's x is a SpaceStuff.
void vertex(inout Vertex v)
{
    v.custom = vec4(v.position, abs(v.normal.y));
}

void surface(inout Surface s)
{
    float stuff = s.uv.x;
    bool level = s.custom.w > 0.7;
    vec2 place = level ? s.custom.xz : vec2(s.custom.x + s.custom.z, s.custom.y);
    // On walls the stains run downward.
#ifdef TERN_LOW_QUALITY
    vec4 noise = vec4(0.5);
#else
    vec4 noise = texture(air_noise, place * (level ? vec2(0.013) : vec2(0.03, 0.005)));
#endif
    s.roughness = stuff < 0.5 ? 0.45 : 0.9;
    s.color *= 1.0 + (noise.g - 0.5) * (stuff < 0.5 ? 0.25 : 0.6);

    vec2 slabs = place / 6.0, width = fwidth(slabs), seam = (0.5 - abs(fract(slabs) - 0.5)) / max(width, 0.009);
    float joint = max(1.0 - min(seam.x, seam.y), 0.0) * min(0.012 / max(width.x, width.y), 1.0);
    float tone = fract(dot(floor(slabs), vec2(0.618, 0.4142)) * (floor(slabs.x) + 3.7));
    s.color *= abs(stuff - 1.0) < 0.5 ? (1.0 - 0.5 * joint) * (0.93 + 0.12 * tone) : 1.0;
    s.color *= abs(stuff - 3.0) < 0.5 ? 0.3 + 1.5 * noise.b : 1.0;

    // Soot, around the engines and out of the trench's ends.
    vec3 p = s.custom.xyz;
    float across = p.z / (1.6 + 0.13 * abs(p.x)), soot = exp(-across * across) * smoothstep(36.0, 12.0, abs(p.x));
    soot = max(soot, exp(-dot(p.xz, p.xz) / 26.0)) * step(p.y, 2.2);
    s.color *= 1.0 - min(soot * (0.3 + noise.g), 0.85);

#ifdef TERN_LOW_QUALITY
    // The light that falls on the craft will do, and haze of one colour.
    s.clearness = max(1.0 - AIR_EXTINCTION * length(s.position), 0.3);
    s.haze = (1.0 - s.clearness) * s.sunlight.g * 0.4;
#else
    air_light(s);
#endif
    s.emissive = stuff > 3.5 ? s.color * mix(9.0, 0.4, min(s.sky_light.b * 3.0, 1.0)) : vec3(0.0);
}

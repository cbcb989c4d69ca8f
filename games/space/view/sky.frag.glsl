// The air, the Sun and the Milky Way.
uniform vec4 lens[3];    // The ray through the picture's middle, and from there to its right and top edges.
uniform vec4 heavens[4]; // The galaxy's axes, then the way to the Sun.

in vec2 v_clip;
layout(location = 0) out vec4 color;

#define SUNWARD heavens[3].xyz
#define SUN_RADIUS heavens[3].w
#define STARLIGHT heavens[0].w
#define SUN_SEEN heavens[1].w

vec3 milky_way(vec3 ray)
{
    vec3 d = ray * mat3(heavens[0].xyz, heavens[1].xyz, heavens[2].xyz);
    vec4 noise = textureLod(air_noise, vec2(atan(d.y, d.x), 1.3 * d.z) * (2.0 / 6.2831853), 0.0);
    float core = pow(0.5 + 0.5 * d.x, 6.0), off = d.z / (0.13 + 0.1 * core), rift = d.z * 16.0 + (noise.a - 0.5) * 4.0;
    float glow = exp(-off * off) * (0.35 + core) * (2.2 * noise.g * noise.g + 0.25 * noise.b);
    glow *= 1.0 - 0.85 * exp(-rift * rift) * smoothstep(0.3, 0.6, noise.r);
    return mix(vec3(0.62, 0.72, 1.0), vec3(0.85, 0.82, 0.95), core) * (glow * 0.017);
}

void main()
{
    vec3 ray = normalize(lens[0].xyz + lens[1].xyz * v_clip.x + lens[2].xyz * v_clip.y);
    float start = AIR_EYE * dot(ray, AIR_UP), square = start * start - AIR_HORIZON * AIR_HORIZON;
    bool ground = start < 0.0 && square > 0.0 && AIR_DUST > 0.0;
    float distance = ground ? AIR_HORIZON * AIR_HORIZON / (sqrt(square) - start) : max(-start, 0.0) + AIR_RADIUS;
    vec3 clearness, haze;
    air_veil(ray, distance, clearness, haze);

    float off = length(ray - SUNWARD) / SUN_RADIUS;
    float disc = clamp((1.0 - off) * SUN_RADIUS / AIR_PIXEL + 0.5, 0.0, 1.0);
    vec3 behind = AIR_SUN * (disc * 24.0 + SUN_SEEN * (0.9 / (1.0 + off * off) + 0.03 * exp(-0.07 * off)));
#if defined(AIR_WITHOUT_CLOUDS) || !defined(TERN_LOW_QUALITY)
    behind += milky_way(ray) * (STARLIGHT * (1.0 - 0.6 * SUN_SEEN));
#endif
    // The terrain covers this, but for the gaps at its rim.
    vec3 sea = AIR_SUN * vec3(0.006, 0.018, 0.04) * max(dot(ray * distance - AIR_CENTRE, AIR_TO_SUN) / AIR_RADIUS, 0.0);
    color = vec4((ground ? sea : behind) * clearness + haze, 1.0);
}

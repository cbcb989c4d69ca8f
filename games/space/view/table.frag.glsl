// Fills `air_table`: for each ray, the light that the air sends along it, over the share that the air takes away.
layout(location = 0) out vec4 color;

#ifdef TERN_LOW_QUALITY
const int STEPS = 12;
#else
const int STEPS = 24;
#endif

// Times pi, as light of 1 shows a white surface as 1. The dust's is Henyey and Greenstein's.
vec2 phases(float cosine)
{
    const float g = 0.74;
    return vec2(0.1875 * (1.0 + cosine * cosine), 0.25 * (1.0 - g * g) * pow(1.0 + g * g - 2.0 * g * cosine, -1.5));
}

void main()
{
    // The reverse of air_source. Places along the ray count from where it passes closest to the centre.
    float row = gl_FragCoord.y - 0.5 * AIR_TABLE_SIZE.y, side = (gl_FragCoord.x - 0.5) / (AIR_TABLE_SIZE.x - 1.0);
    float x = pow(max((abs(row) - 0.5) / (0.5 * AIR_TABLE_SIZE.y - 1.0), 0.02), 2.0), above = x * AIR_WIDEST;
    float excess = row < 0.0 ? -x * x * AIR_RADIUS * AIR_RADIUS : above * (2.0 * AIR_HORIZON - above);
    float eye = row < 0.0 ? -sqrt(AIR_HORIZON * AIR_HORIZON - excess) : above - AIR_HORIZON;
    float closest = sqrt(max(AIR_RADIUS * AIR_RADIUS + excess, 0.0));
    float rim = sqrt(max((AIR_TOP - AIR_RADIUS) * (AIR_TOP + AIR_RADIUS) - excess, 1e6));
    float start = max(eye, -rim), end = max(row < 0.0 ? -x * AIR_RADIUS : rim, start + 10.0);

    float sun_rise = dot(AIR_UP, AIR_TO_SUN), sun_ahead = dot(AIR_LEVEL_SUN, AIR_TO_SUN) * (1.0 - 2.0 * side * side);
    vec2 ray = vec2(closest, eye) / AIR_EYE;
    float along = ray.x * sun_ahead + ray.y * sun_rise, across = ray.x * sun_rise - ray.y * sun_ahead;
    vec2 phase = phases(along);

    // The steps are shortest where the air is thickest.
    float lowest = clamp(0.0, start, end), before = -sqrt(lowest - start), after = sqrt(end - lowest);
    vec3 light = vec3(0.0), taken = vec3(1e-20), clear = vec3(1.0);
    for (int i = 0; i < STEPS; i++) {
        float t = mix(before, after, (float(i) + 0.5) / float(STEPS)), place = lowest + t * abs(t);
        float way = max(2.0 * abs(t), 1.0) * (after - before) / float(STEPS), radius = length(vec2(closest, place));
        float altitude = max(radius - AIR_RADIUS, 0.0), rise = (closest * across + place * along) / radius;
        vec2 density = exp(-altitude / AIR_HEIGHTS);
        vec3 gas = AIR_SCATTERING * density.x, extinction = AIR_EXTINCTION * density.x + AIR_DUST * density.y + 1e-20;
        float dust = 0.9 * AIR_DUST * density.y;
        // Light that was scattered before is taken to be the sky's own, from all around.
        vec3 source = air_sunlight(AIR_RADIUS, altitude, rise, 1.0) * (gas * phase.x + dust * phase.y) +
                      (air_skylight(0.0, rise) * vec3(0.36, 0.5, 0.52) + AIR_NIGHT * 0.12) * (gas + dust);
        vec3 depth = extinction * way, share = clear * mix(1.0 - exp(-depth), depth, lessThan(depth, vec3(1e-3)));
        light += source / extinction * share;
        taken += share;
        clear -= share;
    }
    // The limb is as bright from outside as the sky is from within.
    color = vec4(light / taken * (row < 0.0 ? AIR_GAIN : max(AIR_GAIN, 1.45)), 1.0);
}

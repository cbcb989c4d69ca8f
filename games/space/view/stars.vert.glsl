// One point for each star.
uniform mat4 to_clip;
uniform vec4 heavens[4]; // As in sky.frag.glsl.

out vec3 v_light;

float chance(inout uint state)
{
    state = state * 747796405u + 2891336453u;
    uint word = (state ^ state >> 15) * 0x85ebca6bu;
    return float((word ^ word >> 13) & 0xffffffu) / 16777216.0;
}

void main()
{
    uint state = uint(gl_VertexID) * 0x9e3779b1u;
    // Every other one crowds toward the Milky Way.
    float z = 2.0 * chance(state) - 1.0, turn = 6.2831853 * chance(state);
    z *= (gl_VertexID & 1) == 1 ? 0.08 + 0.3 * z * z : 1.0;
    vec3 in_galaxy = vec3(vec2(cos(turn), sin(turn)) * sqrt(1.0 - z * z), z);
    vec3 ray = normalize(mat3(heavens[0].xyz, heavens[1].xyz, heavens[2].xyz) * in_galaxy);

    float start = AIR_EYE * dot(ray, AIR_UP);
    bool ground = start < -AIR_HORIZON && AIR_DUST > 0.0;
    vec3 clearness, haze;
    air_veil(ray, max(-start, 0.0) + AIR_RADIUS, clearness, haze);
    // The brightest come first. The count of those brighter than some light goes about as its power of -3/2.
    float brightness = min(13.5 * pow(float(gl_VertexID + 1), -0.72), 2.5);
    brightness *= heavens[0].w * clamp(0.0019 / AIR_PIXEL, 0.3, 1.5);
    vec3 tint = mix(vec3(1.0, 0.8, 0.62), vec3(0.68, 0.8, 1.0), sqrt(chance(state)));
    v_light = ground ? vec3(0.0) : tint * clearness * (brightness * exp(-25.0 * haze.b));
    vec4 clip = to_clip * vec4(ray, 0.0);
    gl_Position = vec4(clip.xy, -clip.w, clip.w);
    gl_PointSize = 4.0;
}

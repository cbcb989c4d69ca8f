// The attitude ball: sky over ground, a ladder of pitch, and meridians of heading.
in vec2 place;
uniform vec3 east, north, up;
uniform float pixel;
layout(location = 0) out vec4 color;

// How much a line covers a pixel that is `away` radians from it, where the angle changes by `slope` in a pixel.
float line(float away, float half_width, float slope)
{
    return clamp((half_width - abs(away)) / slope + 0.5, 0.0, 1.0) * min(1.0, 2.0 * half_width / slope);
}

float nearest(float angle, float step_degrees)
{
    float spacing = radians(step_degrees);
    return angle - round(angle / spacing) * spacing;
}

void main()
{
    float out_from_middle = length(place);
    vec3 normal = vec3(place, sqrt(max(1.0 - dot(place, place), 1e-4)));
    float rise = clamp(dot(normal, up), -1.0, 1.0), pitch = asin(rise), ring = cos(pitch);
    float heading = atan(dot(normal, east), dot(normal, north));
    float slope = pixel / max(normal.z, 0.25);

    vec3 sky = mix(vec3(0.30, 0.62, 0.92), vec3(0.08, 0.27, 0.62), abs(rise));
    vec3 ground = mix(vec3(0.78, 0.46, 0.19), vec3(0.38, 0.19, 0.08), abs(rise));
    vec3 paint = mix(ground, sky, step(0.0, rise));

    float aside = abs(nearest(heading, 45.0)) * ring;
    float grid = 0.45 * line(nearest(pitch, 30.0), 0.006, slope);
    grid = max(grid, 0.45 * line(aside, 0.006, slope) * step(abs(pitch), radians(80.0)));
    grid = max(grid, 0.9 * line(nearest(pitch, 10.0), 0.007, slope) * line(aside, 0.07, slope));
    grid = max(grid, 0.9 * line(nearest(heading, 15.0), 0.007, slope) * line(pitch, 0.045, slope));
    grid = max(grid, line(pitch, 0.013, slope));
    paint = mix(paint, vec3(1.0), grid);

    vec3 light = normalize(vec3(-0.35, 0.5, 0.8));
    paint *= mix(0.42, 1.08, max(dot(normal, light), 0.0)) * mix(0.6, 1.0, smoothstep(0.0, 0.45, normal.z));
    paint += 0.13 * pow(max(dot(normal, normalize(light + vec3(-0.2, 0.3, 0.2))), 0.0), 24.0);
    color = vec4(out_from_middle < 1.0 ? paint : vec3(0.04, 0.05, 0.09), 1.0);
}

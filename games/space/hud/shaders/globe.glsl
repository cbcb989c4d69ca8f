// A body of the map, as the rays from the eye meet it. Lengths are shares of its distance.
in vec2 place;
uniform vec4 lens;   // The view's middle in clip space, and the tangents of one unit.
uniform vec4 sphere; // Its direction, and its radius.
uniform vec4 paint;  // Its colour, and the height of its air in radii.
uniform vec3 to_sun, axes[3];
uniform int kind; // A star, continents, craters, or not surveyed yet.
uniform sampler2D heights;
layout(location = 0) out vec4 color;

const float PI = 3.14159265;

vec3 continents(float height, float latitude)
{
    vec3 sea = mix(vec3(0.13, 0.42, 0.62), vec3(0.05, 0.19, 0.44), smoothstep(0.0, 0.12, -height));
    vec3 land = mix(vec3(0.25, 0.45, 0.22), vec3(0.58, 0.52, 0.36), smoothstep(0.03, 0.22, height));
    land = mix(land, vec3(0.92), smoothstep(0.38, 0.55, height));
    float shore = max(fwidth(height), 1e-4);
    vec3 surface = mix(sea, land, smoothstep(-shore, shore, height));
    return mix(surface, vec3(0.9, 0.94, 0.98), smoothstep(0.93, 0.95, abs(latitude) + 0.08 * height));
}

void main()
{
    vec3 ray = normalize(vec3((place - lens.xy) * lens.zw, -1.0));
    float along = dot(ray, sphere.xyz);
    vec3 passing = (ray * along - sphere.xyz) / sphere.w;
    float miss = length(passing), edge = max(length(fwidth(ray)) / sphere.w, 1e-5);
    float cover = clamp((1.0 - miss) / edge + 0.5, 0.0, 1.0) * step(0.0, along);
    float depth = sqrt(max(1.0 - miss * miss, 0.0));
    vec3 normal = normalize(passing - ray * depth);
    if (kind == 0) {
        float glow = max(cover, 0.8 * pow(clamp((3.0 - miss) / 2.0, 0.0, 1.0), 5.0)) * step(0.0, along);
        color = vec4(mix(vec3(1.0, 0.7, 0.3), paint.rgb, cover) * glow, glow);
        return;
    }

    vec3 local = vec3(dot(normal, axes[0]), dot(normal, axes[1]), dot(normal, axes[2]));
    vec2 uv = vec2(atan(local.y, local.x) / (2.0 * PI) + 0.5, acos(clamp(local.z, -1.0, 1.0)) / PI);
    vec2 size = vec2(textureSize(heights, 0));
    float level = max(log2(edge * max(1.0 - sphere.w, 0.01) * size.y / PI), 0.0);
    vec2 texel = exp2(level) / size;
    float height = textureLod(heights, uv, level).r;
    vec2 slope = vec2(textureLod(heights, uv + vec2(texel.x, 0.0), level).r,
                      textureLod(heights, uv - vec2(0.0, texel.y), level).r) - height;
    vec3 east = normalize(cross(axes[2], normal) + 1e-6);
    float relief = kind == 1 ? 2.0 * step(0.0, height) : 3.0;
    vec3 tilted = normalize(normal - relief * (slope.x * east + slope.y * cross(normal, east)));

    vec3 surface = kind == 1 ? continents(height, local.z) : paint.rgb * (kind == 2 ? 0.95 + 0.5 * height : 0.8);
    // The night side stays readable.
    float day = smoothstep(-0.12, 0.25, dot(normal, to_sun));
    surface *= mix(0.26 + 0.1 * dot(tilted, -ray), 0.6 + 0.5 * max(dot(tilted, to_sun), 0.0), day);

    vec3 air = vec3(0.35, 0.62, 1.0);
    float lit = paint.a > 0.0 ? 0.2 + 0.8 * day : 0.0;
    surface = mix(surface, air, 0.55 * lit * pow(1.0 - depth, 3.0));
    float halo = 0.7 * lit * pow(clamp(1.0 - (miss - 1.0) / max(paint.a, 1e-5), 0.0, 1.0), 1.5) * step(0.0, along);
    color = mix(vec4(air, 1.0) * halo, vec4(surface, 1.0), cover);
}

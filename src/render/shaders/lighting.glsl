// The light that falls on a surface. All of it includes the exposure.

layout(std140) uniform Light {
    vec4 to_sun, sun, sky, ground;
} lights;

float fifth_power(float x)
{
    return x * x * x * x * x;
}

struct Response {
    vec3 normal, to_eye;
    vec3 diffuse, mirror; // `mirror` is the share reflected head-on.
    float roughness, facing;
};

// GGX with Schlick's terms, times pi: light of 1 shows a white matte surface as 1.
vec3 direct_light(Response s, vec3 to_light, vec3 light)
{
    vec3 halfway = unit(s.to_eye + to_light);
    float lit = max(dot(s.normal, to_light), 0.0), aligned = clamp(dot(s.normal, halfway), 0.0, 1.0);
    float r4 = s.roughness * s.roughness * s.roughness * s.roughness;
    float spread = aligned * aligned * (r4 - 1.0) + 1.0;
    float k = (s.roughness + 1.0) * (s.roughness + 1.0) / 8.0;
    float shine = r4 / (spread * spread * 4.0 * (s.facing * (1.0 - k) + k) * (lit * (1.0 - k) + k));
    vec3 fresnel = mix(s.mirror, vec3(1.0), fifth_power(1.0 - clamp(dot(s.to_eye, halfway), 0.0, 1.0)));
    return mix(s.diffuse, vec3(shine), fresnel) * light * lit;
}

// The surroundings toward `up`, the height of a direction, with the horizon blurred over `blur` of it.
vec3 surroundings(float up, float blur)
{
    return mix(lights.ground.rgb, lights.sky.rgb, clamp(0.5 + 0.5 * up / blur, 0.0, 1.0));
}

vec3 ambient_light(Response s)
{
    vec3 fresnel = mix(s.mirror, max(s.mirror, 1.0 - s.roughness), fifth_power(1.0 - s.facing));
    vec3 reflected = surroundings(reflect(-s.to_eye, s.normal).y, s.roughness);
    return mix(s.diffuse * surroundings(s.normal.y, 1.0), reflected, fresnel);
}

vec3 light_surface(Surface surface, vec3 smooth_normal)
{
    Response s;
    s.normal = surface.normal;
    s.to_eye = toward_eye(surface.position);
    s.diffuse = surface.color * (1.0 - surface.metallic);
    s.mirror = mix(vec3(0.04), surface.color, surface.metallic);
    s.roughness = clamp(surface.roughness, 0.045, 1.0);
    s.facing = clamp(dot(s.normal, s.to_eye), 1e-4, 1.0);
    // A glint far past white would survive the averaging of samples as a sparkle.
    return min(direct_light(s, lights.to_sun.xyz, lights.sun.rgb) + ambient_light(s) * surface.occlusion, 16.0);
}

// What a white matte surface would show.
vec3 light_vertex(vec3 position, vec3 normal)
{
    return lights.sun.rgb * max(dot(normal, lights.to_sun.xyz), 0.0) + surroundings(normal.y, 1.0);
}

vec3 apply_fog(vec3 light, vec3 position)
{
    return light;
}

// Blurs a cube as a surface of some roughness reflects it when seen head-on.

uniform samplerCube source;
uniform vec4 blur;  // The roughness, the number of samples, and the solid angle of one of the source's texels.
uniform vec2 grade; // Factors on the saturation and the brightness.

in vec3 v_ray;
layout(location = 0) out vec4 color;

void main()
{
    const float PI = 3.14159265, GOLDEN_ANGLE = 2.39996323;
    vec3 normal = unit(v_ray);
    vec3 across = unit(cross(normal, abs(normal.y) < 0.999 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0)));
    vec3 up = cross(normal, across);
    float r4 = max(blur.x * blur.x * blur.x * blur.x, 1e-8);
    // Only so large a share of GGX's facets reflect from above the surface.
    float useful = 1.0 / (1.0 + r4);
    vec4 sum = vec4(0.0);
    float i = 0.0;
    do {
        float share = (i + 0.5) / blur.y * useful, aligned = (1.0 - share) / (1.0 + (r4 - 1.0) * share);
        float cosine = 2.0 * aligned - 1.0, sine = sqrt(max(1.0 - cosine * cosine, 0.0));
        vec3 ray = normal * cosine + (across * cos(i * GOLDEN_ANGLE) + up * sin(i * GOLDEN_ANGLE)) * sine;
        // Each sample reads a level whose texels are as large as the patch that it stands for.
        float spread = r4 / (1.0 + (r4 - 1.0) * share), patch_angle = 4.0 * PI * spread * spread / r4 * useful / blur.y;
        sum += vec4(textureLod(source, ray, 0.5 * log2(patch_angle / blur.z) + 0.5).rgb, 1.0) * cosine;
    } while (++i < blur.y);
    vec3 light = sum.rgb / sum.a;
    color = vec4(mix(vec3(dot(light, vec3(0.2126, 0.7152, 0.0722))), light, grade.x) * grade.y, 1.0);
}

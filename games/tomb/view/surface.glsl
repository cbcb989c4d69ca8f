// Every surface of a level. A vertex has its palette colour and, as alpha, its shade; in `uv` how far a sprite's corner
// lies to the camera's right and up; and in `uv1` its entry of the table and its corner, plus 4 if it has a normal.
uniform sampler2DArray atlas;
uniform sampler2D table;
uniform vec3 camera_right, camera_up;
uniform vec4 window;   // The part of the picture in which it shows.
uniform vec4 lighting; // Toward the light, times the contrast; and what is added to every shade.
uniform vec3 water;    // Whether it is tinted, whether it shimmers, and the time.
uniform vec3 look;     // Whether it is the original one; the share of light that a shadow takes; where darkness begins.

void vertex(inout Vertex v)
{
    int corner = int(v.uv1.y + 0.5), texel = 4 * int(v.uv1.x + 0.5) + (corner & 3);
    v.custom = v.uv1.x < -0.5 ? vec4(0.0, 0.0, -1.0, 0.0) : texelFetch(table, ivec2(texel & 1023, texel >> 10), 0);
    v.offset = camera_right * v.uv.x + camera_up * v.uv.y;

    float shade = v.color.a * 8192.0 + lighting.w;
    shade -= corner < 4 ? 0.0 : dot(mat3(v.to_world) * v.normal, lighting.xyz);
    vec3 place = v.to_world * vec4(v.position, 1.0) + eye_position();
    shade += water.y * mix(160.0, 512.0, look.x) * sin(water.z * 3.0 + dot(place, vec3(2.3, 1.1, 1.7)));
    v.custom.w = 2.0 - clamp(shade, 0.0, 8191.0) / 4096.0;
    v.color.a = 1.0;
}

// The bright threads that ripples focus, from 0 to 1.
float caustic(vec3 place)
{
    vec2 p = 4.2 * (place.xz + place.y * vec2(0.35, 0.45));
    p += 0.7 * sin(1.3 * p.yx + vec2(1.1, 0.8) * water.z);
    vec3 waves = sin(vec3(p.x, 0.87 * p.y - 0.5 * p.x, -0.87 * p.y - 0.5 * p.x) * 1.4 + vec3(0.9, 0.6, 1.2) * water.z);
    float thread = 1.0 - min(abs(waves.x + waves.y + waves.z), 1.0);
    return thread * thread * thread;
}

void surface(inout Surface s)
{
    vec4 texel = texture(atlas, s.custom.xyz);
    texel = s.custom.z < -0.5 ? vec4(1.0) : texel;
#ifdef TERN_FRAGMENT_SHADER
    vec2 at = picture_point();
    if (texel.a < 0.5 || any(lessThan(at, window.xy)) || any(greaterThan(at, window.zw))) {
        discard;
    }
#endif
    // The game multiplies colours as they show, not as light. At a multisampled edge the shade may be out of range.
    vec3 shown = clamp(s.custom.w, 0.0, 2.0) * mix(vec3(1.0), vec3(0.6, 0.7, 1.0), water.x);
    shown *= clamp(1.0 - (length(s.position) - look.z) / 16.0, 0.0, 1.0);
    if (water.y > look.x) {
        shown *= 0.94 + 0.28 * caustic(s.position + eye_position());
    }
    vec3 color = max(s.color, 0.0) * texel.rgb / texel.a;
    color = look.x > 0.5 ? srgb_to_linear(linear_to_srgb(color) * shown) : color * pow(shown, vec3(2.2));

    // Its light is baked. Handing it to the renderer as the light on a white surface lets occlusion and shadows dim it.
    s.color = look.x > 0.5 ? color : vec3(1.0);
    s.roughness = 1.0;
    s.metallic = 0.0;
    s.sunlight = color * look.y;
    s.sky_light = s.ground_light = color * (1.0 - 0.97 * look.y * max(dot(s.normal, s.to_sun), 0.0));
}

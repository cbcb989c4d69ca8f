// What every landscape shares. Directions here are on the surface's axes, and `custom` is the way from the eye.

uniform vec4 terrain[7]; // space_paint_aim fills it in.
uniform sampler2D grain;

#define TERRAIN_AXES mat3(terrain[0].xyz, terrain[1].xyz, terrain[2].xyz)
#define TERRAIN_EYE terrain[3].xyz
#define TERRAIN_EYE_REST terrain[4].xyz
#define TERRAIN_ANISOTROPIC (terrain[4].w > 0.5)
#define TERRAIN_EYE_IN_WORLD terrain[5].xyz
#define TERRAIN_COLOR terrain[6].rgb

// Nothing here depends on the chunk, so chunks that share a vertex put it at the same bits.
void vertex(inout Vertex v)
{
    // `min` keeps a compiler from regrouping the sum.
    v.position = min(v.position - TERRAIN_EYE, 1e30) + (v.color.rgb - TERRAIN_EYE_REST);
    v.to_world = mat4x3(terrain[0].xyz, terrain[1].xyz, terrain[2].xyz, TERRAIN_EYE_IN_WORLD - eye_position());
    v.custom = vec4(v.position, 0.0);
    v.color = vec4(1.0);
}

// The grain is laid on along the nearest of 26 directions. Its axes are whole numbers, about 3 long.
struct Sheet {
    mat2x3 axes;
    vec2 place, step_x, step_y;
};

Sheet sheet_along(vec3 direction, vec3 way, vec3 step_x, vec3 step_y)
{
    vec3 u = normalize(direction.xy == vec2(0.0) ? vec3(1.0, 0.0, 0.0) : vec3(-direction.y, direction.x, 0.0));
    mat2x3 axes = mat2x3(round(3.0 * u), round(3.0 * cross(normalize(direction), u)));
    return Sheet(axes, (way + TERRAIN_EYE_REST) * axes, step_x * axes, step_y * axes);
}

// It repeats about every 10 * 4^layer metres. The scale is a power of two, so the eye's place within it is exact.
vec4 grain_at(Sheet sheet, float layer, vec2 drift)
{
    float scale = intBitsToFloat((122 - 2 * int(layer)) << 23);
    vec2 uv = fract(TERRAIN_EYE * scale) * sheet.axes + sheet.place * scale + layer * vec2(0.37, 0.61) + drift;
#if defined(TERN_LOW_QUALITY) && defined(TERN_FRAGMENT_SHADER)
    return texture(grain, uv, -0.6) * 2.0 - 1.004;
#else
    return textureGrad(grain, uv, sheet.step_x * scale, sheet.step_y * scale) * 2.0 - 1.004;
#endif
}

// What the triangles leave out at any distance.
struct Detail {
    vec3 slope;
    float fine, coarse; // Noises that grow finer as the eye comes near.
    float patches;      // One that stays, with patches a kilometre wide.
};

// A landscape's say in one layer: how far it has drifted, and what it makes of the texel.
vec2 layer_drift(float layer, float height);
vec4 layer_texel(float layer, vec4 texel);

vec4 layer_at(Sheet sheet, float layer, float height)
{
    return layer_texel(layer, grain_at(sheet, layer, layer_drift(layer, height)));
}

Detail detail_on(Sheet sheet, float distance, float height)
{
#ifdef TERN_LOW_QUALITY
    // An even layer and an odd one. Each gives way to the next while it does not show.
    vec2 depth = max(0.5 * log2(distance / 7.0), -1.0) + vec2(1.0, 0.0), pair = floor(depth / 2.0);
    vec2 by = sqrt(1.0 - abs(depth - 2.0 * pair - 1.0));
    vec4 sum = layer_at(sheet, 2.0 * pair.x, height) * by.x + layer_at(sheet, 2.0 * pair.y + 1.0, height) * by.y;
#else
    float depth = max(0.5 * log2(distance / 17.0), -1.0), layer = floor(depth), next = depth - layer;
    vec4 sum = 0.75 * (layer_at(sheet, layer, height) * sqrt(1.0 - next) + layer_at(sheet, layer + 1.0, height) +
                       layer_at(sheet, layer + 2.0, height) * next);
#endif
    return Detail(sheet.axes * sum.rg / 3.0, sum.b, sum.a, grain_at(sheet, 5.0, vec2(0.0)).a);
}

Detail detail_at(vec3 way, vec3 up, float height)
{
    vec3 size = abs(up), step_x = dFdx(way), step_y = dFdy(way);
    if (!TERRAIN_ANISOTROPIC) {
        // A plain filter would blur ground that is seen edge on, so meet it halfway.
        float ratio = sqrt(length(step_x) / max(length(step_y), 1e-9));
        step_x /= max(ratio, 1.0);
        step_y *= min(ratio, 1.0);
    }
    size = size / max(size.x, max(size.y, size.z)) - 0.44;
    vec3 first = step(0.0, size) * sign(up), margin = abs(size);
    Detail detail = detail_on(sheet_along(first, way, step_x, step_y), length(way), height);
#ifndef TERN_LOW_QUALITY
    // Near a border the next sheet blends in.
    float nearest = min(margin.x, min(margin.y, margin.z)), share = 0.5 - 0.5 * smoothstep(0.0, 0.012, nearest);
    vec3 second = mix(first, sign(up) - first, equal(margin, vec3(nearest)));
    if (share > 0.0) {
        Detail other = detail_on(sheet_along(second, way, step_x, step_y), length(way), height);
        vec2 by = sqrt(vec2(1.0 - share, share));
        detail = Detail(detail.slope * by.x + other.slope * by.y, dot(vec2(detail.fine, other.fine), by),
                        dot(vec2(detail.coarse, other.coarse), by), dot(vec2(detail.patches, other.patches), by));
    }
#endif
    detail.slope -= up * dot(up, detail.slope);
    return detail;
}

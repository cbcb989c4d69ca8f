// An island of tiles and trees from one atlas, in one draw. The view zooms, and no seam shows between the tiles.
// `atlas --demo FILE.png` saves one frame instead of opening a window, and keeps its cache in the working folder.
#include <stdio.h>
#include <string.h>
#include <tern/asset.h>
#include <tern/gfx.h>
#include <tern/input.h>

enum {
    WIDTH = 960,
    HEIGHT = 540,
    TILE = 64,
    MAP = 48,
};

typedef enum Picture {
    WATER,
    SAND,
    GRASS,
    TREE,
    PICTURES,
} Picture;

typedef struct Tile {
    TernVec3 at; // z is the page.
    TernVec2 uv_min, uv_max;
} Tile;

static const char VERTEX[] = "uniform vec2 scale;\n"
                             "in vec3 a_position;\n"
                             "in vec4 a_uv;\n"
                             "out vec3 uv;\n"
                             "void main() {\n"
                             "    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);\n"
                             "    uv = vec3(mix(a_uv.xy, a_uv.zw, corner), a_position.z);\n"
                             "    gl_Position = vec4((a_position.xy + corner) * scale, 0, 1);\n"
                             "}\n";

// The atlas gives premultiplied linear light, and the back buffer holds sRGB.
static const char FRAGMENT[] = "uniform sampler2DArray pages;\n"
                               "in vec3 uv;\n"
                               "out vec4 color;\n"
                               "void main() {\n"
                               "    vec4 c = texture(pages, uv);\n"
                               "    color = vec4(pow(c.rgb / max(c.a, 1e-3), vec3(1.0 / 2.2)), 1) * c.a;\n"
                               "}\n";

// `u` and `v` run from 0 to 1, and the ground repeats.
static TernColor paint(Picture picture, float u, float v, float grain)
{
    if (picture == TREE) {
        const float leaves = 0.36f + 0.03f * tern_sin(9 * tern_atan2(v - 0.44f, u - 0.44f));
        const float alpha = tern_clamp((leaves - tern_vec2_length((TernVec2){u - 0.44f, v - 0.44f})) * TILE, 0, 1);
        const float shadow = tern_clamp((0.42f - tern_vec2_length((TernVec2){u - 0.56f, v - 0.56f})) * 4, 0, 0.4f);
        const TernColor lit = tern_color_from_hsv(0.36f, 0.7f, 0.7f - 0.3f * (u + v) + 0.08f * grain);
        return tern_color_lerp((TernColor){0, 0, 0, shadow}, lit, alpha);
    }
    const float wave = tern_sin(TERN_TAU * 2 * v + 1.5f * tern_sin(TERN_TAU * u));
    return picture == WATER  ? tern_color_from_hsv(0.56f, 0.7f - 0.06f * wave, 0.75f + 0.03f * wave)
           : picture == SAND ? tern_color_from_hsv(0.12f, 0.35f, 0.86f + 0.08f * grain)
                             : tern_color_from_hsv(0.26f, 0.55f, 0.62f + 0.12f * grain);
}

static TernAtlasData *pack(TernGfx *gfx, const char *cache_folder)
{
    // A game would more often give `.path = "sheet.png"`.
    static TernColor8 sheet[TILE][PICTURES * TILE];
    TernAtlasRect rects[PICTURES];
    TernRandom random = {0};
    for (uint32_t p = 0; p < PICTURES; p++) {
        rects[p] =
            (TernAtlasRect){0, p * TILE, 0, TILE, TILE, p == TREE ? TERN_ATLAS_EDGE_CLAMP : TERN_ATLAS_EDGE_REPEAT};
        for (uint32_t y = 0; y < TILE; y++) {
            for (uint32_t x = 0; x < TILE; x++) {
                const TernColor color = paint((Picture)p, (float)x / TILE, (float)y / TILE, tern_random_float(&random));
                sheet[y][p * TILE + x] = tern_color_pack(color);
            }
        }
    }
    return tern_atlas_data_create(&(TernAtlasDataDesc){
        .sources = &(TernAtlasSource){.image = &(TernImageData){PICTURES * TILE, TILE, sheet[0], NULL}},
        .source_count = 1,
        .rects = rects,
        .rect_count = PICTURES,
        .compress = tern_gfx_supports_format(gfx, TERN_FORMAT_BC3_SRGB),
        .cache_folder = cache_folder,
    });
}

static TernDraw make_island(TernGfx *gfx, const TernAtlasData *atlas)
{
    static const TernVertexLayout layout = {sizeof(Tile),
                                            {{TERN_VERTEX_POSITION, TERN_VERTEX_FLOAT3, offsetof(Tile, at), 0},
                                             {TERN_VERTEX_UV, TERN_VERTEX_FLOAT4, offsetof(Tile, uv_min), 0}}};
    static const TernDrawState state = {
        .blend.mode = TERN_BLEND_PREMULTIPLIED, .depth.mode = TERN_DEPTH_OFF, .raster.cull = TERN_CULL_NONE};
    static Tile tiles[2 * MAP * MAP];
    uint32_t count = 0;
    for (int row = 0; row < MAP; row++) {
        for (int column = 0; column < MAP; column++) {
            const float x = (float)column - MAP / 2.0f, y = (float)row - MAP / 2.0f;
            const float shore = tern_vec2_length((TernVec2){x / 1.8f, y + 0.5f}) + tern_sin(0.6f * x + 0.5f * y);
            const TernAtlasPlace *ground = &atlas->places[shore > 6 ? WATER : shore > 4.6f ? SAND : GRASS];
            const TernAtlasPlace *tree = &atlas->places[TREE];
            tiles[count++] = (Tile){{x, y, (float)ground->page}, ground->uv_min, ground->uv_max};
            if (shore < 4 && tern_hash_u64(count) % 3 == 0) {
                tiles[count++] = (Tile){{x, y, (float)tree->page}, tree->uv_min, tree->uv_max};
            }
        }
    }
    const TernBuffer buffer = tern_buffer_create(gfx, &(TernBufferDesc){.data = tiles, .size = count * sizeof(Tile)});
    return (TernDraw){
        .effect = tern_effect_create(gfx, &(TernEffectDesc){.vertex = VERTEX, .fragment = FRAGMENT, .label = "tiles"}),
        .state = &state,
        .topology = TERN_TOPOLOGY_TRIANGLE_STRIP,
        .streams = {{.buffer = buffer, .layout = &layout, .instance_step = 1}},
        .count = 4,
        .instances = count,
    };
}

static bool run(TernWindow *window, TernGfx *gfx, const char *picture)
{
    TernAtlasData *atlas = pack(gfx, picture ? "atlas_cache" : NULL);
    if (!atlas) {
        return false;
    }
    printf("%u pictures on %u page of %u x %u, %s\n", atlas->place_count, atlas->page_count, atlas->width,
           atlas->height, atlas->from_cache ? "from the cache" : "packed");
    const TernTexture pages = tern_texture_from_atlas(gfx, atlas, "island");
    const TernDraw island = make_island(gfx, atlas);
    tern_atlas_data_destroy(atlas);

    bool fine = tern_effect_set_texture(gfx, island.effect, "pages", pages, NULL);
    float time = 0;
    while (fine && tern_window_poll(window) && !tern_window_key_pressed(window, TERN_KEY_ESCAPE)) {
        const float side = TILE * (1.35f - 0.8f * tern_cos(time / 2));
        time += tern_window_frame_time(window);
        tern_gfx_clear(gfx, (TernColor){0, 0, 0, 1});
        tern_effect_set_vec2(gfx, island.effect, "scale", (TernVec2){2 * side / WIDTH, -2 * side / HEIGHT});
        fine = tern_gfx_draw(gfx, &island);
        tern_gfx_present(gfx);
        if (picture) {
            return fine && tern_texture_save_png(gfx, tern_gfx_back_buffer(gfx), picture);
        }
    }
    return fine;
}

int main(int argc, char **argv)
{
    const char *picture = argc == 3 && strcmp(argv[1], "--demo") == 0 ? argv[2] : NULL;
    if (!picture && (argc > 1 || !tern_display_available())) {
        fprintf(stderr, "usage: atlas, which needs a display, or atlas --demo FILE.png\n");
        return 2;
    }
    TernWindow *window =
        tern_window_create(&(TernWindowDesc){.title = "Atlas", .width = WIDTH, .height = HEIGHT, .hidden = picture});
    const TernGfxDesc desc = {
        .window = window, .virtual_width = WIDTH, .virtual_height = HEIGHT, .fit = TERN_FIT_OVERSCAN};
    TernGfx *gfx = window ? tern_gfx_create(&desc) : NULL;
    const bool fine = gfx && run(window, gfx, picture);
    if (!fine) {
        fprintf(stderr, "%s\n", tern_error());
    }
    tern_gfx_destroy(gfx);
    tern_window_destroy(window);
    return fine ? 0 : 1;
}

// Two effects of the game's own: one raises a flat grid into waves, and one finishes the picture as a sprite.
// `custom_shader --demo FILE.png` saves one frame instead of opening a window.
#include <stdio.h>
#include <string.h>
#include <tern/gfx.h>
#include <tern/input.h>

enum {
    WIDTH = 960,
    HEIGHT = 540,
    CELLS = 120,
};

// The prelude goes before both stages.
static const char WAVE[] = "uniform float time;\n"
                           "float rim(vec2 p) { return 1.0 - smoothstep(3.0, 4.0, length(p)); }\n"
                           "float height(vec2 p) {\n"
                           "    float r = length(p);\n"
                           "    return 0.5 * cos(4.0 * r - 2.0 * time) * exp(-0.45 * r) * rim(p);\n"
                           "}\n";

// An input's name says which attribute it takes, wherever the layout keeps it.
static const char WAVE_VERTEX[] = "uniform mat4 camera;\n"
                                  "in vec2 a_position;\n"
                                  "out vec2 place;\n"
                                  "void main() {\n"
                                  "    place = a_position;\n"
                                  "    gl_Position = camera * vec4(place.x, height(place), place.y, 1.0);\n"
                                  "}\n";

static const char WAVE_FRAGMENT[] =
    "in vec2 place;\n"
    "out vec4 color;\n"
    "void main() {\n"
    "    float h = height(place), e = 0.01;\n"
    "    vec3 normal = normalize(vec3(h - height(place + vec2(e, 0)), e, h - height(place + vec2(0, e))));\n"
    "    float light = max(dot(normal, normalize(vec3(-0.5, 0.8, 0.3))), 0.0);\n"
    "    vec3 paint = mix(vec3(0.1, 0.35, 0.9), vec3(1.0, 0.6, 0.25), smoothstep(-0.2, 0.35, h));\n"
    "    color = vec4(paint * (0.25 + 0.8 * light) + 0.4 * pow(light, 60.0), 1) * smoothstep(4.0, 3.0, "
    "length(place));\n"
    "}\n";

static const char LENS_FRAGMENT[] = "uniform sampler2D sprite_texture;\n"
                                    "in vec2 v_uv;\n"
                                    "out vec4 color;\n"
                                    "void main() {\n"
                                    "    vec4 scene = texture(sprite_texture, v_uv);\n"
                                    "    vec3 sky = mix(vec3(0.2, 0.12, 0.3), vec3(0.03, 0.05, 0.12), v_uv.y);\n"
                                    "    float vignette = 1.0 - 1.3 * dot(v_uv - 0.5, v_uv - 0.5);\n"
                                    "    color = vec4((scene.rgb + sky * (1.0 - scene.a)) * vignette, 1);\n"
                                    "}\n";

static TernDraw make_grid(TernGfx *gfx)
{
    static const TernVertexLayout layout = {sizeof(TernVec2), {{TERN_VERTEX_POSITION, TERN_VERTEX_FLOAT2, 0, 0}}};
    static TernVec2 points[CELLS + 1][CELLS + 1];
    static uint16_t indices[CELLS][CELLS][6];
    for (int z = 0; z <= CELLS; z++) {
        for (int x = 0; x <= CELLS; x++) {
            points[z][x] = (TernVec2){8 * (float)x / CELLS - 4, 8 * (float)z / CELLS - 4};
            for (int i = 0; x < CELLS && z < CELLS && i < 6; i++) {
                const int corners[] = {0, CELLS + 1, 1, 1, CELLS + 1, CELLS + 2};
                indices[z][x][i] = (uint16_t)(z * (CELLS + 1) + x + corners[i]);
            }
        }
    }
    return (TernDraw){
        .effect = tern_effect_create(gfx, &(TernEffectDesc){WAVE_VERTEX, WAVE_FRAGMENT, WAVE, "waves"}),
        .streams = {{.buffer = tern_buffer_create(gfx, &(TernBufferDesc){.data = points, .size = sizeof points}),
                     .layout = &layout}},
        .indices = tern_buffer_create(gfx, &(TernBufferDesc){indices, sizeof indices, .kind = TERN_BUFFER_INDEX16}),
        .count = CELLS * CELLS * 6,
    };
}

static bool run(TernWindow *window, TernGfx *gfx, TernSprites *sprites, const char *picture)
{
    const TernDraw grid = make_grid(gfx);
    const TernEffect lens =
        tern_sprite_effect_create(gfx, &(TernEffectDesc){.fragment = LENS_FRAGMENT, .label = "lens"});
    const TernTexture scene =
        tern_texture_create(gfx, &(TernTextureDesc){WIDTH, HEIGHT, .render_target = true, .samples = 4,
                                                    .depth_buffer = TERN_DEPTH_BUFFER_24});
    const TernMat4 view = tern_mat4_look_at(tern_vec3(0, 3.2f, 5.6f), tern_vec3(0, -0.4f, 0), tern_vec3(0, 1, 0));
    const TernMat4 projection = tern_mat4_perspective(TERN_DEGREES(42), (float)WIDTH / HEIGHT, 0.1f, 50);
    const TernMat4 camera = tern_mat4_mul(&projection, &view);
    bool fine = tern_effect_set_mat4(gfx, grid.effect, "camera", &camera) && tern_effect_is_valid(gfx, lens);

    float time = 0;
    while (fine && tern_window_poll(window) && !tern_window_key_pressed(window, TERN_KEY_ESCAPE)) {
        time += tern_window_frame_time(window);
        tern_gfx_set_target(gfx, scene);
        tern_gfx_clear(gfx, (TernColor){0});
        tern_effect_set_float(gfx, grid.effect, "time", time);
        tern_gfx_draw(gfx, &grid);

        tern_gfx_set_targets(gfx, NULL);
        tern_gfx_clear(gfx, (TernColor){0, 0, 0, 1});
        tern_sprites_begin(sprites, &(TernSpritesDesc){.effect = lens});
        tern_sprites_draw(sprites, scene, 0, 0, TERN_NO_TINT);
        tern_sprites_end(sprites);
        tern_gfx_present(gfx);
        if (picture) {
            const TernGfxStats stats = tern_gfx_last_frame_stats(gfx);
            printf("%llu triangles, %u refused\n", (unsigned long long)stats.primitives, stats.refusals);
            return tern_texture_save_png(gfx, tern_gfx_back_buffer(gfx), picture);
        }
    }
    return fine;
}

int main(int argc, char **argv)
{
    const char *picture = argc == 3 && strcmp(argv[1], "--demo") == 0 ? argv[2] : NULL;
    if (!picture && (argc > 1 || !tern_display_available())) {
        fprintf(stderr, "usage: custom_shader, which needs a display, or custom_shader --demo FILE.png\n");
        return 2;
    }
    TernWindow *window =
        tern_window_create(&(TernWindowDesc){.title = "Waves", .width = WIDTH, .height = HEIGHT, .hidden = picture});
    const TernGfxDesc desc = {
        .window = window, .virtual_width = WIDTH, .virtual_height = HEIGHT, .fit = TERN_FIT_OVERSCAN};
    TernGfx *gfx = window ? tern_gfx_create(&desc) : NULL;
    TernSprites *sprites = gfx ? tern_sprites_create(gfx) : NULL;
    const bool fine = sprites && run(window, gfx, sprites, picture);
    if (!fine) {
        fprintf(stderr, "%s\n", tern_error());
    }
    tern_sprites_destroy(sprites);
    tern_gfx_destroy(gfx);
    tern_window_destroy(window);
    return fine ? 0 : 1;
}

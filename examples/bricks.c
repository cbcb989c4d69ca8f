// A whole 2D game on the graphics device alone: no world, no files.
// The mouse or the arrows steer, a click or Space serves, F is full screen and Escape quits.
// `bricks --demo FILE.png` plays itself unseen for twenty seconds of game time and saves the last frame.
#include <stdio.h>
#include <string.h>
#include <tern/gfx.h>
#include <tern/input.h>

enum {
    WIDTH = 320,
    HEIGHT = 200,
    COLUMNS = 12,
    ROWS = 6,
    SPARKS = 96,
    PADDLE_Y = 184,
};

static const float STEP = 1.0f / 240;
static const TernColor8 ROW_COLORS[ROWS] = {{239, 83, 80, 255},   {255, 152, 56, 255}, {255, 213, 79, 255},
                                            {102, 204, 120, 255}, {66, 165, 245, 255}, {171, 120, 230, 255}};

typedef struct Spark {
    TernVec2 position, velocity;
    float life;
    int row;
} Spark;

typedef struct Game {
    bool broken[ROWS][COLUMNS], served;
    float paddle;
    TernVec2 ball, velocity;
    int score, lives, bricks;
    Spark sparks[SPARKS];
    int next_spark;
} Game;

// One atlas: a brick, the ball, and letters of 3 by 5 texels, each row an octal digit.
static const char LETTERS[] = "0123456789ACEGIKLMOPRSTVY";
static const unsigned GLYPHS[] = {075557, 026227, 071747, 071717, 055711, 074717, 074757, 071111, 075757,
                                  075717, 025755, 034443, 074647, 034553, 072227, 055655, 044447, 057755,
                                  025552, 065644, 065655, 034216, 072222, 055552, 055222};
static const TernRect BRICK = {0, 0, 24, 8}, BALL = {24, 0, 6, 6};

static TernTexture make_atlas(TernGfx *gfx)
{
    TernColor8 texels[16][128] = {0};
    for (int y = 0; y < 8; y++) {
        for (int x = 0; x < 24; x++) {
            const int rim = x == 23 || y == 7 ? 130 : 210;
            const uint8_t shade = (uint8_t)(x == 0 || y == 0 ? 255 : rim);
            texels[y][x] = (TernColor8){shade, shade, shade, 255};
            if ((2 * x - 5) * (2 * x - 5) + (2 * y - 5) * (2 * y - 5) < 36) {
                texels[y][24 + x] = TERN_NO_TINT;
            }
        }
    }
    for (size_t i = 0; i < 15 * TERN_COUNT(GLYPHS); i++) {
        if (GLYPHS[i / 15] >> (14 - i % 15) & 1) {
            texels[8 + i % 15 / 3][i / 15 * 4 + i % 3] = TERN_NO_TINT;
        }
    }
    return tern_texture_create(gfx, &(TernTextureDesc){.width = 128, .height = 16, .pixels = texels});
}

static TernVec2 brick_corner(int row, int column)
{
    return (TernVec2){(float)(5 + 26 * column), (float)(30 + 10 * row)};
}

static bool break_brick(Game *game, TernVec2 at)
{
    const int column = (int)(at.x - 4) / 26, row = (int)(at.y - 29) / 10;
    if (at.y < 29 || row >= ROWS || column >= COLUMNS || game->broken[row][column]) {
        return false;
    }
    game->broken[row][column] = true;
    game->bricks++;
    game->score += 10 * (ROWS - row);
    for (int i = 0; i < 12; i++) {
        const float angle = (float)(i + game->bricks) * 2.4f, speed = (float)(15 + 4 * i);
        game->sparks[game->next_spark++ % SPARKS] =
            (Spark){at, {speed * tern_cos(angle), speed * tern_sin(angle)}, 1, row};
    }
    return true;
}

static void launch(Game *game, float angle)
{
    const float speed = (float)(140 + game->bricks);
    game->velocity = (TernVec2){speed * tern_sin(angle), -speed * tern_cos(angle)};
}

static void step(Game *game)
{
    for (Spark *spark = game->sparks; spark < game->sparks + SPARKS; spark++) {
        spark->velocity.y += 160 * STEP;
        spark->position.x += spark->velocity.x * STEP;
        spark->position.y += spark->velocity.y * STEP;
        spark->life = tern_max(spark->life - STEP, 0);
    }
    if (!game->served) {
        game->ball = (TernVec2){game->paddle, PADDLE_Y - 4};
        return;
    }
    const TernVec2 next = {game->ball.x + game->velocity.x * STEP, game->ball.y + game->velocity.y * STEP};
    if (next.x < 3 || next.x > WIDTH - 3 || break_brick(game, (TernVec2){next.x, game->ball.y})) {
        game->velocity.x = -game->velocity.x;
    } else if (next.y < 19 || break_brick(game, next)) {
        game->velocity.y = -game->velocity.y;
    } else if (game->velocity.y > 0 && tern_abs(next.y - PADDLE_Y) < 3 && tern_abs(next.x - game->paddle) < 24) {
        launch(game, (next.x - game->paddle) / 22);
    } else {
        game->ball = next;
    }
    if (game->ball.y > HEIGHT + 8) {
        game->lives--;
        game->served = false;
    } else if (!memchr(game->broken, false, sizeof game->broken)) {
        memset(game->broken, 0, sizeof game->broken);
        game->served = false;
    }
}

static void control(Game *game, float paddle, bool serve)
{
    game->paddle = tern_clamp(paddle, 20, WIDTH - 20);
    if (serve && game->lives == 0) {
        *game = (Game){.paddle = game->paddle, .lives = 3};
    } else if (serve && !game->served) {
        game->served = true;
        game->ball = (TernVec2){game->paddle, PADDLE_Y - 4};
        launch(game, 0.4f);
    }
}

static void draw_text(TernSprites *sprites, TernTexture atlas, const char *text, float x, float y)
{
    for (int i = 0; text[i]; i++) {
        const char *letter = strchr(LETTERS, text[i]);
        if (letter) {
            tern_sprites_draw_with(sprites, .texture = atlas, .source = {(float)(4 * (letter - LETTERS)), 8, 3, 5},
                                   .position = {x + 8 * (float)i, y}, .scale = {2, 2});
        }
    }
}

static void draw(const Game *game, TernGfx *gfx, TernSprites *sprites, TernTexture atlas)
{
    tern_gfx_clear(gfx, (TernColor){0.07f, 0.08f, 0.16f, 1});
    tern_sprites_begin(sprites, &(TernSpritesDesc){.sampler.filter = TERN_TEXTURE_FILTER_NEAREST});
    tern_sprites_fill(sprites, (TernRect){0, 0, WIDTH, 16}, (TernColor8){38, 42, 74, 255});
    for (int i = 0; i < ROWS * COLUMNS; i++) {
        if (!game->broken[i / COLUMNS][i % COLUMNS]) {
            tern_sprites_draw_with(sprites, .texture = atlas, .source = BRICK, .tint = ROW_COLORS[i / COLUMNS],
                                   .position = brick_corner(i / COLUMNS, i % COLUMNS));
        }
    }
    for (const Spark *spark = game->sparks; spark < game->sparks + SPARKS; spark++) {
        tern_sprites_draw_with(sprites, .texture = atlas, .source = BRICK, .position = spark->position,
                               .size = {4 * spark->life, 4 * spark->life}, .origin = {12, 4},
                               .rotation = 9 * spark->life, .tint = ROW_COLORS[spark->row]);
    }
    tern_sprites_draw_with(sprites, .texture = atlas, .source = BRICK, .position = {game->paddle, PADDLE_Y},
                           .size = {40, 6}, .origin = {12, 0});
    tern_sprites_draw_with(sprites, .texture = atlas, .source = BALL, .position = game->ball, .origin = {3, 3});
    for (int i = 0; i < game->lives; i++) {
        tern_sprites_draw_with(sprites, .texture = atlas, .source = BALL, .position = {(float)(WIDTH - 11 - 9 * i), 5});
    }
    char score[32];
    snprintf(score, sizeof score, "SCORE %d", game->score);
    draw_text(sprites, atlas, score, 5, 3);
    if (!game->served) {
        draw_text(sprites, atlas, game->lives ? "CLICK TO PLAY" : "  GAME OVER", 109, 125);
    }
    tern_sprites_end(sprites);
}

static void play(Game *game, TernWindow *window, TernGfx *gfx, TernSprites *sprites, TernTexture atlas)
{
    float due = 0, last_mouse = 0;
    while (tern_window_poll(window) && !tern_window_key_pressed(window, TERN_KEY_ESCAPE)) {
        if (tern_window_key_pressed(window, TERN_KEY_F)) {
            tern_window_set_fullscreen(window, !tern_window_fullscreen(window));
        }
        const float seconds = tern_min(tern_window_frame_time(window), 0.1f);
        const TernVec2 mouse = tern_window_mouse_position(window);
        const int keys = tern_window_key_down(window, TERN_KEY_RIGHT) - tern_window_key_down(window, TERN_KEY_LEFT);
        const float paddle = mouse.x != last_mouse ? tern_gfx_window_to_logical(gfx, mouse).x : game->paddle;
        last_mouse = mouse.x;
        control(game, paddle + 240 * seconds * (float)keys,
                tern_window_button_pressed(window, TERN_MOUSE_LEFT) || tern_window_key_pressed(window, TERN_KEY_SPACE));
        due += seconds;
        while (due >= STEP) {
            due -= STEP;
            step(game);
        }
        draw(game, gfx, sprites, atlas);
        tern_gfx_present(gfx);
    }
}

int main(int argc, char **argv)
{
    const char *picture = argc == 3 && strcmp(argv[1], "--demo") == 0 ? argv[2] : NULL;
    if (!picture && (argc > 1 || !tern_display_available())) {
        fprintf(stderr, "usage: bricks, which needs a display, or bricks --demo FILE.png\n");
        return 2;
    }
    TernWindow *window =
        tern_window_create(&(TernWindowDesc){.title = "Bricks", .width = 960, .height = 600, .hidden = picture});
    const TernGfxDesc desc = {
        .window = window, .virtual_width = WIDTH, .virtual_height = HEIGHT, .fit = TERN_FIT_LETTERBOX};
    TernGfx *gfx = window ? tern_gfx_create(&desc) : NULL;
    TernSprites *sprites = gfx ? tern_sprites_create(gfx) : NULL;
    bool fine = sprites != NULL;
    Game game = {.paddle = WIDTH / 2.0f, .lives = 3};
    if (fine && picture) {
        for (int i = 0; i < 20 * 240; i++) {
            control(&game, game.ball.x + 9 * tern_sin((float)i * STEP), true);
            step(&game);
        }
        draw(&game, gfx, sprites, make_atlas(gfx));
        fine = tern_texture_save_png(gfx, tern_gfx_back_buffer(gfx), picture);
        printf("%u draw calls, %u refused\n", tern_gfx_stats(gfx).draw_calls, tern_gfx_stats(gfx).refusals);
    } else if (fine) {
        play(&game, window, gfx, sprites, make_atlas(gfx));
    } else {
        fprintf(stderr, "%s\n", tern_error());
    }
    printf("score %d, lives %d\n", game.score, game.lives);
    tern_sprites_destroy(sprites);
    tern_gfx_destroy(gfx);
    tern_window_destroy(window);
    return fine ? 0 : 1;
}

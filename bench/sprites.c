#include "sprites.h"

#include "draw.h"

#include <SDL.h>
#include <epoxy/gl.h>
#include <tern/gfx.h>

enum {
    WIDTH = 1280,
    HEIGHT = 720,
    SIDE = 8,
    PICTURE_BYTES = WIDTH * HEIGHT * 4,
};

typedef struct Sprite {
    float x, y;
    TernColor8 tint;
} Sprite;

typedef struct Work {
    Sprite *sprites;
    size_t count;
    TernColor8 texels[SIDE * SIDE];
    TernColor8 *picture; // Top row first.
} Work;

// Whole positions, and texels that are either clear or full in each channel, leave nothing for rounding to decide.
static Work make_work(size_t count)
{
    Work work = {.sprites = tern_alloc(count * sizeof(Sprite)), .count = count, .picture = tern_alloc(PICTURE_BYTES)};
    for (size_t i = 0; i < count; i++) {
        const uint64_t bits = tern_hash_u64(i + 1);
        work.sprites[i] = (Sprite){(float)((uint16_t)bits % (WIDTH - SIDE)),
                                   (float)((uint16_t)(bits >> 16) % (HEIGHT - SIDE)),
                                   {(uint8_t)(bits >> 32), (uint8_t)(bits >> 40), (uint8_t)(bits >> 48), 255}};
    }
    for (int i = 0; i < SIDE * SIDE; i++) {
        work.texels[i] = i % 7 ? (TernColor8){255, i < 20 ? 0 : 255, 255, 255} : (TernColor8){0};
    }
    return work;
}

static void finish_work(BenchRun *run, Work *work)
{
    for (size_t i = 0; i < (size_t)WIDTH * HEIGHT; i++) {
        const TernColor8 pixel = work->picture[i];
        run->result += (i % 1021 + 1) * (pixel.r + 2u * pixel.g + 3u * pixel.b);
    }
    tern_free(work->sprites);
    tern_free(work->picture);
}

static TernWindow *open_window(void)
{
    return tern_window_create(&(TernWindowDesc){.width = 64, .height = 64, .hidden = true, .no_vsync = true});
}

// Tern.

typedef struct Ours {
    TernGfx *gfx;
    TernSprites *batch;
    TernTexture texture;
    const Work *work;
} Ours;

static void our_frame(void *user)
{
    const Ours ours = *(const Ours *)user;
    const Work *work = ours.work;
    tern_gfx_clear(ours.gfx, (TernColor){0, 0, 0, 1});
    tern_sprites_begin(ours.batch, &(TernSpritesDesc){.sampler.filter = TERN_TEXTURE_FILTER_NEAREST});
    for (const Sprite *sprite = work->sprites, *end = sprite + work->count; sprite < end; sprite++) {
        tern_sprites_draw(ours.batch, ours.texture, sprite->x, sprite->y, sprite->tint);
    }
    tern_sprites_end(ours.batch);
    glFlush();
}

bool sprites_tern(BenchRun *run)
{
    TernWindow *window = open_window();
    Ours ours = {0};
    ours.gfx = window ? tern_gfx_create(&(TernGfxDesc){.window = window}) : NULL;
    ours.batch = ours.gfx ? tern_sprites_create(ours.gfx) : NULL;
    const bool runs = ours.batch != NULL;
    if (runs) {
        Work work = make_work(run->count);
        const TernTexture target =
            tern_texture_create(ours.gfx, &(TernTextureDesc){WIDTH, HEIGHT, .render_target = true});
        ours.texture = tern_texture_create(ours.gfx, &(TernTextureDesc){SIDE, SIDE, .pixels = work.texels});
        tern_gfx_set_target(ours.gfx, target);
        ours.work = &work;
        bench_time_frames(run, (BenchFrames){.draw = our_frame, .user = &ours});
        tern_texture_read(ours.gfx, target, NULL, work.picture, PICTURE_BYTES);
        finish_work(run, &work);
    }
    tern_sprites_destroy(ours.batch);
    tern_gfx_destroy(ours.gfx);
    tern_window_destroy(window);
    return runs;
}

// SDL2's OpenGL renderer, with its batching on.

typedef struct Peer {
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    const Work *work;
} Peer;

static void sdl_frame(void *user)
{
    const Peer peer = *(const Peer *)user;
    const Work *work = peer.work;
    SDL_RenderClear(peer.renderer);
    for (const Sprite *sprite = work->sprites, *end = sprite + work->count; sprite < end; sprite++) {
        SDL_SetTextureColorMod(peer.texture, sprite->tint.r, sprite->tint.g, sprite->tint.b);
        SDL_RenderCopyF(peer.renderer, peer.texture, NULL, &(SDL_FRect){sprite->x, sprite->y, SIDE, SIDE});
    }
    SDL_RenderFlush(peer.renderer);
    glFlush();
}

bool sprites_sdl(BenchRun *run)
{
    // An unused window of ours starts the video driver that the other contenders get.
    TernWindow *starter = open_window();
    if (!starter) {
        return false;
    }
    SDL_SetHint(SDL_HINT_RENDER_DRIVER, "opengl");
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    SDL_GL_ResetAttributes();
    SDL_Window *window = SDL_CreateWindow("sprites", 0, 0, 64, 64, SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN);
    Peer peer = {window ? SDL_CreateRenderer(window, -1, SDL_RENDERER_ACCELERATED) : NULL, NULL, NULL};
    if (peer.renderer) {
        Work work = make_work(run->count);
        SDL_Texture *target =
            SDL_CreateTexture(peer.renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_TARGET, WIDTH, HEIGHT);
        peer.texture = SDL_CreateTexture(peer.renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, SIDE, SIDE);
        SDL_UpdateTexture(peer.texture, NULL, work.texels, SIDE * 4);
        SDL_SetTextureBlendMode(peer.texture, SDL_BLENDMODE_BLEND);
        SDL_SetRenderTarget(peer.renderer, target);
        SDL_SetRenderDrawColor(peer.renderer, 0, 0, 0, 255);
        peer.work = &work;
        bench_time_frames(run, (BenchFrames){.draw = sdl_frame, .user = &peer});
        SDL_RenderReadPixels(peer.renderer, NULL, SDL_PIXELFORMAT_RGBA32, work.picture, WIDTH * 4);
        finish_work(run, &work);
        SDL_SetRenderTarget(peer.renderer, NULL); // SDL leaks commands if it has to do this itself.
        SDL_DestroyRenderer(peer.renderer);
    } else {
        tern_set_error("%s", SDL_GetError());
    }
    if (window) {
        SDL_DestroyWindow(window);
    }
    tern_window_destroy(starter);
    return peer.renderer != NULL;
}

// The floor: the game's own array, uploaded as it is, and one instanced draw.

static void use_floor_program(void)
{
    bench_use_program(
        "layout(location = 0) in vec2 corner; layout(location = 1) in vec4 tint; out vec2 uv; out vec4 color;"
        "void main() { uv = vec2(gl_VertexID & 1, gl_VertexID >> 1); color = tint;"
        "gl_Position = vec4((corner + 8.0 * uv) / vec2(640.0, 360.0) - 1.0, 0.0, 1.0); }",
        "uniform sampler2D image; in vec2 uv; in vec4 color; out vec4 pixel;"
        "void main() { pixel = texture(image, uv) * color; }");
}

// Destroying the context frees every GL object.
static void bind_floor_objects(const Work *work)
{
    GLuint texture = 0, array = 0, buffer = 0;
    bench_bind_target(WIDTH, HEIGHT);
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, SIDE, SIDE, 0, GL_RGBA, GL_UNSIGNED_BYTE, work->texels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);

    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, sizeof(Sprite), NULL);
    glVertexAttribPointer(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(Sprite), (const void *)offsetof(Sprite, tint));
    for (GLuint i = 0; i < 2; i++) {
        glVertexAttribDivisor(i, 1);
        glEnableVertexAttribArray(i);
    }
}

static void floor_frame(void *user)
{
    const Work *work = user;
    glClear(GL_COLOR_BUFFER_BIT);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(work->count * sizeof(Sprite)), work->sprites, GL_STREAM_DRAW);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)work->count);
    glFlush();
}

bool sprites_floor(BenchRun *run)
{
    TernWindow *window = open_window();
    if (!window) {
        return false;
    }
    Work work = make_work(run->count);
    use_floor_program();
    bind_floor_objects(&work);
    bench_time_frames(run, (BenchFrames){.draw = floor_frame, .user = &work});
    glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, work.picture);
    finish_work(run, &work);
    tern_window_destroy(window);
    return true;
}

// The films that play and wait, from request to end.
#include "player.h"

#include "projector.h"
#include "soundtrack.h"

#include <string.h>
#include <tern/input.h>
#include <tern/save.h>

// A longer frame is a hitch, as when a level loads, and must not swallow a part of the film.
static const double MAX_STEP = 0.25;

typedef struct Film {
    TernFilmRequest request;
    Reel *reel; // Null while it waits for the screen.
    const Picture *picture;
    Soundtrack sound;
    Slide slide;
    double clock;
    bool started;
} Film;

typedef struct Player {
    Film films[TERN_MAX_FILMS]; // In the order of asking.
    size_t count;
    Projector projector;
    TERN_ARRAY(TernAsset) textures;   // That films have drawn to. Each keeps its last picture.
    TERN_ARRAY(TernTexture) unwanted; // To destroy when a frame is next drawn.
} Player;

static void close_film(Player *player, size_t index)
{
    Film *film = &player->films[index];
    tern_sound_feed_close(film->sound.feed);
    tern_reel_close(film->reel);
    if (film->slide.texture.generation) {
        tern_array_push(&player->unwanted, film->slide.texture);
    }
    memmove(film, film + 1, (--player->count - index) * sizeof *film);
}

static void destroy_player(void *owner)
{
    Player *player = *(Player **)owner;
    tern_array_free(&player->textures);
    tern_array_free(&player->unwanted);
    tern_free(player);
}

TERN_RESOURCE(TernFilmPlayer, presentation, destroy(destroy_player), opaque(Player *, player));

static void report_end(TernWorld *world, const TernFilmRequest *request, TernFilmEnd end)
{
    if (end == TERN_FILM_FAILED) {
        tern_log(TERN_LOG_WARNING, "%s; the film is skipped", tern_error());
    }
    tern_send(world, (TernFilmEndEvent, .file = request->file, .texture = request->options.texture, .end = end));
}

static void end_film(Player *player, TernWorld *world, size_t index, TernFilmEnd end)
{
    report_end(world, &player->films[index].request, end);
    close_film(player, index);
}

// The first film in that place, of that file unless it is zero. Gives `count` if there is none.
static size_t find_film(const Player *player, TernAsset texture, TernAsset file)
{
    size_t i = 0;
    while (i < player->count && (player->films[i].request.options.texture.id != texture.id ||
                                 (file.id && player->films[i].request.file.id != file.id))) {
        i++;
    }
    return i;
}

static size_t screen_film(const Player *player)
{
    return find_film(player, (TernAsset){0}, (TernAsset){0});
}

static void take_request(Player *player, TernWorld *world, const TernFilmRequest *request)
{
    const TernAsset texture = request->options.texture;
    if (request->file.id && find_film(player, texture, request->file) < player->count) {
        return;
    }
    size_t old = 0;
    while ((texture.id || !request->file.id) && (old = find_film(player, texture, (TernAsset){0})) < player->count) {
        end_film(player, world, old, TERN_FILM_SKIPPED);
    }
    if (!request->file.id) {
        return;
    }
    const char *path = tern_asset_name(world, request->file);
    if (path && player->count < TERN_MAX_FILMS) {
        player->films[player->count++] = (Film){.request = *request, .sound.silent = request->options.muted};
        return;
    }
    (void)(path ? tern_set_error("%s: %d films already play or wait", path, TERN_MAX_FILMS)
                : tern_set_error("a TernFilmRequest has a file that tern_asset did not name"));
    report_end(world, request, TERN_FILM_FAILED);
}

TERN_SYSTEM(choose_films, world(world), write_res(TernFilmPlayer, owner), receive(TernFilmRequest, requests, count),
            receive(TernFilmEndEvent, ended, ended_count), send(TernFilmEndEvent), res(TernControls, controls),
            optional_res(TernReplay, replay))
{
    Player *player = owner->player;
    // In a replay the record says when a film was skipped.
    for (size_t i = 0; replay && replay->state == TERN_REPLAY_PLAYING && i < ended_count; i++) {
        const size_t index = find_film(player, ended[i].texture, ended[i].file);
        if (index < player->count) {
            close_film(player, index);
        }
    }
    const size_t shown = screen_film(player);
    if (shown < player->count && !player->films[shown].request.options.unskippable &&
        tern_frame_action(controls, 0, "skip_film").pressed) {
        end_film(player, world, shown, TERN_FILM_SKIPPED);
    }
    for (size_t i = 0; i < count; i++) {
        take_request(player, world, &requests[i]);
    }
}

typedef struct Step {
    double dt;
    bool paused, wait;
} Step;

static ReelState advance(Film *film, const TernWorld *world, Step step)
{
    if (!film->reel) {
        film->reel =
            tern_reel_open(tern_asset_files(world), tern_asset_name(world, film->request.file), &film->request.options);
    }
    if (film->sound.feed) {
        tern_sound_feed_pause(film->sound.feed, step.paused);
    }
    if (film->started && !step.paused) {
        film->clock = tern_soundtrack_clock(&film->sound, film->reel, film->clock, step.dt);
    }
    const ReelState state = tern_reel_advance(film->reel, film->clock, step.wait, &film->picture);
    film->started = state != REEL_OPENING;
    if (state == REEL_PLAYING && !step.paused) {
        tern_soundtrack_fill(&film->sound, film->reel, world, film->clock);
    }
    return state;
}

static bool paint_texture(Player *player, TernCanvas *canvas, Film *film)
{
    const TernAsset texture = film->request.options.texture;
    if (!texture.id || !canvas->drawing || tern_gfx_is_lost(canvas->gfx)) {
        return true;
    }
    size_t i = 0;
    while (i < player->textures.count && player->textures.items[i].id != texture.id) {
        i++;
    }
    if (i == player->textures.count) {
        tern_array_push(&player->textures, texture);
    }
    return tern_project_on_texture(&player->projector, canvas, &film->slide, film->picture, texture);
}

static void tend_textures(Player *player, TernCanvas *canvas, const TernWorld *world)
{
    while (canvas->drawing && player->unwanted.count) {
        tern_texture_destroy(canvas->gfx, tern_array_pop(&player->unwanted));
    }
    // The renderer frees what nobody asks for.
    for (size_t i = 0; i < player->textures.count; i++) {
        tern_canvas_texture(canvas, world, player->textures.items[i]);
    }
}

TERN_SYSTEM(play_films, world(world), write_res(TernFilmPlayer, owner), write_res(TernFilms, films),
            write_res(TernCanvas, canvas), write_res(TernControls, controls), res(TernFrame, frame),
            res(TernOptions, options), optional_res(TernMixer, mixer), send(TernFilmEndEvent))
{
    Player *player = owner->player;
    // A headless run is not bound to real time, so it shows the same pictures on every machine.
    const Step step = {.dt = options->headless ? frame->dt : TERN_MIN(frame->dt, MAX_STEP),
                       .paused = films->paused || (mixer && mixer->paused),
                       .wait = options->headless || (frame->last && options->screenshot)};
    for (size_t i = 0; i < player->count;) {
        Film *film = &player->films[i];
        if (!film->request.options.texture.id && i != screen_film(player)) {
            i++;
            continue;
        }
        ReelState state = advance(film, world, step);
        state = paint_texture(player, canvas, film) ? state : REEL_FAILED;
        if (state == REEL_FINISHED || state == REEL_FAILED) {
            end_film(player, world, i, state == REEL_FAILED ? TERN_FILM_FAILED : TERN_FILM_FINISHED);
        } else {
            i++;
        }
    }
    tend_textures(player, canvas, world);

    const Film *shown = screen_film(player) < player->count ? &player->films[screen_film(player)] : NULL;
    if (shown) {
        tern_enter_context(controls, "film", .exclusive = true);
    } else if (films->showing.id) {
        tern_leave_context(controls, "film");
    }
    films->showing = shown ? shown->request.file : (TernAsset){0};
    films->seconds = shown ? shown->clock : 0;
}

TERN_SYSTEM(draw_film, world(world), write_res(TernFilmPlayer, owner), write_res(TernCanvas, canvas),
            send(TernFilmEndEvent))
{
    Player *player = owner->player;
    const size_t shown = screen_film(player);
    if (shown == player->count || !canvas->drawing || tern_gfx_is_lost(canvas->gfx)) {
        return;
    }
    Film *film = &player->films[shown];
    if (!tern_project_on_screen(&player->projector, canvas->gfx, &film->slide, film->picture)) {
        end_film(player, world, shown, TERN_FILM_FAILED);
    }
}

// Reels read the app's files and feeds use its sound card, so both end before the resources do.
TERN_SYSTEM(close_films, write_res(TernFilmPlayer, owner), write_res(TernControls, controls))
{
    while (owner->player->count) {
        close_film(owner->player, owner->player->count - 1);
    }
    tern_leave_context(controls, "film");
}

static bool setup(TernApp *app, const void *argument)
{
    (void)argument;
    static const TernControl SKIPS[] = {TERN_KEY_ESCAPE, TERN_KEY_ENTER, TERN_KEY_SPACE,
                                        TERN_MOUSE_LEFT, TERN_PAD_SOUTH, TERN_PAD_START};
    for (size_t i = 0; i < TERN_COUNT(SKIPS); i++) {
        tern_bind(app, "skip_film", SKIPS[i], .context = "film", .frame_only = true);
    }
    tern_set_resource(tern_app_world(app), (TernFilmPlayer, .player = TERN_NEW(Player)));
    tern_set_resource(tern_app_world(app), (TernFilms));
    // After every frame system that may ask for a film, and before the scene that shows their textures.
    return tern_add_stage(app, .name = "Films", .after = {TERN_FRAME_PREPARE}) &&
           tern_add_system(app, choose_films, .stage = "Films", .before = {"play_films"}, .main_thread = true) &&
           tern_add_system(app, play_films, .stage = "Films", .main_thread = true) &&
           tern_add_system(app, draw_film, .stage = TERN_FRAME_DRAW, .after = {"draw_scene"}, .before = {TERN_OVERLAY},
                           .main_thread = true) &&
           tern_add_system(app, close_films, .stage = TERN_TEARDOWN);
}

const TernFeature *tern_film_player_feature(void)
{
    static const TernFeature feature = {
        .name = "film_player", .setup = setup, .needs = {"render", "controls"}, .presentation = true};
    return &feature;
}

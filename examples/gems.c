// A whole game: title, play, sound, score, pause, settings and a save. Gather gems for a minute. Each one wakes a mine
// and a quick run of them counts for more. Dash through mines to break them; otherwise they cost five seconds.
#include <tern/tern.h>

#define ARENA 9.0f
#define ROUND_SECONDS 60.0f
#define DASH_SECONDS 0.25f
#define DASH_EVERY 1.2f

TERN_ENUM(Phase, TITLE, PLAYING, PAUSED, OVER);
TERN_RESOURCE(Game, (Phase, phase), (int, score), (int, best), (int, streak), (float, left), (float, since_gem),
              (float, since_dash), (TernVec3, player));
TERN_EVENT(Choice, (Phase, phase), (bool, restart)); // How the menus reach the simulation.
TERN_COMPONENT(Player, (TernVec3, velocity));
TERN_COMPONENT(Mine, (TernVec3, velocity), (float, age));
TERN_TAG(Gem);
TERN_QUERY(Mines, entity(id), with(Mine));

static TernVec3 on_circle(float angle, float radius, float height)
{
    return (TernVec3){radius * tern_cos(angle), height, radius * tern_sin(angle)};
}

static void burst(TernWorld *world, TernVec3 at, TernColor8 color)
{
    tern_spawn(world, (TernTransform, .position = at),
               (TernEmitter, .burst = 50, .lifetime = {0.3f, 0.7f}, .spread = TERN_PI, .speed = {3, 9}, .drag = 4,
                .size = {0.15f, 0.35f}, .additive = true, .brightness = 3, .despawn = true,
                .colors = {{0, color}, {1, {color.r, color.g, color.b, 0}}}));
}

// Moves something, and bounces it off the rim.
static void roll(TernTransform *t, TernVec3 *velocity, float dt)
{
    const TernVec3 flat = {t->position.x, 0, t->position.z}, out = tern_vec3_normalize(flat);
    if (tern_vec3_length(flat) > ARENA - 0.6f && tern_vec3_dot(*velocity, out) > 0) {
        *velocity = tern_vec3_reflect(*velocity, out);
    }
    tern_translate(t, tern_vec3_scale(*velocity, dt));
}

TERN_SYSTEM(setup, commands(world), res(TernOptions, options))
{
    tern_spawn(world, (TernTransform, .position = {0, 17, 13}),
               (TernCamera, .look_at = {0, 0, 0.8f}, .background = TERN_RGB(0x0b1024)));
    tern_spawn(world, (TernSun, .direction = {-1, -3, -1}));
    tern_spawn(world, (TernModel, .asset = TERN_CYLINDER, .tint = TERN_RGB(0x2b3868)),
               (TernTransform, .position = {0, -0.5f, 0}, .scale = {2 * ARENA + 1, 1, 2 * ARENA + 1}));
    for (int i = 0; i < 48; i++) {
        tern_spawn(
            world, (TernModel, .asset = TERN_SPHERE, .tint = TERN_RGB(0x7fb2ff), .unlit = true),
            (TernTransform, .position = on_circle((float)i * TERN_PI / 24, ARENA, 0.1f), .scale = {0.3f, 0.3f, 0.3f}));
    }
    tern_spawn(world, (Player), (TernModel, .asset = TERN_SPHERE), (TernTransform, .position = {0, 0.5f, 0}),
               (TernPointLight, .color = TERN_RGB(0x9fd0ff), .range = 5));
    for (int i = 0; i < 3; i++) {
        tern_spawn(world, (Gem), (TernModel, .asset = TERN_CUBE),
                   (TernMaterial, .color = TERN_RGB(0xffbe46), .emissive = TERN_RGB(0xc07000), .roughness = 0.2f),
                   (TernTransform, .position = on_circle((float)i * 2.1f, 6, 0.6f), .scale = {0.65f, 0.65f, 0.65f}));
    }
    if (!options->headless) {
        tern_resume_slot(world, "auto");
    }
}

TERN_SYSTEM(direct, commands(world), write_res(Game, game), res(TernInput, input), res(TernTime, time),
            receive(Choice, choices, count), query(Mines, mines), res(TernOptions, options), send(TernSoundRequest))
{
    const Phase was = game->phase;
    game->phase = count ? choices[count - 1].phase : game->phase;
    if ((count && choices[count - 1].restart) || tern_action(input, "restart").pressed) {
        *game = (Game){.phase = PLAYING, .best = game->best, .left = ROUND_SECONDS, .since_dash = DASH_EVERY};
        tern_each (Mines, mine, mines) {
            tern_despawn(world, mine.id);
        }
    } else if (was == PLAYING) {
        game->left -= time->dt;
        game->since_gem += time->dt;
        game->since_dash += time->dt;
        game->streak = game->since_gem < 2 ? game->streak : 0;
        game->phase = game->left <= 0 ? OVER : tern_action(input, "pause").pressed ? PAUSED : PLAYING;
    }
    if (was == PLAYING && game->phase == OVER) {
        game->best = TERN_MAX(game->best, game->score);
        tern_play_tone(world, .frequency = 523, .slide = -1, .seconds = 0.8f);
    }
    if (was == PLAYING && game->phase != PLAYING && !options->headless) {
        tern_save_slot(world, "auto");
    }
}

TERN_CONDITION(playing, res(Game, game))
{
    return game->phase == PLAYING;
}

TERN_SYSTEM(steer, write(TernTransform, t), write(Player, player), write_res(Game, game), res(TernInput, input),
            res(TernTime, time), world(world), send(TernSoundRequest))
{
    const TernVec2 stick = tern_action_direction(input, 0, "move_right", "move_up");
    const TernVec3 wish = {9 * stick.x, 0, -9 * stick.y};
    if (tern_action(input, "dash").pressed && game->since_dash >= DASH_EVERY && tern_vec2_length(stick) > 0) {
        game->since_dash = 0;
        player->velocity = tern_vec3_scale(tern_vec3_normalize(wish), 22);
        tern_play_tone(world, .frequency = 220, .slide = 2, .seconds = 0.15f);
    } else if (game->since_dash > DASH_SECONDS) {
        player->velocity = tern_vec3_lerp(player->velocity, wish, 7 * time->dt);
    }
    roll(t, &player->velocity, time->dt);
    game->player = t->position;
}

TERN_SYSTEM(gather, write(TernTransform, t), with(Gem), write_res(Game, game), res(TernTime, time), random(random),
            commands(world), send(TernSoundRequest), send(TernTeleport), entity(gem))
{
    tern_rotate(t, tern_vec3(0.6f, 0.8f, 0), 2 * time->dt);
    if (tern_vec3_distance(t->position, game->player) < 1.1f) {
        game->streak = TERN_MIN(game->streak + 1, 8);
        game->score += 10 * game->streak;
        game->since_gem = 0;
        tern_play_tone(world, .frequency = 440 + 80 * (float)game->streak, .slide = 0.5f, .seconds = 0.12f);
        burst(world, t->position, TERN_RGB(0xffbe46));
        const float heading = tern_random_range(random, 0, 2 * TERN_PI);
        tern_spawn(world, (Mine, .velocity = on_circle(heading, 3.5f, 0)),
                   (TernModel, .asset = TERN_SPHERE, .tint = TERN_RGB(0xff3050)),
                   (TernTransform, .position = t->position, .scale = {0.1f, 0.1f, 0.1f}));
        const float away = tern_atan2(t->position.z, t->position.x) + tern_random_range(random, 1.5f, 4.8f);
        t->position = on_circle(away, tern_random_range(random, 3, ARENA - 1.2f), 0.6f);
        tern_teleport(world, gem);
    }
}

// A mine grows for a second, and is harmless until then.
TERN_SYSTEM(prowl, entity(id), write(TernTransform, t), write(Mine, mine), write_res(Game, game), res(TernTime, time),
            commands(world), send(TernSoundRequest), send(TernShake))
{
    mine->age = tern_min(mine->age + time->dt, 1);
    t->scale = tern_vec3_scale(tern_vec3(0.9f, 0.9f, 0.9f), mine->age);
    roll(t, &mine->velocity, time->dt * mine->age);
    const bool dashing = game->since_dash <= DASH_SECONDS + 0.1f;
    if (mine->age == 1 && tern_vec3_distance(t->position, game->player) < (dashing ? 1.4f : 0.85f)) {
        tern_despawn(world, id);
        burst(world, t->position, dashing ? TERN_RGB(0x9fd0ff) : TERN_RGB(0xff3050));
        tern_play_tone(world, .frequency = dashing ? 700 : 120, .slide = -1, .seconds = 0.25f,
                       .wave = TERN_WAVE_SQUARE);
        tern_send(world, (TernShake, .angle = dashing ? 0.004f : 0.02f, .seconds = 0.35f));
        game->score += dashing ? 25 : 0;
        game->left -= dashing ? 0 : 5;
        game->streak = dashing ? game->streak : 0;
    }
}

TERN_SYSTEM(show_score, write_res(TernUi, ui), res(Game, game))
{
    tern_ui_panel(ui, .place = TERN_PLACE_TOP_START, .passive = true, .bare = true);
    tern_ui_next(ui, .text_size = 48);
    tern_ui_label(ui, "{score}", ("score", .number = game->score));
    tern_ui_next(ui, .color = ui->theme.accent);
    tern_ui_label(ui, game->streak > 1 ? "Streak ×{n}" : "", ("n", .number = game->streak));
    tern_ui_end(ui);
    tern_ui_panel(ui, .place = TERN_PLACE_TOP_END, .passive = true, .bare = true);
    tern_ui_next(ui, .text_size = 48, .align = TERN_ALIGN_END,
                 .color = game->left < 10 ? TERN_RGB(0xff5070) : ui->theme.text);
    tern_ui_label(ui, "{n} s", ("n", .number = (int)tern_ceil(game->left)));
    tern_ui_next(ui, .color = ui->theme.accent, .align = TERN_ALIGN_END);
    tern_ui_label(ui, game->since_dash >= DASH_EVERY ? "Dash ready" : "");
    tern_ui_end(ui);
}

TERN_SYSTEM(show_menu, write_res(TernUi, ui), res(Game, game), world(world), send(Choice))
{
    tern_ui_panel(ui,
                  .title = game->phase == TITLE    ? "Gems"
                           : game->phase == PAUSED ? "Paused"
                                                   : "Time's up",
                  .dim = true);
    tern_ui_next(ui, .align = TERN_ALIGN_CENTER, .color = ui->theme.quiet_text);
    tern_ui_label(ui,
                  game->phase == TITLE ? "Gather gems with W, A, S and D.\nSpace dashes through mines."
                                       : "Score {score}  ·  Best {best}",
                  ("score", .number = game->score), ("best", .number = game->best));
    tern_ui_space(ui);
    if (game->phase == PAUSED && (tern_ui_button(ui, "Resume") || tern_ui_back(ui))) {
        tern_send(world, (Choice, .phase = PLAYING));
    }
    if (tern_ui_button(ui, game->phase == TITLE ? "Play" : "Play again")) {
        tern_send(world, (Choice, .phase = PLAYING, .restart = true));
    }
    tern_ui_settings(ui);
    if (tern_ui_button(ui, game->phase == PAUSED ? "Save and quit" : "Quit")) {
        tern_quit(world, 0); // It was saved when play stopped.
    }
    tern_ui_end(ui);
}

int main(int argc, char **argv)
{
    TernApp *app = tern_app_create(&(TernAppDesc){.title = "Gems", .argc = argc, .argv = argv});
    tern_bind(app, "move_up", TERN_KEY_W);
    tern_bind(app, "move_up", TERN_KEY_S, .scale = -1);
    tern_bind(app, "move_up", TERN_PAD_LEFT_Y);
    tern_bind(app, "move_right", TERN_KEY_D);
    tern_bind(app, "move_right", TERN_KEY_A, .scale = -1);
    tern_bind(app, "move_right", TERN_PAD_LEFT_X);
    tern_bind(app, "dash", TERN_KEY_SPACE);
    tern_bind(app, "dash", TERN_PAD_SOUTH);
    tern_bind(app, "pause", TERN_KEY_ESCAPE);
    tern_bind(app, "pause", TERN_PAD_START);
    tern_bind(app, "restart", TERN_KEY_R);

    tern_set_resource(tern_app_world(app), (Game));
    tern_add_system(app, setup, .stage = TERN_STARTUP);
    tern_add_system(app, direct);
    tern_add_system(app, steer, .when = playing);
    tern_add_system(app, gather, .when = playing);
    tern_add_system(app, prowl, .when = playing);
    tern_add_system(app, show_score, .stage = TERN_FRAME_UPDATE, .when = playing);
    tern_add_system(app, show_menu, .stage = TERN_FRAME_UPDATE, .unless = playing);
    return tern_app_run(app);
}

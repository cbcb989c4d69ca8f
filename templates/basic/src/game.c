// Roll a ball around an island and gather gems. With `tern dev` running, change anything here and save.
#include "game.h"

#define SPEED 7.0f // Metres a second.
#define GRIP 4.0f  // How fast the ball follows the keys.
#define BALL_RADIUS 0.5f
#define GEM_COUNT 5

static TernVec3 on_circle(float angle, float radius, float height)
{
    return (TernVec3){radius * tern_cos(angle), height, radius * tern_sin(angle)};
}

static void spawn_gem(TernWorld *world, float angle, float radius)
{
    tern_spawn(world, (Gem, .worth = 1), (TernModel, .asset = TERN_CUBE),
               (TernMaterial, .color = TERN_RGB(0xffc13c), .emissive = TERN_RGB(0x805000), .roughness = 0.25f),
               (TernTransform, .position = on_circle(angle, radius, 0.7f), .scale = {0.55f, 0.55f, 0.55f}));
}

// Runs once, for a new world. A reload keeps the old world, so press Ctrl+F5 to see a change here.
TERN_SYSTEM(setup, commands(world))
{
    tern_spawn_scene(world, tern_asset(world, "assets/island.yaml"));
    tern_spawn(world, (Ball), (TernModel, .asset = TERN_SPHERE, .tint = TERN_RGB(0xf0503c)),
               (TernTransform, .position = {0, BALL_RADIUS, 0}));
    for (int i = 0; i < GEM_COUNT; i++) {
        spawn_gem(world, 2 * TERN_PI * (float)i / GEM_COUNT, 4);
    }
}

// A system's parameters say what it reads and writes. This one runs in every tick, for each entity with a Ball.
TERN_SYSTEM(roll, write(TernTransform, t), write(Ball, ball), res(TernInput, input), res(TernTime, time))
{
    const TernVec2 stick = tern_action_direction(input, 0, "move_right", "move_up");
    const TernVec3 wish = {SPEED * stick.x, 0, -SPEED * stick.y};
    ball->velocity = tern_vec3_lerp(ball->velocity, wish, GRIP * time->dt);
    tern_translate(t, tern_vec3_scale(ball->velocity, time->dt));

    const float from_middle = tern_vec2_length((TernVec2){t->position.x, t->position.z});
    const float shore = ISLAND_RADIUS - BALL_RADIUS;
    if (from_middle > shore) {
        t->position.x *= shore / from_middle;
        t->position.z *= shore / from_middle;
    }
}

TERN_SYSTEM(spin, write(TernTransform, t), with(Gem), res(TernTime, time))
{
    tern_rotate(t, tern_vec3(0.6f, 0.8f, 0), 2 * time->dt);
}

TERN_QUERY(Balls, read(TernTransform, t), with(Ball));

TERN_SYSTEM(gather, entity(id), read(TernTransform, t), read(Gem, gem), query(Balls, balls), write_res(Score, score),
            random(random), commands(world), send(TernSoundRequest))
{
    tern_each (Balls, ball, balls) {
        if (tern_vec3_distance(t->position, ball.t->position) < 1) {
            score->points += gem->worth;
            tern_despawn(world, id);
            tern_play_tone(world, .frequency = 660, .slide = 0.5f, .seconds = 0.12f);
            tern_spawn(world, (TernTransform, .position = t->position),
                       (TernEmitter, .burst = 40, .lifetime = {0.3f, 0.7f}, .spread = TERN_PI, .speed = {3, 8},
                        .drag = 4, .size = {0.15f, 0.3f}, .despawn = true,
                        .colors = {{0, {255, 230, 120, 255}}, {1, {255, 190, 60, 0}}}));
            const float away = tern_atan2(t->position.z, t->position.x) + tern_random_range(random, 2, 4);
            spawn_gem(world, away, tern_random_range(random, 2, ISLAND_RADIUS - 1.5f));
            return;
        }
    }
}

// Runs in every frame. It may look at the game, but not change it.
TERN_SYSTEM(show_score, write_res(TernUi, ui), res(Score, score))
{
    tern_ui_panel(ui, .place = TERN_PLACE_TOP_START, .passive = true);
    tern_ui_next(ui, .text_size = 36, .color = ui->theme.accent);
    tern_ui_label(ui, "Score {n}", ("n", .number = score->points));
    if (score->points == 0) {
        tern_ui_label(ui, "Roll with W, A, S and D");
    }
    tern_ui_end(ui);
}

static bool set_up(TernApp *app, const void *argument)
{
    (void)argument;
    tern_bind(app, "move_up", TERN_KEY_W);
    tern_bind(app, "move_up", TERN_KEY_UP);
    tern_bind(app, "move_up", TERN_KEY_S, .scale = -1);
    tern_bind(app, "move_up", TERN_KEY_DOWN, .scale = -1);
    tern_bind(app, "move_up", TERN_PAD_LEFT_Y);
    tern_bind(app, "move_right", TERN_KEY_D);
    tern_bind(app, "move_right", TERN_KEY_RIGHT);
    tern_bind(app, "move_right", TERN_KEY_A, .scale = -1);
    tern_bind(app, "move_right", TERN_KEY_LEFT, .scale = -1);
    tern_bind(app, "move_right", TERN_PAD_LEFT_X);

    tern_set_resource(tern_app_world(app), (Score));
    tern_add_system(app, setup, .stage = TERN_STARTUP);
    tern_add_system(app, roll);
    tern_add_system(app, spin);
    tern_add_system(app, gather);
    tern_add_system(app, show_score, .stage = TERN_FRAME_UPDATE);
    return true;
}

const TernFeature *game_feature(void)
{
    static const TernFeature feature = {.name = "game", .setup = set_up};
    return &feature;
}

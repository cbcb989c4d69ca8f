// The robots, the ball, the sparks, the sounds and the score. All of it happens in frames, which see each event of a
// tick once, however often the tick runs.
#include "view.h"

#include <tern/ui/hud.h>

extern const TernEmbeddedFile demo_models[];

TERN_COMPONENT(ArenaFigure, presentation, (TernEntity, runner));

TERN_SYSTEM(dress, commands(world), entity(id), optional(ArenaRunner, runner), with(TernBody), without(ArenaDressed))
{
    if (runner) {
        const TernColor8 color = arena_color(runner->player);
        tern_spawn(world, (TernParent, .entity = id), (ArenaFigure, .runner = id),
                   (TernTransform, .position = {0, -1, 0}, .scale = {1.45f, 1.45f, 1.45f}),
                   (TernModel, .asset = tern_asset(world, "arena/robot.glb"), .tint = color),
                   (TernAnimation, .clip = "Idle"));
    } else {
        tern_spawn(world, (TernParent, .entity = id), (TernTransform, .scale = {1.6f, 1.6f, 1.6f}),
                   (TernModel, .asset = TERN_SPHERE));
        const TernVec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
        for (size_t i = 0; i < TERN_COUNT(axes); i++) {
            tern_spawn(world, (TernParent, .entity = id),
                       (TernModel, .asset = TERN_CYLINDER, .tint = TERN_RGB(0xe0305a)),
                       (TernTransform, .rotation = tern_quat_from_axis_angle(axes[i], TERN_PI / 2),
                        .scale = {1.62f, 0.14f, 1.62f}));
        }
    }
    tern_set(world, id, (ArenaDressed));
}

TERN_SYSTEM(move_figures, world(world), read(ArenaFigure, figure), write(TernTransform, transform),
            write(TernAnimation, animation), presentation_only, lookup(ArenaRunner), lookup(TernBody),
            res(TernFrame, frame))
{
    const ArenaRunner *runner = tern_get(world, figure->runner, ArenaRunner);
    const TernBody *body = tern_get(world, figure->runner, TernBody);
    if (!runner || !body) {
        return;
    }
    const float speed = tern_vec3_length(body->velocity), lean = tern_min(speed * speed / 300, 0.8f);
    const TernQuat pose = tern_quat_mul(tern_quat_look(tern_vec3_scale(runner->facing, -1), tern_vec3(0, 1, 0)),
                                        tern_quat_from_axis_angle(tern_vec3(1, 0, 0), lean));
    transform->rotation = tern_quat_nlerp(transform->rotation, pose, 1 - tern_exp(-18 * frame->dt));
    tern_animation_play(animation, speed < 0.5f ? "Idle" : "Run", 0.12f);
    animation->speed = speed < 0.5f ? 1 : tern_min(speed / 4.3f, 2);
}

static void burst(TernWorld *world, TernVec3 place, TernColor8 color, uint32_t count, float speed)
{
    tern_spawn(world, (TernTransform, .position = place),
               (TernEmitter, .burst = count, .spread = TERN_PI, .speed = {speed / 4, speed},
                .lifetime = {0.2f, speed / 14}, .drag = 2, .gravity = {0, -5, 0}, .size = {0.2f, 0.45f},
                .colors = {{0, color}, {0.7f, color}, {1, {color.r, color.g, color.b, 0}}}, .brightness = 2,
                .stretch = 0.03f, .despawn = true));
}

TERN_SYSTEM(make_a_fuss, commands(world), receive(ArenaGoal, goals, goal_count), receive(ArenaKick, kicks, kick_count),
            receive(ArenaDash, dashes, dash_count), receive(TernContactEvent, contacts, contact_count),
            send(TernSoundRequest), send(TernShake))
{
    for (size_t i = 0; i < goal_count; i++) {
        burst(world, goals[i].place, arena_color(goals[i].team), 500, 24);
        tern_send(world, (TernShake, .angle = 0.012f, .seconds = 0.6f));
        tern_play_tone(world, .frequency = 90, .slide = -1, .noise = 0.7f, .seconds = 1.2f);
        tern_play_tone(world, .frequency = 392, .slide = 1, .seconds = 0.7f);
    }
    for (size_t i = 0; i < kick_count; i++) {
        burst(world, kicks[i].place, TERN_RGB(0xfff0b0), 40, 10);
        tern_play_tone(world, .frequency = 220, .slide = -1.5f, .noise = 0.3f, .seconds = 0.18f);
    }
    for (size_t i = 0; i < dash_count; i++) {
        burst(world, dashes[i].place, arena_color(dashes[i].player), 20, 6);
        tern_sound_play(world,
                        &TERN_VALUE(TernSound, .tone = {.frequency = 500, .slide = 1, .noise = 0.9f}, .volume = 0.25f));
    }
    for (size_t i = 0; i < contact_count; i++) {
        if (contacts[i].speed > 3) {
            tern_sound_play(world, &TERN_VALUE(TernSound, .tone = {.frequency = 140, .slide = -1, .seconds = 0.09f},
                                               .volume = tern_min(contacts[i].speed / 20, 0.7f), .pitch_spread = 0.2f));
        }
    }
}

TERN_QUERY(Cameras, entity(id), read(TernCamera, camera));

TERN_SYSTEM(show_names, entity(id), read(ArenaRunner, runner), read(TernTransform, transform), query(Cameras, cameras),
            res(TernDrawn, drawn), res(TernPlayers, players), res(TernRollback, rollback), write_res(TernHud, hud))
{
    const TernPlayer *player = &players->at[runner->player % ARENA_PLAYERS];
    const TernVec3 head = tern_vec3_add(tern_drawn_root(drawn, id, transform).position, tern_vec3(0, 1.9f, 0));
    const bool mine = (int)runner->player == rollback->player;
    tern_each (Cameras, row, cameras) {
        const TernCameraView view = tern_drawn_view(drawn, row.id, row.camera, hud->size.x / hud->size.y);
        TernVec2 at;
        if (player->state == TERN_PLAYER_NONE || !tern_camera_project(&view, head, &at)) {
            continue;
        }
        at = tern_vec2_mul(at, hud->size);
        const char *name =
            player->state == TERN_PLAYER_AWAY ? tern_hud_format(hud, "%s (away)", player->name) : player->name;
        tern_hud_text(hud, at.x, at.y - 8, mine ? "You" : name, .anchor = {0.5f, 1}, .size = 18, .outline = 2,
                      .bold = mine, .color = TERN_RGB(mine ? 0xffe860 : 0xffffff));
        if (mine) {
            tern_hud_box(hud, at.x - 22, at.y - 6, 44, 8, .color = {0, 0, 0, 180}, .radius = 4);
            tern_hud_box(hud, at.x - 20, at.y - 4, 40 - 40 * (float)runner->rest / ARENA_DASH_REST, 4,
                         .color = TERN_RGB(runner->rest ? 0x9aa6be : 0xffe860));
        }
    }
}

TERN_SYSTEM(show_score, res(ArenaMatch, match), res(TernRollback, rollback), write_res(TernHud, hud))
{
    const float middle = hud->size.x / 2;
    tern_hud_box(hud, middle - 94, 4, 188, 76, .color = TERN_RGB(0x141927), .radius = 18);
    for (uint32_t team = 0; team < 2; team++) {
        const float x = middle - 42 * arena_attack(team);
        tern_hud_box(hud, x - 40, 14, 80, 56, .color = arena_color(team), .radius = 10);
        tern_hud_text(hud, x, 42, tern_hud_format(hud, "%d", match->goals[team]), .size = 38, .bold = true,
                      .anchor = {0.5f, 0.5f}, .color = TERN_RGB(0x141927));
    }
    const bool won = match->goals[match->scored % 2] == ARENA_GOALS_TO_WIN;
    const char *call = match->countdown > 0 ? tern_hud_format(hud, "%d", (match->countdown - 1) / 30 + 1)
                       : match->cheer ? tern_hud_format(hud, won ? "%s wins!" : "%s scores!", arena_team(match->scored))
                                      : "";
    tern_hud_text(hud, middle, 190, rollback->watching ? "" : call, .size = 72, .bold = true, .outline = 4,
                  .anchor = {0.5f, 0.5f}, .color = match->countdown ? TERN_RGB(0xffffff) : arena_color(match->scored));
}

static bool setup(TernApp *app, const void *argument)
{
    (void)argument;
    tern_files_mount_embedded(tern_asset_files(tern_app_world(app)), "arena", demo_models);
    return tern_add_system(app, dress, .stage = TERN_FRAME_UPDATE) &&
           tern_add_system(app, move_figures, .stage = TERN_FRAME_UPDATE) &&
           tern_add_system(app, make_a_fuss, .stage = TERN_FRAME_UPDATE) &&
           tern_add_system(app, show_score, .stage = TERN_FRAME_UPDATE) &&
           tern_add_system(app, show_names, .stage = TERN_FRAME_PREPARE, .after = {"interpolate"}) &&
           tern_app_add_feature(app, &arena_stadium_feature, NULL) &&
           tern_app_add_feature(app, &arena_menu_feature, NULL);
}

const TernFeature arena_view_feature = {
    .name = "arena_view", .setup = setup, .needs = {"arena", "controls"}, .presentation = true};

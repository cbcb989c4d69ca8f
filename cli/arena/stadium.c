// The scenery, which a server does without.
#include "view.h"

#include <tern/ui/text.h>

static void put(TernWorld *world, TernAsset shape, TernVec3 place, TernVec3 size, TernColor8 color, float glow)
{
    tern_spawn(world, (TernTransform, .position = place, .scale = size), (TernModel, .asset = shape),
               (TernMaterial, .color = color, .emissive = color, .emissive_strength = glow, .roughness = 0.9f));
}

TERN_SYSTEM(build_stadium, commands(world))
{
    const TernColor8 chalk = TERN_RGB(0xe8f4e4), grass[] = {TERN_RGB(0x2f8f4a), TERN_RGB(0x39a056)};
    tern_spawn(world, (TernSun, .direction = {-0.55f, -1, -0.45f}, .shadow_distance = 60));
    tern_spawn(world, (TernTransform, .position = {0, 21, 20}), (TernListener),
               (TernCamera, .look_at = {0, 0, -0.2f}, .z_near = 5, .z_far = 200));
    put(world, TERN_CUBE, tern_vec3(0, -1.1f, 0), tern_vec3(90, 2, 60), TERN_RGB(0x1d2740), 0);
    for (int i = 0; i < 17; i++) {
        put(world, TERN_CUBE, tern_vec3((float)(2 * i - 16), -0.25f, 0), tern_vec3(2, 0.5f, 2 * ARENA_SIDE + 1),
            grass[i % 2], 0);
    }
    put(world, TERN_CYLINDER, tern_vec3(0, 0, 0), tern_vec3(6, 0.02f, 6), chalk, 0);
    put(world, TERN_CYLINDER, tern_vec3(0, 0, 0), tern_vec3(5.7f, 0.04f, 5.7f), grass[0], 0);
    put(world, TERN_CUBE, tern_vec3(0, 0, 0), tern_vec3(0.15f, 0.06f, 2 * ARENA_SIDE), chalk, 0);
    for (uint32_t team = 0; team < 2; team++) {
        const float x = -arena_attack(team) * ARENA_END;
        const TernColor8 color = arena_color(team);
        put(world, TERN_CUBE, tern_vec3(x * 1.09f, 0, 0), tern_vec3(2.5f, 0.04f, 2 * ARENA_POST), color, 0.15f);
        put(world, TERN_CUBE, tern_vec3(x, ARENA_BAR, 0), tern_vec3(0.3f, 0.3f, 2 * ARENA_POST), color, 1.5f);
        put(world, TERN_CYLINDER, tern_vec3(x, 1.8f, ARENA_POST), tern_vec3(0.55f, 3.6f, 0.55f), color, 1.5f);
        put(world, TERN_CYLINDER, tern_vec3(x, 1.8f, -ARENA_POST), tern_vec3(0.55f, 3.6f, 0.55f), color, 1.5f);
    }
}

// Both goals show in a window of any shape.
TERN_SYSTEM(fit_the_pitch, write(TernCamera, camera), presentation_only, res(TernHud, hud))
{
    camera->fov_y = 2 * tern_atan(tern_max(0.37f, 0.66f * hud->size.y / hud->size.x));
}

TERN_COMPONENT(ArenaFan, presentation, (float, seat), (float, phase));

TERN_SYSTEM(fill_the_stand, commands(world), random(dice))
{
    for (int row = 0; row < 4; row++) {
        const float y = 0.6f + 0.7f * (float)row, z = -ARENA_SIDE - 2 - 1.3f * (float)row;
        put(world, TERN_CUBE, tern_vec3(0, y / 2, z), tern_vec3(60, y, 1.3f), TERN_RGB(row % 2 ? 0x33415f : 0x2b3754),
            0);
        for (int i = 0; i < 42; i++) {
            const float x = 1.25f * ((float)i - 20.5f), whim = tern_random_range(dice, -7, 7);
            const float size = tern_random_range(dice, 0.55f, 0.75f), phase = tern_random_range(dice, 0, 6);
            tern_spawn(
                world, (ArenaFan, .seat = y + 0.45f, .phase = phase),
                (TernTransform, .position = {x + whim / 30, y, z},
                 .rotation = tern_quat_from_axis_angle(tern_vec3(0, 1, 0), whim / 20),
                 .scale = {size, size * 1.3f, size}),
                (TernModel, .asset = TERN_CUBE, .tint = phase < 1.5f ? TERN_RGB(0xdde3ee) : arena_color(x + whim > 0)));
        }
    }
}

TERN_SYSTEM(cheer, read(ArenaFan, fan), write(TernTransform, transform), presentation_only, res(ArenaMatch, match),
            res(TernFrame, frame))
{
    const bool glad = match->cheer > 0 && (transform->position.x > 0) == match->scored;
    transform->position.y = fan->seat + tern_abs(tern_sin((float)frame->seconds * (glad ? 8.0f : 2.0f) + fan->phase)) *
                                            (glad ? 0.8f : 0.08f);
}

// A wall's collider is far higher than its board, so that the ball stays in.
TERN_SYSTEM(put_up_boards, commands(world), entity(id), read(ArenaWall, wall), read(TernTransform, transform),
            read(TernCollider, collider), without(ArenaDressed))
{
    const TernColor8 color = arena_color(transform->position.x > 0);
    const float length = collider->size.z;
    tern_spawn(world, (TernParent, .entity = id),
               (TernTransform, .position = {0, 0.35f, 0}, .scale = {0.5f, 0.7f, length}),
               (TernModel, .asset = TERN_CUBE, .tint = TERN_RGB(wall->net ? 0xdde3ee : 0x252f4a)));
    tern_spawn(
        world, (TernParent, .entity = id), (TernTransform, .position = {0, 0.74f, 0}, .scale = {0.22f, 0.1f, length}),
        (TernModel, .asset = TERN_CUBE), (TernMaterial, .color = color, .emissive = color, .emissive_strength = 1.2f));
    tern_set(world, id, (ArenaDressed));
}

static bool setup(TernApp *app, const void *argument)
{
    (void)argument;
    return tern_add_system(app, build_stadium, .stage = TERN_STARTUP) &&
           tern_add_system(app, fill_the_stand, .stage = TERN_STARTUP) &&
           tern_add_system(app, fit_the_pitch, .stage = TERN_FRAME_UPDATE) &&
           tern_add_system(app, cheer, .stage = TERN_FRAME_UPDATE) &&
           tern_add_system(app, put_up_boards, .stage = TERN_FRAME_UPDATE);
}

const TernFeature arena_stadium_feature = {.name = "arena_stadium", .setup = setup, .presentation = true};

// What stands still: the ground, stairs to a deck, a ramp on each side of 45 degrees, a low tunnel and a wall.
#include "yard.h"

enum {
    TILES = 7,
    STEPS = 7,
    STONE = 0xb9b2a4,
};
#define TILE 4.0f
#define RISE 0.3f

static void lay_ground(TernWorld *world)
{
    tern_spawn(world, (TernTransform, .position = {0, -0.5f, 0}),
               (TernCollider, .shape = TERN_SHAPE_BOX, .size = {TILES * TILE, 1, TILES * TILE}));
    for (int row = 0; row < TILES; row++) {
        for (int column = 0; column < TILES; column++) {
            const TernVec3 middle = {((float)column - (TILES - 1) / 2.0f) * TILE, -0.5f,
                                     ((float)row - (TILES - 1) / 2.0f) * TILE};
            tern_spawn(world, (TernTransform, .position = middle, .scale = {TILE, 1, TILE}),
                       (TernModel, .asset = TERN_CUBE, .tint = TERN_RGB((row + column) % 2 ? 0x74925c : 0x809e66)));
        }
    }
}

// A slab that rises toward -Z and ends with its upper edge at `top`.
static void lean_ramp(TernWorld *world, TernVec3 top, float degrees, uint32_t color)
{
    const float angle = TERN_DEGREES(degrees), length = top.y / tern_sin(angle) + 0.4f, thickness = 0.25f;
    const TernQuat rotation = tern_quat_from_axis_angle(tern_vec3(1, 0, 0), angle);
    const TernVec3 middle = tern_vec3_add(top, tern_quat_rotate(rotation, tern_vec3(0, -thickness / 2, length / 2)));
    tern_spawn(world, (TernTransform, .position = middle, .rotation = rotation, .scale = {2, thickness, length}),
               (TernModel, .asset = TERN_CUBE, .tint = TERN_RGB(color)), (TernCollider));
}

TERN_SYSTEM(build_floor, commands(world), write_res(TernSky, sky))
{
    sky->ground = TERN_RGB(0x5f8fbf);
    lay_ground(world);

    const float deck = STEPS * RISE;
    yard_block(world, tern_vec3(-9, 0, -4), tern_vec3(7, deck, 4), STONE);
    for (int i = 1; i < STEPS; i++) {
        yard_block(world, tern_vec3(-6.5f, 0, -2.25f + 0.5f * (float)(STEPS - i)), tern_vec3(2, RISE * (float)i, 0.5f),
                   i % 2 ? 0xd4cdbf : STONE);
    }
    lean_ramp(world, tern_vec3(-9, deck, -2), 55, 0xc8553d);
    lean_ramp(world, tern_vec3(-11.5f, deck, -2), 25, 0x4f86c6);

    yard_block(world, tern_vec3(-10.2f, 0, 9), tern_vec3(0.4f, 1.3f, 3), STONE);
    yard_block(world, tern_vec3(-7.8f, 0, 9), tern_vec3(0.4f, 1.3f, 3), STONE);
    yard_block(world, tern_vec3(-9, 1.3f, 9), tern_vec3(2.8f, 0.3f, 3), 0xd4cdbf);

    yard_block(world, tern_vec3(13.7f, 0, 8), tern_vec3(0.6f, 4, 12), STONE);
}

static bool setup(TernApp *app, const void *argument)
{
    (void)argument;
    return tern_add_system(app, build_floor, .stage = TERN_STARTUP);
}

const TernFeature yard_floor_feature = {.name = "floor", .setup = setup};

// Things to push and knock over: a pyramid of crates, a loose one and a see-saw.
#include "yard.h"

enum {
    ROWS = 5
};
#define CRATE 0.8f

static void put_crate(TernWorld *world, TernVec3 base, uint32_t shade)
{
    static const uint32_t woods[] = {0xc48a4a, 0xa9713a, 0xd9a566};
    tern_spawn(world, (TernTransform, .position = {base.x, base.y + CRATE / 2, base.z}, .scale = {CRATE, CRATE, CRATE}),
               (TernModel, .asset = TERN_CUBE, .tint = TERN_RGB(woods[shade % TERN_COUNT(woods)])),
               (TernCollider, .mass = 15), (TernBody));
}

TERN_SYSTEM(stack_crates, commands(world))
{
    for (uint32_t row = 0; row < ROWS; row++) {
        for (uint32_t i = 0; i < ROWS - row; i++) {
            const float x = ((float)i - (float)(ROWS - row - 1) / 2) * (CRATE + 0.06f);
            put_crate(world, tern_vec3(x - 0.5f, (float)row * CRATE, 0), i + 2 * row);
        }
    }
    put_crate(world, tern_vec3(2, 0, 5), 0);

    yard_block(world, tern_vec3(7, 0, 10), tern_vec3(0.3f, 0.35f, 1.2f), 0x50453a);
    tern_spawn(world, (TernTransform, .position = {7, 0.5f, 10}, .scale = {6, 0.12f, 1.2f}),
               (TernModel, .asset = TERN_CUBE, .tint = TERN_RGB(0xc8553d)), (TernCollider, .mass = 40),
               (TernBody, .angular_damping = 1), (TernJoint, .kind = TERN_JOINT_HINGE, .axis = {0, 0, 1}));
}

static bool setup(TernApp *app, const void *argument)
{
    (void)argument;
    return tern_add_system(app, stack_crates, .stage = TERN_STARTUP);
}

const TernFeature yard_crates_feature = {.name = "crates", .setup = setup};

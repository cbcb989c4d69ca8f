// Kinematic things to ride: a turntable and a lift.
#include "yard.h"

TERN_COMPONENT(YardLift, (float, low), (float, high), (float, period));

TERN_SYSTEM(build_platforms, commands(world))
{
    const TernEntity table = tern_spawn(world, (TernTransform, .position = {7, 0.125f, 3}),
                                        (TernBody, .motion = TERN_MOTION_KINEMATIC, .angular_velocity = {0, 0.7f, 0}));
    tern_spawn(world, (TernParent, .entity = table), (TernTransform, .scale = {6, 0.25f, 6}),
               (TernModel, .asset = TERN_CYLINDER, .tint = TERN_RGB(0xe8b84a)), (TernCollider));
    for (int i = 0; i < 2; i++) {
        tern_spawn(world, (TernParent, .entity = table),
                   (TernTransform, .scale = {i ? 5.9f : 0.3f, 0.27f, i ? 0.3f : 5.9f}),
                   (TernModel, .asset = TERN_CUBE, .tint = TERN_RGB(0x50453a)));
    }
    tern_spawn(world, (TernTransform, .position = {-9, 0.1f, -7.6f}, .scale = {3, 0.2f, 3}),
               (TernModel, .asset = TERN_CUBE, .tint = TERN_RGB(0xe8b84a)), (TernCollider),
               (TernBody, .motion = TERN_MOTION_KINEMATIC), (YardLift, .low = 0.1f, .high = 5, .period = 10));
}

TERN_SYSTEM(work_lifts, read(YardLift, lift), write(TernTransform, transform), res(TernTime, time))
{
    const float angle = 2 * TERN_PI * (float)time->seconds / lift->period;
    transform->position.y = tern_lerp(lift->low, lift->high, (1 - tern_cos(angle)) / 2);
}

static bool setup(TernApp *app, const void *argument)
{
    (void)argument;
    return tern_add_system(app, build_platforms, .stage = TERN_STARTUP) && tern_add_system(app, work_lifts);
}

const TernFeature yard_platforms_feature = {.name = "platforms", .setup = setup};

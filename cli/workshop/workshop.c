// The workshop's simulation.
#include "workshop.h"

extern const TernEmbeddedFile demo_models[];

TERN_SYSTEM(build_workshop, commands(world))
{
    tern_spawn(world, (TernSun, .direction = {0.8f, -0.55f, -1}));
    tern_spawn(world, (TernModel, .asset = TERN_CYLINDER, .tint = TERN_RGB(0x39425c)),
               (TernTransform, .position = {0, -0.1f, 0}, .scale = {1.7f, 0.2f, 1.7f}));
    tern_spawn(world, (TernModel, .asset = TERN_CYLINDER, .tint = TERN_RGB(0xffbe46)),
               (TernTransform, .position = {0, -0.17f, 0}, .scale = {1.85f, 0.1f, 1.85f}));
    tern_spawn(world, (TernModel, .asset = TERN_PLANE, .tint = TERN_RGB(0x7d8aa3)),
               (TernTransform, .position = {0, -0.2f, 0}, .scale = {400, 1, 400}));
    tern_spawn(world, (TernModel, .asset = tern_asset(world, "workshop/robot.glb")), (TernAnimation, .clip = "Idle"));
}

TERN_SYSTEM(refit, write_res(WorkshopRobot, robot), receive(WorkshopRobot, changes, count))
{
    *robot = count ? changes[count - 1] : *robot;
}

TERN_SYSTEM(pose_robot, write(TernTransform, t), write(TernModel, model), write(TernAnimation, animation),
            write(TernPose, pose), res(WorkshopRobot, robot), res(TernInput, input), res(TernTime, time), world(world),
            send(TernShake), send(TernSoundRequest))
{
    static const char *const moves[] = {WORKSHOP_MOVES};
    tern_rotate_y(t, ((robot->turns ? 0.3f : 0) + 3 * tern_action(input, "turn").value) * time->dt);
    t->scale = (TernVec3){robot->size, robot->size, robot->size};
    model->tint = robot->paint;
    tern_animation_play(animation, moves[(size_t)robot->move % TERN_COUNT(moves)], 0.25f);
    animation->speed = robot->pace;
    tern_pose_set_morph(world, pose, "Smile", robot->mood == WORKSHOP_CHEERFUL ? 1 : 0);
    tern_pose_set_morph(world, pose, "Blink", robot->mood == WORKSHOP_SLEEPY ? 0.7f : 0);
    if (tern_action(input, "stomp").pressed) {
        tern_send(world, (TernShake, .angle = 0.02f, .seconds = 0.5f));
        tern_play_tone(world, .frequency = 90, .slide = -1, .noise = 0.3f, .seconds = 0.3f);
    }
}

static bool setup(TernApp *app, const void *argument)
{
    (void)argument;
    TernWorld *world = tern_app_world(app);
    tern_files_mount_embedded(tern_asset_files(world), "workshop", demo_models);
    tern_set_resource(world, (WorkshopRobot));
    tern_edit_resource(world, TernFog)->density = 0.03f;
    tern_edit_resource(world, TernFog)->start = 8;
    tern_bind(app, "turn", TERN_KEY_D);
    tern_bind(app, "turn", TERN_KEY_A, .scale = -1);
    tern_bind(app, "turn", TERN_PAD_LEFT_X);
    tern_bind(app, "stomp", TERN_KEY_SPACE);
    tern_bind(app, "stomp", TERN_PAD_SOUTH);
    return tern_add_system(app, build_workshop, .stage = TERN_STARTUP) && tern_add_system(app, refit) &&
           tern_add_system(app, pose_robot, .after = {TERN_LABEL(refit)});
}

const TernFeature workshop_feature = {.name = "workshop", .setup = setup, .needs = {"input"}};

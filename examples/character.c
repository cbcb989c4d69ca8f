// A character and a follow camera. It walks up three steps by itself; WASD and Space take over.
#include <stdio.h>
#include <tern/tern.h>

TERN_SYSTEM(setup, commands(world))
{
    tern_spawn(world, (TernSun));
    tern_spawn(world, (TernTransform, .position = {0, -0.5f, 0}, .scale = {30, 1, 30}),
               (TernModel, .asset = TERN_CUBE, .tint = TERN_RGB(0x74925c)), (TernCollider));
    for (int i = 0; i < 3; i++) {
        const float step = (float)i;
        tern_spawn(world,
                   (TernTransform, .position = {0, 0.15f + 0.3f * step, -5}, .scale = {7 - step, 0.3f, 7 - step}),
                   (TernModel, .asset = TERN_CUBE, .tint = TERN_RGB(i % 2 ? 0x8a7f6c : 0xb9b2a4)), (TernCollider));
    }

    // The entity is at the character's feet, so what is drawn is a child.
    const TernEntity hero = tern_spawn(world, (TernCharacter));
    tern_spawn(world, (TernParent, .entity = hero),
               (TernTransform, .position = {0, 0.9f, 0}, .scale = {0.6f, 0.9f, 0.6f}),
               (TernModel, .asset = TERN_CAPSULE, .tint = TERN_RGB(0xf06a3c)));
    tern_spawn(world, (TernFollow, .target = hero, .distance = 7));
}

TERN_SYSTEM(steer, write(TernCharacter, character), res(TernInput, input), res(TernTime, time))
{
    const TernVec2 wish = time->seconds < 1.25 ? tern_vec2(0, 1) : tern_action_direction(input, 0, "right", "forward");
    character->walk = tern_vec3(4 * wish.x, 0, -4 * wish.y);
    character->jump = tern_action(input, "jump").pressed;
}

TERN_SYSTEM(report, read(TernCharacter, character), read(TernTransform, transform))
{
    printf("%.1f m up, %s\n", (double)transform->position.y,
           character->ground.footing == TERN_FOOTING_GROUND ? "on its feet" : "in the air");
}

int main(int argc, char **argv)
{
    TernApp *app = tern_app_create(&(TernAppDesc){.title = "Character", .argc = argc, .argv = argv});
    tern_bind(app, "forward", TERN_KEY_W);
    tern_bind(app, "forward", TERN_KEY_S, .scale = -1);
    tern_bind(app, "right", TERN_KEY_D);
    tern_bind(app, "right", TERN_KEY_A, .scale = -1);
    tern_bind(app, "jump", TERN_KEY_SPACE);
    tern_add_system(app, setup, .stage = TERN_STARTUP);
    tern_add_system(app, steer);
    tern_add_system(app, report, .stage = TERN_TEARDOWN);
    return tern_app_run(app);
}

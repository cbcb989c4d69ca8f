// A wrecking ball on a hinge knocks a wall of crates down. Add --colliders to see what physics sees.
#include <stdio.h>
#include <tern/tern.h>

TERN_TAG(Crate);
TERN_TAG(Wrecker);

static void spawn_wall(TernWorld *world)
{
    for (int level = 0; level < 5; level++) {
        for (int i = 0; i < 5 - level; i++) {
            const TernVec3 at = {1.5f, 0.5f + (float)level, 1.05f * ((float)i + (float)level / 2 - 2)};
            tern_spawn(world, (Crate), (TernTransform, .position = at), (TernBody), (TernCollider, .mass = 20),
                       (TernModel, .asset = TERN_CUBE, .tint = TERN_RGB((i + level) % 2 ? 0xc98f4e : 0xa86b36)));
        }
    }
}

TERN_SYSTEM(setup, commands(world))
{
    tern_spawn(world, (TernTransform, .position = {-4, 5, 13}), (TernCamera, .look_at = {1, 3, 0}));
    tern_spawn(world, (TernSun));
    // A collider without a body is static, and takes the shape of its model.
    tern_spawn(world, (TernTransform, .position = {0, -0.5f, 0}, .scale = {60, 1, 60}), (TernCollider),
               (TernModel, .asset = TERN_CUBE, .tint = TERN_RGB(0x74925c)));
    spawn_wall(world);

    // The children's colliders make one body, which turns about its origin.
    const TernEntity wrecker = tern_spawn(world, (Wrecker), (TernTransform, .position = {0, 7.5f, 0}), (TernBody),
                                          (TernJoint, .kind = TERN_JOINT_HINGE, .axis = {0, 0, 1}));
    tern_spawn(world, (TernParent, .entity = wrecker),
               (TernTransform, .position = {-3, 0, 0}, .scale = {6, 0.15f, 0.15f}),
               (TernModel, .asset = TERN_CUBE, .tint = TERN_RGB(0x8a9099)), (TernCollider));
    tern_spawn(world, (TernParent, .entity = wrecker), (TernTransform, .position = {-6, 0, 0}, .scale = {2, 2, 2}),
               (TernModel, .asset = TERN_SPHERE, .tint = TERN_RGB(0xc23b2e)), (TernCollider, .mass = 500));
}

// Colours each crate that the wrecker hits.
TERN_SYSTEM(bruise, world(world), receive(TernContactEvent, contacts, count), lookup(Crate), lookup(Wrecker),
            write_lookup(TernModel))
{
    for (size_t i = 0; i < count; i++) {
        for (int side = 0; side < 2; side++) {
            const TernEntity crate = contacts[i].bodies[side], other = contacts[i].bodies[!side];
            if (contacts[i].began && tern_has(world, crate, Crate) && tern_has(world, other, Wrecker)) {
                tern_edit(world, crate, TernModel)->tint = TERN_RGB(0xe8d44d);
            }
        }
    }
}

TERN_SYSTEM(measure_wall, world(world))
{
    TernHit hit;
    if (tern_cast_ray(world, (TernRay){{1.5f, 6, 0}, {0, -1, 0}}, 10, NULL, &hit)) {
        printf("the wall is %.0f m high\n", (double)tern_max(hit.point.y, 0));
    }
}

TERN_CONDITION(first_tick, res(TernTime, time))
{
    return time->tick == 1;
}

int main(int argc, char **argv)
{
    TernApp *app = tern_app_create(&(TernAppDesc){.title = "Physics", .argc = argc, .argv = argv});
    tern_add_system(app, setup, .stage = TERN_STARTUP);
    tern_add_system(app, bruise);
    tern_add_system(app, measure_wall, .when = first_tick);
    tern_add_system(app, measure_wall, .stage = TERN_TEARDOWN);
    return tern_app_run(app);
}

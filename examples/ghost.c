// A robot runs laps, each a little faster, against the ghost of the lap before. Each lap is saved as "lap.ghost".
#include <stdio.h>
#include <tern/tern.h>

TERN_COMPONENT(Racer, (float, angle), (float, speed));

static void drop_laps(void *laps);
TERN_RESOURCE(Laps, presentation, destroy(drop_laps), opaque(TernGhost *, running), opaque(TernGhost *, rival),
              (int, count));

static void drop_laps(void *laps)
{
    tern_ghost_destroy(((Laps *)laps)->running);
    tern_ghost_destroy(((Laps *)laps)->rival);
}

TERN_SYSTEM(setup, commands(world))
{
    tern_spawn(world, (TernTransform, .position = {0, 2.6f, 5.5f}), (TernCamera, .look_at = {0, 0.3f, 0}));
    tern_spawn(world, (TernSun, .direction = {-1, -2, -1}));
    tern_spawn(world, (TernModel, .asset = TERN_CYLINDER, .tint = TERN_RGB(0x3f7a45)),
               (TernTransform, .position = {0, -0.1f, 0}, .scale = {6, 0.2f, 6}));
    tern_spawn(world, (TernModel, .asset = tern_asset(world, "robot.glb")), (TernAnimation, .clip = "Run"),
               (Racer, .speed = 1.2f));
}

TERN_SYSTEM(run, write(TernTransform, t), write(TernAnimation, animation), write(Racer, racer), res(TernTime, time))
{
    racer->angle += racer->speed * time->dt;
    if (racer->angle >= 2 * TERN_PI) {
        *racer = (Racer){.speed = tern_min(racer->speed * 1.2f, 3)};
    }
    animation->speed = racer->speed / 1.2f;
    t->rotation = tern_quat_from_axis_angle(tern_vec3(0, 1, 0), racer->angle);
    t->position = tern_quat_rotate(t->rotation, tern_vec3(-2.5f, 0, 0));
}

TERN_SYSTEM(haunt, entity(id), read(Racer, racer), write_res(Laps, laps), res(TernTime, time), read_world(world))
{
    if (racer->angle == 0) {
        tern_ghost_set_info(laps->running, &(TernGhostInfo){.name = "Ada", .course = "the island"});
        tern_ghost_destroy(laps->rival);
        laps->rival = tern_ghost_save(laps->running, "lap.ghost") ? tern_ghost_load(NULL, "lap.ghost") : NULL;
        if (!laps->rival) {
            tern_fail(world, "%s", tern_error());
            return;
        }
        const TernGhostInfo info = tern_ghost_info(laps->rival);
        printf("lap %d: %s took %.1f s\n", ++laps->count, info.name, info.seconds);
        tern_ghost_show(world, laps->rival, &(TernGhostShowOptions){.first_tick = time->tick});
        tern_ghost_destroy(laps->running);
        laps->running = tern_ghost_create(NULL);
    }
    tern_ghost_record(laps->running, world, &id, 1);
}

int main(int argc, char **argv)
{
    TernApp *app = tern_app_create(&(TernAppDesc){.title = "Ghost", .argc = argc, .argv = argv});
    tern_set_resource(tern_app_world(app), (Laps, .running = tern_ghost_create(NULL)));
    tern_add_system(app, setup, .stage = TERN_STARTUP);
    tern_add_system(app, run);
    tern_add_system(app, haunt, .stage = TERN_LAST, .presentation = true);
    return tern_app_run(app);
}

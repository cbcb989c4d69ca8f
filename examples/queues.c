// Queues: one spark sets off a row of barrels within a single tick.
#include <stdio.h>
#include <tern/tern.h>

TERN_COMPONENT(Barrel, (float, x));
TERN_EVENT(Blast, (float, x));
TERN_QUERY(Barrels, with(Barrel));

TERN_SYSTEM(light_fuse, send(Blast), world(world))
{
    tern_send(world, (Blast, .x = -1));
}

// It runs only while the queue holds something. What it sends waits for the next round, and its despawns take effect
// before that.
TERN_SYSTEM(explode, entity(self), read(Barrel, barrel), receive(Blast, blasts, count), send(Blast), commands(world))
{
    for (size_t i = 0; i < count; i++) {
        if (tern_abs(blasts[i].x - barrel->x) <= 2.5f) {
            tern_send(world, (Blast, .x = barrel->x));
            tern_despawn(world, self);
            return;
        }
    }
}

TERN_SYSTEM(survey, query(Barrels, barrels), res(TernTime, time), world(world))
{
    printf("tick %d: %zu barrels stand\n", (int)time->tick, tern_query_count(barrels));
    tern_quit(world, 0);
}

int main(int argc, char **argv)
{
    TernApp *app = tern_app_create(&(TernAppDesc){.argc = argc, .argv = argv, .headless = true});
    const float places[] = {0, 2, 4, 6, 8, 12, 14};
    for (size_t i = 0; i < TERN_COUNT(places); i++) {
        tern_spawn(tern_app_world(app), (Barrel, .x = places[i]));
    }

    tern_add_loop(app, .name = "chain_reaction");
    tern_add_queue(app, Blast, "chain_reaction");
    tern_add_system(app, explode);
    tern_add_system(app, light_fuse, .stage = TERN_STARTUP);
    tern_add_system(app, survey, .stage = TERN_POST_UPDATE);
    return tern_app_run(app);
}

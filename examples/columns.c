// Whole columns: a shower of sparks is spawned from an array, and cooled and removed in batches.
#include <stdio.h>
#include <tern/tern.h>

enum {
    SPARKS = 10000
};

TERN_COMPONENT(Heat, (int, degrees));
TERN_QUERY(Sparks, with(Heat));

TERN_SYSTEM(strike_anvil, commands(world))
{
    Heat *heats = tern_alloc(SPARKS * sizeof *heats);
    for (int i = 0; i < SPARKS; i++) {
        heats[i].degrees = 100 * (1 + i % 10);
    }
    tern_spawn_many(world, SPARKS, &(TernValue){TERN_TYPE(Heat), heats}, 1, NULL);
    tern_free(heats);
}

// With `count`, the function gets many rows at a time and its pointers are arrays.
TERN_SYSTEM(cool, count(count), entities(sparks), write(Heat, heats), commands(world))
{
    for (size_t i = 0; i < count; i++) {
        heats[i].degrees -= 100;
    }
    for (size_t i = 0; i < count; i++) {
        if (heats[i].degrees <= 0) {
            tern_despawn(world, sparks[i]);
        }
    }
}

TERN_SYSTEM(watch, query(Sparks, sparks), res(TernTime, time), world(world))
{
    const size_t glowing = tern_query_count(sparks);
    printf("tick %d: %zu sparks\n", (int)time->tick, glowing);
    if (glowing == 0) {
        tern_quit(world, 0);
    }
}

int main(int argc, char **argv)
{
    TernApp *app = tern_app_create(&(TernAppDesc){.argc = argc, .argv = argv, .headless = true});
    tern_add_system(app, strike_anvil, .stage = TERN_STARTUP);
    tern_add_system(app, cool);
    tern_add_system(app, watch, .stage = TERN_POST_UPDATE);
    return tern_app_run(app);
}

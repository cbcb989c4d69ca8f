// Rewinding: go back a second, and the input records of that second give the same game again, handle for handle.
#include <stdio.h>
#include <tern/tern.h>

enum {
    TICKS = 60
};

TERN_EVENT(Throw, (float, speed));
TERN_COMPONENT(Stone, (float, x), (float, speed));
TERN_QUERY(Stones, with(Stone));

TERN_SYSTEM(throw_stones, receive(Throw, throws, count), commands(world))
{
    for (size_t i = 0; i < count; i++) {
        tern_spawn(world, (Stone, .speed = throws[i].speed));
    }
}

TERN_SYSTEM(skim, write(Stone, stone), random(waves), res(TernTime, time))
{
    stone->x += stone->speed * time->dt;
    stone->speed *= tern_random_range(waves, 0.9f, 1.0f);
}

static void play_twice(TernApp *app, void *user)
{
    (void)user;
    TernWorld *world = tern_app_world(app);
    const TernQuery *stones = tern_query(world, Stones);

    TernArena arena = {0};
    TernInputRecord records[TICKS];
    uint64_t hashes[TICKS];
    for (int tick = 0; tick < TICKS; tick++) {
        if (tick % 10 == 0) {
            tern_post(app, (Throw, .speed = 5.0f + (float)tick));
        }
        tern_app_step(app);
        records[tick] = tern_input_record_copy(&arena, tern_app_last_input(app));
        hashes[tick] = tern_world_hash(world);
    }
    printf("played: %zu stones\n", tern_query_count(stones));

    // In a game a frame system asks for this, or sets `speed` while a key is held.
    tern_edit_resource(world, TernRewind)->back_seconds = 1;
    tern_app_frame(app, 0);
    printf("rewound: %zu stones\n", tern_query_count(stones));

    int same = 0;
    for (int tick = 0; tick < TICKS; tick++) {
        tern_app_step_with(app, records[tick]);
        same += tern_world_hash(world) == hashes[tick];
    }
    printf("replayed: %zu stones, %d of %d ticks the same\n", tern_query_count(stones), same, TICKS);

    tern_arena_free(&arena);
}

int main(int argc, char **argv)
{
    TernApp *app = tern_app_create(&(TernAppDesc){.argc = argc, .argv = argv, .headless = true});
    tern_app_add_feature(app, tern_rewind_feature(), NULL);
    tern_add_system(app, throw_stones);
    tern_add_system(app, skim);
    tern_app_set_runner(app, play_twice, NULL);
    return tern_app_run(app);
}

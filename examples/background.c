// Background worlds: a dungeon is built on another thread while the game goes on, then merged into it.
#include <stdio.h>
#include <tern/tern.h>

TERN_COMPONENT(Room, (int, treasure), (TernEntity, way_out));
TERN_TAG(Lair);
TERN_QUERY(Lairs, entity(id), with(Lair));
TERN_RESOURCE(Journey, (int, steps));

// A world of one's own needs no app, and belongs to one thread at a time.
static void dig_dungeon(void *user)
{
    TernWorld *dungeon = user;
    TernEntity room = {0};
    for (int depth = 1; depth <= 1000; depth++) {
        room = tern_spawn(dungeon, (Room, .treasure = depth, .way_out = room));
    }
    tern_set(dungeon, room, (Lair));
}

TERN_SYSTEM(walk, write_res(Journey, journey))
{
    journey->steps++;
}

TERN_SYSTEM(loot, query(Lairs, lairs), lookup(Room), res(Journey, journey), world(world))
{
    tern_each (Lairs, lair, lairs) {
        int treasure = 0;
        for (const Room *room = tern_get(world, lair.id, Room); room; room = tern_get(world, room->way_out, Room)) {
            treasure += room->treasure;
        }
        printf("%d gold after %d steps\n", treasure, journey->steps);
        tern_quit(world, 0);
    }
}

// The merge happens at a tick that the game chooses. Merging as soon as tern_task_done says so would make the
// simulation depend on the speed of the machine.
static void travel(TernApp *app, void *user)
{
    (void)user;
    TernWorld *dungeon = tern_world_create();
    TernTask *digging = tern_task_start(dig_dungeon, dungeon);
    for (int tick = 0; tick < 120; tick++) {
        tern_app_step(app);
    }
    tern_task_finish(digging);

    // The rooms get new handles, and the handles inside their components follow.
    tern_world_merge(tern_app_world(app), dungeon);
    tern_world_destroy(dungeon);
    tern_app_step(app);
}

int main(int argc, char **argv)
{
    TernApp *app = tern_app_create(&(TernAppDesc){.argc = argc, .argv = argv, .headless = true});
    tern_set_resource(tern_app_world(app), (Journey));
    tern_add_system(app, walk);
    tern_add_system(app, loot, .after = {TERN_LABEL(walk)});
    tern_app_set_runner(app, travel, NULL);
    return tern_app_run(app);
}

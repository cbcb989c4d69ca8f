// Components and systems: two boats race to a buoy.
#include <stdio.h>
#include <tern/tern.h>

TERN_COMPONENT(Position, (float, metres));

#define TERN_DEFAULTS_Boat (.speed = 4)
TERN_COMPONENT(Boat, (int, number), (float, speed), brings(Position));

TERN_RESOURCE(Course, (float, length));

// It names no component, so it runs once.
TERN_SYSTEM(setup, commands(world))
{
    tern_set_resource(world, (Course, .length = 100));
    tern_spawn(world, (Boat, .number = 1));
    tern_spawn(world, (Boat, .number = 2, .speed = 5), (Position, .metres = -10));
}

// It runs for each entity that has both components, on every core if there are enough of them.
TERN_SYSTEM(sail, write(Position, at), read(Boat, boat), res(TernTime, time))
{
    at->metres += boat->speed * time->dt;
}

TERN_SYSTEM(judge, read(Position, at), read(Boat, boat), res(Course, course), res(TernTime, time), world(world))
{
    if (at->metres >= course->length) {
        printf("Boat %d wins after %.0f s\n", boat->number, time->seconds);
        tern_quit(world, 0);
    }
}

int main(int argc, char **argv)
{
    TernApp *app = tern_app_create(&(TernAppDesc){.argc = argc, .argv = argv, .headless = true});
    tern_add_system(app, setup, .stage = TERN_STARTUP);
    tern_add_system(app, sail);
    tern_add_system(app, judge, .after = {TERN_LABEL(sail)});
    return tern_app_run(app);
}

// Lists and strings inside components: a named courier works through a route.
#include <stdio.h>
#include <tern/tern.h>

TERN_COMPONENT(Courier, (TernString, name), (TernVec2, at), (float, walked));
TERN_COMPONENT(Route, list(TernVec2, stops));

// The items live in the world, which frees, hashes and snapshots them with their component.
TERN_SYSTEM(hire, commands(world))
{
    const TernVec2 stops[] = {{3, 4}, {3, 10}};
    Route route = {.stops = tern_list_of(world, TernVec2, stops, TERN_COUNT(stops))};
    tern_list_push(world, &route.stops, tern_vec2(-5, 16));
    tern_spawn(world, (Courier, .name = tern_string(world, "Wren")), copy(Route, route));
}

TERN_SYSTEM(deliver, entity(self), write(Courier, courier), write(Route, route), commands(world))
{
    const TernVec2 stop = tern_list_items(world, &route->stops)[0];
    courier->walked += tern_vec2_distance(courier->at, stop);
    courier->at = stop;
    tern_list_remove(world, &route->stops, TernVec2, 0);
    if (tern_list_count(&route->stops) == 0) {
        tern_remove(world, self, Route);
    }
}

TERN_SYSTEM(clock_off, read(Courier, courier), without(Route), world(world))
{
    printf("%s walked %g m\n", tern_string_get(world, courier->name), (double)courier->walked);
    tern_quit(world, 0);
}

int main(int argc, char **argv)
{
    TernApp *app = tern_app_create(&(TernAppDesc){.argc = argc, .argv = argv, .headless = true});
    tern_add_system(app, hire, .stage = TERN_STARTUP);
    tern_add_system(app, deliver);
    tern_add_system(app, clock_off, .stage = TERN_POST_UPDATE);
    return tern_app_run(app);
}

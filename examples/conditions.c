// Sets and conditions: a farm that works only by day, at one tick an hour.
#include <stdio.h>
#include <tern/tern.h>

TERN_COMPONENT(Crop, (int, height));
TERN_RESOURCE(Farm, (int, eggs), (int, lamp_oil));

TERN_CONDITION(daylight, res(TernTime, time))
{
    const uint64_t hour = time->tick % 24;
    return hour >= 6 && hour < 20;
}

// A condition over entities is true if it is for any of them.
TERN_CONDITION(any_ripe, read(Crop, crop))
{
    return crop->height >= 28;
}

TERN_SYSTEM(grow, write(Crop, crop))
{
    crop->height++;
}

TERN_SYSTEM(lay, write_res(Farm, farm))
{
    farm->eggs += 2;
}

TERN_SYSTEM(burn_lamp, write_res(Farm, farm))
{
    farm->lamp_oil++;
}

TERN_SYSTEM(harvest, res(Farm, farm), res(TernTime, time), world(world))
{
    printf("Harvest after %d hours: %d eggs laid, %d oil burnt\n", (int)time->tick, farm->eggs, farm->lamp_oil);
    tern_quit(world, 0);
}

int main(int argc, char **argv)
{
    TernApp *app = tern_app_create(&(TernAppDesc){.argc = argc, .argv = argv, .headless = true});
    tern_set_resource(tern_app_world(app), (Farm));
    tern_spawn(tern_app_world(app), (Crop));

    // Each member of a set gets the set's options.
    tern_add_set(app, "day_work", .when = daylight, .before = {TERN_LABEL(burn_lamp)});
    tern_add_system(app, grow, .sets = {"day_work"});
    tern_add_system(app, lay, .sets = {"day_work"});
    tern_add_system(app, burn_lamp, .unless = daylight);
    tern_add_system(app, harvest, .when = any_ripe, .stage = TERN_POST_UPDATE);
    return tern_app_run(app);
}

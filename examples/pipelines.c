// Pipelines and loops: within one tick, water poured into a row of basins overflows until it comes to rest.
#include <stdio.h>
#include <tern/tern.h>

enum {
    BASINS = 4,
    LITRES_IN_A_BASIN = 10
};

TERN_RESOURCE(Water, (int, litres, BASINS));
TERN_RESOURCE(Spill, (int, litres, BASINS));

TERN_SYSTEM(pour, write_res(Water, water))
{
    water->litres[0] += 34;
}

TERN_SYSTEM(overflow, write_res(Water, water), write_res(Spill, spill))
{
    for (int i = 0; i < BASINS - 1; i++) {
        spill->litres[i] = TERN_MAX(water->litres[i] - LITRES_IN_A_BASIN, 0);
        water->litres[i] -= spill->litres[i];
    }
}

TERN_CONDITION(anything_spilt, res(Spill, spill))
{
    bool any = false;
    for (int i = 0; i < BASINS; i++) {
        any |= spill->litres[i] > 0;
    }
    return any;
}

TERN_SYSTEM(run_down, res(Spill, spill), write_res(Water, water))
{
    for (int i = 1; i < BASINS; i++) {
        water->litres[i] += spill->litres[i - 1];
    }
}

TERN_SYSTEM(read_gauges, res(Water, water), res(TernTime, time), world(world))
{
    const int *litres = water->litres;
    printf("tick %d: %d %d %d %d\n", (int)time->tick, litres[0], litres[1], litres[2], litres[3]);
    tern_quit(world, 0);
}

int main(int argc, char **argv)
{
    TernApp *app = tern_app_create(&(TernAppDesc){.argc = argc, .argv = argv, .headless = true});
    tern_set_resource(tern_app_world(app), (Water));
    tern_set_resource(tern_app_world(app), (Spill));

    // Systems say at which stage of which data they work, and need not know of each other.
    tern_add_pipeline(app, .name = "water", .stages = {"Fill", "Settle", "Read"});
    // The loop repeats until a round in which its pipeline is cancelled.
    tern_add_loop(app, .name = "settling", .limit = 100);
    tern_add_pipeline(app, .name = "spill", .stages = {"Write", "Read"}, .cancellable = {"Read"}, .loop = "settling");

    tern_add_system(app, read_gauges, .at = {"water.Read"});
    tern_add_system(app, run_down, .at = {"spill.Read", "water.Settle"});
    tern_add_system(app, anything_spilt, .decides = "spill");
    tern_add_system(app, overflow, .at = {"spill.Write", "water.Settle"});
    tern_add_system(app, pour, .at = {"water.Fill"});
    return tern_app_run(app);
}

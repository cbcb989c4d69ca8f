// Parallel-for: fire spreads over a map that is a plain array in a resource, with no entity in sight.
#include <stdio.h>
#include <string.h>
#include <tern/tern.h>

enum {
    SIDE = 101,
    CELLS = SIDE * SIDE,
    ROWS_IN_A_SLICE = 16,
    SLICES = (SIDE + ROWS_IN_A_SLICE - 1) / ROWS_IN_A_SLICE,
};

TERN_RESOURCE(Forest, (bool, burning, CELLS), (int, fires));

typedef struct Spread {
    bool before[CELLS];
    bool *after;
    int fires[SLICES];
} Spread;

// A slice writes only its own rows and its own count.
static void spread_rows(void *user, TernSlice rows)
{
    Spread *spread = user;
    for (size_t y = rows.begin; y < rows.end; y++) {
        for (size_t x = 0; x < SIDE; x++) {
            const bool *cell = &spread->before[y * SIDE + x];
            const bool burning = *cell || (x > 0 && cell[-1]) || (x < SIDE - 1 && cell[1]) || (y > 0 && cell[-SIDE]) ||
                                 (y < SIDE - 1 && cell[SIDE]);
            spread->after[y * SIDE + x] = burning;
            spread->fires[rows.index] += burning;
        }
    }
}

TERN_SYSTEM(burn, write_res(Forest, forest), world(world))
{
    Spread spread = {.after = forest->burning};
    memcpy(spread.before, forest->burning, sizeof spread.before);
    tern_parallel_for(world, SIDE, ROWS_IN_A_SLICE, spread_rows, &spread);

    // The cut into slices never depends on the number of threads, so neither does a merge in their order.
    forest->fires = 0;
    for (int slice = 0; slice < SLICES; slice++) {
        forest->fires += spread.fires[slice];
    }
}

TERN_SYSTEM(rain, res(Forest, forest), res(TernTime, time), world(world))
{
    if (time->tick == 30) {
        printf("The rain puts out %d fires\n", forest->fires);
        tern_quit(world, 0);
    }
}

int main(int argc, char **argv)
{
    TernApp *app = tern_app_create(&(TernAppDesc){.argc = argc, .argv = argv, .headless = true});
    tern_set_resource(tern_app_world(app), (Forest, .burning[CELLS / 2] = true));
    tern_add_system(app, burn);
    tern_add_system(app, rain, .after = {TERN_LABEL(burn)});
    return tern_app_run(app);
}

// Sums and random numbers: an army rolls dice on every core, and gets the same result on any number of them.
#include <stdio.h>
#include <tern/tern.h>

enum {
    SOLDIERS = 100000
};

TERN_COMPONENT(Soldier, (float, strength));
TERN_RESOURCE(Army, (int, soldiers), (double, strength));
TERN_RESOURCE(Weakest, (float, strength));
TERN_RESOURCE(Strongest, (float, strength));

// The numbers follow from the seed, the system, the tick and the entity, never from which thread came first.
TERN_SYSTEM(roll, write(Soldier, soldier), random(dice))
{
    soldier->strength = (float)(1 + tern_random_below(dice, 6));
}

// `write_res` would keep this system on one core. Accumulators let it split, and are merged in a fixed order.
TERN_SYSTEM(muster, read(Soldier, soldier), sum(Army, army), minimum(Weakest, weakest), maximum(Strongest, strongest))
{
    army->soldiers++;
    army->strength += soldier->strength;
    weakest->strength = tern_min(weakest->strength, soldier->strength);
    strongest->strength = tern_max(strongest->strength, soldier->strength);
}

static uint64_t play(int threads)
{
    TernApp *app = tern_app_create(&(TernAppDesc){.threads = threads, .seed = 7, .headless = true});
    tern_add_system(app, roll);
    tern_add_system(app, muster, .after = {TERN_LABEL(roll)});
    TernWorld *world = tern_app_world(app);
    tern_set_resource(world, (Army));
    tern_set_resource(world, (Weakest));
    tern_set_resource(world, (Strongest));
    tern_spawn_many(world, SOLDIERS, &(TernValue){TERN_TYPE(Soldier), NULL}, 1, NULL);

    tern_app_step(app);
    const Army *army = tern_resource(world, Army);
    printf("%d soldiers from %g to %g, %.1f on average\n", army->soldiers,
           (double)tern_resource(world, Weakest)->strength, (double)tern_resource(world, Strongest)->strength,
           army->strength / army->soldiers);
    const uint64_t hash = tern_world_hash(world);
    tern_app_destroy(app);
    return hash;
}

int main(void)
{
    const uint64_t alone = play(1);
    puts(alone == play(4) ? "the same on 1 and 4 threads" : "different");
    return 0;
}

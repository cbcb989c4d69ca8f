// Bundles and enable bits: a ship is spawned whole, loses its shield for a while, and is stripped for parts.
#include <stdio.h>
#include <tern/tern.h>

#define TERN_DEFAULTS_Hull (.points = 100)
TERN_COMPONENT(Hull, (int, points));
TERN_COMPONENT(Shield, (int, absorbs));
TERN_COMPONENT(Laser, (int, power));

TERN_BUNDLE(Armament, (Shield, shield), (Laser, laser));
TERN_BUNDLE(Frigate, (Hull, hull), (Armament, armament));

// To a system, a disabled component is absent.
TERN_SYSTEM(meteor_storm, write(Hull, hull), optional(Shield, shield))
{
    hull->points -= 10 - (shield ? shield->absorbs : 0);
}

static void endure(TernApp *app, TernEntity ship, const char *state)
{
    tern_app_step(app);
    printf("%s: hull %d\n", state, tern_get(tern_app_world(app), ship, Hull)->points);
}

int main(void)
{
    TernApp *app = tern_app_create(&(TernAppDesc){.headless = true});
    tern_add_system(app, meteor_storm);
    TernWorld *world = tern_app_world(app);

    const TernEntity ship = tern_spawn(world, (Frigate, .armament.shield.absorbs = 7, .armament.laser.power = 2));
    endure(app, ship, "shield up");

    // Disabling keeps the value and moves nothing, so it suits state that flips often.
    tern_disable(world, ship, Shield);
    endure(app, ship, "shield down");
    tern_enable(world, ship, Shield);
    endure(app, ship, "shield up");

    tern_remove(world, ship, Armament);
    endure(app, ship, tern_has(world, ship, Frigate) ? "frigate" : "hulk");

    tern_app_destroy(app);
    return 0;
}

// Queries and look-ups: towers pick the nearest enemy on the ground, then shoot at it by its handle.
#include <stdio.h>
#include <tern/tern.h>

TERN_COMPONENT(Place, (TernVec2, at));
TERN_COMPONENT(Health, (int, points));
TERN_COMPONENT(Tower, (float, range), (TernEntity, target));
TERN_COMPONENT(Upgrade, (int, damage));
TERN_TAG(Flying);

TERN_QUERY(Walkers, entity(id), read(Place, place), with(Health), without(Flying));

// A further query lets one system walk two sets of entities.
TERN_SYSTEM(aim, write(Tower, tower), read(Place, place), query(Walkers, walkers))
{
    float nearest = tower->range;
    tower->target = (TernEntity){0};
    tern_each (Walkers, walker, walkers) {
        const float distance = tern_vec2_distance(place->at, walker.place->at);
        if (distance < nearest) {
            nearest = distance;
            tower->target = walker.id;
        }
    }
}

// A look-up of a null or dead handle gives null, so handles are safe to keep.
TERN_SYSTEM(shoot, read(Tower, tower), optional(Upgrade, upgrade), write_lookup(Health), world(world))
{
    Health *health = tern_edit(world, tower->target, Health);
    if (health) {
        health->points -= 10 + (upgrade ? upgrade->damage : 0);
    }
}

int main(int argc, char **argv)
{
    TernApp *app = tern_app_create(&(TernAppDesc){.argc = argc, .argv = argv, .headless = true});
    tern_add_system(app, aim);
    tern_add_system(app, shoot, .after = {TERN_LABEL(aim)});

    TernWorld *world = tern_app_world(app);
    tern_spawn(world, (Tower, .range = 8), (Place, .at = {0, 0}));
    tern_spawn(world, (Tower, .range = 8), (Place, .at = {0, 2}), (Upgrade, .damage = 5));
    tern_spawn(world, (Tower, .range = 8), (Place, .at = {50, 0}));
    const TernEntity bat = tern_spawn(world, (Health, .points = 100), (Place, .at = {1, 1}), (Flying));
    const TernEntity orc = tern_spawn(world, (Health, .points = 100), (Place, .at = {3, 1}));
    const TernEntity troll = tern_spawn(world, (Health, .points = 100), (Place, .at = {6, 1}));

    if (tern_app_step(app)) {
        printf("bat %d, orc %d, troll %d\n", tern_get(world, bat, Health)->points, tern_get(world, orc, Health)->points,
               tern_get(world, troll, Health)->points);
        tern_quit(world, 0);
    }
    return tern_app_run(app);
}

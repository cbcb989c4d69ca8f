#include "pile.h"

#include <tern/physics.h>

struct Pile {
    TernApp *app;
    TernSnapshot *slots[2];
    TernEntity boxes[];
};

static Pile *create(size_t boxes, int threads)
{
    Pile *pile = tern_alloc(sizeof *pile + boxes * sizeof(TernEntity));
    pile->app = tern_app_create(&(TernAppDesc){.threads = threads, .simulation_only = true});
    TernWorld *world = tern_app_world(pile->app);
    tern_spawn(world, (TernTransform, .position = {0, -0.5f, 0}), (TernCollider, .size = {200, 1, 200}));
    for (size_t i = 0; i < boxes; i++) {
        pile->boxes[i] = tern_spawn(world, (TernTransform, .position = pile_start(i)),
                                    (TernBody, .angular_damping = 0, .never_sleeps = true), (TernCollider));
    }
    for (int slot = 0; slot < 2; slot++) {
        pile->slots[slot] = tern_snapshot_create();
    }
    TERN_ASSERT(tern_app_start(pile->app), "%s", tern_error());
    return pile;
}

static void destroy(Pile *pile)
{
    tern_snapshot_destroy(pile->slots[0]);
    tern_snapshot_destroy(pile->slots[1]);
    tern_app_destroy(pile->app);
    tern_free(pile);
}

static void tick(Pile *pile)
{
    TERN_ASSERT(tern_app_step(pile->app), "%s", tern_error());
}

static void save(Pile *pile, int slot)
{
    tern_snapshot_take(pile->slots[slot], tern_app_world(pile->app));
}

static void restore(Pile *pile, int slot)
{
    TERN_ASSERT(tern_app_restore(pile->app, pile->slots[slot]), "%s", tern_error());
}

static TernVec3 position(Pile *pile, size_t box)
{
    return tern_get(tern_app_world(pile->app), pile->boxes[box], TernTransform)->position;
}

const PileKind TERN_PILE = {create, destroy, tick, save, restore, position};

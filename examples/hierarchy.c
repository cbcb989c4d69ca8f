// Hierarchy: what a mule carries, with bags inside bags.
#include <stdio.h>
#include <tern/tern.h>

TERN_COMPONENT(Item, (int, weight));
TERN_COMPONENT(Load, (int, weight));

static int weigh(const TernWorld *world, TernEntity entity)
{
    const Item *item = tern_get(world, entity, Item);
    int weight = item ? item->weight : 0;
    for (TernEntity child = tern_first_child(world, entity); !tern_entity_is_null(child);
         child = tern_next_sibling(world, child)) {
        weight += weigh(world, child);
    }
    return weight;
}

TERN_SYSTEM(update_load, entity(self), write(Load, load), lookup(Item), world(world))
{
    load->weight = weigh(world, self);
}

static void report(TernApp *app, TernEntity mule, const char *caption)
{
    tern_app_step(app);
    printf("%s: %d kg\n", caption, tern_get(tern_app_world(app), mule, Load)->weight);
}

int main(void)
{
    TernApp *app = tern_app_create(&(TernAppDesc){.headless = true});
    tern_add_system(app, update_load);
    TernWorld *world = tern_app_world(app);

    const TernEntity mule = tern_spawn(world, (Load));
    const TernEntity sack = tern_spawn(world, (Item, .weight = 2), (TernParent, .entity = mule));
    const TernEntity purse = tern_spawn(world, (Item, .weight = 1), (TernParent, .entity = sack));
    const TernEntity ore = tern_spawn(world, (Item, .weight = 30), (TernParent, .entity = sack));
    tern_spawn(world, (Item, .weight = 4), (TernParent, .entity = purse));
    report(app, mule, "packed");

    if (!tern_set_parent(world, sack, purse)) {
        printf("the sack does not go into its own purse\n");
    }

    // A child moves with all that is below it, and is despawned with its parent.
    tern_set_parent(world, purse, mule);
    tern_despawn(world, sack);
    report(app, mule, tern_alive(world, ore) ? "ore kept" : "ore lost");

    tern_app_destroy(app);
    return 0;
}

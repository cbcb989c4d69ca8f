#include "village.h"

#include <string.h>

// It comes before the sender, so a save holds rumours that it has yet to hear.
TERN_SYSTEM(listen, receive(Rumour, rumours, count), removed(Purse, lost, losses), write_res(Ledger, ledger),
            world(world))
{
    for (size_t i = 0; i < count; i++) {
        ledger->gossip = tern_hash_combine(ledger->gossip, tern_entity_bits(rumours[i].about));
        ledger->gossip += tern_hash_text(tern_string_get(world, rumours[i].words));
    }
    for (size_t i = 0; i < losses; i++) {
        ledger->losses += lost[i].index + 1;
    }
}

TERN_SYSTEM(audit, read(Purse, purse), changed(Purse), write_res(Ledger, ledger))
{
    ledger->changes = ledger->changes * 31 + (uint32_t)purse->coins;
}

TERN_SYSTEM(give_birth, commands(world), local(TernEntity, last), write_res(Ledger, ledger), random(random))
{
    const uint32_t number = ledger->births++;
    const TernEntity born =
        tern_spawn(world, (Villager, .name = tern_string(world, number % 2 ? "Zo\xc3\xab: \"no\"" : "null"),
                           .motto = "toil", .trade = number % 3 ? TRADE_SMITH : TRADE_BARD, .friend = *last));
    if (number % 2) {
        tern_set(world, born, (Purse, .coins = (int)number));
    }
    if (number % 3 == 0) {
        tern_set(world, born, (Cart, .load = {tern_random_range(random, -1e9f, 1e9f), -0.0f, 1e-42f}), (Ill));
    }
    if (number % 4) {
        tern_set_parent(world, born, number % 4 == 1 ? *last : tern_parent(world, *last));
    }
    *last = born;
}

TERN_SYSTEM(live, entity(self), write(Villager, villager), commands(world), write_lookup(Purse), send(Rumour),
            random(random))
{
    const float roll = tern_random_range(random, 0, 1);
    Purse *purse = roll > 0.7f ? tern_edit(world, self, Purse) : NULL;
    villager->luck = villager->luck * 0.9 + (double)roll / 3;
    villager->awake = !villager->awake;
    if (purse) {
        purse->coins = purse->coins % 1000 + (int)(roll * 100);
        tern_send(world, (Rumour, .about = self, .words = tern_string(world, "rich")));
    }
    if (roll < 0.04f) {
        tern_despawn(world, self);
    } else if (roll < 0.2f) {
        tern_entity_enable(world, self, TERN_TYPE(Purse), roll < 0.12f);
    } else if (roll < 0.3f) {
        tern_list_push(world, &villager->debts,
                       (Debt){villager->friend, 3, tern_list_of(world, int16_t, ((int16_t[]){-1, 9}), 2)});
    }
}

TERN_SYSTEM(haul, write(Cart, cart), world(world))
{
    if ((uintptr_t)cart % 64) {
        tern_fail(world, "a cart is not aligned");
    }
    cart->load[0] *= 0.99f;
}

TERN_SYSTEM(feast, commands(world), optional_res(Feast, feast), res(TernTime, time))
{
    if (feast && time->tick % 8 == 3) {
        tern_remove_resource(world, Feast);
    } else if (time->tick % 8 == 7) {
        tern_set_resource(world, (Feast, .guests = (int)time->tick));
    }
    if (time->tick == 20) {
        tern_enter_scenario(world, "winter");
    }
}

TERN_SYSTEM(snow, local(int8_t, depth), commands(world))
{
    if (++*depth % 5 == 0) {
        tern_spawn(world, (Purse, .coins = *depth));
    }
}

TERN_RESOURCE(Well, service, opaque(uint64_t *, level));

TERN_SYSTEM(draw_water, res(Well, well), write_res(Ledger, ledger))
{
    ledger->gossip += *well->level = tern_hash_u64(*well->level + 1);
}

static const void *take_well(void *user, size_t *size)
{
    *size = sizeof(uint64_t);
    return user;
}

static void restore_well(void *user, TernWorld *world, const void *data, size_t size)
{
    (void)world;
    memcpy(user, size == sizeof(uint64_t) ? data : &(uint64_t){0}, sizeof(uint64_t));
}

static bool set_up_winter(TernApp *app, const void *argument)
{
    (void)argument;
    return tern_add_system(app, snow);
}

TernApp *village_create(TernAppDesc desc, uint64_t *well)
{
    static const TernFeature winter = {.name = "winter", .setup = set_up_winter};
    desc.title = "Village";
    desc.headless = true;
    TernApp *app = tern_app_create_bare(&desc);
    TernWorld *world = tern_app_world(app);
    tern_app_add_feature(app, tern_save_feature(), NULL);
    tern_set_resource(world, (Ledger));
    tern_set_resource(world, (Feast));
    tern_set_resource(world, (Well, .level = well));
    tern_world_add_state(world, &(TernStateHooks){"well", take_well, restore_well, NULL, well});
    tern_add_system(app, listen);
    tern_add_system(app, audit);
    tern_add_system(app, give_birth);
    tern_add_system(app, live);
    tern_add_system(app, haul);
    tern_add_system(app, feast);
    tern_add_system(app, draw_water);
    tern_app_add_scenario(app, "spring", NULL, 0);
    tern_add_scenario(app, "winter", &winter);
    tern_enter_scenario(world, "spring");
    return app;
}

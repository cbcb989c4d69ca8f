// Events: each reader gets each one once, whether it runs before the sender, seldom, or in frames.
#include <stdio.h>
#include <tern/tern.h>

TERN_COMPONENT(Mine, (int, yield));
TERN_EVENT(GoldFound, (int, ounces));
TERN_RESOURCE(Bank, (int, ounces));
TERN_RESOURCE(Audit, (int, ounces));
TERN_RESOURCE(Speaker, presentation, (int, jingles));

TERN_SYSTEM(dig, read(Mine, mine), res(TernTime, time), send(GoldFound), world(world))
{
    if (time->tick <= 50) {
        tern_send(world, (GoldFound, .ounces = mine->yield));
    }
}

TERN_SYSTEM(deposit, receive(GoldFound, finds, count), write_res(Bank, bank))
{
    for (size_t i = 0; i < count; i++) {
        bank->ounces += finds[i].ounces;
    }
}

TERN_CONDITION(every_second, res(TernTime, time))
{
    return time->tick % 60 == 0;
}

TERN_SYSTEM(check_books, receive(GoldFound, finds, count), write_res(Audit, audit))
{
    for (size_t i = 0; i < count; i++) {
        audit->ounces += finds[i].ounces;
    }
}

TERN_SYSTEM(jingle, receive(GoldFound, finds, count), write_res(Speaker, speaker))
{
    speaker->jingles += (int)count;
}

int main(void)
{
    TernApp *app = tern_app_create(&(TernAppDesc){.headless = true});
    tern_add_system(app, deposit, .stage = TERN_PRE_UPDATE);
    tern_add_system(app, dig);
    tern_add_system(app, check_books, .when = every_second, .stage = TERN_LAST);
    tern_add_system(app, jingle, .stage = TERN_FRAME_UPDATE);

    TernWorld *world = tern_app_world(app);
    tern_set_resource(world, (Bank));
    tern_set_resource(world, (Audit));
    tern_set_resource(world, (Speaker));
    tern_spawn(world, (Mine, .yield = 1));
    tern_spawn(world, (Mine, .yield = 4));

    // Uneven frames: some run several ticks and some none.
    for (int frame = 0; frame < 60; frame++) {
        tern_app_frame(app, frame % 3 == 0 ? 0.07 : 0.004);
    }
    printf("bank %d, audit %d, jingles %d\n", tern_resource(world, Bank)->ounces, tern_resource(world, Audit)->ounces,
           tern_resource(world, Speaker)->jingles);
    tern_app_destroy(app);
    return 0;
}

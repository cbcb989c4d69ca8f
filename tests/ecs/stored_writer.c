// Another program, with another history, whose files test_stored_games.c loads.
//
//     ecs_stored_writer colony FILE    the colony at tick 100; prints the hashes of ticks 100 to 200
//     ecs_stored_writer heroes FILE    an earlier edition of a game, as in version1.snapshot
#include "colony.h"

#include <inttypes.h>
#include <tern/io.h>

TERN_ENUM(Mood, CALM, ANGRY, SLEEPY, DOOMED);
TERN_STRUCT(Item, (TernString, name), (uint8_t, weight), (float, rust));
TERN_COMPONENT(Hero, (int16_t, level), (float, speed), (Mood, mood), list(TernString, nicknames), list(Item, bag),
               (uint8_t, ranks, 2), (TernString, motto), (TernEntity, rival), (bool, brave), (float, scars, 3));
TERN_TAG(Villain);
TERN_RESOURCE(Era, (uint16_t, year));
TERN_EVENT(Omen, (int8_t, strength), (TernString, text));

TERN_SYSTEM(read_omens, receive(Omen, omens, count), removed(Villain, reformed, reformed_count), local(Era, age))
{
    age->year++;
}

TERN_SYSTEM(watch_heroes, changed(Hero))
{
}

static void add_heroes(TernApp *app)
{
    TernWorld *world = tern_app_world(app);
    tern_add_system(app, read_omens);
    tern_add_system(app, watch_heroes);
    TernEntity heroes[4] = {{0, 0}};
    for (int i = 0; i < 4; i++) {
        Hero hero = {(int16_t)-i,
                     0.1f * (float)i,
                     i % 3,
                     .ranks = {(uint8_t)i, 200},
                     .motto = tern_string(world, "onward"),
                     .rival = heroes[0],
                     .brave = i % 2,
                     .scars = {1, 2, 3}};
        for (int k = 0; k < i; k++) {
            tern_list_push(world, &hero.nicknames, tern_string(world, "the bold"));
            tern_list_push(world, &hero.bag, (Item){tern_string(world, "sword"), (uint8_t)(250 + k), 0.5f});
        }
        heroes[i] =
            tern_spawn(world, copy(Hero, hero), (Number, .value = i), (Villain), (TernParent, .entity = heroes[0]));
    }
    tern_set_resource(world, (Era, .year = 1066));
    step(app, 3);
    tern_remove(world, heroes[1], Villain);
    tern_disable(world, heroes[2], Villain);
    tern_edit(world, heroes[3], Hero);
    tern_send(world, (Omen, .strength = -5, .text = tern_string(world, "comet")));
}

static bool save(const TernWorld *world, const char *path)
{
    TernSnapshot *snapshot = tern_snapshot_create();
    tern_snapshot_take(snapshot, world);
    size_t size = 0;
    void *bytes = tern_snapshot_encode(snapshot, &size);
    const bool saved = bytes && tern_file_write(path, bytes, size);
    tern_free(bytes);
    tern_snapshot_destroy(snapshot);
    return saved;
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        return 2;
    }
    const bool colony = strcmp(argv[1], "colony") == 0;
    TernApp *app = colony ? create_colony(1) : create_app(1);
    if (colony) {
        step(app, 100);
    } else {
        add_heroes(app);
    }
    const bool saved = save(tern_app_world(app), argv[2]);
    for (int tick = 100; colony && tick <= 200; tick++, step(app, 1)) {
        printf("%016" PRIx64 "\n", tern_world_hash(tern_app_world(app)));
    }
    tern_app_destroy(app);
    return !saved;
}

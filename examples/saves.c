// Saving and loading. Declaring the data is all it takes; a migration keeps older saves working.
#include <stdio.h>
#include <tern/tern.h>

TERN_ENUM(Crop, WHEAT, BARLEY);
TERN_COMPONENT(Field, (TernString, name), (Crop, crop), (int, sacks), list(int, harvests));
TERN_QUERY(Fields, read(Field, field));

TERN_SYSTEM(sow, commands(world))
{
    tern_spawn(world, (Field, .name = tern_string(world, "Long Acre"), .crop = BARLEY));
}

TERN_SYSTEM(grow, write(Field, field), world(world), res(TernTime, time))
{
    field->sacks++;
    if (time->tick % 10 == 0) {
        tern_list_push(world, &field->harvests, field->sacks);
    }
}

static void play(TernApp *app, int ticks, const char *when)
{
    TernWorld *world = tern_app_world(app);
    for (int i = 0; i < ticks; i++) {
        tern_app_step(app);
    }
    tern_each (Fields, each, tern_query(world, Fields)) {
        printf("%s: %s has %d sacks from %zu harvests\n", when, tern_string_get(world, each.field->name),
               each.field->sacks, tern_list_count(&each.field->harvests));
    }
}

static void save_and_go_back(TernApp *app, void *user)
{
    (void)user;
    play(app, 20, "saved");
    const bool saved = tern_save(app, "farm.yaml");
    play(app, 30, "later");
    if (!saved || !tern_load(app, "farm.yaml")) {
        tern_fail(tern_app_world(app), "%s", tern_error());
    }
    play(app, 0, "loaded");
}

int main(int argc, char **argv)
{
    TernApp *app = tern_app_create(&(TernAppDesc){.title = "Farm", .argc = argc, .argv = argv, .headless = true});
    // The game's first release called this field `yield`.
    tern_add_migration(app, .version = 1, .type = "Field", .from = "yield", .to = "sacks");
    tern_add_system(app, sow, .stage = TERN_STARTUP);
    tern_add_system(app, grow);
    tern_app_set_runner(app, save_and_go_back, NULL);
    return tern_app_run(app);
}

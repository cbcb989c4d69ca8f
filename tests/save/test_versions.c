// Files of version 1, from an earlier build of a game: every later engine must read them. Never write them anew.
#include "rig.h"

#include <tern/scene.h>

// The files' Vessel had the fields paint, rig, hp, name, tow, holds[3], speed (an int), fore and aft.
TERN_ENUM(Rig, RIG_YAWL, RIG_CUTTER, KETCH);
#define TERN_DEFAULTS_Ship (.crew = 4)
TERN_COMPONENT(Ship, (double, speed), (int, crew), (TernEntity, tow), (int, holds, 2), (int, health), (Rig, rig),
               (int, fore), (int, aft), (TernString, name));
TERN_TAG(Lamp);
TERN_EVENT(Signal, (int, flag));
TERN_RESOURCE(Storm, (int, force));
TERN_RESOURCE(Log, (uint32_t, days), (int, flags), (int, sunk), (int, changed), (int, pages));

static char tide[4];

TERN_SYSTEM(write_log, local(uint32_t, days), receive(Signal, signals, count), removed(Ship, sunk, losses),
            write_res(Log, log), optional_res(Storm, storm), changed(Ship), with(Ship))
{
    log->days = ++*days + (storm ? 1000 : 0);
    log->flags = count == 2 ? signals[0].flag * 10 + signals[1].flag : -1;
    log->sunk = losses == 1 ? (int)sunk[0].index : -1;
    log->changed++;
}

static void add_up_health(TernWorld *world)
{
    tern_edit_resource(world, Log)->pages += 2 * tern_get(world, ((TernEntity){0, 1}), Ship)->health;
}

static const void *take_tide(void *user, size_t *size)
{
    *size = 3;
    return user;
}

static void restore_tide(void *user, TernWorld *world, const void *data, size_t size)
{
    (void)world;
    memcpy(user, size == 3 ? data : "???", 3);
}

static TernApp *harbour_create(void)
{
    TernApp *app = tern_app_create_bare(&(TernAppDesc){.title = "Harbour", .headless = true, .threads = 1});
    tern_app_add_feature(app, tern_scene_feature(), NULL);
    tern_app_add_feature(app, tern_save_feature(), NULL);
    // Out of order, and with a name that changed twice.
    tern_add_migration(app, .version = 3, .type = "Ship", .from = "hull", .to = "health", .upgrade = add_up_health);
    tern_add_migration(app, .version = 1, .from = "Vessel", .to = "Ship");
    tern_add_migration(app, .version = 1, .from = "keep_log", .to = "write_log");
    tern_add_migration(app, .version = 1, .from = "Harbourmaster");
    tern_add_migration(app, .version = 2, .type = "Ship", .from = "hp", .to = "hull");
    tern_add_migration(app, .version = 2, .type = "Ship", .from = "fore", .to = "aft");
    tern_add_migration(app, .version = 2, .type = "Ship", .from = "aft", .to = "fore");
    tern_add_migration(app, .version = 2, .type = "Rig", .from = "SLOOP", .to = "RIG_CUTTER");
    TernWorld *world = tern_app_world(app);
    tern_set_resource(world, (Log, .pages = 500));
    tern_set_resource(world, (Storm));
    tern_world_add_state(world, &(TernStateHooks){"tide", take_tide, restore_tide, NULL, tide});
    tern_add_system(app, write_log);
    logged.count = 0;
    return app;
}

static void assert_harbour(TernApp *app)
{
    TernWorld *world = tern_app_world(app);
    const TernEntity gull = {0, 1}, zoe = {2, 3}, last = {3, 1};
    const Ship *ship = tern_get(world, gull, Ship);
    assert_non_null(ship);
    assert_true(ship->speed == 2 && ship->crew == 4 && ship->holds[0] == 1 && ship->holds[1] == 2);
    assert_true(ship->health == 40 && ship->rig == RIG_CUTTER && ship->fore == 20 && ship->aft == 10);
    assert_same_entity(ship->tow, zoe);
    assert_string_equal(tern_string_get(world, tern_get(world, zoe, Ship)->name), "Zo\xc3\xab");
    assert_true(tern_get(world, zoe, Ship)->rig == KETCH && !tern_alive(world, tern_get(world, zoe, Ship)->tow));
    assert_true(tern_has(world, zoe, Lamp) && !tern_enabled(world, zoe, Lamp));
    assert_same_entity(tern_first_child(world, gull), last);
    assert_same_entity(tern_next_sibling(world, last), zoe);
    assert_memory_equal(tide, "\x00\xff\x10", 3);

    run_ticks(app, 1);
    const Log *log = tern_resource(world, Log);
    assert_true(log->days == 31 && log->flags == 56 && log->sunk == 1 && log->changed == 1);
    assert_int_equal(log->pages, 500 + 2 * 40);
    assert_true(tern_resource(world, TernTime)->tick == 31 && tern_resource(world, TernTime)->seed == 7);
    assert_same_entity(tern_spawn(world, (Lamp)), ((TernEntity){1, 2}));
    assert_same_entity(tern_spawn(world, (Lamp)), ((TernEntity){4, 1}));
}

TEST(a_save_outlives_changed_fields_types_and_systems)
{
    TernApp *app = harbour_create();
    assert_done(tern_load(app, FIXTURES "/version1.save.yaml"));
    assert_logged("version1.save.yaml:10:14: Ship has no field \"paint\"");
    assert_logged("Barnacles");
    assert_null(strstr(strstr(logged.items, "\"paint\"") + 1, "\"paint\""));
    assert_null(strstr(logged.items, "Harbourmaster"));
    size_t size = 0;
    char *text = tern_save_text(app, &size);
    assert_harbour(app);

    // It is of today's version, so nothing is renamed or upgraded again.
    assert_contains(text, "\nversion: 3\n");
    assert_done(tern_load_text(app, "again", text, size));
    assert_harbour(app);
    tern_free(text);
    tern_app_destroy(app);
}

TEST(a_value_and_a_scene_follow_the_same_migrations)
{
    TernApp *app = harbour_create();
    TernWorld *world = tern_app_world(app);
    Ship ship = TERN_VALUE(Ship);
    assert_done(tern_value_load(world, FIXTURES "/version1.value.yaml", TERN_TYPE(Ship), &ship));
    assert_true(ship.health == 40 && ship.crew == 4);
    assert_string_equal(tern_string_get(world, ship.name), "Gull");

    assert_done(tern_spawn_scene(world, tern_asset(world, FIXTURES "/version1.scene.yaml")));
    const TernEntity gull = tern_find_named(world, (TernEntity){0, 0}, "Gull"), dinghy = tern_first_child(world, gull);
    ship = *tern_get(world, gull, Ship);
    assert_true(ship.health == 40 && ship.rig == RIG_CUTTER && tern_resource(world, Storm)->force == 8);
    assert_same_entity(ship.tow, dinghy);
    assert_true(tern_has(world, dinghy, Lamp) && !tern_enabled(world, dinghy, Lamp));
    tern_app_destroy(app);
}

int run_version_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_save_outlives_changed_fields_types_and_systems),
        cmocka_unit_test(a_value_and_a_scene_follow_the_same_migrations),
    };
    return cmocka_run_group_tests_name("versions", tests, NULL, NULL);
}

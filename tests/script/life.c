// Hashes, rewinds, saves, replays, failures and reloads.
#include "rig.h"

#include <tern/save.h>
#include <tern/scene.h>

static const char hive[] =
    "tern.component('Bee', { age = 0, trail = tern.list 'float' }, { brings = { 'Transform' } })\n"
    "tern.event('Sting', { strength = 1.0 })\n"
    "local hive = tern.resource('Hive', { stung = 0.0, note = tern.field 'String' })\n"
    "tern.system('fly', { tern.entity, tern.write 'Bee', tern.write 'Transform', tern.commands, tern.sends 'Sting' },\n"
    "  function(e, bee, at)\n"
    "    bee.age = bee.age + 1 table.insert(bee.trail, math.random())\n"
    "    at.position = at.position + { math.sin(bee.age), math.random(), 0 }\n"
    "    if bee.age > 5 then e:despawn() tern.send('Sting', { strength = at.position.y }) end end)\n"
    "tern.on('Sting', function(sting) hive.stung = hive.stung + sting.strength end)\n"
    "function tern.update() hive.note = '' for i = 1, 30 do tern.spawn { Bee = {} } end\n"
    "  for k in pairs { a = 1, b = 1, c = 1 } do hive.note = hive.note .. k .. math.random(9) end end\n"
    "function tern.draw() if math.random() < 0.3 then tern.send 'Sting' end end\n";

static uint64_t step(TernApp *app, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        assert_true(tern_app_step(app));
    }
    return tern_world_hash(tern_app_world(app));
}

TEST(threads_rewinds_and_saves_give_one_hash)
{
    TernApp *app = app_with(hive, 1), *threaded = app_with(hive, 4), *loaded = app_with(hive, 2);
    const uint64_t middle = step(app, 10);
    TernSnapshot *snapshot = tern_snapshot_create();
    tern_snapshot_take(snapshot, tern_app_world(app));
    size_t size = 0;
    char *save = tern_save_text(app, &size);
    assert_contains(save, "stung");
    const uint64_t end = step(app, 10);
    assert_int_not_equal(middle, end);
    assert_int_equal(step(threaded, 20), end);
    assert_true(tern_app_restore(app, snapshot));
    assert_int_equal(step(app, 10), end);
    assert_true(tern_app_start(loaded) && tern_load_text(loaded, "save", save, size));
    assert_int_equal(step(loaded, 10), end);
    assert_string_equal(logged.items, "");
    tern_free(save);
    tern_snapshot_destroy(snapshot);
    tern_app_destroy(app);
    tern_app_destroy(threaded);
    tern_app_destroy(loaded);
}

TEST(what_frames_send_is_replayed_without_them)
{
    TernApp *played = app_with(hive, 1), *idle = app_with(hive, 1);
    TernApp *server = tern_app_create(&(TernAppDesc){.simulation_only = true, .check = true, .seed = 7});
    assert_true(tern_add_script(server, "game.lua", .source = hive));
    for (int i = 0; i < 15; i++) {
        run_ticks(played, 1);
        assert_true(tern_app_step_with(server, tern_app_last_input(played)));
    }
    assert_int_equal(step(server, 0), step(played, 0));
    assert_int_not_equal(step(idle, 15), step(played, 0));
    tern_app_destroy(played);
    tern_app_destroy(idle);
    tern_app_destroy(server);
}

TEST(a_failure_stops_that_script_alone_until_a_rewind)
{
    TernApp *app = app_with("local function deep()\n  return (nil).x\nend\n"
                            "function tern.update() print 'a' if tern.time.tick == 2 then deep() end end",
                            1);
    assert_true(tern_add_script(app, "other.lua", .source = "function tern.update() print(tern.time.tick) end"));
    step(app, 1);
    TernSnapshot *snapshot = tern_snapshot_create();
    tern_snapshot_take(snapshot, tern_app_world(app));
    step(app, 3);
    assert_contains(logged.items, "a\n1\na\ngame.lua:2: attempt to index a nil value");
    assert_contains(logged.items, "stack traceback:\n\tgame.lua:2: in upvalue 'deep'\n\tgame.lua:4:");
    assert_contains(logged.items, "is stopped until it is changed.\n2\n3\n4\n");
    assert_non_null(tern_script_error(app, "game"));
    assert_null(tern_script_error(app, "other"));
    assert_true(tern_app_restore(app, snapshot));
    assert_null(tern_script_error(app, NULL));
    tern_snapshot_destroy(snapshot);
    tern_app_destroy(app);
}

static void put_purse(const char *rest)
{
    char *text = tern_text_format("\xef\xbb\xbf"
                                  "local purse = tern.resource('Wallet', { gold = 0 })\r\n"
                                  "function tern.load() purse.gold = 100 end\r\n%s",
                                  rest);
    put_text("spiel-ö/Game.lua", text);
    tern_free(text);
}

static int64_t gold_after(TernApp *app, int ticks)
{
    step(app, ticks);
    return *(const int64_t *)tern_resource_get(tern_app_world(app), tern_type_find("Wallet"));
}

TEST(a_reload_keeps_the_world)
{
    put_text("spiel-ö/rules/pay.lua", "return 1");
    put_purse("local pay = require 'rules.pay' function tern.update() purse.gold = purse.gold + pay end");
    TernApp *app = app_with(NULL, 1);
    assert_true(tern_add_script(app, "spiel-ö/game.lua"));
    assert_int_equal(gold_after(app, 2), 102);

    // Unasked, after the tick.
    tern_edit_resource(tern_app_world(app), TernAssetOptions)->reload = true;
    put_text("spiel-ö/rules/pay.lua", "return 10");
    assert_int_equal(gold_after(app, 2), 113);
    tern_edit_resource(tern_app_world(app), TernAssetOptions)->reload = false;

    static const char *const faults[][2] = {
        {"function (", "game.lua:3:"},
        {"tern.resource('Wallet', { gold = 0, gems = 0 })", "game.lua:3: Wallet differs"},
        {"tern.system('a', { after = 'nothing' }, print)", "nothing"},
    };
    for (size_t i = 0; i < TERN_COUNT(faults); i++) {
        put_purse(faults[i][0]);
        assert_false(tern_script_reload(app, "game"));
        assert_error_contains(faults[i][1]);
        assert_int_equal(gold_after(app, 1), 123 + 10 * i);
    }
    put_purse("function tern.update() error 'oops' end");
    assert_true(tern_script_reload(app, "game"));
    assert_int_equal(gold_after(app, 1), 143);
    put_purse("tern.system('double', { tern.write_res 'Wallet' }, function(w) w.gold = 2 * w.gold end)");
    assert_true(tern_script_reload(app, "game"));
    assert_int_equal(gold_after(app, 1), 286);
    tern_app_destroy(app);
}

static bool set_up_mod(TernApp *app, const void *source)
{
    return tern_add_script(app, "mod.lua", .source = source);
}

TEST(a_script_goes_with_its_feature)
{
    static const TernFeature mod = {.name = "mod", .setup = set_up_mod};
    TernApp *app = app_with(NULL, 1);
    for (int round = 0; round < 2; round++) {
        assert_true(tern_app_add_feature(app, &mod, "function tern.update() print(tern.time.tick) end"));
        step(app, 1);
        assert_true(tern_app_remove_feature(app, "mod"));
        step(app, 1);
    }
    assert_string_equal(logged.items, "1\n3\n");
    tern_app_destroy(app);
}

TEST(a_steady_script_allocates_nothing)
{
    TernApp *app = app_with("function tern.load() for i = 1, 50 do tern.spawn { Transform = {} } end end\n"
                            "tern.system('move', { tern.write 'Transform' }, function(t)\n"
                            "  t.position = t.position + tern.vec3(1, 0, 0) * tern.time.dt end)",
                            1);
    run_ticks(app, 100);
    const size_t before = allocations;
    run_ticks(app, 100);
    assert_int_equal(allocations, before);
    tern_app_destroy(app);
}

int run_life_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_rewinds_and_saves_give_one_hash),
        cmocka_unit_test(what_frames_send_is_replayed_without_them),
        cmocka_unit_test(a_failure_stops_that_script_alone_until_a_rewind),
        scratch_test(a_reload_keeps_the_world),
        cmocka_unit_test(a_script_goes_with_its_feature),
        cmocka_unit_test(a_steady_script_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

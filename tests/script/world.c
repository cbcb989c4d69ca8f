// Reflected data, declared access and registered functions.
#include "rig.h"

#include <tern/scene.h>

TEST(reflected_types_are_read_and_written_by_name)
{
    assert_runs(
        "tern.component('Bag', { coins = 3, owner = 'Ada', mood = tern.enum { 'calm', 'cross' },\n"
        "  note = tern.field 'String', path = tern.list 'Vec3' })",
        "local e = tern.spawn { Bag = { path = { { 3, 0, 0 }, { 1, 0, 0 } } }, Body = { motion = 'kinematic' },\n"
        "  Model = { asset = 'cube', tint = '#ff8000' }, Name = 'sack' }\n"
        "local bag, at = e.Bag, e.Transform\n"
        "assert(bag.coins == 3 and bag.owner == 'Ada' and bag.mood == 'calm' and e.Body.motion == 'kinematic')\n"
        "assert(e.Model.tint.g == 128 and e.Model.asset == tern.asset 'cube' and at.scale == tern.vec3(1))\n"
        "for i = 1, 100 do tern.spawn { Transform = {} } end e.Hidden = true\n"
        "at.position = { 3, 4, 0 } at.position.z = 12 assert(e.Transform.position:length() == 13)\n"
        "at:rotate_y(math.pi / 2) assert(at:forward():distance { -1, 0, 0 } < 1e-6)\n"
        "bag.note = ('long '):rep(50) table.insert(bag.path, tern.vec3(1, 1, 1) * 2)\n"
        "table.sort(bag.path, function(a, b) return a.x < b.x end)\n"
        "assert(table.remove(bag.path, 1).x == 1 and #bag.path == 2 and bag.path[1].y == 2)\n"
        "local twin = tern.spawn { Bag = bag, Parent = e } bag.path = {}\n"
        "assert(#twin.Bag.path == 2 and #twin.Bag.note == 250 and e:children()[1] == twin)\n"
        "assert(tostring(tern.vec2(1, 2)) == '{x = 1.0, y = 2.0}' and tern.find 'sack' == e)\n"
        "assert(tern.count 'Bag' == 2) e:despawn() assert(not twin:alive() and e.Bag == nil)");
}

TEST(values_are_taken_as_they_were_meant)
{
    assert_runs("tern.component('Route', { stops = tern.list 'Vec3' })",
                "assert(tern.color(255, 128, 0) == tern.color '#ff8000' and tern.color(1, 2, 3, 4).a == 4)\n"
                "assert(tern.new('Color', tern.color(0xff0000)) == tern.new('Color', { 1, 0, 0 }))\n"
                "assert(tern.color(tern.new('Color', { 0, 1, 0 })) == tern.color(0x00ff00))\n"
                "local e = tern.spawn { Hidden = false, Route = { stops = { 1, 2, 3 } } } assert(not e.Hidden)\n"
                "local stops = e.Route.stops table.insert(stops, 1, stops[3])\n"
                "assert(stops[1].x == 3 and stops[2].x == 1 and #stops == 4)");
}

TEST(shapes_go_by_their_names)
{
    const TernAsset shapes[] = {TERN_CUBE, TERN_SPHERE, TERN_CYLINDER, TERN_CAPSULE, TERN_CONE, TERN_PLANE, TERN_QUAD};
    const char *names[] = {"cube", "Sphere", "cylinder", "capsule", "cone", "plane", "quad"};
    for (size_t i = 0; i < TERN_COUNT(shapes); i++) {
        char *body = tern_text_format("assert(tern.asset('%s').id == %d)", names[i], (int)shapes[i].id);
        assert_runs("", body);
        tern_free(body);
    }
}

TEST(mistakes_name_their_line_and_cause)
{
    static const char *const cases[][2] = {
        {"tern.spawn { Transfrom = {} }", "game.lua:3: there is no type \"Transfrom\"; did you mean \"Transform\"?"},
        {"tern.spawn { Transform = { positon = 1 } }", "no field \"positon\"; did you mean \"position\"?"},
        {"tern.spawn { Name = 'a', Transform = { position = { 1, 'x', 3 } } }",
         "Transform.position[2]: expected a num"},
        {"tern.spawn { Model = { tint = { 256, 0, 0 } } }", "256 is not from 0 to 255"},
        {"tern.spawn { Body = { motion = 'fast' } }", "one of \"dynamic\", \"kinematic\", \"static\""},
        {"local e = tern.spawn { Transform = {} } local t = e.Transform e:despawn() t.scale = 2", "has gone"},
        {"return tern.resource('Frame').dt", "a tick may not read Frame"},
        {"tern.time.tick = 0", "only the engine writes Time"},
        {"tern.save.exists 'a'", "a tick may not call tern.save.exists"},
        {"tern.physics.cast_ray(1)", "physics.cast_ray.direction: expected a vector, not nil"},
        {"tern.spawn_prefab 'none.yaml'", "game.lua:3: tern.spawn_prefab: none.yaml"},
    };
    for (size_t i = 0; i < TERN_COUNT(cases); i++) {
        assert_stops("", cases[i][0], cases[i][1]);
    }
    assert_stops("tern.spawn {}", "", "game.lua:1: the world is out of reach while the script loads");
    assert_stops("function tern.draw() tern.first('Transform').Transform.scale = 2 end",
                 "tern.spawn { Transform = {} }", "game.lua:1: a frame may not change Transform");
}

TEST(a_system_gets_only_what_it_declared)
{
    static const char *const cases[][3] = {
        {"t.scale = 2", "may only read this Transform", NULL},
        {"return e.Model", "add tern.lookup \"Model\"", "tern.lookup 'Model'"},
        {"e:despawn()", "add tern.commands", "tern.commands"},
        {"tern.send('Push')", "add tern.sends \"Push\"", "tern.sends 'Push'"},
        {"e:apply_impulse { 0, 1, 0 }", "add tern.uses \"physics.apply_impulse\"", "tern.uses 'physics'"},
        {"tern.resource('Fog').density = 1", "add tern.write_res \"Fog\"", "tern.write_res 'Fog'"},
    };
    for (size_t i = 0; i < 2 * TERN_COUNT(cases); i++) {
        const char *const *c = cases[i / 2], *more = i % 2 ? c[2] : NULL;
        char *top =
            tern_text_format("tern.system('s', { tern.entity, tern.read 'Transform', %s }, function(e, t) %s end)",
                             more ? more : "", c[0]);
        if (more) {
            assert_runs(top, "tern.spawn { Transform = {} }");
        } else {
            assert_stops(top, "tern.spawn { Transform = {} }", c[1]);
        }
        tern_free(top);
    }
}

TERN_COMPONENT(Heat, (float, degrees));
TERN_COMPONENT(Damp, (float, share));
TERN_SYSTEM(cool, write(Heat, heat))
{
    heat->degrees--;
}
TERN_SYSTEM(dry, write(Damp, damp))
{
    damp->share = 0;
}

TERN_FUNCTION(warm, world(world), (TernEntity, entity), (float, by, 10), array(int, extras, count),
              result(float, total), text_result(word), write_lookup(Heat))
{
    Heat *heat = tern_edit(world, entity, Heat);
    if (!heat) {
        return tern_set_error("it has no Heat");
    }
    for (size_t i = 0; i < count; i++) {
        by += (float)extras[i];
    }
    *total = heat->degrees += by;
    *word = "warm";
    return true;
}

TEST(a_functions_access_orders_the_system_that_uses_it)
{
    TernApp *app = app_with(NULL, 1);
    tern_add_function(app, "oven.warm", warm, .method = true);
    tern_add_system(app, cool);
    tern_add_system(app, dry);
    tern_spawn(tern_app_world(app), (Heat, .degrees = 21), (Damp));
    assert_true(tern_add_script(
        app, "game.lua",
        .source = "tern.system('bake', { tern.entity, tern.with 'Heat', tern.uses 'oven.warm' }, function(e)\n"
                  "  print(tern.oven.warm(e, nil, { 1, 2 })) print(e:warm(5, {})) end)"));
    run_ticks(app, 1);
    assert_string_equal(logged.items, "33.0\twarm\n38.0\twarm\n");
    char *conflicts = tern_app_report(app, TERN_REPORT_AMBIGUITIES);
    assert_contains(conflicts, "cool");
    assert_contains(conflicts, "game.bake");
    assert_null(strstr(conflicts, "dry"));
    tern_free(conflicts);
    tern_app_destroy(app);
}

TEST(physics_is_queried_and_pushed)
{
    assert_runs("function tern.load() tern.spawn { Collider = { shape = 'box', size = 1, mass = 2 }, Name = 'box',\n"
                "  Body = { gravity_scale = 0 } } end",
                "local box = tern.find 'box'\n"
                "if tern.time.tick == 1 then\n"
                "  local hit = tern.physics.cast_ray({ 0, 5, 0 }, { 0, -1, 0 })\n"
                "  assert(hit.body == box and math.abs(hit.distance - 4.5) < 1e-4)\n"
                "  assert(not tern.physics.cast_ray({ 0, 5, 0 }, { 0, 1, 0 }))\n"
                "  assert(#tern.physics.overlap { shape = 'sphere', radius = 1 } == 1) box:apply_impulse { 6, 0, 0 }\n"
                "else assert(math.abs(box.Body.velocity.x - 3) < 1e-4) end");
}

int run_world_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reflected_types_are_read_and_written_by_name),
        cmocka_unit_test(values_are_taken_as_they_were_meant),
        cmocka_unit_test(shapes_go_by_their_names),
        cmocka_unit_test(mistakes_name_their_line_and_cause),
        cmocka_unit_test(a_system_gets_only_what_it_declared),
        cmocka_unit_test(a_functions_access_orders_the_system_that_uses_it),
        cmocka_unit_test(physics_is_queried_and_pushed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

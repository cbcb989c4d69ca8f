// The functions that the engine's features register, each called as a game would.
#include "rig.h"

#include <tern/input.h>

// Runs a script for two frames, and expects it to print this.
static void assert_prints(const char *source, const char *expected)
{
    TernApp *app = app_with(source, 1);
    run_ticks(app, 2);
    assert_string_equal(logged.items, expected);
    tern_app_destroy(app);
}

TEST(transforms_and_rotations)
{
    assert_runs("local function near(a, b) assert(a:distance(b) < 1e-5, tostring(a)) end\n"
                "local quat, quarter = tern.quat, math.pi / 2",
                "local turn = quat.from_axis({ 0, 2, 0 }, quarter)\n"
                "near(turn * { 1, 0, 0 }, { 0, 0, -1 }) near(turn:inverse() * { x = 1 }, { 0, 0, 1 })\n"
                "near(turn * { degrees = { 0, 90, 0 } } * { 1, 0, 0 }, { -1, 0, 0 })\n"
                "near(quat.from_euler(0, 0, 0):slerp(turn, 0.5):to_euler(), { 0, quarter / 2, 0 })\n"
                "near(quat.look { 1, 0, 0 } * { 0, 0, -1 }, { 1, 0, 0 }) assert(quat.from_axis(0, 1).w == 1)\n"
                "near(tern.vec3(1, 0, 0):cross { 0, 1, 0 }, { 0, 0, 1 })\n"
                "local e = tern.spawn { Transform = {} } local at = e.Transform\n"
                "at:rotate_x(quarter) near(at:up(), { 0, 0, 1 }) at:rotate({ -1, 0, 0 }, quarter) at:rotate(0, 1)\n"
                "at:rotate_z(quarter) near(at:right(), { 0, 1, 0 })\n"
                "at:translate { 1, 0, 0 } at:look_at { 5, 0, 0 } e:teleport()\n"
                "near(e:world_position { 0, 0, -2 }, { 3, 0, 0 })");
}

TEST(animation)
{
    assert_runs("", "local e = tern.spawn { Model = { asset = 'cube' }, Animation = {},\n"
                    "  Transform = { position = { 1, 2, 3 } } }\n"
                    "local a, pose = e.Animation, e.Pose\n"
                    "a:play_once 'Jump' assert(a:is_playing 'Jump' and a.once)\n"
                    "a:play_blend('Walk', 'Run', 0.25) assert(a.blend_clip == 'Run' and a.blend == 0.25)\n"
                    "a:play() assert(a.clip == '' and not a:is_playing 'Walk')\n"
                    "assert(e:joint_position '#0' == tern.vec3(1, 2, 3))\n"
                    "pose:turn_joint('Head', { degrees = { 0, 90, 0 } }) pose:set_morph('Smile', 0.5)\n"
                    "assert(pose.joints[1].joint == 'Head' and pose.morphs[1].weight == 0.5) e:despawn()");
}

TEST(debug_lines)
{
    assert_prints("function tern.load() local d = tern.debug\n"
                  "  d.line(0, { 3, 4, 0 }, 0x010000) d.box(0, 1, 0x020000)\n"
                  "  d.arrow(0, { 0, 2, 0 }, 0x030000) d.sphere(0, 7, 0x040000) end\n"
                  "tern.system('see', { tern.receive 'DebugLine', stage = 'FrameUpdate' }, function(lines)\n"
                  "  local count, far = { 0, 0, 0, 0 }, { 0, 0, 0, 0 }\n"
                  "  for _, line in ipairs(lines) do local i = line.pen.color.r\n"
                  "    count[i], far[i] = count[i] + 1, math.max(far[i], line.to:length()) end\n"
                  "  if #lines > 0 then\n"
                  "    print(count[1], count[2], ('%.2f %.2f %.2f %.2f'):format(table.unpack(far))) end end)",
                  "1\t12\t5.00 1.73 2.00 7.00\n");
}

TEST(sounds)
{
    assert_prints("function tern.load() local s, e = tern.sound, tern.spawn { Transform = {} }\n"
                  "  s.play('a.wav', { volume = 0.5 }) s.play_at({ 1, 2, 3 }, 'a.wav') s.play_on(e, 'a.wav')\n"
                  "  s.play_effect { pitch = 2 } s.play_tone { frequency = 880 } s.stop(e)\n"
                  "  s.play_track('b.ogg', { channel = 2 }) s.stop_track(2) end\n"
                  "tern.system('hear', { tern.receive 'SoundRequest', tern.uses 'sound', stage = 'FrameUpdate' },\n"
                  "  function(v) if #v == 0 then return end\n"
                  "  assert(v[1].sound.volume == 0.5 and v[1].sound.asset == tern.asset 'a.wav')\n"
                  "  assert(v[2].position.z == 3 and v[3].entity and v[4].sound.pitch == 2)\n"
                  "  assert(v[5].sound.tone.frequency == 880 and v[6].action == 'stop')\n"
                  "  assert(v[7].track.asset == tern.asset 'b.ogg' and v[8].track.channel == 2)\n"
                  "  assert(not tern.sound.track_playing(1)) print 'heard' end)",
                  "heard\n");
}

TEST(the_hud_and_widgets)
{
    assert_prints(
        "function tern.draw() local hud, ui = tern.hud, tern.ui\n"
        "  local width, height = hud.measure('Score', { size = 30 })\n"
        "  local box = hud.text(10, 20, 'Score', { size = 30 })\n"
        "  assert(width > 30 and box.x == 10 and box.y == 20 and box.width == width and box.height == height)\n"
        "  assert(hud.set_layer(3) == 0 and hud.set_layer(0) == 3)\n"
        "  local image = hud.text_image('sign', 'Exit') assert(image == tern.asset 'sign')\n"
        "  hud.push_clip(0, 0, 50, 50) hud.box(0, 0, 9, 9, { color = 0xff0000 }) hud.circle(5, 5, 4, { border = 1 })\n"
        "  hud.line({ 0, 0 }, { 9, 9 }) hud.image(0, 0, 9, 9, image) hud.pop_clip()\n"
        "  local two = { 'a', 'b' }\n"
        "  ui.panel { title = 'T' } ui.heading 'H' ui.label(3) ui.image(image) ui.progress('P', 0.5) ui.separator()\n"
        "  ui.row() assert(not ui.button 'B' and ui.checkbox('C', true)) ui.space() ui.finish()\n"
        "  ui.grid(2) assert(ui.slider('S', 0.25) == 0.25 and ui.text_box('N', 'Ada') == 'Ada') ui.finish()\n"
        "  ui.scroll 'R' assert(ui.choice('O', 2, two) == 2 and ui.list('L', 2, two) == 2) ui.finish()\n"
        "  assert(ui.tabs(2, two) == 2 and not ui.back()) ui.settings() ui.finish()\n"
        "  assert(ui.message('Q', 'Sure?', two) == nil)\n"
        "  print(hud.size() == tern.resource('Hud').size.x, tern.assets.progress()) end",
        "true\t1.0\ntrue\t1.0\n");
}

static void tap_space(TernApp *app)
{
    for (int down = 1; down >= 0; down--) {
        tern_send(tern_app_world(app), (TernControlEvent, .control = TERN_KEY_SPACE, .value = (float)down));
        run_ticks(app, 2);
    }
}

TEST(a_context_hides_the_games_binding)
{
    TernApp *app = app_with("local input = tern.input\n"
                            "input.bind('jump', 'Space') input.bind('choose', 'Space', { context = 'menu' })\n"
                            "function tern.update() if input.pressed 'jump' then\n"
                            "  print(input.down 'jump', input.value 'jump', input.direction('jump', 'up').x) end end\n"
                            "function tern.draw()\n"
                            "  if input.released 'jump' then input.enter_context 'menu' end\n"
                            "  if input.released 'choose' then print 'chosen' input.leave_context 'menu' end end",
                            1);
    run_ticks(app, 1);
    for (int i = 0; i < 3; i++) {
        tap_space(app);
    }
    assert_string_equal(logged.items, "true\t1.0\t1.0\nchosen\ntrue\t1.0\t1.0\n");
    tern_app_destroy(app);
}

TEST(prefabs_and_scenes)
{
    put_text("lamp.yaml", "entities:\n  - name: post\n    TernTransform: {position: [0, 1, 0]}\n"
                          "    children:\n      - name: bulb\n        TernTransform: {position: [0, 2, 0]}\n");
    assert_prints("function tern.load() tern.assets.preload 'cube' tern.spawn_scene 'lamp.yaml'\n"
                  "  local scenes = tern.find 'bulb'\n"
                  "  local root = tern.spawn_prefab('lamp.yaml', { Transform = { position = { 5, 0, 0 } } })\n"
                  "  print(scenes:world_position(), tern.find('bulb', root):world_position()) end",
                  "{x = 0.0, y = 3.0, z = 0.0}\t{x = 5.0, y = 2.0, z = 0.0}\n");
}

TEST(a_mistaken_argument_is_named)
{
    static const char *const cases[][2] = {
        {"tern.physics.apply_force(nobody, 1)", "game.lua:3: physics.apply_force.entity: expected an entity, not nil"},
        {"tern.sound.play(nothing)", "sound.play.name: expected an asset, not nil"},
        {"tern.animation.play(tern.spawn {}, 'Run')",
         "animation.play.animation: expected a component to change, such as e.Animation"},
        {"tern.sound.play_tone { wave = 9 }", "sound.play_tone.tone.wave: expected one of"},
        {"tern.sound.stop_track(99)", "tern.sound.stop_track: "},
        {"tern.save.write '../a'", "is no name for a slot"},
        {"tern.enter_scenario 'none'", "there is no scenario \"none\""},
        {"tern.vec2(1, 2, 3)", "one number too many"},
    };
    for (size_t i = 0; i < TERN_COUNT(cases); i++) {
        assert_stops("", cases[i][0], cases[i][1]);
    }
    assert_stops("local floor = tern.physics.cast_ray(0, 1)", "", "game.lua:1: the world is out of reach");
    assert_stops("function tern.updat() end", "", "game.lua:1: tern.updat is no callback");
    assert_stops("function tern.darw() end", "", "did you mean \"draw\"?");
    assert_stops("tern.set_title = 'Gems'", "", "game.lua: tern.set_title is the engine's");
    // The rig allows 300,000 instructions.
    assert_stops("", "for i = 1, 200 do tern.debug.sphere(0, 1) end", "game.lua:3: an endless loop?");
    assert_stops("function tern.draw() for i = 1, 40 do tern.hud.text_image('a', i) end end", "", "an endless loop?");
}

static int run_all(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(transforms_and_rotations),
        cmocka_unit_test(animation),
        cmocka_unit_test(debug_lines),
        cmocka_unit_test(sounds),
        cmocka_unit_test(the_hud_and_widgets),
        cmocka_unit_test(a_context_hides_the_games_binding),
        scratch_test(prefabs_and_scenes),
        cmocka_unit_test(a_mistaken_argument_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

int main(void)
{
    return run_in_rig(run_all);
}

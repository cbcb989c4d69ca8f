// The editing model and the scene writer, with no panel.
#include "rig.h"

#include "inspector/model/outline.h"
#include "inspector/model/space.h"
#include "inspector/model/timeline.h"

#include <string.h>
#include <tern/net/feature.h>
#include <tern/physics/world.h>
#include <tern/save/game.h>
#include <tern/save/replay.h>
#include <tern/save/scene.h>

TernApp *app;
TernWorld *world;
TernEntity cart, wheel, crate;
static Desk desk;

TERN_SYSTEM(roll, write(TernTransform, transform), read(Cart, own), res(TernTime, time))
{
    transform->position.x += own->speed * time->dt;
}

void open_game(const char *flag, const char *value)
{
    char *argv[] = {"game", (char *)flag, (char *)value};
    app =
        tern_app_create(&(TernAppDesc){.argc = flag ? value ? 3 : 2 : 1, .argv = argv, .headless = true, .threads = 1});
    world = tern_app_world(app);
    tern_add_system(app, roll);
    tern_spawn(world, (TernCamera, .orthographic_height = 10), (TernTransform, .position = {0, 0, 10}));
    crate = tern_spawn(world, (TernModel, .asset = TERN_CUBE), (TernName, .text = tern_string(world, "crate")));
    cart = tern_spawn(world, (Cart, .tows = crate), (TernTransform, .position = {-3, 0, -4}));
    wheel = tern_spawn(world, (TernModel, .asset = TERN_SPHERE), (TernTransform, .position = {0, 2, 0}),
                       (TernParent, .entity = cart));
    tern_set_resource(world, (Purse, .coins = 3, .holder = cart));
    tern_desk_init(&desk, app);
}

static void close_game(void)
{
    tern_desk_free(&desk);
    tern_app_destroy(app);
}

int open_rig(void **state)
{
    const int failed = enter_scratch(state);
    open_game(NULL, NULL);
    return failed;
}

int close_rig(void **state)
{
    close_game();
    return leave_scratch(state);
}

static void step(int ticks)
{
    while (ticks--) {
        assert_true(tern_app_step(app));
    }
}

static bool set_speed(float speed)
{
    return tern_desk_write(&desk, &(Place){cart, TERN_TYPE(Cart), {offsetof(Cart, speed)}, 0}, &speed, sizeof speed);
}

static void assert_noted(const char *words)
{
    assert_true(desk.refused);
    assert_non_null(strstr(desk.note, words));
}

TEST(undo_restores_only_what_was_edited)
{
    const TernVec3 size = {2, 2, 2};
    assert_true(tern_desk_write(&desk, &(Place){cart, TERN_TYPE(TernTransform), {offsetof(TernTransform, scale)}, 0},
                                &size, sizeof size));
    tern_desk_begin(&desk);
    assert_true(set_speed(7) && set_speed(12));
    tern_desk_end(&desk);
    step(30);
    assert_true(tern_desk_undo(&desk));
    assert_near(tern_get(world, cart, Cart)->speed, 6, 0);
    assert_true(tern_desk_undo(&desk));
    assert_near(tern_get(world, cart, TernTransform)->scale.y, 1, 0);
    assert_near(POSITION(cart).x, -3 + 12 * 0.5f, 1e-4);
    assert_false(tern_desk_undo(&desk));
    assert_true(tern_desk_redo(&desk) && tern_desk_redo(&desk));
    assert_near(tern_get(world, cart, Cart)->speed, 12, 0);
    assert_true(tern_desk_undo(&desk) && set_speed(1));
    assert_false(tern_desk_redo(&desk));
}

TERN_SYSTEM(shift_by_100, commands(own))
{
    tern_shift_origin(own, tern_vec3(0, 0, 100), tern_vec3(0, 0, 0));
}

static void assert_crate_at(float x, float z)
{
    crate = tern_find_named(world, (TernEntity){0, 0}, "crate");
    assert_near(tern_vec3_distance(POSITION(crate), tern_vec3(x, 0, z)), 0, 1e-4);
}

TEST(undo_and_redo_find_the_old_place_after_a_shift_of_the_origin)
{
    tern_add_system(app, shift_by_100);
    assert_true(tern_desk_move(&desk, wheel, &TERN_VALUE(TernTransform, .position = {0, 5, 0})));
    assert_true(tern_desk_move(&desk, crate, &TERN_VALUE(TernTransform, .position = {4, 0, 0})));
    assert_true(tern_desk_move(&desk, crate, &TERN_VALUE(TernTransform, .position = {4, 0, 0}, .scale = {2, 2, 2})));
    assert_true(tern_desk_reparent(&desk, crate, wheel));
    step(1);
    assert_true(tern_desk_undo(&desk) && tern_desk_undo(&desk));
    assert_crate_at(4, -100);
    assert_true(tern_desk_undo(&desk) && tern_desk_undo(&desk));
    assert_crate_at(0, -100);
    assert_near(tern_vec3_distance(POSITION(wheel), tern_vec3(0, 2, 0)), 0, 0);
    step(1);
    assert_true(tern_desk_redo(&desk) && tern_desk_redo(&desk));
    assert_crate_at(4, -200);
    assert_true(tern_desk_do(&desk, &(Edit){.verb = EDIT_DELETE, .entity = crate}));
    step(1);
    assert_true(tern_desk_undo(&desk));
    assert_crate_at(4, -300);
}

TEST(a_deleted_tree_comes_back_with_its_references_and_history)
{
    assert_true(set_speed(9) &&
                tern_desk_do(&desk, &(Edit){.verb = EDIT_DISABLE, .entity = wheel, .type = TERN_TYPE(TernModel)}));
    for (int round = 0; round < 2; round++) {
        assert_true(round ? tern_desk_redo(&desk) : tern_desk_do(&desk, &(Edit){.verb = EDIT_DELETE, .entity = cart}));
        assert_false(tern_alive(world, wheel));
        assert_true(tern_desk_undo(&desk));
        cart = tern_resource(world, Purse)->holder;
        wheel = tern_first_child(world, cart);
        SAME(desk.selected, cart);
        SAME(tern_get(world, cart, Cart)->tows, crate);
        assert_near(POSITION(wheel).y, 2, 0);
        assert_false(tern_enabled(world, wheel, TernModel));
    }
    assert_true(tern_desk_undo(&desk) && tern_desk_undo(&desk));
    assert_true(tern_enabled(world, wheel, TernModel));
    assert_near(tern_get(world, cart, Cart)->speed, 6, 0);
}

TEST(a_copy_refers_to_its_own_parts)
{
    tern_list_push(world, &tern_edit(world, cart, Cart)->stops, (Stop){.guard = wheel});
    assert_true(tern_desk_do(&desk, &(Edit){.verb = EDIT_DUPLICATE, .entity = cart}));
    const TernEntity copy = desk.selected;
    SAME(tern_list_items(world, &tern_get(world, copy, Cart)->stops)[0].guard, tern_first_child(world, copy));
    SAME(tern_get(world, copy, Cart)->tows, crate);
    SAME(tern_resource(world, Purse)->holder, cart);
    assert_int_equal(tern_world_stats(world).entities, 6);
    assert_true(tern_desk_undo(&desk));
    assert_int_equal(tern_world_stats(world).entities, 4);
}

TEST(components_and_parents_come_and_go)
{
    assert_true(tern_desk_do(&desk, &(Edit){.verb = EDIT_CREATE}));
    const TernEntity bare = desk.selected;
    assert_true(tern_desk_do(&desk, &(Edit){.verb = EDIT_SET, .entity = bare, .type = TERN_TYPE(Cart)}));
    assert_true(tern_has(world, bare, TernTransform) && tern_desk_undo(&desk));
    assert_null(tern_entity_type_at(world, bare, 0));
    assert_true(tern_desk_do(&desk, &(Edit){.verb = EDIT_REMOVE, .entity = cart, .type = TERN_TYPE(Cart)}) &&
                tern_desk_undo(&desk));
    SAME(tern_get(world, cart, Cart)->tows, crate);
    assert_true(tern_desk_reparent(&desk, crate, wheel));
    assert_near(tern_vec3_distance(POSITION(crate), tern_vec3(3, -2, 4)), 0, 1e-5);
    assert_false(tern_desk_reparent(&desk, cart, crate));
    assert_true(tern_desk_undo(&desk) && is_none(tern_parent(world, crate)));
    assert_near(tern_vec3_length(POSITION(crate)), 0, 0);
}

TEST(bad_edits_change_nothing)
{
    static const char *const commands[] = {"",
                                           "[",
                                           "[1]",
                                           "{do: fly}",
                                           "{do: delete}",
                                           "{do: delete, entity: e999}",
                                           "{do: set, type: Nothing}",
                                           "{do: set, type: TernTime, value: {tick: 0}}",
                                           "{do: set, type: float}",
                                           "{do: remove, type: Purse}",
                                           "{do: set, type: Purse, value: {coins: 5, holder: 7}}",
                                           "{do: revive, entities: {a: 1}}",
                                           "{do: create, prefab: gone.yaml}",
                                           "{do: create, type: TernFrame}",
                                           "{do: set, type: TernOptions, value: {tick_rate: 0}}"};
    step(1);
    const uint64_t hash = tern_world_hash(world);
    for (size_t i = 0; i < TERN_COUNT(commands); i++) {
        assert_false(tern_edit_run(app, commands[i], &(EditOutcome){0}));
        assert_int_equal(tern_world_hash(world), hash);
    }
    uint8_t gear = 2;
    float speed = 0;
    assert_false(tern_desk_parse(&desk, "Cart.gear", TERN_TYPE(uint8_t), "256", &gear));
    assert_noted("Cart.gear");
    assert_int_equal(gear, 2);
    assert_false(tern_desk_parse(&desk, "speed", TERN_TYPE(float), ".nan", &speed));
    assert_true(tern_desk_parse(&desk, "speed", TERN_TYPE(float), " -1,5 ", &speed));
    assert_near(speed, -1.5f, 0);
}

// As a replay that someone has made up would have it.
static void step_with_command(uint64_t serial, const char *command)
{
    struct {
        uint64_t serial;
        uint32_t size;
        char bytes[116];
    } piece = {serial, (uint32_t)strlen(command), ""};
    memcpy(piece.bytes, command, piece.size + 1);
    assert_true(tern_app_step_with(app, (TernInputRecord){&(TernValue){tern_type_find("TernEditPiece"), &piece}, 1}));
}

TEST(a_record_edits_only_the_simulation_and_only_once)
{
    step_with_command(1, "{do: set, type: TernFrame, value: {speed: 9}}");
    assert_near(tern_resource(world, TernFrame)->speed, 1, 0);
    step_with_command(2, "{do: set, type: Purse, value: {coins: 9}}");
    step_with_command(2, "{do: set, type: Purse, value: {coins: 1}}");
    assert_int_equal(tern_resource(world, Purse)->coins, 9);
}

static bool set_up_scenery(TernApp *own, const void *argument)
{
    (void)argument;
    crate = tern_spawn(tern_app_world(own), (TernHidden), (Cart));
    return true;
}

TEST(a_copy_goes_with_its_feature)
{
    assert_true(tern_app_add_feature(app, &(TernFeature){.name = "scenery", .setup = set_up_scenery}, NULL));
    assert_true(tern_app_start(app) && tern_desk_do(&desk, &(Edit){.verb = EDIT_DUPLICATE, .entity = crate}));
    assert_true(tern_has(world, desk.selected, TernHidden) && tern_app_remove_feature(app, "scenery"));
    assert_false(tern_alive(world, desk.selected));
    assert_false(tern_desk_undo(&desk));
    assert_noted("no longer exists");
}

static void edit_a_while(void)
{
    step(5);
    assert_true(set_speed(12));
    step(1);
    assert_true(tern_desk_place(&desk, &(Edit){.verb = EDIT_CREATE, .prefab = "post.yaml"}, tern_vec3(1, 0, 1)));
    assert_near(POSITION(desk.selected).y, 2, 1e-6); // Half of its height.
    assert_true(tern_desk_rename(&desk, cart, "Wägelchen: \"1\"") &&
                tern_desk_do(&desk, &(Edit){.verb = EDIT_DUPLICATE, .entity = cart}));
    step(3);
    assert_true(tern_desk_do(&desk, &(Edit){.verb = EDIT_DELETE, .entity = crate}));
    step(3);
    assert_true(tern_desk_undo(&desk));
    step(3);
}

static void put_post(void)
{
    const char text[] = "entities: [{name: post, TernTransform: {scale: [1, 4, 1]}, TernModel: {asset: TERN_CUBE}}]";
    put_file("post.yaml", text, strlen(text));
}

TEST(a_recording_with_edits_replays)
{
    put_post();
    // With a keyframe at every third tick, some hold an edit that their tick's record has too.
    for (int keyframes = 0; keyframes < 2; keyframes++) {
        assert_true(tern_app_start(app));
        assert_true(tern_record_start(app, &(TernRecordDesc){"a.replay", keyframes ? 0.05f : -1}));
        edit_a_while();
        const uint64_t hash = tern_world_hash(world);
        assert_true(tern_record_stop(app));
        close_game();
        open_game(NULL, NULL);
        assert_true(tern_app_start(app) && tern_replay_play(app, NULL, "a.replay"));
        const uint64_t restores = tern_world_stats(world).restores;
        step(2);
        assert_false(set_speed(1));
        assert_noted("replay is playing");
        step(13);
        assert_int_equal(tern_world_hash(world), hash);
        assert_int_equal(tern_world_stats(world).restores, restores); // The edits came as commands, not as snapshots.
        assert_true(tern_replay_seek(app, 7) && tern_replay_seek(app, 15));
        assert_int_equal(tern_world_hash(world), hash);
        close_game();
        open_game(NULL, NULL);
    }
}

TEST(edits_of_version_1_still_replay)
{
    put_post();
    tern_app_set_version(app, "engine", "later"); // Purse has gained a field, so the hashes differ.
    assert_true(tern_app_start(app) && tern_replay_play(app, NULL, FIXTURES "/version1.replay"));
    step(15);
    assert_near(POSITION(cart).x, -3 + (5 * 6 + 10 * 12) / 60.0f, 1e-5);
    assert_int_equal(tern_world_stats(world).entities, 7);
    SAME(tern_get(world, cart, Cart)->tows, tern_find_named(world, (TernEntity){0, 0}, "crate"));
}

TEST(nothing_changes_while_online)
{
    assert_true(tern_app_add_feature(app, tern_net_feature(), NULL) && tern_app_start(app) && set_speed(2));
    assert_true(tern_net_host(tern_edit_resource(world, TernNet), &(TernSessionDesc){.address = "127.0.0.1:0"}));
    assert_false(set_speed(1) || tern_desk_undo(&desk) || tern_timeline_pause(&desk, true));
    assert_noted("online");
    tern_net_leave(tern_edit_resource(world, TernNet));
    assert_true(tern_desk_undo(&desk));
}

static void seek(Timeline *timeline, uint64_t tick)
{
    assert_true(tern_timeline_seek(timeline, &desk, tick));
    tern_timeline_advance(timeline, &desk, true);
    assert_true(tern_app_frame(app, 1));
    assert_int_equal(tern_resource(world, TernTime)->tick, tick);
}

TEST(time_goes_both_ways)
{
    Timeline timeline = {0};
    assert_true(tern_app_start(app));
    tern_timeline_advance(&timeline, &desk, true);
    step(20);
    assert_true(set_speed(60));
    seek(&timeline, 5);
    assert_near(POSITION(cart).x, -3 + 5 * 0.1f, 1e-5);
    assert_false(tern_desk_undo(&desk));
    seek(&timeline, 20);
    seek(&timeline, 21);
    assert_near(POSITION(cart).x, -3 + 20 * 0.1f + 1, 1e-5);
    // An edit that time has gone back over does not reach the next tick.
    assert_true(set_speed(600));
    seek(&timeline, 10);
    step(1);
    assert_near(POSITION(cart).x, -3 + 11 * 0.1f, 1e-5);
    tern_timeline_advance(&timeline, &desk, false);
    assert_null(tern_app_provider(app, "rewind"));
}

static size_t count_matches(Outline *outline, const char *search)
{
    snprintf(outline->search, sizeof outline->search, "%s", search);
    tern_outline_build(outline, world);
    return outline->rows.count;
}

TEST(the_tree_is_searched)
{
    Outline outline = {0};
    tern_spawn_many(world, 100000, &(TernValue){TERN_TYPE(TernTransform), NULL}, 1, NULL);
    assert_int_equal(count_matches(&outline, ""), 100003);
    assert_int_equal(tern_outline_reveal(&outline, world, wheel), 3);
    assert_int_equal(outline.rows.items[3].depth, 1);
    assert_int_equal(count_matches(&outline, "MODEL"), 2);
    assert_int_equal(count_matches(&outline, "model cra"), 1);
    SAME(outline.rows.items[0].entity, crate);
    assert_int_equal(count_matches(&outline, "sphere"), 1);
    assert_int_equal(count_matches(&outline, "cart crate"), 0);
    tern_outline_free(&outline);
}

TEST(a_ray_meets_triangles_and_not_boxes)
{
    const TernVec3 ahead = {0, 0, -1};
    const Hit hit = tern_space_pick(world, (TernRay){{0.2f, 0.1f, 10}, ahead}, UINT32_MAX);
    SAME(hit.entity, crate);
    assert_near(hit.distance, 9.5f, 1e-5);
    SAME(tern_space_pick(world, (TernRay){{-2.7f, 2.3f, 10}, ahead}, UINT32_MAX).entity, wheel);
    assert_true(is_none(tern_space_pick(world, (TernRay){{-2.6f, 2.4f, 10}, ahead}, UINT32_MAX).entity));
    tern_set(world, cart, (TernHidden));
    assert_true(is_none(tern_space_pick(world, (TernRay){{-3, 2.1f, 10}, ahead}, UINT32_MAX).entity));
}

TEST(a_scene_reads_as_a_person_would_write_it)
{
    tern_edit(world, crate, TernTransform)->rotation = tern_quat_from_axis_angle(tern_vec3(0, 1, 0), TERN_PI / 4);
    tern_edit(world, crate, TernModel)->tint = TERN_RGB(0xc0a080);
    tern_edit(world, cart, Cart)->engine.gear = 2;
    tern_disable(world, wheel, TernModel);
    char *text = tern_scene_text(world, (TernEntity){0, 0}, NULL);
    static const char *const lines[] = {"  Purse: {coins: 3, holder: ref2}\n",
                                        "  - name: crate\n    TernTransform: {rotation: {degrees: [0, 45, 0]}}\n",
                                        "    TernModel: {asset: TERN_CUBE, tint: \"#c0a080\"}\n",
                                        "  - id: ref2\n",
                                        "tows: crate",
                                        "engine: {gear: 2}",
                                        "    children:\n      - TernTransform: {position: [0, 2, 0]}\n",
                                        "disabled: [TernModel]"};
    for (size_t i = 0; i < TERN_COUNT(lines); i++) {
        if (!strstr(text, lines[i])) {
            fail_msg("%s lacks %s", text, lines[i]);
        }
    }
    assert_true(!strstr(text, "TernTime") && !strstr(text, "speed") && !strstr(text, "TernParent"));
    tern_free(text);
}

TEST(a_saved_scene_loads)
{
    TernEntity last = wheel;
    for (int i = 0; i < 100; i++) {
        last = tern_spawn(world, (TernTransform, .position = {0, 1, 0}), (TernParent, .entity = last),
                          (TernName, .text = tern_string(world, "link")));
    }
    tern_list_push(world, &tern_edit(world, cart, Cart)->stops, (Stop){{1, 2, 3}, last});
    assert_true(tern_desk_save(&desk, (TernEntity){0, 0}, "Ébène/a.yaml") && tern_desk_save(&desk, cart, "cart.yaml"));
    assert_false(tern_desk_save(&desk, cart, "cart.yaml/b.yaml"));
    assert_noted("cart.yaml");
    tern_despawn(world, cart);
    tern_despawn(world, crate);
    assert_true(tern_spawn_scene(world, tern_asset(world, "Ébène/a.yaml")));
    // A tree so deep has several top entities in its file, and so as a prefab gets a new root.
    const TernEntity root = tern_spawn_prefab(world, tern_asset(world, "cart.yaml"));
    const TernEntity carts[] = {tern_resource(world, Purse)->holder, tern_first_child(world, root)};
    for (size_t i = 0; i < 2; i++) {
        const Cart *own = tern_get(world, carts[i], Cart);
        const TernAffine end = tern_world_transform(world, tern_list_items(world, &own->stops)[0].guard);
        assert_near(tern_vec3_distance(tern_affine_position(&end), tern_vec3(-3, 102, -4)), 0, 0);
        SAME(own->tows, (i ? (TernEntity){0, 0} : tern_find_named(world, (TernEntity){0, 0}, "crate")));
    }
}

#define RIGGED(test) cmocka_unit_test_setup_teardown(test, open_rig, close_rig)

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        RIGGED(undo_restores_only_what_was_edited),
        RIGGED(undo_and_redo_find_the_old_place_after_a_shift_of_the_origin),
        RIGGED(a_deleted_tree_comes_back_with_its_references_and_history),
        RIGGED(a_copy_refers_to_its_own_parts),
        RIGGED(components_and_parents_come_and_go),
        RIGGED(bad_edits_change_nothing),
        RIGGED(a_record_edits_only_the_simulation_and_only_once),
        RIGGED(a_copy_goes_with_its_feature),
        RIGGED(a_recording_with_edits_replays),
        RIGGED(edits_of_version_1_still_replay),
        RIGGED(nothing_changes_while_online),
        RIGGED(time_goes_both_ways),
        RIGGED(the_tree_is_searched),
        RIGGED(a_ray_meets_triangles_and_not_boxes),
        RIGGED(a_scene_reads_as_a_person_would_write_it),
        RIGGED(a_saved_scene_loads),
    };
    cmocka_set_test_filter(argc > 1 ? argv[1] : "*");
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    return failed + run_panel_tests() != 0;
}

// The panels, worked by the events that a window would give.
#include "rig.h"

#include "inspector/panels/panels.h"

#include <string.h>
#include <tern/physics/world.h>
#include <tern/scene/drawn.h>

static Inspector *inspector;

static void frame(void)
{
    assert_true(tern_app_frame(app, 1 / 60.0));
}

// Whether the game is kept from it.
static bool offer(const TernType *type, const void *event)
{
    const InputTap *tap = tern_resource(world, TernInputTap)->tap;
    return tap->take(tap->user, (TernValue){type, event});
}

static bool send(int control, float value)
{
    const bool taken = offer(TERN_TYPE(TernControlEvent), &(TernControlEvent){control, value, 0});
    if (control < TERN_KEY_CONTROL && value != 0 && tern_controls(app)->text_entry) {
        offer(TERN_TYPE(TernTextEvent), &(TernTextEvent){.key = control});
    }
    return taken;
}

static void press(int control)
{
    send(control, 1);
    send(control, 0);
    frame();
    frame();
}

static void chord(int key)
{
    send(TERN_KEY_LEFT_CONTROL, 1);
    press(key);
    send(TERN_KEY_LEFT_CONTROL, 0);
}

static void point(TernVec2 at)
{
    send(TERN_MOUSE_POINTER_X, at.x);
    send(TERN_MOUSE_POINTER_Y, at.y);
}

static TernVec2 widget(const char *name)
{
    const TernRect rect = tern_kit_find(&inspector->kit, name);
    if (rect.width <= 0) {
        fail_msg("there is no widget %s; the note is \"%s\"", name, inspector->desk.note);
    }
    return tern_vec2(rect.x + rect.width / 2, rect.y + rect.height / 2);
}

// The picture is 1280 by 720, at 72 units for each metre.
static TernVec2 screen(float x, float y)
{
    return tern_vec2(640 + 72 * x, 360 - 72 * y);
}

static void click_at(TernVec2 at)
{
    point(at);
    press(TERN_MOUSE_LEFT);
}

static void click(const char *name)
{
    click_at(widget(name));
}

static void drag_with(int button, TernVec2 from, float x, float y)
{
    point(from);
    send(button, 1);
    for (int i = 0; i <= 2; i++) {
        point(tern_vec2(from.x + x * (float)i / 2, from.y + y * (float)i / 2));
        frame();
    }
    send(button, 0);
    frame();
    frame();
}

static void drag(TernVec2 from, float x, float y)
{
    drag_with(TERN_MOUSE_LEFT, from, x, y);
}

static void type(const char *text, int last_key)
{
    TernTextEvent event = {0};
    snprintf(event.text, sizeof event.text, "%s", text);
    assert_true(offer(TERN_TYPE(TernTextEvent), &event));
    press(last_key);
}

static void enter(const char *name, const char *text)
{
    click(name);
    type(text, TERN_KEY_ENTER);
}

static float seen_progress;

// As a game's camera, which says nothing of its order.
TERN_SYSTEM(watch, res(TernDrawn, drawn))
{
    seen_progress = drawn->progress;
}

static int open_panels(void **state)
{
    const int failed = open_rig(state);
    tern_add_system(app, watch, .stage = TERN_FRAME_UPDATE);
    tern_edit_resource(world, TernFrame)->paused = true;
    frame();
    press(TERN_KEY_F12);
    inspector = tern_resource(world, TernInspectorState)->inspector;
    return failed;
}

TEST(looking_changes_no_hash)
{
    tern_app_destroy(app);
    uint64_t hashes[2];
    for (int looks = 0; looks < 2; looks++) {
        open_game(looks ? "--inspect" : NULL, NULL);
        frame();
        assert_int_equal(tern_app_provider(app, "inspector") != NULL, looks);
        if (looks) {
            click_at(screen(0, 0));
            press(TERN_KEY_P);
            press(TERN_KEY_F);
            assert_true(send(TERN_KEY_K, 1));
            press(TERN_KEY_F12);
            assert_true(send(TERN_KEY_K, 0));
            assert_false(send(TERN_KEY_K, 1) || send(TERN_MOUSE_LEFT, 1));
        }
        while (tern_resource(world, TernTime)->tick < 12) {
            frame();
        }
        assert_int_equal(tern_world_stats(world).entities, 4);
        hashes[looks] = tern_world_hash(world);
        tern_app_destroy(app);
    }
    app = NULL;
    assert_int_equal(hashes[0], hashes[1]);
}

TEST(numbers_are_typed_and_dragged)
{
    click("Cart");
    click("Transform.position.x");
    type("1.5", TERN_KEY_TAB);
    type("2", TERN_KEY_ENTER);
    assert_near(tern_vec3_distance(POSITION(cart), tern_vec3(1.5f, 2, -4)), 0, 0);
    drag(widget("Cart.speed"), 50, 0);
    assert_near(tern_get(world, cart, Cart)->speed, 6 + 50 * 0.01f, 1e-6);
    chord(TERN_KEY_Z);
    assert_near(tern_get(world, cart, Cart)->speed, 6, 0);
    click("Cart.speed");
    type("9", TERN_KEY_ESCAPE);
    enter("Cart.speed", "fast");
    assert_true(inspector->desk.refused && strstr(inspector->desk.note, "Cart.speed"));
    assert_near(tern_get(world, cart, Cart)->speed, 6, 0);
    enter("Transform.rotation.y", "90");
    assert_near(tern_transform_forward(tern_get(world, cart, TernTransform)).x, -1, 1e-6);
    click("Cart.engine");
    drag(widget("Cart.engine.gear"), -40, 0);
    assert_int_equal(tern_get(world, cart, Cart)->engine.gear, 0);
    // A click on another entity ends the typing, and keeps it.
    click("Cart.cargo[2]");
    type("-7", TERN_KEY_END);
    click("crate");
    assert_int_equal(tern_get(world, cart, Cart)->cargo[2], -7);
}

TEST(every_kind_of_field_is_edited)
{
    click("Cart");
    enter("Cart.mood", "wi");
    click("Cart.lit");
    enter("Cart.tows", "sphere");
    enter("Cart.plate", "Ü 12");
    enter("Cart.plate", "far too long");
    enter("Cart.motto", "Onward");
    click("Add to Cart.stops");
    click("Add to Cart.stops");
    click("Cart.stops[1]");
    enter("Cart.stops[1].at.z", "4");
    click("Remove Cart.stops[0]");
    const Cart *own = tern_get(world, cart, Cart);
    assert_true(own->mood == MOOD_WILD && own->lit && tern_list_count(&own->stops) == 1);
    SAME(own->tows, wheel);
    assert_string_equal(own->plate, "Ü 12");
    assert_string_equal(tern_string_get(world, own->motto), "Onward");
    assert_near(tern_list_items(world, &own->stops)[0].at.z, 4, 0);
    click("crate");
    enter("Model.asset", "cone");
    enter("Model.asset", "missing.glb");
    assert_int_equal(tern_get(world, crate, TernModel)->asset.id, TERN_CONE.id);
    click("Model.tint");
    drag(widget("shade"), 400, -400);
    press(TERN_KEY_ESCAPE);
    assert_memory_equal(&tern_get(world, crate, TernModel)->tint, &TERN_RGB(0xff0000), 4);
    enter("Add component…", "cart");
    assert_true(tern_has(world, crate, Cart));
    click("Remove Cart");
    assert_false(tern_has(world, crate, Cart));
    click("Resources");
    click("Purse");
    enter("Purse.coins", "0x10");
    assert_int_equal(tern_resource(world, Purse)->coins, 16);
    drag(widget("Purse.buried.y"), -40, 0);
    assert_int_equal(tern_resource(world, Purse)->buried.y.value, -10);
}

TEST(gizmos_follow_the_pointer)
{
    click_at(screen(0.2f, 0.2f));
    SAME(inspector->desk.selected, crate);
    drag(screen(1, 0), 144, 30);
    assert_near(tern_vec3_distance(POSITION(crate), tern_vec3(2, 0, 0)), 0, 1e-3);
    press(TERN_KEY_R);
    drag(screen(2, 1), 0, -GIZMO_SIZE);
    assert_near(tern_vec3_distance(tern_get(world, crate, TernTransform)->scale, tern_vec3(1, 2, 1)), 0, 1e-3);
    press(TERN_KEY_E);
    send(TERN_KEY_LEFT_CONTROL, 1);
    // Along the ring's tangent at its upper right, by a quarter of its length.
    const float part = GIZMO_SIZE / 72.0f * 0.7071f, quarter = GIZMO_SIZE * TERN_PI / 2 * 0.7071f;
    drag(screen(2 + part, part), -quarter, -quarter);
    send(TERN_KEY_LEFT_CONTROL, 0);
    assert_near(tern_transform_right(tern_get(world, crate, TernTransform)).y, 1, 1e-5);
    assert_int_equal(inspector->desk.undo.count, 3);

    // A child moves by the world's axes, whatever its parent's turn and size.
    *tern_edit(world, cart, TernTransform) =
        (TernTransform){{0, 0, 0}, tern_quat_from_axis_angle(tern_vec3(0, 0, 1), TERN_PI / 2), {2, 2, 2}};
    press(TERN_KEY_W);
    click_at(screen(-4, 0.3f));
    SAME(inspector->desk.selected, wheel);
    drag(screen(-3, 0), 72, 0);
    assert_near(tern_vec3_distance(POSITION(wheel), tern_vec3(0, 1.5f, 0)), 0, 1e-3);
    click_at(screen(-3.4f, -0.4f));
    SAME(inspector->desk.selected, cart);
}

TEST(a_camera_that_follows_does_not_carry_a_dragged_entity_off)
{
    click_at(screen(0.2f, 0.2f));
    assert_true(tern_set_parent(world, inspector->sight.entity, crate));
    drag(screen(1, 0), 144, 0);
    assert_near(POSITION(crate).x, 2, 1e-3);
}

TEST(the_free_camera_and_a_held_gizmo_follow_a_shift_of_the_origin)
{
    click_at(screen(0.2f, 0.2f));
    point(screen(1, 0));
    send(TERN_MOUSE_LEFT, 1);
    frame();
    tern_edit(world, crate, TernTransform)->position.x -= 500;
    tern_set_resource(world, (TernOrigin, .position = {500, 0, 0}));
    point(screen(2, 0));
    frame();
    send(TERN_MOUSE_LEFT, 0);
    frame();
    assert_near(POSITION(crate).x, 1 - 500, 1e-3);
    press(TERN_KEY_C);
    tern_set_resource(world, (TernOrigin, .position = {500, 0, 30}));
    frame();
    assert_near(POSITION(tern_resource(world, TernInspection)->camera).z, 10 - 30, 1e-4);
}

TEST(the_games_frame_systems_still_see_their_own_frames_progress)
{
    assert_near(seen_progress, 1, 0);
    tern_edit_resource(world, TernFrame)->paused = false;
    assert_true(tern_app_frame(app, 0.25 / 60));
    assert_near(seen_progress, 0.25f, 1e-4);
}

TEST(closing_gives_the_game_its_input_and_its_camera_back)
{
    tern_controls(app)->capture_mouse = true;
    press(TERN_KEY_C);
    const TernEntity camera = tern_resource(world, TernInspection)->camera;
    assert_true(tern_alive(world, camera) && tern_controls_in_context(tern_controls(app), 0, "inspector"));
    assert_false(tern_controls(app)->capture_mouse);
    press(TERN_KEY_F12);
    assert_false(tern_alive(world, camera) || tern_controls_in_context(tern_controls(app), 0, "inspector"));
    assert_true(tern_controls(app)->capture_mouse && is_none(tern_resource(world, TernInspection)->camera));
}

// It stands on a grid of half metres.
TERN_COMPONENT(Pawn, (int, column), (int, row));

static TernTransform get_pawn(const TernWorld *own, const void *value)
{
    (void)own;
    const Pawn *pawn = value;
    return TERN_VALUE(TernTransform, .position = {(float)pawn->column / 2, (float)pawn->row / 2, 0});
}

static void set_pawn(const TernWorld *own, void *value, const TernTransform *place)
{
    (void)own;
    *(Pawn *)value = (Pawn){(int)tern_round(place->position.x * 2), (int)tern_round(place->position.y * 2)};
}

TEST(a_stand_in_is_picked_by_its_figure_and_moved_in_its_own_terms)
{
    static const TernInspectorPlacing placing = {"Pawn", get_pawn, set_pawn};
    const TernEntity pawn = tern_spawn(world, (Pawn, .column = -6, .row = 4));
    tern_set(world, pawn, (TernInspectable, .figure = cart, .placing = &placing));
    click_at(screen(-3.2f, 1.8f));
    SAME(inspector->desk.selected, pawn);
    drag(screen(-2, 2), 80, 0);
    assert_true(tern_get(world, pawn, Pawn)->column == -4 && tern_get(world, pawn, Pawn)->row == 4);
    // A transform that follows from it goes along, and both are one step.
    tern_set(world, pawn, (TernTransform, .position = {0, 7, 0}));
    drag(screen(-1, 2), 72, 0);
    assert_near(tern_vec3_distance(POSITION(pawn), tern_vec3(1, 7, 0)), 0, 1e-5);
    chord(TERN_KEY_Z);
    assert_true(tern_get(world, pawn, Pawn)->column == -4 && POSITION(pawn).x == 0);
}

TEST(things_are_placed_copied_and_saved)
{
    click("Create");
    click("Cone");
    click_at(screen(0.25f, 0.25f));
    const TernEntity cone = inspector->desk.selected;
    assert_near(tern_vec3_distance(POSITION(cone), tern_vec3(0.25f, 0.75f, 0.5f)), 0, 1e-3);
    chord(TERN_KEY_D);
    assert_int_equal(tern_world_stats(world).entities, 6);
    press(TERN_KEY_DELETE);
    chord(TERN_KEY_S);
    press(TERN_KEY_ENTER);
    click("Create");
    const TernVec2 from = widget("scene.yaml");
    drag(from, 400, -100);
    assert_int_equal(tern_world_stats(world).entities, 5 + 5 + 1);
    click("Undo");
    chord(TERN_KEY_F);
    frame();
    type("cone", TERN_KEY_DOWN);
    SAME(inspector->desk.selected, cone);
}

TEST(the_timeline_and_the_schedule_show_the_run)
{
    click("Schedule");
    click("Pause");
    while (tern_resource(world, TernTime)->tick < 40) {
        frame();
    }
    press(TERN_KEY_SPACE);
    press(TERN_KEY_PERIOD);
    assert_int_equal(tern_resource(world, TernTime)->tick, 41);
    uint64_t index = 0;
    assert_true(tern_name_map_get(&inspector->profile.index_of, "roll", &index));
    const SystemTime *roll = &inspector->profile.systems.items[index];
    assert_string_equal(roll->stage, TERN_UPDATE);
    assert_true(roll->mean > 0 && roll->threads[0] == roll->mean);
    click("Back");
    click("timeline");
    assert_in_range(tern_resource(world, TernTime)->tick, 20, 21);
    assert_near(POSITION(cart).x, -3 + 0.1f * (float)tern_resource(world, TernTime)->tick, 1e-5);
}

TEST(the_free_camera_leaves_the_games_alone)
{
    const uint64_t hash = tern_world_hash(world);
    drag_with(TERN_MOUSE_RIGHT, screen(0, 0), 100, 0);
    SAME(inspector->sight.entity, inspector->camera.entity);
    assert_near(tern_sight_ray(&inspector->sight, screen(0, 0)).direction.x, tern_sin(0.5f), 1e-4);
    assert_int_equal(tern_world_hash(world), hash);
    assert_false(
        tern_desk_do(&inspector->desk,
                     &(Edit){.verb = EDIT_REMOVE, .entity = inspector->camera.entity, .type = TERN_TYPE(TernCamera)}));
    assert_non_null(strstr(inspector->desk.note, "disable it instead"));
    press(TERN_KEY_G);
    assert_false(send(TERN_KEY_W, 1));
    press(TERN_KEY_F12);
    assert_true(inspector->open && send(TERN_KEY_C, 1));
    frame();
    assert_near(inspector->sight.camera.orthographic_height, 10, 0);
}

#define OPENED(test) cmocka_unit_test_setup_teardown(test, open_panels, close_rig)

int run_panel_tests(void)
{
    const struct CMUnitTest tests[] = {
        OPENED(looking_changes_no_hash),
        OPENED(numbers_are_typed_and_dragged),
        OPENED(every_kind_of_field_is_edited),
        OPENED(gizmos_follow_the_pointer),
        OPENED(a_camera_that_follows_does_not_carry_a_dragged_entity_off),
        OPENED(the_free_camera_and_a_held_gizmo_follow_a_shift_of_the_origin),
        OPENED(the_games_frame_systems_still_see_their_own_frames_progress),
        OPENED(closing_gives_the_game_its_input_and_its_camera_back),
        OPENED(a_stand_in_is_picked_by_its_figure_and_moved_in_its_own_terms),
        OPENED(things_are_placed_copied_and_saved),
        OPENED(the_timeline_and_the_schedule_show_the_run),
        OPENED(the_free_camera_leaves_the_games_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

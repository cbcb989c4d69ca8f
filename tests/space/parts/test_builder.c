// The builder, worked as a player works it.
#include "space/builder/aim.h"
#include "space/builder/builder.h"
#include "space/parts/craft_file.h"
#include "suites.h"
#include "ui/rig.h"

static SpaceDesk *desk(void)
{
    return resource(SpaceBuilder)->desk;
}

static bool set_up_pad(TernApp *own, const void *argument)
{
    (void)own;
    (void)argument;
    return true;
}

static int open_builder(void **state)
{
    static const TernFeature pad = {.name = "pad", .setup = set_up_pad};
    const int failed = rig_open(state);
    move_home();
    tern_app_add_feature(app, &space_catalogue_feature, NULL);
    tern_add_scenario(app, "builder", &space_builder_feature);
    tern_add_scenario(app, "launch", &pad);
    tern_enter_scenario(tern_app_world(app), "builder");
    frames(3);
    return failed;
}

static void assert_design(const char *parts)
{
    char *text = tern_text_format("tern_craft: 1\nparts: [%s]", parts);
    SpaceDesign expected;
    assert_true(space_craft_parse(desk()->kinds, "expected", text, strlen(text), &expected));
    memcpy(expected.name, space_desk_design(desk())->name, sizeof expected.name);
    char *wanted = space_craft_text(desk()->kinds, &expected);
    char *got = space_craft_text(desk()->kinds, space_desk_design(desk()));
    assert_string_equal(got, wanted);
    tern_free(got);
    tern_free(wanted);
    tern_free(text);
}

// Once the camera has come to rest.
static void point_to(float x, float y, float z)
{
    frames(40);
    const TernVec2 at = space_on_screen(&desk()->hangar, tern_vec3(x, y, z));
    point_at(at.x, at.y);
    frames(1);
}

static void put(const char *group, const char *title, float x, float y, float z)
{
    click(group);
    click(title);
    point_to(x, y, z);
    tap(TERN_MOUSE_LEFT);
}

static void chord(int modifier, int key)
{
    set_control(modifier, 1);
    tap(key);
    set_control(modifier, 0);
    frames(1);
}

#define FINS(ring) "{part: tank-1.5m-long, side: [{part: fin, symmetry: 3, " ring "}]}"

UI_TEST(the_mouse_builds_moves_deletes_and_undoes)
{
    click("New");
    click("Launch");
    frames(2);
    assert_string_equal(tern_app_scenario(app), "builder");
    click("Pod");
    put("Tanks", "1.5 m tank, long", 0.6f, -3.5f, 0);
    put("Engines", "Lander engine", 0, -4, 0);
    assert_design("pod, tank-1.5m-long, {part: engine-lander, stage: 1}");
    assert_near(desk()->stages.delta_v, 320 * SPACE_G0 * log(5400.0 / 1400), 1e-6);
    bounds("4236");
    click("Weight on");
    bounds("5.13");

    click("Other");
    click("Fin");
    tap(TERN_KEY_3);
    point_to(0, -3.4f, 0.75f);
    assert_int_equal(desk()->layout.count, 6); // As ghosts.
    assert_int_equal(space_desk_design(desk())->count, 3);
    tap(TERN_MOUSE_LEFT);
    put("Staging", "1.5 m decoupler", 0, -0.8f, 0);
    assert_design(
        "pod, {part: decoupler-1.5m, stage: 2}, " FINS("height: -1, angle: 270") ", {part: engine-lander, stage: 1}");

    point_to(0, -3.8f, 1.5f);
    set_control(TERN_MOUSE_LEFT, 1);
    frames(1);
    point_to(0, -2.1f, 0.75f);
    set_control(TERN_MOUSE_LEFT, 0);
    frames(2);
    assert_design("pod, decoupler-1.5m, " FINS("height: 0.5, angle: 270") ", engine-lander");

    point_to(0.5f, -3.9f, 0.5f);
    tap(TERN_MOUSE_LEFT);
    click("Delete");
    assert_design("pod, decoupler-1.5m, engine-lander");
    click("Undo");
    chord(TERN_KEY_LEFT_CONTROL, TERN_KEY_Z);
    assert_design("pod, decoupler-1.5m, " FINS("height: -1, angle: 270") ", engine-lander");
    click("Redo");
    assert_design("pod, decoupler-1.5m, " FINS("height: 0.5, angle: 270") ", engine-lander");
}

UI_TEST(a_part_is_dragged_from_the_list_and_a_late_capsule_leads)
{
    click("New");
    click("Tanks");
    click("1.5 m tank, short");
    click("Pods");
    point_at(bounds("Pod").x + 20, bounds("Pod").y + 10);
    frames(1);
    set_control(TERN_MOUSE_LEFT, 1);
    frames(1);
    point_to(0, 0.4f, 0);
    point_to(0, 0.4f, 0);
    set_control(TERN_MOUSE_LEFT, 0);
    frames(2);
    assert_design("pod, tank-1.5m-short");

    click("Pod");
    tap(TERN_KEY_ESCAPE);
    assert_null(space_desk_held(desk()));
    assert_design("pod, tank-1.5m-short");
}

UI_TEST(boosters_go_on_every_side_decoupler)
{
    click("New");
    click("Pod");
    tap(TERN_KEY_2);
    put("Staging", "Side decoupler", 0, 0, 0.6f);
    put("Tanks", "1.5 m tank, short", 0.2f, 0, 1);
    put("Engines", "Lander engine", 0, -0.4f, 1.75f);
    assert_design("{part: pod, side: [{part: decoupler-side, symmetry: 2, angle: 270, stage: 2, side: ["
                  "{part: tank-1.5m-short, below: [{part: engine-lander, stage: 1}]}]}]}");
    assert_near(desk()->stages.delta_v, 320 * SPACE_G0 * log(3700.0 / 1700), 1e-6);
}

typedef struct Hands {
    int parts, craft, up, down, accept, page, delete, symmetry, slide, later;
} Hands;

static void taps(int control, int count)
{
    for (int i = 0; i < count; i++) {
        tap(control);
    }
}

// The last of its group, which is `pages` on, or so many above that.
static void take(const Hands *hands, int pages, int from_last)
{
    tap(hands->parts);
    taps(hands->page, pages);
    taps(hands->up, 1 + from_last);
    tap(hands->accept);
}

static void build_without_the_mouse(const Hands *hands)
{
    for (int i = 0; i < 6; i++) {
        taps(hands->down, 3);
        tap(hands->delete);
    }
    assert_design("{part: capsule, above: [parachute]}");
    take(hands, 0, 4);
    tap(hands->accept);
    take(hands, 1, 0);
    tap(hands->symmetry);
    tap(hands->slide);
    tap(hands->accept);
    assert_design("{part: capsule, above: [{part: parachute, stage: 2}]}, "
                  "{part: tank-3m-long, side: [{part: engine-side, symmetry: 2, height: 0.2, stage: 1}]}");
    tap(hands->later);
    assert_int_equal(desk()->stages.count, 1);

    tap(hands->craft);
    tap(hands->up);
    tap(hands->accept);
    assert_string_equal(tern_app_scenario(app), "launch");
}

UI_TEST(the_keyboard_builds_and_launches)
{
    build_without_the_mouse(&(Hands){TERN_KEY_TAB, TERN_KEY_C, TERN_KEY_UP, TERN_KEY_DOWN, TERN_KEY_ENTER,
                                     TERN_KEY_PAGE_DOWN, TERN_KEY_DELETE, TERN_KEY_X, TERN_KEY_PAGE_UP,
                                     TERN_KEY_RIGHT_BRACKET});
}

UI_TEST(a_pad_builds_and_launches)
{
    set_control(TERN_PAD_CONNECTED, 1);
    build_without_the_mouse(&(Hands){TERN_PAD_NORTH, TERN_PAD_BACK, TERN_PAD_UP, TERN_PAD_DOWN, TERN_PAD_SOUTH,
                                     TERN_PAD_RIGHT_SHOULDER, TERN_PAD_WEST, TERN_PAD_RIGHT, TERN_PAD_LEFT_Y,
                                     TERN_PAD_RIGHT_SHOULDER});
}

UI_TEST(stages_are_reordered_and_made_automatic_again)
{
    click("▲"); // The last row's: the parachute goes before the capsule's decoupler.
    assert_int_equal(desk()->stages.stages[2].parachutes, 1);
    point_to(0, -5.9f, 1.5f);
    tap(TERN_MOUSE_LEFT);
    assert_string_equal(space_desk_selection(desk())->part, "engine-upper");
    click("Fire later");
    assert_int_equal(desk()->stages.count, 5);
    assert_near(desk()->stages.stages[2].delta_v, 5974.19, 0.005);
    click("Fire earlier");
    assert_int_equal(desk()->stages.count, 4);
    click("Automatic");
    assert_int_equal(desk()->stages.stages[3].parachutes, 1);
}

UI_TEST(a_craft_is_saved_loaded_launched_and_shown_again)
{
    TernWorld *world = tern_app_world(app);
    SpaceDesign design;
    put_text("tern-space/craft/broken.yaml", "tern_craft: 1\nparts: [pdo]");
    click("Load");
    click("broken");
    assert_contains(desk()->notice, "broken.yaml:2:9: ");
    assert_string_equal(space_desk_design(desk())->name, "Swift");
    click("Load");
    click("lander");
    click("Save");
    type_key(TERN_KEY_A, TERN_KEY_LEFT_CONTROL);
    type_text("Broken");
    tap(TERN_KEY_ENTER);
    tap(TERN_KEY_ENTER);
    click("Cancel");
    assert_false(space_design_named(world, "broken", &design));
    type_key(TERN_KEY_A, TERN_KEY_LEFT_CONTROL);
    type_text("../Eagle 1");
    click("Save");
    assert_true(space_craft_load(desk()->kinds, NULL, "tern-space/craft/-.-eagle-1.yaml", &design));
    assert_string_equal(design.name, "../Eagle 1");

    tap(TERN_KEY_DOWN);
    tap(TERN_KEY_DOWN);
    tap(TERN_KEY_DELETE);
    design = *space_desk_design(desk());
    assert_int_equal(design.count, 5);
    assert_int_equal(resource(SpaceChosen)->design.count, 0);
    click("Launch");
    frames(2);
    assert_string_equal(tern_app_scenario(app), "launch");
    assert_memory_equal(&resource(SpaceChosen)->design, &design, sizeof design);
    assert_near((double)ui->theme.text_size, EM, 0);
    assert_int_equal(tern_world_stats(world).entities, 0);
    assert_true(tern_files_find(NULL, "tern-space/craft/last-draft.yaml", NULL));

    tern_enter_scenario(world, "builder");
    frames(3);
    assert_memory_equal(space_desk_design(desk()), &design, sizeof design);
}

UI_TEST(every_stock_part_has_a_model)
{
    TernWorld *world = tern_app_world(app);
    assert_true(tern_app_add_feature(app, &space_part_models_feature, NULL));
    for (size_t i = 0; i < desk()->kinds.count; i++) {
        const TernEntity part =
            space_kind_spawn(world, &desk()->kinds.items[i], (TernEntity){0}, TERN_VALUE(TernTransform));
        assert_true(tern_has(world, part, TernModel));
        for (TernEntity at = part; !tern_entity_is_null(at); at = tern_next_below(world, part, at)) {
            const TernModel *model = tern_get(world, at, TernModel);
            assert_true(!model || tern_asset_model(world, model->asset));
        }
    }
}

// Whatever is done, the design stays one that can be saved and flown.
UI_TEST(random_edits_keep_the_design_good)
{
    SpaceDesk *own = desk();
    for (uint64_t i = 0; i < 3000; i++) {
        const uint64_t dice = tern_hash_u64(i);
        own->selected = (uint32_t)(dice >> 8u) % (space_desk_design(own)->count + 1);
        own->symmetry = 1 + (uint32_t)(dice >> 40u) % 3;
        switch (dice % 8) {
        case 0:
            space_desk_delete(own);
            break;
        case 1:
            space_desk_shift_stage(own, dice & 8u ? 1 : -1);
            break;
        case 2:
            space_desk_step(own, dice & 8u ? 1 : -1);
            break;
        case 3:
            space_desk_lift(own, dice & 8u);
            break;
        default:
            space_desk_take(own, &own->kinds.items[(dice >> 20u) % own->kinds.count]);
            break;
        }
        for (uint64_t k = 0; k <= (dice >> 50u) % 4; k++) {
            space_aim_step(own, dice & 16u ? 1 : -1);
        }
        space_desk_attach(own);
        space_desk_put_back(own);
        if (space_desk_design(own)->count > 0 && i % 10 == 0) {
            SpaceDesign again;
            char *text = space_craft_text(own->kinds, space_desk_design(own));
            assert_true(space_craft_parse(own->kinds, "again", text, strlen(text), &again));
            assert_near(stages_of(tern_app_world(app), &again).delta_v, own->stages.delta_v, 1e-6);
            assert_near(stages_of(tern_app_world(app), &again).mass, own->stages.mass, 1e-6);
            tern_free(text);
        }
    }
}

#define builder_test(name) cmocka_unit_test_setup_teardown(name, open_builder, rig_close)

int run_builder_tests(void)
{
    const struct CMUnitTest tests[] = {
        builder_test(the_mouse_builds_moves_deletes_and_undoes),
        builder_test(a_part_is_dragged_from_the_list_and_a_late_capsule_leads),
        builder_test(boosters_go_on_every_side_decoupler),
        builder_test(the_keyboard_builds_and_launches),
        builder_test(a_pad_builds_and_launches),
        builder_test(stages_are_reordered_and_made_automatic_again),
        builder_test(a_craft_is_saved_loaded_launched_and_shown_again),
        builder_test(every_stock_part_has_a_model),
        builder_test(random_edits_keep_the_design_good),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// Reading and writing craft files, and choosing the design to launch.
#include "space/parts/craft_file.h"
#include "suites.h"
#include "support/seeds.h"

#include <tern/save.h>

#define FIXTURE PARTS_FIXTURES "/version1.craft.yaml"
#define HEAD "tern_craft: 1\nparts:\n"

static void assert_at(const SpacePlace *place, double x, double y, double z)
{
    assert_near((double)place->position.x, x, 1e-5);
    assert_near((double)place->position.y, y, 1e-5);
    assert_near((double)place->position.z, z, 1e-5);
}

static const SpacePlace *first_place(const SpaceLayout *layout, const char *part)
{
    uint32_t i = 0;
    while (i + 1 < layout->count && strcmp(layout->places[i].kind->name, part) != 0) {
        i++;
    }
    return &layout->places[i];
}

TEST(version_1_places_whole_boosters_by_symmetry)
{
    TernApp *app = open_catalogue(NULL, NULL);
    const SpaceKinds kinds = space_kinds(tern_app_world(app));
    SpaceDesign design;
    SpaceLayout layout;
    assert_true(space_craft_load(kinds, NULL, FIXTURE, &design));
    assert_true(space_design_lay_out(kinds, &design, &layout));
    assert_string_equal(design.name, "Trident");
    assert_int_equal(layout.count, 5 + 2 * (4 + 3));
    const double tank = -(1.6 / 2 + 0.2 + 3.2 / 2);
    assert_at(first_place(&layout, "parachute"), 0, (1.6 + 0.5) / 2, 0);
    assert_at(first_place(&layout, "decoupler-side"), 0, tank - 0.5, -0.75);
    assert_at(first_place(&layout, "nose-1.5m"), 0, tank - 0.5 + 1.6, -(0.75 + 0.4 + 0.75));
    assert_at(first_place(&layout, "nose-1.5m") + 1, 0, tank - 0.5 + 1.6, 0.75 + 0.4 + 0.75);
    assert_at(first_place(&layout, "fin"), 0, tank - 0.5, -(1.9 + 0.75));
    assert_near(stages_of(tern_app_world(app), &design).stages[0].thrust, 3 * 45000, 0);
    tern_app_destroy(app);
}

TEST(what_is_written_reads_back_the_same)
{
    static const char *const names[] = {"swift", "hopper", "selene", (FIXTURE)};
    TernApp *app = open_catalogue(NULL, NULL);
    const SpaceKinds kinds = space_kinds(tern_app_world(app));
    for (size_t i = 0; i < TERN_COUNT(names); i++) {
        SpaceDesign design;
        SpaceDesign again;
        assert_true(space_design_named(tern_app_world(app), names[i], &design));
        space_copy_name(design.name, "Ørn: \"null\" #1");
        char *text = space_craft_text(kinds, &design);
        keep_seed_for("craft", text, strlen(text));
        assert_true(space_craft_parse(kinds, "again.yaml", text, strlen(text), &again));
        assert_memory_equal(&design, &again, sizeof design);
        tern_free(text);
    }
    tern_app_destroy(app);
}

TEST(a_file_from_windows_without_name_or_stages_just_works)
{
    TernApp *app = open_catalogue(NULL, NULL);
    SpaceDesign design;
    put_text("Möwe.yaml",
             "\xef\xbb\xbfTern_Craft: 1\r\nParts: [POD, Decoupler-1.5M, tank-1.5m-long, engine-lander]\r\n");
    assert_true(space_design_named(tern_app_world(app), "Möwe.yaml", &design));
    assert_string_equal(design.name, "Möwe");
    assert_string_equal(design.pieces[0].part, "pod");
    assert_int_equal(design.pieces[3].stage, 1);
    assert_int_equal(design.pieces[1].stage, 2);
    tern_app_destroy(app);
}

TEST(a_bad_file_names_its_place_and_cause)
{
    static const char *const cases[][2] = {
        {HEAD "  - capsul\n", "c.yaml:3:5: unknown part \"capsul\"; did you mean \"capsule\"?"},
        {HEAD "  - {part: pod, stge: 1}\n", "c.yaml:3:17: unknown key \"stge\"; did you mean \"stage\"?"},
        {HEAD "  - pod\n  - fin\n", "c.yaml:4:5: \"fin\" only goes on the side of another part"},
        {HEAD "  - {part: pod, stage: 2}\n", "c.yaml:3:5: \"pod\" has no stage"},
        {HEAD "  - {part: pod, symmetry: 2}\n", "c.yaml:3:17: only a part under \"side\""},
        {HEAD "  - {part: pod, side: [{part: fin, symmetry: 9}]}\n", "c.yaml:3:46: "},
        {HEAD "  - {part: pod, side: [{part: fin, height: 0.9}]}\n", "c.yaml:3:24: this height is past the end"},
        {HEAD "  - {part: pod, side: [{part: fin, angle: .nan}]}\n", "c.yaml:3:24: angle must be"},
        {HEAD "  - pod\n  - {part: ballast, above: [pod]}\n", "c.yaml:4:29: \"ballast\" has no free end above it"},
        {HEAD "  - {part: pod, below: [pod]}\n  - ballast\n", "c.yaml:4:5: \"pod\" has no free end below it"},
        {HEAD "  - {stage: 1}\n", "c.yaml:3:5: expected a part's name"},
        {HEAD "  - {part: pod, side: [{part: pod, symmetry: 8, side: [{part: pod, symmetry: 8, side: [\n"
              "    {part: fin, symmetry: 8}]}]}]}\n",
         "c.yaml:4:5: a craft has at most 256 parts"},
        {HEAD, "a craft needs at least one part"},
        {"tern_craft: 2\nwings: 2\n", "c.yaml:1:13: this is a craft file of version 2"},
        {"entities: []\n", "c.yaml:1:1: not a craft file"},
        {"", "c.yaml"},
    };
    TernApp *app = open_catalogue(NULL, NULL);
    TernWorld *world = tern_app_world(app);
    for (size_t i = 0; i < TERN_COUNT(cases); i++) {
        put_text("c.yaml", cases[i][0]);
        assert_true(tern_entity_is_null(space_assemble_named(world, "c.yaml")));
        assert_error_contains(cases[i][1]);
    }
    TernText text = {0};
    for (int i = 0; i < 50000; i++) {
        tern_text_append(&text, i ? "- pod\n" : HEAD);
        if (i == 129 || i == 49999) {
            put_text("c.yaml", text.items);
            assert_true(tern_entity_is_null(space_assemble_named(world, "c.yaml")));
            assert_error_contains(i == 129 ? "c.yaml:131:3: a craft has at most 128 entries" : "limit");
        }
    }
    assert_int_equal(tern_world_stats(world).entities, 0);
    tern_array_free(&text);
    tern_app_destroy(app);
}

TEST(the_flag_chooses_a_design_and_a_save_keeps_it)
{
    SpaceDesign design;
    TernApp *app = open_catalogue("--craft", FIXTURE);
    assert_true(tern_app_step(app));
    assert_true(tern_save(app, "save.yaml"));
    tern_app_destroy(app);

    app = open_catalogue("--craft", "Swift Heavy");
    assert_true(tern_app_step(app));
    assert_true(space_design_chosen(tern_app_world(app), &design));
    assert_string_equal(design.name, "Swift Heavy");
    assert_true(tern_load(app, "save.yaml"));
    assert_true(space_design_chosen(tern_app_world(app), &design));
    assert_string_equal(design.name, "Trident");

    tern_edit_resource(tern_app_world(app), SpaceChosen)->design.pieces[2].parent = 4000000000u;
    assert_true(tern_entity_is_null(space_assemble_chosen(tern_app_world(app))));
    assert_error_contains("is joined to nothing");
    tern_app_destroy(app);

    app = open_catalogue("--craft", "swfit");
    assert_false(tern_app_start(app));
    assert_error_contains("swfit: no such file or craft; the stock ones are hopper, lander");
    tern_app_destroy(app);
}

int run_craft_file_tests(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(version_1_places_whole_boosters_by_symmetry),
        scratch_test(what_is_written_reads_back_the_same),
        scratch_test(a_file_from_windows_without_name_or_stages_just_works),
        scratch_test(a_bad_file_names_its_place_and_cause),
        scratch_test(the_flag_chooses_a_design_and_a_save_keeps_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "rig.h"

#define LABEL "tern_ghost: 1\ntick_rate: 60\nposes: 1\n"
// No tick skipped, and 17 words that are all 0: one figure, which is absent.
#define POSE "\0\x11\x21"
#define BYTES(text) text, sizeof(text) - 1

static TernGhost *load_parts(const char *label, const char *poses, size_t size)
{
    TernText seed = {0};
    tern_text_append(&seed, "%s%*s", label, (int)size + 1, "");
    seed.items[strlen(label)] = '\0';
    memcpy(seed.items + strlen(label) + 1, poses, size);
    keep_seed_for("ghost", seed.items, seed.count);
    tern_array_free(&seed);
    assert_true(tern_zip_save("a.ghost",
                              (TernZipEntry[]){{"ghost.yaml", label, strlen(label)}, {"poses.bin", poses, size}}, 2));
    return tern_ghost_load(NULL, "a.ghost");
}

// The fixture was written from the description of the format, and not by the engine.
TEST(version_1_still_plays)
{
    TernGhost *ghost = tern_ghost_load(NULL, FIXTURE);
    assert_non_null(ghost);
    const TernGhostInfo info = tern_ghost_info(ghost);
    assert_string_equal(info.name, "Zoë");
    assert_string_equal(info.course, "caves");
    assert_near(info.seconds, 12.5, 0);
    assert_near(tern_ghost_length(ghost), 5.0 / 30, 1e-12);

    // Its poses are at ticks 0, 2 and 5, with a cut before the last.
    TernApp *app = open_app(30);
    TernWorld *world = tern_app_world(app);
    tern_ghost_show(world, ghost, &(TernGhostShowOptions){.tint = {255, 255, 255, 255}});
    static const double cases[][3] = {{1.5, 1.25, 0.25}, {4.5, 2, 1}, {6.5, -4, 2}};
    for (size_t i = 0; i < TERN_COUNT(cases); i++) {
        show_tick(app, cases[i][0]);
        const TernTransform *place = figure_place(app, 0);
        assert_vec3(place->position, cases[i][1], 0.5, -3);
        assert_vec3(place->scale, 2, 2, 2);
        assert_near(place->rotation.y, 0.6, 1e-4);
        const TernPose *pose = tern_get(world, figure(app, 0), TernPose);
        assert_vec3(tern_list_items(world, &pose->nodes)->position, 0, cases[i][2] / 4, 0);
        assert_near(*tern_list_items(world, &pose->weights), cases[i][2] / 2, 1e-5);
    }
    const TernModel *model = tern_get(world, figure(app, 0), TernModel);
    assert_true(model->asset.id == TERN_SPHERE.id && model->unlit);
    assert_memory_equal(&model->tint, ((uint8_t[]){255, 128, 64, 255}), 4);
    assert_false(tern_visible(world, figure(app, 1)));
    assert_string_equal(tern_asset_name(world, (TernAsset){tern_path_hash("models/Runner.glb")}), "models/Runner.glb");
    tern_app_destroy(app);

    uint8_t packet[200];
    keep_seed_for("ghost", packet, tern_ghost_pack(ghost, packet, sizeof packet));
    tern_ghost_destroy(ghost);
}

TEST(a_ghost_is_a_small_zip_that_loads_to_the_same_bytes)
{
    TernGhost *ghost = record_run(1);
    assert_near(tern_ghost_info(ghost).seconds, 199.0 / 60, 1e-12);
    char course[300] = {0};
    for (size_t i = 0; i + 3 < sizeof course; i += 2) {
        memcpy(course + i, "é", sizeof "é");
    }
    tern_ghost_set_info(ghost, &(TernGhostInfo){.name = "no:\n\"猫\"", .course = course, .seconds = 0.1});
    assert_true(tern_ghost_save(ghost, "neu/Lauf ü.ghost"));
    tern_ghost_destroy(ghost);

    ghost = tern_ghost_load(NULL, "neu/Lauf ü.ghost");
    const TernGhostInfo info = tern_ghost_info(ghost);
    assert_string_equal(info.name, "no: \"猫\"");
    assert_int_equal(strlen(info.course), 254);
    assert_true(info.seconds == 0.1);
    size_t size = 0, again_size = 0;
    void *bytes = tern_files_read(NULL, "neu/Lauf ü.ghost", 200 * 10, &size),
         *again = tern_ghost_encode(ghost, &again_size);
    assert_int_equal(again_size, size);
    assert_memory_equal(again, bytes, size);
    tern_free(again);
    tern_free(bytes);
    tern_ghost_destroy(ghost);

    TernFiles *files = tern_files_create();
    assert_true(tern_files_mount_archive(files, &(TernArchiveDesc){.path = "neu/Lauf ü.ghost"}));
    char *label = tern_files_read(files, "ghost.yaml", 1000, NULL),
         *poses = tern_files_read(files, "poses.bin", 9999, &size);
    ghost = load_parts(label, poses, size);
    assert_near(tern_ghost_length(ghost), 199.0 / 60, 1e-12);
    for (size_t cut = 0; cut < size; cut += 37) {
        assert_null(load_parts(label, poses, cut));
        assert_error_contains("a.ghost: poses.bin: ");
    }
    tern_ghost_destroy(ghost);
    tern_free(label);
    tern_free(poses);
    tern_files_destroy(files);
}

TEST(a_bad_ghost_is_refused_with_its_place_and_cause)
{
    static const struct {
        const char *label, *poses;
        size_t size;
        const char *message;
    } cases[] = {
        {"tern_ghost: 2\n", BYTES(POSE), "a.ghost: ghost.yaml:1:1: a ghost of version 2 needs a newer"},
        {"tern_ghost: 1\nposes: 1", BYTES(POSE), "the key \"tick_rate\" is missing"},
        {"tern_ghost: 1\ntick_rate: 0", BYTES(POSE), "ghost.yaml:2:12: "},
        {LABEL "seconds: .nan", BYTES(POSE), "ghost.yaml:4:10: a time must be finite"},
        {LABEL "models: [../../secret.glb]", BYTES(POSE), "ghost.yaml:4:10: the model \"../../secret.glb\" is not"},
        {LABEL "models: [/etc/a.glb]", BYTES(POSE), "is not a path inside the game's folder"},
        {LABEL, BYTES(POSE POSE), "a.ghost: poses.bin: it has 2 poses, not 1"},
        {LABEL, BYTES(POSE "\0\x11"), "a.ghost: poses.bin: at byte 3: it is cut off"},
        {LABEL, BYTES("\0\x11\x23"), "at byte 0: a change does not fit its pose"},
        {LABEL, BYTES("\0\x10\x1f"), "a pose is not made of up to 256 whole figures"},
        {LABEL, BYTES("\0\x91\x20\xa1\x40"), "a pose is not made of up to 256 whole figures"},
        {LABEL, BYTES("\0\x81\x80\4"), "a pose of 65537 words is past the limit of 65536"},
        {LABEL, BYTES("\x80\x80\x80\x80\x80\x80\x40\x11\x21"), "a tick is past the limit"},
    };
    for (size_t i = 0; i < TERN_COUNT(cases); i++) {
        assert_null(load_parts(cases[i].label, cases[i].poses, cases[i].size));
        assert_error_contains(cases[i].message);
    }
    TernGhost *ghost = load_parts("\xef\xbb\xbf" LABEL "a_later_key: 1\r\n", BYTES(POSE));
    assert_non_null(ghost);
    tern_ghost_destroy(ghost);

    assert_true(tern_zip_save("b.zip", (TernZipEntry[]){{"readme", "", 0}}, 1));
    assert_null(tern_ghost_load(NULL, "b.zip"));
    assert_error_contains("b.zip: it is not a ghost");
    ghost = tern_ghost_create(NULL);
    assert_false(tern_ghost_save(ghost, "c.ghost"));
    assert_error_contains("c.ghost: cannot write: the ghost has no pose yet");
    tern_ghost_destroy(ghost);
}

TEST(a_bad_packet_or_too_many_figures_change_nothing)
{
    static const struct {
        const char *bytes;
        size_t size;
        const char *message;
    } cases[] = {{BYTES(""), "it is cut off"},
                 {BYTES("\2\2\x3c\1\x11\x21"), "it is not of version 1"},
                 {BYTES("\1\2\x1e\1\x11\x21"), "the ghost has 60 ticks in a second, not 30"},
                 {BYTES("\1\2\0\1\x11\x21"), "with 1 to 100000 in a second"},
                 {BYTES("\1\2\x3c\1\x11\x21\0"), "it goes on after its pose"}};
    TernGhost *ghost = tern_ghost_create(NULL);
    assert_true(tern_ghost_feed(ghost, BYTES("\1\1\x3c\x0a\x11\x21")));
    for (size_t i = 0; i < TERN_COUNT(cases); i++) {
        assert_false(tern_ghost_feed(ghost, cases[i].bytes, cases[i].size));
        assert_error_contains(cases[i].message);
    }
    TernApp *app = open_app(60);
    assert_false(tern_ghost_record(ghost, tern_app_world(app), (TernEntity[257]){0}, 257));
    assert_error_contains("at most 256 figures");
    tern_app_destroy(app);
    assert_true(tern_ghost_feed(ghost, BYTES("\1\2\x3c\x28\x11\x21")));
    assert_near(tern_ghost_length(ghost), 0.5, 0);
    tern_ghost_destroy(ghost);
}

int run_file_tests(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(version_1_still_plays),
        scratch_test(a_ghost_is_a_small_zip_that_loads_to_the_same_bytes),
        scratch_test(a_bad_ghost_is_refused_with_its_place_and_cause),
        scratch_test(a_bad_packet_or_too_many_figures_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

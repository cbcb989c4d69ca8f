// Scripts, those that we ship, and folders without one.
#include "rig.h"

#include "support/seeds.h"
#include "tomb/flow/choose.h"
#include "tomb/flow/cues.h"
#include "tomb/flow/script.h"
#include "tomb/flow/steps.h"

TEST(a_version_1_script_is_read_whole)
{
    put_game("game");
    begin(&(TombGameDesc){.game = "game", .level = 1});
    const TombGame *game = tern_resource(rig.play.world, TombGame);
    assert_string_equal(game->title, "Höhlen");
    assert_string_equal(tern_list_items(rig.play.world, &game->authors)[1].name, "Two");
    const TombBreed wolf = {7, {9}, TOMB_BOLD, 100, {10}, {20}}, got = tomb_breed(tomb(), 7);
    assert_memory_equal(&got, &wolf, sizeof wolf);
    assert_true(tomb_breed(tomb(), 34).wit == 5 && tomb_breed(tomb(), 34).health.value == 500);
    assert_int_equal(tomb_breed(tomb(), 8).health.value, 20);
    const TombTrack track = tomb_track(rig.play.world, 4);
    assert_true(track.id == 4 && track.sound == 11 && track.volume == 0.5f);
}

TEST(a_mistake_names_its_file_line_and_cause)
{
#define LEVEL "story = { { level = 'one.phd' } },\n"
    static const char *const faults[][2] = {
        {"story = {\n { levl = 'a' } }", "3: story[1]: TombStep has no field \"levl\"; did you mean \"level\"?"},
        {"story = {\n { level = 'one.phd' },\n { level = 'two.phd' } }", "4: story[2].level: my/two.phd: no such file"},
        {"story = {\n { level = 'a', film = 'b' } }", "3: story[1]: a step has just one of"},
        {"story = {\n { level = 'one.phd' },\n {} }", "4: story[2]: a step has just one of"},
        {"story = { { film = 'a' } }", "2: story: it needs a step"},
        {"story = { {\n level = 'one.phd',\n track = -1 } }", "4: story[1].track: it must be from 0 to 999"},
        {"story = { { level = '../one.phd' } }", "2: story[1].level: a file must be inside"},
        {"story = { { level = 'one.phd', gives = { 7 } } }", "2: story[1].gives: 7 is not the type of a pickup"},
        {LEVEL "opening = { { level = 'one.phd' } }", "3: opening[1]: the opening has only films"},
        {LEVEL "tracks = { { id = 3, fade_in = 0 / 0 } }", "3: tracks[1].fade_in: it must be from 0 to 60"},
        {LEVEL "tracks = { { id = 3, channel = 'bass' } }", "3: tracks[1].channel: expected one of \"music\""},
        {LEVEL "creatures = {\n wolf = { health = 0 } }", "4: creatures.wolf.health: it must be from 1 to"},
        {LEVEL "creatures = { wolve = {} }", "3: creatures: TombBestiary has no field \"wolve\""},
        {LEVEL "version = 2", "3: version: this program reads only version 1"},
        {LEVEL "title = 'a' .. nil", "3: attempt to concatenate"},
        {LEVEL "home = (function() local t = {} for i = 1, 257 do t[i] = {} end return t end)()",
         "3: home: it has more than the limit of 256"},
    };
    put_text("my/one.phd", "");
    TernWorld *world = tern_world_create();
    TombScript script;
    for (size_t i = 0; i < TERN_COUNT(faults); i++) {
        char text[256];
        snprintf(text, sizeof text, "return {\n%s\n}", faults[i][0]);
        put_text("my/game.lua", text);
        keep_seed_for("flow", text, strlen(text));
        assert_false(tomb_script_read(world, "my/game.lua", NULL, &script));
        snprintf(text, sizeof text, "my/game.lua:%s", faults[i][1]);
        assert_error_contains(text);
        assert_int_equal(tern_world_stats(world).lists, 0);
    }
    put_text("my/game.lua", "\xef\xbb\xbfreturn {\r\n story = { { level = '.\\\\ONE.TUB' } },\r\n}\r\n");
    assert_ok(tomb_script_read(world, "MY/Game.lua", NULL, &script));
    tern_world_destroy(world);
}

TEST(the_scripts_that_we_ship_pass_the_checks_of_any_other)
{
    extern const TernEmbeddedFile tomb_scripts[];
    static const char *const names[] = {TOMB_ORIGINAL_SCRIPT, TOMB_EXPANSION_SCRIPT, TOMB_OWN_SCRIPT};
    TernWorld *world = tern_world_create();
    for (size_t i = 0; i < TERN_COUNT(names); i++) {
        assert_ok(
            tomb_script_read(world, names[i], tern_embedded_find(tomb_scripts, names[i])->data, &(TombScript){0}));
    }
    tern_world_destroy(world);
}

// A word for each step: a film's name; a level's, its ambience and its secrets; a cutscene's and its track.
static void expect_part(TombPart part, const char *expected)
{
    TernText text = {0};
    const TombStep *step;
    for (int32_t i = 0; (step = tomb_step_at(rig.play.world, part, i)); i++) {
        const char *name = strchr(step->film[0] ? step->film : step->level[0] ? step->level : step->cutscene, '/');
        tern_text_append(&text, "%s%.*s", name ? " " : ".", name ? (int)strcspn(name + 1, ".") : 0,
                         name ? name + 1 : "");
        if (step->level[0]) {
            tern_text_append(&text, ":%d:%d", step->track, step->secrets);
        } else if (step->cutscene[0]) {
            tern_text_append(&text, ":%d", step->track);
        }
    }
    assert_string_equal(text.items + 1, expected);
    tern_array_free(&text);
}

TEST(a_folder_of_the_original_or_its_expansion_has_their_sequence)
{
    put_level("tr/data/level10a.phd", 3);
    put_level("tr/data/cat.tub", 4);
    begin(&(TombGameDesc){.game = "tr", .level = 13});
    expect_part(TOMB_PART_OPENING, "CORE ESCAPE CAFE");
    expect_part(TOMB_PART_HOME, "MANSION GYM:0:0");
    expect_part(TOMB_PART_STORY,
                "SNOW LEVEL1:57:3. LEVEL2:57:3. LEVEL3A:57:5. LEVEL3B:57:3 CUT1:23. LIFT LEVEL4:59:4. "
                "LEVEL5:59:3. LEVEL6:59:3. LEVEL7A:58:3. LEVEL7B:58:2 CUT2:25. VISION LEVEL8A:59:3. "
                "LEVEL8B:59:3. LEVEL8C:59:1. CANYON LEVEL10A:58:3 CUT3:24. PYRAMID LEVEL10B:60:3 PRISON "
                "CUT4:22. LEVEL10C:60:3. END");
    assert_string_equal(flow()->title, "Natla's Mines");
    assert_int_equal(tomb_carries(tomb(), 84), 0);
    for (int32_t id = 2; id <= 60; id++) {
        const TombTrack track = tomb_track(rig.play.world, id);
        assert_int_equal(track.sound, id == 13 ? 173 : id >= 26 && id <= 56 ? id + 148 : TOMB_NONE);
        assert_int_equal(track.loop, id == 2 || id == 5 || id >= 57);
    }
    begin(&(TombGameDesc){.game = "tr", .expansion = true, .level = 2});
    expect_part(TOMB_PART_STORY, "EGYPT:59:3. CAT:59:4. END:60:2. END2:60:1.");
    assert_int_equal(tomb_carries(tomb(), 84), 1);
    assert_string_equal(rig.log, "");
}

TEST(any_other_folder_is_its_levels_by_name)
{
    put_level("Meine Höhlen/DATA/b.PHD", 3);
    put_level("Meine Höhlen/DATA/a.phd", 4);
    put_text("Meine Höhlen/DATA/CUT1.PHD", "");
    put_text("Meine Höhlen/DATA/Title.phd", "");
    put_text("empty/readme.txt", "");
    begin(&(TombGameDesc){.game = "Meine Höhlen/"});
    expect_part(TOMB_PART_STORY, "a:0:-1. b:0:-1.");
    assert_string_equal(tern_resource(rig.play.world, TombGame)->title, "Meine Höhlen");
    assert_null(tomb_flow_title_level(rig.play.world));
    assert_null(tomb_flow_title_level(rig.play.world));
    assert_int_equal(rig.logged, 1);
    assert_true(tomb_names_a_game("empty") && !tomb_names_a_game("empty/readme.txt") && !tomb_names_a_game("no.PHD"));
    assert_false(tomb_choose_game(rig.play.world, "empty", false));
    assert_error_contains("empty holds no game.lua");
}

int test_scripts(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(a_version_1_script_is_read_whole),
        rig_test(a_mistake_names_its_file_line_and_cause),
        rig_test(the_scripts_that_we_ship_pass_the_checks_of_any_other),
        rig_test(a_folder_of_the_original_or_its_expansion_has_their_sequence),
        rig_test(any_other_folder_is_its_levels_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

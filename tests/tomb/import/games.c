// Importing games. Names, orders and track numbers are those of the game's disc.
#include "bench.h"

#include "tomb/flow/flow.h"
#include "tomb/support/play.h"

#include <jansson.h>
#include <signal.h>
#include <sys/wait.h>
#include <tern/asset/sound.h>
#include <time.h>

static const char *const RETAIL[] = {"GYM",     "LEVEL1",   "LEVEL2",   "LEVEL3A",  "LEVEL3B", "LEVEL4",
                                     "LEVEL5",  "LEVEL6",   "LEVEL7A",  "LEVEL7B",  "LEVEL8A", "LEVEL8B",
                                     "LEVEL8C", "LEVEL10A", "LEVEL10B", "LEVEL10C", "TITLE"};

static void add_retail(const char *pattern, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        char path[64];
        snprintf(path, sizeof path, pattern, RETAIL[i]);
        add_level(path, (uint32_t)i);
    }
}

// Audio track n is one sector of the sample n.
static void write_retail_disc(const char *folder)
{
    add_retail("DATA/%s.PHD", TERN_COUNT(RETAIL));
    add_cutscene("DATA/CUT1.PHD");
    add_text("DATA/TITLEH.PCX", "picture");
    add_text("FMV/CORE.RPL", "core");
    add_text("FMV/SNOW.RPL", "snow");
    add_text("TOMB.EXE", "MZ");
    static int16_t samples[9][1176];
    TernZipEntry tracks[9];
    for (size_t i = 0; i < 9; i++) {
        for (size_t k = 0; k < 1176; k++) {
            samples[i][k] = (int16_t)(i + 2);
        }
        tracks[i] = (TernZipEntry){NULL, samples[i], sizeof samples[i]};
    }
    write_disc(folder, tracks, 9);
}

// Of every name, size, time and byte.
static uint64_t fingerprint(const char *folder)
{
    TernFileList *list = tern_files_list(NULL, folder, 9);
    uint64_t hash = 0;
    for (size_t i = 0; list && i < list->count; i++) {
        char *path = tern_text_format("%s/%s", folder, list->entries[i].path);
        size_t size = 0;
        void *bytes = tern_files_read(NULL, path, 1 << 24, &size);
        hash = tern_hash_combine(hash ^ tern_hash_text(path), (uint64_t)list->entries[i].info.modified_ns);
        hash = bytes ? tern_hash_bytes(bytes, size, hash) : hash;
        tern_free(bytes);
        tern_free(path);
    }
    tern_free(list);
    return hash;
}

static void expect_texts(TombTexts texts, size_t count, const char *const *parts)
{
    assert_int_equal(texts.count, count);
    for (size_t i = 0; i < count; i++) {
        assert_contains(texts.items[i], parts[i]);
    }
}

#define assert_texts(texts, ...) \
    expect_texts((texts), TERN_COUNT(((const char *[]){__VA_ARGS__})), (const char *[]){__VA_ARGS__})

TEST(a_gog_folder_gives_levels_films_and_music_by_id_and_stays_as_it_was)
{
    write_retail_disc("Tömb Raider 1");
    const uint64_t before = fingerprint("Tömb Raider 1");
    const TombImported *game = import_one("Tömb Raider 1/");
    assert_int_equal(fingerprint("Tömb Raider 1"), before);
    assert_int_equal(game->kind, TOMB_IMPORT_ORIGINAL);
    assert_true(game->levels == 16 && game->cutscenes == 1 && game->films == 2 && game->tracks == 10);
    assert_texts(game->missing, "levels: CUT2, CUT3, CUT4",
                 "films: CAFE, MANSION, LIFT, VISION, CANYON, PYRAMID, PRISON, END", "music tracks: 3-4, 6-12, 14-21");
    assert_int_equal(game->notes.count, 0);
    assert_int_equal(level_number(GAMES "/original/DATA/LEVEL10C.PHD"), 15);
    assert_string_equal(text_of(GAMES "/original/FMV/SNOW.RPL"), "snow");
    assert_string_equal(text_of(GAMES "/original/DATA/TITLEH.PCX"), "picture");
    assert_null(strstr(listing_of(GAMES), "EXE"));
    assert_null(strstr(listing_of(GAMES), "lua"));
    static const int ON_DISC[][2] = {{2, 2},  {5, 3},  {57, 3}, {58, 4}, {59, 5},
                                     {60, 6}, {22, 7}, {23, 8}, {24, 9}, {25, 10}};
    for (size_t i = 0; i < TERN_COUNT(ON_DISC); i++) {
        char path[128];
        snprintf(path, sizeof path, GAMES "/original/MUSIC/%02d.wav", ON_DISC[i][0]);
        TernSoundData *sound = tern_sound_data_load(NULL, path);
        assert_non_null(sound);
        assert_true(sound->frames == 588 && sound->format.rate == 44100);
        assert_true(sound->samples[0] == ON_DISC[i][1] && sound->samples[1175] == ON_DISC[i][1]);
        tern_sound_data_destroy(sound);
    }
    TombImportKind kind = TOMB_IMPORT_CUSTOM;
    char *folder = tomb_library_find("Original", &kind);
    assert_string_equal(folder, game->folder);
    assert_int_equal(kind, TOMB_IMPORT_ORIGINAL);
    tern_free(folder);
    assert_null(tomb_library_find("other", NULL));
    assert_error_contains("other: no such game; the imported ones are original");

    // The image finds its sheet, and so is the same source as the sheet.
    assert_int_equal(import_one("Tömb Raider 1/GAME.DAT")->tracks, 10);
    assert_string_equal(import_one("Tömb Raider 1/GAME.GOG")->name, "original-2");
    put_text("Tömb Raider 1/GAME.DAT", "FILE \"GAME.GOG\" BINARY\nTRACK 01 MODE1/2352\nINDEX 01 00:99:00\n");
    game = import_one("Tömb Raider 1");
    assert_true(strcmp(game->name, "original") == 0 && game->levels == 16 && game->tracks == 0);
    assert_texts(game->notes, "GAME.DAT:3");
}

TEST(a_copied_install_in_any_case_gives_the_original_and_its_expansion)
{
    add_retail("data/%s.phd", 9);
    add_level("data/Title.phd", 20);
    add_level("data/mine.phd", 21);
    add_text("data/Level7b.phd", "\x20\0\0\0");
    add_level("ub/Egypt.tub", 30);
    add_level("ub/cat.TUB", 31);
    add_level("ub/END.PHD", 32);
    add_level("ub/title.phd", 33);
    add_text("fmv/end.rpl", "old");
    add_text("fmv/End.avi", "remastered");
    add_text("Music/Track03.flac", "three");
    add_text("AUDIO/012.ogg", "four");
    add_text("AUDIO/004.ogg", "water");
    add_text("AUDIO/060.ogg", "secret");
    add_text("AUDIO/029.ogg", "tutorial");
    write_folder("ati");
    TombLibrary *both = tomb_import(&(TombImportDesc){.path = "ati"});
    assert_non_null(both);
    assert_true(both->count == 2 && both->items[1].kind == TOMB_IMPORT_EXPANSION && both->items[1].levels == 3);
    assert_texts(both->items[0].notes, "ati/data/Level7b.phd: ", "ati/data/mine.phd: left out");
    assert_contains(both->items[0].missing.items[0], "levels: LEVEL7B, LEVEL8A,");
    assert_string_equal(both->items[1].missing.items[0], "levels: END2");
    tomb_library_destroy(both);
    assert_int_equal(level_number(GAMES "/original/DATA/TITLE.PHD"), 20);
    assert_int_equal(level_number(GAMES "/expansion/DATA/TITLE.PHD"), 33);
    assert_int_equal(level_number(GAMES "/expansion/DATA/EGYPT.PHD"), 30);
    assert_string_equal(listing_of(GAMES "/original/FMV"), "END.AVI ");
    assert_string_equal(listing_of(GAMES "/original/MUSIC"), "03.flac 04.ogg 13.ogg 26.ogg 58.ogg ");
    assert_string_equal(text_of(GAMES "/original/MUSIC/58.ogg"), "water");
    assert_contains(run_import(0, "ati", "--as", "custom", NULL), "Imported ati (a custom game)");
    assert_contains(run_import(1, "ati", "--as", "pack", NULL), "nothing there is of the kind \"pack\"");
}

TEST(a_sheets_sound_files_are_numbered_as_on_the_disc)
{
    add_level("DATA/LEVEL1.PHD", 1);
    write_disc("gog", NULL, 0);
    put_text("gog/GAME.DAT", "FILE \"GAME.GOG\" BINARY\nTRACK 01 MODE1/2352\nINDEX 01 00:00:00\n"
                             "FILE \"Music\\02.mp3\" MP3\nTRACK 02 AUDIO\nINDEX 01 00:00:00\n"
                             "FILE \"Music\\03.mp3\" MP3\nTRACK 03 AUDIO\nINDEX 01 00:00:00\n");
    put_text("gog/music/02.mp3", "OggS title");
    put_text("gog/music/03.mp3", "OggS cave");
    import_one("gog");
    assert_string_equal(listing_of(GAMES "/gog/MUSIC"), "02.ogg 05.ogg 57.ogg ");
    assert_string_equal(text_of(GAMES "/gog/MUSIC/57.ogg"), "OggS cave");
}

static const char GAMEFLOW[] =
    "\xef\xbb\xbf{ // For TR1X\r\n"
    "  main_menu_picture: 'data/title.png', draw: +.5, far: 0x10, most: Infinity, /* \"levels\": [\r\n */\r\n"
    "  \"levels\": [\r\n"
    "    {title: 'At Home', file: ' data/house.phd ', type: 'gym', music: '59',},\r\n"
    "    {\"title\": \"Zo\\u00eb's \\\"Keep\\\" // \\\\\", \"file\": \"data\\the keep.phd\", music:58, sequence: [\r\n"
    "      {type: 'play_fmv', fmv_path: 'fmv/in.avi'}, {type: 'start_game'}, {type: 'play_fmv', fmv_path: "
    "'fmv/end.rpl'},\r\n"
    "    ]},\r\n"
    "    {title: 'Lost', file: 'data/lost.phd'},\r\n"
    "    {title: '\\'\" } os.exit() --\\n', file: 'DATA/LEVEL1.PHD', music: 1e9},\r\n"
    "    {title: 'Current Position', file: 'data/current.phd', type: 'current'},\r\n"
    "  ],\r\n}\r\n";

TEST(a_custom_archive_follows_its_gameflow_then_the_retail_order_then_the_names)
{
    add_text("Keep v2/cfg/TR1X_gameflow.json5", GAMEFLOW);
    static const char *const NAMES[] = {"LEVEL1.PHD", "The Keep.phd", "house.phd",  "part10.phd",
                                        "part2.dat",  "level10a.phd", "level4.phd", "title.phd"};
    for (size_t i = 0; i < TERN_COUNT(NAMES); i++) {
        char path[64];
        snprintf(path, sizeof path, "Keep v2/Data/%s", NAMES[i]);
        add_level(path, (uint32_t)i);
    }
    add_level("Keep v2/backup/copy.phd", 1);
    add_level("Keep v2/other/part10.phd", 9);
    add_level("__MACOSX/Keep v2/litter.phd", 10);
    add_cutscene("Keep v2/Data/scene.phd");
    add_text("Keep v2/fmv/In.mp4", "film");
    add_text("Keep v2/music/Track58.OGG", "water");
    add_text("Keep v2/TR1X.exe", "MZ");
    write_zip("Lara's Keep (v2).zip");
    const TombImported *game = import_one("Lara's Keep (v2).zip");
    assert_true(game->kind == TOMB_IMPORT_CUSTOM && game->levels == 8 && game->films == 1 && game->tracks == 1);
    assert_string_equal(game->name, "laras-keep-v2");
    assert_texts(game->missing, "levels: lost.phd", "films: END", "music tracks: 2, 57, 59");
    assert_texts(game->notes, "scene.phd: not played until");
    static const char *const LINES[] = {
        "title = \"Lara's Keep (v2)\"",
        "menu = { file = \"DATA/TITLE.PHD\"",
        "home = {\n        { level = \"DATA/HOUSE.PHD\", title = \"At Home\", track = 59",
        "story = {\n        { film = \"FMV/IN.MP4\" }",
        "\"DATA/THE KEEP.PHD\", title = \"Zoë's \\\"Keep\\\" // \\\\\", track = 58",
        "\"DATA/LEVEL1.PHD\", title = \"'\\\" } os.exit() -- \", track = 57",
        "\"DATA/LEVEL4.PHD\", title = \"level4\", track = 59",
        "\"DATA/LEVEL10A.PHD\", title = \"level10a\", track = 58",
        "\"DATA/PART2.PHD\"",
        "\"DATA/PART10.PHD\"",
        "\"DATA/PART10-2.PHD\"",
        "-- { cutscene = \"DATA/SCENE.PHD\" },"};
    const char *rest = text_of(GAMES "/laras-keep-v2/game.lua");
    for (size_t i = 0; i < TERN_COUNT(LINES); i++) {
        assert_contains(rest, LINES[i]);
        rest = strstr(rest, LINES[i]);
    }
    assert_int_equal(level_number(GAMES "/laras-keep-v2/DATA/PART10-2.PHD"), 9);

    TombPlay play = tomb_play(&(TombGameDesc){.game = "laras-keep-v2", .level = 2});
    assert_string_equal(tomb_flow_level(play.world, 1)->title, "Zoë's \"Keep\" // \\");
    assert_string_equal(tern_resource(play.world, TombFlow)->title, "'\" } os.exit() -- ");
    assert_true(tomb_flow_has_home(play.world) && tomb_flow_level(play.world, 7) && !tomb_flow_level(play.world, 8));
    assert_int_equal(play.tomb.data->number, 0);
    tomb_play_end(&play);
}

TEST(a_custom_games_cutscenes_have_the_originals_places_under_its_names)
{
    add_level("data/level3b.phd", 1);
    add_level("data/level4.phd", 2);
    add_level("data/level10b.phd", 3);
    add_cutscene("data/cut1.phd");
    add_cutscene("data/cut2.phd");
    add_cutscene("data/Cut4.tub");
    write_zip("mod.zip");
    const TombImported *game = import_one("mod.zip");
    assert_int_equal(game->cutscenes, 3);
    assert_texts(game->notes, "cut2.phd: not played until");
    assert_contains(listing_of(game->folder), "DATA/CUT1.PHD DATA/CUT2.PHD DATA/CUT4.PHD");
    TombPlay play = tomb_play(&(TombGameDesc){.game = "mod", .level = 1});
    const TombGame *script = tern_resource(play.world, TombGame);
    const TombStep *story = tern_list_items(play.world, &script->story);
    assert_int_equal(tern_list_count(&script->story), 8);
    assert_string_equal(story[1].cutscene, "DATA/CUT1.PHD");
    assert_true(story[1].track == 23 && story[1].x.value == 36668 && story[1].z.value == 63180);
    assert_true(story[1].yaw.value == -23312 && !story[1].holsters && story[2].statistics);
    assert_string_equal(story[6].cutscene, "DATA/CUT4.PHD");
    assert_true(story[6].track == 22 && story[6].x.value == TOMB_UNPLACED && story[6].holsters);
    tomb_play_end(&play);
}

static const TombImported *import_scripted(const char *script)
{
    add_text("Moon/Game.lua", script);
    add_level("Moon/maps/one.tub", 1);
    add_text("Moon/songs/wind.ogg", "OggS");
    add_text("Moon/run.sh", "true");
    write_zip("moon.zip");
    return import_one("moon.zip");
}

TEST(a_script_that_an_archive_brings_is_kept_only_if_it_describes_a_game)
{
    const TombImported *game = import_scripted("return { title = 'The ' .. 'Moon', story = { { film = 'in.rpl' },\n"
                                               "{ level = 'Maps/One.phd', title = 'One' } } }");
    assert_string_equal(game->title, "The Moon");
    assert_texts(game->missing, "in.rpl");
    assert_string_equal(listing_of(game->folder), "game.lua import.yaml maps maps/one.tub songs songs/wind.ogg ");
    TombPlay play = tomb_play(&(TombGameDesc){.game = "moon", .level = 1});
    assert_int_equal(play.tomb.data->number, 1);
    tomb_play_end(&play);

    static const char *const REFUSED[][2] = {
        {"io.open('touched', 'w')", "Game.lua:1: "},
        {"\nos.execute('touch touched')", "Game.lua:2: "},
        {"while true do end", "instructions"},
        {"return ('x'):rep(1 << 30)", "memory"},
        {"\033Lua", "Game.lua"},
        {"return { story = { { level = '../../other.phd' } } }", "inside the game's folder"},
        {"return { story = { { level = 'two.phd' } } }", "its level two.phd is missing"}};
    for (size_t i = 0; i < TERN_COUNT(REFUSED); i++) {
        remove_tree(GAMES);
        game = import_scripted(REFUSED[i][0]);
        assert_texts(game->notes, REFUSED[i][1]);
        assert_contains(text_of(GAMES "/moon/game.lua"), "{ level = \"DATA/ONE.PHD\"");
    }
    assert_int_not_equal(access("touched", F_OK), 0);
}

TEST(retail_names_with_other_titles_are_a_custom_game_and_a_broken_gameflow_is_told)
{
    add_retail("data/%s.phd", 10);
    add_text("cfg/Tomb1Main_gameflow.json5", "{levels: [{title: 'The Moon', file: 'data/level1.phd'}]}");
    write_folder("original");
    const TombImported *game = import_one("original");
    assert_int_equal(game->kind, TOMB_IMPORT_CUSTOM);
    assert_string_equal(game->name, "original-2");
    static const char *const BROKEN[][2] = {{"{\n levels: [\n {title 'x'}]}", "gameflow.json5:3: "},
                                            {"{levels: [] /* \n", "gameflow.json5:1: "},
                                            {"{\n\na: 'b\n}", "gameflow.json5:3: "},
                                            {"{levels: 3}", "levels: expected a list"},
                                            {"{levels: [{file: 'a'}, {file: 4}]}", "levels[1]: expected \"file\""},
                                            {"", "gameflow.json5:1: "}};
    for (size_t i = 0; i < TERN_COUNT(BROKEN); i++) {
        add_level("one.phd", 1);
        add_text("gameflow.json5", BROKEN[i][0]);
        write_folder("broken");
        assert_texts(import_one("broken")->notes, BROKEN[i][1]);
    }
}

TEST(a_second_import_replaces_only_its_own_source_and_keeps_a_changed_script)
{
    add_level("a/Cave.phd", 1);
    add_level("a/beside.phd", 2);
    add_level("b/cave.PHD", 3);
    write_folder(".");
    assert_string_equal(import_one("a/Cave.phd")->title, "Cave");
    assert_string_equal(listing_of(GAMES), "cave cave/DATA cave/DATA/CAVE.PHD cave/game.lua cave/import.yaml ");
    assert_string_equal(import_one("b/cave.PHD")->name, "cave-2");
    put_text(GAMES "/cave/game.lua", "-- mine");
    put_text(GAMES "/cave/DATA/STALE.PHD", "");
    add_level("a/Cave.phd", 4);
    write_folder(".");
    assert_texts(import_one("b/../a/Cave.phd")->notes, "game.old.lua");
    assert_int_equal(import_one("a/Cave.phd")->notes.count, 0);
    assert_string_equal(listing_of(GAMES "/cave"), "DATA DATA/CAVE.PHD game.lua game.old.lua import.yaml ");
    assert_string_equal(text_of(GAMES "/cave/game.old.lua"), "-- mine");
    assert_int_equal(level_number(GAMES "/cave/DATA/CAVE.PHD"), 4);
    assert_int_equal(level_number(GAMES "/cave-2/DATA/CAVE.PHD"), 3);

    run_import(0, "a/beside.phd", "--name", "../Cave 2", NULL);
    assert_int_equal(level_number(GAMES "/cave-2/DATA/BESIDE.PHD"), 2);
    assert_contains(run_import(1, GAMES "/cave/DATA", "--name", "cave", NULL), "it would replace itself");
}

TEST(links_are_followed_but_not_out_of_a_wine_prefix)
{
    add_level("shelf/one.phd", 1);
    add_level("documents/two.phd", 2);
    add_text("prefix/drive_c/users/me/desktop.ini", "");
    add_text("prefix/dosdevices/readme.txt", "");
    write_folder(".");
    static const char *const LINKS[][2] = {{"../../shelf", "prefix/drive_c/DATA"},
                                           {"../drive_c", "prefix/dosdevices/c:"},
                                           {"../..", "prefix/dosdevices/z:"},
                                           {"../../../../documents", "prefix/drive_c/users/me/Documents"}};
    for (size_t i = 0; i < TERN_COUNT(LINKS); i++) {
        assert_int_equal(symlink(LINKS[i][0], LINKS[i][1]), 0);
    }
    import_one("prefix");
    assert_string_equal(listing_of(GAMES "/prefix/DATA"), "ONE.PHD ");
}

TEST(what_cannot_be_imported_says_why_and_leaves_nothing)
{
    add_text("readme.txt", "hello");
    write_zip("empty.zip");
    add_level("x1/up.phd", 1);
    write_zip("escape.zip");
    size_t size = 0;
    char *zip = tern_files_read(NULL, "escape.zip", 1 << 20, &size);
    put_file("cut.zip", zip, size / 2);
    for (size_t i = 0; i + 5 < size; i++) {
        if (memcmp(zip + i, "x1/up", 5) == 0) {
            zip[i] = zip[i + 1] = '.';
        }
    }
    put_file("escape.zip", zip, size);
    tern_free(zip);
    add_cutscene("CUT1.PHD");
    add_file("wall.tr2", "\x2d\0\0\0\0\0\0\0", 8);
    add_file("short.phd", "\x20\0\0\0\1\0\0\0", 8);
    add_text("notes.txt", "hello");
    write_folder(".");
    static const char *const CASES[][2] = {{"nowhere", "nowhere: no such file or folder"},
                                           {"empty.zip", "there is no level, disc or texture pack in it"},
                                           {"escape.zip", "\"../up.phd\" would leave its folder"},
                                           {"cut.zip", "cut.zip"},
                                           {"CUT1.PHD", "no level to play"},
                                           {"wall.tr2", "Tomb Raider 2"},
                                           {"short.phd", "short.phd: "},
                                           {"notes.txt", "notes.txt: cannot mount"},
                                           {"/dev/null", "/dev/null: "}};
    for (size_t i = 0; i < TERN_COUNT(CASES); i++) {
        assert_contains(run_import(1, CASES[i][0], NULL), CASES[i][1]);
    }
    assert_string_equal(listing_of("home"), "");
    assert_contains(run_import(2, "a", "b", NULL), "unexpected argument \"b\"");
    assert_contains(run_import(2, "--name", NULL), "--name needs a value");
    assert_contains(run_import(2, "--as", "demo", NULL), "not 'demo'");
    assert_contains(run_import(2, "--list", "a", NULL), "usage:");
}

TEST(the_library_is_listed_for_people_and_for_scripts)
{
    assert_contains(run_import(0, "--list", NULL), "Nothing has been imported");
    add_level("in \"ü\".phd", 1);
    write_zip("inner.zip");
    size_t size = 0;
    void *inner = tern_files_read(NULL, "inner.zip", 1 << 20, &size);
    add_file("levels.zip", inner, size);
    tern_free(inner);
    write_zip("\xff \"one\".zip");
    assert_contains(run_import(0, "\xff \"one\".zip", "--json", NULL), "100%");
    json_t *root = json_load_file("stdout", 0, NULL);
    const char *name = NULL, *title = NULL;
    int levels = 0;
    assert_int_equal(
        json_unpack(root, "{s[{ss ss si}!]}", "imported", "name", &name, "title", &title, "levels", &levels), 0);
    assert_true(strcmp(name, "one") == 0 && strcmp(title, "_ \"one\"") == 0 && levels == 1);
    json_decref(root);
    run_import(1, "none", "--json", NULL);
    assert_string_equal(text_of("stdout"), "{\n  \"error\": \"none: no such file or folder\"\n}\n");

    put_text(GAMES "/kept/import.yaml", text_of(TOMB_FIXTURES "/version1.import.yaml"));
    put_text(GAMES "/later/import.yaml", "version: 2");
    put_text(GAMES "/killed.tern-import/import.yaml", "version: 1");
    const char *list = run_import(0, "--list", NULL);
    assert_contains(list, "expansion  Tomb Raider: Unfinished Business: 4 levels, 1 film, 10 music tracks\none ");
    assert_contains(list, "later/import.yaml:1:1: it has version 2");
    assert_null(strstr(list, "killed"));
    assert_contains(run_import(0, "--list", "--json", NULL), "\"music tracks: 3-4, 6-12, 14-21\"");
}

typedef struct Watch {
    uint64_t done, total;
    int calls_left;
} Watch;

static bool watch_progress(void *user, const char *what, uint64_t done, uint64_t total)
{
    Watch *watch = user;
    assert_true(*what && done >= watch->done && done <= total && (total == watch->total || !watch->total));
    *watch = (Watch){done, total, watch->calls_left - 1};
    return watch->calls_left > 0;
}

TEST(a_launcher_sees_progress_and_may_cancel_at_any_step)
{
    add_level("one.phd", 1);
    add_level("two.phd", 2);
    write_zip("game.zip");
    TombLibrary *added = NULL;
    Watch watch;
    int calls = 1;
    for (; !added; calls++) {
        assert_string_equal(listing_of(GAMES), "");
        watch = (Watch){.calls_left = calls};
        added = tomb_import(&(TombImportDesc){.path = "game.zip", .progress = watch_progress, .user = &watch});
        assert_true(added || strstr(tern_error(), "cancelled"));
    }
    tomb_library_destroy(added);
    TernFileList *list = tern_files_list(NULL, GAMES, 9);
    uint64_t written = 0;
    for (size_t i = 0; i < list->count; i++) {
        written += list->entries[i].info.size;
    }
    tern_free(list);
    assert_true(calls > 6 && watch.done == written && watch.total == written);
}

// Its errors go to a pipe with room for only the first line of progress, so it cannot end until that is emptied.
static int interrupt_import(int signal_number, bool ignored)
{
    int ends[2];
    char block[4096] = "";
    assert_int_equal(pipe(ends), 0);
    fcntl(ends[1], F_SETFL, O_NONBLOCK);
    while (write(ends[1], block, sizeof block) > 0) {
    }
    fcntl(ends[1], F_SETFL, 0);
    assert_true(read(ends[0], block, sizeof block) > 0 && write(ends[1], block, sizeof block - 32) > 0);
    fflush(NULL);
    const pid_t child = fork();
    if (child == 0) {
        dup2(ends[1], STDERR_FILENO);
        dup2(creat("stdout", 0666), STDOUT_FILENO);
        signal(signal_number, ignored ? SIG_IGN : SIG_DFL);
        _exit(tomb_import_command(2, (char *[]){"import", "game.zip"}));
    }
    close(ends[1]);
    int status = 0;
    while (access(GAMES "/game.tern-import/DATA", F_OK) != 0) {
        assert_int_equal(waitpid(child, &status, WNOHANG), 0);
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    }
    kill(child, signal_number);
    while (read(ends[0], block, sizeof block) > 0) {
    }
    close(ends[0]);
    assert_int_equal(waitpid(child, &status, 0), child);
    return status;
}

TEST(a_signal_leaves_the_library_as_it_was)
{
    static const int SIGNALS[] = {SIGINT, SIGTERM, SIGHUP, SIGKILL};
    for (uint32_t round = 0; round < 2; round++) {
        add_level("one.phd", round);
        add_level("two.phd", 7);
        write_zip("game.zip");
        const uint64_t library = fingerprint(GAMES), game = fingerprint(GAMES "/game");
        for (size_t i = 0; i < TERN_COUNT(SIGNALS); i++) {
            const int status = interrupt_import(SIGNALS[i], false);
            assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGNALS[i]);
            assert_int_equal(fingerprint(GAMES "/game"), game);
            assert_true(SIGNALS[i] == SIGKILL || fingerprint(GAMES) == library);
        }
        TombLibrary *games = tomb_library_games();
        assert_int_equal(games->count, round);
        tomb_library_destroy(games);
        import_one("game.zip");
        assert_null(strstr(listing_of(GAMES), "tern-import"));
        assert_int_equal(level_number(GAMES "/game/DATA/ONE.PHD"), round);
    }
    // As under nohup.
    assert_int_equal(interrupt_import(SIGHUP, true), 0);
}

int run_game_tests(void)
{
    const struct CMUnitTest tests[] = {
        home_test(a_signal_leaves_the_library_as_it_was),
        home_test(a_gog_folder_gives_levels_films_and_music_by_id_and_stays_as_it_was),
        home_test(a_copied_install_in_any_case_gives_the_original_and_its_expansion),
        home_test(a_sheets_sound_files_are_numbered_as_on_the_disc),
        home_test(a_custom_archive_follows_its_gameflow_then_the_retail_order_then_the_names),
        home_test(a_custom_games_cutscenes_have_the_originals_places_under_its_names),
        home_test(a_script_that_an_archive_brings_is_kept_only_if_it_describes_a_game),
        home_test(retail_names_with_other_titles_are_a_custom_game_and_a_broken_gameflow_is_told),
        home_test(a_second_import_replaces_only_its_own_source_and_keeps_a_changed_script),
        home_test(links_are_followed_but_not_out_of_a_wine_prefix),
        home_test(what_cannot_be_imported_says_why_and_leaves_nothing),
        home_test(the_library_is_listed_for_people_and_for_scripts),
        home_test(a_launcher_sees_progress_and_may_cancel_at_any_step),
    };
    return cmocka_run_group_tests_name("games", tests, NULL, NULL);
}

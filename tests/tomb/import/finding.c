// Finding installed copies under a home folder.
#include "bench.h"

#include "tomb/import/installs.h"

#define STEAM "home/.local/share/Steam"

static void put_copy(const char *folder, const char *sign)
{
    add_text(sign, "");
    write_folder(folder);
}

TEST(copies_are_found_where_each_launcher_puts_them)
{
    assert_contains(run_import(1, NULL), "no installed copy was found");
    static const char *const COPIES[] = {
        "second disk/steamapps/common/TR 1",
        "old/steamapps/common/Tomb Raider (I)",
        "elsewhere/Tomb Raider 1",
        "home/GOG Games/Tomb Raider 1+2+3/Tomb Raider 1",
        "home/Games/Heroic/Tomb Raider 1",
        "home/.wine/drive_c/Program Files (x86)/GOG Galaxy/Games/Tomb Raider 1",
        "home/Games/gog/lara/drive_c/GOG Games/tombraid",
    };
    for (size_t i = 1; i < TERN_COUNT(COPIES); i++) {
        put_copy(COPIES[i], i % 2 ? "GAME.GOG" : "data/level1.phd");
    }
    put_copy("home/GOG Games/Theme Park", "GAME.GOG");
    put_copy("home/GOG Games/Tomb Raider 1+2+3/Tomb Raider 2", "data/wall.tr2");
    add_level("DATA/LEVEL1.PHD", 5);
    write_disc(COPIES[0], NULL, 0);

    const char *home = getenv("HOME");
    char text[3 * 4096];
    snprintf(
        text, sizeof text,
        "\"libraryfolders\"\r\n{\r\n\t\"0\"\r\n\t{\r\n\t\t\"path\"\t\t\"%s/../second disk\"\r\n\t\t\"label\" "
        "\"\\\"}\\\\\"\r\n"
        "\t\t\"apps\" { \"224960\" \"1\" }\r\n\t}\r\n\t// As before 2021\r\n\t\"1\"\t\"%s/../old\" [$LINUX]\r\n}\r\n",
        home, home);
    add_text(STEAM "/steamapps/libraryfolders.vdf", text);
    add_text("second disk/steamapps/appmanifest_224960.acf", "AppState { appid 224960 InstallDir \"TR 1\" }");
    snprintf(text, sizeof text, "{\"installed\": [{\"install_path\": \"%s/../%s\"}, {}]}", home, COPIES[2]);
    add_text("home/.config/heroic/gog_store/installed.json", text);
    write_folder(".");
    mkdir("home/.steam", 0777);
    assert_int_equal(symlink("../.local/share/Steam", "home/.steam/steam"), 0);

    const char *line = run_import(0, "--find", NULL);
    for (size_t i = 0; i < TERN_COUNT(COPIES); i++) {
        const char *end = strchr(line, '\n');
        assert_non_null(end);
        assert_memory_equal(end - strlen(COPIES[i]), COPIES[i], strlen(COPIES[i]));
        line = end + 1;
    }
    assert_string_equal(line, "");
    assert_contains(run_import(0, NULL), "Also found ");
    assert_int_equal(level_number(GAMES "/tr-1/DATA/LEVEL1.PHD"), 5);
}

TEST(a_damaged_list_of_libraries_names_its_line_and_hides_no_other_copy)
{
    static const char *const CASES[][2] = {{"a {\n path \"x\" \n", "vdf:3: the file is cut off"},
                                           {"a {\n path \"x\n", "vdf:3: the file is cut off"},
                                           {"a {\n path }", "vdf:2: expected a value"},
                                           {"a { }\n}\nb c", "vdf:2: expected a key"}};
    put_copy(STEAM "/steamapps/common/Tomb Raider (I)", "GAME.GOG");
    for (size_t i = 0; i < TERN_COUNT(CASES); i++) {
        add_text("steamapps/libraryfolders.vdf", CASES[i][0]);
        write_folder(STEAM);
        const char *printed = run_import(0, "--find", "--json", NULL);
        assert_contains(printed, CASES[i][1]);
        assert_contains(printed, "Tomb Raider (I)\"\n");
    }
    assert_int_equal(truncate(STEAM "/steamapps/libraryfolders.vdf", TOMB_VDF_MAX_BYTES + 1), 0);
    assert_contains(run_import(0, "--find", NULL), "more than the limit");
}

int run_finding_tests(void)
{
    const struct CMUnitTest tests[] = {
        home_test(copies_are_found_where_each_launcher_puts_them),
        home_test(a_damaged_list_of_libraries_names_its_line_and_hides_no_other_copy),
    };
    return cmocka_run_group_tests_name("finding", tests, NULL, NULL);
}

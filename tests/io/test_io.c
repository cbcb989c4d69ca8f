#include "support/scratch.h"

#include <pthread.h>
#include <signal.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <tern/io.h>

static void expect_text(char *text, const char *expected)
{
    assert_non_null(text);
    assert_string_equal(text, expected);
    tern_free(text);
}

static char *read_text(const TernFiles *files, const char *path)
{
    return tern_files_read(files, path, 1000, NULL);
}

static size_t count_entries(const char *folder)
{
    size_t count = 0;
    DIR *listing = opendir(folder);
    while (listing && readdir(listing)) {
        count++;
    }
    if (listing) {
        closedir(listing);
    }
    return count - 2;
}

static const TernEmbeddedFile table[] = {{"a.txt", "embedded", 8}, {"Sub/B.txt", "b", 1}, {"empty", "", 0}, {0}};

TEST(paths_normalise)
{
    static const char *const cases[][2] = {
        {"", ""},
        {".", ""},
        {"./a//b/./c/", "a/b/c"},
        {"a\\b\\..\\c", "a/c"},
        {"a/..", ""},
        {"a/../..", ".."},
        {"../../a/../b", "../../b"},
        {"/../a", "/a"},
        {"/", "/"},
        {"//a/..", "/"},
        {"C:\\x\\..\\..\\y", "C:/y"},
        {".../..a/.b", ".../..a/.b"},
        {"../a/..", ".."},
        {"Ü/é.PNG", "Ü/é.PNG"},
    };
    for (size_t i = 0; i < TERN_COUNT(cases); i++) {
        expect_text(tern_path_normalize(cases[i][0]), cases[i][1]);
        expect_text(tern_path_normalize(cases[i][1]), cases[i][1]);
    }
}

TEST(paths_join_and_split)
{
    expect_text(tern_path_join("a/b", "../c"), "a/c");
    expect_text(tern_path_join("", "c"), "c");
    expect_text(tern_path_join("/", "c"), "/c");
    expect_text(tern_path_join("a", "/c"), "/c");
    expect_text(tern_path_folder("a/b/c.glb"), "a/b");
    expect_text(tern_path_folder("c.glb"), "");
    expect_text(tern_path_folder("/c.glb"), "/");
    expect_text(tern_path_folder("../c.glb"), "..");
    assert_true(tern_path_is_absolute("c:\\x") && tern_path_is_absolute("/x"));
    assert_false(tern_path_is_absolute("c:x") || tern_path_is_absolute("x/y") || tern_path_is_absolute(""));
}

TEST(every_spelling_of_a_path_has_one_id)
{
    assert_int_equal(tern_path_hash(".\\models//x/../fox.glb"), tern_path_hash("Models/FOX.glb"));
    assert_int_not_equal(tern_path_hash("fox.glb"), tern_path_hash("models/fox.glb"));
}

TEST(the_latest_mount_wins)
{
    put_text("base/a.txt", "base");
    put_text("base/only.txt", "only");
    TernFiles *files = tern_files_create();
    assert_null(read_text(files, "base/a.txt"));
    assert_true(tern_files_mount_folder(files, "", "base"));
    expect_text(read_text(files, "a.txt"), "base");
    tern_files_mount_embedded(files, "", table);
    expect_text(read_text(files, "./x/../a.txt"), "embedded");
    expect_text(read_text(files, "only.txt"), "only");
    expect_text(read_text(files, "empty"), "");
    char made[] = "made";
    tern_files_mount_bytes(files, "./x/Only.txt", made, 4);
    made[0] = 'f';
    expect_text(read_text(files, "x/only.txt"), "made");
    tern_files_destroy(files);
}

TEST(a_mount_point_matches_whole_names)
{
    TernFiles *files = tern_files_create();
    tern_files_mount_embedded(files, "./game/data/", table);
    expect_text(read_text(files, "game\\data\\Sub\\B.txt"), "b");
    expect_text(read_text(files, "GAME/Data/sub/b.TXT"), "b");
    assert_false(tern_files_find(files, "game/dataXa.txt", NULL));
    assert_false(tern_files_find(files, "game", NULL));
    assert_false(tern_files_find(files, "game/data/a.tx", NULL));
    assert_false(tern_files_find(files, "a.txt", NULL));
    tern_files_destroy(files);
}

TEST(an_exact_name_beats_another_case_in_a_later_mount)
{
    put_text("base/A.TXT", "capitals");
    TernFiles *files = tern_files_create();
    assert_true(tern_files_mount_folder(files, "", "base"));
    tern_files_mount_embedded(files, "", table);
    expect_text(read_text(files, "A.TXT"), "capitals");
    expect_text(read_text(files, "A.txt"), "embedded");
    tern_files_destroy(files);
}

TEST(other_letter_case_is_found_in_folders_and_names)
{
    put_text("Textures/Äpfel/ŁÓDŹ ЖУК ΩΣ❤.PNG", "found");
    expect_text(read_text(NULL, "textures/äPFEL/łódź жук ως❤.png"), "found");
    assert_null(read_text(NULL, "textures/apfel/łódź жук ως❤.png"));
    put_text("x/×", "times");
    assert_null(read_text(NULL, "x/÷"));

    put_text("aB", "second");
    put_text("Ab", "first");
    expect_text(read_text(NULL, "ab"), "first");
}

TEST(only_the_disk_lets_a_path_leave_the_top)
{
    put_text("secret.txt", "secret");
    put_text("base/a.txt", "a");
    char here[TERN_PATH_SIZE];
    assert_non_null(getcwd(here, sizeof here));
    char *absolute = tern_path_join(here, "secret.txt");
    TernFiles *files = tern_files_create();
    assert_true(tern_files_mount_folder(files, "", "base"));
    assert_true(tern_files_mount_folder(files, "mod", "base"));
    assert_int_equal(chdir("base"), 0);
    expect_text(read_text(files, "a.txt"), "a");
    assert_null(read_text(files, "../secret.txt"));
    assert_null(read_text(files, "mod/../../secret.txt"));
    assert_null(read_text(files, absolute));
    tern_files_mount_disk(files);
    expect_text(read_text(files, "../secret.txt"), "secret");
    expect_text(read_text(files, absolute), "secret");
    tern_free(absolute);
    tern_files_destroy(files);
}

TEST(a_read_stops_at_its_limit)
{
    put_file("five", "ab\0cd", 5);
    size_t size = 0;
    char *bytes = tern_files_read(NULL, "five", 5, &size);
    assert_int_equal(size, 5);
    assert_memory_equal(bytes, "ab\0cd", 6);
    tern_free(bytes);
    assert_null(tern_files_read(NULL, "five", 4, &size));
    assert_error_contains("five: its 5 bytes are more than the limit of 4");
}

TEST(a_file_tells_its_size_and_time)
{
    put_text("a", "abc");
    const struct timespec times[2] = {{1000, 0}, {1000, 0}};
    assert_int_equal(utimensat(AT_FDCWD, "a", times, 0), 0);
    TernFileInfo info;
    assert_true(tern_files_find(NULL, "A", &info));
    assert_int_equal(info.size, 3);
    assert_int_equal(info.modified_ns, 1000000000000);
}

TEST(what_is_not_a_file_is_named)
{
    put_text("folder/a", "a");
    assert_int_equal(mkfifo("pipe", 0600), 0);
    assert_null(read_text(NULL, "gone.txt"));
    assert_error_contains("gone.txt: no such file");
    assert_null(read_text(NULL, "folder"));
    assert_error_contains("folder: it is a folder");
    assert_null(read_text(NULL, "pipe"));
    assert_error_contains("pipe: it is a device or a pipe");
    assert_null(read_text(NULL, ""));
    assert_error_contains("empty");
    char long_path[TERN_PATH_SIZE + 1] = {0};
    assert_null(read_text(NULL, memset(long_path, 'x', TERN_PATH_SIZE)));
    assert_error_contains("longer than the limit");

    TernFiles *files = tern_files_create();
    assert_false(tern_files_mount_folder(files, "", "folder/a"));
    assert_error_contains("folder/a: cannot mount: it is not a folder");
    assert_false(tern_files_mount_folder(files, "", "gone"));
    assert_error_contains("gone: cannot mount");
    tern_files_destroy(files);
}

TEST(a_write_keeps_links_and_permissions)
{
    assert_true(tern_file_write("save", "one", 3));
    assert_int_equal(chmod("save", 0640), 0);
    assert_int_equal(symlink("save", "link"), 0);
    assert_true(tern_file_write("link", "two", 3));
    expect_text(read_text(NULL, "save"), "two");
    struct stat status;
    assert_true(lstat("link", &status) == 0 && S_ISLNK(status.st_mode));
    assert_true(stat("save", &status) == 0 && (status.st_mode & 0777) == 0640);
    assert_int_equal(count_entries("."), 2);
}

TEST(a_write_into_a_pipe_leaves_the_pipe)
{
    assert_int_equal(mkfifo("pipe", 0600), 0);
    const int reader = open("pipe", O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    assert_true(tern_file_write("pipe", "abc", 3));
    char got[4] = {0};
    assert_int_equal(read(reader, got, 3), 3);
    assert_string_equal(got, "abc");
    close(reader);
}

TEST(a_failed_write_leaves_the_old_file_whole)
{
    put_text("save", "old");
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    signal(SIGXFSZ, SIG_IGN);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, usual.rlim_max}), 0);
    const bool written = tern_file_write("save", "longer than the room", 20);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &usual), 0);
    assert_false(written);
    assert_error_contains("save: cannot write: File too large");
    expect_text(read_text(NULL, "save"), "old");
    assert_int_equal(count_entries("."), 1);

    assert_false(tern_file_write("gone/save", "x", 1));
    assert_error_contains("gone/save: cannot write: No such file");
}

TEST(a_write_clears_what_a_killed_one_left_and_spares_one_under_way)
{
    put_text(".tern-0.tmp", "busy");
    put_text(".tern-1.tmp", "left");
    const int writer = open(".tern-0.tmp", O_WRONLY);
    assert_int_equal(flock(writer, LOCK_EX), 0);
    assert_true(tern_file_write("a", "1", 1));
    assert_true(access(".tern-0.tmp", F_OK) == 0 && access(".tern-1.tmp", F_OK) != 0);
    close(writer);
    assert_true(tern_file_write("b", "2", 1));
    assert_int_not_equal(access(".tern-0.tmp", F_OK), 0);
}

TEST(the_program_lies_in_its_folder)
{
    char *folder = tern_program_folder();
    assert_true(tern_path_is_absolute(folder));
    char *program = tern_path_join(folder, "test_io");
    assert_int_equal(access(program, X_OK), 0);
    tern_free(program);
    tern_free(folder);
}

typedef struct Worker {
    pthread_t thread;
    TernFiles *files;
    int number, found;
} Worker;

static void *mount_and_read(void *user)
{
    Worker *worker = user;
    for (int i = 0; i < 200; i++) {
        char path[64];
        snprintf(path, sizeof path, "%d/%d", worker->number, i);
        tern_files_mount_embedded(worker->files, path, table);
        snprintf(path, sizeof path, "%d/%d/A.txt", worker->number, i / 2);
        char *text = read_text(worker->files, path);
        worker->found += text && strcmp(text, "embedded") == 0;
        tern_free(text);
    }
    return NULL;
}

TEST(threads_mount_and_read_at_once)
{
    TernFiles *files = tern_files_create();
    Worker workers[4];
    for (int i = 0; i < 4; i++) {
        workers[i] = (Worker){.files = files, .number = i};
        assert_int_equal(pthread_create(&workers[i].thread, NULL, mount_and_read, &workers[i]), 0);
    }
    for (int i = 0; i < 4; i++) {
        pthread_join(workers[i].thread, NULL);
        assert_int_equal(workers[i].found, 200);
    }
    tern_files_destroy(files);
}

TEST(a_link_that_leads_nowhere_is_named)
{
    assert_int_equal(symlink("gone", "dangling") | symlink("loop", "loop"), 0);
    assert_false(tern_files_find(NULL, "dangling", NULL));
    assert_error_contains("dangling: it is a link that leads to no file");
    assert_false(tern_files_find(NULL, "loop", NULL));
    assert_error_contains("loop: it is a link that leads to no file");
    assert_false(tern_file_write("loop", "x", 1));
    assert_error_contains("loop: cannot write");
}

TEST(a_first_write_goes_through_links)
{
    put_text("saves/other", "");
    assert_int_equal(symlink("saves/link", "slot") | symlink("real", "saves/link"), 0);
    assert_true(tern_file_write("slot", "abc", 3));
    struct stat status;
    assert_true(lstat("slot", &status) == 0 && S_ISLNK(status.st_mode));
    assert_true(lstat("saves/real", &status) == 0 && status.st_size == 3);
}

TEST(a_mounted_folder_may_be_spelt_as_on_windows)
{
    put_text("Mods/HD/a.txt", "a");
    TernFiles *files = tern_files_create();
    assert_true(tern_files_mount_folder(files, "", "mods\\hd\\"));
    assert_true(tern_files_find(files, "a.txt", NULL));
    tern_files_destroy(files);
}

TEST(a_path_has_a_name_and_an_extension)
{
    static const char *const rows[][3] = {
        {"a/b.tar.GZ", "b.tar.GZ", ".GZ"}, {"a.b\\c", "c", ""}, {"a.b/", "", ""}, {"c.", "c.", "."}, {"", "", ""}};
    for (size_t i = 0; i < TERN_COUNT(rows); i++) {
        assert_string_equal(tern_path_name(rows[i][0]), rows[i][1]);
        assert_string_equal(tern_path_extension(rows[i][0]), rows[i][2]);
    }
    assert_true(tern_path_has_extension("a.YML", ".yaml|.yml") && tern_path_has_extension("é.yaml", ".yaml|.yml"));
    assert_false(tern_path_has_extension("a.yam", ".yaml|.yml") || tern_path_has_extension("a.yamls", ".yaml"));
    assert_false(tern_path_has_extension("a.yaml/b", ".yaml") || tern_path_has_extension("yaml", ".yaml"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_normalise),
        cmocka_unit_test(paths_join_and_split),
        cmocka_unit_test(every_spelling_of_a_path_has_one_id),
        scratch_test(the_latest_mount_wins),
        cmocka_unit_test(a_mount_point_matches_whole_names),
        scratch_test(an_exact_name_beats_another_case_in_a_later_mount),
        scratch_test(other_letter_case_is_found_in_folders_and_names),
        scratch_test(only_the_disk_lets_a_path_leave_the_top),
        scratch_test(a_read_stops_at_its_limit),
        scratch_test(a_file_tells_its_size_and_time),
        scratch_test(what_is_not_a_file_is_named),
        scratch_test(a_link_that_leads_nowhere_is_named),
        scratch_test(a_first_write_goes_through_links),
        scratch_test(a_mounted_folder_may_be_spelt_as_on_windows),
        scratch_test(a_write_keeps_links_and_permissions),
        scratch_test(a_write_into_a_pipe_leaves_the_pipe),
        scratch_test(a_failed_write_leaves_the_old_file_whole),
        scratch_test(a_write_clears_what_a_killed_one_left_and_spares_one_under_way),
        cmocka_unit_test(the_program_lies_in_its_folder),
        cmocka_unit_test(threads_mount_and_read_at_once),
        cmocka_unit_test(a_path_has_a_name_and_an_extension),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

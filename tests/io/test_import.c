#include "mounts.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>

enum {
    LARGE = 2500000
};

static const char large[LARGE] = {1, [LARGE - 1] = 2};
static const TernEmbeddedFile table[] = {
    {"DATA/A.PHD", "level", 5}, {"cdda/2.wav", large, LARGE}, {"none", "", 0}, {0}};
static const TernImportFile chosen[] = {{"data/a.phd", NULL}, {"cdda/2.wav", "music/Titel ü.wav"}, {"none", NULL}};

static bool import(const TernImportDesc *desc)
{
    TernFiles *files = tern_files_create();
    tern_files_mount_embedded(files, "", table);
    const bool ok = tern_files_import(files, desc);
    tern_files_destroy(files);
    return ok;
}

static void expect_import(void)
{
    expect_listing(NULL, "games", 9,
                   "one/|one/data/|one/data/a.phd 5|one/music/|one/music/Titel ü.wav 2500000|one/none 0|");
    expect_file(NULL, "games/one/music/Titel ü.wav", large, LARGE);
}

static bool note_progress(void *text, const char *path, uint64_t done, uint64_t total)
{
    tern_text_append(text, "%s %" PRIu64 "|", path, done);
    return total == LARGE + 5 && access("games/one", F_OK) != 0;
}

TEST(an_import_copies_renames_and_reports_its_progress)
{
    TernText steps = {0};
    assert_true(import(&(TernImportDesc){.folder = "games/one/", chosen, 3, note_progress, &steps}));
    assert_string_equal(steps.items,
                        "data/a.phd 5|cdda/2.wav 1048581|cdda/2.wav 2097157|cdda/2.wav 2500005|none 2500005|");
    tern_array_free(&steps);
    assert_false(import(&(TernImportDesc){.folder = "games/one", chosen, 1}));
    assert_error_contains("games/one: cannot import: it exists already");
    expect_import();
}

// Halfway, it tries a second import into the same folder, and then cancels or dies.
static bool interrupt(void *fatal, const char *path, uint64_t done, uint64_t total)
{
    (void)path;
    if (done < total / 2) {
        return true;
    }
    if (fatal) {
        raise(SIGKILL);
    }
    assert_false(import(&(TernImportDesc){.folder = "games/one", chosen, 3}));
    assert_error_contains("another import into it is under way");
    return false;
}

TEST(a_cancelled_or_killed_import_leaves_nothing_half_done)
{
    assert_false(import(&(TernImportDesc){.folder = "games/one", chosen, 3, interrupt, NULL}));
    assert_error_contains("games/one: cannot import: cancelled");
    expect_listing(NULL, "games", 9, "");

    const pid_t child = fork();
    if (child == 0) {
        _exit(import(&(TernImportDesc){.folder = "games/one", chosen, 3, interrupt, "fatal"}));
    }
    int status = 0;
    assert_true(waitpid(child, &status, 0) == child && WIFSIGNALED(status));
    expect_listing(NULL, "games", 0, "one.tern-import/|");
    assert_true(import(&(TernImportDesc){.folder = "games/one", chosen, 3}));
    expect_import();
}

static bool refuse(void *user, const char *path, uint64_t done, uint64_t total)
{
    (void)user, (void)path;
    return done < total;
}

TEST(a_replaced_folder_is_whole_until_the_new_one_is)
{
    assert_true(import(&(TernImportDesc){.folder = "games/one", chosen, 3}));
    assert_false(import(&(TernImportDesc){.folder = "games/one", chosen, 3, refuse, .replace = true}));
    expect_import();
    assert_true(import(&(TernImportDesc){.folder = "games/one", &chosen[2], 1, .replace = true}));
    expect_listing(NULL, "games", 9, "one/|one/none 0|");
}

TEST(text_is_read_as_plain_utf8)
{
    static const TernEmbeddedFile table[] = {
        {"mark", "\xef\xbb\xbf\xc3\xa9\r\n", 7}, {"wide", "\xff\xfe\xe9\0\r\0\n", 8}, {"old", "\xe9\r", 2}, {0}};
    TernFiles *files = tern_files_create();
    tern_files_mount_embedded(files, "", table);
    for (const TernEmbeddedFile *file = table; file->path; file++) {
        char *text = tern_files_read_text(files, file->path, 8);
        assert_string_equal(text, "\xc3\xa9\n");
        tern_free(text);
    }
    assert_null(tern_files_read_text(files, "wide", 7));
    tern_files_destroy(files);
}

TEST(a_failed_import_names_the_file_and_leaves_nothing)
{
    static const char *const cases[][3] = {{"lost", NULL, "lost: no such file"},
                                           {"none", "../out", "\"../out\" would leave its folder"},
                                           {"none", "./data/a.phd", "is there twice"}};
    for (size_t i = 0; i < TERN_COUNT(cases); i++) {
        assert_false(
            import(&(TernImportDesc){.folder = "one", (TernImportFile[]){chosen[0], {cases[i][0], cases[i][1]}}, 2}));
        assert_error_contains(cases[i][2]);
    }
    // A limit on the size of files stands for a full disk.
    struct rlimit old;
    getrlimit(RLIMIT_FSIZE, &old);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){LARGE / 2, old.rlim_max});
    const bool ok = import(&(TernImportDesc){.folder = "one", chosen, 3});
    setrlimit(RLIMIT_FSIZE, &old);
    assert_false(ok);
    assert_error_contains("one: cannot import: music/Titel ü.wav: cannot write: ");
    expect_listing(NULL, "", 9, "");
}

int run_import_tests(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(an_import_copies_renames_and_reports_its_progress),
        scratch_test(a_cancelled_or_killed_import_leaves_nothing_half_done),
        scratch_test(a_replaced_folder_is_whole_until_the_new_one_is),
        cmocka_unit_test(text_is_read_as_plain_utf8),
        scratch_test(a_failed_import_names_the_file_and_leaves_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// Crash reports, and the registry's part in a reload. tests/project/test_game.sh runs `tern dev` itself.
#include "core/unload.h"
#include "support/scratch.h"
#include "support/test.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <tern/save/replay.h>

typedef enum Fault {
    NO_FAULT,
    ASSERTION,
    OVERFLOW_ON_A_THREAD,
    DIVISION_IN_A_FRAME,
} Fault;

enum {
    LAST_TICK = 4000, // Past two snapshots, at 1 and 1,801, so the replay begins with the second.
    FIRST_KEPT_TICK = 1801,
};

TERN_EVENT(Coin, (int, worth));
TERN_RESOURCE(Purse, (int, sum));

static Fault fault;
static const int full = LAST_TICK * (LAST_TICK + 1) / 2;

static void descend(void *user)
{
    void (*volatile again)(void *) = descend;
    volatile char room[512] = {0};
    again(user);
    room[0] = room[1];
}

// The fault follows from all the input there was, so only a replay of it finds the fault again.
TERN_SYSTEM(count, write_res(Purse, purse), receive(Coin, coins, coin_count))
{
    for (size_t i = 0; i < coin_count; i++) {
        purse->sum += coins[i].worth;
    }
    TERN_ASSERT(fault != ASSERTION || purse->sum != full, "the purse has burst");
    if (fault == OVERFLOW_ON_A_THREAD && purse->sum == full) {
        tern_task_finish(tern_task_start(descend, NULL));
    }
}

TERN_SYSTEM(draw, res(Purse, purse))
{
    if (fault == DIVISION_IN_A_FRAME && purse->sum == full) {
        raise(SIGFPE);
    }
}

static TernApp *create(const char *flag, const char *value)
{
    TernApp *app = tern_app_create(&(TernAppDesc){
        .title = "Purse", .threads = 1, .argc = 3, .argv = (char *[]){"purse", (char *)flag, (char *)value}});
    tern_set_resource(tern_app_world(app), (Purse));
    tern_add_system(app, count);
    tern_add_system(app, draw, .stage = TERN_FRAME_UPDATE);
    return app;
}

// Returns the signal that ended the game.
static int crash(Fault kind, const char *folder)
{
    const pid_t child = fork();
    if (child == 0) {
        signal(SIGSEGV, SIG_DFL);
        signal(SIGABRT, SIG_DFL);
        signal(SIGFPE, SIG_DFL);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        dup2(open("said.txt", O_WRONLY | O_CREAT | O_TRUNC, 0600), STDERR_FILENO);
        fault = kind;
        TernApp *app = create("--crash-folder", folder);
        for (int tick = 1; tick <= LAST_TICK; tick++) {
            tern_post(app, (Coin, .worth = tick));
            tern_app_frame(app, 1.0 / 60);
        }
        _exit(0);
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    return WIFSIGNALED(status) ? WTERMSIG(status) : 0;
}

static void assert_file_holds(const char *path, const char *part)
{
    char *text = tern_files_read(NULL, path, 1 << 20, NULL);
    assert_non_null(text);
    assert_contains(text, part);
    tern_free(text);
}

static void check_report(const char *folder, const char *cause, const char *when)
{
    TernFileList *list = tern_files_list(NULL, folder, 0);
    assert_true(list && list->count == 2);
    char *log = tern_path_join(folder, list->entries[0].path), *replay = tern_path_join(folder, list->entries[1].path);
    assert_file_holds("said.txt", log);
    assert_file_holds("said.txt", replay);
    assert_file_holds(log, cause);
    assert_file_holds(log, when);
    assert_file_holds(log, "test_dev(");

    TernApp *app = create("--replay", replay);
    assert_true(tern_app_start(app));
    assert_int_equal(tern_resource(tern_app_world(app), TernReplay)->length, LAST_TICK - FIRST_KEPT_TICK + 1);
    while (tern_app_running(app)) {
        assert_true(tern_app_step(app));
    }
    assert_int_equal(tern_resource(tern_app_world(app), Purse)->sum, full);
    assert_false(tern_resource(tern_app_world(app), TernReplay)->verified);
    tern_app_destroy(app);
    tern_free(replay);
    tern_free(log);
    tern_free(list);
}

TEST(a_failed_assertion_leaves_its_message_and_a_replay)
{
    assert_int_equal(crash(ASSERTION, "new/føld er"), SIGABRT);
    check_report("new/føld er", "error: the purse has burst", "in tick 4000");
}

TEST(a_stack_overflow_on_another_thread_is_reported)
{
    assert_int_equal(crash(OVERFLOW_ON_A_THREAD, "deep"), SIGSEGV);
    check_report("deep", "Purse crashed: SIGSEGV", "in tick 4000");
}

TEST(a_crash_in_a_frame_keeps_the_tick_before_it)
{
    assert_int_equal(crash(DIVISION_IN_A_FRAME, "frame"), SIGFPE);
    check_report("frame", "Purse crashed: SIGFPE", "after tick 4000");
}

TEST(without_a_folder_the_log_goes_to_the_terminal)
{
    put_text("file", "");
    assert_int_equal(crash(DIVISION_IN_A_FRAME, "file/below"), SIGFPE);
    assert_file_holds("said.txt", "cannot write file/below/");
    assert_file_holds("said.txt", "Backtrace:");
}

TEST(a_quiet_run_leaves_no_file_and_gives_the_signals_back)
{
    struct sigaction before, during, after;
    sigaction(SIGILL, NULL, &before);
    TernApp *app = create("--crash-folder", "quiet");
    assert_true(tern_app_step(app));
    sigaction(SIGILL, NULL, &during);
    tern_app_destroy(app);
    sigaction(SIGILL, NULL, &after);
    assert_true(during.sa_handler != before.sa_handler && after.sa_handler == before.sa_handler);
    assert_int_not_equal(access("quiet", F_OK), 0);
}

static const char game_file[] = "game.c";

static bool is_in_game(void *user, const void *address)
{
    (void)user;
    return address == game_file;
}

static void drop(void *value)
{
    (void)value;
}

static const TernType *declare(const char *name, size_t field_count, const int *defaults)
{
    const TernField fields[] = {{"a", TERN_TYPE(int), 0, 1}, {"b", TERN_TYPE(int), sizeof(int), 1}};
    return tern_type_register(&(TernType){.name = name,
                                          .size = field_count * sizeof(int),
                                          .alignment = sizeof(int),
                                          .flags = TERN_TYPE_PRESENTATION,
                                          .file = game_file,
                                          .fields = fields,
                                          .field_count = field_count,
                                          .defaults = defaults,
                                          .destroy = defaults ? drop : NULL});
}

TEST(unloaded_code_leaves_no_type_and_no_pointer_behind)
{
    const TernType *old = declare("Crate", 1, (int[]){3}), *engines = declare("TernCrate", 1, NULL);
    const TernType *old_list = tern_type_list(declare("Nail", 1, NULL));
    assert_null(declare("Crate", 2, NULL));
    tern_types_retire(is_in_game, NULL);
    assert_null(tern_type_find("Crate"));
    assert_true(old->destroy == NULL);
    assert_ptr_equal(tern_type_find("TernCrate"), engines);

    // The same layout takes no new entry, whatever its defaults.
    assert_ptr_equal(declare("Crate", 1, (int[]){4}), old);
    assert_true(*(const int *)old->defaults == 4 && old->destroy == drop);
    assert_ptr_equal(tern_type_list(declare("Nail", 1, NULL)), old_list);

    tern_types_retire(is_in_game, NULL);
    const TernType *wider = declare("Nail", 2, NULL);
    assert_true(wider && wider->field_count == 2 && tern_type_find("Nail") == wider);
    assert_ptr_equal(tern_type_list(wider)->element, wider);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failed_assertion_leaves_its_message_and_a_replay),
        cmocka_unit_test(a_stack_overflow_on_another_thread_is_reported),
        cmocka_unit_test(a_crash_in_a_frame_keeps_the_tick_before_it),
        cmocka_unit_test(without_a_folder_the_log_goes_to_the_terminal),
        cmocka_unit_test(a_quiet_run_leaves_no_file_and_gives_the_signals_back),
        cmocka_unit_test(unloaded_code_leaves_no_type_and_no_pointer_behind),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}

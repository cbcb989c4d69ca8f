// Crash reports, and the registry's part in a reload. tests/project/test_game.sh runs `tern dev` itself.
#include "core/unload.h"
#include "support/scratch.h"
#include "support/test.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <tern/save/replay.h>

typedef enum Fault {
    NO_FAULT,
    ASSERTION,
    BAD_ADDRESS,
    OVERFLOW,
    DIVISION,
} Fault;

typedef enum Where {
    IN_A_TICK,
    ON_A_WORKER,
    ON_A_TASK,
    IN_A_FRAME,
} Where;

enum {
    TICK_RATE = 4,
    LAST_TICK = 1000, // Snapshots are 30 s apart, at 1, 121 ... 961, and the replay begins with the last but one.
    FIRST_KEPT_TICK = 841,
};

TERN_EVENT(Coin, (int, worth));
TERN_RESOURCE(Purse, (int, sum));

static Fault fault;
static Where where;
static _Thread_local bool is_main_thread;
static const int full = LAST_TICK * (LAST_TICK + 1) / 2;

static void descend(void *user)
{
    void (*volatile again)(void *) = descend;
    volatile char room[512] = {0};
    again(user);
    room[0] = room[1];
}

static void commit_fault(void *user)
{
    TERN_ASSERT(fault != ASSERTION, "the purse has burst");
    if (fault == BAD_ADDRESS) {
        *(volatile char *)mmap(NULL, 1, PROT_NONE, MAP_PRIVATE, open("/dev/zero", O_RDONLY), 0) = 1;
    } else if (fault == OVERFLOW) {
        descend(user);
    } else if (fault == DIVISION) {
        raise(SIGFPE);
    }
}

// The fault follows from all the input there was, so only a replay of it finds the fault again.
static bool is_due(const Purse *purse, Where here)
{
    return fault != NO_FAULT && where == here && purse->sum == full;
}

TERN_SYSTEM(count, write_res(Purse, purse), receive(Coin, coins, coin_count))
{
    for (size_t i = 0; i < coin_count; i++) {
        purse->sum += coins[i].worth;
    }
    if (is_due(purse, IN_A_TICK)) {
        commit_fault(NULL);
    } else if (is_due(purse, ON_A_TASK)) {
        tern_task_finish(tern_task_start(commit_fault, NULL));
    }
}

// The main thread stays in whichever of two systems it takes, which leaves the other to the worker.
static void commit_fault_on_a_worker(const Purse *purse)
{
    while (is_due(purse, ON_A_WORKER) && is_main_thread) {
        pause();
    }
    if (is_due(purse, ON_A_WORKER)) {
        commit_fault(NULL);
    }
}

TERN_SYSTEM(weigh, res(Purse, purse))
{
    commit_fault_on_a_worker(purse);
}

TERN_SYSTEM(shake, res(Purse, purse))
{
    commit_fault_on_a_worker(purse);
}

TERN_SYSTEM(draw, res(Purse, purse))
{
    if (is_due(purse, IN_A_FRAME)) {
        commit_fault(NULL);
    }
}

static TernApp *create(const char *flag, const char *value)
{
    const bool pooled = fault != NO_FAULT && where == ON_A_WORKER;
    TernApp *app = tern_app_create(&(TernAppDesc){.title = "Purse",
                                                  .tick_rate = TICK_RATE,
                                                  .threads = pooled ? 2 : 1,
                                                  .shuffle = pooled,
                                                  .headless = true,
                                                  .argc = 3,
                                                  .argv = (char *[]){"purse", (char *)flag, (char *)value}});
    is_main_thread = true;
    tern_set_resource(tern_app_world(app), (Purse));
    tern_add_system(app, count);
    tern_add_system(app, weigh);
    tern_add_system(app, shake);
    tern_add_system(app, draw, .stage = TERN_FRAME_UPDATE);
    return app;
}

// Plays the game, or with "--replay" leaves that to the engine. Returns the signal that ended it.
static int crash(Fault kind, Where place, const char *flag, const char *value)
{
    const pid_t child = fork();
    if (child == 0) {
        signal(SIGSEGV, SIG_DFL);
        signal(SIGABRT, SIG_DFL);
        signal(SIGFPE, SIG_DFL);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        dup2(open("said.txt", O_WRONLY | O_CREAT | O_TRUNC, 0600), STDERR_FILENO);
        fault = kind;
        where = place;
        TernApp *app = create(flag, value);
        if (strcmp(flag, "--replay") == 0) {
            _exit(tern_app_run(app));
        }
        for (int tick = 1; tick <= LAST_TICK; tick++) {
            tern_post(app, (Coin, .worth = tick));
            tern_app_frame(app, 1.0 / TICK_RATE);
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

static void check_crash(Fault kind, Where place, int signal, const char *cause)
{
    char folder[64];
    snprintf(folder, sizeof folder, "new/føld er %d %d", kind, place);
    assert_int_equal(crash(kind, place, "--crash-folder", folder), signal);
    TernFileList *list = tern_files_list(NULL, folder, 0);
    assert_true(list && list->count == 2);
    char *log = tern_path_join(folder, list->entries[0].path), *replay = tern_path_join(folder, list->entries[1].path);
    assert_file_holds("said.txt", log);
    assert_file_holds("said.txt", replay);
    assert_file_holds(log, cause);
    assert_file_holds(log, place == IN_A_FRAME ? "after tick 1000" : "in tick 1000");
    assert_file_holds(log, "test_dev(");
    assert_int_equal(crash(kind, place, "--replay", replay), signal);

    // Once the fault is mended, it plays to its end.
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

TEST(a_crash_in_a_tick_leaves_a_replay_that_crashes_again)
{
    for (Where place = IN_A_TICK; place <= ON_A_WORKER; place++) {
        check_crash(ASSERTION, place, SIGABRT, "error: the purse has burst");
        check_crash(BAD_ADDRESS, place, SIGSEGV, "Address: 0x");
        check_crash(OVERFLOW, place, SIGSEGV, "Purse crashed: SIGSEGV");
    }
}

TEST(a_stack_overflow_on_a_tasks_thread_is_reported)
{
    check_crash(OVERFLOW, ON_A_TASK, SIGSEGV, "Purse crashed: SIGSEGV");
}

TEST(a_crash_in_a_frame_keeps_the_tick_before_it)
{
    check_crash(DIVISION, IN_A_FRAME, SIGFPE, "Purse crashed: SIGFPE");
}

TEST(without_a_folder_the_log_goes_to_the_terminal)
{
    put_text("file", "");
    assert_int_equal(crash(DIVISION, IN_A_FRAME, "--crash-folder", "file/below"), SIGFPE);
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
        cmocka_unit_test(a_crash_in_a_tick_leaves_a_replay_that_crashes_again),
        cmocka_unit_test(a_stack_overflow_on_a_tasks_thread_is_reported),
        cmocka_unit_test(a_crash_in_a_frame_keeps_the_tick_before_it),
        cmocka_unit_test(without_a_folder_the_log_goes_to_the_terminal),
        cmocka_unit_test(a_quiet_run_leaves_no_file_and_gives_the_signals_back),
        cmocka_unit_test(unloaded_code_leaves_no_type_and_no_pointer_behind),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}

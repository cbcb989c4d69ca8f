// Saving and loading in one build of a game.
#include "rig.h"
#include "support/number_locale.h"

#include <signal.h>
#include <sys/resource.h>

static uint64_t well;

static TernApp *village_at(int ticks)
{
    well = 0;
    TernApp *app = village_create((TernAppDesc){.threads = 1}, &well);
    run_ticks(app, ticks);
    return app;
}

static uint64_t hash_of(TernApp *app)
{
    return tern_world_hash(tern_app_world(app));
}

static void print_hashes(TernApp *app, void *user)
{
    (void)user;
    while (tern_app_running(app) && tern_app_step(app)) {
        printf("%016" PRIx64 "\n", hash_of(app));
    }
}

int play_village(int argc, char **argv)
{
    // This process meets the types and their tables in another order than the one that saved.
    (void)TERN_TYPE(Ill);
    (void)TERN_TYPE(Cart);
    TernApp *app = village_create((TernAppDesc){.argc = argc, .argv = argv}, &well);
    TernWorld *world = tern_app_world(app);
    tern_spawn(world, (Ill), (Cart), (Villager), (Purse));
    tern_spawn(world, (Purse));
    tern_spawn(world, (Villager), (TernParent, .entity = tern_spawn(world, (Cart))));
    tern_app_set_runner(app, print_hashes, NULL);
    return tern_app_run(app);
}

// Returns what it printed.
static char *run_elsewhere(int status, const char *const *line)
{
    const pid_t child = fork();
    if (child == 0) {
        dup2(open("out", O_WRONLY | O_CREAT | O_TRUNC, 0600), STDOUT_FILENO);
        dup2(STDOUT_FILENO, STDERR_FILENO);
        execv(line[0], (char *const *)line);
        _exit(127);
    }
    int ended = 0;
    waitpid(child, &ended, 0);
    assert_true(WIFEXITED(ended));
    assert_int_equal(WEXITSTATUS(ended), status);
    return tern_files_read(NULL, "out", 1 << 20, NULL);
}
#define ELSEWHERE(status, ...) run_elsewhere((status), (const char *[]){OWN_PATH, __VA_ARGS__, NULL})

TEST(a_new_process_goes_on_with_the_same_hash_on_every_tick)
{
    TernApp *app = village_at(100);
    const bool comma = enter_locale("comma", "<U002C>");
    assert_done(tern_save(app, "sl\xc3\xb8t/one.yaml"));
    assert_true(!comma || setlocale(LC_NUMERIC, "C"));
    TernText hashes = {0};
    for (int tick = 0; tick < 100; tick++) {
        run_ticks(app, 1);
        tern_text_append(&hashes, "%016" PRIx64 "\n", hash_of(app));
    }
    tern_app_destroy(app);
    char *first = ELSEWHERE(0, "--load", "sl\xc3\xb8t/one.yaml", "--ticks", "37", "--threads", "3", "--save", "two");
    char *second = ELSEWHERE(0, "--load", "two", "--ticks", "63", "--seed", "9");
    assert_int_equal(strlen(first), 37 * 17);
    assert_memory_equal(first, hashes.items, strlen(first));
    assert_string_equal(second, hashes.items + strlen(first));
    tern_free(first);
    tern_free(second);
    tern_array_free(&hashes);
}

TEST(saving_and_loading_after_every_tick_changes_nothing)
{
    uint64_t other_well = 0;
    TernApp *steady = village_at(0), *app = NULL;
    char *text = NULL;
    size_t size = 0;
    for (int tick = 0; tick < 45; tick++) {
        app = village_create((TernAppDesc){.threads = 1}, &other_well);
        assert_done(!text || tern_load_text(app, "a", text, size));
        run_ticks(app, 1);
        run_ticks(steady, 1);
        assert_int_equal(hash_of(app), hash_of(steady));
        tern_free(text);
        text = tern_save_text(app, &size);
        keep_seed_for("save", text, size);
        keep_seed_for("scene", text, size);
        tern_app_destroy(app);
    }
    // So that the test means something, the last save has every part.
    const char *const parts[] = {"running: winter", "TRADE_BARD",     "days: [-1, 9]",  "disabled: [Purse]",
                                 "TernParent",      "{of: Purse",     "events: Rumour", "local: int8_t",
                                 "state(well)",     "absent: [Feast]"};
    for (size_t i = 0; i < TERN_COUNT(parts); i++) {
        assert_contains(text, parts[i]);
    }
    assert_string_equal(logged.count ? logged.items : "", "");
    tern_free(text);
    tern_app_destroy(steady);
}

TEST(a_load_goes_back_to_an_earlier_scenario_in_the_same_app)
{
    TernApp *app = village_at(12);
    size_t size = 0;
    char *text = tern_save_text(app, &size);
    run_ticks(app, 28);
    const uint64_t later = hash_of(app);
    assert_done(tern_load_text(app, "a", text, size));
    assert_string_equal(tern_app_scenario(app), "spring");
    assert_null(tern_resource(tern_app_world(app), Feast));
    run_ticks(app, 28);
    assert_int_equal(hash_of(app), later);
    tern_free(text);
    tern_app_destroy(app);
}

#define TERN_DEFAULTS_Granary (.bins = {[19] = 4})
TERN_RESOURCE(Granary, (int, bins, 30), (float, shelves, 1000));

TEST(the_zeros_that_end_a_long_array_are_left_out_unless_the_default_differs)
{
    TernApp *app = village_at(1);
    tern_set_resource(tern_app_world(app), (Granary, .bins = {1}, .shelves = {2, 0, -0.0f}));
    const uint64_t hash = hash_of(app);
    size_t size = 0;
    char *text = tern_save_text(app, &size);
    assert_contains(text, "{bins: [1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], shelves: [2, 0, -0]}");
    tern_edit_resource(tern_app_world(app), Granary)->shelves[900] = 1;
    assert_done(tern_load_text(app, "a", text, size));
    assert_int_equal(hash_of(app), hash);
    tern_free(text);
    tern_app_destroy(app);
}

static void assert_refused(TernApp *app, const char *text, size_t size)
{
    const uint64_t hash = hash_of(app), level = well;
    assert_false(tern_load_text(app, "slot.yaml", text, size));
    char *rest = NULL;
    assert_memory_equal(tern_error(), "slot.yaml:", 10);
    assert_true(strtol(tern_error() + 10, &rest, 10) >= 1 && *rest == ':' && strtol(rest + 1, NULL, 10) >= 1);
    assert_true(hash_of(app) == hash && well == level);
    assert_string_equal(tern_app_scenario(app), "winter");
}

TEST(a_save_cut_at_any_byte_is_refused_and_the_world_is_untouched)
{
    TernApp *app = village_at(3);
    size_t size = 0;
    char *text = tern_save_text(app, &size);
    run_ticks(app, 20);
    // Only the last line break can be spared.
    for (size_t cut = 0; cut < size - 1; cut++) {
        assert_refused(app, text, cut);
    }
    assert_refused(app, text, (size_t)(strstr(text, "\nstate:") - text));
    assert_error_contains("cut off");
    assert_done(tern_load_text(app, "slot.yaml", text, size - 1));
    tern_free(text);
    tern_app_destroy(app);
}

TEST(a_bad_save_names_its_place_and_cause)
{
    static const char *const cases[][2] = {
        {"entities: [{id: e0, Purse: {coinz: 1}}]", ":3:29: Purse has no field \"coinz\"; did you mean \"coins\"?"},
        {"entities: [{id: e0, Pruse: {}}]",
         ":3:21: no code of this program uses a type \"Pruse\"; did you mean \"Purse\""},
        {"entities: [{id: e0, Purse: {coins: 1.5}}]", ":3:36: expected a whole number"},
        {"entities: [{id: e0, Villager: {trade: TRADE_SMYTH}}]", "did you mean \"TRADE_SMITH\"?"},
        {"entities: [{id: e0}, {id: e0v2}]", ":3:27: an earlier entity has the index"},
        {"entities: [{Purse: {}}]", ":3:12: an entity in a save needs an id"},
        {"entities: [{id: e1024}]", "no simulation has an entity e1024v1"},
        {"entities: [{id: e1v65536}]", "no simulation has"},
        {"entities: [{id: e0, Purse: {}, purse: {}}]", "Purse twice"},
        {"entities: [{id: e0, TernFrame: {}}]", "TernFrame is not simulation data"},
        {"entities: [{id: e0, float: 1}]", "float is not a component"},
        {"entities: [{id: e0, disabled: [Purse]}]", "no Purse to disable"},
        {"entities: [{id: e0, TernParent: e5}]", "parent is not in the save"},
        {"entities: [{id: e0, TernParent: e1}, {id: e1, TernParent: e0}]", "its own ancestor"},
        {"resources: {Well: {}}", "Well is not simulation data"},
        {"resources: {TernScenarioState: {running: summer}}", ":3:32: cannot restore: the snapshot is of the scenario"},
        {"resources: {TernScenarioState: {running: spring, next: wintre, pending: true}}",
         ":3:32: cannot restore: it is about to enter the scenario \"wintre\""},
        {"state: {free: [e0-e4000000000]}", "a run within one page"},
        {"state: {pages: [1]}", "an even number"},
        {"state: {clock: 4, systems: {live: {ran: 5}}}", "from 0 to 4"},
        {"state: {outside: {state(well): 'abc'}}", "hexadecimal"},
        {"game: Chess", "it is a save of \"Chess\", and this is \"Village\""},
        {"version: 3", "from version 3 of the game"},
    };
    TernApp *app = village_at(22);
    for (size_t i = 0; i < TERN_COUNT(cases); i++) {
        char *text = tern_text_format("tern_save: 1\nend: true\n%s\n", cases[i][0]);
        assert_refused(app, text, strlen(text));
        assert_error_contains(cases[i][1]);
        tern_free(text);
    }
    assert_refused(app, "tern_save: 2\n", 13);
    assert_error_contains("the format is version 2");
    TernText pages = {0};
    tern_text_append(&pages, "tern_save: 1\nend: true\nstate:\n  pages: [0");
    for (int page = 2; page <= 65536; page += 2) {
        tern_text_append(&pages, ",%d%s", page, page == 65536 ? "]" : "");
    }
    assert_refused(app, pages.items, pages.count);
    assert_error_contains("a save may have 32768 pages");
    tern_array_free(&pages);
    tern_app_destroy(app);
}

TEST(the_flags_fail_with_status_1_and_keep_the_old_save)
{
    put_text("old", "tern_save: 1\nentities:\n  - id: e0\n");
    char *cut = ELSEWHERE(1, "--load", "old", "--save", "old", "--ticks", "1");
    assert_contains(cut, "old:3:9: the save is cut off");
    char *kept = tern_files_read(NULL, "old", 100, NULL), *lost = ELSEWHERE(1, "--save", "nowhere/a", "--ticks", "1");
    assert_string_equal(kept, "tern_save: 1\nentities:\n  - id: e0\n");
    assert_contains(lost, "nowhere/a: cannot write");
    put_text("huge", "");
    assert_int_equal(truncate("huge", (off_t)TERN_MAX_SAVE_BYTES + 1), 0);
    char *huge = ELSEWHERE(1, "--load", "huge");
    assert_contains(huge, "limit");
    tern_free(cut);
    tern_free(kept);
    tern_free(lost);
    tern_free(huge);
}

// A limit on the size of files stands for a full disk, and its signal for a kill in the middle of a write.
TEST(a_full_disk_or_a_kill_leaves_the_old_save_whole)
{
    TernApp *app = village_at(5);
    const uint64_t hash = hash_of(app);
    assert_done(tern_save(app, "slot.yaml"));
    run_ticks(app, 20);
    for (rlim_t round = 0; round < 6; round++) {
        const pid_t child = fork();
        if (child == 0) {
            setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
            setrlimit(RLIMIT_FSIZE, &(struct rlimit){round * 500, round * 500});
            signal(SIGXFSZ, round % 2 ? SIG_IGN : SIG_DFL);
            _exit(!tern_save(app, "slot.yaml") && strstr(tern_error(), "slot.yaml: cannot write") ? 0 : 1);
        }
        int ended = 0;
        waitpid(child, &ended, 0);
        assert_true(round % 2 ? ended == 0 : WIFSIGNALED(ended));
    }
    assert_true(!tern_files_find(NULL, ".tern-0.tmp", NULL) && !tern_files_find(NULL, ".tern-1.tmp", NULL));
    assert_done(tern_load(app, "slot.yaml"));
    assert_int_equal(hash_of(app), hash);
    tern_app_destroy(app);
}

TERN_SYSTEM(quick_save, commands(world), res(TernTime, time))
{
    if (time->tick == 5) {
        tern_save_slot(world, "quick");
    } else if (time->tick == 9) {
        tern_load_slot(world, "missing");
    } else if (time->tick == 12) {
        tern_load_slot(world, "quick");
    }
}

TEST(systems_save_and_load_slots_in_the_users_folder)
{
    char here[TERN_PATH_SIZE];
    assert_int_equal(setenv("XDG_DATA_HOME", getcwd(here, sizeof here), 1), 0);
    TernApp *app = village_create((TernAppDesc){.threads = 2}, &well);
    tern_add_system(app, quick_save);
    run_ticks(app, 5);
    const uint64_t hash = hash_of(app);
    const TernSlotStatus *status = tern_resource(tern_app_world(app), TernSlotStatus);
    assert_true(status->count == 1 && !status->load && !status->error[0]);
    assert_done(tern_files_find(NULL, "village/quick.yaml", NULL));
    assert_true(tern_slot_exists(tern_app_world(app), "quick") && !tern_slot_exists(tern_app_world(app), "missing"));
    run_ticks(app, 4);
    assert_contains(status->error, "missing.yaml");
    assert_logged("missing.yaml");
    run_ticks(app, 3);
    assert_true(status->count == 3 && status->load && !status->error[0]);
    assert_int_equal(hash_of(app), hash);
    tern_app_destroy(app);
}

TERN_SYSTEM(resume, commands(world))
{
    tern_resume_slot(world, "auto");
}

TERN_SYSTEM(mark_checkpoint, commands(world))
{
    tern_save_slot(world, "auto");
}

static bool set_up_summer(TernApp *app, const void *argument)
{
    (void)argument;
    return tern_add_system(app, mark_checkpoint, .stage = TERN_STARTUP);
}

// The tick after one step of a game that resumes at its start, and saves when summer begins.
static uint64_t tick_after_start(const char *flag, const char *path)
{
    static const TernFeature summer = {.name = "summer", .setup = set_up_summer};
    char *line[] = {"village", (char *)flag, (char *)path};
    TernApp *app = village_create((TernAppDesc){.threads = 1, .argc = flag ? 3 : 1, .argv = line}, &well);
    tern_add_scenario(app, "summer", &summer);
    tern_add_system(app, resume, .stage = TERN_STARTUP);
    run_ticks(app, 1);
    const uint64_t tick = tern_resource(tern_app_world(app), TernTime)->tick;
    tern_enter_scenario(tern_app_world(app), "summer");
    if (!tern_files_find(NULL, "summer.yaml", NULL)) {
        run_ticks(app, 2);
        assert_done(tern_save(app, "summer.yaml"));
    }
    tern_app_destroy(app);
    return tick;
}

TEST(startup_systems_neither_undo_a_load_nor_save_because_of_it)
{
    char here[TERN_PATH_SIZE];
    assert_int_equal(setenv("XDG_DATA_HOME", getcwd(here, sizeof here), 1), 0);
    // The slot is written after tick 2, and the file after tick 3.
    assert_int_equal(tick_after_start(NULL, NULL), 1);
    assert_int_equal(tick_after_start("--load", "summer.yaml"), 3 + 1);
    assert_int_equal(tick_after_start(NULL, NULL), 2 + 1);
}

int run_game_tests(void)
{
    logged.count = 0;
    const struct CMUnitTest tests[] = {
        scratch_test(a_new_process_goes_on_with_the_same_hash_on_every_tick),
        cmocka_unit_test(saving_and_loading_after_every_tick_changes_nothing),
        cmocka_unit_test(a_load_goes_back_to_an_earlier_scenario_in_the_same_app),
        cmocka_unit_test(the_zeros_that_end_a_long_array_are_left_out_unless_the_default_differs),
        cmocka_unit_test(a_save_cut_at_any_byte_is_refused_and_the_world_is_untouched),
        cmocka_unit_test(a_bad_save_names_its_place_and_cause),
        scratch_test(the_flags_fail_with_status_1_and_keep_the_old_save),
        scratch_test(a_full_disk_or_a_kill_leaves_the_old_save_whole),
        scratch_test(systems_save_and_load_slots_in_the_users_folder),
        scratch_test(startup_systems_neither_undo_a_load_nor_save_because_of_it),
    };
    return cmocka_run_group_tests_name("games", tests, NULL, NULL);
}

// The arena's own programs, as separate processes on loopback. Each step waits for a line in a log, not for a time.
#include "processes.h"
#include "arena/arena.h"
#include "support/scratch.h"

#include <signal.h>
#include <sys/wait.h>
#include <time.h>

#define BAD_LINK "--bad-link delay=100,jitter=10,loss=10,doubling=5,reordering=5"
#define SERVER ARENA_SERVER " --host 127.0.0.1:0"
#define CLIENT TERN_PROGRAM " demo arena --simulation-only --bot"

static pid_t running[8];
static char address[64];

// It writes to NAME.log.
static TERN_PRINTF(2, 3) pid_t start(const char *name, const char *format, ...)
{
    char flags[1024], line[1400];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(flags, sizeof flags, format, arguments);
    va_end(arguments);
    snprintf(line, sizeof line, "exec %s --name %s --secret-file secret --mismatches . --hash >%s.log 2>&1", flags,
             name, name);
    const pid_t pid = fork();
    if (pid == 0) {
        execl("/bin/sh", "sh", "-c", line, (char *)NULL);
        _exit(127);
    }
    size_t slot = 0;
    while (running[slot]) {
        slot++;
    }
    return running[slot] = pid;
}

static int finish(pid_t pid, int signal)
{
    int status = 0;
    assert_true(kill(pid, signal) == 0 && waitpid(pid, &status, 0) == pid);
    for (size_t i = 0; i < TERN_COUNT(running); i++) {
        running[i] = running[i] == pid ? 0 : running[i];
    }
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

// Valid until the next call.
static const char *log_of(const char *name)
{
    static char text[16384];
    snprintf(text, sizeof text, "%s.log", name);
    FILE *file = fopen(text, "rb");
    text[file ? fread(text, 1, sizeof text - 1, file) : 0] = '\0';
    if (file) {
        fclose(file);
    }
    return text;
}

static void pass_ms(long ms)
{
    nanosleep(&(struct timespec){ms / 1000, ms % 1000 * 1000000}, NULL);
}

static const char *await(const char *name, const char *part)
{
    for (int tries = 0; tries < 6000 && !strstr(log_of(name), part); tries++) {
        pass_ms(20);
    }
    const char *text = log_of(name);
    assert_contains(text, part);
    return strstr(text, part) + strlen(part);
}

static uint64_t hash_of(const char *name)
{
    const char *text = log_of(name);
    char *end = NULL;
    assert_true(strlen(text) >= 17);
    const uint64_t hash = strtoull(text + strlen(text) - 17, &end, 16);
    assert_string_equal(end, "\n");
    return hash;
}

static pid_t start_server(const char *flags)
{
    const pid_t pid = start("server", SERVER " %s", flags);
    assert_int_equal(sscanf(await("server", "listening on "), "%63s", address), 1);
    return pid;
}

static int clean_up(void **state)
{
    for (size_t i = 0; i < TERN_COUNT(running); i++) {
        if (running[i]) {
            finish(running[i], SIGKILL);
        }
    }
    return leave_scratch(state);
}

// The short match ends by SIGTERM to the server, whenever that comes, and the long one by `--ticks`.
static void play_match(const char *limit, long pause)
{
    const char *const names[] = {"ann", "bob", "cat", "dan"};
    char flags[256];
    snprintf(flags, sizeof flags, "--timeout 60 --threads 1 --world world.yaml --record server.replay %s", limit);
    const pid_t server = start_server(flags);
    pid_t clients[4];
    snprintf(flags, sizeof flags, "--join %s --timeout 60 %s " BAD_LINK, address, limit);
    for (int i = 0; i < 3; i++) {
        clients[i] = start(names[i], CLIENT " %s,seed=%d --threads %d --ticket-file %d.ticket --record %d.replay",
                           flags, i, i + 1, i, i);
    }
    await("ann", "playing as player");
    await("cat", "playing as player");
    const int player = (int)strtol(await("bob", "playing as player "), NULL, 10);
    pass_ms(pause);
    assert_int_equal(finish(clients[1], SIGKILL), -1);
    assert_int_equal(unlink("bob.log"), 0);
    clients[3] = start("dan", CLIENT " %s,seed=3 --threads 4", flags);
    assert_true(strtol(await("dan", "playing as player 3 from tick "), NULL, 10) > 0);
    clients[1] = start("bob", CLIENT " %s,seed=4 --threads 2 --ticket-file 1.ticket", flags);
    assert_int_equal(strtol(await("bob", "playing as player "), NULL, 10), player);
    await("server", "\"bob\" returned to seat");
    await("server", "(4 of 8)");
    pass_ms(pause);

    assert_int_equal(finish(server, limit[0] ? 0 : SIGTERM), 0);
    await("server", "ticks a second");
    await("server", "saved world.yaml");
    const uint64_t hash = hash_of("server");
    for (int i = 0; i < 4; i++) {
        const int status = finish(clients[i], 0);
        assert_string_equal(status ? log_of(names[i]) : "", "");
        assert_int_equal(hash_of(names[i]), hash);
    }
    // A client's recording holds its confirmed ticks, and the save holds the last of them.
    const pid_t replay = start("replay", ARENA_SERVER " --replay 0.replay");
    assert_int_equal(finish(start("load", ARENA_SERVER " --load world.yaml --ticks 0"), 0), 0);
    assert_int_equal(finish(replay, 0), 0);
    assert_contains(log_of("replay"), "none differs");
    assert_int_equal(hash_of("replay"), hash);
    assert_int_equal(hash_of("load"), hash);
}

TEST(a_short_match_ends_alike_everywhere)
{
    play_match("", 500);
}

TEST(a_match_of_3600_ticks_ends_alike_everywhere)
{
    play_match("--ticks 3600", 12000);
    assert_int_equal(finish(start("whole", ARENA_SERVER " --replay server.replay"), 0), 0);
    assert_contains(log_of("whole"), "played to its end at 3600 ticks, and none differs");
}

TEST(a_client_outlives_its_server_to_say_so)
{
    const pid_t server = start_server("--timeout 60");
    // On a busy machine, so short a time-out may end a client before it plays. Then another takes its place.
    pid_t client = 0;
    for (int tries = 0; tries < 6000 && !strstr(log_of("ann"), "playing as player"); tries++) {
        if (client && strstr(log_of("ann"), "error: ") && !strstr(log_of("ann"), "playing as player")) {
            finish(client, SIGKILL);
            assert_int_equal(unlink("ann.log"), 0);
            client = 0;
        }
        client = client ? client : start("ann", CLIENT " --join %s --timeout 3 --patience 0", address);
        pass_ms(20);
    }
    assert_contains(log_of("ann"), "playing as player");
    assert_int_equal(finish(server, SIGKILL), -1);
    assert_int_equal(finish(client, 0), 1);
    assert_contains(log_of("ann"), "the connection was lost");
}

TERN_SYSTEM(cheat, write(ArenaRunner, runner), res(TernTime, time), res(TernPlayers, players))
{
    static uint64_t when; // The mistake that it stands for.
    when = when || players->at[0].state != TERN_PLAYER_PRESENT ? when : time->tick + 20;
    if (time->tick == when) {
        runner->rest++;
        tern_log(TERN_LOG_INFO, "straying in tick %d", (int)when);
    }
}

static int play_astray(int argc, char **argv)
{
    TernApp *app =
        tern_app_create(&(TernAppDesc){.title = ARENA_TITLE, .argc = argc, .argv = argv, .simulation_only = true});
    tern_app_add_feature(app, &arena_feature, NULL);
    tern_add_system(app, cheat, .serial = true);
    return tern_app_run(app);
}

TEST(a_forced_mismatch_leaves_a_replay_from_each_side)
{
    const pid_t server = start_server("--timeout 60");
    assert_int_equal(finish(start("ann", OWN_PROGRAM " astray --join %s --timeout 60", address), 0), 1);
    const int tick = (int)strtol(await("ann", "straying in tick "), NULL, 10);
    char text[128];
    snprintf(text, sizeof text, "tick %d gave another result", tick);
    await("ann", text);
    await("server", text);
    assert_int_equal(finish(server, SIGTERM), 0);
    assert_int_equal(finish(start("good", CLIENT " --replay tick-%d-host.replay", tick), 0), 0);
    assert_contains(log_of("good"), "none differs");
    assert_int_equal(finish(start("bad", CLIENT " --replay tick-%d-player-0.replay", tick), 0), 1);
    snprintf(text, sizeof text, "tick %d differs from the recording in ArenaRunner", tick);
    assert_contains(log_of("bad"), text);
}

#define process_test(name) cmocka_unit_test_setup_teardown(name, enter_scratch, clean_up)

int run_process_tests(int argc, char **argv)
{
    const struct CMUnitTest brief[] = {process_test(a_short_match_ends_alike_everywhere)};
    const struct CMUnitTest whole[] = {process_test(a_match_of_3600_ticks_ends_alike_everywhere)};
    const struct CMUnitTest faults[] = {process_test(a_client_outlives_its_server_to_say_so),
                                        process_test(a_forced_mismatch_leaves_a_replay_from_each_side)};
    return strcmp(argv[1], "astray") == 0  ? play_astray(argc - 1, argv + 1)
           : strcmp(argv[1], "short") == 0 ? cmocka_run_group_tests(brief, NULL, NULL)
           : strcmp(argv[1], "match") == 0 ? cmocka_run_group_tests(whole, NULL, NULL)
                                           : cmocka_run_group_tests(faults, NULL, NULL);
}

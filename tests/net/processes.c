// Servers and clients as processes of their own: this program again, with `play` and an app's flags.
#include "meadow.h"
#include "rig.h"

#include "support/scratch.h"

#include <poll.h>
#include <signal.h>
#include <sys/wait.h>

static const char *program;

// Each client walks east, and logs once for each player whose pawn it has seen pass 20.
TERN_SYSTEM(watch, read(TernTransform, at), read(TernReplicated, replicated), with(Pawn), res(TernRoster, roster),
            local(uint32_t, seen))
{
    if (roster->client && at->position.x > 20 && !(*seen >> replicated->owner & 1)) {
        *seen |= 1u << replicated->owner;
        tern_log(TERN_LOG_INFO, "saw seat %u walk", replicated->owner);
    }
}

TERN_SYSTEM(plant, commands(world))
{
    tern_spawn(world, (Sheep), (Diary, .title = "Rosebud"));
}

TERN_SYSTEM(leave, write_res(TernNet, net))
{
    if (net->session) {
        tern_net_leave(net);
        tern_log(TERN_LOG_INFO, "playing on alone");
    }
}

// It has no window, and does not say that it is headless.
int play(int argc, char **argv)
{
    TernApp *app = meadow_create((TernAppDesc){.argc = argc, .argv = argv}, NULL);
    if (tern_app_switch(app, "--leave", "end the session in the first frame")) {
        tern_add_system(app, leave, .stage = TERN_FRAME_UPDATE);
    }
    tern_add_system(app, watch);
    tern_add_system(app, plant, .stage = TERN_STARTUP);
    tern_post(app, (TernActionChange, .action = tern_hash_text("east"), .value = 1));
    return tern_app_run(app);
}

// Its output goes to the file "N.log". `secret` is TERN_SECRET, or null.
#define start(rig, n, secret, ...) \
    start_child((rig), (n), (secret), (const char *[]){program, "play", __VA_ARGS__, NULL})
static void start_child(Rig *rig, int n, const char *secret, const char **arguments)
{
    char path[] = {(char)('0' + n), '.', 'l', 'o', 'g', 0},
         *variable = tern_text_format("TERN_SECRET=%s", secret ? secret : "");
    const int log = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600),
              none = open("/dev/null", O_RDONLY | O_CLOEXEC);
    assert_non_null(rig);
    rig->children[n] = fork();
    if (rig->children[n] == 0) {
        dup2(none, STDIN_FILENO);
        dup2(log, STDOUT_FILENO);
        dup2(log, STDERR_FILENO);
        execve(program, (char **)arguments, (char *[]){"HOME=.", secret ? variable : NULL, NULL});
        _exit(127);
    }
    close(log);
    close(none);
    tern_free(variable);
    assert_true(rig->children[n] > 0);
}

// Valid until the next call.
static const char *file_text(const char *path, size_t *size)
{
    static char text[1 << 20];
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    *size = fread(text, 1, sizeof text - 1, file);
    text[*size] = '\0';
    fclose(file);
    return text;
}

static const char *log_of(int n)
{
    return file_text((char[]){(char)('0' + n), '.', 'l', 'o', 'g', 0}, &(size_t){0});
}

static const char *await_line(int n, const char *part)
{
    const uint64_t began = tern_clock_ns();
    for (const char *found = NULL;; poll(NULL, 0, 10)) {
        if ((found = strstr(log_of(n), part)) && strchr(found, '\n')) {
            return found + strlen(part);
        }
        if (tern_clock_ns() - began > DEADLINE_SECONDS * (uint64_t)1000000000) {
            fail_msg("\"%s\" never came in: %s", part, log_of(n));
        }
    }
}

// Sends the signal unless it is 0, and returns the exit status.
static int finish(Rig *rig, int n, int signal)
{
    int status = 0;
    if (signal) {
        kill(rig->children[n], signal);
    }
    repeat_until(waitpid(rig->children[n], &status, WNOHANG), poll(NULL, 0, 10));
    rig->children[n] = 0;
    return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
}

static const char *address_of(Rig *rig, int n)
{
    const char *line = await_line(n, "listening on ");
    char *address = tern_arena_copy(&rig->sides[0].memory, line, strcspn(line, "\n") + 1);
    address[strcspn(line, "\n")] = '\0';
    rig->count = 1;
    return address;
}

static void capture(void *user, bool to_host, void *data, size_t size)
{
    (void)to_host;
    fwrite(data, 1, size, user);
}

RIG_TEST(a_server_outlives_its_clients_and_keeps_its_secret)
{
    const char *const secret = "correct horse battery";
    put_text("secret", secret);
    start(rig, 0, NULL, "--host", "127.0.0.1:0", "--dedicated", "--secret-file", "secret", "--world",
          "saves/world.yaml", "--record", "server.replay", "--timeout", "60");
    FILE *traffic = fopen("traffic", "wb");
    const TernLinkFaults faults = {0.05f, 0.01f, 0.1f, 0.05f, 0.05f, 1};
    rig->link = tern_bad_link_create(&(TernBadLinkDesc){address_of(rig, 0), faults, capture, traffic});
    const char *address = tern_bad_link_address(rig->link);
    start(rig, 1, secret, "--join", address, "--name", "Adelheid", "--ticket-file", "ticket", "--timeout", "60");
    await_line(0, "\"Adelheid\" joined in seat 1");
    start(rig, 2, secret, "--join", address, "--record", "client.replay", "--save", "client.yaml", "--timeout", "60");
    await_line(1, "saw seat 2 walk");

    assert_int_equal(finish(rig, 1, SIGKILL), -SIGKILL);
    start(rig, 1, secret, "--join", address, "--ticket-file", "ticket", "--bad-link", "loss=5", "--timeout", "60");
    await_line(0, "\"Adelheid\" returned to seat 1");
    await_line(1, "saw seat 2 walk");
    await_line(2, "saw seat 1 walk");

    tern_bad_link_set(rig->link, (TernLinkFaults){0});
    assert_int_equal(finish(rig, 0, SIGTERM), 0);
    assert_contains(log_of(0), "saved saves/world.yaml");
    assert_contains(log_of(0), "load: 2 of 16 peers");
    assert_contains(log_of(0), " ticks a second");
    assert_int_equal(finish(rig, 1, SIGTERM), 0);
    assert_int_equal(finish(rig, 2, 0), 0);
    assert_contains(log_of(2), "the host ended the session");
    tern_bad_link_destroy(rig->link);
    rig->link = NULL;
    fclose(traffic);

    size_t size = 0;
    const char *const files[] = {
        "0.log", "1.log", "2.log", "server.replay", "client.replay", "client.yaml", "saves/world.yaml", "traffic"};
    for (size_t i = 0; i < TERN_COUNT(files); i++) {
        const char *text = file_text(files[i], &size);
        assert_true(size > 0 && !holds(text, size, "horse"));
    }
    const char *text = file_text("traffic", &size);
    assert_true(size > 3000 && !holds(text, size, "Adelheid") && !holds(text, size, "Rosebud") &&
                !holds(text, size, "Meadow"));
    assert_contains(file_text("client.yaml", &size), "Meadow");

    start(rig, 1, NULL, "--replay", "server.replay", "--headless");
    start(rig, 2, NULL, "--replay", "client.replay", "--headless");
    assert_int_equal(finish(rig, 1, 0), 0);
    assert_int_equal(finish(rig, 2, 0), 0);
    // The next run goes on from the save, where the players' pawns go with their seats.
    assert_contains(file_text("saves/world.yaml", &size), "Adelheid");
    start(rig, 0, rig->code, "--host", "127.0.0.1:0", "--dedicated", "--world", "saves/world.yaml", "--ticks", "3");
    assert_int_equal(finish(rig, 0, 0), 0);
    text = file_text("saves/world.yaml", &size);
    assert_true(strstr(text, "Rosebud") && !strstr(text, "Adelheid") && !strstr(text, "Pawn:"));
}

RIG_TEST(killing_either_side_leaves_the_other_with_a_message)
{
    start(rig, 0, NULL, "--host", "127.0.0.1:0", "--secret-file", "code", "--timeout", "2", "--patience", "0");
    const char *address = address_of(rig, 0);
    start(rig, 1, NULL, "--join", address, "--secret-file", "code", "--name", "Ada", "--timeout", "60");
    await_line(0, "\"Ada\" joined");
    start(rig, 2, rig->code, "--join", address, "--timeout", "60");
    assert_int_equal(finish(rig, 2, 0), 1);
    assert_contains(log_of(2), "the join code or password is wrong");
    finish(rig, 1, SIGKILL);
    await_line(0, "\"Ada\" left seat 1: the connection was lost");
    assert_int_equal(finish(rig, 0, SIGTERM), 0);

    // On a busy machine, so short a time-out may end a client before its time. Then another takes its place.
    start(rig, 0, NULL, "--host", "127.0.0.1:0", "--secret-file", "code", "--timeout", "60");
    address = address_of(rig, 0);
    put_text("1.log", "");
    repeat_until(strstr(log_of(1), "saw seat 0 walk"), {
        if (!rig->children[1] || waitpid(rig->children[1], NULL, WNOHANG) > 0) {
            start(rig, 1, NULL, "--join", address, "--secret-file", "code", "--timeout", "2", "--patience", "1");
        }
        poll(NULL, 0, 10);
    });
    finish(rig, 0, SIGKILL);
    assert_int_equal(finish(rig, 1, 0), 1);
    assert_contains(log_of(1), "the connection was lost; reconnecting");
    assert_contains(log_of(1), "error: 127.0.0.1:");
    char *code = tern_secret_load("code", false);
    assert_true(code && !strstr(log_of(0), code) && !strstr(log_of(1), code));
    tern_free(code);
}

RIG_TEST(a_headless_host_keeps_its_tick_rate)
{
    const uint64_t began = tern_clock_ns();
    start(rig, 0, rig->code, "--host", "127.0.0.1:0", "--ticks", "30", "--headless");
    assert_int_equal(finish(rig, 0, 0), 0);
    assert_true((double)(tern_clock_ns() - began) * 1e-9 > 29.0 / 60);
    start(rig, 0, rig->code, "--ticks", "30", "--headless");
    assert_int_equal(finish(rig, 0, 0), 0);
    assert_string_equal(log_of(0), "");
}

RIG_TEST(a_signal_still_counts_after_the_session)
{
    start(rig, 0, rig->code, "--host", "127.0.0.1:0", "--leave");
    await_line(0, "playing on alone");
    assert_int_equal(finish(rig, 0, SIGTERM), 0);
}

RIG_TEST(wrong_flags_are_explained)
{
    put_text("broken.yaml", "{");
    const struct {
        const char *flags[4], *message;
        int status;
    } cases[] = {
        {{"--host", "127.0.0.1:0"}, "give --secret-file FILE", 1},
        {{"--join", "127.0.0.1:0"}, "--join needs the host's join code or password", 1},
        {{"--password", "horse"}, "there is no --password: every user of a machine can read a command line", 2},
        {{"--secret=horse"}, "there is no --secret", 2},
        {{"--dedicated"}, "need --host", 2},
        {{"--bad-link", "loss=lots"}, "--bad-link: \"loss=lots\"", 2},
        {{"--host=127.0.0.1:0", "--secret-file=code", "--world=broken.yaml"}, "broken.yaml:", 1},
    };
    for (size_t i = 0; i < TERN_COUNT(cases); i++) {
        start(rig, 0, NULL, cases[i].flags[0], cases[i].flags[1], cases[i].flags[2]);
        assert_int_equal(finish(rig, 0, 0), cases[i].status);
        assert_contains(log_of(0), cases[i].message);
        assert_true(!strstr(log_of(0), "horse") && !strstr(log_of(0), "listening"));
    }
    assert_string_equal(file_text("broken.yaml", &(size_t){0}), "{");
}

int test_processes(const char *path)
{
    const struct CMUnitTest tests[] = {
        rig_test(a_server_outlives_its_clients_and_keeps_its_secret),
        rig_test(killing_either_side_leaves_the_other_with_a_message),
        rig_test(a_headless_host_keeps_its_tick_rate),
        rig_test(a_signal_still_counts_after_the_session),
        rig_test(wrong_flags_are_explained),
    };
    program = path;
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// Co-op. The relay and each player are processes of their own, and the players' links are bad.
#include "track.h"

#include "tomb/view/stage.h"

#include <poll.h>
#include <signal.h>
#include <sys/wait.h>
#include <tern/net.h>

#define BAD_LINK "delay=50,jitter=10,loss=10,doubling=5,reordering=5"

enum {
    WIDTH = 320,
    HEIGHT = 240,
    LEAST_PIXELS = 200,
    PATIENCE_SECONDS = 120,
};

static bool is_there(const char *path)
{
    return access(path, F_OK) == 0;
}

// Writes the picture if it shows the other: enough pixels in which one channel stands out from the hall's grey as it
// does in the tint.
static void photograph(TombPlay *play, TernColor8 tint, const char *picture)
{
    static TernColor8 pixels[WIDTH * HEIGHT];
    TernGfx *gfx = tern_resource(play->world, TernCanvas)->gfx;
    assert_true(tern_texture_read(gfx, tern_gfx_back_buffer(gfx), NULL, pixels, sizeof pixels));
    int count = 0;
    for (size_t i = 0; i < TERN_COUNT(pixels); i++) {
        pixels[i].a = 255;
        count += tint.g > tint.r ? pixels[i].g > pixels[i].r + 50 && pixels[i].g > pixels[i].b + 25
                                 : pixels[i].b > pixels[i].g + 40 && pixels[i].r > pixels[i].g + 40;
    }
    // Her own figure may hide the other for a moment, and then a later frame makes the picture.
    if (count < LEAST_PIXELS) {
        print_message("%s: only %d pixels of the other so far\n", picture, count);
        return;
    }
    assert_in_range(count, LEAST_PIXELS, WIDTH * HEIGHT / 10);
    assert_true(tern_image_data_save_png(&(TernImageData){WIDTH, HEIGHT, pixels, NULL}, picture));
}

// Its arguments: the address, a name, the room, the hall's length, and whom it should see, or "".
// It steps from side to side until there is a file "done", and writes NAME.png once it has seen the other do so.
int play_together(char **argv)
{
    setenv("CMOCKA_TEST_ABORT", "1", 1); // Outside a test, a failed assertion is otherwise silent.
    const char *name = argv[1], *other = argv[4];
    TombPlay play = open_track((int)strtol(argv[3], NULL, 10), other[0],
                               (const char *const[]){"--join", argv[0], "--name", name, "--room", argv[2], "--bad-link",
                                                     BAD_LINK, "--timeout", "60", NULL});
    const bool far = strcmp(name, "Second") == 0;
    tomb_play_place(&play, 0, tomb_point(far ? 3072 : 2048, 0, far ? 3600 : 2560), (TombAngle){far ? 32768 : 0});
    char *picture = tern_text_format("%s.png", name);
    float least = INFINITY, most = -INFINITY;
    const TernNet *net = tern_resource(play.world, TernNet);
    for (int tick = 0; !is_there("done"); tick++) {
        const Seen seen = ghosts_seen(&play);
        assert_true(tick < 30 * PATIENCE_SECONDS && seen.count <= (other[0] ? 1 : 0));
        if (seen.count) {
            assert_string_equal(seen.name, other);
            least = fminf(least, seen.hips.x);
            most = fmaxf(most, seen.hips.x);
        }
        const bool takes_picture = most - least > 0.5f && !is_there(picture);
        tern_edit_resource(play.world, TernRenderSettings)->offscreen = takes_picture || tick == 0;
        tomb_play_hold(&play, tick / 60 % 2 ? TOMB_KEY_STEP_LEFT : TOMB_KEY_STEP_RIGHT);
        assert_true(tern_app_frame(play.app, 1.0 / 30));
        if (takes_picture) {
            photograph(&play, seen.tint, picture);
        }
        poll(NULL, 0, 33);
    }
    const TernSessionState state = tern_session_status(net->session).state;
    tern_free(picture);
    tomb_play_end(&play);
    return state == TERN_SESSION_OFFLINE;
}

static pid_t children[5];

static void start(int n, const char *const *arguments)
{
    children[n] = fork();
    if (children[n] == 0) {
        if (n == 0) {
            dup2(open("relay.log", O_WRONLY | O_APPEND), STDERR_FILENO);
        }
        execv(arguments[0], (char **)arguments);
        _exit(127);
    }
    assert_true(children[n] > 0);
}

static int stop_children(void **state)
{
    for (size_t i = 0; i < TERN_COUNT(children); i++) {
        if (children[i] > 0) {
            kill(children[i], SIGKILL);
            waitpid(children[i], NULL, 0);
        }
    }
    return leave_scratch(state);
}

static void keep_waiting(int round)
{
    assert_true(round < 50 * PATIENCE_SECONDS);
    for (size_t i = 0; i < TERN_COUNT(children); i++) {
        if (children[i] > 0 && waitpid(children[i], NULL, WNOHANG) != 0) {
            children[i] = 0;
            fail_msg("process %zu has ended early", i);
        }
    }
    poll(NULL, 0, 20);
}

// Returns the rest of its line, until the next call.
static const char *await_log(const char *part)
{
    static char rest[64];
    for (int round = 0;; round++) {
        char *log = tern_files_read(NULL, "relay.log", 1 << 20, &(size_t){0});
        const char *found = log ? strstr(log, part) : NULL, *end = found ? strchr(found, '\n') : NULL;
        if (end) {
            snprintf(rest, sizeof rest, "%.*s", (int)(end - found - strlen(part)), found + strlen(part));
        }
        tern_free(log);
        if (end) {
            return rest;
        }
        keep_waiting(round);
    }
}

TEST(players_of_one_room_and_level_see_each_other_move_and_no_others)
{
    static const char *const players[][4] = {{"First", "attic", "8", "Second"},
                                             {"Second", "attic", "8", "First"},
                                             {"Elsewhere", "cellar", "8", ""},
                                             {"Ahead", "attic", "9", ""}};
    setenv("TERN_SECRET", "a test's own", 1);
    put_text("relay.log", "");
    start(0, (const char *const[]){RELAY, "--host", "127.0.0.1:0", "--timeout", "60", NULL});
    char address[64];
    snprintf(address, sizeof address, "%s", await_log("listening on "));
    // One by one, so that the two who look get the green and the pink seat.
    for (int i = 0; i < 4; i++) {
        const char *const *player = players[i];
        start(i + 1, (const char *const[]){OWN_PATH, address, player[0], player[1], player[2], player[3], NULL});
        await_log(player[0]);
    }
    for (int round = 0; !is_there("First.png") || !is_there("Second.png"); round++) {
        keep_waiting(round);
    }
    put_text("done", "");
    for (size_t i = TERN_COUNT(children); i-- > 0;) {
        int status = -1;
        kill(children[i], i == 0 ? SIGTERM : 0);
        waitpid(children[i], &status, 0);
        children[i] = 0;
        assert_int_equal(status, 0);
    }
}

int test_together(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test_setup_teardown(
        players_of_one_room_and_level_see_each_other_move_and_no_others, enter_scratch, stop_children)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

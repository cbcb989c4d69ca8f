// What happens after a fatal signal. Nothing on that path allocates, or waits for long.
#define _DEFAULT_SOURCE // NOLINT: the reserved name asks for the system's functions.

#include "report.h"

#include "core/crash.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum {
    PATIENCE_SECONDS = 20, // For the whole report.
    RECORDER_WAIT_MS = 2000,
    NAME_SIZE = TERN_PATH_SIZE + 64,
};

static const struct {
    int number;
    const char *name;
} fatal[] = {
    {SIGSEGV, "SIGSEGV, a bad address or a stack overflow"},
    {SIGABRT, "SIGABRT, a failed assertion or a call of abort"},
    {SIGBUS, "SIGBUS, a bad address"},
    {SIGFPE, "SIGFPE, such as a division by zero"},
    {SIGILL, "SIGILL, an illegal instruction"},
};

static struct {
    atomic_bool watching, crashed, held;
    struct sigaction earlier[TERN_COUNT(fatal)];
    char folder[TERN_PATH_SIZE], title[256], began[32];
    const Recorder *recorder;
    uint64_t tick;
    bool in_tick;
    char stack[SIGNAL_STACK_SIZE];
} crash;

typedef struct Output {
    int file;
    bool failed;
} Output;

static void put(void *user, const void *bytes, size_t size)
{
    Output *output = user;
    for (const char *at = bytes; size && !output->failed;) {
        const ssize_t done = write(output->file, at, size);
        output->failed = done <= 0 && errno != EINTR;
        at += TERN_MAX(done, 0);
        size -= (size_t)TERN_MAX(done, 0);
    }
}

TERN_PRINTF(2, 3) static void say(int file, const char *format, ...)
{
    char text[2 * NAME_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    put(&(Output){file, false}, text, strlen(text));
}

static int create(char path[NAME_SIZE], const char *extension)
{
    snprintf(path, NAME_SIZE, "%s/%s-%ld.%s", crash.folder, crash.began, (long)getpid(), extension);
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, S_IRWXU);
        *slash = '/';
    }
    return open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, S_IRUSR | S_IWUSR);
}

static void write_replay(int log)
{
    for (int i = 0; i < RECORDER_WAIT_MS && crash.held; i++) {
        tern_sleep_ns(1000000);
    }
    if (crash.held || !crash.recorder) {
        say(log, "There is no replay: %s.\n", crash.held ? "the recording was being changed" : "no tick was recorded");
        return;
    }
    char path[NAME_SIZE];
    Output output = {create(path, "replay"), false};
    if (output.file >= 0 && tern_recorder_spill(crash.recorder, put, &output) && !output.failed) {
        say(log, "To see it again, start the game with --replay \"%s\"\n", path);
        say(STDERR_FILENO, "tern: the replay that leads to it is %s\n", path);
    } else {
        say(log, "There is no replay: cannot write %s\n", path);
        unlink(path);
    }
    close(output.file);
}

static void write_facts(int log, const char *cause, const siginfo_t *info)
{
    static char recent[RECENT_LOG_SIZE];
    say(log, "%s crashed: %s\n", crash.title, cause);
    if (info->si_code > 0) {
        say(log, "Address: 0x%" PRIxPTR "\n", (uintptr_t)info->si_addr);
    }
    say(log, "When: %s tick %" PRIu64 "\nEngine: Tern %s\n", crash.in_tick ? "in" : "after", crash.tick, TERN_VERSION);
    write_replay(log);
    say(log, "\nLatest messages:\n");
    put(&(Output){log, false}, recent, tern_log_recent(recent));
    say(log, "\nBacktrace:\n");
}

static void wait_for_the_end(void)
{
    for (;;) {
        pause();
    }
}

static void restore_handlers(void)
{
    for (size_t i = 0; i < TERN_COUNT(fatal); i++) {
        sigaction(fatal[i].number, &crash.earlier[i], NULL);
    }
}

static void handle(int number, siginfo_t *info, void *context)
{
    (void)context;
    if (atomic_exchange(&crash.crashed, true)) {
        wait_for_the_end();
    }
    signal(SIGALRM, SIG_DFL);
    alarm(PATIENCE_SECONDS);
    const char *cause = "";
    for (size_t i = 0; i < TERN_COUNT(fatal); i++) {
        cause = fatal[i].number == number ? fatal[i].name : cause;
    }
    char path[NAME_SIZE];
    const int file = create(path, "log"), log = file >= 0 ? file : STDERR_FILENO;
    say(STDERR_FILENO, "tern: %s crashed (%s); %s %s\n", crash.title, cause, file >= 0 ? "the log is" : "cannot write",
        path);
    write_facts(log, cause, info);
    tern_backtrace_write(log);
    tern_backtrace_name(log);
    alarm(0);
    restore_handlers();
    // A fault comes again on return, and so reaches a core dump or a sanitizer as it was.
    if (info->si_code <= 0) {
        raise(number);
    }
}

bool tern_crash_watch(void)
{
    if (atomic_exchange(&crash.watching, true)) {
        return false;
    }
    const time_t now = time(NULL);
    struct tm local;
    strftime(crash.began, sizeof crash.began, "%Y-%m-%d-%H%M%S", localtime_r(&now, &local));
    tern_crash_release(NULL, 0, false);
    tern_backtrace_prepare();
    tern_signal_stack_begin(crash.stack);
    struct sigaction action = {.sa_sigaction = handle, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    // A second fault inside the handler then ends the process at once.
    sigemptyset(&action.sa_mask);
    for (size_t i = 0; i < TERN_COUNT(fatal); i++) {
        sigaddset(&action.sa_mask, fatal[i].number);
    }
    for (size_t i = 0; i < TERN_COUNT(fatal); i++) {
        sigaction(fatal[i].number, &action, &crash.earlier[i]);
    }
    return true;
}

void tern_crash_unwatch(void)
{
    tern_crash_hold();
    restore_handlers();
    tern_signal_stack_end(crash.stack);
    tern_crash_release(NULL, 0, false);
    crash.watching = false;
}

void tern_crash_describe(const char *folder, const char *title)
{
    snprintf(crash.folder, sizeof crash.folder, "%s", folder);
    snprintf(crash.title, sizeof crash.title, "%s", title);
}

void tern_crash_hold(void)
{
    crash.held = true;
    if (crash.crashed) {
        crash.held = false;
        wait_for_the_end();
    }
}

void tern_crash_release(const Recorder *recorder, uint64_t tick, bool in_tick)
{
    crash.recorder = recorder;
    crash.tick = tick;
    crash.in_tick = in_tick;
    crash.held = false;
}

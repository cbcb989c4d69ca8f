// A backtrace from inside a signal handler, where the heap may be broken or locked.
#define _GNU_SOURCE // NOLINT: the reserved name asks for the system's functions.

#include "report.h"

#include <dlfcn.h>
#include <execinfo.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MAX_FRAMES = 48,
    OWN_FRAMES = 3, // tern_backtrace_write, the handler and the return from the signal.
};

static const char namer[] = "/usr/bin/addr2line";

static void *frames[MAX_FRAMES];
static int frame_count;
static char program[TERN_PATH_SIZE];
static const void *program_base;

void tern_backtrace_prepare(void)
{
    frame_count = backtrace(frames, MAX_FRAMES);
    const ssize_t length = readlink("/proc/self/exe", program, sizeof program - 1);
    program[TERN_MAX(length, 0)] = '\0';
    // A stack begins in the program, whose own name may be relative to a folder that it has left.
    Dl_info info;
    const bool whole = frame_count > 0 && frame_count < MAX_FRAMES && getpid() == syscall(SYS_gettid);
    program_base = length > 0 && whole && dladdr(frames[frame_count - 1], &info) ? info.dli_fbase : NULL;
}

__attribute__((noinline)) void tern_backtrace_write(int file)
{
    frame_count = backtrace(frames, MAX_FRAMES);
    backtrace_symbols_fd(frames + OWN_FRAMES, TERN_MAX(frame_count - OWN_FRAMES, 0), file);
}

// Not fork, which would wait for the heap's locks.
static void run_namer(const char **arguments, int file)
{
    const pid_t child = (pid_t)syscall(SYS_clone, SIGCHLD, 0, 0, 0, 0);
    if (child == 0) {
        dup2(file, STDOUT_FILENO);
        close(STDERR_FILENO);
        execve(namer, (char **)arguments, (char *[]){NULL});
        _exit(1);
    }
    if (child > 0) {
        waitpid(child, NULL, 0);
    }
}

void tern_backtrace_name(int file)
{
    static const char heading[] = "\nFunctions:\n";
    if (access(namer, X_OK) != 0 || write(file, heading, strlen(heading)) < 0) {
        return;
    }
    for (int i = OWN_FRAMES; i < frame_count;) {
        Dl_info first, next;
        if (!dladdr(frames[i], &first)) {
            i++;
            continue;
        }
        char addresses[MAX_FRAMES][24];
        const char *path = first.dli_fbase == program_base ? program : first.dli_fname;
        const char *arguments[MAX_FRAMES + 4] = {namer, "-fipe", path};
        // The type in an ELF header is 2 if its addresses are absolute.
        const uintptr_t base = ((const uint16_t *)first.dli_fbase)[8] == 2 ? 0 : (uintptr_t)first.dli_fbase;
        for (int count = 3; i < frame_count && dladdr(frames[i], &next) && next.dli_fbase == first.dli_fbase; i++) {
            // A return address is that of the instruction after the call.
            snprintf(addresses[i], sizeof addresses[i], "%zx",
                     (size_t)((uintptr_t)frames[i] - base - (i > OWN_FRAMES)));
            arguments[count++] = addresses[i];
        }
        run_namer(arguments, file);
    }
}

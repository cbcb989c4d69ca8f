// Output goes to files and not to pipes, so that a child never waits for the launcher to read.
#define _XOPEN_SOURCE 700 // NOLINT: the reserved name is how a program asks for POSIX.

#include "process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

extern char **environ;

enum {
    TAIL_BYTES = 8192,
    COMPLAINT_LINES = 4,
    SECONDS_TO_END = 10,
};

static FILE *open_output(const char *path)
{
    FILE *file = path ? fopen(path, "w+") : tmpfile();
    if (file) {
        fcntl(fileno(file), F_SETFD, FD_CLOEXEC);
    }
    return file;
}

static int spawn(Process *process, const char *program, const ProcessDesc *desc)
{
    const char *line[PROCESS_MAX_WORDS + 1] = {0};
    memcpy(line, desc->line, sizeof desc->line);
    char *words[TERN_COUNT(line)];
    memcpy(words, line, sizeof line);
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&files, fileno(process->out ? process->out : process->err), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&files, fileno(process->err), STDERR_FILENO);
    pid_t child = 0;
    const int error = posix_spawn(&child, program, &files, NULL, words, environ);
    posix_spawn_file_actions_destroy(&files);
    process->id = error ? 0 : (int)child;
    return error;
}

bool process_start(Process *process, const ProcessDesc *desc)
{
    process_free(process);
    *process = (Process){.began_ns = tern_clock_ns(), .err = open_output(desc->log)};
    process->out = process->err && !desc->log ? open_output(NULL) : NULL;
    if (!process->err || (!desc->log && !process->out)) {
        return tern_set_error("cannot write %s: %s", desc->log ? desc->log : "a temporary file", strerror(errno));
    }
    char *program = tern_text_format("%s/%s", desc->folder, desc->line[0]);
    const int error = spawn(process, program, desc);
    if (error) {
        tern_set_error("cannot start %s: %s", program, strerror(error));
    } else if (desc->background) {
        setpriority(PRIO_PROCESS, (id_t)process->id, 5);
    }
    tern_free(program);
    return !error;
}

bool process_ended(Process *process)
{
    int status = 0;
    if (!process->id || waitpid(process->id, &status, WNOHANG) == 0) {
        return false;
    }
    process->id = 0;
    process->status = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
    process->signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    return true;
}

bool process_succeeded(const Process *process)
{
    return !process->id && !process->status && !process->signal;
}

double process_seconds(const Process *process)
{
    return (double)(tern_clock_ns() - process->began_ns) * 1e-9;
}

void process_interrupt(const Process *process)
{
    if (process->id) {
        kill(process->id, SIGTERM);
    }
}

void process_kill(const Process *process)
{
    if (process->id) {
        kill(process->id, SIGKILL);
    }
}

void pause_for(double seconds)
{
    if (seconds > 0) {
        nanosleep(&(struct timespec){.tv_nsec = (long)(TERN_MIN(seconds, 0.999) * 1e9)}, NULL);
    }
}

void process_free(Process *process)
{
    process_interrupt(process);
    process->began_ns = tern_clock_ns();
    while (process->id && !process_ended(process)) {
        if (process_seconds(process) > SECONDS_TO_END) {
            process_kill(process);
        }
        pause_for(0.005);
    }
    if (process->out) {
        fclose(process->out);
    }
    if (process->err) {
        fclose(process->err);
    }
    *process = (Process){0};
}

static size_t size_of(FILE *file)
{
    struct stat info;
    return fstat(fileno(file), &info) == 0 ? (size_t)info.st_size : 0;
}

// The child shares the file's position, which pread leaves alone.
static char *read_end(FILE *file, size_t most)
{
    const size_t size = size_of(file), length = TERN_MIN(size, most);
    char *text = tern_alloc(length + 1);
    const ssize_t got = pread(fileno(file), text, length, (off_t)(size - length));
    text[TERN_MAX(got, 0)] = '\0';
    return text;
}

char *process_output(const Process *process)
{
    if (size_of(process->out) > PROCESS_MAX_OUTPUT) {
        tern_set_error("its answer is longer than the limit of %d MiB", PROCESS_MAX_OUTPUT >> 20);
        return NULL;
    }
    return read_end(process->out, PROCESS_MAX_OUTPUT);
}

char *process_last_line(const Process *process)
{
    char *tail = read_end(process->err, TAIL_BYTES), *end = strrchr(tail, '\n');
    *(end ? end : tail) = '\0';
    const char *before = strrchr(tail, '\n');
    char *line = tern_text_copy(before ? before + 1 : tail);
    tern_free(tail);
    return line;
}

static const char *after(const char *line, const char *start)
{
    return strncmp(line, start, strlen(start)) == 0 ? line + strlen(start) : NULL;
}

char *process_complaint(const Process *process)
{
    char *tail = read_end(process->err, TAIL_BYTES), *rest = NULL;
    TERN_ARRAY(const char *) lines = {0};
    const char *last = NULL;
    bool crashed = false;
    for (const char *line = strtok_r(tail, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        const char *said = after(line, "tern: "), *error = after(line, "tern: error: ");
        crashed |= said && strstr(said, " crashed (");
        if (error || (said && crashed)) {
            tern_array_push(&lines, error ? error : said);
        }
        last = said ? last : line; // Not the engine's, so perhaps the loader's or a driver's.
    }
    TernText text = {0};
    for (size_t i = lines.count - TERN_MIN(lines.count, (size_t)COMPLAINT_LINES); i < lines.count; i++) {
        tern_text_append(&text, "%s%s", text.count ? "\n" : "", lines.items[i]);
    }
    if (process->signal && !crashed) {
        tern_text_append(&text, "%sIt was ended by signal %d (%s).", text.count ? "\n" : "", process->signal,
                         strsignal(process->signal));
    } else if (!text.count) {
        tern_text_append(&text, "%s%sIt ended with status %d.", last ? last : "", last ? "\n" : "", process->status);
    }
    tern_array_free(&lines);
    tern_free(tail);
    return text.items;
}

// Tern's other programs, run as children. No call but process_free waits.
#ifndef TERN_CLI_LAUNCHER_PROCESS_H
#define TERN_CLI_LAUNCHER_PROCESS_H

#include <stdio.h>
#include <tern/core.h>

enum {
    PROCESS_MAX_WORDS = 16,
    PROCESS_MAX_OUTPUT = 16 << 20, // Bytes.
};

// Zero is none.
typedef struct Process {
    int id;             // 0 once it has ended.
    int status, signal; // How it ended.
    uint64_t began_ns;
    FILE *out, *err;
} Process;

typedef struct ProcessDesc {
    const char *folder;                  // Holds the program.
    const char *line[PROCESS_MAX_WORDS]; // The program's name and its arguments, up to a null.
    const char *log;                     // A file for all that it prints. May be null.
    bool background;                     // It runs at a lower priority.
} ProcessDesc;

// Frees what `process` held before. Returns false and sets tern_error().
bool process_start(Process *process, const ProcessDesc *desc);
// True in the one call that finds it ended.
bool process_ended(Process *process);
bool process_succeeded(const Process *process);
double process_seconds(const Process *process);
// Asks it to end.
void process_interrupt(const Process *process);
void process_kill(const Process *process);
// Asks it to end, waits some seconds for that, and then kills it.
void process_free(Process *process);

// Sleeps for less than a second.
void pause_for(double seconds);

// Free these with tern_free.

// Its standard output. Returns null and sets tern_error() past PROCESS_MAX_OUTPUT.
char *process_output(const Process *process);
// The last whole line of its standard error so far, or "".
char *process_last_line(const Process *process);
// Why it failed: the errors and the crash that it reported last, or else how it ended.
char *process_complaint(const Process *process);

#endif

// What a crash report needs of the log and of the threads.
#ifndef TERN_CORE_CRASH_H
#define TERN_CORE_CRASH_H

#include <stddef.h>

enum {
    RECENT_LOG_SIZE = 16 << 10,
    SIGNAL_STACK_SIZE = 128 << 10,
};

// Copies the latest whole lines of the log, and returns their length. It takes no lock, so a signal handler may call
// it.
size_t tern_log_recent(char text[RECENT_LOG_SIZE]);

// Gives this thread a stack of SIGNAL_STACK_SIZE bytes on which a handler can report that its own has overflowed,
// unless it has one.
void tern_signal_stack_begin(void *stack);
// Does nothing unless that stack is in use.
void tern_signal_stack_end(void *stack);
void tern_call_with_signal_stack(void (*function)(void *user), void *user);

#endif

#define _DEFAULT_SOURCE // NOLINT: the reserved name asks for the system's functions.

#include "core/crash.h"

#include <signal.h>

void tern_signal_stack_begin(void *stack)
{
    stack_t old;
    if (sigaltstack(NULL, &old) == 0 && (old.ss_flags & SS_DISABLE)) {
        sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = SIGNAL_STACK_SIZE}, NULL);
    }
}

void tern_signal_stack_end(void *stack)
{
    stack_t old;
    if (sigaltstack(NULL, &old) == 0 && old.ss_sp == stack) {
        sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, NULL);
    }
}

void tern_call_with_signal_stack(void (*function)(void *user), void *user)
{
    char stack[SIGNAL_STACK_SIZE];
    tern_signal_stack_begin(stack);
    function(user);
    tern_signal_stack_end(stack);
}

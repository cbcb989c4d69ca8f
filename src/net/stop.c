// The signals that ask a server to stop.
#include <signal.h>
#include <stdatomic.h>
#include <tern/net/session.h>

static atomic_bool watching, signalled;

static void note(int number)
{
    (void)number;
    atomic_store(&signalled, true);
}

bool tern_stop_requested(void)
{
    if (!atomic_exchange(&watching, true)) {
        // A second signal ends a process that hangs on its way out.
        struct sigaction action = {.sa_handler = note, .sa_flags = (int)(SA_RESETHAND | SA_RESTART)};
        sigemptyset(&action.sa_mask);
        sigaction(SIGTERM, &action, NULL);
        sigaction(SIGINT, &action, NULL);
    }
    return atomic_load(&signalled);
}

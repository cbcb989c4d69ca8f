// Hands a session bytes as if they had come from its peer, past the seal, which no fuzzer could forge. Each socket is
// on 127.0.0.1, and talks only to the other side's.
#ifndef TERN_FUZZ_NET_RIG_H
#define TERN_FUZZ_NET_RIG_H

#include "net/session/session.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline void discard(void *user, TernLogLevel level, const char *message)
{
    (void)user, (void)level, (void)message;
}

// An input is steps, each a byte that says what to do, a size and so many bytes.
static inline bool next_step(Scan *input, unsigned *action, Scan *bytes)
{
    *action = scan_byte(input);
    const size_t size = scan_byte(input);
    *bytes = scan_part(input, TERN_MIN(size, input->left));
    return !input->failed;
}

// Null once it has gone.
static inline Connection *connection_of(TernSession *session, uint32_t seat)
{
    const Seat *found = tern_session_seat(session, seat);
    Connection *connection =
        session->status.hosting ? (found ? found->connection : NULL) : session->transport.connections;
    return connection && connection->state == CONNECTION_OPEN ? connection : NULL;
}

#endif

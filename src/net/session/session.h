// A session: seats, rooms and messages above the transport.
#ifndef TERN_NET_SESSION_INTERNAL_H
#define TERN_NET_SESSION_INTERNAL_H

#include "net/transport/transport.h"

// A message's first byte, and what follows it. All but the first two are reliable.
typedef enum SessionOp {
    OP_RAW = 1, // tag, from, to, bytes
    OP_TYPED,   // tag, from, to, the layout's hash as a word, the value
    OP_HELLO,   // ticket, name, room, game, a count of parts and their versions
    OP_MOVE,    // room: a client's wish, or the host's word
    OP_WELCOME, // seat, seats, whether it was kept, max_message, max_rate, name, room
    OP_PEER,    // seat, away, name
    OP_GONE,    // seat, reason
} SessionOp;

enum {
    TICKET_SIZE = 16,
    ENVELOPE_SIZE = 16,     // The most that comes before a message's bytes.
    HELLO_SIZE = 16 << 10,  // The most that a hello takes.
    NET_MAX_RATE = 1 << 30, //
};

typedef struct Seat {
    bool taken;
    TernPeer peer;
    // On the host:
    Connection *connection;
    uint8_t ticket[TICKET_SIZE];
    double away_since;
    bool moving;
    char next_room[TERN_PEER_NAME_SIZE];
} Seat;

typedef struct Load {
    double since;
    uint64_t cpu, sent, received, ignored;
} Load;

struct TernSession {
    TernSessionDesc desc; // With its defaults, and no secret or ticket.
    TernArena strings;
    TernSessionStatus status;
    char text[WIRE_TEXT_SIZE];
    Transport transport;
    Seat *seats;
    TernMap types;
    Wire scratch;

    TERN_ARRAY(TernSessionEvent) events;
    size_t next_event, old_events; // The old ones were there when the last update ended.
    TernArena memory, spare_memory;

    // On the host:
    Allowance log;
    Load load;
    // On a client:
    TernBadLink *link;
    uint8_t ticket[TICKET_SIZE];
    char room[TERN_PEER_NAME_SIZE];
    double dialled;
};

// session.c

// Null, with tern_error() set, if the description is bad.
TernSession *tern_session_new(const TernSessionDesc *desc, bool hosting);
void tern_session_tell(TernSession *session, TernSessionEventKind kind, const TernPeer *peer);
void tern_session_tell_end(TernSession *session, TernSessionEventKind kind, const TernPeer *peer, TernNetReason reason,
                           const char *text);
// `text`, unless it is null or empty.
const char *tern_reason_text(TernNetReason reason, const char *text);
// Null unless it is taken.
Seat *tern_session_seat(const TernSession *session, uint32_t seat);
void tern_name_copy(char name[TERN_PEER_NAME_SIZE], const char *text);

// Begins a message in `scratch`.
static inline Wire *session_begin(TernSession *session, SessionOp op)
{
    session->scratch.count = 0;
    wire_byte(&session->scratch, op);
    return &session->scratch;
}

static inline void session_send(TernSession *session, Connection *connection)
{
    if (connection) {
        tern_connection_send(connection, session->scratch.items, session->scratch.count, true);
    }
}

// messages.c

// False if it is malformed. `from` is null on a client.
bool tern_session_take_message(TernSession *session, const Seat *from, SessionOp op, Scan *scan, bool reliable);

// host.c

void tern_host_update(TernSession *session);
bool tern_host_move(TernSession *session, Seat *seat, const char *room);
void tern_host_drop(TernSession *session, Seat *seat, TernNetReason reason, const char *text);
void tern_host_log_load(TernSession *session);

// client.c

void tern_client_update(TernSession *session);
void tern_client_end(TernSession *session, TernNetReason reason, const char *text);

#endif

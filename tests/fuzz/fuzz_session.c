// Whatever one client or a stranger sends, a host goes on serving another client. A client survives any host.
#include "net_rig.h"

TERN_ENUM(Mood, CALM, CROSS);
TERN_STRUCT(Note, (char, text, 8), (float, weight), (Mood, mood), (bool, flags, 2));

enum {
    HOST,
    BYSTANDER,
    SUBJECT,
    SIDES
};

static bool update(TernSession **sides)
{
    bool heard = false;
    for (int i = 0; i < SIDES; i++) {
        tern_session_update(sides[i], 0);
        for (TernSessionEvent event; tern_session_next(sides[i], &event);) {
            const Note *note = tern_message_as(&event.message, Note);
            TERN_ASSERT(!note || (strlen(note->text) < 8 && __builtin_isfinite(note->weight) && note->mood <= CROSS),
                        "a bad value got through");
            TERN_ASSERT(!strpbrk(event.peer.name, "\n\x1b") && !strpbrk(event.text, "\n\x1b"), "a name is not clean");
            heard |= i == HOST && event.kind == TERN_SESSION_MESSAGE && event.peer.seat == BYSTANDER;
            if (i == HOST && event.kind == TERN_SESSION_MESSAGE) {
                tern_session_send(sides[i], &event.message);
            }
        }
    }
    return heard;
}

// From `from` to the other side, over the real socket.
static void send_step(TernSession *from, unsigned action, Scan bytes)
{
    Transport *transport = &from->transport;
    Connection *connection = connection_of(from, SUBJECT);
    uint8_t datagram[SEAL_OVERHEAD + UINT8_MAX];
    if (!connection) {
        return;
    }
    switch (action % 8) {
    case 0:
        tern_transport_send(transport, connection->address, bytes.at, bytes.left);
        break;
    case 1:
        memcpy(datagram + SEAL_HEADER_SIZE, bytes.at, bytes.left);
        bytes.left = tern_seal(&connection->seal, DATAGRAM_DATA + action / 16 % 4, datagram, bytes.left);
        tern_transport_send(transport, connection->address, datagram, bytes.left);
        break;
    case 2:
        wire_bytes(&connection->outgoing, bytes.at, bytes.left);
        break;
    case 3:
        // A good envelope of a typed message, then the bytes.
        if (tern_session_post(from, (Note), .to = from->status.hosting ? SUBJECT : TERN_EVERYONE)) {
            from->scratch.count -= 4 * sizeof(uint32_t);
            wire_bytes(&from->scratch, bytes.at, bytes.left);
            session_send(from, connection);
        }
        break;
    default:
        tern_connection_send(connection, bytes.at, bytes.left, action % 2);
        break;
    }
}

static void join(TernSession **sides, int side, const TernSessionDesc *desc)
{
    sides[side] = tern_session_join(desc);
    tern_session_accept(sides[side], Note);
    while (tern_session_status(sides[side]).state == TERN_SESSION_JOINING) {
        tern_session_update(sides[side], 0);
        tern_session_update(sides[HOST], 0);
    }
}

// A connection that has yet to say its hello, or to hear its welcome.
static void greet_with(TernSession *session, Scan bytes)
{
    Transport *transport = &session->transport;
    Connection stranger = {.state = CONNECTION_OPEN};
    transport->handlers.received(session, &stranger, bytes, true);
    if (session->status.hosting && stranger.seated) {
        tern_session_kick(session, stranger.seat, NULL);
    }
    tern_array_free(&stranger.outgoing);
}

// The host and its bystander last from one input to the next, as a server's would.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static char code[TERN_JOIN_CODE_SIZE];
    static TernSession *sides[SIDES];
    static TernSessionDesc desc = {
        .address = "127.0.0.1:0", .secret = code, .timeout = 600, .max_peers = 3, .max_rate = 1 << 28};
    if (!sides[HOST]) {
        tern_log_set_sink((TernLogSink){.write = discard});
        tern_join_code_make(code);
        sides[HOST] = tern_session_host(&desc);
        tern_session_accept(sides[HOST], Note);
        desc.address = tern_session_status(sides[HOST]).address;
        join(sides, BYSTANDER, &desc);
    }
    join(sides, SUBJECT, &desc);

    Scan input = {data, size, false}, bytes;
    for (unsigned action = 0, steps = 0; steps < 16 && next_step(&input, &action, &bytes); steps++) {
        if (action >= 0xf0) {
            greet_with(sides[action % 2 ? HOST : SUBJECT], bytes);
        } else {
            send_step(sides[action & 8 ? HOST : SUBJECT], action, bytes);
        }
        update(sides);
    }
    TERN_ASSERT(tern_session_send(sides[BYSTANDER], &(TernMessage){0}), "the bystander was dropped: %s",
                tern_session_status(sides[BYSTANDER]).text);
    while (!update(sides)) {
    }

    // Neither side waits for the other's goodbye, and the next input is not rationed for this one.
    Transport *host = &sides[HOST]->transport;
    tern_session_kick(sides[HOST], SUBJECT, NULL);
    for (size_t i = 0; i < host->connection_count; i++) {
        if (!host->connections[i].seated) {
            tern_connection_release(host, &host->connections[i]);
        }
    }
    host->gate->exchanges = (Allowance){0};
    tern_connection_release(&sides[SUBJECT]->transport, sides[SUBJECT]->transport.connections);
    tern_session_destroy(sides[SUBJECT]);
    return 0;
}

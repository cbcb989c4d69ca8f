// A client: joining, what the host says of the others, and getting back after a lost connection.
#include "net/net.h"
#include "net/session/session.h"

#include <sodium.h>
#include <stdio.h>

enum {
    TIMEOUTS_TO_JOIN = 3 // Once the host has answered at all.
};

// Everyone but itself or, with `keep_host`, the host.
static void forget_others(TernSession *session, TernNetReason reason, bool keep_host)
{
    for (uint32_t i = keep_host; i < session->status.seats; i++) {
        if (session->seats[i].taken && i != session->status.seat) {
            tern_session_tell_end(session, TERN_SESSION_LEFT, &session->seats[i].peer, reason, NULL);
            session->seats[i] = (Seat){0};
        }
    }
}

void tern_client_end(TernSession *session, TernNetReason reason, const char *text)
{
    if (session->status.state == TERN_SESSION_OFFLINE) {
        return;
    }
    text = tern_reason_text(reason, text);
    tern_net_clean_text(session->text, sizeof session->text, text, strlen(text));
    tern_transport_hang_up(&session->transport);
    tern_connection_close(&session->transport, session->transport.connections, reason, NULL);
    forget_others(session, reason, false);
    Seat *own = tern_session_seat(session, session->status.seat);
    tern_session_tell_end(session, TERN_SESSION_ENDED, own ? &own->peer : NULL, reason, session->text);
    if (own) {
        own->taken = false;
    }
    session->status.state = TERN_SESSION_OFFLINE;
    session->status.reason = reason;
}

void tern_session_reconnect(TernSession *session)
{
    TERN_ASSERT(!session->status.hosting, "only a client can reconnect");
    if (session->status.state == TERN_SESSION_ONLINE) {
        TernPeer *own = &session->seats[session->status.seat].peer;
        session->status.state = TERN_SESSION_RECONNECTING;
        session->dialled = session->transport.now;
        own->away = true;
        tern_session_tell(session, TERN_SESSION_AWAY, own);
        forget_others(session, TERN_NET_TIMED_OUT, false);
    }
    if (session->status.state != TERN_SESSION_OFFLINE) {
        tern_transport_dial(&session->transport);
    }
}

static void ended(void *user, Connection *connection, TernNetReason reason, const char *text)
{
    TernSession *session = user;
    const bool retry = session->desc.patience > 0 || session->status.state != TERN_SESSION_ONLINE;
    if (connection && reason == TERN_NET_TIMED_OUT && retry) {
        tern_session_reconnect(session);
    } else {
        tern_client_end(session, reason, text);
    }
}

static void say_hello(void *user, Connection *connection)
{
    TernSession *session = user;
    const TernVersion *versions = session->desc.versions;
    Wire *wire = session_begin(session, OP_HELLO);
    wire_bytes(wire, session->ticket, TICKET_SIZE);
    wire_text(wire, session->desc.name);
    wire_text(wire, session->room);
    wire_text(wire, session->desc.game);
    uint32_t count = 0;
    while (count < TERN_MAX_VERSIONS && versions[count].part) {
        count++;
    }
    wire_number(wire, count);
    for (size_t i = 0; i < count; i++) {
        wire_text(wire, versions[i].part);
        wire_text(wire, versions[i].version);
    }
    session_send(session, connection);
}

static bool take_welcome(TernSession *session, Connection *connection, Scan *scan)
{
    TernPeer own = {.seat = scan_number(scan, TERN_MAX_PEERS)};
    const uint32_t seats = scan_number(scan, TERN_MAX_PEERS + 1);
    const bool kept = scan_byte(scan);
    const uint32_t max_message = scan_number(scan, TERN_MAX_HOST_MESSAGE_BYTES),
                   max_rate = scan_number(scan, NET_MAX_RATE);
    scan_text(scan, own.name, sizeof own.name);
    scan_text(scan, own.room, sizeof own.room);
    if (!scan_done(scan) || own.seat == TERN_HOST || own.seat >= seats) {
        return false;
    }
    const bool returned = kept && own.seat == session->status.seat;
    tern_free(session->seats);
    session->seats = tern_alloc(seats * sizeof(Seat));
    session->seats[own.seat] = (Seat){.taken = true, .peer = own};
    session->status.state = TERN_SESSION_ONLINE;
    session->status.seat = own.seat;
    session->status.seats = seats;
    session->desc.max_message = max_message;
    // The other half is for unreliable messages and for what must be sent again.
    session->transport.send_rate = max_rate / 2.0;
    tern_name_copy(session->room, own.room);
    connection->seated = true;
    tern_session_tell(session, returned ? TERN_SESSION_RETURNED : TERN_SESSION_JOINED, &own);
    return true;
}

static bool take_peer(TernSession *session, Scan *scan)
{
    TernPeer peer = {.seat = scan_number(scan, session->status.seats - 1)};
    peer.away = scan_byte(scan);
    scan_text(scan, peer.name, sizeof peer.name);
    if (!scan_done(scan) || peer.seat == session->status.seat) {
        return false;
    }
    tern_name_copy(peer.room, peer.seat == TERN_HOST ? "" : session->room);
    const Seat was = session->seats[peer.seat];
    session->seats[peer.seat] = (Seat){.taken = true, .peer = peer};
    if (!was.taken) {
        tern_session_tell(session, TERN_SESSION_JOINED, &peer);
    }
    if (was.peer.away != peer.away) {
        tern_session_tell(session, peer.away ? TERN_SESSION_AWAY : TERN_SESSION_RETURNED, &peer);
    }
    return true;
}

static bool take_gone(TernSession *session, Scan *scan)
{
    Seat *seat = tern_session_seat(session, scan_number(scan, TERN_MAX_PEERS));
    const int reason = scan_byte(scan);
    if (!scan_done(scan) || !seat || seat->peer.seat == session->status.seat ||
        !tern_enum_name(TERN_TYPE(TernNetReason), reason)) {
        return false;
    }
    tern_session_tell_end(session, TERN_SESSION_LEFT, &seat->peer, (TernNetReason)reason, NULL);
    *seat = (Seat){0};
    return true;
}

static bool take_move(TernSession *session, Scan *scan)
{
    TernPeer *own = &session->seats[session->status.seat].peer;
    scan_text(scan, session->room, sizeof session->room);
    forget_others(session, TERN_NET_OTHER_ROOM, true);
    tern_name_copy(own->room, session->room);
    tern_session_tell(session, TERN_SESSION_MOVED, own);
    return scan_done(scan);
}

static bool take(TernSession *session, Connection *connection, Scan *scan, bool reliable)
{
    const SessionOp op = scan_byte(scan);
    if (!connection->seated) {
        // An unreliable message may pass the welcome.
        return !reliable || (op == OP_WELCOME && take_welcome(session, connection, scan));
    }
    switch (op) {
    case OP_RAW:
    case OP_TYPED:
        return tern_session_take_message(session, NULL, op, scan, reliable);
    case OP_PEER:
        return reliable && take_peer(session, scan);
    case OP_GONE:
        return reliable && take_gone(session, scan);
    case OP_MOVE:
        return reliable && take_move(session, scan);
    default:
        return false;
    }
}

static void received(void *user, Connection *connection, Scan scan, bool reliable)
{
    if (!take(user, connection, &scan, reliable)) {
        tern_connection_doom(connection, TERN_NET_BAD_MESSAGE, "the host sent a malformed message");
    }
}

static void give_up_joining(TernSession *session)
{
    if (session->transport.barred) {
        tern_client_end(session, TERN_NET_WRONG_SECRET,
                        "too many wrong join codes or passwords came from this address; try again in a minute");
        return;
    }
    char text[WIRE_TEXT_SIZE];
    snprintf(text, sizeof text, "no answer from %.200s", session->status.address);
    tern_client_end(session, TERN_NET_NO_ANSWER, text);
}

void tern_client_update(TernSession *session)
{
    const Transport *transport = &session->transport;
    const double waited = transport->now - session->dialled;
    const ENetPeer *peer = transport->connections->peer;
    if (session->status.state == TERN_SESSION_JOINING) {
        if (waited > transport->timeout * (transport->answered ? TIMEOUTS_TO_JOIN : 1)) {
            give_up_joining(session);
        }
    } else if (session->status.state == TERN_SESSION_RECONNECTING) {
        if (waited > (session->desc.patience > 0 ? session->desc.patience : transport->timeout)) {
            tern_client_end(session, TERN_NET_TIMED_OUT, NULL);
        }
    } else if (session->status.state == TERN_SESSION_ONLINE && peer) {
        session->seats[session->status.seat].peer.round_trip = (float)peer->roundTripTime / 1000;
    }
}

static bool aim(TernSession *session, const TernSessionDesc *desc)
{
    const TernLinkFaults faults = desc->faults;
    const char *address = desc->address;
    if (has_faults(faults)) {
        session->link = tern_bad_link_create(&(TernBadLinkDesc){.address = address, .faults = faults});
        if (!session->link) {
            return false;
        }
        address = tern_bad_link_address(session->link);
    }
    ENetAddress remote;
    return tern_address_parse(address, false, &remote) && tern_transport_aim(&session->transport, remote, desc->secret);
}

TernSession *tern_session_join(const TernSessionDesc *desc)
{
    TernSession *session = tern_session_new(desc, false);
    if (!session) {
        return NULL;
    }
    session->transport.handlers = (TransportHandlers){say_hello, received, ended, NULL, session};
    session->transport.max_message = TERN_MAX_HOST_MESSAGE_BYTES + ENVELOPE_SIZE;
    if (!aim(session, desc)) {
        tern_session_destroy(session);
        return NULL;
    }
    if (desc->ticket && desc->ticket[0]) {
        crypto_generichash(session->ticket, TICKET_SIZE, (const uint8_t *)desc->ticket, strlen(desc->ticket), NULL, 0);
    } else {
        randombytes_buf(session->ticket, TICKET_SIZE);
    }
    tern_name_copy(session->room, desc->room);
    session->status.state = TERN_SESSION_JOINING;
    session->status.address = tern_arena_text(&session->strings, desc->address);
    session->dialled = session->transport.now;
    tern_transport_dial(&session->transport);
    return session;
}

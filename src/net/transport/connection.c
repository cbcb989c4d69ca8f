// One connection's messages, limits and end.
#include "net/transport/transport.h"

#include <sodium.h>

enum {
    CHUNKS_AT_ONCE = 64, // About ENet's window. It walks its whole queue for each datagram, so the rest waits here.
    // How far past a lost chunk the sender goes. ENet would take no more, not even that chunk, if WAITING_DATA filled
    // up.
    CHUNKS_AHEAD = 1024,
    KEPT_BUFFER = 256 << 10,
    BURST_SECONDS = 2,
    LEAST_BURST = 128 << 10, // ENet may send a whole window twice.
    TIMEOUTS_TO_BE_SEATED = 3,
    CLOSING_SECONDS = 1,
};

static const double KEEPALIVE_SECONDS = 0.25, PACE_BURST_SECONDS = 0.25;

static void send_packet(Connection *connection, const void *data, size_t size)
{
    ENetPacket *packet = enet_packet_create(data, size, ENET_PACKET_FLAG_RELIABLE);
    if (packet && enet_peer_send(connection->peer, 0, packet) != 0) {
        enet_packet_destroy(packet);
    }
}

void tern_connection_doom(Connection *connection, TernNetReason reason, const char *text)
{
    if (!connection->reason) {
        connection->reason = reason;
        tern_net_clean_text(connection->text, sizeof connection->text, text, text ? strlen(text) : 0);
    }
}

void tern_connection_send(Connection *connection, const void *data, size_t size, bool reliable)
{
    if (connection->state != CONNECTION_OPEN || connection->reason) {
        return;
    }
    if (!reliable) {
        tern_loose_send(connection, data, size);
        return;
    }
    connection->largest = TERN_MAX(connection->largest, size);
    if (connection->outgoing.count - connection->sent_up_to + size > NET_BACKLOG + connection->largest) {
        tern_connection_doom(connection, TERN_NET_TOO_SLOW, NULL);
        return;
    }
    wire_number(&connection->outgoing, (uint32_t)size);
    wire_bytes(&connection->outgoing, data, size);
}

static void discard_start(Wire *wire, size_t size)
{
    wire->count -= size;
    if (size) {
        memmove(wire->items, wire->items + size, wire->count);
    }
    if (!wire->count && wire->capacity > KEPT_BUFFER) {
        tern_array_free(wire);
    }
}

// Chunks since the oldest that has not been acknowledged, including that.
static size_t chunks_open(const ENetPeer *peer)
{
    const ENetList *const lists[] = {&peer->outgoingCommands, &peer->sentReliableCommands};
    size_t most = 0;
    for (size_t i = 0; i < TERN_COUNT(lists); i++) {
        for (const ENetListNode *at = lists[i]->sentinel.next; at != &lists[i]->sentinel; at = at->next) {
            const ENetOutgoingCommand *command = (const ENetOutgoingCommand *)at;
            if (command->packet) {
                const uint16_t after = peer->channels->outgoingReliableSequenceNumber - command->reliableSequenceNumber;
                most = TERN_MAX(most, after + 1u);
            }
        }
    }
    return most;
}

void tern_connection_feed(Transport *transport, Connection *connection)
{
    Wire *outgoing = &connection->outgoing;
    if (!outgoing->count || !connection->peer || enet_list_size(&connection->peer->outgoingCommands) > CHUNKS_AT_ONCE ||
        chunks_open(connection->peer) > CHUNKS_AHEAD) {
        return;
    }
    const double rate = transport->send_rate;
    for (size_t i = 0; i < CHUNKS_AT_ONCE && connection->sent_up_to < outgoing->count; i++) {
        const size_t size = TERN_MIN(outgoing->count - connection->sent_up_to, NET_CHUNK);
        if (rate > 0) {
            if (!allowance_left(connection->pace, transport->real, rate * PACE_BURST_SECONDS, rate)) {
                break;
            }
            allowance_spend(&connection->pace, transport->real, (double)size, rate);
        }
        send_packet(connection, outgoing->items + connection->sent_up_to, size);
        connection->sent_up_to += size;
    }
    if (connection->sent_up_to >= outgoing->count / 2) {
        discard_start(outgoing, connection->sent_up_to);
        connection->sent_up_to = 0;
        connection->largest = TERN_MIN(connection->largest, outgoing->count);
    }
}

void tern_connection_charge(Transport *transport, Connection *connection, size_t cost)
{
    const double rate = transport->max_rate;
    if (rate > 0) {
        allowance_spend(&connection->intake, transport->real, (double)cost, rate);
        if (!allowance_left(connection->intake, transport->real, rate * BURST_SECONDS + LEAST_BURST, rate)) {
            tern_connection_doom(connection, TERN_NET_FLOODED, NULL);
        }
    }
}

// What came before the other side's goodbye still counts.
static bool is_listened_to(const Connection *connection)
{
    return connection->state == CONNECTION_OPEN && (!connection->reason || connection->theirs);
}

static void deliver(Transport *transport, Connection *connection, Scan message, bool reliable)
{
    tern_connection_charge(transport, connection, NET_PIECE_COST);
    connection->delivered_in = transport->updates;
    transport->handlers.received(transport->handlers.user, connection, message, reliable);
}

void tern_connection_receive(Transport *transport, Connection *connection, Scan packet, bool reliable)
{
    if (!is_listened_to(connection)) {
        return;
    }
    if (!reliable) {
        deliver(transport, connection, packet, false);
        return;
    }
    Wire *incoming = &connection->incoming;
    wire_bytes(incoming, packet.at, packet.left);
    size_t used = 0;
    while (used < incoming->count && is_listened_to(connection)) {
        Scan rest = {incoming->items + used, incoming->count - used, false};
        const size_t size = scan_number(&rest, UINT32_MAX);
        if (rest.failed ? incoming->count - used >= WIRE_NUMBER_SIZE : size > transport->max_message) {
            tern_connection_doom(connection, TERN_NET_BAD_MESSAGE, "a message was larger than the limit");
            used = incoming->count;
            break;
        }
        const Scan message = scan_part(&rest, size);
        if (message.failed) {
            break;
        }
        used = incoming->count - rest.left;
        deliver(transport, connection, message, true);
    }
    discard_start(incoming, used);
}

static void send_sealed(Transport *transport, Connection *connection, DatagramKind kind, size_t size)
{
    connection->spoke = transport->now;
    size = tern_seal(&connection->seal, kind, transport->datagram, size);
    tern_transport_send(transport, connection->address, transport->datagram, size);
}

void tern_connection_say_goodbye(Transport *transport, Connection *connection)
{
    uint8_t *body = transport->datagram + SEAL_HEADER_SIZE;
    const size_t length = strlen(connection->text);
    body[0] = (uint8_t)connection->reason;
    body[1] = (uint8_t)length;
    memcpy(body + 2, connection->text, length);
    send_sealed(transport, connection, DATAGRAM_CLOSE, 2 + length);
}

// ENet may hold a peer for a connection that it has not announced yet.
static void leave_enet(Transport *transport, Connection *connection)
{
    for (size_t i = 0; connection->connect_id && i < transport->enet->peerCount; i++) {
        if (transport->enet->peers[i].connectID == connection->connect_id) {
            transport->enet->peers[i].data = NULL;
            enet_peer_reset(&transport->enet->peers[i]);
        }
    }
    tern_map_remove(&transport->by_connect_id, connection->connect_id);
    connection->peer = NULL;
    connection->connect_id = 0;
    tern_array_free(&connection->loose);
    tern_array_free(&connection->incoming);
    tern_array_free(&connection->outgoing);
}

void tern_connection_release(Transport *transport, Connection *connection)
{
    leave_enet(transport, connection);
    sodium_memzero(connection, sizeof *connection);
}

static void finish_closing(Transport *transport, Connection *connection)
{
    leave_enet(transport, connection);
    connection->state = CONNECTION_CLOSED;
    connection->since = transport->now;
    for (int i = 0; i < NET_CLOSE_REPEATS; i++) {
        tern_connection_say_goodbye(transport, connection);
    }
}

void tern_connection_close(Transport *transport, Connection *connection, TernNetReason reason, const char *text)
{
    if (connection->state == CONNECTION_ADMITTED || connection->state == CONNECTION_OPEN) {
        tern_connection_doom(connection, reason, text);
        connection->state = CONNECTION_CLOSING;
        connection->since = transport->now;
    }
}

bool tern_connection_is_drained(const Connection *connection)
{
    const ENetPeer *peer = connection->peer;
    return !peer || connection->theirs ||
           (!connection->outgoing.count && !connection->loose.count && !chunks_open(peer));
}

static void tend_open(Transport *transport, Connection *connection)
{
    const double now = transport->now;
    if (now - connection->heard > transport->timeout ||
        (!connection->seated && now - connection->since > TIMEOUTS_TO_BE_SEATED * transport->timeout)) {
        tern_connection_doom(connection, TERN_NET_TIMED_OUT, NULL);
    }
    // Each chunk that comes out of order costs ENet a walk along those before it.
    if (connection->peer &&
        enet_list_size(&connection->peer->channels->incomingReliableCommands) > 2 * (size_t)CHUNKS_AHEAD) {
        tern_connection_doom(connection, TERN_NET_BAD_MESSAGE, NULL);
    }
    if (!connection->reason) {
        if (now - connection->spoke >= TERN_MIN(KEEPALIVE_SECONDS, transport->timeout / 4)) {
            send_sealed(transport, connection, DATAGRAM_ALIVE, 0);
        }
        return;
    }
    // A host gets the time to pass on a peer's last words while the others still know that peer.
    if (!connection->theirs || connection->delivered_in != transport->updates) {
        finish_closing(transport, connection);
        transport->handlers.ended(transport->handlers.user, connection, connection->reason, connection->text);
    }
}

void tern_connection_tend(Transport *transport, Connection *connection)
{
    const double age = transport->now - connection->since;
    switch (connection->state) {
    case CONNECTION_FREE:
        break;
    case CONNECTION_ADMITTED:
    case CONNECTION_OPEN:
        tend_open(transport, connection);
        break;
    case CONNECTION_CLOSING:
        if (age > CLOSING_SECONDS || tern_connection_is_drained(connection)) {
            finish_closing(transport, connection);
        }
        break;
    case CONNECTION_CLOSED:
        if (connection->theirs || age > transport->timeout) {
            tern_connection_release(transport, connection);
        }
        break;
    }
}

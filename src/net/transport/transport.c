// The socket's life, and one update.
#include "net/transport/transport.h"

#include <errno.h>
#include <fcntl.h>
#include <sodium.h>
#include <tern/core/log.h>

enum {
    DATAGRAMS_IN_UPDATE = 4096, // The rest waits in the socket, or is lost.
    ROUNDS_IN_UPDATE = 1024,
    WAITING_DATA = 4 << 20, // What ENet holds for a peer behind a lost datagram.
    SOCKET_BUFFER = 2 << 20,
    ENET_PATIENCE_MS = 60000, // For an acknowledgement. Silence is judged here, on a steady clock.
    FIRST_ROUND_TRIP_MS = 200,
    KNOCK_ANEW_SECONDS = 3,
    LAST_GOODBYES = 6, // Once the socket is closed, nothing repeats one that was lost.
};

static const double LONGEST_STEP = 1, LONGEST_WAIT = 0.1, REPEAT_SECONDS = 0.15, LINGER_SECONDS = 0.25;
static const double BUSY_WAIT = 0.005;

static void read_clock(Transport *transport)
{
    const double real = (double)tern_clock_ns() * 1e-9;
    transport->now += TERN_MIN(real - transport->real, TERN_MIN(LONGEST_STEP, transport->timeout / 4));
    transport->real = real;
}

static bool open_socket(Transport *transport, ENetAddress address, size_t slots)
{
    ENetHost *enet = transport->enet = enet_host_create(&address, slots, 1, 0, 0);
    if (!enet) {
        return tern_set_error("cannot listen on %s: %s", tern_address_text(address).text, strerror(errno));
    }
    enet->mtu = NET_MTU;
    enet->maximumPacketSize = NET_CHUNK;
    enet->maximumWaitingData = WAITING_DATA;
    enet->randomSeed = randombytes_uniform(INT32_MAX);
    enet_socket_set_option(enet->socket, ENET_SOCKOPT_BROADCAST, 0);
    enet_socket_set_option(enet->socket, ENET_SOCKOPT_RCVBUF, SOCKET_BUFFER);
    enet_socket_set_option(enet->socket, ENET_SOCKOPT_SNDBUF, SOCKET_BUFFER);
    fcntl(enet->socket, F_SETFD, FD_CLOEXEC);
    transport->sends_runs = tern_loose_can_send_runs(enet->socket);
    tern_datagrams_hook(transport);
    transport->connections = tern_alloc(slots * sizeof(Connection));
    transport->connection_count = slots;
    transport->now = 1; // Zero stands for long ago.
    read_clock(transport);
    return true;
}

bool tern_transport_listen(Transport *transport, ENetAddress *address, const char *secret, size_t peers)
{
    if (!open_socket(transport, *address, peers + NET_SPARE_SLOTS)) {
        return false;
    }
    address->port = transport->enet->address.port;
    transport->gate = TERN_NEW(Gate);
    return tern_gate_open(transport->gate, secret, transport->real);
}

bool tern_transport_aim(Transport *transport, ENetAddress remote, const char *secret)
{
    transport->remote = remote;
    transport->caller.secret = tern_text_copy(secret);
    return open_socket(transport, address_facing(remote), 1);
}

void tern_transport_dial(Transport *transport)
{
    tern_connection_release(transport, transport->connections);
    tern_caller_knock(&transport->caller);
    transport->knocked = transport->now;
    transport->called = 0;
}

void tern_transport_hang_up(Transport *transport)
{
    transport->caller.saying.size = 0;
}

static void keep_calling(Transport *transport)
{
    const Handshake *saying = &transport->caller.saying;
    Connection *connection = transport->connections;
    if (saying->size && transport->now - transport->knocked > KNOCK_ANEW_SECONDS) {
        tern_transport_dial(transport);
    }
    if (saying->size && transport->now - transport->called >= REPEAT_SECONDS) {
        transport->called = transport->now;
        tern_transport_send(transport, transport->remote, &saying->opening, saying->size);
    }
    if (connection->state == CONNECTION_ADMITTED && !connection->connect_id) {
        ENetPeer *peer = enet_host_connect(transport->enet, &transport->remote, 1, 0);
        if (peer) {
            peer->roundTripTime = FIRST_ROUND_TRIP_MS;
            connection->connect_id = peer->connectID;
            tern_map_set(&transport->by_connect_id, peer->connectID, 0);
        }
    }
}

static void connected(Transport *transport, ENetPeer *peer)
{
    uint64_t slot = 0;
    if (!tern_map_get(&transport->by_connect_id, peer->connectID, &slot)) {
        return;
    }
    Connection *connection = &transport->connections[slot];
    if (connection->state == CONNECTION_ADMITTED) {
        connection->state = CONNECTION_OPEN;
        connection->peer = peer;
        peer->data = connection;
        peer->mtu = NET_MTU;
        // Or the window would shrink to one chunk whenever a slow frame makes the round trip waver.
        peer->packetThrottleDeceleration = 0;
        enet_peer_timeout(peer, 0, ENET_PATIENCE_MS, ENET_PATIENCE_MS);
        transport->handlers.opened(transport->handlers.user, connection);
    }
}

static void handle(Transport *transport, const ENetEvent *event)
{
    Connection *connection = event->peer->data;
    if (event->type == ENET_EVENT_TYPE_CONNECT) {
        connected(transport, event->peer);
    } else if (event->type == ENET_EVENT_TYPE_RECEIVE) {
        if (connection) {
            tern_connection_receive(transport, connection,
                                    (Scan){event->packet->data, event->packet->dataLength, false}, true);
        }
        enet_packet_destroy(event->packet);
    } else if (connection) {
        event->peer->data = NULL;
        connection->peer = NULL;
        tern_connection_doom(connection, TERN_NET_TIMED_OUT, NULL);
    }
}

static bool is_readable(const Transport *transport, double wait)
{
    enet_uint32 condition = ENET_SOCKET_WAIT_RECEIVE;
    return enet_socket_wait(transport->enet->socket, &condition, (enet_uint32)(wait * 1000)) == 0 &&
           (condition & ENET_SOCKET_WAIT_RECEIVE);
}

// ENet stops reading at an empty or oversized datagram, and after a few hundred.
static void receive(Transport *transport)
{
    transport->datagrams = 0;
    for (int round = 0; round < ROUNDS_IN_UPDATE && transport->datagrams < DATAGRAMS_IN_UPDATE; round++) {
        ENetEvent event;
        for (int got = enet_host_service(transport->enet, &event, 0); got > 0;) {
            handle(transport, &event);
            got = enet_host_check_events(transport->enet, &event);
        }
        tern_loose_deliver(transport);
        if (!is_readable(transport, 0)) {
            break;
        }
    }
}

void tern_transport_flush(Transport *transport)
{
    if (!transport->gate) {
        keep_calling(transport);
    }
    for (size_t i = 0; i < transport->connection_count; i++) {
        tern_connection_feed(transport, &transport->connections[i]);
    }
    enet_host_flush(transport->enet);
    for (size_t i = 0; i < transport->connection_count; i++) {
        tern_loose_flush(transport, &transport->connections[i]);
    }
}

// Nothing would wake it for a resend, or for the next step of a connection's end.
static bool is_busy(const Transport *transport)
{
    for (size_t i = 0; i < transport->connection_count; i++) {
        const Connection *connection = &transport->connections[i];
        if ((connection->reason && connection->state != CONNECTION_CLOSED) || !tern_connection_is_drained(connection)) {
            return true;
        }
    }
    return false;
}

void tern_transport_update(Transport *transport, double wait)
{
    if (wait > 0) {
        tern_transport_flush(transport);
        is_readable(transport, TERN_MIN(wait, is_busy(transport) ? BUSY_WAIT : LONGEST_WAIT));
    }
    read_clock(transport);
    transport->updates++;
    if (transport->gate) {
        tern_gate_age(transport->gate, transport->real);
    }
    receive(transport);
    for (size_t i = 0; i < transport->connection_count; i++) {
        tern_connection_tend(transport, &transport->connections[i]);
    }
    tern_transport_flush(transport);
}

static bool any_closing(const Transport *transport)
{
    for (size_t i = 0; i < transport->connection_count; i++) {
        if (transport->connections[i].state == CONNECTION_CLOSING) {
            return true;
        }
    }
    return false;
}

static void close_all(Transport *transport, TernNetReason reason)
{
    tern_transport_hang_up(transport);
    read_clock(transport);
    const double end = transport->real + LINGER_SECONDS;
    for (bool first = true;; first = false) {
        for (size_t i = 0; i < transport->connection_count; i++) {
            tern_connection_close(transport, &transport->connections[i], reason, NULL);
        }
        if (!any_closing(transport) || transport->real >= end) {
            break;
        }
        tern_transport_update(transport, first ? 0 : BUSY_WAIT);
    }
    for (size_t i = 0; i < transport->connection_count; i++) {
        Connection *connection = &transport->connections[i];
        for (int k = 0; k < LAST_GOODBYES && connection->state >= CONNECTION_CLOSING && !connection->theirs; k++) {
            tern_connection_say_goodbye(transport, connection);
        }
        tern_connection_release(transport, connection);
    }
}

void tern_transport_free(Transport *transport, TernNetReason reason)
{
    if (transport->enet) {
        close_all(transport, reason);
        enet_host_destroy(transport->enet);
    }
    if (transport->gate) {
        sodium_memzero(transport->gate, sizeof *transport->gate);
    }
    tern_array_free(&transport->run);
    tern_array_free(&transport->arrived);
    tern_free(transport->gate);
    tern_free(transport->connections);
    tern_map_free(&transport->by_connect_id);
    tern_secret_free(transport->caller.secret);
    sodium_memzero(transport, sizeof *transport);
}

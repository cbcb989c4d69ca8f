// Connections that are authenticated and encrypted, with reliable and unreliable messages.
//
// ENet gives the reliability. Each of its datagrams is sealed whole on the way out, and opened and vetted before it
// sees it, so its headers cannot be forged and it never reads a stranger's bytes.
#ifndef TERN_NET_TRANSPORT_H
#define TERN_NET_TRANSPORT_H

#include "net/transport/handshake.h"
#include "net/wire.h"

#include <tern/net/session.h>

enum {
    NET_MTU = 1280,        // Of a datagram, before sealing.
    NET_CHUNK = 1240,      // The most that ENet sends without cutting it up.
    NET_PIECE_COST = 32,   // What each datagram, command and message counts as against a rate, besides its bytes.
    NET_BACKLOG = 4 << 20, // Reliable bytes that may wait for a peer, besides the largest message among them.
    NET_SPARE_SLOTS = 32,  // For those who are joining, being refused or leaving.
    NET_CLOSE_REPEATS = 3,
};

typedef enum ConnectionState {
    CONNECTION_FREE,
    CONNECTION_ADMITTED, // It has keys, and ENet is connecting.
    CONNECTION_OPEN,
    CONNECTION_CLOSING, // Its last reliable messages are on their way.
    CONNECTION_CLOSED,  // It answers anything with its goodbye, in case that was lost.
} ConnectionState;

typedef struct Connection {
    ConnectionState state;
    uint32_t seat; // The session's to set. Until it sets `seated`, the connection has a short time to live.
    bool seated;
    ENetAddress address;
    Seal seal;
    Admission admission;
    uint32_t connect_id; // ENet's name for the connection.
    ENetPeer *peer;
    double since, heard, spoke;

    Wire loose; // Unreliable messages, until the next flush.
    // Reliable messages are one stream, each behind its size.
    Wire incoming, outgoing;
    size_t sent_up_to, largest;
    Allowance intake, pace;
    uint64_t delivered_in; // The update that last gave the session a message.

    // An end that has been decided, but not yet acted on, or else the goodbye.
    TernNetReason reason;
    bool theirs;
    char text[WIRE_TEXT_SIZE];
} Connection;

typedef struct TransportHandlers {
    void (*opened)(void *user, Connection *connection);
    void (*received)(void *user, Connection *connection, Scan message, bool reliable);
    // Not after tern_connection_close. `connection` is null if the handshake was refused.
    void (*ended)(void *user, Connection *connection, TernNetReason reason, const char *text);
    void (*stranger_refused)(void *user, ENetAddress address);
    void *user;
} TransportHandlers;

typedef struct Transport {
    TransportHandlers handlers;
    double timeout;
    size_t max_message;
    double max_rate;  // Of what each connection receives. Zero for any.
    double send_rate; // Of its reliable messages. Zero for any.

    ENetHost *enet;
    Connection *connections;
    size_t connection_count;
    TernMap by_connect_id;
    // Seconds. `now` leaves out this process's own long pauses, which are no silence of the other side's.
    double now, real;
    uint64_t updates, bytes_sent, bytes_received, ignored;
    size_t datagrams; // In this update.

    Gate *gate; // Null on a client, which has the rest.
    Caller caller;
    ENetAddress remote;
    double knocked, called;
    bool answered, barred;

    bool sends_runs;
    Wire run, arrived; // Of unreliable messages.
    uint8_t datagram[ENET_PROTOCOL_MAXIMUM_MTU + 2 * SEAL_OVERHEAD];
} Transport;

// transport.c. The caller fills in the first group of fields.

bool tern_transport_listen(Transport *transport, ENetAddress *address, const char *secret, size_t peers);
bool tern_transport_aim(Transport *transport, ENetAddress remote, const char *secret);
// Forgets the connection, and knocks until there is another or tern_transport_hang_up.
void tern_transport_dial(Transport *transport);
void tern_transport_hang_up(Transport *transport);
void tern_transport_update(Transport *transport, double wait);
void tern_transport_flush(Transport *transport);
// Closes what is open for this reason, and frees everything. No handler is called.
void tern_transport_free(Transport *transport, TernNetReason reason);

// connection.c

void tern_connection_send(Connection *connection, const void *data, size_t size, bool reliable);
void tern_connection_close(Transport *transport, Connection *connection, TernNetReason reason, const char *text);
// Ends it, and calls `ended`, once that is safe.
void tern_connection_doom(Connection *connection, TernNetReason reason, const char *text);
void tern_connection_charge(Transport *transport, Connection *connection, size_t cost);
void tern_connection_receive(Transport *transport, Connection *connection, Scan packet, bool reliable);
// Hands ENet what it has room for.
void tern_connection_feed(Transport *transport, Connection *connection);
void tern_connection_tend(Transport *transport, Connection *connection);
void tern_connection_say_goodbye(Transport *transport, Connection *connection);
bool tern_connection_is_drained(const Connection *connection);
void tern_connection_release(Transport *transport, Connection *connection);

// loose.c

bool tern_loose_can_send_runs(ENetSocket socket);
void tern_loose_send(Connection *connection, const void *data, size_t size);
void tern_loose_flush(Transport *transport, Connection *connection);
// They wait until ENet has given up the reliable messages that came before them.
void tern_loose_keep(Transport *transport, const Connection *connection, Scan body);
void tern_loose_deliver(Transport *transport);

// datagrams.c

void tern_datagrams_hook(Transport *transport);
void tern_transport_send(Transport *transport, ENetAddress to, const void *data, size_t size);

#endif

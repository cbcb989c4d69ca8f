// Between the socket and ENet. Its `intercept` sees each datagram that comes, and its `checksum` each that goes.
#include "net/transport/transport.h"

#include <sodium.h>
#include <stdio.h>
#include <tern/core/log.h>

enum {
    CHECKSUM_SIZE = sizeof(enet_uint32),
    NO_PEER = ENET_PROTOCOL_MAXIMUM_PEER_ID,
};

static const double GOODBYE_PAUSE = 0.05;

static Transport *transport_of(const ENetHost *enet)
{
    return enet->compressor.context;
}

void tern_transport_send(Transport *transport, ENetAddress to, const void *data, size_t size)
{
    transport->bytes_sent += tern_datagram_send(transport->enet->socket, to, data, size);
}

// Where the checksum will go, ENet has put the connection's id. What this leaves in the host's buffers is what it
// sends.
static enet_uint32 seal_outgoing(const ENetBuffer *buffers, size_t count)
{
    // One that came in is a single buffer, and its seal has done a checksum's work.
    if (count == 1) {
        return 0;
    }
    ENetHost *enet = (ENetHost *)((char *)buffers - offsetof(ENetHost, buffers));
    Transport *transport = transport_of(enet);
    uint8_t *body = transport->datagram + SEAL_HEADER_SIZE;
    size_t size = 0;
    for (size_t i = 0; i < count; i++) {
        TERN_ASSERT(size + buffers[i].dataLength <= sizeof transport->datagram - SEAL_OVERHEAD, "ENet passed its MTU");
        memcpy(body + size, buffers[i].data, buffers[i].dataLength);
        size += buffers[i].dataLength;
    }
    uint32_t id = 0;
    uint64_t slot = 0;
    memcpy(&id, body + buffers[0].dataLength - CHECKSUM_SIZE, sizeof id);
    if (transport->gate && !tern_map_get(&transport->by_connect_id, id, &slot)) {
        size = 0;
    } else {
        transport->connections[slot].spoke = transport->now;
        size = tern_seal(&transport->connections[slot].seal, DATAGRAM_DATA, transport->datagram, size);
    }
    transport->bytes_sent += size;
    enet->buffers[0] = (ENetBuffer){.data = transport->datagram, .dataLength = size};
    enet->bufferCount = 1;
    return 0;
}

// A host lets each connection make one peer of ENet's, under an id that no other has.
static bool vet_connect(Transport *transport, Connection *connection, Scan *commands)
{
    const uint8_t *bytes = scan_bytes(commands, sizeof(ENetProtocolConnect));
    if (!bytes || !transport->gate) {
        return false;
    }
    uint32_t id = 0;
    memcpy(&id, bytes + offsetof(ENetProtocolConnect, connectID), sizeof id);
    if (!connection->connect_id && id && !tern_map_get(&transport->by_connect_id, id, NULL)) {
        connection->connect_id = id;
        tern_map_set(&transport->by_connect_id, id, connection->seal.slot);
    }
    return id && id == connection->connect_id;
}

static bool vet_data(Scan *commands)
{
    ENetProtocolSendReliable command = {0};
    const uint8_t *header = scan_bytes(commands, sizeof command);
    if (header) {
        memcpy(&command, header, sizeof command);
    }
    const size_t size = ENET_NET_TO_HOST_16(command.dataLength);
    return size && size <= NET_CHUNK && scan_bytes(commands, size);
}

// Only what this module's own ENet sends. Fragments above all would let a peer claim memory that it has not paid for.
static bool vet_command(Transport *transport, Connection *connection, Scan *commands)
{
    switch (commands->at[0] & ENET_PROTOCOL_COMMAND_MASK) {
    case ENET_PROTOCOL_COMMAND_ACKNOWLEDGE:
        return scan_bytes(commands, sizeof(ENetProtocolAcknowledge));
    case ENET_PROTOCOL_COMMAND_CONNECT:
        return vet_connect(transport, connection, commands);
    case ENET_PROTOCOL_COMMAND_VERIFY_CONNECT:
        return scan_bytes(commands, sizeof(ENetProtocolVerifyConnect));
    case ENET_PROTOCOL_COMMAND_PING:
        return scan_bytes(commands, sizeof(ENetProtocolPing));
    case ENET_PROTOCOL_COMMAND_BANDWIDTH_LIMIT:
        return scan_bytes(commands, sizeof(ENetProtocolBandwidthLimit));
    case ENET_PROTOCOL_COMMAND_SEND_RELIABLE:
        return vet_data(commands);
    default:
        return false;
    }
}

static bool vet(Transport *transport, Connection *connection, uint8_t *body, size_t size)
{
    Scan scan = {body, size, false};
    const unsigned high = scan_byte(&scan), head = high << 8 | scan_byte(&scan), peer = head & NO_PEER;
    scan_bytes(&scan, head & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME ? sizeof(enet_uint16) : 0);
    const size_t checksum_at = size - scan.left;
    bool fine = scan_bytes(&scan, CHECKSUM_SIZE) && !(head & ENET_PROTOCOL_HEADER_FLAG_COMPRESSED);
    if (fine && peer != NO_PEER) {
        fine = connection->connect_id && peer < transport->enet->peerCount &&
               transport->enet->peers[peer].connectID == connection->connect_id;
    }
    size_t count = 0;
    for (; fine && scan.left; count++) {
        fine = count < ENET_PROTOCOL_MAXIMUM_PACKET_COMMANDS && vet_command(transport, connection, &scan);
    }
    tern_connection_charge(transport, connection, count * NET_PIECE_COST);
    if (!fine) {
        tern_connection_doom(connection, TERN_NET_BAD_MESSAGE, NULL);
        return false;
    }
    memset(body + checksum_at, 0, CHECKSUM_SIZE);
    return true;
}

static void hear_goodbye(Connection *connection, Scan scan)
{
    char text[WIRE_TEXT_SIZE];
    const int reason = scan_byte(&scan);
    scan_text(&scan, text, sizeof text);
    const bool known = reason && tern_enum_name(TERN_TYPE(TernNetReason), reason);
    // It excuses nothing that came before it.
    connection->theirs |= !connection->reason || connection->state >= CONNECTION_CLOSING;
    tern_connection_doom(connection, known ? (TernNetReason)reason : TERN_NET_BAD_MESSAGE, text);
}

static Connection *open_sealed(Transport *transport, ENetAddress from, uint8_t *datagram, size_t size)
{
    if (size < SEAL_OVERHEAD) {
        return NULL;
    }
    const size_t slot = transport->gate ? tern_sealed_slot(datagram) : 0;
    Connection *connection = slot < transport->connection_count ? &transport->connections[slot] : NULL;
    // A host with several addresses may answer from another than the one that was called.
    const bool expected = connection && connection->state != CONNECTION_FREE &&
                          (!transport->gate || address_equal(connection->address, from));
    return expected && tern_unseal(&connection->seal, datagram, size) ? connection : NULL;
}

static bool take_sealed(Transport *transport, Connection *connection, uint8_t *datagram, size_t size)
{
    uint8_t *body = datagram + SEAL_HEADER_SIZE;
    connection->heard = transport->now;
    tern_connection_charge(transport, connection, size + NET_PIECE_COST);
    if (datagram[0] == DATAGRAM_CLOSE) {
        hear_goodbye(connection, (Scan){body, size - SEAL_OVERHEAD, false});
    } else if (connection->state == CONNECTION_CLOSED) {
        if (transport->now - connection->spoke >= GOODBYE_PAUSE) {
            tern_connection_say_goodbye(transport, connection);
        }
    } else if (datagram[0] == DATAGRAM_LOOSE && !connection->reason) {
        tern_loose_keep(transport, connection, (Scan){body, size - SEAL_OVERHEAD, false});
    } else if (datagram[0] == DATAGRAM_DATA && (!connection->reason || connection->state == CONNECTION_CLOSING)) {
        return vet(transport, connection, body, size - SEAL_OVERHEAD);
    }
    return false;
}

static void admit(const Transport *transport, Connection *connection, ENetAddress address, const Seal *seal)
{
    *connection = (Connection){.state = CONNECTION_ADMITTED, .address = address, .seal = *seal};
    connection->since = connection->heard = connection->spoke = transport->now;
}

// The connection that this proof has made already, or else a free one, or else one that only repeats its goodbye.
static Connection *place_for(Transport *transport, const Opening *opening, bool *repeated)
{
    Connection *place = NULL;
    for (size_t i = 0; i < transport->connection_count; i++) {
        Connection *connection = &transport->connections[i];
        if (connection->state && memcmp(connection->admission.opening.nonce, opening->nonce, NONCE_SIZE) == 0) {
            *repeated = true;
            return connection;
        }
        const bool usable = connection->state == CONNECTION_FREE || connection->state == CONNECTION_CLOSED;
        place = usable && (!place || place->state > connection->state) ? connection : place;
    }
    return place;
}

static bool answer_stranger(Transport *transport, ENetAddress from, const Handshake *asked)
{
    bool repeated = false;
    const bool proof = asked->opening.kind == DATAGRAM_PROOF && asked->size == sizeof(Proof);
    Connection *place = proof ? place_for(transport, &asked->opening, &repeated) : NULL;
    if (repeated) {
        const bool waiting = place->state == CONNECTION_ADMITTED && address_equal(place->address, from);
        if (waiting) {
            tern_transport_send(transport, from, &place->admission, sizeof place->admission);
        }
        return waiting;
    }
    Handshake answer;
    Seal seal = {.slot = (uint16_t)(place ? place - transport->connections : 0)};
    const GateResult result =
        tern_gate_answer(transport->gate, transport->real, from, asked, &answer, place ? &seal : NULL);
    if (result == GATE_IGNORED) {
        return false;
    }
    tern_transport_send(transport, from, &answer.opening, answer.size);
    if (result == GATE_WRONG_SECRET) {
        transport->handlers.stranger_refused(transport->handlers.user, from);
    } else if (result == GATE_ADMITTED && place) {
        admit(transport, place, from, &seal);
        place->admission = answer.admission;
        sodium_memzero(&seal, sizeof seal);
    }
    return true;
}

static void refused(Transport *transport, TernNetReason reason, const char *text)
{
    transport->caller.saying.size = 0;
    transport->handlers.ended(transport->handlers.user, NULL, reason, text);
}

static bool hear_host(Transport *transport, const Handshake *heard)
{
    Seal seal;
    char text[WIRE_TEXT_SIZE];
    switch (tern_caller_hear(&transport->caller, heard, &seal)) {
    case CALL_IGNORED:
        return false;
    case CALL_CHALLENGED:
        transport->answered = true;
        transport->called = 0;
        break;
    case CALL_ADMITTED:
        admit(transport, transport->connections, transport->remote, &seal);
        sodium_memzero(&seal, sizeof seal);
        break;
    case CALL_BARRED:
        transport->barred = true;
        break;
    case CALL_WRONG_SECRET:
        refused(transport, TERN_NET_WRONG_SECRET, "");
        break;
    case CALL_OTHER_PROTOCOL:
        snprintf(text, sizeof text, "the host speaks version %d of the network protocol, and this program version %d",
                 heard->opening.protocol, NET_PROTOCOL);
        refused(transport, TERN_NET_OTHER_PROTOCOL, text);
        break;
    case CALL_FAILED:
        refused(transport, TERN_NET_LEFT, tern_error());
        break;
    }
    return true;
}

// One from the socket. Returns whether it now holds, behind the seal's header, a datagram for ENet.
static bool take_datagram(Transport *transport, ENetAddress *from, uint8_t *datagram, size_t size)
{
    transport->datagrams++;
    transport->bytes_received += size;
    if (size && datagram[0] >= DATAGRAM_DATA) {
        Connection *connection = open_sealed(transport, *from, datagram, size);
        transport->ignored += !connection;
        *from = connection ? connection->address : *from;
        return connection && take_sealed(transport, connection, datagram, size);
    }
    const Handshake handshake = tern_handshake_read(datagram, size);
    const bool used =
        transport->gate ? answer_stranger(transport, *from, &handshake) : hear_host(transport, &handshake);
    transport->ignored += !used;
    return false;
}

static int intercept(ENetHost *enet, ENetEvent *event)
{
    (void)event;
    if (!take_datagram(transport_of(enet), &enet->receivedAddress, enet->receivedData, enet->receivedDataLength)) {
        return 1;
    }
    enet->receivedData += SEAL_HEADER_SIZE;
    enet->receivedDataLength -= SEAL_OVERHEAD;
    return 0;
}

void tern_datagrams_hook(Transport *transport)
{
    // A host has no other place for a pointer. Without functions, the compressor does nothing.
    transport->enet->compressor.context = transport;
    transport->enet->checksum = seal_outgoing;
    transport->enet->intercept = intercept;
}

// Unreliable messages. The seal already refuses doubles, so they need nothing of ENet's, and pass it by: a datagram
// holds as many as fit, each behind its size. Where the system can, a run of equal datagrams takes one call.
#include "net/transport/transport.h"

#ifdef __linux__
#include <errno.h>
#include <netinet/udp.h>
#endif

enum {
    MAX_RUN = 48, // Datagrams, which together must stay under 64 KiB.
    SIZE_BYTES = sizeof(uint16_t),
};

void tern_loose_send(Connection *connection, const void *data, size_t size)
{
    TERN_ASSERT(size + SIZE_BYTES <= NET_MTU, "an unreliable message must fit a datagram");
    if (connection->loose.count < NET_BACKLOG) {
        wire_bytes(&connection->loose, &(uint16_t){(uint16_t)size}, SIZE_BYTES);
        wire_bytes(&connection->loose, data, size);
    }
}

static size_t scan_size(Scan *scan)
{
    const size_t low = scan_byte(scan);
    return low | (size_t)scan_byte(scan) << 8;
}

#ifdef UDP_SEGMENT
bool tern_loose_can_send_runs(ENetSocket socket)
{
    return setsockopt(socket, IPPROTO_UDP, UDP_SEGMENT, &(int){0}, sizeof(int)) == 0;
}

static bool send_at_once(Transport *transport, ENetAddress to, size_t each)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_port = htons(to.port), .sin_addr.s_addr = to.host};
    struct iovec bytes = {transport->run.items, transport->run.count};
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(uint16_t))] = {0};
    const struct msghdr message = {.msg_name = &address,
                                   .msg_namelen = sizeof address,
                                   .msg_iov = &bytes,
                                   .msg_iovlen = 1,
                                   .msg_control = control,
                                   .msg_controllen = sizeof control};
    struct cmsghdr *option = CMSG_FIRSTHDR(&message);
    *option =
        (struct cmsghdr){.cmsg_len = CMSG_LEN(sizeof(uint16_t)), .cmsg_level = IPPROTO_UDP, .cmsg_type = UDP_SEGMENT};
    memcpy(CMSG_DATA(option), &(uint16_t){(uint16_t)each}, sizeof(uint16_t));
    if (sendmsg(transport->enet->socket, &message, MSG_NOSIGNAL) >= 0) {
        transport->bytes_sent += transport->run.count;
        return true;
    }
    // The network's card cannot do it.
    transport->sends_runs &= errno != EIO;
    return false;
}
#else
bool tern_loose_can_send_runs(ENetSocket socket)
{
    (void)socket;
    return false;
}

static bool send_at_once(Transport *transport, ENetAddress to, size_t each)
{
    (void)transport, (void)to, (void)each;
    return false;
}
#endif

// All but the last have `each` bytes.
static void send_run(Transport *transport, ENetAddress to, size_t each)
{
    Wire *run = &transport->run;
    if (run->count <= each || !transport->sends_runs || !send_at_once(transport, to, each)) {
        for (size_t at = 0; at < run->count; at += each) {
            tern_transport_send(transport, to, run->items + at, TERN_MIN(each, run->count - at));
        }
    }
    run->count = 0;
}

// The bytes of as many whole messages as fit a datagram.
static size_t next_body(Scan waiting)
{
    size_t body = 0;
    while (waiting.left) {
        const size_t size = scan_size(&waiting);
        if (body + SIZE_BYTES + size > NET_MTU) {
            break;
        }
        scan_bytes(&waiting, size);
        body += SIZE_BYTES + size;
    }
    return body;
}

void tern_loose_flush(Transport *transport, Connection *connection)
{
    Wire *run = &transport->run;
    size_t each = 0;
    for (Scan waiting = {connection->loose.items, connection->loose.count, false}; waiting.left;) {
        const size_t body = next_body(waiting), size = body + SEAL_OVERHEAD;
        if (run->count && (size > each || run->count % each || run->count == each * MAX_RUN)) {
            send_run(transport, connection->address, each);
        }
        each = run->count ? each : size;
        uint8_t *datagram = wire_grow(run, size);
        memcpy(datagram + SEAL_HEADER_SIZE, scan_bytes(&waiting, body), body);
        tern_seal(&connection->seal, DATAGRAM_LOOSE, datagram, body);
        connection->spoke = transport->now;
    }
    send_run(transport, connection->address, each);
    connection->loose.count = 0;
}

void tern_loose_keep(Transport *transport, const Connection *connection, Scan body)
{
    wire_number(&transport->arrived, (uint32_t)(connection - transport->connections));
    wire_number(&transport->arrived, (uint32_t)body.left);
    wire_bytes(&transport->arrived, body.at, body.left);
}

void tern_loose_deliver(Transport *transport)
{
    for (Scan arrived = {transport->arrived.items, transport->arrived.count, false}; arrived.left;) {
        Connection *connection = &transport->connections[scan_number(&arrived, UINT32_MAX)];
        for (Scan body = scan_part(&arrived, scan_number(&arrived, UINT32_MAX)); body.left;) {
            const Scan message = scan_part(&body, scan_size(&body));
            if (message.failed) {
                tern_connection_doom(connection, TERN_NET_BAD_MESSAGE, NULL);
            } else {
                tern_connection_receive(transport, connection, message, false);
            }
        }
    }
    transport->arrived.count = 0;
}

// Addresses as people write them, and the sockets behind them.
#ifndef TERN_NET_ADDRESS_H
#define TERN_NET_ADDRESS_H

#include <enet/enet.h>
#include <tern/core/base.h>

typedef struct AddressText {
    char text[sizeof "255.255.255.255:65535"];
} AddressText;

// Starts ENet and libsodium. Any thread, any number of times.
bool tern_net_start_libraries(void);
// "HOST:PORT" or, for listening, also "PORT". It may wait for the system to look the name up.
bool tern_address_parse(const char *text, bool listening, ENetAddress *address);
AddressText tern_address_text(ENetAddress address);

static inline bool address_equal(ENetAddress a, ENetAddress b)
{
    return a.host == b.host && a.port == b.port;
}

static inline bool address_is_loopback(ENetAddress address)
{
    return ENET_NET_TO_HOST_32(address.host) >> 24 == 127;
}

// Where to bind a socket that talks to `remote`: one for a host on this machine cannot be reached from outside.
static inline ENetAddress address_facing(ENetAddress remote)
{
    return (ENetAddress){address_is_loopback(remote) ? ENET_HOST_TO_NET_32(0x7f000001) : ENET_HOST_ANY, 0};
}

// A datagram that the system cannot take is lost like any other. Returns the bytes that went.
size_t tern_datagram_send(ENetSocket socket, ENetAddress to, const void *data, size_t size);

#endif

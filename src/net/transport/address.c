#include "net/transport/address.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tern/core/log.h>

enum {
    MAX_HOST_NAME = 253
};

bool tern_net_start_libraries(void)
{
    return (sodium_init() >= 0 && enet_initialize() == 0) || tern_set_error("libsodium or ENet cannot start");
}

// An error repeats the text only once it has the form of an address, since a secret may have been put in its place.
bool tern_address_parse(const char *text, bool listening, ENetAddress *address)
{
    text = text ? text : "";
    const char *colon = strchr(text, ':'), *port = colon ? colon + 1 : text;
    const size_t digits = strspn(port, "0123456789"), length = colon ? (size_t)(colon - text) : 0;
    if (strchr(port, ':')) {
        return tern_set_error("an address has one colon, as in 192.0.2.1:7777; IPv6 is not supported");
    }
    if (!digits || port[digits] || length > MAX_HOST_NAME || (!length && !listening)) {
        return tern_set_error(listening ? "the address to host at is PORT or IP:PORT, such as 7777"
                                        : "the address to join is HOST:PORT, such as 192.0.2.1:7777");
    }
    const unsigned long number = strtoul(port, NULL, 10);
    if (number > UINT16_MAX || (!number && !listening)) {
        return tern_set_error("a port is a number from %d to 65535", !listening);
    }
    char name[MAX_HOST_NAME + 1] = {0};
    memcpy(name, text, length);
    *address = (ENetAddress){ENET_HOST_ANY, (enet_uint16)number};
    if (length && enet_address_set_host_ip(address, name) != 0 && enet_address_set_host(address, name) != 0) {
        return tern_set_error("%s: no IPv4 address is known for this name", name);
    }
    return true;
}

AddressText tern_address_text(ENetAddress address)
{
    uint8_t parts[4];
    memcpy(parts, &address.host, sizeof parts);
    AddressText result;
    snprintf(result.text, sizeof result.text, "%d.%d.%d.%d:%d", parts[0], parts[1], parts[2], parts[3], address.port);
    return result;
}

size_t tern_datagram_send(ENetSocket socket, ENetAddress to, const void *data, size_t size)
{
    const ENetBuffer buffer = {.data = (void *)data, .dataLength = size};
    return enet_socket_send(socket, &to, &buffer, 1) > 0 ? size : 0;
}

// Sealed datagrams: a kind, the connection's slot and a counter in the clear, then ChaCha20-Poly1305 over the rest.
#ifndef TERN_NET_SEAL_H
#define TERN_NET_SEAL_H

#include "net/transport/secret.h"

// A datagram's first byte.
typedef enum DatagramKind {
    DATAGRAM_KNOCK = 1,
    DATAGRAM_OTHER_PROTOCOL, // These two never change their numbers.
    DATAGRAM_CHALLENGE,
    DATAGRAM_PROOF,
    DATAGRAM_ADMISSION,
    DATAGRAM_WRONG_SECRET,
    DATAGRAM_BARRED,
    DATAGRAM_DATA = 16, // From here on they are sealed. This one holds a datagram of ENet's.
    DATAGRAM_ALIVE,
    DATAGRAM_CLOSE,
    DATAGRAM_LOOSE, // Unreliable messages.
} DatagramKind;

enum {
    SEAL_HEADER_SIZE = 9,
    SEAL_OVERHEAD = SEAL_HEADER_SIZE + 16,
    SEAL_WINDOW = 1024, // A datagram that so many have passed is taken for a replay.
};

typedef struct Seal {
    uint8_t send_key[NET_KEY_SIZE], receive_key[NET_KEY_SIZE];
    uint16_t slot;
    uint64_t sent, newest;
    uint64_t seen[SEAL_WINDOW / 64];
} Seal;

// Seals in place the `size` bytes that follow the room for the header, and returns the datagram's size.
size_t tern_seal(Seal *seal, DatagramKind kind, uint8_t *datagram, size_t size);
// Of a datagram that has at least SEAL_OVERHEAD bytes.
uint16_t tern_sealed_slot(const uint8_t *datagram);
// Opens it in place. False if it is forged, damaged, too old or has come before.
bool tern_unseal(Seal *seal, uint8_t *datagram, size_t size);

#endif

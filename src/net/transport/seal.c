#include "net/transport/seal.h"

#include <sodium.h>
#include <string.h>

enum {
    SLOT_AT = 1,
    COUNTER_AT = 3,
    COUNTER_SIZE = SEAL_HEADER_SIZE - COUNTER_AT, // Enough for a million datagrams a second over eight years.
};

size_t tern_seal(Seal *seal, DatagramKind kind, uint8_t *datagram, size_t size)
{
    uint8_t nonce[crypto_aead_chacha20poly1305_IETF_NPUBBYTES] = {0}, *body = datagram + SEAL_HEADER_SIZE;
    seal->sent++;
    memcpy(nonce, &seal->sent, sizeof seal->sent);
    datagram[0] = (uint8_t)kind;
    memcpy(datagram + SLOT_AT, &seal->slot, sizeof seal->slot);
    memcpy(datagram + COUNTER_AT, nonce, COUNTER_SIZE);
    crypto_aead_chacha20poly1305_ietf_encrypt(body, NULL, body, size, datagram, SEAL_HEADER_SIZE, NULL, nonce,
                                              seal->send_key);
    return size + SEAL_OVERHEAD;
}

uint16_t tern_sealed_slot(const uint8_t *datagram)
{
    return (uint16_t)(datagram[SLOT_AT] | datagram[SLOT_AT + 1] << 8);
}

static uint64_t *word_of(Seal *seal, uint64_t counter)
{
    return &seal->seen[counter % SEAL_WINDOW / 64];
}

static uint64_t bit_of(uint64_t counter)
{
    return (uint64_t)1 << counter % 64;
}

bool tern_unseal(Seal *seal, uint8_t *datagram, size_t size)
{
    if (size < SEAL_OVERHEAD) {
        return false;
    }
    uint8_t nonce[crypto_aead_chacha20poly1305_IETF_NPUBBYTES] = {0}, *body = datagram + SEAL_HEADER_SIZE;
    uint64_t counter = 0;
    memcpy(nonce, datagram + COUNTER_AT, COUNTER_SIZE);
    memcpy(&counter, nonce, sizeof counter);
    const bool stale = counter <= seal->newest &&
                       (seal->newest - counter >= SEAL_WINDOW || (*word_of(seal, counter) & bit_of(counter)));
    if (stale || crypto_aead_chacha20poly1305_ietf_decrypt(body, NULL, NULL, body, size - SEAL_HEADER_SIZE, datagram,
                                                           SEAL_HEADER_SIZE, nonce, seal->receive_key) != 0) {
        return false;
    }
    if (counter >= seal->newest + SEAL_WINDOW) {
        memset(seal->seen, 0, sizeof seal->seen);
        seal->newest = counter;
    }
    while (seal->newest < counter) {
        seal->newest++;
        *word_of(seal, seal->newest) &= ~bit_of(seal->newest);
    }
    *word_of(seal, counter) |= bit_of(counter);
    return true;
}

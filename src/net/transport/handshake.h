// The four datagrams by which both sides show that they know the secret, and agree on keys. No socket is touched here.
//
// A knock gets a challenge, for which the host keeps nothing and which is no larger. The proof returns the challenge's
// cookie, so its address is real before the host spends a key exchange on it. Its tag depends on that exchange as well
// as on the secret, so one who only listens has nothing to test guesses against. The admission brings fresh bytes into
// the keys, so that a replayed proof leads to none that were used before.
#ifndef TERN_NET_HANDSHAKE_H
#define TERN_NET_HANDSHAKE_H

#include "net/transport/address.h"
#include "net/transport/allowance.h"
#include "net/transport/seal.h"

enum {
    NET_PROTOCOL = 1,
    NONCE_SIZE = 16,
    GATE_BUCKETS = 1024,
    GUESS_BURST = 10, // Wrong secrets from one address, after which it gets one in GUESS_SECONDS.
    GUESS_SECONDS = 3,
    EXCHANGE_BURST = 128, // Key exchanges, for all addresses together.
    EXCHANGE_RATE = 200,
    EPOCH_SECONDS = 10,
};

// The same in every version of the protocol.
typedef struct Opening {
    uint8_t kind, magic[4], protocol;
    uint8_t nonce[NONCE_SIZE]; // The client's, which every answer repeats.
} Opening;

typedef struct Challenge {
    Opening opening;
    uint8_t salt[NET_SALT_SIZE], cookie[NONCE_SIZE], public_key[NET_KEY_SIZE];
} Challenge;

typedef struct Proof {
    Opening opening;
    uint8_t cookie[NONCE_SIZE], public_key[NET_KEY_SIZE], tag[NET_KEY_SIZE];
} Proof;

typedef struct Admission {
    Opening opening;
    uint8_t slot[2], fresh[NONCE_SIZE], tag[NET_KEY_SIZE];
} Admission;

// A knock is an opening padded to the size of a challenge.
typedef struct Handshake {
    size_t size;
    union {
        Opening opening;
        Challenge challenge;
        Proof proof;
        Admission admission;
    };
} Handshake;

// Empty unless the datagram begins with an opening.
Handshake tern_handshake_read(const uint8_t *datagram, size_t size);

// The host's side.

// Two of these are good at a time. Forgetting the older is what keeps past traffic safe if the secret gets out.
typedef struct Epoch {
    uint8_t cookie_key[NET_KEY_SIZE], public_key[NET_KEY_SIZE], secret_key[NET_KEY_SIZE];
} Epoch;

typedef struct Gate {
    uint8_t key[NET_KEY_SIZE], salt[NET_SALT_SIZE];
    Epoch epochs[2];
    double epoch_began;
    uint64_t bucket_salt;
    Allowance exchanges, guesses[GATE_BUCKETS];
} Gate;

typedef enum GateResult {
    GATE_IGNORED,
    GATE_ANSWERED,
    GATE_WRONG_SECRET,
    GATE_ADMITTED,
} GateResult;

bool tern_gate_open(Gate *gate, const char *secret, double now);
void tern_gate_age(Gate *gate, double now);
// `seal` comes with the slot to give, and gets its keys if the client is admitted. It is null if no slot is free.
GateResult tern_gate_answer(Gate *gate, double now, ENetAddress from, const Handshake *asked, Handshake *answer,
                            Seal *seal);

// The client's side.

typedef struct Caller {
    char *secret;
    bool stretched;
    uint8_t key[NET_KEY_SIZE], salt[NET_SALT_SIZE], master[NET_KEY_SIZE];
    Handshake saying; // To repeat until it is answered.
} Caller;

typedef enum CallResult {
    CALL_IGNORED,
    CALL_CHALLENGED,
    CALL_ADMITTED,
    CALL_WRONG_SECRET,
    CALL_BARRED,
    CALL_OTHER_PROTOCOL,
    CALL_FAILED, // With tern_error().
} CallResult;

void tern_caller_knock(Caller *caller);
CallResult tern_caller_hear(Caller *caller, const Handshake *heard, Seal *seal);

#endif

#include "net/transport/handshake.h"

#include <sodium.h>
#include <string.h>
#include <tern/core/containers.h>

enum {
    KEY_PROOF = 1,
    KEY_ADMISSION,
    KEY_TO_HOST,
    KEY_TO_CLIENT,
};

static const uint8_t MAGIC[4] = {'T', 'E', 'R', 'N'};

_Static_assert(sizeof(Admission) <= sizeof(Proof), "no answer is larger than its question");

typedef struct Exchanged {
    uint8_t to_host[crypto_kx_SESSIONKEYBYTES], to_client[crypto_kx_SESSIONKEYBYTES];
} Exchanged;

static void derive(uint8_t key[NET_KEY_SIZE], const uint8_t from[NET_KEY_SIZE], uint64_t which)
{
    crypto_kdf_derive_from_key(key, NET_KEY_SIZE, which, "tern-net", from);
}

// crypto_kx has hashed both public keys into what it gave.
static void make_master(uint8_t master[NET_KEY_SIZE], const uint8_t *key, const Proof *proof, Exchanged *exchanged)
{
    crypto_generichash_state state;
    crypto_generichash_init(&state, key, NET_KEY_SIZE, NET_KEY_SIZE);
    crypto_generichash_update(&state, (const uint8_t *)proof, offsetof(Proof, tag));
    crypto_generichash_update(&state, (const uint8_t *)exchanged, sizeof *exchanged);
    crypto_generichash_final(&state, master, NET_KEY_SIZE);
    sodium_memzero(&state, sizeof state);
    sodium_memzero(exchanged, sizeof *exchanged);
}

static void make_keys(const uint8_t *master, const Admission *admission, bool host, uint8_t *tag, Seal *seal)
{
    uint8_t root[NET_KEY_SIZE];
    crypto_generichash(root, sizeof root, (const uint8_t *)admission, offsetof(Admission, tag), master, NET_KEY_SIZE);
    derive(tag, root, KEY_ADMISSION);
    *seal = (Seal){.slot = (uint16_t)(admission->slot[0] | admission->slot[1] << 8)};
    derive(seal->send_key, root, host ? KEY_TO_CLIENT : KEY_TO_HOST);
    derive(seal->receive_key, root, host ? KEY_TO_HOST : KEY_TO_CLIENT);
    sodium_memzero(root, sizeof root);
}

static void begin(Handshake *handshake, DatagramKind kind, size_t size, const uint8_t nonce[NONCE_SIZE])
{
    memset(handshake, 0, sizeof *handshake);
    handshake->size = size;
    handshake->opening.kind = (uint8_t)kind;
    handshake->opening.protocol = NET_PROTOCOL;
    memcpy(handshake->opening.magic, MAGIC, sizeof MAGIC);
    memcpy(handshake->opening.nonce, nonce, NONCE_SIZE);
}

static bool is(const Handshake *handshake, DatagramKind kind, size_t size)
{
    return handshake->opening.kind == kind && handshake->size == size && handshake->opening.protocol == NET_PROTOCOL;
}

Handshake tern_handshake_read(const uint8_t *datagram, size_t size)
{
    Handshake handshake;
    memset(&handshake, 0, sizeof handshake);
    if (size >= sizeof(Opening) && memcmp(datagram + offsetof(Opening, magic), MAGIC, sizeof MAGIC) == 0) {
        handshake.size = size;
        memcpy(&handshake.proof, datagram, TERN_MIN(size, sizeof(Proof)));
    }
    return handshake;
}

static void begin_epoch(Gate *gate)
{
    gate->epochs[1] = gate->epochs[0];
    randombytes_buf(gate->epochs[0].cookie_key, NET_KEY_SIZE);
    crypto_kx_keypair(gate->epochs[0].public_key, gate->epochs[0].secret_key);
}

bool tern_gate_open(Gate *gate, const char *secret, double now)
{
    randombytes_buf(gate->salt, sizeof gate->salt);
    randombytes_buf(&gate->bucket_salt, sizeof gate->bucket_salt);
    begin_epoch(gate);
    begin_epoch(gate);
    gate->epoch_began = now;
    return tern_secret_stretch(gate->key, secret, gate->salt);
}

void tern_gate_age(Gate *gate, double now)
{
    if (now - gate->epoch_began >= EPOCH_SECONDS) {
        begin_epoch(gate);
        gate->epoch_began = now;
    }
}

static void make_cookie(uint8_t cookie[NONCE_SIZE], const Epoch *epoch, ENetAddress from, const Opening *opening)
{
    uint8_t text[NONCE_SIZE + sizeof from.host + sizeof from.port];
    memcpy(text, opening->nonce, NONCE_SIZE);
    memcpy(text + NONCE_SIZE, &from.host, sizeof from.host);
    memcpy(text + NONCE_SIZE + sizeof from.host, &from.port, sizeof from.port);
    crypto_generichash(cookie, NONCE_SIZE, text, sizeof text, epoch->cookie_key, NET_KEY_SIZE);
}

static const Epoch *epoch_of(const Gate *gate, ENetAddress from, const Proof *proof)
{
    for (size_t i = 0; i < TERN_COUNT(gate->epochs); i++) {
        uint8_t cookie[NONCE_SIZE];
        make_cookie(cookie, &gate->epochs[i], from, &proof->opening);
        if (crypto_verify_16(cookie, proof->cookie) == 0) {
            return &gate->epochs[i];
        }
    }
    return NULL;
}

static bool check_proof(const Gate *gate, const Epoch *epoch, const Proof *proof, uint8_t master[NET_KEY_SIZE])
{
    Exchanged exchanged;
    if (crypto_kx_server_session_keys(exchanged.to_host, exchanged.to_client, epoch->public_key, epoch->secret_key,
                                      proof->public_key) != 0) {
        return false;
    }
    uint8_t tag[NET_KEY_SIZE];
    make_master(master, gate->key, proof, &exchanged);
    derive(tag, master, KEY_PROOF);
    return crypto_verify_32(tag, proof->tag) == 0;
}

static GateResult answer_proof(Gate *gate, double now, ENetAddress from, const Proof *proof, Handshake *answer,
                               Seal *seal)
{
    const Epoch *epoch = epoch_of(gate, from, proof);
    if (!epoch) {
        return GATE_IGNORED;
    }
    Allowance *guesses = &gate->guesses[tern_hash_u64(from.host ^ gate->bucket_salt) % GATE_BUCKETS];
    if (!allowance_left(*guesses, now, GUESS_BURST, 1.0 / GUESS_SECONDS)) {
        begin(answer, DATAGRAM_BARRED, sizeof(Opening), proof->opening.nonce);
        return GATE_ANSWERED;
    }
    if (!allowance_take(&gate->exchanges, now, EXCHANGE_BURST, EXCHANGE_RATE)) {
        return GATE_IGNORED;
    }
    uint8_t master[NET_KEY_SIZE];
    if (!check_proof(gate, epoch, proof, master)) {
        allowance_spend(guesses, now, 1, 1.0 / GUESS_SECONDS);
        begin(answer, DATAGRAM_WRONG_SECRET, sizeof(Opening), proof->opening.nonce);
        return GATE_WRONG_SECRET;
    }
    begin(answer, DATAGRAM_ADMISSION, sizeof(Admission), proof->opening.nonce);
    memcpy(answer->admission.slot, &seal->slot, sizeof seal->slot);
    randombytes_buf(answer->admission.fresh, NONCE_SIZE);
    make_keys(master, &answer->admission, true, answer->admission.tag, seal);
    sodium_memzero(master, sizeof master);
    return GATE_ADMITTED;
}

GateResult tern_gate_answer(Gate *gate, double now, ENetAddress from, const Handshake *asked, Handshake *answer,
                            Seal *seal)
{
    if (asked->opening.kind == DATAGRAM_KNOCK && asked->opening.protocol != NET_PROTOCOL) {
        begin(answer, DATAGRAM_OTHER_PROTOCOL, sizeof(Opening), asked->opening.nonce);
        return GATE_ANSWERED;
    }
    if (is(asked, DATAGRAM_KNOCK, sizeof(Challenge))) {
        begin(answer, DATAGRAM_CHALLENGE, sizeof(Challenge), asked->opening.nonce);
        memcpy(answer->challenge.salt, gate->salt, NET_SALT_SIZE);
        memcpy(answer->challenge.public_key, gate->epochs[0].public_key, NET_KEY_SIZE);
        make_cookie(answer->challenge.cookie, &gate->epochs[0], from, &asked->opening);
        return GATE_ANSWERED;
    }
    const bool proof = seal && is(asked, DATAGRAM_PROOF, sizeof(Proof));
    return proof ? answer_proof(gate, now, from, &asked->proof, answer, seal) : GATE_IGNORED;
}

void tern_caller_knock(Caller *caller)
{
    uint8_t nonce[NONCE_SIZE];
    randombytes_buf(nonce, sizeof nonce);
    begin(&caller->saying, DATAGRAM_KNOCK, sizeof(Challenge), nonce);
}

static CallResult prove(Caller *caller, const Challenge *challenge)
{
    uint8_t public_key[NET_KEY_SIZE], secret_key[NET_KEY_SIZE];
    Exchanged exchanged;
    crypto_kx_keypair(public_key, secret_key);
    const int bad = crypto_kx_client_session_keys(exchanged.to_client, exchanged.to_host, public_key, secret_key,
                                                  challenge->public_key);
    sodium_memzero(secret_key, sizeof secret_key);
    if (bad) {
        return CALL_IGNORED;
    }
    if (!caller->stretched || memcmp(caller->salt, challenge->salt, NET_SALT_SIZE) != 0) {
        memcpy(caller->salt, challenge->salt, NET_SALT_SIZE);
        caller->stretched = tern_secret_stretch(caller->key, caller->secret, caller->salt);
    }
    if (!caller->stretched) {
        return CALL_FAILED;
    }
    Proof *proof = &caller->saying.proof;
    begin(&caller->saying, DATAGRAM_PROOF, sizeof(Proof), challenge->opening.nonce);
    memcpy(proof->cookie, challenge->cookie, NONCE_SIZE);
    memcpy(proof->public_key, public_key, NET_KEY_SIZE);
    make_master(caller->master, caller->key, proof, &exchanged);
    derive(proof->tag, caller->master, KEY_PROOF);
    return CALL_CHALLENGED;
}

static CallResult check_admission(Caller *caller, const Admission *admission, Seal *seal)
{
    uint8_t tag[NET_KEY_SIZE];
    make_keys(caller->master, admission, false, tag, seal);
    if (crypto_verify_32(tag, admission->tag) != 0) {
        return CALL_IGNORED;
    }
    sodium_memzero(caller->master, sizeof caller->master);
    caller->saying.size = 0;
    return CALL_ADMITTED;
}

CallResult tern_caller_hear(Caller *caller, const Handshake *heard, Seal *seal)
{
    if (!caller->saying.size || !heard->size || crypto_verify_16(heard->opening.nonce, caller->saying.opening.nonce)) {
        return CALL_IGNORED;
    }
    if (caller->saying.opening.kind == DATAGRAM_KNOCK) {
        if (heard->opening.kind == DATAGRAM_OTHER_PROTOCOL) {
            return CALL_OTHER_PROTOCOL;
        }
        return is(heard, DATAGRAM_CHALLENGE, sizeof(Challenge)) ? prove(caller, &heard->challenge) : CALL_IGNORED;
    }
    if (is(heard, DATAGRAM_ADMISSION, sizeof(Admission))) {
        return check_admission(caller, &heard->admission, seal);
    }
    if (is(heard, DATAGRAM_BARRED, sizeof(Opening))) {
        return CALL_BARRED;
    }
    return is(heard, DATAGRAM_WRONG_SECRET, sizeof(Opening)) ? CALL_WRONG_SECRET : CALL_IGNORED;
}

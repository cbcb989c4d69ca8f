// What a host and a client have in common. Neither knows of sockets or of the wall clock.
#ifndef TERN_NET_ROLLBACK_PEER_H
#define TERN_NET_ROLLBACK_PEER_H

#include "net/rollback/wire.h"
#include "save/replay/replay.h"

enum {
    MOST_PREDICTION = 120,
    MOST_DELAY = 30,
    MOST_PENDING = 256, // Changes of one client that no record holds yet.
    MOST_REPLAYS = 8,   // In one run, since any client can claim a mismatch.
};

// The way out: a session, or a test's stand-in.
typedef struct Outlet {
    void (*send)(void *user, const TernMessage *message);
    void (*drop)(void *user, uint32_t seat, TernNetReason reason, const char *why);
    void *user;
} Outlet;

typedef struct Host Host;
typedef struct Client Client;

typedef struct Rollback {
    TernApp *app;
    TernRollback *status;
    Vocabulary vocabulary;
    uint32_t players, input_delay, max_prediction;
    const char *mismatch_folder; // Null for the user's.
    Outlet outlet;
    Host *host; // At most one of these two is set.
    Client *client;
    Recorder *witness; // Of the last confirmed ticks, while online.
    int testimonies;   // Mismatches that it has logged, up to MOST_REPLAYS.
    bool warned;       // Of input that a client cannot send.
    bool strayed;      // As a client, its hash differed.
    bool leaving;      // As a host, it has sent its last tick.
    Bytes out;         // The message being written.
} Rollback;

static inline void send_out(Rollback *rollback, uint32_t seat, uint8_t tag, bool unreliable)
{
    const TernMessage message = {
        .to = seat, .tag = tag, .data = rollback->out.items, .size = rollback->out.count, .unreliable = unreliable};
    rollback->outlet.send(rollback->outlet.user, &message);
    rollback->out.count = 0;
}

// feature.c

Rollback *tern_rollback_of(TernApp *app);
// A host's own player is 0, unless it is dedicated: then `own` is null.
void tern_rollback_host(Rollback *rollback, const TernPeer *own);
void tern_rollback_join(Rollback *rollback);
void tern_rollback_hear(Rollback *rollback, const TernSessionEvent *event);

// players.c

bool tern_players_setup(TernApp *app);
// Posts what makes TernPlayers as `wanted`.
void tern_players_post(TernApp *app, const TernPlayers *wanted);

// witness.c

void tern_witness_begin(Rollback *rollback);
void tern_witness_before_tick(Rollback *rollback);
// Logs that `tick` differs from that of `other`, and writes this side's replay.
void tern_witness_testify(Rollback *rollback, uint64_t tick, const char *side, const char *other);
void tern_witness_end(Rollback *rollback);

// host.c

Host *tern_host_create(Rollback *rollback, const TernPeer *own);
void tern_host_destroy(Host *host);
void tern_host_hear(Host *host, const TernSessionEvent *event);
void tern_host_supply(Host *host);
void tern_host_before_tick(Host *host);
bool tern_host_after_tick(Host *host);
// Sends the last records again, and returns whether some client has yet to say that it has them.
bool tern_host_remind(Host *host);

// client.c

Client *tern_client_create(Rollback *rollback);
// Leaves the world at the last confirmed tick.
void tern_client_destroy(Client *client);
// It only takes note, since it may be called in the middle of a frame's ticks.
void tern_client_hear(Client *client, const TernSessionEvent *event);
uint32_t tern_client_drive(Client *client, double seconds);
bool tern_client_is_driving(const Client *client);
bool tern_client_has_ended(const Client *client);
// Runs the records that have come, as far as `--ticks` allows, and takes back every guess.
void tern_client_settle(Client *client);

#endif

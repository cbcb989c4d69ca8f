// A host and its clients in one process, on a link whose time is the count of frames, so that every run is the same.
#ifndef TESTS_NET_ROLLBACK_RIG_H
#define TESTS_NET_ROLLBACK_RIG_H

#include "game.h"
#include "support/scratch.h"

// What a peer's frames have seen.
TERN_RESOURCE(Seen, presentation, (uint32_t, shots, WALKERS), (uint32_t, sounds), (uint32_t, dressed),
              (uint32_t, removed));
TERN_COMPONENT(Dress, presentation, (TernEntity, child));

typedef struct Rig Rig;

typedef struct Peer {
    Rig *rig;
    TernApp *app;
    Rollback *rollback;
    TernRollback *status;
    double speed; // Of its clock.
    double slept; // Seconds of frames that it has missed.
    bool frozen, cut;
    TernNetReason dropped;
    char why[256];
    uint64_t last_reliable[2]; // When the last one is due, to the host and from it.
} Peer;

typedef struct Packet {
    uint64_t due;
    uint32_t to;
    TernMessage message;
} Packet;

struct Rig {
    Peer peers[WALKERS + 1]; // By seat.
    uint64_t now;
    uint32_t delay, jitter; // In frames, one way.
    float loss;
    TernRandom random;
    TERN_ARRAY(Packet) packets;
    TernText log;
    TernLogSink outer_sink;
};

// Hosts with these flags, which end with null.
void rig_open(Rig *rig, uint32_t delay, const char *const *flags);
// The app is not yet started, so that a test may add to it.
TernApp *rig_add(Rig *rig, uint32_t seat, int threads, const char *const *flags);
void rig_connect(Rig *rig, uint32_t seat);
void rig_tell_host(Rig *rig, uint32_t seat, TernSessionEventKind kind);
void rig_inject(Rig *rig, uint32_t from, uint32_t to, uint8_t tag, const void *bytes, size_t size);
void rig_run(Rig *rig, int frames);
void rig_close(Rig *rig);

void act(Peer *peer, const char *action, float value);
TernEntity walker_of(const Peer *peer, uint32_t player);
float place_of(const Peer *peer, uint32_t player);
uint64_t tick_of(const Peer *peer);

int run_timeline_tests(void);
int run_wire_tests(void);

#endif

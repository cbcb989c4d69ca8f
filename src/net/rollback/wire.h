// Rollback's messages, which docs/net-protocol.md lays out. Ticks are numbered here by their `step`: the host's count
// of the ticks that it has run, which goes on across a load.
#ifndef TERN_NET_ROLLBACK_WIRE_H
#define TERN_NET_ROLLBACK_WIRE_H

#include "net/net.h"
#include "save/replay/format.h"

#include <tern/input/actions.h>
#include <tern/net/rollback.h>

#define WIRE_VERSION 1
#define LAST_STEP ((uint64_t)1 << 48)

enum {
    TAG_WELCOME = TAG_ROLLBACK, // From the host.
    TAG_RECORDS,
    TAG_INPUT, // From a client.
    TAG_MISMATCH,

    CLOCK_PARTS = 16,   // Of a tick.
    MOST_CHANGES = 128, // In one message.
    LONGEST_GAP = 1000, // In ticks, between two of them.
};

// The actions that clients may send, by the hashes of their names.
typedef struct Vocabulary {
    uint64_t actions[TERN_MAX_SHARED_ACTIONS];
    uint32_t count;
} Vocabulary;

// Returns `count` if it is none of them.
uint32_t tern_vocabulary_find(const Vocabulary *vocabulary, uint64_t action);

// A change of one of a client's actions.
typedef struct Change {
    uint64_t step; // That it is meant for.
    float value;
    uint8_t action;
    bool fleeting;
} Change;

// Each welcome begins an epoch, within which a client numbers its changes from 0. Messages of another are late.

typedef struct Welcome {
    uint64_t epoch, step;
    uint32_t player;
    const void *snapshot;
    size_t size;
} Welcome;

typedef struct InputMessage {
    uint64_t epoch;
    uint64_t clock;    // The client's, in CLOCK_PARTS.
    uint64_t received; // It has every record up to this step.
    uint64_t first;    // The number of the first change.
    size_t count;
    Change changes[MOST_CHANGES];
} InputMessage;

// The records of the steps from `first` on follow it, each after its size.
typedef struct RecordsHeader {
    uint64_t epoch, first;
    uint64_t clock, reached; // The latest input bore this clock, and was in time for this step. Both are 0 before it.
} RecordsHeader;

typedef struct TickRecord {
    TernInputRecord input;
    uint32_t hash;                    // The low half of the world's after the tick.
    uint32_t taken[TERN_MAX_PLAYERS]; // How many of each client's changes it holds.
} TickRecord;

Input tern_wire_input(const char *name, const void *data, size_t size);

// The readers return false and set tern_error(). What they give points into the input or the arena.

void tern_welcome_write(const Welcome *welcome, Bytes *out);
bool tern_welcome_read(Input *input, Welcome *welcome);

void tern_input_message_write(const InputMessage *message, Bytes *out);
bool tern_input_message_read(Input *input, const Vocabulary *vocabulary, InputMessage *message);

void tern_records_header_write(const RecordsHeader *header, Bytes *out);
bool tern_records_header_read(Input *input, RecordsHeader *header);

// The events from `taken_begin` to `taken_end` are clients' changes. False if an event's type cannot be stored.
bool tern_tick_record_write(TernInputRecord record, size_t taken_begin, size_t taken_end, uint32_t hash,
                            const Vocabulary *vocabulary, Bytes *out);
bool tern_tick_record_read(Input *input, const Vocabulary *vocabulary, TernArena *arena, TickRecord *record);

#endif

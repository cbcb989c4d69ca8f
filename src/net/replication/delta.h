// A block is sixteen entities' records. It is the unit of acknowledgement: small enough that its delta fits a datagram,
// and shared by every client that holds the same older version.
#ifndef TERN_NET_DELTA_H
#define TERN_NET_DELTA_H

#include "net/wire.h"

enum {
    BLOCK_SIZE = 16,
    MAX_BLOCKS = 4096,
    MAX_RECORD_WORDS = 16384,
    BLOCK_HISTORY = 32, // Versions that both sides keep.
};

typedef struct Record {
    const uint32_t *words;
    size_t count; // Zero where there is no entity.
} Record;

// Zero is version 0, which is empty.
typedef struct BlockState {
    uint32_t version, tick;
    uint32_t ends[BLOCK_SIZE];
    TERN_ARRAY(uint32_t) words;
} BlockState;

static inline Record block_record(const BlockState *state, size_t index)
{
    const size_t start = index ? state->ends[index - 1] : 0, count = state->ends[index] - start;
    return (Record){count ? state->words.items + start : NULL, count};
}

static inline bool record_equal(Record a, Record b)
{
    return a.count == b.count && (!a.count || memcmp(a.words, b.words, a.count * sizeof *a.words) == 0);
}

void tern_delta_wire(Wire *wire, const BlockState *base, const BlockState *state);
// Sets the records of `state`, which is not `base`.
bool tern_delta_scan(Scan *scan, const BlockState *base, BlockState *state);

#endif

// A client: rebuilds the host's blocks from their deltas, acknowledges them, and keeps a clock that trails the host's.
#include "net/replication/replication.h"

enum {
    MAX_MEMORY = 256 << 20,
    MAX_DRIFT = 30, // Ticks. A clock that is further out is set, not nudged.
};

static const float DRIFT_GAIN = 0.1f;

static void hear_tick(Replication *replication, uint32_t tick)
{
    Follower *follower = &replication->follower;
    if (tick <= follower->newest_tick) {
        return;
    }
    const int64_t error = (int64_t)tick - replication->delay - follower->playout;
    if (!follower->newest_tick || error > MAX_DRIFT || error < -MAX_DRIFT) {
        follower->playout += error;
        follower->drift = 0;
    } else {
        follower->drift += ((float)error - follower->drift) * DRIFT_GAIN;
        const int nudge = (follower->drift > 1) - (follower->drift < -1);
        follower->playout += nudge;
        follower->drift -= (float)nudge;
    }
    follower->newest_tick = tick;
}

// Whether its components are of known types, in order, and fill it.
static bool is_sound(const Replication *replication, Record record)
{
    size_t at = HEAD_WORDS;
    for (size_t least = 0; at < record.count; at += 1 + (record.words[at] & ((1u << TYPE_SHIFT) - 1))) {
        const size_t type = record.words[at] >> TYPE_SHIFT;
        if (type < least || type >= replication->types.count) {
            return false;
        }
        least = type + 1;
    }
    return !record.count || (at == record.count && record_head(record).generation);
}

static Followed *block_at(Follower *follower, size_t index)
{
    while (follower->blocks.count <= index) {
        tern_array_push(&follower->blocks, NULL);
    }
    if (!follower->blocks.items[index]) {
        follower->blocks.items[index] = TERN_NEW(Followed);
    }
    return follower->blocks.items[index];
}

static bool rebuild(Replication *replication, Scan delta, const BlockState *base, BlockState *state)
{
    Follower *follower = &replication->follower;
    follower->memory -= state->words.capacity * sizeof(uint32_t);
    bool fine = tern_delta_scan(&delta, base, state);
    follower->memory += state->words.capacity * sizeof(uint32_t);
    for (size_t i = 0; fine && i < BLOCK_SIZE; i++) {
        fine = is_sound(replication, block_record(state, i));
    }
    return fine && follower->memory <= MAX_MEMORY;
}

static bool take_block(Replication *replication, Scan *scan)
{
    static const BlockState nothing;
    const uint32_t index = scan_number(scan, MAX_BLOCKS - 1), version = scan_number(scan, UINT32_MAX);
    const uint32_t back = scan_number(scan, BLOCK_HISTORY - 1), tick = scan_number(scan, UINT32_MAX);
    const Scan delta = scan_part(scan, scan_number(scan, UINT32_MAX));
    if (scan->failed || version <= back) {
        return false;
    }
    Followed *block = block_at(&replication->follower, index);
    BlockState *state = &block->history[version % BLOCK_HISTORY];
    const BlockState *base = back ? &block->history[(version - back) % BLOCK_HISTORY] : &nothing;
    if (state->version < version && (!back || base->version == version - back)) {
        state->version = 0;
        if (!rebuild(replication, delta, base, state)) {
            return false;
        }
        state->version = version;
        state->tick = tick;
        block->newest = TERN_MAX(block->newest, version);
    }
    if (state->version == version) {
        wire_number(&replication->follower.acks, index);
        wire_number(&replication->follower.acks, version);
    }
    if (replication->follower.acks.count > TERN_MAX_UNRELIABLE - 2 * WIRE_NUMBER_SIZE) {
        tern_follow_send_acks(replication);
    }
    return true;
}

bool tern_follow_take_state(Replication *replication, Scan scan)
{
    hear_tick(replication, scan_number(&scan, UINT32_MAX));
    while (scan.left) {
        if (!take_block(replication, &scan)) {
            return false;
        }
    }
    return !scan.failed;
}

void tern_follow_send_acks(Replication *replication)
{
    Wire *acks = &replication->follower.acks;
    if (acks->count) {
        send_wire(replication, TERN_HOST, TAG_ACKS, acks, false);
        acks->count = 0;
    }
}

void tern_follow_clear(Follower *follower)
{
    for (size_t i = 0; i < follower->blocks.count; i++) {
        Followed *block = follower->blocks.items[i];
        for (size_t k = 0; block && k < BLOCK_HISTORY; k++) {
            tern_array_free(&block->history[k].words);
        }
        if (block) {
            tern_array_free(&block->shown.words);
        }
        tern_free(block);
    }
    tern_array_free(&follower->blocks);
    tern_array_free(&follower->acks);
    *follower = (Follower){0};
}

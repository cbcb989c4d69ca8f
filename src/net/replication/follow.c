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

typedef struct Entry {
    uint32_t index, version, back, tick;
    Scan delta;
} Entry;

static bool scan_entry(Scan *scan, Entry *entry)
{
    entry->index = scan_number(scan, UINT32_MAX);
    entry->version = scan_number(scan, UINT32_MAX);
    entry->back = scan_number(scan, UINT32_MAX);
    entry->tick = scan_number(scan, UINT32_MAX);
    entry->delta = scan_part(scan, scan_number(scan, UINT32_MAX));
    return !scan->failed;
}

static bool take_entry(Replication *replication, const Entry *entry)
{
    static const BlockState nothing;
    const uint32_t index = entry->index, version = entry->version, back = entry->back;
    if (index >= MAX_BLOCKS || back >= BLOCK_HISTORY || version <= back) {
        return false;
    }
    Followed *block = block_at(&replication->follower, index);
    BlockState *state = &block->history[version % BLOCK_HISTORY];
    const BlockState *base = back ? &block->history[(version - back) % BLOCK_HISTORY] : &nothing;
    if (state->version < version && (!back || base->version == version - back)) {
        state->version = 0;
        if (!rebuild(replication, entry->delta, base, state)) {
            return false;
        }
        state->version = version;
        state->tick = entry->tick;
        block->newest = TERN_MAX(block->newest, version);
    }
    if (state->version == version) {
        wire_number(&replication->follower.acks, index);
        wire_number(&replication->follower.acks, version);
    }
    if (replication->follower.acks.count > TERN_MAX_UNRELIABLE_BYTES - 2 * WIRE_NUMBER_SIZE) {
        tern_follow_send_acks(replication);
    }
    return true;
}

bool tern_follow_take_entry(Replication *replication, Scan scan)
{
    Entry entry;
    return scan_entry(&scan, &entry) && scan_done(&scan) && take_entry(replication, &entry);
}

bool tern_follow_take_piece(Replication *replication, Scan scan)
{
    Follower *follower = &replication->follower;
    Wire *cut = &follower->cut;
    PieceHead head;
    const uint8_t *bytes = scan_bytes(&scan, sizeof head);
    if (!bytes) {
        return false;
    }
    memcpy(&head, bytes, sizeof head);
    hear_tick(replication, head.tick);
    const Scan rest = scan_part(&scan, head.first);
    if (cut->count && head.tick == follower->cut_from.tick && head.number == follower->cut_from.number + 1) {
        wire_bytes(cut, rest.at, rest.left);
        if (!tern_follow_take_entry(replication, (Scan){cut->items, cut->count, false})) {
            return false;
        }
    }
    Entry entry;
    for (Scan ahead = scan; scan_entry(&ahead, &entry); scan = ahead) {
        if (!take_entry(replication, &entry)) {
            return false;
        }
    }
    cut->count = 0;
    wire_bytes(cut, scan.at, scan.left);
    follower->cut_from = head;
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
    tern_array_free(&follower->cut);
    *follower = (Follower){0};
}

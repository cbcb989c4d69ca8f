// A client: chooses which version of each block the simulation glides to next, and writes the difference as patches.
#include "net/replication/replication.h"

enum {
    MAX_PATCH_BYTES = 4 << 20 // In one tick, well within what an input record holds.
};

// One component of a record. Its type is MAX_REPLICATED_TYPES past the last.
typedef struct Part {
    uint32_t type;
    Record value;
    size_t end;
} Part;

static Part part_at(Record record, size_t at)
{
    if (at >= record.count) {
        return (Part){MAX_REPLICATED_TYPES, {0}, at};
    }
    const size_t count = record.words[at] & ((1u << TYPE_SHIFT) - 1);
    return (Part){record.words[at] >> TYPE_SHIFT, {record.words + at + 1, count}, at + 1 + count};
}

RecordHead tern_shown_head(const Follower *follower, size_t slot)
{
    const size_t index = slot / BLOCK_SIZE;
    const Followed *block = index < follower->blocks.count ? follower->blocks.items[index] : NULL;
    return block ? record_head(block_record(&block->shown, slot % BLOCK_SIZE)) : (RecordHead){0};
}

typedef struct Search {
    const Follower *follower;
    bool missed;
} Search;

static TernEntity look_for(void *user, uint32_t id)
{
    Search *search = user;
    search->missed |= id && id != id_make(id_slot(id), tern_shown_head(search->follower, id_slot(id)).generation);
    return (TernEntity){0};
}

static bool dangles(Replication *replication, Part part)
{
    const Replicated *replicated = &replication->types.items[part.type];
    Search search = {&replication->follower, false};
    const ValueCodec codec = {replication->world, NULL, look_for, &search, replicated->options.precision, true};
    void *value = scratch_value(replication, replicated->type);
    Scan scan = {(const uint8_t *)part.value.words, part.value.count * sizeof(uint32_t), false};
    tern_value_scan(&codec, &scan, replicated->type, value);
    tern_value_free(replication->world, replicated->type, value);
    return search.missed;
}

typedef struct Change {
    Record was, now;
    bool owned;     // The client writes the components that are `from_owner`, so the host's copy is older.
    bool overruled; // Those are set all the same, whether or not the host's copy has changed.
    bool retry;     // Components that name entities are set again.
} Change;

// Returns whether an entity that it names is missing.
static bool wire_parts(Replication *replication, Change change)
{
    Wire *wire = &replication->spare;
    bool dangling = false;
    wire->count = 0;
    for (Part was = part_at(change.was, HEAD_WORDS), now = part_at(change.now, HEAD_WORDS);
         TERN_MIN(was.type, now.type) < MAX_REPLICATED_TYPES;) {
        if (was.type < now.type) {
            wire_byte(wire, was.type);
            wire_number(wire, 0);
            was = part_at(change.was, was.end);
            continue;
        }
        const Replicated *replicated = &replication->types.items[now.type];
        const bool names = replicated->type->flags & TERN_TYPE_HAS_ENTITIES, added = was.type != now.type;
        const bool differs = added || !record_equal(was.value, now.value) || (names && change.retry);
        if (replicated->options.from_owner ? added || change.overruled || (differs && !change.owned) : differs) {
            wire_byte(wire, now.type);
            wire_number(wire, (uint32_t)(now.value.count * sizeof(uint32_t) + 1));
            wire_bytes(wire, now.value.words, now.value.count * sizeof(uint32_t));
        }
        dangling |= names && dangles(replication, now);
        was = added ? was : part_at(change.was, was.end);
        now = part_at(change.now, now.end);
    }
    return dangling;
}

static bool show_record(Replication *replication, size_t slot, Change change, uint32_t ticks)
{
    const RecordHead was = record_head(change.was), now = record_head(change.now);
    const uint32_t seat = replication_status(replication).seat;
    const bool fresh = was.generation != now.generation, jump = was.jumps != now.jumps;
    replication->spare.count = 0;
    if (fresh && was.generation) {
        tern_patch_add(replication, PATCH_GONE, (TernEntity){id_make(slot, was.generation), 0}, 0, 0);
    }
    if (!now.generation) {
        return false;
    }
    change.was = fresh ? (Record){0} : change.was;
    change.owned = now.owner == seat;
    change.overruled = change.owned ? jump || was.owner != seat : was.owner == seat;
    const bool dangling = wire_parts(replication, change);
    const unsigned flags =
        (fresh ? PATCH_FRESH : 0) | (jump ? PATCH_JUMP : 0) | (now.outlives_owner ? PATCH_OUTLIVES : 0);
    const bool at_once = fresh || jump || (change.owned && change.overruled);
    if (at_once || replication->spare.count || memcmp(&was, &now, sizeof now) != 0) {
        tern_patch_add(replication, flags, (TernEntity){id_make(slot, now.generation), 0}, now.owner,
                       at_once ? 0 : ticks);
    }
    replication->follower.appeared |= fresh;
    return dangling;
}

static void show_block(Replication *replication, size_t index, const BlockState *state, uint32_t ticks)
{
    Followed *block = replication->follower.blocks.items[index];
    for (size_t i = 0; i < BLOCK_SIZE; i++) {
        const Change change = {block_record(&block->shown, i), block_record(state, i),
                               .retry = block->dangling >> i & 1};
        if (change.retry || !record_equal(change.was, change.now)) {
            const bool dangling = show_record(replication, index * BLOCK_SIZE + i, change, ticks);
            block->dangling = (uint16_t)((block->dangling & ~(1u << i)) | (unsigned)dangling << i);
        }
    }
    if (state != &block->shown) {
        block->shown.version = state->version;
        memcpy(block->shown.ends, state->ends, sizeof state->ends);
        tern_array_resize(&block->shown.words, state->words.count + 1);
        memcpy(block->shown.words.items, state->words.items, state->words.count * sizeof(uint32_t));
        block->busy_until = replication->tick + ticks;
    }
}

// The oldest version that the clock has not passed, or else the newest. Null if it is too early for any.
static const BlockState *next_state(const Replication *replication, const Followed *block)
{
    const int64_t playout = replication->follower.playout;
    const BlockState *next = &block->history[block->newest % BLOCK_HISTORY];
    if (block->newest <= block->shown.version || next->version != block->newest ||
        replication->tick < block->busy_until) {
        return NULL;
    }
    for (const BlockState *state = block->history; state < block->history + BLOCK_HISTORY; state++) {
        if (state->version > block->shown.version && state->version < next->version && state->tick >= playout) {
            next = state;
        }
    }
    // Each version in between, lost as it may be, stands for one update. Before those the block was at rest.
    const int64_t updates = block->shown.version ? next->version - block->shown.version : 1;
    return next->tick - updates * replication->interval < playout ? next : NULL;
}

void tern_show(Replication *replication)
{
    Follower *follower = &replication->follower;
    const bool retry = follower->appeared;
    follower->appeared = false;
    follower->playout++;
    for (size_t i = 0; i < follower->blocks.count; i++) {
        const Followed *block = follower->blocks.items[i];
        if (replication->patches.count > MAX_PATCH_BYTES) {
            follower->appeared |= retry;
            break;
        }
        const BlockState *next = block ? next_state(replication, block) : NULL;
        if (next) {
            const int64_t ticks = next->tick - follower->playout + 1;
            show_block(replication, i, next, (uint32_t)TERN_MAX(TERN_MIN(ticks, UINT8_MAX), 1));
        } else if (block && retry && block->dangling) {
            show_block(replication, i, &block->shown,
                       TERN_MAX(block->busy_until, replication->tick) - replication->tick);
        }
    }
}

void tern_show_forget(Follower *follower)
{
    for (size_t i = 0; i < follower->blocks.count; i++) {
        Followed *block = follower->blocks.items[i];
        if (block) {
            block->shown.version = block->busy_until = block->dangling = 0;
            memset(block->shown.ends, 0, sizeof block->shown.ends);
        }
    }
}

// A delta is a mask of the records that changed, a mask of those that changed in length, and then for each: its new
// length if so, and runs. A run is a byte (whether it is the last, the words to skip, the words that follow) and then
// the differences of those words, zigzagged.
#include "net/replication/delta.h"

enum {
    LAST_RUN = 0x80,
    MAX_SKIP = 15,
    SKIP_SHIFT = 3,
    MAX_RUN = 7,
    MAX_MASK = (1 << BLOCK_SIZE) - 1,
};

static uint32_t difference_at(Record base, Record record, size_t i)
{
    return record.words[i] - (i < base.count ? base.words[i] : 0);
}

static void wire_runs(Wire *wire, Record base, Record record)
{
    size_t end = record.count;
    while (end && !difference_at(base, record, end - 1)) {
        end--;
    }
    uint8_t *at = wire_grow(wire, end * (WIRE_NUMBER_SIZE + 1) + 1);
    size_t i = 0;
    do {
        uint8_t *head = at++;
        unsigned skip = 0, run = 0;
        for (; i < end && skip < MAX_SKIP && !difference_at(base, record, i); i++) {
            skip++;
        }
        for (uint32_t change; i < end && run < MAX_RUN && (change = difference_at(base, record, i)); i++) {
            at = put_number(at, change << 1 ^ (0 - (change >> 31)));
            run++;
        }
        *head = (uint8_t)((i == end ? LAST_RUN : 0) | skip << SKIP_SHIFT | run);
    } while (i < end);
    wire->count = (size_t)(at - wire->items);
}

void tern_delta_wire(Wire *wire, const BlockState *base, const BlockState *state)
{
    uint32_t changed = 0, resized = 0;
    for (size_t i = 0; i < BLOCK_SIZE; i++) {
        changed |= (uint32_t)!record_equal(block_record(base, i), block_record(state, i)) << i;
        resized |= (uint32_t)(block_record(base, i).count != block_record(state, i).count) << i;
    }
    wire_number(wire, changed);
    wire_number(wire, resized);
    for (size_t i = 0; i < BLOCK_SIZE; i++) {
        if (resized >> i & 1) {
            wire_number(wire, (uint32_t)block_record(state, i).count);
        }
        if (changed >> i & 1) {
            wire_runs(wire, block_record(base, i), block_record(state, i));
        }
    }
}

static void scan_runs(Scan *scan, uint32_t *words, size_t count)
{
    size_t i = 0;
    for (unsigned head = 0; !(head & LAST_RUN) && !scan->failed;) {
        head = scan_byte(scan);
        i += head >> SKIP_SHIFT & MAX_SKIP;
        const size_t end = i + (head & MAX_RUN);
        if (end > count) {
            scan_fail(scan);
        }
        for (; i < end && !scan->failed; i++) {
            const uint32_t folded = scan_number(scan, UINT32_MAX);
            words[i] += folded >> 1 ^ (0 - (folded & 1));
        }
    }
}

bool tern_delta_scan(Scan *scan, const BlockState *base, BlockState *state)
{
    const uint32_t changed = scan_number(scan, MAX_MASK), resized = scan_number(scan, MAX_MASK);
    state->words.count = 0;
    for (size_t i = 0; i < BLOCK_SIZE; i++) {
        const Record old = block_record(base, i);
        const size_t count = resized >> i & 1 ? scan_number(scan, MAX_RECORD_WORDS) : old.count;
        const size_t start = state->words.count, kept = TERN_MIN(count, old.count);
        tern_array_reserve(&state->words, start + count + 1);
        uint32_t *words = state->words.items + start;
        if (kept) {
            memcpy(words, old.words, kept * sizeof *words);
        }
        memset(words + kept, 0, (count - kept) * sizeof *words);
        if (changed >> i & 1) {
            scan_runs(scan, words, count);
        }
        state->words.count += count;
        state->ends[i] = (uint32_t)state->words.count;
    }
    return scan_done(scan);
}

#include "net/rollback/wire.h"

enum {
    MEMORY_FOR_EVENTS = 64 << 20
};

uint32_t tern_vocabulary_find(const Vocabulary *vocabulary, uint64_t action)
{
    uint32_t i = 0;
    while (i < vocabulary->count && vocabulary->actions[i] != action) {
        i++;
    }
    return i;
}

Input tern_wire_input(const char *name, const void *data, size_t size)
{
    const unsigned char *bytes = size ? data : (const unsigned char *)"";
    return (Input){name, bytes, bytes, bytes + size, MEMORY_FOR_EVENTS, 0, false};
}

static void take_word(Input *input, void *word)
{
    const unsigned char *bytes = tern_input_take(input, sizeof(uint32_t));
    memcpy(word, bytes ? (const void *)bytes : &(uint32_t){0}, sizeof(uint32_t));
}

static bool ends(Input *input)
{
    return input->at == input->end ? !input->failed : tern_input_fail(input, "there are bytes after its end");
}

void tern_welcome_write(const Welcome *welcome, Bytes *out)
{
    put_number(out, welcome->epoch);
    put_number(out, welcome->step);
    put_number(out, welcome->player);
    put_bytes(out, welcome->snapshot, welcome->size);
}

bool tern_welcome_read(Input *input, Welcome *welcome)
{
    welcome->epoch = tern_input_number(input, UINT64_MAX, "the epoch");
    welcome->step = tern_input_number(input, LAST_STEP, "the tick");
    welcome->player = (uint32_t)tern_input_number(input, TERN_MAX_PLAYERS - 1, "the player");
    welcome->snapshot = input->at;
    welcome->size = (size_t)(input->end - input->at);
    return !input->failed;
}

void tern_input_message_write(const InputMessage *message, Bytes *out)
{
    uint64_t step = message->count ? message->changes[0].step : 0;
    const uint64_t numbers[] = {message->epoch, message->clock, message->received,
                                message->first, message->count, step};
    for (size_t i = 0; i < TERN_COUNT(numbers); i++) {
        put_number(out, numbers[i]);
    }
    for (size_t i = 0; i < message->count; i++) {
        const Change *change = &message->changes[i];
        const uint64_t gap = TERN_MIN(TERN_MAX(change->step, step) - step, LONGEST_GAP);
        step += gap;
        put_number(out, gap);
        put_number(out, change->action * 2U + change->fleeting);
        put_bytes(out, &change->value, sizeof change->value);
    }
}

bool tern_input_message_read(Input *input, const Vocabulary *vocabulary, InputMessage *message)
{
    message->epoch = tern_input_number(input, UINT64_MAX, "the epoch");
    message->clock = tern_input_number(input, LAST_STEP * CLOCK_PARTS, "the clock");
    message->received = tern_input_number(input, LAST_STEP, "the last tick received");
    message->first = tern_input_number(input, LAST_STEP, "the first change");
    message->count = (size_t)tern_input_number(input, MOST_CHANGES, "the number of changes");
    uint64_t step = tern_input_number(input, LAST_STEP, "the tick");
    for (size_t i = 0; i < message->count && !input->failed; i++) {
        step += tern_input_number(input, LONGEST_GAP, "a gap between ticks");
        const uint64_t code = tern_input_number(input, vocabulary->count * 2 - 1, "the code of an action");
        Change *change = &message->changes[i];
        *change = (Change){.step = step, .action = (uint8_t)(code / 2), .fleeting = code % 2};
        take_word(input, &change->value);
        if (!(tern_abs(change->value) <= LARGEST_VALUE)) {
            tern_input_fail(input, "an action's value must be within a million of 0");
        }
    }
    return ends(input);
}

void tern_records_header_write(const RecordsHeader *header, Bytes *out)
{
    put_number(out, header->epoch);
    put_number(out, header->first);
    put_number(out, header->clock);
    put_number(out, header->reached);
}

bool tern_records_header_read(Input *input, RecordsHeader *header)
{
    header->epoch = tern_input_number(input, UINT64_MAX, "the epoch");
    header->first = tern_input_number(input, LAST_STEP, "the tick");
    header->clock = tern_input_number(input, LAST_STEP * CLOCK_PARTS, "the clock");
    header->reached = tern_input_number(input, LAST_STEP, "the tick reached");
    return !input->failed;
}

// Events other than shared actions are rare, so each brings its own description, in the forms of a replay.
static bool write_event(TernValue event, Bytes *out)
{
    Bytes type = {0};
    Samples samples = {0};
    const bool described = tern_event_type_write(event.type, &type);
    put_number(out, 0);
    put_number(out, type.count);
    put_bytes(out, type.items, type.count);
    put_number(out, 1);
    tern_event_write(&samples, 0, event, out);
    tern_array_free(&type);
    tern_array_free(&samples.bytes);
    return described;
}

static TernValue read_event(Input *input, TernArena *arena)
{
    const size_t size = (size_t)tern_input_number(input, REPLAY_MAX_RECORD, "the size of a type");
    Input part = *input;
    EventType *type = NULL;
    if (tern_input_take(input, size)) {
        part.end = input->at;
        type = tern_event_type_read(&part, (Renamer){0});
        input->budget = part.budget;
    }
    input->failed |= !type;
    Samples samples = {0};
    TernInputRecord one = {0};
    if (type && tern_events_read(&samples, &(EventTypes){.items = &type, .count = 1}, input, arena, &one)) {
        if (one.count == 1) {
            tern_input_claim(input, 1, 0, one.events[0].type->size, "an event");
        } else {
            tern_input_fail(input, "a type is followed by %zu events, and needs one", one.count);
        }
    }
    if (type) {
        tern_event_type_destroy(type);
    }
    tern_array_free(&samples.bytes);
    return input->failed || !one.events ? (TernValue){0} : one.events[0];
}

bool tern_tick_record_write(TernInputRecord record, size_t taken_begin, size_t taken_end, uint32_t hash,
                            const Vocabulary *vocabulary, Bytes *out)
{
    put_bytes(out, &hash, sizeof hash);
    put_number(out, record.count);
    for (size_t i = 0; i < record.count; i++) {
        const TernValue event = record.events[i];
        const TernActionChange *change = event.type == TERN_TYPE(TernActionChange) ? event.data : NULL;
        const uint32_t action = change ? tern_vocabulary_find(vocabulary, change->action) : 0;
        if (change && action < vocabulary->count && change->player < TERN_MAX_PLAYERS) {
            const bool taken = i >= taken_begin && i < taken_end;
            put_number(out, 1 + ((action * TERN_MAX_PLAYERS + change->player) * 2 + change->fleeting) * 2 + taken);
            put_bytes(out, &change->value, sizeof change->value);
        } else if (!write_event(event, out)) {
            return false;
        }
    }
    return true;
}

bool tern_tick_record_read(Input *input, const Vocabulary *vocabulary, TernArena *arena, TickRecord *record)
{
    *record = (TickRecord){0};
    take_word(input, &record->hash);
    const size_t count =
        tern_input_count(input, 1 + sizeof(float), sizeof(TernValue) + sizeof(TernActionChange), "events");
    TernValue *events = TERN_ARENA_NEW(arena, TernValue, count);
    for (size_t i = 0; i < count && !input->failed; i++) {
        uint64_t code =
            tern_input_number(input, (uint64_t)vocabulary->count * TERN_MAX_PLAYERS * 4, "the code of an event");
        if (code-- == 0) {
            events[i] = read_event(input, arena);
            continue;
        }
        TernActionChange *change = TERN_ARENA_NEW(arena, TernActionChange, 1);
        *change = (TernActionChange){.action = vocabulary->actions[code / 4 / TERN_MAX_PLAYERS],
                                     .player = (uint32_t)(code / 4 % TERN_MAX_PLAYERS),
                                     .fleeting = code / 2 % 2};
        take_word(input, &change->value);
        record->taken[change->player] += (uint32_t)(code % 2);
        events[i] = (TernValue){TERN_TYPE(TernActionChange), change};
    }
    record->input = (TernInputRecord){events, count};
    return ends(input);
}

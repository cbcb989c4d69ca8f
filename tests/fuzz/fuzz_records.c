// Rollback's readers alone, which is far quicker than fuzz_rollback: what they accept is written and read again alike.
#include "net/rollback/wire.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const Vocabulary VOCABULARY = {{11, 22}, 2};

static void try_input(const uint8_t *data, size_t size)
{
    InputMessage message, again;
    Input input = tern_wire_input("input", data, size);
    if (!tern_input_message_read(&input, &VOCABULARY, &message) ||
        (message.count && message.changes[0].step > LAST_STEP)) {
        return;
    }
    Bytes bytes = {0};
    tern_input_message_write(&message, &bytes);
    input = tern_wire_input("again", bytes.items, bytes.count);
    TERN_ASSERT(tern_input_message_read(&input, &VOCABULARY, &again), "%s", tern_error());
    TERN_ASSERT(bytes.count <= TERN_MAX_UNRELIABLE_BYTES && again.count == message.count, "it grew");
    for (size_t i = 0; i < message.count; i++) {
        const Change *a = &message.changes[i], *b = &again.changes[i];
        TERN_ASSERT(a->action < VOCABULARY.count && a->action == b->action && a->step == b->step &&
                        a->value == b->value,
                    "it changed");
    }
    tern_array_free(&bytes);
}

static void try_record(const uint8_t *data, size_t size)
{
    TernArena arena = {0};
    Bytes bytes = {0};
    TickRecord record, again;
    Input input = tern_wire_input("record", data, size);
    if (tern_tick_record_read(&input, &VOCABULARY, &arena, &record) &&
        tern_tick_record_write(record.input, 0, 0, record.hash, &VOCABULARY, &bytes)) {
        input = tern_wire_input("again", bytes.items, bytes.count);
        TERN_ASSERT(tern_tick_record_read(&input, &VOCABULARY, &arena, &again), "%s", tern_error());
        TERN_ASSERT(again.input.count == record.input.count && again.hash == record.hash, "it changed");
    }
    tern_array_free(&bytes);
    tern_arena_free(&arena);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    (void)TERN_TYPE(TernPlayerChange);
    try_input(data, size);
    Input input = tern_wire_input("welcome", data, size);
    tern_welcome_read(&input, &(Welcome){0});
    input = tern_wire_input("records", data, size);
    for (tern_records_header_read(&input, &(RecordsHeader){0}); input.at < input.end;) {
        // A record that has lost bytes is still tried.
        const size_t claimed = (size_t)tern_input_number(&input, UINT32_MAX, "a size");
        const size_t length = TERN_MIN(claimed, (size_t)(input.end - input.at));
        try_record(input.at, length);
        input.at += length;
    }
    return 0;
}

// Any run of messages, to a host and to a client, drops the sender at most. Each follows its tag and two bytes of size.
#include "net/rollback/game.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void discard(void *user, TernLogLevel level, const char *message)
{
    (void)user, (void)level, (void)message;
}

static void send_nowhere(void *user, const TernMessage *message)
{
    (void)user;
    TERN_ASSERT(!message->unreliable || message->size <= TERN_MAX_UNRELIABLE_BYTES, "a message of %zu bytes",
                message->size);
}

static void note_drop(void *user, uint32_t seat, TernNetReason reason, const char *why)
{
    TERN_ASSERT(seat == *(const uint32_t *)user && reason && why[0], "seat %u was dropped for another's fault", seat);
}

// The first message is often a welcome, whose snapshot would not outlive a change without a new checksum.
static void seal(uint8_t *bytes, size_t size)
{
    Input input = tern_wire_input("", bytes, size);
    Welcome welcome;
    StoredHeader header;
    if (tern_welcome_read(&input, &welcome) && welcome.size >= sizeof header) {
        uint8_t *stored = bytes + size - welcome.size;
        memcpy(&header, stored, sizeof header);
        header.body_size = welcome.size - sizeof header;
        header.checksum = tern_crc32(stored + sizeof header, welcome.size - sizeof header);
        memcpy(stored, &header, sizeof header);
    }
}

static void feed(uint32_t sender, const uint8_t *data, size_t size)
{
    TernApp *app = create_game(&(TernAppDesc){.threads = 1});
    TERN_ASSERT(tern_app_start(app), "%s", tern_error());
    Rollback *rollback = tern_rollback_of(app);
    rollback->outlet = (Outlet){send_nowhere, note_drop, &sender};
    rollback->testimonies = MOST_REPLAYS;
    if (sender == TERN_HOST) {
        tern_rollback_join(rollback);
    } else {
        tern_rollback_host(rollback, &(TernPeer){0});
        tern_rollback_hear(rollback, &(TernSessionEvent){.kind = TERN_SESSION_JOINED, .peer.seat = sender});
        tern_rollback_hear(rollback, &(TernSessionEvent){.kind = TERN_SESSION_JOINED, .peer.seat = sender + 1});
    }
    for (size_t at = 0, length = 0, count = 0; at + 3 <= size && count < 48; at += 3 + length, count++) {
        length = TERN_MIN((size_t)(data[at + 1] | data[at + 2] << 8), size - at - 3);
        const uint8_t tag = TAG_WELCOME + data[at] % 4;
        uint8_t *bytes = memcpy(tern_alloc(length + 1), data + at + 3, length);
        if (tag == TAG_WELCOME) {
            seal(bytes, length);
        }
        if ((tag < TAG_INPUT) == (sender == TERN_HOST)) {
            const bool alive = tern_app_frame(app, 1 / 60.0);
            TERN_ASSERT(alive || sender == TERN_HOST, "a client ended its host: %s", tern_error());
            const TernMessage message = {
                .from = sender, .tag = tag, .data = bytes, .size = length, .unreliable = count % 2};
            tern_rollback_hear(
                rollback, &(TernSessionEvent){.kind = TERN_SESSION_MESSAGE, .peer.seat = sender, .message = message});
        }
        tern_free(bytes);
    }
    tern_app_frame(app, 1 / 60.0);
    tern_rollback_hear(rollback, &(TernSessionEvent){.kind = TERN_SESSION_ENDED});
    tern_app_frame(app, 1 / 60.0);
    tern_app_destroy(app);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    tern_log_set_sink((TernLogSink){.write = discard});
    feed(TERN_HOST, data, size);
    feed(1, data, size);
    return 0;
}

// A client's dealings with the host: it gathers records, decides how far each frame goes, and sends its input.
#include "app/app.h"
#include "net/rollback/pace.h"
#include "net/rollback/timeline.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    WINDOW = 4096,           // Records that may wait to be run.
    WINDOW_BYTES = 64 << 20, //
    TICKS_A_FRAME = 64,      // Confirmed ones, when catching up.
};

struct Client {
    Rollback *rollback;
    Timeline timeline;
    Pace pace;
    double position; // The head, and the way to the next tick.
    double sent_at;  // The clock at the last input message.

    uint64_t epoch;
    Bytes welcome; // One that has yet to be followed.
    uint64_t consumed, received;
    Bytes records[WINDOW]; // By step, for those after `consumed`. Empty until it has come.
    size_t waiting_bytes;
    TernArena arena;

    bool begun;     // The world is the host's.
    bool connected; // And goes on with it.
    bool driving, ended;
    bool finished; // It has asked to be dropped.
};

Client *tern_client_create(Rollback *rollback)
{
    Client *client = TERN_NEW(Client);
    client->rollback = rollback;
    tern_timeline_init(&client->timeline, rollback);
    return client;
}

static void forget_record(Client *client, size_t index)
{
    client->waiting_bytes -= client->records[index].count;
    tern_array_free(&client->records[index]);
}

static void forget_records(Client *client, uint64_t step)
{
    for (size_t i = 0; i < WINDOW; i++) {
        forget_record(client, i);
    }
    client->consumed = client->received = step;
}

void tern_client_destroy(Client *client)
{
    forget_records(client, 0);
    tern_timeline_free(&client->timeline);
    tern_array_free(&client->welcome);
    tern_arena_free(&client->arena);
    tern_free(client);
}

static void give_up(Client *client, TernNetReason reason)
{
    char why[TERN_LOG_MESSAGE_SIZE];
    snprintf(why, sizeof why, "%s", tern_error());
    client->finished = true;
    client->rollback->outlet.drop(client->rollback->outlet.user, TERN_HOST, reason, why);
}

static bool take_welcome(Client *client, Input *input)
{
    Welcome welcome;
    if (!tern_welcome_read(input, &welcome)) {
        return false;
    }
    client->welcome.count = 0;
    put_bytes(&client->welcome, input->start, (size_t)(input->end - input->start));
    client->epoch = welcome.epoch;
    client->connected = true;
    client->pace.samples = 0;
    forget_records(client, welcome.step);
    return true;
}

static bool take_records(Client *client, Input *input, bool reliable)
{
    RecordsHeader header;
    if (!tern_records_header_read(input, &header) || !client->connected || header.epoch != client->epoch) {
        return !input->failed;
    }
    if (header.reached && !reliable) {
        tern_pace_sample(&client->pace, (double)header.clock / CLOCK_PARTS, (double)header.reached);
    }
    for (uint64_t step = header.first; input->at < input->end; step++) {
        const size_t size = (size_t)tern_input_number(input, TERN_MAX_HOST_MESSAGE_BYTES, "the size of a record");
        const unsigned char *bytes = size ? tern_input_take(input, size) : NULL;
        Bytes *record = &client->records[step % WINDOW];
        if (!bytes) {
            return tern_input_fail(input, "a record is empty");
        }
        if (step > client->consumed + WINDOW || client->waiting_bytes > WINDOW_BYTES) {
            if (reliable) {
                tern_set_error("the player's computer cannot keep up with the game");
                give_up(client, TERN_NET_TOO_SLOW);
            }
            break;
        }
        if (step > client->received && record->count == 0) {
            put_bytes(record, bytes, size);
            client->waiting_bytes += size;
        }
    }
    while (client->received < client->consumed + WINDOW && client->records[(client->received + 1) % WINDOW].count) {
        client->received++;
    }
    return true;
}

void tern_client_hear(Client *client, const TernSessionEvent *event)
{
    const TernMessage *message = &event->message;
    client->ended |= event->kind == TERN_SESSION_ENDED;
    if (event->kind != TERN_SESSION_MESSAGE || message->from != TERN_HOST || message->tag < TAG_ROLLBACK) {
        return;
    }
    // Its report of a mismatch was lost with the connection, so the host will never drop it.
    if (client->rollback->strayed && message->tag == TAG_WELCOME) {
        tern_set_error("this game and the host's went apart at tick %" PRIu64, client->timeline.mismatch);
        give_up(client, TERN_NET_KICKED);
    }
    if (client->finished) {
        return;
    }
    Input input = tern_wire_input("the host's message", message->data, message->size);
    const bool sound = message->tag == TAG_WELCOME   ? take_welcome(client, &input)
                       : message->tag == TAG_RECORDS ? take_records(client, &input, !message->unreliable)
                                                     : tern_input_fail(&input, "only a client may send this");
    if (!sound) {
        give_up(client, TERN_NET_BAD_MESSAGE);
    }
}

static void follow_welcome(Client *client)
{
    if (client->welcome.count == 0 || client->finished) {
        return;
    }
    Bytes bytes = client->welcome;
    client->welcome = (Bytes){0};
    Input input = tern_wire_input("the host's welcome", bytes.items, bytes.count);
    Welcome welcome;
    if (tern_welcome_read(&input, &welcome) && tern_timeline_begin(&client->timeline, &welcome)) {
        client->begun = true;
        client->position = (double)welcome.step;
        client->rollback->status->player = (int)welcome.player;
        tern_witness_begin(client->rollback);
        tern_log(TERN_LOG_INFO, "playing as player %u from tick %" PRIu64, welcome.player,
                 tern_resource(client->rollback->app->world, TernTime)->tick);
    } else {
        give_up(client, TERN_NET_BAD_MESSAGE);
    }
    tern_array_free(&bytes);
}

// The host writes its replay and then drops this client.
static void report_mismatch(Client *client)
{
    Rollback *rollback = client->rollback;
    char side[32];
    snprintf(side, sizeof side, "player-%u", client->timeline.player);
    tern_witness_testify(rollback, client->timeline.mismatch, side, "the host");
    client->finished = rollback->strayed = true;
    put_number(&rollback->out, client->timeline.mismatch);
    send_out(rollback, TERN_HOST, TAG_MISMATCH, false);
}

static uint64_t confirmable(const Client *client)
{
    const uint64_t limit = TERN_MAX(client->rollback->app->options->ticks, client->consumed);
    return TERN_MIN(TERN_MIN(client->received, client->consumed + TICKS_A_FRAME), limit);
}

static void run_to(Client *client, uint64_t confirmed, uint64_t goal)
{
    const size_t count = (size_t)(confirmed - client->consumed);
    tern_arena_reset(&client->arena);
    TickRecord *records = TERN_ARENA_NEW(&client->arena, TickRecord, count);
    bool fine = true;
    size_t budget = WINDOW_BYTES;
    for (size_t i = 0; fine && i < count; i++) {
        const size_t index = (size_t)(++client->consumed % WINDOW);
        Input input = tern_wire_input("the host's record", client->records[index].items, client->records[index].count);
        input.budget = budget;
        fine = tern_tick_record_read(&input, &client->rollback->vocabulary, &client->arena, &records[i]);
        budget = input.budget;
        forget_record(client, index);
    }
    if (!(fine && tern_timeline_advance(&client->timeline, records, count, goal))) {
        give_up(client, TERN_NET_BAD_MESSAGE);
    } else if (client->timeline.mismatch) {
        report_mismatch(client);
    }
}

// Every change goes out again and again until a record holds it.
static void send_input(Client *client, double clock)
{
    const Timeline *timeline = &client->timeline;
    InputMessage message = {.epoch = client->epoch,
                            .clock = (uint64_t)(clock * CLOCK_PARTS),
                            .received = client->received,
                            .first = timeline->first_pending,
                            .count = TERN_MIN(timeline->pending.count, MOST_CHANGES)};
    for (size_t i = 0; i < message.count; i++) {
        message.changes[i] = timeline->pending.items[i].change;
    }
    tern_input_message_write(&message, &client->rollback->out);
    send_out(client->rollback, TERN_HOST, TAG_INPUT, true);
    client->sent_at = client->pace.clock;
}

static bool is_live(const Client *client)
{
    return client->begun && !client->finished && client->welcome.count == 0;
}

static uint32_t play(Client *client, double elapsed)
{
    Rollback *rollback = client->rollback;
    const Timeline *timeline = &client->timeline;
    const double clock = client->pace.clock;
    const uint64_t reached = timeline->reached, confirmed = confirmable(client), limit = rollback->app->options->ticks;
    const double wanted =
        tern_pace_advance(&client->pace, elapsed, client->position, rollback->input_delay, (double)client->received);
    const uint64_t bound = TERN_MAX(TERN_MIN(confirmed + rollback->max_prediction, limit), confirmed);
    const uint64_t goal = TERN_MIN(TERN_MAX((uint64_t)wanted, confirmed), bound);
    // Frames draw between the last two ticks, so records wait until a new tick follows them.
    if (goal > timeline->head || (confirmed == limit && confirmed > client->consumed)) {
        run_to(client, confirmed, goal);
    }
    const double head = (double)timeline->head;
    client->position = TERN_MIN(TERN_MAX(wanted, head), head + 1);
    rollback->app->owed_ticks = client->position - head;
    rollback->status->state =
        wanted >= (double)bound + 1 && bound < limit ? TERN_ROLLBACK_WAITING : TERN_ROLLBACK_PLAYING;
    rollback->status->predicted = (uint32_t)(timeline->head - timeline->confirmed);
    if (is_live(client) && (timeline->reached > reached || client->pace.clock >= client->sent_at + 2)) {
        send_input(client, clock);
    }
    return (uint32_t)(timeline->reached - reached);
}

uint32_t tern_client_drive(Client *client, double seconds)
{
    client->driving = true;
    follow_welcome(client);
    const uint32_t ticks = is_live(client) ? play(client, seconds * client->rollback->app->options->tick_rate) : 0;
    client->driving = false;
    return ticks;
}

bool tern_client_is_driving(const Client *client)
{
    return client->driving;
}

bool tern_client_has_ended(const Client *client)
{
    return client->ended;
}

void tern_client_settle(Client *client)
{
    TernApp *app = client->rollback->app;
    client->driving = true;
    if (client->ended) {
        follow_welcome(client);
    }
    while (client->ended && is_live(client) && confirmable(client) > client->consumed) {
        run_to(client, confirmable(client), 0);
    }
    if (client->begun && !tern_app_has_failed(app)) {
        tern_timeline_advance(&client->timeline, NULL, 0, 0);
    }
    client->rollback->status->predicted = 0;
    client->driving = false;
}

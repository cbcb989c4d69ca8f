// The host never guesses and never waits. It puts each change into the tick that it is meant for, or into the next one
// if it comes late, and sends the record twice: at once and again with the next few, and reliably as a last resort.
#include "app/app.h"
#include "net/rollback/peer.h"
#include "net/transport/allowance.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    REPEATS = 6,            // Unreliable messages that hold each record.
    BATCH = 6,              // Records in a reliable one.
    ROOM_FOR_HEADER = 40,   //
    CHANGES_A_TICK = 64,    // Of one client.
    SNAPSHOT_BURST = 16,    // For those who join, and then
    SNAPSHOTS_A_SECOND = 2, // so many: one who joins over and over must not stall the game.
};

typedef struct Guest {
    uint32_t seat;
    bool connected, wants_welcome;
    uint64_t epoch;
    uint64_t queued; // How many changes it has sent in this epoch.
    uint64_t clock, reached, received;
    TERN_ARRAY(Change) queue;
} Guest;

struct Host {
    Rollback *rollback;
    bool dedicated;
    TernPlayer own;
    TernPlayers players;
    Guest guests[TERN_MAX_PLAYERS]; // By player.
    uint64_t epochs, breaks;
    Allowance snapshots;           // Its clock is the step.
    size_t taken_begin, taken_end; // Where the guests' changes are in the running tick's record.
    Bytes record;
    Bytes recent[REPEATS]; // By step. Each has its size in front, as in the batch.
    Bytes batch;
    uint64_t batched;
};

Host *tern_host_create(Rollback *rollback, const TernPeer *own)
{
    Host *host = TERN_NEW(Host);
    *host = (Host){.rollback = rollback, .dedicated = !own, .own.state = TERN_PLAYER_PRESENT};
    snprintf(host->own.name, sizeof host->own.name, "%s", own ? own->name : "");
    return host;
}

void tern_host_destroy(Host *host)
{
    for (size_t i = 0; i < TERN_MAX_PLAYERS; i++) {
        tern_array_free(&host->guests[i].queue);
    }
    for (size_t i = 0; i < REPEATS; i++) {
        tern_array_free(&host->recent[i]);
    }
    tern_array_free(&host->record);
    tern_array_free(&host->batch);
    tern_free(host);
}

static void drop(Host *host, Guest *guest, TernNetReason reason, const char *why)
{
    guest->connected = false;
    guest->queue.count = 0;
    host->rollback->outlet.drop(host->rollback->outlet.user, guest->seat, reason, why);
}

static bool take_input(Host *host, Guest *guest, Input *input)
{
    InputMessage message;
    if (!tern_input_message_read(input, &host->rollback->vocabulary, &message)) {
        return false;
    }
    if (message.epoch != guest->epoch || guest->wants_welcome) {
        return true;
    }
    if (message.first > guest->queued) {
        return tern_input_fail(input, "it skips from change %" PRIu64 " to %" PRIu64, guest->queued, message.first);
    }
    // What does not fit comes again, since the client repeats each change until a record holds it.
    while (guest->queued - message.first < message.count && guest->queue.count < MOST_PENDING) {
        tern_array_push(&guest->queue, message.changes[guest->queued - message.first]);
        guest->queued++;
    }
    guest->clock = message.clock;
    guest->reached = host->rollback->app->ticks_run + 1;
    guest->received = TERN_MAX(guest->received, message.received);
    return true;
}

static bool take_mismatch(Host *host, Guest *guest, Input *input)
{
    const uint64_t tick = tern_input_number(input, UINT64_MAX, "the tick");
    if (input->failed) {
        return false;
    }
    char text[128];
    snprintf(text, sizeof text, "player %d", (int)(guest - host->guests));
    // Later ones are left to the session's log, which is rationed.
    if (host->rollback->testimonies < MOST_REPLAYS) {
        tern_witness_testify(host->rollback, tick, "host", text);
    }
    host->rollback->status->mismatch = tick;
    snprintf(text, sizeof text, "this game and the host's went apart at tick %" PRIu64, tick);
    drop(host, guest, TERN_NET_KICKED, text);
    return true;
}

static void take_message(Host *host, Guest *guest, const TernMessage *message)
{
    if (message->tag < TAG_ROLLBACK || !guest->connected) {
        return;
    }
    Input input = tern_wire_input("a client's input", message->data, message->size);
    const bool sound = message->tag == TAG_INPUT      ? take_input(host, guest, &input)
                       : message->tag == TAG_MISMATCH ? take_mismatch(host, guest, &input)
                                                      : tern_input_fail(&input, "only a host may send this");
    if (!sound) {
        char why[TERN_LOG_MESSAGE_SIZE];
        snprintf(why, sizeof why, "%s", tern_error());
        drop(host, guest, TERN_NET_BAD_MESSAGE, why);
    }
}

void tern_host_hear(Host *host, const TernSessionEvent *event)
{
    const uint32_t seat = event->peer.seat, index = seat - host->dedicated;
    const bool arrives = event->kind == TERN_SESSION_JOINED || event->kind == TERN_SESSION_RETURNED;
    if (seat == TERN_HOST || index >= host->rollback->players) {
        if (seat != TERN_HOST && arrives) {
            drop(host, &(Guest){.seat = seat}, TERN_NET_FULL, "the game is full");
        }
        return;
    }
    Guest *guest = &host->guests[index];
    TernPlayer *player = &host->players.at[index];
    if (event->kind == TERN_SESSION_MESSAGE) {
        take_message(host, guest, &event->message);
    } else if (event->kind != TERN_SESSION_MOVED) {
        guest->seat = seat;
        guest->connected = guest->wants_welcome = arrives;
        guest->queue.count = 0;
        *player = (TernPlayer){0};
        if (event->kind != TERN_SESSION_LEFT) {
            player->state = arrives ? TERN_PLAYER_PRESENT : TERN_PLAYER_AWAY;
            snprintf(player->name, sizeof player->name, "%s", event->peer.name);
        }
    }
}

static size_t post_due_changes(Host *host, uint32_t player)
{
    TernApp *app = host->rollback->app;
    Guest *guest = &host->guests[player];
    Change *changes = guest->queue.items;
    size_t due = 0;
    for (; due < TERN_MIN(guest->queue.count, CHANGES_A_TICK) && changes[due].step <= app->ticks_run + 1; due++) {
        tern_post(app, (TernActionChange, .action = host->rollback->vocabulary.actions[changes[due].action],
                        .player = player, .value = changes[due].value, .fleeting = changes[due].fleeting));
    }
    if (due > 0) {
        guest->queue.count -= due;
        memmove(changes, changes + due, guest->queue.count * sizeof *changes);
    }
    return due;
}

// The snapshot is of the world before the tick, so its record is the guest's first.
static void welcome_guests(Host *host)
{
    Rollback *rollback = host->rollback;
    const bool broken = host->breaks != tern_app_breaks(rollback->app);
    host->breaks = tern_app_breaks(rollback->app);
    Welcome welcome = {.step = rollback->app->ticks_run};
    void *stored = NULL;
    for (uint32_t i = 0; i < rollback->players; i++) {
        Guest *guest = &host->guests[i];
        if (!guest->connected || !(guest->wants_welcome || broken)) {
            continue;
        }
        if (!stored) {
            if (!broken && !allowance_take(&host->snapshots, (double)welcome.step, SNAPSHOT_BURST,
                                           (double)SNAPSHOTS_A_SECOND / rollback->app->options->tick_rate)) {
                return;
            }
            TernSnapshot *snapshot = tern_snapshot_create();
            tern_snapshot_take(snapshot, tern_app_world(rollback->app));
            welcome.snapshot = stored = tern_snapshot_encode(snapshot, &welcome.size);
            tern_snapshot_destroy(snapshot);
        }
        if (!stored || welcome.size > TERN_MAX_HOST_MESSAGE_BYTES - ROOM_FOR_HEADER) {
            drop(host, guest, TERN_NET_KICKED, "the host's world is too large to send: the limit is 64 MiB");
            continue;
        }
        welcome.epoch = ++host->epochs;
        welcome.player = i;
        *guest = (Guest){.seat = guest->seat, .connected = true, .epoch = welcome.epoch, .queue = guest->queue};
        guest->queue.count = 0;
        tern_welcome_write(&welcome, &rollback->out);
        send_out(rollback, guest->seat, TAG_WELCOME, false);
    }
    tern_free(stored);
}

void tern_host_supply(Host *host)
{
    Rollback *rollback = host->rollback;
    const bool plays = !host->dedicated && !rollback->status->watching;
    rollback->status->player = plays ? 0 : TERN_NO_PLAYER;
    if (!host->dedicated) {
        host->players.at[0] = plays ? host->own : (TernPlayer){0};
    }
    welcome_guests(host);
    tern_players_post(rollback->app, &host->players);
    host->taken_begin = host->taken_end = tern_app_posted(rollback->app).count;
    for (uint32_t i = 0; i < rollback->players; i++) {
        host->taken_end += post_due_changes(host, i);
    }
}

// For a tick that came by tern_app_step_with, which asks for no supply.
void tern_host_before_tick(Host *host)
{
    if (host->taken_end == 0) {
        welcome_guests(host);
    }
}

static void send_records(Host *host, const Guest *guest, bool reliably)
{
    Rollback *rollback = host->rollback;
    const uint64_t last = rollback->app->ticks_run;
    uint64_t count = reliably ? host->batched : 0;
    for (size_t size = ROOM_FOR_HEADER; !reliably && count < TERN_MIN(REPEATS, last); count++) {
        const size_t more = host->recent[(last - count) % REPEATS].count;
        size += more;
        if (more == 0 || size > TERN_MAX_UNRELIABLE_BYTES) {
            break;
        }
    }
    tern_records_header_write(&(RecordsHeader){guest->epoch, last + 1 - count, guest->clock, guest->reached},
                              &rollback->out);
    put_bytes(&rollback->out, host->batch.items, reliably ? host->batch.count : 0);
    for (uint64_t step = last + 1 - count; !reliably && step <= last; step++) {
        put_bytes(&rollback->out, host->recent[step % REPEATS].items, host->recent[step % REPEATS].count);
    }
    send_out(rollback, guest->seat, TAG_RECORDS, !reliably);
}

static void send_to_all(Host *host, bool batch_too)
{
    for (uint32_t i = 0; i < host->rollback->players; i++) {
        const Guest *guest = &host->guests[i];
        if (guest->connected && !guest->wants_welcome) {
            send_records(host, guest, false);
            if (batch_too) {
                send_records(host, guest, true);
            }
        }
    }
    if (batch_too) {
        host->batch.count = host->batched = 0;
    }
}

bool tern_host_after_tick(Host *host)
{
    TernApp *app = host->rollback->app;
    host->record.count = 0;
    if (!tern_tick_record_write(tern_app_last_input(app), host->taken_begin, host->taken_end,
                                (uint32_t)tern_world_hash(tern_app_world(app)), &host->rollback->vocabulary,
                                &host->record)) {
        return false;
    }
    host->taken_begin = host->taken_end = 0;
    Bytes *sized = &host->recent[app->ticks_run % REPEATS];
    sized->count = 0;
    put_number(sized, host->record.count);
    put_bytes(sized, host->record.items, host->record.count);
    put_bytes(&host->batch, sized->items, sized->count);
    send_to_all(host, ++host->batched == BATCH || host->batch.count > TERN_MAX_UNRELIABLE_BYTES - ROOM_FOR_HEADER);
    return true;
}

bool tern_host_remind(Host *host)
{
    send_to_all(host, host->batched > 0);
    bool owed = false;
    for (uint32_t i = 0; i < host->rollback->players; i++) {
        const Guest *guest = &host->guests[i];
        owed |= guest->connected && !guest->wants_welcome && guest->received < host->rollback->app->ticks_run;
    }
    return owed;
}

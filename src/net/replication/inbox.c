// Messages that wait for a tick: a client's until the roster has its sender, and the host's until its tick is shown.
#include "net/replication/replication.h"

enum {
    WAITING_FROM_CLIENT = 1 << 20, // While ticks are paused. What comes after that is lost.
    WAITING_FROM_HOST = 64 << 20,
    POSTED_FROM_CLIENT = 16 << 10, // In one tick, so that no client can crowd the others out of the input record.
    POSTED_FROM_HOST = 4 << 20,
};

// Its bytes follow it.
typedef struct Letter {
    uint64_t visit;
    uint32_t seat, size, tag, tick;
} Letter;

bool tern_letter_keep(Replication *replication, const TernMessage *message)
{
    Scan scan = {message->data, message->size, false};
    Guest *guest = tern_guest(replication, message->from);
    const uint32_t tick = message->tag == TAG_ACTIONS ? 0 : scan_number(&scan, UINT32_MAX);
    const Letter letter = {guest->visit, message->from, (uint32_t)scan.left, message->tag, tick};
    if (!scan.failed && guest->waiting < (replication->hosting ? WAITING_FROM_CLIENT : WAITING_FROM_HOST)) {
        guest->waiting += sizeof letter + letter.size;
        wire_bytes(&replication->inbox, &letter, sizeof letter);
        wire_bytes(&replication->inbox, scan.at, scan.left);
    }
    return !scan.failed;
}

typedef enum Fate {
    FATE_READ,
    FATE_KEPT,
    FATE_DROPPED,
} Fate;

static Fate fate_of(Replication *replication, const Letter *letter)
{
    const Guest *guest = tern_guest(replication, letter->seat);
    if (!replication->hosting) {
        // One tick after the update that it came with has begun to show, whose entities it may name.
        const bool due = (int64_t)letter->tick - replication->interval + 1 < replication->follower.playout;
        return due && !guest->held_up && guest->posted < POSTED_FROM_HOST ? FATE_READ : FATE_KEPT;
    }
    const TernSeat *known = tern_roster_find(replication->world, letter->seat);
    const bool present =
        letter->visit == guest->visit && tern_session_peer(tern_net_session(replication->app), letter->seat);
    if (known && known->visit == letter->visit && !known->away && !guest->held_up &&
        guest->posted < POSTED_FROM_CLIENT) {
        return FATE_READ;
    }
    return present ? FATE_KEPT : FATE_DROPPED;
}

static bool read_letter(Replication *replication, const Letter *letter, Scan scan)
{
    switch (letter->tag) {
    case TAG_OWNED:
        return tern_owned_take(replication, letter->seat, letter->tick, scan);
    case TAG_ACTIONS:
        return tern_actions_take(replication, letter->seat, scan);
    default:
        return tern_remote_events_take(replication, letter->seat, scan);
    }
}

void tern_letters_read(Replication *replication)
{
    Wire *inbox = &replication->inbox;
    for (size_t i = 0; i < replication->guests.count; i++) {
        Guest *guest = &replication->guests.items[i];
        guest->posted = guest->waiting = 0;
        if (guest->returned && i != TERN_HOST) {
            tern_actions_release(replication, (uint32_t)i);
        }
        guest->held_up = guest->returned = false;
    }
    size_t kept = 0;
    for (size_t at = 0, size = 0; at < inbox->count; at += size) {
        Letter letter;
        memcpy(&letter, inbox->items + at, sizeof letter);
        size = sizeof letter + letter.size;
        const Fate fate = fate_of(replication, &letter);
        if (fate == FATE_KEPT) {
            tern_guest(replication, letter.seat)->held_up = true;
            tern_guest(replication, letter.seat)->waiting += size;
            memmove(inbox->items + kept, inbox->items + at, size);
            kept += size;
        } else if (fate == FATE_READ &&
                   !read_letter(replication, &letter, (Scan){inbox->items + at + sizeof letter, letter.size, false})) {
            tern_guest(replication, letter.seat)->held_up = true;
            if (letter.visit == tern_guest(replication, letter.seat)->visit) {
                tern_session_drop(tern_net_session(replication->app), letter.seat, TERN_NET_BAD_MESSAGE, NULL);
            }
        }
    }
    inbox->count = kept;
}

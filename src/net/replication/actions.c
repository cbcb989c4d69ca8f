// A client's actions, which both sides know as those of the player with its seat's number.
#include "app/hooks.h"
#include "net/replication/replication.h"

#include <tern/input/actions.h>

static void wire_change(Wire *wire, TernActionChange change)
{
    if (change.player == 0 && __builtin_isfinite(change.value)) {
        change.value = tern_clamp(change.value, -LARGEST_VALUE, LARGEST_VALUE);
        wire_bytes(wire, &change.action, sizeof change.action);
        wire_bytes(wire, &change.value, sizeof change.value);
        wire_byte(wire, change.fleeting);
    }
}

static const TernActionSlot *slots_of(const Replication *replication, size_t *count)
{
    const TernInput *input = tern_resource(replication->world, TernInput);
    *count = input ? TERN_MIN(input->count, TERN_MAX_ACTIONS) : 0;
    return input ? input->slots : NULL;
}

void tern_actions_forward(Replication *replication, bool with_held)
{
    Wire *wire = &replication->wire;
    wire->count = 0;
    size_t count = 0;
    const TernActionSlot *slots = slots_of(replication, &count);
    for (size_t i = 0; with_held && i < count; i++) {
        wire_change(wire, (TernActionChange){slots[i].action, slots[i].player, slots[i].held, false});
    }
    const TernInputRecord posted = tern_app_posted(replication->app);
    for (size_t i = 0; i < posted.count; i++) {
        if (posted.events[i].type == TERN_TYPE(TernActionChange) && posted.events[i].data) {
            wire_change(wire, *(const TernActionChange *)posted.events[i].data);
        }
    }
    if (wire->count) {
        send_wire(replication, TERN_HOST, TAG_ACTIONS, wire, true);
        tern_actions_take(replication, replication_status(replication).seat, (Scan){wire->items, wire->count, false});
    }
}

// With the actions that it holds, and those that it has changed for the next tick.
static Guest *acting_guest(Replication *replication, uint32_t seat)
{
    Guest *guest = tern_guest(replication, seat);
    if (guest->actions_tick != replication->tick) {
        guest->actions_tick = replication->tick;
        guest->action_count = 0;
        size_t count = 0;
        const TernActionSlot *slots = slots_of(replication, &count);
        for (size_t i = 0; i < count && guest->action_count < MAX_SEAT_ACTIONS; i++) {
            if (slots[i].player == seat && slots[i].held != 0) {
                guest->actions[guest->action_count++] = slots[i].action;
            }
        }
    }
    return guest;
}

static bool has_room_for(Guest *guest, uint64_t action)
{
    for (size_t i = 0; i < guest->action_count; i++) {
        if (guest->actions[i] == action) {
            return true;
        }
    }
    if (guest->action_count == MAX_SEAT_ACTIONS) {
        return false;
    }
    guest->actions[guest->action_count++] = action;
    return true;
}

bool tern_actions_take(Replication *replication, uint32_t seat, Scan scan)
{
    Guest *guest = acting_guest(replication, seat);
    while (scan.left) {
        TernActionChange change = {.player = seat};
        const uint8_t *bytes = scan_bytes(&scan, sizeof change.action + sizeof change.value);
        change.fleeting = scan_byte(&scan);
        if (scan.failed) {
            return false;
        }
        memcpy(&change.action, bytes, sizeof change.action);
        memcpy(&change.value, bytes + sizeof change.action, sizeof change.value);
        if (!(tern_abs(change.value) <= LARGEST_VALUE)) {
            return false;
        }
        if (has_room_for(guest, change.action)) {
            tern_post(replication->app, copy(TernActionChange, change));
            guest->posted += POST_COST;
        }
    }
    return true;
}

void tern_actions_release(Replication *replication, uint32_t seat)
{
    const Guest *guest = acting_guest(replication, seat);
    for (size_t i = 0; i < guest->action_count; i++) {
        tern_post(replication->app, (TernActionChange, .action = guest->actions[i], .player = seat));
    }
}

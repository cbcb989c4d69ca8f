// Components that a client writes for the entities that it owns.
#include "net/replication/replication.h"

static void add_owned(Replication *replication, const Replicas *row, size_t type, size_t head)
{
    const Replicated *replicated = &replication->types.items[type];
    const void *value = enabled_value(replication->world, row->entity, replicated->type);
    ValueCodec codec = tern_replica_codec(replication, replication->world, NULL);
    codec.precision = replicated->options.precision;
    Wire *wire = &replication->wire, *bytes = &replication->spare;
    bytes->count = 0;
    if (!value || !tern_value_wire(&codec, bytes, replicated->type, value)) {
        return;
    }
    if (wire->count + 3 * (size_t)WIRE_NUMBER_SIZE + bytes->count > TERN_MAX_UNRELIABLE_BYTES) {
        send_wire(replication, TERN_HOST, TAG_OWNED, wire, false);
        wire->count = head;
    }
    wire_number(wire, row->replica->id);
    wire_byte(wire, tern_shown_head(&replication->follower, id_slot(row->replica->id)).jumps);
    wire_byte(wire, (unsigned)type);
    wire_number(wire, (uint32_t)bytes->count);
    wire_bytes(wire, bytes->items, bytes->count);
}

void tern_owned_send(Replication *replication)
{
    const uint32_t seat = replication_status(replication).seat;
    Wire *wire = &replication->wire;
    wire->count = 0;
    wire_number(wire, replication->tick);
    const size_t head = wire->count;
    tern_each (Replicas, row, replication->replicas) {
        for (size_t i = 0; row.replicated->owner == seat && i < replication->types.count; i++) {
            if (replication->types.items[i].options.from_owner) {
                add_owned(replication, &row, i, head);
            }
        }
    }
    if (wire->count > head) {
        send_wire(replication, TERN_HOST, TAG_OWNED, wire, false);
    }
}

// An honest client may be late to learn that an entity has gone, jumped or changed hands, so that is no offence.
static bool may_write(Replication *replication, uint32_t seat, const Slot *slot, unsigned jumps, const TernType *type)
{
    const TernReplicated *marked = slot ? tern_get(replication->world, slot->entity, TernReplicated) : NULL;
    return marked && marked->owner == seat && slot->head.jumps == jumps &&
           tern_entity_enabled(replication->world, slot->entity, type);
}

static bool take_one(Replication *replication, uint32_t seat, bool stale, Scan *scan)
{
    const Slot *slot = tern_publish_slot(replication, scan_number(scan, UINT32_MAX));
    const unsigned jumps = scan_byte(scan), type = scan_byte(scan);
    Scan bytes = scan_part(scan, scan_number(scan, MAX_OWNED_SIZE));
    if (scan->failed || type >= replication->types.count || !replication->types.items[type].options.from_owner) {
        return false;
    }
    const Replicated *replicated = &replication->types.items[type];
    ValueCodec codec = tern_publish_codec(replication);
    codec.precision = replicated->options.precision;
    void *value = scratch_value(replication, replicated->type);
    if (!tern_value_scan(&codec, &bytes, replicated->type, value) || !scan_done(&bytes)) {
        return false;
    }
    Wire *wire = &replication->wire, *parts = &replication->spare;
    wire->count = parts->count = 0;
    if (!stale && may_write(replication, seat, slot, jumps, replicated->type) &&
        tern_value_wire(&(ValueCodec){0}, wire, replicated->type, value)) {
        wire_byte(parts, type);
        wire_number(parts, (uint32_t)wire->count + 1);
        wire_bytes(parts, wire->items, wire->count);
        tern_patch_add(replication, PATCH_FROM_OWNER, slot->entity, seat, replication->interval);
    }
    return true;
}

bool tern_owned_take(Replication *replication, uint32_t seat, uint32_t tick, Scan scan)
{
    Guest *guest = tern_guest(replication, seat);
    const bool stale = tick < guest->owned_tick;
    guest->owned_tick = TERN_MAX(guest->owned_tick, tick);
    while (scan.left) {
        if (!take_one(replication, seat, stale, &scan)) {
            return false;
        }
    }
    return !scan.failed;
}

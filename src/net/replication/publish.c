// The host: turns its entities into blocks, and sends each client what it has not acknowledged.
#include "net/replication/replication.h"

enum {
    MAX_BACKLOG = 32 << 10 // Reliable bytes for a client, behind which a large delta would only grow stale.
};

static uint32_t id_of(void *user, TernEntity entity)
{
    const Publisher *publisher = &((const Replication *)user)->publisher;
    uint64_t slot = 0;
    const bool known = tern_map_get(&publisher->by_entity, tern_entity_bits(entity), &slot);
    return known ? id_make(slot, publisher->slots.items[slot].head.generation) : 0;
}

Slot *tern_publish_slot(Replication *replication, uint32_t id)
{
    const Publisher *publisher = &replication->publisher;
    Slot *slot = id_slot(id) < publisher->slots.count ? &publisher->slots.items[id_slot(id)] : NULL;
    return slot && id == id_make(id_slot(id), slot->head.generation) && !tern_entity_is_null(slot->entity) ? slot
                                                                                                           : NULL;
}

static TernEntity entity_of(void *user, uint32_t id)
{
    const Slot *slot = tern_publish_slot(user, id);
    return slot ? slot->entity : (TernEntity){0};
}

ValueCodec tern_publish_codec(Replication *replication)
{
    return (ValueCodec){.lists = replication->world, .id_of = id_of, .entity_of = entity_of, .user = replication};
}

void tern_publish_note_jump(Replication *replication, TernEntity entity)
{
    Slot *slot = tern_publish_slot(replication, id_of(replication, entity));
    if (slot) {
        slot->head.jumps++;
    }
    if (slot && slot->head.owner != TERN_HOST) {
        replication->spare.count = 0;
        tern_patch_add(replication, PATCH_FROM_OWNER | PATCH_JUMP, entity, slot->head.owner, 0);
    }
}

static void warn_once(Publisher *publisher)
{
    if (!publisher->warned) {
        tern_log(TERN_LOG_ERROR, "not replicated: %s", tern_error());
    }
    publisher->warned = true;
}

// The lowest free slot from `*next` on, so that blocks stay full.
static Slot *take_slot(Publisher *publisher, TernEntity entity, size_t *next)
{
    while (*next < publisher->slots.count && !tern_entity_is_null(publisher->slots.items[*next].entity)) {
        ++*next;
    }
    if (*next >= (size_t)MAX_BLOCKS * BLOCK_SIZE) {
        tern_set_error("the entities past the first %d", MAX_BLOCKS * BLOCK_SIZE);
        warn_once(publisher);
        return NULL;
    }
    if (*next >= publisher->slots.count) {
        for (size_t i = 0; i < BLOCK_SIZE; i++) {
            tern_array_push(&publisher->slots, (Slot){0});
        }
        tern_array_push(&publisher->blocks, TERN_NEW(Published));
    }
    Slot *slot = &publisher->slots.items[*next];
    *slot = (Slot){entity, {.generation = (uint16_t)(slot->head.generation % UINT16_MAX + 1)}, false};
    tern_map_set(&publisher->by_entity, tern_entity_bits(entity), *next);
    return slot;
}

static void assign_slots(Replication *replication)
{
    Publisher *publisher = &replication->publisher;
    size_t next = 0;
    tern_each (Marked, row, replication->marked) {
        Slot *slot = tern_publish_slot(replication, id_of(replication, row.entity));
        slot = slot ? slot : take_slot(publisher, row.entity, &next);
        if (slot) {
            slot->seen = true;
            slot->head.owner = (uint16_t)TERN_MIN(row.replicated->owner, TERN_EVERYONE);
            slot->head.outlives_owner = row.replicated->outlives_owner;
        }
    }
    for (size_t i = 0; i < publisher->slots.count; i++) {
        Slot *slot = &publisher->slots.items[i];
        if (!slot->seen && !tern_entity_is_null(slot->entity)) {
            tern_map_remove(&publisher->by_entity, tern_entity_bits(slot->entity));
            slot->entity = (TernEntity){0};
        }
        slot->seen = false;
    }
}

static void wire_record(Replication *replication, Wire *wire, const Slot *slot)
{
    ValueCodec codec = tern_publish_codec(replication);
    codec.lenient = true;
    const size_t start = wire->count;
    wire_bytes(wire, &slot->head, sizeof slot->head);
    for (size_t i = 0; i < replication->types.count; i++) {
        const Replicated *replicated = &replication->types.items[i];
        const void *value = enabled_value(replication->world, slot->entity, replicated->type);
        if (!value) {
            continue;
        }
        const size_t at = wire->count;
        wire_word(wire, 0);
        codec.precision = replicated->options.precision;
        if (tern_value_wire(&codec, wire, replicated->type, value) &&
            (wire->count - start <= MAX_RECORD_WORDS * sizeof(uint32_t) ||
             tern_set_error("a %s that would take its entity past 64 KiB", replicated->type->name))) {
            const uint32_t word = (uint32_t)(i << TYPE_SHIFT | ((wire->count - at) / sizeof word - 1));
            memcpy(wire->items + at, &word, sizeof word);
        } else {
            warn_once(&replication->publisher);
            wire->count = at;
        }
    }
}

static void capture(Replication *replication, size_t index)
{
    Published *block = replication->publisher.blocks.items[index];
    Wire *wire = &replication->wire;
    uint32_t ends[BLOCK_SIZE];
    wire->count = 0;
    for (size_t i = 0; i < BLOCK_SIZE; i++) {
        const Slot *slot = &replication->publisher.slots.items[index * BLOCK_SIZE + i];
        if (!tern_entity_is_null(slot->entity)) {
            wire_record(replication, wire, slot);
        }
        ends[i] = (uint32_t)(wire->count / sizeof(uint32_t));
    }
    BlockState *state = &block->history[block->version % BLOCK_HISTORY];
    if (memcmp(ends, state->ends, sizeof ends) == 0 &&
        (!wire->count || memcmp(wire->items, state->words.items, wire->count) == 0)) {
        return;
    }
    state = &block->history[++block->version % BLOCK_HISTORY];
    state->version = block->version;
    state->tick = replication->tick;
    memcpy(state->ends, ends, sizeof ends);
    tern_array_resize(&state->words, ends[BLOCK_SIZE - 1]);
    if (wire->count) {
        memcpy(state->words.items, wire->items, wire->count);
    }
    memset(block->deltas, 0, sizeof block->deltas);
    block->bytes.count = 0;
}

static Encoded encoded(Replication *replication, size_t index, uint32_t acked)
{
    static const BlockState nothing;
    Published *block = replication->publisher.blocks.items[index];
    const uint32_t back = acked && block->version - acked < BLOCK_HISTORY ? block->version - acked : 0;
    Encoded *delta = &block->deltas[back];
    if (!delta->size) {
        const BlockState *state = &block->history[block->version % BLOCK_HISTORY];
        replication->spare.count = 0;
        tern_delta_wire(&replication->spare, back ? &block->history[acked % BLOCK_HISTORY] : &nothing, state);
        delta->start = (uint32_t)block->bytes.count;
        const uint32_t head[] = {(uint32_t)index, state->version, back, state->tick,
                                 (uint32_t)replication->spare.count};
        for (size_t i = 0; i < TERN_COUNT(head); i++) {
            wire_number(&block->bytes, head[i]);
        }
        wire_bytes(&block->bytes, replication->spare.items, replication->spare.count);
        delta->size = (uint32_t)block->bytes.count - delta->start;
    }
    return *delta;
}

static void begin_piece(Replication *replication, size_t number, size_t first)
{
    replication->wire.count = 0;
    wire_bytes(&replication->wire, &(PieceHead){replication->tick, (uint16_t)number, (uint16_t)first},
               sizeof(PieceHead));
}

static void add_entry(Replication *replication, uint32_t seat, const uint8_t *bytes, size_t size, size_t *pieces)
{
    Wire *wire = &replication->wire;
    const size_t fits = TERN_MIN(size, TERN_MAX_UNRELIABLE_BYTES - wire->count);
    wire_bytes(wire, bytes, fits);
    if (fits < size) {
        send_wire(replication, seat, TAG_STATE, wire, false);
        begin_piece(replication, ++*pieces, fits ? size - fits : 0);
        wire_bytes(wire, bytes + fits, size - fits);
    }
}

// A piece goes out in every update, however little has changed, since it also sets the client's clock.
static void send_to(Replication *replication, uint32_t seat)
{
    const Publisher *publisher = &replication->publisher;
    const size_t count = publisher->blocks.count;
    Guest *guest = tern_guest(replication, seat);
    while (guest->acked.count < count) {
        tern_array_push(&guest->acked, 0);
    }
    size_t turn = 0, pieces = 0;
    begin_piece(replication, 0, 0);
    for (size_t spent = 0; turn < count && spent < replication->budget; turn++) {
        const size_t index = (guest->next_block + turn) % count;
        const Published *block = publisher->blocks.items[index];
        if (guest->acked.items[index] == block->version) {
            continue;
        }
        const Encoded delta = encoded(replication, index, guest->acked.items[index]);
        uint8_t *bytes = block->bytes.items + delta.start;
        if (delta.size <= PIECE_SIZE) {
            add_entry(replication, seat, bytes, delta.size, &pieces);
        } else if (tern_session_backlog(tern_net_session(replication->app), seat) <= MAX_BACKLOG) {
            // It will arrive, so later deltas may build on it at once.
            send_wire(replication, seat, TAG_LARGE, &(Wire){bytes, delta.size, 0}, true);
            guest->acked.items[index] = block->version;
        } else {
            break;
        }
        spent += delta.size;
    }
    guest->next_block = count ? (guest->next_block + turn) % count : 0;
    send_wire(replication, seat, TAG_STATE, &replication->wire, false);
}

void tern_publish(Replication *replication)
{
    assign_slots(replication);
    for (size_t i = 0; i < replication->publisher.blocks.count; i++) {
        capture(replication, i);
    }
    const TernSession *session = tern_net_session(replication->app);
    for (uint32_t seat = 1, seats = tern_session_status(session).seats; seat < seats; seat++) {
        const TernPeer *peer = tern_session_peer(session, seat);
        if (peer && !peer->away) {
            send_to(replication, seat);
        }
    }
}

bool tern_publish_take_acks(Replication *replication, uint32_t seat, Scan scan)
{
    Guest *guest = tern_guest(replication, seat);
    while (scan.left) {
        const uint32_t index = scan_number(&scan, MAX_BLOCKS), version = scan_number(&scan, UINT32_MAX);
        if (index >= guest->acked.count || version > replication->publisher.blocks.items[index]->version) {
            return false;
        }
        guest->acked.items[index] = TERN_MAX(guest->acked.items[index], version);
    }
    return !scan.failed;
}

void tern_publish_clear(Publisher *publisher)
{
    for (size_t i = 0; i < publisher->blocks.count; i++) {
        Published *block = publisher->blocks.items[i];
        for (size_t k = 0; k < BLOCK_HISTORY; k++) {
            tern_array_free(&block->history[k].words);
        }
        tern_array_free(&block->bytes);
        tern_free(block);
    }
    tern_array_free(&publisher->blocks);
    tern_array_free(&publisher->slots);
    tern_map_free(&publisher->by_entity);
    *publisher = (Publisher){0};
}

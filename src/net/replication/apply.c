// The simulation's half: the system "replicas" applies the tick's patches. A replay's file may hold any bytes there.
#include "net/replication/replication.h"

#include <tern/scene/transform.h>

typedef struct Patch {
    unsigned flags;
    TernEntity who; // On a client, the index is the id.
    uint32_t owner;
    uint8_t ticks;
    Scan parts;
} Patch;

void tern_patch_add(Replication *replication, unsigned flags, TernEntity who, uint32_t owner, uint32_t ticks)
{
    Wire *wire = &replication->patches;
    wire_byte(wire, flags);
    wire_number(wire, who.index);
    if (flags & PATCH_FROM_OWNER) {
        wire_number(wire, who.generation);
    }
    wire_number(wire, owner);
    wire_byte(wire, TERN_MIN(ticks, UINT8_MAX));
    wire_number(wire, (uint32_t)replication->spare.count);
    wire_bytes(wire, replication->spare.items, replication->spare.count);
}

static bool next_patch(Scan *scan, Patch *patch)
{
    patch->flags = scan_byte(scan);
    patch->who.index = scan_number(scan, UINT32_MAX);
    patch->who.generation = patch->flags & PATCH_FROM_OWNER ? scan_number(scan, UINT32_MAX) : 0;
    patch->owner = scan_number(scan, TERN_EVERYONE);
    patch->ticks = scan_byte(scan);
    patch->parts = scan_part(scan, scan_number(scan, UINT32_MAX));
    return !scan->failed;
}

static TernEntity entity_of(void *user, uint32_t id)
{
    uint64_t bits = 0;
    tern_map_get(&((const Replication *)user)->by_id, id, &bits);
    return (TernEntity){(uint32_t)bits, (uint32_t)(bits >> 32)};
}

static uint32_t id_of(void *user, TernEntity entity)
{
    const TernReplica *replica = tern_get(((const Replication *)user)->world, entity, TernReplica);
    return replica ? replica->id : 0;
}

ValueCodec tern_replica_codec(Replication *replication, TernWorld *world, TernQuery *replicas)
{
    if (replicas) {
        tern_map_clear(&replication->by_id);
        tern_each (Replicas, row, replicas) {
            if (row.replica->id) {
                tern_map_set(&replication->by_id, row.replica->id, tern_entity_bits(row.entity));
            }
        }
    }
    return (ValueCodec){.lists = world, .id_of = id_of, .entity_of = entity_of, .user = replication};
}

// Replicas below it have patches of their own, which may say that they live on.
static void despawn(TernWorld *world, TernEntity entity)
{
    for (TernEntity child = tern_first_child(world, entity), next; !tern_entity_is_null(child); child = next) {
        next = tern_next_sibling(world, child);
        if (tern_has(world, child, TernReplica)) {
            tern_set_parent(world, child, (TernEntity){0});
        }
    }
    tern_despawn(world, entity);
}

static void spawn_or_despawn(TernWorld *world, Replication *replication, const Patch *patch)
{
    const uint32_t id = patch->who.index;
    const TernEntity entity = entity_of(replication, id);
    if ((patch->flags & PATCH_GONE) && tern_alive(world, entity)) {
        despawn(world, entity);
        tern_map_remove(&replication->by_id, id);
    } else if ((patch->flags & PATCH_FRESH) && id && !tern_alive(world, entity)) {
        const TernEntity spawned = tern_spawn(world, (TernReplicated), (TernReplica, .id = id));
        tern_map_set(&replication->by_id, id, tern_entity_bits(spawned));
    }
}

static void set_component(TernWorld *world, Replication *replication, ValueCodec codec, const Patch *patch,
                          uint8_t type, Scan bytes)
{
    const Replicated *replicated = &replication->types.items[type];
    codec.precision = patch->flags & PATCH_FROM_OWNER ? 0 : replicated->options.precision;
    void *value = scratch_value(replication, replicated->type);
    if (!tern_value_scan(&codec, &bytes, replicated->type, value) || !scan_done(&bytes)) {
        tern_value_free(world, replicated->type, value);
    } else if (replicated->type == TERN_TYPE(TernParent)) {
        tern_set_parent(world, patch->who, ((const TernParent *)value)->entity);
    } else {
        tern_glide_begin(world, patch->who, replicated, type, value, patch->ticks);
        tern_entity_set(world, patch->who, &(TernValue){replicated->type, value}, 1);
    }
}

static void set_components(TernWorld *world, Replication *replication, ValueCodec codec, Patch *patch)
{
    while (patch->parts.left) {
        const uint8_t type = scan_byte(&patch->parts);
        const uint32_t size = scan_number(&patch->parts, UINT32_MAX);
        const Scan bytes = scan_part(&patch->parts, size ? size - 1 : 0);
        if (bytes.failed || type >= replication->types.count) {
            return;
        }
        const Replicated *replicated = &replication->types.items[type];
        if (size) {
            set_component(world, replication, codec, patch, type, bytes);
        } else if (replicated->type == TERN_TYPE(TernParent)) {
            tern_set_parent(world, patch->who, (TernEntity){0});
        } else {
            tern_glide_begin(world, patch->who, replicated, type, NULL, 0);
            tern_entity_remove(world, patch->who, replicated->type);
        }
    }
}

static void apply_patch(TernWorld *world, Replication *replication, ValueCodec codec, Patch *patch)
{
    const bool from_owner = patch->flags & PATCH_FROM_OWNER;
    patch->who = from_owner ? patch->who : entity_of(replication, patch->who.index);
    const TernReplicated *marked = tern_get(world, patch->who, TernReplicated);
    const bool outlives = patch->flags & PATCH_OUTLIVES;
    if (!marked || (patch->flags & PATCH_GONE)) {
        return;
    }
    if (from_owner) {
        codec = (ValueCodec){.lists = world};
    } else if (marked->owner != patch->owner || marked->outlives_owner != outlives) {
        tern_set(world, patch->who, (TernReplicated, .owner = patch->owner, .outlives_owner = outlives));
    }
    if (!tern_has(world, patch->who, TernReplica)) {
        tern_set(world, patch->who, (TernReplica));
    }
    if ((patch->flags & PATCH_JUMP) && from_owner) {
        // The host has just put it elsewhere.
        tern_list_clear(world, &tern_edit(world, patch->who, TernReplica)->glides, TernReplicaGlide);
    } else if (patch->flags & PATCH_JUMP) {
        tern_teleport(world, patch->who);
    }
    set_components(world, replication, codec, patch);
}

static void apply_patches(TernWorld *world, Replication *replication, TernQuery *replicas, Scan patches)
{
    ValueCodec codec = tern_replica_codec(replication, world, replicas);
    codec.lenient = true;
    Patch patch;
    // Entities first, since values may name those of later patches.
    for (Scan scan = patches; next_patch(&scan, &patch);) {
        if (!(patch.flags & PATCH_FROM_OWNER)) {
            spawn_or_despawn(world, replication, &patch);
        }
    }
    for (Scan scan = patches; next_patch(&scan, &patch);) {
        apply_patch(world, replication, codec, &patch);
    }
}

TERN_SYSTEM(update_replicas, write_world(world), query(Replicas, replicas), receive(TernReplicaChunk, chunks, count))
{
    Replication *replication = replication_of(world);
    Wire *wire = &replication->wire;
    wire->count = 0;
    for (size_t i = 0; i < count; i++) {
        wire_bytes(wire, chunks[i].bytes, TERN_MIN(chunks[i].size, PATCH_CHUNK));
    }
    if (wire->count) {
        apply_patches(world, replication, replicas, (Scan){wire->items, wire->count, false});
    }
    tern_each (Replicas, row, replicas) {
        if (tern_list_count(&row.replica->glides)) {
            tern_glide_advance(world, replication, row.entity);
        }
    }
}

bool tern_apply_set_up(TernApp *app)
{
    tern_own_component(app, TernReplica);
    return tern_add_system(app, update_replicas, .stage = TERN_FIRST, .name = "replicas", .after = {"roster"});
}

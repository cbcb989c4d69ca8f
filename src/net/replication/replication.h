// Replication has two halves. The network's half runs between ticks, reads the world and posts events. The simulation's
// half is systems that act on those events, and knows of no session: that is why a replay of either side verifies.
#ifndef TERN_NET_REPLICATION_INTERNAL_H
#define TERN_NET_REPLICATION_INTERNAL_H

#include "net/net.h"
#include "net/replication/delta.h"
#include "net/values.h"

#include <tern/net/replication.h>

enum {
    // An update is an entry for each block: index, version, versions back, tick, size, delta. It is cut into pieces
    // that fill their datagrams, each behind a PieceHead. An entry that is cut needs both its pieces.
    TAG_STATE = TAG_REPLICATION,
    TAG_LARGE,   // One entry that no piece could hold, sent reliably.
    TAG_ACKS,    // For each: index, version.
    TAG_OWNED,   // The client's tick, then for each: id, jumps, type, size, value.
    TAG_EVENT,   // The sender's tick, type, value.
    TAG_ACTIONS, // For each: the action's two words, value, whether it is fleeting.
};

enum {
    MAX_REPLICATED_TYPES = 255,
    MAX_OWNED_SIZE = 1000,
    MAX_SEAT_ACTIONS = 16, // Held or changing in a tick, so that one client cannot fill TernInput.
    PATCH_CHUNK = 248,
    POST_COST = 64, // What an event takes in an input record, besides its value.
};

typedef struct PieceHead {
    uint32_t tick;
    uint16_t number;
    uint16_t first; // Where its first entry begins.
} PieceHead;

enum {
    PIECE_SIZE = TERN_MAX_UNRELIABLE_BYTES - sizeof(PieceHead)
};

// An entity's id is its slot among the blocks, under a generation that is never zero.
static inline uint32_t id_make(size_t slot, uint32_t generation)
{
    return (uint32_t)slot | generation << 16;
}

static inline size_t id_slot(uint32_t id)
{
    return id & UINT16_MAX;
}

// A record is this, and then its components in the order of their types, each behind a word with its type and length.
typedef struct RecordHead {
    uint16_t generation, owner;
    uint8_t jumps; // Counts teleports.
    uint8_t outlives_owner, unused[2];
} RecordHead;

enum {
    HEAD_WORDS = sizeof(RecordHead) / sizeof(uint32_t),
    TYPE_SHIFT = 24,
};

static inline RecordHead record_head(Record record)
{
    RecordHead head = {0};
    if (record.count >= HEAD_WORDS) {
        memcpy(&head, record.words, sizeof head);
    }
    return head;
}

// What the input record holds. A tick's chunks join into patches: flags, id, owner, ticks to glide, size, and then for
// each component its type and its size plus one, or zero to remove it, and its value.
TERN_EVENT(TernReplicaChunk, (uint32_t, size), (uint8_t, bytes, PATCH_CHUNK));
TERN_EVENT(TernRoleChange, (uint32_t, own_seat), (bool, client));

typedef enum PatchFlags {
    PATCH_FRESH = 1,
    PATCH_GONE = 2,
    PATCH_JUMP = 4,
    PATCH_OUTLIVES = 8,
    PATCH_FROM_OWNER = 16, // On a host. The id is a handle's index, its generation follows, and values hold handles.
} PatchFlags;

// Up to four floats, a double or a rotation on the way to `target`.
TERN_STRUCT(TernReplicaGlide, (uint32_t, offset), (uint8_t, type), (uint8_t, kind), (uint8_t, count), (uint8_t, ticks),
            (uint32_t, target, 4));
// The id is zero on a host.
TERN_COMPONENT(TernReplica, (uint32_t, id), list(TernReplicaGlide, glides));

TERN_QUERY(Replicas, entity(entity), read(TernReplica, replica), read(TernReplicated, replicated));
TERN_QUERY(Marked, entity(entity), read(TernReplicated, replicated));

typedef struct Replicated {
    const TernType *type;
    TernReplicateOptions options;
} Replicated;

typedef struct RemoteEvent {
    struct Replication *replication;
    const TernType *type;
    uint32_t index;
    bool from_clients, unreliable;
    const TernField *seat;
} RemoteEvent;

// The host's side.

typedef struct Slot {
    TernEntity entity; // Null if it is free.
    RecordHead head;
    bool seen;
} Slot;

typedef struct Encoded {
    uint32_t start, size;
} Encoded;

typedef struct Published {
    uint32_t version;
    BlockState history[BLOCK_HISTORY];
    // The newest version against each older one, by how far back that is, and against nothing at 0.
    Encoded deltas[BLOCK_HISTORY];
    Wire bytes;
} Published;

typedef struct Publisher {
    TERN_ARRAY(Slot) slots;
    TernMap by_entity;
    TERN_ARRAY(Published *) blocks;
    bool warned;
} Publisher;

// What either side knows of one seat.
typedef struct Guest {
    uint64_t visit;
    TERN_ARRAY(uint32_t) acked; // By block.
    size_t next_block;          // Whose turn it is.
    uint32_t owned_tick;
    size_t waiting, posted; // Bytes in the inbox, and in the next input record.
    bool returned;          // Whatever it held before may have been let go meanwhile.
    bool held_up;           // A message of its waits, and so must those after it.
    uint64_t actions[MAX_SEAT_ACTIONS];
    uint32_t action_count, actions_tick;
} Guest;

// A client's side.

typedef struct Followed {
    BlockState history[BLOCK_HISTORY], shown;
    uint32_t newest;
    uint32_t busy_until; // The tick in which its glides end.
    uint16_t dangling;   // Records that name an entity which has not been shown yet.
} Followed;

typedef struct Follower {
    TERN_ARRAY(Followed *) blocks; // Null until it is heard of.
    size_t memory;
    Wire acks;
    Wire cut; // The start of an entry, from the piece that `cut_from` heads.
    PieceHead cut_from;
    uint32_t newest_tick;
    int64_t playout; // The host's tick that is being shown.
    float drift;
    bool appeared;
} Follower;

typedef struct Replication {
    TernApp *app;
    TernWorld *world;
    TERN_ARRAY(Replicated) types;
    TERN_ARRAY(RemoteEvent *) events;
    uint64_t schema;
    uint32_t interval, delay; // Ticks.
    size_t budget;            // Bytes for one client in one update.
    TernQuery *marked, *replicas;

    uint32_t tick; // Counts ticks, whatever a load does to TernTime.
    uint64_t breaks, visits;
    bool online, hosting;
    bool starting_over; // A client is to despawn what it has.
    bool came_online;   // It is to send the actions that it holds.
    TERN_ARRAY(Guest) guests;
    Publisher publisher;
    Follower follower;
    Wire inbox, outbox, patches;

    // Scratch, for both halves.
    Wire wire, spare;
    TernArena values;
    TernMap by_id;
    uint32_t mapped_in; // The tick before which the network's half last filled that.
} Replication;

void tern_replication_destroy(void *holder);
TERN_RESOURCE(TernReplicationWorks, service, opaque(Replication *, replication), destroy(tern_replication_destroy));

static inline Replication *replication_of(const TernWorld *world)
{
    return tern_resource(world, TernReplicationWorks)->replication;
}

static inline TernSessionStatus replication_status(const Replication *replication)
{
    return tern_session_status(tern_net_session(replication->app));
}

// Zeroed, and valid until the next is taken.
static inline void *scratch_value(Replication *replication, const TernType *type)
{
    tern_arena_reset(&replication->values);
    return tern_arena_alloc(&replication->values, TERN_MAX(type->size, 1), type->alignment);
}

static inline void send_wire(const Replication *replication, uint32_t to, unsigned tag, const Wire *wire, bool reliable)
{
    const TernMessage message = {
        .to = to, .data = wire->items, .size = wire->count, .tag = (uint8_t)tag, .unreliable = !reliable};
    tern_session_send_own(tern_net_session(replication->app), &message);
}

// A disabled component counts as none.
static inline const void *enabled_value(const TernWorld *world, TernEntity entity, const TernType *type)
{
    if (!tern_entity_enabled(world, entity, type)) {
        return NULL;
    }
    return type->size ? tern_entity_get(world, entity, type) : type;
}

// feature.c

// Valid until the next is asked for.
Guest *tern_guest(Replication *replication, uint32_t seat);

// publish.c

// Maps the host's entities, with a Replication as `user`.
ValueCodec tern_publish_codec(Replication *replication);
void tern_publish(Replication *replication);
bool tern_publish_take_acks(Replication *replication, uint32_t seat, Scan scan);
Slot *tern_publish_slot(Replication *replication, uint32_t id);
void tern_publish_note_jump(Replication *replication, TernEntity entity);
void tern_publish_clear(Publisher *publisher);

// follow.c

bool tern_follow_take_piece(Replication *replication, Scan scan);
bool tern_follow_take_entry(Replication *replication, Scan scan);
void tern_follow_send_acks(Replication *replication);
void tern_follow_clear(Follower *follower);

// show.c

// Adds to `patches` what is due in the next tick.
void tern_show(Replication *replication);
void tern_show_forget(Follower *follower);
// Of the record that was last shown in that slot.
RecordHead tern_shown_head(const Follower *follower, size_t slot);

// inbox.c

bool tern_letter_keep(Replication *replication, const TernMessage *message);
void tern_letters_read(Replication *replication);

// owned.c

void tern_owned_send(Replication *replication);
bool tern_owned_take(Replication *replication, uint32_t seat, uint32_t tick, Scan scan);

// events.c

bool tern_remote_events_add_sender(Replication *replication, RemoteEvent *event);
void tern_remote_events_send(Replication *replication);
bool tern_remote_events_take(Replication *replication, uint32_t seat, Scan scan);

// actions.c

void tern_actions_forward(Replication *replication, bool with_held);
bool tern_actions_take(Replication *replication, uint32_t seat, Scan scan);
void tern_actions_release(Replication *replication, uint32_t seat);

// roster.c

bool tern_roster_set_up(TernApp *app);
// Null if the simulation knows nobody there.
const TernSeat *tern_roster_find(const TernWorld *world, uint32_t number);
// Posts what would make the roster agree with the session.
void tern_roster_post(Replication *replication);

// apply.c

bool tern_apply_set_up(TernApp *app);
// Maps a client's entities by `by_id`, which it first fills from the query unless that is null.
ValueCodec tern_replica_codec(Replication *replication, TernWorld *world, TernQuery *replicas);
// Ends the patch whose components are in `spare`.
void tern_patch_add(Replication *replication, unsigned flags, TernEntity who, uint32_t owner, uint32_t ticks);

// glide.c

// Leaves in `value` what `old` has for each float, and gives the entity glides for those. With no ticks it only ends
// the component's earlier glides.
void tern_glide_begin(TernWorld *world, TernEntity entity, const Replicated *replicated, uint8_t type, void *value,
                      uint8_t ticks);
void tern_glide_advance(TernWorld *world, const Replication *replication, TernEntity entity);

#endif

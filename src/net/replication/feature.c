// The feature "replication": what is replicated, and the network's half of each tick.
#include "app/hooks.h"
#include "net/replication/replication.h"

#include <inttypes.h>
#include <stdio.h>
#include <tern/scene/transform.h>

enum {
    DEFAULT_RATE = 20,
    DEFAULT_DELAY_UPDATES = 3,
    DEFAULT_MAX_RATE = 512 << 10,
    MAX_EVENT_SIZE = 16 << 10,
};

Guest *tern_guest(Replication *replication, uint32_t seat)
{
    while (replication->guests.count <= seat) {
        tern_array_push(&replication->guests, (Guest){0});
    }
    return &replication->guests.items[seat];
}

static void forget_session(Replication *replication)
{
    for (size_t i = 0; i < replication->guests.count; i++) {
        tern_array_free(&replication->guests.items[i].acked);
    }
    replication->guests.count = replication->inbox.count = replication->outbox.count = 0;
    tern_publish_clear(&replication->publisher);
    tern_follow_clear(&replication->follower);
}

void tern_replication_destroy(void *holder)
{
    Replication *replication = ((TernReplicationWorks *)holder)->replication;
    forget_session(replication);
    for (size_t i = 0; i < replication->events.count; i++) {
        tern_free(replication->events.items[i]);
    }
    Wire *wires[] = {&replication->inbox, &replication->outbox, &replication->patches, &replication->wire,
                     &replication->spare};
    for (size_t i = 0; i < TERN_COUNT(wires); i++) {
        tern_array_free(wires[i]);
    }
    tern_array_free(&replication->events);
    tern_array_free(&replication->types);
    tern_array_free(&replication->guests);
    tern_arena_free(&replication->values);
    tern_map_free(&replication->by_id);
    tern_free(replication);
}

static bool take_message(Replication *replication, const TernMessage *message)
{
    const Scan scan = {message->data, message->size, false};
    const bool hosting = replication->hosting;
    switch (message->tag) {
    case TAG_STATE:
        return !hosting && tern_follow_take_piece(replication, scan);
    case TAG_LARGE:
        return !hosting && tern_follow_take_entry(replication, scan);
    case TAG_ACKS:
        return hosting && tern_publish_take_acks(replication, message->from, scan);
    case TAG_EVENT:
        return tern_letter_keep(replication, message);
    case TAG_OWNED:
    case TAG_ACTIONS:
        return hosting && tern_letter_keep(replication, message);
    default:
        return false;
    }
}

static void hear_arrival(Replication *replication, const TernSessionEvent *event, bool own)
{
    const bool joined = event->kind == TERN_SESSION_JOINED;
    if (own && joined) {
        forget_session(replication);
        replication->starting_over = true;
    }
    replication->came_online |= own;
    Guest *guest = tern_guest(replication, event->peer.seat);
    guest->visit = joined ? ++replication->visits : guest->visit;
    // What it has may have gone with its connection, or with its process.
    guest->acked.count = guest->owned_tick = 0;
    guest->returned = !joined;
}

static void hear(TernApp *app, void *user, const TernSessionEvent *event)
{
    Replication *replication = user;
    const TernSessionStatus status = replication_status(replication);
    const TernMessage *message = &event->message;
    replication->hosting = status.hosting;
    if (event->kind == TERN_SESSION_JOINED || event->kind == TERN_SESSION_RETURNED) {
        hear_arrival(replication, event, !status.hosting && event->peer.seat == status.seat);
    } else if (event->kind == TERN_SESSION_ENDED) {
        forget_session(replication);
    } else if (event->kind == TERN_SESSION_MESSAGE && message->tag >= TAG_REPLICATION && message->tag < TAG_ROLLBACK) {
        const bool proper = !message->type && (status.hosting || message->from == TERN_HOST);
        if (!proper || !take_message(replication, message)) {
            tern_session_drop(tern_net_session(app), message->from, TERN_NET_BAD_MESSAGE, NULL);
        }
    }
}

static void post_role(Replication *replication, const TernSessionStatus *status)
{
    const TernRoster *roster = tern_resource(replication->world, TernRoster);
    const bool client = status->state != TERN_SESSION_OFFLINE && !status->hosting;
    const uint64_t breaks = tern_app_breaks(replication->app);
    const bool anew =
        client != roster->client || (client && (replication->starting_over || breaks != replication->breaks));
    replication->breaks = breaks;
    replication->starting_over = false;
    if (anew) {
        tern_post(replication->app, (TernRoleChange, .own_seat = client ? status->seat : TERN_HOST, .client = client));
        tern_show_forget(&replication->follower);
    }
}

static void post_patches(Replication *replication)
{
    for (size_t at = 0; at < replication->patches.count; at += PATCH_CHUNK) {
        TernReplicaChunk chunk = {.size = (uint32_t)TERN_MIN(replication->patches.count - at, PATCH_CHUNK)};
        memcpy(chunk.bytes, replication->patches.items + at, chunk.size);
        tern_app_post(replication->app, (TernValue){TERN_TYPE(TernReplicaChunk), &chunk});
    }
    replication->patches.count = 0;
}

static bool supply(TernApp *app, void *user)
{
    (void)app;
    Replication *replication = user;
    const TernSessionStatus status = replication_status(replication);
    replication->tick++;
    replication->hosting = status.hosting;
    replication->online = status.state == TERN_SESSION_ONLINE;
    post_role(replication, &status);
    if (!status.hosting && status.state != TERN_SESSION_OFFLINE) {
        tern_show(replication);
    }
    if (status.state != TERN_SESSION_OFFLINE) {
        tern_letters_read(replication);
    }
    tern_roster_post(replication);
    if (replication->online && !status.hosting) {
        tern_actions_forward(replication, replication->came_online);
        replication->came_online = false;
    }
    post_patches(replication);
    return true;
}

static bool after_tick(TernApp *app, void *user)
{
    (void)app;
    Replication *replication = user;
    const bool update = replication->tick % replication->interval == 0;
    if (!replication->online || replication_status(replication).state != TERN_SESSION_ONLINE) {
        replication->outbox.count = 0;
    } else if (!replication->hosting) {
        tern_remote_events_send(replication);
        if (update) {
            tern_owned_send(replication);
        }
    } else if (update) {
        // Events follow, since only now do new entities have ids.
        tern_publish(replication);
        tern_remote_events_send(replication);
    }
    return true;
}

static bool between(TernApp *app, void *user)
{
    Replication *replication = user;
    if (replication->follower.acks.count) {
        tern_follow_send_acks(replication);
        tern_session_flush(tern_net_session(app));
    }
    return true;
}

static bool end(TernApp *app, void *user)
{
    Replication *replication = user;
    tern_net_unlisten(app, replication);
    tern_query_destroy(replication->marked);
    tern_query_destroy(replication->replicas);
    return true;
}

TERN_SYSTEM(note_jumps, res(TernReplicationWorks, works), receive(TernTeleport, jumps, count))
{
    for (size_t i = 0; i < count; i++) {
        tern_publish_note_jump(works->replication, jumps[i].entity);
    }
}

// Hosts compare it, and replays depend on it.
static void add_to_schema(Replication *replication, uint64_t layout, uint64_t options)
{
    char text[sizeof "0123456789abcdef"];
    replication->schema = tern_hash_combine(tern_hash_combine(replication->schema, layout), options);
    snprintf(text, sizeof text, "%016" PRIx64, replication->schema);
    tern_app_set_version(replication->app, "replicated types", text);
}

// The most bytes that a value with no lists takes.
static size_t wire_size(const TernType *type, size_t count)
{
    size_t size = type->field_count ? 0 : type->size;
    for (size_t i = 0; i < type->field_count; i++) {
        size += wire_size(type->fields[i].type, type->fields[i].count);
    }
    return (size * count + 3) / 4 * 4 + (type->kind == TERN_KIND_CHAR ? sizeof(uint32_t) : 0);
}

// `limit` is for a type that must hold no lists, and is zero for others.
static Replication *check_type(TernApp *app, const TernType *type, size_t limit)
{
    const TernReplicationWorks *works = tern_resource(tern_app_world(app), TernReplicationWorks);
    const uint32_t unfit = TERN_TYPE_PRESENTATION | TERN_TYPE_SERVICE | TERN_TYPE_BUNDLE;
    if (!works) {
        tern_set_error("add tern_replication_feature() first");
    } else if (replication_status(works->replication).state != TERN_SESSION_OFFLINE) {
        tern_set_error("a session has started; name every type before that");
    } else if (type->kind != TERN_KIND_STRUCT || (type->flags & unfit) || type == TERN_TYPE(TernReplicated)) {
        tern_set_error("it must be a struct of the simulation's, and no bundle");
    } else if (limit && wire_size(type, 1) > limit) {
        tern_set_error("it takes more than %zu bytes", limit);
    } else if (tern_value_is_sendable(type, !limit)) {
        return works->replication;
    }
    return NULL;
}

static bool refuse(TernApp *app, const TernType *type)
{
    tern_set_error("cannot replicate %s: %s", type->name, tern_error());
    return tern_app_mistake(app);
}

bool tern_replicate_type(TernApp *app, const TernType *type, const TernReplicateOptions *options)
{
    const Replicated added = {type, options ? *options : (TernReplicateOptions){0}};
    Replication *replication = check_type(app, type, added.options.from_owner ? MAX_OWNED_SIZE : 0);
    if (!replication) {
        return refuse(app, type);
    }
    for (size_t i = 0; i < replication->types.count; i++) {
        if (replication->types.items[i].type == type) {
            tern_set_error("it is replicated already");
            return refuse(app, type);
        }
    }
    if (replication->types.count == MAX_REPLICATED_TYPES || !(added.options.precision >= 0)) {
        tern_set_error("up to %d types are, with a precision that is not negative", MAX_REPLICATED_TYPES);
        return refuse(app, type);
    }
    tern_array_push(&replication->types, added);
    const uint64_t precision = tern_hash_bytes(&added.options.precision, sizeof(float), 0);
    add_to_schema(replication, tern_layout_hash(type),
                  precision * 4 + added.options.stepped * 2u + added.options.from_owner);
    return true;
}

bool tern_replicate_event_type(TernApp *app, const TernType *type, const TernReplicateEventOptions *options)
{
    const TernReplicateEventOptions chosen = options ? *options : (TernReplicateEventOptions){0};
    Replication *replication = check_type(app, type, chosen.unreliable ? MAX_OWNED_SIZE : MAX_EVENT_SIZE);
    if (!replication) {
        return refuse(app, type);
    }
    const TernField *seat = chosen.seat ? tern_type_field(type, chosen.seat) : NULL;
    if (chosen.seat && (!seat || seat->type != TERN_TYPE(uint32_t) || seat->count != 1)) {
        tern_set_error("it has no uint32_t field \"%s\" for the seat", chosen.seat);
        return refuse(app, type);
    }
    for (size_t i = 0; i < replication->events.count; i++) {
        if (replication->events.items[i]->type == type) {
            tern_set_error("it is replicated already; each direction needs a type of its own");
            return refuse(app, type);
        }
    }
    RemoteEvent *event = TERN_NEW(RemoteEvent);
    *event = (RemoteEvent){replication,       type, (uint32_t)replication->events.count, chosen.from_clients,
                           chosen.unreliable, seat};
    tern_array_push(&replication->events, event);
    add_to_schema(replication, tern_layout_hash(type), UINT64_MAX - chosen.from_clients);
    return tern_remote_events_add_sender(replication, event);
}

static bool set_up(TernApp *app, const void *argument)
{
    const TernReplicationDesc desc = argument ? *(const TernReplicationDesc *)argument : (TernReplicationDesc){0};
    if (desc.rate < 0 || !(desc.delay >= 0 && desc.delay <= 1)) {
        return tern_set_error("the rate of replication is not negative, and its delay is from 0 to 1 second");
    }
    if (!tern_app_provider(app, "net") && !tern_app_add_feature(app, tern_net_feature(), NULL)) {
        return false;
    }
    TernWorld *world = tern_app_world(app);
    const int tick_rate = tern_resource(world, TernOptions)->tick_rate, rate = desc.rate ? desc.rate : DEFAULT_RATE;
    const uint32_t interval = (uint32_t)TERN_MAX((tick_rate + rate / 2) / rate, 1);
    Replication *replication = TERN_NEW(Replication);
    *replication = (Replication){
        .app = app,
        .world = world,
        .interval = interval,
        .delay = desc.delay > 0 ? (uint32_t)(desc.delay * (float)tick_rate + 0.5f) : DEFAULT_DELAY_UPDATES * interval,
        .budget = TERN_MAX((desc.max_rate ? desc.max_rate : DEFAULT_MAX_RATE) / (size_t)tick_rate * interval, 1),
        .marked = tern_query(world, Marked),
        .replicas = tern_query(world, Replicas),
        .visits = tern_hash_u64(tern_clock_ns()), // So that none is as in a save.
    };
    tern_set_resource(world, (TernReplicationWorks, .replication = replication));
    add_to_schema(replication, 0, interval);
    tern_net_listen(app, hear, replication);
    tern_app_hook(app, &(AppHooks){.between = between, .supply = supply, .after_tick = after_tick, .end = end},
                  replication);
    return tern_replicate(app, TernParent) && tern_roster_set_up(app) && tern_apply_set_up(app) &&
           tern_add_system(app, note_jumps, .stage = TERN_LAST, .presentation = true);
}

const TernFeature *tern_replication_feature(void)
{
    static const TernFeature feature = {.name = "replication", .setup = set_up};
    return &feature;
}

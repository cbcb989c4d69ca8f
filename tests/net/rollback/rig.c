#include "rig.h"

#include "support/seeds.h"

TERN_SYSTEM(watch, write_res(Seen, seen), receive(Shot, shots, count), receive(TernSoundRequest, sounds, sound_count),
            removed(Shell, gone, gone_count))
{
    (void)sounds, (void)gone;
    for (size_t i = 0; i < count; i++) {
        seen->shots[shots[i].player]++;
    }
    seen->sounds += (uint32_t)sound_count;
    seen->removed += (uint32_t)gone_count;
}

TERN_SYSTEM(dress, commands(world), entity(id), with(Shell), without(Dress), write_res(Seen, seen))
{
    const TernEntity child = tern_spawn(world, (TernParent, .entity = id), (TernTransform));
    tern_set(world, id, (Dress, .child = child));
    seen->dressed++;
}

static void keep_line(void *user, TernLogLevel level, const char *message)
{
    (void)level;
    tern_text_append(user, "%s\n", message);
}

static void queue(Rig *rig, uint32_t to, uint64_t due, TernMessage message)
{
    message.data = memcpy(tern_alloc(message.size + 1), message.data, message.size);
    tern_array_push(&rig->packets, (Packet){due, to, message});
}

// fuzz_rollback takes a run of messages, each after its tag and two bytes of size.
static void seed_the_fuzzer(Rig *rig, const TernMessage *message)
{
    static char seed[16384];
    static size_t size;
    if (rig->now < 40 && message->tag != TAG_WELCOME) {
        keep_seed_for("records", message->data, message->size);
    }
    if (rig->now < 40 && size + message->size + 3 < sizeof seed && getenv("TERN_FUZZ_SEEDS")) {
        size = message->tag == TAG_WELCOME ? 0 : size;
        memcpy(seed + size, (uint8_t[]){message->tag, (uint8_t)message->size, (uint8_t)(message->size >> 8)}, 3);
        memcpy(seed + size + 3, message->data, message->size);
        size += message->size + 3;
        keep_seed_for("rollback", seed, size);
    }
}

static void send_late(void *user, const TernMessage *sent)
{
    Peer *peer = user;
    Rig *rig = peer->rig;
    TernMessage message = *sent;
    message.from = (uint32_t)(peer - rig->peers);
    Peer *client = message.from == TERN_HOST ? &rig->peers[message.to] : peer;
    assert_true(!message.unreliable || message.size <= TERN_MAX_UNRELIABLE_BYTES);
    seed_the_fuzzer(rig, &message);
    uint64_t due = rig->now + rig->delay + tern_random_below(&rig->random, rig->jitter + 1);
    const bool lost = tern_random_float(&rig->random) < rig->loss;
    if (client->cut || (lost && message.unreliable)) {
        return;
    }
    if (!message.unreliable) {
        uint64_t *last = &client->last_reliable[message.from == TERN_HOST];
        due = *last = TERN_MAX(*last, due + (lost ? 4 * rig->delay : 0));
    }
    queue(rig, message.to, due, message);
}

static void drop(void *user, uint32_t seat, TernNetReason reason, const char *why)
{
    Peer *peer = user, *client = seat == TERN_HOST ? peer : &peer->rig->peers[seat];
    client->dropped = reason;
    client->cut = true;
    snprintf(client->why, sizeof client->why, "%s", why);
}

TernApp *rig_add(Rig *rig, uint32_t seat, int threads, const char *const *flags)
{
    const char *line[16] = {"game", "--mismatches", "."};
    int count = 3;
    for (; flags && *flags; flags++) {
        line[count++] = *flags;
    }
    Peer *peer = &rig->peers[seat];
    TernApp *app = create_game(&(TernAppDesc){.argc = count, .argv = (char **)line, .threads = threads});
    tern_set_resource(tern_app_world(app), (Seen));
    tern_add_system(app, watch, .stage = TERN_FRAME_UPDATE);
    tern_add_system(app, dress, .stage = TERN_FRAME_UPDATE);
    *peer = (Peer){.rig = rig, .app = app, .rollback = tern_rollback_of(app), .speed = 1};
    peer->status = peer->rollback->status;
    peer->rollback->outlet = (Outlet){send_late, drop, peer};
    return app;
}

void rig_open(Rig *rig, uint32_t delay, const char *const *flags)
{
    *rig = (Rig){.delay = delay};
    rig->outer_sink =
        tern_log_set_sink((TernLogSink){.write = keep_line, .user = &rig->log, .level = TERN_LOG_WARNING});
    tern_text_append(&rig->log, "%s", "");
    assert_true(tern_app_start(rig_add(rig, TERN_HOST, 1, flags)));
    tern_rollback_host(rig->peers[TERN_HOST].rollback, &(TernPeer){.name = "Host"});
}

void rig_tell_host(Rig *rig, uint32_t seat, TernSessionEventKind kind)
{
    TernSessionEvent event = {.kind = kind, .peer.seat = seat};
    snprintf(event.peer.name, sizeof event.peer.name, "Guest %u", seat);
    tern_rollback_hear(rig->peers[TERN_HOST].rollback, &event);
}

void rig_connect(Rig *rig, uint32_t seat)
{
    if (!rig->peers[seat].app) {
        rig_add(rig, seat, 1, NULL);
    }
    assert_true(tern_app_start(rig->peers[seat].app));
    tern_rollback_join(rig->peers[seat].rollback);
    rig_tell_host(rig, seat, TERN_SESSION_JOINED);
}

static void deliver(Rig *rig, uint32_t to, TernMessage message)
{
    tern_rollback_hear(
        rig->peers[to].rollback,
        &(TernSessionEvent){.kind = TERN_SESSION_MESSAGE, .peer.seat = message.from, .message = message});
}

void rig_inject(Rig *rig, uint32_t from, uint32_t to, uint8_t tag, const void *bytes, size_t size)
{
    deliver(rig, to, (TernMessage){.from = from, .tag = tag, .data = bytes, .size = size});
}

static void run_frame(Rig *rig, uint32_t seat)
{
    Peer *peer = &rig->peers[seat];
    size_t kept = 0;
    for (size_t i = 0; i < rig->packets.count; i++) {
        const Packet packet = rig->packets.items[i];
        if (packet.to == seat && packet.due <= rig->now) {
            deliver(rig, seat, packet.message);
            tern_free((void *)packet.message.data);
        } else {
            rig->packets.items[kept++] = packet;
        }
    }
    rig->packets.count = kept;
    // A host that ends would wait for a session here.
    peer->rollback->leaving = true;
    if (tern_app_running(peer->app)) {
        assert_true(tern_app_frame(peer->app, peer->slept));
    } else if (peer->rollback->host) {
        tern_host_remind(peer->rollback->host);
    }
    peer->slept = 0;
}

void rig_run(Rig *rig, int frames)
{
    for (; frames > 0; frames--) {
        rig->now++;
        for (uint32_t seat = 0; seat < TERN_COUNT(rig->peers); seat++) {
            Peer *peer = &rig->peers[seat];
            peer->slept += peer->speed / 60;
            if (peer->app && !peer->frozen) {
                run_frame(rig, seat);
            }
        }
    }
}

void rig_close(Rig *rig)
{
    for (size_t i = 0; i < TERN_COUNT(rig->peers); i++) {
        tern_app_destroy(rig->peers[i].app);
    }
    for (size_t i = 0; i < rig->packets.count; i++) {
        tern_free((void *)rig->packets.items[i].message.data);
    }
    tern_log_set_sink(rig->outer_sink);
    tern_array_free(&rig->packets);
    tern_array_free(&rig->log);
}

void act(Peer *peer, const char *action, float value)
{
    tern_post(peer->app, (TernActionChange, .action = tern_hash_text(action), .value = value));
}

TERN_QUERY(Walkers, entity(id), read(Walker, walker));

TernEntity walker_of(const Peer *peer, uint32_t player)
{
    TernEntity found = {0};
    TernQuery *walkers = tern_query(tern_app_world(peer->app), Walkers);
    tern_each (Walkers, row, walkers) {
        found = row.walker->player == player ? row.id : found;
    }
    tern_query_destroy(walkers);
    return found;
}

float place_of(const Peer *peer, uint32_t player)
{
    return tern_get(tern_app_world(peer->app), walker_of(peer, player), TernTransform)->position.x;
}

uint64_t tick_of(const Peer *peer)
{
    return tern_resource(tern_app_world(peer->app), TernTime)->tick;
}

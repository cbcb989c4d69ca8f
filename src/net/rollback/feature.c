// The feature "rollback": it joins a host or a client to the app's loop and to its session.
#include "app/app.h"
#include "net/rollback/peer.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    DEFAULT_PLAYERS = 8,
    DEFAULT_PREDICTION = 30,
    REMINDER_MS = 25,
};

static void go_offline(Rollback *rollback)
{
    if (rollback->host) {
        tern_host_destroy(rollback->host);
    }
    if (rollback->client) {
        tern_client_destroy(rollback->client);
        tern_app_set_driver(rollback->app, NULL, NULL);
        // Player 0 is the local one again, so the controls must say what is held.
        tern_app_break(rollback->app);
    }
    tern_witness_end(rollback);
    rollback->host = NULL;
    rollback->client = NULL;
    rollback->status->state = TERN_ROLLBACK_OFFLINE;
}

static void destroy_owner(void *value)
{
    Rollback *rollback = *(Rollback **)value;
    tern_array_free(&rollback->out);
    tern_free(rollback);
}

TERN_RESOURCE(TernRollbackOwner, service, destroy(destroy_owner), opaque(Rollback *, rollback));

Rollback *tern_rollback_of(TernApp *app)
{
    return tern_resource(tern_app_world(app), TernRollbackOwner)->rollback;
}

// What cannot be sent is as good as lost, and the session tells of the cause.
static void send_in_session(void *app, const TernMessage *message)
{
    TernSession *session = tern_net_session(app);
    if (session) {
        tern_session_send_own(session, message);
    }
}

static void drop_from_session(void *app, uint32_t seat, TernNetReason reason, const char *why)
{
    TernSession *session = tern_net_session(app);
    if (session) {
        tern_session_drop(session, seat, reason, why);
    }
}

static void flush(TernApp *app)
{
    TernSession *session = tern_net_session(app);
    if (session) {
        tern_session_flush(session);
    }
}

static uint32_t drive(TernApp *app, void *user, double seconds)
{
    const uint32_t ticks = tern_client_drive(((Rollback *)user)->client, seconds);
    flush(app);
    return ticks;
}

void tern_rollback_host(Rollback *rollback, const TernPeer *own)
{
    rollback->host = tern_host_create(rollback, own);
    rollback->status->state = TERN_ROLLBACK_HOSTING;
    tern_witness_begin(rollback);
}

void tern_rollback_join(Rollback *rollback)
{
    rollback->client = tern_client_create(rollback);
    rollback->strayed = false;
    rollback->status->state = TERN_ROLLBACK_JOINING;
    rollback->status->player = TERN_NO_PLAYER;
    tern_app_set_driver(rollback->app, drive, rollback);
}

static void follow_session(Rollback *rollback)
{
    const TernSession *session = tern_net_session(rollback->app);
    const TernSessionStatus status = tern_session_status(session);
    if (rollback->host || rollback->client || status.state == TERN_SESSION_OFFLINE) {
        return;
    }
    if (status.hosting) {
        tern_rollback_host(rollback, tern_session_peer(session, TERN_HOST));
    } else {
        tern_rollback_join(rollback);
    }
}

void tern_rollback_hear(Rollback *rollback, const TernSessionEvent *event)
{
    if (rollback->client) {
        tern_client_hear(rollback->client, event);
    } else if (rollback->host && event->kind == TERN_SESSION_ENDED) {
        go_offline(rollback);
    } else if (rollback->host) {
        tern_host_hear(rollback->host, event);
    }
}

static void listen(TernApp *app, void *user, const TernSessionEvent *event)
{
    (void)app;
    if (event->kind != TERN_SESSION_ENDED) {
        follow_session(user);
    }
    tern_rollback_hear(user, event);
}

static bool supply(TernApp *app, void *user)
{
    Rollback *rollback = user;
    if (rollback->host) {
        tern_host_supply(rollback->host);
    } else if (!rollback->client) {
        const bool plays = !rollback->status->watching;
        rollback->status->player = plays ? 0 : TERN_NO_PLAYER;
        tern_players_post(app, &(TernPlayers){.at[0].state = plays ? TERN_PLAYER_PRESENT : TERN_PLAYER_NONE});
    }
    return true;
}

static bool before_tick(TernApp *app, void *user)
{
    (void)app;
    Rollback *rollback = user;
    if (rollback->host) {
        tern_host_before_tick(rollback->host);
    }
    tern_witness_before_tick(rollback);
    return true;
}

static bool after_tick(TernApp *app, void *user)
{
    Rollback *rollback = user;
    if (rollback->witness) {
        tern_recorder_after_tick(rollback->witness);
    }
    if (rollback->host && !tern_host_after_tick(rollback->host)) {
        return false;
    }
    if (rollback->host) {
        flush(app);
    }
    return true;
}

// Waits up to the session's time-out for every client to have the last tick. The save comes first, since whoever stops
// a server may not wait so long.
static void see_clients_off(Rollback *rollback)
{
    tern_net_stop_serving(rollback->app);
    const uint64_t began = tern_clock_ns();
    while (rollback->host && tern_host_remind(rollback->host) && tern_net_session(rollback->app) &&
           (double)(tern_clock_ns() - began) * 1e-9 < tern_session_timeout(tern_net_session(rollback->app))) {
        flush(rollback->app);
        tern_sleep_ns(REMINDER_MS * (uint64_t)1000000);
        tern_net_pump(rollback->app, 0);
    }
}

// An app that ends is left at a confirmed tick here, before `--hash` and `--save` look at it.
static bool between(TernApp *app, void *user)
{
    Rollback *rollback = user;
    Client *client = rollback->client;
    if (client && !tern_client_is_driving(client) && (tern_client_has_ended(client) || !tern_app_running(app))) {
        tern_client_settle(client);
        if (tern_client_has_ended(client)) {
            go_offline(rollback);
        }
    }
    if (rollback->host && !tern_app_running(app) && !rollback->leaving) {
        rollback->leaving = true;
        see_clients_off(rollback);
    }
    follow_session(rollback);
    return true;
}

static bool end(TernApp *app, void *user)
{
    Rollback *rollback = user;
    tern_net_unlisten(app, rollback);
    go_offline(rollback);
    return !(rollback->strayed && tern_net_is_headless(app)) ||
           tern_set_error("this game and the host's went apart at tick %" PRIu64, rollback->status->mismatch);
}

static bool describe(Rollback *rollback, const TernRollbackDesc *desc)
{
    if (!desc || !desc->actions[0]) {
        return tern_set_error("rollback needs a TernRollbackDesc that names the actions which clients may send");
    }
    Vocabulary *vocabulary = &rollback->vocabulary;
    for (; vocabulary->count < TERN_MAX_SHARED_ACTIONS && desc->actions[vocabulary->count]; vocabulary->count++) {
        vocabulary->actions[vocabulary->count] = tern_hash_text(desc->actions[vocabulary->count]);
    }
    rollback->players = desc->players ? (uint32_t)desc->players : DEFAULT_PLAYERS;
    rollback->max_prediction = desc->max_prediction ? (uint32_t)desc->max_prediction : DEFAULT_PREDICTION;
    if (rollback->players > TERN_MAX_PLAYERS || rollback->max_prediction > MOST_PREDICTION ||
        (uint32_t)desc->input_delay > MOST_DELAY) {
        return tern_set_error(
            "TernRollbackDesc: players may be up to %d, input_delay up to %d and max_prediction up to %d",
            TERN_MAX_PLAYERS, MOST_DELAY, MOST_PREDICTION);
    }
    if (rollback->players * vocabulary->count > TERN_MAX_ACTIONS) {
        return tern_set_error("TernRollbackDesc: %u players with %u actions each pass the limit of %d actions",
                              rollback->players, vocabulary->count, TERN_MAX_ACTIONS);
    }
    rollback->input_delay = (uint32_t)tern_app_number(rollback->app, "--input-delay", desc->input_delay, 0, MOST_DELAY,
                                                      "as a client, hold actions back for N ticks");
    rollback->mismatch_folder =
        tern_app_flag(rollback->app, "--mismatches", "FOLDER", "write a replay here if peers' hashes differ");
    char version[64];
    snprintf(version, sizeof version, "%d, with the actions %08" PRIx32, WIRE_VERSION,
             (uint32_t)tern_hash_bytes(vocabulary->actions, sizeof vocabulary->actions, 0));
    tern_app_set_version(rollback->app, "rollback", version);
    return true;
}

static bool set_up(TernApp *app, const void *argument)
{
    TernWorld *world = tern_app_world(app);
    Rollback *rollback = TERN_NEW(Rollback);
    tern_set_resource(world, (TernRollbackOwner, .rollback = rollback));
    tern_set_resource(world, (TernRollback));
    *rollback = (Rollback){.app = app,
                           .status = tern_edit_resource(world, TernRollback),
                           .outlet = {send_in_session, drop_from_session, app}};
    if (!describe(rollback, argument) || !tern_players_setup(app) ||
        !(tern_app_provider(app, "net") || tern_app_add_feature(app, tern_net_feature(), NULL))) {
        return false;
    }
    tern_net_listen(app, listen, rollback);
    tern_net_limit_players(app, (int)rollback->players);
    const AppHooks hooks = {.begin = between,
                            .between = between,
                            .supply = supply,
                            .before_tick = before_tick,
                            .after_tick = after_tick,
                            .end = end};
    tern_app_hook(app, &hooks, rollback);
    return true;
}

const TernFeature *tern_rollback_feature(void)
{
    static const TernFeature feature = {.name = "rollback", .setup = set_up, .needs = {"input"}};
    return &feature;
}

// The feature "net": an app's session, and its events for frames and for other features.
#include "app/hooks.h"
#include "net/flags.h"
#include "net/net.h"
#include "net/server.h"
#include "net/transport/secret.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAIL_BYTES = 128 << 20 // What waits for a frame. An app that runs only ticks never takes it.
};

typedef struct Listener {
    NetListener *hear;
    void *user;
} Listener;

typedef struct Mail {
    TERN_ARRAY(TernSessionEvent) events;
    TernArena memory;
    size_t bytes;
} Mail;

typedef struct TernNetWorks {
    TernApp *app;
    TernNet *net;
    const TernOptions *options;
    TernNetDesc desc;
    NetFlags flags;
    int most_players; // Zero for any number.
    char join_code[TERN_JOIN_CODE_SIZE];
    TERN_ARRAY(const TernType *) accepted;
    TERN_ARRAY(Listener) listeners;
    Mail arriving, shown;
    bool left; // The listeners have yet to hear of it.
    bool pumping, framed;
    bool stoppable; // It has taken over SIGTERM and SIGINT.
    Server server;
} Works;

static void free_mail(Mail *mail)
{
    tern_array_free(&mail->events);
    tern_arena_free(&mail->memory);
}

static void destroy_works(void *value);
TERN_RESOURCE(TernNetOwner, service, opaque(Works *, works), destroy(destroy_works));

static void destroy_works(void *value)
{
    Works *works = ((TernNetOwner *)value)->works;
    tern_array_free(&works->accepted);
    tern_array_free(&works->listeners);
    free_mail(&works->arriving);
    free_mail(&works->shown);
    tern_free(works);
}

static Works *works_of(TernApp *app)
{
    const TernNetOwner *owner = tern_resource(tern_app_world(app), TernNetOwner);
    TERN_ASSERT(owner, "add tern_net_feature() first");
    return owner->works;
}

void tern_net_listen(TernApp *app, NetListener *listener, void *user)
{
    Works *works = works_of(app);
    tern_array_push(&works->listeners, (Listener){listener, user});
}

void tern_net_unlisten(TernApp *app, const void *user)
{
    Works *works = works_of(app);
    for (size_t i = 0; i < works->listeners.count; i++) {
        if (works->listeners.items[i].user == user) {
            works->listeners.items[i] = (Listener){0};
        }
    }
}

TernSession *tern_net_session(TernApp *app)
{
    return works_of(app)->net->session;
}

const char *tern_net_own_name(TernApp *app)
{
    return works_of(app)->desc.session.name;
}

void tern_net_limit_players(TernApp *app, int players)
{
    works_of(app)->most_players = players;
}

bool tern_net_is_headless(TernApp *app)
{
    return works_of(app)->options->headless ||
           (!tern_app_provider(app, "platform") && tern_app_system_count(app, TERN_FRAME_PRESENT) == 0);
}

static void watch_signals(Works *works)
{
    if (tern_net_is_headless(works->app)) {
        works->stoppable = true;
        tern_stop_requested();
    }
}

void tern_net_accept_type(TernApp *app, const TernType *type)
{
    Works *works = works_of(app);
    tern_array_push(&works->accepted, type);
    if (works->net->session) {
        tern_session_accept_type(works->net->session, type);
    }
}

static void post_mail(Mail *mail, TernSessionEvent event)
{
    const TernMessage message = event.message;
    if (message.tag > TERN_MAX_MESSAGE_TAG || mail->bytes > MAIL_BYTES) {
        return;
    }
    mail->bytes += sizeof event + message.size;
    event.text = tern_arena_text(&mail->memory, event.text);
    if (message.data) {
        const size_t alignment = TERN_MAX(message.type ? message.type->alignment : 1, _Alignof(max_align_t));
        event.message.data =
            memcpy(tern_arena_alloc(&mail->memory, message.size + 1, alignment), message.data, message.size);
    }
    tern_array_push(&mail->events, event);
}

static void pass_on(Works *works, const TernSessionEvent *event)
{
    if (works->framed || event->kind != TERN_SESSION_MESSAGE || works->arriving.bytes < MAIL_BYTES / 128) {
        post_mail(&works->arriving, *event);
    }
    for (size_t i = 0; i < works->listeners.count; i++) {
        const Listener listener = works->listeners.items[i];
        if (listener.hear) {
            listener.hear(works->app, listener.user, event);
        }
    }
}

// A host logs for itself.
static void report(Works *works, const TernSessionEvent *event)
{
    const TernSessionStatus status = tern_session_status(works->net->session);
    const bool own = event->peer.seat == status.seat;
    const bool quits =
        event->kind == TERN_SESSION_ENDED && !works->desc.keep_running && tern_net_is_headless(works->app);
    if (quits && event->reason != TERN_NET_CLOSED) {
        tern_fail(tern_app_world(works->app), "%s: %s", status.address, event->text);
    } else if (event->kind == TERN_SESSION_ENDED) {
        tern_log(TERN_LOG_WARNING, "%s: %s", status.address, event->text);
        if (quits) {
            tern_quit(tern_app_world(works->app), 0);
        }
    } else if (status.hosting || !own || works->desc.session.quiet) {
        return;
    } else if (event->kind == TERN_SESSION_JOINED || event->kind == TERN_SESSION_RETURNED) {
        tern_log(TERN_LOG_INFO, "%s: %s seat %u", status.address,
                 event->kind == TERN_SESSION_JOINED ? "joined in" : "returned to", status.seat);
    } else if (event->kind == TERN_SESSION_AWAY) {
        tern_log(TERN_LOG_WARNING, "%s: the connection was lost; reconnecting", status.address);
    }
}

static void pump(Works *works, float wait)
{
    if (works->pumping) {
        return;
    }
    works->pumping = true;
    if (works->left) {
        works->left = false;
        pass_on(works, &(TernSessionEvent){.kind = TERN_SESSION_ENDED, .reason = TERN_NET_LEFT, .text = "you left"});
    }
    TernSession *session = works->net->session;
    if (session) {
        tern_session_update(session, wait);
        for (TernSessionEvent event; tern_session_next(session, &event);) {
            report(works, &event);
            pass_on(works, &event);
        }
    }
    works->pumping = false;
}

void tern_net_pump(TernApp *app, float wait)
{
    pump(works_of(app), wait);
}

static bool supply(TernApp *app, void *user)
{
    (void)app;
    pump(user, 0);
    return true;
}

static bool before_frame(TernApp *app, void *user)
{
    Works *works = user;
    works->framed = true;
    pump(works, 0);
    const Mail read = works->shown;
    works->shown = works->arriving;
    works->arriving = read;
    works->arriving.events.count = works->arriving.bytes = 0;
    tern_arena_reset(&works->arriving.memory);
    works->net->events = works->shown.events.items;
    works->net->event_count = works->shown.events.count;
    if (works->stoppable && tern_stop_requested()) {
        tern_log(TERN_LOG_INFO, "stopping on a signal");
        tern_quit(tern_app_world(app), 0);
    }
    return true;
}

static bool between(TernApp *app, void *user)
{
    Works *works = user;
    pump(works, 0);
    tern_server_tend(&works->server, app);
    return true;
}

static bool before_tick(TernApp *app, void *user)
{
    (void)app;
    ((Works *)user)->server.tick_began = tern_clock_ns();
    return true;
}

static bool after_tick(TernApp *app, void *user)
{
    (void)app;
    tern_server_count_tick(&((Works *)user)->server);
    return true;
}

void tern_net_leave(TernNet *net)
{
    Works *works = net->works;
    works->left |= tern_session_status(net->session).state != TERN_SESSION_OFFLINE;
    tern_session_destroy(net->session);
    net->session = NULL;
    // What is played from here on is not the server's world.
    works->server.serving = false;
    memset(works->join_code, 0, sizeof works->join_code);
    tern_app_keep_pace(works->app, false);
}

static bool add_version(TernSessionDesc *desc, const char *part, const char *version)
{
    for (size_t i = 0; i < TERN_MAX_VERSIONS; i++) {
        if (!desc->versions[i].part) {
            desc->versions[i] = (TernVersion){part, version};
        }
        if (strcmp(desc->versions[i].part, part) == 0) {
            return true;
        }
    }
    return tern_set_error("a session compares at most %d versions", TERN_MAX_VERSIONS);
}

static bool complete(const Works *works, TernSessionDesc *desc)
{
    const TernSessionDesc *usual = &works->desc.session;
#define OR_USUAL(field) desc->field = desc->field ? desc->field : usual->field
    OR_USUAL(address), OR_USUAL(game), OR_USUAL(name), OR_USUAL(room), OR_USUAL(ticket);
    OR_USUAL(max_peers), OR_USUAL(max_in_room), OR_USUAL(max_message), OR_USUAL(max_rate);
    OR_USUAL(dedicated), OR_USUAL(quiet);
#undef OR_USUAL
    desc->timeout = desc->timeout != 0 ? desc->timeout : usual->timeout;
    desc->patience = desc->patience != 0 ? desc->patience : usual->patience;
    desc->faults = has_faults(desc->faults) ? desc->faults : usual->faults;
    desc->game = desc->game ? desc->game : works->options->title;
    const int places = works->most_players - !desc->dedicated;
    if (places > 0 && (desc->max_peers == 0 || desc->max_peers > places)) {
        desc->max_peers = places;
    }
    bool fits = true;
    for (size_t i = 0; i < TERN_MAX_VERSIONS; i++) {
        fits &= !usual->versions[i].part || add_version(desc, usual->versions[i].part, usual->versions[i].version);
    }
    size_t count = 0;
    const PartVersion *versions = tern_app_versions(works->app, &count);
    for (size_t i = 0; i < count; i++) {
        fits &= add_version(desc, versions[i].part, versions[i].version);
    }
    return fits;
}

static bool has_secret(const Works *works)
{
    return works->flags.secret_file || getenv("TERN_SECRET") || works->desc.session.secret;
}

static char *choose_secret(Works *works, const char *given, bool hosting)
{
    if (given) {
        return tern_text_copy(given);
    }
    if (works->flags.secret_file || getenv("TERN_SECRET")) {
        return tern_secret_load(works->flags.secret_file, hosting);
    }
    if (works->desc.session.secret || !hosting) {
        return tern_text_copy(works->desc.session.secret ? works->desc.session.secret : "");
    }
    tern_join_code_make(works->join_code);
    return tern_text_copy(works->join_code);
}

static bool start(TernNet *net, const TernSessionDesc *given, bool hosting)
{
    Works *works = net->works;
    TernSessionDesc desc = given ? *given : (TernSessionDesc){0};
    // These may belong to the session that ends here.
    char *address = desc.address ? tern_text_copy(desc.address) : NULL;
    char *own = desc.secret ? tern_text_copy(desc.secret) : NULL;
    desc.address = address;
    tern_net_leave(net);
    const char *ticket_file = hosting || desc.ticket ? NULL : works->flags.ticket_file;
    char *ticket = ticket_file ? tern_secret_load(ticket_file, true) : NULL;
    char *secret = ticket || !ticket_file ? choose_secret(works, own, hosting) : NULL;
    desc.secret = secret;
    desc.ticket = ticket ? ticket : desc.ticket;
    if (secret && complete(works, &desc)) {
        watch_signals(works);
        net->session = hosting ? tern_session_host(&desc) : tern_session_join(&desc);
    }
    tern_secret_free(secret);
    tern_secret_free(ticket);
    tern_secret_free(own);
    tern_free(address);
    for (size_t i = 0; net->session && i < works->accepted.count; i++) {
        tern_session_accept_type(net->session, works->accepted.items[i]);
    }
    tern_app_keep_pace(works->app, net->session);
    return net->session;
}

bool tern_net_host(TernNet *net, const TernSessionDesc *desc)
{
    return start(net, desc, true);
}

bool tern_net_join(TernNet *net, const TernSessionDesc *desc)
{
    return start(net, desc, false);
}

static bool host_by_flag(Works *works)
{
    char code[TERN_JOIN_CODE_SIZE] = "";
    if (!has_secret(works)) {
        tern_join_code_make(code);
        if (!tern_show_join_code(code) && tern_net_is_headless(works->app)) {
            return tern_set_error("--host has no terminal to show a join code on: give --secret-file FILE, which it "
                                  "makes if need be, or set TERN_SECRET");
        }
    }
    const TernSessionDesc desc = {.address = works->flags.host, .secret = code[0] ? code : NULL};
    watch_signals(works);
    if (!tern_server_begin(&works->server, works->app, works->flags.world) || !tern_net_host(works->net, &desc)) {
        return tern_set_error("--host: %s", tern_error());
    }
    works->server.serving = true;
    works->server.quiet = works->desc.session.quiet;
    memcpy(works->join_code, code, sizeof code);
    return true;
}

static bool join_by_flag(Works *works)
{
    char *typed = has_secret(works) ? NULL : tern_ask_for_secret();
    if (!typed && !has_secret(works)) {
        return tern_set_error(
            "--join needs the host's join code or password: give --secret-file FILE, or set TERN_SECRET");
    }
    const bool started = tern_net_join(works->net, &(TernSessionDesc){.address = works->flags.join, .secret = typed});
    tern_secret_free(typed);
    return started || tern_set_error("--join: %s", tern_error());
}

static bool begin(TernApp *app, void *user)
{
    (void)app;
    Works *works = user;
    return works->flags.host ? host_by_flag(works) : !works->flags.join || join_by_flag(works);
}

void tern_net_stop_serving(TernApp *app)
{
    Server *server = &works_of(app)->server;
    if (!tern_server_end(server, app)) {
        tern_fail(tern_app_world(app), "%s", tern_error());
    }
    server->serving = false;
}

static bool end(TernApp *app, void *user)
{
    Works *works = user;
    tern_net_stop_serving(app);
    tern_net_leave(works->net);
    return true;
}

static bool set_up(TernApp *app, const void *argument)
{
    TernWorld *world = tern_app_world(app);
    Works *works = TERN_NEW(Works);
    works->app = app;
    works->options = tern_resource(world, TernOptions);
    works->desc = argument ? *(const TernNetDesc *)argument : (TernNetDesc){0};
    works->flags = tern_net_read_flags(app, &works->desc.session);
    // A program that finds no display would end after a few seconds.
    tern_edit_resource(world, TernOptions)->headless |= works->flags.host && works->desc.session.dedicated;
    tern_set_resource(world, (TernNetOwner, .works = works));
    tern_set_resource(world, (TernNet, .join_code = works->join_code, .works = works));
    works->net = tern_edit_resource(world, TernNet);
    const AppHooks hooks = {.begin = begin,
                            .before_frame = before_frame,
                            .between = between,
                            .supply = supply,
                            .before_tick = before_tick,
                            .after_tick = after_tick,
                            .end = end};
    tern_app_hook(app, &hooks, works);
    return true;
}

const TernFeature *tern_net_feature(void)
{
    static const TernFeature feature = {.name = "net", .setup = set_up};
    return &feature;
}

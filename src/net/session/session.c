// What hosts and clients share: the description, the status and the events.
#include "net/session/session.h"

#include "net/net.h"

enum {
    DEFAULT_TIMEOUT = 5,
    DEFAULT_PATIENCE = 20,
    DEFAULT_PEERS = 16,
    DEFAULT_MESSAGE = 64 << 10,
    DEFAULT_RATE = 256 << 10,
};

const char *tern_reason_text(TernNetReason reason, const char *text)
{
    static const char *const texts[] = {
        [TERN_NET_NONE] = "",
        [TERN_NET_LEFT] = "the player left",
        [TERN_NET_CLOSED] = "the host ended the session",
        [TERN_NET_TIMED_OUT] = "the connection was lost",
        [TERN_NET_KICKED] = "the host removed the player",
        [TERN_NET_OTHER_ROOM] = "the player is in another room",
        [TERN_NET_REPLACED] = "the same player joined from another program",
        [TERN_NET_BAD_MESSAGE] = "a message was malformed",
        [TERN_NET_FLOODED] = "the player sent more than the host allows",
        [TERN_NET_TOO_SLOW] = "the connection was too slow for what had to be sent",
        [TERN_NET_NO_ANSWER] = "the host did not answer",
        [TERN_NET_WRONG_SECRET] = "the join code or password is wrong",
        [TERN_NET_FULL] = "the server is full",
        [TERN_NET_OTHER_PROTOCOL] = "the host speaks another version of the network protocol",
        [TERN_NET_OTHER_GAME] = "the host runs another game",
        [TERN_NET_OTHER_VERSION] = "the host has another version of the game",
        [TERN_NET_OTHER_PHYSICS] = "the host uses another physics library",
    };
    return text && text[0] ? text : texts[(size_t)reason < TERN_COUNT(texts) ? reason : TERN_NET_NONE];
}

void tern_name_copy(char name[TERN_PEER_NAME_SIZE], const char *text)
{
    char clean[TERN_PEER_NAME_SIZE];
    tern_net_clean_text(clean, sizeof clean, text, text ? strlen(text) : 0);
    memcpy(name, clean, sizeof clean);
}

static bool check(const TernSessionDesc *desc)
{
    if (desc->max_peers < 0 || desc->max_peers > TERN_MAX_PEERS || desc->max_in_room < 0) {
        return tern_set_error("a session, or a room, has from 1 to %d peers", TERN_MAX_PEERS);
    }
    if (desc->max_message > TERN_MAX_HOST_MESSAGE_BYTES || desc->max_rate > NET_MAX_RATE) {
        return tern_set_error("max_message is at most %d MiB, and max_rate %d MiB", TERN_MAX_HOST_MESSAGE_BYTES >> 20,
                              NET_MAX_RATE >> 20);
    }
    if (!(desc->timeout >= 0) || __builtin_isnan(desc->patience)) {
        return tern_set_error("a session's timeout and patience are seconds, and the first is not negative");
    }
    return tern_secret_check(desc->secret) && tern_net_start_libraries();
}

// As the other side will read it.
static const char *keep_text(TernSession *session, const char *text)
{
    char clean[WIRE_TEXT_SIZE];
    tern_net_clean_text(clean, sizeof clean, text, text ? strlen(text) : 0);
    return tern_arena_text(&session->strings, clean);
}

TernSession *tern_session_new(const TernSessionDesc *desc, bool hosting)
{
    if (!check(desc)) {
        return NULL;
    }
    TernSession *session = TERN_NEW(TernSession);
    TernSessionDesc *own = &session->desc;
    *own = (TernSessionDesc){
        .game = keep_text(session, desc->game),
        .name = keep_text(session, desc->name),
        .timeout = desc->timeout > 0 ? desc->timeout : DEFAULT_TIMEOUT,
        .patience = desc->patience != 0 ? desc->patience : DEFAULT_PATIENCE,
        .max_peers = desc->max_peers ? desc->max_peers : DEFAULT_PEERS,
        .max_in_room = desc->max_in_room ? desc->max_in_room : TERN_MAX_PEERS,
        .max_message = desc->max_message ? desc->max_message : DEFAULT_MESSAGE,
        .max_rate = desc->max_rate ? desc->max_rate : DEFAULT_RATE,
        .dedicated = desc->dedicated,
        .quiet = desc->quiet,
    };
    for (size_t i = 0, count = 0; i < TERN_MAX_VERSIONS; i++) {
        if (desc->versions[i].part) {
            own->versions[count].part = keep_text(session, desc->versions[i].part);
            own->versions[count++].version = keep_text(session, desc->versions[i].version);
        }
    }
    session->status.hosting = hosting;
    session->transport.timeout = own->timeout;
    return session;
}

void tern_session_destroy(TernSession *session)
{
    if (!session) {
        return;
    }
    if (session->status.hosting && session->status.state == TERN_SESSION_ONLINE) {
        tern_host_log_load(session);
    }
    tern_transport_free(&session->transport, session->status.hosting ? TERN_NET_CLOSED : TERN_NET_LEFT);
    tern_bad_link_destroy(session->link);
    tern_free(session->seats);
    tern_map_free(&session->types);
    tern_array_free(&session->scratch);
    tern_array_free(&session->events);
    tern_arena_free(&session->memory);
    tern_arena_free(&session->spare_memory);
    tern_arena_free(&session->strings);
    tern_free(session);
}

void tern_session_tell_end(TernSession *session, TernSessionEventKind kind, const TernPeer *peer, TernNetReason reason,
                           const char *text)
{
    const TernSessionEvent event = {
        .kind = kind,
        .peer = peer ? *peer : (TernPeer){0},
        .reason = reason,
        .text = tern_arena_text(&session->memory, tern_reason_text(reason, text)),
    };
    tern_array_push(&session->events, event);
}

void tern_session_tell(TernSession *session, TernSessionEventKind kind, const TernPeer *peer)
{
    tern_session_tell_end(session, kind, peer, TERN_NET_NONE, NULL);
}

bool tern_session_next(TernSession *session, TernSessionEvent *event)
{
    if (session->next_event == session->events.count) {
        return false;
    }
    *event = session->events.items[session->next_event++];
    return true;
}

// Those that a call has caused since the last update stay until they are read. None of them is a message.
static void forget_events(TernSession *session)
{
    const TernArena fresh = session->spare_memory;
    session->spare_memory = session->memory;
    session->memory = fresh;
    tern_arena_reset(&session->memory);
    size_t kept = 0;
    for (size_t i = TERN_MAX(session->next_event, session->old_events); i < session->events.count; i++) {
        TernSessionEvent *event = &session->events.items[kept++];
        *event = session->events.items[i];
        event->text = tern_arena_text(&session->memory, event->text);
    }
    session->events.count = kept;
    session->next_event = 0;
}

void tern_session_update(TernSession *session, float wait)
{
    forget_events(session);
    if (session->status.hosting) {
        tern_host_update(session);
    }
    tern_transport_update(&session->transport, session->events.count ? 0 : wait);
    if (!session->status.hosting) {
        tern_client_update(session);
    }
    session->old_events = session->events.count;
}

void tern_session_flush(TernSession *session)
{
    tern_transport_flush(&session->transport);
}

TernSessionStatus tern_session_status(const TernSession *session)
{
    if (!session) {
        return (TernSessionStatus){.address = "", .text = ""};
    }
    TernSessionStatus status = session->status;
    status.text = session->text;
    status.bytes_sent = session->transport.bytes_sent;
    status.bytes_received = session->transport.bytes_received;
    status.ignored = session->transport.ignored;
    return status;
}

Seat *tern_session_seat(const TernSession *session, uint32_t seat)
{
    return session && seat < session->status.seats && session->seats[seat].taken ? &session->seats[seat] : NULL;
}

const TernPeer *tern_session_peer(const TernSession *session, uint32_t seat)
{
    const Seat *found = tern_session_seat(session, seat);
    return found ? &found->peer : NULL;
}

bool tern_session_move(TernSession *session, uint32_t seat, const char *room)
{
    Seat *found = tern_session_seat(session, seat);
    if (!found || seat == TERN_HOST || session->status.state != TERN_SESSION_ONLINE) {
        return tern_set_error("cannot move seat %u: no client is there", seat);
    }
    char name[TERN_PEER_NAME_SIZE];
    tern_name_copy(name, room);
    if (session->status.hosting) {
        return tern_host_move(session, found, name);
    }
    if (seat != session->status.seat) {
        return tern_set_error("a client can move only itself");
    }
    wire_text(session_begin(session, OP_MOVE), name);
    session_send(session, session->transport.connections);
    return true;
}

void tern_session_drop(TernSession *session, uint32_t seat, TernNetReason reason, const char *why)
{
    Seat *found = tern_session_seat(session, seat);
    if (!session->status.hosting) {
        tern_client_end(session, reason, why);
    } else if (found && seat != TERN_HOST) {
        tern_host_drop(session, found, reason, why);
    }
}

void tern_session_kick(TernSession *session, uint32_t seat, const char *why)
{
    TERN_ASSERT(session->status.hosting, "only a host can kick; a client leaves with tern_session_destroy");
    tern_session_drop(session, seat, TERN_NET_KICKED, why);
}

float tern_session_timeout(const TernSession *session)
{
    return session->desc.timeout;
}

size_t tern_session_backlog(const TernSession *session, uint32_t seat)
{
    const Seat *found = tern_session_seat(session, seat);
    const Connection *connection = found ? found->connection : NULL;
    connection = session->status.hosting ? connection : session->transport.connections;
    return connection ? connection->outgoing.count - connection->sent_up_to : 0;
}

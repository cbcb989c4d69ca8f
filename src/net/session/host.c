// The host: who gets a seat, and who hears of it.
#include "net/session/session.h"

#include <inttypes.h>
#include <sodium.h>
#include <stdarg.h>
#include <stdio.h>
#include <time.h>

enum {
    LOAD_SECONDS = 60,
    LOG_BURST = 256, // Lines, and then one a second: nobody can fill a disk through the log.
    MOVE_COST = 16 << 10,
};

typedef struct Hello {
    const uint8_t *ticket;
    char name[TERN_PEER_NAME_SIZE], room[TERN_PEER_NAME_SIZE], game[WIRE_TEXT_SIZE];
    size_t count;
    char parts[TERN_MAX_VERSIONS][WIRE_TEXT_SIZE], versions[TERN_MAX_VERSIONS][WIRE_TEXT_SIZE];
} Hello;

static TERN_PRINTF(2, 3) void note(TernSession *session, const char *format, ...)
{
    if (session->desc.quiet || !allowance_take(&session->log, session->transport.real, LOG_BURST, 1)) {
        return;
    }
    char line[2 * WIRE_TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    tern_log(TERN_LOG_INFO, "%s", line);
}

// A null room is any.
static int count_peers(const TernSession *session, const char *room)
{
    int count = 0;
    for (uint32_t i = 1; i < session->status.seats; i++) {
        count += session->seats[i].taken && (!room || strcmp(session->seats[i].peer.room, room) == 0);
    }
    return count;
}

static bool are_neighbours(const Seat *a, const Seat *b)
{
    return a != b && a->taken && b->taken && strcmp(a->peer.room, b->peer.room) == 0;
}

static void send_to_neighbours(TernSession *session, const Seat *seat)
{
    for (uint32_t i = 1; i < session->status.seats; i++) {
        if (are_neighbours(&session->seats[i], seat)) {
            session_send(session, session->seats[i].connection);
        }
    }
}

static void describe(TernSession *session, const Seat *seat)
{
    Wire *wire = session_begin(session, OP_PEER);
    wire_number(wire, seat->peer.seat);
    wire_byte(wire, seat->peer.away);
    wire_text(wire, seat->peer.name);
}

static void introduce(TernSession *session, const Seat *seat)
{
    for (uint32_t i = 0; i < session->status.seats; i++) {
        if (i == TERN_HOST ? session->seats[i].taken : are_neighbours(&session->seats[i], seat)) {
            describe(session, &session->seats[i]);
            session_send(session, seat->connection);
        }
    }
    describe(session, seat);
    send_to_neighbours(session, seat);
}

static void announce_gone(TernSession *session, const Seat *seat, TernNetReason reason)
{
    Wire *wire = session_begin(session, OP_GONE);
    wire_number(wire, seat->peer.seat);
    wire_byte(wire, reason);
    send_to_neighbours(session, seat);
}

static void unplug(TernSession *session, Seat *seat, TernNetReason reason, const char *text)
{
    if (seat->connection) {
        tern_connection_close(&session->transport, seat->connection, reason, text);
        seat->connection->seated = false;
        seat->connection = NULL;
    }
}

void tern_host_drop(TernSession *session, Seat *seat, TernNetReason reason, const char *text)
{
    unplug(session, seat, reason, text);
    announce_gone(session, seat, reason);
    tern_session_tell_end(session, TERN_SESSION_LEFT, &seat->peer, reason, text);
    seat->taken = false;
    note(session, "\"%s\" left seat %u: %s (%d of %d)", seat->peer.name, seat->peer.seat,
         tern_reason_text(reason, text), count_peers(session, NULL), session->desc.max_peers);
    *seat = (Seat){0};
}

static void set_away(TernSession *session, Seat *seat)
{
    seat->peer.away = true;
    seat->away_since = session->transport.now;
    describe(session, seat);
    send_to_neighbours(session, seat);
    tern_session_tell(session, TERN_SESSION_AWAY, &seat->peer);
    note(session, "\"%s\" lost the connection, and seat %u is kept", seat->peer.name, seat->peer.seat);
}

bool tern_host_move(TernSession *session, Seat *seat, const char *room)
{
    if (strcmp(seat->peer.room, room) == 0) {
        return true;
    }
    if (count_peers(session, room) >= session->desc.max_in_room) {
        return tern_set_error("the room \"%s\" is full", room);
    }
    announce_gone(session, seat, TERN_NET_OTHER_ROOM);
    tern_name_copy(seat->peer.room, room);
    wire_text(session_begin(session, OP_MOVE), room);
    session_send(session, seat->connection);
    introduce(session, seat);
    tern_session_tell(session, TERN_SESSION_MOVED, &seat->peer);
    return true;
}

static bool read_hello(Scan *scan, Hello *hello)
{
    hello->ticket = scan_bytes(scan, TICKET_SIZE);
    scan_text(scan, hello->name, sizeof hello->name);
    scan_text(scan, hello->room, sizeof hello->room);
    scan_text(scan, hello->game, sizeof hello->game);
    hello->count = scan_number(scan, TERN_MAX_VERSIONS);
    for (size_t i = 0; i < hello->count; i++) {
        scan_text(scan, hello->parts[i], WIRE_TEXT_SIZE);
        scan_text(scan, hello->versions[i], WIRE_TEXT_SIZE);
    }
    return scan_done(scan);
}

static const char *version_in(const Hello *hello, const char *part)
{
    for (size_t i = 0; i < hello->count; i++) {
        if (strcmp(hello->parts[i], part) == 0) {
            return hello->versions[i];
        }
    }
    return "";
}

// A refusal leaves its sentence in tern_error().
static TernNetReason compare_games(const TernSessionDesc *desc, const Hello *hello)
{
    if (strcmp(hello->game, desc->game) != 0) {
        tern_set_error("the host runs the game \"%.80s\", not \"%.80s\"", desc->game, hello->game);
        return TERN_NET_OTHER_GAME;
    }
    for (const TernVersion *own = desc->versions; own < desc->versions + TERN_MAX_VERSIONS && own->part; own++) {
        const char *theirs = version_in(hello, own->part);
        if (strcmp(theirs, own->version) == 0) {
            continue;
        }
        if (strcmp(own->part, "physics") == 0) {
            tern_set_error("the host's physics library is \"%.80s\", not \"%.80s\"", own->version, theirs);
            return TERN_NET_OTHER_PHYSICS;
        }
        tern_set_error("the host's version of \"%.40s\" is \"%.80s\", not \"%.80s\"", own->part, own->version, theirs);
        return TERN_NET_OTHER_VERSION;
    }
    return TERN_NET_NONE;
}

// The seat that the ticket has, or else a free one. Null, with the refusal in tern_error(), if there is neither.
static Seat *find_seat(TernSession *session, const Hello *hello)
{
    Seat *vacant = NULL;
    for (uint32_t i = session->status.seats - 1; i > TERN_HOST; i--) {
        Seat *seat = &session->seats[i];
        if (seat->taken && sodium_memcmp(seat->ticket, hello->ticket, TICKET_SIZE) == 0) {
            return seat;
        }
        vacant = seat->taken ? vacant : seat;
    }
    if (!vacant) {
        tern_set_error("the server is full: it takes %d", session->desc.max_peers);
    } else if (count_peers(session, hello->room) >= session->desc.max_in_room) {
        tern_set_error("the room \"%s\" is full: it takes %d", hello->room, session->desc.max_in_room);
        return NULL;
    }
    return vacant;
}

static void take_seat(TernSession *session, Seat *seat, const Hello *hello)
{
    *seat = (Seat){.taken = true, .peer.seat = (uint32_t)(seat - session->seats)};
    memcpy(seat->ticket, hello->ticket, TICKET_SIZE);
    tern_name_copy(seat->peer.name, hello->name);
    tern_name_copy(seat->peer.room, hello->room);
    if (!hello->name[0]) {
        snprintf(seat->peer.name, sizeof seat->peer.name, "Player %u", seat->peer.seat);
    }
}

static void welcome(TernSession *session, Seat *seat, Connection *connection, const Hello *hello)
{
    const bool kept = seat->taken;
    if (seat->connection) {
        unplug(session, seat, TERN_NET_REPLACED, NULL);
        set_away(session, seat);
    } else if (!kept) {
        take_seat(session, seat, hello);
    }
    seat->peer.away = false;
    seat->connection = connection;
    connection->seat = seat->peer.seat;
    connection->seated = true;
    Wire *wire = session_begin(session, OP_WELCOME);
    wire_number(wire, seat->peer.seat);
    wire_number(wire, session->status.seats);
    wire_byte(wire, kept);
    wire_number(wire, (uint32_t)session->desc.max_message);
    wire_number(wire, (uint32_t)session->desc.max_rate);
    wire_text(wire, seat->peer.name);
    wire_text(wire, seat->peer.room);
    session_send(session, connection);
    introduce(session, seat);
    tern_session_tell(session, kept ? TERN_SESSION_RETURNED : TERN_SESSION_JOINED, &seat->peer);
    const bool room = seat->peer.room[0];
    note(session, "\"%s\" %s seat %u%s%s%s from %s (%d of %d)", seat->peer.name, kept ? "returned to" : "joined in",
         seat->peer.seat, room ? " of the room \"" : "", seat->peer.room, room ? "\"" : "",
         tern_address_text(connection->address).text, count_peers(session, NULL), session->desc.max_peers);
}

static bool take_hello(TernSession *session, Connection *connection, Scan *scan)
{
    Hello hello;
    if (!read_hello(scan, &hello)) {
        return false;
    }
    const TernNetReason reason = compare_games(&session->desc, &hello);
    Seat *seat = reason ? NULL : find_seat(session, &hello);
    if (seat) {
        welcome(session, seat, connection, &hello);
    } else {
        tern_connection_close(&session->transport, connection, reason ? reason : TERN_NET_FULL, tern_error());
        note(session, "refused \"%s\" from %s: %s", hello.name[0] ? hello.name : "Player",
             tern_address_text(connection->address).text, connection->text);
    }
    return true;
}

static void received(void *user, Connection *connection, Scan scan, bool reliable)
{
    TernSession *session = user;
    Seat *seat = connection->seated ? &session->seats[connection->seat] : NULL;
    const SessionOp op = scan_byte(&scan);
    bool fine = false;
    if (!seat) {
        fine = op == OP_HELLO && reliable && take_hello(session, connection, &scan);
    } else if (op == OP_RAW || op == OP_TYPED) {
        fine = tern_session_take_message(session, seat, op, &scan, reliable);
    } else if (op == OP_MOVE) {
        // It waits for the next update, so that what came before it is still passed on in the old room.
        scan_text(&scan, seat->next_room, sizeof seat->next_room);
        tern_connection_charge(&session->transport, connection, MOVE_COST);
        fine = seat->moving = reliable && scan_done(&scan);
    }
    if (!fine) {
        tern_connection_doom(connection, TERN_NET_BAD_MESSAGE, NULL);
    }
}

static void ended(void *user, Connection *connection, TernNetReason reason, const char *text)
{
    TernSession *session = user;
    if (!connection->seated) {
        return;
    }
    Seat *seat = &session->seats[connection->seat];
    if (reason == TERN_NET_TIMED_OUT && session->desc.patience > 0) {
        unplug(session, seat, reason, NULL);
        set_away(session, seat);
    } else if (connection->theirs && reason != TERN_NET_TIMED_OUT) {
        // Its own words reach neither the log nor the other players.
        tern_host_drop(session, seat, TERN_NET_LEFT, NULL);
    } else {
        tern_host_drop(session, seat, reason, connection->theirs ? NULL : text);
    }
}

static void opened(void *user, Connection *connection)
{
    (void)user;
    (void)connection;
}

static void stranger_refused(void *user, ENetAddress address)
{
    note(user, "refused %s: %s", tern_address_text(address).text, tern_reason_text(TERN_NET_WRONG_SECRET, NULL));
}

static Load load_now(const Transport *transport)
{
    return (Load){transport->real, (uint64_t)clock(), transport->bytes_sent, transport->bytes_received,
                  transport->ignored};
}

void tern_host_log_load(TernSession *session)
{
    const Load was = session->load, now = session->load = load_now(&session->transport);
    const double seconds = now.since - was.since;
    if (!session->desc.quiet && seconds > 0) {
        tern_log(TERN_LOG_INFO,
                 "load: %d of %d peers, %.0f%% of a core, %.0f kB/s out, %.0f kB/s in, %" PRIu64 " datagrams ignored",
                 count_peers(session, NULL), session->desc.max_peers,
                 100.0 * (double)(now.cpu - was.cpu) / CLOCKS_PER_SEC / seconds,
                 (double)(now.sent - was.sent) / seconds / 1000, (double)(now.received - was.received) / seconds / 1000,
                 now.ignored - was.ignored);
    }
}

void tern_host_update(TernSession *session)
{
    for (uint32_t i = 1; i < session->status.seats; i++) {
        Seat *seat = &session->seats[i];
        if (seat->connection && seat->connection->peer) {
            seat->peer.round_trip = (float)seat->connection->peer->roundTripTime / 1000;
        }
        if (seat->moving) {
            seat->moving = false;
            tern_host_move(session, seat, seat->next_room);
        }
        if (seat->peer.away && session->transport.now - seat->away_since > session->desc.patience) {
            tern_host_drop(session, seat, TERN_NET_TIMED_OUT, NULL);
        }
    }
    if (session->transport.real - session->load.since >= LOAD_SECONDS) {
        tern_host_log_load(session);
    }
}

TernSession *tern_session_host(const TernSessionDesc *desc)
{
    ENetAddress address;
    TernSession *session = tern_session_new(desc, true);
    if (!session) {
        return NULL;
    }
    Transport *transport = &session->transport;
    transport->handlers = (TransportHandlers){opened, received, ended, stranger_refused, session};
    transport->max_message = TERN_MAX(session->desc.max_message + ENVELOPE_SIZE, HELLO_SIZE);
    transport->max_rate = (double)session->desc.max_rate;
    if (!tern_address_parse(desc->address, true, &address) ||
        !tern_transport_listen(transport, &address, desc->secret, (size_t)session->desc.max_peers)) {
        tern_session_destroy(session);
        return NULL;
    }
    session->status.state = TERN_SESSION_ONLINE;
    session->status.address = tern_arena_text(&session->strings, tern_address_text(address).text);
    session->status.seats = (uint32_t)session->desc.max_peers + 1;
    session->seats = tern_alloc(session->status.seats * sizeof(Seat));
    session->load = load_now(transport);
    if (!desc->dedicated) {
        session->seats[TERN_HOST].taken = true;
        tern_name_copy(session->seats[TERN_HOST].peer.name, session->desc.name[0] ? session->desc.name : "Host");
        tern_session_tell(session, TERN_SESSION_JOINED, &session->seats[TERN_HOST].peer);
    }
    note(session, "listening on %s", session->status.address);
    return session;
}

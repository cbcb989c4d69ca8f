// The game's own messages, out and in.
#include "net/net.h"
#include "net/session/session.h"
#include "net/values.h"

static uint32_t id_of(const TernType *type)
{
    return (uint32_t)tern_layout_hash(type);
}

void tern_session_accept_type(TernSession *session, const TernType *type)
{
    TERN_ASSERT(tern_value_is_sendable(type, false), "%s", tern_error());
    uint64_t known = type->id;
    tern_map_get(&session->types, id_of(type), &known);
    TERN_ASSERT(known == type->id, "%s and %s have the same hash: rename one", type->name, tern_type_at(known)->name);
    tern_map_set(&session->types, id_of(type), type->id);
}

static size_t size_limit(const TernSession *session, bool from_host, bool reliable)
{
    if (!reliable) {
        return TERN_MAX_UNRELIABLE_BYTES;
    }
    return from_host ? TERN_MAX_HOST_MESSAGE_BYTES : session->desc.max_message;
}

static bool encode(TernSession *session, const TernMessage *message, uint32_t from)
{
    const TernType *type = message->type;
    Wire *wire = session_begin(session, type ? OP_TYPED : OP_RAW);
    wire_byte(wire, message->tag);
    wire_number(wire, from);
    wire_number(wire, message->to);
    size_t size = message->size;
    if (type) {
        wire_word(wire, id_of(type));
        const size_t start = wire->count;
        if (!tern_value_is_sendable(type, false) ||
            !tern_value_wire(&(ValueCodec){0}, wire, type, message->data ? message->data : type->defaults)) {
            return false;
        }
        size = wire->count - start;
    }
    const size_t limit = size_limit(session, session->status.hosting, !message->unreliable);
    if (size > limit) {
        return tern_set_error("a message of %zu bytes is too large: %s one has at most %zu", size,
                              message->unreliable ? "an unreliable" : "a reliable", limit);
    }
    wire_bytes(wire, message->data, type ? 0 : size);
    return true;
}

static bool send_as_host(TernSession *session, const TernMessage *message)
{
    const Seat *from = tern_session_seat(session, message->from);
    if (message->from != TERN_HOST && !from) {
        return tern_set_error("cannot pass on a message from seat %u: nobody is there", message->from);
    }
    char named[TERN_PEER_NAME_SIZE];
    tern_name_copy(named, message->room);
    const bool everyone = message->to == TERN_EVERYONE;
    const char *room = everyone && message->room ? named : NULL;
    room = message->from != TERN_HOST ? from->peer.room : room;
    bool sent = everyone;
    const uint32_t end = TERN_MIN(everyone ? TERN_EVERYONE : message->to + 1, session->status.seats);
    for (uint32_t i = everyone ? 1 : message->to; i < end; i++) {
        const Seat *to = &session->seats[i];
        if (to->connection && i != message->from && (!room || strcmp(room, to->peer.room) == 0)) {
            tern_connection_send(to->connection, session->scratch.items, session->scratch.count, !message->unreliable);
            sent = true;
        }
    }
    return sent || tern_set_error("cannot send to seat %u: no other client is online there", message->to);
}

bool tern_session_send_own(TernSession *session, const TernMessage *message)
{
    if (!session || session->status.state != TERN_SESSION_ONLINE) {
        return tern_set_error("cannot send: the session is not online");
    }
    if (message->to > TERN_EVERYONE) {
        return tern_set_error("cannot send to seat %u: there is none", message->to);
    }
    if (!encode(session, message, session->status.hosting ? message->from : 0)) {
        return false;
    }
    if (session->status.hosting) {
        return send_as_host(session, message);
    }
    tern_connection_send(session->transport.connections, session->scratch.items, session->scratch.count,
                         !message->unreliable);
    return true;
}

// Not an assertion, since a relay may be handed any tag to pass on.
bool tern_session_send(TernSession *session, const TernMessage *message)
{
    if (message->tag > TERN_MAX_MESSAGE_TAG) {
        return tern_set_error("a message's tag is at most %d", TERN_MAX_MESSAGE_TAG);
    }
    return tern_session_send_own(session, message);
}

static bool decode_value(TernSession *session, Scan *scan, TernMessage *message)
{
    void *value = tern_arena_alloc(&session->memory, TERN_MAX(message->type->size, 1), message->type->alignment);
    message->data = value;
    message->size = message->type->size;
    return tern_value_scan(&(ValueCodec){0}, scan, message->type, value) && scan_done(scan);
}

bool tern_session_take_message(TernSession *session, const Seat *from, SessionOp op, Scan *scan, bool reliable)
{
    TernMessage message = {.tag = scan_byte(scan), .unreliable = !reliable};
    message.from = scan_number(scan, TERN_MAX_PEERS);
    message.to = scan_number(scan, TERN_EVERYONE);
    const uint32_t type_id = op == OP_TYPED ? scan_word(scan) : 0;
    if (scan->failed || scan->left > size_limit(session, !from, reliable)) {
        return false;
    }
    message.from = from ? from->peer.seat : message.from;
    // An unreliable message may pass the news that its sender has come or gone.
    const TernPeer *sender = tern_session_peer(session, message.from);
    uint64_t type = 0;
    if ((!sender && message.from != TERN_HOST) || (op == OP_TYPED && !tern_map_get(&session->types, type_id, &type))) {
        session->transport.ignored++;
        return true;
    }
    if (op == OP_TYPED) {
        message.type = tern_type_at(type);
        // An array of chars takes memory that its text did not pay for.
        tern_connection_charge(&session->transport, from ? from->connection : NULL, message.type->size / 16);
        if (!decode_value(session, scan, &message)) {
            return false;
        }
    } else {
        message.size = scan->left;
        message.data = tern_arena_copy(&session->memory, scan->at, scan->left);
    }
    const TernSessionEvent event = {TERN_SESSION_MESSAGE, sender ? *sender : (TernPeer){0}, message, TERN_NET_NONE, ""};
    tern_array_push(&session->events, event);
    return true;
}

/// Sessions: a host, the players who have joined it, and messages between them. This layer needs no app or world. A
/// whole relay server:
///
///     TernSession *session = tern_session_host(&(TernSessionDesc){.address = "7777", .secret = code, .game = "Fox"});
///     while (!tern_stop_requested()) {
///         tern_session_update(session, 0.1f);
///         for (TernSessionEvent event; tern_session_next(session, &event);) {
///             if (event.kind == TERN_SESSION_MESSAGE) {
///                 tern_session_send(session, &event.message);
///             }
///         }
///     }
///     tern_session_destroy(session);
///
/// A session belongs to one thread at a time.
#ifndef TERN_NET_SESSION_H
#define TERN_NET_SESSION_H

#include <tern/core/reflect.h>
#include <tern/net/bad_link.h>

typedef struct TernSession TernSession;

enum {
    TERN_HOST = 0,          ///< The host's seat. Those who join get the lowest free one, from 1.
    TERN_EVERYONE = 0xffff, ///< As a message's `to`.
    TERN_MAX_PEERS = 1024,
    TERN_PEER_NAME_SIZE = 48, ///< Of a player's or a room's name: UTF-8, with its final zero.
    TERN_JOIN_CODE_SIZE = 20,
    TERN_MAX_VERSIONS = 16,
    TERN_MAX_UNRELIABLE_BYTES = 1200,       ///< Bytes in an unreliable message.
    TERN_MAX_HOST_MESSAGE_BYTES = 64 << 20, ///< Bytes in a reliable one from the host.
    TERN_MAX_MESSAGE_TAG = 127,
};

/// Why a session ended, or a peer left.
TERN_ENUM(TernNetReason, TERN_NET_NONE,
          TERN_NET_LEFT,        ///< By its own choice.
          TERN_NET_CLOSED,      ///< The host ended the session.
          TERN_NET_TIMED_OUT,   //
          TERN_NET_KICKED,      //
          TERN_NET_OTHER_ROOM,  ///< One of the two changed rooms.
          TERN_NET_REPLACED,    ///< Another program joined with the same ticket.
          TERN_NET_BAD_MESSAGE, ///< Malformed or oversized.
          TERN_NET_FLOODED,     ///< It sent more than `max_rate`.
          TERN_NET_TOO_SLOW,    ///< Megabytes of reliable messages were waiting for it.
          TERN_NET_NO_ANSWER,   ///< This and the rest are refusals.
          TERN_NET_WRONG_SECRET, TERN_NET_FULL, TERN_NET_OTHER_PROTOCOL, TERN_NET_OTHER_GAME, TERN_NET_OTHER_VERSION,
          TERN_NET_OTHER_PHYSICS);

/// Something that both sides must have alike: `{"levels", "1.2"}`. Each string has up to 255 bytes.
typedef struct TernVersion {
    const char *part, *version;
} TernVersion;

/// Everything is copied.
typedef struct TernSessionDesc {
    /// To join, "HOST:PORT". To host, "PORT" for every interface or "IP:PORT" for one; port 0 lets the system choose.
    const char *address;
    const char *secret; ///< A join code or a password, of up to 1,024 bytes. Required.
    const char *game;
    TernVersion versions[TERN_MAX_VERSIONS]; ///< The host compares those that it names. One may be "physics".
    const char *name;                        ///< Cut to fit. Default "Player N", or "Host".
    float timeout; ///< Seconds of silence after which a connection is lost, from 0.5. Default 5.
    /// Seconds for which a host then keeps the seat, and a client tries to get back. Default 20; negative for none.
    float patience;

    // For a client.
    const char *room; ///< Default "".
    /// Any text that only this player knows. A program that starts again with it gets its seat back. Default random.
    const char *ticket;
    TernLinkFaults faults; ///< Unless it is zero, the session runs through a TernBadLink of its own.

    // For a host.
    int max_peers;      ///< Not counting the host. Default 16.
    int max_in_room;    ///< Default `max_peers`.
    size_t max_message; ///< Bytes in a client's reliable message. Default 64 KiB.
    size_t max_rate;    ///< Bytes a second from each client. Default 256 KiB.
    bool dedicated;     ///< Nobody plays at the host, so TERN_HOST is no peer.
    bool quiet;         ///< Logs no joins, refusals or load.
} TernSessionDesc;

/// These return null and set tern_error() if the description or the address is bad. Joining goes on in the updates.
TERN_API TernSession *tern_session_host(const TernSessionDesc *desc);
TERN_API TernSession *tern_session_join(const TernSessionDesc *desc);
/// Says goodbye, after up to 0.25 s for reliable messages that are on their way. Accepts null.
TERN_API void tern_session_destroy(TernSession *session);

/// Sends what is waiting and takes in what has arrived, sleeping up to `wait` seconds if nothing has. Call it at least
/// once a second. Events that were not read are forgotten.
TERN_API void tern_session_update(TernSession *session, float wait);
/// Sends what is waiting now, rather than in the next update.
TERN_API void tern_session_flush(TernSession *session);

typedef enum TernSessionState {
    TERN_SESSION_OFFLINE, ///< It has ended, or is null.
    TERN_SESSION_JOINING,
    TERN_SESSION_ONLINE,
    TERN_SESSION_RECONNECTING,
} TernSessionState;

typedef struct TernSessionStatus {
    TernSessionState state;
    bool hosting;
    uint32_t seat;        ///< One's own.
    uint32_t seats;       ///< Every seat is below this.
    const char *address;  ///< Where it listens, with the real port, or what it joins. Never null.
    TernNetReason reason; ///< Why it ended.
    const char *text;     ///< The same as a sentence for the player. Never null.
    uint64_t bytes_sent, bytes_received;
    uint64_t ignored; ///< Datagrams that were forged, damaged, doubled or replayed, and messages of unknown types.
} TernSessionStatus;

/// Accepts null. The strings last as long as the session.
TERN_API TernSessionStatus tern_session_status(const TernSession *session);

typedef struct TernPeer {
    uint32_t seat;
    char name[TERN_PEER_NAME_SIZE], room[TERN_PEER_NAME_SIZE];
    bool away;        ///< Its connection is lost, and its seat is being kept.
    float round_trip; ///< Seconds between it and the host. A client knows only its own.
} TernPeer;

/// Who has the seat, or null. A client sees itself, the host and its own room. Valid until the next update.
TERN_API const TernPeer *tern_session_peer(const TernSession *session, uint32_t seat);

// Messages.

typedef struct TernMessage {
    /// Set on arrival. A host that sends a message with a client's seat here passes it on, within that client's room.
    uint32_t from;
    /// A seat, or TERN_EVERYONE for all but the sender. The host gets whatever a client sends, and chooses what to pass
    /// on.
    uint32_t to;
    const char *room;     ///< Narrows the host's own TERN_EVERYONE.
    const TernType *type; ///< What `data` is, or null for `size` plain bytes. It holds no lists or strings.
    const void *data;
    size_t size;
    uint8_t tag; ///< Yours, up to TERN_MAX_MESSAGE_TAG.
    /// It may be lost or come out of order, but never twice. Others arrive in order while the connection lasts.
    bool unreliable;
} TernMessage;

/// Copies the message. Returns false and sets tern_error() if it is too large, if a value is one that the receiver
/// would refuse, such as a NaN, or if the session or the receiver is not online.
TERN_API bool tern_session_send(TernSession *session, const TernMessage *message);
/// `tern_session_post(session, (Chat, .text = "Hello"), .to = TERN_EVERYONE)`
#define tern_session_post(session, ...)                                                                           \
    tern_session_send((session), &(TernMessage){.type = TERN_PP_CALL(TERN_PP_POSTED, TERN_PP_FIRST(__VA_ARGS__)), \
                                                TERN_PP_REST(__VA_ARGS__)})
#define TERN_PP_POSTED(value) TERN_TYPE(TERN_PP_FIRST value), .data = __extension__ & TERN_VALUE value

/// Lets messages of a type arrive; others are ignored. Both sides must have declared it with the same fields.
#define tern_session_accept(session, Type) tern_session_accept_type((session), TERN_TYPE(Type))
TERN_API void tern_session_accept_type(TernSession *session, const TernType *type);
/// A message's value, or null if it is of another type.
#define tern_message_as(message, Type) ((message)->type == TERN_TYPE(Type) ? (const Type *)(message)->data : NULL)

// Events.

typedef enum TernSessionEventKind {
    TERN_SESSION_JOINED = 1, ///< A client gets this for itself first, and then for each peer that it sees.
    TERN_SESSION_AWAY,       ///< For a client's own seat: it is reconnecting, and the others have LEFT meanwhile.
    TERN_SESSION_RETURNED,   ///< To the seat that was kept. Messages that were on their way are lost.
    TERN_SESSION_MOVED,      ///< To another room. For the host and the one that moved.
    TERN_SESSION_LEFT,
    TERN_SESSION_MESSAGE,
    TERN_SESSION_ENDED, ///< A client's last event.
} TernSessionEventKind;

typedef struct TernSessionEvent {
    TernSessionEventKind kind;
    TernPeer peer;        ///< Whom it is about, or from.
    TernMessage message;  ///< For TERN_SESSION_MESSAGE.
    TernNetReason reason; ///< For TERN_SESSION_LEFT and TERN_SESSION_ENDED, with a sentence.
    const char *text;
} TernSessionEvent;

/// Takes the next event, whose memory lasts until the next update. Returns false if there is none.
TERN_API bool tern_session_next(TernSession *session, TernSessionEvent *event);

// Rooms and seats.

/// Moves a peer to a room. A client may move only itself, and stays where it is if the room is full. Returns false and
/// sets tern_error() if that is known at once.
TERN_API bool tern_session_move(TernSession *session, uint32_t seat, const char *room);
/// For a host. The peer is shown `why`, which may be null.
TERN_API void tern_session_kick(TernSession *session, uint32_t seat, const char *why);
/// For a client: gives up the connection without a goodbye, and makes a new one to the same seat.
TERN_API void tern_session_reconnect(TernSession *session);

// For servers.

/// A new random secret such as "7KQ2-M9XD-40TB-WG60". Letter case, dashes and spaces in it do not matter.
TERN_API void tern_join_code_make(char code[TERN_JOIN_CODE_SIZE]);
/// The first line of a file or, if `path` is null, the variable TERN_SECRET. With `create`, a missing file is made for
/// the user alone, with a new join code. Free it with tern_free. Returns null and sets tern_error().
TERN_API char *tern_secret_load(const char *path, bool create);
/// Whether SIGTERM or SIGINT has come. From the first call on, the first such signal no longer ends the process.
TERN_API bool tern_stop_requested(void);

#endif

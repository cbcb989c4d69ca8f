/// Replication: the host simulates, and clients see its entities. Both sides name the same types in the same order.
///
///     tern_app_add_feature(app, tern_replication_feature(), NULL);
///     tern_replicate(app, TernTransform, .precision = 0.001f);
///     tern_add_system(app, steer, .when = tern_is_host);
///
/// A client's actions reach the host as those of the player whose number is its seat. All that arrives, on either side,
/// reaches the ticks through the input record.
#ifndef TERN_NET_REPLICATION_H
#define TERN_NET_REPLICATION_H

#include <tern/net/feature.h>

typedef struct TernReplicationDesc {
    int rate;        ///< Updates a second, rounded to a whole number of ticks apart. Default 20.
    float delay;     ///< Seconds by which a client stays behind what has arrived, to ride out loss. Default 3 updates.
    size_t max_rate; ///< Bytes a second to each client; past it entities take turns. Default 512 KiB.
} TernReplicationDesc;

/// "replication". It adds "net" unless the game has done so before. Its argument is a TernReplicationDesc, or null. Its
/// systems "roster" and "replicas" run in TERN_FIRST.
TERN_API const TernFeature *tern_replication_feature(void);

/// An entity that clients see, with its parent and those of its components that are replicated. Joining and leaving a
/// host despawn every such entity, so both sides may run the same start-up systems.
TERN_COMPONENT(TernReplicated,          //
               (uint32_t, owner),       ///< A seat. Only the host changes it.
               (bool, outlives_owner)); ///< When its owner leaves it passes to the host, rather than despawning.

typedef struct TernReplicateOptions {
    float precision; ///< Unless it is 0, floats are rounded to multiples of it, and their changes take fewer bytes.
    bool stepped;    ///< Its floats and rotations jump rather than glide.
    /// The entity's owner writes it, and the host takes that client's word. The owner gets the host's value only with
    /// the entity, and when the host calls tern_teleport. It holds no lists, and has up to 1,000 bytes.
    bool from_owner;
} TernReplicateOptions;

/// Once for each type, before any session starts, and not in a scenario. Returns false and sets tern_error() on a
/// mistake, which also keeps the app from starting.
#define tern_replicate(app, ...)                                      \
    tern_replicate_type((app), TERN_TYPE(TERN_PP_FIRST(__VA_ARGS__)), \
                        __extension__ &(TernReplicateOptions){TERN_PP_REST(__VA_ARGS__)})
TERN_API bool tern_replicate_type(TernApp *app, const TernType *type, const TernReplicateOptions *options);

typedef struct TernReplicateEventOptions {
    bool from_clients; ///< It goes from a client to the host. Others go from the host to every client.
    bool unreliable;
    /// The name of a uint32_t field. From a client, the host sets it to the sender's seat. From the host, it is the one
    /// seat to send to, or TERN_EVERYONE.
    const char *seat;
} TernReplicateEventOptions;

/// Makes an event a message: what tern_send sends on one side is also received on the other, with its entities mapped.
/// It holds no lists. `tern_replicate_event(app, Chat, .from_clients = true, .seat = "from")`
#define tern_replicate_event(app, ...)                                      \
    tern_replicate_event_type((app), TERN_TYPE(TERN_PP_FIRST(__VA_ARGS__)), \
                              __extension__ &(TernReplicateEventOptions){TERN_PP_REST(__VA_ARGS__)})
TERN_API bool tern_replicate_event_type(TernApp *app, const TernType *type, const TernReplicateEventOptions *options);

/// A peer as the simulation knows it.
TERN_STRUCT(TernSeat, (uint32_t, number), //
            (uint64_t, visit),            ///< Differs for each who sits there.
            (char, name, TERN_PEER_NAME_SIZE), (char, room, TERN_PEER_NAME_SIZE), (bool, away));

/// Who is playing. Without a session that is the host alone, so a game needs no other code for one player.
TERN_RESOURCE(TernRoster,             //
              (uint32_t, own_seat),   //
              (bool, client),         ///< From the moment that it begins to join.
              list(TernSeat, seats)); ///< In the order of their numbers.

TERN_ENUM(TernSeatEventKind, TERN_SEAT_JOINED, TERN_SEAT_AWAY, TERN_SEAT_RETURNED,
          TERN_SEAT_CHANGED, ///< Its room or name.
          TERN_SEAT_LEFT);   ///< What it owns lasts until TERN_LAST.
/// Sent when TernRoster changes.
TERN_EVENT(TernSeatEvent, (TernSeatEventKind, kind), (TernSeat, seat));

/// A condition, for `.when` and `.unless`: this is no client.
TERN_API void tern_is_host(TernSystemTaker *take, void *user);

#endif

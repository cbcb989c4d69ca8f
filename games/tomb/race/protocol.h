// What players and the relay agree on.
#ifndef TOMB_PROTOCOL_H
#define TOMB_PROTOCOL_H

#include <tern/net/feature.h>

#define TOMB_COOP_GAME "Tern Tomb co-op"

/// A player sends unreliable plain messages to everyone: the level's hash in 8 bytes and a count of the sender's ghosts
/// in 4, both with the low byte first, and then a packet of tern_ghost_pack.
enum {
    TOMB_POSE_TAG = 1,
    TOMB_POSE_HEAD = 12,
    /// Bytes a second that a player may send, all of which goes to each of the others. It is twice what the largest
    /// poses take.
    TOMB_COOP_RATE = 44 << 10,
};

TERN_INLINE bool tomb_is_pose(const TernSessionEvent *event)
{
    const TernMessage *message = &event->message;
    return event->kind == TERN_SESSION_MESSAGE && message->tag == TOMB_POSE_TAG && !message->type &&
           message->unreliable && message->size > TOMB_POSE_HEAD;
}

/// The relay's whole work, which a hosting player does too. The session keeps each pose within its sender's room.
TERN_INLINE void tomb_pass_on_poses(const TernNet *net)
{
    for (size_t i = 0; i < net->event_count && tern_session_status(net->session).hosting; i++) {
        if (tomb_is_pose(&net->events[i])) {
            tern_session_send(net->session, &net->events[i].message);
        }
    }
}

#endif
